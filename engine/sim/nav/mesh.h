/* A navmesh as half-edges, and what its files share. */
#ifndef SIM_NAV_MESH_H
#define SIM_NAV_MESH_H

#include "sim/nav/files.h"

#include "core/space.h"
#include "sim/nav/obstacles.h"
#include "sim/nav/plan.h"

enum {
    SW_NAV_LANDMARKS = 16
};

/* A polygon's side, from `point` to that of the next edge. */
typedef struct sw_nav_edge {
    sw_vec3 point;
    int next, previous;
    int twin; /* the same side in the neighbour; -1 at a wall or a closed gate */
    int polygon;
    int fan; /* the fan around `point` */
} sw_nav_edge;

typedef struct sw_nav_polygon {
    int first, count; /* edges */
    int island;       /* -1 while it is closed */
    int doors;        /* how many of its edges have a twin */
    int leaps;        /* the first that starts in it, or -1 */
    int exits;      /* of an island's first polygon, the first open leap to another island, or -1 */
    uint64_t gates; /* a bit for each that covers it */
    sw_aabb bounds;
    bool blocked; /* by an obstacle */
} sw_nav_polygon;

/* The polygons that meet at a vertex and are joined by edges. Where two areas only touch, the
 * vertex has two fans, so nothing slips through. */
typedef struct sw_nav_fan {
    int first, last; /* the edges that leave the vertex in the rightmost and leftmost polygon */
    int post;        /* its fan while every gate is open */
    bool juts;       /* it spans more than a half turn between walls: paths may bend here */
} sw_nav_fan;

/* Lists the polygons whose bounds reach into each square. */
typedef struct sw_nav_grid {
    double size;
    int width, depth;
    int *starts, *polygons;
} sw_nav_grid;

/* The walking distances from one post to the landmarks of its island. */
typedef struct sw_nav_bearings {
    float distances[SW_NAV_LANDMARKS];
} sw_nav_bearings;

/* Working memory for spreading from polygon to polygon. */
typedef struct sw_nav_flood {
    uint64_t stamp, *stamps;
    int *entries; /* by polygon, the neighbour's edge through which it was reached, or -1 */
    int *polygons;
    int count;
} sw_nav_flood;

/* Working memory for a path's points. */
typedef struct sw_nav_trail {
    sw_vec3 *corners, *crossings;
    bool *leaps; /* by corner */
    int count, capacity;
} sw_nav_trail;

/* A place on the mesh. */
typedef struct sw_nav_spot {
    int polygon; /* -1 if there is none */
    sw_plan at;
    float height;
} sw_nav_spot;

/* One way along a link. */
typedef struct sw_nav_leap {
    sw_nav_spot from, to;
    float length;
    uint64_t gates; /* a bit for each that shuts it */
    int next_in_polygon, next_exit;
    bool blocked; /* by an obstacle */
} sw_nav_leap;

struct sw_nav {
    sw_nav_edge *edges;
    int edge_count;
    int *twins; /* by edge, its twin while every gate is open */
    int *posts; /* by edge, its fan while every gate is open */
    sw_nav_polygon *polygons;
    int polygon_count;
    sw_nav_fan *fans;
    int fan_count;
    sw_nav_leap *leaps;
    int leap_count;
    sw_aabb bounds;
    double tolerance; /* how far rounding to floats can move a point of this mesh */
    int gate_count;
    uint64_t closed;
    uint64_t blocked; /* stands for all that obstacles block */
    struct sw_nav_cutting *cutting;
    sw_nav_grid grid;
    sw_nav_bearings *bearings; /* by post, or NULL */

    sw_nav_flood *flood;
    sw_nav_trail *trail;
    struct sw_nav_search *search;
};

/* What it takes to cut a mesh along obstacles, and the last result. */
typedef struct sw_nav_cutting {
    sw_nav whole;
    sw_nav_desc agent;
    float extent;
    sw_arena *arena;
    const sw_nav *pieces;
    uint64_t boxes; /* the hash of those that it was cut along */
} sw_nav_cutting;

static inline bool sw_nav_is_shut(const sw_nav *nav, int polygon)
{
    return (nav->polygons[polygon].gates & nav->closed) || nav->polygons[polygon].blocked;
}

static inline bool sw_nav_leap_is_shut(const sw_nav *nav, const sw_nav_leap *leap)
{
    return (leap->gates & nav->closed) || leap->blocked;
}

static inline sw_plan sw_nav_tail(const sw_nav *nav, int edge)
{
    return sw_plan_of(nav->edges[edge].point);
}

static inline sw_plan sw_nav_head(const sw_nav *nav, int edge)
{
    return sw_nav_tail(nav, nav->edges[edge].next);
}

static inline sw_nav_spot sw_nav_fan_spot(const sw_nav *nav, int fan)
{
    const sw_nav_edge *edge = &nav->edges[nav->fans[fan].first];
    sw_nav_spot spot = {edge->polygon, sw_plan_of(edge->point), edge->point.y};
    return spot;
}

static inline sw_vec3 sw_nav_spot_point(sw_nav_spot spot)
{
    return sw_v3((float)spot.at.x, spot.height, (float)spot.at.z);
}

/* Returns whether a point is finite and within SW_NAV_MAX_EXTENT. */
static inline bool sw_nav_in_range(sw_vec3 point)
{
    const float limit = SW_NAV_MAX_EXTENT;
    return fabsf(point.x) <= limit && fabsf(point.y) <= limit && fabsf(point.z) <= limit;
}

/* Returns a descriptor with its defaults filled in, but for `cell`. */
sw_nav_desc sw_nav_complete(const sw_nav_desc *desc, const char *label);

/* As sw_nav_create, with the links of a level, which may be NULL. */
sw_nav *sw_nav_create_in(sw_arena *arena, const sw_model_navmesh *polygons, const sw_model *level,
                         const sw_nav_desc *desc, sw_error *error);

/* Gives a mesh its leaps, while every gate is open. `level` may be NULL. */
bool sw_nav_find_leaps(sw_nav *nav, sw_arena *arena, const sw_nav_desc *desc, const sw_model *level,
                       sw_error *error);

/* Makes the working memory of a mesh that has its leaps. Landmarks make its searches quicker, and
 * take longer than all else to make. */
void sw_nav_prepare_paths(sw_nav *nav, sw_arena *arena, bool landmarks);

/* Works out the walls, fans and islands anew, after something was shut or opened. */
void sw_nav_connect(sw_nav *nav);

/* Gives an island to each open polygon that has none. It goes by the index of its first. */
void sw_nav_find_islands(sw_nav *nav);

/* Floods the islands that paths lead to from a polygon, and returns whether `target` is on one.
 * It stops there; with a target of -1 it floods them all. */
bool sw_nav_flood_islands(const sw_nav *nav, int polygon, int target, bool walks_only);

/* Files the polygons in the grid. */
void sw_nav_build_grid(sw_nav *nav, sw_arena *arena);

/* Finds the nearest open place. */
sw_nav_spot sw_nav_locate(const sw_nav *nav, sw_vec3 point);

/* Returns the nearest point to `point` that a path leads to from `from`. */
sw_vec3 sw_nav_approach(const sw_nav *nav, sw_vec3 from, sw_vec3 point, bool walks_only);

/* Returns the nearest place in one polygon, seen from above. */
sw_nav_spot sw_nav_clamp(const sw_nav *nav, int polygon, sw_plan point);

/* Returns a place moved `distance` towards the middle of its polygon. */
sw_plan sw_nav_inset(const sw_nav *nav, sw_nav_spot spot, double distance);

/* Returns a place as floats that are clear of the walls, so that it is found in the same area
 * again. */
sw_vec3 sw_nav_settle(const sw_nav *nav, sw_nav_spot spot);

/* Returns whether the straight line between two places stays on the mesh. If so, the flood's
 * entries lead back from the polygon of `to`. */
bool sw_nav_trace(const sw_nav *nav, sw_nav_spot from, sw_nav_spot to);

#endif
