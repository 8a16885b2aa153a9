/* Driving a stage:
 *
 *   sw_stage_events(stage, events);      for each tick
 *   sw_stage_update(stage, &frame);      for each frame
 *   sw_stage_draw(stage);
 *
 * The stages of a view share its renderer and effects, so only one can show at a time, and one that
 * is updated after another starts as if it had been reset. */
#ifndef SWARF_VIEW_STAGE_H
#define SWARF_VIEW_STAGE_H

#include <swarf/names.h>
#include <swarf/stage.h>
#include <swarf/vfx.h>

#include "view/camera/rig.h"

enum {
    MOST_QUEUED_EVENTS = 2 * SW_MAX_EVENTS,
    GRAPH_FRAMES = 120,
    MOST_MARKERS = 256,
    MOST_SOLID_ACTORS = 1024,
    MOST_GAUGES = 2 * SW_MAX_GAUGES
};

typedef struct sw_solid_actor {
    uint64_t key;
    sw_body body;
    bool seen; /* in this update */
} sw_solid_actor;

struct sw_stage {
    sw_view *view;
    sw_stage_desc desc;
    sw_arena *arena;
    int revision; /* of the content, when the cues were read */
    bool fresh;   /* the next update is the first of a run */
    double clock; /* the run's seconds */

    sw_arena *cue_arena;
    sw_names *cues;
    sw_event events[MOST_QUEUED_EVENTS];
    int event_count;

    sw_arena *level_arena;
    const sw_model *level;
    sw_physics *walls; /* the level's and the solid actors', or NULL */
    sw_solid_actor solids[MOST_SOLID_ACTORS];
    int solid_count;

    const sw_snapshot *snapshot; /* of the last update */
    sw_snapshot faded[2];        /* copies of the pair, in which the focus can be seen through */
    sw_focus focus;              /* between the snapshots */
    sw_vec3 origin;
    sw_rig *rig;
    sw_camera camera, shaken;
    sw_color flash;
    void *late_state; /* of the mode's late pass */
    bool silent;
    sw_input *hands[SW_MAX_PLAYERS];
    char music[256]; /* the piece that it last asked for */

    sw_canvas *hud;
    bool hud_shows;
    sw_gauge gauges[MOST_GAUGES];
    sw_marker markers[MOST_MARKERS];
    float frames[GRAPH_FRAMES]; /* seconds, in a ring, for the debug view */
    int frame_count;
};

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
    bool silent;                     /* no sounds or rumble, and the music is left alone */
    sw_input *hands[SW_MAX_PLAYERS]; /* what rumbles for each of several viewers; may be NULL */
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

/* Returns the HUD, or NULL. */
sw_canvas *sw_stage_hud(const sw_stage *stage);

/* Returns what the last update showed under a pixel. */
sw_pick sw_stage_pick(const sw_stage *stage, sw_vec2 pixel);

/* ---- For the stage's own files ---- */

/* Makes the walls of a new level, in its arena. */
void sw_walls_create(sw_stage *stage);

/* Puts the solid actors among them, where they show in this frame. */
void sw_walls_update(sw_stage *stage, const sw_stage_frame *frame);

/* Reads the cue files and loads what they name. After a failure the old cues stay. */
bool sw_cues_load(sw_stage *stage, sw_error *error);

/* Ends every cooldown. */
void sw_cues_reset(sw_stage *stage);

/* Sets off an event's cues, and hands it to the HUD unless it is a friend's own. */
void sw_cues_play(sw_stage *stage, const sw_event *event);

/* Updates the HUD from the frame and the renderer's actors. */
sw_canvas_result sw_stage_update_hud(sw_stage *stage, const sw_stage_frame *frame);

/* Finds the SW_ACTOR_PICKABLE actor or crowd member in plain sight that is nearest to the middle of
 * the picture, if one is within `angle` of it, and writes the yaw (x) and pitch (y) from the middle
 * to it. */
bool sw_stage_target(const sw_stage *stage, float angle, sw_vec2 *offset);

/* Draws labels, frame times and counts, between sw_draw_begin and sw_draw_end. */
void sw_stage_draw_debug(sw_stage *stage);

#endif
