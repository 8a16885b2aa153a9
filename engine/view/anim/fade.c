#include "view/anim/fade.h"

#include <swarf/pose.h>

#include <string.h>

static const float DEFAULT_FADE = 0.15f;
/* A clip whose time goes back by more than this has been started again. */
static const float RESTART_SECONDS = 0.05f;

static void drop_lightest(sw_fade *fade)
{
    int lightest = 0;
    for (int i = 1; i < fade->count; i++) {
        if (fade->clips[i].weight < fade->clips[lightest].weight) {
            lightest = i;
        }
    }
    fade->count--;
    memmove(&fade->clips[lightest], &fade->clips[lightest + 1],
            sizeof fade->clips[0] * (size_t)(fade->count - lightest));
}

static bool continues(const sw_fade_clip *playing, const sw_fade_clip *next)
{
    return playing->clip == next->clip &&
           (!next->clip || next->loop || next->time > playing->time - RESTART_SECONDS);
}

/* Gives the playing clip its share, and the others the rest in their old proportions. */
static void share_weights(sw_fade *fade, float seconds)
{
    int last = fade->count - 1;
    float others = 0;
    for (int i = 0; i < last; i++) {
        others += fade->clips[i].weight;
    }
    float share = glm_smooth(fade->progress);
    for (int i = 0; i < last; i++) {
        fade->clips[i].weight *= (1 - share) / fmaxf(others, 1e-9f);
        fade->clips[i].time += seconds;
    }
    fade->clips[last].weight = share;
}

void sw_fade_advance(sw_fade *fade, const sw_model *model, const sw_playback *playback,
                     float seconds)
{
    sw_fade_clip next = {
        .clip = sw_model_find_clip(model, playback->clip),
        .time = playback->time,
        .loop = playback->loop,
    };
    if (fade->count == 0 || !continues(&fade->clips[fade->count - 1], &next)) {
        if (fade->count == SW_FADE_CLIPS) {
            drop_lightest(fade);
        }
        fade->progress = fade->count == 0 ? 1 : 0;
        fade->count++;
    }
    fade->progress += seconds / sw_float_or(playback->fade, DEFAULT_FADE);
    if (fade->progress >= 1 || fade->progress < 0) {
        fade->progress = 1;
        fade->count = 1;
    }
    fade->clips[fade->count - 1] = next;
    share_weights(fade, seconds);
}

bool sw_fade_is_empty(const sw_fade *fade)
{
    return fade->count == 0 || (fade->count == 1 && !fade->clips[0].clip);
}

void sw_fade_sample(const sw_fade *fade, const sw_model *model, const sw_local *under,
                    sw_local *pose, sw_local *spare)
{
    float total = 0;
    for (int i = 0; i < fade->count; i++) {
        const sw_fade_clip *part = &fade->clips[i];
        sw_local *sample = i == 0 ? pose : spare;
        if (!part->clip && under) {
            memcpy(sample, under, sizeof *sample * (size_t)model->joint_count);
        } else {
            sw_pose_sample(model, part->clip, part->time, part->loop, sample);
        }
        total += part->weight;
        if (i > 0 && total > 0) {
            sw_pose_blend(model, pose, sample, part->weight / total);
        }
    }
}
