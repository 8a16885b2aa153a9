/* Looks: the sun, the sky and the fog, from JSON, and fading from one to the next. */
#ifndef SWARF_VIEW_RENDER_LOOK_H
#define SWARF_VIEW_RENDER_LOOK_H

#include <swarf/content.h>

/* Colours are linear light, with their strengths multiplied in. */
typedef struct sw_look {
    sw_vec3 sun_direction, sun;
    sw_vec3 ambient_sky, ambient_ground;
    sw_vec3 sky_top, sky_horizon, sky_bottom, aurora;
    sw_vec3 fog, rim;
    float stars, clouds;
    float fog_start, fog_end;
    float exposure, bloom;
    const char *sky_image, *probe_image; /* content names, or NULL */
} sw_look;

typedef struct sw_looks sw_looks;

/* Starts out showing the default look. */
sw_looks *sw_looks_create(sw_arena *arena, sw_content *content);

/* Has the next update show its look at once. */
void sw_looks_reset(sw_looks *looks);

/* Moves towards the look called `name`, or if that is NULL the one beside the level. Either of
 * `level_name` and `level` may be NULL. A change of level is not faded. */
void sw_looks_update(sw_looks *looks, const char *name, const char *level_name,
                     const sw_model *level, float seconds);

/* Returns the look to draw with. */
const sw_look *sw_looks_shown(const sw_looks *looks);

/* Returns a number that changes whenever the shown look has come to rest on something new. */
int sw_looks_revision(const sw_looks *looks);

#endif
