/* The rounds. Each has a budget, spent in pulses that grow, so that pressure builds, peaks and
 * relaxes. A horde's rounds go by the clock instead, while its numbers are kept up. */
#ifndef ARENA_WAVES_H
#define ARENA_WAVES_H

#include "modes/arena/rules/flyers.h"
#include "modes/arena/rules/spider.h"

typedef enum wave_phase {
    WAVE_ANNOUNCED,
    WAVE_FIGHT,
    WAVE_CLEARED,
    WAVE_CHOOSING
} wave_phase;

typedef struct arena_waves {
    const arena_field *field;
    arena_players *players;
    arena_flyers *flyers;
    arena_spider *spider;
    int round;
    wave_phase phase;
    float seconds;    /* in this phase, or since the last pulse */
    int pulses;       /* released so far */
    float purse;      /* released and not yet spent */
    sw_vec3 gates[2]; /* where the present pulse comes from ... */
    bool second_gate; /* ... by turns */
    int debuts;       /* the wave entries up to here have been checked for a first appearance */
} arena_waves;
SW_DESCRIBE(arena_waves, SW_FIXED(field), SW_FIXED(players), SW_FIXED(flyers), SW_FIXED(spider),
            SW_WITHIN(round, 1, 1e6), SW_WITHIN(phase, 0, WAVE_CHOOSING), seconds,
            SW_WITHIN(pulses, 0, MOST_PULSES), purse, SW_ARRAY_OF(gates), second_gate,
            SW_WITHIN(debuts, 0, MOST_WAVE_ENTRIES));

void waves_begin(arena_waves *self, int round);

void waves_tick(arena_waves *self);

/* Returns how strong the enemies of this round are. */
strength waves_strength(const arena_waves *self);

/* Returns how many enemies are alive. */
int waves_enemies(const arena_waves *self);

#endif
