/* An obstacle is a model that plays a clip; its box colliders ride on the joints.
 *
 * Its clock is the distance run, so its pose at the runner's arrival is known when it is placed. */
#ifndef RUSH_OBSTACLE_H
#define RUSH_OBSTACLE_H

#include "modes/rush/rules/runner.h"

#define RUSH_CLIP "move"
#define RUSH_LANE_WIDTH 0.5f

enum {
    RUSH_LANES = 18 /* cover all that the runner's body can reach */
};

typedef struct rush_obstacle {
    const rush_kind *kind;
    uint32_t id;
    int row;
    float x;
    double z;
    double near, far; /* no part ever leaves this stretch */
    float size;
    bool facing;    /* it looks at the runner, and not the way that the runner does */
    float arrival;  /* the time in its clip when the runner is at `z` */
    float rate;     /* seconds of its clip for each metre run */
    uint32_t lanes; /* a bit for each in which it will strike someone on the ground */
    bool announced, grazed, struck;
} rush_obstacle;

/* Its colliders at one moment. */
typedef struct rush_parts {
    rush_slab items[RUSH_MOST_PARTS];
    int count;
} rush_parts;

/* Returns the box that holds a kind's colliders through its whole clip. */
sw_aabb rush_kind_measure(const rush_kind *kind);

/* Returns the time in its clip when the distance run is `clock`. */
float rush_obstacle_time(const rush_obstacle *obstacle, double clock);

/* Returns its colliders then. */
rush_parts rush_obstacle_parts(const rush_obstacle *obstacle, double clock);

/* Returns whether a body is level with it along the track, so that its parts are worth posing. */
bool rush_obstacle_is_level(const rush_obstacle *obstacle, rush_slab body);

/* Returns the x of a lane's middle. */
float rush_lane_middle(int lane);

/* Returns its `lanes` for a runner who is yet to reach it. */
uint32_t rush_obstacle_foresee(const rush_obstacle *obstacle, const rush_runner *runner,
                               const rush_tuning *tuning);

/* Returns whether a part touches a body whose cross-section has grown by `margin` all round. */
bool rush_parts_touch(const rush_parts *parts, rush_slab body, float margin);

#endif
