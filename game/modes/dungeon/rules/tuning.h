/* The files in content/dungeon/, as docs/dungeon.md explains them. */
#ifndef DUNGEON_TUNING_H
#define DUNGEON_TUNING_H

#include "rules/pickup.h"
#include "rules/status.h"

#include <swarf/dialogue.h>

#include "rules/setup.h"

enum {
    SLOT_WRENCH = 0,
    SLOT_DASH = 5,
    SLOT_COUNT = 6,
    MOST_LOOT = 30,
    MOST_MOVES = SW_CASTER_SLOTS - 1, /* the last slot is an elite's */
};

typedef struct dungeon_skill {
    const char *name, *ability, *icon;
    const char *card; /* shown when it unlocks */
    int level;
    const sw_ability *cast;
} dungeon_skill;

typedef struct dungeon_critical {
    const char *name;
    float chance, damage;
} dungeon_critical;

typedef struct dungeon_loot {
    const char *name, *title, *text, *icon;
    const char *skill, *becomes, *adds;
    sw_ability_boost boost;
    float health, luck, leech;
    int slot;
    const sw_ability *replacement, *extra;
} dungeon_loot;

typedef struct dungeon_hero_tuning {
    float health, health_per_level, damage_per_level;
    float repair; /* share of full health a second, while nothing hunts the hero */
    float energy, recharge, energy_per_hit;
    float speed, dash_speed, dash_seconds;
    SW_LIST_OF(int) levels; /* experience from each to the next */
    SW_LIST_OF(dungeon_skill) skills;
    SW_LIST_OF(dungeon_critical) criticals;
    SW_LIST_OF(dungeon_loot) loot;
    pickup_kinds drops;
    status_kinds statuses;
} dungeon_hero_tuning;

typedef struct dungeon_move {
    const char *ability, *clip, *event, *summons;
    float range, windup, recover;
    float scatter; /* if not zero, the casts fall at and this far round the hero */
    int casts, phase;
    const sw_ability *cast;
    const struct dungeon_kind *summoned;
} dungeon_move;

typedef struct dungeon_phase {
    float below, haste;
    const char *scene;
} dungeon_phase;

typedef struct dungeon_kind {
    const char *name, *title, *model, *death, *scene;
    float health, speed, gait, scale, radius, height, mass, notice, keep_away;
    int experience, brood;
    bool explodes; /* its first move is its last */
    SW_LIST_OF(dungeon_move) moves;
    SW_LIST_OF(dungeon_phase) phases; /* only a boss has any */
    const sw_ability *death_cast;
} dungeon_kind;

typedef struct dungeon_elite {
    const char *name, *title, *pulse;
    sw_color color;
    float health, haste;
    const sw_ability *pulse_cast;
} dungeon_elite;

typedef struct dungeon_pack {
    const char *name;
    sw_texts kinds;
} dungeon_pack;

typedef struct dungeon_foe_tuning {
    SW_LIST_OF(dungeon_kind) kinds;
    SW_LIST_OF(dungeon_elite) elites;
    SW_LIST_OF(dungeon_pack) packs;
    const char *vent;
    const sw_ability *vent_cast;
} dungeon_foe_tuning;

typedef struct dungeon_strength {
    float health, damage;
} dungeon_strength;

typedef struct dungeon_chapter {
    const char *level, *title, *scene;
    sw_texts packs;
    dungeon_strength strength;
    int experience, loot; /* for a practice run that starts here */
} dungeon_chapter;

typedef struct dungeon_campaign {
    SW_LIST_OF(dungeon_chapter) floors;
    dungeon_strength difficulties[DIFFICULTY_COUNT];
} dungeon_campaign;

typedef struct dungeon_tuning {
    const sw_battle *fight;
    const sw_dialogue *story;
    const dungeon_hero_tuning *hero;
    const dungeon_foe_tuning *foes;
    const dungeon_campaign *campaign;
} dungeon_tuning;

/* Reads the list of floors alone, without checking the names in it. */
const dungeon_campaign *dungeon_campaign_load(sw_sim *sim, sw_error *error);

/* Reads all the files. They point into the battle's abilities, so each floor has its own. */
bool dungeon_tuning_load(dungeon_tuning *tuning, sw_arena *arena, sw_error *error);

/* These return NULL for an unknown name. */
const dungeon_kind *dungeon_find_kind(const dungeon_tuning *tuning, const char *name);
const dungeon_pack *dungeon_find_pack(const dungeon_tuning *tuning, const char *name);

#endif
