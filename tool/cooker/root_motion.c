/* Root motion: the travel of one joint goes into a track of its own, and the joints at the top of
 * the skeleton get new tracks that undo it. */
#include "cooker/motion.h"

#include <string.h>

#include <swarf/pose.h>

#include "asset/anim/track.h"
#include "import/keys.h"

enum {
    KEYS_A_SECOND = 60,
    MOST_KEYS = 7200,
    LOOKS = 8 /* at a joint, to see whether it moves */
};

static const float still = 1e-3f; /* metres, or radians */

static sw_transform joint_at(const sw_model *model, const sw_model_clip *clip, int joint,
                             float time)
{
    return sw_pose_transform(sw_pose_joint_matrix(model, clip, time, false, joint));
}

/* Returns the part of a change of rotation that is about the vertical. */
static float yaw_between(sw_quat from, sw_quat to)
{
    sw_quat turn = glms_quat_mul(to, glms_quat_conjugate(from));
    return sw_angle_wrap(2 * atan2f(turn.y, turn.w));
}

static bool moves(const sw_model *model, const sw_model_clip *clip, int joint)
{
    sw_transform start = joint_at(model, clip, joint, 0);
    for (int look = 1; look <= LOOKS; look++) {
        sw_transform at = joint_at(model, clip, joint, clip->seconds * (float)look / LOOKS);
        if (sw_vec3_ground_distance(start.position, at.position) > still ||
            fabsf(yaw_between(start.rotation, at.rotation)) > still) {
            return true;
        }
    }
    return false;
}

/* Returns the highest joint that moves, of the hips and those above them. In a model with no hips,
 * it is the one with most joints below it. */
static int find_carrier(const sw_model *model, const sw_model_clip *clip)
{
    int hips = sw_model_role(model, SW_ROLE_HIPS);
    int carrier = -1;
    for (int i = 0; i < model->joint_count; i++) {
        int below = model->joints[i].descendants;
        bool eligible = hips < 0 || (i <= hips && hips <= i + below);
        if (eligible && (carrier < 0 || below > model->joints[carrier].descendants) &&
            moves(model, clip, i)) {
            carrier = i;
        }
    }
    return carrier;
}

sw_vec3 root_motion_travel(const sw_model *model, const sw_model_clip *clip)
{
    int carrier = find_carrier(model, clip);
    return sw_vec3_flat(glms_vec3_sub(joint_at(model, clip, carrier, clip->seconds).position,
                                      joint_at(model, clip, carrier, 0).position));
}

static sw_model_track trace(assembly *work, const sw_model_clip *clip, int carrier,
                            root_motion_kind kind)
{
    const sw_model *model = work->model;
    int steps = (int)glm_clamp(roundf(clip->seconds * KEYS_A_SECOND), 1, MOST_KEYS);
    sw_model_track track = {0, SW_CHANNEL_ROOT, steps + 1, SW_ARRAY(work->arena, float, steps + 1),
                            SW_ARRAY(work->arena, float, 4 * (steps + 1))};
    sw_transform start = joint_at(model, clip, carrier, 0);
    sw_vec3 whole = root_motion_travel(model, clip);
    float yaw = 0;
    for (int key = 0; key <= steps; key++) {
        float share = (float)key / (float)steps;
        track.times[key] = clip->seconds * share;
        sw_transform at = joint_at(model, clip, carrier, track.times[key]);
        if (kind == ROOT_MOTION_TURN) {
            yaw += sw_angle_wrap(yaw_between(start.rotation, at.rotation) - yaw);
        }
        sw_vec3 turned = glms_quat_rotatev(sw_quat_facing(yaw, 0), start.position);
        sw_vec3 place = kind == ROOT_MOTION_STEADY
                            ? glms_vec3_scale(whole, share)
                            : sw_vec3_flat(glms_vec3_sub(at.position, turned));
        memcpy(&track.values[4 * key], glms_vec4(place, yaw).raw, sizeof(sw_vec4));
    }
    return track;
}

/* Adds a channel of a joint that has no parent to `into`, as seen from the clip's moving root. */
static void add_undone(assembly *work, const sw_model_clip *clip, int joint,
                       sw_model_channel channel, sw_model_clip *into)
{
    const sw_model_track *root = &clip->root_motion;
    keys list = {work->from, clip->name, {joint, channel}};
    for (int key = 0; key < root->key_count; key++) {
        sw_local local = work->model->joints[joint].rest;
        for (int i = 0; i < clip->track_count; i++) {
            if (clip->tracks[i].joint == joint) {
                sw_track_apply(&clip->tracks[i], root->times[key], &local);
            }
        }
        const float *moved = &root->values[4 * key];
        sw_quat back = sw_quat_facing(-moved[3], 0);
        local.rotation = glms_quat_mul(back, local.rotation);
        local.position =
            glms_quat_rotatev(back, glms_vec3_sub(local.position, sw_v3(moved[0], 0, moved[2])));
        keys_add(&list, root->times[key],
                 channel == SW_CHANNEL_POSITION ? local.position.raw : local.rotation.raw);
    }
    keys_finish(&list, into);
}

void root_motion_extract(assembly *work, sw_model_clip *clip, root_motion_kind kind)
{
    const sw_model *model = work->model;
    int carrier = find_carrier(model, clip);
    if (carrier < 0 || kind == ROOT_MOTION_NONE) {
        return;
    }
    clip->root_motion = trace(work, clip, carrier, kind);
    sw_model_clip made = {.tracks = SW_ARRAY(work->arena, sw_model_track, 3 * model->joint_count)};
    for (int joint = 0, track = 0; joint < model->joint_count; joint++) {
        /* Other roots that move, such as the feet of a rig with IK, travel along. */
        const sw_model_joint *at = &model->joints[joint];
        bool undone = at->parent < 0 && ((joint <= carrier && carrier <= joint + at->descendants) ||
                                         moves(model, clip, joint));
        if (undone) {
            add_undone(work, clip, joint, SW_CHANNEL_POSITION, &made);
            add_undone(work, clip, joint, SW_CHANNEL_ROTATION, &made);
        }
        for (; track < clip->track_count && clip->tracks[track].joint == joint; track++) {
            if (!undone || clip->tracks[track].channel == SW_CHANNEL_SCALE) {
                made.tracks[made.track_count++] = clip->tracks[track];
            }
        }
    }
    clip->tracks = made.tracks;
    clip->track_count = made.track_count;
}
