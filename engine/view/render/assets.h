/* Models on the device, by name. They follow the content's reloads. */
#ifndef SWARF_VIEW_RENDER_ASSETS_H
#define SWARF_VIEW_RENDER_ASSETS_H

#include "view/render/eye.h"
#include "view/render/floor.h"
#include "view/render/halo.h"

#include <swarf/content.h>

typedef struct sw_assets sw_assets;

typedef struct sw_asset {
    const sw_model *source; /* as the content has it */
    const sw_model *model;  /* as it is drawn */
    sw_arena *arena;        /* emptied when the model is reloaded */
    int number;             /* small, for sorting */
    sw_gfx_geometry *geometry;
    sw_gfx_texture **textures;
    sw_gfx_texture *light_map;
    sw_aabb bounds;          /* in any pose */
    sw_sphere_bounds sphere; /* around them */
    float height;            /* above its origin; never zero */
    float footprint;         /* the radius of its blob shadow */
    bool rigid;              /* no vertex follows more than one joint */
    bool blended;            /* some material is see-through */
    int triangles[SW_MODEL_LODS];
    float lod_errors[SW_MODEL_LODS];
    unsigned warmed; /* the roles in which it has been drawn once; see warm.h */

    /* Made when they are first needed. */
    sw_floor *floor;
    sw_halos halos;
    struct sw_crowd_model *crowd_model;
} sw_asset;

/* Makes an empty set whose geometry takes its instances from `instances`. */
sw_assets *sw_assets_create(sw_arena *arena, sw_gfx *gfx, sw_content *content,
                            sw_gfx_buffer *instances);

/* Has each asset compared with the content again when it is next asked for. Until then, those
 * handed out stay as they are. */
void sw_assets_next_frame(sw_assets *assets);

/* Returns an asset, or NULL if `name` is NULL or cannot be loaded. */
sw_asset *sw_assets_get(sw_assets *assets, const char *name);

/* Gives an asset short edges, a floor and halos, for use as a level or as scenery. */
void sw_assets_make_scenery(sw_assets *assets, sw_asset *asset);

/* Returns the coarsest level of detail that strays less than `allowed` metres. */
int sw_asset_choose_lod(const sw_asset *asset, float allowed);

/* Returns texture `index` of an asset, or NULL for -1. */
sw_gfx_texture *sw_asset_texture(const sw_asset *asset, int index);

#endif
