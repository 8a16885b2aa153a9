/* What a fighter does to the battle round it. */
#include "sim/battle/private.h"

#include <swarf/pose.h>

#include "asset/content/audit.h"

#define HAND_HEIGHT 1.1f
#define HAND_REACH 0.3f /* inside the capsule, so that no shot starts in a wall */
#define SIGHT_RANGE 100.0f
#define HARD_LANDING 4.0f
#define DASH_SAFETY 0.08f /* seconds of shield beyond the dash itself */
#define MERCY_SECONDS 0.3f
#define FLINCH_FADE 0.05f
#define ACT_FADE 0.06f

sw_health *sw_fighter_health(const sw_fighter *fighter)
{
    return sw_health_of(fighter->battle, fighter->entity);
}

sw_combatant *sw_fighter_combatant(const sw_fighter *fighter)
{
    return sw_combatant_of(fighter->battle, fighter->entity);
}

sw_caster *sw_fighter_caster(const sw_fighter *fighter)
{
    return sw_caster_of(fighter->battle, fighter->entity);
}

bool sw_fighter_alive(const sw_fighter *fighter)
{
    return sw_fighter_health(fighter)->value > 0;
}

sw_vec3 sw_fighter_point(const sw_fighter *fighter, float share)
{
    return sw_vec3_raise(fighter->motor.position, fighter->desc.height * share);
}

sw_vec3 sw_fighter_joint(const sw_fighter *fighter, int joint, const sw_model_clip *clip,
                         float time)
{
    if (!fighter->model || joint < 0 || joint >= fighter->model->joint_count) {
        return sw_fighter_point(fighter, 0.5f);
    }
    sw_mat4 matrix = sw_pose_joint_matrix(fighter->model, clip, time, false, joint);
    sw_vec3 local = glms_quat_rotatev(sw_quat_facing(fighter->yaw, 0), glms_vec3(matrix.col[3]));
    return sw_vec3_along(fighter->motor.position, local, fighter->desc.scale);
}

void sw_fighter_perform(sw_fighter *fighter, int id, const char *clip)
{
    const sw_model_clip *found = fighter->model ? sw_model_find_clip(fighter->model, clip) : NULL;
    fighter->act = (sw_act){id};
    if (found) {
        fighter->act = (sw_act){id, found->seconds, clip, .fade = ACT_FADE,
                                .root_motion = found->root_motion.key_count > 0 ? 1 : 0};
    } else if (fighter->model) {
        sw_content_expect(sw_sim_content(fighter->battle->sim), fighter->model,
                          &(sw_model_needs){"a fighter", {clip}});
    }
}

bool sw_fighter_passes(const sw_fighter *fighter, float moment)
{
    return fighter->act.previous < moment && fighter->act.time >= moment;
}

/* An act that asks for what its model lacks would do nothing, so that is said as it begins. */
static void expect_of_act(const sw_fighter *fighter, const char *event, const char *travels)
{
    if (fighter->model && fighter->act.clip && fighter->act.previous == 0) {
        sw_content_expect(sw_sim_content(fighter->battle->sim), fighter->model,
                          &(sw_model_needs){"a fighter", .event = event, .travels = travels});
    }
}

bool sw_fighter_passes_event(const sw_fighter *fighter, const char *event)
{
    expect_of_act(fighter, event, NULL);
    sw_playback before = sw_act_playback(&fighter->act, fighter->act.previous);
    sw_playback now = sw_act_playback(&fighter->act, fighter->act.time);
    return sw_playback_passes(fighter->model, &before, &now, event);
}

bool sw_fighter_done(const sw_fighter *fighter)
{
    return fighter->act.time >= fighter->act.seconds;
}

static void move_entity(const sw_fighter *fighter)
{
    sw_transform *place = sw_world_transform(fighter->battle->world, fighter->entity);
    if (place) {
        *place = (sw_transform){fighter->motor.position, sw_quat_facing(fighter->yaw, 0)};
    }
}

void sw_fighter_place(sw_fighter *fighter, sw_vec3 at, float yaw)
{
    fighter->motor.position = at;
    fighter->motor.velocity = fighter->knock = glms_vec3_zero();
    fighter->motor.grounded = fighter->desc.on_navmesh;
    fighter->yaw = yaw;
    fighter->leap_left = 0;
    fighter->cuts++;
    move_entity(fighter);
}

static void begin_dash(sw_fighter *fighter)
{
    sw_vec3 way = glms_vec3_normalize(fighter->motor.velocity);
    sw_vec3 middle = sw_fighter_point(fighter, 0.5f);
    sw_health *health = sw_fighter_health(fighter);
    health->shield = fmaxf(health->shield, fighter->desc.dash_seconds + DASH_SAFETY);
    sw_sim_emit(fighter->battle->sim,
                &(sw_event){"dash", fighter->motor.position, way, .actor = fighter->entity.id});
    sw_items_react(fighter->battle, fighter->entity,
                   &(sw_occasion){SW_ON_DASH, .from = middle, .at = glms_vec3_add(middle, way)});
}

uint32_t sw_fighter_move(sw_fighter *fighter, const sw_intent *intent)
{
    const char *outer = sw_sim_spend(fighter->battle->sim, "characters");
    sw_motor *motor = &fighter->motor;
    sw_vec3 *push = &sw_fighter_combatant(fighter)->push;
    fighter->knock = glms_vec3_add(fighter->knock, sw_vec3_flat(*push));
    motor->velocity.y += fighter->desc.on_navmesh ? 0 : push->y;
    *push = glms_vec3_zero();

    uint32_t feats = sw_fighter_advance(fighter, intent);
    move_entity(fighter);
    if (fighter->act.root_motion != 0) {
        expect_of_act(fighter, NULL, fighter->act.clip);
    }
    if (sw_fighter_alive(fighter)) {
        sw_movers_shove(fighter, intent->move);
    }
    if (feats & SW_DASHED) {
        begin_dash(fighter);
    }
    if (feats & SW_JUMPED) {
        sw_party_emit(fighter->battle, fighter->entity, "jump", motor->position, 0);
    }
    if (motor->landing_speed > HARD_LANDING) {
        sw_party_emit(fighter->battle, fighter->entity, "land", motor->position,
                      motor->landing_speed);
    }
    sw_fighter_animate(fighter);
    sw_rehearsal *rehearsal = sw_sim_rehearsal(fighter->battle->sim);
    if (rehearsal->on && !rehearsal->body) {
        rehearsal->body = fighter;
    }
    sw_sim_spend(fighter->battle->sim, outer);
    return feats;
}

void sw_fighter_tick(sw_fighter *fighter, const sw_command *command, bool jump)
{
    sw_intent intent = sw_fighter_obey(fighter, command);
    intent.jump = jump;
    sw_fighter_move(fighter, &intent);
}

sw_readiness sw_fighter_cast(sw_fighter *fighter, int slot, sw_vec3 from, sw_vec3 at)
{
    at = sw_fighter_sight(fighter, slot, from, at);
    sw_readiness readiness =
        sw_fighter_alive(fighter)
            ? sw_abilities_use(fighter->battle->abilities, fighter->entity, slot, from, at)
            : SW_NO_ABILITY;
    if (readiness == SW_READY) {
        sw_occasion use = {SW_ON_USE, sw_fighter_caster(fighter)->slots[slot].traits, from, at};
        sw_items_react(fighter->battle, fighter->entity, &use);
    }
    return readiness;
}

sw_readiness sw_fighter_use(sw_fighter *fighter, int slot, float height, float shoulder)
{
    sw_vec3 feet = fighter->motor.position;
    sw_vec3 forward = sw_vec3_forward(fighter->yaw, fighter->pitch);
    sw_vec3 head = sw_vec3_raise(feet, height);
    sw_vec3 eye = sw_vec3_along(head, sw_vec3_right(fighter->yaw), shoulder);
    if (!sw_physics_sees(fighter->battle->physics, head, eye)) {
        eye = head;
    }
    sw_vec3 at = sw_battle_aim(fighter->battle, eye, sw_vec3_along(eye, forward, SIGHT_RANGE),
                               ~fighter->desc.team);
    return sw_fighter_cast(
        fighter, slot, sw_vec3_along(sw_vec3_raise(feet, HAND_HEIGHT), forward, HAND_REACH), at);
}

bool sw_fighter_hit(sw_fighter *fighter, const sw_hit *hit)
{
    if (!sw_target_equal(hit->target, sw_target_of_entity(fighter->entity))) {
        return false;
    }
    sw_combatant *combatant = sw_fighter_combatant(fighter);
    combatant->events.hurt = "hurt";
    combatant->events.died = "died";
    combatant->grace_seconds = MERCY_SECONDS;
    if (sw_battle_hit(fighter->battle, hit).taken > 0 && !hit->lingering) {
        fighter->flinch = (sw_playback){"hit", .fade = FLINCH_FADE};
    }
    return true;
}

sw_ragdoll sw_fighter_collapse(sw_fighter *fighter, sw_vec3 velocity, sw_color tint)
{
    sw_ragdoll_desc corpse = {fighter->model, sw_fighter_actor(fighter), .velocity = velocity};
    corpse.actor.tint = tint;
    sw_world_despawn(fighter->battle->world, fighter->entity);
    return fighter->battle->ragdolls && fighter->model
               ? sw_ragdolls_spawn(fighter->battle->ragdolls, &corpse)
               : (sw_ragdoll){0};
}
