/* The lobby: what the leader chooses, how a run is agreed on, and how all that looks to a screen.
 */
#include "app/online/private.h"

#include <string.h>

#include <swarf/words.h>

#include "app/online/application.h"

/* Ticks may take this long in a frame, and half as long again as the last frame did. */
#define TICK_SECONDS 0.02
#define MOST_TICK_SECONDS 0.25

sw_online *sw_online_of(const sw_app *app)
{
    return app->online;
}

const sw_online_status *sw_online_status_of(const sw_online *online)
{
    return &online->status;
}

void sw_online_set_ready(sw_online *online, bool ready)
{
    if (online->member->admitted) {
        sw_online_say(online, &(sw_packet){SW_PACKET_READY, .ready = ready});
    }
}

void sw_online_set_name(sw_online *online, const char *name)
{
    sw_packet packet = {SW_PACKET_NAME};
    sw_player_name_clean(name, packet.name);
    memcpy(online->hello.name, packet.name, sizeof packet.name);
    if (online->member->admitted) {
        sw_online_say(online, &packet);
    }
}

static bool may_lead(const sw_online *online)
{
    return online->hello.leads && online->member->admitted &&
           online->member->lobby.phase == SW_ROOM_LOBBY;
}

static int seats_of(const sw_play_mode *mode)
{
    return sw_int_clamp(mode->rules->max_players, 1, SW_MAX_PLAYERS);
}

static void send_plan(sw_online *online, sw_bytes bytes, bool starts)
{
    int limit = online->app->request.ticks;
    sw_plan_packet plan = {
        bytes,
        sw_int_min(seats_of(online->choice.mode), sw_int_or(online->most_seats, SW_MAX_PLAYERS)),
        starts,
        online->member->lobby.revision,
        online->choice.mode->rules->description != NULL,
        limit == NO_LIMIT ? 0 : (uint32_t)limit};
    sw_online_say(online, &(sw_packet){SW_PACKET_PLAN, .plan = plan});
}

bool sw_online_choose(sw_online *online, const sw_play_mode *mode, const sw_setup *setup,
                      const char *note, sw_error *error)
{
    if (!online->hello.leads || online->member->lobby.phase != SW_ROOM_LOBBY) {
        return true;
    }
    int people = 0;
    for (int i = 0; i < online->member->lobby.seat_count; i++) {
        people += online->member->lobby.seats[i].person;
    }
    if (people > seats_of(mode)) {
        return sw_error_set(error,
                            SW_WORDS("There are more people here than that mode has seats."));
    }
    sw_arena *arena = sw_arena_create(online->arena);
    online_plan *plan = SW_NEW(arena, online_plan);
    *plan = (online_plan){mode, *setup, .chosen_seed = online->app->request.seed != NULL};
    snprintf(plan->note, sizeof plan->note, "%s", note ? note : "");
    sw_bytes bytes = sw_plan_encode(plan, arena);
    if (bytes.size == 0) {
        sw_arena_destroy(arena);
        return sw_error_set(error, "%s: its setup has too many parameters to be sent",
                            mode->rules->name);
    }
    /* Reading it back copies its texts. */
    SW_ASSERT(sw_plan_decode(bytes, &online->app->game, arena, &online->choice));
    sw_arena_destroy(online->choice_arena);
    online->choice_arena = arena;
    online->unsent_choice = bytes;
    return true;
}

void sw_online_add_bot(sw_online *online)
{
    if (may_lead(online)) {
        sw_online_say(online, &(sw_packet){SW_PACKET_BOTS, .bots = 1});
    }
}

void sw_online_remove_bot(sw_online *online)
{
    if (may_lead(online)) {
        sw_online_say(online, &(sw_packet){SW_PACKET_BOTS});
    }
}

void sw_online_start(sw_online *online)
{
    online->automatic = false;
    online->wants_start = online->hello.leads;
    online->tried = NO_RUN;
}

void sw_online_stop(sw_online *online)
{
    if (online->hello.leads && online->member->lobby.phase != SW_ROOM_LOBBY) {
        online->wants_start = false;
        sw_online_say(online, &(sw_packet){SW_PACKET_STOP, online->member->lobby.run});
    }
}

/* The room ignores a start that crosses a change to the lobby, so each revision gets a try. */
static void try_to_start(sw_online *online)
{
    const sw_lobby *lobby = &online->member->lobby;
    if (!online->wants_start || !online->status.can_start || online->tried == lobby->revision ||
        !sw_os_has_pack(online->choice.mode->rules->name)) {
        return;
    }
    online->tried = lobby->revision;
    sw_arena *scratch = sw_arena_create(NULL);
    online_plan *plan = sw_arena_copy(scratch, &online->choice, sizeof *plan);
    plan->setup.seed = sw_app_seed(online->app);
    plan->setup.players = lobby->seat_count;
    sw_error error = {0};
    if (sw_plan_try(plan, online->app->content, scratch, &error)) {
        send_plan(online, sw_plan_encode(plan, scratch), true);
    } else if (online->automatic) {
        sw_online_give_up(online, SW_WHY_CANNOT_PLAY, error.message);
    } else {
        online->wants_start = false;
        sw_online_tell(online,
                       SW_WORDS("The run cannot be played here: {1}") SW_WITH SW_VERBATIM "%.400s",
                       error.message);
    }
    sw_arena_destroy(scratch);
}

static void read_plan(sw_online *online)
{
    const sw_member *member = online->member;
    if (online->plans == member->plans) {
        return;
    }
    online->plans = member->plans;
    sw_arena_reset(online->plan_arena);
    if (!sw_plan_decode(member->plan.bytes, &online->app->game, online->plan_arena,
                        &online->plan)) {
        sw_online_give_up(online, SW_WHY_MISBEHAVED, NULL);
    }
}

static void check_plan(sw_online *online)
{
    const sw_lobby *lobby = &online->member->lobby;
    const online_plan *plan = &online->plan;
    if (online->checked == lobby->run || lobby->phase == SW_ROOM_LOBBY || !plan->mode ||
        !online->member->link || !sw_os_has_pack(plan->mode->rules->name)) {
        return;
    }
    online->checked = lobby->run;
    online->wants_start = false;
    sw_error error = {0};
    int why = online->hello.leads ? 0 : sw_plan_check(plan, online->app->content, &error);
    if (why == SW_WHY_CANNOT_PLAY) {
        sw_error_warn("%s", error.message);
    }
    if (why) {
        sw_online_give_up(online, why, error.message);
    } else {
        sw_online_say(online, &(sw_packet){SW_PACKET_CHECKED, lobby->run});
    }
}

static sw_online_phase phase_of(const sw_online *online)
{
    const sw_member *member = online->member;
    if (online->run.play && !online->run.done) {
        return SW_ONLINE_PLAYING;
    }
    if (!member->link) {
        return SW_ONLINE_ENDED;
    }
    if (member->lobby.phase != SW_ROOM_LOBBY && member->lobby.run != online->run.number) {
        return SW_ONLINE_STARTING;
    }
    return member->admitted ? SW_ONLINE_LOBBY : SW_ONLINE_OPENING;
}

static void describe(sw_online *online)
{
    const sw_lobby *lobby = &online->member->lobby;
    const online_plan *plan = online->choice.mode ? &online->choice : &online->plan;
    sw_online_status *status = &online->status;
    status->phase = phase_of(online);
    status->seat_count = lobby->seat_count;
    status->most_seats = lobby->most_seats;
    status->mode = plan->mode;
    status->setup = plan->mode ? &plan->setup : NULL;
    status->note = plan->note;
    status->can_start = may_lead(online) && plan->mode && status->phase == SW_ONLINE_LOBBY;
    for (int i = 0; i < SW_MAX_PLAYERS; i++) {
        const sw_lobby_seat *seat = &lobby->seats[i];
        bool used = i < lobby->seat_count;
        status->seats[i] =
            (sw_online_seat){seat->name,  seat->person,   seat->bot,
                             seat->ready, used && i == 0, used && i == lobby->own_seat};
        status->can_start &= seat->ready || !used;
    }
    if (status->phase == SW_ONLINE_ENDED && !online->why[0]) {
        sw_online_explain(online, online->why);
    }
}

void sw_online_update(sw_online *online, double now)
{
    if (!online) {
        return;
    }
    sw_member *member = online->member;
    online->tick_seconds = fmin(TICK_SECONDS + (now - online->now) / 2, MOST_TICK_SECONDS);
    online->awake += fmin(now - online->now, MOST_TICK_SECONDS);
    online->now = now;
    sw_online_receive(online);
    for (int i = 0; i < member->news_count; i++) {
        sw_online_tell_news(online, &member->news[i]);
    }
    member->news_count = 0;
    read_plan(online);
    check_plan(online);
    sw_online_follow_run(online);
    describe(online);
    sw_online_act_alone(online);
    if (online->unsent_choice.size > 0 && may_lead(online)) {
        send_plan(online, online->unsent_choice, false);
        online->unsent_choice.size = 0;
        online->tried = member->lobby.revision;
    }
    try_to_start(online);
    if (!online->run.scene_plays) {
        sw_online_send(online);
    }
    online->run.scene_plays = false;
}
