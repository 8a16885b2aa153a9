/* How instances move. */
#include "sim/ability/system.h"

/* A homing instance looks for a target this often, so that a volley does not search every tick. */
enum {
    SEARCH_TICKS = 6
};

#define DEAD_ASTERN 1e-4f        /* radians within which a quarry is on neither side */
#define SHORTEST_LOB 0.25f       /* seconds */
#define CATCH_DISTANCE 0.8f      /* at which a boomerang is home */
#define RETURN_ACCELERATION 5.0f /* of a boomerang, in its speeds a second */
#define RETURN_SPEED 1.3f        /* likewise, so that it catches up with a running owner */

static sw_vec3 lob_velocity(const sw_casting *casting, sw_vec3 direction)
{
    const sw_ability *ability = casting->ability;
    float distance = fminf(glms_vec3_distance(casting->from, casting->at), ability->range);
    float seconds = fmaxf(distance / ability->speed, SHORTEST_LOB);
    /* Gravity is applied before each step, which makes the fall one tick longer. */
    return sw_vec3_raise(glms_vec3_scale(direction, distance / seconds),
                         ability->gravity * (seconds + SW_TICK) / 2);
}

void sw_instance_launch(sw_instance *instance, sw_vec3 direction, int index, int count)
{
    const sw_casting *casting = &instance->seen.casting;
    instance->seen.position = casting->from;
    instance->seen.velocity = glms_vec3_scale(direction, casting->ability->speed);
    if (casting->ability->movement == SW_MOVE_LOBBED) {
        instance->seen.velocity = lob_velocity(casting, direction);
    } else if (casting->ability->movement == SW_MOVE_ORBIT) {
        instance->angle = sw_vec3_yaw(direction) + SW_TAU * (float)index / (float)count;
    } else if (casting->ability->movement == SW_MOVE_AREA) {
        instance->seen.velocity = glms_vec3_zero();
    }
}

/* Picks the target ahead that is nearest to the line of flight. */
static sw_target find_quarry(sw_abilities *abilities, const sw_instance *instance)
{
    const sw_ability_instance *seen = &instance->seen;
    float reach = seen->casting.ability->range / 2;
    sw_vec3 heading = glms_vec3_normalize(seen->velocity);
    sw_vec3 ahead = sw_vec3_along(seen->position, heading, reach);
    sw_target_contacts found = sw_targets_find(
        abilities->desc.targets, &(sw_target_query){ahead, ahead, reach, ~seen->casting.team});
    sw_target best = {0};
    float best_alignment = 0;
    for (int i = 0; i < found.count; i++) {
        float alignment =
            glms_vec3_dot(heading, sw_vec3_direction(seen->position, found.items[i].center));
        if (alignment > best_alignment) {
            best_alignment = alignment;
            best = found.items[i].target;
        }
    }
    return best;
}

/* Returns one unit vector turned towards another by at most `angle`. */
static sw_vec3 turn_towards(sw_vec3 heading, sw_vec3 wanted, float angle)
{
    if (glms_vec3_dot(heading, wanted) >= cosf(angle)) {
        return wanted;
    }
    sw_vec3 aside = glms_vec3_cross(glms_vec3_cross(heading, wanted), heading);
    aside = glms_vec3_norm(aside) > DEAD_ASTERN ? glms_vec3_normalize(aside)
                                                : sw_vec3_right(sw_vec3_yaw(heading));
    return sw_vec3_along(glms_vec3_scale(heading, cosf(angle)), aside, sinf(angle));
}

static void steer_homing(sw_abilities *abilities, sw_instance *instance)
{
    sw_ability_instance *seen = &instance->seen;
    const sw_ability *ability = seen->casting.ability;
    sw_vec3 goal;
    if (!sw_targets_center(abilities->desc.targets, instance->quarry, &goal)) {
        if (lroundf(seen->age / SW_TICK) % SEARCH_TICKS == 0) {
            instance->quarry = find_quarry(abilities, instance);
        }
        return;
    }
    sw_vec3 heading =
        turn_towards(glms_vec3_normalize(seen->velocity), sw_vec3_direction(seen->position, goal),
                     ability->turn_rate * SW_TICK);
    seen->velocity = glms_vec3_scale_as(heading, ability->speed);
}

static bool steer_boomerang(sw_abilities *abilities, sw_instance *instance)
{
    sw_ability_instance *seen = &instance->seen;
    const sw_ability *ability = seen->casting.ability;
    if (!instance->returning) {
        if (seen->age * ability->speed < ability->range) {
            return true;
        }
        instance->returning = true;
        instance->struck = (sw_struck){0};
    }
    sw_vec3 home = seen->casting.from;
    sw_targets_center(abilities->desc.targets, seen->casting.owner, &home);
    sw_vec3 wanted =
        glms_vec3_scale(sw_vec3_direction(seen->position, home), ability->speed * RETURN_SPEED);
    seen->velocity =
        sw_vec3_approach(seen->velocity, wanted, ability->speed * RETURN_ACCELERATION * SW_TICK);
    return glms_vec3_distance(seen->position, home) > CATCH_DISTANCE + ability->speed * SW_TICK;
}

static bool steer_orbit(sw_abilities *abilities, sw_instance *instance)
{
    sw_ability_instance *seen = &instance->seen;
    const sw_ability *ability = seen->casting.ability;
    sw_vec3 center;
    if (!sw_targets_center(abilities->desc.targets, seen->casting.owner, &center)) {
        return false;
    }
    instance->angle = sw_angle_wrap(instance->angle + ability->speed / ability->range * SW_TICK);
    float distance = fminf(ability->range, (seen->age + SW_TICK) * ability->speed);
    sw_vec3 next = sw_vec3_along(center, sw_vec3_forward(instance->angle, 0), distance);
    seen->velocity = glms_vec3_scale(glms_vec3_sub(next, seen->position), SW_TICK_RATE);
    return true;
}

bool sw_instance_steer(sw_abilities *abilities, sw_instance *instance)
{
    const sw_ability *ability = instance->seen.casting.ability;
    switch (ability->movement) {
    case SW_MOVE_LOBBED:
        instance->seen.velocity.y -= ability->gravity * SW_TICK;
        return true;
    case SW_MOVE_HOMING:
        steer_homing(abilities, instance);
        return true;
    case SW_MOVE_BOOMERANG:
        return steer_boomerang(abilities, instance);
    case SW_MOVE_ORBIT:
        return steer_orbit(abilities, instance);
    default:
        return true;
    }
}
