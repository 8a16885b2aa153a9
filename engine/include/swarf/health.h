/* Health, as a component of entities or as a plain struct. */
#ifndef SWARF_HEALTH_H
#define SWARF_HEALTH_H

#include <swarf/ecs.h>

SW_BEGIN

typedef struct sw_health {
    float value, max;
    float shield; /* seconds for which nothing hurts */
    float flash;  /* seconds left of the white flash that shows a hit */
} sw_health;

/* Gives an entity full health, in a battle's `healths` or in an SW_STORE of sw_health. */
sw_health *sw_health_add(sw_store *store, sw_entity entity, float max);

/* Returns the damage that was really taken: none under a shield, and no more than was left. */
float sw_health_hurt(sw_health *health, float damage);

/* Returns the health that was really gained, which is never negative. The dead gain none. */
float sw_health_heal(sw_health *health, float amount);

/* Changes the most that there can be. The living gain what is added, and lose only what no longer
 * fits. */
void sw_health_set_max(sw_health *health, float max);

/* Runs the shield and the flash down by a tick. A battle does so for its store. */
void sw_health_tick(sw_health *health);

/* Returns how much is left, from 0 to 1. */
float sw_health_share(const sw_health *health);

/* Returns the actor's tint that shows a recent hit. */
sw_color sw_health_tint(const sw_health *health);

SW_END

#endif
