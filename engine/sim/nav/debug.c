/* The navmesh in the debug view. */
#include "sim/nav/mesh.h"

/* Keeps the lines out of the floor. */
#define LIFT 0.05f

static void add_line(sw_snapshot *out, sw_vec3 from, sw_vec3 to, sw_color color)
{
    sw_snapshot_add_line(out, sw_vec3_raise(from, LIFT), sw_vec3_raise(to, LIFT), color);
}

void sw_nav_debug(const sw_nav *nav, sw_snapshot *out)
{
    const sw_color wall = {0.2f, 0.9f, 1, 1};
    const sw_color seam = {0.1f, 0.45f, 0.6f, 1};
    const sw_color closed = {1, 0.25f, 0.2f, 1};
    for (int i = 0; i < nav->edge_count && out->debug; i++) {
        const sw_nav_edge *edge = &nav->edges[i];
        bool beside_gate = edge->twin != nav->links[i];
        if (edge->twin < i) {
            sw_color color = edge->twin < 0 ? wall : seam;
            add_line(out, edge->point, nav->edges[edge->next].point, beside_gate ? closed : color);
        }
    }
}

void sw_nav_follower_debug(const sw_nav_follower *follower, sw_vec3 position, sw_snapshot *out)
{
    const sw_color way = {1, 0.85f, 0.2f, 1};
    for (int i = follower->next; i < follower->count; i++) {
        add_line(out, position, follower->corners[i], way);
        position = follower->corners[i];
    }
}
