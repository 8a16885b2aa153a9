/* Arena's numbers, as read from content/arena/. docs/arena.md describes the keys. */
#ifndef ARENA_TUNING_H
#define ARENA_TUNING_H

#include <swarf/director.h>
#include <swarf/fighter.h>
#include <swarf/horde.h>
#include <swarf/item.h>
#include <swarf/names.h>
#include <swarf/party.h>
#include <swarf/pickup.h>

#include "rules/setup.h"
#include "rules/teams.h"

enum {
    WEAPON_COUNT = 3,
    MOST_MOVES = 12,
    MOST_WAVE_ENTRIES = 32,
    MOST_PULSES = 32
};

/* In the order of arena_traits. */
enum {
    TRAIT_BLAST = 1 << 0,
    TRAIT_SHELL = 1 << 1,
    TRAIT_GUN = 1 << 2,
    TRAIT_GRENADE = 1 << 3
};

/* Health for a kill. Unlike an item's reaction, it counts what chains and crashes kill. */
#define STAT_LEECH SW_STAT_GAME

extern const char *const arena_traits[];
extern const sw_stat arena_stats[];

typedef struct weapon_kind {
    const char *title, *icon, *model;
    const sw_ability *ability;
} weapon_kind;

typedef struct loadout {
    SW_LIST_OF(weapon_kind) weapons;
    const sw_ability *grenade;
    float zoom; /* of the camera */
} loadout;

typedef struct weapons_file {
    loadout standard, horde;
} weapons_file;

typedef struct player_file {
    sw_fighter_desc body;
    float energy, recharge;
    float magnet;
    float overdrive_rate;
    sw_status_kinds statuses;
    sw_pickup_kinds pickups;
    sw_critical critical;
} player_file;

typedef struct flyer_kind {
    const char *name, *model;
    float health, speed;
    float falls_at; /* the share of health at which it loses lift */
    sw_vec2 distance, height;
    float rest, windup;
    float lock; /* seconds before firing for which its aim is fixed */
    float lead; /* how much of the player's motion it allows for */
    int burst;
    bool aim_line;
    int points;
    const sw_ability *ability, *crash;
    const char *windup_event;
} flyer_kind;

/* A move's action is the state that it starts. */
typedef enum spider_state {
    SPIDER_WAITING, /* stalking a player, or perched; the state from which moves are chosen */
    SPIDER_SHOOTING,
    SPIDER_SLAMMING,
    SPIDER_SEEKING_TREE,
    SPIDER_POUNCING,
    SPIDER_CLIMBING,
    SPIDER_DYING,
} spider_state;

typedef enum spider_place {
    ANYWHERE,
    ON_GROUND,
    ON_TREE
} spider_place;

/* A move is open to the spider while all its ranges hold. */
typedef struct spider_move {
    const char *name;
    spider_state action;
    spider_place place;
    sw_vec2 health, distance, seconds;
    float weight, cooldown;
    const char *clip, *event;
    const sw_ability *ability;
} spider_move;

typedef struct spider_kind {
    const char *title, *model;
    float health, speed, climb_speed;
    float think_seconds, windup, attack_seconds, pounce_seconds;
    int points;
    const sw_ability *death;
    SW_LIST_OF(spider_move) moves;
} spider_kind;

typedef struct enemies_file {
    SW_LIST_OF(sw_chaser_kind) chasers;
    SW_LIST_OF(flyer_kind) flyers;
    spider_kind spider;
    sw_token_rules flyer_turns;
    float friendly_fire; /* multiplies what machines do to each other */
    float crash_damage;  /* for each m/s of a collision */
} enemies_file;

/* Multipliers of the enemies' numbers. */
typedef struct strength {
    float health, speed, damage;
} strength;

typedef struct difficulty {
    strength enemies;
    float budget, score;
} difficulty;

typedef struct wave_entry {
    const char *name; /* of a chaser or a flyer */
    int from_round;
    float cost, weight, horde_weight;
    int most;             /* alive at once; zero is any number */
    const char *headline; /* for the banner of its first round, or NULL */
    const sw_chaser_kind *chaser;
    const flyer_kind *flyer;
    const char *spawn_event;
} wave_entry;

typedef struct waves_file {
    float budget, budget_growth;
    strength growth; /* added shares a round */
    float top_speed; /* the largest that the speed's multiplier gets */
    SW_LIST_OF(float) pulses;
    float pulse_seconds;
    int boss_every;
    float boss_budget;
    float repair; /* share of health given back after a round */
    float horde_round_seconds;
    float chain_seconds;
    int top_multiplier;
    SW_LIST_OF(wave_entry) enemies;
    difficulty difficulties[DIFFICULTY_COUNT];
    sw_party_rules party, horde_party;
} waves_file;

typedef struct upgrade_kind {
    sw_item item;
    bool rounds_only; /* a horde's weapons would gain nothing by it */
    /* The keys "ability" and "when", a short form of the item's one reaction. */
    sw_reaction gadget;
} upgrade_kind;

typedef struct upgrades_file {
    SW_LIST_OF(upgrade_kind) upgrades;
} upgrades_file;

typedef struct arena_tuning {
    sw_sim *sim;
    player_file *player;
    const enemies_file *enemies;
    const waves_file *waves;
    const upgrades_file *upgrades;
    /* What the setup picks. */
    int horde; /* chasers to keep alive, or zero */
    const loadout *loadout;
    const difficulty *difficulty;
} arena_tuning;

/* Reads all five files, and lists the problems of each. `horde` must be set. */
bool arena_tuning_load(arena_tuning *self, sw_sim *sim, int level, sw_error *error);

#endif
