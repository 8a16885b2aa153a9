/* What a horde does about a target that it cannot walk to. */
#include "sim/horde/horde.h"

enum {
    PLACE_TRIES = 12,
    SIDES = 8,
    ROOMY_SIDES = 4
};

#define CLAW_REACH 1.0f /* from their ground, sideways and upwards */
#define ROOM_RADIUS 4.0f
#define NEAREST_REGROUP 7.0f
#define FARTHEST_REGROUP 14.0f
#define FARTHEST_CHASE 50.0f

sw_vec3 sw_horde_random_place(sw_horde *horde, sw_vec3 around, float nearest, float farthest)
{
    sw_vec3 place = around;
    for (int i = 0; i < PLACE_TRIES; i++) {
        place = glms_vec3_add(around, sw_random_ring(horde->battle->random, nearest, farthest));
        if (sw_swarm_is_reachable(horde->swarm, place)) {
            break;
        }
    }
    return sw_swarm_nearest_free(horde->swarm, place);
}

bool sw_horde_is_shelter(const sw_horde *horde, sw_vec3 feet)
{
    sw_vec3 nearest = sw_swarm_nearest_free(horde->swarm, feet);
    return sw_vec3_ground_distance(nearest, feet) > CLAW_REACH ||
           fabsf(nearest.y - feet.y) > CLAW_REACH ||
           !sw_physics_sees(horde->battle->physics, sw_chaser_middle(nearest),
                            sw_chaser_middle(feet));
}

static void rise_near(sw_horde *horde, sw_member member, sw_vec3 feet)
{
    sw_vec3 place = sw_horde_random_place(horde, feet, NEAREST_REGROUP, FARTHEST_REGROUP);
    sw_swarm_rejoin(horde->swarm, member, place);
    sw_chaser_enter(horde, member, SW_CHASER_SPAWN);
    sw_battle_emit(horde->battle, "regroup", place, 0);
}

void sw_horde_regroup(sw_horde *horde)
{
    const sw_swarm *swarm = horde->swarm;
    for (int walker = 0; walker < swarm->count; walker++) {
        sw_vec3 feet = sw_walker_feet(swarm, walker);
        sw_vec3 target = swarm->targets[swarm->chased[walker]].position;
        if (swarm->ids[walker].id &&
            (glms_vec3_distance(feet, target) > FARTHEST_CHASE ||
             !sw_physics_sees(horde->battle->physics, sw_chaser_middle(feet),
                              sw_chaser_middle(target)))) {
            rise_near(horde, swarm->ids[walker], target);
        }
    }
}

/* Returns whether there is floor enough round a place for a fight; if it is `surveyed`, floor that
 * chasers can walk on. */
static bool is_roomy(const sw_horde *horde, sw_vec3 feet, bool surveyed)
{
    const sw_physics *physics = horde->battle->physics;
    sw_vec3 eye = sw_vec3_raise(feet, CLAW_REACH);
    int open = 0;
    for (int i = 0; i < SIDES; i++) {
        sw_vec3 out =
            sw_vec3_along(eye, sw_vec3_forward(SW_TAU * (float)i / SIDES, 0), ROOM_RADIUS);
        open += sw_physics_sees(physics, eye, out) &&
                !sw_physics_sees(physics, out, sw_vec3_raise(out, -2 * CLAW_REACH)) &&
                (!surveyed || sw_swarm_is_free(horde->swarm, out));
    }
    return open >= ROOMY_SIDES;
}

bool sw_horde_invade(sw_horde *horde, sw_vec3 feet)
{
    sw_swarm *swarm = horde->swarm;
    if (!is_roomy(horde, feet, false)) {
        return false;
    }
    sw_vec3 home = sw_swarm_nearest_free(swarm, feet);
    sw_swarm_survey(swarm, horde->battle->physics, feet);
    if (!is_roomy(horde, feet, true)) {
        sw_swarm_survey(swarm, horde->battle->physics, home);
        return false;
    }
    for (int walker = 0; walker < swarm->count; walker++) {
        if (swarm->ids[walker].id) {
            rise_near(horde, swarm->ids[walker], feet);
        }
    }
    return true;
}
