/* What lies on the track, made a row at a time just beyond sight.
 *
 * A scout runs ahead of the player, with the player's own movement and only what keys can do. For
 * each row it first picks its way; an obstacle is then kept only if it misses the scout by a
 * margin. So the whole course can be passed, at any speed. */
#ifndef RUSH_COURSE_H
#define RUSH_COURSE_H

#include "modes/rush/rules/obstacle.h"

#include <swarf/random.h>

enum {
    RUSH_MOST_OBSTACLES = 128,
    RUSH_MOST_PICKUPS = 16
};

/* An extra life. */
typedef struct rush_pickup {
    uint32_t id;
    float x, y;
    double z;
    bool taken;
} rush_pickup;

typedef struct rush_course {
    const rush_tuning *tuning;
    sw_random *random;
    rush_runner scout;
    rush_obstacle obstacles[RUSH_MOST_OBSTACLES]; /* in the order of their rows */
    int obstacle_count;
    rush_pickup pickups[RUSH_MOST_PICKUPS];
    int pickup_count;
    int rows;
    uint32_t last_id;
    double next_pickup; /* a distance */
} rush_course;

/* Begins a course at the start of a level. */
void rush_course_open(rush_course *course, const rush_tuning *tuning, sw_random *random,
                      rush_level level);

/* Forgets what is well behind `distance`, and builds all that can be seen from there. */
void rush_course_advance(rush_course *course, double distance);

/* Returns whether a runner picked it up in the last tick. */
bool rush_pickup_is_reached(const rush_pickup *pickup, const rush_runner *runner);

/* Adds it to a hash. */
void rush_course_hash(const rush_course *course, sw_hash *hash);

#endif
