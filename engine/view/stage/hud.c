/* Feeds the HUD: gauges, markers, the camera and subtitles. */
#include "view/stage/stage.h"

#include "view/render/eye.h"

/* The HUD only projects, so any will do. */
#define NEAR_PLANE 0.1f

static int gather_gauges(sw_stage *stage, const sw_stage_frame *frame)
{
    int count = 0;
    for (int i = 0; i < frame->current->gauge_count; i++) {
        stage->gauges[count++] = frame->current->gauges[i];
    }
    stage->gauges[count++] = (sw_gauge){"choosing", frame->current->focus.choosing};
    for (int i = 0; i < frame->gauge_count && count < MOST_GAUGES; i++) {
        stage->gauges[count++] = frame->gauges[i];
    }
    return count;
}

static int gather_markers(sw_stage *stage)
{
    int actor_count = 0;
    const sw_actor *actors = sw_renderer_actors(stage->view->renderer, &actor_count);
    int count = 0;
    for (int i = 0; i < actor_count && count < MOST_MARKERS; i++) {
        const sw_actor *actor = &actors[i];
        if (actor->marker) {
            stage->markers[count++] =
                (sw_marker){actor->marker, sw_vec3_raise(actor->position, actor->marker_height),
                            actor->marker_value};
        }
    }
    return count;
}

sw_canvas_result sw_stage_update_hud(sw_stage *stage, const sw_stage_frame *frame)
{
    const sw_view *view = stage->view;
    stage->hud_shows = stage->hud && !frame->no_hud;
    if (!stage->hud) {
        return (sw_canvas_result){0};
    }
    sw_canvas_frame canvas = {
        .seconds = frame->seconds,
        .width = view->width,
        .height = view->height,
        .gauges = stage->gauges,
        .gauge_count = gather_gauges(stage, frame),
        .markers = stage->markers,
        .marker_count = gather_markers(stage),
        .view_projection =
            sw_eye_make(&stage->shaken, view->width, view->height, NEAR_PLANE).view_projection,
        .yaw = stage->camera.yaw,
        .subtitle = view->preferences.subtitles ? sw_audio_subtitle(view->audio) : NULL,
        .input = stage->hud_shows ? frame->input : NULL,
        .pointer_only = !frame->current->focus.choosing,
    };
    sw_canvas_result result = sw_canvas_update(stage->hud, &canvas);
    if (result.sound && !frame->silent && sw_audio_has(view->audio, result.sound)) {
        sw_audio_play(view->audio, &(sw_sound){.name = result.sound});
    }
    return result;
}
