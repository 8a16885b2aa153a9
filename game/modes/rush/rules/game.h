/* The state of a run of Rush. Distances along the track are doubles that only ever gain multiples
 * of 1/4096 m, so they stay exact. Nothing that the player does changes the forward speed. */
#ifndef RUSH_GAME_H
#define RUSH_GAME_H

#include "modes/rush/rules/rush.h"
#include "rules/setup.h"

#include <swarf/battle.h>
#include <swarf/collide.h>
#include <swarf/motor.h>

#define RUSH_TILE_LENGTH 64.0
#define RUSH_HALF_WIDTH 4.0f /* how far the runner's middle can go to each side */
#define RUSH_SIGHT 128.0     /* metres to where the fog hides everything */
#define RUSH_BEHIND 10.0     /* metres to just behind the camera */
#define RUSH_BODY_HEIGHT 1.45f
#define RUSH_LANES 18 /* cover all that the runner's body can reach */
#define RUSH_LANE_WIDTH 0.5f
#define RUSH_LANE_MIDDLE(lane) (((float)(lane) - (RUSH_LANES - 1) / 2.0f) * RUSH_LANE_WIDTH)
#define RUSH_MOST_PARTS 8 /* colliders of one obstacle */
#define RUSH_WIDEST_ROW 6
#define RUSH_CLIP "move"
#define RUSH_DISTANCE(member) SW_WITHIN(member, -1e10, 1e10)

/* These four hold content/rush/tuning.json, which docs/rush.md explains. A sw_vec2 is a range. */
typedef struct rush_kind {
    const char *name, *model, *effect, *sound;
    const char *event; /* emitted `warning` seconds before the runner arrives */
    float warning;
    sw_vec2 aside; /* metres from the middle of the track */
    sw_vec2 size;
    sw_vec2 rate;     /* of its clip */
    sw_vec2 *arrival; /* for a clip that plays once: its time when the runner arrives */
    bool low;         /* it can be jumped */
    bool inward;      /* it is turned so that its +X points at the middle of the track */

    const sw_model *loaded;
    const sw_model_clip *clip;
    sw_aabb reach; /* of its colliders, through the whole clip */
} rush_kind;

typedef struct rush_place {
    const char *name;
    const char *track; /* a level that is RUSH_TILE_LENGTH long, and its look */
    sw_texts sights;   /* other such levels, which now and then take its place */
    const char *music, *weather;
    SW_LIST_OF(rush_kind) obstacles;
} rush_place;

typedef struct rush_difficulty {
    sw_vec2 run_up; /* seconds before a row: on the first level, and in the limit */
    float margin;   /* metres to spare on each side of the way through */
    int row;        /* the most obstacles in one */
} rush_difficulty;

typedef struct rush_tuning {
    float speed;
    float top_speed; /* which the levels approach, ... */
    float half_way;  /* ... getting half of the way there after so many */
    float level_seconds, tutorial_seconds, shield_seconds;
    int overdrive_calls; /* close calls without a hit that earn it */
    float overdrive_seconds;
    float steer_speed, steer_acceleration;
    float jump_height, jump_seconds;
    float jump_share; /* of the rows */
    sw_vec2 life_seconds;
    rush_difficulty difficulties[DIFFICULTY_COUNT];
    SW_LIST_OF(rush_place) places;

    /* The run's own choices. */
    float pace;
    int first_level;
    const rush_difficulty *difficulty;
} rush_tuning;

/* A rectangle in the track's cross-section, drawn out along it. */
typedef struct rush_slab {
    sw_rectangle section;
    double near, far;
} rush_slab;

/* An obstacle's colliders at one moment. */
typedef struct rush_parts {
    rush_slab items[RUSH_MOST_PARTS];
    int count;
} rush_parts;

typedef struct rush_level {
    int number; /* from 1, through all laps */
    double start, end;
    double stride; /* metres a tick */
} rush_level;
SW_DESCRIBE(rush_level, SW_WITHIN(number, 1, 1e9), RUSH_DISTANCE(start), RUSH_DISTANCE(end),
            SW_WITHIN(stride, 0.005, 20));

/* It is no sw_fighter, since the course and the bot run copies of it ahead by the thousand. */
typedef struct rush_runner {
    rush_level level;
    double before, distance; /* at the start and at the end of the last tick */
    float x, y;
    float drift, climb; /* their rates */
    sw_jump_timing jump;
} rush_runner;
SW_DESCRIBE(rush_runner, SW_PART(level, rush_level), RUSH_DISTANCE(before), RUSH_DISTANCE(distance),
            x, y, drift, climb, jump);

/* A way through one row: go to `x`, and jump on passing `take_off`, which may be infinite. */
typedef struct rush_plan {
    float x;
    double take_off;
    double until; /* for the bot: the distance at which it has been carried out */
} rush_plan;
SW_DESCRIBE(rush_plan, x, take_off, until);

/* A model whose box colliders ride on the joints of a clip. Its clock is the distance run, so its
 * pose at the runner's arrival is known when it is placed. */
typedef struct rush_obstacle {
    const rush_kind *kind;
    int row;
    double z, near, far; /* no part ever leaves the stretch from `near` to `far` */
    float x, size;
    bool facing;    /* it looks at the runner, and not the way that the runner does */
    float arrival;  /* the time in its clip when the runner is at `z` */
    float rate;     /* seconds of its clip for each metre run */
    uint32_t lanes; /* a bit for each in which it will strike someone on the ground */
    bool announced, grazed, struck;
} rush_obstacle;
SW_DESCRIBE(rush_obstacle, SW_REF(kind, rush_kind), row, RUSH_DISTANCE(z), near, far, x, size,
            facing, SW_WITHIN(arrival, 0, 1e6), SW_WITHIN(rate, 0, 10), lanes, announced, grazed,
            struck);

/* An extra life. */
typedef struct rush_heart {
    float x, y;
    double z;
} rush_heart;
SW_DESCRIBE(rush_heart, x, y, z);

typedef struct rush_course {
    sw_battle *battle;
    const rush_tuning *tuning;
    sw_store *obstacles, *hearts;
    rush_runner scout;
    int rows;
    double next_heart; /* a distance */
} rush_course;
SW_DESCRIBE(rush_course, battle, SW_FIXED(tuning), obstacles, hearts, SW_PART(scout, rush_runner),
            SW_WITHIN(rows, 0, 2e9), next_heart);

typedef struct rush_game {
    sw_battle battle;
    rush_tuning *tuning;
    rush_course course;
    sw_entity player;   /* its health is the lives */
    rush_runner runner; /* the tutorial is the track before distance zero */
    double clock;       /* the distance run, which for the obstacles' sake goes on after the end */
    int near_misses;    /* since the last hit or overdrive */
    bool overdrive;     /* the shield was earned */
    bool hurrying;
    sw_playback playback;
} rush_game;
SW_DESCRIBE(rush_game, battle, SW_FIXED(tuning), SW_PART(course, rush_course), player,
            SW_PART(runner, rush_runner), RUSH_DISTANCE(clock), SW_WITHIN(near_misses, 0, 10),
            overdrive, hurrying, SW_SHOWN(playback));

/* Reads the file, the obstacles' models and the run's setup. Returns NULL if any is faulty. */
rush_tuning *rush_tuning_load(sw_sim *sim, sw_error *error);

/* Returns the level with this number, were it to begin at `start`. */
rush_level rush_level_make(const rush_tuning *tuning, int number, double start);
const rush_place *rush_level_place(const rush_tuning *tuning, int number);

float rush_runner_speed(const rush_runner *runner);
/* Returns the share of its level that lies behind it. */
float rush_runner_progress(const rush_runner *runner);
/* Returns a place on the track as the view gets it: measured from an origin that keeps up with the
 * runner, so that floats stay precise. */
sw_vec3 rush_runner_sees(const rush_runner *runner, float x, float y, double distance);
/* Moves on by a tick. A command's RUSH_JUMP says here that the button has just gone down. */
void rush_runner_step(rush_runner *runner, const rush_tuning *tuning, sw_command keys);
/* Returns what carries out a plan in the coming tick. Steering is all or nothing, as a key's is. */
sw_command rush_runner_keys(const rush_runner *runner, const rush_tuning *tuning, rush_plan plan);
void rush_runner_follow(rush_runner *runner, const rush_tuning *tuning, rush_plan plan);
/* Returns all that its body, which leans into its turn, swept through in the last tick. */
rush_slab rush_runner_body(const rush_runner *runner);
bool rush_runner_reaches(const rush_runner *runner, const rush_heart *heart);

/* Returns the box that holds a kind's colliders through its whole clip. */
sw_aabb rush_kind_measure(const rush_kind *kind);
/* These return its time and its colliders when the distance run is `clock`. */
float rush_obstacle_time(const rush_obstacle *obstacle, double clock);
rush_parts rush_obstacle_parts(const rush_obstacle *obstacle, double clock);
/* Returns its colliders as a runner meets them now; none unless the two are level. */
rush_parts rush_obstacle_meet(const rush_obstacle *obstacle, const rush_runner *runner);
/* Returns whether a part touches a body whose cross-section has grown by `margin` all round. */
bool rush_parts_touch(const rush_parts *parts, rush_slab body, float margin);

/* Begins a course at the start of a level. */
rush_course rush_course_open(sw_battle *battle, const rush_tuning *tuning, rush_level level);
/* Forgets what is well behind `distance`, and builds all that can be seen from there. */
void rush_course_advance(rush_course *course, double distance);

/* Plays one tick; `memory` is a rush_plan. */
sw_command rush_bot_play(const void *state, void *memory, sw_random *random);
void rush_snapshot(const void *state, sw_snapshot *out);

#endif
