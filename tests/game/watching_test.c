/* Replays as a player meets them, and the files of format version 1 that every build must open. */
#include "support/test.h"

#include <swarf/replay.h>

#include "app/app.h"
#include "app/viewer/viewer.h"
#include "game/sitting.h"
#include "shell/shell.h"

enum {
    RESULTS_FRAMES = 45,
    TAP_FRAMES = 20, /* that sit_tap lets pass */
    SEEK_TICKS = 5 * SW_TICK_RATE,
    FIXTURE_TICKS = 720
};

static const char *fixture(const char *name)
{
    return test_source(sw_arena_format(test_arena(), "tests/fixtures/v1/%s", name));
}

static void install(const char *name, const char *folder)
{
    sw_bytes bytes;
    assert_true(sw_file_read(test_arena(), fixture(name), SW_REPLAY_MAX_FILE, &bytes, NULL));
    const char *path = test_scratch(sw_arena_format(test_arena(), "%s/%s", folder, name));
    assert_true(sw_file_write(path, bytes.data, bytes.size, NULL));
}

static int depth(const menus *shell)
{
    return sw_scenes_count(shell->view->scenes);
}

/* Clicks a button that must show a replay, and comes back to where the button is. */
static void watch_from(menus *shell, const char *button)
{
    const screen *before = shell->screen;
    int scenes = depth(shell);
    sit_click(shell, button, 0.5f);
    assert_int_equal(depth(shell), scenes + 1);
    sw_view_draw(shell->view);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_int_equal(depth(shell), scenes);
    assert_ptr_equal(shell->screen, before);
    sw_view_draw(shell->view);
}

TEST(the_results_and_the_scores_open_their_replays)
{
    menus *shell = sit("ladder --size 320x180 --quality low");
    sit_tap(shell, SDL_SCANCODE_7);
    sit_tap(shell, SDL_SCANCODE_9);
    sit_wait(shell, RESULTS_FRAMES);
    watch_from(shell, "watch");
    sit_click(shell, "leave:scores", 0.5f);
    watch_from(shell, "score:1");

    score_entry scores[MAX_SCORES];
    assert_int_equal(sw_records_scores(&shell->records, shell->table, scores), 1);
    const char *path = sw_records_replay(&shell->records, test_arena(), &scores[0]);
    sw_replay *replay = sw_replay_open(test_arena(), path, NULL);
    sw_summary summary;
    assert_true(replay && sw_replay_summary(replay, UINT32_MAX, &summary, NULL));
    assert_int_equal(summary.status.score, 100);

    remove(path);
    int scenes = depth(shell);
    sit_click(shell, "score:1", 0.5f);
    assert_int_equal(depth(shell), scenes);
}

/* Returns how far the replay moves on with a tap of this key and the frames after it. */
static double moved_by(menus *shell, SDL_Scancode key)
{
    double before = shell->app->viewer->tick;
    sit_tap(shell, key);
    return shell->app->viewer->tick - before;
}

TEST(the_viewer_pauses_changes_speed_seeks_and_flies)
{
    install("arena.replay", ".");
    menus *shell = sit(sw_arena_format(test_arena(), "replay %s --size 320x180 --quality low",
                                       test_scratch("arena.replay")));
    sw_viewer *viewer = shell->app->viewer;
    assert_near(moved_by(shell, SDL_SCANCODE_DOWN), TAP_FRAMES / 2.0, 0.01);
    assert_near(moved_by(shell, SDL_SCANCODE_UP), TAP_FRAMES, 0.01);
    assert_near(moved_by(shell, SDL_SCANCODE_UP), TAP_FRAMES * 2, 0.01);
    assert_near(moved_by(shell, SDL_SCANCODE_SPACE), 0, 0);
    sw_vec3 eye = sw_stage_camera(viewer->stage).position;
    assert_near(moved_by(shell, SDL_SCANCODE_RIGHT), SEEK_TICKS, 0.01);
    assert_true(glms_vec3_distance(sw_stage_camera(viewer->stage).position, eye) > 1);
    assert_near(moved_by(shell, SDL_SCANCODE_LEFT), -SEEK_TICKS, 0.01);
    assert_vec3_near(sw_stage_camera(viewer->stage).position, eye, 1);

    eye = sw_stage_camera(viewer->stage).position;
    sit_tap(shell, SDL_SCANCODE_F);
    hands_key(SDL_SCANCODE_W, true);
    sit_wait(shell, TAP_FRAMES);
    hands_key(SDL_SCANCODE_W, false);
    assert_true(glms_vec3_distance(sw_stage_camera(viewer->stage).position, eye) > 2);
    assert_near(moved_by(shell, SDL_SCANCODE_F), 0, 0);
    assert_vec3_near(sw_stage_camera(viewer->stage).position, eye, 0.5);

    sw_rect bar = sw_timeline_rect(shell->view);
    int x = (int)(bar.x + bar.width * 0.75f);
    hands_point(x, (int)bar.y);
    hands_button(SDL_BUTTON_LEFT, true, x, (int)bar.y);
    sit_wait(shell, 2);
    hands_button(SDL_BUTTON_LEFT, false, x, (int)bar.y);
    assert_near(viewer->tick, FIXTURE_TICKS * 0.75, 5);
    sit_tap(shell, SDL_SCANCODE_RIGHT);
    assert_true(sw_viewer_over(viewer));
    sit_tap(shell, SDL_SCANCODE_SPACE);
    assert_near(viewer->tick, TAP_FRAMES * 2, 0.01);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_true(sw_app_done(shell->app));
}

/* The replay is only watched, so no change to the rules or their balance can break this. */
TEST(a_version_1_replay_shows_what_it_always_did)
{
    sw_error error = {0};
    sw_replay *replay = sw_replay_open(test_arena(), fixture("arena.replay"), &error);
    assert_ok(replay, &error);
    const sw_replay_info *info = sw_replay_describe(replay);
    assert_true(info->complete && info->ticks == FIXTURE_TICKS && info->setup.start == 6);
    assert_near(sw_setup_get(&info->setup, "difficulty", -1), 0, 0);
    enum {
        EVENTS,
        ACTORS,
        JOINTS,
        MEMBERS,
        LIGHTS,
        GAUGES,
        KINDS
    };
    int totals[KINDS] = {0};
    sw_replay_moment moment;
    for (uint32_t tick = 1; tick <= info->ticks; tick++) {
        sw_events events;
        assert_ok(sw_replay_events(replay, tick, &events, &error), &error);
        assert_ok(sw_replay_show(replay, tick, &moment, &error), &error);
        totals[EVENTS] += events.count;
        totals[ACTORS] += moment.current->actor_count;
        totals[JOINTS] += moment.current->joint_pose_count;
        totals[MEMBERS] += moment.current->member_count;
        totals[LIGHTS] += moment.current->light_count;
        totals[GAUGES] += moment.current->gauge_count;
    }
    sw_summary summary;
    assert_ok(sw_replay_summary(replay, info->ticks, &summary, &error), &error);
    const sw_snapshot *last = moment.current;
    const sw_actor *player = sw_snapshot_actor(last, last->focus.actor);
    const int expected[KINDS] = {218, 6562, 4712, 1336, 589, 12109};
    assert_memory_equal(totals, expected, sizeof totals);
    const char *report = sw_summary_json(&summary, test_arena());
    assert_contains(report,
                    "{\"mode\": \"arena\", \"seed\": 3, \"ticks\": 720, \"outcome\": \"running\", "
                    "\"score\": 75, \"hash\": \"e4a98512e5301e9e\", "
                    "\"player\": [-14.911, 0.000, 3.729], ");
    assert_contains(report, "\"kill\": 6, ");
    assert_string_equal(last->level, "levels/arena");
    assert_string_equal(last->music, "boss");
    assert_string_equal(player->model, "models/player");
    assert_string_equal(player->base.clip, "run_back");
    assert_near(player->base.time, 5.775, 1e-4);
    assert_vec3_near(player->position, sw_v3(-14.9102f, 0, 3.7285f), 1e-3);
    assert_near(sw_snapshot_value(last, "health"), 93, 0);
    assert_string_equal(last->crowds[0].model, "models/melee");
    assert_vec3_near(last->members[0].position, sw_v3(7.875f, 2.65625f, 16.015625f), 1e-4);
}

static void check_settings(const menus *shell)
{
    const sw_preferences *got = &shell->settings.stored;
    assert_true(got->fullscreen && !got->vsync && !got->subtitles && !got->head_bob);
    assert_true(got->invert_mouse && got->invert_stick && got->quality == SW_QUALITY_MEDIUM);
    assert_true(got->width == 1600 && got->height == 900 && got->frame_limit == 144);
    const float pairs[][2] = {{got->field_of_view, 1.1f},
                              {got->volumes[SW_BUS_MASTER], 0.9f},
                              {got->volumes[SW_BUS_MUSIC], 0.5f},
                              {got->volumes[SW_BUS_EFFECTS], 0.8f},
                              {got->volumes[SW_BUS_VOICE], 0.7f},
                              {got->volumes[SW_BUS_UI], 0.6f},
                              {got->mouse_sensitivity, 1.5f},
                              {got->stick_sensitivity, 2},
                              {got->move_dead_zone, 0.1f},
                              {got->look_dead_zone, 0.3f},
                              {got->aim_assist, 0.5f},
                              {got->rumble, 0.4f},
                              {got->shake, 0.3f},
                              {got->flash, 0.2f},
                              {got->text_size, 1.2f},
                              {got->game_speed, 0.8f}};
    for (int i = 0; i < SW_COUNT(pairs); i++) {
        assert_near(pairs[i][0], pairs[i][1], 1e-5);
    }
    assert_string_equal(sw_input_bindings(shell->view->input, "pause").text, "key:o pad:select");
}

static void check_scores(const menus *shell, const mode_profile *ladder, const mode_profile *arena)
{
    score_entry scores[MAX_SCORES];
    assert_int_equal(sw_records_scores(&shell->records, (score_table){ladder, 0, 0}, scores), 1);
    assert_true(scores[0].won && scores[0].score == 300);
    assert_int_equal(sw_records_scores(&shell->records, (score_table){arena, 0, 2}, scores), 1);
    assert_near(scores[0].score, 950, 0);
    assert_int_equal(sw_records_scores(&shell->records, (score_table){arena, 0, 1}, scores), 2);
    assert_true(scores[0].score == 4200 && scores[0].stage == 4 && scores[0].seconds == 150.5);
    assert_true(scores[1].score == 310 && !scores[1].won && !scores[1].replay[0]);
    assert_string_equal(scores[1].date, "2026-12-24");
}

TEST(version_1_settings_scores_and_progress_are_taken_up)
{
    install("settings.json", "config/scrapstorm");
    install("scores.json", "data/scrapstorm");
    install("progress.json", "data/scrapstorm");
    install("arena.replay", "data/scrapstorm/replays/best");
    menus *shell = sit("--size 320x180 --quality low");
    assert_string_equal(shell->notice.message, "");
    check_settings(shell);
    check_scores(shell, shell->profiles[0], shell->profiles[1]);
    assert_int_equal(sw_records_hints(&shell->records, shell->profiles[1]), 3);

    sit_click(shell, "open:scores", 0.5f);
    sit_click(shell, "tab:2", 0.5f);
    watch_from(shell, "score:1");

    assert_true(sw_shell_run_continue(shell, shell->profiles[0], NULL));
    sw_status status = sw_sim_status(sw_play_sim(shell->run.play));
    assert_true(status.stage == 3 && status.score == 200 && shell->run.table.difficulty == 2);
}

TEST_MAIN(RUN(the_results_and_the_scores_open_their_replays),
          RUN(the_viewer_pauses_changes_speed_seeks_and_flies),
          RUN(a_version_1_replay_shows_what_it_always_did),
          RUN(version_1_settings_scores_and_progress_are_taken_up))
