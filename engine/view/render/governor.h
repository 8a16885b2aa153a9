/* Chooses the preset and the render scale from how long frames take.
 *
 * The choices are the rungs of a ladder: each preset at each of its scales, the dearest first. */
#ifndef SWARF_VIEW_RENDER_GOVERNOR_H
#define SWARF_VIEW_RENDER_GOVERNOR_H

#include <swarf/render.h>

enum {
    SW_PRESET_SCALES = 3,
    SW_GOVERNOR_RUNGS = (SW_QUALITY_HIGH + 1) * SW_PRESET_SCALES,
    SW_GOVERNOR_FRAMES = 30 /* the most that go into one judgement */
};

typedef struct sw_preset {
    int max_pixels; /* unless zero, a larger picture is drawn smaller and stretched */
    float scales[SW_PRESET_SCALES]; /* of that width and height, as frames get slower */
    int samples;                    /* of multisampling */
    int bloom_levels;               /* zero for no bloom, and then surfaces take the cheap path */
    int shadow_size;                /* of each cascade of the shadow map; zero leaves only blobs */
    float shadow_radius;            /* metres, of the widest cascade */
    float detail_distance; /* metres within which scenery is subdivided and may be polished */
    int lamps;             /* the most in a frame */
    float lod_pixels;      /* how far a coarser mesh may stray on the screen */
    int crowd_triangles;   /* beyond this many, the farthest members become impostors */
    int blobs;             /* the most in a frame */
    float halos;           /* the strength of the billboards around lamps */
} sw_preset;

/* By sw_quality. */
extern const sw_preset sw_presets[];

typedef struct sw_governor {
    int rung;
    int top, bottom; /* the rungs that it may use */

    /* The seconds of each frame since the last judgement, the least first. */
    float frames[SW_GOVERNOR_FRAMES];
    int frame_count;
    float elapsed; /* about how long those took */

    float stay;                      /* seconds for which frames have been in time on this rung */
    float calm;                      /* seconds for which frames have had time to spare */
    int failures[SW_GOVERNOR_RUNGS]; /* how often each has proved too slow */

    int fell_from;   /* while it is stepping down: the rung that it started on ... */
    float fell_at;   /* ... and the seconds of a frame there; otherwise zero */
    float tolerated; /* seconds of a frame that drawing less does not shorten, or zero */
} sw_governor;

/* Starts at the full size of `quality`. An `automatic` one may use every rung below; any other
 * keeps to its preset, and scales only `low`. */
sw_governor sw_governor_make(sw_quality quality, bool automatic);

/* Takes note of a frame. `seconds` are as in sw_render_frame. */
void sw_governor_note(sw_governor *governor, sw_render_pace pace, float seconds);

/* Returns the preset to use. */
sw_quality sw_governor_quality(const sw_governor *governor);

/* Returns which of the preset's scales to use. */
int sw_governor_step(const sw_governor *governor);

#endif
