/* Small jobs on text that ISO C lacks. */
#ifndef SWARF_CORE_TEXT_H
#define SWARF_CORE_TEXT_H

#include <stdarg.h>
#include <string.h>
#include <strings.h>

#include <swarf/file.h>
#include <swarf/math.h>

#include "os/os.h"

/* In a function that takes `format, ...`, prints those into the array `text`. */
#define SW_FORMAT_INTO(text, format)                  \
    do {                                              \
        va_list values;                               \
        va_start(values, format);                     \
        vsnprintf(text, sizeof text, format, values); \
        va_end(values);                               \
    } while (0)

/* Has this thread read and write numbers with a decimal point until the arena ends, whatever locale
 * the program has set. */
static inline void sw_decimal_use_point(sw_arena *arena)
{
    sw_arena_defer(arena, sw_os_restore_locale, sw_os_use_plain_locale());
}

/* Cuts the first line off `*rest`, which is NULL after the last, and returns it. */
static inline char *sw_cut_line(char **rest)
{
    char *line = *rest;
    *rest = line ? strchr(line, '\n') : NULL;
    if (*rest) {
        *(*rest)++ = '\0';
    }
    return line;
}

/* Letter case is ignored, as it is in content names. */
static inline bool sw_starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

/* Reads "#rrggbb" or "#rrggbbaa". Returns false if the text is neither. */
bool sw_color_parse(const char *text, sw_color *out);

/* Converts text that is already in memory as sw_file_read_text does. `label` names it in errors. */
char *sw_file_decode_text(sw_arena *arena, sw_bytes bytes, const char *label, sw_error *error);

/* Returns how many letters must be added, dropped, replaced or swapped with the next to make one
 * name of the other, ignoring case. */
int sw_names_distance(const char *a, const char *b);

/* Returns whether two names are so alike that one may be a typo for the other. */
bool sw_names_alike(const char *a, const char *b);

/* Reads a decimal number whatever the locale. Returns where it ended, or NULL if there is none. */
const char *sw_options_number(const char *text, double *out);

#endif
