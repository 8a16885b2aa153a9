#include "support/test.h"

#include <swarf/vfx.h>

#include "view/hands.h"
#include "view/shown.h"
#include "view/stage/stage.h"
#include "view/toy.h"
#include "view/vfx/vfx.h"

static sw_app *start_with_cues(const char *cues)
{
    sw_game game = toy_game();
    test_write("toy/cues/toy.json", cues);
    sw_error error = {0};
    sw_app *app = toy_try(&game, game.modes[0]->rules->name, &error);
    assert_ok(app, &error);
    toy_frames(app, 2);
    return app;
}

static void fire(sw_app *app)
{
    hands_button(SDL_BUTTON_LEFT, true, 0, 0);
    hands_button(SDL_BUTTON_LEFT, false, 0, 0);
    toy_frames(app, 1);
}

static sw_image picture(sw_app *app)
{
    sw_view *view = sw_app_view(app);
    sw_image image = sw_image_create(test_arena(), view->width, view->height);
    sw_view_draw(view);
    sw_gfx_read(view->gfx, NULL, image.pixels);
    return image;
}

/* Returns how many pixels are mostly of one channel. */
static int count_pure(sw_image image, int channel)
{
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        const uint8_t *pixel = &image.pixels[4 * i];
        count += pixel[channel] > 100 && pixel[(channel + 1) % 3] < pixel[channel] / 3 &&
                 pixel[(channel + 2) % 3] < pixel[channel] / 3;
    }
    return count;
}

static bool is_red(sw_app *app)
{
    sw_image image = picture(app);
    return count_pure(image, 0) == image.width * image.height;
}

TEST(a_flash_fades_keeps_its_cooldown_and_obeys_the_preference)
{
    sw_app *app =
        start_with_cues("{\"cues\": {\"shot\": {\"flash\": \"#ff0000\", \"cooldown\": 1}}}");
    assert_false(is_red(app));
    fire(app);
    assert_true(is_red(app));
    toy_frames(app, 30);
    fire(app);
    assert_false(is_red(app));
    toy_frames(app, 30);
    fire(app);
    assert_true(is_red(app));
    toy_frames(app, 70);
    sw_app_view(app)->preferences.flash = 0;
    fire(app);
    assert_false(is_red(app));
}

TEST(a_cue_can_be_for_what_is_near_or_for_the_player_alone)
{
    sw_app *app = start_with_cues("{\"cues\": {\"hit\": {\"flash\": \"#ff0000\", \"range\": 9}}}");
    const char *others[] = {"{\"cues\": {\"hit\": {\"flash\": \"#f00000\", \"focus_only\": true}}}",
                            "{\"cues\": {\"hit\": {\"flash\": \"#ff0000\", \"range\": 900}}}"};
    for (int i = 0; i < SW_COUNT(others); i++) {
        fire(app);
        assert_false(is_red(app));
        test_write("toy/cues/toy.json", others[i]);
        toy_frames(app, 45);
    }
    fire(app);
    assert_true(is_red(app));
}

TEST(a_friends_event_shows_in_the_world_and_jolts_only_by_its_range)
{
    sw_app *app = start_with_cues("{\"cues\": {\"hurt\": {\"flash\": \"#ff0000\", \"effect\": "
                                  "\"explosion\", \"cooldown\": 9},"
                                  " \"blast\": {\"flash\": \"#ff0000\", \"range\": 900}}}");
    sw_stage *stage = sw_play_stage(sw_app_run(app));
    const sw_event events[] = {{"hurt", sw_v3(0, 0, -9), .players = 1 << 1},
                               {"hurt", sw_v3(0, 0, -9), .players = 1 << 0},
                               {"blast", .players = 1 << 1}};
    for (int i = 0; i < SW_COUNT(events); i++) {
        sw_stage_events(stage, (sw_events){&events[i], 1});
        toy_frames(app, 1);
        assert_int_equal(is_red(app), i > 0);
        toy_frames(app, 3);
        assert_true(i > 0 || sw_vfx_count(sw_app_view(app)->vfx).particles > 0);
        toy_frames(app, 30);
    }
}

TEST(an_effect_starts_with_its_event_and_ends_with_the_run)
{
    sw_app *app = start_with_cues("{\"cues\": {\"hit\": {\"effect\": \"explosion\"}}}");
    const sw_vfx *vfx = sw_app_view(app)->vfx;
    assert_int_equal(sw_vfx_count(vfx).particles, 0);
    fire(app);
    toy_frames(app, 3);
    assert_true(sw_vfx_count(vfx).particles > 0);
    assert_true(sw_play_restart(sw_app_run(app), &(sw_setup){0}, NULL));
    toy_frames(app, 1);
    assert_int_equal(sw_vfx_count(vfx).particles, 0);
}

TEST(an_effect_that_is_scaled_by_a_value_of_zero_does_not_show)
{
    sw_app *app = start_with_cues(
        "{\"cues\": {\"hit\": {\"effect\": \"explosion\", \"scale_by_value\": true}}}");
    const sw_vfx *vfx = sw_app_view(app)->vfx;
    fire(app);
    toy_frames(app, 3);
    assert_int_equal(sw_sim_count(sw_play_sim(sw_app_run(app)), "hit"), 1);
    assert_int_equal(sw_vfx_count(vfx).particles, 0);
}

TEST(a_broken_save_shows_its_error_and_keeps_the_last_good_cues)
{
    sw_app *app = start_with_cues("{\"cues\": {\"shot\": {\"flash\": \"#ff0000\"}}}");
    test_write("toy/cues/toy.json", "{\"cues\": {\"shot\": {\"flsh\": \"#00ff00\"}}}");
    toy_frames(app, 45);
    assert_contains(sw_view_problem(sw_app_view(app)), "flash");
    assert_true(count_pure(picture(app), 0) > 500);
    fire(app);
    sw_image image = picture(app);
    assert_int_equal(sw_image_pixel(&image, 0, image.height - 1)[0], 255);
}

TEST(unknown_names_in_a_cue_file_are_reported)
{
    sw_game game = toy_game();
    sw_content *content =
        sw_content_create(test_arena(), &(sw_content_desc){game.name, game.content}, NULL);
    const char *const cases[][2] = {
        {"{\"cues\": {\"a\": {\"effect\": \"explosoin\"}}}", "effects/explosion.json"},
        {"{\"cues\": {\"a\": {\"sound\": \"jmup\"}}}", "'jmup'; nearest is jump"},
        {"{\"cues\": {\"a\": {\"shake\": 2}}}", "shake"},
        {"{\"preload\": \"models/playr\"}", "models/player"},
        {"{\"banks\": \"comon\"}", "sounds/common.json"},
    };
    for (int i = 0; i < SW_COUNT(cases); i++) {
        test_write("toy/cues/toy.json", cases[i][0]);
        sw_error error = {0};
        assert_false(sw_cues_check(content, "cues/toy.json", &error));
        assert_contains(error.message, "cues/toy.json");
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(f3_draws_the_snapshots_lines_and_f12_saves_a_picture)
{
    sw_app *app = toy_start("--size 640x360");
    assert_int_equal(count_pure(picture(app), 1), 0);
    hands_tap(SDL_SCANCODE_F3);
    hands_tap(SDL_SCANCODE_F12);
    toy_frames(app, 2);
    assert_true(count_pure(picture(app), 1) > 300);
    assert_int_equal(sw_file_list(test_arena(), test_scratch("data/scrapstorm/screenshots")).count,
                     1);
}

TEST(the_camera_glides_through_a_shift_of_the_origin_and_jumps_at_a_cut)
{
    sw_view *view = sw_app_view(toy_start(""));
    sw_stage_desc desc = {.camera = {SW_RIG_FOLLOW, .distance = 5, .lag = {{1, 1, 1}}}};
    sw_stage *stage = sw_stage_create(test_arena(), view, &desc, NULL);
    sw_snapshot *before = sw_snapshot_create(test_arena());
    sw_snapshot *after = sw_snapshot_create(test_arena());
    before->focus.position.z = 300;
    before->origin.z = SW_ORIGIN_PERIOD - 100;
    sw_stage_update(stage, &(sw_stage_frame){.current = before});
    after->focus.position.z = 44;
    after->origin.z = 156;
    sw_stage_update(stage, &(sw_stage_frame){before, after, 0.5f, SW_TICK});
    assert_near(sw_stage_camera(stage).position.z, 39, 1e-3);

    *before = *after;
    after->focus = (sw_focus){.position.z = -20, .cut = 1};
    sw_stage_update(stage, &(sw_stage_frame){before, after, 0.5f, SW_TICK});
    assert_near(sw_stage_camera(stage).position.z, -25, 1e-3);
}

TEST(the_focus_fades_when_the_camera_is_close)
{
    sw_view *view = sw_app_view(toy_start(""));
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    snapshot->focus.actor = TOY_PLAYER_ID;
    sw_snapshot_add_actor(snapshot, &(sw_actor){TOY_PLAYER_ID});
    const float cases[][2] = {{4, 0}, {0.5f, 1}};
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_stage_desc desc = {.camera.distance = cases[i][0]};
        sw_stage *stage = sw_stage_create(test_arena(), view, &desc, NULL);
        sw_stage_update(stage, &(sw_stage_frame){snapshot, snapshot, 0.25f});
        int count = 0;
        assert_near(sw_renderer_actors(view->renderer, &count)->transparency, cases[i][1], 0);
    }
}

static int red_of_sky(sw_view *view, const char *color)
{
    test_write("toy/looks/own.json",
               sw_arena_format(test_arena(), "{\"sky\": {\"horizon\": \"%s\"}}", color));
    sw_content_poll(view->content);
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    snapshot->look = "looks/own";
    for (int frame = 0; frame < 4 * SW_TICK_RATE; frame++) {
        sw_renderer_update(view->renderer, NULL, snapshot, 1, SW_TICK);
    }
    sw_gfx_begin_frame(view->gfx, view->width, view->height);
    sw_renderer_draw(view->renderer, &(sw_render_frame){0});
    sw_image image = sw_image_create(test_arena(), view->width, view->height);
    sw_gfx_read(view->gfx, NULL, image.pixels);
    return sw_image_pixel(&image, view->width / 2, view->height / 2)[0];
}

TEST(a_look_in_the_games_own_folder_reloads_too)
{
    sw_view *view = sw_app_view(toy_start(""));
    assert_between(red_of_sky(view, "#ff0000"), 180, 255);
    assert_between(red_of_sky(view, "#0000ffff"), 0, 110);
}

TEST(a_cooldown_ends_with_its_run)
{
    sw_app *app =
        start_with_cues("{\"cues\": {\"shot\": {\"flash\": \"#ff0000\", \"cooldown\": 60}}}");
    for (int run = 0; run < 2; run++) {
        fire(app);
        assert_true(is_red(app));
        assert_true(sw_play_restart(sw_app_run(app), &(sw_setup){0}, NULL));
        toy_frames(app, 2);
    }
}

TEST(a_stage_finds_none_of_the_effects_of_one_that_showed_meanwhile)
{
    sw_app *app = start_with_cues("{\"cues\": {\"hit\": {\"effect\": \"explosion\"}}}");
    sw_view *view = sw_app_view(app);
    sw_stage_desc desc = {.cues = {"cues/toy.json"}};
    sw_stage *guest = sw_stage_create(test_arena(), view, &desc, NULL);
    sw_stage_events(guest, (sw_events){&(sw_event){"hit", TOY_TARGET}, 1});
    sw_stage_update(guest, &(sw_stage_frame){.current = sw_snapshot_create(test_arena())});
    assert_true(sw_vfx_count(view->vfx).particles > 0);
    toy_frames(app, 1);
    assert_int_equal(sw_vfx_count(view->vfx).particles, 0);
}

static void roll_by_gauge(const sw_snapshot *snapshot, const sw_rig_frame *frame, sw_camera *camera)
{
    (void)frame;
    camera->roll = (float)sw_snapshot_value(snapshot, "lean");
}

TEST(all_that_moves_the_camera_lies_between_the_snapshots)
{
    sw_view *view = sw_app_view(toy_start(""));
    sw_stage_desc desc = {.camera = {SW_RIG_FOLLOW, .distance = 5}, .place_camera = roll_by_gauge};
    sw_stage *stage = sw_stage_create(test_arena(), view, &desc, NULL);
    sw_snapshot *before = sw_snapshot_create(test_arena());
    sw_snapshot *after = sw_snapshot_create(test_arena());
    sw_snapshot_add_gauge(before, "lean", 1, 0);
    sw_snapshot_add_gauge(after, "new", 7, 0);
    sw_snapshot_add_gauge(after, "lean", 2, 0);
    after->focus.zoom = 2;
    sw_stage_update(stage, &(sw_stage_frame){before, after, 0.25f, SW_TICK / 4});
    assert_near(sw_stage_camera(stage).roll, 1.25, 1e-6);
    assert_near(sw_stage_camera(stage).position.z, -5 * 1.25, 1e-4);
}

TEST(the_focus_moves_and_turns_a_follower)
{
    sw_view *view = sw_app_view(toy_start(""));
    view->preferences.shake = 0.5f;
    sw_stage_desc desc = {.camera = {SW_RIG_FOLLOW, .height = 1, .distance = 5, .fov = 1}};
    sw_stage *stage = sw_stage_create(test_arena(), view, &desc, NULL);
    sw_snapshot *before = sw_snapshot_create(test_arena());
    sw_snapshot *after = sw_snapshot_create(test_arena());
    after->focus = (sw_focus){
        .offset = sw_v3(4, 0, 0), .tilt = -SW_PI, .widening = 0.2f, .recoil = 0.4f, .roll = 0.8f};
    sw_stage_update(stage, &(sw_stage_frame){before, after, 0.5f, SW_TICK / 2});
    sw_camera camera = sw_stage_camera(stage);
    assert_vec3_near(camera.position, sw_v3(2, 6, 0), 1e-4);
    assert_near(camera.fov, 1.1, 1e-5);
    assert_near(camera.pitch, -SW_PI / 2 + 0.1, 1e-5);
    assert_near(camera.roll, 0.2, 1e-5);
}

TEST(a_sound_plays_on_through_a_shift_of_the_origin)
{
    sw_view *view = sw_app_view(toy_start(""));
    sw_audio *silent = view->audio;
    sw_audio_desc audio = {view->content, SW_AUDIO_LOOPBACK};
    view->audio = sw_audio_create(test_arena(), &audio, NULL);
    sw_stage *stage = sw_stage_create(test_arena(), view, &(sw_stage_desc){0}, NULL);
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    snapshot->focus.position.z = 300;
    sw_stage_update(stage, &(sw_stage_frame){.current = snapshot});
    sw_vec3 beside = sw_vec3_along(sw_stage_camera(stage).position, sw_vec3_right(0), 5);
    assert_true(sw_audio_play(view->audio, &(sw_sound){"explosion", &beside}).id);

    snapshot->focus.position.z -= 256;
    snapshot->origin.z += 256;
    sw_stage_update(stage, &(sw_stage_frame){.current = snapshot});
    sw_audio_update(view->audio, 0);
    float samples[4096][2];
    sw_audio_render(view->audio, samples[0], SW_COUNT(samples));
    view->audio = silent;
    float ears[2] = {0};
    for (int i = 0; i < SW_COUNT(samples); i++) {
        ears[0] += fabsf(samples[i][0]);
        ears[1] += fabsf(samples[i][1]);
    }
    assert_true(ears[1] > 1 && ears[1] > 2 * ears[0]);
}

static void note_width(void *width, const sw_render_view *view)
{
    *(int *)width = view->width;
}

static int width_after(sw_app *app, float game_speed, float frame_seconds)
{
    sw_view *view = sw_app_view(app);
    view->preferences.game_speed = game_speed;
    for (int frame = 0; frame < 30; frame++) {
        sw_view_update(view, frame_seconds);
        sw_view_draw(view);
    }
    int width = 0;
    sw_renderer_draw(view->renderer,
                     &(sw_render_frame){.late_pass = note_width, .context = &width});
    return width;
}

TEST(the_render_scale_goes_by_real_time_at_any_speed_of_the_game)
{
    sw_app *app = toy_start("--size 720x360");
    assert_int_equal(width_after(app, 4, 1.0f / 60), 720);
    assert_true(width_after(app, 0.25f, 1.0f / 15) < 720);
}

TEST_MAIN(RUN(a_friends_event_shows_in_the_world_and_jolts_only_by_its_range),
          RUN(a_look_in_the_games_own_folder_reloads_too),
          RUN(the_focus_fades_when_the_camera_is_close),
          RUN(a_flash_fades_keeps_its_cooldown_and_obeys_the_preference),
          RUN(a_cue_can_be_for_what_is_near_or_for_the_player_alone),
          RUN(an_effect_starts_with_its_event_and_ends_with_the_run),
          RUN(an_effect_that_is_scaled_by_a_value_of_zero_does_not_show),
          RUN(a_broken_save_shows_its_error_and_keeps_the_last_good_cues),
          RUN(unknown_names_in_a_cue_file_are_reported),
          RUN(f3_draws_the_snapshots_lines_and_f12_saves_a_picture),
          RUN(the_camera_glides_through_a_shift_of_the_origin_and_jumps_at_a_cut),
          RUN(a_cooldown_ends_with_its_run),
          RUN(a_stage_finds_none_of_the_effects_of_one_that_showed_meanwhile),
          RUN(all_that_moves_the_camera_lies_between_the_snapshots),
          RUN(the_focus_moves_and_turns_a_follower),
          RUN(a_sound_plays_on_through_a_shift_of_the_origin),
          RUN(the_render_scale_goes_by_real_time_at_any_speed_of_the_game))
