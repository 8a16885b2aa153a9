/* Fast marching. Unlike a search over eight neighbours it gives true directions, so a crowd does
 * not fall into lanes along the axes and diagonals. */
#include "sim/horde/lattice.h"

#include <stdlib.h>

/* A node is queued at most one spacing beyond the wave's front, which half the buckets cover. */
#define BUCKETS_A_SPACING (SW_FLOW_BUCKETS / 2.0f)
#define LAST_BUCKET 1e9f
#define FULL_FLOW 127

static void enqueue(sw_flow *flow, sw_lattice *field, int node, int bucket)
{
    int queue = bucket & (SW_FLOW_BUCKETS - 1);
    field->marks[node] = (sw_flow_node){INFINITY, flow->wave};
    field->links[node] = 0;
    if (flow->first[queue]) {
        field->links[flow->last[queue]] = node;
    } else {
        flow->first[queue] = node;
    }
    flow->last[queue] = node;
    flow->queued++;
}

static int dequeue(sw_flow *flow, const sw_lattice *field)
{
    while (!flow->first[flow->bucket & (SW_FLOW_BUCKETS - 1)]) {
        flow->bucket++;
    }
    int *first = &flow->first[flow->bucket & (SW_FLOW_BUCKETS - 1)];
    int node = *first;
    *first = field->links[node];
    flow->queued--;
    return node;
}

void sw_flow_begin(sw_flow *flow, sw_lattice *field, const int goals[SW_MAX_SWARM_TARGETS])
{
    *flow = (sw_flow){.wave = flow->wave + 1};
    for (int i = 0; i < SW_MAX_SWARM_TARGETS; i++) {
        flow->goals[i] = goals[i];
        flow->goal_x[i] = sw_lattice_cell(field, goals[i]) % field->columns;
        flow->goal_z[i] = sw_lattice_cell(field, goals[i]) / field->columns;
        if (goals[i] && field->marks[goals[i]].wave != flow->wave) {
            flow->reaches[field->nodes[goals[i]].area] = true;
            field->nodes[goals[i]].goal = i & 3;
            field->nodes[goals[i]].sees_goal = true;
            enqueue(flow, field, goals[i], 0);
        }
    }
}

static float distance_of(const sw_flow *flow, const sw_lattice *field, int node)
{
    return field->marks[node].wave == flow->wave ? field->marks[node].distance : INFINITY;
}

static bool has_sight(const sw_flow *flow, const sw_lattice *field, int node)
{
    return field->nodes[node].sees_goal && distance_of(flow, field, node) < INFINITY;
}

/* A node sees its goal if both nodes that the line to it passes between see theirs. */
static bool inherits_sight(const sw_flow *flow, const sw_lattice *field, int node, int goal)
{
    int x = flow->goal_x[goal] - sw_lattice_cell(field, node) % field->columns;
    int z = flow->goal_z[goal] - sw_lattice_cell(field, node) / field->columns;
    int along_x = (x > 0) - (x < 0);
    int along_z = ((z > 0) - (z < 0)) * field->columns;
    int straight = abs(x) > abs(z) ? along_x : along_z;
    return has_sight(flow, field, sw_lattice_beside(field, node, along_x + along_z)) &&
           has_sight(flow, field, sw_lattice_beside(field, node, straight));
}

/* Works out a node's distance, goal and flow from the neighbours that the wave has passed. */
static float settle(const sw_flow *flow, sw_lattice *field, int node, const int sides[SW_SIDES])
{
    float left = distance_of(flow, field, sides[0]);
    float right = distance_of(flow, field, sides[1]);
    float before = distance_of(flow, field, sides[2]);
    float after = distance_of(flow, field, sides[3]);
    float by_x = left < right ? left : right;
    float by_z = before < after ? before : after;
    float apart = glm_clamp(by_x - by_z, -1, 1);
    float root = sqrtf(2 - apart * apart);
    float slope_x = (root - apart) / 2;
    float slope_z = (root + apart) / 2;
    int nearest =
        by_x < by_z ? (left < right ? sides[0] : sides[1]) : (before < after ? sides[2] : sides[3]);
    sw_lattice_node *self = &field->nodes[node];
    self->flow_x = (int8_t)(slope_x * (left < right ? -FULL_FLOW : FULL_FLOW));
    self->flow_z = (int8_t)(slope_z * (before < after ? -FULL_FLOW : FULL_FLOW));
    self->goal = field->nodes[nearest].goal;
    self->sees_goal =
        field->nodes[nearest].sees_goal && inherits_sight(flow, field, node, self->goal);
    return by_x < by_z ? by_x + slope_x : by_z + slope_z;
}

void sw_flow_spread(sw_flow *flow, sw_lattice *field, int budget)
{
    for (; budget > 0 && flow->queued > 0; budget--) {
        int node = dequeue(flow, field);
        const int sides[SW_SIDES] = {sw_lattice_beside(field, node, -1),
                                     sw_lattice_beside(field, node, 1),
                                     sw_lattice_beside(field, node, -field->columns),
                                     sw_lattice_beside(field, node, field->columns)};
        /* Only the goals are in the first bucket. */
        float distance = flow->bucket == 0 ? 0 : settle(flow, field, node, sides);
        field->marks[node].distance = distance;
        int due = (int)glm_clamp((distance + 1) * BUCKETS_A_SPACING, 0, LAST_BUCKET);
        int bucket = sw_int_clamp(due, flow->bucket, flow->bucket + SW_FLOW_BUCKETS - 1);
#pragma GCC unroll 4
        for (int i = 0; i < SW_SIDES; i++) {
            if (field->marks[sides[i]].wave != flow->wave && field->nodes[sides[i]].area) {
                enqueue(flow, field, sides[i], bucket);
            }
        }
    }
}
