#include "view/anim/animator.h"

#include "asset/anim/joints.h"
#include "view/anim/between.h"
#include "view/anim/fade.h"

#include <swarf/pose.h>

#include <cglm/struct/affine.h>

static const float LIMP_SECONDS = 0.12f; /* from a clip's pose to placed joints */

/* What is known of an actor besides its sw_actor. */
typedef struct member {
    sw_mat4 matrix;
    const sw_model *model;
    sw_mat4 *joints; /* NULL until it is posed */
    float poise;     /* the share of the pose that the clips still have in placed joints */
    sw_fade layers[SW_ACTOR_LAYERS]; /* only if the model has joints or morphs */
} member;

struct sw_animator {
    sw_animator_desc desc;
    sw_between between;
    sw_id_index index;
    member *members;
    member *earlier; /* the last frame's, which `index` finds until it is filled again */
    sw_mat4 *joints;
    int joint_count;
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
    now->poise = actor->joint_pose_count > 0 ? 0 : 1;
    if (!now->model || now->model->joint_count + now->model->morph_count == 0) {
        return;
    }
    int before = sw_id_index_find(&animator->index, actor->id);
    const member *earlier = before >= 0 && animator->earlier[before].model == now->model
                                ? &animator->earlier[before]
                                : NULL;
    if (earlier) {
        now->poise = fmaxf(now->poise, earlier->poise - seconds / LIMP_SECONDS);
    }
    for (int i = 0; i < SW_ACTOR_LAYERS; i++) {
        sw_fade_advance(&now->layers[i], earlier ? &earlier->layers[i] : NULL, now->model, actor, i,
                        seconds);
    }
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

static void mix_member(sw_mix *mix, const member *posed)
{
    mix->count = 0;
    for (int layer = 0; layer < SW_ACTOR_LAYERS; layer++) {
        const sw_fade *fade = &posed->layers[layer];
        for (int i = 0; i < fade->count; i++) {
            sw_mix_add(mix, posed->model, &fade->sources[i], layer, fade->shares[i]);
        }
    }
}

static void pose_member(const sw_animator *animator, const member *posed, const sw_actor *actor)
{
    sw_mix mix;
    mix_member(&mix, posed);
    sw_mix_joints(&mix, posed->model, actor, posed->joints);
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

void sw_animator_morphs(const sw_animator *animator, int actor, float *weights)
{
    const member *posed = &animator->members[actor];
    if (!posed->model || posed->model->morph_count == 0) {
        return;
    }
    sw_mix mix;
    mix_member(&mix, posed);
    sw_mix_morphs(&mix, posed->model, weights);
    const sw_actor_value *values = sw_animator_values(animator, actor);
    for (int i = 0; i < animator->between.actors[actor].value_count; i++) {
        int morph = values[i].kind == SW_VALUE_MORPH
                        ? sw_model_find_morph(posed->model, values[i].name)
                        : -1;
        if (morph >= 0) {
            weights[morph] = values[i].numbers[0];
        }
    }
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
