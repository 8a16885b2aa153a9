/* What reaches the disk, and where a user's folders are. */
#include "support/test.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <swarf/save.h>

/* A line for each sync: the name of what was synced, and "+" if the document was in place. */
static sw_error syncs;
static const char *document;

static int note_sync(int descriptor)
{
    char link[64];
    char path[PATH_MAX];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    const char *name = realpath(link, path) ? sw_file_name(path) : "?";
    sw_error_add(&syncs, "%s%s", sw_file_ends_with(name, ".tmp") ? "contents" : name,
                 document && sw_file_stat(document).exists ? "+" : "");
    return 0;
}

/* These take the place of the C library's. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int fsync(int descriptor)
{
    return note_sync(descriptor);
}

int fdatasync(int descriptor)
{
    return note_sync(descriptor);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void set_one(sw_save *save, void *context)
{
    (void)context;
    sw_save_set_number(save, "one", 1);
}

TEST(a_first_save_syncs_its_new_folders_its_contents_and_then_its_name)
{
    test_write("home/other", "");
    sw_save *save =
        sw_save_open(test_arena(), &(sw_save_desc){test_scratch("home/a/b"), "s.json"}, NULL);
    document = test_scratch("home/a/b/s.json");
    syncs = (sw_error){0};
    assert_true(sw_save_update(save, set_one, NULL, NULL));
    document = NULL;
    assert_string_equal(syncs.message, "home\na\ncontents\nb+");
}

static int mode_of(const char *name)
{
    struct stat info;
    assert_int_equal(stat(test_scratch(name), &info), 0);
    return (int)(info.st_mode & 0777);
}

TEST(relative_variables_are_ignored_and_a_users_folders_are_private)
{
    static const struct {
        const char *variable, *usual;
    } kinds[] = {[SW_USER_CONFIG] = {"XDG_CONFIG_HOME", "home/.config"},
                 [SW_USER_DATA] = {"XDG_DATA_HOME", "home/.local/share"},
                 [SW_USER_CACHE] = {"XDG_CACHE_HOME", "home/.cache"}};
    sw_arena *arena = test_arena();
    umask(022);
    setenv("HOME", test_scratch("home"), 1);
    test_write("home/work/file", "");
    for (sw_user_folder kind = SW_USER_CONFIG; kind <= SW_USER_CACHE; kind++) {
        const char *usual = sw_arena_format(arena, "%s/game", kinds[kind].usual);
        setenv(kinds[kind].variable, "relative/path", 1);
        assert_string_equal(sw_file_user_folder(arena, kind, "game"), test_scratch(usual));
        test_write(sw_arena_format(arena, "%s/deeper/file", usual), "");
        assert_int_equal(mode_of(kinds[kind].usual), 0700);
        assert_int_equal(mode_of(usual), 0700);
    }
    assert_int_equal(mode_of("home/.local"), 0700);
    assert_int_equal(mode_of("home/work"), 0755);
}

TEST_MAIN(RUN(a_first_save_syncs_its_new_folders_its_contents_and_then_its_name),
          RUN(relative_variables_are_ignored_and_a_users_folders_are_private))
