/* Flyers keep their distance, moving between random points in the air, and shoot in bursts. */
#ifndef ARENA_FLYERS_H
#define ARENA_FLYERS_H

#include "modes/arena/rules/field.h"

typedef enum flyer_state {
    FLYER_ROAMING,
    FLYER_AIMING,
    FLYER_FIRING,
    FLYER_FALLING
} flyer_state;

typedef struct flyer {
    const flyer_kind *kind;
    flyer_state state;
    float seconds; /* in this state */
    sw_vec3 velocity;
    sw_vec3 waypoint;
    sw_vec3 aim;
    int shots_left;
    sw_playback clip;
} flyer;

void flyers_create(arena_game *game);

/* Makes a flyer above a place on the ground. Returns the zero entity if the world is full. */
sw_entity flyers_spawn(arena_game *game, const flyer_kind *kind, sw_vec3 place);

/* Call it after the physics has stepped. */
void flyers_tick(arena_game *game);

/* Has the flyers that cannot see the player enter again, at places from which they can. */
void flyers_regroup(arena_game *game);

void flyers_hit(arena_game *game, const sw_hit *hit);

void flyers_snapshot(const arena_game *game, sw_snapshot *out);

#endif
