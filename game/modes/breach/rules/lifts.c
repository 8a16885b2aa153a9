/* A lift is the top of a column, so nobody can get under it. It sets out when the player stands in
 * its middle, and otherwise waits at the player's floor. */
#include "modes/breach/rules/game.h"

#define HALF_WIDTH 1.48f
#define COLUMN 8.3f
#define MEAN_SPEED 3.6f
#define MIDDLE 1.05f /* from the axis along X and Z; a player within it is clear of the doorway */

static sw_transform place_of(const breach_lift *lift)
{
    return (sw_transform){
        sw_vec3_raise(lift->entity->position, lift->rise * glm_smooth(lift->share)),
        lift->entity->rotation};
}

void breach_lift_add(breach_site *site, const sw_model_entity *entity)
{
    breach_lift *lift = &site->lifts[site->lift_count++];
    *lift = (breach_lift){entity, .rise = sw_properties_number(entity->properties, "rise", 0)};
    lift->body = sw_physics_add(
        site->fight.physics, &(sw_body_desc){
                                 .type = SW_BODY_KINEMATIC,
                                 .shape = {.center = sw_v3(0, -COLUMN / 2, 0),
                                           .half_size = sw_v3(HALF_WIDTH, COLUMN / 2, HALF_WIDTH)},
                                 .transform = place_of(lift),
                             });
}

static bool should_be_up(breach_lift *lift, const sw_motor *rider)
{
    sw_vec3 offset = glms_vec3_sub(rider->position, lift->entity->position);
    float aside = fmaxf(fabsf(offset.x), fabsf(offset.z));
    if (aside > HALF_WIDTH + rider->radius) {
        lift->ridden = false;
        return rider->grounded ? offset.y > lift->rise / 2 : lift->up;
    }
    bool resting = lift->share == (lift->up ? 1.0f : 0.0f);
    if (resting && !lift->ridden && aside < MIDDLE && rider->ground.id == lift->body.id) {
        lift->ridden = true;
        return !lift->up;
    }
    return lift->up;
}

void breach_lifts_tick(breach_site *site)
{
    for (int i = 0; i < site->lift_count; i++) {
        breach_lift *lift = &site->lifts[i];
        bool up = should_be_up(lift, &site->player.motor);
        if (up != lift->up) {
            sw_battle_emit(&site->fight, "lift", place_of(lift).position, 0);
        }
        lift->up = up;
        lift->share =
            sw_float_approach(lift->share, up ? 1.0f : 0.0f, MEAN_SPEED * SW_TICK / lift->rise);
        sw_physics_move(site->fight.physics, lift->body, place_of(lift));
    }
}

void breach_lifts_snapshot(const breach_site *site, sw_snapshot *out)
{
    for (int i = 0; i < site->lift_count; i++) {
        sw_transform place = place_of(&site->lifts[i]);
        sw_snapshot_add_actor(out, &(sw_actor){.id = BREACH_LIFT_ACTORS + (uint32_t)i,
                                               .model = "models/breach_lift",
                                               .position = place.position,
                                               .rotation = place.rotation,
                                               .flags = SW_ACTOR_NO_SHADOW});
    }
}
