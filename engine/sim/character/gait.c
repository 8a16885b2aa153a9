/* How a fighter shows: its clips, and its actor. */
#include "sim/battle/private.h"

#define STILL_SPEED 0.3f
#define WALK_GAIT 0.3f     /* of the run clip's speed: that for which the walks are made, ... */
#define FASTEST_WALK 0.52f /* ... and the most at which they are played */
#define HIP_TURN_RATE 14.0f

/* Returns zero for a clip that the model lacks. */
static float length_of(const sw_fighter *fighter, const char *name)
{
    const sw_model_clip *clip =
        fighter->model && name ? sw_model_find_clip(fighter->model, name) : NULL;
    return clip ? fmaxf(clip->seconds, SW_TICK) : 0;
}

/* Plays the gait that is nearest to the way it moves. Returns how far its hips must turn from the
 * aim to make up the rest. */
static float play_gait(sw_fighter *fighter, float effort)
{
    static const char *const gaits[2][4] = {{"run", "strafe_left", "run_back", "strafe_right"},
                                            {"walk", "walk_left", "walk_back", "walk_right"}};
    float made_for = fighter->desc.gait * fighter->desc.scale;
    float speed = glms_vec3_norm(fighter->motor.velocity);
    bool walking = fmaxf(speed, effort * fighter->desc.speed) < FASTEST_WALK * fighter->desc.gait &&
                   length_of(fighter, "walk") > 0;
    float bearing = sw_angle_wrap(sw_vec3_yaw(fighter->motor.velocity) - fighter->yaw);
    /* Diagonals lean to the forward and backward gaits, so they never flicker between two. */
    bool sideways = fabsf(fabsf(bearing) - SW_PI / 2) < SW_PI / 6;
    int quarter = sideways ? (bearing > 0 ? 1 : 3) : (fabsf(bearing) < SW_PI / 2 ? 0 : 2);
    quarter = length_of(fighter, gaits[walking][quarter]) > 0 ? quarter : 0;
    sw_playback_loop(&fighter->legs, gaits[walking][quarter],
                     speed / (made_for * (walking ? WALK_GAIT : 1)));
    if (fighter->desc.stride > 0) {
        float before = fighter->strides;
        fighter->strides = fmodf(before + speed * SW_TICK / fighter->desc.stride, 2);
        if (floorf(fighter->strides) != floorf(before)) {
            sw_battle_emit(fighter->battle, "step", fighter->motor.position, 0);
        }
    }
    bool twists = !walking && length_of(fighter, "strafe_left") > 0;
    return twists ? sw_angle_wrap(bearing - (float)quarter * SW_PI / 2) : 0;
}

/* Returns the clip of whatever keeps it from running or standing, or NULL. */
static const char *interruption(const sw_fighter *fighter, bool still)
{
    const sw_motor *motor = &fighter->motor;
    if (!sw_fighter_alive(fighter)) {
        return "die";
    }
    if (fighter->dash_left > 0) {
        return "dash";
    }
    if (!motor->grounded) {
        return motor->velocity.y > 0 ? "jump" : "fall";
    }
    bool landing = motor->landing_speed > 0 || (sw_names_equal(fighter->legs.clip, "land") &&
                                                fighter->legs.time < length_of(fighter, "land"));
    return landing && still ? "land" : NULL;
}

void sw_fighter_animate(sw_fighter *fighter, float effort)
{
    const sw_act *act = &fighter->act;
    bool still = glms_vec3_norm(fighter->motor.velocity) < STILL_SPEED * fighter->desc.scale;
    const char *clip = interruption(fighter, still);
    float twist = 0;
    if (act->clip) {
        fighter->legs = (sw_playback){act->clip, act->from + act->time * sw_float_or(act->rate, 1),
                                      .fade = act->fade};
    } else if (length_of(fighter, clip) > 0) {
        sw_playback_once(&fighter->legs, clip);
        fighter->legs.loop = sw_names_equal(clip, "fall");
    } else if (length_of(fighter, fighter->idle) == 0 && length_of(fighter, "run") == 0) {
        fighter->legs = (sw_playback){0}; /* a barrel has no clips */
    } else if (still || !fighter->motor.grounded) {
        sw_playback_loop(&fighter->legs, fighter->idle, 1);
    } else {
        twist = play_gait(fighter, effort);
    }
    /* The hips keep up with any turn of the aim, and ease only into and out of their twist. */
    fighter->twist = sw_float_approach(fighter->twist, twist, HIP_TURN_RATE * SW_TICK);

    bool gesturing =
        !fighter->arms.loop && fighter->arms.time < length_of(fighter, fighter->arms.clip);
    if (!sw_fighter_alive(fighter) || (!gesturing && !fighter->hold)) {
        fighter->arms = (sw_playback){0};
    } else if (gesturing) {
        fighter->arms.time += SW_TICK;
    } else {
        sw_playback_loop(&fighter->arms, fighter->hold, 1);
    }
}

sw_actor sw_fighter_actor(const sw_fighter *fighter)
{
    return (sw_actor){
        .id = fighter->entity.id,
        .model = fighter->desc.model,
        .position = fighter->motor.position,
        .rotation = sw_quat_facing(fighter->yaw + fighter->twist, 0),
        .scale = glms_vec3_broadcast(fighter->desc.scale),
        .base = fighter->legs,
        .upper = fighter->arms,
        .aim_yaw = -fighter->twist,
        .aim_pitch = fighter->arms.clip ? fighter->pitch : 0,
    };
}

void sw_fighter_show(const sw_fighter *fighter, const sw_actor *actor, sw_snapshot *out)
{
    sw_combatant_show(fighter->battle, actor, out);
    if (fighter->desc.held) {
        sw_snapshot_add_actor(out,
                              &(sw_actor){sw_actor_id(actor->id, "held", 0), fighter->desc.held,
                                          .parent = actor->id, .joint = "grip.R"});
    }
    sw_motor_debug(&fighter->motor, out);
    if (!glms_vec3_eq(fighter->motor.velocity, 0)) {
        sw_nav_follower_debug(&fighter->way, fighter->motor.position, out);
    }
}

void sw_fighter_focus(const sw_fighter *fighter, sw_snapshot *out)
{
    out->focus.actor = fighter->entity.id;
    out->focus.position = fighter->motor.position;
    out->focus.yaw = fighter->yaw;
    out->focus.pitch = fighter->pitch;
    /* A new entity is a teleport too. */
    out->focus.cut = fighter->entity.id + fighter->cuts;
}

void sw_fighter_snapshot(const sw_fighter *fighter, sw_snapshot *out)
{
    if (!out->focus.actor && out->player == fighter->desc.player) {
        sw_fighter_focus(fighter, out);
    }
    sw_actor actor = sw_fighter_actor(fighter);
    sw_fighter_show(fighter, &actor, out);
}
