/* Health, as a component of a battle's entities or as a plain struct. */
#ifndef RULES_HEALTH_H
#define RULES_HEALTH_H

#include <swarf/ecs.h>

typedef struct health {
    float value, max;
    float shield; /* seconds for which nothing hurts */
    float flash;  /* seconds left of the white flash that shows a hit */
} health;

sw_store *health_store_create(sw_world *world);

/* Gives an entity full health. */
health *health_add(sw_store *store, sw_entity entity, float max);

/* Returns the damage that was really taken: none under a shield, and no more than was left. */
float health_hurt(health *self, float damage);

/* Returns the health that was really gained. The dead gain none. */
float health_heal(health *self, float amount);

void health_tick(health *self);

/* Returns how much is left, from 0 to 1. */
float health_share(const health *self);

/* Returns the actor's tint that shows a recent hit. */
sw_color health_tint(const health *self);

void health_hash(sw_hash *hash, const void *component);

#endif
