#include "game/masher.h"

#include <string.h>

enum {
    LONGEST_HOLD = 90,
    CHOICES = 4
};

#define POINTING_RANGE 25.0f
/* Past the level's solid parts: a thrown body may lean over a wall, and a flyer is well above. */
#define SIDE_MARGIN 4.0f
#define FLOOR_MARGIN 12.0f
#define SKY_MARGIN 80.0f
/* How far from the origin a world that has no level may reach. */
#define OPEN_WORLD 600.0f

static sw_command hands(sw_random *random, const sw_snapshot *seen)
{
    sw_command command = {0};
    command.right = (int8_t)(INT8_MAX * (sw_random_index(random, 3) - 1));
    command.forward = (int8_t)(INT8_MAX * (sw_random_index(random, 3) - 1));
    command.choice = (uint8_t)sw_random_index(random, CHOICES);
    command.buttons = sw_random_bits(random);
    command.buttons &= sw_random_bits(random);
    float yaw = sw_random_range(random, -SW_PI, SW_PI);
    sw_command_set_aim(&command, yaw, sw_random_range(random, -1.2f, 1.2f));
    sw_command_set_point(
        &command, glms_vec3_add(seen->focus.position, sw_random_ring(random, 0, POINTING_RANGE)));
    if (seen->actor_count > 0 && sw_random_chance(random, 0.5f)) {
        command.actor = seen->actors[sw_random_index(random, seen->actor_count)].id;
    }
    return command;
}

static uint32_t wild_bits(sw_random *random, int width)
{
    uint32_t sign = 1u << (width - 1);
    const uint32_t edges[] = {0, 1, UINT32_MAX, sign, sign - 1};
    int pick = sw_random_index(random, 2 * SW_COUNT(edges));
    return pick < SW_COUNT(edges) ? edges[pick] : sw_random_bits(random);
}

static sw_command wild(sw_random *random)
{
    sw_command command = {0};
    command.right = (int8_t)wild_bits(random, 8);
    command.forward = (int8_t)wild_bits(random, 8);
    command.choice = (uint8_t)wild_bits(random, 8);
    command.yaw = (int16_t)wild_bits(random, 16);
    command.pitch = (int16_t)wild_bits(random, 16);
    command.buttons = wild_bits(random, 32);
    command.actor = wild_bits(random, 32);
    for (int axis = 0; axis < SW_COUNT(command.point); axis++) {
        command.point[axis] = (int32_t)wild_bits(random, 32);
        command.sighted_offset[axis] = (int8_t)wild_bits(random, 8);
    }
    command.sighted = wild_bits(random, 32);
    command.sighted_slot = (uint8_t)wild_bits(random, 8);
    return command;
}

sw_command masher_play(masher *player, masher_style style, sw_sim *sim, const sw_snapshot *seen)
{
    sw_random *random = &player->random;
    if (style == MASHER_BOT) {
        return sw_sim_bot_for(sim, 0);
    }
    if (--player->hold_ticks <= 0) {
        int longest = 1 + sw_random_index(random, LONGEST_HOLD);
        player->hold_ticks = sw_random_index(random, longest);
        player->held = style == MASHER_WILD ? wild(random) : hands(random, seen);
    }
    sw_command command = player->held;
    if (style == MASHER_DRUNK_BOT) {
        command = sw_sim_bot_for(sim, 0);
        command.right = player->held.right;
        command.forward = player->held.forward;
        command.buttons |= player->held.buttons;
    }
    return command;
}

static bool all_finite(const void *floats, size_t size)
{
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (!isfinite(((const float *)floats)[i])) {
            return false;
        }
    }
    return true;
}

#define FINITE(field) all_finite(&(field), sizeof(field))

static sw_aabb allowed_space(const sw_snapshot *seen, sw_content *content)
{
    const sw_model *level = seen->level ? sw_content_model(content, seen->level, NULL) : NULL;
    sw_aabb space = {sw_v3(-OPEN_WORLD, 0, -OPEN_WORLD), sw_v3(OPEN_WORLD, 0, OPEN_WORLD)};
    for (int i = 0; level && i < level->collider_count; i++) {
        sw_aabb solid = level->colliders[i].volume.bounds;
        space.min = i == 0 ? solid.min : glms_vec3_minv(space.min, solid.min);
        space.max = i == 0 ? solid.max : glms_vec3_maxv(space.max, solid.max);
    }
    return (sw_aabb){glms_vec3_sub(space.min, sw_v3(SIDE_MARGIN, FLOOR_MARGIN, SIDE_MARGIN)),
                     glms_vec3_add(space.max, sw_v3(SIDE_MARGIN, SKY_MARGIN, SIDE_MARGIN))};
}

static bool check_place(sw_aabb space, sw_vec3 at, const char *who, sw_error *error)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!(at.raw[axis] >= space.min.raw[axis] && at.raw[axis] <= space.max.raw[axis])) {
            return sw_error_set(error, "%s is outside the level, at %g %g %g", who, (double)at.x,
                                (double)at.y, (double)at.z);
        }
    }
    return true;
}

static bool check_actor(const sw_snapshot *seen, const sw_actor *actor, sw_aabb space,
                        sw_error *error)
{
    const char *who = actor->model ? actor->model : actor->effect ? actor->effect : "an actor";
    if (!FINITE(actor->position) || !FINITE(actor->rotation) || !FINITE(actor->scale) ||
        !FINITE(actor->base.time) || !FINITE(actor->upper.time) || !FINITE(actor->aim_yaw) ||
        !FINITE(actor->aim_pitch) || !FINITE(actor->tint) || !FINITE(actor->glow) ||
        !FINITE(actor->transparency) || !FINITE(actor->marker_value)) {
        return sw_error_set(error, "%s has a number that is not finite", who);
    }
    if (actor->id != 0 && sw_snapshot_actor(seen, actor->id) != actor) {
        return sw_error_set(error, "%s shares the id %#x", who, actor->id);
    }
    /* Shots may fly off; whatever is animated or can be aimed at may not. */
    bool character = actor->base.clip || actor->flags & SW_ACTOR_PICKABLE;
    bool placed = !actor->parent && !(actor->flags & (SW_ACTOR_FIRST_PERSON | SW_ACTOR_SCENERY));
    return !character || !placed || check_place(space, actor->position, who, error);
}

bool masher_check(const sw_snapshot *seen, sw_content *content, sw_error *error)
{
    sw_aabb space = allowed_space(seen, content);
    bool good = check_place(space, seen->focus.position, "the player", error);
    for (int i = 0; good && i < seen->actor_count; i++) {
        good = check_actor(seen, &seen->actors[i], space, error);
    }
    for (int i = 0; good && i < seen->member_count; i++) {
        good = check_place(space, seen->members[i].position, "a crowd's member", error);
    }
    for (int i = 0; good && i < seen->joint_pose_count; i++) {
        const sw_joint_pose *pose = &seen->joint_poses[i];
        good = check_place(space, pose->position, pose->joint, error) &&
               (FINITE(pose->rotation) || sw_error_set(error, "%s is not finite", pose->joint));
    }
    for (int i = 0; good && i < seen->light_count; i++) {
        good = FINITE(seen->lights[i]) || sw_error_set(error, "a light is not finite");
    }
    for (int i = 0; good && i < seen->gauge_count; i++) {
        const sw_gauge *gauge = &seen->gauges[i];
        good = isfinite(gauge->value + gauge->max) ||
               sw_error_set(error, "the gauge %s is not finite", gauge->name);
    }
    return good && (isfinite(seen->focus.yaw + seen->focus.pitch + seen->intensity) ||
                    sw_error_set(error, "the aim or the intensity is not finite"));
}
