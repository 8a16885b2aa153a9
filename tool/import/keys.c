#include "import/keys.h"

#include <string.h>

/* Over a turn this wide, a straight mix strays from a spherical one by 0.01 degrees. */
static const float widest_turn = 20 * SW_PI / 180;

static void push(keys *list, float time, const float *value)
{
    sw_model_track *track = &list->track;
    size_t width = (size_t)sw_model_channel_width(track->channel);
    track->times = sw_arena_grow(list->from->arena, track->times, track->key_count,
                                 &list->time_capacity, sizeof(float));
    track->values = sw_arena_grow(list->from->arena, track->values, track->key_count,
                                  &list->value_capacity, width * sizeof(float));
    track->times[track->key_count] = time;
    memcpy(&track->values[width * (size_t)track->key_count], value, width * sizeof(float));
    track->key_count++;
}

static void push_rotation(keys *list, float time, sw_quat to)
{
    int last = list->track.key_count - 1;
    if (last >= 0) {
        sw_quat from;
        memcpy(from.raw, &list->track.values[4 * last], sizeof from.raw);
        if (glms_quat_dot(from, to) < 0) {
            to = glms_quat_init(-to.x, -to.y, -to.z, -to.w);
        }
        float start = list->track.times[last];
        float turn = 2 * acosf(glm_min(glms_quat_dot(from, to), 1));
        int steps = time > start ? (int)ceilf(turn / widest_turn) : 1;
        for (int step = 1; step < steps; step++) {
            float share = (float)step / (float)steps;
            sw_quat between = glms_quat_normalize(glms_quat_slerp(from, to, share));
            push(list, glm_min(glm_lerp(start, time, share), time), between.raw);
        }
    }
    push(list, time, to.raw);
}

void keys_add(keys *list, float time, const float *value)
{
    const sw_model_track *track = &list->track;
    bool sound = isfinite(time);
    for (int i = 0; i < sw_model_channel_width(track->channel); i++) {
        sound = sound && fabsf(value[i]) <= SW_MODEL_MAX_NUMBER;
    }
    if (!sound) {
        source_refuse(list->from, "clip \"%s\" has a key that is not finite or is too large",
                      list->clip);
    }
    if (track->key_count > 0 && time < track->times[track->key_count - 1]) {
        source_refuse(list->from, "clip \"%s\" has keys that go back in time, at %g s", list->clip,
                      time);
    }
    if (track->channel == SW_CHANNEL_ROTATION) {
        sw_quat rotation = glms_quat_init(value[0], value[1], value[2], value[3]);
        push_rotation(list, time, glms_quat_normalize(rotation));
    } else {
        push(list, time, value);
    }
}

void keys_hold(keys *list, float time)
{
    const sw_model_track *track = &list->track;
    if (track->key_count > 0) {
        keys_add(list, time,
                 &track->values[sw_model_channel_width(track->channel) * (track->key_count - 1)]);
    }
}

void keys_finish(const keys *list, sw_model_clip *clip)
{
    if (list->track.channel == SW_CHANNEL_WEIGHT) {
        if (!clip->morph_tracks) {
            clip->morph_track_count = list->from->morph_count;
            clip->morph_tracks =
                SW_ARRAY(list->from->arena, sw_model_track, clip->morph_track_count);
        }
        clip->morph_tracks[list->track.joint] = list->track;
    } else if (list->track.key_count > 0) {
        clip->tracks[clip->track_count++] = list->track;
    }
}
