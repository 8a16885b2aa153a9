/* The navmesh in the debug view. */
#include "sim/nav/mesh.h"

/* Keeps the lines out of the floor. */
#define LIFT 0.05f
#define PEAK_SHARE 0.25f
#define PEAK_HEIGHT 0.5f

static void add_line(sw_snapshot *out, sw_vec3 from, sw_vec3 to, sw_color color)
{
    sw_snapshot_add_line(out, sw_vec3_raise(from, LIFT), sw_vec3_raise(to, LIFT), color);
}

/* Draws a leap with a peak near its start, which shows the way that it leads. */
static void add_leap(sw_snapshot *out, sw_vec3 from, sw_vec3 to, sw_color color)
{
    sw_vec3 peak = glms_vec3_lerp(from, to, PEAK_SHARE);
    peak.y = fmaxf(from.y, to.y) + PEAK_HEIGHT;
    add_line(out, from, peak, color);
    add_line(out, peak, to, color);
}

void sw_nav_debug(const sw_nav *nav, sw_snapshot *out)
{
    const sw_color wall = {0.2f, 0.9f, 1, 1};
    const sw_color seam = {0.1f, 0.45f, 0.6f, 1};
    const sw_color closed = {1, 0.25f, 0.2f, 1};
    const sw_color link = {0.5f, 1, 0.3f, 1};
    for (int i = 0; i < nav->leap_count && out->debug; i++) {
        const sw_nav_leap *leap = &nav->leaps[i];
        add_leap(out, sw_nav_spot_point(leap->from), sw_nav_spot_point(leap->to),
                 sw_nav_leap_is_shut(nav, leap) ? closed : link);
    }
    for (int i = 0; i < nav->edge_count && out->debug; i++) {
        const sw_nav_edge *edge = &nav->edges[i];
        bool beside_gate = edge->twin != nav->twins[i];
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
    if (follower->linked) {
        add_leap(out, position, follower->landing, way);
    }
}
