#include <swarf/checkpoint.h>

#include "sim/world/visit.h"

#define REACH 3.0f
#define ABYSS 2.0f /* metres below all of the level */
#define DOWN_SECONDS 1.6f
#define SHIELD_SECONDS 1.5f

SW_DESCRIBE_ENGINE(sw_checkpoint, NULL, reached, place, SW_WITHIN(yaw, -SW_TAU, SW_TAU), down);

static void bring_back(const sw_checkpoint *checkpoint, sw_fighter *fighter)
{
    float yaw = checkpoint->yaw;
    sw_vec3 place = checkpoint->reached
                        ? checkpoint->place
                        : sw_battle_start(fighter->battle, fighter->desc.player, &yaw);
    sw_fighter_place(fighter, place, yaw);
    fighter->act = (sw_act){0};
    sw_fighter_health(fighter)->shield = SHIELD_SECONDS;
    sw_party_emit(fighter->battle, fighter->entity, "respawn", place, 0);
}

void sw_checkpoint_tick(sw_checkpoint *checkpoint, sw_fighter *fighter, float fall_damage)
{
    sw_battle *battle = fighter->battle;
    sw_vec3 feet = fighter->motor.position;
    const sw_model_entity *near = sw_battle_near(battle, "checkpoint", feet, REACH);
    if (near && fighter->motor.grounded &&
        !(checkpoint->reached && glms_vec3_eqv(near->position, checkpoint->place))) {
        *checkpoint = (sw_checkpoint){true, near->position, near->yaw, checkpoint->down};
        sw_party_emit(battle, fighter->entity, "checkpoint", near->position, 0);
    }
    /* Once it runs, it runs on: the first to get up must not leave the others lying. */
    checkpoint->down += checkpoint->down > 0 || sw_party_standing(battle) == 0 ? SW_TICK : 0;
    if (checkpoint->down > DOWN_SECONDS) {
        checkpoint->down = 0;
        sw_fighter_health(fighter)->value = sw_fighter_health(fighter)->max;
        bring_back(checkpoint, fighter);
    } else if (battle->level && feet.y < battle->level->bounds.min.y - ABYSS) {
        sw_fighter_health(fighter)->shield = 0;
        sw_battle_hit(battle, &(sw_hit){sw_target_of_entity(fighter->entity), .damage = fall_damage,
                                        .point = feet, .source = feet});
        bring_back(checkpoint, fighter);
    }
}
