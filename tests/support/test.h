/* What every test includes: cmocka, a few more assertions, and places to keep things. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include <swarf/file.h>
#include <swarf/math.h>

/* Defines a test. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Defines main from a list of RUN(name). An argument picks tests by a pattern such as "jump*". */
#define RUN(name) cmocka_unit_test_teardown(name, test_clean_up)
#define TEST_MAIN(...)                                    \
    int main(int argc, char **argv)                       \
    {                                                     \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        test_begin(argc > 1 ? argv[1] : NULL);            \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }

#define assert_between(value, low, high) \
    test_between((double)(value), (low), (high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) \
    assert_between(value, (double)(expected) - (tolerance), (double)(expected) + (tolerance))
#define assert_vec3_near(value, expected, tolerance) \
    assert_between(glms_vec3_distance((value), (expected)), 0, tolerance)
#define assert_contains(text, part) test_contains((text), (part), __FILE__, __LINE__)
/* Fails with the error's message unless `result` is true or a pointer. */
#define assert_ok(result, error) test_ok((result) ? true : false, (error), __FILE__, __LINE__)

void test_begin(const char *filter);
int test_clean_up(void **state);
void test_between(double value, double low, double high, const char *what, const char *file,
                  int line);
void test_contains(const char *text, const char *part, const char *file, int line);
void test_ok(bool ok, const sw_error *error, const char *file, int line);

/* Returns an arena that ends with the present test. */
sw_arena *test_arena(void);

/* Returns a path in a folder that ends with the present test. The XDG folders are there too. */
const char *test_scratch(const char *name);

/* Writes text to test_scratch(name) and returns that path. */
const char *test_write(const char *name, const char *text);

/* Sends standard error to a file until test_warnings, which returns what was written. */
void test_catch_warnings(void);
const char *test_warnings(void);

/* Return paths in the checkout and in the build folder. */
const char *test_source(const char *name);
const char *test_build(const char *name);

/* Returns a path in the outside test data, or skips the test if that is absent. */
const char *test_data(const char *name);

#endif
