/* Finds the words of a game that its .po files are to hold, for `swarf translate` and `swarf
 * check`.
 */
#ifndef TOOL_WORDS_WORDS_H
#define TOOL_WORDS_WORDS_H

#include "asset/catalog.h"

/* A content folder, on top of its game's content. */
typedef struct words_project {
    sw_arena *arena;
    sw_content *content;
    const char *folder; /* absolute */
    bool has_code;      /* it lies in its game's CMake project */
} words_project;

typedef struct words_message {
    const char *id;
    const char *file; /* where it was found first */
} words_message;

/* Lists the content names of the folder's own .po files, the engine's first. */
sw_texts words_list_files(const words_project *project);

/* Cooks and reads a .po file that is anywhere on disk. Returns NULL with all its faults. */
sw_catalog *words_read(sw_arena *arena, const char *path, sw_error *error);

/* Returns a table, by sw_words_key, of the words_message for each text in the content and the code
 * that the .po files beside `name` serve. Returns NULL if a source is faulty. */
sw_names *words_gather(const words_project *project, const char *name, sw_error *error);

/* Adds a message to such a table, unless it is there. */
void words_add(sw_arena *arena, sw_names *found, const char *id, const char *file);

/* Returns those that belong in the .po file `name`, which has `own` so far: the gathered ones and
 * those of the engine or the game below, without what they translate into this language. */
sw_names *words_wanted(const words_project *project, const sw_names *gathered, const char *name,
                       const sw_catalog *own);

/* Returns a line for each fault and gap in the folder's translations. */
sw_texts words_check(const words_project *project);

#endif
