/* The ways into co-op: the player's name, and the screens that host and join. */
#include "app/shell/menus.h"

#include <stdio.h>
#include <string.h>

#include "app/online/online.h"

static const char *field(const menus *shell, const char *id)
{
    return sw_canvas_field(shell->canvas, shell->gauges.arena, id);
}

/* What was typed is still there when the player comes back to try again. */
static const char *keep_field(const menus *shell, const char *id, char kept[SW_INVITE_LINK])
{
    snprintf(kept, SW_INVITE_LINK, "%s", field(shell, id));
    return kept;
}

static void feed_problem(menus *shell, gauge_list *gauges)
{
    FEED_TEXT(gauges, shell->way_in.problem.message, "problem");
}

static void go_to(menus *shell, const screen *kind)
{
    shell->way_in.problem = (sw_error){0};
    sw_screen_open(shell, kind);
}

static void set_out(menus *shell, bool hosts, sw_online_desc desc)
{
    sw_error *problem = &shell->way_in.problem;
    *problem = (sw_error){0};
    desc.name = shell->settings.name;
    if ((hosts ? sw_online_host : sw_online_join)(shell->app, &desc, problem)) {
        shell->way_in.screen = shell->screen;
        sw_screen_open(shell, &sw_room_screen);
    } else {
        sw_shell_play_sound(shell, "ui_error");
    }
}

/* ---- The choice ---- */

static void begin_coop(menus *shell)
{
    sw_canvas_set_field(shell->canvas, "name", shell->settings.name);
}

static void feed_coop(menus *shell, gauge_list *gauges)
{
    feed_problem(shell, gauges);
    FEED_NUMBER(gauges, sw_lobby_count_modes(shell, sw_sofa_offers) > 0, "sofa");
}

static void answer_coop(menus *shell, const sw_message *message)
{
    sw_error error = {0};
    if (!sw_settings_store_name(&shell->settings, field(shell, "name"), &error)) {
        sw_view_warn(shell->view, &error);
    }
    if (sw_names_equal(message->name, "name")) {
        sw_canvas_focus(shell->canvas,
                        sw_canvas_find(shell->canvas, "sofa", NULL) ? "sofa" : "host");
    } else if (sw_names_equal(message->name, "sofa") &&
               sw_lobby_count_modes(shell, sw_sofa_offers)) {
        go_to(shell, &sw_sofa_screen);
    } else if (sw_names_equal(message->name, "host") && sw_platform_is_browser()) {
        set_out(shell, true, (sw_online_desc){"", .server = true});
    } else if (sw_names_equal(message->name, "host")) {
        go_to(shell, &sw_host_screen);
    } else if (sw_names_equal(message->name, "join")) {
        go_to(shell, &sw_join_screen);
    } else if (sw_names_equal(message->name, "back")) {
        go_to(shell, &sw_title_screen);
    }
}

/* ---- Hosting ---- */

static void begin_host(menus *shell)
{
    const way_in *way = &shell->way_in;
    const char *usual = sw_arena_format(shell->gauges.arena, "%d", SW_ONLINE_PORT);
    sw_canvas_set_field(shell->canvas, "port", way->port[0] ? way->port : usual);
    sw_canvas_set_field(shell->canvas, "server", way->server);
}

static void answer_host(menus *shell, const sw_message *message)
{
    way_in *way = &shell->way_in;
    const char *port = keep_field(shell, "port", way->port);
    const char *server = keep_field(shell, "server", way->server);
    if (sw_names_equal(message->name, "port")) {
        set_out(shell, true, (sw_online_desc){port});
    } else if (sw_names_equal(message->name, "server") && server[0]) {
        set_out(shell, true, (sw_online_desc){server, .server = true});
    } else if (sw_names_equal(message->name, "server")) {
        sw_error_set(&way->problem, SW_WORDS("Enter the server's address first."));
        sw_canvas_focus(shell->canvas, "server");
    } else if (sw_names_equal(message->name, "back")) {
        go_to(shell, &sw_coop_screen);
    }
}

/* ---- Joining ---- */

static void begin_join(menus *shell)
{
    way_in *way = &shell->way_in;
    way->lan = NULL;
    way->found_count = 0;
    sw_canvas_set_field(shell->canvas, "address", way->address);
    sw_canvas_set_field(shell->canvas, "code", way->code);
}

static void feed_join(menus *shell, gauge_list *gauges)
{
    way_in *way = &shell->way_in;
    way->found_count = way->lan ? sw_lan_seek(way->lan, sw_platform_seconds(), &way->found) : 0;
    feed_problem(shell, gauges);
    FEED_NUMBER(gauges, way->lan != NULL, "searching");
    FEED_NUMBER(gauges, way->found_count, "games");
    for (int i = 0; i < way->found_count; i++) {
        const sw_lan_game *game = &way->found[i];
        const mode_profile *profile = sw_shell_profile(shell, game->mode);
        FEED_TEXT(gauges, sw_gauge_verbatim(gauges, game->host), "host%d", i + 1);
        FEED_TEXT(gauges, sw_gauge_verbatim(gauges, game->address), "address%d", i + 1);
        FEED_TEXT(gauges, profile ? profile->title : NULL, "title%d", i + 1);
        FEED_NUMBER(gauges, game->playing, "playing%d", i + 1);
        sw_gauge *players = sw_gauge_add(gauges, "players%d", i + 1);
        players->value = game->players;
        players->max = game->seats;
    }
}

/* A link is kept as its two parts, so that it cannot outrank what is entered next time. */
static void keep_link(way_in *way, const char *link)
{
    sw_invite invite;
    if (sw_invite_read(link, &invite, NULL)) {
        snprintf(way->address, sizeof way->address, "%s", invite.address);
        snprintf(way->code, sizeof way->code, "%s", invite.code);
    }
}

/* A link may be pasted into either field, and brings its own code. */
static void join(menus *shell)
{
    way_in *way = &shell->way_in;
    const char *address = keep_field(shell, "address", way->address);
    const char *code = keep_field(shell, "code", way->code);
    const char *link = strchr(code, '#') ? code : strchr(address, '#') ? address : NULL;
    if (link) {
        set_out(shell, false, (sw_online_desc){link});
        keep_link(way, link);
    } else if (!address[0] && !sw_platform_is_browser()) {
        sw_error_set(&way->problem, SW_WORDS("Enter the host's address first, or paste a link."));
        sw_canvas_focus(shell->canvas, "address");
    } else if (!code[0]) {
        sw_error_set(&way->problem, SW_WORDS("Enter the code that the host sees."));
        sw_canvas_focus(shell->canvas, "code");
    } else {
        set_out(shell, false, (sw_online_desc){address, .code = code});
    }
}

static void answer_join(menus *shell, const sw_message *message)
{
    way_in *way = &shell->way_in;
    bool from_address = sw_names_equal(message->name, "address");
    if (from_address && !strchr(field(shell, "address"), '#')) {
        sw_canvas_focus(shell->canvas, "code");
    } else if (from_address || sw_names_equal(message->name, "code") ||
               sw_names_equal(message->name, "join")) {
        join(shell);
    } else if (sw_names_equal(message->name, "search") && !way->lan) {
        /* The search ends with the screen. */
        way->lan = sw_lan_create(shell->screen_arena, shell->game->name);
    } else if (sw_names_equal(message->name, "pick") && message->value >= 1 &&
               message->value <= way->found_count) {
        sw_canvas_set_field(shell->canvas, "address", way->found[(int)message->value - 1].address);
        sw_canvas_set_field(shell->canvas, "code", "");
        sw_canvas_focus(shell->canvas, "code");
    } else if (sw_names_equal(message->name, "back")) {
        go_to(shell, &sw_coop_screen);
    }
}

const screen sw_coop_screen = {"ui/coop.json", feed_coop, answer_coop, begin_coop};
const screen sw_host_screen = {"ui/host.json", feed_problem, answer_host, begin_host};
const screen sw_join_screen = {"ui/join.json", feed_join, answer_join, begin_join};
