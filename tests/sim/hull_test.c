/* The triangles round a collider. */
#include "support/test.h"

#include <swarf/random.h>

#include "sim/physics/solid.h"

/* Fails unless the hull is closed and has no point outside it. Returns its area seen from above. */
static float check_hull(sw_vec3 *points, int count)
{
    sw_volume hull = {SW_VOLUME_HULL, .points = points, .point_count = count};
    int corners = 0;
    const sw_vec3 *at = sw_volume_triangles(test_arena(), &hull, &corners);
    sw_vec3 sum = {0};
    float area = 0;
    for (int i = 0; i < corners; i += 3) {
        sw_vec3 normal =
            glms_vec3_cross(glms_vec3_sub(at[i + 1], at[i]), glms_vec3_sub(at[i + 2], at[i]));
        sum = glms_vec3_add(sum, normal);
        area += fmaxf(normal.y, 0) / 2;
        for (int k = 0; k < count; k++) {
            assert_true(glms_vec3_dot(normal, glms_vec3_sub(points[k], at[i])) < 1e-2f);
        }
    }
    assert_true(glms_vec3_norm(sum) < 1e-2f);
    return area;
}

TEST(a_hull_of_points_that_repeat_and_share_lines_and_planes_is_their_box)
{
    sw_random random = sw_random_seed(1);
    for (int round = 0; round < 60; round++) {
        /* A third are flat, and the rest are turned. */
        sw_aabb box = {sw_v3(-2, 0, -3), sw_v3(2, (float)(round % 3), 3)};
        sw_quat turn = sw_quat_facing((float)(round % 3 * round), 0);
        sw_vec3 points[48];
        for (int i = 0; i < SW_COUNT(points); i++) {
            sw_vec3 from = sw_aabb_corner(box, i % 8);
            sw_vec3 to = sw_aabb_corner(box, sw_random_index(&random, 8));
            points[i] = glms_quat_rotatev(turn, i < 40 ? glms_vec3_center(from, to) : from);
        }
        assert_float_equal(check_hull(points, SW_COUNT(points)), 24, 0.01);
    }
}

TEST(a_hull_of_a_ball_is_round_and_one_of_a_line_is_nothing)
{
    sw_random random = sw_random_seed(2);
    sw_vec3 points[1000];
    for (int i = 0; i < SW_COUNT(points); i++) {
        float yaw = sw_random_range(&random, 0, SW_TAU);
        points[i] = sw_vec3_forward(yaw, sw_random_range(&random, -1.5f, 1.5f));
    }
    assert_float_equal(check_hull(points, SW_COUNT(points)), SW_PI, 0.05);
    sw_vec3 line[] = {sw_v3(0, 0, 0), sw_v3(1, 1, 1), sw_v3(2, 2, 2)};
    for (int count = 0; count <= SW_COUNT(line); count++) {
        assert_float_equal(check_hull(line, count), 0, 0);
    }
}

TEST_MAIN(RUN(a_hull_of_points_that_repeat_and_share_lines_and_planes_is_their_box),
          RUN(a_hull_of_a_ball_is_round_and_one_of_a_line_is_nothing))
