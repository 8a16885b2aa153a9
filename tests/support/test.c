#include "support/test.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/output.h"

static sw_arena *arena;
static char scratch[256];
static int real_stderr;

void test_begin(const char *filter)
{
    if (filter) {
        cmocka_set_test_filter(filter);
    }
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/swarf-test-%d", temporary ? temporary : "/tmp",
             (int)getpid());
    setenv("XDG_CONFIG_HOME", test_scratch("config"), 1);
    setenv("XDG_DATA_HOME", test_scratch("data"), 1);
    setenv("XDG_CACHE_HOME", test_scratch("cache"), 1);
    /* Compiled shaders outlive a test; compiling them is most of what a rendering test costs. */
    setenv("MESA_SHADER_CACHE_DIR", test_build("shader-cache"), 0);
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    test_clean_up(NULL);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info;
    (void)kind;
    (void)walk;
    return remove(path);
}

int test_clean_up(void **state)
{
    (void)state;
    sw_arena_destroy(arena);
    arena = NULL;
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return 0;
}

void test_between(double value, double low, double high, const char *what, const char *file,
                  int line)
{
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, not between %.9g and %.9g\n", what, value, low, high);
        _fail(file, line);
    }
}

void test_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" lacks \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}

void test_ok(bool ok, const sw_error *error, const char *file, int line)
{
    if (!ok) {
        print_error("%s\n", error->message);
        _fail(file, line);
    }
}

sw_arena *test_arena(void)
{
    if (!arena) {
        arena = sw_arena_create(NULL);
    }
    return arena;
}

const char *test_scratch(const char *name)
{
    assert_true(sw_file_make_folder(scratch, NULL));
    return sw_arena_format(test_arena(), "%s/%s", scratch, name);
}

const char *test_write(const char *name, const char *text)
{
    const char *path = test_scratch(name);
    sw_error error = {0};
    assert_ok(sw_file_write(path, text, strlen(text), &error), &error);
    return path;
}

void test_catch_warnings(void)
{
    int file = open(test_write("warnings", ""), O_WRONLY);
    real_stderr = dup(STDERR_FILENO);
    dup2(file, STDERR_FILENO);
    close(file);
}

const char *test_warnings(void)
{
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    return sw_file_read_text(test_arena(), test_scratch("warnings"), 1 << 20, NULL);
}
