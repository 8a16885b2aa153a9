/* Maths: cglm's struct types and functions (glms_vec3_add, glms_quat_mul, ...) and the few
 * helpers that cglm lacks. Metres and radians; right-handed, +Y up.
 *
 * Yaw 0 faces +Z, as models do, and grows turning left. Pitch grows looking up. */
#ifndef SWARF_MATH_H
#define SWARF_MATH_H

#include <swarf/base.h>

/* Without this, cglm gives C++ no `.x`, `.y` and `.z`. */
#ifndef CGLM_USE_ANONYMOUS_STRUCT
#define CGLM_USE_ANONYMOUS_STRUCT 1
#endif

#include <cglm/struct/mat4.h>
#include <cglm/struct/quat.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>

SW_BEGIN

#define SW_PI 3.14159265358979323846f
#define SW_TAU (2 * SW_PI)

typedef vec2s sw_vec2;
typedef vec3s sw_vec3;
typedef vec4s sw_vec4;
typedef versors sw_quat;
typedef mat4s sw_mat4;

/* A colour as written in "#rrggbbaa": sRGB from 0 to 1, alpha not multiplied in. */
typedef struct sw_color {
    float r, g, b, a;
} sw_color;

/* Where something is. In descriptors, an all-zero rotation means no rotation. */
typedef struct sw_transform {
    sw_vec3 position;
    sw_quat rotation;
} sw_transform;

/* A box along the axes. */
typedef struct sw_aabb {
    sw_vec3 min, max;
} sw_aabb;

/* Makes a vector. */
static inline sw_vec3 sw_v3(float x, float y, float z)
{
    sw_vec3 v = {{x, y, z}};
    return v;
}

/* Returns `v` with no height. */
static inline sw_vec3 sw_vec3_flat(sw_vec3 v)
{
    return sw_v3(v.x, 0, v.z);
}

/* Returns `point` raised by `height`. */
static inline sw_vec3 sw_vec3_raise(sw_vec3 point, float height)
{
    return sw_v3(point.x, point.y + height, point.z);
}

/* Returns `from` + `direction` * `amount`. */
static inline sw_vec3 sw_vec3_along(sw_vec3 from, sw_vec3 direction, float amount)
{
    return glms_vec3_add(from, glms_vec3_scale(direction, amount));
}

/* Returns the unit vector from `from` to `to`, or zero if they coincide. */
static inline sw_vec3 sw_vec3_direction(sw_vec3 from, sw_vec3 to)
{
    return glms_vec3_normalize(glms_vec3_sub(to, from));
}

/* Returns the distance between two points, ignoring height. */
static inline float sw_vec3_ground_distance(sw_vec3 a, sw_vec3 b)
{
    return glms_vec3_norm(sw_vec3_flat(glms_vec3_sub(a, b)));
}

/* Returns `v`, shortened if it is longer than `length`. */
sw_vec3 sw_vec3_limit(sw_vec3 v, float length);

/* Returns `from` moved towards `to` by at most `step`. */
sw_vec3 sw_vec3_approach(sw_vec3 from, sw_vec3 to, float step);

/* Returns the unit vector that looks along a yaw and a pitch. */
sw_vec3 sw_vec3_forward(float yaw, float pitch);

/* Returns the level unit vector to the right of a yaw. */
sw_vec3 sw_vec3_right(float yaw);

/* Returns the yaw that faces along `direction`. */
float sw_vec3_yaw(sw_vec3 direction);

/* Returns the pitch that faces along `direction`. */
float sw_vec3_pitch(sw_vec3 direction);

/* Returns the rotation that turns +Z to look along a yaw and a pitch. */
sw_quat sw_quat_facing(float yaw, float pitch);

/* Returns the rotation that turns +Z along `forward` and +Y as near to `up` as it can. */
sw_quat sw_quat_look(sw_vec3 forward, sw_vec3 up);

/* Returns `q`, or no rotation if it is all zero. */
sw_quat sw_quat_or_identity(sw_quat q);

/* Returns the matrix that scales, then rotates, then moves. */
sw_mat4 sw_mat4_compose(sw_vec3 position, sw_quat rotation, sw_vec3 scale);

/* Returns the same angle between -pi and pi. */
float sw_angle_wrap(float angle);

/* Returns `from` turned the short way towards `to` by at most `step`. */
float sw_angle_approach(float from, float to, float step);

/* Returns the angle `amount` of the short way from `from` to `to`, between -pi and pi. */
float sw_angle_mix(float from, float to, float amount);

/* Returns the share of the way to its goal that something which trails by `lag` seconds covers in
 * `seconds`. Mixing by it gives the same motion at any frame rate. With no lag it is 1. */
float sw_lag_share(float seconds, float lag);

/* Returns `from` moved towards `to` by at most `step`. */
float sw_float_approach(float from, float to, float step);

/* Returns `value`, or `fallback` if it is zero: how descriptors get their defaults. */
static inline float sw_float_or(float value, float fallback)
{
    return value != 0 ? value : fallback;
}

/* C cannot tell a field that is left out from one that is set to zero. So pass a value that may
 * reach zero through this, and it will not turn into the default: `.friction = sw_nonzero(grip)`.
 * It returns `value`, or for zero a number too small to have any effect. */
static inline float sw_nonzero(float value)
{
    return sw_float_or(value, 1e-9f);
}

/* Returns `value`, or `fallback` if it is zero. */
static inline int sw_int_or(int value, int fallback)
{
    return value != 0 ? value : fallback;
}

/* Returns the smaller number. */
static inline int sw_int_min(int a, int b)
{
    return a < b ? a : b;
}

/* Returns the larger number. */
static inline int sw_int_max(int a, int b)
{
    return a > b ? a : b;
}

/* Returns `value` held between `low` and `high`. */
static inline int sw_int_clamp(int value, int low, int high)
{
    return sw_int_max(low, sw_int_min(value, high));
}

/* Returns the colour `amount` of the way from `a` to `b`. */
sw_color sw_color_mix(sw_color a, sw_color b, float amount);

/* Returns the colour as linear light, which is what shading adds and multiplies. */
sw_vec3 sw_color_linear(sw_color color);

SW_END

#endif
