/* A body in the fight, the player's or an enemy's. It carries out one action at a time; what to do
 * next is for player.c and enemy.c to say. */
#ifndef BRAWL_FIGHTER_H
#define BRAWL_FIGHTER_H

#include <swarf/collide.h>
#include <swarf/health.h>
#include <swarf/nav.h>

#include "modes/brawl/rules/tuning.h"

typedef struct brawl_game brawl_game;

/* Moments in the clips that art/models/brawl/_fighting.py makes. */
#define BRAWL_LIFT_SECONDS 0.15f
#define BRAWL_RELEASE_SECONDS 0.2f
#define BRAWL_LANDING_SECONDS 0.46f
#define BRAWL_ROLL_SECONDS 0.32f

enum {
    BRAWL_MOST_STRUCK = 12
};

typedef enum brawl_action {
    ACTION_FREE,
    ACTION_ENTER,
    ACTION_STRIKE,
    ACTION_DODGE,
    ACTION_BLOCK,
    ACTION_PICK_UP,
    ACTION_THROW,
    ACTION_FLINCH,
    ACTION_FALL,
    ACTION_GET_UP,
    ACTION_CHEER,
    ACTION_DIE,
} brawl_action;

typedef struct brawl_fighter {
    sw_entity entity;
    const brawl_kind *kind;
    const sw_model *model;
    uint32_t team;
    sw_vec3 position;
    float yaw;
    sw_vec3 velocity; /* of its own legs */
    sw_vec3 slide;    /* from blows, dying away */

    brawl_action action;
    float time, seconds; /* into the action, and its length */
    sw_playback clip;
    const brawl_move *move;              /* while it strikes */
    sw_entity target;                    /* of a strike, a throw or a pick-up */
    float travel;                        /* metres left of a lunge */
    sw_entity struck[BRAWL_MOST_STRUCK]; /* by this action, which hits each only once */
    int struck_count;
    sw_entity held;
    float strain; /* damage taken since it last flinched */
} brawl_fighter;

sw_store *brawl_fighters_create(sw_world *world);

/* Returns NULL if the world is full. */
brawl_fighter *brawl_fighter_spawn(brawl_game *game, const brawl_kind *kind, uint32_t team,
                                   sw_vec3 at, float yaw);

/* Returns a living entity's fighter, or NULL. */
brawl_fighter *brawl_fighter_of(const brawl_game *game, sw_entity entity);

sw_health *brawl_fighter_health(const brawl_game *game, const brawl_fighter *self);

/* Begins an action other than a strike, with its usual clip and length. */
void brawl_fighter_begin(brawl_fighter *self, brawl_action action);

/* Has a free fighter's legs speed up or slow down towards a velocity. */
void brawl_fighter_steer(brawl_fighter *self, sw_vec3 velocity);

/* Turns towards a direction, by at most `rate` radians a second. */
void brawl_fighter_turn(brawl_fighter *self, sw_vec3 direction, float rate);

/* Returns the level unit vector from it to a point; the way it faces if they coincide. */
sw_vec3 brawl_fighter_towards(const brawl_fighter *self, sw_vec3 point);

/* Returns whether it is on its feet, where blows can reach it. */
bool brawl_fighter_upright(const brawl_fighter *self);

/* Returns the capsule in which it can be hit. */
sw_capsule brawl_fighter_body(const brawl_fighter *self);

/* Returns where a joint is in the world, at a time in its present clip. */
sw_vec3 brawl_fighter_joint(const brawl_fighter *self, int joint, float time);

/* Notes that the present action has hit an entity. Returns false if it had already. */
bool brawl_fighter_first_hit(brawl_fighter *self, sw_entity entity);

/* Returns the actor that shows it, without highlights. */
sw_actor brawl_fighter_actor(const brawl_game *game, const brawl_fighter *self);

/* Advances every action, and moves everyone over the navmesh and out of each other. */
void brawl_fighters_tick(brawl_game *game);

/* ---- strike.c ---- */

/* Begins a move at a target, which may be the zero entity. */
void brawl_strike_begin(brawl_game *game, brawl_fighter *self, const brawl_move *move,
                        sw_entity target);

/* Aims a strike that is under way, and returns how far it carries the fighter in this tick. */
sw_vec3 brawl_strike_step(brawl_game *game, brawl_fighter *self);

/* Queues the hits of a strike's limb, if it is active. */
void brawl_strike_land(brawl_game *game, brawl_fighter *self);

/* Returns the seconds until a strike turns active: negative after that, infinite if there is none
 * or it has passed. */
float brawl_strike_due(const brawl_fighter *self);

/* Returns a strike's volume at a time in its clip. */
sw_capsule brawl_strike_volume(const brawl_fighter *self, float time);

/* Returns the middle of the area that a strike with an ability will hit. */
sw_vec3 brawl_strike_ground(const brawl_fighter *self);

#endif
