/* How a fighter shows: its clips, and its actor. */
#include "sim/battle/private.h"

#define STILL_SPEED 0.3f
#define HIP_TURN_RATE 14.0f
#define BEARING_RATE 9.0f
#define REVERSAL 2.0f /* radians: the view fades to such a way, not round by the side */
#define FLINCH_WEIGHT 0.6f
#define LEAST_TWIST 0.01f
#define GAIT_EASING 0.2f /* the share of a change of speed that the blend follows in a tick */

static const char SPINE[] = "spine";

/* Returns zero for a clip that the model lacks. */
static float length_of(const sw_fighter *fighter, const char *name)
{
    const sw_model_clip *clip =
        fighter->model && name ? sw_model_find_clip(fighter->model, name) : NULL;
    return clip ? fmaxf(clip->seconds, SW_TICK) : 0;
}

/* Returns how many of the metres that the gait's clips go make one of the fighter's. */
static float gait_scale(const sw_fighter *fighter, const sw_model_blend *gait)
{
    const sw_model_clip *run = &fighter->model->clips[gait->clips[0]];
    float said =
        run->cycles > 0 ? fighter->desc.gait : sw_float_or(fighter->desc.gait, fighter->desc.speed);
    return (said > 0 ? glms_vec3_norm(run->velocity) / said : 1) / fighter->desc.scale;
}

/* Returns how far its hips must turn from the aim, for the feet to go the way that it does. */
static float play_gait(sw_fighter *fighter, const sw_model_blend *gait)
{
    sw_playback *legs = &fighter->legs;
    float speed = glms_vec3_norm(fighter->motor.velocity) * gait_scale(fighter, gait);
    float bearing = sw_angle_wrap(sw_vec3_yaw(fighter->motor.velocity) - fighter->yaw);
    if (!sw_names_equal(legs->clip, SW_GAIT)) {
        return sw_playback_travel(legs, fighter->model, SW_GAIT, speed, bearing);
    }
    /* The mix of clips changes gently, but they keep pace with the ground at once. */
    float before = legs->time;
    float eased = glm_lerp(legs->speed, speed, GAIT_EASING);
    if (fabsf(sw_angle_wrap(bearing - legs->bearing)) < REVERSAL) {
        bearing = sw_angle_approach(legs->bearing, bearing, BEARING_RATE * SW_TICK);
    }
    float twist = sw_playback_travel(legs, fighter->model, SW_GAIT, eased, bearing);
    legs->time = before + (eased > 0 ? (legs->time - before) * speed / eased : 0);
    return twist;
}

/* Returns the same. */
static float run(sw_fighter *fighter)
{
    const sw_fighter_desc *desc = &fighter->desc;
    const sw_model_blend *gait = sw_model_find_blend(fighter->model, SW_GAIT);
    if (!gait) {
        float made_for = sw_float_or(desc->gait, desc->speed) * desc->scale;
        sw_playback_loop(&fighter->legs, "run", glms_vec3_norm(fighter->motor.velocity) / made_for);
        return 0;
    }
    float twist = play_gait(fighter, gait);
    return fabsf(twist) > LEAST_TWIST && sw_model_find_joint(fighter->model, SPINE) >= 0 ? twist
                                                                                         : 0;
}

static void count_strides(sw_fighter *fighter)
{
    float before = fighter->strides;
    float metres = glms_vec3_norm(fighter->motor.velocity) * SW_TICK;
    fighter->strides = fmodf(before + metres / fighter->desc.stride, 2);
    if (floorf(fighter->strides) != floorf(before)) {
        sw_party_emit(fighter->battle, fighter->entity, "step", fighter->motor.position, 0);
    }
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

sw_playback sw_act_playback(const sw_act *act, float time)
{
    return (sw_playback){act->clip, act->from + time * sw_float_or(act->rate, 1),
                         .fade = act->fade};
}

static void animate_legs(sw_fighter *fighter)
{
    const sw_model *model = fighter->model;
    bool still = glms_vec3_norm(fighter->motor.velocity) < STILL_SPEED * fighter->desc.scale;
    const char *clip = interruption(fighter, still);
    float twist = 0;
    if (fighter->act.clip) {
        fighter->legs = sw_act_playback(&fighter->act, fighter->act.time);
    } else if (length_of(fighter, clip) > 0) {
        sw_playback_once(&fighter->legs, clip);
        fighter->legs.loop = sw_names_equal(clip, "fall");
    } else if (!model || (model->blend_count == 0 && length_of(fighter, fighter->idle) == 0 &&
                          length_of(fighter, "run") == 0)) {
        fighter->legs = (sw_playback){0}; /* a barrel has no clips */
    } else if (still || !fighter->motor.grounded) {
        sw_playback_loop(&fighter->legs, fighter->idle, 1);
    } else {
        twist = run(fighter);
    }
    /* The hips keep up with any turn of the aim, and ease only into and out of their twist. */
    fighter->twist = sw_float_approach(fighter->twist, twist, HIP_TURN_RATE * SW_TICK);
    if (fighter->desc.stride > 0 && !still && !clip && !fighter->act.clip) {
        count_strides(fighter);
    }
}

/* Plays on a clip that is to be played once. Returns false when it has ended. */
static bool gesture(const sw_fighter *fighter, sw_playback *playback)
{
    bool playing = !playback->loop && playback->time < length_of(fighter, playback->clip) &&
                   sw_fighter_alive(fighter);
    playback->time += playing ? SW_TICK : 0;
    return playing;
}

static void emit_events(const sw_fighter *fighter, const sw_playback *before,
                        const sw_playback *now)
{
    sw_clip_events events = sw_playback_events(fighter->model, before, now);
    for (const char *name; (name = sw_clip_events_next(&events));) {
        sw_sim_emit(fighter->battle->sim,
                    &(sw_event){name, fighter->motor.position, sw_vec3_forward(fighter->yaw, 0),
                                .actor = fighter->entity.id});
    }
}

void sw_fighter_animate(sw_fighter *fighter)
{
    const sw_act *act = &fighter->act;
    sw_playback legs = act->clip ? sw_act_playback(act, act->previous) : fighter->legs;
    sw_playback arms = fighter->arms;
    animate_legs(fighter);
    if (!gesture(fighter, &fighter->arms)) {
        sw_playback_loop(&fighter->arms, sw_fighter_alive(fighter) ? fighter->hold : NULL, 1);
        fighter->arms = fighter->arms.clip ? fighter->arms : (sw_playback){0};
    }
    if (!gesture(fighter, &fighter->flinch)) {
        fighter->flinch = (sw_playback){0};
    }
    if (fighter->desc.clip_events) {
        emit_events(fighter, &legs, &fighter->legs);
        emit_events(fighter, &arms, &fighter->arms);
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
        .layers = {{length_of(fighter, fighter->flinch.clip) > 0 ? fighter->flinch
                                                                 : (sw_playback){0},
                    SPINE, FLINCH_WEIGHT, .additive = true}},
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
