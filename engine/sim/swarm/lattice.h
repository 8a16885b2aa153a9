/* The ground that a swarm walks on, sampled at the nodes of a square lattice, and the flow over it.
 */
#ifndef SWARF_SIM_SWARM_LATTICE_H
#define SWARF_SIM_SWARM_LATTICE_H

#include <swarf/physics.h>

typedef struct sw_lattice_node {
    float clearance; /* to the nearest obstacle; negative within one */
    float height;
    int8_t flow_x, flow_z; /* the way to the goal, of 127 */
    bool sees_goal : 1;
    bool sheer : 1; /* the square from here to the next nodes has a wall or a ledge in it */
    uint8_t area;   /* free nodes that are joined share a number; zero where blocked */
} sw_lattice_node;

/* Nodes on the border are always blocked, so a free one has all its neighbours. */
typedef struct sw_lattice {
    sw_lattice_node *nodes;
    int columns, rows;
    sw_vec3 origin, size;
    float spacing, per_metre;
    float radius;  /* of a member */
    float squeeze; /* the least clearance that counts as free */
    float reach;   /* clearance is not measured beyond this */
    float *bare;   /* each node's clearance without the obstacles that can be cleared */
    bool changed;  /* since the areas were numbered */
    int *links;    /* a number for each node, for whichever search is running */
} sw_lattice;

/* A place between four nodes. */
typedef struct sw_lattice_spot {
    const sw_lattice_node *near, *far; /* each is followed by its neighbour along x */
    float x, z;                        /* from 0 to 1 */
} sw_lattice_spot;

enum {
    SW_FLOW_BUCKETS = 32
};

typedef struct sw_flow_node {
    float distance; /* from the goal, in spacings; endless while the node is queued */
    uint32_t wave;  /* the last that came by */
} sw_flow_node;

/* A wave that spreads from the goal over several ticks, and turns each node's flow as it passes. */
typedef struct sw_flow {
    sw_flow_node *nodes;
    uint32_t wave;
    int goal; /* a node, or zero */
    uint8_t area;
    int queued;
    int bucket; /* counts up for ever; taken modulo SW_FLOW_BUCKETS */
    int first[SW_FLOW_BUCKETS], last[SW_FLOW_BUCKETS]; /* queues through `links`; zero ends one */
} sw_flow;

/* Returns `value` held between `low` and `high`; `low` for a NaN. */
static inline float sw_lattice_clamp(float value, float low, float high)
{
    float above = value > low ? value : low;
    return above < high ? above : high;
}

/* Finds a place among the nodes. One outside the field is taken to its border. */
static inline sw_lattice_spot sw_lattice_locate(const sw_lattice *field, float x, float z)
{
    float across =
        sw_lattice_clamp((x - field->origin.x) * field->per_metre, 0, field->columns - 1.01f);
    float down = sw_lattice_clamp((z - field->origin.z) * field->per_metre, 0, field->rows - 1.01f);
    const sw_lattice_node *near = &field->nodes[(int)down * field->columns + (int)across];
    return (sw_lattice_spot){near, near + field->columns, across - (int)across, down - (int)down};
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

/* Returns the area of a spot's clearest corner. */
uint8_t sw_lattice_area(sw_lattice_spot spot);

/* Makes an open field. Returns false if it is empty or too large. */
bool sw_lattice_create(sw_lattice *field, sw_arena *arena, sw_aabb bounds, float spacing,
                       float radius, sw_error *error);

/* Makes the ground level, and free but for its border. */
void sw_lattice_open(sw_lattice *field, float height);

/* Blocks all within `radius` of a box. */
void sw_lattice_block(sw_lattice *field, sw_vec3 center, sw_vec3 half_size, float yaw,
                      float radius);

/* Makes the obstacles so far a part of the ground, which sw_lattice_clear leaves. */
void sw_lattice_keep(sw_lattice *field);

/* Removes the obstacles since then. */
void sw_lattice_clear(sw_lattice *field);

/* Takes heights and clearances from a physics world, for members of this height and step. Returns
 * whether any node is left free. */
bool sw_lattice_survey(sw_lattice *field, const sw_physics *physics, sw_vec3 start, float height,
                       float step_height);

/* Numbers the areas. It uses `links`, so a wave cannot go on afterwards. */
void sw_lattice_find_areas(sw_lattice *field);

/* Returns where a node is. */
sw_vec3 sw_lattice_place(const sw_lattice *field, int node);

/* Returns the free node nearest to `place`, in `area` unless that is zero; zero if there is none.
 */
int sw_lattice_nearest(const sw_lattice *field, sw_vec3 place, uint8_t area);

/* Starts a wave from a free node, in place of any that is under way. */
void sw_flow_begin(sw_flow *flow, sw_lattice *field, int goal);

/* Carries the wave over at most `budget` more nodes. */
void sw_flow_spread(sw_flow *flow, sw_lattice *field, int budget);

#endif
