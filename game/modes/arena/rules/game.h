/* The parts of an Arena run. Each knows only of those above it. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "modes/arena/rules/arena.h"
#include "modes/arena/rules/siege.h"

enum {
    SPIDER_LEGS = 8
};

/* It only shows: no rule reads it. */
typedef struct spider_leg {
    sw_vec3 foot, lifted_at;
    float step; /* how far through a step it is; 1 when planted */
} spider_leg;
SW_DESCRIBE(spider_leg, foot, lifted_at, step);

/* The players share it. Chains of explosions build up the multiplier. */
typedef struct arena_score {
    int64_t points;
    int multiplier, best_multiplier;
    float chain;     /* seconds until the multiplier drops */
    int blast_kills; /* in this tick */
    int calm_ticks;  /* until the next hit-stop may come */
} arena_score;
SW_DESCRIBE(arena_score, SW_WITHIN(points, 0, 1e18), SW_WITHIN(multiplier, 1, 1e3), best_multiplier,
            chain, SW_FIXED(blast_kills), calm_ticks);

typedef struct arena_game {
    sw_battle battle;
    arena_tuning tuning;
    arena_field field;
    sw_horde *chasers;
    arena_players players;
    arena_flyers flyers;
    arena_spider spider;
    arena_waves waves;
    arena_siege siege;
    arena_score score;
    spider_leg legs[SPIDER_LEGS];
} arena_game;

/* Takes every hit from the queue, those that they cause included, to whomever it struck, and
 * keeps the score. The multiplier falls only while `fighting`. */
void hits_resolve(arena_game *game, bool fighting);

/* What the bot remembers between ticks. */
typedef struct arena_bot {
    sw_vec3 heading;
    sw_target target;
    float yaw, pitch;
    sw_vec2 wobble;
    bool started;
} arena_bot;
SW_DESCRIBE(arena_bot, heading, target, SW_WITHIN(yaw, -10, 10), SW_WITHIN(pitch, -10, 10), wobble,
            started);

sw_command arena_bot_play(const void *state, void *memory, sw_random *random);

#endif
