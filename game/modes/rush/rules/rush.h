/* Rush: the robot runs along +Z without end, and the player steers and jumps.
 *
 * Its setup takes "speed" (a factor, default 1), "lives" (default 10), "skip_tutorial" (0 or 1) and
 * "difficulty" (0 to 2, default 1). Levels count on through the laps: the fourth is the first
 * place again. */
#ifndef RUSH_RULES_H
#define RUSH_RULES_H

#include <swarf/sim.h>

enum {
    RUSH_JUMP = 1 << 0,
    RUSH_HURRY = 1 << 1, /* through the tutorial */
};

#define RUSH_MOST_LIVES 999 /* to start with */
#define RUSH_LAST_START 300
#define RUSH_SLOWEST 0.1
#define RUSH_FASTEST 10.0

extern const sw_mode rush_mode;

#endif
