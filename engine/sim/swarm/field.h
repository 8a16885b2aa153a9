/* The ground that a swarm walks on, sampled at the nodes of a square lattice, and the flow over it.
 */
#ifndef SWARF_SIM_SWARM_FIELD_H
#define SWARF_SIM_SWARM_FIELD_H

#include <swarf/physics.h>

typedef struct sw_field_node {
    float clearance; /* to the nearest obstacle; negative within one */
    float height;
    int8_t flow_x, flow_z; /* the way to the goal, of 127 */
    bool sees_goal;
    uint8_t area; /* free nodes that are joined share a number; zero where blocked */
} sw_field_node;

/* Nodes on the border are always blocked, so a free one has all its neighbours. */
typedef struct sw_field {
    sw_field_node *nodes;
    int columns, rows;
    sw_vec3 origin, size;
    float spacing, per_metre;
    float radius;  /* of a member */
    float squeeze; /* the least clearance that counts as free */
    float reach;   /* clearance is not measured beyond this */
    float *bare;   /* each node's clearance without the obstacles that can be cleared */
    bool changed;  /* since the areas were numbered */
    int *links;    /* a number for each node, for whichever search is running */
} sw_field;

/* A place between four nodes. */
typedef struct sw_field_spot {
    const sw_field_node *near, *far; /* each is followed by its neighbour along x */
    float x, z;                      /* from 0 to 1 */
} sw_field_spot;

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
static inline float sw_field_clamp(float value, float low, float high)
{
    float above = value > low ? value : low;
    return above < high ? above : high;
}

/* Finds a place among the nodes. One outside the field is taken to its border. */
static inline sw_field_spot sw_field_locate(const sw_field *field, float x, float z)
{
    float across =
        sw_field_clamp((x - field->origin.x) * field->per_metre, 0, field->columns - 1.01f);
    float down = sw_field_clamp((z - field->origin.z) * field->per_metre, 0, field->rows - 1.01f);
    const sw_field_node *near = &field->nodes[(int)down * field->columns + (int)across];
    return (sw_field_spot){near, near + field->columns, across - (int)across, down - (int)down};
}

static inline float sw_field_mix(sw_field_spot spot, float a, float b, float c, float d)
{
    float near = a + (b - a) * spot.x;
    float far = c + (d - c) * spot.x;
    return near + (far - near) * spot.z;
}

/* Interpolates one of the nodes' values at a spot. */
#define SW_FIELD_AT(spot, value)                                                          \
    sw_field_mix((spot), (spot).near[0].value, (spot).near[1].value, (spot).far[0].value, \
                 (spot).far[1].value)

/* Returns the area of a spot's clearest corner. */
uint8_t sw_field_area(sw_field_spot spot);

/* Makes an open field. Returns false if it is empty or too large. */
bool sw_field_create(sw_field *field, sw_arena *arena, sw_aabb bounds, float spacing, float radius,
                     sw_error *error);

/* Makes the ground level, and free but for its border. */
void sw_field_open(sw_field *field, float height);

/* Blocks all within `radius` of a box. */
void sw_field_block(sw_field *field, sw_vec3 center, sw_vec3 half_size, float yaw, float radius);

/* Makes the obstacles so far a part of the ground, which sw_field_clear leaves. */
void sw_field_keep(sw_field *field);

/* Removes the obstacles since then. */
void sw_field_clear(sw_field *field);

/* Takes heights and clearances from a physics world, for members of this height and step. Returns
 * whether any node is left free. */
bool sw_field_survey(sw_field *field, const sw_physics *physics, sw_vec3 start, float height,
                     float step_height);

/* Numbers the areas. It uses `links`, so a wave cannot go on afterwards. */
void sw_field_find_areas(sw_field *field);

/* Returns where a node is. */
sw_vec3 sw_field_place(const sw_field *field, int node);

/* Returns the free node nearest to `place`, in `area` unless that is zero; zero if there is none.
 */
int sw_field_nearest(const sw_field *field, sw_vec3 place, uint8_t area);

/* Starts a wave from a free node, in place of any that is under way. */
void sw_flow_begin(sw_flow *flow, sw_field *field, int goal);

/* Carries the wave over at most `budget` more nodes. */
void sw_flow_spread(sw_flow *flow, sw_field *field, int budget);

#endif
