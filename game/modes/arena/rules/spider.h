/* The spider: a boss whose every move is an act of its fighter. On a trunk and in a pounce it is
 * carried, and its entity has the rotation that a fighter lacks. */
#ifndef ARENA_SPIDER_H
#define ARENA_SPIDER_H

#include "modes/arena/rules/players.h"

#define SPIDER_MIDDLE 1.4f /* above its feet */
#define SPIDER_TOP 2.9f
#define SPIDER_MOUNT_LENGTH 3.4f /* of a climb, over which it tips onto the trunk */

typedef struct arena_spider {
    const arena_field *field;
    const arena_players *players;
    sw_fighter body; /* its act's id is a spider_state */
    const spider_move *move;
    float move_waits[MOST_MOVES];
    float thwarted;       /* seconds for which something has stood between it and its quarry */
    field_tree tree;      /* that it is on or making for */
    float climbed;        /* metres from where it left the ground; zero while it is on no tree */
    sw_transform takeoff; /* of a climb or a pounce */
    sw_vec3 landing;
    float arch; /* how high the pounce goes */
} arena_spider;
SW_DESCRIBE(arena_spider, SW_FIXED(field), SW_FIXED(players), body, SW_REF(move, spider_move),
            SW_ARRAY_OF(move_waits), thwarted, SW_PART(tree, field_tree),
            SW_WITHIN(climbed, 0, 1e3), takeoff, landing, SW_WITHIN(arch, 0, 1e3));

/* Returns one of the moves that are open to it at a distance from its quarry, by their weights, or
 * NULL. */
const spider_move *spider_choose(const arena_spider *self, float distance);

/* Returns a spider that is yet to come. */
arena_spider spider_create(const arena_players *players);

/* Returns where it is and how it is turned; NULL before it has come, and after it has burst. */
sw_transform *spider_place_of(const arena_spider *self);

/* Returns the point that is some way ahead of its middle. */
sw_vec3 spider_point(const arena_spider *self, float ahead);

/* Drops it from the sky onto a place. */
void spider_spawn(arena_spider *self, sw_vec3 place, strength might);

void spider_tick(arena_spider *self);

/* Has it pounce on its quarry as soon as it is free to. */
void spider_regroup(arena_spider *self);

/* Has it die, once it has been killed. */
void spider_down(arena_spider *self);

#endif
