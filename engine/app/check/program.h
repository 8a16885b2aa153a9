/* The names that a game's code spells out. Rules may ask for a model or emit an event at any tick,
 * so no trial run meets them all; but each is a string in the program, or comes from a format. */
#ifndef SWARF_APP_CHECK_PROGRAM_H
#define SWARF_APP_CHECK_PROGRAM_H

#include <swarf/file.h>
#include <swarf/names.h>

typedef struct sw_program {
    sw_names *names;   /* a set of the strings that look like names */
    sw_names *formats; /* and one of those like "spawn.%s" */
    char *text;        /* all strings, a line each */
    char *lower;       /* the same in lower case */
} sw_program;

/* Gathers the strings of the running program, and those in quotes in `sources`. Returns NULL if the
 * program cannot be read. */
sw_program *sw_program_read(sw_arena *arena, sw_texts sources);

/* Returns whether the program has this word, or one of its formats makes it from its other words,
 * those in the set `words`, and numbers. */
bool sw_program_says(const sw_program *program, const sw_names *words, const char *word);

/* Returns the same for a content name, in any letter case. */
bool sw_program_names(const sw_program *program, const sw_names *words, const char *name);

#endif
