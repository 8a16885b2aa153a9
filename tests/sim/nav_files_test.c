/* Navmeshes from OBJ files: the forms that they take, damage, and the outside query tables. */
#include "support/test.h"

#include "core/text.h"
#include "sim/nav/files.h"

#define CORNER_POINTS "v 0 0 0\nv 4 0 0\nv 4 0 1\nv 1 0 1\nv 1 0 4\nv 0 0 4\n"

static sw_nav *load(const char *text, sw_error *error)
{
    return sw_nav_load(test_arena(), test_write("mesh.obj", text), NULL, error);
}

static float length_between(const sw_nav *nav, sw_vec3 start, sw_vec3 goal)
{
    sw_nav_path path = sw_nav_find_path(nav, &(sw_nav_query){start, goal});
    assert_int_equal(path.status, SW_NAV_FOUND);
    return path.length;
}

TEST(every_way_to_write_a_corridor_gives_the_same_path)
{
    const char *const texts[] = {
        CORNER_POINTS "f 1 2 3 4\nf 1 4 5 6",
        CORNER_POINTS "f 1 2 3 4 5 6\n",
        CORNER_POINTS "f 6 5 4 4 3 2 1 6\n",
        CORNER_POINTS "f -6 -5 -4 -3 # one\nf -1 -2 -3 -6\n",
        CORNER_POINTS "vt 0 0\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1 4/1/1\ng b\nf 1//1 4//1 5/1 6\n",
        "f 1 2 3 \\\n4\n\tf\t1 4 5 6\nl 1 2\n" CORNER_POINTS,
        "\xEF\xBB\xBFv 0 0 0 1\r\nv +4 0 0 1 1 1\r\nv 4e0 0 1.\r\nv 1 0 1\r\nv 1 0 4\r\nv 0 0 4\r\n"
        "usemtl \xD0\xBF\xD0\xBE\xD0\xBB\r\nf 1 2 3 4\r\nf 1 4 5 6\r\n",
        CORNER_POINTS "v 0 0 1\nf 1 2 3 7\nf 7 4 5 6\nf 7 4 3\nf 1 1 1\n",
        CORNER_POINTS "v 0.0005 0 0\nv 1 0 1.0005\nf 1 2 3 4\nf 7 8 5 6\n",
        CORNER_POINTS "v 0 2 0\nv 4 2 0\nf 1 2 8 7\nf 1 2 3 4\nf 4 3 2 1\nf 1 4 5 6\n",
    };
    for (int i = 0; i < SW_COUNT(texts); i++) {
        sw_error error = {0};
        sw_nav *nav = load(texts[i], &error);
        assert_ok(nav, &error);
        assert_near(length_between(nav, sw_v3(4, 0, 0), sw_v3(0, 0, 4)), 2 * sqrt(10), 1e-5);
    }
}

TEST(floors_side_by_side_are_joined_by_a_step_but_not_by_a_drop)
{
    /* Two rooms side by side, the second a metre up, joined by a ramp that turns behind them. */
    sw_nav *nav = load("v 0 0 0\nv 2 0 0\nv 2 0 8\nv 0 0 8\nf 1 2 3 4\n"
                       "v 2 1 0\nv 4 1 0\nv 4 1 8\nv 2 1 8\nf 5 6 7 8\n"
                       "v 2 0.5 10\nv 2 0.5 9\nf 4 3 10 9\nf 8 7 9 10\n",
                       NULL);
    sw_nav_path path = sw_nav_find_path(nav, &(sw_nav_query){sw_v3(1, 0, 1), sw_v3(3, 1, 1)});
    assert_between(path.length, 16, 16.5);
    /* A step of 20 cm joins them. */
    nav = load("v 0 0 0\nv 2 0 0\nv 2 0 8\nv 0 0 8\nf 1 2 3 4\n"
               "v 2 .2 0\nv 4 .2 0\nv 4 .2 8\nv 2 .2 8\nf 5 6 7 8\n",
               NULL);
    assert_near(length_between(nav, sw_v3(1, 0, 1), sw_v3(3, 0.2f, 1)), 2.2, 1e-5);
}

TEST(a_bad_file_is_refused_with_its_line)
{
    const char *const cases[][2] = {
        {"", "mesh.obj: no faces"},
        {"v 0 0\n", "mesh.obj:1: a vertex needs three numbers"},
        {"\nv 0 nan 0\n", "mesh.obj:2: \"nan\" is not a number"},
        {"v 0,5 0 0\n", "mesh.obj:1: \"0,5\" is not a number"},
        {"v 1e30 0 0\n", "mesh.obj:1: 1e+30 is over the limit"},
        {CORNER_POINTS "f 1 2\n", "mesh.obj:7: a face needs 3"},
        {CORNER_POINTS "f 1 2 7\n", "mesh.obj:7: there is no vertex 7"},
        {CORNER_POINTS "f 0 1 2\n", "mesh.obj:7: \"0\" names no vertex"},
        {CORNER_POINTS "f 1 2 -7\n", "mesh.obj:7: \"-7\" names no vertex"},
        {CORNER_POINTS "f 1 2 99999999999999999999\n", "names no vertex"},
        {CORNER_POINTS "f 1 2 3x\n", "mesh.obj:7: \"3x\" is not the number"},
        {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "mesh.obj: no face has any area"},
    };
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_error error = {0};
        assert_null(load(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

/* Faces between random points of a small lattice overlap, cross themselves and share edges. */
static const char *tangle(sw_arena *arena, sw_random *random)
{
    const char *text = "";
    for (int i = 0; i < 16; i++) {
        float height = sw_random_range(random, 0, 0.5f);
        text = sw_arena_format(arena, "%sv %d %g %d\n", text, i % 4, height, i / 4);
    }
    for (int face = sw_random_index(random, 50); face >= 0; face--) {
        text = sw_arena_format(arena, "%s\nf", text);
        for (int i = 3 + sw_random_index(random, 4); i > 0; i--) {
            text = sw_arena_format(arena, "%s %d", text, 1 + sw_random_index(random, 16));
        }
    }
    return text;
}

TEST(nonsense_gives_an_error_or_a_mesh_that_answers)
{
    sw_random random = sw_random_seed(1);
    sw_arena *arena = sw_arena_create(test_arena());
    int found = 0;
    for (int round = 0; round < 600; round++) {
        sw_arena_reset(arena);
        char *text = sw_arena_text(arena, tangle(arena, &random));
        for (int i = 0; i < round % 3; i++) {
            int at = sw_random_index(&random, (int)strlen(text));
            text[at] = "09-./\\e \n#f"[sw_random_index(&random, 11)];
        }
        sw_error error = {0};
        sw_model_navmesh polygons;
        sw_nav_desc desc = {.label = "tangle"};
        sw_nav *nav = sw_nav_parse(arena, text, desc.label, &polygons, &error)
                          ? sw_nav_create(arena, &polygons, &desc, &error)
                          : NULL;
        if (!nav) {
            assert_contains(error.message, "tangle:");
        }
        for (int i = 0; nav && i < 10; i++) {
            sw_vec3 start = sw_nav_nearest(nav, sw_random_ring(&random, 0, 4));
            sw_vec3 goal = sw_nav_random_point(nav, &random, start, 4);
            sw_nav_path path = sw_nav_find_path(nav, &(sw_nav_query){start, goal});
            assert_true(isfinite(path.length) && isfinite(sw_nav_move(nav, start, goal).x));
            found += path.status == SW_NAV_FOUND;
        }
    }
    assert_between(found, 2000, 6000);
}

/* Checks a point against the file's own polygons, which are convex and face up. */
static bool is_on_polygons(const sw_model_navmesh *mesh, const sw_aabb *bounds, sw_vec3 point)
{
    const uint32_t *corners = mesh->corners;
    for (int i = 0; i < mesh->polygon_count; corners += mesh->polygon_sizes[i++]) {
        bool inside = point.x >= bounds[i].min.x && point.x <= bounds[i].max.x &&
                      point.z >= bounds[i].min.z && point.z <= bounds[i].max.z;
        for (uint32_t j = 0; inside && j < mesh->polygon_sizes[i]; j++) {
            sw_vec3 a = mesh->points[corners[j]];
            sw_vec3 b = mesh->points[corners[(j + 1) % mesh->polygon_sizes[i]]];
            inside = glms_vec3_cross(sw_vec3_direction(a, b), glms_vec3_sub(point, a)).y > -0.003f;
        }
        if (inside) {
            return true;
        }
    }
    return false;
}

/* Moves the mesh, and returns the bounds of each polygon with a little to spare. */
static sw_aabb *place(sw_model_navmesh *mesh, sw_vec3 origin)
{
    for (int i = 0; i < mesh->point_count; i++) {
        mesh->points[i] = glms_vec3_add(mesh->points[i], origin);
    }
    sw_aabb *bounds = SW_ARRAY(test_arena(), sw_aabb, mesh->polygon_count);
    const uint32_t *corner = mesh->corners;
    for (int i = 0; i < mesh->polygon_count; i++) {
        bounds[i] = (sw_aabb){mesh->points[*corner], mesh->points[*corner]};
        for (uint32_t j = 0; j < mesh->polygon_sizes[i]; j++, corner++) {
            bounds[i].min = glms_vec3_minv(bounds[i].min, glms_vec3_subs(mesh->points[*corner], 1));
            bounds[i].max = glms_vec3_maxv(bounds[i].max, glms_vec3_adds(mesh->points[*corner], 1));
        }
    }
    return bounds;
}

static const char *read_data(const char *name, const char *ending)
{
    const char *path = test_data(sw_arena_format(test_arena(), "nav/%s.%s", name, ending));
    sw_error error = {0};
    const char *text = sw_file_read_text(test_arena(), path, SW_NAV_MAX_FILE, &error);
    assert_ok(text, &error);
    return text;
}

static void check_table(const char *name, sw_vec3 origin)
{
    sw_error error = {0};
    sw_model_navmesh mesh;
    assert_ok(sw_nav_parse(test_arena(), read_data(name, "obj"), name, &mesh, &error), &error);
    const sw_aabb *bounds = place(&mesh, origin);
    sw_nav *nav = sw_nav_create(test_arena(), &mesh, NULL, &error);
    assert_ok(nav, &error);
    sw_random random = sw_random_seed(1);
    const char *at = strchr(read_data(name, "tsv"), '\n');
    for (int row = 0; row < 200; row++) {
        double cells[7];
        for (int i = 0; i < SW_COUNT(cells); i++) {
            at = sw_options_number(at, &cells[i]);
            assert_non_null(at);
        }
        sw_vec3 start = sw_v3((float)cells[0], (float)cells[1], (float)cells[2]);
        sw_vec3 goal = sw_v3((float)cells[3], (float)cells[4], (float)cells[5]);
        sw_nav_query query = {glms_vec3_add(start, origin), glms_vec3_add(goal, origin)};
        sw_nav_path path = sw_nav_find_path(nav, &query);
        assert_int_equal(path.status, SW_NAV_FOUND);
        assert_near(path.length, cells[6], 0.005);
        for (int i = 1; i < path.count; i++) {
            float share = sw_random_range(&random, 0, 1);
            sw_vec3 point = glms_vec3_lerp(path.corners[i - 1], path.corners[i], share);
            assert_true(is_on_polygons(&mesh, bounds, point));
        }
    }
}

TEST(the_tables_paths_are_the_shortest)
{
    check_table("arena", sw_v3(0, 0, 0));
    check_table("arena-merged", sw_v3(0, 0, 0));
    check_table("aurora-merged", sw_v3(0, 0, 0));
}

TEST(the_tables_paths_hold_far_from_the_origin)
{
    check_table("arena", sw_v3(5000.3f, 100, -5000.7f));
    check_table("arena-merged", sw_v3(-5000.3f, 5000, 5000.7f));
    check_table("aurora-merged", sw_v3(5000.3f, 0, 5000.7f));
}

TEST_MAIN(RUN(every_way_to_write_a_corridor_gives_the_same_path),
          RUN(floors_side_by_side_are_joined_by_a_step_but_not_by_a_drop),
          RUN(a_bad_file_is_refused_with_its_line),
          RUN(nonsense_gives_an_error_or_a_mesh_that_answers),
          RUN(the_tables_paths_are_the_shortest), RUN(the_tables_paths_hold_far_from_the_origin))
