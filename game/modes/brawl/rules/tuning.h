/* The files in content/brawl/. docs/brawl.md explains their keys. */
#ifndef BRAWL_TUNING_H
#define BRAWL_TUNING_H

#include <swarf/director.h>
#include <swarf/fighter.h>
#include <swarf/party.h>
#include <swarf/pickup.h>

#include "rules/setup.h"
#include "rules/teams.h"

#define BRAWL_MOST_MOVES 256

/* One blow. Its name is its clip's, and its times are seconds into that clip. */
typedef struct brawl_move {
    const char *name, *title, *joint; /* only finishers have a title */
    float start, end, seconds;
    float dash, lunge, reach, rush;
    float radius, damage, push;
    int stop;
    bool floors, unblockable;
    const sw_ability *ability;
    const struct brawl_move *light, *heavy;
} brawl_move;

/* Where one model has a move's clip, and the ends of its capsule. */
typedef struct brawl_limb {
    const sw_model_clip *clip;
    int root, tip;
} brawl_limb;

typedef struct brawl_hero_kind {
    sw_fighter_desc body;
    brawl_limb limbs[BRAWL_MOST_MOVES]; /* by move */
    const brawl_move *light, *heavy, *counter;
    float buffer_seconds, counter_seconds, grace_seconds, dodge_speed, room_heal;
} brawl_hero_kind;

typedef struct brawl_kind {
    const char *name, *title;
    sw_fighter_desc body;
    brawl_limb limbs[BRAWL_MOST_MOVES]; /* by move */
    SW_LIST_OF(const brawl_move *) moves;
    float block, dodge, poise, distance;
    int points;
    bool boss;
} brawl_kind;

typedef struct brawl_item_kind {
    const char *name, *model, *event;
    float mass, damage;
    bool floors;
    sw_aabb bounds; /* the model's */
    float radius;   /* of the sphere with which it hits and is hit */
} brawl_item_kind;

typedef struct brawl_wave {
    SW_LIST_OF(const brawl_kind *) enemies;
    int when;
    float boss_health;
} brawl_wave;

typedef struct brawl_room_plan {
    const char *title;
    SW_LIST_OF(brawl_wave) waves;
} brawl_room_plan;

typedef struct brawl_floor_plan {
    const char *title, *level;
    SW_LIST_OF(brawl_room_plan) rooms;
} brawl_floor_plan;

typedef struct brawl_tier {
    const char *title;
    int hits;
    float damage;
} brawl_tier;

typedef struct brawl_difficulty {
    float damage, health; /* factors for the enemies' */
} brawl_difficulty;

typedef struct brawl_cast {
    brawl_hero_kind player;
    SW_LIST_OF(brawl_kind) enemies;
    SW_LIST_OF(brawl_item_kind) items;
    sw_pickup_kinds pickups;
} brawl_cast;

typedef struct brawl_campaign {
    sw_token_rules attack, grab;
    float patience, blow_landed, blow_taken, combo_seconds;
    SW_LIST_OF(brawl_tier) tiers;
    brawl_difficulty difficulties[DIFFICULTY_COUNT];
    SW_LIST_OF(brawl_floor_plan) floors;
    sw_party_rules party;
} brawl_campaign;

typedef struct brawl_tuning {
    SW_LIST_OF(brawl_move) moves;
    const brawl_cast *cast;
    const brawl_campaign *campaign;
} brawl_tuning;

/* Reads the files, once the battle is open. Returns NULL if one is faulty. */
const brawl_tuning *brawl_tuning_load(sw_sim *sim, sw_error *error);

#endif
