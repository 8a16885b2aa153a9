/* The score, and the multiplier that chains of explosions build up. */
#ifndef ARENA_SCORE_H
#define ARENA_SCORE_H

#include "modes/arena/rules/field.h"

typedef struct arena_score {
    int64_t points;
    int multiplier, best_multiplier;
    float chain;     /* seconds until the multiplier drops */
    int blast_kills; /* in this tick */
    int calm_ticks;  /* until the next hit-stop may come */
} arena_score;

/* Counts a kill, and gives what comes of it: points, leeched health, perhaps a pickup. */
void score_kill(arena_game *game, sw_vec3 at, int points, const sw_hit *hit);

/* Counts an explosion that another set off; `length` is how many came before it. */
void score_chain(arena_game *game, sw_vec3 at, int length);

/* Call it after the tick's hits. */
void score_tick(arena_game *game);

void score_snapshot(const arena_game *game, sw_snapshot *out);

#endif
