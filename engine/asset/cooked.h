/* What the cooker and a game's content agree on: the names of files, how they are found, and how
 * the tool is run. Games need only content.h. */
#ifndef ASSET_COOKED_H
#define ASSET_COOKED_H

#include <swarf/file.h>

#include "os/os.h"

SW_BEGIN

/* Raise this whenever the same source would cook to other bytes. */
#define SW_COOKED_VERSION 12

#define SW_COOKED_ENDING ".model"

/* What the file beside a source model has in place of the model's ending. */
#define SW_SIDECAR_ENDING ".model.json"

/* The ending of a translation, and what cooking adds to that. */
#define SW_CATALOG_SOURCE ".po"
#define SW_CATALOG_ENDING ".catalog"

/* Returns the endings of source models, the preferred one first. */
sw_texts sw_cooked_source_endings(void);

/* Returns whether a path ends as a source model does. */
bool sw_cooked_is_source(const char *path);

/* Returns whether it ends as a source model or a cooked one does. */
bool sw_cooked_is_model(const char *path);

/* Returns whether it ends as a source sound does: a WAV, FLAC or MP3 file. */
bool sw_cooked_is_sound(const char *path);

/* Returns whether it is a source sound or a translation, which keeps its name when it is cooked. */
bool sw_cooked_keeps_name(const char *path);

/* Returns the name that a source cooks to: NAME.model, NAME.wav.ogg, NAME.po.catalog. */
const char *sw_cooked_output(sw_arena *arena, const char *source);

/* Returns a path without the ending of its last part. */
char *sw_cooked_stem(sw_arena *arena, const char *path);

/* Returns a file's name in the content: a model's has no ending, a WebP picture's is ".png", and a
 * cooked sound's or translation's is its source's. */
const char *sw_cooked_name(sw_arena *arena, const char *file);

/* Returns a folder's first entry in byte order after `last` that is `part` in any letter case. */
const char *sw_cooked_next_spelling(sw_arena *arena, const char *folder, const char *part,
                                    const char *last);

/* Returns the path of the regular file `relative` below `folder`, whatever the letter case of its
 * parts, or NULL. */
char *sw_cooked_find(sw_arena *arena, const char *folder, const char *relative);

/* Returns `path` from the root, with the links in its folders resolved. */
char *sw_cooked_absolute(sw_arena *arena, const char *path);

/* Does what sw_os_run does, with the texts in `arena` and without their last line ends. A first
 * argument with no slash is looked for on PATH. Fails only if the program cannot be started. */
bool sw_process_run(sw_arena *arena, const char *const *arguments, sw_os_result *out,
                    sw_error *error);

SW_END

#endif
