#include "app/viewer/viewer.h"

#include "view/camera/rig.h"
#include "view/devices.h"
#include "view/draw/draw.h"
#include "view/stage/stage.h"

enum {
    SEEK_TICKS = 5 * SW_TICK_RATE
};

#define SLOWEST 0.125f
#define FASTEST 8.0f
#define LOUDEST_SPEED 2.0f /* any faster, and sounds would only be noise */
#define FLYING_SPEED 12.0f

static void leave(sw_viewer *viewer)
{
    viewer->left = true;
    sw_scenes_pop(viewer->desc.view->scenes);
}

void sw_viewer_seek(sw_viewer *viewer, double tick)
{
    viewer->tick = fmin(fmax(tick, 0), viewer->end);
    viewer->heard = (uint32_t)viewer->tick;
    sw_stage_reset(viewer->stage);
}

uint32_t sw_viewer_tick(const sw_viewer *viewer)
{
    return (uint32_t)ceil(viewer->tick);
}

bool sw_viewer_over(const sw_viewer *viewer)
{
    return viewer->tick >= viewer->end;
}

static bool any_action_held(const sw_input *input)
{
    static const char *const actions[] = {"replay_pause",  "replay_back",   "replay_forward",
                                          "replay_slower", "replay_faster", "replay_camera"};
    bool held = false;
    for (int i = 0; i < SW_COUNT(actions); i++) {
        held = held || sw_input_held(input, actions[i]) || sw_input_pressed(input, actions[i]);
    }
    return held;
}

/* The menu's directions work too, unless they fly the camera or the player has bound them here. */
static bool wants(sw_viewer *viewer, const char *action, const char *direction)
{
    const sw_input *input = viewer->desc.view->input;
    bool wanted = sw_input_repeated(input, action) ||
                  (!viewer->free && !any_action_held(input) && sw_input_repeated(input, direction));
    viewer->idle_seconds = wanted ? 0 : viewer->idle_seconds;
    return wanted;
}

static void drag_timeline(sw_viewer *viewer)
{
    sw_pointer pointer = sw_input_pointer(viewer->desc.view->input);
    sw_rect bar = sw_timeline_rect(viewer->desc.view);
    sw_rect reach = {bar.x, bar.y - 2 * bar.height, bar.width, 5 * bar.height};
    viewer->idle_seconds = pointer.moved ? 0 : viewer->idle_seconds;
    viewer->dragging = pointer.pressed ? !viewer->free && sw_rect_contains(reach, pointer.position)
                                       : viewer->dragging && pointer.down;
    if (viewer->dragging && (pointer.pressed || pointer.moved)) {
        sw_viewer_seek(viewer, (double)viewer->end * (pointer.position.x - bar.x) / bar.width);
    }
}

static void take_input(sw_viewer *viewer)
{
    sw_view *view = viewer->desc.view;
    if (sw_input_pressed(view->input, "menu_back")) {
        leave(viewer);
    }
    if (sw_input_pressed(view->input, "replay_pause")) {
        bool again = sw_viewer_over(viewer);
        viewer->paused = !viewer->paused && !again;
        viewer->idle_seconds = 0;
        if (again) {
            sw_viewer_seek(viewer, 0);
        }
    }
    int jump =
        wants(viewer, "replay_forward", "menu_right") - wants(viewer, "replay_back", "menu_left");
    if (jump != 0) {
        sw_viewer_seek(viewer, viewer->tick + jump * SEEK_TICKS);
    }
    int doublings =
        wants(viewer, "replay_faster", "menu_up") - wants(viewer, "replay_slower", "menu_down");
    viewer->speed = glm_clamp(ldexpf(viewer->speed, doublings), SLOWEST, FASTEST);
    if (sw_input_pressed(view->input, "replay_camera")) {
        viewer->free = !viewer->free;
        viewer->camera = sw_stage_camera(viewer->stage);
        viewer->idle_seconds = 0;
    }
    if (sw_input_pressed(view->input, "replay_download") && viewer->desc.file) {
        sw_platform_download(viewer->desc.file);
    }
    sw_input_capture_mouse(view->input, viewer->free);
    drag_timeline(viewer);
}

static bool advance(sw_viewer *viewer, float seconds, sw_replay_moment *moment, sw_error *error)
{
    viewer->tick = fmin(viewer->tick + (double)seconds * SW_TICK_RATE, viewer->end);
    for (sw_events events; viewer->heard < sw_viewer_tick(viewer);) {
        if (!sw_replay_events(viewer->desc.replay, ++viewer->heard, &events, error)) {
            return false;
        }
        sw_stage_events(viewer->stage, events);
    }
    return sw_replay_show(viewer->desc.replay, viewer->tick, moment, error);
}

/* An endless mode moves its origin now and then; the free camera must move with it. */
static void fly(sw_viewer *viewer, const sw_snapshot *snapshot, float seconds)
{
    sw_vec3 shift = sw_snapshot_origin_shift(viewer->origin, snapshot->origin);
    viewer->origin = snapshot->origin;
    viewer->camera.position = glms_vec3_add(viewer->camera.position, shift);
    if (viewer->free) {
        sw_camera_fly(&viewer->camera, viewer->desc.view, FLYING_SPEED, seconds);
    }
}

static void update(void *state, const sw_scene_frame *frame)
{
    sw_viewer *viewer = state;
    sw_view *view = viewer->desc.view;
    viewer->idle_seconds += frame->seconds;
    if (frame->on_top) {
        take_input(viewer);
    }
    bool still = viewer->paused || viewer->dragging || frame->frozen;
    float seconds = still ? 0 : frame->seconds * viewer->speed;
    sw_error error = {0};
    sw_replay_moment moment;
    if (viewer->left) {
        return;
    }
    if (!advance(viewer, seconds, &moment, &error)) {
        sw_view_warn(view, &error);
        leave(viewer);
        return;
    }
    fly(viewer, moment.current, frame->seconds);
    sw_audio_set_paused(view->audio, still);
    sw_stage_update(viewer->stage, &(sw_stage_frame){
                                       .previous = moment.previous,
                                       .current = moment.current,
                                       .fraction = moment.fraction,
                                       .seconds = seconds,
                                       .camera = viewer->free ? &viewer->camera : NULL,
                                       .no_hud = viewer->free,
                                       .silent = viewer->speed > LOUDEST_SPEED,
                                   });
}

static void draw(void *state)
{
    const sw_viewer *viewer = state;
    if (viewer->left) {
        return;
    }
    sw_stage_draw(viewer->stage);
    if (!viewer->desc.bare) {
        sw_timeline_draw(viewer);
    }
}

sw_viewer *sw_viewer_push(sw_arena *arena, const sw_viewer_desc *desc, sw_error *error)
{
    sw_stage *stage = sw_stage_create(arena, desc->view, &desc->mode->stage, error);
    if (!stage) {
        return NULL;
    }
    uint32_t length = sw_replay_describe(desc->replay)->ticks;
    uint32_t end = desc->ticks > 0 && desc->ticks < length ? desc->ticks : length;
    sw_viewer *viewer = SW_NEW(arena, sw_viewer);
    *viewer = (sw_viewer){*desc, stage, end, .speed = 1};
    sw_viewer_seek(viewer, 0);
    sw_scenes_push(desc->view->scenes, &(sw_scene){arena, viewer, update, draw});
    return viewer;
}
