#include "asset/anim/joints.h"

#include <cglm/struct/affine.h>

static const float TINY = 1e-5f;

static sw_vec3 position_of(sw_mat4 matrix)
{
    return glms_vec3(matrix.col[3]);
}

static void move_branch(const sw_model *model, sw_mat4 *matrices, int joint, sw_mat4 change)
{
    for (int i = joint; i <= joint + model->joints[joint].descendants; i++) {
        matrices[i] = glms_mat4_mul(change, matrices[i]);
    }
}

void sw_joints_turn(const sw_model *model, sw_mat4 *matrices, int joint, sw_quat turn)
{
    sw_vec3 pivot = position_of(matrices[joint]);
    sw_vec3 offset = glms_vec3_sub(pivot, glms_quat_rotatev(turn, pivot));
    move_branch(model, matrices, joint, sw_mat4_compose(offset, turn, glms_vec3_one()));
}

void sw_joints_place(const sw_model *model, sw_mat4 *matrices, int joint, sw_transform place)
{
    sw_vec3 scale = glms_decompose_scalev(matrices[joint]);
    if (glms_vec3_min(scale) > TINY) {
        sw_mat4 goal = sw_mat4_compose(place.position, place.rotation, scale);
        move_branch(model, matrices, joint, glms_mat4_mul(goal, glms_mat4_inv(matrices[joint])));
    }
}

/* Swings `joint` so that `tip`, which hangs from it, lies towards `goal`. */
static void point_at(const sw_model *model, sw_mat4 *matrices, int joint, int tip, sw_vec3 goal)
{
    sw_vec3 pivot = position_of(matrices[joint]);
    sw_vec3 from = sw_vec3_direction(pivot, position_of(matrices[tip]));
    sw_vec3 to = sw_vec3_direction(pivot, goal);
    sw_vec3 axis = glms_vec3_cross(from, to);
    float cosine = glms_vec3_dot(from, to);
    if (cosine < TINY - 1) {
        axis = glms_vec3_ortho(from);
    }
    sw_joints_turn(model, matrices, joint,
                   glms_quat_normalize(glms_quat_init(axis.x, axis.y, axis.z, 1 + cosine)));
}

/* Returns the unit part of `v` that is square to the unit vector `axis`, or zero. */
static sw_vec3 across(sw_vec3 v, sw_vec3 axis)
{
    sw_vec3 rest = sw_vec3_along(v, axis, -glms_vec3_dot(v, axis));
    return glms_vec3_norm(rest) > TINY ? glms_vec3_normalize(rest) : glms_vec3_zero();
}

void sw_joints_reach(const sw_model *model, sw_mat4 *matrices, int joint, sw_vec3 goal)
{
    int knee = model->joints[joint].parent;
    int hip = knee < 0 ? -1 : model->joints[knee].parent;
    /* A humanoid may have twist bones and wrists in between, or no knee at all. */
    for (int side = 0; model->humanoid && side < 2; side++) {
        const int *roles = model->humanoid + side;
        if (joint == roles[SW_ROLE_HAND_L] || joint == roles[SW_ROLE_FOOT_L]) {
            bool arm = joint == roles[SW_ROLE_HAND_L];
            knee = roles[arm ? SW_ROLE_FOREARM_L : SW_ROLE_SHIN_L];
            hip = roles[arm ? SW_ROLE_UPPER_ARM_L : SW_ROLE_THIGH_L];
        }
    }
    if (hip >= 0 && knee < 0) {
        point_at(model, matrices, hip, joint, goal);
    }
    if (hip < 0 || knee < 0) {
        return;
    }
    sw_vec3 start = position_of(matrices[hip]);
    float upper = glms_vec3_distance(start, position_of(matrices[knee]));
    float lower = glms_vec3_distance(position_of(matrices[knee]), position_of(matrices[joint]));
    float span = glms_vec3_distance(start, goal);
    if (upper < TINY || lower < TINY || span < TINY) {
        return;
    }
    /* Swinging the whole limb first carries the knee's direction along. */
    point_at(model, matrices, hip, joint, goal);
    sw_vec3 axis = sw_vec3_direction(start, goal);
    sw_vec3 bend = across(glms_vec3_sub(position_of(matrices[knee]), start), axis);
    if (glms_vec3_norm2(bend) == 0) {
        bend = across(fabsf(axis.z) < 0.9f ? sw_v3(0, 0, 1) : sw_v3(0, 1, 0), axis);
    }
    span = glm_clamp(span, fabsf(upper - lower) + TINY, upper + lower);
    float along = (upper * upper - lower * lower + span * span) / (2 * span);
    float out = sqrtf(fmaxf(upper * upper - along * along, 0));
    point_at(model, matrices, hip, knee,
             sw_vec3_along(sw_vec3_along(start, axis, along), bend, out));
    point_at(model, matrices, knee, joint, goal);
}
