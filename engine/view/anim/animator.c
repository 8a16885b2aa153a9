#include "view/anim/animator.h"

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

struct sw_animator {
    sw_animator_desc desc;
    sw_between between;
    sw_id_index index;
    member *members;
    member *earlier; /* the last frame's, which `index` finds until it is filled again */
    sw_mat4 *joints;
    int joint_count;
    sw_local poses[3][SW_MODEL_MAX_JOINTS];
};

sw_animator *sw_animator_create(sw_arena *arena, const sw_animator_desc *desc)
{
    sw_animator *animator = SW_NEW(arena, sw_animator);
    animator->desc = *desc;
    animator->members = SW_ARRAY(arena, member, SW_MAX_ACTORS);
    animator->earlier = SW_ARRAY(arena, member, SW_MAX_ACTORS);
    animator->joints = SW_ARRAY(arena, sw_mat4, SW_ANIMATOR_MAX_JOINTS);
    return animator;
}

void sw_animator_reset(sw_animator *animator)
{
    animator->between.actor_count = 0;
    animator->between.screen_effect_count = 0;
    sw_id_index_fill(&animator->index, NULL, 0);
}

static void advance_member(sw_animator *animator, int index, float seconds)
{
    const sw_actor *actor = &animator->between.actors[index];
    member *now = &animator->members[index];
    now->model =
        actor->model ? animator->desc.find_model(animator->desc.context, actor->model) : NULL;
    now->matrix = sw_mat4_compose(actor->position, actor->rotation, actor->scale);
    now->joints = NULL;
    now->base.count = 0;
    now->upper.count = 0;
    now->poise = actor->joint_pose_count > 0 ? 0 : 1;
    if (!now->model || now->model->joint_count == 0) {
        return;
    }
    int before = sw_id_index_find(&animator->index, actor->id);
    if (before >= 0 && animator->earlier[before].model == now->model) {
        now->base = animator->earlier[before].base;
        now->upper = animator->earlier[before].upper;
        now->poise = fmaxf(now->poise, animator->earlier[before].poise - seconds / LIMP_SECONDS);
    }
    sw_fade_advance(&now->base, now->model, &actor->base, seconds);
    sw_fade_advance(&now->upper, now->model, &actor->upper, seconds);
}

/* A carried thing is part of its carrier: it shares its layer, its outline and its fading. */
static void attach(sw_animator *animator, int index)
{
    sw_actor *actor = &animator->between.actors[index];
    int parent = sw_animator_find(animator, actor->parent);
    if (parent < 0 || parent >= index) {
        actor->transparency = 1;
        return;
    }
    sw_mat4 carrier = animator->members[parent].matrix;
    sw_animator_joint(animator, parent, actor->joint, &carrier);
    sw_mat4 matrix = glms_mat4_mul(carrier, animator->members[index].matrix);
    animator->members[index].matrix = matrix;

    sw_transform place = sw_pose_transform(matrix);
    actor->position = place.position;
    actor->rotation = place.rotation;
    actor->scale = glms_decompose_scalev(matrix);
    actor->scale.x = sw_nonzero(actor->scale.x);
    const sw_actor *owner = &animator->between.actors[parent];
    actor->flags |= owner->flags & (SW_ACTOR_FIRST_PERSON | SW_ACTOR_SILHOUETTE);
    actor->transparency = fmaxf(actor->transparency, owner->transparency);
    if (actor->outline.a <= 0) {
        actor->outline = owner->outline;
    }
}

void sw_animator_update(sw_animator *animator, const sw_snapshot *previous,
                        const sw_snapshot *current, float fraction, float seconds)
{
    member *reused = animator->earlier;
    animator->earlier = animator->members;
    animator->members = reused;
    animator->joint_count = 0;
    sw_between_fill(&animator->between, previous, current, fraction);
    for (int i = 0; i < animator->between.actor_count; i++) {
        advance_member(animator, i, seconds);
    }
    sw_id_index_fill(&animator->index, animator->between.actors, animator->between.actor_count);
    for (int i = 0; i < animator->between.actor_count; i++) {
        if (animator->between.actors[i].parent) {
            attach(animator, i);
        }
    }
}

const sw_actor *sw_animator_actors(const sw_animator *animator, int *count)
{
    *count = animator->between.actor_count;
    return animator->between.actors;
}

const sw_actor_value *sw_animator_values(const sw_animator *animator, int actor)
{
    return animator->between.values + animator->between.actors[actor].first_value;
}

const sw_screen_effect *sw_animator_screen_effects(const sw_animator *animator, int *count)
{
    *count = animator->between.screen_effect_count;
    return animator->between.screen_effects;
}

int sw_animator_find(const sw_animator *animator, uint32_t id)
{
    return sw_id_index_find(&animator->index, id);
}

sw_mat4 sw_animator_matrix(const sw_animator *animator, int actor)
{
    return animator->members[actor].matrix;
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
static void apply_joint_poses(const sw_animator *animator, const member *posed,
                              const sw_actor *actor)
{
    const sw_joint_pose *by_joint[SW_MODEL_MAX_JOINTS] = {0};
    for (int i = 0; i < actor->joint_pose_count; i++) {
        const sw_joint_pose *pose = &animator->between.joint_poses[actor->first_joint_pose + i];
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

static void pose_member(sw_animator *animator, const member *posed, const sw_actor *actor)
{
    const sw_model *model = posed->model;
    bool layered = !sw_fade_is_empty(&posed->upper);
    bool aims = actor->aim_yaw != 0 || actor->aim_pitch != 0;
    int spine = layered || aims ? sw_model_find_joint(model, UPPER_JOINT) : -1;

    sw_fade_sample(&posed->base, model, NULL, animator->poses[0], animator->poses[2]);
    if (layered) {
        sw_fade_sample(&posed->upper, model, animator->poses[0], animator->poses[1],
                       animator->poses[2]);
        sw_pose_blend_below(model, animator->poses[0], animator->poses[1], 1, spine);
    }
    sw_pose_matrices(model, animator->poses[0], posed->joints);
    if (aims && spine >= 0) {
        sw_joints_turn(model, posed->joints, spine,
                       sw_quat_facing(actor->aim_yaw, actor->aim_pitch));
    }
    if (actor->joint_pose_count > 0) {
        apply_joint_poses(animator, posed, actor);
    }
}

const sw_mat4 *sw_animator_pose(sw_animator *animator, int actor)
{
    member *posed = &animator->members[actor];
    int count = posed->model ? posed->model->joint_count : 0;
    if (!posed->joints && count > 0 && animator->joint_count + count <= SW_ANIMATOR_MAX_JOINTS) {
        posed->joints = animator->joints + animator->joint_count;
        animator->joint_count += count;
        pose_member(animator, posed, &animator->between.actors[actor]);
    }
    return posed->joints;
}

bool sw_animator_joint(sw_animator *animator, int actor, const char *joint, sw_mat4 *out)
{
    const member *posed = &animator->members[actor];
    int index = posed->model ? sw_model_find_joint(posed->model, joint) : -1;
    if (index < 0 || !sw_animator_pose(animator, actor)) {
        return false;
    }
    *out = glms_mat4_mul(posed->matrix, posed->joints[index]);
    return true;
}
