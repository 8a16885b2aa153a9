/* What keeps a round from going on for ever, on any level. Machines that cannot get at a player, or
 * the players at them, come up close; a player whom that does not reach is shelled. */
#ifndef ARENA_SIEGE_H
#define ARENA_SIEGE_H

#include "modes/arena/rules/waves.h"

enum {
    SHELL_FUSE_TICKS = 72 /* for which its ring shows */
};

/* The watch that is kept on one player. */
typedef struct barrage {
    int sheltered_ticks; /* for which they have kept off the chasers' ground */
    float radius;        /* of the last shell; zero while there is no barrage */
    int shell_ticks;     /* since that was fired; zero while none is due */
    sw_vec3 mark;        /* where it lands */
} barrage;
SW_DESCRIBE(barrage, SW_WITHIN(sheltered_ticks, 0, 1e9), radius, SW_WITHIN(shell_ticks, 0, 1e3),
            mark);

typedef struct arena_siege {
    int stalled_ticks; /* of fighting since a hit, other than a shell, hurt anyone */
    barrage barrages[SW_MAX_PLAYERS];
} arena_siege;
SW_DESCRIBE(arena_siege, SW_WITHIN(stalled_ticks, 0, 1e9), SW_ARRAY_OF(SW_PART(barrages, barrage)));

/* Unless `fighting`, it only lands the shells that are in the air. */
void siege_tick(arena_siege *siege, const arena_waves *waves, bool fighting);

#endif
