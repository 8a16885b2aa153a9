/* Small jobs on text that ISO C lacks. */
#ifndef SWARF_CORE_TEXT_H
#define SWARF_CORE_TEXT_H

#include <string.h>

#include <swarf/arena.h>

#include "os/os.h"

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

#endif
