/* Between a camera's picture and the world. */
#include "view/render/eye.h"

/* How far off the picture a point behind the camera is put, in half-heights. */
static const float BEHIND_DISTANCE = 1000;

float sw_camera_tangent(const sw_camera *camera)
{
    return tanf(sw_float_or(camera->fov, SW_DEFAULT_FOV) / 2);
}

sw_quat sw_camera_rotation(const sw_camera *camera)
{
    return glms_quat_mul(sw_quat_facing(camera->yaw, camera->pitch),
                         glms_quatv(camera->roll, sw_v3(0, 0, 1)));
}

bool sw_camera_project(const sw_camera *camera, sw_vec2 size, sw_vec3 point, sw_vec2 *pixel)
{
    sw_vec3 local = glms_quat_rotatev(glms_quat_conjugate(sw_camera_rotation(camera)),
                                      glms_vec3_sub(point, camera->position));
    bool ahead = local.z > 1e-4f;
    sw_vec2 offset = {{-local.x, -local.y}};
    if (ahead) {
        offset = glms_vec2_divs(offset, local.z * sw_camera_tangent(camera));
    } else if (glms_vec2_norm(offset) > 1e-4f) {
        offset = glms_vec2_scale_as(offset, BEHIND_DISTANCE);
    } else {
        offset = (sw_vec2){{0, BEHIND_DISTANCE}};
    }
    *pixel = (sw_vec2){{(size.x + offset.x * size.y) / 2, (size.y + offset.y * size.y) / 2}};
    return ahead;
}

sw_vec3 sw_camera_ray(const sw_camera *camera, sw_vec2 size, sw_vec2 pixel)
{
    float scale = sw_camera_tangent(camera) / fmaxf(size.y, 1);
    sw_vec3 local = sw_v3((size.x - 2 * pixel.x) * scale, (size.y - 2 * pixel.y) * scale, 1);
    return glms_quat_rotatev(sw_camera_rotation(camera), glms_vec3_normalize(local));
}
