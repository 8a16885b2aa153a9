/* What the content's files share. A content and its trackers have one registry. */
#ifndef SWARF_ASSET_REGISTRY_H
#define SWARF_ASSET_REGISTRY_H

#include <stdatomic.h>

#include <swarf/content.h>

#include "asset/stamp.h"

/* ---- The stack of folders and mounted files: from names to paths ---- */

enum {
    SW_FOLDERS_MAX = 4
};

typedef struct sw_folders {
    const char *game;                  /* whose share/ was looked for */
    const char *paths[SW_FOLDERS_MAX]; /* the lowest first */
    int count;
    int installed;    /* so many of the lowest came with the program, and do not change */
    sw_names *mounts; /* absolute paths by name, in any letter case */
} sw_folders;

/* Refuses a name that could lead out of a folder. */
bool sw_folders_check_name(const char *name, sw_error *error);

/* Returns the path of the topmost file of this name, or NULL. `stamp`, unless it is NULL, gets
 * each place that was looked at and may change. */
const char *sw_folders_find_file(const sw_folders *folders, sw_arena *arena, const char *name,
                                 sw_stamp *stamp);

/* Returns whether a name ends as a model's file does, and is not that of a mounted file. */
bool sw_folders_has_model_ending(const sw_folders *folders, const char *name);

/* Returns the path of the topmost model of this name, cooked or not, in the same way. */
const char *sw_folders_find_model(const sw_folders *folders, sw_arena *arena, const char *name,
                                  sw_stamp *stamp);

/* See sw_content_list. */
sw_texts sw_folders_list(const sw_folders *folders, sw_arena *arena, const char *folder,
                         const char *ending);

/* Says that `name` is missing, and which of the names with `ending` is most like it. */
void sw_folders_explain(const sw_folders *folders, const char *name, const char *ending,
                        sw_error *error);

/* ---- Cooking source models and sounds on demand, into the user's cache ---- */

typedef struct sw_cache {
    sw_arena *arena;
    const char *game;
    const char *tool;
    const char *folder; /* chosen when it is first needed */
} sw_cache;

/* Returns the model that `source` cooks to, or NULL. Either way `stamp`, which is made in
 * `scratch`, lists the files that were read or looked for. */
sw_model *sw_cache_model(sw_cache *cache, sw_arena *arena, const char *source, sw_arena *scratch,
                         sw_stamp *stamp, sw_error *error);

/* Reads the file that a sound or a translation cooks to. */
bool sw_cache_file(sw_cache *cache, sw_arena *arena, const char *source, size_t limit,
                   sw_bytes *out, sw_error *error);

/* ---- All that has been asked for: where it is, what it loaded as, whether it has changed ---- */

typedef enum sw_item_kind {
    SW_ITEM_FILE,
    SW_ITEM_IMAGE,
    SW_ITEM_MODEL,
    SW_ITEM_KINDS
} sw_item_kind;

/* A model or an image as one save of its file had it. It ends when the last holder lets go. */
typedef struct sw_version {
    sw_arena *arena;
    const void *loaded;
    uint64_t hash;
    int holders;
    bool kept; /* for as long as the registry lasts */
} sw_version;

/* Something that has been asked for, and is watched from then on. */
typedef struct sw_item {
    const char *name;
    sw_item_kind kind;
    const char *path;    /* NULL while there is no such file */
    sw_version *version; /* the last good one, or NULL */
    const char *problem; /* why the last load failed, or NULL */

    /* The watching thread sees only these. */
    _Atomic(const char *) stamp; /* as text that never changes; NULL if no file can matter */
    atomic_bool suspect;         /* the thread found that the stamp does not hold */
    struct sw_item *older;
} sw_item;

typedef struct sw_registry {
    sw_arena *arena;
    sw_arena *scratch; /* emptied by each look-up */
    sw_arena *changes; /* emptied by each poll */
    sw_folders folders;
    sw_cache cache;
    bool modified;
    int missing; /* items that were not there when they were first asked for */
    int revision;
    sw_names *items[SW_ITEM_KINDS];
    sw_json_audit *audit; /* NULL unless the content is being checked */
    sw_names *warnings;   /* the set of those that sw_content_expect has given */
    _Atomic(sw_item *) newest;
    bool watched; /* by a thread */
} sw_registry;

struct sw_content {
    sw_registry *registry;
    sw_content *peek; /* the handle that holds nothing */
    sw_arena *arena;  /* only a tracker has these */
    sw_names *read;   /* the readings, by their hashes as text */
    sw_names *held;   /* the versions, by their addresses as text */
    sw_names *later;  /* the models that were only made sure of */
    uint64_t sum;
    struct sw_numbers *numbers; /* NULL unless they are wanted */
};

/* Makes a version last at least as long as `arena`. */
void sw_version_hold(sw_version *version, sw_arena *arena);

/* Returns an item, loading it if it is new. Returns NULL for a bad name, or for a missing one that
 * there is no room to watch. */
sw_item *sw_registry_request(sw_registry *registry, sw_item_kind kind, const char *name,
                             sw_error *error);

/* Returns where a file is now, or NULL. The next poll still reports any change. */
const char *sw_registry_find_file(sw_registry *registry, const char *name, sw_error *error);

#endif
