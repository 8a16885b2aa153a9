#include "maze.h"

enum {
    MOST_POINTS = 16 * MAZE_SIZE * MAZE_SIZE
};

maze maze_create(int seed)
{
    sw_random random = sw_random_seed((uint64_t)seed);
    maze grid = {0};
    float density = sw_random_range(&random, 0.1f, 0.35f);
    for (int z = 0; z < MAZE_SIZE; z++) {
        for (int x = 0; x < MAZE_SIZE; x++) {
            grid.walls[z][x] = sw_random_chance(&random, density);
        }
    }
    grid.yaw = seed % 3 ? sw_random_range(&random, 0, SW_TAU) : 0;
    grid.origin = seed % 3 == 2 ? sw_v3(5000, 70, -5000) : sw_v3(0, 0, 0);
    return grid;
}

static sw_vec3 turned(sw_vec3 point, float yaw)
{
    return sw_v3(point.x * cosf(yaw) + point.z * sinf(yaw), point.y,
                 point.z * cosf(yaw) - point.x * sinf(yaw));
}

sw_vec3 maze_to_world(const maze *grid, sw_vec3 point)
{
    return glms_vec3_add(turned(point, grid->yaw), grid->origin);
}

sw_vec3 maze_from_world(const maze *grid, sw_vec3 point)
{
    return turned(glms_vec3_sub(point, grid->origin), -grid->yaw);
}

static bool is_wall(const maze *grid, int x, int z)
{
    return x < 0 || z < 0 || x >= MAZE_SIZE || z >= MAZE_SIZE || grid->walls[z][x];
}

static void add_face(sw_model_navmesh *mesh, const sw_vec3 *points, int count, bool reversed)
{
    mesh->polygon_sizes[mesh->polygon_count++] = (uint32_t)count;
    for (int i = 0; i < count; i++) {
        mesh->corners[mesh->corner_count++] = (uint32_t)mesh->point_count;
        mesh->points[mesh->point_count++] = points[reversed ? count - 1 - i : i];
    }
}

static void add_strip(sw_model_navmesh *mesh, const maze *grid, sw_random *random, int x, int end,
                      int z)
{
    const sw_vec3 ring[] = {
        maze_to_world(grid, sw_v3(x, 0, z)),       maze_to_world(grid, sw_v3(end, 0, z)),
        maze_to_world(grid, sw_v3(end, 0, z + 1)), maze_to_world(grid, sw_v3(x, 0, z + 1)),
        maze_to_world(grid, sw_v3(x, 0, z)),
    };
    bool reversed = sw_random_chance(random, 0.5f);
    int style = sw_random_index(random, 4);
    if (style == 0) {
        add_face(mesh, ring, 3, reversed);
        add_face(mesh, ring + 2, 3, !reversed);
        return;
    }
    add_face(mesh, ring, 4, reversed);
    if (style == 1) {
        add_face(mesh, ring, 5, !reversed);
    } else if (style == 2) {
        const sw_vec3 sliver[] = {ring[0], glms_vec3_center(ring[0], ring[1]), ring[1]};
        add_face(mesh, sliver, 3, reversed);
    }
}

sw_nav *maze_navmesh(const maze *grid, sw_random *random, const sw_nav_desc *desc)
{
    sw_model_navmesh mesh = {
        .points = SW_ARRAY(test_arena(), sw_vec3, MOST_POINTS),
        .corners = SW_ARRAY(test_arena(), uint32_t, MOST_POINTS),
        .polygon_sizes = SW_ARRAY(test_arena(), uint32_t, MOST_POINTS),
    };
    for (int z = 0; z < MAZE_SIZE; z++) {
        for (int x = 0, end = 1; x < MAZE_SIZE; x = end++) {
            if (is_wall(grid, x, z)) {
                continue;
            }
            while (!is_wall(grid, end, z) && sw_random_chance(random, 0.6f)) {
                end++;
            }
            add_strip(&mesh, grid, random, x, end, z);
        }
    }
    sw_error error = {0};
    sw_nav *nav = sw_nav_create(test_arena(), &mesh, desc, &error);
    assert_ok(nav, &error);
    return nav;
}

static int walls_around(const maze *grid, int x, int z)
{
    return is_wall(grid, x, z) + is_wall(grid, x - 1, z) + is_wall(grid, x, z - 1) +
           is_wall(grid, x - 1, z - 1);
}

static bool is_pinch(const maze *grid, int x, int z)
{
    return walls_around(grid, x, z) == 2 && is_wall(grid, x, z) == is_wall(grid, x - 1, z - 1);
}

sw_vec3 maze_point(const maze *grid, sw_random *random)
{
    for (;;) {
        int x = sw_random_index(random, MAZE_SIZE);
        int z = sw_random_index(random, MAZE_SIZE);
        int across = sw_random_index(random, 3);
        int along = sw_random_index(random, 3);
        bool on_pinch = across != 1 && along != 1 && is_pinch(grid, x + across / 2, z + along / 2);
        if (!is_wall(grid, x, z) && !on_pinch) {
            return sw_v3(x + across * 0.5f, 0, z + along * 0.5f);
        }
    }
}

static bool enters(sw_vec3 from, sw_vec3 to, sw_vec3 low, sw_vec3 high, float slack)
{
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 3; axis += 2) {
        float near = low.raw[axis] + slack - from.raw[axis];
        float far = high.raw[axis] - slack - from.raw[axis];
        float run = to.raw[axis] - from.raw[axis];
        if (run == 0 && (near > 0 || far < 0)) {
            return false;
        }
        if (run != 0) {
            enter = glm_max(enter, glm_min(near / run, far / run));
            leave = glm_min(leave, glm_max(near / run, far / run));
        }
    }
    return enter <= leave;
}

bool maze_is_clear(const maze *grid, sw_vec3 from, sw_vec3 to, float slack)
{
    sw_vec3 low = glms_vec3_minv(from, to);
    sw_vec3 high = glms_vec3_maxv(from, to);
    for (int z = (int)floorf(low.z) - 1; z <= high.z + 1; z++) {
        for (int x = (int)floorf(low.x) - 1; x <= high.x + 1; x++) {
            sw_vec3 corner = sw_v3(x, 0, z);
            /* Taking in the next wall closes the seam between the two. */
            sw_vec3 wide = sw_v3(x + 1 + is_wall(grid, x + 1, z), 0, z + 1);
            sw_vec3 deep = sw_v3(x + 1, 0, z + 1 + is_wall(grid, x, z + 1));
            if (is_wall(grid, x, z) &&
                (enters(from, to, corner, wide, slack) || enters(from, to, corner, deep, slack))) {
                return false;
            }
            if (is_pinch(grid, x, z) && enters(from, to, corner, corner, -slack)) {
                return false;
            }
        }
    }
    return true;
}

float maze_shortest(const maze *grid, sw_vec3 from, sw_vec3 to)
{
    sw_vec3 places[MOST_POINTS] = {from, to};
    float costs[MOST_POINTS] = {0, INFINITY};
    bool done[MOST_POINTS] = {0};
    int count = 2;
    for (int z = 1; z < MAZE_SIZE; z++) {
        for (int x = 1; x < MAZE_SIZE; x++) {
            if (walls_around(grid, x, z) == 1) {
                costs[count] = INFINITY;
                places[count++] = sw_v3(x, 0, z);
            }
        }
    }
    for (int at = 0; at != 1;) {
        done[at] = true;
        int nearest = 1;
        for (int i = 1; i < count; i++) {
            float cost = costs[at] + glms_vec3_distance(places[at], places[i]);
            if (cost < costs[i] && maze_is_clear(grid, places[at], places[i], 1e-4f)) {
                costs[i] = cost;
            }
            nearest = !done[i] && costs[i] < costs[nearest] ? i : nearest;
        }
        at = nearest;
    }
    return costs[1];
}
