/* A ready-made character in a battle: it runs, jumps, can be hit, casts, and plays the clips for
 * all that. Its model needs the clips idle, run, run_back, strafe_left, strafe_right, jump, fall
 * and die, and aim if it holds something. For other moves, build on motor.h as this does. */
#ifndef SWARF_FIGHTER_H
#define SWARF_FIGHTER_H

#include <swarf/battle.h>
#include <swarf/motor.h>

SW_BEGIN

typedef struct sw_fighter_desc {
    const char *model;
    const char *held;                       /* a model for the joint grip.R, or NULL */
    uint32_t team;                          /* one bit, of the game's choosing */
    float health;                           /* zero means 100 */
    float speed;                            /* at which its gaits are made; zero means 7 */
    float jump_speed;                       /* zero means 8 */
    const char *abilities[SW_CASTER_SLOTS]; /* names in the battle's book, by slot */
} sw_fighter_desc;

/* Rules may read all of it, and change the motor. Its caster has no energy until they give it some.
 * The descriptor's strings must last as long as the run, and its entity as long as it is used. */
typedef struct sw_fighter {
    sw_battle *battle;
    sw_fighter_desc desc;
    sw_entity entity; /* has its health, hurtbox and caster */
    sw_motor motor;
    sw_jump_timing jump;
    float yaw, pitch; /* where it looks */
    sw_playback legs;
} sw_fighter;

/* Puts a fighter at the level's player_start, or at the origin. Fails if the team, a model or an
 * ability is missing, or the world is full. */
bool sw_fighter_spawn(sw_fighter *fighter, sw_battle *battle, const sw_fighter_desc *desc,
                      sw_error *error);

/* Looks and moves for a tick as a command says. Emits "jump" and "land". The dead lie still. */
void sw_fighter_tick(sw_fighter *fighter, const sw_command *command, bool jump);

/* Uses the ability in a slot on the first thing in the middle of the picture, for a shoulder or
 * first-person camera of this `height` and `shoulder`. The dead have SW_NO_ABILITY. */
sw_readiness sw_fighter_use(sw_fighter *fighter, int slot, float height, float shoulder);

/* Takes a hit's damage and push, and then none for 0.3 s. Emits "hurt", and "died" once. Returns
 * false, and does nothing, if the hit is on someone else. */
bool sw_fighter_hit(sw_fighter *fighter, const sw_hit *hit);

/* Returns its health. */
sw_health *sw_fighter_health(const sw_fighter *fighter);

/* Adds it as an actor, and what it holds with an id from 0x80000000. If the snapshot has no focus
 * yet, it becomes that. */
void sw_fighter_snapshot(const sw_fighter *fighter, sw_snapshot *out);

/* Adds it to the part "fighters" of a state's hash. The battle covers its entity. */
void sw_fighter_hash(const sw_fighter *fighter, sw_state_hash *out);

SW_END

#endif
