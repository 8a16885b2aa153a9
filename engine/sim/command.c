#include <swarf/command.h>

#define MOVE_STEPS 127.0f
#define ANGLE_STEPS (32768 / SW_PI)
#define POINT_STEPS 100.0f
#define FARTHEST_POINT 1e6f

static long quantise(float value, float limit, float steps)
{
    return isfinite(value) ? lroundf(glm_clamp(value, -limit, limit) * steps) : 0;
}

static int16_t quantise_angle(float angle)
{
    long steps = quantise(sw_angle_wrap(angle), SW_PI, ANGLE_STEPS);
    return (int16_t)(steps > INT16_MAX ? INT16_MIN : steps);
}

void sw_command_set_move(sw_command *command, float right, float forward)
{
    command->right = (int8_t)quantise(right, 1, MOVE_STEPS);
    command->forward = (int8_t)quantise(forward, 1, MOVE_STEPS);
}

void sw_command_set_world_move(sw_command *command, sw_vec3 direction, float yaw)
{
    direction = sw_vec3_limit(sw_vec3_flat(direction), 1);
    sw_command_set_move(command, glms_vec3_dot(direction, sw_vec3_right(yaw)),
                        glms_vec3_dot(direction, sw_vec3_forward(yaw, 0)));
}

void sw_command_set_aim(sw_command *command, float yaw, float pitch)
{
    command->yaw = quantise_angle(yaw);
    command->pitch = quantise_angle(pitch);
}

void sw_command_set_point(sw_command *command, sw_vec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        command->point[axis] = (int32_t)quantise(point.raw[axis], FARTHEST_POINT, POINT_STEPS);
    }
}

sw_vec3 sw_command_move(const sw_command *command, float yaw)
{
    sw_vec3 move = glms_vec3_scale(sw_vec3_right(yaw), command->right / MOVE_STEPS);
    move = sw_vec3_along(move, sw_vec3_forward(yaw, 0), command->forward / MOVE_STEPS);
    return sw_vec3_limit(move, 1);
}

float sw_command_yaw(const sw_command *command)
{
    return command->yaw / ANGLE_STEPS;
}

float sw_command_pitch(const sw_command *command)
{
    return glm_clamp(command->pitch / ANGLE_STEPS, -SW_PI / 2, SW_PI / 2);
}

sw_vec3 sw_command_point(const sw_command *command)
{
    return sw_v3((float)command->point[0] / POINT_STEPS, (float)command->point[1] / POINT_STEPS,
                 (float)command->point[2] / POINT_STEPS);
}
