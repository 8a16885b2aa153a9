/* The one way in which characters move. It changes nothing but the fighter that it is given. */
#include "sim/battle/private.h"

#include "sim/physics/pieces.h"
#include "sim/players.h"

#define PARTING 0.4f /* the share of an overlap that two undo in a tick */
/* Metres a second at which two players part. Each sees the other late, and cannot foresee it. */
#define PLAYERS_PARTING 0.5f
#define AIR_DRAG 0.35f /* of a knock-back's drag on the ground */
#define FASTEST_KNOCK 30.0f
#define SLOWEST_KNOCK 0.05f
#define DEAD_ZONE 0.1f
#define LEAP_SPEED 8.0f
#define LEAP_GRAVITY 20.0f
#define HURDLE_PROBE 0.25f /* the radius of what feels for something to leap over */
#define HURDLE_ROOM 1.35f  /* the arc's height, in those of that thing */
#define LEAP_HANG 0.2f     /* seconds, so that it clears the edge */

static float speed_of(const sw_fighter *fighter)
{
    const sw_combatant *combatant = sw_fighter_combatant(fighter);
    return fighter->desc.speed * fmaxf(1 + combatant->stats[SW_STAT_SPEED] + fighter->haste, 0) *
           sw_combatant_pace(combatant);
}

/* Returns by how much something in the middle of its leap stands above both ends. */
static float hurdle(const sw_fighter *fighter)
{
    sw_vec3 middle = glms_vec3_center(fighter->leap_from, fighter->way.landing);
    middle.y = fmaxf(fighter->leap_from.y, fighter->way.landing.y);
    sw_cast down = {sw_vec3_raise(middle, fighter->desc.height), middle, HURDLE_PROBE};
    sw_cast_hit top;
    return sw_physics_cast(fighter->battle->physics, &down, &top) ? fmaxf(top.point.y - middle.y, 0)
                                                                  : 0;
}

static float leap_seconds(const sw_fighter *fighter)
{
    float height = fabsf(fighter->way.landing.y - fighter->leap_from.y);
    float seconds = LEAP_HANG + sqrtf(2 * height / LEAP_GRAVITY) +
                    sw_vec3_ground_distance(fighter->leap_from, fighter->way.landing) / LEAP_SPEED;
    return fmaxf(seconds, sqrtf(8 * HURDLE_ROOM * hurdle(fighter) / LEAP_GRAVITY));
}

sw_vec3 sw_fighter_route(sw_fighter *fighter, sw_vec3 goal)
{
    float distance = speed_of(fighter) * SW_TICK;
    if (!fighter->battle->nav || fighter->leap_left > 0 || !(distance > 0)) {
        return glms_vec3_zero();
    }
    const char *outer = sw_sim_spend(fighter->battle->sim, "paths");
    sw_vec3 step =
        sw_nav_follow(fighter->battle->nav, &fighter->way, fighter->motor.position, goal, distance);
    sw_sim_spend(fighter->battle->sim, outer);
    if (fighter->way.leap && fighter->motor.grounded) {
        fighter->leap_from = fighter->motor.position;
        fighter->leap_left = leap_seconds(fighter);
    }
    return glms_vec3_divs(step, distance);
}

/* Follows the arc that gravity would give. Its link was made where there is room for that. */
static void leap(sw_fighter *fighter)
{
    sw_motor *motor = &fighter->motor;
    float seconds = leap_seconds(fighter);
    fighter->leap_left = glm_clamp(fighter->leap_left - SW_TICK, 0, seconds);
    sw_vec3 way = glms_vec3_sub(fighter->way.landing, fighter->leap_from);
    float left = fighter->leap_left;
    motor->position = sw_vec3_raise(sw_vec3_along(fighter->way.landing, way, -left / seconds),
                                    LEAP_GRAVITY * left * (seconds - left) / 2);
    motor->velocity =
        sw_vec3_raise(glms_vec3_divs(way, seconds), LEAP_GRAVITY * (left - seconds / 2));
    motor->grounded = fighter->leap_left == 0;
    motor->landing_speed = motor->grounded ? fmaxf(-motor->velocity.y, 0) : 0;
    motor->velocity.y = motor->grounded ? 0 : motor->velocity.y;
    sw_fighter_turn(fighter, motor->velocity, fighter->desc.turn_rate);
}

/* Returns the step that takes it out of those it overlaps. That is soft, so no doorway can jam. */
static sw_vec3 give_way(const sw_fighter *fighter)
{
    const sw_battle *battle = fighter->battle;
    const sw_combatant *own = sw_fighter_combatant(fighter);
    sw_vec3 step = {0};
    if (own->mass <= 0 || own->ghost || own->dead || fighter->dash_left > 0) {
        return step;
    }
    SW_EACH (const sw_combatant, other, battle->combatants) {
        if (other == own || other->mass <= fighter->desc.firmness || other->ghost || other->dead) {
            continue;
        }
        sw_entity entity = sw_store_owner(battle->combatants, other);
        sw_vec3 there = sw_battle_position(battle, entity);
        float overlap =
            own->radius + other->radius - glms_vec3_distance(fighter->motor.position, there);
        if (overlap > 0) {
            sw_vec3 away =
                glms_vec3_normalize(sw_vec3_flat(glms_vec3_sub(fighter->motor.position, there)));
            away = glms_vec3_eq(away, 0) ? sw_vec3_forward((float)fighter->entity.id, 0) : away;
            float metres = overlap * PARTING * other->mass / (other->mass + own->mass);
            bool players = sw_sim_player_of(battle->sim, entity.id) >= 0 &&
                           sw_sim_player_of(battle->sim, fighter->entity.id) >= 0;
            step = sw_vec3_along(step, away,
                                 players ? fminf(metres, PLAYERS_PARTING * SW_TICK) : metres);
        }
    }
    return step;
}

/* Moves by the legs' velocity and `extra`, which the motor does not keep. */
static void travel(sw_fighter *fighter, sw_vec3 extra)
{
    sw_motor *motor = &fighter->motor;
    sw_vec3 legs = sw_vec3_flat(motor->velocity);
    motor->velocity = glms_vec3_add(motor->velocity, extra);
    if (fighter->desc.on_navmesh && fighter->battle->nav && !sw_movers_hold(fighter)) {
        if (!glms_vec3_eq(motor->velocity, 0)) {
            motor->position = sw_nav_move(fighter->battle->nav, motor->position,
                                          glms_vec3_scale(motor->velocity, SW_TICK));
        }
        motor->velocity = legs;
        motor->grounded = true;
        motor->ground = (sw_body){0};
        motor->landing_speed = 0;
        return;
    }
    sw_motor_move(motor, fighter->battle->physics);
    if (!glms_vec3_eq(extra, 0)) {
        sw_vec3 wall = glms_vec3_normalize(sw_vec3_flat(motor->wall_normal));
        legs = motor->hit_wall ? sw_slide_along(legs, wall) : legs;
        motor->velocity = sw_vec3_raise(legs, motor->velocity.y);
    }
}

static uint32_t use_legs(sw_fighter *fighter, const sw_intent *intent)
{
    const sw_fighter_desc *desc = &fighter->desc;
    sw_motor *motor = &fighter->motor;
    uint32_t feats = 0;
    if (intent->dash && fighter->dash_wait <= 0 && fighter->dash_left <= 0) {
        sw_vec3 way = glms_vec3_norm(intent->move) > DEAD_ZONE ? glms_vec3_normalize(intent->move)
                                                               : sw_vec3_forward(fighter->yaw, 0);
        motor->velocity = glms_vec3_scale(
            way, desc->dash_speed * sw_combatant_pace(sw_fighter_combatant(fighter)));
        fighter->knock = glms_vec3_zero();
        fighter->dash_left = desc->dash_seconds;
        fighter->dash_wait = desc->dash_cooldown;
        feats |= SW_DASHED;
    }
    if (fighter->dash_left <= 0) {
        float grip = motor->grounded ? desc->acceleration : desc->air_acceleration;
        sw_vec3 wish =
            sw_vec3_raise(glms_vec3_scale(intent->move, speed_of(fighter)), motor->velocity.y);
        motor->velocity = sw_vec3_approach(motor->velocity, wish, grip * SW_TICK);
    }
    if (!desc->on_navmesh && sw_jump_tick(&fighter->jump, intent->jump, motor->grounded)) {
        motor->velocity.y = desc->jump_speed;
        feats |= SW_JUMPED;
    }
    return feats;
}

static void run_timers(sw_fighter *fighter)
{
    const sw_combatant *combatant = sw_fighter_combatant(fighter);
    bool was_dashing = fighter->dash_left > 0;
    fighter->act.previous = fighter->act.time;
    fighter->act.time += SW_TICK * (1 + fighter->haste) * sw_combatant_pace(combatant);
    fighter->dash_left = fmaxf(fighter->dash_left - SW_TICK, 0);
    fighter->dash_wait =
        fmaxf(fighter->dash_wait - SW_TICK * (1 + combatant->stats[SW_STAT_DASH_RATE]), 0);
    fighter->motor.weightless &= !was_dashing;
}

/* Turns it as its act's clip does in this tick, and returns the step that the clip takes. */
static sw_vec3 follow_act(sw_fighter *fighter)
{
    const sw_act *act = &fighter->act;
    if (act->root_motion == 0) {
        return glms_vec3_zero();
    }
    sw_playback before = sw_act_playback(act, act->previous);
    sw_playback now = sw_act_playback(act, act->time);
    sw_root_motion motion = sw_playback_root_motion(fighter->model, &before, &now);
    sw_vec3 step = glms_quat_rotatev(sw_quat_facing(fighter->yaw, 0), motion.step);
    fighter->yaw = sw_angle_wrap(fighter->yaw + motion.yaw);
    return glms_vec3_scale(step, act->root_motion * fighter->desc.scale);
}

uint32_t sw_fighter_advance(sw_fighter *fighter, const sw_intent *intent)
{
    sw_intent heeded = sw_fighter_alive(fighter) ? *intent : (sw_intent){.step = intent->step};
    run_timers(fighter);
    if (fighter->leap_left > 0) {
        leap(fighter);
        return 0;
    }
    heeded.step = glms_vec3_add(heeded.step, follow_act(fighter));
    sw_fighter_turn(fighter, heeded.face, fighter->desc.turn_rate);
    uint32_t feats = use_legs(fighter, &heeded);
    fighter->motor.weightless |= fighter->dash_left > 0;
    fighter->knock = sw_vec3_limit(fighter->knock, FASTEST_KNOCK);
    sw_vec3 step = sw_vec3_flat(glms_vec3_add(heeded.step, give_way(fighter)));
    travel(fighter, sw_vec3_along(fighter->knock, step, SW_TICK_RATE));
    float drag = fighter->desc.knock_drag * (fighter->motor.grounded ? 1 : AIR_DRAG);
    bool spent = glms_vec3_norm(fighter->knock) < SLOWEST_KNOCK;
    fighter->knock = glms_vec3_scale(fighter->knock, spent ? 0 : fmaxf(1 - drag * SW_TICK, 0));
    return feats;
}

void sw_fighter_turn(sw_fighter *fighter, sw_vec3 direction, float rate)
{
    if (direction.x != 0 || direction.z != 0) {
        fighter->yaw = sw_angle_approach(fighter->yaw, sw_vec3_yaw(direction), rate * SW_TICK);
    }
}

sw_vec3 sw_fighter_towards(const sw_fighter *fighter, sw_vec3 point)
{
    sw_vec3 offset = sw_vec3_flat(glms_vec3_sub(point, fighter->motor.position));
    return glms_vec3_norm(offset) > DEAD_ZONE ? glms_vec3_normalize(offset)
                                              : sw_vec3_forward(fighter->yaw, 0);
}

sw_intent sw_fighter_obey(sw_fighter *fighter, const sw_command *command)
{
    int player = sw_int_clamp(fighter->desc.player, 0, SW_MAX_PLAYERS - 1);
    sw_sim_rehearsal(fighter->battle->sim)->obeying[player] = fighter;
    if (sw_fighter_alive(fighter)) {
        fighter->yaw = sw_command_yaw(command);
        fighter->pitch = sw_command_pitch(command);
    }
    return (sw_intent){.move = sw_command_move(command, fighter->yaw)};
}
