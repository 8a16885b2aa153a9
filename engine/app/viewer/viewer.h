/* A scene that shows a replay, with pause, slow motion, fast forward, seeking and a free camera. */
#ifndef SWARF_APP_VIEWER_H
#define SWARF_APP_VIEWER_H

#include <swarf/play.h>
#include <swarf/replay.h>

typedef struct sw_viewer sw_viewer;

typedef struct sw_viewer_desc {
    sw_view *view;
    const sw_play_mode *mode; /* only its stage is used, never its rules */
    sw_replay *replay;        /* must outlast the viewer */
    uint32_t ticks;           /* stop here; zero means at the end */
    bool bare;                /* no timeline or help */
    const char *file;         /* the replay's, for a browser to download, or NULL */
} sw_viewer_desc;

/* Pushes a scene, which pops itself when the player leaves or the replay turns out to be malformed.
 * `arena` must have come from sw_scenes_arena. Returns NULL if the mode's stage is faulty. */
sw_viewer *sw_viewer_push(sw_arena *arena, const sw_viewer_desc *desc, sw_error *error);

/* Jumps to a tick. */
void sw_viewer_seek(sw_viewer *viewer, double tick);

/* Returns the tick that is showing. */
uint32_t sw_viewer_tick(const sw_viewer *viewer);

/* Returns whether it stands at the end. */
bool sw_viewer_over(const sw_viewer *viewer);

/* ---- For the viewer's own files ---- */

struct sw_viewer {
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
