/* The ground that the fight is on: a level, or for a horde a plain that is as large as it needs. */
#ifndef ARENA_FIELD_H
#define ARENA_FIELD_H

#include "modes/arena/rules/tuning.h"

typedef struct arena_game arena_game;

typedef struct field_tree {
    sw_vec3 foot;
    float radius, height;
} field_tree;

typedef struct field_prop {
    const char *model;
    sw_vec3 position;
    float yaw;
} field_prop;

typedef struct arena_field {
    sw_swarm *swarm;
    sw_aabb bounds;
    sw_vec3 start;
    float start_yaw;
    SW_LIST_OF(sw_vec3) gates;  /* where enemies enter */
    SW_LIST_OF(sw_vec3) caches; /* where supplies appear */
    SW_LIST_OF(field_tree) trees;
    SW_LIST_OF(field_prop) props; /* what a plain is made of */
} arena_field;

#define ARENA_LEVEL "levels/arena"
#define CHASER_RADIUS 0.45f
#define CHASER_HEIGHT 1.5f

/* Finds out the lie of the battle's level, or builds the plain if it has none. */
bool field_create(arena_game *game, sw_error *error);

/* Returns a place on the ground from which the player can be reached, if one can be found between
 * `nearest` and `farthest` metres from `around`; failing that, the nearest that is free. */
sw_vec3 field_random_place(arena_game *game, sw_vec3 around, float nearest, float farthest);

/* Returns how far above a place on a floor the ceiling is, or `most` if that is less. */
float field_headroom(const arena_game *game, sw_vec3 place, float most);

/* Returns whether a point has left the field, sideways or downwards. */
bool field_is_outside(const arena_field *field, sw_vec3 point);

void field_snapshot(const arena_game *game, sw_snapshot *out);

#endif
