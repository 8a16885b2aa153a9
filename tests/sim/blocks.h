/* Building blocks for the physics worlds of tests. */
#ifndef TESTS_SIM_BLOCKS_H
#define TESTS_SIM_BLOCKS_H

#include "support/test.h"

#include <swarf/physics.h>

/* Returns an empty world in the test's arena. */
sw_physics *blocks_world(void);

/* Returns a world whose floor, at height zero, is two triangles that reach `reach` each way. */
sw_physics *blocks_floor(float reach);

/* Adds a static box between two corners. */
sw_body blocks_box(sw_physics *physics, sw_vec3 low, sw_vec3 high);

/* Adds a static wedge between two corners that rises towards +X, as a hull or as a mesh. */
sw_body blocks_ramp(sw_physics *physics, sw_shape_type type, sw_vec3 low, sw_vec3 high);

/* Adds four walls, as a mesh with no thickness, `reach` from the origin. */
void blocks_walls(sw_physics *physics, float reach, float height);

/* Steps the world. */
void blocks_run(sw_physics *physics, int ticks);

/* Returns a random point within `reach` of the origin along each axis. */
sw_vec3 blocks_point(sw_random *random, float reach);

#endif
