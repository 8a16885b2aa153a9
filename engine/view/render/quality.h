/* What each quality preset does. */
#ifndef SWARF_VIEW_RENDER_QUALITY_H
#define SWARF_VIEW_RENDER_QUALITY_H

#include <swarf/render.h>

enum {
    SW_PRESET_SCALES = 3
};

typedef struct sw_preset {
    int max_pixels; /* unless zero, a larger picture is drawn smaller and stretched */
    float scales[SW_PRESET_SCALES]; /* of that width and height, as frames get slower */
    int samples;                    /* of multisampling */
    int bloom_levels;      /* zero for no bloom, and then the surfaces apply the tone curve */
    int shadow_size;       /* of the shadow map; zero leaves only blobs */
    float detail_distance; /* metres of the full surface path */
    bool full_surfaces;    /* otherwise only polished scenery and first person have that path */
    float lod_pixels;      /* how far a coarser mesh may stray on the screen */
    int crowd_triangles;   /* beyond this many, the farthest members become impostors */
    int blobs;             /* the most in a frame */
    float halos;           /* the strength of the billboards around lamps */
} sw_preset;

/* Returns a preset's settings. */
const sw_preset *sw_quality_preset(sw_quality quality);

#endif
