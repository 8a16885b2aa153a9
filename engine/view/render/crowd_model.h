/* What a model needs to be drawn by the thousand: its clips baked into a texture of palettes, and
 * an atlas of pictures of it from all sides, for impostors. */
#ifndef SWARF_VIEW_RENDER_CROWD_MODEL_H
#define SWARF_VIEW_RENDER_CROWD_MODEL_H

#include "view/render/renderer.h"

enum {
    SW_CROWD_MODEL_CLIPS = 64,
    SW_IMPOSTOR_CLIPS = 16, /* later clips borrow the pictures of the first */
    SW_IMPOSTOR_SIDES = 16,
    SW_IMPOSTOR_PHASES = 8,
};

typedef struct sw_crowd_model_clip {
    const sw_model_clip *clip; /* NULL for the rest pose */
    int first;                 /* its first frame's palette */
    int frames;
    int atlas_row;
} sw_crowd_model_clip;

typedef struct sw_crowd_model {
    sw_arena *arena;
    sw_crowd_model_clip clips[SW_CROWD_MODEL_CLIPS];
    int clip_count;
    sw_gfx_texture *palettes;
    sw_gfx_texture *atlas;
    int atlas_rows;
    sw_vec3 center;  /* of a picture, in the model's space */
    float half_size; /* of a picture, in metres */
    /* Of each cell, packed. A CPU rasteriser pays for clear pixels too, so they are cut off. */
    float margins[SW_IMPOSTOR_CLIPS * SW_IMPOSTOR_PHASES * SW_IMPOSTOR_SIDES];
} sw_crowd_model;

/* Bakes an asset's crowd model anew, in passes of its own, if it lacks any of a crowd's clips. */
void sw_crowd_model_prepare(sw_renderer *renderer, sw_asset *asset, const sw_crowd *crowd);

/* Returns the baked clip of this name, or failing that the first. */
const sw_crowd_model_clip *sw_crowd_model_find(const sw_asset *asset, const char *name);

#endif
