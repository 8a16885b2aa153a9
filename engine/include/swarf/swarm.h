/* Thousands of chasers that run for the nearest of a few targets, round obstacles and clear of each
 * other.
 *
 * They walk on a field of square cells: ramps, decks, and floors above each other. Where there are
 * several, a place's height picks the one that it is over. With no way to any target they gather as
 * near as they can. The same calls give the same state on every vector path and with any number of
 * threads. */
#ifndef SWARF_SWARM_H
#define SWARF_SWARM_H

#include <swarf/physics.h>

SW_BEGIN

typedef struct sw_swarm sw_swarm;

/* A handle that goes stale when its member is removed. Zero is no member. Ids are below 2^30. */
typedef struct sw_member {
    uint32_t id;
} sw_member;

enum {
    SW_SWARM_SLOT_BITS = 17,
    SW_MAX_SWARM_MEMBERS = 1 << SW_SWARM_SLOT_BITS,
    SW_MAX_SWARM_CELLS = 1 << 22,
    SW_MAX_SWARM_THREADS = 16,
    SW_MAX_SWARM_TARGETS = 4,
};

typedef struct sw_swarm_desc {
    int capacity;       /* zero means 1,024 */
    sw_aabb bounds;     /* the field; its ground starts out level, at min.y */
    float cell_size;    /* zero means 0.5, or more where the field is over 256 m across */
    float radius;       /* of every member; zero means 0.4 */
    float height;       /* of every member; zero means 1.6 */
    float step_height;  /* the highest ledge that members walk up or down; zero means 0.45 */
    float acceleration; /* zero means 30 m/s^2 */
    int threads;        /* the caller's included; zero picks by the capacity and the machine */
    bool portable;      /* leave the vector path unused */
} sw_swarm_desc;

/* What the swarm runs for. */
typedef struct sw_swarm_target {
    sw_vec3 position; /* the feet */
    float radius;     /* members keep out of this circle, unless the target is above their heads */
} sw_swarm_target;

/* Every walking member, as parallel arrays in no lasting order. The arrays stay valid, and in
 * place, until the next step: a member that leaves meanwhile has its id set to zero. */
typedef struct sw_swarm_members {
    int count;
    const sw_member *ids;
    const float *x, *y, *z; /* the feet */
    const float *velocity_x, *velocity_z;
    const uint8_t *chased; /* see sw_swarm_chased */
} sw_swarm_members;

typedef struct sw_swarm_hit {
    sw_member member;
    float distance; /* from the start of the cast */
    sw_vec3 point;  /* on the member */
} sw_swarm_hit;

/* Makes an empty swarm on an open field. Returns NULL if the field is empty or past a limit. */
sw_swarm *sw_swarm_create(sw_arena *arena, const sw_swarm_desc *desc, sw_error *error);

/* Moves every walking member towards a target for SW_TICK seconds. */
void sw_swarm_step(sw_swarm *swarm, sw_swarm_target target);

/* Does the same for up to SW_MAX_SWARM_TARGETS. Each member runs for the one that is the shortest
 * walk away, and keeps out of every one's circle. With none, they keep to those of the last step.
 */
void sw_swarm_chase(sw_swarm *swarm, const sw_swarm_target *targets, int count);

/* Adds the blocked cells and the flow round the first target to the debug view, if that is on. */
void sw_swarm_debug(const sw_swarm *swarm, sw_snapshot *out);

/* ---- The field. After a change, the next step works out the whole flow at once. ---- */

/* Adds a round obstacle, on the floor that its middle is over. */
void sw_swarm_block_circle(sw_swarm *swarm, sw_vec3 center, float radius);

/* Adds a box as an obstacle, turned by `yaw`, on the floor that its middle is over. */
void sw_swarm_block_box(sw_swarm *swarm, sw_vec3 center, sw_vec3 half_size, float yaw);

/* Removes every obstacle that was added since the survey, if any. To remove one, call this and add
 * the others again. */
void sw_swarm_clear_obstacles(sw_swarm *swarm);

/* Takes the ground and the obstacles from the SW_LAYERS_SOLID bodies of a physics world. The field
 * becomes all that can be walked to from `start`, a place on the floor; the rest is blocked.
 * Nothing stays of earlier surveys and obstacles. Returns false, with all blocked, if there is no
 * floor. */
bool sw_swarm_survey(sw_swarm *swarm, const sw_physics *physics, sw_vec3 start);

/* Returns the height of the floor that a place is over; under them all, of the lowest. */
float sw_swarm_ground(const sw_swarm *swarm, sw_vec3 place);

/* Returns whether a member could stand at a place, were no others about. */
bool sw_swarm_is_free(const sw_swarm *swarm, sw_vec3 place);

/* Returns whether a place is free and the flow leads from it to a target, or to where members
 * gather for it. From a change of the field to the next step, every free place counts. */
bool sw_swarm_is_reachable(const sw_swarm *swarm, sw_vec3 place);

/* Returns whether a member could walk from one free place to another. It knows of obstacles that
 * no step has seen yet, at the cost of a pass over the field, so one can be tried and cleared. */
bool sw_swarm_connected(sw_swarm *swarm, sw_vec3 from, sw_vec3 to);

/* Returns the free place on the ground that is nearest to `place`. */
sw_vec3 sw_swarm_nearest_free(const sw_swarm *swarm, sw_vec3 place);

/* ---- Members. A stale handle is harmless: changes do nothing and readings are zero. ---- */

/* Returns a member's place in the rules' own arrays: below the capacity, and fixed for its life. */
static inline int sw_member_slot(sw_member member)
{
    return (int)(member.id & (SW_MAX_SWARM_MEMBERS - 1));
}

/* Adds a member at the free place nearest to `place`. Returns the zero member if it is full. */
sw_member sw_swarm_spawn(sw_swarm *swarm, sw_vec3 place, float speed);

/* Removes a member, walking or suspended. */
void sw_swarm_remove(sw_swarm *swarm, sw_member member);

/* Takes a member off the field, to be moved by the rules. It keeps its id, slot and speed, and no
 * query finds it. */
void sw_swarm_suspend(sw_swarm *swarm, sw_member member);

/* Stands a member, suspended or not, at the free place nearest to `place`. */
void sw_swarm_rejoin(sw_swarm *swarm, sw_member member, sw_vec3 place);

/* Sets how fast a member wants to run. At zero it stands, though others may still jostle it. */
void sw_swarm_set_speed(sw_swarm *swarm, sw_member member, float speed);

/* Adds to a walking member's velocity over the ground, as a knock-back does. */
void sw_swarm_push(sw_swarm *swarm, sw_member member, sw_vec3 velocity);

/* Returns whether a member exists, walking or suspended. */
bool sw_swarm_alive(const sw_swarm *swarm, sw_member member);

/* Returns whether a member exists and is not suspended. */
bool sw_swarm_walking(const sw_swarm *swarm, sw_member member);

/* Returns the member in a slot, or the zero member. */
sw_member sw_swarm_in_slot(const sw_swarm *swarm, int slot);

/* Returns where a walking member's feet are. */
sw_vec3 sw_swarm_position(const sw_swarm *swarm, sw_member member);

/* Returns a walking member's velocity over the ground. */
sw_vec3 sw_swarm_velocity(const sw_swarm *swarm, sw_member member);

/* Returns the number of the target that a walking member ran for in the last step. */
int sw_swarm_chased(const sw_swarm *swarm, sw_member member);

/* Returns how many members there are, the suspended included. */
int sw_swarm_count(const sw_swarm *swarm);

/* Returns the walking members. Skip those whose id is zero. */
sw_swarm_members sw_swarm_read(const sw_swarm *swarm);

/* ---- Queries. To these a member is an upright capsule of the swarm's radius and height. ---- */

/* Writes up to `capacity` walking members that a sphere touches, and returns how many it wrote. */
int sw_swarm_overlap(const sw_swarm *swarm, sw_vec3 center, float radius, sw_member *members,
                     int capacity);

/* Writes the first `capacity` walking members that a sphere meets on its way from `from` to `to`,
 * nearest first, and returns how many it wrote. `radius` may be zero. */
int sw_swarm_cast(const sw_swarm *swarm, sw_vec3 from, sw_vec3 to, float radius, sw_swarm_hit *hits,
                  int capacity);

SW_END

#endif
