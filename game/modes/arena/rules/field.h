/* The ground that the fight is on: a level, or for a horde a plain that is as large as it needs. */
#ifndef ARENA_FIELD_H
#define ARENA_FIELD_H

#include "modes/arena/rules/tuning.h"

typedef struct field_tree {
    sw_vec3 foot;
    float radius, height;
} field_tree;
SW_DESCRIBE(field_tree, foot, SW_WITHIN(radius, 0, 10), SW_WITHIN(height, 0, 30));

/* Nothing in it changes during a run. */
typedef struct arena_field {
    sw_battle *battle;
    const arena_tuning *tuning;
    sw_horde *chasers;
    sw_swarm *ground; /* theirs */
    sw_aabb bounds;
    sw_vec3 start;
    float start_yaw;
    SW_LIST_OF(field_tree) trees;
    SW_LIST_OF(sw_transform) obstacles; /* of a plain */
} arena_field;

#define PLAIN_TILE 40.0f
#define SMALLEST_PLAIN 120.0f
#define FENCE_THICKNESS 4.0f

/* Finds out the lie of the battle's level, or builds the plain if it has none. */
bool field_create(arena_field *self, sw_battle *battle, const arena_tuning *tuning,
                  sw_error *error);

/* Returns how far above a place on a floor the ceiling is, or `most` if that is less. */
float field_headroom(const arena_field *self, sw_vec3 place, float most);

/* Finds what is straight below a point. Returns whether there is anything. */
bool field_floor(const arena_field *self, sw_vec3 above, sw_vec3 *floor);

/* Returns whether a point has left the field, sideways or downwards. */
bool field_is_outside(const arena_field *self, sw_vec3 point);

#endif
