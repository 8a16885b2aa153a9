/* Arena: endless rounds of robots, seen over the player's shoulder.
 *
 * Its setup takes "difficulty" (0 to 2, default 1) and "horde" (chasers to keep alive). */
#ifndef ARENA_RULES_H
#define ARENA_RULES_H

#include <swarf/sim.h>

enum {
    ARENA_FIRE = 1 << 0,
    ARENA_GRENADE = 1 << 1,
    ARENA_JUMP = 1 << 2,
    ARENA_DASH = 1 << 3,
    ARENA_NEXT_WEAPON = 1 << 4,
    ARENA_PREVIOUS_WEAPON = 1 << 5,
    ARENA_WEAPON_1 = 1 << 6,
    ARENA_WEAPON_2 = 1 << 7,
    ARENA_WEAPON_3 = 1 << 8,
};

enum {
    ARENA_LARGEST_HORDE = 100000,
    ARENA_LAST_START = 1000
};

/* The line of aim passes this far above and to the right of the player's feet, and higher by its
 * rise when it points up. The camera sits on that line, so shots land on the crosshair. */
#define ARENA_SIGHT_HEIGHT 2.25f
#define ARENA_SIGHT_SHOULDER 0.9f
#define ARENA_SIGHT_RISE 1.7f

extern const sw_mode arena_mode;

#endif
