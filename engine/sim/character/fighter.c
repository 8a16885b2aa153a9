/* What a fighter does to the battle round it. */
#include "sim/battle/private.h"

#include <swarf/pose.h>

#include "sim/character/gait.h"

#define HAND_HEIGHT 1.1f
#define HAND_REACH 0.3f /* inside the capsule, so that no shot starts in a wall */
#define SIGHT_RANGE 100.0f
#define HARD_LANDING 4.0f
#define DASH_SAFETY 0.08f /* seconds of shield beyond the dash itself */
#define MERCY_SECONDS 0.3f

sw_health *sw_fighter_health(const sw_fighter *self)
{
    return sw_health_of(self->battle, self->entity);
}

sw_combatant *sw_fighter_combatant(const sw_fighter *self)
{
    return sw_combatant_of(self->battle, self->entity);
}

sw_caster *sw_fighter_caster(const sw_fighter *self)
{
    return sw_caster_of(self->battle, self->entity);
}

bool sw_fighter_alive(const sw_fighter *self)
{
    return sw_fighter_health(self)->value > 0;
}

sw_vec3 sw_fighter_point(const sw_fighter *self, float share)
{
    return sw_vec3_raise(self->motor.position, self->desc.height * share);
}

sw_vec3 sw_fighter_joint(const sw_fighter *self, int joint, const char *clip, float time)
{
    if (!self->model || joint < 0 || joint >= self->model->joint_count) {
        return sw_fighter_point(self, 0.5f);
    }
    sw_mat4 matrix = sw_pose_joint_matrix(self->model, sw_model_find_clip(self->model, clip), time,
                                          false, joint);
    sw_vec3 local = glms_quat_rotatev(sw_quat_facing(self->yaw, 0), glms_vec3(matrix.col[3]));
    return sw_vec3_along(self->motor.position, local, self->desc.scale);
}

bool sw_fighter_passes(const sw_fighter *self, float moment)
{
    return self->act.previous < moment && self->act.time >= moment;
}

bool sw_fighter_done(const sw_fighter *self)
{
    return self->act.time >= self->act.seconds;
}

static void move_entity(const sw_fighter *self)
{
    sw_transform *place = sw_world_transform(self->battle->world, self->entity);
    if (place) {
        *place = (sw_transform){self->motor.position, sw_quat_facing(self->yaw, 0)};
    }
}

void sw_fighter_place(sw_fighter *self, sw_vec3 at, float yaw)
{
    self->motor.position = at;
    self->motor.velocity = self->knock = glms_vec3_zero();
    self->motor.grounded = self->desc.on_navmesh;
    self->yaw = yaw;
    self->leap_left = 0;
    self->cuts++;
    move_entity(self);
}

static void begin_dash(sw_fighter *self)
{
    sw_vec3 way = glms_vec3_normalize(self->motor.velocity);
    sw_vec3 middle = sw_fighter_point(self, 0.5f);
    sw_health *health = sw_fighter_health(self);
    health->shield = fmaxf(health->shield, self->desc.dash_seconds + DASH_SAFETY);
    sw_sim_emit(self->battle->sim,
                &(sw_event){"dash", self->motor.position, way, .actor = self->entity.id});
    sw_items_react(self->battle, self->entity,
                   &(sw_occasion){SW_ON_DASH, .from = middle, .at = glms_vec3_add(middle, way)});
}

uint32_t sw_fighter_move(sw_fighter *self, const sw_intent *intent)
{
    sw_motor *motor = &self->motor;
    sw_vec3 *push = &sw_fighter_combatant(self)->push;
    self->knock = glms_vec3_add(self->knock, sw_vec3_flat(*push));
    motor->velocity.y += self->desc.on_navmesh ? 0 : push->y;
    *push = glms_vec3_zero();

    uint32_t feats = sw_fighter_advance(self, intent);
    move_entity(self);
    if (feats & SW_DASHED) {
        begin_dash(self);
    }
    if (feats & SW_JUMPED) {
        sw_battle_emit(self->battle, "jump", motor->position, 0);
    }
    if (motor->landing_speed > HARD_LANDING) {
        sw_battle_emit(self->battle, "land", motor->position, motor->landing_speed);
    }
    sw_fighter_animate(self, glms_vec3_norm(intent->move));
    return feats;
}

void sw_fighter_tick(sw_fighter *self, const sw_command *command, bool jump)
{
    sw_intent intent = sw_fighter_obey(self, command);
    intent.jump = jump;
    sw_fighter_move(self, &intent);
}

sw_readiness sw_fighter_cast(sw_fighter *self, int slot, sw_vec3 from, sw_vec3 at)
{
    sw_readiness readiness = sw_fighter_alive(self) ? sw_abilities_use(self->battle->abilities,
                                                                       self->entity, slot, from, at)
                                                    : SW_NO_ABILITY;
    if (readiness == SW_READY) {
        sw_occasion use = {SW_ON_USE, sw_fighter_caster(self)->slots[slot].traits, from, at};
        sw_items_react(self->battle, self->entity, &use);
    }
    return readiness;
}

sw_readiness sw_fighter_use(sw_fighter *self, int slot, float height, float shoulder)
{
    sw_vec3 feet = self->motor.position;
    sw_vec3 forward = sw_vec3_forward(self->yaw, self->pitch);
    sw_vec3 head = sw_vec3_raise(feet, height);
    sw_vec3 eye = sw_vec3_along(head, sw_vec3_right(self->yaw), shoulder);
    if (!sw_physics_sees(self->battle->physics, head, eye)) {
        eye = head;
    }
    sw_vec3 at = sw_battle_aim(self->battle, eye, sw_vec3_along(eye, forward, SIGHT_RANGE),
                               ~self->desc.team);
    return sw_fighter_cast(
        self, slot, sw_vec3_along(sw_vec3_raise(feet, HAND_HEIGHT), forward, HAND_REACH), at);
}

bool sw_fighter_hit(sw_fighter *self, const sw_hit *hit)
{
    if (!sw_target_equal(hit->target, sw_target_of_entity(self->entity))) {
        return false;
    }
    sw_combatant *combatant = sw_fighter_combatant(self);
    combatant->events.hurt = "hurt";
    combatant->events.died = "died";
    combatant->grace_seconds = MERCY_SECONDS;
    sw_battle_hit(self->battle, hit);
    return true;
}

sw_ragdoll sw_fighter_collapse(sw_fighter *self, sw_vec3 velocity, sw_color tint)
{
    sw_ragdoll_desc corpse = {self->model, sw_fighter_actor(self), .velocity = velocity};
    corpse.actor.tint = tint;
    sw_world_despawn(self->battle->world, self->entity);
    return self->battle->ragdolls && self->model
               ? sw_ragdolls_spawn(self->battle->ragdolls, &corpse)
               : (sw_ragdoll){0};
}
