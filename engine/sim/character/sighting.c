/* Shots from a screen that is late. A rehearsal tells a Command whom it fires at, and where its
 * aim passes them. When its tick comes, the shot is turned to pass them in the same way. */
#include "sim/battle/private.h"

#include <swarf/collide.h>

#include "sim/players.h"

#define MEMBER (1u << 31) /* in a Command's `sighted`; no target's id has this bit */
#define OFFSET_STEP 0.04f /* metres */
/* No Command, whatever it claims, turns a shot by more than these metres at its target, or by more
 * than 45 degrees. Walls, range and the flight itself apply as ever. */
#define MOST_DRIFT 4.0f

/* What is under the crosshair, or else what a shot that leads its target is most likely for. */
static const struct {
    float reach; /* from the line of fire to the target's skin */
    float slope; /* the most that its middle may be off that line, for each metre along it */
} searches[] = {{0.05f, INFINITY}, {1.5f, 0.3f}};

/* Returns the number of whoever plays a fighter, or -1. */
static int player_of(const sw_fighter *fighter)
{
    const sw_sim *sim = fighter->battle->sim;
    int player = fighter->desc.player;
    bool seated = player >= 0 && player < sw_sim_player_count(sim);
    return seated && sw_sim_rehearsal(sim)->obeying[player] == fighter
               ? player
               : sw_sim_player_of(sim, fighter->entity.id);
}

static void name_target(sw_command *command, const sw_target_contact *contact, sw_vec3 offset)
{
    command->sighted = contact->target.id | (contact->target.is_member ? MEMBER : 0);
    for (int axis = 0; axis < 3; axis++) {
        command->sighted_offset[axis] = (int8_t)lroundf(offset.raw[axis] / OFFSET_STEP);
    }
}

static void find_target(const sw_fighter *fighter, bool lobbed, sw_vec3 from, sw_vec3 at,
                        sw_command *command)
{
    for (int i = 0; i < SW_COUNT(searches) && !command->sighted; i++) {
        sw_target_query query = {lobbed ? at : from, at, searches[i].reach, ~fighter->desc.team};
        sw_target_contacts found = sw_targets_find(fighter->battle->targets, &query);
        float least = searches[i].slope;
        for (const sw_target_contact *each = found.items; each < found.items + found.count;
             each++) {
            sw_vec3 passing = sw_collide_nearest_on_segment(query.from, at, each->center);
            sw_vec3 offset = glms_vec3_sub(passing, each->center);
            float slope = glms_vec3_norm(offset) / glms_vec3_distance(from, each->center);
            if (slope < least && glms_vec3_norm(offset) < INT8_MAX * OFFSET_STEP) {
                least = slope;
                name_target(command, each, offset);
            }
        }
    }
}

static sw_vec3 follow_target(const sw_battle *battle, const sw_command *command, sw_vec3 from,
                             sw_vec3 at)
{
    sw_target target = {command->sighted & ~MEMBER, command->sighted & MEMBER};
    const int8_t *offset = command->sighted_offset;
    sw_vec3 goal;
    if (!sw_targets_center(battle->targets, target, &goal)) {
        return at;
    }
    goal = sw_vec3_along(goal, sw_v3(offset[0], offset[1], offset[2]), OFFSET_STEP);
    sw_vec3 way = sw_vec3_direction(from, at);
    float along = glms_vec3_dot(glms_vec3_sub(goal, from), way);
    float aside = glms_vec3_distance(goal, sw_vec3_along(from, way, along));
    return aside < fminf(along, MOST_DRIFT) ? goal : at;
}

sw_vec3 sw_fighter_sight(const sw_fighter *fighter, int slot, sw_vec3 from, sw_vec3 at)
{
    int player = player_of(fighter);
    const sw_caster *caster = sw_fighter_caster(fighter);
    if (player < 0 || sw_caster_readiness(caster, slot) != SW_READY) {
        return at;
    }
    sw_movement movement = caster->slots[slot].ability->movement;
    if (movement == SW_MOVE_AREA || movement == SW_MOVE_ORBIT) {
        return at;
    }
    sw_command *aiming = sw_sim_rehearsal(fighter->battle->sim)->aiming;
    if (aiming && !aiming->sighted) {
        find_target(fighter, movement == SW_MOVE_LOBBED, from, at, aiming);
        aiming->sighted_slot = aiming->sighted ? (uint8_t)slot : 0;
    }
    const sw_command *command = sw_sim_command(fighter->battle->sim, player);
    return command->sighted && command->sighted_slot == slot
               ? follow_target(fighter->battle, command, from, at)
               : at;
}
