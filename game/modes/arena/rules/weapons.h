/* A player's guns and grenade. */
#ifndef ARENA_WEAPONS_H
#define ARENA_WEAPONS_H

#include "modes/arena/rules/tuning.h"

/* The caster's slot after the guns'. */
enum {
    SLOT_GRENADE = WEAPON_COUNT
};

typedef struct arena_weapons {
    const loadout *loadout;
    int player; /* whose commands they obey */
    int slot;
    float switching; /* seconds until that gun is out */
} arena_weapons;
SW_DESCRIBE(arena_weapons, SW_FIXED(loadout), SW_FIXED(player),
            SW_WITHIN(slot, 0, WEAPON_COUNT - 1), switching);

arena_weapons weapons_create(const loadout *arms, sw_fighter *owner);

/* Returns the gun that is in hand. */
const weapon_kind *weapons_gun(const arena_weapons *self);

/* Returns where the line of aim starts, for a yaw and a pitch. */
sw_vec3 weapons_sight(const arena_weapons *self, const sw_fighter *owner, float yaw, float pitch);

/* Switches and fires them as their player commands. */
void weapons_tick(arena_weapons *self, sw_fighter *owner);

#endif
