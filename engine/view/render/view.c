#include "view/render/view.h"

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

float sw_eye_pixels_per_metre(const sw_eye *eye)
{
    return (float)eye->height / (2 * eye->tangent);
}

sw_aabb sw_bounds_transform(sw_aabb box, const sw_mat4 *matrix)
{
    sw_vec3 center = glms_mat4_mulv3(*matrix, glms_vec3_center(box.min, box.max), 1);
    sw_vec3 half = glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5f);
    sw_vec3 reach = glms_vec3_zero();
    for (int axis = 0; axis < 3; axis++) {
        reach = sw_vec3_along(reach, glms_vec3_abs(glms_vec3(matrix->col[axis])), half.raw[axis]);
    }
    return (sw_aabb){glms_vec3_sub(center, reach), glms_vec3_add(center, reach)};
}

sw_aabb sw_bounds_join(sw_aabb a, sw_aabb b)
{
    return (sw_aabb){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

float sw_bounds_distance(sw_aabb box, sw_vec3 point)
{
    return glms_vec3_distance(point, glms_vec3_minv(glms_vec3_maxv(point, box.min), box.max));
}

sw_aabb sw_bounds_of_sphere(sw_vec3 center, float radius)
{
    return (sw_aabb){glms_vec3_subs(center, radius), glms_vec3_adds(center, radius)};
}
