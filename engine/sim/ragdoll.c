#include <swarf/ragdoll.h>

#include <swarf/animation.h>
#include <swarf/pose.h>

#include "asset/cooked.h"
#include "asset/formats.h"
#include "core/space.h"
#include "sim/physics/world.h"
#include "sim/world/visit.h"

#define DEFAULT_MASS 70.0f
/* Thinner parts have too little inertia for the solver, and shiver. */
#define LEAST_HALF_SIZE 0.06f
/* The corners of a part's bounds stand out beyond what is drawn. */
#define SNUGNESS 0.85f
#define DAMPING 0.05f
#define SPIN_DAMPING 0.9f
/* A part this many metres from a push gets half the speed of one right at it. */
#define PUSH_SPREAD 0.6f
/* The middle of a limb's range is within this of hanging down, even if it rests in a T. */
#define WIDEST_DROOP 0.6f
/* An elbow or a knee that rests bent by more than this sine shows its own hinge. */
#define CLEAR_BEND 0.7f
/* A ragdoll that has fallen this far and become this slow may be frozen unnoticed. */
#define FALLEN_DISTANCE 0.4f
#define RESTING_SPEED 0.3f

enum {
    DEFAULT_CAPACITY = 32,
    DEFAULT_SIMULATED = 12
};

typedef struct part_plan {
    sw_role role;
    int parent;
    int tip;      /* the part at whose joint this one ends, or zero */
    float mass;   /* share of the whole */
    float facing; /* 1 if it bends forwards, -1 if backwards */
    /* In radians: the middle of its range, and how far it twists, leans and bends from there. */
    float middle, twist, lean, bend;
} part_plan;

/* The hips come first, and parents before their children. A model may lack the spine, the head and
 * the hinges, and then has fewer parts. */
static const part_plan PLANS[SW_RAGDOLL_PARTS] = {
    {SW_ROLE_HIPS, -1, 1, 0.18f, 1},
    {SW_ROLE_SPINE, 0, 2, 0.24f, 1, 0.15f, 0.4f, 0.35f, 0.55f},
    {SW_ROLE_HEAD, 1, 0, 0.08f, 1, 0.1f, 0.7f, 0.4f, 0.55f},
    {SW_ROLE_UPPER_ARM_L, 1, 4, 0.05f, 1, 0.5f, 0.7f, 1.1f, 1.5f},
    {SW_ROLE_FOREARM_L, 3, 0, 0.04f, 1, 1.1f, 0, 0, 1.1f},
    {SW_ROLE_UPPER_ARM_R, 1, 6, 0.05f, 1, 0.5f, 0.7f, 1.1f, 1.5f},
    {SW_ROLE_FOREARM_R, 5, 0, 0.04f, 1, 1.1f, 0, 0, 1.1f},
    {SW_ROLE_THIGH_L, 0, 8, 0.09f, 1, 0.45f, 0.35f, 0.5f, 1},
    {SW_ROLE_SHIN_L, 7, 0, 0.07f, -1, 1.1f, 0, 0, 1.1f},
    {SW_ROLE_THIGH_R, 0, 10, 0.09f, 1, 0.45f, 0.35f, 0.5f, 1},
    {SW_ROLE_SHIN_R, 9, 0, 0.07f, -1, 1.1f, 0, 0, 1.1f},
};

typedef struct part {
    int joint;          /* or -1 */
    sw_transform rest;  /* in the model's space, scaled as the actor is */
    sw_transform posed; /* in the world */
    sw_aabb bounds;     /* in the joint's frame */
    sw_vec3 bone;       /* its direction at rest, in the model's space */
} part;

/* Room to work out poses in. */
typedef struct workspace {
    sw_local pose[SW_MODEL_MAX_JOINTS];
    sw_mat4 matrices[SW_MODEL_MAX_JOINTS];
    int part_of[SW_MODEL_MAX_JOINTS];
} workspace;

typedef struct doll {
    sw_ragdoll handle;
    sw_actor actor;
    sw_vec3 start; /* of the hips */
    bool frozen;
    sw_body bodies[SW_RAGDOLL_PARTS];
    sw_transform joints[SW_RAGDOLL_PARTS]; /* once it is frozen; zero where it has no part */
} doll;
SW_DESCRIBE(doll, handle, SW_SHOWN(actor), start, frozen, SW_ARRAY_OF(bodies), SW_ARRAY_OF(joints));

struct sw_ragdolls {
    sw_ragdolls_desc desc;
    doll *dolls; /* oldest first */
    int count;
    uint32_t last_id;
    workspace scratch;
};
SW_DESCRIBE_ENGINE(sw_ragdolls, NULL, SW_FIXED(desc),
                   SW_BUFFER(SW_PART(dolls, doll), count, desc.capacity), count, last_id,
                   SW_FIXED(scratch));

/* By name, because a model that version 1 cooked has no roles. */
static int find_role(const sw_model *model, sw_role role)
{
    return sw_model_find_joint(model, sw_role_name(role));
}

bool sw_ragdoll_check(const sw_model *model, sw_error *error)
{
    static const sw_role needed[] = {SW_ROLE_HIPS, SW_ROLE_UPPER_ARM_L, SW_ROLE_UPPER_ARM_R,
                                     SW_ROLE_THIGH_L, SW_ROLE_THIGH_R};
    for (int i = 0; i < SW_COUNT(needed); i++) {
        if (find_role(model, needed[i]) < 0) {
            return sw_error_set(
                error,
                "%s: a ragdoll needs a humanoid, and no joint was found for \"%s\"; "
                "name its \"joints\" in %s" SW_SIDECAR_ENDING " beside its source",
                model->label, sw_role_name(needed[i]), sw_file_name(model->name));
        }
    }
    return true;
}

static sw_vec3 center_of(const part *each)
{
    return glms_vec3_center(each->bounds.min, each->bounds.max);
}

static void assign_branch(const sw_model *model, workspace *scratch, int joint, int owner)
{
    for (int below = 0; joint >= 0 && below <= model->joints[joint].descendants; below++) {
        scratch->part_of[joint + below] = owner;
    }
}

/* Finds each part's place and size at rest, from the vertices that it and its hand or foot move. */
static void measure(const sw_model *model, sw_vec3 scale, workspace *scratch, part *parts)
{
    sw_pose_rest(model, scratch->pose);
    sw_pose_matrices(model, scratch->pose, scratch->matrices);
    for (int joint = 0; joint < model->joint_count; joint++) {
        scratch->part_of[joint] = -1;
    }
    for (int i = 0; i < SW_RAGDOLL_PARTS; i++) {
        parts[i] = (part){find_role(model, PLANS[i].role)};
        parts[i].rest = sw_pose_transform(scratch->matrices[sw_int_max(parts[i].joint, 0)]);
        parts[i].rest.position = glms_vec3_mul(parts[i].rest.position, scale);
        assign_branch(model, scratch, parts[i].joint, i);
    }
    /* A sword in the hand does not make the arm longer. */
    for (int side = 0; side < 2; side++) {
        int hand = find_role(model, SW_ROLE_HAND_L + side);
        if (hand >= 0) {
            int owner = scratch->part_of[hand];
            assign_branch(model, scratch, hand, -1);
            scratch->part_of[hand] = owner;
        }
    }
    sw_pose_palette(model, scratch->matrices, scratch->matrices);
    for (int i = 0; i < model->vertex_count; i++) {
        int owner = scratch->part_of[model->vertices[i].joints[0]];
        if (owner >= 0) {
            sw_vec3 at = glms_vec3_mul(sw_pose_skin(&model->vertices[i], scratch->matrices), scale);
            sw_aabb_add(&parts[owner].bounds, sw_transform_into(parts[owner].rest, at));
        }
    }
    for (int i = 0; i < SW_RAGDOLL_PARTS; i++) {
        part *each = &parts[i];
        sw_vec3 tip = center_of(each);
        if (PLANS[i].tip && parts[PLANS[i].tip].joint >= 0) {
            tip = sw_transform_into(each->rest, parts[PLANS[i].tip].rest.position);
        } else if (each->joint >= 0 && model->joints[each->joint].descendants > 0) {
            tip = model->joints[each->joint + 1].rest.position;
        }
        tip = glms_vec3_norm2(tip) > 0 ? tip : sw_v3(0, 1, 0);
        each->bone = glms_vec3_normalize(glms_quat_rotatev(each->rest.rotation, tip));
    }
}

static void strike_pose(const sw_ragdoll_desc *desc, sw_vec3 scale, workspace *scratch, part *parts)
{
    const sw_model *model = desc->model;
    const sw_actor *actor = &desc->actor;
    if (desc->pose) {
        sw_pose_matrices(model, desc->pose, scratch->matrices);
    } else {
        sw_pose_actor(model, actor, scratch->matrices);
    }
    sw_mat4 world = sw_mat4_compose(actor->position, sw_quat_or_identity(actor->rotation), scale);
    for (int i = 0; i < SW_RAGDOLL_PARTS; i++) {
        parts[i].posed = sw_pose_transform(
            glms_mat4_mul(world, scratch->matrices[sw_int_max(parts[i].joint, 0)]));
    }
}

static sw_body add_part(sw_physics *physics, const sw_ragdoll_desc *desc, const part *each,
                        float share)
{
    sw_vec3 half = glms_vec3_scale(glms_vec3_sub(each->bounds.max, center_of(each)), SNUGNESS);
    sw_body_desc body = {
        .type = SW_BODY_DYNAMIC,
        .shape = {SW_SHAPE_BOX, center_of(each),
                  glms_vec3_maxv(half, glms_vec3_broadcast(LEAST_HALF_SIZE))},
        .transform = each->posed,
        .velocity = desc->velocity,
        .mass = share * sw_float_or(desc->mass, DEFAULT_MASS),
        .damping = DAMPING,
        .spin_damping = SPIN_DAMPING,
        .layer = SW_LAYER_DEBRIS,
        .mask = SW_LAYERS_ALL & ~(SW_LAYER_DEBRIS | SW_LAYER_CHARACTER),
        .user = desc->user,
    };
    return sw_physics_add(physics, &body);
}

static sw_pin plan_pin(const part_plan *plan, const part *parent, const part *child)
{
    /* At rest, X lies along the bone, and a turn about Z bends it the way that it should. */
    sw_vec3 axis = glms_vec3_normalize(glms_vec3_cross(child->bone, sw_v3(0, 0, plan->facing)));
    axis = glms_vec3_norm2(axis) > 0 ? axis : sw_v3(-1, 0, 0);
    sw_vec3 hinge = glms_vec3_cross(parent->bone, child->bone);
    axis =
        plan->twist == 0 && glms_vec3_norm(hinge) > CLEAR_BEND ? glms_vec3_normalize(hinge) : axis;
    sw_quat frame = sw_quat_look(axis, glms_vec3_cross(axis, child->bone));
    float bent = 0;
    if (plan->twist == 0) {
        bent = atan2f(glms_vec3_dot(glms_vec3_cross(parent->bone, child->bone), axis),
                      glms_vec3_dot(parent->bone, child->bone));
    }
    sw_quat middle = glms_quat_mul(glms_quatv(plan->middle - bent, axis), frame);
    float raised = acosf(glm_clamp(-child->bone.y, -1, 1)) - WIDEST_DROOP;
    if (plan->twist > 0 && plan->role > SW_ROLE_HEAD && raised > 0) {
        sw_vec3 across = glms_vec3_cross(child->bone, sw_v3(0, -1, 0));
        middle =
            glms_quat_mul(glms_quatv(raised, glms_vec3_norm2(across) > 0 ? across : axis), middle);
    }
    return (sw_pin){
        .in_parent = {glms_vec3_sub(sw_transform_into(parent->posed, child->posed.position),
                                    center_of(parent)),
                      glms_quat_mul(glms_quat_conjugate(parent->rest.rotation), middle)},
        .in_child = {glms_vec3_negate(center_of(child)),
                     glms_quat_mul(glms_quat_conjugate(child->rest.rotation), frame)},
        .twist = plan->twist,
        .swing_y = plan->lean,
        .swing_z = plan->bend,
    };
}

/* Each body's origin is its joint. Returns false, with none added, if they do not fit. */
static bool build(sw_physics *physics, const sw_ragdoll_desc *desc, workspace *scratch,
                  sw_body *bodies)
{
    part parts[SW_RAGDOLL_PARTS];
    sw_vec3 scale = glms_vec3_norm2(desc->actor.scale) > 0 ? desc->actor.scale : sw_v3(1, 1, 1);
    measure(desc->model, scale, scratch, parts);
    strike_pose(desc, scale, scratch, parts);
    float whole = 1;
    for (int i = 0; i < SW_RAGDOLL_PARTS; i++) {
        whole -= parts[i].joint < 0 ? PLANS[i].mass : 0;
    }
    for (int i = 0; i < SW_RAGDOLL_PARTS; i++) {
        if (parts[i].joint < 0) {
            continue;
        }
        bodies[i] = add_part(physics, desc, &parts[i], PLANS[i].mass / whole);
        if (!bodies[i].id) {
            while (i-- > 0) {
                sw_physics_remove(physics, bodies[i]);
            }
            return false;
        }
    }
    for (int i = 1; i < SW_RAGDOLL_PARTS; i++) {
        int parent = parts[PLANS[i].parent].joint >= 0 ? PLANS[i].parent : 0;
        if (parts[i].joint >= 0) {
            sw_pin pin = plan_pin(&PLANS[i], &parts[parent], &parts[i]);
            sw_physics_pin(physics, bodies[parent], bodies[i], &pin);
        }
    }
    return true;
}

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

static sw_body_state state_of(const sw_ragdolls *ragdolls, const doll *each, int limb)
{
    if (each->frozen) {
        return (sw_body_state){each->joints[limb], each->joints[limb].position, .asleep = true};
    }
    return sw_physics_state(ragdolls->desc.physics, each->bodies[limb]);
}

static void freeze(sw_ragdolls *ragdolls, doll *each)
{
    for (int limb = 0; limb < SW_RAGDOLL_PARTS && !each->frozen; limb++) {
        each->joints[limb] = state_of(ragdolls, each, limb).transform;
        sw_physics_remove(ragdolls->desc.physics, each->bodies[limb]);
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
    if (!build(ragdolls->desc.physics, desc, &ragdolls->scratch, made.bodies)) {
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
    for (int limb = 0; limb < SW_RAGDOLL_PARTS; limb++) {
        sw_body_state state = state_of(ragdolls, found, limb);
        shares[limb] = state.mass / (1 + glms_vec3_distance(state.center, at) / PUSH_SPREAD);
        total += shares[limb];
    }
    for (int limb = 0; limb < SW_RAGDOLL_PARTS; limb++) {
        sw_physics_push(ragdolls->desc.physics, found->bodies[limb],
                        glms_vec3_scale(impulse, shares[limb] / total),
                        state_of(ragdolls, found, limb).center);
    }
}

sw_body_state sw_ragdolls_hips(const sw_ragdolls *ragdolls, sw_ragdoll ragdoll)
{
    const doll *found = find(ragdolls, ragdoll);
    return found ? state_of(ragdolls, found, 0) : (sw_body_state){0};
}

static void show(const sw_ragdolls *ragdolls, const doll *each, sw_snapshot *out)
{
    /* The actor stays under the hips, for its bounds, its shadow and the light that it picks up. */
    sw_actor actor = each->actor;
    actor.position = state_of(ragdolls, each, 0).transform.position;
    sw_snapshot_add_actor(out, &actor);
    float *lowest = &out->actors[out->actor_count - 1].position.y;
    for (int limb = 0; limb < SW_RAGDOLL_PARTS; limb++) {
        sw_transform at = state_of(ragdolls, each, limb).transform;
        sw_joint_pose pose = {sw_role_name(PLANS[limb].role), SW_JOINT_PLACE, at.position,
                              at.rotation};
        if (glms_quat_dot(at.rotation, at.rotation) > 0) {
            sw_snapshot_add_joint_pose(out, &pose);
            *lowest = fminf(*lowest, at.position.y);
        }
    }
}

void sw_ragdolls_snapshot(const sw_ragdolls *ragdolls, sw_snapshot *out)
{
    for (int i = 0; i < ragdolls->count && out->actor_count < SW_MAX_ACTORS; i++) {
        show(ragdolls, &ragdolls->dolls[i], out);
    }
}
