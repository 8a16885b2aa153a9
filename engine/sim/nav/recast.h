/* The seam between the baker and Recast, which is C++. */
#ifndef SIM_NAV_RECAST_H
#define SIM_NAV_RECAST_H

#include <swarf/nav.h>

SW_BEGIN

/* Something in the way, as three corners for each triangle. */
typedef struct sw_nav_solid {
    sw_vec3 *corners;
    int count;
    bool convex; /* its inside is filled, so nobody can stand there */
    bool fence;  /* nobody stands on it */
} sw_nav_solid;

typedef struct sw_recast_input {
    const sw_nav_solid *solids;
    int solid_count;
    sw_aabb bounds;
    float cell_height;
    sw_nav_desc agent; /* with every default filled in */
} sw_recast_input;

/* Finds the floor's polygons, which share no points. Heights are rounded up to whole cells.
 * Returns false if the level is more than Recast can hold. */
bool sw_recast_bake(sw_arena *arena, const sw_recast_input *input, sw_model_navmesh *out);

SW_END

#endif
