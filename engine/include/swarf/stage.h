/* The stage turns snapshots and events into picture and sound. It knows no rules, so a replay
 * drives it as a run does. Cue files say what each event looks and sounds like; docs/view.md has
 * their format. */
#ifndef SWARF_STAGE_H
#define SWARF_STAGE_H

#include <swarf/camera.h>
#include <swarf/collide.h>
#include <swarf/sim.h>

SW_BEGIN

typedef struct sw_stage sw_stage;

enum {
    SW_MAX_CUE_FILES = 8
};

/* What a mode's own drawing in the world is given. */
typedef struct sw_stage_pass {
    const sw_render_view *view;
    const sw_snapshot *snapshot; /* the newest */
    sw_arena *arena;             /* for buffers and textures; it ends with the stage */
    void *state;                 /* NULL at first, and then as the last call left it */
} sw_stage_pass;

/* How a mode is presented. */
typedef struct sw_stage_desc {
    const char *hud;                    /* a canvas such as "ui/arena.json", or NULL */
    const char *cues[SW_MAX_CUE_FILES]; /* "cues/arena.json"; an event sets off its cue in each */
    sw_rig_desc camera;
    /* Changes or replaces what the rig made, before shake. The frame and the snapshot's gauges lie
     * between the last two ticks. May be NULL. */
    void (*place_camera)(const sw_snapshot *snapshot, const sw_rig_frame *frame, sw_camera *camera);
    /* Draws with sw_gfx_draw into the world and its depth, under effects and the HUD, also in a
     * replay. May be NULL. */
    void (*late_pass)(sw_stage_pass *pass);
} sw_stage_desc;

/* Returns the camera of the last update, without shake. */
sw_camera sw_stage_camera(const sw_stage *stage);

SW_END

#endif
