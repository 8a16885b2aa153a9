/* How the robot moves. The player, the course's scout and the bot's trials all use these functions.
 *
 * Distances along the track are doubles that only ever gain multiples of 1/4096 m, so they stay
 * exact for years. Nothing that the player does changes the forward speed. */
#ifndef RUSH_RUNNER_H
#define RUSH_RUNNER_H

#include "modes/rush/rules/tuning.h"

#include <swarf/collide.h>
#include <swarf/hash.h>
#include <swarf/motor.h>

#define RUSH_TILE_LENGTH 64.0
#define RUSH_HALF_WIDTH 4.0f /* how far the runner's middle can go to each side */
#define RUSH_SIGHT 128.0     /* metres to where the fog hides everything */
#define RUSH_BODY_HEIGHT 1.45f

/* A rectangle in the track's cross-section, drawn out along it. */
typedef struct rush_slab {
    sw_rectangle section;
    double near, far;
} rush_slab;

typedef struct rush_level {
    int number; /* from 1, through all laps */
    double start, end;
    double stride; /* metres a tick */
} rush_level;

typedef struct rush_runner {
    rush_level level;
    double before, distance; /* at the start and at the end of the last tick */
    float x, y;
    float drift, climb; /* their rates */
    sw_jump_timing jump;
} rush_runner;

/* A way through one row: go to `x`, and jump on passing `take_off`, which may be infinite. */
typedef struct rush_plan {
    float x;
    double take_off;
} rush_plan;

/* Returns the level with this number, were it to begin at `start`. */
rush_level rush_level_make(const rush_tuning *tuning, int number, double start);

/* Returns its speed in metres a second. */
float rush_level_speed(const rush_level *level);

/* Returns where it is set. */
const rush_place *rush_level_place(const rush_tuning *tuning, int number);

/* Moves on by a tick. `right` is a Command's; `jump` is whether the button has just gone down. */
void rush_runner_step(rush_runner *runner, const rush_tuning *tuning, int right, bool jump);

/* Returns the steering that takes the runner to `x`. It is all or nothing, as a key's is. */
int rush_runner_steer(const rush_runner *runner, const rush_tuning *tuning, float x);

/* Returns whether a plan jumps in the coming tick. */
bool rush_runner_takes_off(const rush_runner *runner, rush_plan plan);

/* Moves on by a tick of a plan. */
void rush_runner_follow(rush_runner *runner, const rush_tuning *tuning, rush_plan plan);

/* Returns how far it leans into its turn, from +X towards +Y. */
float rush_runner_bank(const rush_runner *runner);

/* Returns all that its body swept through in the last tick. */
rush_slab rush_runner_body(const rush_runner *runner);

/* Adds it to a hash. */
void rush_runner_hash(const rush_runner *runner, sw_hash *hash);

#endif
