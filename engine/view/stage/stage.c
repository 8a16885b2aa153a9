#include "view/stage/stage.h"

#include "view/devices.h"
#include "view/shown.h"
#include "view/ui/ui.h"
#include "view/vfx/vfx.h"

#include <stdio.h>
#include <string.h>

#define FLASH_SECONDS 0.11f
#define FAINTEST_FLASH 0.01f
/* A bot turns in jerks that a player's camera would not show. */
#define RECORDED_AIM_LAG 0.07f
/* As a wall pushes the camera up to the focus, that fades between these distances. */
#define FADE_FAR 1.3f
#define FADE_NEAR 0.55f
#define HEAD_HEIGHT 1.6f
/* Seen from far above, a fight should still sound near. */
#define FOLLOWER_EAR_SHARE 0.25f

sw_stage *sw_stage_create(sw_arena *arena, sw_view *view, const sw_stage_desc *desc,
                          sw_error *error)
{
    sw_stage *stage = SW_NEW(arena, sw_stage);
    stage->view = view;
    stage->desc = *desc;
    stage->arena = arena;
    stage->fresh = true;
    stage->level_arena = sw_arena_create(arena);
    for (int i = 0; i < SW_COUNT(stage->faded); i++) {
        stage->faded[i].actors = SW_ARRAY(arena, sw_actor, SW_MAX_ACTORS);
    }
    stage->rig = sw_rig_create(arena, &desc->camera);
    if (desc->hud) {
        stage->hud = sw_canvas_create(arena, view->ui, desc->hud, error);
    }
    return (stage->hud || !desc->hud) && sw_cues_load(stage, error) ? stage : NULL;
}

void sw_stage_reset(sw_stage *stage)
{
    stage->fresh = true;
    stage->event_count = 0;
    stage->snapshot = NULL;
}

void sw_stage_events(sw_stage *stage, sw_events events)
{
    for (int i = 0; i < events.count && stage->event_count < MOST_QUEUED_EVENTS; i++) {
        stage->events[stage->event_count++] = events.items[i];
    }
}

/* This waits for the first update because until then the shared devices are another stage's. */
static void begin(sw_stage *stage, const sw_snapshot *snapshot)
{
    sw_view *view = stage->view;
    sw_view_shown(view)->stage = stage;
    sw_renderer_reset(view->renderer);
    sw_vfx_reset(view->vfx);
    sw_audio_stop_bus(view->audio, SW_BUS_EFFECTS);
    sw_audio_stop_bus(view->audio, SW_BUS_VOICE);
    if (stage->hud) {
        sw_canvas_reset(stage->hud);
    }
    sw_cues_reset(stage);
    stage->flash.a = 0;
    stage->origin = snapshot->origin;
}

static void follow_level(sw_stage *stage, const char *name)
{
    sw_content *content = sw_content_peek(stage->view->content);
    const sw_model *level = name ? sw_content_model(content, name, NULL) : NULL;
    if (level == stage->level) {
        return;
    }
    sw_vfx_reset(stage->view->vfx); /* or the last level's debris and marks would lie about */
    sw_arena_reset(stage->level_arena);
    stage->level = level;
    if (level) {
        /* Asked of a tracker, it lasts as long as its walls. */
        sw_content_model(sw_content_track(content, stage->level_arena), name, NULL);
    }
    sw_walls_create(stage);
}

static void follow_origin(sw_stage *stage, sw_vec3 origin)
{
    sw_vec3 shift = sw_snapshot_origin_shift(stage->origin, origin);
    stage->origin = origin;
    if (glms_vec3_norm2(shift) > 0) {
        sw_vfx_shift(stage->view->vfx, shift);
        sw_audio_shift(stage->view->audio, shift);
        sw_rig_shift(stage->rig, shift);
        if (stage->hud) {
            sw_canvas_shift(stage->hud, shift);
        }
    }
}

static void follow_focus(sw_stage *stage, const sw_stage_frame *frame)
{
    sw_focus focus = frame->current->focus;
    if (frame->previous && frame->previous->focus.cut == focus.cut) {
        const sw_focus *before = &frame->previous->focus;
        sw_vec3 shift = sw_snapshot_origin_shift(frame->previous->origin, frame->current->origin);
        focus.position =
            glms_vec3_lerp(glms_vec3_add(before->position, shift), focus.position, frame->fraction);
        focus.yaw = sw_angle_mix(before->yaw, focus.yaw, frame->fraction);
        focus.pitch = glm_lerp(before->pitch, focus.pitch, frame->fraction);
        focus.zoom =
            glm_lerp(sw_float_or(before->zoom, 1), sw_float_or(focus.zoom, 1), frame->fraction);
        focus.offset = glms_vec3_lerp(before->offset, focus.offset, frame->fraction);
        focus.tilt = glm_lerp(before->tilt, focus.tilt, frame->fraction);
        focus.widening = glm_lerp(before->widening, focus.widening, frame->fraction);
        focus.recoil = glm_lerp(before->recoil, focus.recoil, frame->fraction);
        focus.roll = glm_lerp(before->roll, focus.roll, frame->fraction);
    }
    bool cut = stage->fresh || focus.cut != stage->focus.cut;
    if (cut) {
        sw_rig_cut(stage->rig);
    }
    if (frame->aim) {
        focus.yaw = frame->aim->x;
        focus.pitch = frame->aim->y;
    } else if (!cut) {
        float share = sw_lag_share(frame->seconds, RECORDED_AIM_LAG);
        focus.yaw = sw_angle_mix(stage->focus.yaw, focus.yaw, share);
        focus.pitch = glm_lerp(stage->focus.pitch, focus.pitch, share);
    }
    stage->focus = focus;
}

/* Returns the newest snapshot with its gauges between the pair, so that a camera which goes by them
 * does not move in steps on a fast display. */
static const sw_snapshot *mix_gauges(const sw_stage_frame *frame, sw_snapshot *mixed)
{
    const sw_snapshot *previous = frame->previous;
    if (!previous || previous->focus.cut != frame->current->focus.cut ||
        !glms_vec3_eqv(previous->origin, frame->current->origin)) {
        return frame->current;
    }
    *mixed = *frame->current;
    for (int i = 0; i < mixed->gauge_count; i++) {
        sw_gauge *gauge = &mixed->gauges[i];
        const sw_gauge *before = sw_snapshot_gauge(previous, gauge->name);
        gauge->value += before ? (before->value - gauge->value) * (1 - frame->fraction) : 0;
    }
    return mixed;
}

static void place_camera(sw_stage *stage, const sw_stage_frame *frame)
{
    sw_rig_frame rig = {.seconds = frame->seconds,
                        .zoom = stage->focus.zoom,
                        .focus = stage->focus.position,
                        .yaw = stage->focus.yaw,
                        .pitch = stage->focus.pitch,
                        .offset = stage->focus.offset,
                        .tilt = stage->focus.tilt,
                        .widening = stage->focus.widening,
                        .recoil = stage->focus.recoil,
                        .roll = stage->focus.roll,
                        .walls = stage->walls,
                        .preferences = &stage->view->preferences};
    stage->camera = sw_rig_update(stage->rig, &rig);
    if (stage->desc.place_camera) {
        sw_snapshot mixed;
        stage->desc.place_camera(mix_gauges(frame, &mixed), &rig, &stage->camera);
    }
    if (frame->camera) {
        stage->camera = *frame->camera;
    }
    stage->shaken = frame->camera ? stage->camera : sw_rig_disturb(stage->rig, stage->camera);
}

/* Returns the snapshot, or a copy in which the focus does not block the view. */
static const sw_snapshot *fade_focus(const sw_stage *stage, const sw_snapshot *snapshot,
                                     sw_snapshot *copy)
{
    sw_vec3 feet = stage->focus.position;
    sw_vec3 eye = stage->camera.position;
    sw_vec3 head = sw_vec3_raise(feet, fmaxf(stage->desc.camera.height, HEAD_HEIGHT));
    float distance = glms_vec3_distance(eye, sw_collide_nearest_on_segment(feet, head, eye));
    if (!snapshot || stage->desc.camera.kind != SW_RIG_SHOULDER || distance >= FADE_FAR) {
        return snapshot;
    }
    float fade = glm_percentc(FADE_FAR, FADE_NEAR, distance);
    sw_actor *actors = copy->actors;
    *copy = *snapshot;
    copy->actors = actors;
    for (int i = 0; i < snapshot->actor_count; i++) {
        sw_actor actor = snapshot->actors[i];
        if (actor.id == stage->focus.actor) {
            actor.transparency = fmaxf(actor.transparency, fade);
        }
        actors[i] = actor;
    }
    return copy;
}

static void loop_sounds(const sw_stage *stage)
{
    int count = 0;
    const sw_actor *actors = sw_renderer_actors(stage->view->renderer, &count);
    for (int i = 0; i < count; i++) {
        const sw_actor *actor = &actors[i];
        if (actor->sound) {
            bool placed = !(actor->flags & SW_ACTOR_FIRST_PERSON);
            sw_sound sound = {actor->sound, placed ? &actor->position : NULL, actor->sound_volume,
                              actor->sound_pitch};
            /* Those with no id are told apart by their places in the list. */
            uint32_t id = actor->id ? actor->id : ~(uint32_t)(actor - actors);
            sw_audio_loop(stage->view->audio, id, &sound);
        }
    }
}

static void update_audio(sw_stage *stage, const sw_stage_frame *frame)
{
    sw_audio *audio = stage->view->audio;
    sw_vec3 ears = stage->camera.position;
    if (stage->desc.camera.kind == SW_RIG_FOLLOW && !frame->camera) {
        ears = glms_vec3_lerp(stage->focus.position, ears, FOLLOWER_EAR_SHARE);
    }
    sw_audio_set_listener(audio, ears, sw_vec3_forward(stage->camera.yaw, 0));
    loop_sounds(stage);
    sw_audio_set_intensity(audio, frame->current->intensity);
    /* Asked only when it changes, the music is a menu's to replace in the meantime. */
    const char *music = frame->current->music ? frame->current->music : "";
    if (stage->fresh || strncmp(music, stage->music, sizeof stage->music - 1) != 0) {
        snprintf(stage->music, sizeof stage->music, "%s", music);
        sw_error error = {0};
        if (!sw_audio_set_music(audio, frame->current->music, &error)) {
            sw_error_warn("%s", error.message);
        }
    }
}

static void update_effects(sw_stage *stage, float seconds)
{
    sw_view *view = stage->view;
    sw_view_shown(view)->ground = stage->walls;
    stage->flash.a *= expf(-seconds / FLASH_SECONDS);
    for (int i = 0; i < stage->event_count; i++) {
        sw_cues_play(stage, &stage->events[i]);
    }
    stage->event_count = 0;
    int count = 0;
    const sw_actor *actors = sw_renderer_actors(view->renderer, &count);
    for (int i = 0; i < count; i++) {
        sw_transform place;
        if (!actors[i].effect || !(actors[i].flags & SW_ACTOR_FIRST_PERSON)) {
            sw_vfx_attach(view->vfx, &actors[i]);
        } else if (sw_renderer_locate(view->renderer, actors[i].id, NULL, &place)) {
            sw_actor actor = actors[i];
            actor.position = place.position;
            actor.rotation = place.rotation;
            sw_vfx_attach(view->vfx, &actor);
        }
    }
    sw_vfx_update(view->vfx, stage->camera.position, seconds);
    sw_view_shown(view)->ground = NULL;
}

sw_canvas_result sw_stage_update(sw_stage *stage, const sw_stage_frame *frame)
{
    if (stage->revision != stage->view->revision) {
        sw_error error = {0};
        if (!sw_cues_load(stage, &error)) {
            sw_view_complain(stage->view, &error);
        }
    }
    stage->fresh |= sw_view_shown(stage->view)->stage != stage;
    if (stage->fresh) {
        begin(stage, frame->current);
    }
    stage->snapshot = frame->current;
    stage->clock += frame->seconds;
    stage->silent = frame->silent;
    memcpy((void *)stage->hands, (const void *)frame->hands, sizeof stage->hands);
    follow_level(stage, frame->current->level);
    follow_origin(stage, frame->current->origin);
    sw_walls_update(stage, frame);
    follow_focus(stage, frame);
    place_camera(stage, frame);
    sw_renderer_place_camera(stage->view->renderer, &stage->shaken, 0);
    sw_renderer_update(stage->view->renderer, fade_focus(stage, frame->previous, &stage->faded[0]),
                       fade_focus(stage, frame->current, &stage->faded[1]), frame->fraction,
                       frame->seconds);
    if (!frame->silent) {
        update_audio(stage, frame);
    }
    update_effects(stage, frame->seconds);
    stage->fresh = false;
    return sw_stage_update_hud(stage, frame);
}

static void draw_late(void *context, const sw_render_view *view)
{
    sw_stage *stage = context;
    if (stage->desc.late_pass) {
        sw_stage_pass pass = {view, stage->snapshot, stage->arena, stage->late_state};
        stage->desc.late_pass(&pass);
        stage->late_state = pass.state;
    }
    sw_vfx_draw(stage->view->vfx, view);
}

void sw_stage_draw(sw_stage *stage)
{
    if (!stage->snapshot) {
        return;
    }
    sw_view *view = stage->view;
    /* A frame that the limiter held back was not a slow one. */
    float busy = view->seconds - sw_platform_window(view->platform).rest;
    sw_render_frame frame = {.camera = stage->shaken, .seconds = busy};
    sw_vfx_fill_frame(view->vfx, &frame);
    frame.late_pass = draw_late;
    frame.context = stage;
    sw_renderer_draw(view->renderer, &frame);
    sw_view_shown(view)->camera = &stage->shaken;

    sw_draw_begin(view->draw, view->width, view->height);
    if (stage->flash.a > FAINTEST_FLASH) {
        sw_rect all = {0, 0, (float)view->width, (float)view->height};
        sw_draw_sprite(view->draw, &(sw_sprite){.rect = all, .color = stage->flash});
    }
    if (stage->hud_shows) {
        sw_canvas_draw(stage->hud);
    }
    if (view->debug) {
        sw_stage_draw_debug(stage);
    }
    sw_draw_end(view->draw);
}

sw_camera sw_stage_camera(const sw_stage *stage)
{
    return stage->camera;
}

sw_canvas *sw_stage_hud(const sw_stage *stage)
{
    return stage->hud;
}
