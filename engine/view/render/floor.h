/* The floors of a level or a piece of scenery, on a grid: their heights, for blob shadows, and
 * their baked light, for whatever stands on them. Any number of storeys may share a cell. */
#ifndef SWARF_VIEW_RENDER_FLOOR_H
#define SWARF_VIEW_RENDER_FLOOR_H

#include <swarf/model.h>

typedef struct sw_floor sw_floor;

typedef struct sw_floor_cell {
    float height;
    int next;         /* the cell's next storey, or zero */
    uint8_t light[4]; /* as in a light map */
    bool baked;       /* otherwise `light` means nothing */
} sw_floor_cell;

typedef struct sw_floor_spot {
    float height;
    sw_vec2 slope; /* rise for each metre along x and z */
    sw_vec3 light;
    float sun; /* the share of it that arrives */
} sw_floor_spot;

/* Collects the triangles that face up. */
sw_floor *sw_floor_create(sw_arena *arena, const sw_model *model);

/* Returns the storey under a point in the cell that holds it, or NULL. */
const sw_floor_cell *sw_floor_nearest(const sw_floor *floor, sw_vec3 point);

/* Finds the floor under a point, smoothly between cells. Where no light is baked it has
 * `unbaked` and all of the sun. */
bool sw_floor_sample(const sw_floor *floor, sw_vec3 point, sw_vec3 unbaked, sw_floor_spot *out);

#endif
