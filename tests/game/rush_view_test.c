/* Rush as a player meets it: arguments, keys, the pad, the HUD and the picture. */
#include "support/test.h"

#include "game/sitting.h"
#include "view/stage/stage.h"

static const sw_sim *sim_of(const menus *shell)
{
    return sw_play_sim(shell->run.play);
}

static double gauge(const menus *shell, const char *name)
{
    return sw_snapshot_value(sw_play_snapshot(shell->run.play), name);
}

static bool hud_shows(const menus *shell, const char *id)
{
    return sw_canvas_find(sw_stage_hud(sw_play_stage(shell->run.play)), id, NULL);
}

/* Returns how far right of the middle of the picture the runner shows, in half widths. */
static float across(const menus *shell)
{
    sw_camera camera = sw_stage_camera(sw_play_stage(shell->run.play));
    sw_vec2 pixel;
    assert_true(
        sw_camera_project(&camera, (sw_vec2){{2, 1}}, sw_sim_status(sim_of(shell)).player, &pixel));
    return pixel.x - 1;
}

TEST(arguments_by_position_and_by_name_agree)
{
    menus *shell = sit("rush");
    double usual = gauge(shell, "speed");
    assert_int_equal(gauge(shell, "lives"), 10);
    assert_true(hud_shows(shell, "tutorial"));
    static const char *const ways[] = {"rush 1,2 25 a",
                                       "rush --speed 1.2 --lives 25 --skip-tutorial"};
    for (int i = 0; i < SW_COUNT(ways); i++) {
        shell = sit(ways[i]);
        assert_near(gauge(shell, "speed"), usual * 1.2, 0.02);
        assert_int_equal(gauge(shell, "lives"), 25);
        assert_false(hud_shows(shell, "tutorial"));
        assert_true(hud_shows(shell, "lives") && hud_shows(shell, "score"));
    }
}

TEST(keys_and_the_pad_steer_jump_pause_and_quit)
{
    menus *shell = sit("rush --seed 1");
    hands_key(SDL_SCANCODE_D, true);
    sit_wait(shell, 40);
    assert_between(across(shell), 0.1, 0.6);
    hands_key(SDL_SCANCODE_D, false);
    sit_tap(shell, SDL_SCANCODE_SPACE);
    assert_int_equal(sw_sim_count(sim_of(shell), "jump"), 1);

    SDL_Joystick *pad = hands_plug();
    sit_wait(shell, 2);
    hands_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, -1);
    sit_wait(shell, 70);
    assert_between(across(shell), -0.6, -0.1);
    sit_push(shell, pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(sw_sim_count(sim_of(shell), "jump"), 2);

    hands_key(SDL_SCANCODE_RIGHT, true);
    sit_wait(shell, 70);
    assert_between(across(shell), 0.1, 0.6);

    sit_tap(shell, SDL_SCANCODE_P);
    uint32_t ticks = sw_sim_ticks(sim_of(shell));
    sit_wait(shell, 10);
    assert_int_equal(sw_sim_ticks(sim_of(shell)), ticks);
    sit_tap(shell, SDL_SCANCODE_P);
    assert_true(sw_sim_ticks(sim_of(shell)) > ticks);
    assert_false(sw_app_done(shell->app));
    sit_tap(shell, SDL_SCANCODE_Q);
    assert_false(sw_app_done(shell->app));
    sit_push(shell, pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    sit_push(shell, pad, SDL_CONTROLLER_BUTTON_A);
    assert_true(sw_app_done(shell->app));
    hands_unplug(pad);
}

TEST(a_slip_onto_q_with_more_steering_and_jumping_does_not_quit)
{
    static const SDL_Scancode slips[] = {SDL_SCANCODE_Q, SDL_SCANCODE_Q, SDL_SCANCODE_A,
                                         SDL_SCANCODE_D, SDL_SCANCODE_RIGHT};
    static const SDL_Scancode ways_back[] = {SDL_SCANCODE_SPACE, SDL_SCANCODE_ESCAPE};
    menus *shell = sit("rush --skip-tutorial");
    for (int way = 0; way < SW_COUNT(ways_back); way++) {
        uint32_t ticks = sw_sim_ticks(sim_of(shell));
        for (int i = 0; i < SW_COUNT(slips); i++) {
            sit_tap(shell, slips[i]);
        }
        assert_int_equal(sw_sim_ticks(sim_of(shell)), ticks);
        sit_tap(shell, ways_back[way]);
        assert_true(!sw_app_done(shell->app) && !shell->screen);
        assert_true(sw_sim_ticks(sim_of(shell)) > ticks);
    }
}

TEST(q_quits_from_the_pause_but_turns_the_pages_of_the_settings)
{
    menus *shell = sit("rush --skip-tutorial");
    sit_tap(shell, SDL_SCANCODE_P);
    assert_true(sw_screen_open(shell, &sw_settings_screen));
    sit_wait(shell, 2);
    hands_tap(SDL_SCANCODE_Q);
    sit_wait(shell, 1);
    assert_false(sw_app_done(shell->app));
    assert_true(sw_screen_open(shell, &sw_pause_screen));
    sit_wait(shell, 2);
    sit_tap(shell, SDL_SCANCODE_Q);
    sit_wait(shell, SW_TICK_RATE);
    assert_false(sw_app_done(shell->app));
    sit_tap(shell, SDL_SCANCODE_Q);
    assert_true(sw_app_done(shell->app));
}

static void await_event(menus *shell, const char *name)
{
    for (int frame = 0; frame < 60 * SW_TICK_RATE && !sw_sim_count(sim_of(shell), name); frame++) {
        sit_wait(shell, 1);
    }
    sit_wait(shell, 1);
    sw_view_draw(shell->view);
}

TEST(hits_and_extra_lives_are_announced)
{
    menus *shell = sit("rush 1 10 a --seed 1 --size 160x90");
    assert_false(hud_shows(shell, "hit_notice"));
    await_event(shell, "life.lost");
    assert_true(hud_shows(shell, "hit_notice"));

    shell = sit("rush 1 10 a --seed 1 --size 160x90 --bot");
    assert_false(hud_shows(shell, "life_notice"));
    await_event(shell, "life.gained");
    assert_true(hud_shows(shell, "life_notice"));
}

TEST(another_try_skips_the_tutorial_and_still_counts)
{
    menus *shell = sit("rush --seed 1");
    for (int run = 0; run < 2; run++) {
        sw_play_skip(shell->run.play, 120 * SW_TICK_RATE);
        sit_wait(shell, SW_TICK_RATE + 20);
        assert_ptr_equal(shell->screen, &sw_results_screen);
        assert_null(shell->run.result.unranked);
        sit_tap(shell, SDL_SCANCODE_RETURN);
        assert_null(shell->screen);
        assert_true(gauge(shell, "tutorial") == 0 && gauge(shell, "lives") == 10);
    }
    assert_false(sit("rush --skip-tutorial")->run.own_setup);
}

static sw_vec3 mean_color(const char *arguments)
{
    menus *shell = sit(arguments);
    sit_wait(shell, 5 * SW_TICK_RATE); /* until the notice of a first start has gone */
    sw_error error = {0};
    sw_image image;
    sw_view_draw(shell->view);
    assert_ok(sw_view_screenshot(shell->view, test_scratch("shot.png"), &error), &error);
    assert_ok(sw_image_load(test_arena(), test_scratch("shot.png"), &image, &error), &error);
    /* The lower half is the track and its verges: a missing model would leave the fog's colour. */
    sw_vec3 sum = glms_vec3_zero();
    int half = image.width * (image.height / 2);
    for (const uint8_t *at = image.pixels + 4 * half; at < image.pixels + 8 * half; at += 4) {
        sum = glms_vec3_add(sum, sw_v3(at[0], at[1], at[2]));
    }
    return glms_vec3_divs(sum, (float)half);
}

TEST(each_place_has_its_own_palette)
{
    sw_vec3 violet = mean_color("rush 1 10 a --bot --seed 1 --size 160x90 --quality low");
    sw_vec3 gold = mean_color("rush --start 2 --bot --seed 1 --size 160x90 --quality low");
    sw_vec3 steel = mean_color("rush --start 3 --bot --seed 1 --size 160x90 --quality low");
    assert_true(violet.z > violet.x && violet.x > violet.y);
    assert_true(gold.x > 1.5f * gold.z && gold.y > 1.5f * gold.z);
    assert_true(glms_vec3_min(steel) > 0.7f * glms_vec3_max(steel));
    assert_between(glms_vec3_max(violet), 50, 140);
    assert_between(glms_vec3_max(gold), 50, 170);
    assert_between(glms_vec3_max(steel), 50, 170);
}

TEST_MAIN(RUN(q_quits_from_the_pause_but_turns_the_pages_of_the_settings),
          RUN(a_slip_onto_q_with_more_steering_and_jumping_does_not_quit),
          RUN(arguments_by_position_and_by_name_agree),
          RUN(keys_and_the_pad_steer_jump_pause_and_quit), RUN(hits_and_extra_lives_are_announced),
          RUN(another_try_skips_the_tutorial_and_still_counts), RUN(each_place_has_its_own_palette))
