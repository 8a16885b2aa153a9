/* Gaits mixed by speed and direction. A blend's clips lie along spokes, one for each direction, by
 * the speed that they were made for. All are played in step, from the moment when the left foot is
 * in the middle of its stance, so a mix of them goes the same mix of their strides. */
#include "asset/anim/mix.h"

#include <swarf/command.h>
#include <swarf/names.h>

static const float SAME_SPOKE = 0.94f;  /* cosines: of 20 degrees ... */
static const float OPPOSITE = -0.85f;   /* ... and of 148 */
static const float FORWARD_BIAS = 0.2f; /* going sideways, it is better to run ahead than back */
static const float SWITCH_RATE = 2;     /* across a gap, one gives way to the other in 15 degrees */
static const float SHORTEST_STRIDE = 0.5f; /* of the mean of those that are mixed */
static const float TINY = 1e-4f;

const sw_model_blend *sw_model_find_blend(const sw_model *model, const char *name)
{
    int index = sw_names_find(name, model->blends, model->blend_count, sizeof(sw_model_blend));
    return index >= 0 ? &model->blends[index] : NULL;
}

static float stride_seconds(const sw_model_clip *clip)
{
    return clip->seconds / (float)sw_int_max(clip->cycles, 1);
}

static sw_vec3 stride_of(const sw_model_clip *clip)
{
    return glms_vec3_scale(sw_vec3_flat(clip->velocity), stride_seconds(clip));
}

float sw_blend_clip_time(const sw_model_clip *clip, float strides)
{
    return clip->contact + strides * stride_seconds(clip);
}

/* Is positive if `to` lies at a greater yaw than `from`. */
static float turn_between(sw_vec3 from, sw_vec3 to)
{
    return from.z * to.x - from.x * to.z;
}

/* A clip's place in its blend. */
typedef struct pace {
    const sw_model_clip *clip;
    sw_vec3 way;
    float speed;
} pace;

/* Fills in two of a gait's clips, from `slot` on: those of a spoke that are just slower and just
 * faster than `speed`. Returns their stride. */
static sw_vec3 mix_spoke(const pace *paces, int count, const pace *spoke, float speed,
                         sw_gait *gait, int slot)
{
    const pace *slower = NULL;
    const pace *faster = NULL;
    for (const pace *at = paces; at < paces + count; at++) {
        if (at != spoke && glms_vec3_dot(at->way, spoke->way) < SAME_SPOKE) {
            continue;
        }
        if (at->speed <= speed) {
            slower = !slower || at->speed > slower->speed ? at : slower;
        } else {
            faster = !faster || at->speed < faster->speed ? at : faster;
        }
    }
    float share = slower && faster ? (speed - slower->speed) / (faster->speed - slower->speed) : 0;
    slower = slower ? slower : faster ? faster : spoke;
    faster = faster ? faster : slower;
    gait->clips[slot] = slower->clip;
    gait->clips[slot + 1] = faster->clip;
    gait->weights[slot] = 1 - share;
    gait->weights[slot + 1] = share;
    return glms_vec3_lerp(stride_of(slower->clip), stride_of(faster->clip), share);
}

/* Returns the share of the stride `to` that makes its mix with `from` point along `way`. Where no
 * mix does, the nearer of the two is taken. */
static float share_for(sw_vec3 from, sw_vec3 to, sw_vec3 way)
{
    sw_vec3 ways[] = {glms_vec3_normalize(from), glms_vec3_normalize(to)};
    if (turn_between(ways[0], ways[1]) > TINY && glms_vec3_dot(ways[0], ways[1]) > OPPOSITE) {
        float past = fmaxf(turn_between(from, way), 0);
        return past / (past + fmaxf(turn_between(way, to), TINY * TINY));
    }
    way.z += FORWARD_BIAS;
    return glm_clamp_zo(0.5f + SWITCH_RATE * glms_vec3_dot(glms_vec3_sub(ways[1], ways[0]), way));
}

sw_gait sw_blend_choose(const sw_model *model, const sw_model_blend *blend, float speed,
                        float bearing)
{
    sw_vec3 way = sw_vec3_forward(bearing, 0);
    pace paces[SW_MODEL_MAX_BLEND_CLIPS];
    const pace *nearest[2] = {0}; /* at a lesser yaw, and at a greater */
    for (int i = 0; i < blend->clip_count; i++) {
        const sw_model_clip *clip = &model->clips[blend->clips[i]];
        sw_vec3 velocity = sw_vec3_flat(clip->velocity);
        paces[i] = (pace){clip, glms_vec3_normalize(velocity), glms_vec3_norm(velocity)};
        const pace **side = &nearest[turn_between(way, paces[i].way) > 0];
        if (!*side || glms_vec3_dot(paces[i].way, way) > glms_vec3_dot((*side)->way, way)) {
            *side = &paces[i];
        }
    }
    sw_gait gait = {0};
    sw_vec3 strides[2];
    for (int side = 0; side < 2; side++) {
        const pace *spoke = nearest[side] ? nearest[side] : nearest[!side];
        SW_ASSERT(spoke);
        strides[side] = mix_spoke(paces, blend->clip_count, spoke, speed, &gait, 2 * side);
    }
    bool same = gait.clips[0] == gait.clips[2] && gait.clips[1] == gait.clips[3];
    float share = same ? 0 : share_for(strides[0], strides[1], way);
    for (int i = 0; i < SW_BLENDED_CLIPS; i++) {
        gait.weights[i] *= i < 2 ? 1 - share : share;
    }
    gait.stride = glms_vec3_lerp(strides[0], strides[1], share);
    /* Between opposite gaits the feet hardly move, and must not be hurried to make up for that. */
    float mean = glm_lerp(glms_vec3_norm(strides[0]), glms_vec3_norm(strides[1]), share);
    if (glms_vec3_norm(gait.stride) < SHORTEST_STRIDE * mean) {
        gait.stride = glms_vec3_scale_as(strides[share > 0.5f], SHORTEST_STRIDE * mean);
    }
    return gait;
}

float sw_playback_travel(sw_playback *playback, const sw_model *model, const char *blend,
                         float speed, float bearing)
{
    const sw_model_blend *found = model ? sw_model_find_blend(model, blend) : NULL;
    sw_vec3 stride = found ? sw_blend_choose(model, found, speed, bearing).stride : (sw_vec3){0};
    float length = glms_vec3_norm(stride);
    float rate = length > TINY ? speed / length : 1;
    float turn = length > TINY ? sw_angle_wrap(bearing - sw_vec3_yaw(stride)) : 0;
    if (cosf(turn) < -2 * FORWARD_BIAS) {
        rate = -rate;
        turn = sw_angle_wrap(turn - SW_PI);
    }
    float time = sw_names_equal(playback->clip, blend) ? playback->time + rate * SW_TICK : 0;
    *playback = (sw_playback){blend, time, .loop = true, .speed = speed, .bearing = bearing};
    return turn;
}
