/* --host and `join`: a room that needs nobody at the keys. */
#include "app/online/private.h"

#include <swarf/words.h>

#include "app/online/application.h"
#include "app/play/play.h"

#define CONCLUDING_SECONDS 10.0
#define SHORTEST_REST 0.001
#define IDLE_REST 0.004

static int people_wanted(const app_request *request)
{
    return sw_int_or(request->launch.setup.players, SW_ONLINE_PLAYERS);
}

/* A fault in the host's own setup must not wait for the guests. */
static bool try_setup(sw_app *app, sw_error *error)
{
    const app_request *request = &app->request;
    sw_arena *scratch = sw_arena_create(NULL);
    online_plan *plan = SW_NEW(scratch, online_plan);
    *plan = (online_plan){request->launch.mode, request->launch.setup};
    plan->setup.players = people_wanted(request) + request->online.bots;
    bool good =
        !sw_os_has_pack(plan->mode->rules->name) || sw_plan_try(plan, app->content, scratch, error);
    sw_arena_destroy(scratch);
    return good;
}

bool sw_online_launch(sw_app *app, sw_error *error)
{
    const app_request *request = &app->request;
    const app_online *asked = &request->online;
    const sw_launch *launch = &request->launch;
    sw_online_desc desc = {asked->address, asked->server != NULL, asked->code, asked->name,
                           launch->bot};
    if (!asked->address) {
        return true;
    }
    sw_online *online = NULL;
    if (asked->joins) {
        online = sw_online_join(app, &desc, error);
    } else if (try_setup(app, error) && (online = sw_online_host(app, &desc, error))) {
        online->most_seats = people_wanted(request) + asked->bots;
    }
    if (online &&
        (asked->joins || sw_online_choose(online, launch->mode, &launch->setup, NULL, error))) {
        online->launched = online->automatic = true;
        sw_online_update(online, sw_os_seconds());
        return true;
    }
    char words[SW_ERROR_SIZE];
    return error &&
           sw_error_set(error, "%s", sw_words_english(error->message, words, sizeof words));
}

static void announce(const sw_online *online)
{
    const app_request *request = &online->app->request;
    const char *name = online->app->game.name;
    fprintf(stderr, "%s: hosting at %s for %d players\n", name, online->address,
            people_wanted(request));
    if (!request->online.code) {
        fprintf(stderr, "%s: the code is %s\n", name, online->hello.code);
    }
    if (online->link[0]) {
        fprintf(stderr, "%s: the link is %s\n", name, online->link);
    }
}

void sw_online_act_alone(sw_online *online)
{
    const sw_lobby *lobby = &online->member->lobby;
    online->automatic &= !online->has_played;
    if (!online->automatic || !online->member->admitted) {
        return;
    }
    if (!online->greeted && online->hello.leads) {
        announce(online);
    } else if (!online->greeted) {
        sw_online_set_ready(online, true);
    }
    online->greeted = true;
    int people = 0;
    for (int i = 0; i < lobby->seat_count; i++) {
        people += lobby->seats[i].person;
    }
    bool enough = online->hello.leads && people >= people_wanted(&online->app->request);
    online->wants_start = enough && lobby->seat_count >= online->most_seats;
    if (enough && !online->wants_start && online->asked != lobby->revision) {
        online->asked = lobby->revision;
        sw_online_add_bot(online);
    }
}

bool sw_online_is_spent(const sw_online *online)
{
    if (!online || !online->launched) {
        return false;
    }
    const app_request *request = &online->app->request;
    const sw_play *play = online->run.play;
    bool scripted = request->launch.bot || request->report || sw_request_pictures(request);
    bool unseen = !online->app->view || request->launch.unattended;
    if (!play) {
        return online->status.phase == SW_ONLINE_ENDED && (unseen || scripted);
    }
    return sw_play_over(play) &&
           (unseen || play->desc.ticks > 0 || (scripted && request->online.joins));
}

void sw_online_rest(const sw_online *online)
{
    const sw_member_run *run = &online->member->run;
    double rest = IDLE_REST;
    if (online->run.play && !online->run.done && run->pace.going && !run->save.going) {
        bool behind = run->room_tick - run->played > SW_PACE_BEHIND;
        rest = behind ? 0 : (1 - sw_pace_fraction(&run->pace)) * SW_TICK;
        rest -= sw_os_seconds() - online->now;
    }
    sw_os_sleep(fmax(rest, SHORTEST_REST));
}

static bool is_owing(const sw_online *online)
{
    const sw_play *play = online->run.play;
    return online->member->link &&
           ((play && !sw_play_over(play)) || online->member->run.save.going);
}

bool sw_online_conclude(sw_online *online, sw_error *error)
{
    if (!online) {
        return true;
    }
    online->wants_start = online->automatic = false;
    sw_online_stop(online);
    double until = sw_os_seconds() + CONCLUDING_SECONDS;
    while (online->hello.leads && !SW_OS_WEB && is_owing(online) && sw_os_seconds() < until) {
        sw_online_update(online, sw_os_seconds());
        sw_online_rest(online);
    }
    const sw_play *play = online->run.play;
    bool cut_short = play ? play->run.broken_off : !online->has_played;
    if (!online->launched || online->member->link || !cut_short) {
        return true;
    }
    char english[ONLINE_SENTENCE];
    sw_online_explain(online, online->why);
    sw_words_english(online->why, english, sizeof english);
    if (online->member->why != SW_WHY_HOST_LEFT || !online->has_played) {
        return sw_error_set(error, "%s", english);
    }
    fprintf(stderr, "%s: %s\n", online->app->game.name, english);
    return true;
}
