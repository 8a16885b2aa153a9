#include "view/anim/cast.h"

#include "view/anim/between.h"
#include "view/anim/fade.h"
#include "view/anim/joints.h"

#include <swarf/pose.h>

#include <cglm/struct/affine.h>

static const char UPPER_JOINT[] = "spine";
static const float LIMP_SECONDS = 0.12f; /* from a clip's pose to placed joints */

/* What is known of an actor besides its sw_actor. */
typedef struct member {
    sw_mat4 matrix;
    const sw_model *model;
    sw_mat4 *joints; /* NULL until it is posed */
    sw_fade base, upper;
    float poise; /* the share of the pose that the clips still have in placed joints */
} member;

struct sw_cast {
    sw_cast_desc desc;
    sw_between between;
    sw_id_index index;
    member *members;
    member *earlier; /* the last frame's, which `index` finds until it is filled again */
    sw_mat4 *joints;
    int joint_count;
    sw_local poses[3][SW_MODEL_MAX_JOINTS];
};

sw_cast *sw_cast_create(sw_arena *arena, const sw_cast_desc *desc)
{
    sw_cast *cast = SW_NEW(arena, sw_cast);
    cast->desc = *desc;
    cast->members = SW_ARRAY(arena, member, SW_MAX_ACTORS);
    cast->earlier = SW_ARRAY(arena, member, SW_MAX_ACTORS);
    cast->joints = SW_ARRAY(arena, sw_mat4, SW_CAST_MAX_JOINTS);
    return cast;
}

void sw_cast_reset(sw_cast *cast)
{
    cast->between.actor_count = 0;
    sw_id_index_fill(&cast->index, NULL, 0);
}

static void advance_member(sw_cast *cast, int index, float seconds)
{
    const sw_actor *actor = &cast->between.actors[index];
    member *now = &cast->members[index];
    now->model = actor->model ? cast->desc.find_model(cast->desc.context, actor->model) : NULL;
    now->matrix = sw_mat4_compose(actor->position, actor->rotation, actor->scale);
    now->joints = NULL;
    now->base.count = 0;
    now->upper.count = 0;
    now->poise = actor->joint_pose_count > 0 ? 0 : 1;
    if (!now->model || now->model->joint_count == 0) {
        return;
    }
    int before = sw_id_index_find(&cast->index, actor->id);
    if (before >= 0 && cast->earlier[before].model == now->model) {
        now->base = cast->earlier[before].base;
        now->upper = cast->earlier[before].upper;
        now->poise = fmaxf(now->poise, cast->earlier[before].poise - seconds / LIMP_SECONDS);
    }
    sw_fade_advance(&now->base, now->model, &actor->base, seconds);
    sw_fade_advance(&now->upper, now->model, &actor->upper, seconds);
}

/* A carried thing is part of its carrier: it shares its layer, its outline and its fading. */
static void attach(sw_cast *cast, int index)
{
    sw_actor *actor = &cast->between.actors[index];
    int parent = sw_cast_find(cast, actor->parent);
    if (parent < 0 || parent >= index) {
        actor->transparency = 1;
        return;
    }
    sw_mat4 carrier = cast->members[parent].matrix;
    sw_cast_joint(cast, parent, actor->joint, &carrier);
    sw_mat4 matrix = glms_mat4_mul(carrier, cast->members[index].matrix);
    cast->members[index].matrix = matrix;

    sw_transform place = sw_pose_transform(matrix);
    actor->position = place.position;
    actor->rotation = place.rotation;
    actor->scale = glms_decompose_scalev(matrix);
    const sw_actor *owner = &cast->between.actors[parent];
    actor->flags |= owner->flags & (SW_ACTOR_FIRST_PERSON | SW_ACTOR_SILHOUETTE);
    actor->transparency = fmaxf(actor->transparency, owner->transparency);
    if (actor->outline.a <= 0) {
        actor->outline = owner->outline;
    }
}

void sw_cast_update(sw_cast *cast, const sw_snapshot *previous, const sw_snapshot *current,
                    float fraction, float seconds)
{
    member *reused = cast->earlier;
    cast->earlier = cast->members;
    cast->members = reused;
    cast->joint_count = 0;
    sw_between_fill(&cast->between, previous, current, fraction);
    for (int i = 0; i < cast->between.actor_count; i++) {
        advance_member(cast, i, seconds);
    }
    sw_id_index_fill(&cast->index, cast->between.actors, cast->between.actor_count);
    for (int i = 0; i < cast->between.actor_count; i++) {
        if (cast->between.actors[i].parent) {
            attach(cast, i);
        }
    }
}

const sw_actor *sw_cast_actors(const sw_cast *cast, int *count)
{
    *count = cast->between.actor_count;
    return cast->between.actors;
}

int sw_cast_find(const sw_cast *cast, uint32_t id)
{
    return sw_id_index_find(&cast->index, id);
}

sw_mat4 sw_cast_matrix(const sw_cast *cast, int actor)
{
    return cast->members[actor].matrix;
}

/* The `first` placed joint never lags, so that a body is where its physics is. */
static void apply_joint_pose(const member *posed, const sw_actor *actor, const sw_joint_pose *pose,
                             int joint, bool first)
{
    sw_vec3 position = glms_mat4_mulv3(glms_mat4_inv(posed->matrix), pose->position, 1);
    if (pose->mode == SW_JOINT_REACH) {
        sw_joints_reach(posed->model, posed->joints, joint, position);
    } else {
        sw_quat rotation = glms_quat_mul(glms_quat_conjugate(actor->rotation),
                                         sw_quat_or_identity(pose->rotation));
        if (posed->poise > 0) {
            sw_transform held = sw_pose_transform(posed->joints[joint]);
            position = glms_vec3_lerp(position, held.position, first ? 0 : posed->poise);
            rotation = glms_quat_nlerp(rotation, held.rotation, posed->poise);
        }
        sw_joints_place(posed->model, posed->joints, joint, (sw_transform){position, rotation});
    }
}

/* Parents go first, whatever the snapshot's order, because moving a joint moves its children. */
static void apply_joint_poses(const sw_cast *cast, const member *posed, const sw_actor *actor)
{
    const sw_joint_pose *by_joint[SW_MODEL_MAX_JOINTS];
    for (int joint = 0; joint < posed->model->joint_count; joint++) {
        by_joint[joint] = NULL;
    }
    for (int i = 0; i < actor->joint_pose_count; i++) {
        const sw_joint_pose *pose = &cast->between.joint_poses[actor->first_joint_pose + i];
        int joint = sw_model_find_joint(posed->model, pose->joint);
        if (joint >= 0) {
            by_joint[joint] = pose;
        }
    }
    bool first = true;
    for (int joint = 0; joint < posed->model->joint_count; joint++) {
        if (by_joint[joint]) {
            apply_joint_pose(posed, actor, by_joint[joint], joint, first);
            first = false;
        }
    }
}

static void pose_member(sw_cast *cast, const member *posed, const sw_actor *actor)
{
    const sw_model *model = posed->model;
    bool layered = !sw_fade_is_empty(&posed->upper);
    bool aims = actor->aim_yaw != 0 || actor->aim_pitch != 0;
    int spine = layered || aims ? sw_model_find_joint(model, UPPER_JOINT) : -1;

    sw_fade_sample(&posed->base, model, NULL, cast->poses[0], cast->poses[2]);
    if (layered) {
        sw_fade_sample(&posed->upper, model, cast->poses[0], cast->poses[1], cast->poses[2]);
        sw_pose_blend_below(model, cast->poses[0], cast->poses[1], 1, spine);
    }
    sw_pose_matrices(model, cast->poses[0], posed->joints);
    if (aims && spine >= 0) {
        sw_joints_turn(model, posed->joints, spine,
                       sw_quat_facing(actor->aim_yaw, actor->aim_pitch));
    }
    if (actor->joint_pose_count > 0) {
        apply_joint_poses(cast, posed, actor);
    }
}

const sw_mat4 *sw_cast_pose(sw_cast *cast, int actor)
{
    member *posed = &cast->members[actor];
    int count = posed->model ? posed->model->joint_count : 0;
    if (!posed->joints && count > 0 && cast->joint_count + count <= SW_CAST_MAX_JOINTS) {
        posed->joints = cast->joints + cast->joint_count;
        cast->joint_count += count;
        pose_member(cast, posed, &cast->between.actors[actor]);
    }
    return posed->joints;
}

bool sw_cast_joint(sw_cast *cast, int actor, const char *joint, sw_mat4 *out)
{
    const member *posed = &cast->members[actor];
    int index = posed->model ? sw_model_find_joint(posed->model, joint) : -1;
    if (index < 0 || !sw_cast_pose(cast, actor)) {
        return false;
    }
    *out = glms_mat4_mul(posed->matrix, posed->joints[index]);
    return true;
}
