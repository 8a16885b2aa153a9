/* Looks: the sun, the sky and the fog, from JSON, and fading from one to the next. */
#ifndef SWARF_VIEW_RENDER_LOOK_H
#define SWARF_VIEW_RENDER_LOOK_H

#include <swarf/content.h>
#include <swarf/names.h>

/* Colours are linear light, with their strengths multiplied in. */
typedef struct sw_look {
    union {
        struct {
            sw_vec3 sun_direction, sun;
            sw_vec3 ambient_sky, ambient_ground;
            sw_vec3 sky_top, sky_horizon, sky_bottom, aurora, sky_sun;
            sw_vec3 fog, rim;
            float stars, clouds;
            float fog_start, fog_end;
            float exposure, bloom, vignette;
            float from_probe, fill, wetness;
            float neutral; /* 1 for that tone curve */
        };
        float numbers[11 * 3 + 11]; /* all of those, for a fade to mix */
    };
    const char *sky_image, *probe_image; /* content names, or NULL */
} sw_look;

typedef struct sw_looks {
    sw_arena *arena;
    sw_content *content;
    sw_names *entries;
    const struct look_entry *entry; /* the goal; NULL has the next update show its look at once */
    const struct look_file *file, *defaults;
    const sw_model *level;
    sw_look from, shown;
    float progress;
    int revision; /* changes whenever the shown look has come to rest on something new */
} sw_looks;

/* Starts out showing the default look. */
sw_looks *sw_looks_create(sw_arena *arena, sw_content *content);

/* Moves towards the look called `name`, or if that is NULL the one beside the level. Either of
 * `level_name` and `level` may be NULL. A change of level is not faded. */
void sw_looks_update(sw_looks *looks, const char *name, const char *level_name,
                     const sw_model *level, float seconds);

#endif
