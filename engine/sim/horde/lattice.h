/* The ground that a swarm walks on, sampled at the nodes of a square lattice, and the flow over it.
 *
 * Each cell has a node of its own number. Where floors lie above each other, the others' nodes
 * follow those, and a node's neighbour is the one at its height in the next cell.
 *
 * Places become indices by way of glm_clamp, which gives its lower limit for a NaN. */
#ifndef SWARF_SIM_HORDE_LATTICE_H
#define SWARF_SIM_HORDE_LATTICE_H

#include <swarf/swarm.h>

#include "sim/nav/obstacles.h"

typedef struct sw_lattice_node {
    float clearance; /* to the nearest obstacle; negative within one */
    float height;
    int8_t flow_x, flow_z; /* the way to the goal, of 127 */
    uint8_t goal : 2;      /* which that is */
    bool sees_goal : 1;
    bool sheer : 1; /* the square from here to the next nodes has a wall or a ledge in it */
    bool plain : 1; /* or it is level and clear, so there is nothing to interpolate */
    uint8_t area;   /* free nodes that are joined share a number; zero where blocked */
} sw_lattice_node;

typedef struct sw_lattice_floor {
    int cell; /* of a node that is not its cell's own */
    int next; /* a later node in the same cell, or zero */
} sw_lattice_floor;

typedef struct sw_flow_node {
    float distance; /* from the goal, in spacings; endless while the node is queued */
    uint32_t wave;  /* the last that came by */
} sw_flow_node;

/* Nodes on the border are always blocked, so a free one has all its neighbours. */
typedef struct sw_lattice {
    sw_arena *arena;
    sw_lattice_node *nodes;
    int columns, rows, cells;
    int count, capacity; /* of nodes */
    bool stacked;        /* there are more nodes than cells */
    sw_vec3 origin, size;
    float spacing, per_metre;
    float last_x, last_z;              /* just within the last square, in spacings */
    float radius, height, step_height; /* of a member */
    float squeeze;                     /* the least clearance that counts as free */
    float reach;                       /* clearance is not measured beyond this */
    float rise;                        /* the most that one floor rises within a square */
    bool changed;                      /* since the areas were numbered */
    sw_hash history; /* of its changes, which stands for all its nodes in the state's hash */

    sw_lattice_floor *floors;
    float *bare;  /* each node's clearance without the obstacles that can be cleared */
    float *still; /* and with those, but without the movers */
    const sw_obstacles *movers; /* may be NULL */
    int *links;                 /* a number for each node, for whichever search is running */
    sw_flow_node *marks;
} sw_lattice;

/* A place between four nodes. */
typedef struct sw_lattice_spot {
    const sw_lattice_node *near, *far; /* each is followed by its neighbour along x */
    float x, z;                        /* from 0 to 1 */
} sw_lattice_spot;

/* Where floors are stacked, a spot's corners do not lie side by side, and are copied to this. */
typedef struct sw_lattice_square {
    sw_lattice_node corners[4];
} sw_lattice_square;

enum {
    SW_SIDES = 4, /* less x, more x, less z, more z */
    SW_FLOW_BUCKETS = 32
};

/* A wave that spreads from the goals over several ticks, and turns each node's flow to the nearest
 * as it passes. */
typedef struct sw_flow {
    uint32_t wave;
    int goals[SW_MAX_SWARM_TARGETS];                                /* nodes, or zero */
    int goal_x[SW_MAX_SWARM_TARGETS], goal_z[SW_MAX_SWARM_TARGETS]; /* their cells */
    bool reaches[UINT8_MAX + 1];                                    /* by area */
    int queued;
    int bucket; /* counts up for ever; taken modulo SW_FLOW_BUCKETS */
    int first[SW_FLOW_BUCKETS], last[SW_FLOW_BUCKETS]; /* queues through `links`; zero ends one */
} sw_flow;

/* Returns the node of a cell's highest floor that is not above `y`, or else of its lowest. */
int sw_lattice_floor_at(const sw_lattice *field, int cell, float y);

static inline int sw_lattice_cell(const sw_lattice *field, int node)
{
    return !field->stacked || node < field->cells ? node : field->floors[node].cell;
}

/* Returns a node's neighbour that is `step` cells on. */
static inline int sw_lattice_beside(const sw_lattice *field, int node, int step)
{
    return field->stacked ? sw_lattice_floor_at(field, sw_lattice_cell(field, node) + step,
                                                field->nodes[node].height)
                          : node + step;
}

/* Copies the corners of a cell's square at a height. One with no floor there is blocked. */
void sw_lattice_copy_square(const sw_lattice *field, int cell, float y, sw_lattice_square *out);

/* Finds feet that are on a floor among the nodes. Those outside the field are taken to its border.
 * The spot lasts as long as `square`. */
static inline sw_lattice_spot sw_lattice_locate(const sw_lattice *field, float x, float y, float z,
                                                sw_lattice_square *square)
{
    float across = glm_clamp((x - field->origin.x) * field->per_metre, 0, field->last_x);
    float down = glm_clamp((z - field->origin.z) * field->per_metre, 0, field->last_z);
    int cell = (int)down * field->columns + (int)across;
    const sw_lattice_node *near = &field->nodes[cell];
    sw_lattice_spot spot = {near, near + field->columns, across - (int)across, down - (int)down};
    if (__builtin_expect(field->stacked, false)) {
        sw_lattice_copy_square(field, cell, y, square);
        spot.near = &square->corners[0];
        spot.far = &square->corners[2];
    }
    return spot;
}

static inline float sw_lattice_mix(sw_lattice_spot spot, float a, float b, float c, float d)
{
    float near = a + (b - a) * spot.x;
    float far = c + (d - c) * spot.x;
    return near + (far - near) * spot.z;
}

/* Interpolates one of the nodes' values at a spot. */
#define SW_LATTICE_AT(spot, value)                                                          \
    sw_lattice_mix((spot), (spot).near[0].value, (spot).near[1].value, (spot).far[0].value, \
                   (spot).far[1].value)

/* Returns the ground's height at a spot in a sheer square, on the side where members can be. */
float sw_lattice_sheer_height(const sw_lattice *field, sw_lattice_spot spot);

/* Returns the ground's height at a spot. */
static inline float sw_lattice_height(const sw_lattice *field, sw_lattice_spot spot)
{
    return spot.near->sheer ? sw_lattice_sheer_height(field, spot) : SW_LATTICE_AT(spot, height);
}

/* Returns the corner of a spot that is farthest from obstacles. */
const sw_lattice_node *sw_lattice_clearest(sw_lattice_spot spot);

/* Returns the area that a place is in or beside. */
uint8_t sw_lattice_area(const sw_lattice *field, sw_vec3 place);

/* Makes an open field. Returns false if it is empty or too large. */
bool sw_lattice_create(sw_lattice *field, sw_arena *arena, const sw_swarm_desc *desc,
                       sw_error *error);

/* Sets how many nodes there are. It may move the arrays. */
void sw_lattice_resize(sw_lattice *field, int count);

/* Makes the ground level, and free but for its border. */
void sw_lattice_open(sw_lattice *field, float height);

/* Makes the obstacles so far a part of the ground, which sw_swarm_clear_obstacles leaves. */
void sw_lattice_keep(sw_lattice *field);

/* Puts movers on the field in place of those before. The list must last as long as the field. */
void sw_lattice_obstruct(sw_lattice *field, const sw_obstacles *movers);

/* Numbers the areas. It uses `links`, so a wave cannot go on afterwards. */
void sw_lattice_find_areas(sw_lattice *field);

/* Returns where a node is. */
sw_vec3 sw_lattice_place(const sw_lattice *field, int node);

/* Returns the free node nearest to `place`, in `area` unless that is zero; zero if there is none.
 */
int sw_lattice_nearest(const sw_lattice *field, sw_vec3 place, uint8_t area);

/* Starts a wave from the goals that are not zero, in place of any that is under way. */
void sw_flow_begin(sw_flow *flow, sw_lattice *field, const int goals[SW_MAX_SWARM_TARGETS]);

/* Carries the wave over at most `budget` more nodes. */
void sw_flow_spread(sw_flow *flow, sw_lattice *field, int budget);

#endif
