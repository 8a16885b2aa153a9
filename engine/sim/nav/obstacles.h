/* What stands in the way of paths for now: doors, lifts and crates. */
#ifndef SIM_NAV_OBSTACLES_H
#define SIM_NAV_OBSTACLES_H

#include <swarf/nav.h>

enum {
    SW_MAX_OBSTACLES = 4096
};

typedef struct sw_obstacle {
    sw_nav_gate box; /* what is lower than a step, or higher than a head, stops nobody */
    bool present;    /* or else it only may be, later */
} sw_obstacle;

typedef struct sw_obstacles {
    sw_obstacle items[SW_MAX_OBSTACLES];
    int count;
    bool restless; /* the boxes may soon be others, so a cut must be quick */
} sw_obstacles;

/* Shuts the mesh under those that are present. That takes one pass over it, unless the boxes are
 * others than before: then it is first cut anew along them all. The result depends on no earlier
 * call. */
void sw_nav_set_obstacles(sw_nav *nav, const sw_obstacles *obstacles);

#endif
