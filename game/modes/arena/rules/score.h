/* The score, which the players share, and the multiplier that chains of explosions build up. */
#ifndef ARENA_SCORE_H
#define ARENA_SCORE_H

#include "modes/arena/rules/field.h"

typedef struct arena_score {
    const arena_field *field;
    int64_t points;
    int multiplier, best_multiplier;
    float chain;     /* seconds until the multiplier drops */
    int blast_kills; /* in this tick */
    int calm_ticks;  /* until the next hit-stop may come */
} arena_score;
SW_DESCRIBE(arena_score, SW_FIXED(field), SW_WITHIN(points, 0, 1e18), SW_WITHIN(multiplier, 1, 1e3),
            best_multiplier, chain, SW_FIXED(blast_kills), calm_ticks);

/* Counts a kill that is worth `points` before the multiplier. */
void score_kill(arena_score *self, sw_vec3 at, int points, bool by_blast);

/* Counts an explosive that a blast set off; `length` is how many explosions came before it. */
void score_chain(arena_score *self, sw_vec3 at, int length);

/* Call it after the tick's hits. The multiplier falls only while `fighting`. */
void score_tick(arena_score *self, bool fighting);

#endif
