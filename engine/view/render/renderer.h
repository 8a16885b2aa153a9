/* The renderer's state, and the steps of a frame that work on it. */
#ifndef SWARF_VIEW_RENDER_RENDERER_H
#define SWARF_VIEW_RENDER_RENDERER_H

#include "view/anim/animator.h"
#include "view/render/governor.h"
#include "view/render/lamps.h"
#include "view/render/look.h"
#include "view/render/queue.h"

#include <swarf/names.h>

enum {
    SW_MAX_GROUNDS = 256
};

/* A piece of scenery that things may stand on. */
typedef struct sw_ground {
    sw_mat4 matrix, inverse;
    sw_aabb bounds;
    const sw_floor *floor;
} sw_ground;

struct sw_renderer {
    sw_arena *arena;
    sw_gfx *gfx;
    sw_content *content;
    sw_governor governor;
    sw_render_pace pace;
    sw_quality quality; /* as the governor has chosen */
    const sw_preset *preset;
    bool full_detail;

    sw_assets *assets;
    sw_looks *looks;
    sw_animator *animator;
    struct sw_surfaces *surfaces;
    struct sw_crowds *crowds;
    struct sw_shadows *shadows;
    struct sw_probes *probes;
    struct sw_sky *sky;
    struct sw_post *post;
    sw_gfx_buffer *frame_block, *instance_buffer, *line_buffer;
    sw_gfx_geometry *no_vertices, *lines;
    sw_gfx_texture *palette_texture;
    sw_names *preloads; /* assets to warm up, by name */

    /* From the last update. */
    const sw_snapshot *previous, *snapshot;
    float fraction;
    float clock;
    sw_asset *level;
    const sw_look *look;
    sw_ground grounds[SW_MAX_GROUNDS];
    int ground_count;

    /* Of the view that is being drawn. */
    sw_queue queue;
    sw_lamps lamps;
    sw_rows *palettes;
    int palette_count;

    sw_mat4 first_person_to_world; /* as it showed in the last frame */
    sw_quat camera_rotation;
};

/* ---- renderer.c ---- */

/* Tells the governor of a frame's seconds, and takes up its choice. */
void sw_renderer_govern(sw_renderer *renderer, float seconds);

/* ---- gather.c ---- */

/* Lists the scenery that actors may stand on. */
void sw_gather_grounds(sw_renderer *renderer);

/* Finds the floor under a point. If there is none, `out` still gets the light to use. */
bool sw_gather_floor(const sw_renderer *renderer, sw_vec3 point, sw_floor_spot *out);

/* Fills the queue, the lamps and the blobs with what an eye sees, and hands them to the device. */
void sw_gather(sw_renderer *renderer, const sw_eye *eye, const sw_render_frame *frame);

/* ---- passes.c ---- */

/* Gives the shaders an eye's matrices and the look. */
void sw_passes_set_eye(sw_renderer *renderer, const sw_eye *eye);

/* Draws the gathered world, up to the late pass, into the present target. */
void sw_passes_draw_world(sw_renderer *renderer, const sw_eye *eye);

#endif
