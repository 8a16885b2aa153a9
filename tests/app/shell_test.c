/* The menus of a game that has no code or content for them, and what it can change. */
#include "support/test.h"

#include "view/clicking.h"
#include "view/shown.h"
#include "view/toy.h"

enum {
    RESULTS_FRAMES = 60
};

static sw_game one_mode(void)
{
    sw_game game = toy_game();
    game.name = "plaything";
    game.title = "Plaything";
    game.mode_count = 1;
    return game;
}

static menus *start(const sw_game *game, const char *line)
{
    sw_error error = {0};
    sw_app *app = toy_try(game, line, &error);
    assert_ok(app, &error);
    sit_wait(app->shell, SIT_FRAMES);
    return app->shell;
}

static void open_by_keys(menus *shell, SDL_Scancode key, int presses, const screen *expected)
{
    for (int i = 0; i < presses; i++) {
        sit_tap(shell, key);
    }
    sit_tap(shell, SDL_SCANCODE_RETURN);
    assert_ptr_equal(shell->screen, expected);
}

TEST(the_title_leads_to_a_run_its_score_its_replay_and_the_credits_without_a_warning)
{
    sw_game game = one_mode();
    test_write("toy/menus/toy.json", "{\"variants\": {\"name\": \"short\", \"title\": \"Short\", "
                                     "\"parameter\": \"end\", \"value\": 10}}");
    test_write("toy/menus.json", "{\"credits\": {\"text\": \"By me\"}}");
    test_catch_warnings();
    menus *shell = start(&game, "");
    assert_true(sit_sees(shell, "name") && !sit_sees(shell, "resume"));
    open_by_keys(shell, SDL_SCANCODE_DOWN, 0, NULL);
    sit_wait(shell, RESULTS_FRAMES);
    assert_ptr_equal(shell->screen, &sw_results_screen);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    open_by_keys(shell, SDL_SCANCODE_DOWN, 2, &sw_scores_screen);
    assert_true(sit_sees(shell, "score:1") && !sit_sees(shell, "difficulty"));
    sit_tap(shell, SDL_SCANCODE_ESCAPE);

    open_by_keys(shell, SDL_SCANCODE_DOWN, 1, &sw_replays_screen);
    assert_int_equal(shell->replays.count, 1);
    assert_int_equal(shell->replays.items[0].summary.ticks, 10);
    int scenes = sw_scenes_count(shell->view->scenes);
    sit_tap(shell, SDL_SCANCODE_RETURN);
    assert_int_equal(sw_scenes_count(shell->view->scenes), scenes + 1);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);

    open_by_keys(shell, SDL_SCANCODE_UP, 6, &sw_settings_screen);
    assert_false(sit_sees(shell, "tab:6"));
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    open_by_keys(shell, SDL_SCANCODE_DOWN, 1, &sw_credits_screen);
    assert_true(sit_sees(shell, "credit:1") && !sit_sees(shell, "credit:2"));
    sw_view_draw(shell->view);
    assert_string_equal(test_warnings(), "");
}

TEST(a_game_of_one_mode_need_not_name_it)
{
    sw_game game = one_mode();
    static const char *const lines[] = {"--seed 1", "--ticks 9", "--screenshot a.png", "--bot"};
    for (int i = 0; i < SW_COUNT(lines); i++) {
        app_request request;
        char *line = sw_arena_text(test_arena(), lines[i]);
        const char *words[] = {strsep(&line, " "), line};
        assert_true(
            sw_request_parse(test_arena(), &game, (sw_texts){words, line ? 2 : 1}, &request, NULL));
        assert_non_null(request.launch.mode);
    }
}

TEST(a_game_with_no_score_bot_or_end_opens_on_its_run)
{
    sw_game game = one_mode();
    const sw_mode *toy_rules = game.modes[0]->rules;
    const sw_mode rules = {"still", 1, toy_rules->create, toy_rules->tick, toy_rules->snapshot};
    const sw_play_mode mode = {sw_arena_copy(test_arena(), &rules, sizeof rules)};
    const sw_play_mode *kept = sw_arena_copy(test_arena(), &mode, sizeof mode);
    game.modes = sw_arena_copy(test_arena(), (const void *)&kept, sizeof(void *));
    menus *shell = start(&game, "");
    assert_true(shell->run.play && !shell->screen);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_false(sit_sees(shell, "controls"));
    sit_click(shell, "leave", 0.5f);
    assert_true(sit_sees(shell, "open:settings"));
    assert_false(sit_sees(shell, "open:scores") || sit_sees(shell, "open:coop"));
}

static double hud_gauge(const menus *shell, const char *name)
{
    const sw_play_desc *desc = sw_play_describe(shell->run.play);
    int index = sw_names_find(name, desc->gauges, desc->gauge_count, sizeof(sw_gauge));
    assert_true(index >= 0);
    return desc->gauges[index].value;
}

TEST(a_row_adds_a_setting_that_is_saved_and_read_back)
{
    static float zoom;
    static const char *const units[] = {"Metres", "Feet", "Cubits", NULL};
    static const sw_setting settings[] = {
        {"minimap", "Minimap", .fallback = 1},
        {"zoom", "Zoom", "How near.", &zoom, .fallback = 1, .min = 0.7f, .max = 2},
        {"units", "Units", .choices = units}};
    sw_game game = one_mode();
    game.settings = settings;
    game.setting_count = SW_COUNT(settings);
    const char *path =
        test_write("config/plaything/settings.json", "{\"game\": {\"units\": 3, \"zom\": 2}}");
    menus *shell = start(&game, "toy");
    assert_contains(shell->notice.message, "game/units must be a number from 0 to 2");
    assert_contains(shell->notice.message, "did you mean \"game/zoom\"");
    assert_true(zoom == 1 && hud_gauge(shell, "minimap") == 1);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    sit_click(shell, "open:settings", 0.5f);
    sit_click(shell, "tab:6", 0.5f);
    sit_click(shell, "set:1", 0.2f);
    sit_click(shell, "set:2 track", -0.02f);
    sit_click(shell, "set:3 previous", 0.5f);
    assert_near(zoom, 0.7, 1e-6);
    assert_true(hud_gauge(shell, "minimap") == 0 && hud_gauge(shell, "units") == 2);
    assert_contains(sw_file_read_text(test_arena(), path, 9999, NULL), "\"minimap\": false");

    sw_preferences again = sw_preferences_default();
    sw_settings_open(test_arena(), &game, &again, NULL);
    assert_memory_equal(again.game, shell->view->preferences.game, sizeof again.game);
    sit_click(shell, "defaults", 0.5f);
    assert_true(zoom == 1 && hud_gauge(shell, "minimap") == 1);
}

TEST(a_games_own_title_takes_the_place_of_the_engines)
{
    sw_game game = one_mode();
    test_write("toy/ui/title.json",
               "{\"elements\": {\"use\": \"button\", \"with\": [\"Go\", \"open:select\"]}}");
    menus *shell = start(&game, "");
    assert_false(sit_sees(shell, "quit"));
    sit_click(shell, "open:select", 0.5f);
    assert_non_null(shell->run.play);
}

TEST(a_run_menu_of_version_1_serves_for_the_pause_and_the_results)
{
    sw_game game = one_mode();
    test_write("toy/ui/run_menu.json",
               "{\"elements\": [{\"id\": \"hud\", \"show\": \"choosing\", \"text\": \"?\"},"
               "{\"use\": \"button\", \"with\": [\"On\", \"resume\"], \"show\": \"paused\"},"
               "{\"use\": \"button\", \"with\": [\"Again\", \"retry\"], \"show\": \"lost\"}]}");
    menus *shell = start(&game, "--end 60");
    sit_tap(shell, SDL_SCANCODE_C);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_true(sit_sees(shell, "hud") && !sit_sees(shell, "retry"));
    sit_click(shell, "resume", 0.5f);
    sit_wait(shell, RESULTS_FRAMES);
    sit_click(shell, "retry", 0.5f);
    assert_false(sw_play_over(shell->run.play));
}

static bool start_own(void *context, sw_app *app, const sw_launch *launch, sw_error *error)
{
    (void)context;
    return sw_app_play(app, &(sw_play_desc){launch->mode, launch->setup}, error) != NULL;
}

TEST(a_shell_of_ones_own_with_no_hooks_gets_a_pause_and_results_and_no_files)
{
    sw_game game = one_mode();
    game.shell.start = start_own;
    test_write("toy/menus.json", "[\"in a format of its own\"]");
    menus *shell = start(&game, "--end 50");
    for (int attempt = 0; attempt < 2; attempt++) {
        sit_tap(shell, SDL_SCANCODE_ESCAPE);
        assert_true(sit_sees(shell, "retry") && !sit_sees(shell, "open:settings"));
        sit_wait(shell, RESULTS_FRAMES);
        assert_false(sw_play_over(shell->run.play));
        sit_tap(shell, SDL_SCANCODE_ESCAPE);
        sit_wait(shell, RESULTS_FRAMES);
        sit_tap(shell, SDL_SCANCODE_ESCAPE);
        assert_ptr_equal(shell->screen, &sw_results_screen);
        sit_click(shell, attempt == 0 ? "retry" : "quit", 0.5f);
    }
    assert_true(sw_app_done(shell->app));
    assert_false(sw_file_stat(test_scratch("config")).exists);
    assert_false(sw_file_stat(test_scratch("data/plaything/scores.json")).exists);
}

TEST(difficulties_come_from_the_content_and_a_wrong_one_is_named)
{
    sw_game game = one_mode();
    static const char text[] =
        "{\"difficulty\": \"%s\", \"difficulties\": [{\"name\": \"calm\", \"title\": "
        "\"Calm\"}, {\"name\": \"wild\", \"title\": \"Wild\"}]}";
    test_write("toy/menus.json", sw_arena_format(test_arena(), text, "wlid"));
    sw_content *content =
        sw_content_create(test_arena(), &(sw_content_desc){.folder = game.content}, NULL);
    sw_error error = {0};
    assert_false(sw_shell_check(&game, content, &error));
    assert_contains(error.message, "menus.json:1");
    assert_contains(error.message, "wild");

    test_write("toy/menus.json", sw_arena_format(test_arena(), text, "wild"));
    menus *shell = start(&game, "");
    sit_click(shell, "open:select", 0.5f);
    sit_click(shell, "difficulty next", 0.5f);
    sit_click(shell, "play", 0.5f);
    assert_int_equal(sw_setup_get(&sw_play_describe(shell->run.play)->setup, "difficulty", 9), 0);
}

TEST_MAIN(RUN(the_title_leads_to_a_run_its_score_its_replay_and_the_credits_without_a_warning),
          RUN(a_game_of_one_mode_need_not_name_it),
          RUN(a_game_with_no_score_bot_or_end_opens_on_its_run),
          RUN(a_row_adds_a_setting_that_is_saved_and_read_back),
          RUN(a_games_own_title_takes_the_place_of_the_engines),
          RUN(a_run_menu_of_version_1_serves_for_the_pause_and_the_results),
          RUN(a_shell_of_ones_own_with_no_hooks_gets_a_pause_and_results_and_no_files),
          RUN(difficulties_come_from_the_content_and_a_wrong_one_is_named))
