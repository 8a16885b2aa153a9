#include "view/render/bounds.h"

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

sw_aabb sw_bounds_grow(sw_aabb box, float margin)
{
    return (sw_aabb){glms_vec3_subs(box.min, margin), glms_vec3_adds(box.max, margin)};
}

float sw_bounds_distance(sw_aabb box, sw_vec3 point)
{
    return glms_vec3_distance(point, glms_vec3_minv(glms_vec3_maxv(point, box.min), box.max));
}

sw_aabb sw_bounds_of_sphere(sw_vec3 center, float radius)
{
    return (sw_aabb){glms_vec3_subs(center, radius), glms_vec3_adds(center, radius)};
}

sw_aabb *sw_bounds_of_runs(sw_arena *arena, const sw_model *model)
{
    sw_aabb *runs = SW_ARRAY(arena, sw_aabb, model->index_count / SW_RUN_INDICES + 1);
    for (int i = 0; i < model->index_count; i++) {
        sw_vec3 at = model->vertices[model->indices[i]].position;
        sw_aabb *run = &runs[i / SW_RUN_INDICES];
        *run = i % SW_RUN_INDICES ? sw_bounds_join(*run, (sw_aabb){at, at}) : (sw_aabb){at, at};
    }
    return runs;
}
