/* What a view knows of the stage that is using its renderer, effects and audio. */
#ifndef SWARF_VIEW_SHOWN_H
#define SWARF_VIEW_SHOWN_H

#include <swarf/stage.h>

typedef struct sw_shown {
    const sw_stage *stage;    /* the last to be updated; it may have ended since */
    const sw_physics *ground; /* what effects land on, during that update */
    const sw_camera *camera;  /* from which this frame has drawn a world, or NULL */
} sw_shown;

sw_shown *sw_view_shown(sw_view *view);

#endif
