#include "view/crew.h"

#include "app/online/private.h"

enum {
    MOST_WORDS = 24
};

crew *crew_create(void)
{
    crew *all = SW_NEW(test_arena(), crew);
    all->net = sw_net_create(test_arena());
    all->rooms = sw_rooms_create(test_arena(), &(sw_rooms_desc){0});
    all->now = 1000;
    sw_net_poll(all->net, all->now);
    return all;
}

sw_online *crew_add(crew *all, const sw_game *game, const char *line)
{
    const char **words = SW_ARRAY(test_arena(), const char *, MOST_WORDS);
    int count = 0;
    char *rest = sw_arena_format(test_arena(), "--size=160x90 --quality=low %s", line);
    for (char *word; (word = strtok_r(rest, " ", &rest));) {
        words[count++] = word[0] == '@' ? test_scratch(word + 1) : word;
    }
    sw_error error = {0};
    app_request request;
    assert_ok(sw_request_parse(test_arena(), game, (sw_texts){words, count}, &request, &error),
              &error);
    /* The run that it starts with is not to use up --record. */
    const char *record = request.record;
    request.record = NULL;
    sw_app *app = sw_app_open(test_arena(), game, &request,
                              request.headless ? SHOW_NOTHING : SHOW_DRIVEN, &error);
    assert_ok(app, &error);
    app->request.record = record;
    app->has_played = false;
    sw_link *ends[2];
    all->line.seed++;
    sw_net_pair(all->net, &all->line, ends);
    sw_rooms_admit(all->rooms, ends[0], all->now);
    all->apps[all->count++] = app;
    sw_online_desc desc = {.code = "crew", .name = request.online.name, .bot = request.launch.bot};
    sw_online *online = sw_online_enter(app, &desc, all->count == 1, ends[1]);
    while (online->status.phase == SW_ONLINE_OPENING) {
        crew_pass(all, SW_TICK);
    }
    return online;
}

void crew_pass(crew *all, double seconds)
{
    const int steps = 4;
    for (long frame = lround(seconds * SW_TICK_RATE); frame > 0; frame--) {
        for (int i = 0; i < steps; i++) {
            all->now += 1.0 / SW_TICK_RATE / steps;
            sw_net_poll(all->net, all->now);
            sw_rooms_update(all->rooms, all->now);
        }
        for (int i = 0; i < all->count; i++) {
            sw_app *app = all->apps[i];
            if (!all->stalled[i]) {
                sw_online_update(app->online, all->now);
            }
            if (!all->stalled[i] && app->view) {
                sw_view_update(app->view, SW_TICK);
            }
        }
    }
}

void crew_start(crew *all, int bots)
{
    const sw_launch *launch = &all->apps[0]->request.launch;
    sw_online *leader = all->apps[0]->online;
    sw_error error = {0};
    assert_ok(sw_online_choose(leader, launch->mode, &launch->setup, NULL, &error), &error);
    for (int i = 0; i < bots; i++) {
        sw_online_add_bot(leader);
    }
    for (int i = 1; i < all->count; i++) {
        sw_online_set_ready(all->apps[i]->online, true);
    }
    crew_pass(all, 1);
    sw_online_start(leader);
    for (int i = 0;
         i < 20 && (leader->wants_start || leader->member->lobby.phase == SW_ROOM_CHECKING ||
                    leader->member->lobby.phase == SW_ROOM_LOADING);
         i++) {
        crew_pass(all, 0.1);
    }
}

void crew_finish(crew *all)
{
    sw_online_stop(all->apps[0]->online);
    crew_pass(all, 1.5);
    for (int i = 0; i < all->count; i++) {
        if (all->apps[i]->online && crew_status(all, i)->phase != SW_ONLINE_ENDED) {
            assert_int_equal(crew_status(all, i)->phase, SW_ONLINE_LOBBY);
            assert_int_equal(sw_sim_ticks(crew_sim(all, i)), sw_sim_ticks(crew_sim(all, 0)));
            assert_int_equal(sw_sim_hash(crew_sim(all, i), NULL),
                             sw_sim_hash(crew_sim(all, 0), NULL));
        }
    }
}

const sw_online_status *crew_status(const crew *all, int who)
{
    return sw_online_status_of(all->apps[who]->online);
}

const sw_sim *crew_sim(const crew *all, int who)
{
    return sw_play_sim(sw_app_run(all->apps[who]));
}
