/* The spider: a boss whose every move is a state, and whose feet are planted on ground and trunk.
 */
#ifndef ARENA_SPIDER_H
#define ARENA_SPIDER_H

#include "modes/arena/rules/field.h"

enum {
    SPIDER_LEGS = 8
};

typedef enum spider_state {
    SPIDER_WAITING, /* stalking the player, or perched; the state from which moves are chosen */
    SPIDER_SHOOTING,
    SPIDER_SLAMMING,
    SPIDER_SEEKING_TREE,
    SPIDER_CLIMBING,
    SPIDER_POUNCING,
    SPIDER_DYING,
} spider_state;

typedef struct spider_leg {
    const char *joint; /* of its foot; NULL if the model has none */
    sw_vec3 rest;      /* the foot in the body's frame */
    sw_vec3 foot, lifted_at;
    float step; /* how far through a step it is; 1 when planted */
} spider_leg;

typedef struct arena_spider {
    sw_entity entity; /* zero while there is none */
    spider_state state;
    float seconds; /* in this state */
    const spider_move *move;
    float move_waits[SW_CASTER_SLOTS];
    sw_vec3 velocity;
    float yaw;
    const field_tree *tree; /* that it is on or making for */
    sw_vec3 outward;        /* from that trunk to its side of it */
    float climbed;          /* metres from where it left the ground */
    sw_transform takeoff;
    sw_vec3 landing;
    float leap;     /* how high the pounce arches */
    float thwarted; /* seconds for which something has stood between it and the player */
    spider_leg legs[SPIDER_LEGS];
    sw_playback clip;
} arena_spider;

/* What the spider's choice rests on. */
typedef struct spider_situation {
    float health;   /* from 0 to 1 */
    float seconds;  /* in its present state */
    float distance; /* from the player */
    bool on_tree, has_trees;
    const float *waits; /* seconds until each move may be used again */
} spider_situation;

/* Returns one of the moves that are open in a situation, by their weights, or NULL. */
const spider_move *spider_choose(const spider_kind *kind, const spider_situation *situation,
                                 sw_random *random);

/* Drops a spider from the sky onto a place. */
void spider_spawn(arena_game *game, sw_vec3 place);

void spider_tick(arena_game *game);

/* Has the spider pounce on the player as soon as it is free to. */
void spider_regroup(arena_game *game);

void spider_hit(arena_game *game, const sw_hit *hit);

void spider_snapshot(const arena_game *game, sw_snapshot *out);

void spider_hash(const arena_game *game, sw_hash *hash);

/* ---- The body: spider_body.c ---- */

/* Finds the legs in the model. */
void spider_find_legs(arena_game *game);

/* Returns the surface that the body, or a foot, would stand on at a point. */
sw_vec3 spider_surface(const arena_game *game, sw_vec3 point);

/* Walks for a tick towards a point, over whatever is low enough, or only turns if `speed` is 0. */
void spider_walk(arena_game *game, sw_vec3 goal, float speed);

/* Places the body by `climbed`. Returns whether it has reached its perch. */
bool spider_cling(arena_game *game);

/* Steps whichever feet have been left too far behind. */
void spider_step_legs(arena_game *game);

/* Returns whether the body is on a trunk. */
bool spider_on_tree(const arena_spider *self);

/* The distance from a trunk's surface at which the spider starts to climb. */
#define SPIDER_MOUNT_DISTANCE 2.4f

#endif
