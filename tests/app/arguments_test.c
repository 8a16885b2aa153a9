#include "support/test.h"

#include "view/toy.h"

static const sw_play_desc *launch(const char *line)
{
    sw_app *app = toy_start(sw_arena_format(test_arena(), "--headless %s", line));
    return sw_play_describe(sw_app_run(app));
}

TEST(a_mode_takes_its_values_by_position_or_by_name)
{
    const char *lines[] = {"toy 1,5 25 x", "TOY --skip-intro --end=25 --pace 1.5",
                           "--end 25 toy 1.5 7 anything"};
    for (int i = 0; i < SW_COUNT(lines); i++) {
        const sw_setup *setup = &launch(lines[i])->setup;
        assert_near(sw_setup_get(setup, "pace", 0), 1.5, 0);
        assert_near(sw_setup_get(setup, "end", 0), 25, 0);
        assert_near(sw_setup_get(setup, "skip_intro", 0), 1, 0);
    }
    assert_int_equal(launch("toy")->setup.parameter_count, 0);
}

TEST(the_common_options_reach_the_run)
{
    const sw_play_desc *desc =
        launch("--seed 18446744073709551615 --bot above --start 4 --ticks 9");
    assert_string_equal(desc->mode->rules->name, "above");
    assert_true(desc->setup.seed == UINT64_MAX && desc->bot);
    assert_int_equal(desc->setup.start, 4);
    assert_int_equal(desc->ticks, 9);
    assert_int_equal(launch("--seed 0")->setup.seed, 0);
}

TEST(wrong_usage_gets_one_line_that_names_the_fault)
{
    const char *const cases[][2] = {
        {"tyo", "did you mean toy"},
        {"--sed 1", "--seed"},
        {"--seed -1", "--seed must be"},
        {"--ticks", "needs a value"},
        {"--ticks 1.5", "whole"},
        {"--size 640", "1280x720"},
        {"--size 0x10", "1280x720"},
        {"--size 10x99999", "1280x720"},
        {"--quality ultra", "low, medium or high"},
        {"--screenshot a.jpg", ".png"},
        {"toy 0", "--pace must be"},
        {"toy -1", "--pace must be"},
        {"toy 1 many", "--end must be"},
        {"toy 1 2 3 4", "unexpected argument '4'"},
        {"above 1", "unexpected argument '1'"},
        {"above --end 5", "an option of toy, not of above"},
    };
    sw_game game = toy_game();
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_error error = {0};
        assert_null(toy_try(&game, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        assert_null(strchr(error.message, '\n'));
    }
}

TEST_MAIN(RUN(a_mode_takes_its_values_by_position_or_by_name),
          RUN(the_common_options_reach_the_run),
          RUN(wrong_usage_gets_one_line_that_names_the_fault))
