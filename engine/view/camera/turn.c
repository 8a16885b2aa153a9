/* Turning a camera by hand. */
#include "view/camera/rig.h"

#define RADIANS_A_COUNT 0.0022f
#define STICK_YAW_SPEED 3.8f
#define STICK_PITCH_SPEED 2.3f
/* A light push keeps this share of a straight response, for fine aim. */
#define STICK_FINESSE 0.25f
#define STEEPEST_FLIGHT 1.55f

sw_vec2 sw_view_mouse_turn(const sw_view *view)
{
    sw_vec2 motion = sw_input_pointer(view->input).motion;
    float scale = -RADIANS_A_COUNT * view->preferences.mouse_sensitivity;
    return (sw_vec2){
        {motion.x * scale, motion.y * (view->preferences.invert_mouse ? -scale : scale)}};
}

static float axis(const sw_view *view, const char *negative, const char *positive)
{
    return sw_input_value(view->input, positive) - sw_input_value(view->input, negative);
}

sw_vec2 sw_view_stick_turn(const sw_view *view)
{
    float left = axis(view, "look_right", "look_left");
    float up = axis(view, "look_down", "look_up") * (view->preferences.invert_stick ? -1.0f : 1.0f);
    float push = fminf(hypotf(left, up), 1);
    float scale = glm_lerp(STICK_FINESSE, 1, push * push) * view->preferences.stick_sensitivity;
    return (sw_vec2){{left * scale * STICK_YAW_SPEED, up * scale * STICK_PITCH_SPEED}};
}

void sw_camera_fly(sw_camera *camera, const sw_view *view, float speed, float seconds)
{
    sw_vec2 turn =
        glms_vec2_add(sw_view_mouse_turn(view), glms_vec2_scale(sw_view_stick_turn(view), seconds));
    camera->yaw = sw_angle_wrap(camera->yaw + turn.x);
    camera->pitch = glm_clamp(camera->pitch + turn.y, -STEEPEST_FLIGHT, STEEPEST_FLIGHT);
    sw_vec3 move = glms_vec3_scale(sw_vec3_forward(camera->yaw, camera->pitch),
                                   axis(view, "move_back", "move_forward"));
    move = sw_vec3_along(move, sw_vec3_right(camera->yaw), axis(view, "move_left", "move_right"));
    camera->position = sw_vec3_along(camera->position, sw_vec3_limit(move, 1), speed * seconds);
}
