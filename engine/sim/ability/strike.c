/* What instances collide with, and the hits that they queue. */
#include "sim/ability/system.h"

#define WALL_GAP 0.05f    /* kept from a wall, so that what follows starts in the open */
#define LOUDEST_REST 2.5f /* a slower bounce makes no event */
#define SIGHT_HEIGHT 0.4f /* an area sees its targets from this far above itself */
#define CRATE_MASS 25.0f  /* of a level's crate that a push moves as it would a target */
#define CRATE_LIFT 0.5f
#define ARC_FREE_RADIUS 0.4f /* nearer than this, a target is inside any arc */

void sw_instance_emit(sw_abilities *abilities, const sw_instance *instance, const char *name,
                      sw_vec3 at, sw_vec3 direction)
{
    /* Of what a rehearsal flies, only the player's own is heard ahead. */
    const sw_rehearsal *rehearsal = sw_sim_rehearsal(abilities->desc.sim);
    if (rehearsal->on && rehearsal->body &&
        instance->seen.casting.team != rehearsal->body->desc.team) {
        return;
    }
    sw_sim_emit(abilities->desc.sim, &(sw_event){
                                         .name = name,
                                         .position = at,
                                         .direction = direction,
                                         .value = instance->seen.radius,
                                         .actor = sw_target_entity(instance->seen.casting.owner).id,
                                     });
}

static uint32_t teams_struck(const sw_casting *casting)
{
    return casting->ability->friendly_fire ? UINT32_MAX : ~casting->team;
}

static void queue_hit(sw_abilities *abilities, const sw_instance *instance,
                      const sw_target_contact *contact, sw_vec3 direction, float share)
{
    const sw_casting *casting = &instance->seen.casting;
    const sw_ability *ability = casting->ability;
    if (ability->damage == 0 && ability->push == 0 && ability->lift == 0 && !ability->traits) {
        return;
    }
    sw_vec3 push = sw_vec3_raise(glms_vec3_scale(direction, ability->push), ability->lift);
    sw_targets_hit(abilities->desc.targets,
                   &(sw_hit){
                       .target = contact->target,
                       .attacker = casting->owner,
                       .team = casting->team,
                       .damage = ability->damage * (1 + casting->boost.damage) * share,
                       .point = contact->point,
                       .source = casting->from,
                       .push = glms_vec3_scale(push, share),
                       .kind = ability->kind,
                       .tag = casting->tag,
                       .traits = ability->traits | casting->traits,
                       .reaction = casting->reaction,
                   });
}

void sw_instance_pulse(sw_abilities *abilities, const sw_instance *instance)
{
    const sw_ability_instance *seen = &instance->seen;
    const sw_ability *ability = seen->casting.ability;
    const sw_physics *physics = abilities->desc.physics;
    if (sw_world_is_rehearsing(abilities->desc.world)) {
        return;
    }
    sw_vec3 aim = sw_vec3_forward(instance->angle, 0);
    sw_target_contacts found = sw_targets_find(
        abilities->desc.targets, &(sw_target_query){seen->position, seen->position, seen->radius,
                                                    teams_struck(&seen->casting)});
    for (int i = 0; i < found.count; i++) {
        const sw_target_contact *contact = &found.items[i];
        sw_vec3 offset = sw_vec3_flat(glms_vec3_sub(contact->center, seen->position));
        sw_vec3 away = glms_vec3_normalize(offset);
        bool outside_arc = ability->arc > 0 && glms_vec3_norm(offset) > ARC_FREE_RADIUS &&
                           glms_vec3_dot(away, aim) < cosf(ability->arc / 2);
        /* Walls shelter entities. A blast may reach thousands of members, so those go untested. */
        if (outside_arc || (physics && !contact->target.is_member &&
                            !sw_physics_sees(physics, sw_vec3_raise(seen->position, SIGHT_HEIGHT),
                                             contact->center))) {
            continue;
        }
        float reach = seen->radius > 0
                          ? glms_vec3_distance(seen->position, contact->point) / seen->radius
                          : 0;
        queue_hit(abilities, instance, contact, away, 1 - ability->falloff * fminf(reach, 1));
    }
    if (abilities->crates && ability->push > 0 && ability->arc == 0) {
        sw_physics_blast(abilities->crates,
                         &(sw_blast){seen->position, seen->radius, ability->push * CRATE_MASS,
                                     CRATE_LIFT, SW_LAYER_LEVEL});
    }
}

/* Strikes the targets on the way to `*to`. If one stops the instance, moves `*to` there. */
static bool pass_targets(sw_abilities *abilities, sw_instance *instance, sw_vec3 *to)
{
    const sw_ability_instance *seen = &instance->seen;
    sw_movement movement = seen->casting.ability->movement;
    bool unstoppable = movement == SW_MOVE_BOOMERANG || movement == SW_MOVE_ORBIT;
    /* A rehearsal hits nobody, and need not look for the thousands that a shot passes through. */
    if (sw_world_is_rehearsing(abilities->desc.world) &&
        (unstoppable || instance->pierces_left > 0)) {
        return true;
    }
    sw_vec3 heading = glms_vec3_normalize(seen->velocity);
    sw_target_contacts found = sw_targets_find(
        abilities->desc.targets,
        &(sw_target_query){seen->position, *to, seen->radius, teams_struck(&seen->casting)});
    for (int i = 0; i < found.count; i++) {
        const sw_target_contact *contact = &found.items[i];
        if (sw_target_equal(contact->target, seen->casting.owner) ||
            !sw_struck_add(&instance->struck, contact->target)) {
            continue;
        }
        queue_hit(abilities, instance, contact, heading, 1);
        if (!unstoppable && instance->pierces_left-- <= 0) {
            *to = sw_vec3_along(seen->position, heading, contact->distance);
            return false;
        }
    }
    return true;
}

/* Returns whether the instance goes on. */
static bool meet_wall(sw_abilities *abilities, sw_instance *instance, const sw_cast_hit *wall)
{
    sw_ability_instance *seen = &instance->seen;
    const sw_ability *ability = seen->casting.ability;
    float closing = -glms_vec3_dot(seen->velocity, wall->normal);
    if (ability->bounce == 0 || closing > LOUDEST_REST) {
        sw_instance_emit(abilities, instance, ability->wall_event, wall->point, wall->normal);
    }
    if (abilities->crates && ability->push > 0) {
        sw_physics_push(abilities->crates, wall->body,
                        glms_vec3_scale_as(seen->velocity, ability->push * CRATE_MASS),
                        wall->point);
    }
    bool boomerang = ability->movement == SW_MOVE_BOOMERANG;
    seen->velocity = glms_vec3_scale(sw_vec3_along(seen->velocity, wall->normal, 2 * closing),
                                     boomerang ? 1 : ability->bounce);
    if (boomerang) {
        instance->returning = true;
        instance->struck = (sw_struck){0};
    }
    return boomerang || ability->bounce > 0;
}

bool sw_instance_sweep(sw_abilities *abilities, sw_instance *instance)
{
    sw_ability_instance *seen = &instance->seen;
    const sw_ability *ability = seen->casting.ability;
    sw_vec3 from = seen->position;
    sw_vec3 to = sw_vec3_along(from, seen->velocity, SW_TICK);

    /* Walls are met by a ray, so that a wide shot still clears the corner that it was aimed past.
     */
    sw_cast_hit wall;
    bool solid =
        abilities->desc.physics && ability->movement != SW_MOVE_ORBIT && !instance->returning;
    bool walled = solid && sw_physics_cast(abilities->desc.physics,
                                           &(sw_cast){.from = from, .to = to}, &wall);
    if (walled) {
        to = sw_vec3_along(wall.point, wall.normal, WALL_GAP);
    }
    bool goes_on = pass_targets(abilities, instance, &to);
    seen->position = to;
    sw_instance_emit(abilities, instance, ability->trail_event, from, glms_vec3_sub(to, from));
    return goes_on && (!walled || meet_wall(abilities, instance, &wall));
}
