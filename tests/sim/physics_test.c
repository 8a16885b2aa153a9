#include "sim/blocks.h"
#include "sim/world/visit.h"

#include <swarf/collide.h>

static const sw_vec3 CUBE[] = {
    {{-0.3f, 0, -0.3f}},    {{0.3f, 0, -0.3f}},    {{-0.3f, 0, 0.3f}},    {{0.3f, 0, 0.3f}},
    {{-0.3f, 0.6f, -0.3f}}, {{0.3f, 0.6f, -0.3f}}, {{-0.3f, 0.6f, 0.3f}}, {{0.3f, 0.6f, 0.3f}},
};

/* Each stands on its origin and is 0.6 m high and wide. */
static const sw_shape SHAPES[] = {
    {SW_SHAPE_BOX, {{0, 0.3f, 0}}, {{0.3f, 0.3f, 0.3f}}},
    {SW_SHAPE_SPHERE, {{0, 0.3f, 0}}, .radius = 0.3f},
    {SW_SHAPE_CAPSULE, {{0, 0.3f, 0}}, .radius = 0.3f, .height = 0.6f},
    {SW_SHAPE_HULL, .points = CUBE, .point_count = 8},
};

static sw_body drop(sw_physics *physics, int shape, sw_vec3 position, sw_vec3 velocity)
{
    sw_body_desc desc = {SW_BODY_DYNAMIC, SHAPES[shape % 4], {position}, velocity, .user = shape};
    return sw_physics_add(physics, &desc);
}

static sw_vec3 position_of(const sw_physics *physics, sw_body body)
{
    return sw_physics_state(physics, body).transform.position;
}

TEST(every_shape_lands_reports_the_impact_and_sleeps)
{
    for (int i = 0; i < SW_COUNT(SHAPES); i++) {
        sw_physics *physics = blocks_floor(20);
        sw_body body = drop(physics, i, sw_v3(3, 2.5f, 1), sw_v3(0, 0, 0));
        for (int tick = 0; tick < 60 && sw_physics_impacts(physics).count == 0; tick++) {
            sw_physics_step(physics);
        }
        sw_impacts impacts = sw_physics_impacts(physics);
        assert_int_equal(impacts.count, 1);
        assert_true(impacts.items[0].a.id == body.id && impacts.items[0].user_a == (uint32_t)i);
        assert_near(impacts.items[0].speed, 10, 0.5);
        assert_vec3_near(impacts.items[0].normal, sw_v3(0, 1, 0), 0.01);
        assert_vec3_near(impacts.items[0].point, sw_v3(3, 0, 1), 0.5);
        blocks_run(physics, 300);
        assert_near(sw_physics_state(physics, body).center.y, 0.3, 0.02);
        assert_true(sw_physics_state(physics, body).asleep);
        assert_int_equal(sw_physics_impacts(physics).count, 0);
    }
}

TEST(no_body_tunnels_through_a_floor_or_a_wall)
{
    sw_random random = sw_random_seed(2);
    sw_physics *physics = blocks_floor(20);
    blocks_walls(physics, 10, 2000);
    sw_body bodies[300];
    for (int i = 0; i < SW_COUNT(bodies); i++) {
        sw_vec3 at = sw_vec3_raise(blocks_point(&random, 9), 10);
        sw_vec3 way = sw_random_cone(&random, sw_v3(0, -1, 0), 1.5f);
        bodies[i] = drop(physics, i, at, glms_vec3_scale(way, i % 3 ? 40 : 200));
    }
    for (int tick = 0; tick < 180; tick++) {
        sw_physics_blast(physics, &(sw_blast){{{7, 3, 7}}, 8, tick % 60 == 59 ? 900 : 0});
        sw_physics_step(physics);
    }
    for (int i = 0; i < SW_COUNT(bodies); i++) {
        sw_vec3 center = sw_physics_state(physics, bodies[i]).center;
        assert_true(center.y > 0 && fabsf(center.x) < 10 && fabsf(center.z) < 10);
    }
}

TEST(entities_follow_bodies_and_take_them_along_when_they_end)
{
    sw_world *world = sw_world_create(test_arena(), 0);
    sw_physics *physics = sw_physics_create(test_arena(), &(sw_physics_desc){.world = world}, NULL);
    sw_entity crate = sw_world_spawn(world, (sw_transform){0});
    sw_entity lift = sw_world_spawn(world, (sw_transform){{{0, -0.5f, 0}}});
    sw_body body = drop(physics, 0, sw_v3(0, 0, 0), sw_v3(0, 0, 0));
    sw_body_desc floor = {SW_BODY_KINEMATIC, {.half_size = {{3, 0.5f, 3}}}, {{{0, -0.5f, 0}}}};
    sw_physics_attach(physics, body, crate);
    sw_physics_attach(physics, sw_physics_add(physics, &floor), lift);
    blocks_run(physics, 200);
    assert_true(sw_physics_state(physics, body).asleep);
    for (int tick = 0; tick < 120; tick++) {
        sw_world_transform(world, lift)->position.y += SW_TICK;
        sw_physics_step(physics);
    }
    assert_vec3_near(sw_world_transform(world, crate)->position, sw_v3(0, 2, 0), 0.05);
    assert_int_equal(sw_physics_body_of(physics, crate).id, body.id);

    /* The crate sleeps on the lift, and must wake when that goes. */
    blocks_run(physics, 200);
    sw_world_despawn(world, lift);
    sw_world_flush(world);
    blocks_run(physics, 30);
    assert_int_equal(sw_physics_count(physics), 1);
    assert_true(sw_world_transform(world, crate)->position.y < 0);
    sw_physics_remove(physics, body);
    assert_int_equal(sw_physics_body_of(physics, crate).id, 0);
}

static sw_body_state slide(float friction, float spin_damping, float gravity)
{
    sw_physics *physics =
        sw_physics_create(test_arena(), &(sw_physics_desc){.gravity = gravity}, NULL);
    blocks_box(physics, sw_v3(-50, -1, -50), sw_v3(50, 0, 50));
    sw_body body = sw_physics_add(physics, &(sw_body_desc){SW_BODY_DYNAMIC,
                                                           SHAPES[0],
                                                           {sw_v3(0, 0.2f, 0)},
                                                           sw_v3(5, 0, 0),
                                                           sw_v3(0, 2, 0),
                                                           .friction = friction,
                                                           .spin_damping = spin_damping});
    blocks_run(physics, 120);
    return sw_physics_state(physics, body);
}

TEST(a_value_that_reaches_zero_acts_as_a_small_one_does)
{
    float none = sw_nonzero(0);
    assert_between(slide(0, 0, 0).center.x, 1, 3);
    assert_near(slide(none, 0, 0).center.x, 10, 0.01);
    assert_between(slide(0.001f, 0, 0).center.x, 9.9, slide(none, 0, 0).center.x);
    assert_near(slide(none, none, 0).spin.y, 2, 0.01);
    assert_near(slide(0, 0, none).transform.position.y, 0.2, 0.001);
}

TEST(a_full_world_and_bad_bodies_fail_gently)
{
    sw_error error = {0};
    assert_null(sw_physics_create(test_arena(), &(sw_physics_desc){.capacity = 1 << 20}, &error));
    assert_contains(error.message, "65535");
    sw_physics *physics = sw_physics_create(test_arena(), &(sw_physics_desc){.capacity = 1}, NULL);
    const sw_vec3 line[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{2, 0, 0}}};
    const sw_body_desc bad[] = {
        {0},
        {.shape = {SW_SHAPE_SPHERE, .radius = -1}},
        {.shape = {SW_SHAPE_HULL, .points = line, 3}},
        {.shape = {SW_SHAPE_MESH, .points = CUBE, 3, (const uint32_t[]){0, 1, 7}, 3}},
        {.shape = SHAPES[0], .transform.position.x = NAN},
        {SW_BODY_DYNAMIC, SHAPES[0], .mass = -1},
    };
    for (int i = 0; i < SW_COUNT(bad); i++) {
        assert_false(sw_physics_add(physics, &bad[i]).id);
    }
    sw_body first = drop(physics, 0, sw_v3(0, 0, 0), sw_v3(0, 0, 0));
    assert_false(drop(physics, 0, sw_v3(0, 0, 0), sw_v3(0, 0, 0)).id);
    sw_physics_remove(physics, first);
    sw_body second = drop(physics, 3, sw_v3(1, 2, 3), sw_v3(0, 0, 0));
    sw_physics_remove(physics, first);
    sw_physics_teleport(physics, first, (sw_transform){0});
    sw_physics_push(physics, second, sw_v3(NAN, 0, 0), sw_v3(0, 0, 0));
    sw_physics_step(physics);
    assert_false(sw_physics_alive(physics, first));
    assert_vec3_near(position_of(physics, second), sw_v3(1, 2, 3), 0.01);
}

TEST(a_blast_throws_near_bodies_harder_and_spares_the_rest)
{
    sw_physics *physics = blocks_world();
    sw_body near = drop(physics, 1, sw_v3(1, -0.3f, 0), sw_v3(0, 0, 0));
    sw_body far = drop(physics, 1, sw_v3(0, -0.3f, -3), sw_v3(0, 0, 0));
    sw_body safe = drop(physics, 1, sw_v3(5, 0, 0), sw_v3(0, 0, 0));
    sw_physics_blast(physics, &(sw_blast){.radius = 4, .impulse = 200});
    assert_vec3_near(sw_physics_state(physics, near).velocity, sw_v3(15, 0, 0), 0.01);
    assert_vec3_near(sw_physics_state(physics, far).velocity, sw_v3(0, 0, -5), 0.01);
    assert_vec3_near(sw_physics_state(physics, safe).velocity, sw_v3(0, 0, 0), 0);
    assert_true(glms_vec3_norm(sw_physics_state(physics, near).spin) > 1);
}

TEST(a_levels_fences_stop_bodies_but_not_shots)
{
    sw_property marks[] = {{"fence", .number = 1}, {"loose", .number = 1}};
    sw_model_collider colliders[3];
    for (int i = 0; i < 3; i++) {
        sw_volume volume = {.center = {{6 - 2 * i, 0, 0}}, .half_size = {{0.1f, 50, 5}}};
        colliders[i] = (sw_model_collider){"wall", .entity = -1, .volume = volume,
                                           .properties = {&marks[i / 2], i > 0}};
    }
    sw_model level = {.label = "levels/test", .colliders = colliders, .collider_count = 3};
    sw_physics *physics = blocks_world();
    sw_cast_hit hit;
    assert_true(sw_physics_add_level(physics, &level, NULL));
    assert_true(sw_physics_cast(physics, &(sw_cast){.to = {{9, 0, 0}}}, &hit));
    assert_near(hit.point.x, 5.9, 1e-4);
    assert_near(sw_physics_bounds(physics, SW_LAYER_FENCE).max.x, 4.1, 1e-4);
    sw_body held = drop(physics, 1, sw_v3(0, 0, 0), sw_v3(30, 0, 0));
    sw_body ghost =
        sw_physics_add(physics, &(sw_body_desc){SW_BODY_DYNAMIC, SHAPES[1], .velocity.x = 30,
                                                .mask = SW_LAYER_LEVEL});
    blocks_run(physics, 30);
    assert_near(position_of(physics, held).x, 3.6, 0.5);
    assert_near(position_of(physics, ghost).x, 5.6, 0.5);

    sw_error error = {0};
    physics = sw_physics_create(test_arena(), &(sw_physics_desc){.capacity = 1}, NULL);
    assert_false(sw_physics_add_level(physics, &level, &error));
    assert_contains(error.message, "levels/test");
}

/* Returns how far a point is from a body of SHAPES, by a formula for each. */
static float distance_to(const sw_body_state *body, sw_vec3 point)
{
    sw_vec3 local = glms_quat_rotatev(glms_quat_conjugate(body->transform.rotation),
                                      glms_vec3_sub(point, body->center));
    if (body->user == 1 || body->user == 2) {
        return glms_vec3_norm(local) - 0.3f;
    }
    return glms_vec3_norm(glms_vec3_sub(local, glms_vec3_clamp(local, -0.3f, 0.3f)));
}

TEST(casts_and_overlaps_agree_with_distances)
{
    sw_random random = sw_random_seed(5);
    sw_physics *physics = blocks_world();
    int hits = 0;
    for (int i = 0; i < 3000; i++) {
        sw_body_desc desc = {i % 3,
                             SHAPES[i % 4],
                             {{{0, 0, 0}}, sw_quat_facing(i, 3 * i)},
                             .layer = SW_LAYER_GAME,
                             .user = i % 4};
        sw_body body = sw_physics_add(physics, &desc);
        sw_body_state solid = sw_physics_state(physics, body);
        sw_cast cast = {glms_vec3_scale(sw_random_direction(&random), 3), .mask = SW_LAYER_GAME};
        cast.to = blocks_point(&random, 0.8f);
        cast.radius = i % 5 * 0.1f;
        sw_cast_hit hit = {.fraction = 1};
        if (sw_physics_cast(physics, &cast, &hit)) {
            hits++;
            assert_near(distance_to(&solid, hit.position), cast.radius, 0.003);
            assert_near(distance_to(&solid, hit.point), 0, 0.001);
            assert_near(distance_to(&solid, sw_vec3_along(hit.point, hit.normal, 0.1f)), 0.1,
                        0.002);
        }
        for (int k = 0; k < 50; k++) {
            sw_vec3 passed = glms_vec3_lerp(cast.from, cast.to, hit.fraction * k / 50);
            assert_true(distance_to(&solid, passed) > fmaxf(cast.radius - 0.003f, 0));
        }
        sw_body found;
        assert_int_equal(sw_physics_overlap(physics, cast.to, 0.2f, SW_LAYERS_ALL, &found, 1),
                         distance_to(&solid, cast.to) <= 0.2f);
        cast.ignore = body;
        assert_false(sw_physics_cast(physics, &cast, NULL));
        sw_physics_remove(physics, body);
    }
    assert_between(hits, 500, 2500);
}

static uint64_t churn(uint64_t seed, bool ask)
{
    sw_random random = sw_random_seed(seed);
    sw_physics *physics = blocks_floor(20);
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    sw_body bodies[60] = {0};
    sw_body found[60];
    for (int tick = 0; tick < 300; tick++) {
        sw_body *body = &bodies[sw_random_index(&random, SW_COUNT(bodies))];
        sw_physics_remove(physics, *body);
        *body = drop(physics, tick, sw_vec3_raise(blocks_point(&random, 2), 3), sw_v3(0, -9, 0));
        sw_physics_step(physics);
        if (ask) {
            sw_physics_cast(physics, &(sw_cast){{{0, 5, 0}}, {{1, -1, 0}}, 0.3f, SW_LAYERS_ALL},
                            NULL);
            sw_physics_overlap(physics, sw_v3(0, 0, 0), 3, SW_LAYERS_ALL, found, SW_COUNT(found));
            sw_snapshot_clear(snapshot);
            snapshot->debug = true;
            sw_physics_debug(physics, snapshot);
            assert_true(snapshot->line_count > 6);
        }
    }
    sw_state_hash hash = {0};
    sw_visit_hash(NULL, "physics", &sw_physics_description, physics, &hash);
    return hash.parts[0].hash.value;
}

TEST(a_run_repeats_whatever_is_asked_meanwhile)
{
    assert_true(churn(1, false) == churn(1, true));
    assert_true(churn(1, false) != churn(2, false));
}

TEST_MAIN(RUN(every_shape_lands_reports_the_impact_and_sleeps),
          RUN(no_body_tunnels_through_a_floor_or_a_wall),
          RUN(entities_follow_bodies_and_take_them_along_when_they_end),
          RUN(a_value_that_reaches_zero_acts_as_a_small_one_does),
          RUN(a_full_world_and_bad_bodies_fail_gently),
          RUN(a_blast_throws_near_bodies_harder_and_spares_the_rest),
          RUN(a_levels_fences_stop_bodies_but_not_shots),
          RUN(casts_and_overlaps_agree_with_distances),
          RUN(a_run_repeats_whatever_is_asked_meanwhile))
