/* Most models rest standing, in a T, an A or with their arms down, and their frames follow from
 * that. But many files rest in a frame of their clip. Then the pose that the skin was bound in
 * serves, and with no skin the frames are worked out from how the clips move. */
#include "cooker/character/stance.h"

#include <swarf/pose.h>

#include "import/space.h"

enum {
    SAMPLES = 60 /* of each clip */
};

static const float lopsidedness = 0.08f; /* of the height, in a pose that counts as even */
static const float straight_cosine = 0.85f;
static const float least_bend = 0.2f;     /* its sine, that shows which way a limb folds */
static const float deepest_floor = 0.25f; /* of the leg: a sole may sink this far below zero */
static const float usual_foot = 0.16f;    /* from the ankle to the ball, of the leg */
static const float usual_heel = 0.3f;     /* of that */

static sw_vec3 place_of(const figure *body, const sw_mat4 *matrices, int role)
{
    return glms_vec3(matrices[body->roles[role]].col[3]);
}

static sw_vec3 way(const figure *body, const sw_mat4 *matrices, int from, int to)
{
    return space_direction(
        glms_vec3_sub(place_of(body, matrices, to), place_of(body, matrices, from)));
}

static sw_vec3 back_of(const figure *body, const sw_mat4 *matrices)
{
    return space_direction(glms_vec3_sub(figure_between(body, matrices, SW_ROLE_UPPER_ARM_L),
                                         figure_between(body, matrices, SW_ROLE_THIGH_L)));
}

/* Returns the turn of something that has a pair of joints to its sides. */
static sw_quat turn_across(const figure *body, const sw_mat4 *matrices, sw_role left, sw_vec3 up)
{
    return sw_quat_look(glms_vec3_cross(way(body, matrices, (int)left + 1, (int)left), up), up);
}

sw_vec3 stance_bone(sw_role role)
{
    bool left = (role - SW_ROLE_SHOULDER_L) % SIDES == 0;
    return role >= SW_ROLE_THIGH_L ? sw_v3(0, -1, 0) : sw_v3(left ? 1 : -1, 0, 0);
}

sw_quat stance_turn(const stance *pose, const sw_mat4 *matrices, sw_role role)
{
    while (pose->body->roles[role] < 0) {
        role = (sw_role)role_parent((int)role);
    }
    return glms_quat_mul(sw_pose_transform(matrices[pose->body->roles[role]]).rotation,
                         pose->frames[role]);
}

static void set_turn(stance *pose, const sw_mat4 *matrices, int role, sw_quat turn)
{
    if (pose->body->roles[role] >= 0) {
        sw_quat own = sw_pose_transform(matrices[pose->body->roles[role]]).rotation;
        pose->frames[role] = glms_quat_normalize(glms_quat_mul(glms_quat_conjugate(own), turn));
    }
}

static bool stands_evenly(const figure *body, const sw_mat4 *matrices)
{
    sw_vec3 left = way(body, matrices, SW_ROLE_THIGH_R, SW_ROLE_THIGH_L);
    sw_vec3 middle = figure_between(body, matrices, SW_ROLE_THIGH_L);
    float height = glms_vec3_distance(place_of(body, matrices, SW_ROLE_HEAD),
                                      place_of(body, matrices, SW_ROLE_FOOT_L));
    for (int role = SW_ROLE_SHOULDER_L; role < SW_ROLE_COUNT; role += SIDES) {
        if (body->roles[role] >= 0 && body->roles[role + 1] >= 0) {
            sw_vec3 at = place_of(body, matrices, role);
            sw_vec3 image =
                sw_vec3_along(at, left, -2 * glms_vec3_dot(glms_vec3_sub(at, middle), left));
            if (glms_vec3_distance(image, place_of(body, matrices, role + 1)) >
                lopsidedness * height) {
                return false;
            }
        }
    }
    return glms_vec3_dot(way(body, matrices, SW_ROLE_FOOT_L, SW_ROLE_THIGH_L),
                         back_of(body, matrices)) > straight_cosine;
}

static const sw_mat4 *bound_pose(const figure *body)
{
    sw_mat4 *matrices = SW_ARRAY(body->arena, sw_mat4, body->model->joint_count);
    for (int i = 0; i < body->model->joint_count; i++) {
        const sw_model_joint *joint = &body->model->joints[i];
        matrices[i] = body->flesh[i].count > 0 || joint->parent < 0
                          ? space_invert(joint->inverse_bind)
                          : glms_mat4_mul(matrices[joint->parent], space_compose(joint->rest));
    }
    return matrices;
}

static sw_quat swung(sw_quat turn, sw_role role, sw_vec3 bone)
{
    return glms_quat_mul(glms_quat_from_vecs(glms_quat_rotatev(turn, stance_bone(role)), bone),
                         turn);
}

/* Swings a limb from `turn`, the shortest way, onto its bones. Returns the turn of its far half. */
static sw_quat frame_limb(stance *pose, const sw_mat4 *matrices, limb roles, int side, sw_quat turn)
{
    const figure *body = pose->body;
    int upper = (int)roles.upper + side;
    int end = (int)roles.end + side;
    int middle = body->roles[roles.middle + side] >= 0 ? (int)roles.middle + side : end;
    turn = swung(turn, (sw_role)upper, way(body, matrices, upper, middle));
    set_turn(pose, matrices, upper, turn);
    if (middle != end) {
        turn = swung(turn, (sw_role)middle, way(body, matrices, middle, end));
        set_turn(pose, matrices, middle, turn);
    }
    return turn;
}

/* `matrices` have the foot flat. */
static void measure_sole(stance *pose, const sw_mat4 *matrices, int side)
{
    const figure *body = pose->body;
    int foot = body->roles[SW_ROLE_FOOT_L + side];
    sw_vec3 ankle = glms_vec3(matrices[foot].col[3]);
    sw_quat level = glms_quat_conjugate(stance_turn(pose, matrices, SW_ROLE_FOOT_L + side));
    sw_aabb box = space_empty_box();
    float tip = 0;
    for (int joint = foot; figure_is_below(body, joint, foot); joint++) {
        sw_vec3 own = glms_vec3_sub(glms_vec3(matrices[joint].col[3]), ankle);
        tip = fmaxf(tip, glms_quat_rotatev(level, own).z);
        for (int i = 0; i < body->flesh[joint].count; i++) {
            sw_vec3 point = glms_mat4_mulv3(matrices[joint], body->flesh[joint].points[i], 1);
            space_include(&box, glms_quat_rotatev(level, glms_vec3_sub(point, ankle)));
        }
    }
    bool seen = box.min.x <= box.max.x;
    float ball = seen ? box.max.z : body->bare ? usual_foot * pose->leg : 0;
    if (body->roles[SW_ROLE_TOE_L + side] >= 0) {
        sw_vec3 toe = place_of(body, matrices, SW_ROLE_TOE_L + side);
        ball = glms_quat_rotatev(level, glms_vec3_sub(toe, ankle)).z;
    }
    pose->soles[side] =
        seen ? (sole){-box.min.y, box.min.z, ball, box.max.z}
             : (sole){ankle.y - pose->origin.y, -usual_heel * ball, ball, fmaxf(tip, ball)};
}

/* Returns how far a role's flesh reaches from a point along a direction; at least zero. */
static float extent_of(const figure *body, const sw_mat4 *matrices, sw_role role, sw_vec3 from,
                       sw_vec3 direction)
{
    int joint = body->roles[role];
    float extent = 0;
    for (int i = 0; joint >= 0 && i < body->flesh[joint].count; i++) {
        sw_vec3 point = glms_mat4_mulv3(matrices[joint], body->flesh[joint].points[i], 1);
        extent = fmaxf(extent, glms_vec3_dot(glms_vec3_sub(point, from), direction));
    }
    return extent;
}

static float measure_spread(const stance *pose, const sw_mat4 *matrices)
{
    const figure *body = pose->body;
    sw_vec3 left = way(body, matrices, SW_ROLE_THIGH_R, SW_ROLE_THIGH_L);
    sw_vec3 middle = figure_between(body, matrices, SW_ROLE_THIGH_L);
    sw_vec3 shoulder = place_of(body, matrices, SW_ROLE_UPPER_ARM_L);
    float waist = fmaxf(extent_of(body, matrices, SW_ROLE_HIPS, middle, left),
                        extent_of(body, matrices, SW_ROLE_SPINE, middle, left));
    sw_vec3 inwards =
        glms_quat_rotatev(stance_turn(pose, matrices, SW_ROLE_UPPER_ARM_L), sw_v3(0, -1, 0));
    float overlap = waist + extent_of(body, matrices, SW_ROLE_UPPER_ARM_L, shoulder, inwards) -
                    glms_vec3_dot(glms_vec3_sub(shoulder, middle), left);
    float arm = glms_vec3_distance(shoulder, place_of(body, matrices, SW_ROLE_HAND_L));
    return atan2f(glm_clamp(overlap, 0, arm), arm);
}

static void frame_standing(stance *pose, const sw_mat4 *matrices, sw_vec3 up)
{
    sw_quat turn = turn_across(pose->body, matrices, SW_ROLE_THIGH_L, up);
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        set_turn(pose, matrices, role, turn);
    }
    for (int side = 0; side < SIDES; side++) {
        set_turn(pose, matrices, SW_ROLE_HAND_L + side,
                 frame_limb(pose, matrices, ARM, side, turn));
        frame_limb(pose, matrices, LEG, side, turn);
        measure_sole(pose, matrices, side);
    }
    pose->spread = measure_spread(pose, matrices);
}

static sw_vec3 nearest_axis(sw_vec3 v)
{
    sw_vec3 size = glms_vec3_abs(v);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    sw_vec3 nearest = glms_vec3_zero();
    nearest.raw[axis] = copysignf(1, v.raw[axis]);
    return nearest;
}

/* Riggers line a joint's axes up with the body's, so a rough guess tells which is which. */
static void snap_turn(stance *pose, int role, sw_quat guess)
{
    set_turn(pose, pose->body->rest, role, guess);
    sw_vec3 up = nearest_axis(glms_quat_rotatev(pose->frames[role], sw_v3(0, 1, 0)));
    sw_vec3 ahead = glms_quat_rotatev(pose->frames[role], sw_v3(0, 0, 1));
    pose->frames[role] =
        sw_quat_look(nearest_axis(sw_vec3_along(ahead, up, -glms_vec3_dot(ahead, up))), up);
}

typedef float pose_score(const figure *body, const sw_mat4 *matrices, limb roles, int side);

static sw_vec3 fold_of(const figure *body, const sw_mat4 *matrices, limb roles, int side)
{
    if (body->roles[roles.middle + side] < 0) {
        return glms_vec3_zero();
    }
    sw_vec3 upper = way(body, matrices, (int)roles.upper + side, (int)roles.middle + side);
    sw_vec3 lower = way(body, matrices, (int)roles.middle + side, (int)roles.end + side);
    return sw_vec3_along(lower, upper, -glms_vec3_dot(lower, upper));
}

static float score_bent(const figure *body, const sw_mat4 *matrices, limb roles, int side)
{
    return glms_vec3_norm(fold_of(body, matrices, roles, side));
}

static float score_planted(const figure *body, const sw_mat4 *matrices, limb roles, int side)
{
    int ankle = (int)roles.end + side;
    bool stands = way(body, matrices, ankle, (int)roles.upper + side).y > straight_cosine;
    return stands ? -place_of(body, matrices, ankle).y : -INFINITY;
}

/* Returns the pose, at rest or in any clip, that scores highest. */
static const sw_mat4 *find_pose(const figure *body, pose_score *score, limb roles, int side)
{
    const sw_model *model = body->model;
    sw_local *pose = SW_ARRAY(body->arena, sw_local, model->joint_count);
    sw_mat4 *matrices = SW_ARRAY(body->arena, sw_mat4, model->joint_count);
    const sw_mat4 *found = body->rest;
    sw_mat4 *spare = SW_ARRAY(body->arena, sw_mat4, model->joint_count);
    for (int i = 0; i < model->clip_count * SAMPLES; i++) {
        const sw_model_clip *clip = &model->clips[i / SAMPLES];
        sw_pose_sample(model, clip, clip->seconds * (float)(i % SAMPLES) / SAMPLES, false, pose);
        sw_pose_matrices(model, pose, matrices);
        if (score(body, matrices, roles, side) > score(body, found, roles, side)) {
            sw_mat4 *kept = matrices;
            found = kept;
            matrices = spare;
            spare = kept;
        }
    }
    return found;
}

/* Elbows fold forwards and knees backwards, which tells how a limb is twisted. */
static void frame_by_fold(stance *pose, limb roles, int side)
{
    const figure *body = pose->body;
    const sw_mat4 *bent = find_pose(body, score_bent, roles, side);
    sw_role upper = roles.upper + side;
    sw_quat turn = stance_turn(pose, bent, (sw_role)role_parent((int)upper));
    sw_vec3 fold = fold_of(body, bent, roles, side);
    if (glms_vec3_norm(fold) > least_bend) {
        sw_vec3 bone = way(body, bent, (int)upper, (int)roles.middle + side);
        sw_vec3 ahead = upper >= SW_ROLE_THIGH_L ? glms_vec3_negate(fold) : fold;
        turn = glms_quat_mul(sw_quat_look(ahead, bone),
                             glms_quat_conjugate(sw_quat_look(sw_v3(0, 0, 1), stance_bone(upper))));
    }
    frame_limb(pose, bent, roles, side, turn);
}

static void frame_by_clips(stance *pose)
{
    const figure *body = pose->body;
    sw_vec3 up = back_of(body, body->rest);
    sw_quat chest = turn_across(body, body->rest, SW_ROLE_UPPER_ARM_L, up);
    snap_turn(pose, SW_ROLE_HIPS, turn_across(body, body->rest, SW_ROLE_THIGH_L, up));
    snap_turn(pose, SW_ROLE_SPINE, chest);
    snap_turn(pose, SW_ROLE_CHEST, chest);
    snap_turn(pose, SW_ROLE_HEAD, chest);
    chest = stance_turn(pose, body->rest, SW_ROLE_CHEST);
    set_turn(pose, body->rest, SW_ROLE_NECK, chest);
    for (int side = 0; side < SIDES; side++) {
        set_turn(pose, body->rest, SW_ROLE_SHOULDER_L + side, chest);
        frame_by_fold(pose, ARM, side);
        frame_by_fold(pose, LEG, side);
        snap_turn(pose, SW_ROLE_HAND_L + side,
                  stance_turn(pose, body->rest, SW_ROLE_FOREARM_L + side));
        const sw_mat4 *planted = find_pose(body, score_planted, LEG, side);
        sw_vec3 ahead =
            body->roles[SW_ROLE_TOE_L + side] >= 0
                ? way(body, planted, SW_ROLE_FOOT_L + side, SW_ROLE_TOE_L + side)
                : glms_quat_rotatev(stance_turn(pose, planted, SW_ROLE_HIPS), sw_v3(0, 0, 1));
        sw_quat flat = sw_quat_facing(sw_vec3_yaw(ahead), 0);
        set_turn(pose, planted, SW_ROLE_FOOT_L + side, flat);
        set_turn(pose, planted, SW_ROLE_TOE_L + side, flat);
        measure_sole(pose, planted, side);
    }
}

static void measure_legs(stance *pose)
{
    const figure *body = pose->body;
    const int *roles = body->roles;
    sw_vec3 hip = figure_at(body, roles[SW_ROLE_THIGH_L]);
    sw_vec3 ankle = figure_at(body, roles[SW_ROLE_FOOT_L]);
    sw_vec3 knee = roles[SW_ROLE_SHIN_L] >= 0 ? figure_at(body, roles[SW_ROLE_SHIN_L]) : hip;
    pose->leg = sw_nonzero(glms_vec3_distance(hip, knee) + glms_vec3_distance(knee, ankle));
    sw_vec3 across = glms_vec3_sub(hip, figure_at(body, roles[SW_ROLE_THIGH_R]));
    pose->half_width = glms_vec3_norm(across) / 2;
    float yaw = sw_vec3_yaw(glms_vec3_cross(across, sw_v3(0, 1, 0)));
    pose->facing = sw_quat_facing(roundf(yaw / (SW_PI / 2)) * (SW_PI / 2), 0);
    float lowest = fminf(ankle.y, figure_lowest(body, body->rest, roles[SW_ROLE_FOOT_L]));
    pose->origin.y = lowest < -deepest_floor * pose->leg ? lowest : 0;
}

stance *stance_measure(const figure *body)
{
    stance *pose = SW_NEW(body->arena, stance);
    pose->body = body;
    measure_legs(pose);
    const sw_mat4 *matrices = body->rest;
    if (!stands_evenly(body, matrices)) {
        matrices = bound_pose(body);
    }
    if (!stands_evenly(body, matrices)) {
        frame_by_clips(pose);
        return pose;
    }
    sw_vec3 up = space_direction(glms_vec3_sub(figure_between(body, matrices, SW_ROLE_UPPER_ARM_L),
                                               figure_between(body, matrices, SW_ROLE_FOOT_L)));
    if (matrices == body->rest && up.y > straight_cosine) {
        up = sw_v3(0, 1, 0);
        pose->origin = sw_vec3_raise(sw_vec3_flat(figure_between(body, matrices, SW_ROLE_THIGH_L)),
                                     pose->origin.y);
    }
    frame_standing(pose, matrices, up);
    return pose;
}
