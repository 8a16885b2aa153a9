#include "view/anim/ensemble.h"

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

struct sw_ensemble {
    sw_ensemble_desc desc;
    sw_between between;
    sw_id_index index;
    member *members;
    member *earlier; /* the last frame's, which `index` finds until it is filled again */
    sw_mat4 *joints;
    int joint_count;
    sw_local poses[3][SW_MODEL_MAX_JOINTS];
};

sw_ensemble *sw_ensemble_create(sw_arena *arena, const sw_ensemble_desc *desc)
{
    sw_ensemble *ensemble = SW_NEW(arena, sw_ensemble);
    ensemble->desc = *desc;
    ensemble->members = SW_ARRAY(arena, member, SW_MAX_ACTORS);
    ensemble->earlier = SW_ARRAY(arena, member, SW_MAX_ACTORS);
    ensemble->joints = SW_ARRAY(arena, sw_mat4, SW_ENSEMBLE_MAX_JOINTS);
    return ensemble;
}

void sw_ensemble_reset(sw_ensemble *ensemble)
{
    ensemble->between.actor_count = 0;
    sw_id_index_fill(&ensemble->index, NULL, 0);
}

static void advance_member(sw_ensemble *ensemble, int index, float seconds)
{
    const sw_actor *actor = &ensemble->between.actors[index];
    member *now = &ensemble->members[index];
    now->model =
        actor->model ? ensemble->desc.find_model(ensemble->desc.context, actor->model) : NULL;
    now->matrix = sw_mat4_compose(actor->position, actor->rotation, actor->scale);
    now->joints = NULL;
    now->base.count = 0;
    now->upper.count = 0;
    now->poise = actor->joint_pose_count > 0 ? 0 : 1;
    if (!now->model || now->model->joint_count == 0) {
        return;
    }
    int before = sw_id_index_find(&ensemble->index, actor->id);
    if (before >= 0 && ensemble->earlier[before].model == now->model) {
        now->base = ensemble->earlier[before].base;
        now->upper = ensemble->earlier[before].upper;
        now->poise = fmaxf(now->poise, ensemble->earlier[before].poise - seconds / LIMP_SECONDS);
    }
    sw_fade_advance(&now->base, now->model, &actor->base, seconds);
    sw_fade_advance(&now->upper, now->model, &actor->upper, seconds);
}

/* A carried thing is part of its carrier: it shares its layer, its outline and its fading. */
static void attach(sw_ensemble *ensemble, int index)
{
    sw_actor *actor = &ensemble->between.actors[index];
    int parent = sw_ensemble_find(ensemble, actor->parent);
    if (parent < 0 || parent >= index) {
        actor->transparency = 1;
        return;
    }
    sw_mat4 carrier = ensemble->members[parent].matrix;
    sw_ensemble_joint(ensemble, parent, actor->joint, &carrier);
    sw_mat4 matrix = glms_mat4_mul(carrier, ensemble->members[index].matrix);
    ensemble->members[index].matrix = matrix;

    sw_transform place = sw_pose_transform(matrix);
    actor->position = place.position;
    actor->rotation = place.rotation;
    actor->scale = glms_decompose_scalev(matrix);
    actor->scale.x = sw_nonzero(actor->scale.x);
    const sw_actor *owner = &ensemble->between.actors[parent];
    actor->flags |= owner->flags & (SW_ACTOR_FIRST_PERSON | SW_ACTOR_SILHOUETTE);
    actor->transparency = fmaxf(actor->transparency, owner->transparency);
    if (actor->outline.a <= 0) {
        actor->outline = owner->outline;
    }
}

void sw_ensemble_update(sw_ensemble *ensemble, const sw_snapshot *previous,
                        const sw_snapshot *current, float fraction, float seconds)
{
    member *reused = ensemble->earlier;
    ensemble->earlier = ensemble->members;
    ensemble->members = reused;
    ensemble->joint_count = 0;
    sw_between_fill(&ensemble->between, previous, current, fraction);
    for (int i = 0; i < ensemble->between.actor_count; i++) {
        advance_member(ensemble, i, seconds);
    }
    sw_id_index_fill(&ensemble->index, ensemble->between.actors, ensemble->between.actor_count);
    for (int i = 0; i < ensemble->between.actor_count; i++) {
        if (ensemble->between.actors[i].parent) {
            attach(ensemble, i);
        }
    }
}

const sw_actor *sw_ensemble_actors(const sw_ensemble *ensemble, int *count)
{
    *count = ensemble->between.actor_count;
    return ensemble->between.actors;
}

int sw_ensemble_find(const sw_ensemble *ensemble, uint32_t id)
{
    return sw_id_index_find(&ensemble->index, id);
}

sw_mat4 sw_ensemble_matrix(const sw_ensemble *ensemble, int actor)
{
    return ensemble->members[actor].matrix;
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
static void apply_joint_poses(const sw_ensemble *ensemble, const member *posed,
                              const sw_actor *actor)
{
    const sw_joint_pose *by_joint[SW_MODEL_MAX_JOINTS];
    for (int joint = 0; joint < posed->model->joint_count; joint++) {
        by_joint[joint] = NULL;
    }
    for (int i = 0; i < actor->joint_pose_count; i++) {
        const sw_joint_pose *pose = &ensemble->between.joint_poses[actor->first_joint_pose + i];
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

static void pose_member(sw_ensemble *ensemble, const member *posed, const sw_actor *actor)
{
    const sw_model *model = posed->model;
    bool layered = !sw_fade_is_empty(&posed->upper);
    bool aims = actor->aim_yaw != 0 || actor->aim_pitch != 0;
    int spine = layered || aims ? sw_model_find_joint(model, UPPER_JOINT) : -1;

    sw_fade_sample(&posed->base, model, NULL, ensemble->poses[0], ensemble->poses[2]);
    if (layered) {
        sw_fade_sample(&posed->upper, model, ensemble->poses[0], ensemble->poses[1],
                       ensemble->poses[2]);
        sw_pose_blend_below(model, ensemble->poses[0], ensemble->poses[1], 1, spine);
    }
    sw_pose_matrices(model, ensemble->poses[0], posed->joints);
    if (aims && spine >= 0) {
        sw_joints_turn(model, posed->joints, spine,
                       sw_quat_facing(actor->aim_yaw, actor->aim_pitch));
    }
    if (actor->joint_pose_count > 0) {
        apply_joint_poses(ensemble, posed, actor);
    }
}

const sw_mat4 *sw_ensemble_pose(sw_ensemble *ensemble, int actor)
{
    member *posed = &ensemble->members[actor];
    int count = posed->model ? posed->model->joint_count : 0;
    if (!posed->joints && count > 0 && ensemble->joint_count + count <= SW_ENSEMBLE_MAX_JOINTS) {
        posed->joints = ensemble->joints + ensemble->joint_count;
        ensemble->joint_count += count;
        pose_member(ensemble, posed, &ensemble->between.actors[actor]);
    }
    return posed->joints;
}

bool sw_ensemble_joint(sw_ensemble *ensemble, int actor, const char *joint, sw_mat4 *out)
{
    const member *posed = &ensemble->members[actor];
    int index = posed->model ? sw_model_find_joint(posed->model, joint) : -1;
    if (index < 0 || !sw_ensemble_pose(ensemble, actor)) {
        return false;
    }
    *out = glms_mat4_mul(posed->matrix, posed->joints[index]);
    return true;
}
