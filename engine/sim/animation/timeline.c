/* What happens in a clip between two times: its events and its root motion. Both are differences of
 * a running total, so that ticks of any length add up to the same. */
#include "asset/anim/track.h"
#include "sim/animation/mix.h"

#include <swarf/names.h>

static const float LATEST = 1e7f; /* seconds; a time beyond it is a mistake */
static const float SHORTEST_LOOP = 1e-4f;

enum {
    MOST_LOOPS = 64 /* that count between two times */
};

/* A time in a clip, after a number of whole loops. */
typedef struct moment {
    int64_t loops;
    float time;
} moment;

typedef struct passage {
    const sw_model_clip *clip; /* NULL if nothing was played through */
    moment from, to;
} passage;

static moment moment_of(const sw_model_clip *clip, float time, bool loop)
{
    if (!loop || clip->seconds < SHORTEST_LOOP) {
        return (moment){0, time};
    }
    float within = sw_clip_time(clip, time, true);
    return (moment){llrint(((double)time - within) / clip->seconds), within};
}

static passage passage_of(const sw_model *model, const sw_playback *before, const sw_playback *now)
{
    if (!model || !now->clip || !sw_names_equal(before->clip, now->clip)) {
        return (passage){0};
    }
    const sw_model_blend *blend = sw_model_find_blend(model, now->clip);
    const sw_model_clip *clip =
        blend ? &model->clips[blend->clips[0]] : sw_model_find_clip(model, now->clip);
    float from = blend ? sw_blend_clip_time(clip, before->time) : before->time;
    float to = blend ? sw_blend_clip_time(clip, now->time) : now->time;
    bool loop = now->loop || blend;
    if (!clip || !(fabsf(from) < LATEST && fabsf(to) < LATEST) ||
        (!loop && to < from - SW_RESTART_SECONDS)) {
        return (passage){0};
    }
    passage played = {clip, moment_of(clip, from, loop), moment_of(clip, to, loop)};
    int64_t loops = played.to.loops - played.from.loops;
    if (loops > MOST_LOOPS || loops < -MOST_LOOPS) {
        played.from.loops = played.to.loops - (loops > 0 ? MOST_LOOPS : -MOST_LOOPS);
    }
    return played;
}

/* A clip that has reached its end has had all its events, even one in its last frame. */
static int64_t events_before(const sw_model_clip *clip, moment at)
{
    bool ended = at.time > 0 && at.time >= clip->seconds;
    int count = 0;
    while (count < clip->event_count && (ended || clip->events[count].time < at.time)) {
        count++;
    }
    return at.loops * clip->event_count + count;
}

sw_clip_events sw_playback_events(const sw_model *model, const sw_playback *before,
                                  const sw_playback *now)
{
    passage played = passage_of(model, before, now);
    if (!played.clip) {
        return (sw_clip_events){0};
    }
    return (sw_clip_events){played.clip, events_before(played.clip, played.from),
                            events_before(played.clip, played.to)};
}

const char *sw_clip_events_next(sw_clip_events *events)
{
    if (events->next == events->end) {
        return NULL;
    }
    int64_t number = events->next < events->end ? events->next++ : --events->next;
    int count = events->clip->event_count;
    return events->clip->events[(number % count + count) % count].name;
}

bool sw_playback_passes(const sw_model *model, const sw_playback *before, const sw_playback *now,
                        const char *event)
{
    sw_clip_events events = sw_playback_events(model, before, now);
    for (const char *name; (name = sw_clip_events_next(&events));) {
        if (sw_names_equal(name, event)) {
            return true;
        }
    }
    return false;
}

static sw_root_motion root_at(const sw_model_track *track, float time)
{
    sw_key_pair at = sw_track_keys(track, time);
    const float *key = &track->values[4 * at.key];
    const float *next = &track->values[4 * at.next];
    return (sw_root_motion){sw_mix_vectors(key, next, at.amount),
                            glm_lerp(key[3], next[3], at.amount)};
}

/* Adds the motion from one time of a clip to another to `sum`. */
static void add_motion(sw_root_motion *sum, const sw_model_clip *clip, float from, float to)
{
    sw_root_motion start = root_at(&clip->root_motion, from);
    sw_root_motion end = root_at(&clip->root_motion, to);
    sw_vec3 step = glms_quat_rotatev(sw_quat_facing(sum->yaw - start.yaw, 0),
                                     glms_vec3_sub(end.step, start.step));
    *sum = (sw_root_motion){glms_vec3_add(sum->step, step), sum->yaw + end.yaw - start.yaw};
}

sw_root_motion sw_playback_root_motion(const sw_model *model, const sw_playback *before,
                                       const sw_playback *now)
{
    passage played = passage_of(model, before, now);
    sw_root_motion sum = {0};
    if (!played.clip || played.clip->root_motion.key_count == 0 ||
        sw_model_find_blend(model, now->clip)) {
        return sum;
    }
    float seconds = played.clip->seconds;
    moment at = played.from;
    while (at.loops != played.to.loops) {
        bool ahead = at.loops < played.to.loops;
        add_motion(&sum, played.clip, at.time, ahead ? seconds : 0);
        at = (moment){at.loops + (ahead ? 1 : -1), ahead ? 0 : seconds};
    }
    add_motion(&sum, played.clip, at.time, played.to.time);
    return sum;
}
