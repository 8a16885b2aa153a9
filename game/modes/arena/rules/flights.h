/* Chasers that have been thrown. The first few hundred are rigid bodies that crash into each other
 * and can be shot; the rest fly ballistically. Survivors get up and rejoin the swarm. */
#ifndef ARENA_FLIGHTS_H
#define ARENA_FLIGHTS_H

#include "modes/arena/rules/field.h"

enum {
    MOST_RIGID_FLIGHTS = 200,
    MOST_FLIGHTS = 4096
};

typedef struct flight {
    sw_member member;
    sw_entity entity;   /* which has the rigid body, or zero */
    sw_transform place; /* of the chaser's middle */
    sw_vec3 velocity, spin;
    float age;
    float fuse; /* seconds until a wreck bursts */
} flight;

typedef struct arena_flights {
    flight *items;
    int count;
    sw_store *riders; /* the member that an entity stands for */
} arena_flights;

void flights_create(arena_game *game);

/* Throws a walking member. */
void flights_throw(arena_game *game, sw_member member, sw_vec3 velocity);

/* Applies a hit if it struck a rigid flight. Returns whether it did. */
bool flights_hit(arena_game *game, const sw_hit *hit);

/* Call it after the physics has stepped. */
void flights_tick(arena_game *game);

/* Returns where the origin of the chaser's model is. */
sw_vec3 flight_feet(const flight *self);

/* Returns its yaw, pitch and roll. */
sw_vec3 flight_angles(const flight *self);

void flights_hash(const arena_game *game, sw_hash *hash);

#endif
