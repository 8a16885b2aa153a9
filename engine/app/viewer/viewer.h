/* What the viewer's files share. */
#ifndef SWARF_APP_VIEWER_H
#define SWARF_APP_VIEWER_H

#include <swarf/viewer.h>

struct sw_viewer {
    sw_arena *arena;
    sw_viewer_desc desc;
    sw_stage *stage;
    uint32_t end;
    double tick;
    uint32_t heard; /* the last tick whose events the stage has had */
    float speed;
    bool paused, dragging;
    bool free;
    sw_camera camera;   /* the free one */
    float idle_seconds; /* since the last input; the timeline then fades */
    sw_vec3 origin;     /* that the free camera is measured from */
    bool left;
};

/* Returns the timeline's place on the screen. */
sw_rect sw_timeline_rect(const sw_view *view);

/* Draws the timeline and the keys. */
void sw_timeline_draw(const sw_viewer *viewer);

#endif
