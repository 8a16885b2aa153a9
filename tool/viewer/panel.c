#include "viewer/viewer.h"

#include <stdio.h>

#include <swarf/vfx.h>

#include "view/vfx/vfx.h"

#define KEY(name) SW_KEY_CAP name SW_CAP_END

enum {
    LINE_SIZE = 512
};

static const float lines_a_screen = 42;
static const float least_size = 11; /* pixels */
static const sw_color shadow_color = {0.02f, 0.03f, 0.06f, 0.9f};
static const sw_color bone_color = {1, 0.85f, 0.1f, 1};
static const float bone_width = 2; /* pixels */
static const float joint_width = 6;

static sw_text styled(const viewer *self, const char *text, sw_vec2 position)
{
    float size = glm_max((float)self->view->height / lines_a_screen, least_size);
    return (sw_text){
        .text = text, .position = position, .size = size, .outline = 1.5f, .edge = shadow_color};
}

static void describe_model(const viewer *self, char *text, size_t size)
{
    const sw_model *model = self->model;
    const viewer_settings *settings = &self->settings;
    sw_vec3 span = glms_vec3_sub(model->bounds.max, model->bounds.min);
    char motion[LINE_SIZE] = "";
    char blend[LINE_SIZE] = "";
    if (settings->clip >= 0) {
        const sw_model_clip *clip = &model->clips[settings->clip];
        snprintf(motion, sizeof motion, "\n%s  %.2f / %.2f s  (clip %d of %d)", clip->name,
                 glm_min(settings->time, clip->seconds), clip->seconds, settings->clip + 1,
                 model->clip_count);
    } else if (model->clip_count > 0) {
        snprintf(motion, sizeof motion, "\nrest pose  (%d clips)", model->clip_count);
    }
    if (settings->other_clip >= 0) {
        snprintf(blend, sizeof blend, "\nwith %.0f%% of %s", 100 * settings->amount,
                 model->clips[settings->other_clip].name);
    }
    snprintf(text, size, "%.3g x %.3g x %.3g m, %d triangles, %d joints%s%s", span.x, span.y,
             span.z, model->source_triangles, model->joint_count, motion, blend);
}

static bool project_joint(const viewer *self, int joint, sw_vec2 *pixel)
{
    sw_vec2 size = {{(float)self->view->width, (float)self->view->height}};
    sw_vec3 point = glms_mat4_mulv3(self->placement, glms_vec3(self->matrices[joint].col[3]), 1);
    return sw_camera_project(&self->camera, size, point, pixel);
}

/* Draws a bar with a dark edge round its middle. */
static void draw_bar(sw_draw *draw, sw_vec2 middle, float length, float width, float angle)
{
    for (int edge = 1; edge >= 0; edge--) {
        sw_rect rect = {middle.x - length / 2, middle.y - width / 2 - edge, length,
                        width + 2 * edge};
        sw_draw_sprite(draw, &(sw_sprite){.rect = rect,
                                          .color = edge ? shadow_color : bone_color,
                                          .rotation = angle});
    }
}

/* It goes over the picture, because the body would hide lines in the world. */
static void draw_skeleton(const viewer *self)
{
    for (int i = 0; i < self->model->joint_count; i++) {
        int parent = self->model->joints[i].parent;
        sw_vec2 at;
        sw_vec2 from;
        if (!project_joint(self, i, &at)) {
            continue;
        }
        if (parent >= 0 && project_joint(self, parent, &from)) {
            draw_bar(self->view->draw, glms_vec2_lerp(from, at, 0.5f), glms_vec2_distance(from, at),
                     bone_width, atan2f(at.y - from.y, at.x - from.x));
        }
        draw_bar(self->view->draw, at, joint_width, joint_width, SW_PI / 4);
    }
}

static void draw_labels(const viewer *self)
{
    sw_vec2 size = {{(float)self->view->width, (float)self->view->height}};
    for (int i = 0; i < self->snapshot->label_count; i++) {
        const sw_debug_label *label = &self->snapshot->labels[i];
        sw_text text = styled(self, label->text, glms_vec2_zero());
        text.size = glm_max(text.size * 0.7f, least_size);
        text.align = 0.5f;
        if (sw_camera_project(&self->camera, size, label->position, &text.position)) {
            sw_draw_text(self->view->draw, &text);
        }
    }
}

void viewer_draw_panel(const viewer *self)
{
    static const char keys[] =
        "Drag: orbit    Right drag, WASD: pan    Wheel: zoom    " KEY("H") " these keys    " KEY(
            "Esc") " quit\n" KEY("Up") KEY("Down") " clip    " KEY("Space") " pause    " KEY("Left")
            KEY("Right") " step    " KEY("B") " blend with this clip    " KEY("Q")
                KEY("E") " less, more\n" KEY("K") " skeleton    " KEY(
                    "C") " colliders and entities    " KEY("N") " navmesh";
    sw_draw *draw = self->view->draw;
    char facts[3 * LINE_SIZE];
    if (self->model) {
        describe_model(self, facts, sizeof facts);
    } else {
        snprintf(facts, sizeof facts, "%d particles, %.2f s",
                 sw_vfx_count(self->view->vfx).particles, self->settings.time);
    }
    sw_draw_begin(draw, self->view->width, self->view->height);
    if (self->model && self->settings.skeleton) {
        draw_skeleton(self);
    }
    draw_labels(self);
    sw_text text = styled(self, self->title, glms_vec2_zero());
    text.position = (sw_vec2){{text.size, text.size * 0.7f}};
    text.bold = true;
    sw_draw_text(draw, &text);
    text.position.y += sw_draw_measure(draw, &text).y;
    text.text = facts;
    text.bold = false;
    sw_draw_text(draw, &text);
    if (self->settings.keys) {
        text.text = keys;
        text.position.y = (float)self->view->height - sw_draw_measure(draw, &text).y - text.size;
        sw_draw_text(draw, &text);
    }
    sw_draw_end(draw);
}
