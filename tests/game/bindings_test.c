/* No rebinding leaves two actions of one mode on one key, or an action on none. */
#include "support/test.h"

#include "game/sitting.h"

static const char *bindings_of(const menus *shell, const char *action)
{
    return sw_arena_format(test_arena(), " %s ",
                           sw_input_bindings(shell->view->input, action).text);
}

static void assert_apart(const menus *shell, const char *a, const char *b)
{
    const char *others = bindings_of(shell, b);
    char *rest = sw_arena_text(test_arena(), sw_input_bindings(shell->view->input, a).text);
    for (char *word = strsep(&rest, " "); word && *word; word = strsep(&rest, " ")) {
        if (strstr(others, sw_arena_format(test_arena(), " %s ", word))) {
            fail_msg("%s and %s are both on %s", a, b, word);
        }
    }
}

static void assert_every_mode_is_playable(const menus *shell)
{
    static const char *const always[] = {"move_forward", "move_left", "pause", "screenshot"};
    for (int m = 0; m < shell->mode_count; m++) {
        const sw_play_mode *mode = shell->profiles[m]->mode;
        for (int i = 0; i < mode->action_count; i++) {
            const char *action = mode->actions[i].name;
            assert_true(sw_input_label(shell->view->input, action, SW_DEVICE_KEYBOARD).text[0]);
            for (int k = 0; k < i; k++) {
                assert_apart(shell, action, mode->actions[k].name);
            }
            for (int k = 0; k < SW_COUNT(always); k++) {
                assert_apart(shell, action, always[k]);
            }
        }
    }
    assert_apart(shell, "menu_accept", "screenshot");
    assert_apart(shell, "replay_pause", "menu_back");
}

static void rebind(menus *shell, const char *action, SDL_Scancode key)
{
    sw_input_listen(shell->view->input, action, SW_DEVICE_KEYBOARD);
    hands_tap(key);
    sw_view_update(shell->view, 0);
}

TEST(no_series_of_changes_makes_a_clash)
{
    static const SDL_Scancode keys[] = {SDL_SCANCODE_SPACE, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_E,
                                        SDL_SCANCODE_Q,     SDL_SCANCODE_F,      SDL_SCANCODE_R,
                                        SDL_SCANCODE_W,     SDL_SCANCODE_1,      SDL_SCANCODE_G};
    menus *shell = sit("");
    int count = 0;
    const sw_action *actions = sw_input_actions(shell->view->input, &count);
    sw_random random = sw_random_seed(1);
    for (int step = 0; step < 400; step++) {
        assert_every_mode_is_playable(shell);
        const char *action = actions[sw_random_index(&random, count)].name;
        if (sw_random_chance(&random, 0.2f)) {
            sw_input_restore(shell->view->input, action);
        } else {
            rebind(shell, action, keys[sw_random_index(&random, SW_COUNT(keys))]);
        }
    }
}

static void open_group(menus *shell, int steps)
{
    sit_click(shell, "open:settings", 0.5f);
    sit_click(shell, "tab:5", 0.5f);
    for (int i = 0; i < abs(steps); i++) {
        sit_click(shell, steps > 0 ? "group next" : "group previous", 0.5f);
    }
}

TEST(the_player_is_told_what_moved_in_other_modes_and_can_undo_it)
{
    menus *shell = sit("");
    open_group(shell, 2);
    sit_click(shell, "key:2", 0.5f);
    sit_tap(shell, SDL_SCANCODE_SPACE);
    assert_contains(bindings_of(shell, "grenade"), "key:space");
    assert_contains(shell->bindings.moved, "Jump");
    assert_contains(shell->bindings.moved, "Kick");
    shell = sit("");
    assert_every_mode_is_playable(shell);
    open_group(shell, 2);
    sit_click(shell, "defaults", 0.5f);
    assert_int_equal(sw_save_count(shell->settings.save, "bindings"), 0);
}

TEST(an_action_with_nothing_to_exchange_waits_for_a_free_button)
{
    menus *shell = sit("");
    SDL_Joystick *pad = hands_plug();
    sit_wait(shell, 2);
    sw_input_listen(shell->view->input, "screenshot", SW_DEVICE_PAD);
    sit_push(shell, pad, SDL_CONTROLLER_BUTTON_A);
    assert_contains(bindings_of(shell, "menu_accept"), "pad:south");
    sit_push(shell, pad, SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    assert_contains(bindings_of(shell, "screenshot"), "pad:right_click");
    hands_unplug(pad);
}

TEST(the_keys_of_replays_are_rebound_and_kept)
{
    menus *shell = sit("");
    open_group(shell, -1);
    sit_click(shell, "key:1", 0.5f);
    sit_tap(shell, SDL_SCANCODE_K);
    assert_contains(bindings_of(sit(""), "replay_pause"), "key:k");
}

TEST_MAIN(RUN(no_series_of_changes_makes_a_clash),
          RUN(the_player_is_told_what_moved_in_other_modes_and_can_undo_it),
          RUN(an_action_with_nothing_to_exchange_waits_for_a_free_button),
          RUN(the_keys_of_replays_are_rebound_and_kept))
