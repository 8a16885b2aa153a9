/* Navigation: where characters may walk, and the shortest ways between places.
 *
 * A navmesh is already shrunk by the agent's radius, so an agent is a point: its feet. Floors may
 * lie above one another, and a point's height picks the floor. Queries allocate nothing and leave
 * nothing behind that changes a later result, but they share working memory, so a navmesh belongs
 * to one thread at a time. */
#ifndef SWARF_NAV_H
#define SWARF_NAV_H

#include <swarf/hash.h>
#include <swarf/model.h>
#include <swarf/random.h>
#include <swarf/snapshot.h>

SW_BEGIN

enum {
    SW_NAV_MAX_FILE = 64 << 20,   /* bytes of OBJ */
    SW_NAV_MAX_CORNERS = 1000000, /* of all polygons together */
    SW_NAV_MAX_FACE = 1024,       /* corners of one polygon */
    SW_NAV_MAX_EXTENT = 100000,   /* metres from the origin */
    SW_NAV_MAX_GATES = 64,
    SW_NAV_FOLLOWER_CORNERS = 12,
};

typedef struct sw_nav sw_nav;

/* A box in which the mesh can be closed and opened again: a door, a bridge. It starts open. The
 * mesh is cut along its sides, which are first moved out by the agent's radius. */
typedef struct sw_nav_gate {
    sw_vec3 center;
    sw_vec3 half_size;
    float yaw;
} sw_nav_gate;

/* A way that is not walked: a jump, a drop, a ladder. Each end is moved onto the mesh. */
typedef struct sw_nav_link {
    sw_vec3 from, to;
    bool both_ways;
} sw_nav_link;

/* Zero means the default. `slope` and `cell` matter only to a mesh that is baked. */
typedef struct sw_nav_desc {
    float radius; /* how far the agent stays from walls; 0.4 */
    float height; /* the lowest ceiling that it passes; 1.8 */
    float climb;  /* the highest step; 0.35, as for the motor */
    float slope;  /* the steepest floor, in radians; 46 degrees */
    float cell;   /* the size of a voxel; a quarter of the radius, and at most a third of `climb` */
    const sw_nav_gate *gates;
    int gate_count;
    const char *label;        /* names the source in errors */
    const sw_nav_link *links; /* besides a level's entities of the type `nav_link` */
    int link_count;
    /* These bake links wherever a level has room for them. Zero means none. */
    float drop; /* the highest ledge to drop from */
    float jump; /* the highest ledge to jump onto */
    float gap;  /* the widest gap to jump over */
} sw_nav_desc;

/* Making one. Each of these returns NULL on failure, and takes NULL for `desc`. */

/* Returns a level's own navmesh, or if it has none bakes one from what is solid. Colliders marked
 * `loose` are left out, and nobody walks on those marked `fence`. */
sw_nav *sw_nav_from_level(sw_arena *arena, const sw_model *level, const sw_nav_desc *desc,
                          sw_error *error);

/* Bakes from triangles, three indices each, counter-clockwise seen from outside. */
sw_nav *sw_nav_bake(sw_arena *arena, const sw_vec3 *points, const uint32_t *indices,
                    int index_count, const sw_nav_desc *desc, sw_error *error);

/* Makes a navmesh of polygons as editors export them: welded or not, of either winding, with
 * T-junctions, collinear corners and faces of no area. Keeps no pointer to them. */
sw_nav *sw_nav_create(sw_arena *arena, const sw_model_navmesh *polygons, const sw_nav_desc *desc,
                      sw_error *error);

/* Does the same with the faces of an OBJ file. */
sw_nav *sw_nav_load(sw_arena *arena, const char *path, const sw_nav_desc *desc, sw_error *error);

/* Places. A point that is off the mesh stands for the nearest one on it. */

/* Returns the nearest point on the mesh, however far that is. */
sw_vec3 sw_nav_nearest(const sw_nav *nav, sw_vec3 point);

/* Returns the nearest point to `point` that a path leads to from `from`. */
sw_vec3 sw_nav_nearest_reachable(const sw_nav *nav, sw_vec3 from, sw_vec3 point);

/* Returns whether there is a path, without searching for it. Links may lead one way only. */
bool sw_nav_connected(const sw_nav *nav, sw_vec3 from, sw_vec3 to);

/* Finds where a ray, such as the pointer's, first meets the mesh. `hit` is left alone if it
 * misses. `direction` may have any length. */
bool sw_nav_cast(const sw_nav *nav, sw_vec3 origin, sw_vec3 direction, sw_vec3 *hit);

/* Returns where a pointer's ray first meets ground that can be walked to from `feet`, which the top
 * of a pillar cannot. If it meets none, returns where it passes their height. `through` is any
 * point of the ray within 60 m of the ground, and `direction` a unit vector. */
sw_vec3 sw_nav_pick(const sw_nav *nav, sw_vec3 feet, sw_vec3 through, sw_vec3 direction);

/* Returns whether one can walk from `from` to `to` in a straight line. `stop`, unless NULL, gets
 * the farthest point of that line on the mesh. */
bool sw_nav_in_sight(const sw_nav *nav, sw_vec3 from, sw_vec3 to, sw_vec3 *stop);

/* Returns a random point within `radius` that can be walked to without going farther away. */
sw_vec3 sw_nav_random_point(const sw_nav *nav, sw_random *random, sw_vec3 center, float radius);

/* Returns where a move ends that slides along walls and follows the floor's height. The result is
 * always on the mesh. The height of `offset` is ignored. */
sw_vec3 sw_nav_move(const sw_nav *nav, sw_vec3 from, sw_vec3 offset);

/* Paths. */

typedef enum sw_nav_status {
    SW_NAV_FOUND,
    SW_NAV_START_OFF_MESH,
    SW_NAV_GOAL_OFF_MESH,
    SW_NAV_UNREACHABLE,
    SW_NAV_TOO_COMPLEX /* the search outgrew the memory or the steps set aside for this mesh */
} sw_nav_status;

typedef struct sw_nav_query {
    sw_vec3 start, goal;
    float reach;     /* how far beside the mesh either may be, and twice that in height; 1 */
    bool turns_only; /* leave out the points at which only the slope changes */
    bool walks_only; /* take no links */
} sw_nav_query;

typedef struct sw_nav_path {
    sw_nav_status status;
    float length;
    /* From the start to the goal, both included. They last until the next path or follower query
     * on this navmesh. */
    const sw_vec3 *corners;
    int count;
    const bool *leaps; /* by corner, whether a link leads from it to the next */
} sw_nav_path;

/* Finds the path that is shortest seen from above. A link counts with its whole length. */
sw_nav_path sw_nav_find_path(const sw_nav *nav, const sw_nav_query *query);

/* Returns the point so many metres along a path that was found; its goal, if it is shorter. */
sw_vec3 sw_nav_path_point(const sw_nav_path *path, float distance);

/* Returns a status in words. */
const char *sw_nav_status_text(sw_nav_status status);

/* Keeps one agent's way between ticks. Start with zero; it is plain data and may be copied. */
typedef struct sw_nav_follower {
    bool walks_only; /* set this for an agent that cannot leap: its ways take no links */
    bool leap;       /* the last step ends where a link starts; follow on from `landing` */
    sw_vec3 landing;
    bool arrived; /* the last step reaches the goal, or gets as near as one can */
    bool blocked; /* the goal cannot be reached, so the way leads to the nearest place that can */
    sw_vec3 goal; /* what the corners were planned for */
    sw_vec3 corners[SW_NAV_FOLLOWER_CORNERS];
    int count, next;
    bool partial;    /* the way has more corners than fit */
    bool linked;     /* the last corner is where a link starts */
    uint64_t closed; /* the gates at that time */
} sw_nav_follower;

/* Returns the level offset, at most `distance` long, that takes an agent on towards `goal`. It
 * plans again when the goal moves, a gate changes or the agent is pushed off its way.
 *
 *   sw_vec3 step = sw_nav_follow(nav, &robot->way, robot->position, target, speed * seconds);
 *   robot->position = sw_nav_move(nav, robot->position, step); */
sw_vec3 sw_nav_follow(const sw_nav *nav, sw_nav_follower *follower, sw_vec3 position, sw_vec3 goal,
                      float distance);

/* Gates. */

/* Returns the upright box around a volume, such as a door entity's. */
sw_nav_gate sw_nav_gate_around(const sw_volume *volume);

/* Closes or opens a gate, by its index in the descriptor. A change takes one pass over the mesh.
 * Whoever stands in a closed gate counts as being at the nearest open place. An index that is no
 * gate's, as in a damaged save, changes nothing. */
void sw_nav_set_gate(sw_nav *nav, int gate, bool closed);

/* The debug view, if it is on. */

/* Adds the mesh's edges and links. */
void sw_nav_debug(const sw_nav *nav, sw_snapshot *out);

/* Adds the way that is left to a follower at `position`. */
void sw_nav_follower_debug(const sw_nav_follower *follower, sw_vec3 position, sw_snapshot *out);

SW_END

#endif
