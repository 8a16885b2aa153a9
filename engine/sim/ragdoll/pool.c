#include "sim/ragdoll/build.h"

#include <math.h>
#include <string.h>

#include "sim/world/visit.h"

enum {
    DEFAULT_CAPACITY = 32,
    DEFAULT_SIMULATED = 12
};

/* A part this many metres from a push gets half the speed of one right at it. */
#define PUSH_SPREAD 0.6f
/* A ragdoll that has fallen this far and become this slow may be frozen unnoticed. */
#define FALLEN_DISTANCE 0.4f
#define RESTING_SPEED 0.3f

typedef struct doll {
    sw_ragdoll handle;
    sw_actor actor;
    sw_vec3 start; /* of the hips */
    bool frozen;
    sw_body bodies[SW_RAGDOLL_PARTS];
    sw_transform joints[SW_RAGDOLL_PARTS]; /* once it is frozen */
} doll;
SW_DESCRIBE(doll, handle, SW_SHOWN(actor), start, frozen, SW_ARRAY_OF(bodies), SW_ARRAY_OF(joints));

struct sw_ragdolls {
    sw_ragdolls_desc desc;
    doll *dolls; /* oldest first */
    int count;
    uint32_t last_id;
    sw_ragdoll_scratch scratch;
};
SW_DESCRIBE_ENGINE(sw_ragdolls, NULL, SW_FIXED(desc),
                   SW_BUFFER(SW_PART(dolls, doll), count, desc.capacity), count, last_id,
                   SW_FIXED(scratch));

sw_ragdolls *sw_ragdolls_create(sw_arena *arena, const sw_ragdolls_desc *desc, sw_error *error)
{
    if (desc->capacity < 0 || desc->capacity > SW_MAX_RAGDOLLS || desc->simulated < 0) {
        sw_error_set(error, "a pool holds up to %d ragdolls, not %d with %d simulated",
                     SW_MAX_RAGDOLLS, desc->capacity, desc->simulated);
        return NULL;
    }
    sw_ragdolls *ragdolls = SW_NEW(arena, sw_ragdolls);
    ragdolls->desc = (sw_ragdolls_desc){.physics = desc->physics,
                                        .capacity = sw_int_or(desc->capacity, DEFAULT_CAPACITY),
                                        .simulated = sw_int_or(desc->simulated, DEFAULT_SIMULATED)};
    ragdolls->dolls = SW_ARRAY(arena, doll, ragdolls->desc.capacity);
    return ragdolls;
}

static doll *find(const sw_ragdolls *ragdolls, sw_ragdoll ragdoll)
{
    for (int i = 0; i < ragdolls->count; i++) {
        if (ragdolls->dolls[i].handle.id == ragdoll.id) {
            return &ragdolls->dolls[i];
        }
    }
    return NULL;
}

static sw_body_state state_of(const sw_ragdolls *ragdolls, const doll *each, int part)
{
    if (each->frozen) {
        return (sw_body_state){each->joints[part], each->joints[part].position, .asleep = true};
    }
    return sw_physics_state(ragdolls->desc.physics, each->bodies[part]);
}

static void freeze(sw_ragdolls *ragdolls, doll *each)
{
    for (int part = 0; part < SW_RAGDOLL_PARTS && !each->frozen; part++) {
        each->joints[part] = state_of(ragdolls, each, part).transform;
        sw_physics_remove(ragdolls->desc.physics, each->bodies[part]);
    }
    each->frozen = true;
}

void sw_ragdolls_remove(sw_ragdolls *ragdolls, sw_ragdoll ragdoll)
{
    doll *found = find(ragdolls, ragdoll);
    if (found) {
        freeze(ragdolls, found);
        ragdolls->count--;
        memmove(found, found + 1,
                (size_t)(ragdolls->dolls + ragdolls->count - found) * sizeof *found);
    }
}

void sw_ragdolls_reset(sw_ragdolls *ragdolls)
{
    while (ragdolls->count > 0) {
        freeze(ragdolls, &ragdolls->dolls[--ragdolls->count]);
    }
}

static bool is_resting(const sw_ragdolls *ragdolls, const doll *each)
{
    sw_body_state hips = state_of(ragdolls, each, 0);
    bool fallen = glms_vec3_distance(hips.center, each->start) > FALLEN_DISTANCE;
    return hips.asleep || (fallen && glms_vec3_norm(hips.velocity) < RESTING_SPEED);
}

static void make_room(sw_ragdolls *ragdolls)
{
    if (ragdolls->count == ragdolls->desc.capacity) {
        sw_ragdolls_remove(ragdolls, ragdolls->dolls[0].handle);
    }
    int simulated = 0;
    doll *oldest = NULL;
    doll *resting = NULL;
    for (int i = ragdolls->count - 1; i >= 0; i--) {
        doll *each = &ragdolls->dolls[i];
        if (!each->frozen) {
            simulated++;
            oldest = each;
            resting = is_resting(ragdolls, each) ? each : resting;
        }
    }
    if (simulated >= ragdolls->desc.simulated && resting) {
        freeze(ragdolls, resting);
    } else if (simulated >= ragdolls->desc.simulated && oldest) {
        sw_ragdolls_remove(ragdolls, oldest->handle);
    }
}

sw_ragdoll sw_ragdolls_spawn(sw_ragdolls *ragdolls, const sw_ragdoll_desc *desc)
{
    if (!sw_ragdoll_check(desc->model, NULL)) {
        return (sw_ragdoll){0};
    }
    make_room(ragdolls);
    doll made = {.actor = desc->actor};
    if (!sw_ragdoll_build(ragdolls->desc.physics, desc, &ragdolls->scratch, made.bodies)) {
        return (sw_ragdoll){0};
    }
    made.handle.id = ++ragdolls->last_id;
    made.start = state_of(ragdolls, &made, 0).center;
    made.actor.marker = NULL;
    made.actor.flags &= ~(uint32_t)SW_ACTOR_PICKABLE;
    ragdolls->dolls[ragdolls->count++] = made;
    return made.handle;
}

void sw_ragdolls_push(sw_ragdolls *ragdolls, sw_ragdoll ragdoll, sw_vec3 impulse, sw_vec3 at)
{
    const doll *found = find(ragdolls, ragdoll);
    if (!found || found->frozen) {
        return;
    }
    float shares[SW_RAGDOLL_PARTS];
    float total = 0;
    for (int part = 0; part < SW_RAGDOLL_PARTS; part++) {
        sw_body_state state = state_of(ragdolls, found, part);
        shares[part] = state.mass / (1 + glms_vec3_distance(state.center, at) / PUSH_SPREAD);
        total += shares[part];
    }
    for (int part = 0; part < SW_RAGDOLL_PARTS; part++) {
        sw_physics_push(ragdolls->desc.physics, found->bodies[part],
                        glms_vec3_scale(impulse, shares[part] / total),
                        state_of(ragdolls, found, part).center);
    }
}

sw_body_state sw_ragdolls_hips(const sw_ragdolls *ragdolls, sw_ragdoll ragdoll)
{
    const doll *found = find(ragdolls, ragdoll);
    return found ? state_of(ragdolls, found, 0) : (sw_body_state){0};
}

static void show(const sw_ragdolls *ragdolls, const doll *each, sw_snapshot *out)
{
    sw_joint_pose poses[SW_RAGDOLL_PARTS];
    /* The actor stays under the hips, for its bounds, its shadow and the light that it picks up. */
    sw_actor actor = each->actor;
    actor.position = state_of(ragdolls, each, 0).transform.position;
    for (int part = 0; part < SW_RAGDOLL_PARTS; part++) {
        sw_transform at = state_of(ragdolls, each, part).transform;
        poses[part] =
            (sw_joint_pose){sw_ragdoll_joint(part), SW_JOINT_PLACE, at.position, at.rotation};
        actor.position.y = fminf(actor.position.y, at.position.y);
    }
    sw_snapshot_add_actor(out, &actor);
    for (int part = 0; part < SW_RAGDOLL_PARTS; part++) {
        sw_snapshot_add_joint_pose(out, &poses[part]);
    }
}

void sw_ragdolls_snapshot(const sw_ragdolls *ragdolls, sw_snapshot *out)
{
    for (int i = 0; i < ragdolls->count && out->actor_count < SW_MAX_ACTORS; i++) {
        show(ragdolls, &ragdolls->dolls[i], out);
    }
}
