/* A game whose own shell saves at every chance, and who is at the controls when it does. */
#include "support/test.h"

#include "view/toy.h"

static void count(sw_save *save, void *key)
{
    sw_save_set_number(save, key, sw_save_number(save, key, 0) + 1);
}

static void *create(sw_arena *arena, sw_preferences *preferences)
{
    (void)preferences;
    sw_save *save = sw_save_open(arena, &(sw_save_desc){test_scratch("data"), "own.json"}, NULL);
    sw_save_update(save, count, (char[]){"starts"}, NULL);
    return save;
}

static void on_tick(void *save, const sw_play_tick *tick)
{
    (void)tick;
    sw_save_update_later(save, count, "ticks", sizeof "ticks");
}

static void on_end(void *save, sw_play *play)
{
    (void)play;
    sw_save_update(save, count, (char[]){"ends"}, NULL);
}

static bool start(void *save, sw_app *app, const sw_launch *launch, sw_error *error)
{
    sw_play_desc desc = {launch->mode, launch->setup, .bot = launch->bot,
                         .hooks = {save, .finish = on_end, .tick = on_tick, .leave = on_end}};
    return sw_app_play(app, &desc, error) != NULL;
}

static sw_game saving_game(void)
{
    sw_game game = toy_game();
    game.shell = (sw_shell){create, start};
    return game;
}

static void play_to_the_end(const char *line)
{
    sw_game game = saving_game();
    sw_app *app = toy_try(&game, line, NULL);
    toy_frames(app, SW_TICK_RATE);
    assert_true(sw_play_restart(sw_app_run(app), &(sw_setup){0}, NULL));
}

TEST(a_persons_run_is_saved)
{
    play_to_the_end("toy --end 5");
    sw_save *save =
        sw_save_open(test_arena(), &(sw_save_desc){test_scratch("data"), "own.json"}, NULL);
    assert_int_equal(sw_save_number(save, "starts", 0), 1);
    assert_int_equal(sw_save_number(save, "ends", 0), 2);
    assert_true(sw_save_number(save, "ticks", 0) > 5);
}

TEST(a_bot_that_is_being_watched_saves_nothing)
{
    play_to_the_end("toy --end 5 --bot");
    assert_false(sw_file_stat(test_scratch("data")).exists);
}

TEST(a_run_that_nobody_attends_saves_nothing)
{
    const char *shot = test_scratch("shot.png");
    const char *lines[][4] = {
        {"--bot", "--screenshot", shot}, {"--screenshot", shot}, {"--headless"}, {0}};
    for (int i = 0; i < SW_COUNT(lines); i++) {
        const char *words[12] = {"game", "toy", "--size=32x18", "--quality=low", "--ticks=5"};
        int word_count = 5;
        for (const char **word = lines[i]; *word; word++) {
            words[word_count++] = *word;
        }
        sw_game game = saving_game();
        assert_int_equal(sw_app_main(&game, word_count, (char **)words), SW_EXIT_DONE);
        assert_false(sw_file_stat(test_scratch("data")).exists);
    }
}

TEST_MAIN(RUN(a_persons_run_is_saved), RUN(a_bot_that_is_being_watched_saves_nothing),
          RUN(a_run_that_nobody_attends_saves_nothing))
