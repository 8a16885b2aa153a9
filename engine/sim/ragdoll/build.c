#include "sim/ragdoll/build.h"

#include "asset/formats.h"
#include "sim/physics/world.h"

#include <swarf/pose.h>

#include <math.h>

#define DEFAULT_MASS 70.0f
/* Thinner parts have too little inertia for the solver, and shiver. */
#define LEAST_HALF_SIZE 0.06f
/* The corners of a part's bounds stand out beyond what is drawn. */
#define SNUGNESS 0.85f
#define DAMPING 0.05f
#define SPIN_DAMPING 0.9f

typedef struct part_plan {
    const char *joint;
    int parent;
    int tip;      /* the part at whose joint this one ends, or zero */
    float mass;   /* share of the whole */
    float facing; /* 1 if it bends forwards, -1 if backwards */
    /* In radians: the middle of its range, and how far it twists, leans and bends from there. */
    float middle, twist, lean, bend;
} part_plan;

static const part_plan PLANS[SW_RAGDOLL_PARTS] = {
    {"hips", -1, 1, 0.18f, 1},
    {"spine", 0, 2, 0.24f, 1, 0.15f, 0.4f, 0.35f, 0.55f},
    {"head", 1, 0, 0.08f, 1, 0.1f, 0.7f, 0.4f, 0.55f},
    {"upper_arm.L", 1, 4, 0.05f, 1, 0.5f, 0.7f, 1.1f, 1.5f},
    {"forearm.L", 3, 0, 0.04f, 1, 1.1f, 0, 0, 1.1f},
    {"upper_arm.R", 1, 6, 0.05f, 1, 0.5f, 0.7f, 1.1f, 1.5f},
    {"forearm.R", 5, 0, 0.04f, 1, 1.1f, 0, 0, 1.1f},
    {"thigh.L", 0, 8, 0.09f, 1, 0.45f, 0.35f, 0.5f, 1},
    {"shin.L", 7, 0, 0.07f, -1, 1.1f, 0, 0, 1.1f},
    {"thigh.R", 0, 10, 0.09f, 1, 0.45f, 0.35f, 0.5f, 1},
    {"shin.R", 9, 0, 0.07f, -1, 1.1f, 0, 0, 1.1f},
};

typedef struct part {
    int joint;
    sw_transform rest;  /* in the model's space, scaled as the actor is */
    sw_transform posed; /* in the world */
    sw_aabb bounds;     /* in the joint's frame */
    sw_vec3 bone;       /* its direction at rest, in the model's space */
} part;

const char *sw_ragdoll_joint(int part_number)
{
    return PLANS[part_number].joint;
}

bool sw_ragdoll_check(const sw_model *model, sw_error *error)
{
    for (int i = 0; i < SW_RAGDOLL_PARTS; i++) {
        if (sw_model_find_joint(model, PLANS[i].joint) < 0) {
            return sw_error_set(error, "%s: a ragdoll needs a joint named \"%s\"", model->label,
                                PLANS[i].joint);
        }
    }
    return true;
}

static sw_vec3 into_frame(sw_transform frame, sw_vec3 point)
{
    return glms_quat_rotatev(glms_quat_conjugate(frame.rotation),
                             glms_vec3_sub(point, frame.position));
}

static void enclose(sw_aabb *bounds, sw_vec3 point)
{
    *bounds = (sw_aabb){glms_vec3_minv(bounds->min, point), glms_vec3_maxv(bounds->max, point)};
}

/* Finds each part's place and size at rest, from the vertices that it and its hand or foot move. */
static void measure(const sw_model *model, sw_vec3 scale, sw_ragdoll_scratch *scratch, part *parts)
{
    sw_pose_rest(model, scratch->pose);
    sw_pose_matrices(model, scratch->pose, scratch->matrices);
    for (int joint = 0; joint < model->joint_count; joint++) {
        scratch->part_of[joint] = -1;
    }
    for (int i = 0; i < SW_RAGDOLL_PARTS; i++) {
        int joint = sw_model_find_joint(model, PLANS[i].joint);
        parts[i] = (part){joint, sw_pose_transform(scratch->matrices[joint])};
        parts[i].rest.position = glms_vec3_mul(parts[i].rest.position, scale);
        for (int below = 0; below <= model->joints[joint].descendants; below++) {
            scratch->part_of[joint + below] = i;
        }
    }
    sw_pose_palette(model, scratch->matrices, scratch->matrices);
    for (int i = 0; i < model->vertex_count; i++) {
        int owner = scratch->part_of[model->vertices[i].joints[0]];
        if (owner >= 0) {
            sw_vec3 at = glms_vec3_mul(sw_pose_skin(&model->vertices[i], scratch->matrices), scale);
            enclose(&parts[owner].bounds, into_frame(parts[owner].rest, at));
        }
    }
    for (int i = 0; i < SW_RAGDOLL_PARTS; i++) {
        part *each = &parts[i];
        sw_vec3 tip = glms_vec3_center(each->bounds.min, each->bounds.max);
        if (PLANS[i].tip) {
            tip = into_frame(each->rest, parts[PLANS[i].tip].rest.position);
        } else if (model->joints[each->joint].descendants > 0) {
            tip = model->joints[each->joint + 1].rest.position;
        }
        tip = glms_vec3_norm2(tip) > 0 ? tip : sw_v3(0, 1, 0);
        each->bone = glms_vec3_normalize(glms_quat_rotatev(each->rest.rotation, tip));
    }
}

static void strike_pose(const sw_ragdoll_desc *desc, sw_vec3 scale, sw_ragdoll_scratch *scratch,
                        part *parts)
{
    const sw_model *model = desc->model;
    const sw_actor *actor = &desc->actor;
    const sw_model_clip *upper = sw_model_find_clip(model, actor->upper.clip);
    sw_pose_sample(model, sw_model_find_clip(model, actor->base.clip), actor->base.time,
                   actor->base.loop, scratch->pose);
    if (upper) {
        sw_pose_sample(model, upper, actor->upper.time, actor->upper.loop, scratch->upper);
        sw_pose_blend_below(model, scratch->pose, scratch->upper, 1, parts[1].joint);
    }
    sw_pose_matrices(model, desc->pose ? desc->pose : scratch->pose, scratch->matrices);
    sw_mat4 world = sw_mat4_compose(actor->position, sw_quat_or_identity(actor->rotation), scale);
    for (int i = 0; i < SW_RAGDOLL_PARTS; i++) {
        parts[i].posed = sw_pose_transform(glms_mat4_mul(world, scratch->matrices[parts[i].joint]));
    }
}

static sw_vec3 center_of(const part *each)
{
    return glms_vec3_center(each->bounds.min, each->bounds.max);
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
    sw_quat frame = sw_quat_look(axis, glms_vec3_cross(axis, child->bone));
    float bent = 0;
    if (plan->twist == 0) {
        bent = atan2f(glms_vec3_dot(glms_vec3_cross(parent->bone, child->bone), axis),
                      glms_vec3_dot(parent->bone, child->bone));
    }
    sw_quat middle = glms_quat_mul(glms_quatv(plan->middle - bent, axis), frame);
    return (sw_pin){
        .in_parent = {glms_vec3_sub(into_frame(parent->posed, child->posed.position),
                                    center_of(parent)),
                      glms_quat_mul(glms_quat_conjugate(parent->rest.rotation), middle)},
        .in_child = {glms_vec3_negate(center_of(child)),
                     glms_quat_mul(glms_quat_conjugate(child->rest.rotation), frame)},
        .twist = plan->twist,
        .swing_y = plan->lean,
        .swing_z = plan->bend,
    };
}

bool sw_ragdoll_build(sw_physics *physics, const sw_ragdoll_desc *desc, sw_ragdoll_scratch *scratch,
                      sw_body *bodies)
{
    part parts[SW_RAGDOLL_PARTS];
    sw_vec3 scale = glms_vec3_norm2(desc->actor.scale) > 0 ? desc->actor.scale : sw_v3(1, 1, 1);
    measure(desc->model, scale, scratch, parts);
    strike_pose(desc, scale, scratch, parts);
    for (int i = 0; i < SW_RAGDOLL_PARTS; i++) {
        bodies[i] = add_part(physics, desc, &parts[i], PLANS[i].mass);
        if (!bodies[i].id) {
            while (i-- > 0) {
                sw_physics_remove(physics, bodies[i]);
            }
            return false;
        }
    }
    for (int i = 1; i < SW_RAGDOLL_PARTS; i++) {
        sw_pin pin = plan_pin(&PLANS[i], &parts[PLANS[i].parent], &parts[i]);
        sw_physics_pin(physics, bodies[PLANS[i].parent], bodies[i], &pin);
    }
    return true;
}
