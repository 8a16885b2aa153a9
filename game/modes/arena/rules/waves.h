/* The rounds. Each has a budget, spent in pulses that grow, so that pressure builds, peaks and
 * relaxes. A horde's rounds go by the clock instead, while its numbers are kept up. */
#ifndef ARENA_WAVES_H
#define ARENA_WAVES_H

#include "modes/arena/rules/field.h"

typedef enum wave_phase {
    WAVE_ANNOUNCED,
    WAVE_FIGHT,
    WAVE_CLEARED,
    WAVE_CHOOSING
} wave_phase;

typedef struct arena_waves {
    int round;
    wave_phase phase;
    float seconds; /* in this phase, or since the last pulse */
    strength strength;
    int pulses;       /* released so far */
    float purse;      /* released and not yet spent */
    sw_vec3 gates[2]; /* where the present pulse comes from */
    int debuts;       /* the wave entries up to here have been checked for a first appearance */
    int spawned;
} arena_waves;

void waves_begin(arena_game *game, int round);

void waves_tick(arena_game *game);

/* Returns how many enemies are alive. */
int waves_enemies(const arena_game *game);

void waves_snapshot(const arena_game *game, sw_snapshot *out);

void waves_hash(const arena_game *game, sw_hash *hash);

#endif
