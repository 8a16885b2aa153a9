#include "view/anim/between.h"

#include "sim/animation/mix.h"

#include <swarf/names.h>

#include <string.h>

/* Returns the slot that holds an id, or else the free one that would. */
static uint32_t slot_of(const sw_id_index *index, uint32_t id)
{
    uint32_t slot = (id * 2654435761u >> 16) % SW_ID_SLOTS;
    while (index->places[slot] && index->ids[slot] != id) {
        slot = (slot + 1) % SW_ID_SLOTS;
    }
    return slot;
}

void sw_id_index_fill(sw_id_index *index, const sw_actor *actors, int count)
{
    memset(index->places, 0, sizeof index->places);
    for (int i = 0; i < count; i++) {
        uint32_t slot = slot_of(index, actors[i].id);
        if (!index->places[slot] && actors[i].id) {
            index->ids[slot] = actors[i].id;
            index->places[slot] = (uint16_t)(i + 1);
        }
    }
}

int sw_id_index_find(const sw_id_index *index, uint32_t id)
{
    return index->places[slot_of(index, id)] - 1;
}

static sw_quat turn_between(sw_quat from, sw_quat to, float fraction)
{
    return glms_quat_nlerp(sw_quat_or_identity(from), sw_quat_or_identity(to), fraction);
}

/* Time that leapt backwards is a restart or a wrap, and is not passed through. */
static void blend_playback(sw_playback *now, const sw_playback *before, float fraction)
{
    if (now->clip && now->time > before->time - SW_RESTART_SECONDS &&
        sw_names_equal(now->clip, before->clip)) {
        now->time = glm_lerp(before->time, now->time, fraction);
        now->speed = glm_lerp(before->speed, now->speed, fraction);
        float turn =
            now->bearing == before->bearing ? 0 : sw_angle_wrap(now->bearing - before->bearing);
        now->bearing -= fabsf(turn) > SW_BEARING_LEAP ? 0 : turn * (1 - fraction);
    }
}

static void blend_layer(sw_clip_layer *now, const sw_clip_layer *before, float fraction)
{
    if (now->playback.clip && before->playback.clip) {
        blend_playback(&now->playback, &before->playback, fraction);
        now->weight = sw_nonzero(
            glm_lerp(sw_float_or(before->weight, 1), sw_float_or(now->weight, 1), fraction));
    }
}

static void blend_actor(sw_actor *now, const sw_actor *before, sw_vec3 shift, float fraction)
{
    bool relative = now->parent || (now->flags & SW_ACTOR_FIRST_PERSON);
    sw_vec3 from = relative ? before->position : glms_vec3_sub(before->position, shift);
    now->position = glms_vec3_lerp(from, now->position, fraction);
    now->rotation = turn_between(before->rotation, now->rotation, fraction);
    now->scale = glms_vec3_lerp(before->scale, now->scale, fraction);
    now->aim_yaw -= sw_angle_wrap(now->aim_yaw - before->aim_yaw) * (1 - fraction);
    now->aim_pitch = glm_lerp(before->aim_pitch, now->aim_pitch, fraction);
    now->transparency = glm_lerp(before->transparency, now->transparency, fraction);
    blend_playback(&now->base, &before->base, fraction);
    blend_playback(&now->upper, &before->upper, fraction);
    for (int i = 0; i < SW_MAX_CLIP_LAYERS; i++) {
        blend_layer(&now->layers[i], &before->layers[i], fraction);
    }
}

static void blend_joint_poses(sw_joint_pose *now, const sw_joint_pose *before, int count,
                              sw_vec3 shift, float fraction)
{
    for (int i = 0; i < count; i++) {
        if (now[i].mode == before[i].mode && sw_names_equal(now[i].joint, before[i].joint)) {
            now[i].position =
                glms_vec3_lerp(glms_vec3_sub(before[i].position, shift), now[i].position, fraction);
            now[i].rotation = turn_between(before[i].rotation, now[i].rotation, fraction);
        }
    }
}

/* A part is shown or not, so it has nothing in between. */
static void blend_values(sw_actor_value *now, int count, const sw_actor_value *before,
                         int before_count, float fraction)
{
    for (int i = 0; i < count; i++) {
        int place = sw_actor_value_find(before, before_count, now[i].kind, now[i].name);
        if (place < before_count && now[i].kind != SW_VALUE_PART) {
            for (int j = 0; j < SW_COUNT(now[i].numbers); j++) {
                now[i].numbers[j] = glm_lerp(before[place].numbers[j], now[i].numbers[j], fraction);
            }
        }
    }
}

static void blend_screen_effects(sw_between *between, const sw_snapshot *previous, float fraction)
{
    for (int i = 0; i < between->screen_effect_count; i++) {
        sw_screen_effect *now = &between->screen_effects[i];
        int place = sw_names_find(now->name, previous->screen_effects,
                                  previous->screen_effect_count, sizeof *now);
        if (place >= 0) {
            now->amount = glm_lerp(previous->screen_effects[place].amount, now->amount, fraction);
        }
    }
}

/* Transforms in different spaces cannot be mixed. */
static bool in_same_space(const sw_actor *a, const sw_actor *b)
{
    return a->parent == b->parent && sw_names_equal(a->joint, b->joint) &&
           !((a->flags ^ b->flags) & SW_ACTOR_FIRST_PERSON);
}

void sw_between_fill(sw_between *between, const sw_snapshot *previous, const sw_snapshot *current,
                     float fraction)
{
    between->actor_count = current->actor_count;
    memcpy(between->actors, current->actors, sizeof(sw_actor) * (size_t)current->actor_count);
    memcpy(between->joint_poses, current->joint_poses,
           sizeof(sw_joint_pose) * (size_t)current->joint_pose_count);
    memcpy(between->values, current->values, sizeof(sw_actor_value) * (size_t)current->value_count);
    memcpy(between->screen_effects, current->screen_effects, sizeof between->screen_effects);
    between->screen_effect_count = current->screen_effect_count;
    if (!previous || fraction >= 1 || previous->focus.cut != current->focus.cut) {
        return;
    }
    blend_screen_effects(between, previous, fraction);
    sw_vec3 shift = sw_snapshot_origin_shift(current->origin, previous->origin);
    sw_id_index_fill(&between->earlier, previous->actors, previous->actor_count);
    for (int i = 0; i < between->actor_count; i++) {
        sw_actor *now = &between->actors[i];
        int place = sw_id_index_find(&between->earlier, now->id);
        if (place < 0 || !in_same_space(now, &previous->actors[place])) {
            continue;
        }
        const sw_actor *before = &previous->actors[place];
        blend_actor(now, before, shift, fraction);
        blend_joint_poses(between->joint_poses + now->first_joint_pose,
                          previous->joint_poses + before->first_joint_pose,
                          sw_int_min(now->joint_pose_count, before->joint_pose_count), shift,
                          fraction);
        blend_values(between->values + now->first_value, now->value_count,
                     previous->values + before->first_value, before->value_count, fraction);
    }
}
