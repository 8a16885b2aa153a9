#include "support/test.h"

#include <swarf/replay.h>

#include "app/play/play.h"
#include "view/devices.h"
#include "view/hands.h"
#include "view/shown.h"
#include "view/toy.h"

/* Enough frames for a changed file to be noticed. */
enum {
    RELOAD_FRAMES = 45
};

static uint32_t ticks_of(const sw_app *app)
{
    return sw_sim_ticks(sw_play_sim(sw_app_run(app)));
}

static sw_camera camera_of(const sw_app *app)
{
    return sw_stage_camera(sw_play_stage(sw_app_run(app)));
}

static void start_over(sw_app *app, bool bot)
{
    sw_play_desc desc = *sw_play_describe(sw_app_run(app));
    desc.bot = bot;
    assert_non_null(sw_app_play(app, &desc, NULL));
    sw_view_update(sw_app_view(app), 0);
}

TEST(a_run_is_the_same_headless_and_at_any_frame_rate)
{
    sw_play *headless = sw_app_run(toy_start("--headless --bot --seed 3 --ticks 200"));
    sw_play_skip(headless, 1000);
    const char *expected = sw_play_report(headless, test_arena());
    assert_contains(expected, "\"ticks\": 200,");
    sw_app *app = toy_start("--bot --seed 3 --ticks 200");
    const int rates[] = {30, 60, 144, 240};
    for (int i = 0; i < SW_COUNT(rates); i++) {
        start_over(app, true);
        int frames = 0;
        for (; !sw_app_done(app); frames++) {
            sw_view_update(sw_app_view(app), 1.0f / (float)rates[i]);
        }
        assert_near(frames, 200.0 * rates[i] / SW_TICK_RATE, 1);
        assert_string_equal(sw_play_report(sw_app_run(app), test_arena()), expected);
    }
}

TEST(the_camera_moves_evenly_between_ticks_and_turns_without_waiting_for_one)
{
    sw_app *app = toy_start("");
    hands_key(SDL_SCANCODE_W, true);
    toy_frames(app, 3);
    for (int i = 0; i < 20; i++) {
        float before = camera_of(app).position.z;
        sw_view_update(sw_app_view(app), 1.0f / 240);
        assert_near(camera_of(app).position.z - before, 6.0 / 240, 1e-4);
    }
    hands_turn(100, -50);
    sw_view_update(sw_app_view(app), 0);
    assert_near(camera_of(app).yaw, -0.22, 1e-4);
    assert_near(camera_of(app).pitch, 0.11, 1e-4);
}

TEST(a_thousand_small_motions_turn_as_far_as_one_large_one)
{
    sw_app *app = toy_start("");
    hands_turn(1000, 0);
    toy_frames(app, 1);
    int16_t yaw = toy_state(app)->last.yaw;
    assert_true(yaw < -20000);
    start_over(app, false);
    for (int i = 0; i < 1000; i++) {
        hands_turn(1, 0);
        sw_view_update(sw_app_view(app), i % 3 ? 0.001f : 0);
    }
    toy_frames(app, 1);
    assert_int_equal(toy_state(app)->last.yaw, yaw);
}

TEST(a_click_between_ticks_fires_once)
{
    sw_app *app = toy_start("");
    hands_button(SDL_BUTTON_LEFT, true, 0, 0);
    hands_button(SDL_BUTTON_LEFT, false, 0, 0);
    for (int i = 0; i < 40; i++) {
        sw_view_update(sw_app_view(app), 0.002f);
    }
    assert_int_equal(sw_sim_count(toy_state(app)->sim, "shot"), 1);
}

TEST(a_stall_is_not_caught_up_on_and_game_speed_scales_time)
{
    sw_app *app = toy_start("");
    sw_view *view = sw_app_view(app);
    sw_view_update(view, 10);
    toy_frames(app, 10);
    assert_int_equal(ticks_of(app), 6 + 10);
    sw_preferences preferences = view->preferences;
    preferences.game_speed = 0.5f;
    sw_view_set_preferences(view, &preferences);
    toy_frames(app, 20);
    assert_int_equal(ticks_of(app), 26);
}

TEST(losing_focus_or_the_pad_pauses_until_the_player_resumes)
{
    sw_app *app = toy_start("");
    const sw_input *input = sw_app_view(app)->input;
    assert_true(sw_input_mouse_captured(input));
    hands_key(SDL_SCANCODE_W, true);
    hands_focus(false);
    toy_frames(app, 5);
    hands_focus(true);
    toy_frames(app, 5);
    assert_int_equal(ticks_of(app), 0);
    assert_false(sw_input_mouse_captured(input));
    hands_tap(SDL_SCANCODE_ESCAPE);
    SDL_Joystick *pad = hands_plug();
    toy_frames(app, 5);
    assert_true(sw_input_mouse_captured(input));
    assert_vec3_near(toy_state(app)->position, glms_vec3_zero(), 0);

    hands_stick(pad, SDL_CONTROLLER_AXIS_LEFTY, -1);
    toy_frames(app, 5);
    assert_near(toy_state(app)->position.z, 0.5, 1e-4);
    hands_unplug(pad);
    toy_frames(app, 5);
    assert_int_equal(ticks_of(app), 9);
}

/* Returns the yaw after half a second of edging sideways on a pad, looking just past the target. */
static float yaw_after_edging(sw_app *app, SDL_Joystick *pad, float assist)
{
    sw_app_view(app)->preferences.aim_assist = assist;
    start_over(app, false);
    hands_turn(-30, 0);
    toy_frames(app, 1);
    hands_stick(pad, SDL_CONTROLLER_AXIS_LEFTY, -0.6f);
    toy_frames(app, 30);
    hands_stick(pad, SDL_CONTROLLER_AXIS_LEFTY, 0.15f);
    toy_frames(app, 1);
    float yaw = camera_of(app).yaw;
    sw_vec3 position = toy_state(app)->position;
    toy_frames(app, 10);
    assert_near(camera_of(app).yaw, yaw, 0);
    assert_vec3_near(toy_state(app)->position, position, 0);
    return yaw;
}

TEST(aim_assist_leans_towards_a_target_only_while_a_stick_is_pushed)
{
    sw_app *app = toy_start("");
    SDL_Joystick *pad = hands_plug();
    toy_frames(app, 2);
    assert_near(yaw_after_edging(app, pad, 0), 0.066, 1e-4);
    assert_between(yaw_after_edging(app, pad, 1), 0.1, 0.23);
}

TEST(a_choice_frees_the_mouse_and_ignores_a_stray_press)
{
    sw_app *app = toy_start("");
    const sw_input *input = sw_app_view(app)->input;
    hands_tap(SDL_SCANCODE_C);
    toy_frames(app, 3);
    assert_false(sw_input_mouse_captured(input));
    hands_tap(SDL_SCANCODE_1);
    hands_key(SDL_SCANCODE_W, true);
    toy_frames(app, 30);
    assert_int_equal(toy_state(app)->chosen, 0);
    assert_int_equal(toy_state(app)->last.forward, 0);
    hands_tap(SDL_SCANCODE_3);
    toy_frames(app, 3);
    assert_int_equal(toy_state(app)->chosen, 3);
    assert_true(sw_input_mouse_captured(input));
    assert_int_equal(toy_state(app)->last.forward, 127);

    hands_tap(SDL_SCANCODE_C);
    toy_frames(app, 30);
    hands_button(SDL_BUTTON_LEFT, true, 80, 45);
    hands_button(SDL_BUTTON_LEFT, false, 80, 45);
    toy_frames(app, 5);
    assert_int_equal(toy_state(app)->chosen, 2);
    assert_int_equal(sw_sim_count(toy_state(app)->sim, "shot"), 0);
}

TEST(the_pointer_names_the_place_and_the_actor_under_it)
{
    sw_app *app = toy_start("above --size 640x360");
    assert_false(sw_input_mouse_captured(sw_app_view(app)->input));
    sw_camera camera = camera_of(app);
    const sw_vec3 places[] = {TOY_TARGET, sw_v3(-5, 0, 3)};
    for (int i = 0; i < SW_COUNT(places); i++) {
        sw_vec2 pixel;
        assert_true(sw_camera_project(&camera, (sw_vec2){{640, 360}}, places[i], &pixel));
        hands_point((int)pixel.x, (int)pixel.y);
        toy_frames(app, 1);
        assert_vec3_near(sw_command_point(&toy_state(app)->last), places[i], 0.25);
        assert_int_equal(toy_state(app)->last.actor, i == 0 ? TOY_TARGET_ID : 0);
    }
}

TEST(the_report_stays_as_it_was_at_the_outcome_and_one_key_tries_again)
{
    sw_app *app = toy_start("--end 30");
    toy_frames(app, 100);
    assert_in_range(ticks_of(app), 99, 100);
    assert_contains(sw_play_report(sw_app_run(app), test_arena()),
                    "\"ticks\": 30, \"outcome\": \"lost\"");
    hands_tap(SDL_SCANCODE_RETURN);
    toy_frames(app, 2);
    assert_false(sw_play_over(sw_app_run(app)));
}

TEST(only_a_mode_that_lists_quit_is_ended_by_it)
{
    sw_app *app = toy_start("above");
    hands_tap(SDL_SCANCODE_Q);
    toy_frames(app, 1);
    assert_false(sw_app_done(app));
    assert_non_null(sw_app_play(app, &(sw_play_desc){sw_app_game(app)->modes[0]}, NULL));
    toy_frames(app, 1);
    hands_tap(SDL_SCANCODE_Q);
    toy_frames(app, 1);
    uint32_t ticks = ticks_of(app);
    toy_frames(app, SW_TICK_RATE);
    assert_false(sw_app_done(app));
    assert_int_equal(ticks_of(app), ticks);
    hands_tap(SDL_SCANCODE_Q);
    toy_frames(app, 1);
    assert_true(sw_app_done(app));
}

TEST(every_attempt_of_every_run_keeps_its_own_replay)
{
    const char *others = test_write("out/run-2.replay", "from another day");
    sw_app *app =
        toy_start(sw_arena_format(test_arena(), "--record %s", test_scratch("out/run.replay")));
    toy_frames(app, 10);
    assert_true(sw_play_restart(sw_app_run(app), &(sw_setup){0}, NULL));
    toy_frames(app, 20);
    sw_play *next = sw_app_play(app, &(sw_play_desc){sw_app_game(app)->modes[0]}, NULL);
    sw_play_skip(next, 30);
    sw_play_finish_replay(next);
    toy_frames(app, 1);
    const char *const names[] = {"out/run.replay", "out/run-3.replay", "out/run-4.replay"};
    for (int i = 0; i < SW_COUNT(names); i++) {
        sw_error error = {0};
        const sw_replay *replay = sw_replay_open(test_arena(), test_scratch(names[i]), &error);
        assert_ok(replay, &error);
        assert_int_equal(sw_replay_describe(replay)->ticks, 10 * (i + 1));
    }
    assert_string_equal(sw_file_read_text(test_arena(), others, 100, NULL), "from another day");
}

TEST(only_the_last_ten_replays_are_kept_and_the_bots_are_apart)
{
    for (int bot = 0; bot < 2; bot++) {
        sw_app *app = toy_start(bot ? "--bot" : "");
        for (int i = 0; i < 12; i++) {
            toy_frames(app, 1);
            assert_true(sw_play_restart(sw_app_run(app), &(sw_setup){0}, NULL));
        }
        const char *folder = bot ? "cache/scrapstorm/replays" : "data/scrapstorm/replays";
        assert_int_equal(sw_file_list(test_arena(), test_scratch(folder)).count, 10);
        assert_int_equal(sw_file_stat(test_scratch("data")).exists, !bot);
        test_clean_up(NULL);
    }
}

TEST(closing_the_window_ends_the_program_with_the_run_left_to_report)
{
    sw_app *app = toy_start("");
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    toy_frames(app, 1);
    assert_true(sw_app_done(app));
    assert_contains(sw_play_report(sw_app_run(app), test_arena()), "\"outcome\": \"running\"");
}

static void note_tick(void *context, const sw_play_tick *tick)
{
    int *counts = context;
    assert_int_equal(tick->snapshot->tick, ++counts[0]);
    counts[1] += tick->events.count;
}

TEST(the_tick_hook_sees_every_tick_of_a_headless_run)
{
    sw_app *app = toy_start("--headless --bot");
    int counts[2] = {0};
    sw_play_desc desc = *sw_play_describe(sw_app_run(app));
    desc.hooks = (sw_play_hooks){counts, .tick = note_tick};
    sw_play *play = sw_app_play(app, &desc, NULL);
    sw_play_skip(play, 50);
    assert_int_equal(counts[0], 50);
    assert_true(counts[1] > 0);
    assert_int_equal(counts[1], 2 * sw_sim_count(sw_play_sim(play), "shot"));
}

TEST(the_run_goes_on_with_changed_rules_and_broken_ones_change_nothing)
{
    sw_app *app = toy_start("");
    const sw_view *view = sw_app_view(app);
    toy_frames(app, 2 * TOY_STAGE_TICKS);
    test_write("toy/cues/toy.json", "{\"cues\": {}}");
    toy_frames(app, RELOAD_FRAMES);
    assert_int_equal(view->revision, 1);
    test_write("toy/toy.json", "{\"speed\": -1}");
    toy_frames(app, RELOAD_FRAMES);
    assert_contains(sw_view_problem(view), "toy.json");
    assert_int_equal(ticks_of(app), 2 * TOY_STAGE_TICKS + 2 * RELOAD_FRAMES);
    assert_true(sw_play_is_ranked(sw_app_run(app)));

    test_write("toy/toy.json", "{\"speed\": 12.5}");
    toy_frames(app, RELOAD_FRAMES);
    assert_null(sw_view_problem(view));
    assert_near(toy_state(app)->speed, 12.5, 0);
    assert_int_equal(ticks_of(app), 2 * TOY_STAGE_TICKS + 3 * RELOAD_FRAMES);
    assert_false(sw_play_is_ranked(sw_app_run(app)));
}

TEST(changed_rules_with_no_description_restart_the_stage)
{
    sw_app *app = toy_start("above");
    toy_frames(app, 2 * TOY_STAGE_TICKS);
    test_write("toy/toy.json", "{\"speed\": 12.5}");
    toy_frames(app, RELOAD_FRAMES);
    assert_near(toy_state(app)->speed, 12.5, 0);
    assert_between(ticks_of(app), 1, RELOAD_FRAMES);
    assert_between(sw_sim_setup(toy_state(app)->sim)->start, 3, 4);
    assert_false(sw_play_is_ranked(sw_app_run(app)));
}

TEST(a_file_that_the_rules_first_read_in_mid_run_is_followed_too)
{
    sw_app *app = toy_start("above");
    test_write("toy/later.txt", "one");
    test_write("toy/other.txt", "one");
    toy_frames(app, TOY_STAGE_TICKS);
    assert_non_null(
        sw_content_text(sw_sim_content(toy_state(app)->sim), test_arena(), "later.txt", NULL));
    assert_non_null(sw_content_text(sw_app_view(app)->content, test_arena(), "other.txt", NULL));
    test_write("toy/other.txt", "three");
    toy_frames(app, RELOAD_FRAMES);
    assert_int_equal(ticks_of(app), TOY_STAGE_TICKS + RELOAD_FRAMES);
    test_write("toy/later.txt", "three");
    toy_frames(app, RELOAD_FRAMES);
    assert_between(ticks_of(app), 1, RELOAD_FRAMES);
}

TEST(a_restart_keeps_its_own_strings_and_outlives_a_replay_that_cannot_be_written)
{
    sw_app *app = toy_start("--headless");
    sw_play_desc desc = *sw_play_describe(sw_app_run(app));
    desc.replay_file = test_scratch("out/run.replay");
    sw_play *play = sw_play_create(test_arena(), &desc, NULL);
    assert_non_null(play);
    assert_int_equal(rename(test_scratch("out"), test_scratch("moved")), 0);
    test_write("out", "a file in the folder's place");
    assert_null(sw_play_create(test_arena(), &desc, NULL));

    char name[] = "end";
    sw_setup setup = {0};
    sw_setup_set(&setup, name, 5);
    assert_true(sw_play_restart(play, &setup, NULL));
    name[0] = 'x';
    sw_play_skip(play, 100);
    assert_int_equal(sw_sim_ticks(sw_play_sim(play)), 5);
    assert_near(sw_setup_get(&sw_play_describe(play)->setup, "end", 0), 5, 0);
    assert_null(sw_play_finish_replay(play));
}

TEST_MAIN(RUN(a_restart_keeps_its_own_strings_and_outlives_a_replay_that_cannot_be_written),
          RUN(a_file_that_the_rules_first_read_in_mid_run_is_followed_too),
          RUN(a_run_is_the_same_headless_and_at_any_frame_rate),
          RUN(the_camera_moves_evenly_between_ticks_and_turns_without_waiting_for_one),
          RUN(a_thousand_small_motions_turn_as_far_as_one_large_one),
          RUN(a_click_between_ticks_fires_once),
          RUN(a_stall_is_not_caught_up_on_and_game_speed_scales_time),
          RUN(losing_focus_or_the_pad_pauses_until_the_player_resumes),
          RUN(aim_assist_leans_towards_a_target_only_while_a_stick_is_pushed),
          RUN(a_choice_frees_the_mouse_and_ignores_a_stray_press),
          RUN(the_pointer_names_the_place_and_the_actor_under_it),
          RUN(the_report_stays_as_it_was_at_the_outcome_and_one_key_tries_again),
          RUN(only_a_mode_that_lists_quit_is_ended_by_it),
          RUN(every_attempt_of_every_run_keeps_its_own_replay),
          RUN(only_the_last_ten_replays_are_kept_and_the_bots_are_apart),
          RUN(closing_the_window_ends_the_program_with_the_run_left_to_report),
          RUN(the_tick_hook_sees_every_tick_of_a_headless_run),
          RUN(the_run_goes_on_with_changed_rules_and_broken_ones_change_nothing),
          RUN(changed_rules_with_no_description_restart_the_stage))
