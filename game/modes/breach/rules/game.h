/* Breach's state, and what its parts ask of each other. */
#ifndef MODES_BREACH_GAME_H
#define MODES_BREACH_GAME_H

#include <swarf/health.h>
#include <swarf/motor.h>
#include <swarf/nav.h>
#include <swarf/ragdoll.h>

#include "modes/breach/rules/breach.h"
#include "modes/breach/rules/tuning.h"

enum {
    BREACH_MOST_GUARDS = 100,
    BREACH_MOST_PROPS = 200,
    BREACH_MOST_LIFTS = 8,
    BREACH_SPLIT_TEXT = 32,
    /* Added to an entity's id for a second actor that it shows. */
    BREACH_GUN_ACTOR = 0x50000000,
    BREACH_LASER_ACTOR = 0x60000000,
    /* Actors that are no entities. */
    BREACH_HANDS_ACTOR = 0x30000000,
    BREACH_LEG_ACTOR,
    BREACH_FLASH_ACTOR,
    BREACH_EXIT_ACTOR,
    BREACH_LIFT_ACTORS,
};

#define BREACH_CHEST_HEIGHT 1.15f
#define BREACH_KICK_SECONDS 0.42f

/* What stays the same from one try at a level to the next. */
typedef struct breach_plan {
    breach_level_tuning tuning;
    const sw_model *model;
    sw_nav *nav;                 /* its gates are the doors, in the level's order */
    const sw_model_entity *exit; /* or NULL: the last kill ends the level */
    sw_vec3 start;
    float yaw;
} breach_plan;

/* A number that is pulled back to zero. */
typedef struct breach_spring {
    float value, speed;
} breach_spring;

typedef struct breach_player {
    sw_entity entity;
    sw_motor motor;
    sw_jump_timing jump;
    float yaw, pitch;
    const breach_gun *gun; /* or NULL */
    int rounds;
    float reload;     /* seconds until the gun can fire */
    float flash;      /* seconds for which the muzzle still flames */
    float kick;       /* seconds since the kick began */
    float kick_asked; /* seconds for which a press still counts */
    float calm;       /* seconds since the last hurt */
    float stride;     /* metres run */
    float sink;       /* by which the eyes lag behind a step or a landing */
    sw_playback hands;
    breach_spring recoil, sway_x, sway_y;
} breach_player;

typedef enum breach_guard_state {
    GUARD_IDLE,
    GUARD_STARTLED,
    GUARD_HUNTING,
    GUARD_AIMING,
    GUARD_FIRING,
    GUARD_REELING,
    GUARD_DEAD
} breach_guard_state;

typedef struct breach_guard {
    const breach_guard_kind *kind;
    breach_guard_state state;
    float timer; /* seconds left of the state */
    float yaw;
    bool sees;
    int shots;       /* left of the burst */
    float bumped;    /* seconds for which flying things pass through it */
    sw_vec3 clue;    /* where it last saw or heard the player */
    sw_vec3 goal;    /* where it is going */
    sw_vec3 aim;     /* the point that it will shoot at */
    sw_vec3 knocked; /* velocity */
    sw_nav_follower way;
    sw_playback clip;
    sw_ragdoll ragdoll;
} breach_guard;

typedef struct breach_prop {
    const breach_prop_kind *kind;
    bool shut; /* a door on its hinges ... */
    int gate;  /* ... and its gate in the navmesh */
    const breach_gun *gun;
    int rounds;
    float flight; /* seconds for which it still hurts, if it is fast */
    float fuse;   /* seconds until it explodes; zero if it is not lit */
} breach_prop;

typedef struct breach_lift {
    const sw_model_entity *entity;
    sw_body body;
    float rise;
    float share; /* of the way up */
    bool up;     /* where it is going, or rests */
    bool ridden; /* the player has not stepped off since it set out */
} breach_lift;

typedef enum breach_phase {
    BREACH_PLAYING,
    BREACH_DEAD,
    BREACH_CLEARED
} breach_phase;

/* One try at one level. All of it ends with its arena. */
typedef struct breach_site {
    sw_arena *arena;
    const breach_plan *plan;
    sw_battle fight;
    sw_director *director;
    sw_ragdolls *ragdolls;
    sw_store *guards, *props;
    breach_lift lifts[BREACH_MOST_LIFTS];
    int lift_count;
    breach_player player;
    breach_phase phase;
    int phase_ticks;
    int ticks; /* on the clock, which starts with the first move */
    int guards_left;
    int chain;
    float chain_left; /* seconds */
    int64_t score;
} breach_site;

typedef struct breach_game {
    sw_sim *sim;
    sw_battle library; /* holds the abilities' definitions for every try */
    const breach_tuning *tuning;
    const breach_difficulty *difficulty;
    breach_plan plans[BREACH_MOST_LEVELS];
    int level_count;
    int level; /* from zero */
    breach_site site;
    uint32_t attempts;
    int deaths;                    /* on this level */
    int times[BREACH_MOST_LEVELS]; /* ticks; zero if it has not been cleared */
    char splits[BREACH_MOST_LEVELS][BREACH_SPLIT_TEXT];
    int64_t score; /* of the levels before this one */
    sw_outcome outcome;
} breach_game;

/* ---- site.c ---- */

/* Loads a level, checks its entities and bakes its navmesh. */
bool breach_plan_load(breach_game *game, breach_plan *plan, sw_error *error);

/* Ends the present try, and begins one at the present level. */
bool breach_site_open(breach_game *game, sw_error *error);

/* ---- lifts.c ---- */

void breach_lift_add(breach_site *site, const sw_model_entity *entity);
void breach_lifts_tick(breach_site *site);
void breach_lifts_snapshot(const breach_site *site, sw_snapshot *out);

/* ---- player.c and hands.c ---- */

void breach_player_create(breach_game *game);
sw_vec3 breach_player_eye(const breach_player *player);
sw_health *breach_player_health(const breach_site *site);

/* Aims, kicks, shoots and throws. */
void breach_player_act(breach_game *game, const sw_command *command);

/* Follows the physics step, so that a lift has already moved. */
void breach_player_move(breach_game *game, const sw_command *command);
void breach_player_hash(const breach_game *game, sw_hash *hash);

/* `turn` is this tick's change of yaw (x) and pitch (y). */
void breach_hands_tick(breach_player *player, sw_vec2 turn);
void breach_hands_snapshot(const breach_site *site, sw_snapshot *out);

/* ---- guards.c and guard_pose.c ---- */

sw_store *breach_guards_create(sw_world *world);
void breach_guard_add(breach_site *site, const breach_guard_kind *kind, sw_vec3 at, float yaw);
void breach_guards_tick(breach_game *game);

/* Guards within earshot take notice. Those whom it surprises react `delay` seconds later. */
void breach_guards_hear(breach_game *game, sw_vec3 at, float delay);

/* Knocks a guard back, and spoils its aim. */
void breach_guard_reel(breach_site *site, breach_guard *guard, sw_vec3 push);

/* Drops its gun, and throws it as a ragdoll. */
void breach_guard_kill(breach_game *game, breach_guard *guard, const sw_hit *hit);
sw_vec3 breach_guard_position(const breach_site *site, const breach_guard *guard);
sw_vec3 breach_guard_chest(const breach_site *site, const breach_guard *guard);
sw_vec3 breach_guard_muzzle(const breach_site *site, const breach_guard *guard);
sw_actor breach_guard_actor(const breach_site *site, const breach_guard *guard);
void breach_guards_snapshot(const breach_site *site, sw_snapshot *out);

/* ---- props.c ---- */

sw_store *breach_props_create(sw_world *world);
breach_prop *breach_prop_add(breach_site *site, const breach_prop_kind *kind, sw_transform place);
void breach_door_add(breach_game *game, const sw_model_entity *entity, int gate);
breach_prop *breach_gun_drop(breach_game *game, const breach_gun *gun, int rounds, sw_vec3 at);

/* Sends a prop flying along `direction`, or at a guard who stands near that line. */
void breach_prop_launch(breach_game *game, breach_prop *prop, sw_vec3 direction);

/* Has a prop explode in a moment, if it is of a kind that does. */
void breach_prop_ignite(breach_prop *prop);

/* Hurts what a flying thing passes in this tick. */
void breach_impact(breach_game *game, sw_entity thing, sw_vec3 at, float reach, float damage);
sw_vec3 breach_prop_position(const breach_site *site, const breach_prop *prop);
void breach_props_tick(breach_game *game);
void breach_props_snapshot(const breach_site *site, sw_snapshot *out);

/* ---- hits.c ---- */

void breach_hits_resolve(breach_game *game);

/* ---- hud.c ---- */

/* Notes the time of a level that has been cleared, in ticks. */
void breach_record_time(breach_game *game, int level, int ticks);
void breach_hud_snapshot(const breach_game *game, sw_snapshot *out);

/* ---- bot.c ---- */

typedef struct breach_bot {
    uint32_t attempt;
    sw_nav_follower way;
    float yaw, pitch;
    uint32_t foe;
    int watched; /* ticks for which it has had this foe in sight */
    int ticks;
    float side;
    sw_vec3 error; /* of its aim */
} breach_bot;

sw_command breach_bot_play(const void *state, void *memory, sw_random *random);

#endif
