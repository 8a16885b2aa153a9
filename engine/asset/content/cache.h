/* Cooking source models on demand, into the user's cache. */
#ifndef SWARF_ASSET_CACHE_H
#define SWARF_ASSET_CACHE_H

#include <swarf/model.h>

#include "asset/stamp.h"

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

#endif
