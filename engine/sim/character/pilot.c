/* How a bot gets about with no more than a player's run and jump. */
#include "sim/battle/private.h"

#include "core/space.h"

#define BRAKING 0.6f   /* metres from a place at which it begins to slow down */
#define LIFT_ROOM 0.6f /* it waits this far from a lift's deck, which could not come down on it */

static sw_intent head_for(const sw_fighter *fighter, sw_vec3 place)
{
    sw_vec3 offset = sw_vec3_flat(glms_vec3_sub(place, fighter->motor.position));
    return (sw_intent){.move = sw_vec3_limit(glms_vec3_divs(offset, BRAKING), 1)};
}

static sw_intent follow(const sw_fighter *fighter, sw_nav_follower *way, sw_vec3 goal)
{
    float distance = sw_nonzero(fighter->desc.speed) * SW_TICK;
    sw_vec3 step =
        sw_nav_follow(fighter->battle->nav, way, fighter->motor.position, goal, distance);
    return (sw_intent){.move = glms_vec3_divs(step, distance), .jump = way->leap};
}

/* Returns the middle of a lift's deck, at a share of its way. */
static sw_vec3 deck_of(const sw_battle *battle, const sw_mover *lift, float share)
{
    sw_aabb box = sw_aabb_around(lift->boxes, lift->box_count);
    sw_vec3 middle = glms_vec3_center(box.min, box.max);
    middle.y = box.min.y;
    return sw_transform_point(sw_mover_pose(battle, lift, share, NULL), middle);
}

static sw_vec3 waiting_place(const sw_fighter *fighter, const sw_mover *lift, sw_vec3 deck)
{
    sw_aabb box = sw_aabb_around(lift->boxes, lift->box_count);
    float room = sw_vec3_ground_distance(box.min, box.max) / 2 + LIFT_ROOM;
    sw_vec3 floor = sw_nav_nearest(fighter->battle->nav, fighter->motor.position);
    sw_vec3 away = glms_vec3_normalize(sw_vec3_flat(glms_vec3_sub(floor, deck)));
    return sw_vec3_along(deck, glms_vec3_eq(away, 0) ? sw_vec3_forward(fighter->yaw, 0) : away,
                         room);
}

/* Returns false if this lift is of no help. */
static bool take_lift(const sw_fighter *fighter, const sw_mover *lift, sw_nav_follower *way,
                      sw_vec3 goal, sw_intent *intent)
{
    const sw_battle *battle = fighter->battle;
    sw_vec3 feet = fighter->motor.position;
    bool rests = lift->share == (float)lift->open;
    bool aboard = fighter->motor.grounded &&
                  fighter->motor.ground.id == sw_physics_body_of(battle->physics, lift->entity).id;
    if (aboard && !rests) {
        *intent = head_for(fighter, deck_of(battle, lift, lift->share));
        return true;
    }
    for (int end = 0; end < 2 && !sw_nav_connected(battle->nav, feet, goal); end++) {
        sw_vec3 deck = deck_of(battle, lift, (float)end);
        if (sw_nav_connected(battle->nav, feet, deck) &&
            sw_nav_connected(battle->nav, deck_of(battle, lift, (float)!end), goal)) {
            sw_vec3 wait = waiting_place(fighter, lift, deck);
            bool ready = rests && lift->open == end && !lift->ridden;
            bool close = glms_vec3_distance(feet, deck) < glms_vec3_distance(wait, deck) + BRAKING;
            *intent = ready && close ? head_for(fighter, deck) : follow(fighter, way, wait);
            return true;
        }
    }
    return false;
}

sw_intent sw_fighter_pilot(const sw_fighter *fighter, sw_nav_follower *way, sw_vec3 goal)
{
    if (!fighter->battle->nav) {
        return head_for(fighter, goal);
    }
    if (way->leap && !fighter->motor.grounded) {
        return head_for(fighter, way->landing);
    }
    sw_intent intent;
    SW_EACH (const sw_mover, lift, fighter->battle->movers) {
        if (lift->desc.when == SW_WHEN_RIDDEN && take_lift(fighter, lift, way, goal, &intent)) {
            return intent;
        }
    }
    return follow(fighter, way, goal);
}
