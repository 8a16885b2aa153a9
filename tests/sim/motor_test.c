#include "sim/blocks.h"

#include <swarf/collide.h>
#include <swarf/motor.h>

static const float SPEEDS[] = {1, 4, 7, 22};

static sw_motor standing(const sw_physics *physics, sw_vec3 position)
{
    sw_motor motor = {.position = position};
    for (int i = 0; i < 5; i++) {
        sw_motor_move(&motor, physics);
    }
    assert_true(motor.grounded);
    return motor;
}

/* Returns for how many of the ticks the motor was in the air. */
static int walk(sw_motor *motor, const sw_physics *physics, float x, float z, int ticks)
{
    int airborne = 0;
    for (int i = 0; i < ticks; i++) {
        motor->velocity.x = x;
        motor->velocity.z = z;
        sw_motor_move(motor, physics);
        airborne += !motor->grounded;
    }
    return airborne;
}

static int ticks_for(float distance, float speed)
{
    return (int)roundf(distance / speed * SW_TICK_RATE);
}

static float rise_of(float degrees, float run)
{
    return run * tanf(glm_rad(degrees));
}

TEST(steps_are_climbed_just_under_the_limit_and_not_just_over)
{
    const float radii[] = {0.25f, 0.4f, 0.7f};
    for (int i = 0; i < 2 * SW_COUNT(SPEEDS) * SW_COUNT(radii); i++) {
        float height = i % 2 ? 0.36f : 0.34f;
        float speed = SPEEDS[i / 2 % SW_COUNT(SPEEDS)];
        sw_physics *physics = blocks_floor(50);
        blocks_box(physics, sw_v3(2, 0, -9), sw_v3(9, height, 9));
        sw_motor motor = standing(physics, sw_v3(0, 0, 0));
        motor.radius = radii[i / 2 / SW_COUNT(SPEEDS)];
        assert_int_equal(walk(&motor, physics, speed, speed / 3, ticks_for(4, speed)), 0);
        assert_near(motor.position.y, i % 2 ? 0 : height, 0.001);
        assert_true(i % 2 ? motor.position.x < 2 : motor.position.x > 3.9f);
        assert_true(motor.hit_wall == i % 2);
    }
}

TEST(stairs_are_walked_up_and_down_at_full_speed_without_leaving_them)
{
    sw_physics *physics = blocks_floor(50);
    for (int i = 0; i < 10; i++) {
        blocks_box(physics, sw_v3(1 + 0.3f * i, 0, -2), sw_v3(9, 0.25f * (i + 1), 2));
    }
    for (int i = 0; i < SW_COUNT(SPEEDS); i++) {
        sw_motor motor = standing(physics, sw_v3(0, 0, 0));
        assert_int_equal(walk(&motor, physics, SPEEDS[i], 0, ticks_for(6, SPEEDS[i])), 0);
        assert_vec3_near(motor.position, sw_v3(6, 2.5f, 0), 0.2);
        assert_int_equal(walk(&motor, physics, -SPEEDS[i], 0, ticks_for(6, SPEEDS[i])), 0);
        assert_vec3_near(motor.position, sw_v3(0, 0, 0), 0.1);
    }
}

TEST(a_slope_just_under_the_limit_costs_no_speed_and_holds_still)
{
    for (int i = 0; i < 2 * SW_COUNT(SPEEDS); i++) {
        float speed = SPEEDS[i / 2];
        int ticks = ticks_for(6, speed);
        sw_physics *physics = blocks_floor(50);
        blocks_ramp(physics, i % 2 ? SW_SHAPE_HULL : SW_SHAPE_MESH, sw_v3(1, 0, -5),
                    sw_v3(11, rise_of(45.5f, 10), 5));
        sw_motor motor = standing(physics, sw_v3(0, 0, 0));
        assert_int_equal(walk(&motor, physics, speed, 0, ticks), 0);
        assert_near(motor.position.x, speed * ticks * SW_TICK, 0.005);
        sw_vec3 before = motor.position;
        walk(&motor, physics, 0, 0, 200);
        assert_vec3_near(motor.position, before, 1e-4);
        assert_int_equal(walk(&motor, physics, -speed, 0, ticks), 0);
        assert_vec3_near(motor.position, sw_v3(0, 0, 0), 0.01);
    }
}

TEST(a_slope_just_over_the_limit_cannot_be_walked_or_jumped_up)
{
    sw_physics *physics = blocks_floor(50);
    blocks_ramp(physics, SW_SHAPE_MESH, sw_v3(1, 0, -40), sw_v3(11, rise_of(46.5f, 10), 40));
    for (int i = 0; i < SW_COUNT(SPEEDS); i++) {
        sw_motor motor = standing(physics, sw_v3(0, 0, 0));
        assert_int_equal(walk(&motor, physics, SPEEDS[i], 1, 120), 0);
        assert_vec3_near(motor.position, sw_v3(0.83f, 0, 2), 0.02);
        for (int tick = 0; tick < 400; tick++) {
            motor.velocity.y = motor.grounded ? 8 : motor.velocity.y;
            walk(&motor, physics, SPEEDS[i], 1, 1);
            assert_between(motor.position.y, -0.001, 1.7);
        }
    }
    sw_motor dropped = {.position = {{8, 9, 0}}};
    walk(&dropped, physics, 0, 0, 120);
    assert_true(dropped.grounded);
    assert_near(dropped.position.y, 0, 0.01);
}

TEST(walls_are_slid_along_and_sharp_corners_hold_still)
{
    sw_physics *physics = blocks_floor(50);
    for (int i = 0; i < 10; i++) {
        blocks_box(physics, sw_v3(2 * i, 0, 1), sw_v3(2 * i + 2, 3, 2));
    }
    sw_physics_add(physics, &(sw_body_desc){.shape.half_size = {{10, 3, 0.1f}},
                                            .transform = {{{18, 0, 1}}, sw_quat_facing(-0.3f, 0)}});
    sw_motor motor = standing(physics, sw_v3(1, 0, 0));
    walk(&motor, physics, 5, 5, 120);
    assert_vec3_near(motor.position, sw_v3(11, 0, 0.6f), 0.005);
    assert_vec3_near(motor.velocity, sw_v3(5, 0, 0), 0.005);
    assert_vec3_near(motor.wall_normal, sw_v3(0, 0, -1), 0.001);
    walk(&motor, physics, 5, 1, 120);
    sw_vec3 corner = motor.position;
    assert_between(corner.x, 14, 16);
    for (int tick = 0; tick < 100; tick++) {
        walk(&motor, physics, 5, 1, 1);
        assert_vec3_near(motor.position, corner, 2e-4);
    }
}

TEST(ceilings_stop_jumps_and_low_ones_stop_walking)
{
    sw_physics *physics = blocks_floor(50);
    blocks_box(physics, sw_v3(-2, 2.3f, -2), sw_v3(2, 3, 2));
    blocks_box(physics, sw_v3(2, 1.81f, -2), sw_v3(4, 3, 2));
    blocks_box(physics, sw_v3(6, 1.78f, -2), sw_v3(8, 3, 2));
    sw_motor motor = standing(physics, sw_v3(0, 0, 0));
    motor.velocity.y = 9;
    walk(&motor, physics, 0, 0, 4);
    assert_true(motor.hit_ceiling);
    assert_near(motor.position.y, 0.5, 0.005);
    walk(&motor, physics, 0, 0, 30);
    walk(&motor, physics, 5, 0, 200);
    assert_between(motor.position.x, 5.6, 6);
    assert_near(motor.position.y, 0, 0.003);
}

TEST(a_jump_has_its_textbook_height_and_reports_its_landing)
{
    sw_physics *physics = blocks_floor(500);
    sw_motor motor = standing(physics, sw_v3(300, 0, 200));
    float highest = 0;
    motor.velocity.y = 8;
    do {
        sw_motor_move(&motor, physics);
        highest = fmaxf(highest, motor.position.y);
    } while (!motor.grounded);
    assert_near(highest, 8 * 8 / 40.0, 0.005);
    assert_near(motor.landing_speed, 8, 0.4);
    assert_int_equal(walk(&motor, physics, -7, 0, 1200), 0);
    assert_vec3_near(motor.position, sw_v3(160, 0, 200), 0.05);
}

TEST(a_motor_wedged_between_steep_slopes_can_jump_out)
{
    sw_physics *physics = blocks_world();
    for (int side = -1; side <= 1; side += 2) {
        sw_transform tilted = {{{0, 0, side}}, sw_quat_facing(0, side * 1.1f)};
        sw_physics_add(physics,
                       &(sw_body_desc){.shape.half_size = {{5, 0.1f, 5}}, .transform = tilted});
    }
    sw_motor motor = {.position = {{0, 2, 0.3f}}};
    walk(&motor, physics, 0, 0, 90);
    assert_int_equal(walk(&motor, physics, 1, 0, 60), 0);
    assert_near(motor.position.x, 1, 0.01);
}

TEST(lifts_carry_a_motor_without_slip)
{
    sw_physics *physics = blocks_floor(50);
    sw_body lift = sw_physics_add(
        physics, &(sw_body_desc){SW_BODY_KINEMATIC, {.half_size = {{2, 0.2f, 2}}}, {{{0, 1, 0}}}});
    sw_motor motor = standing(physics, sw_v3(1, 1.2f, 0));
    for (int tick = 0; tick < 600; tick++) {
        float time = tick * SW_TICK;
        sw_transform at = {{{3 * sinf(time), 7 - 6 * cosf(2 * time), 0}}, sw_quat_facing(time, 0)};
        sw_physics_move(physics, lift, at);
        sw_physics_step(physics);
        assert_int_equal(walk(&motor, physics, 0, 0, 1), 0);
        sw_vec3 spot =
            glms_vec3_add(at.position, glms_quat_rotatev(at.rotation, sw_v3(1, 0.2f, 0)));
        assert_vec3_near(motor.position, spot, 0.005);
    }
}

typedef struct platform {
    sw_vec3 velocity;
    float turn_rate;
    sw_physics *physics;
    sw_body body;
    sw_transform at;
    int ticks;
} platform;

/* Moves a platform for a tick, and a motor as motor.h shows. Returns the motor's place on it. */
static sw_vec3 carry(platform *self, sw_motor *motor, float speed)
{
    float time = ++self->ticks * SW_TICK;
    self->at = (sw_transform){glms_vec3_scale(self->velocity, time),
                              sw_quat_facing(self->turn_rate * time, 0)};
    sw_physics_move(self->physics, self->body, self->at);
    sw_physics_step(self->physics);
    walk(motor, self->physics, 0, speed, 1);
    return glms_vec3_sub(motor->position, self->at.position);
}

/* Returns a motor that stands on a new platform, a metre from its middle. */
static sw_motor board(platform *self)
{
    sw_body_desc deck = {SW_BODY_KINEMATIC, {.center.y = -0.5f, .half_size = {{2, 0.5f, 2}}}};
    self->physics = blocks_world();
    self->body = sw_physics_add(self->physics, &deck);
    sw_motor motor = standing(self->physics, sw_v3(1, 0, 0));
    for (int tick = 0; tick < 10; tick++) {
        carry(self, &motor, 0);
    }
    return motor;
}

TEST(a_jump_on_a_moving_platform_is_the_same_as_on_a_still_one)
{
    const sw_vec3 velocities[] = {{{0, 0, 0}},  {{6, 0, -3}}, {{0, 5, 0}}, {{0, -5, 0}},
                                  {{0, -9, 0}}, {{-4, 3, 1}}, {{30, 0, 0}}};
    for (int i = 0; i < SW_COUNT(velocities); i++) {
        platform deck = {velocities[i]};
        sw_motor motor = board(&deck);
        motor.velocity.y = 8;
        float highest = 0;
        int ticks = 0;
        for (; ticks < 100 && (ticks == 0 || !motor.grounded); ticks++) {
            highest = fmaxf(highest, carry(&deck, &motor, 0).y);
        }
        assert_near(highest, 1.6, 0.01);
        assert_between(ticks, 47, 50);
        assert_near(motor.landing_speed, 8, 0.7);
        assert_vec3_near(carry(&deck, &motor, 0), sw_v3(1, 0, 0), 0.01);
    }
}

TEST(a_jump_on_a_turning_platform_goes_on_along_the_tangent)
{
    platform deck = {.turn_rate = 1.2f};
    sw_motor motor = board(&deck);
    motor.velocity.y = 8;
    sw_vec3 from = carry(&deck, &motor, 0);
    for (int tick = 0; tick < 100 && !motor.grounded; tick++) {
        carry(&deck, &motor, 0);
    }
    sw_vec3 tangent = glms_vec3_cross(sw_v3(0, deck.turn_rate, 0), from);
    assert_vec3_near(motor.position, sw_vec3_along(sw_vec3_flat(from), tangent, 0.8f), 0.05);
}

TEST(a_platforms_speed_lasts_past_its_edge_until_a_wall_a_floor_a_teleport_or_a_flight)
{
    for (int end = 0; end < 4; end++) {
        platform deck = {{{5, 0, 0}}};
        sw_motor motor = board(&deck);
        for (int tick = 0; tick < 100 && motor.position.y > -2; tick++) {
            assert_near(carry(&deck, &motor, 4).x, 1, 0.01);
        }
        sw_vec3 at = motor.position;
        if (end == 0) {
            blocks_box(deck.physics, sw_v3(at.x + 1, -9, -20), sw_v3(at.x + 2, 0, 20));
        } else if (end == 1) {
            blocks_box(deck.physics, sw_v3(-50, -9, -50), sw_v3(50, -3, 50));
        }
        motor.position.z += end == 2 ? 10 : 0;
        motor.weightless = end == 3;
        walk(&motor, deck.physics, 0, 0, 90);
        at = motor.position;
        walk(&motor, deck.physics, 0, 0, 10);
        assert_near(motor.position.x, at.x, 1e-4);
    }
}

TEST(a_moving_wall_pushes_a_motor_ahead_of_it)
{
    sw_physics *physics = blocks_floor(50);
    sw_body_desc desc = {SW_BODY_KINEMATIC, {.center = {{-1, 2, 0}}, .half_size = {{0.05f, 2, 2}}}};
    sw_body wall = sw_physics_add(physics, &desc);
    sw_motor motor = standing(physics, sw_v3(0, 0, 0));
    for (int tick = 1; tick <= 60; tick++) {
        sw_physics_move(physics, wall, (sw_transform){{{tick * 0.1f, 0, 0}}});
        sw_physics_step(physics);
        assert_int_equal(walk(&motor, physics, -3, 0, 1), 0);
    }
    assert_vec3_near(motor.position, sw_v3(5.45f, 0, 0), 0.005);
}

TEST(a_motor_that_starts_inside_something_gets_out)
{
    sw_physics *physics = blocks_floor(50);
    blocks_box(physics, sw_v3(-3, 0, -3), sw_v3(3, 6, 3));
    const sw_vec3 starts[] = {{{2, 0, 0}}, {{3.1f, 0, 0}}, {{10, -0.6f, 0}}, {{0, 5.5f, 0}}};
    for (int i = 0; i < SW_COUNT(starts); i++) {
        sw_motor motor = {.position = starts[i]};
        assert_false(sw_motor_fits(&motor, physics, motor.position));
        walk(&motor, physics, 0, 0, 2);
        assert_true(sw_motor_fits(&motor, physics, motor.position) && motor.grounded);
        assert_vec3_near(motor.position, starts[i], 1.5);
    }
}

/* Checks with spheres against boxes, which shares nothing with the motor's own sweeps. */
static void assert_outside(sw_vec3 feet, const sw_body_desc *box)
{
    sw_aabb local = {glms_vec3_negate(box->shape.half_size), box->shape.half_size};
    sw_quat back = glms_quat_conjugate(box->transform.rotation);
    for (int i = 0; i < 5 && glms_vec3_distance(feet, box->transform.position) < 5; i++) {
        sw_vec3 offset =
            glms_vec3_sub(sw_vec3_raise(feet, 0.4f + 0.25f * i), box->transform.position);
        assert_false(sw_collide_aabb_sphere(
            local, (sw_sphere){glms_quat_rotatev(back, offset), 0.39f}, NULL));
    }
}

TEST(twenty_minutes_of_random_input_never_end_inside_a_wall)
{
    sw_random random = sw_random_seed(8);
    sw_physics *physics = blocks_floor(50);
    blocks_walls(physics, 12, 100);
    blocks_ramp(physics, SW_SHAPE_MESH, sw_v3(4, 0, 4), sw_v3(12, 3, 8));
    blocks_ramp(physics, SW_SHAPE_HULL, sw_v3(9, 0, -9), sw_v3(12, 5, -5));
    sw_physics_add(physics, &(sw_body_desc){.shape = {SW_SHAPE_SPHERE, {{-6, 0, 6}}, .radius = 2}});
    sw_body_desc boxes[40] = {0};
    for (int i = 0; i < SW_COUNT(boxes); i++) {
        boxes[i].shape.half_size = glms_vec3_adds(blocks_point(&random, 0.7f), 0.72f);
        boxes[i].transform.position = sw_vec3_raise(sw_random_ring(&random, 3, 14), i % 4 * 0.6f);
        boxes[i].transform.rotation = sw_quat_facing(i, i % 3 ? 0 : i);
        sw_physics_add(physics, &boxes[i]);
    }
    sw_motor motor = {0};
    sw_vec3 wish = {0};
    float travelled = 0;
    for (int tick = 0; tick < 20 * 60 * SW_TICK_RATE; tick++) {
        if (sw_random_chance(&random, 0.04f)) {
            wish = sw_random_ring(&random, 0, tick % 5 ? 8 : 40);
        }
        if (sw_random_chance(&random, 0.02f) && motor.grounded) {
            motor.velocity.y = 9;
        }
        sw_vec3 before = motor.position;
        walk(&motor, physics, wish.x, wish.z, 1);
        travelled += sw_vec3_ground_distance(before, motor.position);
        assert_between(sw_vec3_ground_distance(before, motor.position), 0, 1);
        assert_between(fmaxf(fabsf(motor.position.x), fabsf(motor.position.z)), 0, 11.61);
        assert_between(motor.position.y, -0.01, 10);
        for (int i = 0; i < SW_COUNT(boxes); i++) {
            assert_outside(motor.position, &boxes[i]);
        }
    }
    assert_true(travelled > 4000);
}

TEST_MAIN(RUN(steps_are_climbed_just_under_the_limit_and_not_just_over),
          RUN(stairs_are_walked_up_and_down_at_full_speed_without_leaving_them),
          RUN(a_slope_just_under_the_limit_costs_no_speed_and_holds_still),
          RUN(a_slope_just_over_the_limit_cannot_be_walked_or_jumped_up),
          RUN(walls_are_slid_along_and_sharp_corners_hold_still),
          RUN(ceilings_stop_jumps_and_low_ones_stop_walking),
          RUN(a_jump_has_its_textbook_height_and_reports_its_landing),
          RUN(a_motor_wedged_between_steep_slopes_can_jump_out),
          RUN(lifts_carry_a_motor_without_slip), RUN(a_moving_wall_pushes_a_motor_ahead_of_it),
          RUN(a_jump_on_a_moving_platform_is_the_same_as_on_a_still_one),
          RUN(a_jump_on_a_turning_platform_goes_on_along_the_tangent),
          RUN(a_platforms_speed_lasts_past_its_edge_until_a_wall_a_floor_a_teleport_or_a_flight),
          RUN(a_motor_that_starts_inside_something_gets_out),
          RUN(twenty_minutes_of_random_input_never_end_inside_a_wall))
