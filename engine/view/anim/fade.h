/* Cross-fades. A layer is a weighted mix of what it has lately played, so a fade that is
 * interrupted carries on from the mix that was showing, and no pose needs to be stored. */
#ifndef SWARF_VIEW_ANIM_FADE_H
#define SWARF_VIEW_ANIM_FADE_H

#include "sim/animation/mix.h"

/* The last source is the one that is playing. What the shares lack of 1 goes to the pose under the
 * layer. */
typedef struct sw_fade {
    int count;
    float progress; /* of the last source's fade, from 0 to 1 */
    float shares[SW_LAYER_SOURCES];
    sw_pose_source sources[SW_LAYER_SOURCES];
} sw_fade;

/* Makes `fade` what `earlier` has become `seconds` later, when a layer of an actor plays what it
 * does. With no `earlier`, that has faded in already. */
void sw_fade_advance(sw_fade *fade, const sw_fade *earlier, const sw_model *model,
                     const sw_actor *actor, int layer, float seconds);

#endif
