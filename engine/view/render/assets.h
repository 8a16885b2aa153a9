/* Models on the device, and what is made of them. */
#ifndef SWARF_VIEW_RENDER_ASSETS_H
#define SWARF_VIEW_RENDER_ASSETS_H

#include "view/render/eye.h"
#include "view/render/floor.h"
#include "view/render/maps.h"
#include "view/render/material.h"

#include <swarf/content.h>

typedef struct sw_halos {
    sw_gfx_geometry *geometry;
    int count;
} sw_halos;

/* Finds a model's lamps. */
sw_halos sw_halos_create(sw_arena *arena, sw_gfx *gfx, const sw_model *model);

/* Adds the halos of a model at `matrix` to the present pass. */
void sw_halos_draw(sw_gfx *gfx, sw_halos halos, const sw_mat4 *matrix, float strength);

/* One entity of a model, for an actor to draw alone. */
typedef struct sw_asset_object {
    struct sw_asset *asset; /* NULL if nothing of it is drawn */
    bool made;
    int update; /* the renderer's, when an actor last stood for it in the level */
} sw_asset_object;

typedef struct sw_asset {
    const sw_model *source; /* as the content has it */
    const sw_model *model;  /* as it is drawn: its morphs at rest, and scenery's edges split */
    sw_arena *arena;        /* emptied when the model is reloaded */
    int number;             /* small, for sorting */
    int update;             /* the renderer's, when it was last compared with the content */
    bool warned;
    sw_gfx_geometry *geometry;
    sw_maps *maps;
    sw_gfx_texture *light_map;
    sw_gfx_texture *morphs;  /* or NULL */
    sw_aabb bounds;          /* in any pose */
    sw_sphere_bounds sphere; /* around them */
    const sw_aabb *runs;     /* of the source; see sw_bounds_of_runs */
    float height;            /* above its origin; never zero */
    float footprint;         /* the radius of its blob shadow */
    bool rigid;              /* no vertex follows more than one joint */
    bool blended;            /* some material is see-through */
    int triangles[SW_MODEL_LODS];
    float lod_errors[SW_MODEL_LODS];
    unsigned warmed; /* the roles in which it has been drawn once; see warm.c */
    int warmed_with; /* the renderer's `material_preloads`, when it was last drawn with them */

    const sw_material **replacements; /* for each of the model's materials, a user's or NULL */
    int replaced_at;                  /* the materials' revision, when those were found */
    float reach;                      /* the farthest that they move a vertex */
    bool replaced;                    /* there are some */

    /* Made when they are first needed. */
    sw_floor *floor;
    sw_halos halos;
    struct sw_crowd_model *crowd_model;
    sw_asset_object *objects; /* by entity */
} sw_asset;

/* Returns an asset, or NULL if `name` is NULL or cannot be loaded. It stays as it is until the
 * renderer's next update. */
sw_asset *sw_assets_get(sw_renderer *renderer, const char *name);

/* Makes an asset of a model that has another's textures. It lasts as long as that one. */
sw_asset *sw_assets_derive(sw_renderer *renderer, const sw_asset *whole, const sw_model *model);

/* Finds the users' materials that replace an asset's own, unless they are known. */
void sw_assets_follow_materials(const sw_materials *materials, sw_asset *asset);

/* Gives an asset short edges, a floor and halos, for use as a level or as scenery. */
void sw_assets_make_scenery(sw_renderer *renderer, sw_asset *asset);

/* Returns the coarsest level of detail that strays less than `allowed` metres. */
int sw_asset_choose_lod(const sw_asset *asset, float allowed);

/* Returns a model that looks the same, with short edges where its entities are, or everywhere if
 * it has none. It shares all else with `model`, and is `model` if no edge needs splitting. */
const sw_model *sw_subdivide(sw_arena *arena, const sw_model *model);

#endif
