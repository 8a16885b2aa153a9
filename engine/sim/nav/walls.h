/* What is solid in a level, for links to keep clear of. It needs no physics world. */
#ifndef SWARF_SIM_NAV_WALLS_H
#define SWARF_SIM_NAV_WALLS_H

#include <swarf/collide.h>
#include <swarf/model.h>

typedef struct sw_nav_walls sw_nav_walls;

/* Gathers the colliders that are not loose. */
sw_nav_walls *sw_nav_walls_create(sw_arena *arena, const sw_model *level);

/* Returns the share of a move that a capsule can make. */
float sw_nav_walls_sweep(const sw_nav_walls *walls, sw_capsule capsule, sw_vec3 move);

#endif
