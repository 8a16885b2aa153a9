/* How a fighter shows: its clips, and its actor. */
#include "sim/character/gait.h"

#include <swarf/names.h>

#define STILL_SPEED 0.3f
#define WALK_GAIT 0.3f     /* of the run clip's speed: that for which the walks are made, ... */
#define FASTEST_WALK 0.52f /* ... and the most at which they are played */
#define HIP_TURN_RATE 14.0f

/* Returns zero for a clip that the model lacks. */
static float length_of(const sw_fighter *self, const char *name)
{
    const sw_model_clip *clip = self->model && name ? sw_model_find_clip(self->model, name) : NULL;
    return clip ? fmaxf(clip->seconds, SW_TICK) : 0;
}

/* Plays the gait that is nearest to the way it moves. Returns how far its hips must turn from the
 * aim to make up the rest. */
static float play_gait(sw_fighter *self, float effort)
{
    static const char *const gaits[2][4] = {{"run", "strafe_left", "run_back", "strafe_right"},
                                            {"walk", "walk_left", "walk_back", "walk_right"}};
    float made_for = self->desc.gait * self->desc.scale;
    float speed = glms_vec3_norm(self->motor.velocity);
    bool walking = fmaxf(speed, effort * self->desc.speed) < FASTEST_WALK * self->desc.gait &&
                   length_of(self, "walk") > 0;
    float bearing = sw_angle_wrap(sw_vec3_yaw(self->motor.velocity) - self->yaw);
    /* Diagonals lean to the forward and backward gaits, so they never flicker between two. */
    bool sideways = fabsf(fabsf(bearing) - SW_PI / 2) < SW_PI / 6;
    int quarter = sideways ? (bearing > 0 ? 1 : 3) : (fabsf(bearing) < SW_PI / 2 ? 0 : 2);
    quarter = length_of(self, gaits[walking][quarter]) > 0 ? quarter : 0;
    sw_playback_loop(&self->legs, gaits[walking][quarter],
                     speed / (made_for * (walking ? WALK_GAIT : 1)));
    if (self->desc.stride > 0) {
        float before = self->strides;
        self->strides = fmodf(before + speed * SW_TICK / self->desc.stride, 2);
        if (floorf(self->strides) != floorf(before)) {
            sw_battle_emit(self->battle, "step", self->motor.position, 0);
        }
    }
    bool twists = !walking && length_of(self, "strafe_left") > 0;
    return twists ? sw_angle_wrap(bearing - (float)quarter * SW_PI / 2) : 0;
}

/* Returns the clip of whatever keeps it from running or standing, or NULL. */
static const char *interruption(const sw_fighter *self, bool still)
{
    const sw_motor *motor = &self->motor;
    if (!sw_fighter_alive(self)) {
        return "die";
    }
    if (self->dash_left > 0) {
        return "dash";
    }
    if (!motor->grounded) {
        return motor->velocity.y > 0 ? "jump" : "fall";
    }
    bool landing = motor->landing_speed > 0 || (sw_names_equal(self->legs.clip, "land") &&
                                                self->legs.time < length_of(self, "land"));
    return landing && still ? "land" : NULL;
}

void sw_fighter_animate(sw_fighter *self, float effort)
{
    const sw_act *act = &self->act;
    bool still = glms_vec3_norm(self->motor.velocity) < STILL_SPEED * self->desc.scale;
    const char *clip = interruption(self, still);
    float twist = 0;
    if (act->clip) {
        self->legs = (sw_playback){act->clip, act->from + act->time * sw_float_or(act->rate, 1),
                                   .fade = act->fade};
    } else if (length_of(self, clip) > 0) {
        sw_playback_once(&self->legs, clip);
        self->legs.loop = sw_names_equal(clip, "fall");
    } else if (still || !self->motor.grounded) {
        sw_playback_loop(&self->legs, self->idle, 1);
    } else {
        twist = play_gait(self, effort);
    }
    /* The hips keep up with any turn of the aim, and ease only into and out of their twist. */
    self->twist = sw_float_approach(self->twist, twist, HIP_TURN_RATE * SW_TICK);

    bool gesturing = !self->arms.loop && self->arms.time < length_of(self, self->arms.clip);
    if (!sw_fighter_alive(self) || (!gesturing && !self->hold)) {
        self->arms = (sw_playback){0};
    } else if (gesturing) {
        self->arms.time += SW_TICK;
    } else {
        sw_playback_loop(&self->arms, self->hold, 1);
    }
}

sw_actor sw_fighter_actor(const sw_fighter *self)
{
    return (sw_actor){
        .id = self->entity.id,
        .model = self->desc.model,
        .position = self->motor.position,
        .rotation = sw_quat_facing(self->yaw + self->twist, 0),
        .scale = glms_vec3_broadcast(self->desc.scale),
        .base = self->legs,
        .upper = self->arms,
        .aim_yaw = -self->twist,
        .aim_pitch = self->arms.clip ? self->pitch : 0,
    };
}

void sw_fighter_show(const sw_fighter *self, const sw_actor *actor, sw_snapshot *out)
{
    sw_combatant_show(self->battle, actor, out);
    if (self->desc.held) {
        sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(actor->id, "held", 0), self->desc.held,
                                               .parent = actor->id, .joint = "grip.R"});
    }
    sw_motor_debug(&self->motor, out);
    if (!glms_vec3_eq(self->motor.velocity, 0)) {
        sw_nav_follower_debug(&self->way, self->motor.position, out);
    }
}

void sw_fighter_focus(const sw_fighter *self, sw_snapshot *out)
{
    out->focus.actor = self->entity.id;
    out->focus.position = self->motor.position;
    out->focus.yaw = self->yaw;
    out->focus.pitch = self->pitch;
    /* A new entity is a teleport too. */
    out->focus.cut = self->entity.id + self->cuts;
}

void sw_fighter_snapshot(const sw_fighter *self, sw_snapshot *out)
{
    if (!out->focus.actor && out->player == self->desc.player) {
        sw_fighter_focus(self, out);
    }
    sw_actor actor = sw_fighter_actor(self);
    sw_fighter_show(self, &actor, out);
}
