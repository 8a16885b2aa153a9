#include "view/camera/rig.h"

#include <swarf/random.h>

#define DEFAULT_HEIGHT 1.6f
#define DEFAULT_DISTANCE 4.0f
#define NARROWEST_FOV 0.3f
#define WIDEST_FOV 2.3f
#define FARTHEST_ZOOM 10.0f

/* The ball that is kept out of walls holds the near plane's corners. */
#define BALL_RADIUS 0.24f
#define SIGHT_RADIUS 0.03f
#define BOOM_STEP 0.1f
#define BOOM_PRECISION 0.001f
#define WALL_GAP 0.02f
/* Sweeps start this high inside whoever is followed, where there is sure to be room. */
#define CHEST_HEIGHT 0.7f
#define BOOM_RETURN_SECONDS 0.22f
#define SHOULDER_RETURN_SPEED 4.0f

#define TRAUMA_DECAY 1.3f /* a second */
#define SHAKE_ANGLE 0.06f
#define SHAKE_ROLL 0.08f
#define SHAKE_HERTZ 22.0
#define KICK_SECONDS 0.16f
#define KICK_ATTACK_SECONDS 0.035f
#define LARGEST_KICK 0.3f

#define STEP_LENGTH 2.1f /* metres to one rise and fall of the head */
#define RUNNING_SPEED 6.0f
#define BOB_FADE_SECONDS 0.12f

struct sw_rig {
    sw_rig_desc desc;
    bool placed;
    sw_vec3 focus;  /* of the last update; a follower's trails */
    float shoulder; /* metres that walls leave of each */
    float boom;
    float bob_phase, bob_share;
    double clock;
    float trauma;
    float kick, shown_kick;
    float shake_share; /* by the player's preference */
};

sw_rig *sw_rig_create(sw_arena *arena, const sw_rig_desc *desc)
{
    sw_rig *rig = SW_NEW(arena, sw_rig);
    rig->desc = *desc;
    rig->desc.height = sw_float_or(desc->height, DEFAULT_HEIGHT);
    rig->desc.distance = sw_float_or(desc->distance, DEFAULT_DISTANCE);
    rig->desc.fov = sw_float_or(desc->fov, SW_DEFAULT_FOV);
    return rig;
}

/* Returns how far, up to `length`, a ball can go. */
static float sweep(const sw_physics *walls, sw_vec3 from, sw_vec3 direction, float length,
                   float radius)
{
    /* Looking as far again as the gap stops a camera from creeping into it and jumping back. */
    float reach = length + WALL_GAP;
    sw_cast cast = {from, sw_vec3_along(from, direction, reach), radius};
    sw_cast_hit hit;
    if (length <= 0 || !walls || !sw_physics_cast(walls, &cast, &hit)) {
        return length;
    }
    return fmaxf(hit.fraction * reach - WALL_GAP, 0);
}

static float room(const sw_physics *walls, sw_vec3 from, sw_vec3 direction, float length)
{
    return sweep(walls, from, direction, length, BALL_RADIUS);
}

static bool has_room(const sw_physics *walls, sw_vec3 at)
{
    sw_body body;
    return sw_physics_overlap(walls, at, BALL_RADIUS + WALL_GAP, SW_LAYER_LEVEL, &body, 1) == 0;
}

/* Returns the furthest place along the boom that can be seen from its start and has room for the
 * camera. A tree or a door post that the boom only brushes past pulls nothing in. */
static float boom_room(const sw_physics *walls, sw_vec3 from, sw_vec3 direction, float length)
{
    float sure = room(walls, from, direction, length);
    float boom = sure < length ? sweep(walls, from, direction, length, SIGHT_RADIUS) : sure;
    float blocked = boom;
    while (boom > sure && !has_room(walls, sw_vec3_along(from, direction, boom))) {
        blocked = boom;
        boom -= BOOM_STEP;
    }
    /* The steps start somewhere else in each frame, so their end alone would make it tremble. */
    boom = fmaxf(boom, sure);
    while (blocked - boom > BOOM_PRECISION) {
        float middle = (boom + blocked) / 2;
        if (has_room(walls, sw_vec3_along(from, direction, middle))) {
            boom = middle;
        } else {
            blocked = middle;
        }
    }
    return boom;
}

/* Each leg starts where the last ended, so the camera can always be seen from the focus. A wall
 * pushes it in at once, and it eases back out. */
static sw_vec3 over_shoulder(sw_rig *rig, const sw_rig_desc *desc, const sw_rig_frame *frame)
{
    float chest = fminf(desc->height, CHEST_HEIGHT);
    sw_vec3 at = sw_vec3_raise(frame->focus, chest);
    float height = desc->height + desc->rise * fmaxf(sinf(frame->pitch), 0);
    at.y += room(frame->walls, at, sw_v3(0, 1, 0), height - chest);

    sw_vec3 side = glms_vec3_scale(sw_vec3_right(frame->yaw), desc->shoulder < 0 ? -1.0f : 1.0f);
    float shoulder = room(frame->walls, at, side, fabsf(desc->shoulder));
    float regained = rig->shoulder + SHOULDER_RETURN_SPEED * frame->seconds;
    rig->shoulder = rig->placed ? fminf(shoulder, regained) : shoulder;
    at = sw_vec3_along(at, side, rig->shoulder);

    sw_vec3 back = glms_vec3_negate(sw_vec3_forward(frame->yaw, frame->pitch));
    float share = rig->placed ? sw_lag_share(frame->seconds, BOOM_RETURN_SECONDS) : 1;
    rig->boom = boom_room(frame->walls, at, back, glm_lerp(rig->boom, desc->distance, share));
    return sw_vec3_along(at, back, rig->boom);
}

static sw_vec3 in_head(sw_rig *rig, const sw_rig_frame *frame, bool bobbing)
{
    if (rig->placed && frame->seconds > 0) {
        float stride = sw_vec3_ground_distance(rig->focus, frame->focus);
        bool airborne = fabsf(frame->focus.y - rig->focus.y) > stride;
        float pace = airborne ? 0 : fminf(stride / frame->seconds / RUNNING_SPEED, 1);
        rig->bob_phase = fmodf(rig->bob_phase + stride / STEP_LENGTH, 1);
        rig->bob_share =
            glm_lerp(rig->bob_share, pace, sw_lag_share(frame->seconds, BOB_FADE_SECONDS));
    }
    rig->focus = frame->focus;
    float bob = bobbing ? rig->desc.bob * rig->bob_share * sinf(rig->bob_phase * SW_TAU) : 0;
    return sw_vec3_raise(frame->focus, rig->desc.height + bob);
}

static sw_vec3 following(sw_rig *rig, const sw_rig_desc *desc, const sw_rig_frame *frame)
{
    for (int axis = 0; axis < 3; axis++) {
        float share = rig->placed ? sw_lag_share(frame->seconds, desc->lag.raw[axis]) : 1;
        rig->focus.raw[axis] = glm_lerp(rig->focus.raw[axis], frame->focus.raw[axis], share);
    }
    return sw_vec3_along(sw_vec3_raise(glms_vec3_add(rig->focus, frame->offset), desc->height),
                         sw_vec3_forward(desc->yaw, desc->pitch + frame->tilt), -desc->distance);
}

sw_camera sw_rig_update(sw_rig *rig, const sw_rig_frame *frame)
{
    sw_preferences preferences =
        frame->preferences ? *frame->preferences : sw_preferences_default();
    float fov = rig->desc.fov * preferences.field_of_view + frame->widening;
    sw_camera camera = {.yaw = frame->yaw,
                        .pitch = frame->pitch,
                        .roll = frame->roll * preferences.shake,
                        .fov = glm_clamp(fov, NARROWEST_FOV, WIDEST_FOV)};
    float zoom = glm_clamp(sw_float_or(frame->zoom, 1), 1 / FARTHEST_ZOOM, FARTHEST_ZOOM);
    sw_rig_desc zoomed = rig->desc;
    zoomed.height *= zoom;
    zoomed.rise *= zoom;
    zoomed.shoulder *= zoom;
    zoomed.distance *= zoom;
    switch (rig->desc.kind) {
    case SW_RIG_SHOULDER:
        camera.position = over_shoulder(rig, &zoomed, frame);
        break;
    case SW_RIG_FIRST_PERSON:
        camera.position = in_head(rig, frame, preferences.head_bob);
        break;
    case SW_RIG_FOLLOW:
        camera.position = following(rig, &zoomed, frame);
        camera.yaw = rig->desc.yaw;
        camera.pitch = rig->desc.pitch + frame->tilt;
        break;
    }
    camera.pitch += frame->recoil * preferences.shake;
    rig->placed = true;
    rig->clock += frame->seconds;
    rig->shake_share = preferences.shake;
    rig->trauma = fmaxf(rig->trauma - TRAUMA_DECAY * frame->seconds, 0);
    rig->shown_kick =
        glm_lerp(rig->shown_kick, rig->kick, sw_lag_share(frame->seconds, KICK_ATTACK_SECONDS));
    rig->kick *= 1 - sw_lag_share(frame->seconds, KICK_SECONDS);
    return camera;
}

static float noise_at(uint64_t step, int channel)
{
    sw_random random = sw_random_seed(step * 3 + (uint64_t)channel);
    return sw_random_range(&random, -1, 1);
}

/* Smooth, from -1 to 1. */
static float noise(double seconds, int channel)
{
    double steps = seconds * SHAKE_HERTZ;
    uint64_t step = (uint64_t)steps;
    return glm_lerp(noise_at(step, channel), noise_at(step + 1, channel),
                    glm_smooth((float)(steps - (double)step)));
}

sw_camera sw_rig_disturb(const sw_rig *rig, sw_camera camera)
{
    float shake = rig->trauma * rig->trauma * rig->shake_share;
    camera.yaw += shake * SHAKE_ANGLE * noise(rig->clock, 0);
    camera.pitch += shake * SHAKE_ANGLE * noise(rig->clock, 1);
    camera.roll += shake * SHAKE_ROLL * noise(rig->clock, 2);
    camera.fov = sw_float_or(camera.fov, SW_DEFAULT_FOV) + rig->shown_kick * rig->shake_share;
    return camera;
}

void sw_rig_shake(sw_rig *rig, float trauma)
{
    rig->trauma = glm_clamp_zo(rig->trauma + trauma);
}

void sw_rig_kick(sw_rig *rig, float angle)
{
    rig->kick = glm_clamp(rig->kick + angle, -LARGEST_KICK / 2, LARGEST_KICK);
}

void sw_rig_cut(sw_rig *rig)
{
    *rig = (sw_rig){.desc = rig->desc};
}

void sw_rig_shift(sw_rig *rig, sw_vec3 offset)
{
    rig->focus = glms_vec3_add(rig->focus, offset);
}
