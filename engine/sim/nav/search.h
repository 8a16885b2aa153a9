/* The search for shortest paths, and the landmarks that guide it. */
#ifndef SIM_NAV_SEARCH_H
#define SIM_NAV_SEARCH_H

#include "sim/nav/mesh.h"

typedef struct sw_nav_search sw_nav_search;

/* Where a path bends, from the goal back to the start: at a fan, or by a leap, whose numbers
 * follow those of the fans. */
typedef struct sw_nav_bends {
    const int *items;
    int count;
} sw_nav_bends;

/* Makes the working memory for a mesh. */
sw_nav_search *sw_nav_search_create(sw_arena *arena, const sw_nav *nav);

/* Searches between two places that a path joins. The bends last until the next search. */
sw_nav_status sw_nav_search_path(const sw_nav *nav, sw_nav_spot start, sw_nav_spot goal,
                                 bool walks_only, sw_nav_bends *bends);

/* Measures the walk from a place to every fan of its island. Gives up, and returns false, after
 * `*steps` steps; those that it takes are subtracted. */
bool sw_nav_search_all(const sw_nav *nav, sw_nav_spot start, int64_t *steps);

/* Returns what that search found for a fan, or infinity. */
double sw_nav_search_distance(const sw_nav *nav, int fan);

/* Chooses landmarks and measures the walks to them, while every gate is open. Returns NULL if the
 * mesh is too small to need them. */
sw_nav_bearings *sw_nav_take_bearings(const sw_nav *nav, sw_arena *arena);

#endif
