/* The player's robot: running, jumping, dashing, shooting and getting hurt. */
#ifndef ARENA_PLAYER_H
#define ARENA_PLAYER_H

#include <swarf/health.h>
#include <swarf/motor.h>

#include "modes/arena/rules/field.h"

/* The caster's slots. The weapons come first. */
enum {
    SLOT_GRENADE = WEAPON_COUNT,
    SLOT_GADGETS
};

/* How the robot is shown. No rule depends on it. */
typedef struct player_pose {
    sw_playback legs, arms;
    float twist;  /* of the hips from the aim, to run on a diagonal */
    float stride; /* metres since the last footstep */
} player_pose;

typedef struct arena_player {
    sw_entity entity;
    const loadout *loadout;
    sw_motor motor;
    sw_jump_timing jump;
    float yaw, pitch;
    int weapon;
    float switching; /* seconds until the weapon is out */
    float dash_left, dash_wait;
    float reeling;   /* seconds of little control after being thrown */
    float overdrive; /* seconds */
    statuses statuses;
    bool dead;
    uint32_t rescues; /* from falling out of a level */
    player_pose pose;
} arena_player;

void player_create(arena_game *game);

sw_health *player_health(const arena_game *game);
sw_caster *player_caster(const arena_game *game);

/* Returns the middle of the robot, which enemies aim at. */
sw_vec3 player_center(const arena_game *game);

/* Returns where the line of aim starts, for a yaw and a pitch. */
sw_vec3 player_sight(const arena_game *game, float yaw, float pitch);

void player_tick(arena_game *game, const sw_command *command);

void player_hit(arena_game *game, const sw_hit *hit);

/* Switches weapons, and fires them and the gadgets. Part of player_tick. */
void player_use_weapons(arena_game *game, const sw_command *command, bool dashed);

/* Chooses the clips. Part of player_tick. */
void player_animate(arena_game *game);

void player_snapshot(const arena_game *game, sw_snapshot *out);

void player_hash(const arena_game *game, sw_hash *hash);

#endif
