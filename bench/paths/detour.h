/* The peer: Detour's findPath and findStraightPath on the same polygons. */
#ifndef BENCH_PATHS_DETOUR_H
#define BENCH_PATHS_DETOUR_H

#include <swarf/nav.h>

SW_BEGIN

typedef struct detour detour;

/* Makes one tile of welded convex polygons. Those with more corners than Detour's six are split. */
detour *detour_create(sw_arena *arena, const sw_model_navmesh *mesh);

/* Finds a path as sw_nav_find_path does. */
sw_nav_path detour_find_path(detour *peer, const sw_nav_query *query);

SW_END

#endif
