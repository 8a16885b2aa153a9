/* Fast marching. Unlike a search over eight neighbours it gives true directions, so a crowd does
 * not fall into lanes along the axes and diagonals. */
#include "sim/swarm/lattice.h"

#include <math.h>
#include <stdlib.h>

/* A node is queued at most one spacing beyond the wave's front, which half the buckets cover. */
#define BUCKETS_A_SPACING (SW_FLOW_BUCKETS / 2.0f)
#define FULL_FLOW 127

static void enqueue(sw_flow *flow, sw_lattice *field, int node, int bucket)
{
    int queue = bucket & (SW_FLOW_BUCKETS - 1);
    flow->nodes[node] = (sw_flow_node){INFINITY, flow->wave};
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

void sw_flow_begin(sw_flow *flow, sw_lattice *field, int goal)
{
    *flow = (sw_flow){flow->nodes, flow->wave + 1, goal, field->nodes[goal].area};
    enqueue(flow, field, goal, 0);
}

static float distance_of(const sw_flow *flow, int node)
{
    return flow->nodes[node].wave == flow->wave ? flow->nodes[node].distance : INFINITY;
}

static bool has_sight(const sw_flow *flow, const sw_lattice *field, int node)
{
    return field->nodes[node].sees_goal && distance_of(flow, node) < INFINITY;
}

/* A node sees the goal if both nodes do that the line to it passes between. */
static bool inherits_sight(const sw_flow *flow, const sw_lattice *field, int node, int x, int z)
{
    int along_x = (x > 0) - (x < 0);
    int along_z = ((z > 0) - (z < 0)) * field->columns;
    return has_sight(flow, field, node + along_x + along_z) &&
           has_sight(flow, field, node + (abs(x) > abs(z) ? along_x : along_z));
}

/* Works out a node's distance and flow from the neighbours that the wave has passed. */
static float settle(const sw_flow *flow, sw_lattice *field, int node)
{
    float left = distance_of(flow, node - 1);
    float right = distance_of(flow, node + 1);
    float before = distance_of(flow, node - field->columns);
    float after = distance_of(flow, node + field->columns);
    float by_x = left < right ? left : right;
    float by_z = before < after ? before : after;
    float apart = sw_lattice_clamp(by_x - by_z, -1, 1);
    float root = sqrtf(2 - apart * apart);
    float slope_x = (root - apart) / 2;
    float slope_z = (root + apart) / 2;
    field->nodes[node].flow_x = (int8_t)(slope_x * (left < right ? -FULL_FLOW : FULL_FLOW));
    field->nodes[node].flow_z = (int8_t)(slope_z * (before < after ? -FULL_FLOW : FULL_FLOW));
    return by_x < by_z ? by_x + slope_x : by_z + slope_z;
}

void sw_flow_spread(sw_flow *flow, sw_lattice *field, int budget)
{
    const int steps[] = {-1, 1, -field->columns, field->columns};
    int goal_x = flow->goal % field->columns;
    int goal_z = flow->goal / field->columns;
    for (; budget > 0 && flow->queued > 0; budget--) {
        int node = dequeue(flow, field);
        float distance = node == flow->goal ? 0 : settle(flow, field, node);
        field->nodes[node].sees_goal =
            node == flow->goal || inherits_sight(flow, field, node, goal_x - node % field->columns,
                                                 goal_z - node / field->columns);
        flow->nodes[node].distance = distance;
        int bucket = sw_int_clamp((int)((distance + 1) * BUCKETS_A_SPACING), flow->bucket,
                                  flow->bucket + SW_FLOW_BUCKETS - 1);
        for (int i = 0; i < SW_COUNT(steps); i++) {
            int next = node + steps[i];
            if (flow->nodes[next].wave != flow->wave && field->nodes[next].area) {
                enqueue(flow, field, next, bucket);
            }
        }
    }
}
