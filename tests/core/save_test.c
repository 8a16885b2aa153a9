/* Saved documents, and all that can go wrong with them. */
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <swarf/save.h>

#include "core/output.h"

static sw_save *open_save(sw_error *notice)
{
    return sw_save_open(test_arena(), &(sw_save_desc){test_scratch("дом ü"), "s.json"}, notice);
}

static const char *text_of(const char *name)
{
    const char *text = sw_file_read_text(test_arena(), test_scratch(name), 1 << 20, NULL);
    return text ? text : "(missing)";
}

static void add_entry(sw_save *save, void *context)
{
    sw_save_insert(save, "table/list", 0);
    sw_save_set_number(save, "table/list/0/score", context ? *(int *)context : 0.1);
}

TEST(values_come_back_and_unknown_keys_survive)
{
    test_write("дом ü/s.json", "\xef\xbb\xbf{\"mod\": {\"hat\": [1, null]},\r\n\"table\": 7}");
    sw_error error = {0};
    assert_ok(sw_save_update(open_save(NULL), add_entry, NULL, &error), &error);
    sw_save *save = open_save(&error);
    assert_string_equal(error.message, "");
    assert_true(sw_save_number(save, "table/list/0/score", 0) == 0.1);
    assert_int_equal(sw_save_number(save, "version", 0), 1);
    assert_int_equal(sw_save_count(save, "mod/hat"), 2);
    assert_string_equal(sw_save_key(save, "mod", 0), "hat");
    assert_string_equal(sw_save_text(save, "mod/hat/9/x", "none"), "none");
    sw_save_remove(save, "mod/hat/0");
    sw_save_remove(save, "no/such/place");
    assert_int_equal(sw_save_count(save, "mod/hat"), 1);
}

TEST(damaged_files_are_set_aside_and_never_overwritten)
{
    static const char *const damaged[] = {"{\"a\": ", "", "[1]", "{\"version\": \"x\"}"};
    static const char *const names[] = {"", "2", "3", "4"};
    for (int i = 0; i < SW_COUNT(damaged); i++) {
        test_write("дом ü/s.json", damaged[i]);
        sw_error notice = {0};
        sw_save *save = open_save(&notice);
        assert_contains(notice.message, "s.json was damaged");
        assert_true(sw_save_update(save, add_entry, NULL, NULL));
    }
    for (int i = 0; i < SW_COUNT(damaged); i++) {
        assert_string_equal(
            text_of(sw_arena_format(test_arena(), "дом ü/s.json.damaged%s", names[i])), damaged[i]);
    }
}

TEST(a_newer_version_is_left_intact)
{
    const char *newer = "{\"version\": 2, \"table\": 1}";
    sw_save *opened_before = open_save(NULL);
    test_write("дом ü/s.json", newer);
    sw_error error = {0};
    sw_save *save = open_save(&error);
    assert_contains(error.message, "newer version");
    assert_false(sw_save_update(save, add_entry, NULL, &error));
    assert_false(sw_save_update(opened_before, add_entry, NULL, &error));
    assert_int_equal(sw_save_count(save, "table/list"), 1);
    assert_string_equal(text_of("дом ü/s.json"), newer);
}

TEST(a_full_disk_leaves_the_old_file_and_the_next_save_catches_up)
{
    sw_save *save = open_save(NULL);
    assert_true(sw_save_update(save, add_entry, NULL, NULL));
    const char *before = text_of("дом ü/s.json");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, usual.rlim_max});
    sw_error error = {0};
    bool saved = sw_save_update(save, add_entry, NULL, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(error.message, "s.json was not saved");
    assert_string_equal(text_of("дом ü/s.json"), before);
    assert_true(sw_save_update(save, add_entry, NULL, NULL));
    assert_int_equal(sw_save_count(open_save(NULL), "table/list"), 3);
}

TEST(without_a_usable_home_the_document_lives_in_memory)
{
    const char *folders[] = {NULL, test_write("a file", "in the way")};
    for (int i = 0; i < SW_COUNT(folders); i++) {
        sw_error error = {0};
        sw_save *save = sw_save_open(test_arena(), &(sw_save_desc){folders[i], "s.json"}, &error);
        assert_false(sw_save_update(save, add_entry, NULL, &error));
        assert_false(sw_save_update(save, add_entry, NULL, &error));
        assert_contains(error.message, "s.json was not saved");
        assert_int_equal(sw_save_count(save, "table/list"), 2);
    }
}

TEST(copies_that_save_at_once_keep_everything)
{
    enum {
        COPIES = 3,
        SAVES = 8
    };
    sw_save *save = open_save(NULL);
    pid_t copies[COPIES];
    for (int copy = 0; copy < COPIES; copy++) {
        copies[copy] = fork();
        if (copies[copy] == 0) {
            for (int i = 0; i < SAVES; i++) {
                sw_save_update(save, add_entry, &copy, NULL);
            }
            _exit(0);
        }
    }
    for (int copy = 0; copy < COPIES; copy++) {
        waitpid(copies[copy], NULL, 0);
    }
    assert_int_equal(sw_save_count(open_save(NULL), "table/list"), COPIES * SAVES);
}

TEST(being_killed_while_writing_loses_nothing)
{
    sw_save *save = open_save(NULL);
    assert_true(sw_save_update(save, add_entry, NULL, NULL));
    pid_t copy = fork();
    if (copy == 0) {
        /* The kernel ends the process at the twentieth byte. */
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, 20});
        sw_save_update(save, add_entry, NULL, NULL);
        _exit(0);
    }
    int status = 0;
    waitpid(copy, &status, 0);
    assert_true(WIFSIGNALED(status));
    assert_true(sw_save_update(open_save(NULL), add_entry, NULL, NULL));
    assert_int_equal(sw_save_count(open_save(NULL), "table/list"), 2);
}

/* The other copy does nothing but save, so wherever the signal finds it is within a save. */
TEST(kill_9_at_any_moment_leaves_a_whole_file_and_no_lock)
{
    int known = 0;
    for (int round = 0; round < 12; round++) {
        int saved[2];
        assert_int_equal(pipe(saved), 0);
        pid_t copy = fork();
        if (copy == 0) {
            sw_save *save = open_save(NULL);
            while (sw_save_update(save, add_entry, NULL, NULL) && write(saved[1], "!", 1) == 1) {
            }
            _exit(1);
        }
        close(saved[1]);
        assert_int_equal(read(saved[0], &(char){0}, 1), 1);
        usleep((useconds_t)round * 97);
        kill(copy, SIGKILL);
        waitpid(copy, NULL, 0);
        close(saved[0]);
        sw_error notice = {0};
        int count = sw_save_count(open_save(&notice), "table/list");
        assert_string_equal(notice.message, "");
        assert_true(count > known);
        known = count;
    }
}

/* Version 1 counted minutes. */
static void add_second(sw_save *save, void *context)
{
    (void)context;
    double unit = sw_save_number(save, "version", 1) < 2 ? 60 : 1;
    sw_save_set_number(save, "time", sw_save_number(save, "time", 0) * unit + 1);
}

TEST(an_edit_can_bring_an_older_document_up_to_date_once)
{
    const char *const older[] = {"{\"version\": 1, \"time\": 2}", "{\"time\": 2}"};
    for (int i = 0; i < SW_COUNT(older); i++) {
        test_write("s.json", older[i]);
        sw_save_desc desc = {test_scratch(""), "s.json", 2};
        for (int second = 1; second <= 2; second++) {
            sw_save *save = sw_save_open(test_arena(), &desc, NULL);
            assert_true(sw_save_update(save, add_second, NULL, NULL));
            assert_int_equal(sw_save_number(save, "time", 0), 120 + second);
        }
    }
}

static sw_save *open_by_hand(const char *text, sw_error *notice)
{
    test_write("s.json", text);
    sw_save_desc desc = {test_scratch(""), "s.json", .by_hand = true};
    return sw_save_open(test_arena(), &desc, notice);
}

TEST(a_mistake_made_by_hand_is_told_and_left_and_costs_only_its_own_value)
{
    static const struct {
        const char *line, *where;
        double y;
    } mistakes[] = {
        {"\"y\": 2,}", "s.json:2:8", 2},
        {"\"y\": 2 \"w\": 0}", "s.json:2:10", 2},
        {"\"y\": 2 // two\n}", "s.json:2:8", 2},
        {"\"y\": 2 /* \"y\": 9, */}", "s.json:2:8", 2},
        {"\"y\": 2}}", "s.json:2:9", 2},
        {"\"y\": 9, \"y\": 2}", "s.json:2:11", 2},
        {"\"y\": 2,5}", "s.json:2:8", -1},
        {"\"y\": 50%}", "s.json:2:8", -1},
        {"\"y\": True}", "s.json:2:9", -1},
        {"y: 2}", "s.json:2:1", -1},
        {"\"y\": 2", "s.json:3:", 2},
        {"\"y: 2}", "s.json:2:", -1},
        {"\"y\": }", "s.json:2:6", -1},
    };
    for (int i = 0; i < SW_COUNT(mistakes); i++) {
        const char *text = sw_arena_format(
            test_arena(), "{\"a\": {\"x\": 1,\n%s,\n \"b\": {\"z\": \"three\"}}", mistakes[i].line);
        sw_error notice = {0};
        sw_save *save = open_by_hand(text, &notice);
        assert_contains(notice.message, mistakes[i].where);
        assert_near(sw_save_number(save, "a/x", -1), 1, 0);
        assert_near(sw_save_number(save, "a/y", -1), mistakes[i].y, 0);
        assert_string_equal(sw_save_text(save, "b/z", mistakes[i].line), "three");
        assert_contains(sw_save_where(save, "a/x"), "s.json:1:8");
        assert_false(sw_save_update(save, add_entry, NULL, &notice));
        assert_contains(notice.message, mistakes[i].where);
        assert_string_equal(text_of("s.json"), text);

        test_write("s.json", "{\"mended\": 1}");
        assert_true(sw_save_update(save, add_entry, NULL, NULL));
        assert_contains(text_of("s.json"), "mended");
    }
    assert_int_equal(sw_file_list(test_arena(), test_scratch("")).count, 1);
}

TEST(while_saves_are_suspended_no_file_changes)
{
    test_write("дом ü/s.json", "{damaged");
    bool earlier = sw_save_suspend(true);
    sw_save *save = open_save(NULL);
    bool updated = sw_save_update(save, add_entry, NULL, NULL);
    sw_save_update_later(save, add_entry, &(int){1}, sizeof(int));
    sw_save_resume(earlier);
    assert_true(updated && sw_save_wait(save, NULL));
    assert_string_equal(text_of("дом ü/s.json"), "{damaged");
    sw_save_update(save, add_entry, NULL, NULL);
    assert_int_equal(sw_save_count(open_save(NULL), "table/list"), 1);
}

TEST(later_updates_show_at_once_keep_their_order_and_are_written_by_the_end)
{
    sw_arena *arena = sw_arena_create(test_arena());
    sw_save *save = sw_save_open(arena, &(sw_save_desc){test_scratch("дом ü"), "s.json"}, NULL);
    assert_true(sw_save_update(open_save(NULL), add_entry, &(int){100}, NULL));
    for (int i = 1; i <= 20; i++) {
        if (i == 10) {
            assert_true(sw_save_update(save, add_entry, &i, NULL));
        } else {
            sw_save_update_later(save, add_entry, &i, sizeof i);
        }
        assert_true(sw_save_poll(save, NULL));
        assert_int_equal(sw_save_number(save, "table/list/0/score", 0), i);
    }
    sw_arena_destroy(arena);
    save = open_save(NULL);
    assert_int_equal(sw_save_count(save, "table/list"), 21);
    for (int i = 0; i < 20; i++) {
        const char *place = sw_arena_format(test_arena(), "table/list/%d/score", i);
        assert_int_equal(sw_save_number(save, place, 0), 20 - i);
    }
}

TEST(a_later_update_that_fails_is_told_and_the_next_catches_up)
{
    const char *obstacle = test_write("дом ü", "in the way");
    sw_save *save = open_save(NULL);
    sw_save_update_later(save, add_entry, &(int){1}, sizeof(int));
    sw_error error = {0};
    assert_false(sw_save_wait(save, &error));
    assert_contains(error.message, "s.json was not saved");
    remove(obstacle);
    assert_true(sw_save_update(save, add_entry, NULL, NULL));
    assert_int_equal(sw_save_count(open_save(NULL), "table/list"), 2);
}

TEST_MAIN(RUN(values_come_back_and_unknown_keys_survive),
          RUN(a_mistake_made_by_hand_is_told_and_left_and_costs_only_its_own_value),
          RUN(while_saves_are_suspended_no_file_changes),
          RUN(later_updates_show_at_once_keep_their_order_and_are_written_by_the_end),
          RUN(a_later_update_that_fails_is_told_and_the_next_catches_up),
          RUN(damaged_files_are_set_aside_and_never_overwritten),
          RUN(a_newer_version_is_left_intact),
          RUN(a_full_disk_leaves_the_old_file_and_the_next_save_catches_up),
          RUN(without_a_usable_home_the_document_lives_in_memory),
          RUN(copies_that_save_at_once_keep_everything),
          RUN(being_killed_while_writing_loses_nothing),
          RUN(kill_9_at_any_moment_leaves_a_whole_file_and_no_lock),
          RUN(an_edit_can_bring_an_older_document_up_to_date_once))
