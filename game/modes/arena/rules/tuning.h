/* Arena's numbers, as read from content/arena/. docs/arena.md describes the keys. */
#ifndef ARENA_TUNING_H
#define ARENA_TUNING_H

#include <swarf/director.h>

#include "rules/pickup.h"
#include "rules/setup.h"
#include "rules/status.h"

enum {
    WEAPON_COUNT = 3,
    MOST_CHASER_KINDS = SW_MAX_CROWDS,
    MOST_UPGRADES = 64,
    MOST_WAVE_ENTRIES = 32
};

/* An ability by name, and the definition that the name was found to mean. */
typedef struct ability_link {
    const char *name;
    const sw_ability *is;
} ability_link;

typedef struct weapon_kind {
    const char *title, *icon, *model;
    ability_link ability;
} weapon_kind;

typedef struct loadout {
    SW_LIST_OF(weapon_kind) weapons;
    ability_link grenade;
    float zoom; /* of the camera */
} loadout;

typedef struct weapons_file {
    loadout standard, horde;
} weapons_file;

typedef struct player_file {
    float health, energy, recharge;
    float speed, acceleration, air_acceleration, jump_speed;
    float dash_speed, dash_seconds, dash_cooldown;
    float grace_seconds; /* of safety after a heavy hit */
    float magnet;
    float critical_damage;
    float overdrive_rate;
    status_kinds statuses;
    pickup_kinds pickups;
} player_file;

typedef struct chaser_kind {
    const char *name, *model;
    float health, speed;
    float gait_speed; /* at which its run clip keeps its feet planted */
    float reach;
    float windup, attack_seconds;
    float creep; /* its share of speed while it winds up */
    float lunge; /* m/s towards the player just before it strikes */
    bool explodes;
    int points;
    ability_link ability;
    const char *windup_event, *tick_event;
    sw_color glow;
} chaser_kind;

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
    ability_link ability, crash;
    const char *windup_event;
} flyer_kind;

typedef enum spider_action {
    ACT_WAIT,
    ACT_SHOOT,
    ACT_SLAM,
    ACT_CLIMB,
    ACT_POUNCE
} spider_action;
typedef enum spider_place {
    ANYWHERE,
    ON_GROUND,
    ON_TREE
} spider_place;

/* A move is open to the spider while all its ranges hold. */
typedef struct spider_move {
    const char *name;
    spider_action action;
    spider_place place;
    sw_vec2 health, distance, seconds;
    float weight, cooldown;
    const char *clip, *event;
    ability_link ability;
} spider_move;

typedef struct spider_kind {
    const char *title, *model;
    float health, speed, climb_speed;
    float think_seconds, windup, attack_seconds, pounce_seconds;
    int points;
    ability_link death;
    SW_LIST_OF(spider_move) moves;
} spider_kind;

typedef struct enemies_file {
    SW_LIST_OF(chaser_kind) chasers;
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
    const chaser_kind *chaser;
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
} waves_file;

typedef enum player_stat {
    STAT_DAMAGE,
    STAT_FIRE_RATE,
    STAT_SPEED,
    STAT_HEALTH,
    STAT_ARMOUR,
    STAT_BLAST,
    STAT_GRENADE_RATE,
    STAT_DASH_RATE,
    STAT_PIERCE,
    STAT_SHOTS,
    STAT_LEECH,
    STAT_CRITICAL,
    STAT_MAGNET,
    STAT_RECHARGE,
    STAT_COUNT
} player_stat;

typedef struct stat_change {
    player_stat stat;
    float add;
} stat_change;

typedef enum trigger {
    WHEN_READY,
    WHEN_DASHING
} trigger;

typedef struct upgrade_kind {
    const char *name, *title, *text, *icon;
    int most;
    SW_LIST_OF(stat_change) changes;
    ability_link ability; /* which then casts itself */
    trigger when;
    bool rounds_only; /* a horde's weapons would gain nothing by it */
} upgrade_kind;

typedef struct upgrades_file {
    SW_LIST_OF(upgrade_kind) upgrades;
} upgrades_file;

typedef struct arena_tuning {
    const player_file *player;
    const weapons_file *weapons;
    const enemies_file *enemies;
    const waves_file *waves;
    const upgrades_file *upgrades;
} arena_tuning;

/* Reads all five files, and lists the problems of each. */
bool arena_tuning_load(arena_tuning *tuning, sw_battle *fight, sw_error *error);

#endif
