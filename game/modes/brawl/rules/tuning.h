/* The files in content/brawl/. docs/brawl.md explains their keys. */
#ifndef BRAWL_TUNING_H
#define BRAWL_TUNING_H

#include <swarf/director.h>

#include "rules/pickup.h"
#include "rules/setup.h"

enum {
    BRAWL_MOST_ROOMS = 16,
    BRAWL_LARGEST_WAVE = 50
};

/* One blow. Its name is its clip's, and its times are seconds into that clip. */
typedef struct brawl_move {
    const char *name;
    const char *title; /* finishers have one */
    const char *joint; /* the volume runs from this joint's parent to it */
    float radius;
    float start, end, seconds;
    float dash;  /* the lunge begins this long before `start`; zero means at once, homing */
    float lunge; /* the most metres that it closes */
    float reach; /* the distance between the two that it closes to */
    float rush;  /* speed while active */
    float damage, push;
    int stop;
    bool floors, unblockable;
    const char *ability;       /* cast at the joint, in place of a volume */
    const char *light, *heavy; /* the moves that it chains into */
} brawl_move;

/* The player or a kind of enemy. */
typedef struct brawl_kind {
    const char *name;
    const char *title;
    const char *model;
    float scale, radius, health, speed;

    const char *light, *heavy, *counter;
    float buffer_seconds, counter_seconds, grace_seconds, dodge_speed, room_heal;

    sw_texts moves;
    float block, dodge; /* chances, when the player comes close */
    float poise;        /* damage that it takes before it flinches */
    float distance;     /* at which it hovers */
    int points;
    bool boss;
} brawl_kind;

typedef struct brawl_item_kind {
    const char *name;
    const char *model;
    const char *event; /* when it breaks */
    float mass, damage;
    bool floors;
} brawl_item_kind;

typedef struct brawl_wave {
    sw_texts enemies;
    int when;          /* it comes once no more than this many are standing, ... */
    float boss_health; /* ... or once a boss is down to this share */
} brawl_wave;

typedef struct brawl_room_plan {
    const char *title;
    SW_LIST_OF(brawl_wave) waves;
} brawl_room_plan;

typedef struct brawl_floor_plan {
    const char *title;
    const char *level;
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

typedef struct brawl_moves_file {
    SW_LIST_OF(brawl_move) moves;
} brawl_moves_file;

typedef struct brawl_cast_file {
    brawl_kind player;
    SW_LIST_OF(brawl_kind) enemies;
    SW_LIST_OF(brawl_item_kind) items;
    pickup_kinds pickups;
} brawl_cast_file;

typedef struct brawl_campaign_file {
    sw_token_rules attack, grab;
    float patience, blow_landed, blow_taken, combo_seconds;
    SW_LIST_OF(brawl_tier) tiers;
    brawl_difficulty difficulties[DIFFICULTY_COUNT];
    SW_LIST_OF(brawl_floor_plan) floors;
} brawl_campaign_file;

typedef struct brawl_tuning {
    const sw_abilities *book; /* every floor shares it, so that its events' names outlast them */
    const brawl_moves_file *moves;
    const brawl_cast_file *cast;
    const brawl_campaign_file *campaign;
} brawl_tuning;

/* Loads the files into the run's arena, and checks every name in them. */
bool brawl_tuning_load(brawl_tuning *tuning, sw_sim *sim, sw_error *error);

/* These return NULL for a name that is NULL or unknown. */
const brawl_move *brawl_tuning_move(const brawl_tuning *tuning, const char *name);
const brawl_kind *brawl_tuning_enemy(const brawl_tuning *tuning, const char *name);
const brawl_item_kind *brawl_tuning_item(const brawl_tuning *tuning, const char *name);

#endif
