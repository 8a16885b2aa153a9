/* Convex hulls as triangles. */
#ifndef SIM_PHYSICS_HULL_H
#define SIM_PHYSICS_HULL_H

#include <swarf/arena.h>
#include <swarf/math.h>

SW_BEGIN

/* Returns three points for each triangle of the hull around `points`, counter-clockwise seen from
 * outside, and sets `corner_count` to their number. */
sw_vec3 *sw_hull_triangles(sw_arena *arena, const sw_vec3 *points, int count, int *corner_count);

SW_END

#ifdef __cplusplus
#include <vector>

/* Finds those of `points` that are corners of their hull, and three indices of corners for each of
 * its triangles. There must be at least one point. */
void sw_hull_compute(const sw_vec3 *points, int count, std::vector<sw_vec3> &corners,
                     std::vector<int> &indices);
#endif

#endif
