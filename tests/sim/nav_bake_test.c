/* Navmeshes baked from colliders and from triangles. */
#include "support/test.h"

#include "sim/nav/files.h"

enum {
    MOST_COLLIDERS = 32
};

static sw_model_collider *add_box(sw_model *level, sw_vec3 low, sw_vec3 high)
{
    sw_model_collider *collider = &level->colliders[level->collider_count++];
    sw_vec3 center = glms_vec3_center(low, high);
    *collider = (sw_model_collider){
        .entity = -1, .volume = {.center = center, .half_size = glms_vec3_sub(high, center)}};
    return collider;
}

static void mark(sw_model_collider *collider, const char *name)
{
    sw_property property = {name, SW_PROPERTY_NUMBER, "1", 1};
    collider->properties =
        (sw_properties){sw_arena_copy(test_arena(), &property, sizeof property), 1};
}

/* A floor 20 m across at height zero. */
static sw_model yard(void)
{
    sw_model level = {.label = "yard",
                      .colliders = SW_ARRAY(test_arena(), sw_model_collider, MOST_COLLIDERS)};
    add_box(&level, sw_v3(-10, -1, -10), sw_v3(10, 0, 10));
    return level;
}

static sw_nav *bake(const sw_model *level, const sw_nav_desc *desc)
{
    sw_error error = {0};
    sw_nav *nav = sw_nav_from_level(test_arena(), level, desc, &error);
    assert_ok(nav, &error);
    return nav;
}

static float gap_to_mesh(const sw_nav *nav, sw_vec3 point)
{
    return glms_vec3_distance(sw_nav_nearest(nav, point), point);
}

TEST(the_mesh_lies_on_the_floor_and_keeps_clear_of_every_kind_of_collider)
{
    sw_vec3 prism[] = {{{-7, 0, 4}}, {{-3, 0, 4}}, {{-5, 0, 8}},
                       {{-7, 6, 4}}, {{-3, 6, 4}}, {{-5, 6, 8}}};
    sw_model level = yard();
    add_box(&level, sw_v3(3, 0, 3), sw_v3(7, 6, 7))->volume.rotation = sw_quat_facing(0.5f, 0);
    add_box(&level, prism[0], prism[0])->volume =
        (sw_volume){SW_VOLUME_HULL, .points = prism, .point_count = SW_COUNT(prism)};
    add_box(&level, prism[0], prism[0])->volume =
        (sw_volume){SW_VOLUME_CAPSULE, sw_v3(5, 2, -5), .radius = 2, .half_height = 2};
    add_box(&level, prism[0], prism[0])->volume =
        (sw_volume){SW_VOLUME_SPHERE, sw_v3(-5, 1, -5), .radius = 2};
    sw_nav *nav = bake(&level, NULL);
    assert_near(gap_to_mesh(nav, sw_v3(0, 0, 0)), 0, 0);
    assert_between(gap_to_mesh(nav, sw_v3(5, 0, 5)), 2.2, 2.9);
    assert_between(gap_to_mesh(nav, sw_v3(-5, 0, 5)), 1.2, 1.9);
    assert_between(gap_to_mesh(nav, sw_v3(5, 0, -5)), 2.2, 2.9);
    assert_between(gap_to_mesh(nav, sw_v3(-5, 0, -5)), 2.2, 3.1);
    assert_between(gap_to_mesh(nav, sw_v3(10, 0, 0)), 0.2, 0.8);
    assert_between(gap_to_mesh(bake(&level, &(sw_nav_desc){.radius = 1}), sw_v3(5, 0, 5)), 2.5, 4);
}

TEST(a_wide_agent_keeps_its_distance_in_fine_cells)
{
    sw_model level = yard();
    level.colliders[0].volume.half_size = sw_v3(4, 0.5f, 4);
    const sw_nav *nav = bake(&level, &(sw_nav_desc){.radius = 2.7f, .cell = 0.02f});
    assert_near(gap_to_mesh(nav, sw_v3(4, 0, 0)), 2.7, 0.02);
}

TEST(the_mesh_keeps_the_radius_from_turned_walls)
{
    sw_random random = sw_random_seed(1);
    for (int i = 0; i < 12; i++) {
        sw_model level = yard();
        sw_volume *wall = &add_box(&level, sw_v3(-1, 0, -4), sw_v3(1, 3, 4))->volume;
        wall->rotation = sw_quat_facing(sw_random_range(&random, 0, SW_PI), 0);
        const sw_nav *nav = bake(&level, NULL);
        for (int j = 0; j < 50; j++) {
            sw_vec3 face = sw_v3(j % 2 ? 1 : -1, 0, sw_random_range(&random, -4, 4));
            assert_between(gap_to_mesh(nav, glms_quat_rotatev(wall->rotation, face)), 0.24, 0.62);
        }
    }
}

TEST(a_tall_level_keeps_its_fine_steps)
{
    sw_model level = yard();
    add_box(&level, sw_v3(-10, -3001, -10), sw_v3(10, -3000, 10));
    add_box(&level, sw_v3(-10, 0, 3), sw_v3(10, 2000, 6));
    add_box(&level, sw_v3(2, 0, -10), sw_v3(10, 0.34f, 3));
    add_box(&level, sw_v3(-10, 0, -10), sw_v3(-2, 0.42f, 3));
    const sw_nav *nav = bake(&level, NULL);
    assert_true(sw_nav_connected(nav, sw_v3(0, 0, 0), sw_v3(5, 0.34f, 0)));
    assert_false(sw_nav_connected(nav, sw_v3(0, 0, 0), sw_v3(-5, 0.42f, 0)));
    assert_near(gap_to_mesh(nav, sw_v3(0, -3000, 0)), 0, 0.01);
    assert_near(gap_to_mesh(nav, sw_v3(0, 2000, 4.5f)), 0, 0.01);
    assert_between(gap_to_mesh(nav, sw_v3(0, 0, 4.5f)), 1.7, 2.1);
}

static float hill(float x, float z)
{
    return 6 * sinf(x / 23) * cosf(z / 17) + (x > 30 && z > 30 ? 40 : 0);
}

/* Bakes hills 200 m across, one corner of which is a plateau behind cliffs. */
static sw_nav *bake_hills(int squares)
{
    sw_vec3 *points = SW_ARRAY(test_arena(), sw_vec3, (squares + 1) * (squares + 1));
    uint32_t *indices = SW_ARRAY(test_arena(), uint32_t, 6 * squares * squares);
    int count = 0;
    for (int row = 0, at = 0; row <= squares; row++) {
        for (int column = 0; column <= squares; column++, at++) {
            float x = 200.0f * (float)column / (float)squares - 100;
            float z = 200.0f * (float)row / (float)squares - 100;
            points[at] = sw_v3(x, hill(x, z), z);
            const int corners[] = {0, squares + 1, squares + 2, 0, squares + 2, 1};
            for (int i = 0; i < SW_COUNT(corners) && row < squares && column < squares; i++) {
                indices[count++] = (uint32_t)(at + corners[i]);
            }
        }
    }
    sw_error error = {0};
    sw_nav *nav = sw_nav_bake(test_arena(), points, indices, count, NULL, &error);
    assert_ok(nav, &error);
    return nav;
}

TEST(hills_of_any_fineness_are_followed_and_crossed_in_a_straight_line)
{
    sw_random random = sw_random_seed(1);
    for (int squares = 50; squares <= 250; squares += 200) {
        const sw_nav *nav = bake_hills(squares);
        assert_between(sw_nav_polygons(nav, test_arena()).polygon_count, 100, 12000);
        sw_vec3 last = sw_v3(0, 0, 0);
        for (int i = 0; i < 300; i++) {
            sw_vec3 at = sw_v3(sw_random_range(&random, -99, 99), 0, 0);
            at.z = sw_random_range(&random, -99, 26);
            at.y = hill(at.x, at.z);
            assert_between(gap_to_mesh(nav, at), 0, 0.25);
            assert_true(sw_nav_in_sight(nav, last, at, NULL));
            last = at;
        }
        assert_false(sw_nav_connected(nav, last, sw_v3(60, hill(60, 60), 60)));
    }
}

static bool climbs_stairs(float rise)
{
    sw_model level = yard();
    for (int i = 1; i <= 10; i++) {
        add_box(&level, sw_v3(0.4f * (float)i, 0, -2), sw_v3(9, rise * (float)i, 2));
    }
    return sw_nav_connected(bake(&level, NULL), sw_v3(-5, 0, 0), sw_v3(7, 10 * rise, 0));
}

static bool climbs_ramp(float degrees)
{
    float top = 4 * tanf(glm_rad(degrees));
    sw_vec3 wedge[] = {{{0, 0, -2}}, {{0, 0, 2}},    {{4, 0, -2}},
                       {{4, 0, 2}},  {{4, top, -2}}, {{4, top, 2}}};
    sw_model level = yard();
    add_box(&level, sw_v3(4, 0, -2), sw_v3(9, top, 2));
    add_box(&level, wedge[0], wedge[0])->volume =
        (sw_volume){SW_VOLUME_HULL, .points = wedge, .point_count = SW_COUNT(wedge)};
    return sw_nav_connected(bake(&level, NULL), sw_v3(-5, 0, 0), sw_v3(7, top, 0));
}

TEST(steps_and_slopes_are_climbed_up_to_the_limits)
{
    assert_true(climbs_stairs(0.17f));
    assert_true(climbs_stairs(0.33f));
    assert_false(climbs_stairs(0.45f));
    assert_true(climbs_ramp(20));
    assert_true(climbs_ramp(45));
    assert_false(climbs_ramp(50));
}

TEST(loose_things_are_ignored_and_nobody_stands_on_a_fence)
{
    sw_model level = yard();
    mark(add_box(&level, sw_v3(-7, 0, -2), sw_v3(-3, 1, 2)), "loose");
    mark(add_box(&level, sw_v3(3, 0, -2), sw_v3(7, 1, 2)), "fence");
    sw_nav *nav = bake(&level, NULL);
    assert_near(gap_to_mesh(nav, sw_v3(-5, 0, 0)), 0, 0);
    assert_between(gap_to_mesh(nav, sw_v3(5, 1, 0)), 2, 4);
}

TEST(a_levels_own_navmesh_is_used_as_it_is)
{
    sw_model level = yard();
    assert_true(sw_nav_parse(test_arena(), "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3", "own",
                             &level.navmesh, NULL));
    assert_vec3_near(sw_nav_nearest(bake(&level, NULL), sw_v3(5, 0, 0)), sw_v3(1, 0, 0), 1e-3);
}

TEST(what_cannot_be_baked_is_refused_with_the_reason)
{
    sw_error error = {0};
    sw_model level = yard();
    assert_null(sw_nav_bake_level(test_arena(), &level, &(sw_nav_desc){.radius = 15}, &error));
    assert_contains(error.message, "yard: no floor has room");
    assert_null(sw_nav_bake_level(test_arena(), &level, &(sw_nav_desc){.height = NAN}, &error));
    assert_contains(error.message, "must be above 0");
    add_box(&level, sw_v3(-90000, 0, -90000), sw_v3(90000, 1, 90000));
    assert_null(sw_nav_bake_level(test_arena(), &level, NULL, &error));
    assert_contains(error.message, "too much to bake");
    level.collider_count = 0;
    assert_null(sw_nav_bake_level(test_arena(), &level, NULL, &error));
    assert_contains(error.message, "yard: nothing in it is solid");
}

static sw_nav *bake_file(const char *name, sw_vec3 origin)
{
    sw_error error = {0};
    const char *text = sw_file_read_text(test_arena(), test_data(name), SW_NAV_MAX_FILE, &error);
    sw_model_navmesh faces = {0};
    assert_ok(text && sw_nav_parse(test_arena(), text, name, &faces, &error), &error);
    for (int i = 0; i < faces.point_count; i++) {
        faces.points[i] = glms_vec3_add(faces.points[i], origin);
    }
    uint32_t *indices = SW_ARRAY(test_arena(), uint32_t, 3 * faces.corner_count);
    int count = 0;
    for (int i = 0; i < faces.polygon_count; faces.corners += faces.polygon_sizes[i++]) {
        for (uint32_t j = 2; j < faces.polygon_sizes[i]; j++) {
            indices[count++] = faces.corners[0];
            indices[count++] = faces.corners[j - 1];
            indices[count++] = faces.corners[j];
        }
    }
    sw_nav *nav = sw_nav_bake(test_arena(), faces.points, indices, count, NULL, &error);
    assert_ok(nav, &error);
    return nav;
}

/* Walks between random places, also on the mesh as saved, and returns the greatest climb. */
static float check_walks(const sw_nav *nav, sw_vec3 home)
{
    sw_error error = {0};
    assert_ok(sw_nav_save(nav, test_scratch("baked.obj"), &error), &error);
    const sw_nav *saved = sw_nav_load(test_arena(), test_scratch("baked.obj"), NULL, &error);
    assert_ok(saved, &error);
    sw_random random = sw_random_seed(1);
    float climb = 0;
    for (int i = 0; i < 60; i++) {
        sw_nav_query query = {sw_nav_random_point(nav, &random, home, 100)};
        query.goal = sw_nav_random_point(nav, &random, home, 100);
        sw_nav_path path = sw_nav_find_path(nav, &query);
        assert_int_equal(path.status, SW_NAV_FOUND);
        assert_near(sw_nav_find_path(saved, &query).length, path.length, 0.1);
        for (int j = 1; j < path.count; j++) {
            sw_vec3 middle = glms_vec3_center(path.corners[j - 1], path.corners[j]);
            assert_between(gap_to_mesh(nav, middle), 0, 0.2);
        }
        sw_nav_follower follower = {0};
        sw_vec3 at = query.start;
        for (int ticks = (int)(path.length / 0.19f) + 2; ticks > 0 && !follower.arrived; ticks--) {
            at = sw_nav_move(nav, at, sw_nav_follow(nav, &follower, at, query.goal, 0.2f));
        }
        assert_vec3_near(at, query.goal, 0.05);
        climb = fmaxf(climb, fabsf(query.goal.y - query.start.y));
    }
    return climb;
}

TEST(paths_climb_between_the_floors_of_real_levels)
{
    sw_vec3 hall = sw_v3(39, 10, 0);
    sw_vec3 far = sw_v3(5000, 0, 5000);
    assert_between(check_walks(bake_file("nav/dungeon.obj", sw_v3(0, 0, 0)), hall), 8, 25);
    assert_between(check_walks(bake_file("nav/dungeon.obj", far), glms_vec3_add(hall, far)), 8, 25);
    assert_between(check_walks(bake_file("nav/nav_test.obj", sw_v3(0, 0, 0)), sw_v3(45, -2, 20)), 4,
                   20);
}

TEST_MAIN(RUN(the_mesh_lies_on_the_floor_and_keeps_clear_of_every_kind_of_collider),
          RUN(a_wide_agent_keeps_its_distance_in_fine_cells),
          RUN(the_mesh_keeps_the_radius_from_turned_walls), RUN(a_tall_level_keeps_its_fine_steps),
          RUN(hills_of_any_fineness_are_followed_and_crossed_in_a_straight_line),
          RUN(steps_and_slopes_are_climbed_up_to_the_limits),
          RUN(loose_things_are_ignored_and_nobody_stands_on_a_fence),
          RUN(a_levels_own_navmesh_is_used_as_it_is),
          RUN(what_cannot_be_baked_is_refused_with_the_reason),
          RUN(paths_climb_between_the_floors_of_real_levels))
