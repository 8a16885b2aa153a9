/* Cube maps: the level's reflection probes, captures, and the pictures that looks name. */
#ifndef SWARF_VIEW_RENDER_PROBE_H
#define SWARF_VIEW_RENDER_PROBE_H

#include "view/render/renderer.h"

typedef struct sw_probes sw_probes;

typedef struct sw_probe {
    const sw_gfx_texture *texture; /* or NULL */
    sw_vec4 place[3];              /* as probe_place in surface.glsl */
} sw_probe;

/* Makes an empty set. */
sw_probes *sw_probes_create(sw_arena *arena);

/* Captures the probes again if the level or the look is new, in passes of their own. A level with
 * no probes gets one at the camera. */
void sw_probes_refresh(sw_renderer *renderer, sw_vec3 camera);

/* Returns the cube map that something within `bounds` reflects. */
sw_probe sw_probes_choose(sw_renderer *renderer, const sw_eye *eye, sw_aabb bounds);

/* Returns the cube map in a content image of six faces, or NULL if `name` is NULL or no such. */
const sw_gfx_texture *sw_probes_image(sw_renderer *renderer, const char *name);

#endif
