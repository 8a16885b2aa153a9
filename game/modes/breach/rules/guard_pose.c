/* Where a guard's parts are, and how it shows. */
#include "modes/breach/rules/game.h"

/* Shares of its height. */
#define CHEST 0.68f
#define GUN_UP 0.77f
#define GUN_AHEAD 0.58f
#define GUN_ASIDE 0.15f

#define AURA ((sw_color){1, 0.75f, 0.6f, 0.11f}) /* so that it reads in deep shadow */
#define GUN_SCALE 1.5f                           /* so that it reads from across a room */
#define STRAGGLERS 2 /* this many last guards are marked through walls */

sw_vec3 breach_guard_position(const breach_site *site, const breach_guard *guard)
{
    return sw_battle_position(&site->fight, sw_store_owner(site->guards, guard));
}

sw_vec3 breach_guard_chest(const breach_site *site, const breach_guard *guard)
{
    return sw_vec3_raise(breach_guard_position(site, guard), guard->kind->height * CHEST);
}

sw_vec3 breach_guard_muzzle(const breach_site *site, const breach_guard *guard)
{
    float height = guard->kind->height;
    sw_vec3 at = sw_vec3_raise(breach_guard_position(site, guard), height * GUN_UP);
    at = sw_vec3_along(at, sw_vec3_right(guard->yaw), height * GUN_ASIDE);
    return sw_vec3_along(at, sw_vec3_forward(guard->yaw, 0), height * GUN_AHEAD);
}

static bool is_shooting(const breach_guard *guard)
{
    return guard->state == GUARD_AIMING || guard->state == GUARD_FIRING;
}

static const char *marker_of(const breach_site *site, const breach_guard *guard)
{
    if (is_shooting(guard)) {
        return "threat";
    }
    if (guard->state == GUARD_STARTLED && guard->sees) {
        return "startled";
    }
    return site->guards_left <= STRAGGLERS && !guard->sees ? "straggler" : NULL;
}

sw_actor breach_guard_actor(const breach_site *site, const breach_guard *guard)
{
    sw_entity entity = sw_store_owner(site->guards, guard);
    sw_vec3 line = glms_vec3_sub(guard->aim, breach_guard_chest(site, guard));
    bool shooting = is_shooting(guard);
    return (sw_actor){
        .id = entity.id,
        .model = guard->kind->model,
        .position = breach_guard_position(site, guard),
        .rotation = sw_quat_facing(guard->yaw, 0),
        .base = guard->clip,
        .aim_pitch = shooting ? sw_vec3_pitch(line) : 0,
        .tint = sw_health_tint(sw_store_get(site->fight.healths, entity)),
        .glow = AURA,
        .outline = shooting ? (sw_color){1, 0.15f, 0.08f, 1} : (sw_color){0},
        .flags = SW_ACTOR_PICKABLE,
        .marker = marker_of(site, guard),
        .marker_height = guard->kind->height + 0.3f,
    };
}

static void add_laser(const breach_site *site, const breach_guard *guard, uint32_t id,
                      sw_snapshot *out)
{
    sw_vec3 muzzle = breach_guard_muzzle(site, guard);
    sw_vec3 line = glms_vec3_sub(guard->aim, muzzle);
    sw_snapshot_add_actor(
        out, &(sw_actor){.id = id,
                         .effect = "aim_line",
                         .position = muzzle,
                         .rotation = sw_quat_facing(sw_vec3_yaw(line), sw_vec3_pitch(line)),
                         .scale = sw_v3(0.6f, 0.6f, glms_vec3_norm(line))});
}

void breach_guards_snapshot(const breach_site *site, sw_snapshot *out)
{
    SW_EACH (breach_guard, guard, site->guards) {
        if (guard->state == GUARD_DEAD) {
            continue;
        }
        sw_actor actor = breach_guard_actor(site, guard);
        sw_snapshot_add_actor(out, &actor);
        sw_snapshot_add_actor(out, &(sw_actor){.id = BREACH_GUN_ACTOR + actor.id,
                                               .model = guard->kind->carried->model,
                                               .scale = glms_vec3_fill(GUN_SCALE),
                                               .parent = actor.id,
                                               .joint = "grip.R"});
        if (guard->state == GUARD_AIMING) {
            add_laser(site, guard, BREACH_LASER_ACTOR + actor.id, out);
        }
        if (guard->state == GUARD_HUNTING) {
            sw_nav_follower_debug(&guard->way, actor.position, out);
        }
    }
}
