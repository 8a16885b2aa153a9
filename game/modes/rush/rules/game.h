/* The state of a run of Rush. */
#ifndef RUSH_GAME_H
#define RUSH_GAME_H

#include "modes/rush/rules/course.h"
#include "modes/rush/rules/rush.h"

enum {
    RUSH_PLAYER_ID = 1
};

typedef struct rush_game {
    sw_sim *sim;
    rush_tuning *tuning;
    rush_course course;
    rush_runner runner; /* the tutorial is the track before distance zero */
    int first_level;
    double clock; /* the distance run, which for the obstacles' sake goes on after the end */
    int lives;
    int shield;      /* ticks of invulnerability left */
    int near_misses; /* since the last hit or overdrive */
    bool overdrive;  /* the shield was earned */
    bool hurrying;
    sw_playback playback;
} rush_game;

typedef struct rush_bot {
    rush_plan plan;
    double until; /* the distance at which the plan has been carried out */
} rush_bot;

/* Returns a place on the track as the view gets it: measured from an origin that keeps up with the
 * runner, so that floats stay precise. */
sw_vec3 rush_world_point(const rush_game *game, float x, float y, double distance);

/* Writes what can be seen. */
void rush_snapshot(const void *state, sw_snapshot *out);

/* Plays one tick; `memory` is a rush_bot. */
sw_command rush_bot_play(const void *state, void *memory, sw_random *random);

#endif
