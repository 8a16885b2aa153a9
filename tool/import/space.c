#include "import/space.h"

#include <stdlib.h>

#include <swarf/pose.h>

static const float square_tolerance = 1e-4f;

static sw_vec3 axis(sw_mat4 matrix, int index)
{
    return glms_vec3(matrix.col[index]);
}

double space_determinant(sw_mat4 matrix)
{
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        sum += matrix.raw[0][i] * ((double)matrix.raw[1][j] * matrix.raw[2][k] -
                                   (double)matrix.raw[1][k] * matrix.raw[2][j]);
    }
    return sum;
}

sw_local space_decompose(sw_mat4 matrix)
{
    sw_transform transform = sw_pose_transform(matrix);
    sw_local local = {glms_quat_normalize(transform.rotation), transform.position};
    for (int i = 0; i < 3; i++) {
        local.scale.raw[i] = glms_vec3_norm(axis(matrix, i));
    }
    local.scale.x *= space_determinant(matrix) < 0 ? -1.0f : 1.0f;
    return local;
}

sw_mat4 space_compose(sw_local local)
{
    return sw_mat4_compose(local.position, local.rotation, local.scale);
}

static sw_mat4 cofactors(sw_mat4 matrix)
{
    sw_mat4 result = glms_mat4_identity();
    for (int i = 0; i < 3; i++) {
        sw_vec3 cross = glms_vec3_cross(axis(matrix, (i + 1) % 3), axis(matrix, (i + 2) % 3));
        result.col[i] = glms_vec4(cross, 0);
    }
    return result;
}

sw_mat4 space_invert(sw_mat4 matrix)
{
    float scale = (float)(1 / space_determinant(matrix));
    if (!isfinite(scale)) {
        return glms_mat4_identity();
    }
    sw_mat4 inverse = glms_mat4_transpose(glms_mat4_scale(cofactors(matrix), scale));
    inverse.col[3] = glms_vec4(glms_vec3_negate(glms_mat4_mulv3(inverse, axis(matrix, 3), 0)), 1);
    return inverse;
}

sw_mat4 space_normal_matrix(sw_mat4 matrix)
{
    return glms_mat4_scale(cofactors(matrix), space_determinant(matrix) < 0 ? -1.0f : 1.0f);
}

bool space_is_square(sw_mat4 matrix)
{
    for (int i = 0; i < 3; i++) {
        float cosine = glms_vec3_dot(space_direction(axis(matrix, i)),
                                     space_direction(axis(matrix, (i + 1) % 3)));
        if (fabsf(cosine) > square_tolerance) {
            return false;
        }
    }
    return true;
}

bool space_is_even(sw_mat4 matrix)
{
    sw_vec3 scale = glms_vec3_abs(space_decompose(matrix).scale);
    return space_is_square(matrix) &&
           glms_vec3_max(scale) < glms_vec3_min(scale) * (1 + square_tolerance);
}

sw_vec3 space_direction(sw_vec3 v)
{
    double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    if (!(length > 0) || !isfinite(length)) {
        return sw_v3(0, 0, 0);
    }
    return sw_v3((float)(v.x / length), (float)(v.y / length), (float)(v.z / length));
}

sw_aabb space_empty_box(void)
{
    return (sw_aabb){sw_v3(FLT_MAX, FLT_MAX, FLT_MAX), sw_v3(-FLT_MAX, -FLT_MAX, -FLT_MAX)};
}

void space_include(sw_aabb *box, sw_vec3 point)
{
    box->min = glms_vec3_minv(box->min, point);
    box->max = glms_vec3_maxv(box->max, point);
}

sw_vec3 space_corner(sw_aabb box, int corner)
{
    return sw_v3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                 corner & 4 ? box.max.z : box.min.z);
}

void space_include_box(sw_aabb *box, sw_aabb other, sw_mat4 matrix)
{
    for (int corner = 0; corner < 8; corner++) {
        space_include(box, glms_mat4_mulv3(matrix, space_corner(other, corner), 1));
    }
}

sw_aabb space_box_or_zero(sw_aabb box)
{
    return box.min.x <= box.max.x ? box : (sw_aabb){0};
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

void space_sort(float *numbers, int count)
{
    qsort(numbers, (size_t)count, sizeof *numbers, compare_numbers);
}
