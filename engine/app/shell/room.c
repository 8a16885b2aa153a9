/* The lobby of a room online: who is in it, how to invite more, and what its leader has chosen. */
#include "app/shell/menus.h"

#include <string.h>

#include "app/online/online.h"
#include "net/invite.h"

/* For so long after the warning, a second press ends the room. */
#define WARNING_SECONDS 4.0f

bool sw_room_offers(const mode_profile *profile)
{
    return sw_profile_seats(profile) > 1;
}

static const sw_online_status *status_of(const menus *shell)
{
    return sw_online_status_of(sw_online_of(shell->app));
}

static int count_people(const sw_online_status *status)
{
    int people = 0;
    for (int i = 0; i < status->seat_count; i++) {
        people += status->seats[i].person;
    }
    return people;
}

static void offer_choice(menus *shell)
{
    sw_setup setup = sw_choice_setup(shell);
    sw_error error = {0};
    if (!sw_online_choose(sw_online_of(shell->app), shell->table.profile->mode, &setup, NULL,
                          &error)) {
        sw_view_notify(shell->view, error.message);
    }
}

/* Leaves the room, and shows a screen over the title's backdrop. */
static void leave_for(menus *shell, const screen *next)
{
    sw_error error = {0};
    sw_online_leave(sw_online_of(shell->app));
    if (!shell->run.play) {
        sw_screen_open(shell, next);
    } else if (!sw_shell_go_home(shell, next, &error)) {
        sw_view_warn(shell->view, &error);
    }
}

static void begin(menus *shell)
{
    const sw_online_status *status = status_of(shell);
    shell->way_in.starting = false;
    shell->way_in.warned_at = -WARNING_SECONDS;
    sw_canvas_set_field(shell->canvas, "name", status->name);
    if (status->leading && !status->mode) {
        sw_lobby_begin(shell, sw_room_offers);
        offer_choice(shell);
    }
}

static bool is_warning(const menus *shell)
{
    return shell->seconds < shell->way_in.warned_at + WARNING_SECONDS;
}

static const char *describe(const menus *shell, const sw_online_status *status, bool ready)
{
    if (is_warning(shell)) {
        return SW_WORDS("Leaving ends the room for everyone. Do it again if you mean to.");
    }
    if (status->phase != SW_ONLINE_LOBBY) {
        return status->phase == SW_ONLINE_OPENING ? SW_WORDS("Connecting…") : SW_WORDS("Starting…");
    }
    if (!status->leading) {
        return ready ? SW_WORDS("Waiting for the host to start") : NULL;
    }
    if (shell->way_in.starting) {
        return SW_WORDS("It starts as soon as everyone is ready");
    }
    int people = count_people(status);
    if (status->seat_count > people) {
        return SW_WORDS("Friends can also join while you play");
    }
    return people < 2 ? SW_WORDS("Add a bot to keep a seat for a latecomer") : NULL;
}

/* Returns whether the seat is ours and ready. */
static bool feed_seat(gauge_list *gauges, const sw_online_status *status, int index)
{
    sw_online_seat seat = index < status->seat_count ? status->seats[index] : (sw_online_seat){0};
    const char *state = seat.ready ? SW_WORDS("Ready") : SW_WORDS("Not ready");
    sw_seat_feed(gauges, index, seat.name);
    FEED_NUMBER(gauges, seat.person, "person%d", index + 1);
    FEED_NUMBER(gauges, seat.bot, "bot%d", index + 1);
    FEED_NUMBER(gauges, seat.own, "own%d", index + 1);
    FEED_NUMBER(gauges, seat.ready && !seat.leader, "ready%d", index + 1);
    FEED_TEXT(gauges, "person", "device%d", index + 1);
    FEED_TEXT(gauges, seat.leader ? SW_WORDS_AS("who hosts", "Host") : state, "state%d", index + 1);
    return seat.own && seat.ready;
}

static void feed_choice(menus *shell, gauge_list *gauges, const sw_online_status *status)
{
    const mode_profile *profile =
        status->mode ? sw_shell_profile(shell, status->mode->rules->name) : NULL;
    if (profile) {
        sw_shell_choose(shell,
                        (score_table){profile,
                                      sw_int_max(sw_profile_variant_of(profile, status->setup), 0),
                                      sw_profile_difficulty_of(profile, status->setup)});
    }
    sw_lobby_feed(shell, gauges, sw_room_offers, status->seat_count - count_people(status));
    FEED_TEXT(gauges, profile ? profile->title : NULL, "chosen");
}

static void feed(menus *shell, gauge_list *gauges)
{
    const sw_online_status *status = status_of(shell);
    way_in *way = &shell->way_in;
    if (status->phase == SW_ONLINE_ENDED) {
        sw_error_set(&way->problem, "%s", status->why);
        leave_for(shell, way->screen ? way->screen : &sw_coop_screen);
        return;
    }
    bool inside = status->phase != SW_ONLINE_OPENING;
    bool ready = false;
    for (int i = 0; i < SW_MAX_PLAYERS; i++) {
        ready |= feed_seat(gauges, status, i);
    }
    feed_choice(shell, gauges, status);
    FEED_TEXT(gauges, SW_WORDS("Lobby"), "heading");
    FEED_NUMBER(gauges, inside ? sw_int_max(status->most_seats, status->seat_count) : 0, "seats");
    FEED_NUMBER(gauges, inside && status->leading, "leading");
    FEED_NUMBER(gauges, status->can_start, "can_start");
    FEED_NUMBER(gauges, ready, "is_ready");
    FEED_NUMBER(gauges, is_warning(shell), "warning");
    FEED_TEXT(gauges, describe(shell, status, ready), "status");
    FEED_TEXT(gauges, sw_gauge_verbatim(gauges, status->link[0] ? NULL : status->address),
              "address");
    FEED_TEXT(gauges, sw_gauge_verbatim(gauges, status->link), "link");
    FEED_TEXT(gauges, sw_gauge_verbatim(gauges, inside ? status->code : NULL), "code");
}

/* With no link, the address and the code are copied in a form that joining takes for one. */
static void copy_invitation(menus *shell, const sw_online_status *status)
{
    char bare[SW_INVITE_LINK];
    sw_invite_write_bare(status->address, status->code, bare);
    sw_platform_copy(status->link[0] ? status->link : bare);
    sw_view_notify(shell->view, SW_WORDS("Copied. A friend can paste it to join."));
}

static void change_bots(sw_online *online, const sw_online_status *status, int step)
{
    int bots = status->seat_count - count_people(status);
    if (step > 0 && status->seat_count < status->most_seats) {
        sw_online_add_bot(online);
        return;
    }
    /* Past the last seat the chooser goes round to none, which is all that a mouse or a press of
     * Accept needs. */
    for (int i = 0; i < (step > 0 ? bots : 1); i++) {
        sw_online_remove_bot(online);
    }
}

void sw_room_go_on(menus *shell)
{
    sw_online *online = sw_online_of(shell->app);
    shell->way_in.starting = true;
    if (sw_online_status_of(online)->leading) {
        sw_online_start(online);
    } else {
        sw_online_set_ready(online, true);
    }
}

/* One who comes by a link has seen no other screen that asks for it. */
static void take_name(menus *shell)
{
    const char *name = sw_canvas_field(shell->canvas, shell->gauges.arena, "name");
    if (!name[0] || strcmp(name, status_of(shell)->name) == 0) {
        return;
    }
    sw_online_set_name(sw_online_of(shell->app), name);
    sw_error error = {0};
    if (!sw_settings_store_name(&shell->settings, name, &error)) {
        sw_view_warn(shell->view, &error);
    }
}

static void answer(menus *shell, const sw_message *message)
{
    sw_online *online = sw_online_of(shell->app);
    const sw_online_status *status = status_of(shell);
    take_name(shell);
    bool leaves = sw_names_equal(message->name, "leave");
    if (leaves && status->leading && count_people(status) > 1 && !is_warning(shell)) {
        shell->way_in.warned_at = shell->seconds;
    } else if (leaves) {
        leave_for(shell, &sw_coop_screen);
    } else if (sw_names_equal(message->name, "start") || sw_names_equal(message->name, "ready")) {
        sw_room_go_on(shell);
    } else if (sw_names_equal(message->name, "unready")) {
        sw_online_set_ready(online, false);
    } else if (sw_names_equal(message->name, "copy")) {
        copy_invitation(shell, status);
    } else if (sw_names_equal(message->name, "bots")) {
        change_bots(online, status, message->step);
    } else if (status->leading && message->step) {
        sw_lobby_answer(shell, message, sw_room_offers);
        offer_choice(shell);
    }
}

const screen sw_room_screen = {"ui/lobby.json", feed, answer, begin};
