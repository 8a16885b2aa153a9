/* The inspector, used as a person would use it. */
#include "support/test.h"

#include <swarf/replay.h>

#include "app/inspector/private.h"
#include "view/hands.h"
#include "view/toy.h"

enum {
    SECOND = SW_TICK_RATE,
    RELOAD_FRAMES = 45
};

static void tap(sw_app *app, SDL_Scancode key)
{
    hands_tap(key);
    toy_frames(app, 1);
}

static sw_app *open_on(const char *line)
{
    sw_app *app = toy_start(sw_arena_format(test_arena(), "%s --size 480x360", line));
    tap(app, SDL_SCANCODE_F3);
    return app;
}

static uint32_t ticks_of(const sw_app *app)
{
    return sw_sim_ticks(sw_play_sim(sw_app_run(app)));
}

static const panel_box *find(const sw_app *app, const char *text)
{
    const sw_panel *panel = &sw_app_run(app)->inspector->panel;
    for (int i = 0; i < panel->box_count; i++) {
        if (strstr(panel->boxes[i].text, text)) {
            return &panel->boxes[i];
        }
    }
    return NULL;
}

/* Presses `aside` pixels to the right of where some words begin, and lets go `by` further on. */
static void drag(sw_app *app, const char *text, int aside, int by)
{
    const panel_box *box = find(app, text);
    assert_non_null(box);
    int x = (int)box->rect.x + 4 + aside;
    int y = (int)box->rect.y + 4;
    hands_button(SDL_BUTTON_LEFT, true, x, y);
    toy_frames(app, 2);
    hands_point(x + by, y);
    toy_frames(app, 1);
    hands_button(SDL_BUTTON_LEFT, false, x + by, y);
    toy_frames(app, 2);
}

static void click(sw_app *app, const char *text)
{
    drag(app, text, 0, 0);
}

static void enter(sw_app *app, const char *label, const char *number)
{
    drag(app, label, 140, 0);
    hands_type(number);
    toy_frames(app, 1);
    tap(app, SDL_SCANCODE_RETURN);
}

TEST(it_pauses_steps_and_rewinds_even_from_the_outcome)
{
    sw_app *app = open_on("--end 900");
    hands_key(SDL_SCANCODE_W, true);
    toy_frames(app, 2 * SECOND);
    tap(app, SDL_SCANCODE_F5);
    uint32_t held = ticks_of(app);
    toy_frames(app, 10);
    assert_int_equal(ticks_of(app), held);
    tap(app, SDL_SCANCODE_F6);
    click(app, "Step");
    assert_int_equal(ticks_of(app), held + 2);
    assert_int_equal(toy_state(app)->shots[0], 0);

    click(app, "Pause");
    toy_frames(app, 14 * SECOND);
    assert_true(sw_play_over(sw_app_run(app)));
    uint32_t late = ticks_of(app);
    tap(app, SDL_SCANCODE_F7);
    assert_near(late - ticks_of(app), 10 * SECOND, 0.5 * SECOND + 1);
    assert_near(glms_vec3_norm(toy_state(app)->position), 6.0 * ticks_of(app) / SECOND, 0.3);
    assert_false(sw_play_over(sw_app_run(app)));
}

TEST(a_field_is_slid_or_typed_and_the_run_sets_no_score_but_its_replay_holds)
{
    const char *path = test_scratch("run.replay");
    sw_app *app = open_on(sw_arena_format(test_arena(), "--record %s", path));
    assert_false(sw_play_is_ranked(sw_app_run(app)));
    toy_frames(app, SECOND);
    click(app, "State");
    enter(app, "chosen", "42");
    assert_int_equal(toy_state(app)->chosen, 42);
    drag(app, "position", 100, 25);
    assert_between(toy_state(app)->position.x, 0.3, 0.7);

    test_catch_warnings();
    enter(app, "choosing", "7");
    assert_contains(test_warnings(), "choosing cannot be 7");
    assert_int_equal(toy_state(app)->chosen, 42);

    toy_frames(app, SECOND);
    sw_error error = {0};
    assert_string_equal(sw_play_finish_replay(sw_app_run(app)), path);
    sw_replay *replay = sw_replay_open(test_arena(), path, &error);
    assert_between(sw_replay_describe(replay)->ticks, SECOND, 1.5 * SECOND);
    assert_int_equal(sw_replay_verify(replay, sw_sim_mode(toy_state(app)->sim),
                                      sw_app_view(app)->content, UINT32_MAX, &error),
                     SW_VERDICT_PROVED);
}

TEST(a_slid_number_is_written_to_its_file_and_outlasts_a_rewind)
{
    sw_app *app = open_on("toy");
    const char *path =
        test_write("toy/toy.json", "\xef\xbb\xbf{\"comment\": \"6 é\",\r\n\t\"speed\" : 6.0 }\r\n");
    toy_frames(app, 3 * SECOND);
    click(app, "Tuning");
    click(app, "toy.json");
    drag(app, "speed", 140, 30);
    toy_frames(app, RELOAD_FRAMES);
    sw_bytes bytes;
    assert_true(sw_file_read(test_arena(), path, 100, &bytes, NULL));
    assert_string_equal(bytes.data,
                        "\xef\xbb\xbf{\"comment\": \"6 é\",\r\n\t\"speed\" : 9.8 }\r\n");
    assert_true(ticks_of(app) > 3 * SECOND);
    tap(app, SDL_SCANCODE_F7);
    assert_near(toy_state(app)->speed, 9.8f, 0);

    enter(app, "speed", "5000");
    toy_frames(app, RELOAD_FRAMES);
    assert_near(toy_state(app)->speed, 100, 0);
}

TEST(a_number_is_replaced_in_wide_encodings_and_only_if_it_is_still_there)
{
    static const uint16_t before[] = u"\xfeff{\"a\": \"\x4e30 1\", \"b\": [2, -3e1]}";
    static const uint16_t after[] = u"\xfeff{\"a\": \"\x4e30 1\", \"b\": [2, 0.125]}";
    const sw_json_step steps[] = {{"b"}, {.index = 1}};
    sw_number number = {.owner = "b", .key = "1", .steps = steps, .depth = 2};
    const char *path = test_scratch("wide.json");
    sw_error error = {0};
    sw_bytes bytes;
    assert_ok(sw_file_write(path, before, sizeof before - 2, &error) &&
                  sw_number_write(&number, path, 0.125, &error) &&
                  sw_file_read(test_arena(), path, 100, &bytes, &error),
              &error);
    assert_int_equal(bytes.size, sizeof after - 2);
    assert_memory_equal(bytes.data, after, bytes.size);
    assert_false(sw_number_write(&number, test_write("short.json", "{\"b\": [2]}"), 1, &error));
    assert_contains(error.message, "no longer has the number b/1");
}

TEST(times_are_taken_only_on_their_page_and_change_no_run)
{
    const char *reports[2];
    for (int timed = 0; timed < 2; timed++) {
        sw_app *app = open_on("--bot --seed 1 --ticks 90");
        click(app, timed ? "Time" : "Gauges");
        toy_frames(app, 2 * SECOND);
        assert_int_equal(find(app, "own rules") && find(app, "bots"), timed);
        assert_int_equal(sw_app_run(app)->inspector->times.count > 0, timed);
        reports[timed] = strdup(sw_play_report(sw_app_run(app), test_arena()));
        test_clean_up(NULL);
    }
    assert_string_equal(reports[0], reports[1]);
    free((char *)reports[0]);
    free((char *)reports[1]);
}

TEST(the_mouse_goes_back_to_the_game_and_the_debug_view_can_be_put_away)
{
    sw_app *app = open_on("above");
    const sw_view *view = sw_app_view(app);
    assert_non_null(find(app, "no description"));
    assert_true(view->debug);
    click(app, "Debug view");
    assert_false(view->debug);
    tap(app, SDL_SCANCODE_F4);
    click(app, "Debug view");
    assert_int_equal(toy_state(app)->shots[0], 1);
    tap(app, SDL_SCANCODE_F3);
    assert_null(find(app, "Pause"));
    assert_false(view->debug);
}

TEST_MAIN(RUN(it_pauses_steps_and_rewinds_even_from_the_outcome),
          RUN(a_field_is_slid_or_typed_and_the_run_sets_no_score_but_its_replay_holds),
          RUN(a_slid_number_is_written_to_its_file_and_outlasts_a_rewind),
          RUN(a_number_is_replaced_in_wide_encodings_and_only_if_it_is_still_there),
          RUN(times_are_taken_only_on_their_page_and_change_no_run),
          RUN(the_mouse_goes_back_to_the_game_and_the_debug_view_can_be_put_away))
