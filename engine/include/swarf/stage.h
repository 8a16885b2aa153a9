/* The stage turns snapshots and events into picture and sound. It knows no rules, so a replay
 * drives it as a run does:
 *
 *   sw_stage_events(stage, events);      for each tick
 *   sw_stage_update(stage, &frame);      for each frame
 *   sw_stage_draw(stage);
 *
 * Cue files say what each event looks and sounds like; docs/view.md has their format. The stages of
 * a view share its renderer and effects, so only one can show at a time, and one that is updated
 * after another starts as if it had been reset. */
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

/* How a mode is presented. */
typedef struct sw_stage_desc {
    const char *hud;                    /* a canvas such as "ui/arena.json", or NULL */
    const char *cues[SW_MAX_CUE_FILES]; /* "cues/arena.json"; an event sets off its cue in each */
    sw_rig_desc camera;
    /* Changes or replaces what the rig made, before shake. The snapshot's gauges lie between the
     * last two ticks, as the frame does. May be NULL. */
    void (*place_camera)(const sw_snapshot *snapshot, const sw_rig_frame *frame, sw_camera *camera);
} sw_stage_desc;

/* All that it points to must last until the stage has been drawn. */
typedef struct sw_stage_frame {
    const sw_snapshot *previous; /* may be NULL */
    const sw_snapshot *current;
    float fraction;           /* of the way from one to the other */
    float seconds;            /* of the run's time since the last update; zero while paused */
    const sw_vec2 *aim;       /* the newest yaw (x) and pitch (y); NULL follows the snapshots' */
    const sw_camera *camera;  /* a free camera in place of the rig's, or NULL */
    const sw_ui_input *input; /* for the HUD, or NULL; its keys count while "choosing" */
    const sw_gauge *gauges;   /* for the HUD, besides the snapshot's */
    int gauge_count;
    bool no_hud;
    bool silent; /* no sounds or rumble, and the music is left alone */
} sw_stage_frame;

/* What lies under a pixel. */
typedef struct sw_pick {
    sw_ray ray;
    sw_vec3 point;  /* on the level, or else level with the focus */
    uint32_t actor; /* an SW_ACTOR_PICKABLE one, or zero */
} sw_pick;

/* Loads the HUD, the cues and all that they name. Returns NULL if a file is faulty. */
sw_stage *sw_stage_create(sw_arena *arena, sw_view *view, const sw_stage_desc *desc,
                          sw_error *error);

/* Adds every problem of the HUD and the cue files to `error`. Needs no window. */
bool sw_stage_check(sw_content *content, const sw_stage_desc *desc, sw_error *error);

/* Reports every problem of one cue file, unknown effects and models among them. */
bool sw_cues_check(sw_content *content, const char *file, sw_error *error);

/* Drops effects, popups, sounds, fades and cooldowns, and cuts the camera: for a new run or a seek.
 */
void sw_stage_reset(sw_stage *stage);

/* Queues a tick's events for the next update. Their names and texts must last until then. */
void sw_stage_events(sw_stage *stage, sw_events events);

/* Moves everything on, and returns what came of the HUD. */
sw_canvas_result sw_stage_update(sw_stage *stage, const sw_stage_frame *frame);

/* Draws the last update to the window. */
void sw_stage_draw(sw_stage *stage);

/* Returns the camera of the last update, without shake. */
sw_camera sw_stage_camera(const sw_stage *stage);

/* Returns the HUD, or NULL. */
sw_canvas *sw_stage_hud(const sw_stage *stage);

/* Returns what the last update showed under a pixel. */
sw_pick sw_stage_pick(const sw_stage *stage, sw_vec2 pixel);

SW_END

#endif
