/* What a game gets with no menus of its own, and how its author's mistakes are reported. */
#include "support/test.h"

#include <swarf/names.h>

#include "view/clicking.h"
#include "view/stage/stage.h"
#include "view/toy.h"

enum {
    LAST_TICK = 30,
    SETTLING_FRAMES = 90
};

/* The run is won at LAST_TICK, and each choice adds its number to the score. */
typedef struct counter {
    sw_sim *sim;
    int score;
} counter;

static const sw_actor *cast;
static int cast_count;

static void *create(sw_sim *sim, sw_error *error)
{
    (void)error;
    return sw_arena_copy(sw_sim_arena(sim), &(counter){sim}, sizeof(counter));
}

static void tick(void *state, const sw_command *command)
{
    ((counter *)state)->score += command->choice;
}

static void snapshot(const void *state, sw_snapshot *out)
{
    (void)state;
    for (int i = 0; i < cast_count; i++) {
        sw_snapshot_add_actor(out, &cast[i]);
    }
}

static sw_status status(const void *state)
{
    const counter *game = state;
    return (sw_status){sw_sim_ticks(game->sim) >= LAST_TICK ? SW_WON : SW_RUNNING, game->score};
}

static const sw_mode rules = {"count", 1, create, tick, snapshot, status};
static const sw_mode endless_rules = {"endless", 1, create, tick, snapshot};

static const sw_play_mode counting = {
    .rules = &rules,
    .stage = {.hud = "ui/count.json", .camera.kind = SW_RIG_FOLLOW},
    .actions = &(const sw_action){"nine", "Nine", "key:n", .choice = 9},
    .action_count = 1,
    .options = &(const sw_mode_option){"--easy", NULL, "an option"},
    .option_count = 1,
    .pointer = true};

static const sw_play_mode endless = {.rules = &endless_rules};

/* Its HUD has a button in each half of the screen, of which the right one is misspelt. */
static sw_game counting_game(void)
{
    static const sw_play_mode *const modes[] = {&counting, &endless};
    test_write("count/ui/count.json",
               "{\"elements\": ["
               "{\"id\": \"four\", \"post\": \"choose:4\", \"size\": 400, \"anchor\": \"left\"},"
               "{\"post\": \"chose:5\", \"size\": 400, \"anchor\": \"right\"}]}");
    return (sw_game){.name = "scrapstorm",
                     .content = test_scratch("count"),
                     .modes = modes,
                     .mode_count = SW_COUNT(modes)};
}

static sw_app *start(const char *line)
{
    sw_game game = counting_game();
    sw_error error = {0};
    sw_app *app = toy_try(&game, sw_arena_format(test_arena(), "count %s", line), &error);
    assert_ok(app, &error);
    sw_view_update(sw_app_view(app), 0);
    return app;
}

static void tap(sw_app *app, SDL_Scancode key)
{
    hands_tap(key);
    toy_frames(app, 3);
}

static void click(sw_app *app, int x, int y)
{
    hands_button(SDL_BUTTON_LEFT, true, x, y);
    hands_button(SDL_BUTTON_LEFT, false, x, y);
    toy_frames(app, 3);
}

static const sw_sim *sim_of(const sw_app *app)
{
    return sw_play_sim(sw_app_run(app));
}

static double gauge_of(const sw_app *app, const char *name)
{
    const sw_play_desc *desc = sw_play_describe(sw_app_run(app));
    int index = sw_names_find(name, desc->gauges, desc->gauge_count, sizeof(sw_gauge));
    assert_true(index >= 0);
    return desc->gauges[index].value;
}

static const char *saved_scores(void)
{
    return sw_file_read_text(test_arena(), test_scratch("data/scrapstorm/scores.json"), 9999, NULL);
}

/* Makes one choice, waits for the outcome's menu, and returns the best score. */
static double play_out(sw_app *app, SDL_Scancode key)
{
    tap(app, key);
    toy_frames(app, LAST_TICK + SETTLING_FRAMES);
    return gauge_of(app, "best");
}

TEST(with_a_pointer_choices_come_from_keys_actions_and_buttons)
{
    sw_app *app = start("");
    const sw_canvas *hud = sw_stage_hud(sw_play_stage(sw_app_run(app)));
    tap(app, SDL_SCANCODE_2);
    tap(app, SDL_SCANCODE_N);
    assert_null(sw_canvas_focused(hud));
    click(app, 10, 45);
    assert_int_equal(sw_sim_status(sim_of(app)).score, 2 + 9 + 4);
    assert_string_equal(sw_canvas_focused(hud), "four");
    hands_point(80, 45);
    toy_frames(app, 1);
    assert_null(sw_canvas_focused(hud));
}

TEST(the_best_score_is_the_highest_at_an_outcome_and_is_saved)
{
    sw_app *app = start("");
    assert_near(play_out(app, SDL_SCANCODE_2), 2, 0);
    assert_near(gauge_of(app, "record"), 1, 0);
    tap(app, SDL_SCANCODE_RETURN);
    assert_near(play_out(app, SDL_SCANCODE_1), 2, 0);
    assert_near(gauge_of(app, "record"), 0, 0);
    tap(app, SDL_SCANCODE_RETURN);
    toy_frames(app, LAST_TICK);
    assert_near(play_out(app, SDL_SCANCODE_N), 2, 0);
    assert_int_equal(sw_sim_status(sim_of(app)).score, 9);
    assert_contains(saved_scores(), "\"score\": 2");
}

TEST(the_best_of_version_1_is_taken_over_once_and_an_eased_run_does_not_beat_it)
{
    const char *text = "{\"version\": 1, \"scores\": {\"count\": 5, \"gone\": 7}, "
                       "\"marks\": {\"count\": {\"chosen_seed\": true}}}";
    const char *path = test_write("data/scrapstorm/best.json", text);
    sw_game game = counting_game();
    const char *words[] = {"count", "--size=160x90", "--quality=low"};
    sw_arena *arena = sw_arena_create(test_arena());
    sw_app *app = sw_app_create(arena, &game, (sw_texts){words, SW_COUNT(words)}, true, NULL);
    assert_near(gauge_of(app, "best"), 5, 0);
    assert_near(gauge_of(app, "best_marks"), 1, 0);
    sw_arena_destroy(arena);

    app = start("--easy");
    assert_near(play_out(app, SDL_SCANCODE_N), 5, 0);
    score_entry scores[MAX_SCORES];
    assert_int_equal(sw_records_scores(&app->shell->records, app->shell->table, scores), 1);
    assert_string_equal(sw_file_read_text(test_arena(), path, 1000, NULL), text);
}

TEST(a_best_score_outlasts_a_restart_and_the_end_of_the_program)
{
    sw_arena *arena = sw_arena_create(test_arena());
    sw_game game = counting_game();
    const char *words[] = {"count", "--size=160x90", "--quality=low"};
    sw_app *app = sw_app_create(arena, &game, (sw_texts){words, SW_COUNT(words)}, true, NULL);
    toy_frames(app, 1);
    tap(app, SDL_SCANCODE_2);
    tap(app, SDL_SCANCODE_ESCAPE);
    toy_frames(app, SETTLING_FRAMES);
    tap(app, SDL_SCANCODE_DOWN);
    tap(app, SDL_SCANCODE_RETURN);
    assert_contains(saved_scores(), "\"score\": 2");
    tap(app, SDL_SCANCODE_N);
    assert_false(sw_play_over(sw_app_run(app)));
    sw_arena_destroy(arena);
    assert_contains(saved_scores(), "\"score\": 9");
}

TEST(a_best_score_on_a_chosen_seed_is_marked)
{
    sw_app *app = start("--seed 5");
    assert_near(gauge_of(app, "best_marks"), 0, 0);
    play_out(app, SDL_SCANCODE_2);
    assert_near(gauge_of(app, "best_marks"), 1, 0);
    assert_contains(saved_scores(), "\"chosen_seed\": true");
}

TEST(the_pause_offers_to_resume_to_play_again_and_to_quit)
{
    sw_app *app = start("--report");
    for (int button = 0; button < 3; button++) {
        tap(app, SDL_SCANCODE_1);
        tap(app, SDL_SCANCODE_ESCAPE);
        uint32_t ticks = sw_sim_ticks(sim_of(app));
        toy_frames(app, SETTLING_FRAMES);
        sw_view_draw(sw_app_view(app));
        assert_int_equal(sw_sim_ticks(sim_of(app)), ticks);
        if (button > 0) {
            tap(app, button == 1 ? SDL_SCANCODE_DOWN : SDL_SCANCODE_UP);
        }
        tap(app, SDL_SCANCODE_RETURN);
        assert_int_equal(sw_app_done(app), button == 2);
        if (button < 2) {
            assert_int_equal(sw_sim_status(sim_of(app)).score, button == 0);
        }
    }
}

TEST(a_run_that_nobody_would_play_or_end_is_refused)
{
    sw_game game = counting_game();
    sw_error error = {0};
    assert_null(toy_try(&game, "--bot", &error));
    assert_contains(error.message, "no bot");
    assert_null(toy_try(&game, "endless --headless", &error));
    assert_contains(error.message, "--ticks");
    assert_non_null(toy_try(&game, "endless --headless --ticks 1", &error));
}

TEST(each_mistake_gets_one_warning_with_the_nearest_name)
{
    static const sw_actor mistakes[] = {
        {1, "models/player", .base = {"idel"}, .marker = "helth"},
        {2, "models/player", .base = {"idle"}, .upper = {"aym"}, .marker = "health"},
        {3, .parent = 1, .joint = "grip.Q"},
        {2},
    };
    sw_app *app = start("");
    cast = mistakes;
    cast_count = SW_COUNT(mistakes);
    test_catch_warnings();
    toy_frames(app, 2);
    click(app, 150, 45);
    toy_frames(app, LAST_TICK);
    const char *warnings = test_warnings();
    cast_count = 0;
    const char *const expected[] = {
        "models/player: has no clip \"idel\"; the nearest is idle",
        "ui/count.json: has no marker \"helth\"; the nearest is health",
        "\"aym\"; the nearest is aim",
        "has no joint \"grip.Q\"; the nearest is grip.",
        "two actors have the id 0x2",
        "ui/count.json: \"chose:5\"",
    };
    for (int i = 0; i < SW_COUNT(expected); i++) {
        assert_contains(warnings, expected[i]);
        warnings = strchr(warnings, '\n') + 1;
    }
    assert_string_equal(warnings, "");
}

TEST_MAIN(RUN(with_a_pointer_choices_come_from_keys_actions_and_buttons),
          RUN(the_best_score_is_the_highest_at_an_outcome_and_is_saved),
          RUN(the_best_of_version_1_is_taken_over_once_and_an_eased_run_does_not_beat_it),
          RUN(a_best_score_outlasts_a_restart_and_the_end_of_the_program),
          RUN(a_best_score_on_a_chosen_seed_is_marked),
          RUN(the_pause_offers_to_resume_to_play_again_and_to_quit),
          RUN(a_run_that_nobody_would_play_or_end_is_refused),
          RUN(each_mistake_gets_one_warning_with_the_nearest_name))
