/* Jump and drop links, over generated ledges and gaps. */
#include "support/test.h"

#include "sim/nav/files.h"

#define PACE 0.1f

enum {
    MOST_COLLIDERS = 32,
    COURSES = 12
};

static sw_model empty_level(void)
{
    return (sw_model){.label = "course",
                      .colliders = SW_ARRAY(test_arena(), sw_model_collider, MOST_COLLIDERS)};
}

/* Adds a block 4 m wide from one x to another, turned about the origin. */
static void add_block(sw_model *level, float yaw, float from, float to, float top)
{
    sw_quat turn = sw_quat_facing(yaw, 0);
    sw_vec3 center = glms_quat_rotatev(turn, sw_v3((from + to) / 2, (top - 1) / 2, 0));
    sw_volume box = {SW_VOLUME_BOX, center, turn, sw_v3((to - from) / 2, (top + 1) / 2, 2)};
    level->colliders[level->collider_count++] = (sw_model_collider){"block", .entity = -1, box};
}

static sw_vec3 turned(float yaw, float x, float y)
{
    return glms_quat_rotatev(sw_quat_facing(yaw, 0), sw_v3(x, y, 0));
}

static sw_nav *make(const sw_model *level, sw_nav_desc desc)
{
    sw_error error = {0};
    sw_nav *nav = sw_nav_from_level(test_arena(), level, &desc, &error);
    assert_ok(nav, &error);
    return nav;
}

/* Follows to the end of the way, and returns the number of leaps. */
static int travel(const sw_nav *nav, sw_nav_follower *way, sw_vec3 *at, sw_vec3 goal)
{
    int leaps = 0;
    for (int tick = 0; tick < 2000 && !way->arrived; tick++) {
        *at = sw_nav_move(nav, *at, sw_nav_follow(nav, way, *at, goal, PACE));
        if (way->leap) {
            assert_false(way->arrived);
            assert_vec3_near(*at, way->corners[way->count - 1], PACE);
            *at = way->landing;
            leaps++;
        }
    }
    assert_true(way->arrived);
    return leaps;
}

/* Every query must agree on whether there is a way. */
static void expect_way(const sw_nav *nav, sw_vec3 from, sw_vec3 to, bool open)
{
    assert_int_equal(sw_nav_connected(nav, from, to), open);
    assert_int_equal(sw_nav_find_path(nav, &(sw_nav_query){from, to}).status,
                     open ? SW_NAV_FOUND : SW_NAV_UNREACHABLE);
    assert_int_equal(glms_vec3_distance(sw_nav_nearest_reachable(nav, from, to), to) < 0.2f, open);
    sw_nav_follower way = {0};
    travel(nav, &way, &from, to);
    assert_int_equal(way.blocked, !open);
    assert_int_equal(glms_vec3_distance(from, to) < 0.2f, open);
}

TEST(a_ledge_is_dropped_from_and_jumped_onto_as_far_as_the_agent_can)
{
    sw_random random = sw_random_seed(1);
    const float heights[] = {0.6f, 1.3f, 1.7f, 2.8f, 3.2f, 5};
    for (int i = 0; i < COURSES; i++) {
        float yaw = sw_random_range(&random, 0, SW_TAU);
        float height = heights[i % SW_COUNT(heights)];
        sw_model level = empty_level();
        add_block(&level, yaw, -4, 0, height);
        add_block(&level, yaw, 0, 4, 0);
        sw_nav *nav = make(&level, (sw_nav_desc){.drop = 3, .jump = 1.5f});
        expect_way(nav, turned(yaw, -3, height), turned(yaw, 3, 0), height < 3);
        expect_way(nav, turned(yaw, 3, 0), turned(yaw, -3, height), height < 1.5f);
    }
}

TEST(a_gap_is_jumped_if_it_is_narrow_enough_and_has_no_wall)
{
    sw_random random = sw_random_seed(2);
    for (int i = 0; i < 2 * COURSES; i++) {
        float yaw = sw_random_range(&random, 0, SW_TAU);
        bool wide = i % 3 == 1;
        bool walled = i % 3 == 2;
        float gap = wide ? sw_random_range(&random, 2.4f, 3) : sw_random_range(&random, 0.5f, 2);
        sw_model level = empty_level();
        add_block(&level, yaw, -4, 0, 0);
        add_block(&level, yaw, gap, gap + 4, 0);
        if (walled) {
            add_block(&level, yaw, gap / 2, gap / 2 + 0.05f, sw_random_range(&random, 0.6f, 3));
        }
        sw_nav *nav = make(&level, (sw_nav_desc){.gap = 2});
        expect_way(nav, turned(yaw, -3, 0), turned(yaw, gap + 3, 0), !wide && !walled);
        expect_way(nav, turned(yaw, gap + 3, 0), turned(yaw, -3, 0), !wide && !walled);
    }
}

TEST(a_counter_is_leapt_over_if_it_is_low_and_narrow_and_has_no_shut_gate)
{
    static const sw_vec2 counters[] = {{{0.1f, 0.8f}}, {{0.7f, 0.9f}}, {{0.7f, 1.4f}}};
    for (int i = 0; i < SW_COUNT(counters); i++) {
        sw_model level = empty_level();
        add_block(&level, 0, -4, 5, 0);
        add_block(&level, 0, 0, counters[i].x, counters[i].y);
        sw_vec3 from = sw_v3(-3, 0, 0);
        sw_vec3 to = sw_v3(4, 0, 0);
        sw_nav_gate gate = {sw_v3(0, 1, 0), sw_v3(0.1f, 1, 2)};
        sw_nav_desc desc = {.gates = &gate, .gate_count = 1, .jump = 1.1f, .gap = 1};
        sw_nav *nav = make(&level, desc);
        expect_way(nav, from, to, counters[i].y < desc.jump);
        expect_way(nav, to, from, counters[i].y < desc.jump);
        sw_nav_set_gate(nav, 0, true);
        expect_way(nav, from, to, false);
        expect_way(make(&level, (sw_nav_desc){.jump = 1.1f}), from, to, false);
    }
}

TEST(a_trench_is_jumped_over_and_a_walker_stays_on_its_side)
{
    sw_model level = empty_level();
    add_block(&level, 0, -4, 0, 2);
    add_block(&level, 0, 0, 2, 0);
    add_block(&level, 0, 2, 6, 2);
    sw_vec3 at = sw_v3(-3, 2, 0);
    sw_vec3 goal = sw_v3(5, 2, 0);
    expect_way(make(&level, (sw_nav_desc){0}), at, goal, false);
    sw_nav *nav = make(&level, (sw_nav_desc){.drop = 3, .gap = 2});
    expect_way(nav, at, sw_v3(1, 0, 0), true);
    sw_nav_follower walker = {.walks_only = true};
    assert_int_equal(travel(nav, &walker, &at, goal), 0);
    assert_true(walker.blocked);
    assert_vec3_near(at, sw_v3(-0.4f, 2, 0), 0.2);
    assert_int_equal(travel(nav, &(sw_nav_follower){0}, &at, goal), 1);
}

TEST(a_level_with_its_own_navmesh_gets_links_and_a_gate_shuts_them)
{
    sw_model level = empty_level();
    add_block(&level, 0, -4, 0, 0);
    add_block(&level, 0, 2, 6, 0);
    level.navmesh = sw_nav_polygons(make(&level, (sw_nav_desc){0}), test_arena());
    sw_nav_gate gate = {sw_v3(1, 1, 0), sw_v3(0.1f, 1, 2)};
    sw_nav *nav = make(&level, (sw_nav_desc){.gap = 2, .gates = &gate, .gate_count = 1});
    for (int i = 0; i < 3; i++) {
        sw_nav_set_gate(nav, 0, i == 1);
        expect_way(nav, sw_v3(-3, 0, 0), sw_v3(5, 0, 0), i != 1);
    }
    sw_error error = {0};
    assert_null(sw_nav_create(test_arena(), &level.navmesh, &(sw_nav_desc){.gap = 2}, &error));
    assert_contains(error.message, "need a level");
}

TEST(a_levels_entities_are_links)
{
    sw_model level = empty_level();
    add_block(&level, 0, -4, 0, 0);
    add_block(&level, 0, 9, 13, 0);
    sw_property to[] = {{"to", SW_PROPERTY_TEXT, "b"}, {"to", SW_PROPERTY_TEXT, "a"}};
    sw_model_entity ends[] = {{"a", "nav_link", sw_v3(0, 0, 0), .properties = {&to[0], 1}},
                              {"b", "nav_link", sw_v3(9, 0, 0), .properties = {&to[1], 0}}};
    level.entities = ends;
    level.entity_count = 2;
    for (int both = 0; both < 2; both++) {
        ends[1].properties.count = both;
        sw_nav *nav = make(&level, (sw_nav_desc){0});
        expect_way(nav, sw_v3(-3, 0, 0), sw_v3(12, 0, 0), true);
        expect_way(nav, sw_v3(12, 0, 0), sw_v3(-3, 0, 0), both);
    }
    ends[1].position.y = 5;
    test_catch_warnings();
    expect_way(make(&level, (sw_nav_desc){0}), sw_v3(-3, 0, 0), sw_v3(12, 0, 0), false);
    assert_contains(test_warnings(), "course: link \"a\" is left out");
    to[0].text = "c";
    sw_error error = {0};
    assert_null(sw_nav_from_level(test_arena(), &level, NULL, &error));
    assert_contains(error.message, "course: link \"a\": `to` is \"c\"");
}

enum {
    SIDE = 14,
    LINKS = 8,
    PLACES = 2 * LINKS + 8
};

/* Returns a grid of squares with many missing, and some places on it. */
static sw_model_navmesh riddled_floor(sw_random *random, sw_vec3 *places)
{
    sw_model_navmesh mesh = {.points = SW_ARRAY(test_arena(), sw_vec3, 4 * SIDE * SIDE),
                             .corners = SW_ARRAY(test_arena(), uint32_t, 4 * SIDE * SIDE),
                             .polygon_sizes = SW_ARRAY(test_arena(), uint32_t, SIDE * SIDE)};
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (sw_random_range(random, 0, 1) < 0.65f) {
            mesh.polygon_sizes[mesh.polygon_count++] = 4;
            for (int j = 0; j < 4; j++) {
                int x = i % SIDE + (j == 1 || j == 2);
                int z = i / SIDE + (j >= 2);
                mesh.corners[mesh.corner_count++] = (uint32_t)mesh.point_count;
                mesh.points[mesh.point_count++] = sw_v3((float)x, 0, (float)z);
            }
        }
    }
    for (int i = 0; i < PLACES; i++) {
        int square = (int)sw_random_range(random, 0, (float)mesh.polygon_count - 1);
        places[i] = mesh.points[4 * square];
        places[i].x += sw_random_range(random, 0.1f, 0.9f);
        places[i].z += sw_random_range(random, 0.1f, 0.9f);
    }
    return mesh;
}

static float length_of(const sw_nav *nav, sw_vec3 from, sw_vec3 to, bool walks_only)
{
    sw_nav_path path = sw_nav_find_path(nav, &(sw_nav_query){from, to, .walks_only = walks_only});
    return path.status == SW_NAV_FOUND ? path.length : INFINITY;
}

TEST(paths_are_as_short_as_the_best_chain_of_walks_and_links)
{
    sw_random random = sw_random_seed(3);
    for (int course = 0; course < COURSES; course++) {
        sw_vec3 places[PLACES];
        sw_model level = {.label = "grid", .navmesh = riddled_floor(&random, places)};
        sw_nav_link links[LINKS];
        for (int i = 0; i < LINKS; i++) {
            links[i] = (sw_nav_link){places[i], places[LINKS + i], i % 2};
        }
        sw_nav *nav = make(&level, (sw_nav_desc){.links = links, .link_count = LINKS});
        float best[PLACES][PLACES];
        for (int i = 0; i < PLACES * PLACES; i++) {
            int a = i / PLACES;
            int b = i % PLACES;
            bool linked = (a < LINKS && b == a + LINKS) || (b < LINKS && a == b + LINKS && b % 2);
            best[a][b] = linked ? glms_vec3_distance(places[a], places[b])
                                : length_of(nav, places[a], places[b], true);
        }
        for (int i = 0; i < PLACES * PLACES * PLACES; i++) {
            int by = i / (PLACES * PLACES);
            float *row = best[i / PLACES % PLACES];
            row[i % PLACES] = fminf(row[i % PLACES], row[by] + best[by][i % PLACES]);
        }
        for (int i = 0; i < PLACES * PLACES; i++) {
            sw_vec3 from = places[i / PLACES];
            sw_vec3 to = places[i % PLACES];
            float shortest = best[i / PLACES][i % PLACES];
            assert_between(length_of(nav, from, to, false), shortest - 0.01, shortest + 0.01);
            if (i % 7 == 0 && isfinite(shortest)) {
                expect_way(nav, from, to, true);
            }
        }
    }
}

TEST_MAIN(RUN(a_ledge_is_dropped_from_and_jumped_onto_as_far_as_the_agent_can),
          RUN(a_gap_is_jumped_if_it_is_narrow_enough_and_has_no_wall),
          RUN(a_counter_is_leapt_over_if_it_is_low_and_narrow_and_has_no_shut_gate),
          RUN(a_trench_is_jumped_over_and_a_walker_stays_on_its_side),
          RUN(a_level_with_its_own_navmesh_gets_links_and_a_gate_shuts_them),
          RUN(a_levels_entities_are_links),
          RUN(paths_are_as_short_as_the_best_chain_of_walks_and_links))
