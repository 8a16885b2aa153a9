/* Turns a search's bends into a path that lies on the floor. */
#include "sim/nav/search.h"

#define REACH 1.0f
/* A path may float above the floor, or sink into it, by this much. */
#define SAG 0.02f

static sw_nav_spot spot_near(const sw_nav *nav, sw_vec3 point, float reach)
{
    sw_nav_spot spot = sw_nav_locate(nav, point);
    if (sw_plan_distance(spot.at, sw_plan_of(point)) > reach ||
        fabsf(spot.height - point.y) > 2 * reach) {
        spot.polygon = -1;
    }
    return spot;
}

static void add_point(sw_nav_trail *trail, sw_vec3 point)
{
    if (trail->count < trail->capacity) {
        trail->leaps[trail->count] = false;
        trail->corners[trail->count++] = point;
    }
}

/* Lists the floor's points where a traced line crosses edges, backwards, with both of its ends. */
static int list_crossings(const sw_nav *nav, sw_nav_spot from, sw_nav_spot to)
{
    sw_vec3 *points = nav->trail->crossings;
    int count = 0;
    points[count++] = sw_nav_spot_point(to);
    sw_plan line = sw_plan_sub(to.at, from.at);
    for (int at = nav->flood->entries[to.polygon]; at >= 0;) {
        const sw_nav_edge *edge = &nav->edges[at];
        sw_plan tail = sw_nav_tail(nav, at);
        sw_plan along = sw_plan_sub(sw_nav_head(nav, at), tail);
        double slant = sw_plan_cross(line, along);
        if (fabs(slant) > nav->tolerance * sw_plan_length(line)) {
            double share = sw_plan_cross(sw_plan_sub(tail, from.at), line) / slant;
            share = sw_nav_max(0, sw_nav_min(share, 1));
            sw_plan place = sw_plan_along(tail, along, share);
            /* At a step, the two sides differ in height. */
            const sw_nav_edge *twin = &nav->edges[edge->twin];
            float after = glm_lerp(nav->edges[twin->next].point.y, twin->point.y, (float)share);
            float before = glm_lerp(edge->point.y, nav->edges[edge->next].point.y, (float)share);
            points[count++] = sw_v3((float)place.x, after, (float)place.z);
            if (fabsf(after - before) > SAG) {
                points[count++] = sw_v3((float)place.x, before, (float)place.z);
            }
        }
        at = nav->flood->entries[edge->polygon];
    }
    points[count++] = sw_nav_spot_point(from);
    return count;
}

/* Adds the points between two places at which the slope changes. From each point that it keeps,
 * it goes on for as long as one slope passes near all the crossings on the way. */
static void add_creases(const sw_nav *nav, sw_nav_spot from, sw_nav_spot to)
{
    const sw_vec3 *points = nav->trail->crossings;
    int kept = list_crossings(nav, from, to) - 1;
    double lowest = -INFINITY;
    double highest = INFINITY;
    for (int i = kept - 1; i >= 0; i--) {
        double run = sw_plan_distance(sw_plan_of(points[i]), sw_plan_of(points[kept]));
        run = sw_nav_max(run, nav->tolerance);
        double rise = points[i].y - points[kept].y;
        if (rise / run < lowest || rise / run > highest) {
            kept = ++i;
            add_point(nav->trail, points[kept]);
            lowest = -INFINITY;
            highest = INFINITY;
        } else {
            lowest = sw_nav_max(lowest, (rise - SAG) / run);
            highest = sw_nav_min(highest, (rise + SAG) / run);
        }
    }
}

/* Returns where a path comes to a bend; to its goal, for bend -1. */
static sw_nav_spot bend_spot(const sw_nav *nav, sw_nav_bends bends, int bend, sw_nav_spot goal)
{
    if (bend < 0) {
        return goal;
    }
    int leap = bends.items[bend] - nav->fan_count;
    return leap < 0 ? sw_nav_fan_spot(nav, bends.items[bend]) : nav->leaps[leap].from;
}

static void lay_trail(const sw_nav *nav, sw_nav_spot from, sw_nav_spot goal, sw_nav_bends bends,
                      bool creases)
{
    nav->trail->count = 0;
    add_point(nav->trail, sw_nav_spot_point(from));
    for (int i = bends.count - 1; i >= -1; i--) {
        sw_nav_spot to = bend_spot(nav, bends, i, goal);
        sw_nav_spot after = bend_spot(nav, bends, i - 1, goal);
        int leap = i >= 0 ? bends.items[i] - nav->fan_count : -1;
        if (i >= 0 && leap < 0 &&
            sw_plan_distance(to.at, sw_plan_nearest(from.at, after.at, to.at)) <= nav->tolerance) {
            continue;
        }
        if (creases && sw_nav_trace(nav, from, to)) {
            add_creases(nav, from, to);
        }
        add_point(nav->trail, sw_nav_spot_point(to));
        from = to;
        if (leap >= 0) {
            from = nav->leaps[leap].to;
            nav->trail->leaps[nav->trail->count - 1] = true;
            add_point(nav->trail, sw_nav_spot_point(from));
        }
    }
}

sw_nav_path sw_nav_find_path(const sw_nav *nav, const sw_nav_query *query)
{
    float reach = sw_float_or(query->reach, REACH);
    sw_nav_spot start = spot_near(nav, query->start, reach);
    sw_nav_spot goal = spot_near(nav, query->goal, reach);
    if (start.polygon < 0 || goal.polygon < 0) {
        return (sw_nav_path){start.polygon < 0 ? SW_NAV_START_OFF_MESH : SW_NAV_GOAL_OFF_MESH};
    }
    if (!sw_nav_flood_islands(nav, start.polygon, goal.polygon, query->walks_only)) {
        return (sw_nav_path){SW_NAV_UNREACHABLE};
    }
    sw_nav_bends bends = {0};
    if (!sw_nav_trace(nav, start, goal)) {
        sw_nav_status status = sw_nav_search_path(nav, start, goal, query->walks_only, &bends);
        if (status != SW_NAV_FOUND) {
            return (sw_nav_path){status};
        }
    }
    bool level = nav->bounds.max.y - nav->bounds.min.y <= SAG;
    lay_trail(nav, start, goal, bends, !level && !query->turns_only);
    const sw_nav_trail *trail = nav->trail;
    if (trail->count == trail->capacity) {
        return (sw_nav_path){SW_NAV_TOO_COMPLEX};
    }
    double length = 0;
    for (int i = 1; i < trail->count; i++) {
        length += glms_vec3_distance(trail->corners[i - 1], trail->corners[i]);
    }
    return (sw_nav_path){SW_NAV_FOUND, (float)length, trail->corners, trail->count, trail->leaps};
}

sw_vec3 sw_nav_path_point(const sw_nav_path *path, float distance)
{
    for (int i = 1; i < path->count; i++) {
        float leg = glms_vec3_distance(path->corners[i - 1], path->corners[i]);
        if (distance < leg) {
            return glms_vec3_lerp(path->corners[i - 1], path->corners[i], distance / leg);
        }
        distance -= leg;
    }
    return path->corners[path->count - 1];
}

const char *sw_nav_status_text(sw_nav_status status)
{
    static const char *const texts[] = {
        [SW_NAV_FOUND] = "found",
        [SW_NAV_START_OFF_MESH] = "the start is not on the navmesh",
        [SW_NAV_GOAL_OFF_MESH] = "the goal is not on the navmesh",
        [SW_NAV_UNREACHABLE] = "the goal is unreachable: it is on another island",
        [SW_NAV_TOO_COMPLEX] = "the search outgrew its limits",
    };
    SW_ASSERT((int)status >= 0 && (int)status < SW_COUNT(texts));
    return texts[status];
}
