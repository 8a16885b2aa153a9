/* The way into a room and out of it. A host's room has a thread, so that it goes on ordering ticks
 * while the window loads a level or draws slowly. */
#include "app/online/private.h"

#include <string.h>

#include <swarf/words.h>

#include "app/online/application.h"
#include "sim/replay/format.h"

enum {
    CODE_LENGTH = 8
};

#define SERVING_SECONDS 0.002
#define CALLING_SECONDS 5.0 /* for which a host that is not there yet is called again */
/* For guests to get the last ticks from a host who leaves. A person is not kept waiting long. */
#define LINGERING_SECONDS 10.0
#define SEEN_LINGERING_SECONDS 1.0

/* None of these is easily taken for another, and without vowels they spell no word. */
static const char code_letters[] = "BCDFGHJKMNPQRSTVWXZ23456789";

static void make_code(char code[SW_NET_TEXT])
{
    uint64_t bits = sw_os_random();
    for (int i = 0; i < CODE_LENGTH; i++, bits /= sizeof code_letters - 1) {
        code[i] = code_letters[bits % (sizeof code_letters - 1)];
    }
}

bool sw_online_is_code(const char *text)
{
    bool good = strlen(text) < SW_INVITE_CODE;
    for (; *text; text++) {
        good &= (uint8_t)*text > ' ' && *text != 0x7f;
    }
    return good;
}

static bool take_code(sw_online *online, const char *code, sw_error *error)
{
    size_t length = code ? strlen(code) : 0;
    if (code && !sw_online_is_code(code)) {
        return sw_error_set(error, SW_WORDS("A code is one word of at most 63 letters."));
    }
    if (length > 0) {
        memcpy(online->hello.code, code, length);
    } else if (online->hello.leads) {
        make_code(online->hello.code);
    }
    return online->hello.code[0] || sw_error_set(error, SW_WORDS("The room's code is missing."));
}

/* Rules that play differently have other numbers, even if nobody has renamed the release. */
static void name_version(const sw_game *game, char version[SW_NET_TEXT])
{
    sw_hash rules = {ENGINE_RULES};
    sw_hash_text(&rules, SW_VERSION);
    for (int i = 0; i < game->mode_count; i++) {
        sw_hash_text(&rules, game->modes[i]->rules->name);
        SW_HASH(&rules, game->modes[i]->rules->version);
    }
    snprintf(version, SW_NET_TEXT, "%.32s %.32s (rules %06x)", game->name,
             game->version ? game->version : SW_VERSION, (unsigned)(rules.value & 0xffffff));
}

static sw_online *create(sw_app *app, const sw_online_desc *desc, bool leads)
{
    sw_online_leave(app->online);
    sw_arena *arena = sw_arena_create(NULL);
    sw_online *online = SW_NEW(arena, sw_online);
    online->arena = arena;
    online->app = app;
    online->plan_arena = sw_arena_create(arena);
    online->choice_arena = sw_arena_create(arena);
    online->bot = desc->bot;
    online->checked = online->tried = online->asked = online->run.number = NO_RUN;
    online->hello = (sw_hello){SW_PROTOCOL, leads};
    snprintf(online->hello.game, SW_NET_TEXT, "%s", app->game.name);
    name_version(&app->game, online->hello.version);
    sw_player_name_clean(desc->name, online->hello.name);
    online->status = (sw_online_status){.leading = leads,
                                        .address = online->address,
                                        .code = online->hello.code,
                                        .link = online->link,
                                        .note = online->plan.note,
                                        .name = online->hello.name,
                                        .why = online->why};
    return app->online = online;
}

sw_online *sw_online_enter(sw_app *app, const sw_online_desc *desc, bool leads, sw_link *link)
{
    sw_online *online = create(app, desc, leads);
    SW_ASSERT(take_code(online, desc->code, NULL));
    online->member = sw_member_create(online->arena, link, &online->hello);
    online->unhurried = true;
    return online;
}

static void serve(void *context)
{
    sw_online *online = context;
    double now = sw_os_seconds();
    sw_net_poll(online->net, now);
    for (sw_link *link; (link = sw_net_accept(online->net));) {
        sw_rooms_admit(online->rooms, link, now);
    }
    sw_rooms_update(online->rooms, now);
    sw_net_flush(online->net);
}

static bool open_room(sw_online *online, const sw_online_desc *desc, sw_error *error)
{
    if (!take_code(online, desc->code, error) ||
        !sw_net_listen(online->net, &(sw_listen_desc){desc->address}, error)) {
        return false;
    }
    snprintf(online->address, sizeof online->address, "%s", sw_net_address(online->net));
    online->rooms = sw_rooms_create(online->arena, &(sw_rooms_desc){0});
    online->lan = sw_lan_create(online->arena, online->app->game.name);
    sw_link *ends[2];
    sw_net_pair(online->net, NULL, ends);
    sw_rooms_admit(online->rooms, ends[0], sw_os_seconds());
    online->member = sw_member_create(online->arena, ends[1], &online->hello);
    sw_rooms_update(online->rooms, sw_os_seconds());
    return true;
}

static bool call(sw_online *online, sw_error *error)
{
    sw_link *link = sw_net_connect(online->net, online->address, online->hello.code, error);
    if (link && online->member) {
        sw_member_greet(online->member, link, &online->hello);
    } else if (link) {
        online->member = sw_member_create(online->arena, link, &online->hello);
    }
    return link != NULL;
}

static bool call_room(sw_online *online, const sw_online_desc *desc, sw_error *error)
{
    sw_invite invite = {0};
    const char *address = desc->address ? desc->address : "";
    if ((address[0] && !sw_invite_read(address, &invite, error)) ||
        !take_code(online, desc->code && desc->code[0] ? desc->code : invite.code, error)) {
        return false;
    }
    memcpy(online->address, invite.address, sizeof online->address);
    if (desc->server || strstr(address, "://") || !address[0]) {
        sw_invite_write(online->address, online->hello.code, online->link);
    }
    return call(online, error);
}

static sw_online *set_out(sw_app *app, const sw_online_desc *desc, bool leads, sw_error *error)
{
    sw_online *online = create(app, desc, leads);
    online->net = sw_net_create(online->arena);
    if (leads && !desc->server ? open_room(online, desc, error) : call_room(online, desc, error)) {
        return online;
    }
    sw_online_leave(online);
    return NULL;
}

sw_online *sw_online_host(sw_app *app, const sw_online_desc *desc, sw_error *error)
{
    return set_out(app, desc, true, error);
}

sw_online *sw_online_join(sw_app *app, const sw_online_desc *desc, sw_error *error)
{
    return set_out(app, desc, false, error);
}

static void offer_on_lan(sw_online *online)
{
    const sw_online_status *status = &online->status;
    sw_lan_game game = {.seats = status->most_seats, .playing = status->phase > SW_ONLINE_LOBBY};
    snprintf(game.host, sizeof game.host, "%s", online->hello.name);
    snprintf(game.mode, sizeof game.mode, "%s", status->mode ? status->mode->rules->name : "");
    for (int i = 0; i < status->seat_count; i++) {
        game.players += status->seats[i].person;
    }
    sw_lan_offer(online->lan, online->net, &game, online->now);
}

/* A page that is starting can stand still for longer than a room waits for its hello. */
static bool calls_again(const sw_online *online)
{
    int why = online->member->why;
    bool unheard = why == SW_LINK_UNREACHED || why == SW_LINK_LOST || why == SW_WHY_TOO_SLOW;
    return online->net && unheard && !online->member->admitted && online->awake < CALLING_SECONDS;
}

void sw_online_receive(sw_online *online)
{
    sw_member *member = online->member;
    sw_repeater_hold(online->serving);
    if (online->rooms) {
        serve(online);
        offer_on_lan(online);
    } else if (online->net) {
        sw_net_poll(online->net, online->now);
    }
    sw_member_receive(member, online->now);
    sw_repeater_release(online->serving);
    if (calls_again(online)) {
        call(online, NULL);
    }
    if (online->rooms && !online->serving && member->admitted) {
        online->serving = sw_repeater_start(SERVING_SECONDS, serve, online);
    }
}

void sw_online_say(sw_online *online, sw_packet *packet)
{
    sw_repeater_hold(online->serving);
    sw_packet_send(online->member->link, packet);
    sw_repeater_release(online->serving);
}

void sw_online_send(sw_online *online)
{
    sw_repeater_hold(online->serving);
    sw_member_send(online->member);
    if (online->net) {
        sw_net_flush(online->net);
        online->traffic = sw_net_traffic(online->net);
    }
    sw_repeater_release(online->serving);
}

void sw_online_give_up(sw_online *online, int why, const char *detail)
{
    sw_member *member = online->member;
    snprintf(member->detail, sizeof member->detail, "%s", detail ? detail : "");
    sw_wire_plain(member->detail);
    sw_repeater_hold(online->serving);
    sw_member_leave(member, why, member->detail);
    sw_repeater_release(online->serving);
}

void sw_online_leave(sw_online *online)
{
    if (!online) {
        return;
    }
    const sw_app *app = online->app;
    sw_online_drop_run(online);
    sw_repeater_stop(online->serving);
    if (online->rooms) {
        bool seen = app->view && !app->request.launch.unattended;
        double until = sw_os_seconds() + (seen ? SEEN_LINGERING_SECONDS : LINGERING_SECONDS);
        sw_member_leave(online->member, SW_LINK_LEFT, NULL);
        while (sw_rooms_get_load(online->rooms).rooms > 0 && sw_os_seconds() < until) {
            sw_net_wait(online->net, SERVING_SECONDS);
            serve(online);
        }
    }
    online->app->online = NULL;
    sw_arena_destroy(online->arena);
}
