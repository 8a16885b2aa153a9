/* --players, --save, --load and Continue, in a game that has no code for any of them. */
#include "support/test.h"

#include <swarf/replay.h>

#include "view/clicking.h"
#include "view/toy.h"

enum {
    MOST_WORDS = 24,
    SETTLING_FRAMES = 60
};

/* Runs the toy's whole program, with each file named by "@" and its name in the scratch folder.
 * Checks its exit status, and returns its messages. */
static const char *run(int status, const char *line)
{
    const char *words[MOST_WORDS] = {"toy"};
    int count = 1;
    char *rest = sw_arena_text(test_arena(), line);
    for (char *word; (word = strtok_r(rest, " ", &rest));) {
        words[count++] = word[0] == '@' ? test_scratch(word + 1) : word;
    }
    sw_game game = toy_game();
    test_catch_warnings();
    int got = sw_app_main(&game, count, (char **)words);
    const char *messages = test_warnings();
    if (got != status) {
        fail_msg("%s: ended with %d: %s", line, got, messages);
    }
    return messages;
}

static const sw_savegame *saved(const char *name)
{
    sw_error error = {0};
    const sw_savegame *save = sw_savegame_read(test_arena(), test_scratch(name), &error);
    assert_ok(save, &error);
    return save;
}

static sw_summary end_of_replay(const char *name)
{
    sw_error error = {0};
    sw_summary summary = {0};
    sw_replay *replay = sw_replay_open(test_arena(), test_scratch(name), &error);
    assert_ok(replay && sw_replay_summary(replay, UINT32_MAX, &summary, &error), &error);
    return summary;
}

TEST(three_bots_go_on_from_a_save_as_if_they_had_not_stopped_and_the_replay_proves_it)
{
    run(0, "--bot --headless --players 3 --seed 5 --ticks 300 --save @whole --record @all.replay");
    run(0, "--bot --headless --players 3 --seed 5 --ticks 100 --save @part");
    run(0, "--bot --headless --load @part --save @part --ticks 300 --record @rest.replay");
    assert_int_equal(saved("part")->ticks, 300);
    assert_int_equal(sw_savegame_difference(saved("whole"), saved("part"), 9, test_arena()).count,
                     0);
    run(0, "replay @all.replay --verify");
    run(0, "replay @rest.replay --verify");
    sw_summary rest = end_of_replay("rest.replay");
    assert_int_equal(rest.ticks, 300);
    assert_int_equal(rest.players, 3);
    assert_int_equal(rest.hash, end_of_replay("all.replay").hash);
}

TEST(each_bot_plays_for_itself)
{
    sw_app *app = toy_start("--bot --headless --players 3 --seed 1");
    sw_play_skip(sw_app_run(app), 1000);
    const int *shots = toy_state(app)->shots;
    assert_true(shots[0] && shots[1] && shots[2] && !shots[3]);
    assert_true(shots[0] != shots[1] && shots[1] != shots[2]);
}

TEST(a_finished_run_loads_as_finished)
{
    run(0, "--bot --headless --end 50 --save @over");
    run(0, "--bot --headless --load @over --save @again");
    assert_int_equal(saved("again")->ticks, 50);
}

TEST(wrong_usage_is_said)
{
    run(0, "--bot --headless --players 2 --seed 5 --pace 2 --ticks 10 --save @a");
    static const char *const cases[][2] = {
        {"--headless --players 2", "more than one player needs --bot"},
        {"--headless --load @a", "more than one player needs --bot"},
        {"--bot --players 4", "toy is for 1 to 3 players, not 4"},
        {"above --bot --players 2", "above is for 1 player, not 2"},
        {"--bot --players 5", "--players"},
        {"above --save @b", "no description"},
        {"above --bot --load @a", "is a run of toy, not of above"},
        {"--bot --load @a --seed 6", "that --seed"},
        {"--bot --load @a --players 3", "that --players"},
        {"--bot --load @a --start 2", "that --start"},
        {"--bot --load @a --pace 3", "that --pace"},
        {"--bot --load @a --level @x.glb", "without --level"},
        {"replay @x.replay --load @a", "a replay brings its own run"},
        {"--bot --load @a --record @a", "not a replay"},
        {"--bot --save @toy/toy.json", "not a saved run"},
    };
    for (int i = 0; i < SW_COUNT(cases); i++) {
        assert_contains(run(2, cases[i][0]), cases[i][1]);
    }
    run(0, "toy --bot --headless --players 2 --seed 5 --pace 2 --ticks 20 --load @a");
    assert_contains(run(0, "--bot --headless --ticks 5 --load @a"), "at tick 10 already");
}

TEST(a_bad_file_is_said_and_no_output_replaces_another)
{
    assert_contains(run(1, "--headless --load @absent"), "absent");
    assert_contains(run(1, "--headless --load @toy/toy.json"), "toy.json: is not a saved run");
    assert_contains(run(1, "--headless --ticks 5 --save @toy/toy.json/a"), "toy.json/a");
    assert_contains(run(1, "--headless --ticks 5 --save @both --record @both"), "would replace");
    assert_int_equal(end_of_replay("both").ticks, 5);
}

static sw_app *open_toy(sw_arena *arena, const char *mode)
{
    sw_game game = toy_game();
    const char *words[] = {"--size=160x90", "--quality=low", mode};
    sw_error error = {0};
    sw_app *app =
        sw_app_create(arena, &game, (sw_texts){words, SW_COUNT(words) - !mode}, true, &error);
    assert_ok(app, &error);
    toy_frames(app, SETTLING_FRAMES);
    return app;
}

static uint32_t ticks_of(const sw_app *app)
{
    return sw_sim_ticks(sw_play_sim(sw_app_run(app)));
}

TEST(a_left_run_is_continued_from_the_title)
{
    sw_arena *arena = sw_arena_create(test_arena());
    uint64_t hash = sw_sim_hash(sw_play_sim(sw_app_run(open_toy(arena, "toy"))), NULL);
    sw_arena_reset(arena);

    sw_app *app = open_toy(arena, NULL);
    sit_tap(app->shell, SDL_SCANCODE_RETURN);
    assert_int_equal(sw_sim_hash(sw_play_sim(sw_app_run(app)), NULL), hash);
    assert_true(sw_play_is_ranked(sw_app_run(app)));
    sit_tap(app->shell, SDL_SCANCODE_RETURN);
    assert_true(ticks_of(app) > SETTLING_FRAMES);
    sit_tap(app->shell, SDL_SCANCODE_ESCAPE);
    assert_int_equal(saved("data/scrapstorm/continue/toy.save")->ticks, ticks_of(app));
}

TEST(a_run_that_cannot_be_continued_is_set_aside)
{
    test_write("data/scrapstorm/continue/toy.save", "SWARFRUN and no more of it");
    sw_app *app = open_toy(test_arena(), NULL);
    test_catch_warnings();
    sit_click(app->shell, "resume", 0.5f);
    assert_contains(test_warnings(), "It is kept as");
    assert_ptr_equal(app->shell->screen, &sw_title_screen);
    assert_true(sw_file_stat(test_scratch("data/scrapstorm/continue/toy.save.unread")).exists);
}

TEST_MAIN(RUN(three_bots_go_on_from_a_save_as_if_they_had_not_stopped_and_the_replay_proves_it),
          RUN(each_bot_plays_for_itself), RUN(a_finished_run_loads_as_finished),
          RUN(wrong_usage_is_said), RUN(a_bad_file_is_said_and_no_output_replaces_another),
          RUN(a_left_run_is_continued_from_the_title),
          RUN(a_run_that_cannot_be_continued_is_set_aside))
