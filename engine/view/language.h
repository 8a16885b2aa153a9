/* The language that a view speaks. */
#ifndef SWARF_VIEW_LANGUAGE_H
#define SWARF_VIEW_LANGUAGE_H

#include "asset/catalog.h"

typedef struct sw_language {
    sw_content *content;
    sw_arena *arena;
    sw_texts codes; /* of all that there are */

    const char *code; /* the chosen one */
    sw_arena *chosen_arena;
    sw_texts catalogs; /* that serve it */
    bool stale;        /* they have yet to be read */

    const char *loaded_code;
    sw_arena *loaded_arena;
    sw_names *translations; /* NULL for plain English */
} sw_language;

/* Finds the content's languages, and starts in English. */
sw_language sw_language_create(sw_arena *arena, sw_content *content);

/* Chooses the language that suits `wanted`, or the system's if none does. The next update reads its
 * catalogues, anew if it was chosen already. */
void sw_language_choose(sw_language *language, const char *wanted);

/* Reads the catalogues once a browser has fetched them. A faulty one is left out, or keeps its last
 * good version, and `error` says why. */
void sw_language_update(sw_language *language, sw_error *error);

/* The `name_key` of an sw_reader. */
void sw_language_name_key(const sw_reader *reader, const char *name, size_t length, sw_writer *out);

#endif
