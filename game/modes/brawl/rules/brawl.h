/* Brawl: three floors of the machines' head office, room by room, with fists and furniture.
 *
 * Its setup takes "difficulty" (0 to 2, default 1) and "score" (carried from earlier floors). */
#ifndef BRAWL_RULES_H
#define BRAWL_RULES_H

#include <swarf/sim.h>

enum {
    BRAWL_LIGHT = 1 << 0,
    BRAWL_HEAVY = 1 << 1,
    BRAWL_DODGE = 1 << 2,
    BRAWL_COUNTER = 1 << 3,
    BRAWL_GRAB = 1 << 4,
};

/* The camera looks north, along -Z. */
#define BRAWL_VIEW_YAW SW_PI
#define BRAWL_VIEW_PITCH (-0.6f)
#define BRAWL_VIEW_DISTANCE 11.6f
#define BRAWL_VIEW_FOV 0.68f

extern const sw_mode brawl_mode;

#endif
