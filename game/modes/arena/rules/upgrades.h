/* The choice of one upgrade in three between rounds, and what has been chosen. */
#ifndef ARENA_UPGRADES_H
#define ARENA_UPGRADES_H

#include "modes/arena/rules/field.h"
#include "rules/offer.h"

enum {
    MOST_LISTED = 16 /* of those that have been taken */
};

typedef struct arena_upgrades {
    float stats[STAT_COUNT];
    int taken[MOST_UPGRADES];
    offer offer;
    /* The upgrade whose ability is in each of the caster's slots, or NULL. */
    const upgrade_kind *gadgets[SW_CASTER_SLOTS];
    const char *list_gauges[MOST_LISTED];
} arena_upgrades;

void upgrades_create(arena_game *game);

/* Lays out a choice, unless every upgrade has been taken. */
void upgrades_offer(arena_game *game);

/* Takes the command's choice, or the first after a long wait. */
void upgrades_choose(arena_game *game, int choice);

void upgrades_snapshot(const arena_game *game, sw_snapshot *out);

void upgrades_hash(const arena_game *game, sw_hash *hash);

#endif
