/* Queries that spread from polygon to polygon: lines of sight, moves and nearby points.
 *
 * Each crosses every edge that touches a line or a disc, rather than choose one way out of a
 * polygon, so a line through a vertex or along a wall is no special case. */
#include "sim/nav/mesh.h"

/* A move is made in strides of about this length, so it rounds only corners that it brushes. */
#define STRIDE 0.25

enum {
    MOST_STRIDES = 256,
    RANDOM_TRIES = 16
};

static void reach(sw_nav_flood *flood, int polygon, int entry)
{
    flood->stamps[polygon] = flood->stamp;
    flood->entries[polygon] = entry;
    flood->polygons[flood->count++] = polygon;
}

static void begin(sw_nav_flood *flood, int polygon)
{
    flood->stamp++;
    flood->count = 0;
    reach(flood, polygon, -1);
}

bool sw_nav_flood_islands(const sw_nav *nav, int polygon, int target, bool walks_only)
{
    sw_nav_flood *flood = nav->flood;
    begin(flood, nav->polygons[polygon].island);
    for (int done = 0; done < flood->count; done++) {
        if (target >= 0 && flood->polygons[done] == nav->polygons[target].island) {
            return true;
        }
        int first = walks_only ? -1 : nav->polygons[flood->polygons[done]].exits;
        for (int i = first; i >= 0; i = nav->leaps[i].next_exit) {
            int island = nav->polygons[nav->leaps[i].to.polygon].island;
            if (flood->stamps[island] != flood->stamp) {
                reach(flood, island, -1);
            }
        }
    }
    return false;
}

/* Floods across the edges within `radius` of a segment, until it reaches `target`. */
static bool spread(const sw_nav *nav, int start, int target, sw_plan from, sw_plan to,
                   double radius)
{
    sw_nav_flood *flood = nav->flood;
    begin(flood, start);
    for (int done = 0; done < flood->count; done++) {
        if (flood->polygons[done] == target) {
            return true;
        }
        const sw_nav_polygon *polygon = &nav->polygons[flood->polygons[done]];
        for (int i = polygon->first; i < polygon->first + polygon->count; i++) {
            int twin = nav->edges[i].twin;
            if (twin >= 0 && flood->stamps[nav->edges[twin].polygon] != flood->stamp &&
                sw_plan_touches(sw_nav_tail(nav, i), sw_nav_head(nav, i), from, to, radius)) {
                reach(flood, nav->edges[twin].polygon, i);
            }
        }
    }
    return false;
}

void sw_nav_find_islands(sw_nav *nav)
{
    for (int seed = 0; seed < nav->polygon_count; seed++) {
        if (nav->polygons[seed].island < 0 && !sw_nav_is_shut(nav, seed)) {
            spread(nav, seed, -1, (sw_plan){0}, (sw_plan){0}, INFINITY);
            for (int i = 0; i < nav->flood->count; i++) {
                nav->polygons[nav->flood->polygons[i]].island = seed;
            }
        }
    }
}

bool sw_nav_trace(const sw_nav *nav, sw_nav_spot from, sw_nav_spot to)
{
    return spread(nav, from.polygon, to.polygon, from.at, to.at, 2 * nav->tolerance);
}

/* Returns the nearest place to a point among the flooded polygons, passing over those whose
 * nearest place is beyond `limit` from `from`. */
static sw_nav_spot nearest_flooded(const sw_nav *nav, sw_plan point, sw_plan from, double limit)
{
    sw_nav_spot nearest = sw_nav_clamp(nav, nav->flood->polygons[0], point);
    double best = sw_plan_distance(nearest.at, point);
    for (int i = 1; i < nav->flood->count && best > 0; i++) {
        sw_nav_spot spot = sw_nav_clamp(nav, nav->flood->polygons[i], point);
        double distance = sw_plan_distance(spot.at, point);
        if (distance < best && sw_plan_distance(spot.at, from) <= limit + nav->tolerance) {
            best = distance;
            nearest = spot;
        }
    }
    return nearest;
}

/* Returns the last place on a traced line that is in the flooded polygons. */
static sw_nav_spot farthest_flooded(const sw_nav *nav, sw_nav_spot from, sw_plan to)
{
    sw_plan line = sw_plan_sub(to, from.at);
    double farthest = 0;
    int last = from.polygon;
    for (int i = 0; i < nav->flood->count; i++) {
        const sw_nav_polygon *polygon = &nav->polygons[nav->flood->polygons[i]];
        for (int edge = polygon->first; edge < polygon->first + polygon->count; edge++) {
            sw_plan tail = sw_nav_tail(nav, edge);
            sw_plan head = sw_nav_head(nav, edge);
            if (!sw_plan_touches(tail, head, from.at, to, 2 * nav->tolerance)) {
                continue;
            }
            double right = sw_plan_cross(line, sw_plan_sub(tail, from.at));
            double left = sw_plan_cross(line, sw_plan_sub(head, from.at));
            double along = right * left < 0 ? right / (right - left) : fabs(left) < fabs(right);
            double share =
                sw_plan_share(from.at, to, sw_plan_along(tail, sw_plan_sub(head, tail), along));
            if (share > farthest) {
                farthest = share;
                last = nav->flood->polygons[i];
            }
        }
    }
    return sw_nav_clamp(nav, last, sw_plan_along(from.at, line, farthest));
}

bool sw_nav_in_sight(const sw_nav *nav, sw_vec3 from, sw_vec3 to, sw_vec3 *stop)
{
    sw_nav_spot start = sw_nav_locate(nav, from);
    sw_nav_spot goal = sw_nav_locate(nav, to);
    bool valid = start.polygon >= 0 && goal.polygon >= 0;
    bool clear = valid && sw_nav_trace(nav, start, goal);
    if (stop && valid && !clear) {
        /* On another floor, the line may run out before it meets a wall. */
        sw_nav_spot end = nearest_flooded(nav, goal.at, start.at, INFINITY);
        bool beneath = sw_plan_distance(end.at, goal.at) == 0;
        *stop = sw_nav_settle(nav, beneath ? end : farthest_flooded(nav, start, goal.at));
    } else if (stop) {
        *stop = sw_nav_settle(nav, clear ? goal : start);
    }
    return clear;
}

sw_vec3 sw_nav_move(const sw_nav *nav, sw_vec3 from, sw_vec3 offset)
{
    sw_nav_spot spot = sw_nav_locate(nav, from);
    double length = sw_plan_length(sw_plan_of(offset));
    if (spot.polygon < 0 || !isfinite(length)) {
        return sw_nav_settle(nav, spot);
    }
    int strides = (int)sw_nav_min(ceil(length / STRIDE), MOST_STRIDES);
    for (int i = 0; i < strides; i++) {
        sw_plan middle = sw_plan_along(spot.at, sw_plan_of(offset), 0.5 / strides);
        sw_plan end = sw_plan_along(spot.at, sw_plan_of(offset), 1.0 / strides);
        spread(nav, spot.polygon, -1, middle, middle, length / strides / 2 + nav->tolerance);
        spot = nearest_flooded(nav, end, spot.at, length / strides);
    }
    return sw_nav_settle(nav, spot);
}

sw_vec3 sw_nav_random_point(const sw_nav *nav, sw_random *random, sw_vec3 center, float radius)
{
    sw_nav_spot start = sw_nav_locate(nav, center);
    if (start.polygon < 0 || !(radius > 0)) {
        return sw_nav_settle(nav, start);
    }
    radius = fminf(radius, glms_vec3_distance(nav->bounds.min, nav->bounds.max));
    spread(nav, start.polygon, -1, start.at, start.at, radius);
    sw_vec3 offset = {0};
    for (int i = 0; i < RANDOM_TRIES; i++) {
        offset = sw_random_ring(random, 0, radius);
        sw_plan point = sw_plan_along(start.at, sw_plan_of(offset), 1);
        sw_nav_spot spot = nearest_flooded(nav, point, start.at, radius);
        if (sw_plan_distance(spot.at, point) == 0) {
            return sw_nav_settle(nav, spot);
        }
    }
    /* Little of the disc is floor. */
    return sw_nav_move(nav, center, offset);
}
