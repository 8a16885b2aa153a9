/* Breach's tuning (see docs/breach.md), its state, and what its parts ask of each other. */
#ifndef MODES_BREACH_GAME_H
#define MODES_BREACH_GAME_H

#include <swarf/director.h>
#include <swarf/fighter.h>
#include <swarf/mover.h>

#include "modes/breach/rules/breach.h"
#include "rules/setup.h"
#include "rules/teams.h"

#define BREACH_MOST_LEVELS 3
#define BREACH_CHEST 0.67f    /* of a fighter's height */
#define BREACH_GUN_SCALE 1.5f /* so that it reads from across a room */
#define BREACH_MOST 333333333 /* of any count, so that the levels' sum fits */
#define BREACH_COUNT(member) SW_WITHIN(member, 0, BREACH_MOST)
#define BREACH_BY_KICK (1U << 0) /* the traits of hits */
#define BREACH_BY_PROP (1U << 1)
#define BREACH_BY_BLAST (1U << 2)

typedef struct breach_gun {
    const char *name, *title, *model;
    const sw_ability *ability;
    int rounds;
    float recoil; /* 1 is a heavy pistol's */
} breach_gun;

typedef struct breach_guard_kind {
    const char *name;
    sw_fighter_desc body;
    const breach_gun *gun;
    const sw_ability *ability;
    float reaction, telegraph, range, distance;
    int burst;
} breach_guard_kind;

typedef struct breach_prop_kind {
    const char *name, *model, *breaks;
    const sw_ability *blast;
    sw_vec3 size;
    float mass, speed, damage, reach; /* the last three in flight */
} breach_prop_kind;

typedef struct breach_level {
    const char *level, *title;
    float gold, silver; /* seconds */
    int index;
} breach_level;

typedef struct breach_difficulty {
    float damage, reaction; /* factors */
} breach_difficulty;

typedef struct breach_player_kind {
    sw_fighter_desc body;
    float recovery_delay, recovery;
} breach_player_kind;

typedef struct breach_tuning {
    breach_player_kind player;
    SW_LIST_OF(breach_gun) guns; /* from the least to the best */
    SW_LIST_OF(breach_guard_kind) guards;
    SW_LIST_OF(breach_prop_kind) props;
    SW_LIST_OF(breach_level) levels;
    breach_difficulty difficulties[DIFFICULTY_COUNT], difficulty;
    sw_token_rules shooters;
    float surprise, hearing, chain_seconds, lockdown;
    int tries;
    const sw_ability *kick, *impact;
    const breach_prop_kind *door, *thrown_gun;
} breach_tuning;

typedef struct breach_player {
    sw_fighter body; /* its act is the kick */
    const breach_gun *gun;
    int rounds;
    float since_shot, since_swap, since_hurt; /* seconds */
    float kick_asked;                         /* seconds for which a press still counts */
    float sink;                               /* by which the eyes lag behind a step */
    sw_vec3 sway, sway_speed;                 /* of the hands; z is the recoil */
} breach_player;
SW_DESCRIBE(breach_player, body, SW_MAYBE_REF(gun, breach_gun), BREACH_COUNT(rounds), since_shot,
            since_swap, since_hurt, kick_asked, SW_WITHIN(sink, -100, 100), SW_SHOWN(sway),
            SW_SHOWN(sway_speed));

static inline sw_vec3 breach_player_eye(const breach_player *player)
{
    return sw_vec3_raise(player->body.motor.position, BREACH_EYE_HEIGHT - player->sink);
}

typedef enum breach_guard_act {
    GUARD_IDLE,
    GUARD_HUNTING,
    GUARD_STARTLED,
    GUARD_REELING,
    GUARD_AIMING,
    GUARD_FIRING
} breach_guard_act;

typedef struct breach_guard {
    sw_fighter body;
    const breach_guard_kind *kind;
    bool sees;
    int shots;         /* left of the burst */
    sw_vec3 clue;      /* where it last saw or heard the player */
    sw_vec3 goal, aim; /* where it is going, and the point that it will shoot at */
} breach_guard;
SW_DESCRIBE(breach_guard, body, SW_REF(kind, breach_guard_kind), sees, shots, clue, goal, aim);

typedef struct breach_prop {
    const breach_prop_kind *kind;
    const breach_gun *gun; /* if it is one */
    int rounds;
    bool shut;  /* a door on its hinges ... */
    int gate;   /* ... and its gate in the navmesh */
    float fuse; /* seconds until it explodes; zero if it is not lit */
} breach_prop;
SW_DESCRIBE(breach_prop, SW_REF(kind, breach_prop_kind), SW_MAYBE_REF(gun, breach_gun),
            BREACH_COUNT(rounds), shut, SW_WITHIN(gate, 0, SW_NAV_MAX_GATES - 1), fuse);

/* What a prop or a corpse has for as long as it hurts those whom it meets. */
typedef struct breach_flight {
    sw_ragdoll corpse;
    float age;
    sw_struck struck;
} breach_flight;
SW_DESCRIBE(breach_flight, corpse, age, struck);

typedef struct breach_attempt {
    const breach_level *level; /* at which it is one try */
    sw_entity exit;            /* with none, the last kill ends the level */
    sw_outcome outcome;
    int age;   /* ticks since it began or ended */
    int ticks; /* on the clock, which starts with the first move */
    int chain, score;
    float chain_left; /* seconds */
} breach_attempt;
SW_DESCRIBE(breach_attempt, SW_REF(level, breach_level), exit, SW_WITHIN(outcome, 0, SW_LOST),
            BREACH_COUNT(age), BREACH_COUNT(ticks), SW_WITHIN(chain, 0, 1e3), BREACH_COUNT(score),
            chain_left);

typedef struct breach_game {
    sw_battle battle;
    breach_tuning *tuning;
    sw_director *director;
    sw_store *guards, *props, *flights;
    breach_player player;
    breach_attempt attempt;
    int deaths;                    /* on this level */
    int times[BREACH_MOST_LEVELS]; /* ticks; zero if it has not been cleared */
    int score;                     /* of the levels before this one */
    sw_outcome outcome;
    char (*splits)[32]; /* room for the snapshot to put the times into words */
} breach_game;
SW_DESCRIBE(breach_game, battle, SW_FIXED(tuning), director, guards, props, flights,
            SW_PART(player, breach_player), SW_PART(attempt, breach_attempt), BREACH_COUNT(deaths),
            SW_ARRAY_OF(BREACH_COUNT(times)), SW_WITHIN(score, 0, 1.5e9),
            SW_WITHIN(outcome, 0, SW_LOST), SW_FIXED(splits));

breach_tuning *breach_tuning_load(sw_battle *battle, sw_error *error);
/* Ends the present try, and begins one at a level. */
bool breach_level_enter(breach_game *game, const breach_level *level, sw_error *error);

void breach_player_spawn(breach_game *game);
void breach_player_act(breach_game *game, const sw_command *command);
void breach_player_move(breach_game *game, const sw_command *command);

void breach_guard_add(breach_game *game, const breach_guard_kind *kind, sw_vec3 at, float yaw);
void breach_guard_begin(breach_guard *guard, breach_guard_act act, float seconds);
sw_vec3 breach_guard_muzzle(const breach_guard *guard);
/* Guards within earshot take notice. Those whom it surprises react `delay` seconds later. */
void breach_guards_hear(breach_game *game, sw_vec3 at, float delay);
void breach_guards_tick(breach_game *game);

/* `at` is the middle of a gun, and the foot of anything else. */
sw_entity breach_prop_add(breach_game *game, breach_prop prop, sw_vec3 at, sw_quat rotation);
/* Sends a prop flying along `direction`, or at a guard who stands near that line. */
void breach_prop_launch(breach_game *game, sw_entity entity, sw_vec3 direction);
void breach_prop_ignite(breach_game *game, sw_entity entity);
void breach_props_tick(breach_game *game);
void breach_hits_resolve(breach_game *game);

typedef struct breach_bot {
    sw_nav_follower way;
    bool left; /* is where it dodges to */
    sw_entity foe;
    int watched;   /* ticks for which it has had this foe in sight */
    sw_vec3 error; /* of its aim */
} breach_bot;
SW_DESCRIBE(breach_bot, way, left, foe, BREACH_COUNT(watched), error);
sw_command breach_bot_play(const void *state, void *memory, sw_random *random);

#endif
