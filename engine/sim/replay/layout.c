/* Which fields a replay stores, in which order and how finely. */
#include "sim/replay/format.h"

/* Steps to a unit. */
#define METRE 512.0
#define CROWD_METRE 64.0
#define TURN 2048.0 /* of a quaternion's parts */
#define AIM 8192.0
#define CROWD_ANGLE 32.0
#define CLIP_SECOND 240.0
#define SHADE 255.0
#define FINE 1000.0

#define COLUMN(field, kind, steps, moves)                                   \
    {                                                                       \
        offsetof(ROW, field), sizeof(((ROW *)0)->field), kind, steps, moves \
    }
#define WHOLE(field) COLUMN(field, SW_COLUMN_UNSIGNED, 1, false)
#define SIGNED(field) COLUMN(field, SW_COLUMN_SIGNED, 1, false)
#define FLAG(field) COLUMN(field, SW_COLUMN_BOOL, 1, false)
#define TEXT(field) COLUMN(field, SW_COLUMN_TEXT, 1, false)
#define STEADY(field, steps) COLUMN(field, SW_COLUMN_FLOAT, steps, false)
#define SETTING(field, steps) COLUMN(field, SW_COLUMN_SETTING, steps, false)
#define MOVING(field, steps) COLUMN(field, SW_COLUMN_FLOAT, steps, true)
#define XYZ(as, field, steps) as(field.x, steps), as(field.y, steps), as(field.z, steps)
#define ROTATION(field) XYZ(STEADY, field, TURN), STEADY(field.w, TURN)
#define COLOR(field) \
    STEADY(field.r, SHADE), STEADY(field.g, SHADE), STEADY(field.b, SHADE), STEADY(field.a, SHADE)
#define PLAYBACK(field)                                                  \
    TEXT(field.clip), MOVING(field.time, CLIP_SECOND), FLAG(field.loop), \
        SETTING(field.fade, CLIP_SECOND)
#define TRAVEL(field) STEADY(field.speed, CROWD_METRE), STEADY(field.bearing, SHADE)
#define COMMAND(field)                                                                             \
    SIGNED(field.right), SIGNED(field.forward), WHOLE(field.choice), SIGNED(field.yaw),            \
        SIGNED(field.pitch), WHOLE(field.buttons), SIGNED(field.point[0]), SIGNED(field.point[1]), \
        SIGNED(field.point[2]), WHOLE(field.actor)
#define SIGHTING(field)                                                               \
    WHOLE(field.sighted), WHOLE(field.sighted_slot), SIGNED(field.sighted_offset[0]), \
        SIGNED(field.sighted_offset[1]), SIGNED(field.sighted_offset[2])
#define FOUR_CLIPS(first) \
    TEXT(clips[first]), TEXT(clips[first + 1]), TEXT(clips[first + 2]), TEXT(clips[first + 3])
#define LAYOUT(array, type, ...)                            \
    {                                                       \
        (array), SW_COUNT(array), sizeof(type), __VA_ARGS__ \
    }

#define ROW sw_replay_info
static const sw_column head[] = {TEXT(mode),          TEXT(setup.level), SIGNED(rules_version),
                                 SIGNED(setup.start), WHOLE(setup.seed), SIGNED(setup.players),
                                 WHOLE(setup.sharing)};
#undef ROW

#define ROW sw_parameter
static const sw_column parameter[] = {TEXT(name), WHOLE(value)};
#undef ROW

#define ROW stored_step
static const sw_column step[] = {
    COMMAND(commands[0]),
    WHOLE(status.outcome),
    SIGNED(status.score),
    SIGNED(status.stage),
    XYZ(MOVING, status.player, FINE),
    WHOLE(content_hash),
    FLAG(hashed),
    WHOLE(hash),
    COMMAND(commands[1]),
    COMMAND(commands[2]),
    COMMAND(commands[3]),
    SIGHTING(commands[0]),
    SIGHTING(commands[1]),
    SIGHTING(commands[2]),
    SIGHTING(commands[3]),
};
#undef ROW

#define ROW stored_part
static const sw_column part[] = {TEXT(name), WHOLE(digest)};
#undef ROW

#define ROW sw_tally
static const sw_column tally[] = {TEXT(name), SIGNED(count)};
#undef ROW

#define ROW sw_event
static const sw_column event[] = {
    TEXT(name),
    XYZ(STEADY, position, CROWD_METRE),
    XYZ(STEADY, direction, CROWD_METRE),
    STEADY(value, FINE),
    WHOLE(actor),
    TEXT(text),
    WHOLE(players),
};
#undef ROW

#define ROW sw_snapshot
static const sw_column scene[] = {
    TEXT(level),
    TEXT(look),
    TEXT(music),
    STEADY(intensity, SHADE),
    WHOLE(focus.actor),
    XYZ(MOVING, focus.position, METRE),
    STEADY(focus.yaw, AIM),
    STEADY(focus.pitch, AIM),
    WHOLE(focus.cut),
    SETTING(focus.zoom, SHADE),
    XYZ(STEADY, origin, METRE),
    FLAG(focus.choosing),
    XYZ(STEADY, focus.offset, METRE),
    STEADY(focus.tilt, AIM),
    STEADY(focus.widening, AIM),
    STEADY(focus.recoil, AIM),
    STEADY(focus.roll, AIM),
    WHOLE(viewers),
};
#undef ROW

#define ROW sw_actor
static const sw_column actor[] = {
    WHOLE(id),
    TEXT(model),
    TEXT(effect),
    XYZ(MOVING, position, METRE),
    ROTATION(rotation),
    XYZ(STEADY, scale, METRE),
    WHOLE(parent),
    TEXT(joint),
    PLAYBACK(base),
    PLAYBACK(upper),
    STEADY(aim_yaw, SHADE),
    STEADY(aim_pitch, SHADE),
    COLOR(tint),
    COLOR(glow),
    COLOR(outline),
    STEADY(transparency, SHADE),
    WHOLE(flags),
    TEXT(marker),
    STEADY(marker_value, SHADE),
    STEADY(marker_height, CROWD_METRE),
    SIGNED(joint_pose_count),
    SIGNED(value_count),
    TRAVEL(base),
    TRAVEL(upper),
    TEXT(object),
    TEXT(material),
    TEXT(sound),
    SETTING(sound_volume, SHADE),
    SETTING(sound_pitch, SHADE),
};
#undef ROW

#define ROW stored_layer
static const sw_column layer[] = {
    WHOLE(actor),           WHOLE(slot),       PLAYBACK(layer.playback),
    TRAVEL(layer.playback), TEXT(layer.joint), SETTING(layer.weight, SHADE),
    FLAG(layer.additive),
};
#undef ROW

#define ROW sw_actor_value
static const sw_column value[] = {
    WHOLE(kind),
    TEXT(name),
    SETTING(numbers[0], FINE),
    STEADY(numbers[1], FINE),
    STEADY(numbers[2], FINE),
    STEADY(numbers[3], FINE),
};
#undef ROW

#define ROW sw_screen_effect
static const sw_column screen_effect[] = {TEXT(name), STEADY(amount, FINE)};
#undef ROW

#define ROW sw_joint_pose
static const sw_column joint[] = {TEXT(joint), WHOLE(mode), XYZ(STEADY, position, METRE),
                                  ROTATION(rotation)};
#undef ROW

#define ROW sw_light
static const sw_column light[] = {
    XYZ(STEADY, position, CROWD_METRE),
    XYZ(STEADY, direction, SHADE),
    COLOR(color),
    STEADY(strength, SHADE),
    STEADY(range, CROWD_METRE),
    STEADY(angle, SHADE),
};
#undef ROW

#define ROW sw_gauge
static const sw_column gauge[] = {TEXT(name), COLUMN(value, SW_COLUMN_DOUBLE, FINE, false),
                                  COLUMN(max, SW_COLUMN_DOUBLE, FINE, false), TEXT(text)};
#undef ROW

#define ROW stored_crowd
static const sw_column crowd[] = {TEXT(model),   COLOR(glow),   FOUR_CLIPS(0),
                                  FOUR_CLIPS(4), FOUR_CLIPS(8), FOUR_CLIPS(12)};
#undef ROW

#define ROW stored_member
static const sw_column member[] = {
    WHOLE(key),
    XYZ(MOVING, member.position, CROWD_METRE),
    STEADY(member.yaw, CROWD_ANGLE),
    STEADY(member.pitch, CROWD_ANGLE),
    STEADY(member.roll, CROWD_ANGLE),
    COLUMN(member.phase, SW_COLUMN_UNSIGNED, 1024, false),
    WHOLE(member.clip),
    WHOLE(member.from_clip),
    COLUMN(member.from_phase, SW_COLUMN_UNSIGNED, 8, false),
    COLUMN(member.from_share, SW_COLUMN_UNSIGNED, 15, false),
    COLUMN(member.flash, SW_COLUMN_UNSIGNED, 15, false),
    COLUMN(member.glow, SW_COLUMN_UNSIGNED, 15, false),
};
#undef ROW

static const sw_table_layout layouts[TABLE_COUNT] = {
    [TABLE_HEAD] = LAYOUT(head, sw_replay_info, 1),
    [TABLE_PARAMETERS] = LAYOUT(parameter, sw_parameter, SW_MAX_PARAMETERS),
    [TABLE_STEP] = LAYOUT(step, stored_step, 1),
    [TABLE_PARTS] = LAYOUT(part, stored_part, SW_MAX_HASH_PARTS),
    [TABLE_TALLIES] = LAYOUT(tally, sw_tally, MOST_STORED_TALLIES),
    [TABLE_EVENTS] = LAYOUT(event, sw_event, MOST_STORED_EVENTS),
    [TABLE_SCENE] = LAYOUT(scene, sw_snapshot, 1),
    [TABLE_ACTORS] = LAYOUT(actor, sw_actor, SW_MAX_ACTORS, .keyed = true),
    [TABLE_JOINTS] = LAYOUT(joint, sw_joint_pose, SW_MAX_JOINT_POSES),
    [TABLE_LIGHTS] = LAYOUT(light, sw_light, SW_MAX_LIGHTS),
    [TABLE_GAUGES] = LAYOUT(gauge, sw_gauge, SW_MAX_GAUGES, .keyed = true),
    [TABLE_LAYERS] = LAYOUT(layer, stored_layer, MOST_STORED_LAYERS),
    [TABLE_VALUES] = LAYOUT(value, sw_actor_value, SW_MAX_ACTOR_VALUES),
    [TABLE_SCREEN_EFFECTS] = LAYOUT(screen_effect, sw_screen_effect, SW_MAX_SCREEN_EFFECTS),
    [TABLE_CROWDS] = LAYOUT(crowd, stored_crowd, SW_MAX_CROWDS),
    [TABLE_MEMBERS] =
        LAYOUT(member, stored_member, MOST_STORED_MEMBERS, .keyed = true, .sorted = true),
};

/* The tables that have grown since each version, with the count of columns that they had. */
static const int columns_of_version[REPLAY_VERSION + 1][TABLE_COUNT] = {
    [1] = {[TABLE_HEAD] = 5,
           [TABLE_STEP] = 19,
           [TABLE_EVENTS] = 10,
           [TABLE_SCENE] = 15,
           [TABLE_ACTORS] = 43},
    [2] = {[TABLE_HEAD] = 6, [TABLE_STEP] = 49, [TABLE_EVENTS] = 10, [TABLE_SCENE] = 23},
};

void sw_replay_tables_init(replay_tables *tables, sw_arena *arena, int version)
{
    tables->version = version;
    tables->texts = (sw_text_table){.arena = arena};
    for (int i = 0; i < TABLE_COUNT; i++) {
        sw_table_layout layout = layouts[i];
        layout.column_count = sw_int_or(columns_of_version[version][i], layout.column_count);
        sw_table_init(&tables->of[i], arena, &layout, &tables->texts);
    }
}

void sw_replay_tables_restart(replay_tables *tables, stream_id stream)
{
    static const table_id firsts[] = {TABLE_STEP, TABLE_SCENE, TABLE_CROWDS, TABLE_COUNT};
    for (table_id i = firsts[stream]; i < firsts[stream + 1]; i++) {
        tables->of[i].counts[0] = tables->of[i].counts[1] = 0;
    }
}

uint8_t sw_replay_digest(sw_hash hash)
{
    return (uint8_t)(hash.value >> 58);
}
