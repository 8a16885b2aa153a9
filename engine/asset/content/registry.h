/* All that has been asked of a content: where each thing is, what it loaded as, and whether it has
 * changed since. A content and its trackers share one registry. */
#ifndef SWARF_ASSET_REGISTRY_H
#define SWARF_ASSET_REGISTRY_H

#include <stdatomic.h>

#include <swarf/content.h>

#include "asset/content/cache.h"
#include "asset/content/folders.h"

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
    _Atomic(sw_item *) newest;
    bool watched; /* by a thread */
} sw_registry;

/* Makes a version last at least as long as `arena`. */
void sw_version_hold(sw_version *version, sw_arena *arena);

/* See sw_content_create. */
sw_registry *sw_registry_create(sw_arena *arena, const sw_content_desc *desc, sw_error *error);

/* See sw_content_mount. */
bool sw_registry_mount(sw_registry *registry, const char *name, const char *path, sw_error *error);

/* Returns an item, loading it if it is new. Returns NULL for a bad name, or for a missing one that
 * there is no room to watch. */
sw_item *sw_registry_request(sw_registry *registry, sw_item_kind kind, const char *name,
                             sw_error *error);

/* Returns where a file is now, or NULL. The next poll still reports any change. */
const char *sw_registry_find_file(sw_registry *registry, const char *name, sw_error *error);

/* See sw_content_exists. */
bool sw_registry_has(sw_registry *registry, const char *name);

/* See sw_content_watch. */
void sw_registry_watch(sw_registry *registry);

/* See sw_content_poll. */
sw_content_changes sw_registry_poll(sw_registry *registry);

#endif
