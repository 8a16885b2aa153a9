/* A game that has no network code, played online. */
#include "view/crew.h"

#include <swarf/replay.h>
#include <swarf/words.h>

#include "net/packet.h"
#include "view/toy.h"

#define BOT "--headless --bot "

static const char *why(const crew *all, int who)
{
    assert_int_equal(crew_status(all, who)->phase, SW_ONLINE_ENDED);
    return sw_words_english(crew_status(all, who)->why, SW_ARRAY(test_arena(), char, 512), 512);
}

static const char *report(const crew *all, int who)
{
    return sw_play_report(sw_app_run(all->apps[who]), test_arena());
}

static sw_replay *verified(const crew *all, const char *name)
{
    sw_error error = {0};
    const sw_app *app = all->apps[0];
    sw_replay *replay = sw_replay_open(test_arena(), test_scratch(name), &error);
    assert_ok(replay && sw_replay_describe(replay)->complete &&
                  sw_replay_verify(replay, app->request.launch.mode->rules, app->content,
                                   UINT32_MAX, &error) == SW_VERDICT_PROVED,
              &error);
    return replay;
}

/* Gives the game a copy of its first mode's rules, to be changed. */
static sw_mode *own_rules(sw_game *game)
{
    sw_play_mode *mode = SW_NEW(test_arena(), sw_play_mode);
    sw_mode *rules = sw_arena_copy(test_arena(), game->modes[0]->rules, sizeof *rules);
    const sw_play_mode *modes[] = {mode, game->modes[1]};
    mode->rules = rules;
    game->modes = sw_arena_copy(test_arena(), modes, sizeof modes);
    return rules;
}

static crew *start_two(const sw_game *game, const char *leader, const char *guest, int bots)
{
    crew *all = crew_create();
    crew_add(all, game, leader);
    all->line = CREW_BAD_LINE(1);
    crew_add(all, game, guest);
    crew_start(all, bots);
    return all;
}

TEST(those_who_come_and_go_end_alike_and_every_replay_verifies)
{
    sw_game game = toy_game();
    crew *all = start_two(&game, BOT "--name Ann --record @0.replay",
                          BOT "--name Bob --record @1.replay", 1);
    crew_pass(all, 2);
    crew_add(all, &game, BOT "--name Cy --record @2.replay");
    crew_pass(all, 2);
    sw_online_leave(all->apps[1]->online);
    crew_pass(all, 2);
    assert_true(crew_status(all, 2)->seats[1].bot);
    crew_add(all, &game, BOT "--name Bob --record @3.replay");
    crew_pass(all, 2);
    crew_finish(all);
    assert_contains(report(all, 0), "\"resyncs\": 0");
    assert_string_equal(sw_sim_player_name(crew_sim(all, 3), 0), "Ann");
    assert_string_equal(sw_sim_player_name(crew_sim(all, 0), 2), "Cy");
    assert_int_equal(sw_play_snapshot(sw_app_run(all->apps[3]))->player, 1);
    for (int i = 0; i < 4; i++) {
        const sw_replay *replay = verified(all, sw_arena_format(test_arena(), "%d.replay", i));
        assert_int_equal(sw_replay_describe(replay)->save != NULL, i >= 2);
    }
}

TEST(a_game_that_differs_is_mended_and_the_field_is_logged)
{
    sw_game game = toy_game();
    crew *all = start_two(&game, BOT "--record @0.replay", BOT "--record @1.replay", 1);
    crew_pass(all, 1);
    test_catch_warnings();
    ((toy *)sw_sim_state(crew_sim(all, 1)))->chosen = 7;
    crew_pass(all, 2);
    assert_contains(test_warnings(), "state.chosen: 7 and 0");
    crew_finish(all);
    assert_contains(report(all, 0), "\"resyncs\": 1");
    assert_contains(report(all, 1), "\"resyncs\": 1");
    verified(all, "0.replay");
    verified(all, "1.replay");
}

static bool refuse_seven(void *state, sw_error *error)
{
    return ((const toy *)state)->chosen != 7 || sw_error_set(error, "a seven \x1b[2J");
}

TEST(a_save_that_is_refused_halfway_leaves_the_run_and_its_replay_as_they_were)
{
    sw_game game = toy_game();
    crew *all = crew_create();
    crew_add(all, &game, BOT);
    own_rules(&game)->restore = refuse_seven;
    crew_add(all, &game, BOT "--record @1.replay");
    crew_start(all, 0);
    test_catch_warnings();
    ((toy *)sw_sim_state(crew_sim(all, 0)))->chosen = 7;
    crew_pass(all, 2);
    assert_null(strchr(test_warnings(), '\x1b'));
    assert_contains(why(all, 1), "a seven");
    assert_int_equal(((const toy *)sw_sim_state(crew_sim(all, 1)))->chosen, 0);
    verified(all, "1.replay");
}

TEST(other_content_is_refused_by_name_before_play_unless_it_only_shows)
{
    sw_game game = toy_game();
    test_write("faster/toy.json", "{\"speed\": 7}");
    test_write("louder/cues/toy.json", "{ }");
    test_catch_warnings();
    crew *all = start_two(&game, BOT, BOT "--content @faster", 0);
    assert_contains(test_warnings(), "P2 cannot join with other content: toy.json differs.");
    assert_contains(why(all, 1), "other content: toy.json differs");
    assert_int_equal(crew_status(all, 0)->phase, SW_ONLINE_LOBBY);
    crew_add(all, &game, BOT "--content @louder");
    crew_start(all, 1);
    crew_add(all, &game, BOT "--content @faster");
    crew_pass(all, 1);
    assert_contains(why(all, 3), "toy.json");
    assert_int_equal(crew_status(all, 2)->phase, SW_ONLINE_PLAYING);
}

TEST(other_rules_are_refused_although_the_release_has_the_same_name)
{
    sw_game game = toy_game();
    crew *all = crew_create();
    crew_add(all, &game, BOT);
    own_rules(&game)->version++;
    crew_add(all, &game, BOT);
    assert_contains(why(all, 1), "another version: scrapstorm " SW_VERSION " (rules");
}

TEST(a_mode_with_no_description_plays_from_the_start_and_says_what_it_cannot_do)
{
    sw_game game = toy_game();
    own_rules(&game)->description = NULL;
    test_catch_warnings();
    crew *all = start_two(&game, BOT, BOT, 1);
    assert_contains(test_warnings(), "no description");
    crew_add(all, &game, BOT);
    crew_pass(all, 2);
    assert_contains(why(all, 2), "only be joined before it starts");
    crew_finish(all);
    crew_start(all, 0);
    sw_random_bits(sw_sim_random((sw_sim *)crew_sim(all, 1)));
    crew_pass(all, 2);
    assert_contains(why(all, 1), "no save to be mended from");
}

TEST(when_the_host_goes_a_guest_keeps_its_run_and_is_told_why)
{
    sw_game game = toy_game();
    crew *all = start_two(&game, BOT, BOT "--record @1.replay", 0);
    crew_pass(all, 2);
    sw_online_leave(all->apps[0]->online);
    crew_pass(all, 1);
    assert_string_equal(why(all, 1), "The host has left.");
    assert_true(sw_play_over(sw_app_run(all->apps[1])));
    assert_int_equal(sw_replay_describe(verified(all, "1.replay"))->ticks,
                     sw_rooms_get_load(all->rooms).ticks);
}

TEST(an_outcome_leads_back_to_the_lobby_and_on_to_another_run)
{
    sw_game game = toy_game();
    crew *all = start_two(&game, BOT "--end 60", BOT, 0);
    uint64_t seed = sw_sim_setup(crew_sim(all, 1))->seed;
    crew_pass(all, 2);
    assert_int_equal(crew_status(all, 1)->phase, SW_ONLINE_LOBBY);
    assert_contains(report(all, 1), "\"ticks\": 60, \"outcome\": \"lost\"");
    sw_online_start(all->apps[0]->online);
    crew_pass(all, 1);
    assert_int_equal(crew_status(all, 0)->phase, SW_ONLINE_LOBBY);
    sw_online_set_ready(all->apps[1]->online, true);
    crew_pass(all, 1);
    assert_int_equal(crew_status(all, 1)->phase, SW_ONLINE_PLAYING);
    assert_int_not_equal(sw_sim_setup(crew_sim(all, 1))->seed, seed);
}

TEST(the_world_keeps_real_time_under_a_menu_at_any_game_speed_and_through_a_reload)
{
    sw_game game = toy_game();
    crew *all = start_two(&game, BOT, "toy", 0);
    sw_view *view = all->apps[1]->view;
    view->preferences.game_speed = 0.5f;
    test_write("toy/toy.json", "{\"speed\": 9}");
    crew_pass(all, 1);
    assert_false(sw_play_restart(sw_app_run(all->apps[1]), &(sw_setup){0}, NULL));
    for (int below = SW_BELOW_RUNNING; below >= SW_BELOW_HIDDEN; below--) {
        uint32_t before = sw_sim_ticks(crew_sim(all, 1));
        sw_scenes_push(view->scenes,
                       &(sw_scene){sw_scenes_arena(view->scenes), .below = (sw_scene_below)below});
        crew_pass(all, 1);
        assert_near(sw_sim_ticks(crew_sim(all, 1)) - before, SW_TICK_RATE, 4);
    }
    assert_false(crew_status(all, 0)->seats[1].bot);
    crew_finish(all);
}

TEST(one_who_stood_still_until_the_room_hung_up_calls_again)
{
    sw_net *net = sw_net_create(test_arena());
    assert_true(sw_net_listen(net, &(sw_listen_desc){"127.0.0.1:0"}, NULL));
    sw_online *guest = sw_online_join(toy_start("toy --headless"),
                                      &(sw_online_desc){sw_net_address(net), .code = "A"}, NULL);
    double now = 1;
    for (int calls = 0; calls < 2;) {
        sw_online_update(guest, now += 0.001);
        assert_int_equal(sw_online_status_of(guest)->phase, SW_ONLINE_OPENING);
        sw_net_wait(net, 0.001);
        sw_net_poll(net, now);
        sw_link *link = sw_net_accept(net);
        if (link && ++calls == 1) {
            sw_packet_close(link, SW_WHY_TOO_SLOW, NULL);
            sw_net_flush(net);
            now += 12;
        }
    }
}

TEST(wrong_usage_is_said)
{
    static const char *const cases[][2] = {
        {"join", "join takes one"},
        {"join 127.0.0.1:1", "--code"},
        {"join 127.0.0.1:1 --code a --seed 1", "the host chooses"},
        {"join 127.0.0.1:1 --code a --end 9", "the host chooses"},
        {"join 127.0.0.1:99999 --code a", "neither an address"},
        {"--host nonsense", "PORT"},
        {"--host 0 --server 127.0.0.1:1", "only one"},
        {"--host 0 --players 2 --bots 2", "for 1 to 3 players, not 4"},
        {"above --host 0", "above is for 1 player, not 2"},
        {"--host 0 --code=a\tb", "one word"},
        {"--code a", "go with --host"},
        {"replay a.replay --host 0", "cannot be hosted"},
    };
    sw_game game = toy_game();
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_error error = {0};
        assert_null(toy_try(&game, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST_MAIN(RUN(those_who_come_and_go_end_alike_and_every_replay_verifies),
          RUN(a_game_that_differs_is_mended_and_the_field_is_logged),
          RUN(a_save_that_is_refused_halfway_leaves_the_run_and_its_replay_as_they_were),
          RUN(other_content_is_refused_by_name_before_play_unless_it_only_shows),
          RUN(other_rules_are_refused_although_the_release_has_the_same_name),
          RUN(a_mode_with_no_description_plays_from_the_start_and_says_what_it_cannot_do),
          RUN(when_the_host_goes_a_guest_keeps_its_run_and_is_told_why),
          RUN(an_outcome_leads_back_to_the_lobby_and_on_to_another_run),
          RUN(the_world_keeps_real_time_under_a_menu_at_any_game_speed_and_through_a_reload),
          RUN(one_who_stood_still_until_the_room_hung_up_calls_again), RUN(wrong_usage_is_said))
