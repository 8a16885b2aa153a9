/* Humanoids gone limp: up to eleven rigid bodies each, pinned together within a body's limits.
 *
 * Any model that the cooker takes for a humanoid will do, also one with no knees or
 * elbows. The parts lie on SW_LAYER_DEBRIS, where blasts throw them and characters pass through. A
 * stale or zero ragdoll is harmless everywhere. */
#ifndef SWARF_RAGDOLL_H
#define SWARF_RAGDOLL_H

#include <swarf/physics.h>

SW_BEGIN

typedef struct sw_ragdolls sw_ragdolls;

/* A handle that goes stale when its ragdoll goes. Zero is no ragdoll. */
typedef struct sw_ragdoll {
    uint32_t id;
} sw_ragdoll;

enum {
    SW_RAGDOLL_PARTS = 11,
    SW_MAX_RAGDOLLS = 128
};

typedef struct sw_ragdolls_desc {
    sw_physics *physics;
    int capacity; /* beyond this many the oldest goes; zero means 32 */
    /* Beyond this many with bodies, the oldest at rest freezes as it lies, or if all are moving
     * the oldest goes. Zero means 12. */
    int simulated;
} sw_ragdolls_desc;

typedef struct sw_ragdoll_desc {
    const sw_model *model;
    /* The actor as it was last seen. Its place, scale and clips give the first pose, and it is
     * shown with the same id and looks, so stop adding it yourself. */
    sw_actor actor;
    const sw_local *pose; /* in place of the actor's clips; may be NULL */
    sw_vec3 velocity;
    float mass;    /* zero means 70 */
    uint32_t user; /* of each part */
} sw_ragdoll_desc;

/* Makes an empty pool. Returns NULL if the capacity is not within SW_MAX_RAGDOLLS. */
sw_ragdolls *sw_ragdolls_create(sw_arena *arena, const sw_ragdolls_desc *desc, sw_error *error);

/* Returns whether a model has the joints that a ragdoll needs. */
bool sw_ragdoll_check(const sw_model *model, sw_error *error);

/* Adds a ragdoll. Returns the zero one if the model is unfit or the physics world is full. */
sw_ragdoll sw_ragdolls_spawn(sw_ragdolls *ragdolls, const sw_ragdoll_desc *desc);

/* Removes a ragdoll and its bodies. */
void sw_ragdolls_remove(sw_ragdolls *ragdolls, sw_ragdoll ragdoll);

/* Removes them all. */
void sw_ragdolls_reset(sw_ragdolls *ragdolls);

/* Gives a ragdoll an impulse, in newton seconds. Parts near `at` get more than their share. */
void sw_ragdolls_push(sw_ragdolls *ragdolls, sw_ragdoll ragdoll, sw_vec3 impulse, sw_vec3 at);

/* Returns the state of a ragdoll's hips; only the transform, once it is frozen. */
sw_body_state sw_ragdolls_hips(const sw_ragdolls *ragdolls, sw_ragdoll ragdoll);

/* Adds every ragdoll as an actor with SW_JOINT_PLACE poses. */
void sw_ragdolls_snapshot(const sw_ragdolls *ragdolls, sw_snapshot *out);

SW_END

#endif
