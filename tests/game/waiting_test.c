/* A run or a replay whose pack has not come waits for it, and then goes on. The linker puts a
 * download that the test controls in the place of the browser's. */
#include "support/test.h"

#include "game/sitting.h"

static bool arrived;

// NOLINTBEGIN(bugprone-reserved-identifier)
bool __wrap_sw_os_has_pack(const char *mode);
bool __wrap_sw_os_has_pack(const char *mode)
{
    assert_string_equal(mode, "ladder");
    return arrived;
}
// NOLINTEND(bugprone-reserved-identifier)

static menus *sit_at_modes(void)
{
    arrived = false;
    menus *shell = sit("");
    sit_click(shell, "open:select", 0.5f);
    return shell;
}

static void expect_to_wait_for_a_run(menus *shell, const char *button)
{
    sit_click(shell, button, 0.5f);
    sit_tap(shell, SDL_SCANCODE_RETURN);
    sit_tap(shell, SDL_SCANCODE_E);
    assert_null(sw_app_run(shell->app));
    arrived = true;
    sit_wait(shell, 2);
    assert_non_null(sw_app_run(shell->app));
    assert_int_equal(sw_scenes_count(shell->view->scenes), 1);
}

TEST(play_and_continue_wait)
{
    menus *shell = sit_at_modes();
    expect_to_wait_for_a_run(shell, "play");
    sit_tap(shell, SDL_SCANCODE_7);

    shell = sit_at_modes();
    expect_to_wait_for_a_run(shell, "continue");
    assert_int_equal(sw_sim_status(sw_play_sim(sw_app_run(shell->app))).stage, 2);
}

TEST(a_replay_waits)
{
    const char *path = test_scratch("run.replay");
    arrived = true;
    sit(sw_arena_format(test_arena(), "ladder --record %s", path));

    menus *shell = sit_at_modes();
    sw_scenes *scenes = shell->view->scenes;
    int below = sw_scenes_count(scenes);
    sw_error error = {0};
    assert_ok(sw_app_watch(shell->app, path, &error), &error);
    /* Escape leaves a replay, so this shows whether one is being watched. */
    sit_wait(shell, 2);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_int_equal(sw_scenes_count(scenes), below + 1);
    arrived = true;
    sit_wait(shell, 2);
    assert_int_equal(sw_scenes_count(scenes), below + 1);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_int_equal(sw_scenes_count(scenes), below);
}

TEST(a_shell_that_does_not_wait_is_told_why)
{
    menus *shell = sit_at_modes();
    sw_error error = {0};
    assert_null(sw_app_play(shell->app, &(sw_play_desc){shell->profiles[0]->mode}, &error));
    assert_contains(error.message, "ladder is still being downloaded");
}

TEST_MAIN(RUN(play_and_continue_wait), RUN(a_replay_waits),
          RUN(a_shell_that_does_not_wait_is_told_why))
