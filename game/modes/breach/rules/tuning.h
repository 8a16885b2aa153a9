/* content/breach/tuning.json. docs/breach.md explains the keys. */
#ifndef MODES_BREACH_TUNING_H
#define MODES_BREACH_TUNING_H

#include <swarf/battle.h>
#include <swarf/director.h>

#include "rules/setup.h"
#include "rules/teams.h"

enum {
    BREACH_MOST_LEVELS = 3,
};

typedef struct breach_gun {
    const char *name, *title, *model, *ability;
    int rounds;
    float recoil; /* 1 is a heavy pistol's */
    const sw_ability *shot;
} breach_gun;

typedef struct breach_guard_kind {
    const char *name, *model, *gun, *ability;
    float health, speed, radius, height;
    float reaction, telegraph; /* seconds */
    float range, distance;     /* within which it shoots, and to which it closes in */
    int burst;
    const breach_gun *carried;
    const sw_ability *shot;
    const sw_model *body;
} breach_guard_kind;

typedef struct breach_prop_kind {
    const char *name, *model, *blast;
    sw_vec3 size;
    float mass;
    float speed;         /* when kicked or thrown */
    float damage, reach; /* of it in flight */
    const char *breaks;  /* the event with which it falls apart when a flight ends, or NULL */
    const sw_ability *explosion;
} breach_prop_kind;

typedef struct breach_level_tuning {
    const char *level, *title;
    float gold, silver; /* seconds */
} breach_level_tuning;

typedef struct breach_difficulty {
    float damage, reaction; /* factors */
} breach_difficulty;

typedef struct breach_player_tuning {
    float health, speed, acceleration, air_acceleration, jump_speed;
    float recovery_delay, recovery;
} breach_player_tuning;

typedef struct breach_tuning {
    breach_player_tuning player;
    SW_LIST_OF(breach_gun) guns;
    SW_LIST_OF(breach_guard_kind) guards;
    SW_LIST_OF(breach_prop_kind) props;
    SW_LIST_OF(breach_level_tuning) levels;
    breach_difficulty difficulties[DIFFICULTY_COUNT];
    sw_token_rules shooters;
    float surprise, hearing, chain_seconds, lockdown;
    int tries;
    const sw_ability *kick, *impact;
    const breach_prop_kind *door, *thrown_gun;
} breach_tuning;

/* Returns the tuning, with its abilities those of `fight`, or NULL if it is faulty. */
const breach_tuning *breach_tuning_load(sw_battle *fight, sw_error *error);

#endif
