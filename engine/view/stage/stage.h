/* What the stage's files share. */
#ifndef SWARF_VIEW_STAGE_H
#define SWARF_VIEW_STAGE_H

#include <swarf/names.h>
#include <swarf/stage.h>
#include <swarf/vfx.h>

enum {
    MOST_QUEUED_EVENTS = 2 * SW_MAX_EVENTS,
    MOST_MARKERS = 256,
    MOST_GAUGES = 2 * SW_MAX_GAUGES
};

typedef struct sw_debug_view sw_debug_view;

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
    sw_physics *walls; /* the level's, or NULL */

    const sw_snapshot *snapshot; /* of the last update */
    sw_snapshot faded[2];        /* copies of the pair, in which the focus can be seen through */
    sw_focus focus;              /* between the snapshots */
    sw_vec3 origin;
    sw_rig *rig;
    sw_camera camera, shaken;
    sw_color flash;
    bool silent;
    char music[256]; /* the piece that it last asked for */

    sw_canvas *hud;
    bool hud_shows;
    sw_gauge gauges[MOST_GAUGES];
    sw_marker markers[MOST_MARKERS];
    sw_debug_view *debug;
};

/* Reads the cue files and loads what they name. After a failure the old cues stay. */
bool sw_cues_load(sw_stage *stage, sw_error *error);

/* Ends every cooldown. */
void sw_cues_reset(sw_stage *stage);

/* Sets off an event's cues. */
void sw_cues_play(sw_stage *stage, const sw_event *event);

/* Updates the HUD from the frame and the renderer's actors. */
sw_canvas_result sw_stage_update_hud(sw_stage *stage, const sw_stage_frame *frame);

/* Finds the SW_ACTOR_PICKABLE actor or crowd member in plain sight that is nearest to the middle of
 * the picture, if one is within `angle` of it, and writes the yaw (x) and pitch (y) from the middle
 * to it. */
bool sw_stage_target(const sw_stage *stage, float angle, sw_vec2 *offset);

sw_debug_view *sw_debug_view_create(sw_arena *arena, sw_view *view);

/* Draws labels, frame times and counts, between sw_draw_begin and sw_draw_end. */
void sw_debug_view_draw_text(sw_debug_view *debug, const sw_snapshot *snapshot,
                             const sw_camera *camera);

#endif
