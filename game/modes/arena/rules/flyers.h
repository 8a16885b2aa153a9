/* Flyers keep their distance, moving between random points in the air, and shoot in bursts. */
#ifndef ARENA_FLYERS_H
#define ARENA_FLYERS_H

#include "modes/arena/rules/players.h"

#define FLYER_RADIUS 0.85f

typedef enum flyer_state {
    FLYER_ROAMING,
    FLYER_AIMING,
    FLYER_FIRING,
    FLYER_FALLING
} flyer_state;

/* Its health is what it can take before it falls. */
typedef struct flyer {
    const flyer_kind *kind;
    flyer_state state;
    float seconds; /* in this state */
    float speed;
    sw_vec3 velocity;
    sw_vec3 waypoint;
    sw_vec3 aim;
    int shots_left;
    float since_shot, since_entry;
} flyer;
SW_DESCRIBE(flyer, SW_REF(kind, flyer_kind), SW_WITHIN(state, 0, FLYER_FALLING), seconds,
            SW_WITHIN(speed, 0, 1e4), velocity, waypoint, aim, SW_WITHIN(shots_left, 0, 1e4),
            SW_SHOWN(since_shot), SW_SHOWN(since_entry));

typedef struct arena_flyers {
    const arena_field *field;
    const arena_players *players;
    sw_store *store;
    sw_director *director; /* they take turns to shoot */
} arena_flyers;
SW_DESCRIBE(arena_flyers, SW_FIXED(field), SW_FIXED(players), store, director);

arena_flyers flyers_create(const arena_players *players);

/* Makes a flyer above a place on the ground. Returns the zero entity if the world is full. */
sw_entity flyers_spawn(arena_flyers *flyers, const flyer_kind *kind, sw_vec3 place, strength might);

/* Call it after the physics has stepped. */
void flyers_tick(arena_flyers *flyers);

/* Has those that can see no player enter again, at places from which they can. */
void flyers_regroup(arena_flyers *flyers);

/* Has one that was killed fall as a body, to explode where it lands. */
void flyers_down(arena_flyers *flyers, flyer *self);

/* Returns whether a flyer's aim no longer follows its target. */
bool flyer_is_locked(const flyer *self);

/* Returns where its shots start. */
sw_vec3 flyer_muzzle(const flyer *self, sw_vec3 position);

#endif
