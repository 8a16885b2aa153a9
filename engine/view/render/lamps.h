/* A frame's point and spot lights, and which of them each draw gets. */
#ifndef SWARF_VIEW_RENDER_LAMPS_H
#define SWARF_VIEW_RENDER_LAMPS_H

#include "view/render/eye.h"

#include <swarf/model.h>

enum {
    SW_FRAME_LAMPS = 128,
    SW_DRAW_LAMPS = 8, /* on the cheap path */
};

/* The layout matches lighting.glsl. */
typedef struct sw_lamp {
    sw_vec4 place; /* w: 1 / range squared */
    sw_vec4 color; /* w: the cone's offset */
    sw_vec4 axis;
} sw_lamp;

/* The most telling first. Start with a capacity. */
typedef struct sw_lamps {
    sw_lamp lamps[SW_FRAME_LAMPS];
    sw_sphere_bounds reaches[SW_FRAME_LAMPS];
    float ranks[SW_FRAME_LAMPS];
    int count, capacity;
} sw_lamps;

/* Keeps a light if it can be seen and is among the most telling. */
void sw_lamps_add(sw_lamps *lamps, const sw_eye *eye, const sw_light *light);

/* Does so for each of a level's lights that is not in its light map. */
void sw_lamps_add_level(sw_lamps *lamps, const sw_eye *eye, const sw_model *level);

/* Fills in the lamps that reach a box, with dark ones after them. Returns how many do. */
int sw_lamps_choose(const sw_lamps *lamps, sw_aabb box, sw_lamp chosen[SW_DRAW_LAMPS]);

/* Gives the full path all of the lamps, through a uniform block. */
void sw_lamps_upload(const sw_lamps *lamps, sw_gfx *gfx, sw_gfx_buffer *block);

#endif
