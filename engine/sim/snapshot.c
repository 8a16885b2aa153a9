#include <swarf/snapshot.h>

#include <swarf/command.h>
#include <swarf/hash.h>
#include <swarf/names.h>

#include <string.h>

#define QUICK_FADE 0.07f

enum {
    CIRCLE_SIDES = 12
};

void sw_playback_loop(sw_playback *playback, const char *clip, float rate)
{
    /* From one loop to another the time runs on, so that gaits stay in step. */
    *playback = (sw_playback){
        .clip = clip, .time = playback->loop ? playback->time + rate * SW_TICK : 0, .loop = true};
}

void sw_playback_once(sw_playback *playback, const char *clip)
{
    bool same = sw_names_equal(playback->clip, clip);
    *playback = (sw_playback){
        .clip = clip, .time = same ? playback->time + SW_TICK : 0, .fade = QUICK_FADE};
}

sw_snapshot *sw_snapshot_create(sw_arena *arena)
{
    sw_snapshot *snapshot = SW_NEW(arena, sw_snapshot);
    snapshot->actors = SW_ARRAY(arena, sw_actor, SW_MAX_ACTORS);
    snapshot->joint_poses = SW_ARRAY(arena, sw_joint_pose, SW_MAX_JOINT_POSES);
    snapshot->values = SW_ARRAY(arena, sw_actor_value, SW_MAX_ACTOR_VALUES);
    snapshot->members = SW_ARRAY(arena, sw_crowd_member, SW_MAX_CROWD_MEMBERS);
    snapshot->lines = SW_ARRAY(arena, sw_debug_line, SW_MAX_DEBUG_LINES);
    return snapshot;
}

void sw_snapshot_clear(sw_snapshot *snapshot)
{
    *snapshot = (sw_snapshot){
        .player = snapshot->player,
        .actors = snapshot->actors,
        .joint_poses = snapshot->joint_poses,
        .values = snapshot->values,
        .members = snapshot->members,
        .lines = snapshot->lines,
        .debug = snapshot->debug,
    };
}

uint32_t sw_actor_id(uint32_t owner, const char *part, uint32_t index)
{
    sw_hash hash = {(uint64_t)owner << 32 | index};
    sw_hash_text(&hash, part);
    return (uint32_t)(hash.value >> 32) | 1u << 31;
}

void sw_snapshot_add_actor(sw_snapshot *snapshot, const sw_actor *actor)
{
    if (snapshot->actor_count == SW_MAX_ACTORS) {
        return;
    }
    sw_actor *added = &snapshot->actors[snapshot->actor_count++];
    *added = *actor;
    added->rotation = sw_quat_or_identity(actor->rotation);
    if (glms_vec3_eq(actor->scale, 0)) {
        added->scale = glms_vec3_one();
    }
    added->first_joint_pose = snapshot->joint_pose_count;
    added->joint_pose_count = 0;
    added->first_value = snapshot->value_count;
    added->value_count = 0;
}

void sw_snapshot_add_joint_pose(sw_snapshot *snapshot, const sw_joint_pose *pose)
{
    SW_ASSERT(snapshot->actor_count > 0);
    /* With the actors full, the one that this is meant for may have been left out. */
    if (snapshot->joint_pose_count == SW_MAX_JOINT_POSES ||
        snapshot->actor_count == SW_MAX_ACTORS) {
        return;
    }
    sw_joint_pose *added = &snapshot->joint_poses[snapshot->joint_pose_count++];
    *added = *pose;
    added->rotation = sw_quat_or_identity(pose->rotation);
    snapshot->actors[snapshot->actor_count - 1].joint_pose_count++;
}

int sw_actor_value_find(const sw_actor_value *values, int count, sw_value_kind kind,
                        const char *name)
{
    int index = 0;
    while (index < count &&
           !(values[index].kind == kind && sw_names_equal(values[index].name, name))) {
        index++;
    }
    return index;
}

/* Each actor's values lie together, in the order of the actors. */
static void make_room_for_value(sw_snapshot *snapshot, int owner)
{
    sw_actor *actor = &snapshot->actors[owner];
    int end = actor->first_value + actor->value_count++;
    memmove(&snapshot->values[end + 1], &snapshot->values[end],
            sizeof *snapshot->values * (size_t)(snapshot->value_count++ - end));
    for (int i = owner + 1; i < snapshot->actor_count; i++) {
        snapshot->actors[i].first_value++;
    }
}

void sw_snapshot_add_value(sw_snapshot *snapshot, uint32_t actor, const sw_actor_value *value)
{
    int index = snapshot->actor_count - 1;
    while (actor && index >= 0 && snapshot->actors[index].id != actor) {
        index--;
    }
    /* With the actors full, the one that was added last may have been left out. */
    if (index < 0 || !value->name || (!actor && snapshot->actor_count == SW_MAX_ACTORS)) {
        return;
    }
    const sw_actor *owner = &snapshot->actors[index];
    sw_actor_value *values = &snapshot->values[owner->first_value];
    int place = sw_actor_value_find(values, owner->value_count, value->kind, value->name);
    if (place == owner->value_count && snapshot->value_count < SW_MAX_ACTOR_VALUES) {
        make_room_for_value(snapshot, index);
    }
    if (place < owner->value_count) {
        values[place] = *value;
    }
}

void sw_snapshot_add_screen_effect(sw_snapshot *snapshot, const char *name, float amount)
{
    if (name && snapshot->screen_effect_count < SW_MAX_SCREEN_EFFECTS) {
        snapshot->screen_effects[snapshot->screen_effect_count++] =
            (sw_screen_effect){name, amount};
    }
}

sw_crowd_member *sw_snapshot_add_crowd(sw_snapshot *snapshot, const sw_crowd *crowd)
{
    SW_ASSERT(crowd->count >= 0);
    if (snapshot->crowd_count == SW_MAX_CROWDS ||
        crowd->count > SW_MAX_CROWD_MEMBERS - snapshot->member_count) {
        return NULL;
    }
    sw_crowd *added = &snapshot->crowds[snapshot->crowd_count++];
    *added = *crowd;
    added->members = snapshot->members + snapshot->member_count;
    snapshot->member_count += crowd->count;
    return added->members;
}

void sw_snapshot_add_light(sw_snapshot *snapshot, const sw_light *light)
{
    if (snapshot->light_count < SW_MAX_LIGHTS) {
        snapshot->lights[snapshot->light_count++] = *light;
    }
}

void sw_snapshot_add_titled_gauge(sw_snapshot *snapshot, const char *name, double value, double max,
                                  const char *text)
{
    if (snapshot->gauge_count < SW_MAX_GAUGES) {
        snapshot->gauges[snapshot->gauge_count++] = (sw_gauge){name, value, max, text};
    }
}

void sw_snapshot_add_gauge(sw_snapshot *snapshot, const char *name, double value, double max)
{
    sw_snapshot_add_titled_gauge(snapshot, name, value, max, NULL);
}

void sw_snapshot_add_text(sw_snapshot *snapshot, const char *name, const char *text)
{
    sw_snapshot_add_titled_gauge(snapshot, name, text != NULL, 0, text);
}

void sw_snapshot_add_line(sw_snapshot *snapshot, sw_vec3 from, sw_vec3 to, sw_color color)
{
    if (snapshot->debug && snapshot->line_count < SW_MAX_DEBUG_LINES) {
        snapshot->lines[snapshot->line_count++] = (sw_debug_line){from, to, color};
    }
}

static void add_circle(sw_snapshot *snapshot, sw_vec3 center, sw_vec3 u, sw_vec3 v, sw_color color)
{
    sw_vec3 last = glms_vec3_add(center, u);
    for (int side = 1; side <= CIRCLE_SIDES; side++) {
        float angle = SW_TAU * (float)side / CIRCLE_SIDES;
        sw_vec3 next = sw_vec3_along(sw_vec3_along(center, u, cosf(angle)), v, sinf(angle));
        sw_snapshot_add_line(snapshot, last, next, color);
        last = next;
    }
}

void sw_snapshot_add_capsule(sw_snapshot *snapshot, sw_vec3 from, sw_vec3 to, float radius,
                             sw_color color)
{
    if (!snapshot->debug) {
        return;
    }
    sw_quat frame = sw_quat_look(glms_vec3_sub(to, from), sw_v3(0, 1, 0));
    sw_vec3 axes[] = {
        glms_quat_rotatev(frame, sw_v3(radius, 0, 0)),
        glms_quat_rotatev(frame, sw_v3(0, radius, 0)),
        glms_quat_rotatev(frame, sw_v3(0, 0, radius)),
    };
    bool sphere = glms_vec3_eqv(from, to);
    for (int i = 0; i < 3; i++) {
        add_circle(snapshot, from, axes[i], axes[(i + 1) % 3], color);
        if (!sphere) {
            add_circle(snapshot, to, axes[i], axes[(i + 1) % 3], color);
        }
    }
    for (int side = 0; side < 4 && !sphere; side++) {
        sw_vec3 offset = glms_vec3_scale(axes[side % 2], side < 2 ? 1 : -1);
        sw_snapshot_add_line(snapshot, glms_vec3_add(from, offset), glms_vec3_add(to, offset),
                             color);
    }
}

void sw_snapshot_add_label(sw_snapshot *snapshot, sw_vec3 position, const char *text)
{
    if (snapshot->debug && snapshot->label_count < SW_MAX_DEBUG_LABELS) {
        snapshot->labels[snapshot->label_count++] = (sw_debug_label){position, text};
    }
}

sw_vec3 sw_snapshot_origin_shift(sw_vec3 from, sw_vec3 to)
{
    return sw_v3(remainderf(from.x - to.x, SW_ORIGIN_PERIOD),
                 remainderf(from.y - to.y, SW_ORIGIN_PERIOD),
                 remainderf(from.z - to.z, SW_ORIGIN_PERIOD));
}

const sw_actor *sw_snapshot_actor(const sw_snapshot *snapshot, uint32_t id)
{
    for (int i = 0; i < snapshot->actor_count; i++) {
        if (snapshot->actors[i].id == id) {
            return &snapshot->actors[i];
        }
    }
    return NULL;
}

const sw_gauge *sw_snapshot_gauge(const sw_snapshot *snapshot, const char *name)
{
    int index = sw_names_find(name, snapshot->gauges, snapshot->gauge_count, sizeof(sw_gauge));
    return index >= 0 ? &snapshot->gauges[index] : NULL;
}

double sw_snapshot_value(const sw_snapshot *snapshot, const char *name)
{
    const sw_gauge *gauge = sw_snapshot_gauge(snapshot, name);
    return gauge ? gauge->value : 0;
}
