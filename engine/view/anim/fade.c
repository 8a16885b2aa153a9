#include "view/anim/fade.h"

static const float DEFAULT_FADE = 0.15f;

/* Copies `earlier`. If `room` is needed and there is none, the faintest source is left out. */
static void take_over(sw_fade *fade, const sw_fade *earlier, bool room)
{
    int faintest = -1;
    for (int i = 0; room && earlier->count == SW_LAYER_SOURCES && i < earlier->count; i++) {
        faintest = i == 0 || earlier->shares[i] < earlier->shares[faintest] ? i : faintest;
    }
    float kept = faintest < 0 ? 1 : 1 - earlier->shares[faintest];
    for (int i = 0; i < earlier->count; i++) {
        if (i != faintest) {
            fade->shares[fade->count] = earlier->shares[i] / kept;
            fade->sources[fade->count++] = earlier->sources[i];
        }
    }
    fade->progress = earlier->progress;
}

static bool continues(const sw_pose_source *playing, const sw_pose_source *next)
{
    if (playing->clip != next->clip || playing->blend != next->blend) {
        return false;
    }
    bool restarted = next->blend
                         ? fabsf(sw_angle_wrap(next->bearing - playing->bearing)) > SW_BEARING_LEAP
                         : !next->loop && next->time <= playing->time - SW_RESTART_SECONDS;
    bool same_role =
        playing->first_joint == next->first_joint && playing->additive == next->additive;
    return (!next->clip && !next->blend) || (same_role && !restarted);
}

/* Gives the playing source its share, and the others the rest in their old proportions. */
static void share_out(sw_fade *fade, float seconds)
{
    int last = fade->count - 1;
    float share = glm_smooth(fade->progress);
    for (int i = 0; i < last; i++) {
        fade->shares[i] *= (1 - share) / fmaxf(1 - fade->shares[last], 1e-9f);
        fade->sources[i].time += seconds;
    }
    fade->shares[last] = share;
}

void sw_fade_advance(sw_fade *fade, const sw_fade *earlier, const sw_model *model,
                     const sw_actor *actor, int layer, float seconds)
{
    const sw_playback *playback = sw_actor_playback(actor, layer);
    int count = earlier ? earlier->count : 0;
    fade->count = 0;
    if (!playback->clip && count == 0) {
        return;
    }
    sw_pose_source next = sw_pose_source_of(model, actor, layer);
    bool fresh = count == 0 || !continues(&earlier->sources[count - 1], &next);
    if (count > 0) {
        take_over(fade, earlier, fresh);
    }
    if (fresh) {
        fade->progress = earlier ? 0 : 1;
        fade->shares[fade->count++] = 0;
    }
    fade->progress += seconds / sw_float_or(playback->fade, DEFAULT_FADE);
    if (fade->progress >= 1 || fade->progress < 0) {
        fade->progress = 1;
        fade->count = playback->clip ? 1 : 0;
    }
    if (fade->count > 0) {
        fade->sources[fade->count - 1] = next;
        share_out(fade, seconds);
    }
}
