/* Drops that lie about, bobbing, until someone comes near and they fly in. */
#ifndef SWARF_PICKUP_H
#define SWARF_PICKUP_H

#include <swarf/battle.h>

SW_BEGIN

typedef struct sw_pickup_kind {
    const char *name;
    const char *model, *effect;
    const char *event; /* when it is taken; its value is `amount` */
    float amount;
    float seconds;              /* for which it lies; zero is for ever */
    float chance;               /* of being dropped */
    const struct sw_item *item; /* for whoever takes it, who must have room for it; or NULL */
} sw_pickup_kind;

typedef SW_LIST_OF(sw_pickup_kind) sw_pickup_kinds;

/* For a table in a file that sw_sim_json reads. */
extern const sw_schema sw_pickup_kind_schema;

/* The component in a battle's `pickups`. */
typedef struct sw_pickup {
    const sw_pickup_kind *kind;
    float age;
    sw_entity taker; /* who is drawing it in, ... */
    float speed;     /* ... and how fast */
} sw_pickup;

/* Puts a pickup on the ground, unless the world is full. */
void sw_pickup_place(sw_battle *battle, const sw_pickup_kind *kind, sw_vec3 at);

/* Puts one at each of the level's entities whose type is the name of one of these kinds. */
void sw_pickup_place_all(sw_battle *battle, const sw_pickup_kinds *kinds);

/* Drops one or none, by the kinds' chances times `luck`; none while 24 are lying about. */
void sw_pickup_drop(sw_battle *battle, const sw_pickup_kinds *kinds, sw_vec3 at, float luck);

/* Has a living combatant draw in those within `reach`, which SW_STAT_MAGNET adds to. Returns the
 * kind of one that has arrived, or NULL. What it gives but its item is the game's business. */
const sw_pickup_kind *sw_pickup_take(sw_battle *battle, sw_entity taker, float reach);

SW_END

#endif
