#include "view/render/eye.h"

#include <cglm/struct/box.h>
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
    float tangent = sw_camera_tangent(camera);
    sw_eye eye = {
        .camera = *camera,
        .width = width,
        .height = height,
        .right = glms_quat_rotatev(rotation, sw_v3(-1, 0, 0)),
        .up = glms_quat_rotatev(rotation, sw_v3(0, 1, 0)),
        .forward = glms_quat_rotatev(rotation, sw_v3(0, 0, 1)),
        .tangent = {{tangent * (float)width / (float)height, tangent}},
        .pixels_per_metre = (float)height / (2 * tangent),
    };
    float aspect = (float)width / (float)height;
    /* Looking from the origin and moving afterwards keeps the axes precise far from it. */
    sw_mat4 view = glms_mat4_mul(
        glms_look(glms_vec3_zero(), eye.forward, eye.up),
        sw_mat4_compose(glms_vec3_negate(camera->position), glms_quat_identity(), glms_vec3_one()));
    eye.view_projection =
        glms_mat4_mul(glms_perspective(2 * atanf(tangent), aspect, near, FAR_PLANE), view);
    eye.planes[0] = side_plane(&eye, eye.right, tangent * aspect);
    eye.planes[1] = side_plane(&eye, glms_vec3_negate(eye.right), tangent * aspect);
    eye.planes[2] = side_plane(&eye, eye.up, tangent);
    eye.planes[3] = side_plane(&eye, glms_vec3_negate(eye.up), tangent);
    return eye;
}

bool sw_eye_sees_box(const sw_eye *eye, sw_aabb box)
{
    return glms_aabb_frustum((sw_vec3[]){box.min, box.max}, (sw_vec4 *)eye->planes);
}
