/* Gaits mixed by speed and direction. A blend's clips lie along spokes, one for each direction, by
 * the speed that they were made for. All are played in step, from the moment when the left foot is
 * in the middle of its stance, so a mix of them goes the same mix of their strides. */
#include "sim/animation/mix.h"

#include <swarf/command.h>
#include <swarf/names.h>

static const float SAME_SPOKE = 0.94f;     /* the cosine of 20 degrees */
static const float LIKE_SPEED = 2;         /* within this factor */
static const float HANDOVER = SW_PI / 6;   /* the range of bearings in which two directions mix */
static const float FAVOUR = SW_PI / 8;     /* by which that is moved away from the better of them */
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
    float sense; /* 1, or -1 to play it backwards */
} pace;

static sw_vec3 stride_of(const pace *at)
{
    return glms_vec3_scale(at->way, at->speed * stride_seconds(at->clip));
}

/* A clip also serves backwards, unless there is one like it for that direction. Returns how many
 * paces that makes. */
static int list_paces(const sw_model *model, const sw_model_blend *blend, pace *paces)
{
    int count = 0;
    for (; count < blend->clip_count; count++) {
        const sw_model_clip *clip = &model->clips[blend->clips[count]];
        sw_vec3 velocity = sw_vec3_flat(clip->velocity);
        paces[count] = (pace){clip, glms_vec3_normalize(velocity), glms_vec3_norm(velocity), 1};
    }
    for (const pace *at = paces; at < paces + blend->clip_count; at++) {
        bool matched = false;
        for (const pace *other = paces; other < paces + blend->clip_count && !matched; other++) {
            matched = glms_vec3_dot(at->way, other->way) < -SAME_SPOKE &&
                      other->speed < LIKE_SPEED * at->speed &&
                      at->speed < LIKE_SPEED * other->speed;
        }
        if (!matched) {
            paces[count++] = (pace){at->clip, glms_vec3_negate(at->way), at->speed, -1};
        }
    }
    return count;
}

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
    gait->parts[slot] = (sw_gait_part){slower->clip, slower->sense, 1 - share};
    gait->parts[slot + 1] = (sw_gait_part){faster->clip, faster->sense, share};
    return glms_vec3_lerp(stride_of(slower), stride_of(faster), share);
}

/* Hips turn better from a run ahead than from one backwards, and worst from one sideways. */
static float merit_of(sw_vec3 stride)
{
    float ahead = glms_vec3_normalize(stride).z;
    return 4 * fabsf(ahead) + 2 * ahead;
}

/* Returns the share that the stride `to` has beside `from`, at a bearing between them. Legs that
 * swing in different planes make a poor mix, in which feet slide. So each is kept pure as far as
 * turning the hips can make up the difference. */
static float share_for(sw_vec3 from, sw_vec3 to, float bearing)
{
    float past = fabsf(sw_angle_wrap(bearing - sw_vec3_yaw(from)));
    float gap = past + fabsf(sw_angle_wrap(sw_vec3_yaw(to) - bearing));
    float width = fminf(HANDOVER, gap);
    float favour =
        glm_clamp(merit_of(from) - merit_of(to), -1, 1) * fminf(FAVOUR, (gap - width) / 2);
    return width > TINY ? glm_clamp_zo(0.5f + (past - gap / 2 - favour) / width) : 0;
}

sw_gait sw_blend_choose(const sw_model *model, const sw_model_blend *blend, float speed,
                        float bearing)
{
    sw_vec3 way = sw_vec3_forward(bearing, 0);
    pace paces[2 * SW_MODEL_MAX_BLEND_CLIPS];
    int count = list_paces(model, blend, paces);
    const pace *nearest[2] = {0}; /* at a lesser yaw, and at a greater */
    for (int i = 0; i < count; i++) {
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
        strides[side] = mix_spoke(paces, count, spoke, speed, &gait, 2 * side);
    }
    float share =
        glms_vec3_eqv(strides[0], strides[1]) ? 0 : share_for(strides[0], strides[1], bearing);
    for (int i = 0; i < SW_BLENDED_CLIPS; i++) {
        gait.parts[i].weight *= i < 2 ? 1 - share : share;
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
    float time = sw_names_equal(playback->clip, blend) ? playback->time + rate * SW_TICK : 0;
    *playback = (sw_playback){blend, time, .loop = true, .speed = speed, .bearing = bearing};
    return length > TINY ? sw_angle_wrap(bearing - sw_vec3_yaw(stride)) : 0;
}
