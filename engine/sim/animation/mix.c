#include "sim/animation/mix.h"

#include <swarf/pose.h>

#include "asset/anim/joints.h"
#include "asset/anim/track.h"

static const char UPPER_JOINT[] = "spine";
static const float FAINT = 1e-4f; /* a weight that shows no difference */

sw_pose_source sw_pose_source_of(const sw_model *model, const sw_actor *actor, int layer)
{
    sw_clip_layer own = layer >= 2 ? actor->layers[layer - 2]
                                   : (sw_clip_layer){.joint = layer == 1 ? UPPER_JOINT : NULL};
    const sw_playback *playback = sw_actor_playback(actor, layer);
    const sw_model_blend *blend = sw_model_find_blend(model, playback->clip);
    sw_pose_source source = {
        .clip = blend ? NULL : sw_model_find_clip(model, playback->clip),
        .blend = blend,
        .time = playback->time,
        .speed = playback->speed,
        .bearing = playback->bearing,
        .weight = sw_float_or(own.weight, 1),
        .end_joint = (int16_t)model->joint_count,
        .loop = playback->loop || blend,
        .additive = own.additive,
    };
    if (own.joint) {
        int joint = sw_model_find_joint(model, own.joint);
        source.first_joint = (int16_t)sw_int_max(joint, 0);
        source.end_joint = (int16_t)(joint < 0 ? 0 : joint + 1 + model->joints[joint].descendants);
    }
    return source;
}

static void add_item(sw_mix *mix, sw_mix_item item, const sw_model_clip *clip, float share)
{
    item.weight *= share;
    if (!(item.weight > FAINT)) {
        return;
    }
    item.clip = clip;
    /* So a clip of a face can play over any other. */
    if (clip->track_count == 0 && clip->morph_track_count > 0) {
        item.first_joint = item.end_joint = 0;
    }
    mix->items[mix->count++] = item;
}

void sw_mix_add(sw_mix *mix, const sw_model *model, const sw_pose_source *source, int layer,
                float share)
{
    sw_mix_item item = {
        .weight = share * (source->additive ? source->weight : fminf(source->weight, 1)),
        .first_joint = source->first_joint,
        .end_joint = source->end_joint,
        .layer = (uint8_t)layer,
        .additive = source->additive,
    };
    if (source->clip) {
        item.time = sw_clip_time(source->clip, source->time, source->loop);
        add_item(mix, item, source->clip, 1);
    } else if (source->blend) {
        sw_gait gait = sw_blend_choose(model, source->blend, source->speed, source->bearing);
        for (const sw_gait_part *at = gait.parts; at < gait.parts + SW_BLENDED_CLIPS; at++) {
            float time = sw_blend_clip_time(at->clip, source->time * at->sense);
            item.time = sw_clip_time(at->clip, time, true);
            add_item(mix, item, at->clip, at->weight);
        }
    }
}

/* Returns how far to move the pose towards an item. That is more than its weight, since the later
 * items of its layer will take their shares out of it again. */
static float amount_of(const sw_mix *mix, const sw_mix_item *item)
{
    if (item->additive) {
        return item->weight;
    }
    float left = 1;
    for (const sw_mix_item *later = item + 1;
         later < mix->items + mix->count && later->layer == item->layer; later++) {
        if (!later->additive && later->first_joint == item->first_joint &&
            later->end_joint == item->end_joint) {
            left -= later->weight;
        }
    }
    return item->weight < left - FAINT ? item->weight / left : 1;
}

/* Reads a clip's tracks for a joint, from `*track` on, and returns the first that is left. */
static int read_joint(const sw_model_clip *clip, int track, int joint, float time, sw_local *local)
{
    for (; track < clip->track_count && clip->tracks[track].joint <= joint; track++) {
        if (clip->tracks[track].joint == joint) {
            sw_track_apply(&clip->tracks[track], time, local);
        }
    }
    return track;
}

static void add_change(sw_local *local, const sw_local *from, const sw_local *to, float amount)
{
    sw_quat none = glms_quat_identity();
    sw_quat turn = glms_quat_mul(glms_quat_conjugate(from->rotation), to->rotation);
    local->rotation = glms_quat_mul(local->rotation, sw_mix_rotations(none.raw, turn.raw, amount));
    local->position =
        sw_vec3_along(local->position, glms_vec3_sub(to->position, from->position), amount);
    local->scale = sw_vec3_along(local->scale, glms_vec3_sub(to->scale, from->scale), amount);
}

/* Lays an item over a pose. `resting` says that the pose is still the rest pose. */
static void apply_item(const sw_mix_item *item, float amount, const sw_model *model, bool resting,
                       sw_local *pose)
{
    const sw_model_clip *clip = item->clip;
    if (amount == 1 && !item->additive) {
        for (int i = item->first_joint; !resting && i < item->end_joint; i++) {
            pose[i] = model->joints[i].rest;
        }
        for (int i = 0; i < clip->track_count; i++) {
            const sw_model_track *track = &clip->tracks[i];
            if (track->joint >= item->first_joint && track->joint < item->end_joint) {
                sw_track_apply(track, item->time, &pose[track->joint]);
            }
        }
        return;
    }
    for (int i = item->first_joint, track = 0; i < item->end_joint; i++) {
        sw_local sample = model->joints[i].rest;
        sw_local first = sample;
        if (item->additive) {
            read_joint(clip, track, i, 0, &first);
        }
        track = read_joint(clip, track, i, item->time, &sample);
        if (item->additive) {
            add_change(&pose[i], &first, &sample, amount);
        } else {
            sw_mix_locals(&pose[i], &sample, amount);
        }
    }
}

void sw_mix_joints(const sw_mix *mix, const sw_model *model, const sw_actor *actor,
                   sw_mat4 *matrices)
{
    sw_local pose[SW_MODEL_MAX_JOINTS];
    sw_pose_rest(model, pose);
    for (int i = 0; i < mix->count; i++) {
        apply_item(&mix->items[i], amount_of(mix, &mix->items[i]), model, i == 0, pose);
    }
    sw_pose_matrices(model, pose, matrices);
    bool aims = actor->aim_yaw != 0 || actor->aim_pitch != 0;
    int spine = aims ? sw_model_find_joint(model, UPPER_JOINT) : -1;
    if (spine >= 0) {
        sw_joints_turn(model, matrices, spine, sw_quat_facing(actor->aim_yaw, actor->aim_pitch));
    }
}

static float weight_at(const sw_model_track *track, float time)
{
    sw_key_pair at = sw_track_keys(track, time);
    return glm_lerp(track->values[at.key], track->values[at.next], at.amount);
}

/* A layer leaves alone the morphs that its clips have no tracks for, whatever its joints are. */
void sw_mix_morphs(const sw_mix *mix, const sw_model *model, float *weights)
{
    int tracks[SW_COUNT(mix->items)] = {0};
    for (int morph = 0; morph < model->morph_count; morph++) {
        float weight = model->morphs[morph].weight;
        float under = weight;
        for (int i = 0; i < mix->count; i++) {
            const sw_mix_item *item = &mix->items[i];
            const sw_model_clip *clip = item->clip;
            under = i > 0 && item->layer != item[-1].layer ? weight : under;
            while (tracks[i] < clip->morph_track_count &&
                   clip->morph_tracks[tracks[i]].joint <= morph) {
                const sw_model_track *track = &clip->morph_tracks[tracks[i]++];
                float from = item->additive ? weight_at(track, 0) : under;
                weight += item->weight * (weight_at(track, item->time) - from);
            }
        }
        weights[morph] = weight;
    }
}

static void mix_actor(sw_mix *mix, const sw_model *model, const sw_actor *actor)
{
    mix->count = 0;
    for (int layer = 0; layer < SW_ACTOR_LAYERS; layer++) {
        if (sw_actor_playback(actor, layer)->clip) {
            sw_pose_source source = sw_pose_source_of(model, actor, layer);
            sw_mix_add(mix, model, &source, layer, 1);
        }
    }
}

void sw_pose_actor(const sw_model *model, const sw_actor *actor, sw_mat4 *matrices)
{
    sw_mix mix;
    mix_actor(&mix, model, actor);
    sw_mix_joints(&mix, model, actor, matrices);
}

void sw_pose_morphs(const sw_model *model, const sw_actor *actor, float *weights)
{
    sw_mix mix;
    mix_actor(&mix, model, actor);
    sw_mix_morphs(&mix, model, weights);
}
