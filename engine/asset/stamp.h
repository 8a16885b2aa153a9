/* Stamps, which tell whether something would still be made from the same files. */
#ifndef ASSET_STAMP_H
#define ASSET_STAMP_H

#include <swarf/file.h>
#include <swarf/names.h>

SW_BEGIN

/* A file that was read, or a place where one was looked for in vain. */
typedef struct sw_stamp_source {
    const char *path; /* absolute; what follows a "//" in it may be in any letter case */
    sw_file_info info;
} sw_stamp_source;

/* All zero is an empty one. */
typedef struct sw_stamp {
    sw_stamp_source *sources; /* of a cooked file, the main one first */
    int count, capacity;
    sw_names *added;
    int version;   /* of the cooker that made the file; zero if cooking failed */
    uint64_t made; /* the hash of the cooked file; zero if the stamp does not say */
} sw_stamp;

/* Adds a file as it is now, unless it is there already. `stamp` may be NULL. */
void sw_stamp_add(sw_arena *arena, sw_stamp *stamp, const char *path);

/* Searches an absolute `folder` as sw_cooked_find does, and adds the search, whether it finds a
 * file or not. `stamp` may be NULL. */
char *sw_stamp_find(sw_arena *arena, sw_stamp *stamp, const char *folder, const char *relative);

/* Adds the sources of another stamp, as that has them. */
void sw_stamp_join(sw_arena *arena, sw_stamp *stamp, const sw_stamp *other);

/* Returns the path that a source leads to now, or NULL for a search that finds nothing. */
const char *sw_stamp_resolve(sw_arena *arena, sw_stamp_source source);

/* Returns whether every source is as it was when it was added. */
bool sw_stamp_holds(sw_arena *scratch, const sw_stamp *stamp);

/* Returns a stamp from its text, or an empty one if that is damaged. */
sw_stamp sw_stamp_parse(sw_arena *arena, const char *text);

/* Returns a stamp as text. */
char *sw_stamp_format(sw_arena *arena, const sw_stamp *stamp);

/* Returns where the stamp of the file `name` in `folder` is kept; for "", where all of them are. */
char *sw_stamp_path(sw_arena *arena, const char *folder, const char *name);

/* Returns the stamp of the file `name` in `folder`, or an empty one. */
sw_stamp sw_stamp_read(sw_arena *arena, const char *folder, const char *name);

/* Returns whether the file `name` in `folder` is what cooking `source` would make now. */
bool sw_stamp_is_fresh(sw_arena *arena, const char *folder, const char *name, const char *source);

SW_END

#endif
