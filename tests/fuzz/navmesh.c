/* Navmesh OBJ files: parsed, joined up, and then asked every kind of question. */
#include "fuzz/fuzz.h"

#include "sim/nav/files.h"

#include "core/text.h"

enum {
    QUERIES = 4,
    STEPS = 3
};

static const char *const meshes[] = {
    /* A ring round a hole. */
    "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nv 3 0 3\nv 6 0 3\nv 6 0 6\nv 3 0 6\n"
    "f 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n",
    /* A ramp that doubles back above itself, unwelded, with every way to write a corner. */
    "\xef\xbb\xbf# ramp\r\no ramp\r\nv 0 0 0\r\nv 8 2 0\r\nv 8 2 2\r\nv 0 0 2\r\nvn 0 1 0\r\n"
    "f 1/1/1 2//1 3/1 4\r\nv 8 2 0\r\nv 10 2 0\r\nv 10 2 4\r\nv 8 2 4\r\nf -4 -3 -2 -1\r\n"
    "v 8 2 2\r\nv 8 2 4\r\nv 0 4 4\r\nv 0 4 0.5\r\nf 9 10 11 12\r\n",
    /* A concave face with collinear corners, a T-junction, a sliver and an island. */
    "v 0 0 0\nv 2 0 0\nv 4 0 0\nv 4 0 2\nv 2 0 2\nv 2 0 4\nv 0 0 4\nf 1 2 3 4 5 6 7\n"
    "v 4 0 0.5\nv 6 0 1\nv 4 0 1.5\nf 8 9 10\nf 1 2 3\nv 20 1 20\nv 21 1 20\nv 20 1 21\nf 11 12 "
    "13\n",
};

static void *open_target(fuzz_seeds *seeds)
{
    for (int i = 0; i < SW_COUNT(meshes); i++) {
        fuzz_seed(seeds, meshes[i], strlen(meshes[i]));
    }
    return NULL;
}

static sw_vec3 finite_point(sw_vec3 point)
{
    assert_true(isfinite(glms_vec3_norm2(point)));
    return point;
}

static void ask(const sw_nav *nav, sw_random *random, sw_vec3 start, sw_vec3 goal)
{
    sw_nav_path path = sw_nav_find_path(nav, &(sw_nav_query){start, goal});
    if (path.status == SW_NAV_FOUND) {
        assert_true(isfinite(path.length) && path.count >= 1);
        for (int i = 0; i < path.count; i++) {
            finite_point(path.corners[i]);
        }
    }
    sw_vec3 stop = start;
    sw_nav_in_sight(nav, start, goal, &stop);
    sw_nav_cast(nav, sw_vec3_raise(finite_point(stop), 5), glms_vec3_sub(goal, start), &stop);
    finite_point(stop);
    finite_point(sw_nav_nearest_reachable(nav, start, goal));
    finite_point(sw_nav_random_point(nav, random, start, 5));
    sw_nav_follower follower = {0};
    for (int step = 0; step < STEPS; step++) {
        sw_vec3 offset = finite_point(sw_nav_follow(nav, &follower, start, goal, 2));
        start = finite_point(sw_nav_move(nav, start, offset));
    }
}

static bool feed(void *state, sw_arena *arena, sw_bytes input)
{
    (void)state;
    static const sw_nav_gate gate = {{{4, 0, 1}}, {{0.2f, 2, 2}}, 0.3f};
    sw_nav_desc desc = {.gates = &gate, .gate_count = input.size % 2, .label = "input.obj"};
    sw_error error = {0};
    sw_model_navmesh faces;
    const char *text = sw_file_decode_text(arena, input, desc.label, &error);
    sw_nav *nav = text && sw_nav_parse(arena, text, desc.label, &faces, &error)
                      ? sw_nav_create(arena, &faces, &desc, &error)
                      : NULL;
    if (!nav) {
        assert_contains(error.message, desc.label);
        return false;
    }
    sw_random random = sw_random_seed(1);
    sw_model_navmesh polygons = sw_nav_polygons(nav, arena);
    for (int i = 0; i < QUERIES; i++) {
        sw_vec3 start = polygons.points[sw_random_index(&random, polygons.point_count)];
        sw_vec3 goal = polygons.points[sw_random_index(&random, polygons.point_count)];
        sw_vec3 near = glms_vec3_add(goal, sw_random_direction(&random));
        if (desc.gate_count > 0) {
            sw_nav_set_gate(nav, 0, i >= QUERIES / 2);
        }
        ask(nav, &random, start, i % 2 ? goal : finite_point(sw_nav_nearest(nav, near)));
    }
    return true;
}

const fuzz_target fuzz_navmesh = {"navmesh", open_target, feed, .textual = true};
