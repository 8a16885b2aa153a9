/* What a room of four costs `serve`, which runs in a process of its own. The players simulate
 * nothing, so that this process can be hundreds of them, but their Commands change at every tick.
 */
#include "support/bench.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "app/app.h"
#include "net/member.h"

enum {
    ROOMS = 60,
    PLAYERS = ROOMS * SW_MAX_PLAYERS,
    NEVER_STARTED = 1 << 8, /* no revision of a lobby */
    AIM_SWING = 200
};

static const double measured_seconds = 10, patience_seconds = 5 * ROOMS;

typedef struct player {
    sw_member *member;
    bool checked, loaded;
    int started; /* the lobby's revision with which the leader last asked to start */
} player;

typedef struct crowd {
    sw_arena *arena;
    sw_net *net;
    const char *address;
    player players[PLAYERS];
    int count, playing;
    int64_t ticks; /* that all have played */
    sw_random random;
} crowd;

/* Returns the server's process, and what it prints once it listens. */
static pid_t start_server(char line[SW_LINK_ADDRESS])
{
    int ends[2];
    SW_ASSERT(pipe(ends) == 0);
    fflush(stdout);
    pid_t server = fork();
    SW_ASSERT(server >= 0);
    if (server == 0) {
        dup2(ends[1], STDOUT_FILENO);
        sw_os_mute_errors();
        sw_texts arguments = {(const char *[]){"127.0.0.1:0"}, 1};
        _exit(sw_app_serve(sw_arena_create(NULL), &(sw_game){"bench"}, arguments, NULL));
    }
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    SW_ASSERT(fscanf(output, "Serving at %255s", line) == 1);
    fclose(output);
    return server;
}

static void add_player(crowd *all)
{
    sw_hello hello = {SW_PROTOCOL, all->count % SW_MAX_PLAYERS == 0, "bench"};
    snprintf(hello.code, sizeof hello.code, "ROOM%d", all->count / SW_MAX_PLAYERS);
    sw_link *link = sw_net_connect(all->net, all->address, hello.code, NULL);
    all->players[all->count++] =
        (player){sw_member_create(all->arena, link, &hello), .started = NEVER_STARTED};
}

/* Says what a game would, on the way from the lobby to a run. */
static void get_going(player *self)
{
    const sw_member *member = self->member;
    const sw_lobby *lobby = &member->lobby;
    if (lobby->phase == SW_ROOM_LOBBY && lobby->own_seat == 0 &&
        lobby->seat_count == SW_MAX_PLAYERS && self->started != lobby->revision) {
        self->started = lobby->revision;
        sw_plan_packet plan = {{(uint8_t[]){1}, 1}, SW_MAX_PLAYERS, true, lobby->revision};
        sw_packet_send(member->link, &(sw_packet){SW_PACKET_PLAN, .plan = plan});
    } else if (lobby->phase == SW_ROOM_CHECKING && !self->checked) {
        self->checked = true;
        sw_packet_send(member->link, &(sw_packet){SW_PACKET_CHECKED, lobby->run});
    } else if (member->run.begun && !self->loaded) {
        self->loaded = true;
        sw_packet_send(member->link, &(sw_packet){SW_PACKET_LOADED, lobby->run});
    }
}

static void play(crowd *all, sw_member *member, double now)
{
    sw_member_run *run = &member->run;
    for (int beats = sw_pace_advance(&run->pace, now, run->room_tick); beats > 0; beats--) {
        if (sw_member_wants_command(member)) {
            sw_command command = {0};
            command.yaw = (int16_t)sw_random_index(&all->random, AIM_SWING);
            command.pitch = (int16_t)sw_random_index(&all->random, AIM_SWING);
            sw_member_command(member, &command);
        }
        run->pace.beat++;
    }
    for (; sw_member_frame(member); all->ticks++) {
        if (++run->played % SW_NET_HASH_TICKS == 0) {
            sw_packet_send(member->link, &(sw_packet){SW_PACKET_HASH, run->number, run->played});
        }
    }
}

/* Returns false if anybody has been thrown out. */
static bool take_turn(crowd *all)
{
    double now = sw_os_seconds();
    bool whole = true;
    sw_net_poll(all->net, now);
    /* One at a time, since a server lets one address make only a room a second. */
    if (all->count < PLAYERS && (!all->count || all->players[all->count - 1].member->admitted)) {
        add_player(all);
    }
    all->playing = 0;
    for (player *self = all->players; self < all->players + all->count; self++) {
        sw_member_receive(self->member, now);
        if (all->count == PLAYERS) {
            get_going(self);
        }
        if (self->member->run.received > 0) {
            play(all, self->member, now);
            all->playing++;
        }
        sw_member_send(self->member);
        whole &= self->member->link != NULL;
    }
    sw_net_flush(all->net);
    sw_os_sleep(all->playing ? SW_TICK / 8 : SW_TICK * 2);
    return whole;
}

static double cpu_ms_of(pid_t process)
{
    clockid_t clock;
    struct timespec time = {0};
    SW_ASSERT(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &time) == 0);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static bool measure(const bench *run, const char *variant, crowd *all, pid_t server)
{
    for (double until = sw_os_seconds() + patience_seconds; all->playing < PLAYERS;) {
        if (!take_turn(all) || sw_os_seconds() > until) {
            return false;
        }
    }
    double cpu_ms = cpu_ms_of(server);
    int64_t ticks = all->ticks;
    uint64_t received = sw_net_traffic(all->net).received;
    for (double until = sw_os_seconds() + measured_seconds; sw_os_seconds() < until;) {
        if (!take_turn(all)) {
            return false;
        }
    }
    /* By the ticks that came through, so that a server which falls behind gains nothing. */
    double room_seconds = (double)(all->ticks - ticks) / SW_MAX_PLAYERS / SW_TICK_RATE;
    double ms = (cpu_ms_of(server) - cpu_ms) / room_seconds;
    double bytes = (double)(sw_net_traffic(all->net).received - received) / room_seconds;
    bench_report(run, &(bench_result){ROOMS, variant, ms,
                                      .extras = {{"rooms_a_core", 1000 / ms},
                                                 {"sent_kb_s_a_room", bytes / 1000}}});
    return true;
}

static bool time_rooms(const bench *run, const char *variant, const char *scheme)
{
    char address[SW_LINK_ADDRESS];
    pid_t server = start_server(address);
    sw_arena *arena = sw_arena_create(NULL);
    crowd *all = SW_NEW(arena, crowd);
    all->arena = arena;
    all->net = sw_net_create(arena);
    all->address = sw_arena_format(arena, "%s%s", scheme, address);
    all->random = sw_random_seed(1);
    bool done = measure(run, variant, all, server);
    if (!done) {
        fprintf(stderr, "rooms: only %d of %d players came to play\n", all->playing, PLAYERS);
    }
    sw_arena_destroy(arena);
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
    return done;
}

int main(int argc, char **argv)
{
    bench run = bench_begin("rooms", argc, argv);
    bool done = time_rooms(&run, "a room's second, by UDP", "") &&
                time_rooms(&run, "a room's second, by WebSocket", "ws://");
    return done ? 0 : 1;
}
