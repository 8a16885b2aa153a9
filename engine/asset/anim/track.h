/* Reading tracks. It is inline, because every posed joint of a frame comes through here. */
#ifndef SWARF_ASSET_ANIM_TRACK_H
#define SWARF_ASSET_ANIM_TRACK_H

#include <swarf/model.h>

/* A normalised straight mix, the short way round. The cooker keeps keys close enough together
 * for it to stand in for a spherical one. */
static inline sw_quat sw_mix_rotations(const float *from, const float *to, float amount)
{
    float dot = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    float share = dot < 0 ? -amount : amount;
    sw_quat mix;
    float square = 0;
    for (int i = 0; i < 4; i++) {
        mix.raw[i] = from[i] * (1 - amount) + to[i] * share;
        square += mix.raw[i] * mix.raw[i];
    }
    float scale = 1 / sqrtf(square);
    for (int i = 0; i < 4; i++) {
        mix.raw[i] *= scale;
    }
    return mix;
}

static inline sw_vec3 sw_mix_vectors(const float *from, const float *to, float amount)
{
    return sw_v3(glm_lerp(from[0], to[0], amount), glm_lerp(from[1], to[1], amount),
                 glm_lerp(from[2], to[2], amount));
}

/* Moves a joint towards another place by `amount`. */
static inline void sw_mix_locals(sw_local *local, const sw_local *other, float amount)
{
    local->rotation = sw_mix_rotations(local->rotation.raw, other->rotation.raw, amount);
    local->position = sw_mix_vectors(local->position.raw, other->position.raw, amount);
    local->scale = sw_mix_vectors(local->scale.raw, other->scale.raw, amount);
}

/* The two keys round a time, and how far that is from one to the other. */
typedef struct sw_key_pair {
    int key, next;
    float amount;
} sw_key_pair;

static inline sw_key_pair sw_track_keys(const sw_model_track *track, float time)
{
    int key = 0;
    for (int span = track->key_count; span > 1; span -= span / 2) {
        key += track->times[key + span / 2] <= time ? span / 2 : 0;
    }
    int next = sw_int_min(key + 1, track->key_count - 1);
    float span = track->times[next] - track->times[key];
    return (sw_key_pair){key, next, span > 0 ? glm_clamp_zo((time - track->times[key]) / span) : 0};
}

/* Sets the channel of a joint that a track has. */
static inline void sw_track_apply(const sw_model_track *track, float time, sw_local *local)
{
    sw_key_pair at = sw_track_keys(track, time);
    const float *values = track->values;
    if (track->channel == SW_CHANNEL_ROTATION) {
        local->rotation = sw_mix_rotations(&values[4 * at.key], &values[4 * at.next], at.amount);
    } else if (track->channel == SW_CHANNEL_POSITION) {
        local->position = sw_mix_vectors(&values[3 * at.key], &values[3 * at.next], at.amount);
    } else {
        local->scale = sw_mix_vectors(&values[3 * at.key], &values[3 * at.next], at.amount);
    }
}

/* Returns the time within a clip that a playback's time stands for. */
static inline float sw_clip_time(const sw_model_clip *clip, float time, bool loop)
{
    if (isnan(time) || (loop && isinf(time)) || clip->seconds <= 0) {
        return 0;
    }
    if (!loop) {
        return time;
    }
    float wrapped = fmodf(time, clip->seconds);
    return wrapped < 0 ? wrapped + clip->seconds : wrapped;
}

#endif
