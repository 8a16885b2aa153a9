/* What a player has earned or set is kept, and is what it seems. */
#include "support/test.h"

#include <unistd.h>

#include "game/sitting.h"

#define SMALL " --size 160x90 --quality low"

static _Thread_local int syncs;

/* These take the place of the C library's. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int fsync(int descriptor)
{
    (void)descriptor;
    syncs++;
    return 0;
}

int fdatasync(int descriptor)
{
    return fsync(descriptor);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void change_speed(menus *shell, float speed, int frame_limit)
{
    sw_preferences preferences = shell->view->preferences;
    preferences.game_speed = speed;
    preferences.frame_limit = frame_limit;
    sw_view_set_preferences(shell->view, &preferences);
    sit_wait(shell, 5);
}

TEST(every_way_out_keeps_the_score_once_and_the_progress)
{
    /* NULL ends the program as it stands, as closing the window or a signal does. */
    static const char *const ways[] = {NULL, "quit", "retry", "leave"};
    for (int way = 0; way < SW_COUNT(ways); way++) {
        int climbs = SW_COUNT(ways) - way;
        menus *shell = sit("ladder" SMALL);
        for (int i = 0; i < climbs; i++) {
            sit_tap(shell, SDL_SCANCODE_7);
        }
        if (ways[way]) {
            sit_tap(shell, SDL_SCANCODE_ESCAPE);
            sit_click(shell, ways[way], 0.5f);
        }
        shell = sit("ladder" SMALL);
        score_entry scores[MAX_SCORES];
        assert_int_equal(sw_records_scores(&shell->records, shell->table, scores), way + 1);
        assert_near(scores[way].score, 100 * climbs, 0);
        assert_true(
            sw_file_stat(sw_records_replay(&shell->records, test_arena(), &scores[way])).exists);
        sw_setup saved;
        assert_true(sw_records_progress(&shell->records, test_arena(), &shell->table, &saved));
        assert_int_equal(saved.start, climbs + 1);
    }
}

static const char *kept_file(void)
{
    return test_scratch("data/scrapstorm/continue/ladder.save");
}

static int64_t score_of(const menus *shell)
{
    return sw_sim_status(sw_play_sim(shell->run.play)).score;
}

static menus *resume_from_title(void)
{
    menus *shell = sit("--size 160x90 --quality low");
    sit_click(shell, "resume", 0.5f);
    assert_ptr_equal(shell->screen, &sw_pause_screen);
    sit_click(shell, "resume", 0.5f);
    return shell;
}

TEST(a_run_is_continued_after_every_way_out_and_counts_once_with_its_marks)
{
    static const char *const ways[] = {NULL, "quit", "leave"};
    menus *shell = sit("ladder --seed 3" SMALL);
    for (int way = 0; way < SW_COUNT(ways); way++) {
        sit_tap(shell, SDL_SCANCODE_7);
        if (ways[way]) {
            sit_tap(shell, SDL_SCANCODE_ESCAPE);
            sit_click(shell, ways[way], 0.5f);
        }
        shell = resume_from_title();
        assert_int_equal(score_of(shell), 100 * (way + 1));
        assert_true(shell->run.has_checkpoint);
    }
    sit_tap(shell, SDL_SCANCODE_7);
    sit_tap(shell, SDL_SCANCODE_9);
    assert_int_equal(shell->run.result.rank, 1);
    shell = sit("--size 160x90 --quality low");
    assert_false(sit_sees(shell, "resume"));
    score_entry scores[MAX_SCORES];
    assert_int_equal(sw_records_scores(&shell->records, shell->table, scores), 1);
    assert_near(scores[0].score, 400, 0);
    assert_string_equal(sw_play_marks_describe(scores[0].marks).text, "chosen seed");
    assert_int_equal(sw_file_list(test_arena(), shell->records.replays).count, 1);
}

TEST(a_restart_forgets_the_run_and_another_runs_end_does_not)
{
    sit_tap(sit("ladder" SMALL), SDL_SCANCODE_7);
    sit_tap(sit("ladder" SMALL), SDL_SCANCODE_8);
    menus *shell = resume_from_title();
    assert_int_equal(score_of(shell), 100);
    assert_true(sw_shell_run_retry(shell, NULL));
    assert_false(sw_file_stat(kept_file()).exists);
}

TEST(practice_stays_unranked_and_a_checkpoints_run_keeps_its_progress)
{
    sit_tap(sit("ladder --start 5" SMALL), SDL_SCANCODE_7);
    menus *shell = resume_from_title();
    sit_tap(shell, SDL_SCANCODE_9);
    assert_contains(shell->run.result.unranked, "Practice");

    shell = sit("ladder" SMALL);
    sit_tap(shell, SDL_SCANCODE_7);
    assert_true(sw_shell_run_continue(shell, shell->profiles[0], NULL));
    sit_wait(shell, 2);
    shell = resume_from_title();
    sit_tap(shell, SDL_SCANCODE_7);
    sw_setup saved;
    assert_true(sw_records_progress(&shell->records, test_arena(), &shell->table, &saved));
    assert_int_equal(saved.start, 3);
}

TEST(a_loaded_run_sets_no_score_and_no_progress_even_when_continued)
{
    const char *path = test_scratch("a.save");
    sit(sw_arena_format(test_arena(), "ladder --save %s" SMALL, path));
    sit_tap(sit(sw_arena_format(test_arena(), "--load %s" SMALL, path)), SDL_SCANCODE_7);
    menus *shell = resume_from_title();
    assert_int_equal(score_of(shell), 100);
    assert_false(sw_records_progress(&shell->records, test_arena(), &shell->table, &(sw_setup){0}));
    sit_tap(shell, SDL_SCANCODE_9);
    assert_contains(shell->run.result.unranked, "loaded");
}

TEST(a_bot_keeps_no_run_and_a_damaged_one_is_said_and_set_aside)
{
    sit("ladder --bot" SMALL);
    menus *shell = sit("--size 160x90 --quality low");
    assert_false(sw_file_stat(kept_file()).exists);
    test_write("data/scrapstorm/continue/ladder.save", "what is left");
    sit_wait(shell, SW_TICK_RATE);
    test_catch_warnings();
    sit_click(shell, "resume", 0.5f);
    assert_contains(test_warnings(), "ladder.save: is not a saved run");
    assert_false(sit_sees(shell, "resume"));
    const char *aside = test_scratch("data/scrapstorm/continue/ladder.save.unread");
    assert_string_equal(sw_file_read_text(test_arena(), aside, 100, NULL), "what is left");
}

TEST(progress_holds_as_many_numbers_as_a_setup)
{
    mode_profile profile = *sit("ladder" SMALL)->profiles[0];
    player_records records = sw_records_open(test_arena(), "scrapstorm", NULL);
    sw_setup setup = {.start = 2};
    for (int i = 0; i < SW_MAX_PARAMETERS; i++) {
        assert_true(sw_setup_set(&setup, sw_arena_format(test_arena(), "item_%d", i), i));
    }
    sw_records_set_progress(&records, (score_table){&profile}, &setup);
    assert_true(sw_records_settle(&records, true, NULL));
    records = sw_records_open(test_arena(), "scrapstorm", NULL);
    assert_true(sw_records_progress(&records, test_arena(), &(score_table){&profile}, &setup));
    assert_int_equal(setup.parameter_count, SW_MAX_PARAMETERS);
    assert_near(sw_setup_get(&setup, "item_1000", 0), 1000, 0);
}

TEST(a_fight_never_waits_for_the_disk)
{
    menus *shell = sit("ladder" SMALL);
    mode_profile *profile = shell->profiles[0];
    profile->hints.items = &(mode_hint){"Climb"};
    profile->hints.count = 1;
    syncs = 0;
    sit_tap(shell, SDL_SCANCODE_7);
    sit_tap(shell, SDL_SCANCODE_7);
    sw_records_add_stage_time(&shell->records, shell->table, 1, false, 12);
    sit_wait(shell, 9 * SW_TICK_RATE);
    assert_int_equal(syncs, 0);
    sit_tap(shell, SDL_SCANCODE_8);
    assert_true(syncs > 0);

    shell = sit("ladder" SMALL);
    assert_int_equal(sw_records_hints(&shell->records, shell->profiles[0]), 1);
    assert_near(sw_records_stage_time(&shell->records, shell->table, 1, false), 12, 0);
}

/* Wins with no points, and returns the marks of that score as the next sitting finds them. */
static const char *marks_of_win(menus *shell)
{
    sit_tap(shell, SDL_SCANCODE_9);
    sit_wait(shell, SW_TICK_RATE);
    bool told = sit_sees(shell, "marks");
    int rank = shell->run.result.rank;
    shell = sit("--size 160x90 --quality low");
    sit_click(shell, "open:scores", 0.5f);
    score_entry scores[MAX_SCORES];
    assert_int_equal(sw_records_scores(&shell->records, shell->table, scores), rank);
    const char *words = sw_words_english(sw_play_marks_describe(scores[rank - 1].marks).text,
                                         SW_ARRAY(test_arena(), char, 128), 128);
    assert_int_equal(told, words[0] != 0);
    assert_int_equal(sit_sees(shell, sw_arena_format(test_arena(), "marks:%d", rank)), told);
    return words;
}

TEST(whatever_made_a_run_easier_is_marked)
{
    menus *shell = sit("ladder" SMALL);
    change_speed(shell, 0.5f, 0);
    change_speed(shell, 0.8f, 0);
    change_speed(shell, 1, 0);
    assert_string_equal(marks_of_win(shell), "speed 50%");

    shell = sit("ladder" SMALL);
    change_speed(shell, 1, 3);
    change_speed(shell, 1, 0);
    /* In an export, which has no inspector, this is all that F3 does. */
    shell->view->debug = true;
    sit_wait(shell, 1);
    shell->view->debug = false;
    assert_string_equal(marks_of_win(shell), "speed 30%, debug view");
    assert_string_equal(marks_of_win(sit("ladder --seed 7 --fps 500" SMALL)),
                        "chosen seed, fixed frames");

    /* Another attempt begins afresh, and a faster game is no easier. */
    shell = sit("ladder" SMALL);
    change_speed(shell, 0.5f, 0);
    change_speed(shell, 1.5f, 30);
    assert_true(sw_shell_run_retry(shell, NULL));
    assert_string_equal(marks_of_win(shell), "");
}

TEST(a_marked_stage_time_is_no_record_for_a_plain_run)
{
    player_records records = sw_records_open(test_arena(), "scrapstorm", NULL);
    mode_profile profile = {.game = sw_profile_load_game(test_arena(), NULL, NULL),
                            .name = "race",
                            .variants = {&(mode_variant){"standard"}, 1}};
    score_table table = {&profile};
    sw_records_add_stage_time(&records, table, 1, false, 30);
    assert_near(sw_records_stage_time(&records, table, 1, true), 30, 0);
    sw_records_add_stage_time(&records, table, 1, true, 20);
    assert_near(sw_records_stage_time(&records, table, 1, true), 20, 0);
    assert_near(sw_records_stage_time(&records, table, 1, false), 30, 0);
}

TEST(settings_with_a_comma_too_many_all_hold_and_the_file_is_left_alone)
{
    const char *text = "{\"audio\": {\"music\": 0.25,\n},\n\"bindings\": {\"climb\": \"key:k\"}}";
    const char *path = test_write("config/scrapstorm/settings.json", text);
    menus *shell = sit("ladder" SMALL);
    assert_contains(shell->notice.message, "settings.json:2:1");
    assert_near(shell->view->preferences.volumes[SW_BUS_MUSIC], 0.25, 0);
    assert_string_equal(sw_input_bindings(shell->view->input, "climb").text, "key:k");
    change_speed(shell, 1.5f, 0);
    sit("ladder" SMALL);
    assert_string_equal(sw_file_read_text(test_arena(), path, 1000, NULL), text);
    assert_int_equal(sw_file_list(test_arena(), test_scratch("config")).count, 1);
}

TEST(misspelt_settings_and_actions_get_their_place_and_the_nearest_spelling)
{
    test_write("config/scrapstorm/settings.json",
               "{\"comment\": \"mine\", \"audoi\": {}, \"fullscreen\": true,\n"
               " \"display\": {\"vsinc\": true, \"music\": 1, \"width\": 5},\n"
               " \"comfort\": 3, \"bindings\": {\"jmup\": \"key:k\", \"win\": \"key:spcae\"}}");
    menus *shell = sit("ladder" SMALL);
    const char *notice = shell->notice.message;
    static const char *const expected[] = {
        ":1:21: unknown name \"audoi\"; did you mean \"audio\"?",
        ":1:34: unknown name \"fullscreen\"; did you mean \"display/fullscreen\"?",
        ":2:14: unknown name \"display/vsinc\"; did you mean \"display/vsync\"?",
        ":2:29: unknown name \"display/music\"; did you mean \"audio/music\"?",
        ":2:41: display/width must be a number from 320",
        ":3:2: comfort must be an object",
        ":3:29: unknown name \"bindings/jmup\"; did you mean \"jump\"?",
        "'key:spcae'; did you mean key:space?",
    };
    for (int i = 0; i < SW_COUNT(expected); i++) {
        assert_contains(notice, expected[i]);
    }
    assert_null(strstr(notice, "comment"));
    change_speed(shell, 1.5f, 0);
    assert_int_equal(sw_save_count(shell->settings.save, "display"), 3);
    assert_int_equal(sw_save_number(shell->settings.save, "display/width", 0), 5);
}

TEST_MAIN(RUN(every_way_out_keeps_the_score_once_and_the_progress),
          RUN(a_run_is_continued_after_every_way_out_and_counts_once_with_its_marks),
          RUN(a_restart_forgets_the_run_and_another_runs_end_does_not),
          RUN(practice_stays_unranked_and_a_checkpoints_run_keeps_its_progress),
          RUN(a_loaded_run_sets_no_score_and_no_progress_even_when_continued),
          RUN(a_bot_keeps_no_run_and_a_damaged_one_is_said_and_set_aside),
          RUN(progress_holds_as_many_numbers_as_a_setup), RUN(a_fight_never_waits_for_the_disk),
          RUN(whatever_made_a_run_easier_is_marked),
          RUN(a_marked_stage_time_is_no_record_for_a_plain_run),
          RUN(settings_with_a_comma_too_many_all_hold_and_the_file_is_left_alone),
          RUN(misspelt_settings_and_actions_get_their_place_and_the_nearest_spelling))
