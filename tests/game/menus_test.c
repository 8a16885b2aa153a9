/* Through the menus by keyboard, mouse and pad. */
#include "support/test.h"

#include "app/online/application.h"
#include "app/play/play.h"
#include "game/sitting.h"
#include "shell/shell.h"
#include "view/shown.h"
#include "view/ui/ui.h"

#define RESULTS_FRAMES 45

static sw_status status_of(const menus *shell)
{
    return sw_sim_status(sw_play_sim(shell->run.play));
}

TEST(the_keyboard_plays_pauses_retries_and_quits)
{
    menus *shell = sit("");
    assert_ptr_equal(shell->screen, &sw_title_screen);
    for (int i = 0; i < 3; i++) {
        sit_tap(shell, SDL_SCANCODE_RETURN);
    }
    assert_null(shell->screen);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_ptr_equal(shell->screen, &sw_pause_screen);
    uint32_t ticks = sw_sim_ticks(sw_play_sim(shell->run.play));
    sit_wait(shell, 10);
    assert_int_equal(sw_sim_ticks(sw_play_sim(shell->run.play)), ticks);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_null(shell->screen);

    hands_tap(SDL_SCANCODE_8);
    sit_wait(shell, 56);
    assert_ptr_equal(shell->screen, &sw_results_screen);
    hands_tap(SDL_SCANCODE_RETURN);
    sit_wait(shell, 3);
    assert_null(shell->screen);
    assert_int_equal(status_of(shell).outcome, SW_RUNNING);

    hands_focus(false);
    sit_wait(shell, 20);
    assert_ptr_equal(shell->screen, &sw_pause_screen);
    hands_focus(true);
    sit_tap(shell, SDL_SCANCODE_UP);
    sit_tap(shell, SDL_SCANCODE_RETURN);
    assert_true(sw_app_done(shell->app));
}

TEST(the_mouse_starts_a_hard_horde_and_hints_are_shown_once)
{
    menus *shell = sit("");
    sit_click(shell, "open:select", 0.5f);
    sit_click(shell, "tab:2", 0.5f);
    sit_click(shell, "variant next", 0.5f);
    sit_click(shell, "difficulty next", 0.5f);
    sit_click(shell, "play", 0.5f);
    const sw_play_desc *run = sw_play_describe(shell->run.play);
    assert_string_equal(run->mode->rules->name, "arena");
    assert_int_equal(sw_setup_get(&run->setup, "horde", 0), 1000);
    assert_int_equal(sw_setup_get(&run->setup, "difficulty", 1), 2);
    score_table remembered = sit("")->table;
    assert_string_equal(remembered.profile->name, "arena");
    assert_true(remembered.variant == 1 && remembered.difficulty == 2);

    shell = sit("arena --seed 1");
    hands_key(SDL_SCANCODE_W, true);
    sit_wait(shell, 60);
    assert_true(sw_canvas_find(shell->run.hints.canvas, "hint", NULL));
    sit_wait(shell, 90);
    assert_int_equal(sit("arena")->run.hints.index, 1);
}

static float height_of_mode_arrow(menus *shell)
{
    for (int frame = 0; frame < SIT_FRAMES; frame++) {
        sw_online_update(sw_online_of(shell->app), sw_os_seconds());
        sit_wait(shell, 1);
    }
    sw_rect arrow;
    assert_true(sw_canvas_find(shell->canvas, "tab next", &arrow));
    return arrow.y;
}

TEST(a_lobbys_mode_arrows_stay_where_they_are_for_every_mode)
{
    menus *shell = sit("");
    sit_click(shell, "open:coop", 0.5f);
    sit_click(shell, "host", 0.5f);
    sw_canvas_set_field(shell->canvas, "port", "127.0.0.1:0");
    sit_click(shell, "here", 0.5f);
    float first = height_of_mode_arrow(shell);
    for (int i = 0; i < 3; i++) {
        sit_click(shell, "tab next", 0.5f);
        assert_near(height_of_mode_arrow(shell), first, 1);
    }
}

TEST(a_pad_changes_settings_rebinds_and_plays)
{
    menus *shell = sit("ladder");
    SDL_Joystick *pad = hands_plug();
    sit_wait(shell, 2);
    static const SDL_GameControllerButton to_the_volume[] = {
        SDL_CONTROLLER_BUTTON_START,         SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        SDL_CONTROLLER_BUTTON_DPAD_DOWN,     SDL_CONTROLLER_BUTTON_A,
        SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        SDL_CONTROLLER_BUTTON_DPAD_LEFT};
    for (int i = 0; i < SW_COUNT(to_the_volume); i++) {
        sit_push(shell, pad, to_the_volume[i]);
    }
    assert_near(shell->view->preferences.volumes[SW_BUS_MASTER], 0.95, 1e-6);
    static const SDL_GameControllerButton to_rebind_climb[] = {SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                                                               SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                                                               SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                                               SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                                               SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                                               SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                                               SDL_CONTROLLER_BUTTON_A,
                                                               SDL_CONTROLLER_BUTTON_X,
                                                               SDL_CONTROLLER_BUTTON_B,
                                                               SDL_CONTROLLER_BUTTON_START};
    for (int i = 0; i < SW_COUNT(to_rebind_climb); i++) {
        sit_push(shell, pad, to_rebind_climb[i]);
    }
    assert_null(shell->screen);
    sit_push(shell, pad, SDL_CONTROLLER_BUTTON_X);
    assert_int_equal(status_of(shell).stage, 2);
    sit_push(shell, pad, SDL_CONTROLLER_BUTTON_Y);
    sit_wait(shell, RESULTS_FRAMES);
    assert_ptr_equal(shell->screen, &sw_results_screen);
    sit_push(shell, pad, SDL_CONTROLLER_BUTTON_B);
    assert_ptr_equal(shell->screen, &sw_select_screen);
    hands_unplug(pad);
}

TEST(settings_last_and_faulty_ones_are_told)
{
    const char *path =
        sw_arena_format(test_arena(), "%s/settings.json",
                        sw_file_user_folder(test_arena(), SW_USER_CONFIG, "scrapstorm"));
    const char *text = "{\"mod\": 7, \"audio\": {\"music\": 9, \"voice\": 0.25}, \"bindings\": "
                       "{\"win\": \"key:nonsense\"}}";
    assert_true(sw_file_write(path, text, strlen(text), NULL));
    menus *shell = sit("");
    assert_contains(shell->notice.message, "audio/music must be a number from 0 to 1");
    assert_contains(shell->notice.message, "bindings/win");
    assert_near(shell->view->preferences.volumes[SW_BUS_VOICE], 0.25, 1e-6);
    sit_click(shell, "open:settings", 0.5f);
    sit_click(shell, "tab:4", 0.5f);
    sit_click(shell, "set:1 track", -0.02f);
    sit_click(shell, "tab:5", 0.5f);
    sit_click(shell, "key:1", 0.5f);
    assert_true(sit_sees(shell, "listening"));
    sit_tap(shell, SDL_SCANCODE_I);

    shell = sit("");
    assert_near(shell->view->preferences.shake, 0, 0);
    assert_contains(sw_input_bindings(shell->view->input, "move_forward").text, "key:i");
    assert_int_equal(sw_save_number(shell->settings.save, "mod", 0), 7);
    sit_click(shell, "open:settings", 0.5f);
    sit_click(shell, "tab:5", 0.5f);
    sit_click(shell, "defaults", 0.5f);
    assert_int_equal(sw_save_count(shell->settings.save, "bindings"), 1);
    assert_string_equal(sw_save_text(shell->settings.save, "bindings/win", ""), "key:nonsense");
}

static int finish_with(menus *shell, int climbs, SDL_Scancode ending)
{
    for (int i = 0; i < climbs; i++) {
        sit_tap(shell, SDL_SCANCODE_7);
    }
    sit_tap(shell, ending);
    sit_wait(shell, RESULTS_FRAMES);
    assert_ptr_equal(shell->screen, &sw_results_screen);
    return shell->run.result.rank;
}

TEST(only_a_whole_fair_run_sets_a_high_score)
{
    menus *shell = sit("ladder");
    assert_int_equal(finish_with(shell, 2, SDL_SCANCODE_9), 1);
    assert_true(sit_sees(shell, "record"));
    sit_tap(shell, SDL_SCANCODE_RETURN);
    assert_int_equal(finish_with(shell, 1, SDL_SCANCODE_9), 2);
    assert_int_equal(finish_with(sit("ladder --difficulty hard"), 1, SDL_SCANCODE_9), 1);
    shell = sit("ladder --difficulty easy");
    assert_int_equal(finish_with(shell, 0, SDL_SCANCODE_8), 1);
    assert_false(sit_sees(shell, "record"));
    test_write("mod/readme.txt", "");
    const char *unfair[] = {
        "ladder --bot", "ladder --start 2",
        sw_arena_format(test_arena(), "ladder --content %s", test_scratch("mod"))};
    for (int i = 0; i < SW_COUNT(unfair); i++) {
        shell = sit(unfair[i]);
        assert_int_equal(finish_with(shell, 3, SDL_SCANCODE_8), 0);
        assert_true(sit_sees(shell, "unranked"));
    }
    sit_click(shell, "leave:scores", 0.5f);
    assert_true(sit_sees(shell, "score:2") && !sit_sees(shell, "score:3"));
    sit_click(shell, "open:select", 0.5f);
    assert_false(sit_sees(shell, "continue"));
}

TEST(the_game_goes_on_when_nothing_can_be_saved)
{
    for (sw_user_folder kind = SW_USER_CONFIG; kind <= SW_USER_DATA; kind++) {
        assert_true(
            sw_file_write(sw_file_user_folder(test_arena(), kind, "scrapstorm"), "x", 1, NULL));
    }
    menus *shell = sit("ladder");
    assert_int_equal(finish_with(shell, 2, SDL_SCANCODE_8), 1);
    sit_tap(shell, SDL_SCANCODE_RETURN);
    assert_int_equal(status_of(shell).stage, 3);
}

TEST(a_table_keeps_the_ten_best)
{
    player_records records = sw_records_open(test_arena(), "scrapstorm", NULL);
    mode_profile profile = {.game = sw_profile_load_game(test_arena(), NULL, NULL),
                            .name = "race",
                            .rank.lowest = true,
                            .variants = {&(mode_variant){"standard"}, 1}};
    score_table table = {&profile};
    int rank = 0;
    for (int i = 0; i < 12; i++) {
        assert_true(sw_records_add_score(
            &records, table, &(score_entry){i * 5 % 12, .replay = "r.swr"}, NULL, &rank, NULL));
    }
    assert_true(sw_records_add_score(&records, table, &(score_entry){99}, NULL, &rank, NULL));
    assert_int_equal(rank, 0);
    score_entry scores[MAX_SCORES];
    assert_int_equal(sw_records_scores(&records, table, scores), MAX_SCORES);
    for (int i = 0; i < MAX_SCORES; i++) {
        assert_int_equal(scores[i].score, i);
        assert_string_equal(scores[i].replay, "r.swr");
    }
}

TEST(progress_is_saved_at_each_stage_and_ends_with_a_win)
{
    menus *shell = sit("ladder");
    finish_with(shell, 2, SDL_SCANCODE_8);
    sit_tap(shell, SDL_SCANCODE_RETURN);
    assert_int_equal(status_of(shell).stage, 3);

    shell = sit("");
    for (int i = 0; i < 3; i++) {
        sit_tap(shell, SDL_SCANCODE_RETURN);
    }
    assert_int_equal(status_of(shell).stage, 3);
    assert_int_equal(status_of(shell).score, 200);
    finish_with(shell, 1, SDL_SCANCODE_9);
    sit_tap(shell, SDL_SCANCODE_RETURN);
    assert_int_equal(status_of(shell).stage, 1);
    assert_int_equal(status_of(shell).score, 0);
}

static void assert_fits(menus *shell, const screen *kind)
{
    static const int sizes[][2] = {{640, 360}, {640, 480}, {3840, 2160}, {5120, 1440}};
    assert_true(sw_screen_open(shell, kind));
    sit_wait(shell, 2);
    for (int i = 0; i < SW_COUNT(sizes); i++) {
        sw_canvas_frame frame = {0, sizes[i][0], sizes[i][1], shell->gauges.items,
                                 shell->gauges.count};
        sw_canvas_update(shell->canvas, &frame);
        if (sw_canvas_overflow(shell->canvas) > 0) {
            fail_msg("%s does not fit %dx%d", kind->canvas, frame.width, frame.height);
        }
    }
}

TEST(every_screen_fits_every_window_with_the_largest_text)
{
    menus *shell = sit("ladder --size 1x1");
    sw_preferences preferences = shell->view->preferences;
    preferences.text_size = 1.4f;
    sw_view_set_preferences(shell->view, &preferences);
    finish_with(shell, 1, SDL_SCANCODE_8);
    test_write("data/scrapstorm/continue/ladder.save", "a run, which adds buttons");
    sw_view_draw(shell->view);
    const screen *screens[] = {&sw_title_screen,   &sw_select_screen,  &sw_scores_screen,
                               &sw_pause_screen,   &sw_results_screen, &sw_replays_screen,
                               &sw_credits_screen, &sw_quit_screen};
    for (shell->mode = 0; shell->mode < shell->mode_count; shell->mode++) {
        shell->table.profile = shell->profiles[shell->mode];
        shell->run.table = shell->table;
        for (int i = 0; i < SW_COUNT(screens); i++) {
            assert_fits(shell, screens[i]);
        }
    }
    for (shell->page = 0; shell->page < PAGE_GAME; shell->page++) {
        assert_fits(shell, &sw_settings_screen);
    }
}

TEST(the_screens_of_co_op_fit_too_with_four_long_names)
{
    menus *shell = sit("brawl --players 4 --bot --size 1x1");
    sw_preferences preferences = shell->view->preferences;
    preferences.text_size = 1.4f;
    sw_view_set_preferences(shell->view, &preferences);
    for (int i = 0; i < SW_MAX_PLAYERS; i++) {
        sw_sim_set_player_name(shell->run.play->run.sim, i, "Maximiliane von Hohenzollern");
    }
    sw_view_draw(shell->view);
    shell->sofa = (sofa_seats){{SW_KEYBOARD}, 1, 2};
    const screen *screens[] = {&sw_pause_screen, &sw_results_screen, &sw_coop_screen,
                               &sw_host_screen,  &sw_join_screen,    &sw_sofa_screen};
    for (int i = 0; i < SW_COUNT(screens); i++) {
        assert_fits(shell, screens[i]);
    }
}

static bool reaches(menus *shell, const char *id)
{
    for (int i = 0; i < 12 && !sw_names_equal(sw_canvas_focused(shell->canvas), id); i++) {
        sit_tap(shell, SDL_SCANCODE_DOWN);
    }
    return sw_names_equal(sw_canvas_focused(shell->canvas), id);
}

TEST(the_keys_reach_every_chooser_and_come_back_to_where_they_were)
{
    menus *shell = sit("");
    const char *const pages[] = {"open:scores", "open:select"};
    for (int i = 0; i < SW_COUNT(pages); i++) {
        sit_click(shell, pages[i], 0.5f);
        sit_click(shell, "tab:2", 0.5f);
        assert_true(reaches(shell, "variant") && reaches(shell, "difficulty"));
        sit_tap(shell, SDL_SCANCODE_ESCAPE);
        assert_string_equal(sw_canvas_focused(shell->canvas), pages[i]);
    }
}

TEST(a_mouse_that_lies_over_restart_leaves_the_focus_on_resume)
{
    menus *shell = sit("ladder");
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    sw_rect retry = {0};
    assert_true(sw_canvas_find(shell->canvas, "retry", &retry) && sit_sees(shell, "controls"));
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                          .x = (int)(retry.x + retry.width / 2),
                                          .y = (int)(retry.y + retry.height / 2)}});
    sit_wait(shell, 2);
    assert_string_equal(sw_canvas_focused(shell->canvas), "resume");
}

TEST(the_camera_of_a_backdrop_stays_level_and_turns_gently)
{
    menus *shell = sit("");
    sw_play_desc desc = {shell->profiles[1]->mode, {1, 2}, .backdrop = true};
    const sw_stage *stage = sw_play_stage(sw_app_play(shell->app, &desc, NULL));
    sit_wait(shell, 2);
    for (int frame = 0; frame < 10 * SW_TICK_RATE; frame++) {
        float yaw = sw_stage_camera(stage).yaw;
        sit_wait(shell, 1);
        assert_between(sw_stage_camera(stage).pitch, -0.3, 0);
        assert_between(sw_angle_wrap(sw_stage_camera(stage).yaw - yaw) / SW_TICK, -3, 3);
    }
}

TEST(a_record_shows_as_it_falls_and_outlasts_quitting)
{
    menus *shell = sit("ladder");
    finish_with(shell, 1, SDL_SCANCODE_9);
    sit_tap(shell, SDL_SCANCODE_RETURN);
    for (int climbs = 1; climbs <= 2; climbs++) {
        sit_tap(shell, SDL_SCANCODE_7);
        assert_int_equal(shell->run.bests[BEST_IS_BEATEN].value, climbs > 1);
    }
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    sit_click(shell, "quit", 0.5f);
    assert_int_equal(sit("ladder")->run.bests[BEST_RUN].value, 200);
}

TEST(hints_name_actions_that_exist)
{
    menus *shell = sit("");
    for (int mode = 0; mode < shell->mode_count; mode++) {
        const mode_profile *profile = shell->profiles[mode];
        for (int i = 0; i < profile->hints.count; i++) {
            for (const char *at = strstr(profile->hints.items[i].text, "{@"); at;
                 at = strstr(at + 2, "{@")) {
                const char *action =
                    sw_arena_format(test_arena(), "%.*s", (int)strcspn(at + 2, "}"), at + 2);
                if (!sw_input_bindings(shell->view->input, action).text[0]) {
                    fail_msg("a hint of %s names \"%s\"", profile->name, action);
                }
            }
        }
    }
}

TEST(a_faulty_profile_is_found_without_a_window)
{
    test_write("mod/menus/arena.json", "{\"blurp\": \"\"}");
    sw_content *content =
        sw_content_create(test_arena(), &(sw_content_desc){.overlay = test_scratch("mod")}, NULL);
    sw_error error = {0};
    assert_false(sw_shell_check(scrapstorm_game(), content, &error));
    assert_contains(error.message, "blurb");
}

TEST(a_saved_menu_file_shows_and_a_broken_one_keeps_the_last)
{
    test_write("mine/menus/ladder.json", "{\"blurb\": \"Up\"}");
    menus *shell = sit(sw_arena_format(test_arena(), "--content %s", test_scratch("mine")));
    test_write("mine/menus/ladder.json", "{\"blurb\": \"Further up\"}");
    sit_wait(shell, SW_TICK_RATE);
    assert_string_equal(shell->profiles[0]->blurb, "Further up");
    test_write("mine/menus/ladder.json", "{\"blurb\": 3}");
    for (int i = 0; i < SW_TICK_RATE; i++) {
        sw_view_update(shell->view, SW_TICK);
    }
    assert_contains(sw_view_problem(shell->view), "ladder.json");
    assert_string_equal(shell->profiles[0]->blurb, "Further up");
}

TEST_MAIN(RUN(a_saved_menu_file_shows_and_a_broken_one_keeps_the_last),
          RUN(a_faulty_profile_is_found_without_a_window),
          RUN(the_keyboard_plays_pauses_retries_and_quits),
          RUN(the_mouse_starts_a_hard_horde_and_hints_are_shown_once),
          RUN(a_lobbys_mode_arrows_stay_where_they_are_for_every_mode),
          RUN(a_pad_changes_settings_rebinds_and_plays),
          RUN(settings_last_and_faulty_ones_are_told), RUN(only_a_whole_fair_run_sets_a_high_score),
          RUN(the_game_goes_on_when_nothing_can_be_saved), RUN(a_table_keeps_the_ten_best),
          RUN(progress_is_saved_at_each_stage_and_ends_with_a_win),
          RUN(every_screen_fits_every_window_with_the_largest_text),
          RUN(the_screens_of_co_op_fit_too_with_four_long_names),
          RUN(the_keys_reach_every_chooser_and_come_back_to_where_they_were),
          RUN(a_mouse_that_lies_over_restart_leaves_the_focus_on_resume),
          RUN(the_camera_of_a_backdrop_stays_level_and_turns_gently),
          RUN(a_record_shows_as_it_falls_and_outlasts_quitting), RUN(hints_name_actions_that_exist))
