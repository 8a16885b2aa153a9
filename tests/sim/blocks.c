#include "sim/blocks.h"

static sw_body add(sw_physics *physics, sw_shape shape)
{
    sw_body body = sw_physics_add(physics, &(sw_body_desc){.shape = shape});
    assert_true(body.id);
    return body;
}

sw_physics *blocks_world(void)
{
    return sw_physics_create(test_arena(), &(sw_physics_desc){0}, NULL);
}

sw_physics *blocks_floor(float reach)
{
    const sw_vec3 points[] = {
        {{-reach, 0, -reach}}, {{reach, 0, -reach}}, {{reach, 0, reach}}, {{-reach, 0, reach}}};
    const uint32_t indices[] = {0, 2, 1, 0, 3, 2};
    sw_physics *physics = blocks_world();
    add(physics, (sw_shape){SW_SHAPE_MESH, .points = points, 4, indices, 6});
    return physics;
}

sw_body blocks_box(sw_physics *physics, sw_vec3 low, sw_vec3 high)
{
    sw_vec3 center = glms_vec3_center(low, high);
    return add(physics, (sw_shape){SW_SHAPE_BOX, center, glms_vec3_sub(high, center)});
}

sw_body blocks_ramp(sw_physics *physics, sw_shape_type type, sw_vec3 low, sw_vec3 high)
{
    const sw_vec3 points[] = {
        low,
        {{high.x, low.y, low.z}},
        {{high.x, high.y, low.z}},
        {{low.x, low.y, high.z}},
        {{high.x, low.y, high.z}},
        high,
    };
    const uint32_t indices[] = {0, 2, 1, 3, 4, 5, 0, 3, 5, 0, 5, 2, 1, 2, 5, 1, 5, 4};
    return add(physics, (sw_shape){type, .points = points, 6, indices, SW_COUNT(indices)});
}

void blocks_walls(sw_physics *physics, float reach, float height)
{
    sw_vec3 points[8];
    for (int i = 0; i < SW_COUNT(points); i++) {
        points[i] = sw_v3(i & 1 ? reach : -reach, i & 4 ? height : -1, i & 2 ? reach : -reach);
    }
    const uint32_t indices[] = {0, 1, 5, 0, 5, 4, 1, 3, 7, 1, 7, 5,
                                3, 2, 6, 3, 6, 7, 2, 0, 4, 2, 4, 6};
    add(physics, (sw_shape){SW_SHAPE_MESH, .points = points, 8, indices, SW_COUNT(indices)});
}

void blocks_run(sw_physics *physics, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        sw_physics_step(physics);
    }
}

sw_vec3 blocks_point(sw_random *random, float reach)
{
    sw_vec3 point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = sw_random_range(random, -reach, reach);
    }
    return point;
}
