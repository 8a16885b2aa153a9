/* What content/rush/tuning.json says; docs/rush.md explains the keys. A sw_vec2 is a range. */
#ifndef RUSH_TUNING_H
#define RUSH_TUNING_H

#include <swarf/content.h>

#include "rules/setup.h"

enum {
    RUSH_MOST_PARTS = 8, /* colliders of one obstacle */
    RUSH_WIDEST_ROW = 6
};

typedef struct rush_kind {
    const char *name;
    const char *model;
    const char *effect;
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
    const char *music;
    const char *weather;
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
    const rush_difficulty *difficulty;
} rush_tuning;

/* Reads the file and the obstacles' models. Returns NULL if any is faulty. */
rush_tuning *rush_tuning_load(sw_content *content, sw_arena *arena, sw_error *error);

#endif
