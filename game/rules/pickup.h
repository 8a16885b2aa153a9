/* Things that lie about, bobbing, until the player comes near and they fly in. */
#ifndef RULES_PICKUP_H
#define RULES_PICKUP_H

#include <swarf/battle.h>

#include "rules/teams.h"

typedef struct pickup_kind {
    const char *name; /* what the mode knows it by */
    const char *model, *effect;
    const char *event; /* when it is taken; its value is `amount` */
    float amount;
    float seconds; /* for which it lies; zero is for ever */
    float chance;  /* of being dropped */
} pickup_kind;

typedef SW_LIST_OF(pickup_kind) pickup_kinds;

extern const sw_schema pickup_kind_schema;

typedef struct pickup {
    const pickup_kind *kind;
    float age;
    float speed; /* towards the player, once drawn */
} pickup;

sw_store *pickups_create(sw_battle *fight);

/* Puts a pickup on the ground, unless the world is full. */
void pickups_place(sw_store *pickups, sw_battle *fight, const pickup_kind *kind, sw_vec3 at);

/* Drops one pickup or none, by the kinds' chances times `luck`. */
void pickups_drop(sw_store *pickups, sw_battle *fight, const pickup_kinds *kinds, sw_vec3 at,
                  float luck);

/* Ages them, and draws those within `reach` to the player's feet. Returns the kind of one that
 * has arrived, or NULL. */
const pickup_kind *pickups_tick(sw_store *pickups, sw_battle *fight, sw_vec3 player, float reach);

void pickups_snapshot(const sw_store *pickups, const sw_battle *fight, sw_snapshot *out);

#endif
