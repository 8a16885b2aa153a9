/* What keeps a round from going on for ever, on any level. Machines that cannot get at the player,
 * or the player at them, come up close; a player whom that does not reach is shelled. */
#ifndef ARENA_SIEGE_H
#define ARENA_SIEGE_H

#include "modes/arena/rules/field.h"

typedef struct arena_siege {
    sw_vec3 footing;     /* where the player last stood */
    sw_vec3 ground;      /* the place from which the chasers' ground was surveyed */
    int sheltered_ticks; /* for which the player has kept off that ground */
    int stalled_ticks;   /* since anyone was hurt */
    int shells;          /* in this barrage */
    int shell_ticks;     /* since the last was fired; zero while none is due */
    sw_vec3 mark;        /* where it lands */
} arena_siege;

void siege_create(arena_game *game);

void siege_tick(arena_game *game);

/* Call it for every hit. */
void siege_note(arena_game *game, const sw_hit *hit);

void siege_snapshot(const arena_game *game, sw_snapshot *out);

void siege_hash(const arena_game *game, sw_hash *hash);

#endif
