/* Faults that need the game in this process. program_faults_test.sh has those that need only the
 * program. */
#include "support/test.h"

#include <locale.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/nav/files.h"

#include "asset/cooked.h"

#include "game/sitting.h"

enum {
    COPIES = 2
};

static void finish_on_cue(int climbs, int ready, int cue)
{
    menus *shell = sit("ladder --size 64x36");
    for (int i = 0; i < climbs; i++) {
        sit_tap(shell, SDL_SCANCODE_7);
    }
    close(ready);
    assert_int_equal(read(cue, &(char){0}, 1), 0);
    sit_tap(shell, SDL_SCANCODE_9);
    _exit(shell->run.result.rank > 0 ? 0 : 1);
}

/* This comes first, because a process that has had a graphics driver cannot be forked. */
TEST(two_copies_that_finish_at_once_keep_both_scores_and_replays)
{
    int ready[2];
    int cue[2];
    assert_true(pipe(ready) == 0 && pipe(cue) == 0);
    pid_t copies[COPIES];
    for (int i = 0; i < COPIES; i++) {
        copies[i] = fork();
        if (copies[i] == 0) {
            setenv("CMOCKA_TEST_ABORT", "1", 1);
            close(cue[1]);
            finish_on_cue(i + 1, ready[1], cue[0]);
        }
    }
    /* Reading a pipe ends when its last writer has closed it. */
    close(ready[1]);
    assert_int_equal(read(ready[0], &(char){0}, 1), 0);
    close(cue[1]);
    for (int i = 0; i < COPIES; i++) {
        int status = -1;
        waitpid(copies[i], &status, 0);
        assert_int_equal(status, 0);
    }
    menus *shell = sit("ladder --size 64x36");
    score_entry scores[MAX_SCORES];
    assert_int_equal(sw_records_scores(&shell->records, shell->table, scores), COPIES);
    for (int i = 0; i < COPIES; i++) {
        assert_near(scores[i].score, 100 * (COPIES - i), 0);
        assert_true(
            sw_file_stat(sw_records_replay(&shell->records, test_arena(), &scores[i])).exists);
    }
}

static const char *play_and_report(void)
{
    menus *shell = sit("rush 1.5 --bot --seed 1 --size 64x36 --quality low");
    sw_view_draw(shell->view);
    sit_wait(shell, 1);
    return sw_play_report(shell->run.play, test_arena());
}

TEST(a_decimal_comma_changes_nothing)
{
    const char *localedef[] = {"localedef",           "-i", "de_DE", "-f", "ISO-8859-1",
                               test_scratch("de_DE"), NULL};
    sw_os_result result;
    if (!sw_process_run(test_arena(), localedef, &result, NULL) || result.status != 0) {
        skip();
    }
    setenv("LOCPATH", test_scratch(""), 1);
    /* Not even its host's own setlocale may reach the game. */
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    assert_string_equal(sw_arena_format(test_arena(), "%.1f", 1.5), "1,5");
    sw_error error = {0};
    static const sw_schema anything = {.size = 1, .open = true};
    const char *summary =
        sw_summary_json(&(sw_summary){"none", .status.player.x = 1.5f}, test_arena());
    assert_contains(summary, "[1.500, 0.000, 0.000]");
    const char *mesh = test_write("mesh.obj", "v 0 0 0\nv 0 0 1.5\nv 1.5 0 0\nf 1 2 3\n");
    assert_ok(sw_nav_save(sw_nav_load(test_arena(), mesh, NULL, NULL), mesh, &error), &error);
    assert_ok(sw_nav_load(test_arena(), mesh, NULL, &error), &error);
    const char *report = play_and_report();
    assert_ok(sw_json_load(test_arena(), &(sw_json_desc){"report", report, &anything}, &error),
              &error);
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_string_equal(play_and_report(), report);
}

TEST_MAIN(RUN(two_copies_that_finish_at_once_keep_both_scores_and_replays),
          RUN(a_decimal_comma_changes_nothing))
