/* One pose from one humanoid to another. Each role turns as the lender's does. The lender's way
 * over the floor is scaled by the length of the legs, and the legs reach for where its feet then
 * are, so that a foot which is planted stays planted. */
#include "cooker/character/stance.h"

#include <swarf/pose.h>

#include "asset/anim/joints.h"
#include "import/space.h"

/* Shares of a leg's length. */
static const float bare_girth = 0.12f;   /* half the thickness of a trunk with no mesh */
static const float lying_height = 0.35f; /* below which the trunk starts to rest on the floor */
static const float lifted_height = 0.2f; /* at which a foot no longer holds the hips down */
static const float deepest_dip = 0.06f;  /* of the hips, to let a foot reach the floor */
static const float most_drawn_up = 0.6f;
static const float least_room = 0.25f; /* for a stride, however high the hips are */
static const float longest_reach = 0.998f;

/* From where the feet bear nothing to where they bear all: the hips' height, of that when standing,
 * and the cosine of the back's lean. */
static const sw_vec2 seated = {{0.3f, 0.55f}};
static const sw_vec2 toppled = {{0.3f, 0.65f}};

static const float knee_hint = 0.2f; /* radians, that show a straight leg which way to fold */

typedef struct fitting {
    const stance *lender, *borrower;
    const sw_mat4 *given;
    sw_mat4 *matrices;
    float scale;
    sw_quat turn; /* from the lender's space to the borrower's */
    sw_quat turns[SW_ROLE_COUNT];
} fitting;

float retarget_scale(const stance *lender, const stance *borrower)
{
    return borrower->leg / lender->leg;
}

static sw_vec3 carry(const fitting *work, sw_vec3 point)
{
    sw_vec3 offset = glms_quat_rotatev(work->turn, glms_vec3_sub(point, work->lender->origin));
    return sw_vec3_along(work->borrower->origin, offset, work->scale);
}

static sw_vec3 place_of(const stance *pose, const sw_mat4 *matrices, sw_role role)
{
    return glms_vec3(matrices[pose->body->roles[role]].col[3]);
}

static void set_turn(const fitting *work, sw_role role)
{
    const figure *body = work->borrower->body;
    if (body->roles[role] >= 0) {
        sw_quat now = stance_turn(work->borrower, work->matrices, role);
        sw_quat change = glms_quat_mul(work->turns[role], glms_quat_conjugate(now));
        sw_joints_turn(body->model, work->matrices, body->roles[role], glms_quat_normalize(change));
    }
}

/* A limb with no elbow or knee points where the lender's hand or foot is. A leg then steps as far
 * as the lender's, and is too long only downwards. */
static void straighten(fitting *work, limb roles, int side)
{
    sw_role upper = roles.upper + side;
    if (work->borrower->body->roles[roles.middle + side] >= 0) {
        return;
    }
    sw_vec3 span = glms_vec3_sub(carry(work, place_of(work->lender, work->given, roles.end + side)),
                                 carry(work, place_of(work->lender, work->given, upper)));
    float leg = work->borrower->leg;
    if (roles.upper == SW_ROLE_THIGH_L) {
        float standing = glm_smoothstep(0, leg / 2, -span.y);
        float drop = sqrtf(fmaxf(leg * leg - glms_vec3_norm2(sw_vec3_flat(span)), 0));
        span.y = glm_lerp(span.y, -drop, standing);
    }
    sw_vec3 bone = glms_quat_rotatev(work->turns[upper], stance_bone(upper));
    work->turns[upper] =
        glms_quat_mul(glms_quat_from_vecs(bone, space_direction(span)), work->turns[upper]);
}

/* Arms that hang beside a slim body would be inside a stout one. */
static void spread_arm(fitting *work, int side)
{
    sw_role upper = SW_ROLE_UPPER_ARM_L + side;
    sw_quat chest = work->turns[SW_ROLE_CHEST];
    float hanging = glms_vec3_dot(glms_quat_rotatev(work->turns[upper], stance_bone(upper)),
                                  glms_quat_rotatev(chest, sw_v3(0, -1, 0)));
    float angle = fmaxf(work->borrower->spread - work->lender->spread, 0) * fmaxf(hanging, 0);
    sw_quat lift = glms_quatv(side == 0 ? angle : -angle, glms_quat_rotatev(chest, sw_v3(0, 0, 1)));
    for (int role = (int)upper; role <= SW_ROLE_HAND_R; role += SIDES) {
        work->turns[role] = glms_quat_mul(lift, work->turns[role]);
    }
}

static void turn_roles(fitting *work)
{
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        work->turns[role] =
            glms_quat_mul(work->turn, stance_turn(work->lender, work->given, (sw_role)role));
    }
    if (work->borrower->body->roles[SW_ROLE_CHEST] < 0) {
        work->turns[SW_ROLE_SPINE] = work->turns[SW_ROLE_CHEST];
    }
    for (int side = 0; side < SIDES; side++) {
        straighten(work, ARM, side);
        straighten(work, LEG, side);
        spread_arm(work, side);
    }
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        set_turn(work, (sw_role)role);
    }
}

static void move(const fitting *work, sw_role role, sw_vec3 offset)
{
    const figure *body = work->borrower->body;
    int top = body->roles[role];
    for (int joint = top; figure_is_below(body, joint, top); joint++) {
        work->matrices[joint].col[3] =
            glms_vec4_add(work->matrices[joint].col[3], glms_vec4(offset, 0));
    }
}

/* Returns how far above the floor the trunk and the head are. */
static float trunk_height(const stance *pose, const sw_mat4 *matrices)
{
    const figure *body = pose->body;
    float lowest = figure_between(body, matrices, SW_ROLE_THIGH_L).y - bare_girth * pose->leg;
    for (int joint = body->roles[SW_ROLE_HEAD];
         figure_is_below(body, joint, body->roles[SW_ROLE_HIPS]);
         joint = body->model->joints[joint].parent) {
        lowest = fminf(lowest, body->bare ? matrices[joint].col[3].y - bare_girth * pose->leg
                                          : figure_lowest(body, matrices, joint));
    }
    return lowest - pose->origin.y;
}

/* Returns how far above the floor a foot is. */
static float sole_height(const stance *pose, const sw_mat4 *matrices, int side)
{
    const figure *body = pose->body;
    sw_role foot = SW_ROLE_FOOT_L + side;
    float lowest = fminf(figure_lowest(body, matrices, body->roles[foot]),
                         figure_lowest(body, matrices, body->roles[SW_ROLE_TOE_L + side]));
    if (isinf(lowest) && !body->bare) {
        lowest = figure_lowest(body, matrices, body->model->joints[body->roles[foot]].parent);
    }
    if (isinf(lowest)) {
        const sole *flat = &pose->soles[side];
        sw_quat turn = stance_turn(pose, matrices, foot);
        lowest = place_of(pose, matrices, foot).y +
                 fminf(glms_quat_rotatev(turn, sw_v3(0, -flat->ankle, flat->heel)).y,
                       glms_quat_rotatev(turn, sw_v3(0, -flat->ankle, flat->ball)).y);
    }
    return lowest - pose->origin.y;
}

static float wanted_sole_height(const fitting *work, int side)
{
    return work->scale * fmaxf(sole_height(work->lender, work->given, side), 0);
}

/* Returns how far the lender has left its feet, to sit or to lie, from 0 to 1. */
static float find_slump(const fitting *work)
{
    const stance *lender = work->lender;
    sw_vec3 hips = figure_between(lender->body, work->given, SW_ROLE_THIGH_L);
    sw_vec3 shoulders = figure_between(lender->body, work->given, SW_ROLE_UPPER_ARM_L);
    float height = (hips.y - lender->origin.y) / (lender->leg + lender->soles[0].ankle);
    return 1 - fminf(glm_smoothstep(seated.x, seated.y, height),
                     glm_smoothstep(toppled.x, toppled.y, sw_vec3_direction(hips, shoulders).y));
}

/* Puts the hips where the lender's are. A body that lies rests on the floor instead, however thick
 * it is. Returns how much it lies, from 0 to 1. */
static float place_hips(const fitting *work)
{
    const stance *lender = work->lender;
    const stance *borrower = work->borrower;
    sw_vec3 goal = carry(work, figure_between(lender->body, work->given, SW_ROLE_THIGH_L));
    goal.y += borrower->soles[0].ankle - work->scale * lender->soles[0].ankle;
    move(work, SW_ROLE_HIPS,
         glms_vec3_sub(goal, figure_between(borrower->body, work->matrices, SW_ROLE_THIGH_L)));
    float height = fmaxf(trunk_height(lender, work->given), 0);
    float own = trunk_height(borrower, work->matrices);
    float slump = find_slump(work);
    float lying = slump * (1 - glm_smoothstep(0, lying_height * lender->leg, height));
    move(work, SW_ROLE_HIPS,
         sw_v3(0, fmaxf(lying * (work->scale * height - own), -own * slump), 0));
    return lying;
}

/* Returns how far a turn moves a point of a foot from where it is when that foot lies flat. */
static sw_vec3 roll_of(sw_quat turn, sw_vec3 point)
{
    sw_vec3 ahead = glms_vec3_cross(glms_quat_rotatev(turn, sw_v3(1, 0, 0)), sw_v3(0, 1, 0));
    return sw_vec3_along(glms_quat_rotatev(turn, point), ahead, -point.z);
}

static bool points_down(sw_quat turn)
{
    return glms_quat_rotatev(turn, sw_v3(0, 0, 1)).y < 0;
}

/* A foot rolls over its heel, its ball and its tip, and that point must keep still, not the ankle.
 * So the ankle is moved by how the two feet differ. */
static sw_vec3 find_ankle(const fitting *work, int side, float lying)
{
    const stance *lender = work->lender;
    const stance *borrower = work->borrower;
    const sole *theirs = &lender->soles[side];
    const sole *ours = &borrower->soles[side];
    sw_role foot = SW_ROLE_FOOT_L + side;
    sw_quat turn = work->turns[foot];
    sw_quat toes = work->turns[SW_ROLE_TOE_L + side];
    float ball = work->scale * theirs->ball - ours->ball;
    float pivot = points_down(turn) ? ball : work->scale * theirs->heel - ours->heel;
    float tip = points_down(toes) ? work->scale * theirs->tip - ours->tip - ball : 0;
    float wider = borrower->half_width - work->scale * lender->half_width;
    sw_vec3 ankle = carry(work, place_of(lender, work->given, foot));
    ankle = glms_vec3_add(ankle,
                          roll_of(turn, sw_v3(side == 0 ? wider : -wider,
                                              ours->ankle - work->scale * theirs->ankle, pivot)));
    ankle = glms_vec3_add(ankle, roll_of(toes, sw_v3(0, 0, tip)));

    sw_vec3 now = place_of(borrower, work->matrices, foot);
    float grounded = now.y - sole_height(borrower, work->matrices, side);
    ankle.y = grounded + wanted_sole_height(work, side);
    return glms_vec3_lerp(ankle, sw_v3(now.x, fmaxf(now.y, grounded), now.z), lying);
}

/* Returns how far the hips must sink for a foot to reach the floor. */
static float find_dip(const fitting *work, int side, sw_vec3 ankle)
{
    float leg = longest_reach * work->borrower->leg;
    sw_vec3 span =
        glms_vec3_sub(place_of(work->borrower, work->matrices, SW_ROLE_THIGH_L + side), ankle);
    float dip = span.y - sqrtf(fmaxf(leg * leg - glms_vec3_norm2(sw_vec3_flat(span)), 0));
    float lifted = glm_smoothstep(0, lifted_height * leg, wanted_sole_height(work, side));
    return glm_clamp(dip, 0, deepest_dip * leg) * (1 - lifted);
}

/* A stride that is too long is shortened, so that the foot keeps its height. */
static sw_vec3 within_reach(const fitting *work, int side, sw_vec3 ankle)
{
    float leg = longest_reach * work->borrower->leg;
    sw_vec3 hip = place_of(work->borrower, work->matrices, SW_ROLE_THIGH_L + side);
    sw_vec3 span = glms_vec3_sub(ankle, hip);
    float room = sqrtf(fmaxf(leg * leg - span.y * span.y, least_room * least_room * leg * leg));
    return sw_vec3_raise(glms_vec3_add(hip, sw_vec3_limit(sw_vec3_flat(span), room)), span.y);
}

static void reach_for_floor(const fitting *work, float lying)
{
    const figure *body = work->borrower->body;
    sw_vec3 ankles[SIDES];
    float dip = 0;
    for (int side = 0; side < SIDES; side++) {
        ankles[side] = find_ankle(work, side, lying);
        dip = fmaxf(dip, find_dip(work, side, ankles[side]));
    }
    move(work, SW_ROLE_HIPS, sw_v3(0, -dip * (1 - lying), 0));
    for (int side = 0; side < SIDES; side++) {
        sw_vec3 hinge = glms_quat_rotatev(work->turns[SW_ROLE_THIGH_L + side], sw_v3(1, 0, 0));
        sw_joints_turn(body->model, work->matrices, body->roles[SW_ROLE_SHIN_L + side],
                       glms_quatv(knee_hint, hinge));
        sw_joints_reach(body->model, work->matrices, body->roles[SW_ROLE_FOOT_L + side],
                        within_reach(work, side, ankles[side]));
        set_turn(work, SW_ROLE_FOOT_L + side);
    }
}

/* A leg with no knee is drawn up into the body instead, or it would scrape the floor. */
static void stand_on_stilts(const fitting *work, float lying)
{
    float lifts[SIDES];
    for (int side = 0; side < SIDES; side++) {
        float own = sole_height(work->borrower, work->matrices, side);
        lifts[side] = fmaxf((1 - lying) * (wanted_sole_height(work, side) - own), -own);
    }
    float dip = fminf(fminf(lifts[0], lifts[1]), 0);
    move(work, SW_ROLE_HIPS, sw_v3(0, dip, 0));
    for (int side = 0; side < SIDES; side++) {
        float lift = fminf(lifts[side] - dip, most_drawn_up * work->borrower->leg);
        move(work, SW_ROLE_THIGH_L + side, sw_v3(0, lift, 0));
    }
}

static void read_pose(const figure *body, const sw_mat4 *matrices, sw_local *pose)
{
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        int joint = body->roles[role];
        if (joint < 0) {
            continue;
        }
        int parent = body->model->joints[joint].parent;
        sw_mat4 local = parent < 0 ? matrices[joint]
                                   : glms_mat4_mul(space_invert(matrices[parent]), matrices[joint]);
        sw_mat4 stretch =
            sw_mat4_compose(glms_vec3_zero(), glms_quat_identity(), pose[joint].scale);
        sw_transform place = sw_pose_transform(glms_mat4_mul(local, space_invert(stretch)));
        pose[joint].rotation = place.rotation;
        bool slides = role == SW_ROLE_HIPS || role == SW_ROLE_THIGH_L || role == SW_ROLE_THIGH_R;
        pose[joint].position = slides ? place.position : pose[joint].position;
    }
}

void retarget_pose(const stance *lender, const sw_mat4 *matrices, const stance *borrower,
                   sw_local *pose, sw_mat4 *scratch)
{
    const figure *body = borrower->body;
    fitting work = {lender,
                    borrower,
                    matrices,
                    scratch,
                    retarget_scale(lender, borrower),
                    glms_quat_mul(borrower->facing, glms_quat_conjugate(lender->facing))};
    sw_pose_matrices(body->model, pose, scratch);
    turn_roles(&work);
    float lying = place_hips(&work);
    if (body->roles[SW_ROLE_SHIN_L] >= 0 && body->roles[SW_ROLE_SHIN_R] >= 0) {
        reach_for_floor(&work, lying);
    } else {
        stand_on_stilts(&work, lying);
    }
    read_pose(body, scratch, pose);
}
