/* Errors from bad data. A function that can fail returns false or NULL and fills the sw_error
 * that it was handed, which may be NULL. A message names the file, the place and the cause. */
#ifndef SWARF_ERROR_H
#define SWARF_ERROR_H

#include <swarf/base.h>

SW_BEGIN

enum {
    SW_ERROR_SIZE = 4096
};

/* Start with `sw_error error = {0};`. Several problems take a line each. */
typedef struct sw_error {
    char message[SW_ERROR_SIZE];
} sw_error;

/* Replaces the message. Returns false, so that a caller can `return sw_error_set(...)`. */
bool sw_error_set(sw_error *error, const char *format, ...) SW_PRINTF(2);

/* Adds a problem as a new line. Returns false. */
bool sw_error_add(sw_error *error, const char *format, ...) SW_PRINTF(2);

/* Puts "context: " before the message. Returns false. */
bool sw_error_prefix(sw_error *error, const char *format, ...) SW_PRINTF(2);

/* Writes "warning: ..." and a newline to standard error. */
void sw_error_warn(const char *format, ...) SW_PRINTF(1);

/* Exit statuses. */
enum {
    SW_EXIT_DONE = 0,
    SW_EXIT_FAILED = 1,
    SW_EXIT_USAGE = 2
};

SW_END

#endif
