#include <swarf/error.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

void sw_assert_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    abort();
}

static void append(sw_error *error, const char *text)
{
    static const char cut[] = "...";
    size_t length = strlen(error->message);
    size_t room = SW_ERROR_SIZE - length;
    if ((size_t)snprintf(error->message + length, room, "%s", text) >= room) {
        memcpy(error->message + SW_ERROR_SIZE - sizeof cut, cut, sizeof cut);
    }
}

/* Text is formatted aside first, because its values may include the message itself. */
bool sw_error_set(sw_error *error, const char *format, ...)
{
    if (error) {
        char text[SW_ERROR_SIZE];
        SW_FORMAT_INTO(text, format);
        error->message[0] = '\0';
        append(error, text);
    }
    return false;
}

bool sw_error_add(sw_error *error, const char *format, ...)
{
    if (error) {
        char text[SW_ERROR_SIZE];
        SW_FORMAT_INTO(text, format);
        append(error, error->message[0] ? "\n" : "");
        append(error, text);
    }
    return false;
}

bool sw_error_prefix(sw_error *error, const char *format, ...)
{
    if (error) {
        char text[SW_ERROR_SIZE];
        SW_FORMAT_INTO(text, format);
        sw_error_set(error, "%s: %s", text, error->message);
    }
    return false;
}

void sw_error_warn(const char *format, ...)
{
    char text[SW_ERROR_SIZE];
    SW_FORMAT_INTO(text, format);
    /* It may quote a stranger's file, which is not to steer the terminal. */
    for (char *at = text; *at; at++) {
        *at = (uint8_t)*at < ' ' && *at != '\n' && *at != '\t' ? '?' : *at;
    }
    fprintf(stderr, "warning: %s\n", text);
}
