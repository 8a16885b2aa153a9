#include "viewer/viewer.h"

static const float turn_a_screen = 4; /* radians for a drag as long as the window is high */
static const float steepest = 89 * SW_PI / 180;
static const float zoom_a_notch = 1.15f;
static const float least_zoom = 0.05f;
static const float most_zoom = 100;
static const float step_seconds = 1.0f / 60;

void viewer_define_actions(sw_input *input)
{
    static const sw_action actions[] = {
        {"pan", "Pan", "mouse:right mouse:middle"},
        {"next_clip", "Next clip", "key:down"},
        {"previous_clip", "Previous clip", "key:up"},
        {"later", "Step forward", "key:right"},
        {"earlier", "Step back", "key:left"},
        {"hold", "Pause", "key:space"},
        {"blend", "Blend with this clip", "key:b"},
        {"more", "Blend more", "key:e"},
        {"less", "Blend less", "key:q"},
        {"skeleton", "Skeleton", "key:k"},
        {"colliders", "Colliders", "key:c"},
        {"navmesh", "Navmesh", "key:n"},
        {"keys", "Keys", "key:h"},
        {"leave", "Quit", "key:escape"},
    };
    sw_input_define(input, actions, SW_COUNT(actions));
}

static void steer_camera(viewer *self, float seconds)
{
    const sw_input *input = self->view->input;
    viewer_settings *settings = &self->settings;
    sw_pointer pointer = sw_input_pointer(input);
    sw_vec2 drag =
        glms_vec2_divs(glms_vec2_sub(pointer.position, self->pointer), (float)self->view->height);
    self->pointer = pointer.position;
    float reach = 2 * self->radius / settings->zoom;
    sw_vec3 right = sw_vec3_right(self->camera.yaw);
    if (pointer.down && !pointer.pressed) {
        settings->yaw -= drag.x * turn_a_screen;
        settings->pitch = glm_clamp(settings->pitch + drag.y * turn_a_screen, -steepest, steepest);
    } else if (sw_input_held(input, "pan") && !sw_input_pressed(input, "pan")) {
        sw_vec3 up = sw_vec3_forward(self->camera.yaw, self->camera.pitch + SW_PI / 2);
        self->target = sw_vec3_along(self->target, right, -drag.x * reach);
        self->target = sw_vec3_along(self->target, up, drag.y * reach);
    }
    float ahead = sw_input_value(input, "move_forward") - sw_input_value(input, "move_back");
    float aside = sw_input_value(input, "move_right") - sw_input_value(input, "move_left");
    self->target =
        sw_vec3_along(self->target, sw_vec3_forward(self->camera.yaw, 0), ahead * reach * seconds);
    self->target = sw_vec3_along(self->target, right, aside * reach * seconds);
    settings->zoom =
        glm_clamp(settings->zoom * powf(zoom_a_notch, pointer.wheel), least_zoom, most_zoom);
}

static void steer_clips(viewer *self, float seconds)
{
    const sw_input *input = self->view->input;
    viewer_settings *settings = &self->settings;
    int turn = sw_input_repeated(input, "next_clip") - sw_input_repeated(input, "previous_clip");
    if (turn != 0) {
        int choices = self->model->clip_count + 1;
        settings->clip = (settings->clip + 1 + turn + choices) % choices - 1;
        settings->time = 0;
    }
    if (sw_input_pressed(input, "blend")) {
        settings->other_clip = settings->other_clip < 0 ? settings->clip : -1;
    }
    float more = sw_input_value(input, "more") - sw_input_value(input, "less");
    settings->amount = glm_clamp_zo(settings->amount + more * seconds);

    float length = settings->clip >= 0 ? self->model->clips[settings->clip].seconds : 0;
    int step = sw_input_repeated(input, "later") - sw_input_repeated(input, "earlier");
    if (!settings->paused && length > 0) {
        settings->time = fmodf(settings->time, length);
    }
    if (step != 0) {
        settings->paused = true;
        settings->time = glm_clamp(settings->time + (float)step * step_seconds, 0, length);
    }
}

void viewer_steer(viewer *self, float seconds)
{
    const sw_input *input = self->view->input;
    viewer_settings *settings = &self->settings;
    steer_camera(self, seconds);
    if (self->model) {
        steer_clips(self, seconds);
    }
    settings->paused ^= sw_input_pressed(input, "hold");
    settings->skeleton ^= sw_input_pressed(input, "skeleton");
    settings->colliders ^= sw_input_pressed(input, "colliders");
    settings->navmesh ^= sw_input_pressed(input, "navmesh");
    settings->keys ^= sw_input_pressed(input, "keys");
    self->done |= sw_input_pressed(input, "leave");
}
