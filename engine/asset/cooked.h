/* What the cooker and a game's content agree on: the names of files, and the stamps that tell
 * whether a cooked file is stale. Games need only content.h. */
#ifndef ASSET_COOKED_H
#define ASSET_COOKED_H

#include <swarf/file.h>

SW_BEGIN

/* Raise this whenever the same source would cook to other bytes. */
#define SW_COOKED_VERSION 3

#define SW_COOKED_ENDING ".model"

/* A file that went into a cooked one, or that was looked for and would have. */
typedef struct sw_stamp_source {
    const char *path; /* absolute */
    sw_file_info info;
} sw_stamp_source;

/* What a cooked file was made from, the main source first. */
typedef struct sw_stamp {
    sw_stamp_source *sources;
    int count, capacity;
    int version;
} sw_stamp;

/* Returns the endings of source models, the preferred one first. */
sw_texts sw_cooked_source_endings(void);

/* Returns whether a path ends as a source model does. */
bool sw_cooked_is_source(const char *path);

/* Returns whether it ends as a source model or a cooked one does. */
bool sw_cooked_is_model(const char *path);

/* Returns a path without the ending of its last part. */
char *sw_cooked_stem(sw_arena *arena, const char *path);

/* Returns the path of the regular file `relative` below `folder`, whatever the letter case of its
 * parts, or NULL. */
char *sw_cooked_find(sw_arena *arena, const char *folder, const char *relative);

/* Returns `path` from the root, with the links in its folders resolved. */
char *sw_cooked_absolute(sw_arena *arena, const char *path);

/* Adds a file as it is now, unless it is there already. */
void sw_stamp_add(sw_arena *arena, sw_stamp *stamp, const char *path);

/* Returns whether every source is as it was when it was added. */
bool sw_stamp_holds(const sw_stamp *stamp);

/* Returns the folder that has a stamp, under the same name, for each file cooked into `folder`. */
char *sw_stamp_folder(sw_arena *arena, const char *folder);

/* Returns a stamp from its text, or an empty one if that is damaged. */
sw_stamp sw_stamp_parse(sw_arena *arena, const char *text);

/* Returns a stamp as text. */
char *sw_stamp_format(sw_arena *arena, const sw_stamp *stamp);

/* Returns the stamp of the file `name` in `folder`, or an empty one. */
sw_stamp sw_stamp_read(sw_arena *arena, const char *folder, const char *name);

/* Returns whether the file `name` in `folder` is what cooking `source` would make now. */
bool sw_stamp_is_fresh(sw_arena *arena, const char *folder, const char *name, const char *source);

SW_END

#endif
