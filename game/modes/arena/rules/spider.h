/* The spider: a boss whose every move is a state. It is no fighter, since it goes where none can:
 * over rocks, up trunks and through the air. */
#ifndef ARENA_SPIDER_H
#define ARENA_SPIDER_H

#include "modes/arena/rules/players.h"
#include "modes/arena/rules/spider_body.h"

typedef struct arena_spider {
    const arena_players *players;
    spider_body body;
    spider_state state;
    float seconds; /* in this state */
    const spider_move *move;
    float move_waits[MOST_MOVES];
    float speed, damage; /* multipliers */
    float thwarted;      /* seconds for which something has stood between it and its quarry */
} arena_spider;
SW_DESCRIBE(arena_spider, SW_FIXED(players), SW_PART(body, spider_body),
            SW_WITHIN(state, 0, SPIDER_DYING), SW_WITHIN(seconds, 0, 1e9),
            SW_REF(move, spider_move), SW_ARRAY_OF(move_waits), SW_WITHIN(speed, 0, 1e3), damage,
            thwarted);

/* What the spider's choice rests on. */
typedef struct spider_situation {
    float health;   /* from 0 to 1 */
    float seconds;  /* in its present state */
    float distance; /* from its quarry */
    bool on_tree, has_trees;
    const float *waits; /* seconds until each move may be used again */
} spider_situation;

/* Returns one of the moves that are open in a situation, by their weights, or NULL. */
const spider_move *spider_choose(const spider_kind *kind, const spider_situation *situation,
                                 sw_random *random);

/* Returns a spider that is yet to come. */
arena_spider spider_create(const arena_players *players);

/* Returns whether it has come, and not yet burst. */
bool spider_is_here(const arena_spider *spider);

/* Drops it from the sky onto a place. */
void spider_spawn(arena_spider *spider, sw_vec3 place, strength might);

void spider_tick(arena_spider *spider);

/* Has it pounce on its quarry as soon as it is free to. */
void spider_regroup(arena_spider *spider);

/* Has it die, once it has been killed. */
void spider_down(arena_spider *spider);

#endif
