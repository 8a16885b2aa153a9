/* What the cooker and a game's content agree on: the names of files, and how they are found. Games
 * need only content.h. */
#ifndef ASSET_COOKED_H
#define ASSET_COOKED_H

#include <swarf/file.h>

SW_BEGIN

/* Raise this whenever the same source would cook to other bytes. */
#define SW_COOKED_VERSION 5

#define SW_COOKED_ENDING ".model"

/* Returns the endings of source models, the preferred one first. */
sw_texts sw_cooked_source_endings(void);

/* Returns whether a path ends as a source model does. */
bool sw_cooked_is_source(const char *path);

/* Returns whether it ends as a source model or a cooked one does. */
bool sw_cooked_is_model(const char *path);

/* Returns a path without the ending of its last part. */
char *sw_cooked_stem(sw_arena *arena, const char *path);

/* Returns a file's name in the content: a model's has no ending, and a WebP picture's is ".png". */
const char *sw_cooked_name(sw_arena *arena, const char *file);

/* Returns the path of the regular file `relative` below `folder`, whatever the letter case of its
 * parts, or NULL. */
char *sw_cooked_find(sw_arena *arena, const char *folder, const char *relative);

/* Returns `path` from the root, with the links in its folders resolved. */
char *sw_cooked_absolute(sw_arena *arena, const char *path);

SW_END

#endif
