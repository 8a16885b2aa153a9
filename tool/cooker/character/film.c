#include "cooker/character/film.h"

#include <string.h>

#include "import/space.h"

enum {
    FRAMES_A_SECOND = 60,
    MOST_FRAMES = 20000, /* a longer clip gets fewer a second */
    LONGEST_SPAN = 120   /* of frames from key to key, which bounds the search */
};

static const float step_seconds = 1e-3f;
/* By how much a quaternion's part, a scale or a share of a bone's length may stray. */
static const float tolerance = 3e-4f;

/* Returns the times of all keys, with both sides of each step, in order. */
static float *list_keys(sw_arena *arena, const sw_model_clip *clip, int *count)
{
    size_t room = 1;
    for (int i = 0; i < clip->track_count; i++) {
        room += (size_t)clip->tracks[i].key_count;
    }
    float *times = SW_ARRAY(arena, float, room);
    times[(*count)++] = clip->seconds;
    for (int i = 0; i < clip->track_count; i++) {
        const sw_model_track *track = &clip->tracks[i];
        for (int key = 0; key < track->key_count; key++) {
            bool step = key + 1 < track->key_count && track->times[key + 1] == track->times[key];
            times[(*count)++] = fminf(track->times[key] - (step ? step_seconds : 0), clip->seconds);
        }
    }
    space_sort(times, *count);
    return times;
}

film film_create(sw_arena *arena, const sw_model_clip *clip, int joint_count)
{
    int key_count = 0;
    const float *keys = list_keys(arena, clip, &key_count);
    float least = fmaxf(step_seconds / 2, clip->seconds / MOST_FRAMES);
    float most = fmaxf(1.01f / FRAMES_A_SECOND, 2 * least);
    film frames = {arena, joint_count};
    int capacity = 0;
    SW_APPEND(arena, frames.times, frames.frame_count, capacity, 0);
    for (int key = 0; key < key_count; key++) {
        float last = frames.times[frames.frame_count - 1];
        bool far_enough = keys[key] - last >= least || key == key_count - 1;
        int steps = far_enough ? (int)ceilf((keys[key] - last) / most) : 0;
        for (int step = 1; step <= steps; step++) {
            float time = glm_lerp(last, keys[key], (float)step / (float)steps);
            SW_APPEND(arena, frames.times, frames.frame_count, capacity,
                      step == steps ? keys[key] : time);
        }
    }
    frames.poses = SW_ARRAY(arena, sw_local, (size_t)frames.frame_count * (size_t)joint_count);
    return frames;
}

sw_local *film_pose(const film *frames, int frame)
{
    return &frames->poses[(size_t)frame * (size_t)frames->joint_count];
}

/* A rotation is given on the same side as `near`, of the two that mean the same. */
static sw_vec4 value_of(const sw_local *local, sw_model_channel channel, sw_vec4 near)
{
    if (channel != SW_CHANNEL_ROTATION) {
        return glms_vec4(channel == SW_CHANNEL_POSITION ? local->position : local->scale, 0);
    }
    sw_quat q = glms_quat_normalize(local->rotation);
    sw_vec4 value = {{q.x, q.y, q.z, q.w}};
    return glms_vec4_dot(value, near) < 0 ? glms_vec4_negate(value) : value;
}

typedef struct curve {
    const float *times;
    sw_vec4 *values;
    bool is_rotation;
    float slack;
} curve;

static bool is_straight(const curve *line, int from, int to)
{
    for (int i = from + 1; i < to; i++) {
        float share = (line->times[i] - line->times[from]) / (line->times[to] - line->times[from]);
        sw_vec4 mix = glms_vec4_lerp(line->values[from], line->values[to], share);
        mix = line->is_rotation ? glms_vec4_normalize(mix) : mix;
        if (glms_vec4_distance(mix, line->values[i]) > line->slack) {
            return false;
        }
    }
    return true;
}

static void fill_track(sw_arena *arena, const curve *line, int count, sw_model_track *track)
{
    size_t width = (size_t)sw_model_channel_width(track->channel);
    track->times = SW_ARRAY(arena, float, count);
    track->values = SW_ARRAY(arena, float, (size_t)count *width);
    for (int i = 0, last = 0; i < count; i++) {
        if (i == 0 || i == count - 1 || i - last == LONGEST_SPAN ||
            !is_straight(line, last, i + 1)) {
            track->times[track->key_count] = line->times[i];
            memcpy(&track->values[width * (size_t)track->key_count++], line->values[i].raw,
                   width * sizeof(float));
            last = i;
        }
    }
}

void film_add_tracks(const film *frames, sw_arena *arena, const sw_model *model, int joint,
                     sw_model_clip *clip)
{
    const sw_local *rest = &model->joints[joint].rest;
    curve line = {frames->times, SW_ARRAY(frames->arena, sw_vec4, frames->frame_count)};
    for (sw_model_channel channel = SW_CHANNEL_POSITION; channel <= SW_CHANNEL_SCALE; channel++) {
        sw_vec4 resting = value_of(rest, channel, glms_vec4_zero());
        line.is_rotation = channel == SW_CHANNEL_ROTATION;
        line.slack = tolerance * (channel == SW_CHANNEL_POSITION ? glms_vec4_norm(resting) : 1);
        bool moves = false;
        for (int i = 0; i < frames->frame_count; i++) {
            line.values[i] = value_of(&film_pose(frames, i)[joint], channel,
                                      i > 0 ? line.values[i - 1] : resting);
            moves |= glms_vec4_distance(line.values[i], line.values[0]) > line.slack;
        }
        if (moves || glms_vec4_distance(line.values[0], resting) > line.slack) {
            sw_model_track *track = &clip->tracks[clip->track_count++];
            *track = (sw_model_track){joint, channel};
            fill_track(arena, &line, moves ? frames->frame_count : 1, track);
        }
    }
}
