/* A battle on the starter's yard, with a hero and enemies, for tests of characters and combat. */
#ifndef TESTS_RING_H
#define TESTS_RING_H

#include "support/test.h"

#include <swarf/fighter.h>
#include <swarf/item.h>
#include <swarf/pickup.h>

enum {
    HEROES = 1 << 0,
    ENEMIES = 1 << 1
};

/* Traits. */
enum {
    FIRE = 1 << 0,
    GUN = 1 << 1
};

typedef struct ring_file {
    sw_status_kinds statuses;
    sw_criticals criticals;
    sw_pickup_kinds pickups;
    SW_LIST_OF(sw_item) items;
    sw_fighter_desc tuning;
} ring_file;

typedef struct ring_enemy {
    sw_fighter body;
    bool chasing; /* the hero, over the navmesh */
} ring_enemy;

typedef struct ring {
    sw_battle battle;
    const ring_file *file;
    sw_fighter hero; /* its slots are the blaster, with the trait GUN, and the grenade */
    sw_intent intent;
    sw_store *enemies;
    int kills;
} ring;

/* Starts a run with `json` as its file. With a NULL `error`, failing fails the test. */
ring *ring_start(const char *json, sw_error *error);

/* Adds an enemy of 100 health that walks on the navmesh. */
ring_enemy *ring_add(ring *game, sw_vec3 at, sw_fighter_desc desc);

void ring_play(ring *game, int ticks);

/* Applies a hit from one fighter to another at once. */
sw_wound ring_hit(ring *game, const sw_fighter *from, const sw_fighter *to, sw_hit hit);

#endif
