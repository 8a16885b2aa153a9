/* The way into a room: who is let in, and how soon one who guesses at codes may try again. */
#include "net/room/private.h"

#include <string.h>

enum {
    MOST_CALLERS = 256,
    MOST_CALLERS_EACH = 16, /* from one address */
    ADDRESS_GROUPS = 1024 /* addresses share these by their hash, so that none is ever forgotten */
};

/* A caller who has not been let in by then is sent away. */
#define CALL_SECONDS 10.0
/* One who has crashed and come back finds their old seat silent within this. */
#define SEAT_SECONDS 2.0
#define IDLE_SECONDS 0.1

/* No code is looked at while either of these is used up, or a quick answer would tell a right one.
 */
static const allowance_rule guesses_each = {1, 3};
static const allowance_rule guesses_in_all = {0.05, 60};

typedef struct caller {
    sw_link *link;
    double since;
    bool greeted, trusted; /* has said hello; knows the code */
    sw_hello hello;
} caller;

struct sw_rooms {
    sw_rooms_desc desc;
    sw_room **rooms;
    int room_count, rooms_made;
    caller callers[MOST_CALLERS];
    int caller_count;
    allowance guesses[ADDRESS_GROUPS], all_guesses;
    uint64_t ticks;
};

bool sw_allowance_has(const allowance *left, allowance_rule rule, double now)
{
    return left->busy_until - now <= rule.seconds_each * (rule.burst - 1);
}

bool sw_allowance_spend(allowance *left, allowance_rule rule, double now)
{
    bool has = sw_allowance_has(left, rule, now);
    if (has) {
        left->busy_until = fmax(left->busy_until, now) + rule.seconds_each;
    }
    return has;
}

static void close_all(void *resource)
{
    sw_rooms *rooms = resource;
    for (int i = 0; i < rooms->caller_count; i++) {
        sw_link_close(rooms->callers[i].link, SW_WHY_SERVER_STOPPED);
    }
    for (int i = 0; i < rooms->room_count; i++) {
        sw_room *room = rooms->rooms[i];
        for (int seat = 0; seat < room->seat_count; seat++) {
            sw_link_close(room->seats[seat].link,
                          room->closing ? SW_WHY_HOST_LEFT : SW_WHY_SERVER_STOPPED);
        }
        sw_arena_destroy(room->arena);
    }
}

sw_rooms *sw_rooms_create(sw_arena *arena, const sw_rooms_desc *desc)
{
    sw_rooms *rooms = SW_NEW(arena, sw_rooms);
    rooms->desc = *desc;
    rooms->desc.rooms = sw_int_or(desc->rooms, 1);
    rooms->rooms = SW_ARRAY(arena, sw_room *, rooms->desc.rooms);
    sw_arena_defer(arena, close_all, rooms);
    return rooms;
}

void sw_rooms_admit(sw_rooms *rooms, sw_link *link, double now)
{
    int neighbours = 0;
    for (int i = 0; i < rooms->caller_count; i++) {
        neighbours += strcmp(sw_link_address(rooms->callers[i].link), sw_link_address(link)) == 0;
    }
    if (rooms->caller_count == MOST_CALLERS || neighbours == MOST_CALLERS_EACH) {
        sw_link_close(link, SW_LINK_FULL);
    } else {
        rooms->callers[rooms->caller_count++] = (caller){link, now};
    }
}

/* Takes as long for a code that is nearly right. Both are filled up with zeros. */
static bool codes_match(const char a[SW_NET_TEXT], const char b[SW_NET_TEXT])
{
    int differing = 0;
    for (int i = 0; i < SW_NET_TEXT; i++) {
        int letter = (unsigned)((a[i] | ' ') - 'a') < 26;
        differing |= (a[i] ^ b[i]) & ~(letter * ' ');
    }
    return differing == 0;
}

static sw_room *find_room(const sw_rooms *rooms, const char *code)
{
    for (int i = 0; i < rooms->room_count; i++) {
        if (!rooms->rooms[i]->closing && codes_match(rooms->rooms[i]->hello.code, code)) {
            return rooms->rooms[i];
        }
    }
    return NULL;
}

/* Each of these returns whether the call is over. */

static bool refuse(const caller *call, int why, const char *detail)
{
    sw_packet_close(call->link, why, detail);
    return true;
}

static bool make_room(sw_rooms *rooms, const caller *call, double now)
{
    const sw_rooms_desc *desc = &rooms->desc;
    if (desc->game && strcmp(desc->game, call->hello.game) != 0) {
        return refuse(call, SW_WHY_OTHER_VERSION, desc->game);
    }
    if (rooms->room_count == desc->rooms) {
        return refuse(call, SW_WHY_SERVER_FULL, NULL);
    }
    sw_arena *arena = sw_arena_create(NULL);
    sw_room *room = rooms->rooms[rooms->room_count++] = SW_NEW(arena, sw_room);
    room->arena = arena;
    room->desc = desc;
    room->number = ++rooms->rooms_made;
    room->hello = call->hello;
    room->now = now;
    room->most_seats = SW_MAX_PLAYERS;
    return sw_room_seat(room, call->link, call->hello.name);
}

static bool enter_room(sw_room *room, const caller *call, double now)
{
    const sw_hello *hello = &call->hello;
    room->now = now;
    if (strcmp(hello->game, room->hello.game) != 0 ||
        strcmp(hello->version, room->hello.version) != 0) {
        sw_news news = {SW_WHY_OTHER_VERSION, SW_MAX_PLAYERS};
        memcpy(news.name, hello->name, sizeof news.name);
        memcpy(news.detail, hello->version, sizeof news.detail);
        sw_room_announce(room, &news);
        return refuse(call, SW_WHY_OTHER_VERSION, room->hello.version);
    }
    return sw_room_seat(room, call->link, hello->name) ||
           (now - call->since > SEAT_SECONDS && refuse(call, SW_WHY_ROOM_FULL, NULL));
}

static bool answer(sw_rooms *rooms, caller *call, double now)
{
    const char *address = sw_link_address(call->link);
    allowance *own = &rooms->guesses[sw_hash_of(address, strlen(address)) % ADDRESS_GROUPS];
    if (call->hello.protocol != SW_PROTOCOL) {
        return refuse(call, SW_WHY_OTHER_VERSION, "Swarf " SW_VERSION);
    }
    if (!call->trusted && !(sw_allowance_has(own, guesses_each, now) &&
                            sw_allowance_has(&rooms->all_guesses, guesses_in_all, now))) {
        return false;
    }
    sw_room *room = find_room(rooms, call->hello.code);
    bool leads = call->hello.leads;
    call->trusted = room && !leads;
    if (call->trusted) {
        return enter_room(room, call, now);
    }
    /* Asking for a room tells whether its code is taken, so that is a guess too. */
    sw_allowance_spend(own, guesses_each, now);
    sw_allowance_spend(&rooms->all_guesses, guesses_in_all, now);
    if (leads && !room && call->hello.code[0]) {
        return make_room(rooms, call, now);
    }
    return refuse(call, room ? SW_WHY_CODE_TAKEN : SW_WHY_WRONG_CODE, NULL);
}

/* Nobody has anything to say between their hello and its answer. */
static bool attend(sw_rooms *rooms, caller *call, double now)
{
    size_t size;
    for (const uint8_t *bytes; (bytes = sw_link_receive(call->link, &size));) {
        sw_wire wire = sw_wire_reader(bytes, size);
        sw_packet packet = {0};
        sw_wire_packet(&wire, &packet);
        if (wire.failed || packet.kind != SW_PACKET_HELLO || call->greeted) {
            return refuse(call, SW_WHY_MISBEHAVED, NULL);
        }
        call->hello = packet.hello;
        call->greeted = true;
        call->since = now;
    }
    if (sw_link_closed(call->link) || now - call->since > CALL_SECONDS) {
        return refuse(call, call->greeted ? SW_WHY_GUESSING : SW_WHY_TOO_SLOW, NULL);
    }
    return call->greeted && answer(rooms, call, now);
}

double sw_rooms_update(sw_rooms *rooms, double now)
{
    int kept = 0;
    for (int i = 0; i < rooms->caller_count; i++) {
        if (!attend(rooms, &rooms->callers[i], now)) {
            rooms->callers[kept++] = rooms->callers[i];
        }
    }
    rooms->caller_count = kept;
    double rest = IDLE_SECONDS;
    for (int i = rooms->room_count - 1; i >= 0; i--) {
        sw_room *room = rooms->rooms[i];
        uint32_t before = room->tick;
        room->now = now;
        bool lasts = sw_room_update(room);
        rooms->ticks += room->tick > before ? room->tick - before : 0;
        if (!lasts) {
            sw_arena_destroy(room->arena);
            rooms->rooms[i] = rooms->rooms[--rooms->room_count];
        } else if (room->phase == SW_ROOM_PLAYING) {
            rest = fmin(rest, room->origin + (double)room->tick / SW_TICK_RATE - now);
        }
    }
    return fmax(rest, 0);
}

sw_rooms_load sw_rooms_get_load(const sw_rooms *rooms)
{
    sw_rooms_load load = {.rooms = rooms->room_count, .ticks = rooms->ticks};
    for (int i = 0; i < rooms->room_count; i++) {
        const sw_room *room = rooms->rooms[i];
        load.playing += room->phase == SW_ROOM_PLAYING;
        for (int seat = 0; seat < room->seat_count; seat++) {
            load.members += room->seats[seat].link != NULL;
        }
    }
    return load;
}
