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

/* Metres from the line of fire to the skin of what it is on, or just misses, or leads by far. */
#define CROSSHAIR 0.05f
#define NEAR_MISS 1.5f
#define LONG_LEAD 3.0f
#define NEAR_SLOPE 0.3f /* the most that a miss's middle is off for each metre along */

/* A fighter's line of fire. */
typedef struct shot {
    const sw_fighter *fighter;
    sw_vec3 from, at;
    bool lobbed; /* so it is for what is at its end */
} shot;

typedef struct sighting {
    sw_target target; /* or nobody */
    sw_vec3 offset;   /* from its middle to where the shot passes */
} sighting;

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

/* Returns the target within `reach` of a shot that is at the least angle from it. */
static sighting find_target(const shot *line, float reach, float steepest)
{
    sw_target_query query = {line->lobbed ? line->at : line->from, line->at, reach,
                             ~line->fighter->desc.team};
    sw_target_contacts found = sw_targets_find(line->fighter->battle->targets, &query);
    sighting best = {0};
    for (const sw_target_contact *each = found.items; each < found.items + found.count; each++) {
        sw_vec3 passing = sw_collide_nearest_on_segment(query.from, query.to, each->center);
        sw_vec3 offset = glms_vec3_sub(passing, each->center);
        float slope = glms_vec3_norm(offset) / glms_vec3_distance(line->from, each->center);
        if (slope < steepest && glms_vec3_norm(offset) < INT8_MAX * OFFSET_STEP) {
            steepest = slope;
            best = (sighting){each->target, offset};
        }
    }
    return best;
}

static void name_target(const shot *line, int slot, sw_command *command)
{
    sighting seen = find_target(line, CROSSHAIR, INFINITY);
    seen = seen.target.id ? seen : find_target(line, NEAR_MISS, NEAR_SLOPE);
    seen = seen.target.id ? seen : find_target(line, LONG_LEAD, NEAR_SLOPE);
    command->sighted = seen.target.id | (seen.target.is_member ? MEMBER : 0);
    command->sighted_slot = seen.target.id ? (uint8_t)slot : 0;
    for (int axis = 0; axis < 3; axis++) {
        command->sighted_offset[axis] = (int8_t)lroundf(seen.offset.raw[axis] / OFFSET_STEP);
    }
}

/* A late screen cannot show that a target has fallen or been thrown. The next in line stands in. */
static sw_vec3 follow_target(const shot *line, const sw_command *command)
{
    const sw_targets *targets = line->fighter->battle->targets;
    sw_target named = {command->sighted & ~MEMBER, command->sighted & MEMBER};
    const int8_t *offset = command->sighted_offset;
    sw_vec3 goal;
    if (sw_targets_center(targets, named, &goal)) {
        goal = sw_vec3_along(goal, sw_v3(offset[0], offset[1], offset[2]), OFFSET_STEP);
    } else if (!sw_targets_center(targets, find_target(line, NEAR_MISS, NEAR_SLOPE).target,
                                  &goal)) {
        return line->at;
    }
    sw_vec3 way = sw_vec3_direction(line->from, line->at);
    float along = glms_vec3_dot(glms_vec3_sub(goal, line->from), way);
    float aside = glms_vec3_distance(goal, sw_vec3_along(line->from, way, along));
    return aside < fminf(along, MOST_DRIFT) ? goal : line->at;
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
    shot line = {fighter, from, at, movement == SW_MOVE_LOBBED};
    sw_command *aiming = sw_sim_rehearsal(fighter->battle->sim)->aiming;
    if (aiming && !aiming->sighted) {
        name_target(&line, slot, aiming);
    }
    const sw_command *command = sw_sim_command(fighter->battle->sim, player);
    return command->sighted && command->sighted_slot == slot ? follow_target(&line, command) : at;
}
