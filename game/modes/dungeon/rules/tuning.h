/* The files in content/dungeon/, as docs/dungeon.md explains them. */
#ifndef DUNGEON_TUNING_H
#define DUNGEON_TUNING_H

#include <swarf/dialogue.h>
#include <swarf/fighter.h>
#include <swarf/item.h>
#include <swarf/party.h>
#include <swarf/pickup.h>

#include "rules/setup.h"

enum {
    SLOT_WRENCH = 0,
    SLOT_DASH = 5,
    SLOT_COUNT = 6,
    SLOT_PULSE = SW_CASTER_SLOTS - 1, /* an elite's; those before it hold a foe's moves */
    MOST_PHASES = 8,
};

enum {
    TRAIT_WRENCH = 1 << 0,
    TRAIT_VENT = 1 << 1,
    TRAIT_BASIC = 1 << 2, /* the hero's first skill, whatever its name */
};

typedef struct dungeon_skill {
    const char *name, *icon;
    const char *card; /* shown when it unlocks */
    uint64_t trait;
    const sw_ability *ability;
    int level;
} dungeon_skill;

typedef struct dungeon_loot {
    sw_item item;
    /* Version 1's keys, which are turned into the item's changes and reactions. */
    const char *skill;
    const sw_ability *adds;
    sw_ability_boost boost;
    float health, luck, leech;
} dungeon_loot;

typedef struct dungeon_hero_tuning {
    sw_fighter_desc body;
    float health_per_level, damage_per_level;
    float repair; /* share of full health a second, while nothing hunts the heroes */
    float energy, recharge, energy_per_hit;
    SW_LIST_OF(int) levels; /* the experience at which each ends */
    SW_LIST_OF(dungeon_skill) skills;
    SW_LIST_OF(dungeon_loot) loot;
    sw_criticals criticals;
    sw_status_kinds statuses;
    sw_pickup_kinds drops;
} dungeon_hero_tuning;

typedef struct dungeon_move {
    const sw_ability *ability;
    const struct dungeon_kind *summons;
    const char *clip, *event;
    float range, windup, recover;
    float scatter; /* if not zero, the casts fall at and this far round the hero */
    int casts, phase;
} dungeon_move;

typedef struct dungeon_phase {
    float below, haste;
    const char *scene;
} dungeon_phase;

typedef struct dungeon_kind {
    const char *name, *title, *scene;
    sw_fighter_desc body;
    const sw_ability *death;
    float notice, keep_away;
    int experience, brood;
    bool explodes; /* its first move is its last */
    SW_LIST_OF(dungeon_move) moves;
    SW_LIST_OF(dungeon_phase) phases; /* only a boss has any */
} dungeon_kind;

typedef struct dungeon_elite {
    const char *name, *title;
    const sw_ability *pulse;
    sw_color color;
    float health, haste;
} dungeon_elite;

typedef struct dungeon_pack {
    const char *name;
    SW_LIST_OF(const dungeon_kind *) kinds;
} dungeon_pack;

typedef struct dungeon_foe_tuning {
    SW_LIST_OF(dungeon_kind) kinds;
    SW_LIST_OF(dungeon_elite) elites;
    SW_LIST_OF(dungeon_pack) packs;
    const sw_ability *vent;
} dungeon_foe_tuning;

typedef struct dungeon_strength {
    float health, damage;
} dungeon_strength;

typedef struct dungeon_floor {
    const char *level, *title, *scene;
    SW_LIST_OF(const dungeon_pack *) packs;
    dungeon_strength strength;
    int experience, loot; /* for a practice run that starts here */
} dungeon_floor;

typedef struct dungeon_campaign {
    SW_LIST_OF(dungeon_floor) floors;
    dungeon_strength difficulties[DIFFICULTY_COUNT];
    sw_party_rules party;
} dungeon_campaign;

typedef struct dungeon_tuning {
    const dungeon_hero_tuning *hero;
    const dungeon_foe_tuning *foes;
    const dungeon_campaign *campaign;
} dungeon_tuning;

#endif
