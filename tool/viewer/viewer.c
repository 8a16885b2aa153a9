#include "viewer/viewer.h"

#include <cglm/struct/affine.h>

#include <swarf/animation.h>
#include <swarf/pose.h>
#include <swarf/vfx.h>

#include "asset/formats.h"
#include "import/space.h"
#include "view/vfx/vfx.h"

enum {
    FRAMED_POSES = 12,
    FRAMED_TRIANGLES = 20000
};

/* A sun and a plain sky, and nothing that flatters a model. */
static const char model_look[] = "looks/viewer";

static const float field_of_view = 35 * SW_PI / 180;
static const float model_radius = 1.2f; /* metres that a model is scaled to */
static const float effect_radius = 3;
static const float effect_height = 1;
static const float effect_period = 3; /* seconds after which an effect starts again */
static const float level_width = 16;  /* metres from which a model with entities is a level */

static bool looks_like_level(const sw_model *model)
{
    float width = glms_vec3_distance(model->bounds.min, model->bounds.max);
    return model->light_map.width > 0 || model->mesh_count == 0 ||
           (model->entity_count + model->navmesh.polygon_count > 0 && width > level_width);
}

/* A level's scenery may reach far beyond the part that is played in. */
static sw_aabb box_of_interest(const sw_model *model, bool is_level)
{
    sw_aabb box = space_empty_box();
    for (int i = 0; is_level && i < model->collider_count; i++) {
        if (!model->colliders[i].drawn) {
            space_include_box(&box, model->colliders[i].volume.bounds, glms_mat4_identity());
        }
    }
    for (int i = 0; is_level && i < model->entity_count; i++) {
        space_include(&box, model->entities[i].position);
    }
    bool roomy = box.min.x <= box.max.x && glms_vec3_distance(box.min, box.max) > level_width;
    return roomy ? box : model->bounds;
}

/* Hidden parts and coarse levels of detail have vertices too, which must not count. */
static void include_drawn(const viewer *self, const sw_model_vertex *vertices, sw_aabb *box)
{
    const sw_model *model = self->model;
    for (int i = 0; i < model->mesh_count; i++) {
        sw_model_range drawn = model->meshes[i].lods[0];
        for (int at = 0; at < drawn.count; at += 1 + model->source_triangles / FRAMED_TRIANGLES) {
            uint32_t index = model->indices[drawn.first + at];
            space_include(box, sw_pose_skin(&vertices[index], self->matrices));
        }
    }
}

static sw_aabb box_of_clip(viewer *self, const sw_model_clip *clip)
{
    const sw_model *model = self->model;
    sw_aabb box = space_empty_box();
    for (int step = 0; step <= FRAMED_POSES; step++) {
        sw_arena *scratch = sw_arena_create(NULL);
        sw_actor actor = {.base = {clip->name, clip->seconds * step / FRAMED_POSES}};
        float *weights = SW_ARRAY(scratch, float, model->morph_count);
        sw_pose_morphs(model, &actor, weights);
        const sw_model_vertex *vertices = sw_pose_morph_vertices(scratch, model, weights);
        sw_pose_actor(model, &actor, self->matrices);
        sw_pose_palette(model, self->matrices, self->matrices);
        include_drawn(self, vertices, &box);
        sw_arena_destroy(scratch);
    }
    return space_box_or_zero(box);
}

static void frame_model(viewer *self)
{
    self->is_level = looks_like_level(self->model);
    sw_aabb box = box_of_interest(self->model, self->is_level);
    if (!self->is_level && self->settings.clip >= 0) {
        box = box_of_clip(self, &self->model->clips[self->settings.clip]);
    }
    float radius = sw_float_or(glms_vec3_distance(box.min, box.max) / 2, 1);
    float scale = self->is_level ? 1 : model_radius / radius;
    self->placement = glms_scale_make(glms_vec3_broadcast(scale));
    self->target = glms_vec3_scale(glms_vec3_center(box.min, box.max), scale);
    self->radius = radius * scale;
    if (self->is_level) {
        self->target.y = box.min.y;
        self->radius *= 0.75f;
    }
}

static void follow_content(viewer *self)
{
    const sw_model *model =
        sw_content_model(sw_content_peek(self->view->content), VIEWER_MODEL, NULL);
    if (model == self->model) {
        return;
    }
    bool first = !self->model;
    sw_arena_reset(self->loaded);
    self->model =
        sw_content_model(sw_content_track(self->view->content, self->loaded), VIEWER_MODEL, NULL);
    self->matrices = SW_ARRAY(self->loaded, sw_mat4, model->joint_count);
    self->nav = NULL;
    self->nav_tried = false;
    self->settings.clip = sw_int_min(self->settings.clip, model->clip_count - 1);
    self->settings.other_clip = sw_int_min(self->settings.other_clip, model->clip_count - 1);
    if (first) {
        frame_model(self);
    }
}

/* A level's lamps shine by themselves, and an actor's do not. */
static void add_lamps(viewer *self)
{
    float scale = self->placement.m00;
    for (int i = 0; i < self->model->light_count; i++) {
        const sw_model_light *lamp = &self->model->lights[i];
        if (lamp->kind != SW_MODEL_LIGHT_SUN) {
            sw_snapshot_add_light(
                self->snapshot, &(sw_light){glms_vec3_scale(lamp->position, scale), lamp->direction,
                                            lamp->color, lamp->strength, lamp->range * scale,
                                            lamp->kind == SW_MODEL_LIGHT_SPOT ? lamp->angle : 0});
        }
    }
}

/* The two clips keep in step by their shares, as a walk and a run must. */
static void add_model(viewer *self)
{
    const sw_model *model = self->model;
    const viewer_settings *settings = &self->settings;
    const sw_model_clip *clip = settings->clip >= 0 ? &model->clips[settings->clip] : NULL;
    bool loop = !settings->paused;
    sw_actor actor = {1, VIEWER_MODEL, .scale = glms_vec3_broadcast(self->placement.m00),
                      .base = {clip ? clip->name : NULL, settings->time, loop}};
    if (settings->other_clip >= 0) {
        const sw_model_clip *other = &model->clips[settings->other_clip];
        float pace = clip && clip->seconds > 0 ? other->seconds / clip->seconds : 1;
        float time = other->contact + (settings->time - (clip ? clip->contact : 0)) * pace;
        actor.layers[0] = (sw_clip_layer){{other->name, time, loop || other->cycles > 0},
                                          .weight = sw_nonzero(settings->amount)};
    }
    sw_pose_actor(model, &actor, self->matrices);
    if (self->is_level && !clip && !settings->morph) {
        self->snapshot->level = VIEWER_MODEL;
        return;
    }
    add_lamps(self);
    sw_snapshot_add_actor(self->snapshot, &actor);
    sw_snapshot_add_value(self->snapshot, actor.id,
                          &(sw_actor_value){SW_VALUE_MORPH, settings->morph, {settings->weight}});
}

/* An actor carries the effect, so one that lasts keeps going; a new actor starts it again. */
static void add_effect(viewer *self)
{
    sw_snapshot_add_actor(self->snapshot,
                          &(sw_actor){.id = 1 + (uint32_t)(self->settings.time / effect_period),
                                      .effect = VIEWER_EFFECT,
                                      .position = sw_v3(0, effect_height, 0)});
}

static void place_camera(viewer *self)
{
    const viewer_settings *settings = &self->settings;
    float distance = self->radius / sinf(field_of_view / 2) / settings->zoom;
    sw_vec3 outwards = sw_vec3_forward(settings->yaw, settings->pitch);
    self->camera = (sw_camera){.position = sw_vec3_along(self->target, outwards, distance),
                               .yaw = settings->yaw + SW_PI,
                               .pitch = -settings->pitch,
                               .fov = field_of_view};
}

static void update(void *state, const sw_scene_frame *frame)
{
    viewer *self = state;
    sw_view *view = self->view;
    if (!self->is_effect) {
        follow_content(self);
    }
    viewer_steer(self, frame->seconds);
    float seconds = self->settings.paused ? 0 : frame->seconds;
    self->settings.time += seconds;
    place_camera(self);

    sw_snapshot_clear(self->snapshot);
    self->snapshot->focus.position = self->target;
    self->snapshot->look = self->is_effect || self->is_level ? NULL : model_look;
    (self->is_effect ? add_effect : add_model)(self);
    viewer_add_lines(self);
    sw_renderer_update(view->renderer, NULL, self->snapshot, 1, frame->seconds);
    if (self->is_effect) {
        sw_vfx_attach(view->vfx, &self->snapshot->actors[0]);
    }
    sw_vfx_update(view->vfx, self->camera.position, seconds);
}

static void draw(void *state)
{
    viewer *self = state;
    float busy = self->view->seconds - sw_platform_window(self->view->platform).rest;
    sw_render_frame frame = {.camera = self->camera, .seconds = busy};
    sw_vfx_fill_frame(self->view->vfx, &frame);
    sw_renderer_draw(self->view->renderer, &frame);
    viewer_draw_panel(self);
}

viewer *viewer_push(sw_view *view, const char *title, bool is_effect, viewer_settings settings)
{
    sw_arena *arena = sw_scenes_arena(view->scenes);
    viewer *self = SW_NEW(arena, viewer);
    *self = (viewer){.view = view,
                     .arena = arena,
                     .title = title,
                     .settings = settings,
                     .is_effect = is_effect,
                     .placement = glms_mat4_identity(),
                     .loaded = sw_arena_create(arena),
                     .target = sw_v3(0, effect_height, 0),
                     .radius = effect_radius,
                     .snapshot = sw_snapshot_create(arena)};
    self->snapshot->debug = true;
    viewer_define_actions(view->input);
    sw_scenes_push(view->scenes,
                   &(sw_scene){.arena = arena, .state = self, .update = update, .draw = draw});
    return self;
}
