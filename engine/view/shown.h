/* What the engine alone asks of a view and its scenes. */
#ifndef SWARF_VIEW_SHOWN_H
#define SWARF_VIEW_SHOWN_H

#include <swarf/stage.h>

/* What a view knows of the stage that is using its renderer, effects and audio. */
typedef struct sw_shown {
    const sw_stage *stage;    /* the last to be updated; it may have ended since */
    const sw_physics *ground; /* what effects land on, during that update */
    const sw_camera *camera;  /* from which this frame has drawn a world, or NULL */
} sw_shown;

sw_shown *sw_view_shown(sw_view *view);

/* Saves the world of the frame that has just been drawn, all round its camera, as a PNG file that
 * a look can name as its sky or its probe. Fails if the frame showed no world. */
bool sw_view_cubemap(sw_view *view, const char *path, sw_error *error);

/* Returns the message that sw_view_complain is showing, or NULL. */
const char *sw_view_problem(const sw_view *view);

typedef struct sw_notices {
    sw_error line;
    float line_seconds; /* left to show it */
    sw_error problem;
} sw_notices;

void sw_notices_draw(const sw_notices *notices, const sw_view *view);

/* Makes an empty stack. */
sw_scenes *sw_scenes_create(sw_arena *arena);

/* Updates the scenes that show, from the bottom up, and then makes the changes. Returns whether
 * there were any; the new top scene is drawn once it has had an update too. Changes that were asked
 * for between updates are made in place of one. */
bool sw_scenes_update(sw_scenes *scenes, float seconds);

/* Draws the scenes that show, from the bottom up. */
void sw_scenes_draw(sw_scenes *scenes);

#endif
