/* What the motor can walk, a baked navmesh joins, and what it clearly cannot, the navmesh does not.
 * Each course is generated at a random angle and place. NAV_COURSES sets how many of each. */
#include "support/test.h"

#include <stdlib.h>

#include "sim/nav/files.h"
#include <swarf/motor.h>
#include <swarf/sim.h>

enum {
    MOST_COLLIDERS = 128,
    MOST_STOPS = 128,
    USUAL_COURSES = 40
};

/* A level, and a way through it that is laid out along +Z and then turned and moved. */
typedef struct course {
    sw_arena *arena;
    sw_random random;
    sw_model level;
    sw_transform place;
    bool hollow; /* its solids are meshes, not hulls */
    sw_vec3 stops[MOST_STOPS];
    int stop_count;
} course;

static sw_vec3 placed(const course *self, sw_vec3 point)
{
    return glms_vec3_add(self->place.position, glms_quat_rotatev(self->place.rotation, point));
}

/* Adds a solid with six faces. Its corners count along x, then y, then z. */
static void add_block(course *self, const sw_vec3 corners[8])
{
    static uint32_t faces[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                               2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    sw_vec3 *points = SW_ARRAY(self->arena, sw_vec3, 8);
    for (int i = 0; i < 8; i++) {
        points[i] = placed(self, corners[i]);
    }
    assert_true(self->level.collider_count < MOST_COLLIDERS);
    self->level.colliders[self->level.collider_count++] = (sw_model_collider){
        .entity = -1,
        .volume = {self->hollow ? SW_VOLUME_MESH : SW_VOLUME_HULL, .points = points,
                   .point_count = 8, .indices = faces, .index_count = SW_COUNT(faces)}};
}

/* Adds a box whose top is `slant` higher at its far end. */
static void add_box(course *self, sw_vec3 low, sw_vec3 high, float slant)
{
    sw_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        float top = high.y + (i & 4 ? slant : 0);
        corners[i] = sw_v3(i & 1 ? high.x : low.x, i & 2 ? top : low.y, i & 4 ? high.z : low.z);
    }
    add_block(self, corners);
}

static void add_stop(course *self, sw_vec3 point)
{
    self->stops[self->stop_count++] = placed(self, point);
}

static float between(course *self, float low, float high)
{
    return sw_random_range(&self->random, low, high);
}

static course begin(int seed, float ground)
{
    course self = {sw_arena_create(test_arena()), sw_random_seed((uint64_t)seed)};
    self.level = (sw_model){.label = "course",
                            .colliders = SW_ARRAY(self.arena, sw_model_collider, MOST_COLLIDERS)};
    self.hollow = seed % 2;
    sw_vec3 at = sw_random_ring(&self.random, 0, ground / 2 - 15);
    at.y = between(&self, -20, 20);
    self.place = (sw_transform){sw_v3(0, at.y, 0), glms_quat_identity()};
    add_box(&self, sw_v3(-ground / 2, -1, -ground / 2), sw_v3(ground / 2, 0, ground / 2), 0);
    float yaw = seed % 5 ? between(&self, 0, SW_TAU) : SW_PI / 4 * (float)(seed % 8);
    self.place = (sw_transform){at, sw_quat_facing(yaw, 0)};
    return self;
}

static bool motor_walks(const course *self)
{
    const float speed = 3;
    sw_physics *physics = sw_physics_create(self->arena, &(sw_physics_desc){.capacity = 256}, NULL);
    assert_true(sw_physics_add_level(physics, &self->level, NULL));
    sw_motor motor = {.position = self->stops[0]};
    for (int stop = 1; stop < self->stop_count; stop++) {
        sw_vec3 goal = self->stops[stop];
        int ticks = (int)(3 * sw_vec3_ground_distance(motor.position, goal) / (speed * SW_TICK));
        for (; ticks > 0 && sw_vec3_ground_distance(motor.position, goal) > 0.05f; ticks--) {
            sw_vec3 way = glms_vec3_normalize(sw_vec3_flat(glms_vec3_sub(goal, motor.position)));
            motor.velocity = sw_vec3_raise(glms_vec3_scale(way, speed), motor.velocity.y);
            sw_motor_move(&motor, physics);
        }
    }
    return glms_vec3_distance(motor.position, self->stops[self->stop_count - 1]) < 0.3f;
}

/* Follows the mesh from the first stop to the last, as it was baked and as it is read back. */
static bool navmesh_joins(const course *self)
{
    sw_error error = {0};
    const sw_nav *nav = sw_nav_bake_level(self->arena, &self->level, NULL, &error);
    assert_ok(nav, &error);
    sw_nav_query query = {self->stops[0], self->stops[self->stop_count - 1], .reach = 0.2f};
    sw_nav_path path = sw_nav_find_path(nav, &query);
    if (path.status != SW_NAV_FOUND) {
        assert_int_equal(path.status, SW_NAV_UNREACHABLE);
        return false;
    }
    sw_model_navmesh polygons = sw_nav_polygons(nav, self->arena);
    assert_true(sw_nav_connected(sw_nav_create(self->arena, &polygons, NULL, NULL), query.start,
                                 query.goal));
    sw_nav_follower follower = {0};
    sw_vec3 at = query.start;
    for (int ticks = (int)(path.length / 0.09f) + 2; ticks > 0 && !follower.arrived; ticks--) {
        sw_vec3 next = sw_nav_move(nav, at, sw_nav_follow(nav, &follower, at, query.goal, 0.1f));
        assert_near(next.y, at.y, 0.6);
        at = next;
    }
    assert_vec3_near(at, query.goal, 0.25);
    return true;
}

/* Lays out a course, and returns whether it is clearly more than the motor can do. */
typedef bool builder(course *self);

static void check_courses(builder *build, float ground, int count)
{
    int walked = 0;
    for (int seed = 0; seed < count; seed++) {
        course self = begin(seed, ground);
        bool barred = build(&self);
        bool walks = motor_walks(&self);
        bool joins = navmesh_joins(&self);
        if ((walks && !joins) || (barred && (walks || joins))) {
            fail_msg("seed %d on %g m: barred %d, walked %d, joined %d", seed, ground, barred,
                     walks, joins);
        }
        walked += walks;
        sw_arena_destroy(self.arena);
    }
    assert_between(walked, floor(count / 3.0), count);
}

static int courses(void)
{
    const char *count = getenv("NAV_COURSES");
    return count ? (int)strtol(count, NULL, 10) : USUAL_COURSES;
}

/* A room whose only door may be a slit in a sheet or a corridor, with a lintel and a sill. */
static bool doorway(course *self)
{
    bool narrow = sw_random_chance(&self->random, 0.7f);
    float half = (narrow ? between(self, 0.66f, 0.96f) : between(self, 0.96f, 1.6f)) / 2;
    float depth = sw_random_chance(&self->random, 0.7f) ? between(self, 0.02f, 0.5f) : 4;
    float sill = sw_random_chance(&self->random, 0.3f) ? between(self, 0.02f, 0.3f) : 0;
    float lintel = between(self, 1.7f, 2.6f);
    add_box(self, sw_v3(-3, 0, 0), sw_v3(-half, 3, depth), 0);
    add_box(self, sw_v3(half, 0, 0), sw_v3(3, 3, depth), 0);
    add_box(self, sw_v3(-half, sill + lintel, 0), sw_v3(half, 3, depth), 0);
    add_box(self, sw_v3(-half, -0.5f, 0), sw_v3(half, sill, depth), 0);
    add_box(self, sw_v3(-3.2f, 0, 0), sw_v3(-3, 3, depth + 4), 0);
    add_box(self, sw_v3(3, 0, 0), sw_v3(3.2f, 3, depth + 4), 0);
    add_box(self, sw_v3(-3.2f, 0, depth + 4), sw_v3(3.2f, 3, depth + 4.2f), 0);
    add_stop(self, sw_v3(0, 0, -2));
    add_stop(self, sw_v3(0, 0, depth + 2));
    return 2 * half < 0.72f || lintel < 1.74f;
}

/* Adds a landing at the end of a flight, which may run between walls. */
static void add_landing(course *self, float half, float length, float top)
{
    add_box(self, sw_v3(-2, -0.5f, length), sw_v3(2, top, length + 3), 0);
    if (sw_random_chance(&self->random, 0.5f)) {
        add_box(self, sw_v3(-half - 0.2f, 0, 0), sw_v3(-half, top + 1, length), 0);
        add_box(self, sw_v3(half, 0, 0), sw_v3(half + 0.2f, top + 1, length), 0);
    }
    add_stop(self, sw_v3(0, 0, -2));
    add_stop(self, sw_v3(0, top, length + 1.5f));
}

static bool stairs(course *self)
{
    float half = between(self, 0.81f, 1.6f) / 2;
    float rise = between(self, 0.1f, 0.42f);
    float run = between(self, 0.18f, 0.6f);
    int steps = 4 + sw_random_index(&self->random, 12);
    bool open = sw_random_chance(&self->random, 0.3f);
    for (int i = 1; i <= steps; i++) {
        float top = rise * (float)i;
        add_box(self, sw_v3(-half, open ? top - 0.05f : -0.5f, run * (float)(i - 1)),
                sw_v3(half, top, run * (float)i), 0);
    }
    add_landing(self, half, run * (float)steps, rise * (float)steps);
    return rise > 0.385f;
}

static bool ramp(course *self)
{
    float half = between(self, 0.81f, 1.6f) / 2;
    float degrees = between(self, 8, 54);
    float length = between(self, 3, 9);
    float top = length * tanf(glm_rad(degrees));
    add_box(self, sw_v3(-half, -0.5f, 0), sw_v3(half, 0, length), top);
    add_landing(self, half, length, top);
    return degrees > 47;
}

/* Two to three turns round a post, each step a wedge. */
static bool spiral(course *self)
{
    float inner = between(self, 0.3f, 1.2f);
    float outer = inner + between(self, 1.2f, 2);
    float rise = between(self, 0.15f, 0.22f);
    int a_turn = 16 + sw_random_index(&self->random, 8);
    int steps = 2 * a_turn + sw_random_index(&self->random, a_turn);
    float sweep = SW_TAU / (float)a_turn;
    for (int step = 0; step < steps; step++) {
        sw_vec3 corners[8];
        for (int i = 0; i < 8; i++) {
            sw_vec3 outward = sw_vec3_forward(sweep * (float)(step + (i & 1)), 0);
            float height = rise * (float)(step + (i & 2 ? 1 : 0));
            corners[i] = sw_vec3_along(sw_v3(0, height, 0), outward, i & 4 ? outer : inner);
        }
        add_block(self, corners);
    }
    add_box(self, sw_v3(-inner * 0.7f, 0, -inner * 0.7f),
            sw_v3(inner * 0.7f, rise * (float)steps + 2, inner * 0.7f), 0);
    for (int step = -2; step < steps - 2; step++) {
        sw_vec3 outward = sw_vec3_forward(sweep * ((float)step + 0.5f), 0);
        float height = fmaxf(rise * (float)(step + 1), 0);
        add_stop(self, sw_vec3_along(sw_v3(0, height, 0), outward, (inner + outer) / 2 + 0.1f));
    }
    return false;
}

TEST(doorways)
{
    check_courses(doorway, 32, 2 * courses());
}

TEST(flights_of_stairs)
{
    check_courses(stairs, 32, courses());
}

TEST(ramps)
{
    check_courses(ramp, 32, courses());
}

TEST(spiral_stairs)
{
    check_courses(spiral, 32, courses() / 2);
}

TEST(all_of_them_on_wide_ground)
{
    builder *builders[] = {doorway, stairs, ramp, spiral};
    for (int i = 0; i < SW_COUNT(builders); i++) {
        check_courses(builders[i], 300, courses() / 20);
    }
    check_courses(doorway, 2000, courses() / 20);
}

TEST_MAIN(RUN(doorways), RUN(flights_of_stairs), RUN(ramps), RUN(spiral_stairs),
          RUN(all_of_them_on_wide_ground))
