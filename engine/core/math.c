#include <swarf/math.h>

sw_vec3 sw_vec3_limit(sw_vec3 v, float length)
{
    float present = glms_vec3_norm(v);
    return present > length ? glms_vec3_scale(v, length / present) : v;
}

sw_vec3 sw_vec3_approach(sw_vec3 from, sw_vec3 to, float step)
{
    return glms_vec3_add(from, sw_vec3_limit(glms_vec3_sub(to, from), step));
}

sw_vec3 sw_vec3_forward(float yaw, float pitch)
{
    float level = cosf(pitch);
    return sw_v3(sinf(yaw) * level, sinf(pitch), cosf(yaw) * level);
}

sw_vec3 sw_vec3_right(float yaw)
{
    return sw_v3(-cosf(yaw), 0, sinf(yaw));
}

float sw_vec3_yaw(sw_vec3 direction)
{
    return atan2f(direction.x, direction.z);
}

float sw_vec3_pitch(sw_vec3 direction)
{
    return atan2f(direction.y, glms_vec3_norm(sw_vec3_flat(direction)));
}

sw_quat sw_quat_facing(float yaw, float pitch)
{
    float yaw_sine = sinf(yaw / 2);
    float yaw_cosine = cosf(yaw / 2);
    float pitch_sine = sinf(-pitch / 2);
    float pitch_cosine = cosf(pitch / 2);
    return glms_quat_init(yaw_cosine * pitch_sine, yaw_sine * pitch_cosine, -yaw_sine * pitch_sine,
                          yaw_cosine * pitch_cosine);
}

sw_quat sw_quat_look(sw_vec3 forward, sw_vec3 up)
{
    sw_vec3 z = glms_vec3_normalize(forward);
    sw_vec3 x = glms_vec3_cross(up, z);
    if (glms_vec3_norm2(x) < 1e-10f) {
        return sw_quat_facing(sw_vec3_yaw(z), sw_vec3_pitch(z));
    }
    x = glms_vec3_normalize(x);
    sw_mat4 basis = glms_mat4_identity();
    basis.col[0] = glms_vec4(x, 0);
    basis.col[1] = glms_vec4(glms_vec3_cross(z, x), 0);
    basis.col[2] = glms_vec4(z, 0);
    return glms_mat4_quat(basis);
}

sw_quat sw_quat_or_identity(sw_quat q)
{
    return q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0 ? glms_quat_identity() : q;
}

sw_mat4 sw_mat4_compose(sw_vec3 position, sw_quat rotation, sw_vec3 scale)
{
    sw_mat4 matrix = glms_quat_mat4(rotation);
    for (int axis = 0; axis < 3; axis++) {
        matrix.col[axis] = glms_vec4_scale(matrix.col[axis], scale.raw[axis]);
    }
    matrix.col[3] = glms_vec4(position, 1);
    return matrix;
}

float sw_angle_wrap(float angle)
{
    return angle - SW_TAU * floorf((angle + SW_PI) / SW_TAU);
}

float sw_angle_approach(float from, float to, float step)
{
    return sw_angle_wrap(from + glm_clamp(sw_angle_wrap(to - from), -step, step));
}

float sw_angle_mix(float from, float to, float amount)
{
    return sw_angle_wrap(from + sw_angle_wrap(to - from) * amount);
}

float sw_lag_share(float seconds, float lag)
{
    return lag > 0 ? 1 - expf(-seconds / lag) : 1;
}

float sw_float_approach(float from, float to, float step)
{
    return fabsf(to - from) <= step ? to : from + copysignf(step, to - from);
}

sw_color sw_color_mix(sw_color a, sw_color b, float amount)
{
    return (sw_color){glm_lerp(a.r, b.r, amount), glm_lerp(a.g, b.g, amount),
                      glm_lerp(a.b, b.b, amount), glm_lerp(a.a, b.a, amount)};
}

static float srgb_to_linear(float value)
{
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

sw_vec3 sw_color_linear(sw_color color)
{
    return sw_v3(srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b));
}
