#include "view/render/eye.h"

#include <cglm/struct/cam.h>

static const float FAR_PLANE = 4000;

static sw_vec4 side_plane(const sw_eye *eye, sw_vec3 inwards, float tangent)
{
    sw_vec3 normal = glms_vec3_normalize(sw_vec3_along(inwards, eye->forward, tangent));
    return glms_vec4(normal, -glms_vec3_dot(normal, eye->camera.position));
}

sw_eye sw_eye_make(const sw_camera *camera, int width, int height, float near)
{
    sw_quat rotation = sw_camera_rotation(camera);
    sw_eye eye = {
        .camera = *camera,
        .width = width,
        .height = height,
        .right = glms_quat_rotatev(rotation, sw_v3(-1, 0, 0)),
        .up = glms_quat_rotatev(rotation, sw_v3(0, 1, 0)),
        .forward = glms_quat_rotatev(rotation, sw_v3(0, 0, 1)),
        .tangent = sw_camera_tangent(camera),
    };
    eye.pixels_per_metre = (float)height / (2 * eye.tangent);
    float aspect = (float)width / (float)height;
    /* Looking from the origin and moving afterwards keeps the axes precise far from it. */
    sw_mat4 view = glms_mat4_mul(
        glms_look(glms_vec3_zero(), eye.forward, eye.up),
        sw_mat4_compose(glms_vec3_negate(camera->position), glms_quat_identity(), glms_vec3_one()));
    eye.view_projection =
        glms_mat4_mul(glms_perspective(2 * atanf(eye.tangent), aspect, near, FAR_PLANE), view);
    eye.planes[0] = side_plane(&eye, eye.right, eye.tangent * aspect);
    eye.planes[1] = side_plane(&eye, glms_vec3_negate(eye.right), eye.tangent * aspect);
    eye.planes[2] = side_plane(&eye, eye.up, eye.tangent);
    eye.planes[3] = side_plane(&eye, glms_vec3_negate(eye.up), eye.tangent);
    return eye;
}

bool sw_eye_sees_box(const sw_eye *eye, sw_aabb box)
{
    for (int i = 0; i < SW_EYE_PLANES; i++) {
        sw_vec4 plane = eye->planes[i];
        sw_vec3 inmost =
            sw_v3(plane.x > 0 ? box.max.x : box.min.x, plane.y > 0 ? box.max.y : box.min.y,
                  plane.z > 0 ? box.max.z : box.min.z);
        if (glms_vec3_dot(glms_vec3(plane), inmost) + plane.w < 0) {
            return false;
        }
    }
    return true;
}
