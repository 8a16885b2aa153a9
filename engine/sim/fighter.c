#include <swarf/fighter.h>

#define RADIUS 0.4f
#define HEIGHT 1.8f
#define HAND_HEIGHT 1.1f
#define HAND_REACH 0.3f /* inside the capsule, so that no shot starts in a wall */
#define SIGHT_RANGE 100.0f
#define ACCELERATION 60.0f
#define STILL_SPEED 0.6f
#define HARD_LANDING 4.0f
#define MERCY_SECONDS 0.3f
#define HELD_ACTORS 0x80000000u

static bool arm(sw_fighter *fighter, sw_error *error)
{
    sw_abilities *abilities = fighter->battle->abilities;
    sw_caster *caster = sw_abilities_add_caster(abilities, fighter->entity, fighter->desc.team);
    for (int slot = 0; slot < SW_CASTER_SLOTS; slot++) {
        const char *name = fighter->desc.abilities[slot];
        caster->slots[slot].ability = name ? sw_abilities_find(abilities, name) : NULL;
        if (name && !caster->slots[slot].ability) {
            return sw_error_set(error, "the book of abilities lacks \"%s\"", name);
        }
    }
    return true;
}

bool sw_fighter_spawn(sw_fighter *fighter, sw_battle *battle, const sw_fighter_desc *desc,
                      sw_error *error)
{
    if (!desc->team) {
        return sw_error_set(error,
                            "a fighter needs a team, such as 1 << 0, or nothing could hit it");
    }
    sw_content *content = sw_sim_content(battle->sim);
    if (!sw_content_model(content, desc->model, error) ||
        (desc->held && !sw_content_model(content, desc->held, error))) {
        return false;
    }
    *fighter = (sw_fighter){.battle = battle, .desc = *desc};
    fighter->desc.speed = sw_float_or(desc->speed, 7);
    fighter->desc.jump_speed = sw_float_or(desc->jump_speed, 8);
    const sw_model_entity *start = sw_model_next_entity(battle->level, "player_start", NULL);
    if (start) {
        fighter->motor.position = start->position;
        fighter->yaw = start->yaw;
    }
    fighter->entity = sw_world_spawn(battle->world, (sw_transform){fighter->motor.position});
    if (!fighter->entity.id) {
        return sw_error_set(error, "the world has no room for a fighter");
    }
    sw_health_add(battle->healths, fighter->entity, sw_float_or(desc->health, 100));
    sw_targets_add(battle->targets, fighter->entity,
                   &(sw_hurtbox){desc->team, RADIUS, RADIUS, HEIGHT - RADIUS});
    sw_playback_loop(&fighter->legs, "idle", 1);
    return arm(fighter, error);
}

sw_health *sw_fighter_health(const sw_fighter *fighter)
{
    return sw_store_get(fighter->battle->healths, fighter->entity);
}

static bool is_alive(const sw_fighter *fighter)
{
    return sw_fighter_health(fighter)->value > 0;
}

static const char *gait_of(const sw_fighter *fighter)
{
    float bearing = sw_angle_wrap(sw_vec3_yaw(fighter->motor.velocity) - fighter->yaw);
    /* Diagonals lean to the forward and backward gaits, so they never flicker between two. */
    if (fabsf(fabsf(bearing) - SW_PI / 2) < SW_PI / 6) {
        return bearing > 0 ? "strafe_left" : "strafe_right";
    }
    return fabsf(bearing) < SW_PI / 2 ? "run" : "run_back";
}

static void animate(sw_fighter *fighter)
{
    const sw_motor *motor = &fighter->motor;
    float speed = glms_vec3_norm(motor->velocity);
    if (!is_alive(fighter)) {
        sw_playback_once(&fighter->legs, "die");
    } else if (!motor->grounded && motor->velocity.y > 0) {
        sw_playback_once(&fighter->legs, "jump");
    } else if (!motor->grounded) {
        sw_playback_loop(&fighter->legs, "fall", 1);
    } else if (speed > STILL_SPEED) {
        sw_playback_loop(&fighter->legs, gait_of(fighter), speed / fighter->desc.speed);
    } else {
        sw_playback_loop(&fighter->legs, "idle", 1);
    }
}

void sw_fighter_tick(sw_fighter *fighter, const sw_command *command, bool jump)
{
    sw_motor *motor = &fighter->motor;
    sw_vec3 wish = glms_vec3_zero();
    if (is_alive(fighter)) {
        fighter->yaw = sw_command_yaw(command);
        fighter->pitch = sw_command_pitch(command);
        wish = glms_vec3_scale(sw_command_move(command, fighter->yaw), fighter->desc.speed);
    }
    wish.y = motor->velocity.y;
    motor->velocity = sw_vec3_approach(motor->velocity, wish, ACCELERATION * SW_TICK);
    if (sw_jump_tick(&fighter->jump, jump && is_alive(fighter), motor->grounded)) {
        motor->velocity.y = fighter->desc.jump_speed;
        sw_battle_emit(fighter->battle, "jump", motor->position, 0);
    }
    sw_motor_move(motor, fighter->battle->physics);
    if (motor->landing_speed > HARD_LANDING) {
        sw_battle_emit(fighter->battle, "land", motor->position, motor->landing_speed);
    }
    *sw_world_transform(fighter->battle->world, fighter->entity) =
        (sw_transform){motor->position, sw_quat_facing(fighter->yaw, 0)};
    animate(fighter);
}

sw_readiness sw_fighter_use(sw_fighter *fighter, int slot, float height, float shoulder)
{
    if (!is_alive(fighter)) {
        return SW_NO_ABILITY;
    }
    sw_battle *battle = fighter->battle;
    sw_vec3 feet = fighter->motor.position;
    sw_vec3 forward = sw_vec3_forward(fighter->yaw, fighter->pitch);
    sw_vec3 head = sw_vec3_raise(feet, height);
    sw_vec3 eye = sw_vec3_along(head, sw_vec3_right(fighter->yaw), shoulder);
    if (!sw_physics_sees(battle->physics, head, eye)) {
        eye = head;
    }
    sw_vec3 at =
        sw_battle_aim(battle, eye, sw_vec3_along(eye, forward, SIGHT_RANGE), ~fighter->desc.team);
    sw_vec3 hand = sw_vec3_along(sw_vec3_raise(feet, HAND_HEIGHT), forward, HAND_REACH);
    return sw_abilities_use(battle->abilities, fighter->entity, slot, hand, at);
}

bool sw_fighter_hit(sw_fighter *fighter, const sw_hit *hit)
{
    if (!sw_target_equal(hit->target, sw_target_of_entity(fighter->entity))) {
        return false;
    }
    if (is_alive(fighter) && sw_fighter_health(fighter)->shield <= 0) {
        fighter->motor.velocity = glms_vec3_add(fighter->motor.velocity, hit->push);
    }
    float damage = sw_health_hurt(sw_fighter_health(fighter), hit->damage);
    if (damage == 0) {
        return true;
    }
    sw_fighter_health(fighter)->shield = MERCY_SECONDS;
    sw_event event = {.name = "hurt",
                      .position = hit->point,
                      .direction = sw_vec3_direction(fighter->motor.position, hit->source),
                      .value = damage,
                      .actor = fighter->entity.id};
    sw_sim_emit(fighter->battle->sim, &event);
    if (!is_alive(fighter)) {
        event.name = "died";
        sw_sim_emit(fighter->battle->sim, &event);
    }
    return true;
}

void sw_fighter_snapshot(const sw_fighter *fighter, sw_snapshot *out)
{
    uint32_t id = fighter->entity.id;
    bool aiming = fighter->desc.held && is_alive(fighter);
    if (!out->focus.actor) {
        out->focus = (sw_focus){id, fighter->motor.position, fighter->yaw, fighter->pitch};
    }
    sw_snapshot_add_actor(out, &(sw_actor){
                                   .id = id,
                                   .model = fighter->desc.model,
                                   .position = fighter->motor.position,
                                   .rotation = sw_quat_facing(fighter->yaw, 0),
                                   .base = fighter->legs,
                                   .upper = {.clip = aiming ? "aim" : NULL},
                                   .aim_pitch = aiming ? fighter->pitch : 0,
                                   .tint = sw_health_tint(sw_fighter_health(fighter)),
                               });
    if (fighter->desc.held) {
        sw_snapshot_add_actor(out, &(sw_actor){HELD_ACTORS + id, fighter->desc.held, .parent = id,
                                               .joint = "grip.R"});
    }
    sw_motor_debug(&fighter->motor, out);
}

void sw_fighter_hash(const sw_fighter *fighter, sw_state_hash *out)
{
    sw_hash *hash = sw_state_hash_part(out, "fighters");
    sw_motor_hash(&fighter->motor, hash);
    SW_HASH(hash, fighter->jump.coyote, fighter->jump.buffer, fighter->yaw, fighter->pitch);
}
