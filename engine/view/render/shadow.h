/* Shadows of what moves: the sun's shadow map near the camera, and blobs on the floor. Those of a
 * level are in its light map. */
#ifndef SWARF_VIEW_RENDER_SHADOW_H
#define SWARF_VIEW_RENDER_SHADOW_H

#include "view/render/renderer.h"

typedef struct sw_shadows sw_shadows;

typedef struct sw_shadow_map {
    sw_mat4 matrix; /* from the world to the texture */
    const sw_gfx_texture *texture;
    float texel; /* in metres */
} sw_shadow_map;

/* Makes room for blobs. The map is made when a preset first needs it. */
sw_shadows *sw_shadows_create(sw_arena *arena, sw_gfx *gfx);

/* Forgets the blobs. */
void sw_shadows_clear(sw_shadows *shadows);

/* Returns whether something out of view may cast a shadow into it. */
bool sw_shadows_may_show(const sw_eye *eye, sw_vec3 center, float radius);

/* Adds the blob of something at `position`, if the preset has room. */
void sw_shadows_add_blob(sw_renderer *renderer, sw_vec3 position, float radius,
                         const sw_floor_spot *floor, float opacity);

/* Draws the queue's casters into the map, in a pass of its own. */
void sw_shadows_draw_map(sw_renderer *renderer, const sw_eye *eye);

/* Returns the map as it was last drawn. */
const sw_shadow_map *sw_shadows_map(const sw_shadows *shadows);

/* Darkens the present pass with the blobs. */
void sw_shadows_draw_blobs(sw_renderer *renderer);

/* Draws a blob of no size, and a batch into the map to no effect. That ends the present pass. */
void sw_shadows_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch);

#endif
