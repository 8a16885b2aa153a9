/* Cross-fades. A layer is a weighted mix of the clips that it has lately played, so a fade that is
 * interrupted carries on from the mix that was showing, and no pose needs to be stored. */
#ifndef SWARF_VIEW_ANIM_FADE_H
#define SWARF_VIEW_ANIM_FADE_H

#include <swarf/model.h>
#include <swarf/snapshot.h>

enum {
    SW_FADE_CLIPS = 8
};

typedef struct sw_fade_clip {
    const sw_model_clip *clip; /* NULL for whatever lies under the layer */
    float time;
    float weight;
    bool loop;
} sw_fade_clip;

/* All zero before its first frame. The last clip is the one that is playing. */
typedef struct sw_fade {
    sw_fade_clip clips[SW_FADE_CLIPS];
    int count;
    float progress; /* of the last clip's fade, from 0 to 1 */
} sw_fade;

/* Follows a playback, `seconds` after the last call. */
void sw_fade_advance(sw_fade *fade, const sw_model *model, const sw_playback *playback,
                     float seconds);

/* Returns whether the layer shows nothing but what lies under it. */
bool sw_fade_is_empty(const sw_fade *fade);

/* Fills in the layer's pose, using `spare` for as many joints again. `under` is NULL for the rest
 * pose. */
void sw_fade_sample(const sw_fade *fade, const sw_model *model, const sw_local *under,
                    sw_local *pose, sw_local *spare);

#endif
