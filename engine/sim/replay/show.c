/* The track that is watched: stored frames and crowds become snapshots again. */
#include "sim/replay/reader.h"

#include <string.h>

/* A member that moved further between two samples was put there, and is not slid. */
#define FASTEST_MEMBER (60 * SW_TICK)

static sw_quat tidy_rotation(sw_quat rotation)
{
    return glms_quat_normalize(sw_quat_or_identity(rotation));
}

static void read_actors(sw_replay *replay, sw_stream *stream, sw_snapshot *frame)
{
    sw_table *tables = replay->tables.of;
    frame->actor_count = sw_table_read_items(&tables[TABLE_ACTORS], stream, frame->actors);
    frame->joint_pose_count =
        sw_table_read_items(&tables[TABLE_JOINTS], stream, frame->joint_poses);
    int poses = 0;
    for (int i = 0; i < frame->actor_count; i++) {
        sw_actor *actor = &frame->actors[i];
        actor->rotation = tidy_rotation(actor->rotation);
        actor->scale.x = sw_nonzero(actor->scale.x);
        memset(actor->layers, 0, sizeof actor->layers);
        actor->first_joint_pose = poses;
        actor->joint_pose_count =
            sw_int_clamp(actor->joint_pose_count, 0, frame->joint_pose_count - poses);
        poses += actor->joint_pose_count;
    }
    for (int i = 0; i < frame->joint_pose_count; i++) {
        sw_joint_pose *pose = &frame->joint_poses[i];
        pose->rotation = tidy_rotation(pose->rotation);
        stream->failed |= !pose->joint || (unsigned)pose->mode > SW_JOINT_REACH;
    }
}

static void read_layers(sw_table *table, sw_stream *stream, sw_snapshot *frame)
{
    int count = sw_table_read(table, stream);
    for (int row = 0; row < count && !stream->failed; row++) {
        stored_layer stored = {0};
        sw_table_get(table, 0, row, &stored);
        stream->failed =
            stored.actor >= (uint32_t)frame->actor_count || stored.slot >= SW_MAX_CLIP_LAYERS;
        if (!stream->failed) {
            frame->actors[stored.actor].layers[stored.slot] = stored.layer;
        }
    }
}

static void read_values(sw_table *table, sw_stream *stream, sw_snapshot *frame)
{
    frame->value_count = sw_table_read_items(table, stream, frame->values);
    for (int i = 0, taken = 0; i < frame->actor_count; i++) {
        sw_actor *actor = &frame->actors[i];
        actor->first_value = taken;
        actor->value_count = sw_int_clamp(actor->value_count, 0, frame->value_count - taken);
        taken += actor->value_count;
    }
    for (int i = 0; i < frame->value_count; i++) {
        stream->failed |=
            !frame->values[i].name || (unsigned)frame->values[i].kind > SW_VALUE_PARAMETER;
    }
}

static void read_frame(sw_replay *replay, sw_stream *stream)
{
    sw_table *tables = replay->tables.of;
    sw_snapshot *frame = replay->frames[1];
    replay->frames[1] = replay->frames[0];
    replay->frames[0] = frame;
    sw_snapshot_clear(frame);
    frame->tick = replay->cursors[STREAM_FRAMES].tick;
    sw_table_read_items(&tables[TABLE_SCENE], stream, frame);
    read_actors(replay, stream, frame);
    frame->light_count = sw_table_read_items(&tables[TABLE_LIGHTS], stream, frame->lights);
    frame->gauge_count = sw_table_read_items(&tables[TABLE_GAUGES], stream, frame->gauges);
    for (int i = 0; i < frame->gauge_count; i++) {
        stream->failed |= !frame->gauges[i].name;
    }
    if (replay->tables.version == 1) {
        return;
    }
    read_layers(&tables[TABLE_LAYERS], stream, frame);
    read_values(&tables[TABLE_VALUES], stream, frame);
    frame->screen_effect_count =
        sw_table_read_items(&tables[TABLE_SCREEN_EFFECTS], stream, frame->screen_effects);
    for (int i = 0; i < frame->screen_effect_count; i++) {
        stream->failed |= !frame->screen_effects[i].name;
    }
}

static void read_crowds(sw_replay *replay, sw_stream *stream)
{
    sw_table_read_items(&replay->tables.of[TABLE_CROWDS], stream, replay->crowds);
    sw_table_read(&replay->tables.of[TABLE_MEMBERS], stream);
    replay->members_are_fresh = false;
}

/* Turns the two newest samples into structs, once for all the frames that fall between them. */
static void unpack_members(sw_replay *replay)
{
    const sw_table *table = &replay->tables.of[TABLE_MEMBERS];
    for (int row = 0; row < table->counts[0]; row++) {
        member_pair *pair = &replay->members[row];
        sw_table_get(table, 0, row, &pair->later);
        pair->earlier = pair->later;
        if (table->follows[row] >= 0) {
            sw_table_get(table, 1, table->follows[row], &pair->earlier);
        }
    }
    replay->members_are_fresh = true;
}

static uint8_t byte_between(uint8_t from, uint8_t to, float share)
{
    return (uint8_t)glm_lerp(from, to, share);
}

static sw_crowd_member member_between(const member_pair *pair, float share, float ticks)
{
    const sw_crowd_member *from = &pair->earlier.member;
    sw_crowd_member member = pair->later.member;
    member.id = (uint32_t)pair->later.key;
    if (glms_vec3_distance(from->position, member.position) > FASTEST_MEMBER * ticks) {
        return member;
    }
    member.position = glms_vec3_lerp(from->position, member.position, share);
    member.yaw = sw_angle_mix(from->yaw, member.yaw, share);
    member.pitch = sw_angle_mix(from->pitch, member.pitch, share);
    member.roll = sw_angle_mix(from->roll, member.roll, share);
    member.flash = byte_between(from->flash, member.flash, share);
    member.glow = byte_between(from->glow, member.glow, share);
    if (from->clip == member.clip) {
        /* Clips only run forwards, so a smaller phase means that it has come round. */
        member.phase =
            (uint16_t)(from->phase +
                       (uint32_t)((float)(uint16_t)(member.phase - from->phase) * share));
        member.from_share = byte_between(from->from_share, member.from_share, share);
    } else {
        member.phase = (uint16_t)((float)member.phase * share);
        member.from_clip = from->clip;
        member.from_phase = (uint8_t)(from->phase >> 8);
        member.from_share = byte_between(UINT8_MAX, member.from_share, share);
    }
    return member;
}

static float share_between(const replay_cursor *cursor, double tick)
{
    if (cursor->earlier_tick == 0) {
        return 1;
    }
    return glm_clamp_zo(
        (float)((tick - cursor->earlier_tick) / (cursor->tick - cursor->earlier_tick)));
}

/* The members are placed for the very moment, so they are given no velocity to be moved back by. */
static void place_crowds(sw_replay *replay, double tick, sw_snapshot *frame)
{
    const replay_cursor *cursor = &replay->cursors[STREAM_CROWDS];
    int member_count = replay->tables.of[TABLE_MEMBERS].counts[0];
    float share = share_between(cursor, tick);
    frame->crowd_count = 0;
    frame->member_count = 0;
    for (int i = 0, row = 0; i < replay->tables.of[TABLE_CROWDS].counts[0]; i++) {
        const stored_crowd *stored = &replay->crowds[i];
        sw_crowd crowd = {.model = stored->model, .clips = stored->clips, .glow = stored->glow};
        crowd.clip_count = MOST_CROWD_CLIPS;
        while (crowd.clip_count > 1 && !stored->clips[crowd.clip_count - 1]) {
            crowd.clip_count--;
        }
        while (row + crowd.count < member_count &&
               replay->members[row + crowd.count].later.key >> 32 == (uint64_t)i) {
            crowd.count++;
        }
        sw_crowd_member *members = crowd.model ? sw_snapshot_add_crowd(frame, &crowd) : NULL;
        for (int j = 0; members && j < crowd.count; j++) {
            members[j] = member_between(&replay->members[row + j], share,
                                        (float)(cursor->tick - cursor->earlier_tick));
            members[j].clip %= crowd.clip_count;
            members[j].from_clip %= crowd.clip_count;
        }
        row += crowd.count;
    }
}

bool sw_replay_show(sw_replay *replay, double tick, sw_replay_moment *out, sw_error *error)
{
    tick = fmin(fmax(tick, 1), replay->info.ticks);
    uint32_t next = (uint32_t)ceil(tick);
    if (!sw_replay_seek(replay, STREAM_FRAMES, next, read_frame, error) ||
        !sw_replay_seek(replay, STREAM_CROWDS, next, read_crowds, error)) {
        return false;
    }
    if (!replay->members_are_fresh) {
        unpack_members(replay);
    }
    const replay_cursor *cursor = &replay->cursors[STREAM_FRAMES];
    place_crowds(replay, tick, replay->frames[0]);
    replay->frames[1]->crowd_count = 0;
    *out = (sw_replay_moment){replay->frames[cursor->earlier_tick != 0], replay->frames[0],
                              share_between(cursor, tick)};
    return true;
}
