/* Queries on navmeshes, checked against the mazes' own reference. */
#include "maze.h"

#define MAZES 120
#define QUERIES 25
/* Floats are half a millimetre apart at 5,000 m. */
#define SLACK 0.006f

static sw_nav *from_text(const char *text, const sw_nav_desc *desc)
{
    sw_error error = {0};
    sw_nav *nav = sw_nav_load(test_arena(), test_write("mesh.obj", text), desc, &error);
    assert_ok(nav, &error);
    return nav;
}

/* The ground, a ramp up from its east side, and a floor 3 m above the ground. */
static sw_nav *two_floors(void)
{
    return from_text("v 0 0 0\nv 10 0 0\nv 10 0 10\nv 0 0 10\nf 1 2 3 4\n"
                     "v 10 0 0\nv 14 3 0\nv 14 3 2\nv 10 0 2\nf 5 6 7 8\n"
                     "v 14 3 0\nv 16 3 0\nv 16 3 10\nv 14 3 10\nf 9 10 11 12\n"
                     "v 0 3 4\nv 14 3 4\nv 14 3 10\nv 0 3 10\nf 13 14 15 16\n",
                     NULL);
}

static void check_path(const maze *grid, const sw_nav *nav, sw_vec3 from, sw_vec3 to)
{
    sw_nav_query query = {maze_to_world(grid, from), maze_to_world(grid, to)};
    sw_nav_path path = sw_nav_find_path(nav, &query);
    float shortest = maze_shortest(grid, from, to);
    assert_int_equal(sw_nav_connected(nav, query.start, query.goal), isfinite(shortest) != 0);
    assert_int_equal(path.status, isfinite(shortest) ? SW_NAV_FOUND : SW_NAV_UNREACHABLE);
    if (path.status != SW_NAV_FOUND) {
        return;
    }
    assert_near(path.length, shortest, SLACK);
    assert_vec3_near(path.corners[0], query.start, SLACK);
    assert_vec3_near(path.corners[path.count - 1], query.goal, SLACK);
    for (int i = 1; i < path.count; i++) {
        assert_true(maze_is_clear(grid, maze_from_world(grid, path.corners[i - 1]),
                                  maze_from_world(grid, path.corners[i]), SLACK));
    }
    bool in_sight = maze_is_clear(grid, from, to, 1e-4f);
    assert_int_equal(path.count == 2, in_sight);
    assert_int_equal(sw_nav_in_sight(nav, query.start, query.goal, NULL), in_sight);
}

TEST(paths_are_the_shortest_in_carelessly_exported_mazes)
{
    /* In these, rounding leaves a sliver between the shadows of corners that are in a line. */
    const int awkward[] = {302, 557, 907, 931, 1202};
    for (int round = 0; round < MAZES; round++) {
        int seed = round < SW_COUNT(awkward) ? awkward[round] : round;
        maze grid = maze_create(seed);
        sw_random random = sw_random_seed((uint64_t)seed);
        sw_nav *nav = maze_navmesh(&grid, &random, NULL);
        for (int i = 0; i < QUERIES; i++) {
            sw_vec3 from = maze_point(&grid, &random);
            check_path(&grid, nav, from, maze_point(&grid, &random));
        }
    }
}

TEST(a_closed_gate_is_a_wall_and_an_open_one_is_nothing)
{
    for (int seed = 0; seed < MAZES / 2; seed++) {
        maze open = maze_create(seed);
        maze shut = open;
        sw_random random = sw_random_seed((uint64_t)seed);
        sw_nav_gate gates[8];
        for (int i = 0; i < SW_COUNT(gates); i++) {
            int x = sw_random_index(&random, MAZE_SIZE);
            int z = sw_random_index(&random, MAZE_SIZE);
            shut.walls[z][x] = true;
            sw_vec3 center = maze_to_world(&open, sw_v3(x + 0.5f, 1, z + 0.5f));
            gates[i] = (sw_nav_gate){center, sw_v3(0.1f, 1, 0.1f), open.yaw};
        }
        sw_nav_desc desc = {.gates = gates, .gate_count = SW_COUNT(gates)};
        sw_nav *nav = maze_navmesh(&open, &random, &desc);
        for (int round = 0; round < QUERIES; round++) {
            const maze *grid = round % 2 ? &open : &shut;
            for (int i = 0; i < SW_COUNT(gates); i++) {
                sw_nav_set_gate(nav, i, grid == &shut);
            }
            sw_vec3 from = maze_point(grid, &random);
            check_path(grid, nav, from, maze_point(grid, &random));
        }
    }
}

TEST(a_query_does_not_depend_on_those_before_it)
{
    maze grid = maze_create(3);
    sw_random random = sw_random_seed(1);
    sw_nav *nav = maze_navmesh(&grid, &random, NULL);
    size_t memory = sw_arena_used(test_arena());
    for (int i = 0; i < 200; i++) {
        sw_nav_query queries[2] = {0};
        for (int j = 0; j < 2; j++) {
            queries[j].start = maze_point(&grid, &random);
            queries[j].goal = maze_point(&grid, &random);
        }
        sw_vec3 corners[MAZE_SIZE * MAZE_SIZE];
        sw_nav_path first = sw_nav_find_path(nav, &queries[0]);
        for (int j = 0; j < first.count; j++) {
            corners[j] = first.corners[j];
        }
        sw_nav_find_path(nav, &queries[1]);
        sw_nav_path again = sw_nav_find_path(nav, &queries[0]);
        assert_int_equal(again.count, first.count);
        for (int j = 0; j < again.count; j++) {
            assert_vec3_near(again.corners[j], corners[j], 0);
        }
    }
    assert_int_equal(sw_arena_used(test_arena()), memory);
}

static bool is_on_floor(const maze *grid, sw_vec3 point)
{
    sw_vec3 local = maze_from_world(grid, point);
    bool found = false;
    for (int i = 0; i < 4; i++) {
        sw_vec3 near =
            glms_vec3_add(local, sw_v3(i & 1 ? SLACK : -SLACK, 0, i & 2 ? SLACK : -SLACK));
        found |= near.x > 0 && near.x < MAZE_SIZE && near.z > 0 && near.z < MAZE_SIZE &&
                 !grid->walls[(int)near.z][(int)near.x];
    }
    return found && fabsf(local.y) < SLACK;
}

TEST(no_move_leaves_the_floor_or_its_island)
{
    for (int seed = 0; seed < MAZES; seed++) {
        maze grid = maze_create(seed);
        sw_random random = sw_random_seed((uint64_t)seed);
        sw_nav *nav = maze_navmesh(&grid, &random, NULL);
        sw_vec3 start = maze_to_world(&grid, maze_point(&grid, &random));
        sw_vec3 at = start;
        for (int i = 0; i < 400; i++) {
            /* Half of the moves head straight for a corner or a wall. */
            sw_vec3 aim = glms_vec3_sub(maze_to_world(&grid, maze_point(&grid, &random)), at);
            sw_vec3 offset = i % 2 ? aim : sw_random_ring(&random, 0, 0.5f);
            sw_vec3 next = sw_nav_move(nav, at, offset);
            assert_true(is_on_floor(&grid, next));
            assert_true(sw_nav_connected(nav, start, next));
            assert_between(glms_vec3_distance(at, next), 0, glms_vec3_norm(offset) + 3 * SLACK);
            at = next;
        }
    }
}

TEST(a_move_slides_along_a_wall_and_climbs_a_ramp)
{
    sw_nav *nav = two_floors();
    assert_vec3_near(sw_nav_move(nav, sw_v3(1, 0, 5), sw_v3(-3, 0, 2)), sw_v3(0, 0, 7), 1e-3);
    assert_vec3_near(sw_nav_move(nav, sw_v3(9, 0, 1), sw_v3(3, 9, 0)), sw_v3(12, 1.5f, 1), 1e-3);
    assert_vec3_near(sw_nav_move(nav, sw_v3(5, 3, 5), sw_v3(0, 0, -3)), sw_v3(5, 3, 4), 1e-3);
    assert_vec3_near(sw_nav_move(nav, sw_v3(5, 0, 5), sw_v3(NAN, 0, 0)), sw_v3(5, 0, 5), 0);
    assert_vec3_near(sw_nav_move(nav, sw_v3(5, 0, 5), sw_v3(-1e9f, 0, 0)), sw_v3(0, 0, 5), 1e-3);
}

TEST(followers_arrive_at_full_pace_without_sticking)
{
    const float pace = 0.07f;
    for (int seed = 0; seed < MAZES; seed++) {
        maze grid = maze_create(seed);
        sw_random random = sw_random_seed((uint64_t)seed);
        sw_nav *nav = maze_navmesh(&grid, &random, NULL);
        sw_nav_follower follower = {0};
        sw_vec3 at = maze_to_world(&grid, maze_point(&grid, &random));
        for (int trip = 0; trip < 6; trip++) {
            sw_vec3 goal = maze_to_world(&grid, maze_point(&grid, &random));
            /* Be shoved about on the way, and then left in peace. */
            for (int tick = 0; tick < 30; tick++) {
                at = sw_nav_move(nav, at, sw_nav_follow(nav, &follower, at, goal, pace));
                at = sw_nav_move(nav, at, sw_random_ring(&random, 0, trip % 2 * 0.3f));
            }
            follower = trip % 2 ? follower : (sw_nav_follower){0};
            sw_vec3 end = sw_nav_nearest_reachable(nav, at, goal);
            float length = sw_nav_find_path(nav, &(sw_nav_query){at, end}).length;
            int ticks = (int)(length / pace * 1.05f) + (trip % 2 ? 60 : 2);
            do {
                sw_vec3 step = sw_nav_follow(nav, &follower, at, goal, pace);
                assert_between(glms_vec3_norm(step), 0, pace + SLACK);
                at = sw_nav_move(nav, at, step);
            } while (!follower.arrived && --ticks > 0);
            assert_true(follower.arrived);
            assert_near(glms_vec3_distance(at, goal), glms_vec3_distance(end, goal), 3 * SLACK);
            assert_int_equal(follower.blocked, !sw_nav_connected(nav, at, goal));
        }
    }
}

TEST(a_follower_waits_at_a_closed_gate_and_goes_on_when_it_opens)
{
    sw_volume door = {.center = sw_v3(5, 1, 1), .half_size = sw_v3(0.1f, 1, 1)};
    sw_nav_gate gate = sw_nav_gate_around(&door);
    sw_nav *nav = from_text("v 0 0 0\nv 10 0 0\nv 10 0 2\nv 0 0 2\nf 1 2 3 4\n"
                            "v 0 4 0\nv 10 4 0\nv 10 4 2\nv 0 4 2\nf 5 6 7 8\n",
                            &(sw_nav_desc){.gates = &gate, .gate_count = 1});
    sw_nav_follower follower = {0};
    sw_vec3 at = sw_v3(1, 0, 1);
    for (int tick = 0; tick < 200; tick++) {
        sw_nav_set_gate(nav, 0, tick >= 10 && tick < 100);
        at = sw_nav_move(nav, at, sw_nav_follow(nav, &follower, at, sw_v3(9, 0, 1), 0.1f));
        if (tick == 99) {
            assert_true(follower.blocked && follower.arrived);
            assert_vec3_near(at, sw_v3(4.5f, 0, 1), 1e-3);
            assert_true(sw_nav_connected(nav, sw_v3(1, 4, 1), sw_v3(9, 4, 1)));
        }
    }
    assert_false(follower.blocked);
    assert_vec3_near(at, sw_v3(9, 0, 1), 1e-3);
}

TEST(a_follower_catches_a_goal_that_moves_to_another_floor)
{
    sw_nav *nav = two_floors();
    sw_nav_follower ways[2] = {0};
    sw_vec3 prey = sw_v3(6, 0, 6);
    sw_vec3 hunter = sw_v3(1, 0, 9);
    for (int tick = 0; tick < 600; tick++) {
        prey = sw_nav_move(nav, prey, sw_nav_follow(nav, &ways[0], prey, sw_v3(1, 3, 9), 0.1f));
        hunter = sw_nav_move(nav, hunter, sw_nav_follow(nav, &ways[1], hunter, prey, 0.08f));
    }
    assert_vec3_near(hunter, sw_v3(1, 3, 9), 1e-3);
}

TEST(random_points_are_near_reachable_and_spread_evenly)
{
    sw_random random = sw_random_seed(1);
    for (int seed = 0; seed < MAZES; seed++) {
        maze grid = maze_create(seed);
        sw_nav *nav = maze_navmesh(&grid, &random, NULL);
        for (int i = 0; i < QUERIES; i++) {
            sw_vec3 center = maze_to_world(&grid, maze_point(&grid, &random));
            sw_vec3 point = sw_nav_random_point(nav, &random, center, 3);
            assert_true(is_on_floor(&grid, point) && sw_nav_connected(nav, center, point));
            assert_between(glms_vec3_distance(center, point), 0, 3 + 2 * SLACK);
        }
    }
    sw_nav *nav = two_floors();
    int inner = 0;
    for (int i = 0; i < 1000; i++) {
        sw_vec3 point = sw_nav_random_point(nav, &random, sw_v3(0, 3, 7), 2);
        inner += glms_vec3_distance(point, sw_v3(0, 3, 7)) < 1;
    }
    assert_between(inner, 200, 300);
}

TEST(the_nearest_point_is_the_nearest_of_all_squares)
{
    sw_random random = sw_random_seed(1);
    for (int seed = 0; seed < MAZES; seed++) {
        maze grid = maze_create(seed);
        sw_nav *nav = maze_navmesh(&grid, &random, NULL);
        for (int i = 0; i < QUERIES; i++) {
            sw_vec3 point = glms_vec3_add(sw_v3(6, 0, 6), sw_random_ring(&random, 0, 14));
            float least = INFINITY;
            for (int square = 0; square < MAZE_SIZE * MAZE_SIZE; square++) {
                int x = square % MAZE_SIZE;
                int z = square / MAZE_SIZE;
                sw_vec3 near = sw_v3(glm_clamp(point.x, x, x + 1), 0, glm_clamp(point.z, z, z + 1));
                least = grid.walls[z][x] ? least : fminf(least, glms_vec3_distance(near, point));
            }
            sw_vec3 found =
                maze_from_world(&grid, sw_nav_nearest(nav, maze_to_world(&grid, point)));
            assert_near(glms_vec3_distance(found, point), least, 2 * SLACK);
        }
    }
}

TEST(height_picks_the_floor)
{
    sw_nav *nav = two_floors();
    assert_vec3_near(sw_nav_nearest(nav, sw_v3(5, 1, 5)), sw_v3(5, 0, 5), 0);
    assert_vec3_near(sw_nav_nearest(nav, sw_v3(5, 2, 5)), sw_v3(5, 3, 5), 0);
    assert_false(sw_nav_in_sight(nav, sw_v3(5, 0, 5), sw_v3(6, 3, 5), NULL));
    sw_nav_query query = {sw_v3(6, 0, 2), sw_v3(6, 3, 4)};
    assert_near(sw_nav_find_path(nav, &query).length, 4 + 5 + 2 + 8, 1e-4);
    query.goal = sw_v3(6, 9, 4);
    assert_int_equal(sw_nav_find_path(nav, &query).status, SW_NAV_GOAL_OFF_MESH);
    query.start = sw_v3(-2, 0, 0);
    assert_int_equal(sw_nav_find_path(nav, &query).status, SW_NAV_START_OFF_MESH);
    query.start = sw_v3(NAN, 0, 0);
    assert_int_equal(sw_nav_find_path(nav, &query).status, SW_NAV_START_OFF_MESH);
}

TEST(a_straight_path_over_a_ramp_stays_on_it)
{
    sw_nav *nav = two_floors();
    sw_nav_query query = {sw_v3(1, 0, 1), sw_v3(15, 3, 1)};
    sw_nav_path path = sw_nav_find_path(nav, &query);
    assert_int_equal(path.count, 4);
    assert_vec3_near(path.corners[1], sw_v3(10, 0, 1), 1e-5);
    assert_vec3_near(path.corners[2], sw_v3(14, 3, 1), 1e-5);
    query.turns_only = true;
    assert_int_equal(sw_nav_find_path(nav, &query).count, 2);
}

TEST(a_line_of_sight_stops_at_the_first_wall)
{
    sw_vec3 stop;
    assert_false(sw_nav_in_sight(two_floors(), sw_v3(8, 0, 3), sw_v3(15, 3, 3), &stop));
    assert_vec3_near(stop, sw_v3(10, 0, 3), 1e-3);
}

TEST(a_ray_meets_the_first_floor_on_its_way)
{
    sw_nav *nav = two_floors();
    sw_vec3 hit;
    assert_true(sw_nav_cast(nav, sw_v3(5, 9, 11), sw_v3(0, -7, -7), &hit));
    assert_vec3_near(hit, sw_v3(5, 3, 5), 1e-4);
    assert_true(sw_nav_cast(nav, sw_v3(5, 9, 9), sw_v3(0, -1, -0.9f), &hit));
    assert_vec3_near(hit, sw_v3(5, 0, 0.9f), 1e-4);
    assert_true(sw_nav_cast(nav, sw_v3(-20, 1.5f, 1), sw_v3(1, 0, 0), &hit));
    assert_vec3_near(hit, sw_v3(12, 1.5f, 1), 1e-4);
    assert_true(sw_nav_cast(nav, sw_v3(10, 9, 1), sw_v3(0, -1, 0), &hit));
    assert_false(sw_nav_cast(nav, sw_v3(12, 9, 3), sw_v3(0, -1, 0), &hit));
    assert_false(sw_nav_cast(nav, sw_v3(5, 9, 5), sw_v3(0, 1, 0), &hit));
    assert_false(sw_nav_cast(nav, sw_v3(5, 9, 5), sw_v3(0, 0, 0), &hit));
}

TEST(a_pick_passes_over_an_island_and_a_path_has_points)
{
    sw_nav *nav = from_text("v 0 0 0\nv 10 0 0\nv 10 0 10\nv 0 0 10\nf 1 2 3 4\n"
                            "v 4 3 4\nv 6 3 4\nv 6 3 6\nv 4 3 6\nf 5 6 7 8\n",
                            NULL);
    sw_vec3 feet = sw_v3(1, 0, 5);
    sw_vec3 down = sw_v3(0, -1, 0);
    assert_vec3_near(sw_nav_pick(nav, feet, sw_v3(5, 3, 5), down), sw_v3(5, 0, 5), 1e-4);
    assert_vec3_near(sw_nav_pick(nav, feet, sw_v3(20, 7, 5), down), sw_v3(20, 0, 5), 1e-4);
    sw_nav_set_gate(nav, 3, true);
    sw_nav_path path = sw_nav_find_path(nav, &(sw_nav_query){feet, sw_v3(9, 0, 5)});
    assert_vec3_near(sw_nav_path_point(&path, 2), sw_v3(3, 0, 5), 1e-4);
    assert_vec3_near(sw_nav_path_point(&path, 99), sw_v3(9, 0, 5), 1e-4);
}

TEST(the_debug_view_gets_each_edge_once)
{
    sw_nav *nav = from_text("v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3\nf 1 3 4\n", NULL);
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    snapshot->debug = true;
    sw_nav_debug(nav, snapshot);
    assert_int_equal(snapshot->line_count, 5);
    sw_nav_follower follower = {0};
    sw_nav_follow(nav, &follower, sw_v3(0, 0, 0), sw_v3(1, 0, 1), 0.1f);
    sw_nav_follower_debug(&follower, sw_v3(0, 0, 0), snapshot);
    assert_int_equal(snapshot->line_count, 6);
}

TEST_MAIN(RUN(paths_are_the_shortest_in_carelessly_exported_mazes),
          RUN(a_closed_gate_is_a_wall_and_an_open_one_is_nothing),
          RUN(a_query_does_not_depend_on_those_before_it),
          RUN(no_move_leaves_the_floor_or_its_island),
          RUN(a_move_slides_along_a_wall_and_climbs_a_ramp),
          RUN(followers_arrive_at_full_pace_without_sticking),
          RUN(a_follower_waits_at_a_closed_gate_and_goes_on_when_it_opens),
          RUN(a_follower_catches_a_goal_that_moves_to_another_floor),
          RUN(random_points_are_near_reachable_and_spread_evenly),
          RUN(the_nearest_point_is_the_nearest_of_all_squares), RUN(height_picks_the_floor),
          RUN(a_straight_path_over_a_ramp_stays_on_it),
          RUN(a_line_of_sight_stops_at_the_first_wall), RUN(a_ray_meets_the_first_floor_on_its_way),
          RUN(a_pick_passes_over_an_island_and_a_path_has_points),
          RUN(the_debug_view_gets_each_edge_once))
