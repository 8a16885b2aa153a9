#include "sim/blocks.h"
#include "sim/world/visit.h"

#include <swarf/collide.h>
#include <swarf/swarm.h>

#define RADIUS 0.4f

static sw_swarm *make(float reach, sw_swarm_desc desc)
{
    sw_error error = {0};
    desc.bounds = (sw_aabb){{{-reach, 0, -reach}}, {{reach, 0, reach}}};
    sw_swarm *swarm = sw_swarm_create(test_arena(), &desc, &error);
    assert_ok(swarm, &error);
    return swarm;
}

static void run(sw_swarm *swarm, sw_vec3 target, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        sw_swarm_step(swarm, (sw_swarm_target){target, 0.5f});
    }
}

static void scatter(sw_swarm *swarm, sw_random *random, int count, float reach)
{
    for (int i = 0; i < count; i++) {
        sw_vec3 place = sw_vec3_flat(blocks_point(random, reach));
        assert_true(sw_swarm_spawn(swarm, place, sw_random_range(random, 3, 6)).id);
    }
}

static sw_vec3 place_of(const sw_swarm_members *members, int i)
{
    return sw_v3(members->x[i], members->y[i], members->z[i]);
}

static int count_half_overlapping(const sw_swarm *swarm)
{
    sw_swarm_members members = sw_swarm_read(swarm);
    int count = 0;
    for (int i = 0; i < members.count; i++) {
        int near = 0;
        for (int k = 0; k < members.count; k++) {
            near +=
                glms_vec3_distance2(place_of(&members, i), place_of(&members, k)) < RADIUS * RADIUS;
        }
        count += near > 1;
    }
    return count;
}

TEST(a_member_runs_straight_at_its_speed_and_stops_at_the_target)
{
    sw_swarm *swarm = make(20, (sw_swarm_desc){0});
    sw_member runner = sw_swarm_spawn(swarm, sw_v3(-12, 0, -5), 4);
    sw_member stander = sw_swarm_spawn(swarm, sw_v3(5, 0, 5), 0);
    run(swarm, sw_v3(0, 0, 0), 60);
    assert_vec3_near(sw_swarm_velocity(swarm, runner), sw_v3(48 / 13.0f, 0, 20 / 13.0f), 0.4);
    run(swarm, sw_v3(0, 0, 0), 200);
    assert_near(glms_vec3_norm(sw_swarm_position(swarm, runner)), 0.5 + RADIUS, 0.01);
    assert_vec3_near(sw_swarm_position(swarm, stander), sw_v3(5, 0, 5), 0.001);
    sw_swarm_push(swarm, stander, sw_v3(10, 0, 0));
    run(swarm, sw_v3(0, 0, 0), 60);
    assert_near(sw_swarm_position(swarm, stander).x, 5 + 100 / 60.0, 0.15);
}

TEST(members_find_their_way_out_of_a_trap_and_through_a_door)
{
    sw_swarm *swarm = make(20, (sw_swarm_desc){0});
    sw_swarm_block_box(swarm, sw_v3(-5, 0, 0), sw_v3(0.05f, 1, 6), 0);
    sw_swarm_block_box(swarm, sw_v3(-9, 0, 6), sw_v3(4, 1, 0.05f), 0);
    sw_swarm_block_box(swarm, sw_v3(-9, 0, -6), sw_v3(0.05f, 1, 4), SW_PI / 2);
    sw_swarm_block_box(swarm, sw_v3(3, 0, 10.85f), sw_v3(0.2f, 1, 10), 0);
    sw_swarm_block_box(swarm, sw_v3(3, 0, -10.35f), sw_v3(0.2f, 1, 10), 0);
    for (int i = 0; i < 30; i++) {
        sw_swarm_spawn(swarm, sw_v3(-7, 0, 0), 5);
    }
    run(swarm, sw_v3(12, 0, 8), 60 * 25);
    sw_swarm_members members = sw_swarm_read(swarm);
    for (int i = 0; i < members.count; i++) {
        assert_vec3_near(place_of(&members, i), sw_v3(12, 0, 8), 4);
    }
}

TEST(a_crowd_keeps_apart_and_out_of_obstacles_and_comes_to_rest)
{
    sw_random random = sw_random_seed(1);
    sw_swarm *swarm = make(28, (sw_swarm_desc){.capacity = 1000});
    sw_sphere posts[20];
    for (int i = 0; i < SW_COUNT(posts); i++) {
        posts[i].center = sw_random_ring(&random, 3, 25);
        posts[i].radius = sw_random_range(&random, 0.3f, 2);
        sw_swarm_block_circle(swarm, posts[i].center, posts[i].radius);
    }
    scatter(swarm, &random, 1000, 27);
    for (int tick = 1; tick <= 600; tick++) {
        run(swarm, glms_vec3_scale(sw_vec3_forward(tick * 0.01f, 0), 10), 1);
        sw_swarm_members members = sw_swarm_read(swarm);
        for (int i = 0; tick % 60 == 0 && i < members.count * SW_COUNT(posts); i++) {
            sw_sphere inner = {place_of(&members, i / SW_COUNT(posts)), RADIUS / 2};
            assert_false(sw_collide_spheres(inner, posts[i % SW_COUNT(posts)], NULL));
        }
        if (tick % 120 == 0) {
            assert_between(count_half_overlapping(swarm), 0, 9);
        }
    }
    run(swarm, sw_v3(0, 0, 0), 900);
    sw_swarm_members members = sw_swarm_read(swarm);
    float speed = 0;
    for (int i = 0; i < members.count; i++) {
        speed += hypotf(members.velocity_x[i], members.velocity_z[i]) / members.count;
        assert_between(glms_vec3_norm(place_of(&members, i)), 0.85, 24);
    }
    assert_between(speed, 0, 0.15);
    assert_int_equal(count_half_overlapping(swarm), 0);
}

static uint64_t play(sw_swarm_desc desc, uint64_t seed)
{
    sw_random random = sw_random_seed(seed);
    desc.capacity = 5000;
    sw_swarm *swarm = make(50, desc);
    sw_swarm_block_circle(swarm, sw_v3(5, 0, 5), 3);
    scatter(swarm, &random, 4000, 25);
    scatter(swarm, &random, 203, 50);
    for (int tick = 0; tick < 50; tick++) {
        sw_swarm_remove(swarm, sw_swarm_in_slot(swarm, sw_random_index(&random, 4000)));
        scatter(swarm, &random, tick % 2, 50);
        run(swarm, sw_v3(tick * 0.1f, 0, 0), 1);
    }
    sw_state_hash hash = {0};
    sw_visit_hash(NULL, "swarm", &sw_swarm_description, swarm, &hash);
    return hash.parts[0].hash.value;
}

TEST(every_path_and_thread_count_gives_the_same_hash)
{
    uint64_t expected = play((sw_swarm_desc){.threads = 1, .portable = true}, 1);
    assert_true(play((sw_swarm_desc){.threads = 1}, 1) == expected);
    assert_true(play((sw_swarm_desc){.threads = 2}, 1) == expected);
    assert_true(play((sw_swarm_desc){.threads = 5, .portable = true}, 1) == expected);
    assert_true(play((sw_swarm_desc){.threads = 1}, 2) != expected);
}

TEST(ids_go_stale_and_slots_stay)
{
    sw_swarm *swarm = make(10, (sw_swarm_desc){.capacity = 2});
    sw_member first = sw_swarm_spawn(swarm, sw_v3(1, 0, 0), 0);
    sw_member second = sw_swarm_spawn(swarm, sw_v3(-3, 0, 0), 0);
    assert_false(sw_swarm_spawn(swarm, sw_v3(0, 0, 0), 0).id);
    assert_false(sw_swarm_alive(swarm, (sw_member){0}));
    sw_swarm_remove(swarm, first);
    sw_member third = sw_swarm_spawn(swarm, sw_v3(5, 0, 5), 0);
    assert_int_equal(sw_member_slot(third), sw_member_slot(first));
    sw_swarm_remove(swarm, first);
    assert_false(sw_swarm_alive(swarm, first));

    sw_swarm_suspend(swarm, second);
    run(swarm, sw_v3(0, 0, 0), 2);
    assert_true(sw_swarm_alive(swarm, second) && !sw_swarm_walking(swarm, second));
    assert_int_equal(sw_swarm_count(swarm), 2);
    assert_int_equal(sw_swarm_read(swarm).count, 1);
    sw_swarm_rejoin(swarm, second, sw_v3(500, 9, 2));
    assert_vec3_near(sw_swarm_position(swarm, second), sw_v3(9.5f, 0, 2), 0.01);
    assert_vec3_near(sw_swarm_position(swarm, third), sw_v3(5, 0, 5), 0.01);
}

TEST(queries_agree_with_trying_every_member)
{
    sw_random random = sw_random_seed(3);
    sw_swarm *swarm = make(20, (sw_swarm_desc){.capacity = 400});
    scatter(swarm, &random, 400, 20);
    int total = 0;
    for (int round = 0; round < 300; round++) {
        run(swarm, sw_v3(0, 0, 0), round % 2);
        sw_swarm_remove(swarm, sw_swarm_in_slot(swarm, round));
        scatter(swarm, &random, 1, 20);
        sw_swarm_suspend(swarm, sw_swarm_in_slot(swarm, 399 - round / 8));
        sw_capsule way = {blocks_point(&random, 25), .radius = (round % 3) * 0.9f};
        way.b = blocks_point(&random, 25);
        way.a.y = 1;
        way.b.y /= 10;
        int swept = 0;
        int touched = 0;
        sw_swarm_members members = sw_swarm_read(swarm);
        for (int i = 0; i < members.count; i++) {
            sw_vec3 feet = place_of(&members, i);
            sw_capsule body = {sw_vec3_raise(feet, RADIUS), sw_vec3_raise(feet, 1.2f), RADIUS};
            swept += members.ids[i].id && sw_collide_capsules(way, body, NULL);
            touched +=
                members.ids[i].id && sw_collide_sphere_capsule((sw_sphere){way.a, 5}, body, NULL);
        }
        sw_swarm_hit hits[400];
        sw_swarm_hit first;
        sw_member found[400];
        assert_int_equal(sw_swarm_overlap(swarm, way.a, 5, found, 400), touched);
        assert_int_equal(sw_swarm_cast(swarm, way.a, way.b, way.radius, hits, 400), swept);
        assert_int_equal(sw_swarm_cast(swarm, way.a, way.b, way.radius, &first, 1), swept > 0);
        for (int i = 0; i < swept; i++) {
            assert_true(hits[i].distance >= (i ? hits[i - 1] : first).distance);
            assert_true(first.distance <= hits[i].distance);
        }
        total += swept;
    }
    assert_true(total > 1000);
}

TEST(members_gather_outside_a_target_that_is_walled_in)
{
    sw_swarm *swarm = make(20, (sw_swarm_desc){0});
    for (int i = 0; i < 40; i++) {
        sw_swarm_block_circle(swarm, glms_vec3_scale(sw_vec3_forward(i * SW_TAU / 40, 0), 4), 0.5f);
    }
    sw_swarm_block_box(swarm, sw_v3(-10, 0, 0), sw_v3(0.5f, 1, 6), 0);
    sw_member member = sw_swarm_spawn(swarm, sw_v3(-15, 0, 0), 5);
    run(swarm, sw_v3(2, 0, 0), 600);
    assert_vec3_near(sw_swarm_position(swarm, member), sw_v3(4.9f, 0, 0), 1);
    assert_true(sw_swarm_is_free(swarm, sw_v3(0, 0, 0)));
    assert_false(sw_swarm_is_reachable(swarm, sw_v3(0, 0, 0)));
    assert_true(sw_swarm_is_reachable(swarm, sw_v3(15, 0, 15)));
}

static sw_swarm *survey_yard(void)
{
    sw_physics *physics = blocks_floor(30);
    blocks_walls(physics, 15.2f, 4);
    blocks_ramp(physics, SW_SHAPE_HULL, sw_v3(-4, 0, -1.2f), sw_v3(0, 1.5f, 1.2f));
    blocks_box(physics, sw_v3(0, 1.3f, -3), sw_v3(6, 1.5f, 3));
    blocks_box(physics, sw_v3(-12, 0, 6), sw_v3(-8, 0.9f, 10));
    for (int i = 0; i < 6; i++) {
        blocks_box(physics, sw_v3(4 + 0.35f * i, 0, -12), sw_v3(10, 0.2f * (i + 1), -9));
    }
    sw_swarm *swarm = make(20, (sw_swarm_desc){0});
    sw_swarm_survey(swarm, physics, sw_v3(-10, 0.5f, -10));
    return swarm;
}

TEST(a_survey_finds_floors_walls_and_what_cannot_be_reached)
{
    sw_swarm *swarm = survey_yard();
    assert_near(sw_swarm_ground(swarm, sw_v3(-2, 0, 0)), 0.75, 0.01);
    assert_near(sw_swarm_ground(swarm, sw_v3(3, 0, 0)), 1.5, 0.01);
    assert_near(sw_swarm_ground(swarm, sw_v3(8, 0, -10.5f)), 1.2, 0.01);
    assert_true(sw_swarm_is_free(swarm, sw_v3(8, 0, -10.5f)));
    assert_true(sw_swarm_is_free(swarm, sw_v3(14.7f, 0, 0)));
    assert_false(sw_swarm_is_free(swarm, sw_v3(15, 0, 0)));
    assert_false(sw_swarm_is_free(swarm, sw_v3(17, 0, 0)));
    assert_false(sw_swarm_is_free(swarm, sw_v3(-10, 0, 8)));
}

TEST(members_take_the_ramp_to_a_deck_and_never_its_side)
{
    sw_random random = sw_random_seed(4);
    sw_swarm *swarm = survey_yard();
    float heights[12] = {0};
    for (int i = 0; i < SW_COUNT(heights); i++) {
        sw_swarm_spawn(swarm, sw_vec3_along(sw_random_ring(&random, 0, 3), sw_v3(1, 0, 0), 11), 4);
    }
    for (int tick = 0; tick < 900; tick++) {
        run(swarm, sw_v3(4, 1.5f, 0), 1);
        for (int i = 0; i < SW_COUNT(heights); i++) {
            float height = sw_swarm_position(swarm, sw_swarm_in_slot(swarm, i)).y;
            assert_near(height, heights[i], 0.15);
            heights[i] = height;
        }
    }
    for (int i = 0; i < SW_COUNT(heights); i++) {
        assert_near(heights[i], 1.5, 0.01);
    }
    /* A target on a crate with no way up: they stand round its foot. */
    run(swarm, sw_v3(-10, 0.9f, 8), 900);
    for (int i = 0; i < SW_COUNT(heights); i++) {
        sw_vec3 place = sw_swarm_position(swarm, sw_swarm_in_slot(swarm, i));
        assert_between(sw_vec3_ground_distance(place, sw_v3(-10, 0, 8)), 2.2, 5.5);
        assert_near(place.y, 0, 0.01);
    }
}

TEST(feet_stay_on_the_floor_along_every_side_of_a_deck)
{
    sw_random random = sw_random_seed(1);
    for (int round = 0; round < 16; round++) {
        sw_vec3 far = sw_v3(sw_random_range(&random, 4, 6), 0, sw_random_range(&random, 3, 4));
        far.y = sw_random_range(&random, 0.6f, 3);
        sw_physics *physics = blocks_floor(20);
        blocks_box(physics, sw_v3(0, 0, -far.z), far);
        blocks_ramp(physics, SW_SHAPE_HULL, sw_v3(-6, 0, -1.5f), sw_v3(0, far.y, 1.5f));
        sw_swarm *swarm = make(12, (sw_swarm_desc){0});
        assert_true(sw_swarm_survey(swarm, physics, sw_v3(-8, 0, 0)));
        for (int i = 0; i < 60; i++) {
            sw_swarm_spawn(swarm, sw_random_ring(&random, 0, 9), 5);
        }
        const sw_vec3 targets[] = {sw_v3(far.x + 0.6f, 0, 0),
                                   sw_v3(far.x - 0.5f, far.y, far.z - 0.5f), sw_v3(-1, 0, 2.2f),
                                   sw_v3(2, 0, -far.z - 0.6f)};
        for (int tick = 0; tick < 600; tick += 5) {
            run(swarm, targets[tick / 150], 5);
            sw_swarm_members members = sw_swarm_read(swarm);
            for (int i = 0; i < members.count; i++) {
                sw_vec3 feet = place_of(&members, i);
                sw_cast down = {sw_vec3_raise(feet, 5), sw_vec3_raise(feet, -5)};
                sw_cast_hit floor;
                assert_true(sw_physics_cast(physics, &down, &floor));
                /* The low end of the ramp's side is a step, which members glide over. */
                assert_near(feet.y, floor.point.y,
                            feet.x < 0 && fmaxf(feet.y, floor.point.y) < 0.7f ? 0.5 : 0.1);
            }
        }
    }
}

static int nearest_of(const sw_swarm_target *targets, int count, sw_vec3 place)
{
    int best = 0;
    for (int i = 1; i < count; i++) {
        if (glms_vec3_distance(place, targets[i].position) <
            glms_vec3_distance(place, targets[best].position)) {
            best = i;
        }
    }
    return best;
}

TEST(members_run_for_the_nearest_target_and_keep_out_of_every_circle)
{
    sw_random random = sw_random_seed(5);
    sw_swarm *swarm = make(15, (sw_swarm_desc){0});
    scatter(swarm, &random, 60, 15);
    for (int round = 0; round < 8; round++) {
        int count = 1 + round * 3 % SW_MAX_SWARM_TARGETS;
        sw_swarm_target targets[SW_MAX_SWARM_TARGETS];
        for (int i = 0; i < count; i++) {
            sw_vec3 out = sw_vec3_forward(round + i * SW_TAU / count, 0);
            targets[i] = (sw_swarm_target){glms_vec3_scale(out, sw_random_range(&random, 4, 9)), 1};
        }
        sw_swarm_chase(swarm, targets, count);
        sw_swarm_members members = sw_swarm_read(swarm);
        for (int i = 0; i < members.count; i++) {
            sw_vec3 feet = place_of(&members, i);
            assert_near(
                glms_vec3_distance(feet, targets[members.chased[i]].position),
                glms_vec3_distance(feet, targets[nearest_of(targets, count, feet)].position), 1.5);
        }
        for (int tick = 0; tick < 500; tick++) {
            sw_swarm_chase(swarm, targets, count);
        }
        for (int i = 0; i < members.count; i++) {
            sw_vec3 chased = targets[sw_swarm_chased(swarm, members.ids[i])].position;
            assert_between(glms_vec3_distance(place_of(&members, i), chased), 1.35, 7);
        }
    }
}

TEST(the_nearest_target_is_the_one_with_the_shortest_walk)
{
    sw_swarm *swarm = make(15, (sw_swarm_desc){0});
    sw_swarm_block_box(swarm, sw_v3(1, 0, -2), sw_v3(0.2f, 1, 13), 0);
    sw_member member = sw_swarm_spawn(swarm, sw_v3(0, 0, -5), 5);
    const sw_swarm_target targets[] = {{sw_v3(2, 0, -5), 0.5f}, {sw_v3(-12, 0, -5), 0.5f}};
    for (int tick = 0; tick < 180; tick++) {
        sw_swarm_chase(swarm, targets, tick < 90 ? 2 : 0);
        assert_int_equal(sw_swarm_chased(swarm, member), 1);
    }
    assert_vec3_near(sw_swarm_position(swarm, member), targets[1].position, 1);
    run(swarm, targets[0].position, 700);
    assert_vec3_near(sw_swarm_position(swarm, member), targets[0].position, 1);
}

/* A bridge along x, from 0 to 10, with a ramp before it and a road under it. */
static sw_swarm *survey_bridge(float height, float half_width, sw_swarm_desc desc)
{
    sw_physics *physics = blocks_floor(20);
    blocks_ramp(physics, SW_SHAPE_HULL, sw_v3(-7, 0, -half_width), sw_v3(0, height, half_width));
    blocks_box(physics, sw_v3(0, height - 0.2f, -half_width), sw_v3(10, height, half_width));
    sw_swarm *swarm = make(14, desc);
    assert_true(sw_swarm_survey(swarm, physics, sw_v3(-10, 0, 0)));
    return swarm;
}

TEST(height_picks_the_floor_and_floors_do_not_touch)
{
    sw_swarm *swarm = survey_bridge(3, 2, (sw_swarm_desc){0});
    assert_near(sw_swarm_ground(swarm, sw_v3(5, -1, 0)), 0, 0.01);
    assert_near(sw_swarm_ground(swarm, sw_v3(5, 2, 0)), 0, 0.01);
    assert_near(sw_swarm_ground(swarm, sw_v3(5, 9, 0)), 3, 0.01);
    assert_near(sw_swarm_nearest_free(swarm, sw_v3(5, 3, 1.95f)).y, 3, 0.01);
    assert_true(sw_swarm_connected(swarm, sw_v3(5, 0, 0), sw_v3(5, 3, 0)));
    sw_member below = sw_swarm_spawn(swarm, sw_v3(5, 0, 0), 0);
    sw_member above = sw_swarm_spawn(swarm, sw_v3(5.1f, 3, 0), 0);
    run(swarm, sw_v3(-10, 0, 0), 30);
    assert_vec3_near(sw_swarm_position(swarm, below), sw_v3(5, 0, 0), 0.01);
    assert_vec3_near(sw_swarm_position(swarm, above), sw_v3(5.1f, 3, 0), 0.01);
    sw_member found[2];
    assert_int_equal(sw_swarm_overlap(swarm, sw_v3(5, 3.5f, 0), 1, found, 2), 1);
    assert_int_equal(found[0].id, above.id);

    const sw_swarm_target targets[] = {{sw_v3(5.2f, 3, 0), 0.5f}, {sw_v3(5, 0, 9), 0.5f}};
    sw_swarm_chase(swarm, targets, 2);
    assert_int_equal(sw_swarm_chased(swarm, above), 0);
    assert_int_equal(sw_swarm_chased(swarm, below), 1);
    assert_vec3_near(sw_swarm_position(swarm, below), sw_v3(5, 0, 0), 0.01);

    sw_swarm_block_box(swarm, sw_v3(3, 3.5f, 0), sw_v3(0.3f, 0.5f, 4), 0);
    assert_false(sw_swarm_connected(swarm, sw_v3(5, 0, 0), sw_v3(5, 3, 0)));
    assert_true(sw_swarm_is_free(swarm, sw_v3(3, 0, 0)) && sw_swarm_is_free(swarm, sw_v3(3, 0, 3)));
}

/* Chases a target over and under a bridge, with members knocked about. Returns the hash. */
static uint64_t cross_bridge(sw_swarm_desc desc, uint64_t seed)
{
    sw_random random = sw_random_seed(seed);
    float height = sw_random_range(&random, 1.9f, 4);
    sw_swarm *swarm = survey_bridge(height, sw_random_range(&random, 2, 3), desc);
    float heights[30];
    for (int i = 0; i < SW_COUNT(heights); i++) {
        sw_vec3 place = sw_vec3_raise(sw_random_ring(&random, 0, 12), i % 2 * height);
        heights[i] = sw_swarm_position(swarm, sw_swarm_spawn(swarm, place, 6)).y;
    }
    for (int tick = 0; tick < 1800; tick++) {
        sw_vec3 target = sw_v3(7, tick < 900 ? height : 0, 0);
        if (tick % 900 < 400) {
            sw_swarm_push(swarm, sw_swarm_in_slot(swarm, tick % 100),
                          sw_random_ring(&random, 5, 24));
        }
        run(swarm, target, 1);
        for (int i = 0; i < SW_COUNT(heights); i++) {
            sw_vec3 feet = sw_swarm_position(swarm, sw_swarm_in_slot(swarm, i));
            assert_near(feet.y, heights[i], 0.9); /* a step and a slope at once */
            heights[i] = feet.y;
            if (tick % 900 == 899) {
                assert_near(feet.y, target.y, 0.01);
                assert_vec3_near(feet, target, 6);
            }
        }
    }
    sw_state_hash hash = {0};
    sw_visit_hash(NULL, "swarm", &sw_swarm_description, swarm, &hash);
    return hash.parts[0].hash.value;
}

TEST(members_go_over_and_under_a_bridge_alike_on_every_path_and_never_fall)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        assert_true(
            cross_bridge((sw_swarm_desc){.threads = 1}, seed) ==
            cross_bridge((sw_swarm_desc){.threads = 1 + (seed == 1), .portable = true}, seed));
    }
}

TEST(members_climb_a_tower_whose_floors_cover_each_other)
{
    sw_physics *physics = blocks_floor(20);
    for (int storey = 0; storey < 4; storey++) {
        float y = 2.5f * storey;
        float z = storey % 2 ? -6 : 3;
        blocks_ramp(physics, SW_SHAPE_HULL, sw_v3(-3, y, z), sw_v3(3, y + 2.5f, z + 3));
        blocks_box(physics, sw_v3(3, y + 2.3f, -6), sw_v3(6, y + 2.5f, 6));
        blocks_box(physics, sw_v3(-6, y + 2.3f, -2), sw_v3(3, y + 2.5f, 2));
        blocks_box(physics, sw_v3(-6, y + 2.3f, -6), sw_v3(-3, y + 2.5f, 6));
    }
    sw_swarm *swarm = make(8, (sw_swarm_desc){0});
    assert_true(sw_swarm_survey(swarm, physics, sw_v3(0, 5, 0)));
    sw_member member = sw_swarm_spawn(swarm, sw_v3(0, 0, 0), 6);
    assert_near(sw_swarm_position(swarm, member).y, 0, 0.01);
    run(swarm, sw_v3(0, 10, 0), 1500);
    assert_vec3_near(sw_swarm_position(swarm, member), sw_v3(0, 10, 0), 1);
}

TEST(limits_are_refused_with_a_reason)
{
    sw_error error = {0};
    sw_swarm_desc desc = {0};
    assert_null(sw_swarm_create(test_arena(), &desc, &error));
    assert_contains(error.message, "too small");
    desc.bounds.max = sw_v3(1e9f, 0, 1e9f);
    assert_null(sw_swarm_create(test_arena(), &desc, &error));
    assert_contains(error.message, "across");
    desc.capacity = SW_MAX_SWARM_MEMBERS + 1;
    assert_null(sw_swarm_create(test_arena(), &desc, &error));
    assert_contains(error.message, "members");
}

TEST(a_field_with_no_floor_is_harmless)
{
    sw_swarm *swarm = make(5, (sw_swarm_desc){0});
    assert_false(sw_swarm_survey(swarm, blocks_world(), sw_v3(0, 0, 0)));
    sw_member member = sw_swarm_spawn(swarm, sw_v3(NAN, 0, 0), 4);
    run(swarm, sw_v3(1, 0, 1), 5);
    assert_false(sw_swarm_is_reachable(swarm, sw_v3(0, 0, 0)));
    assert_between(glms_vec3_norm(sw_swarm_position(swarm, member)), 0, 8);
}

TEST(an_obstacle_can_be_tried_and_cleared_before_any_step_has_seen_it)
{
    sw_swarm *swarm = make(10, (sw_swarm_desc){0});
    sw_vec3 gate = sw_v3(0, 0, -7);
    sw_vec3 goal = sw_v3(0, 0, 7);
    sw_member member = sw_swarm_spawn(swarm, gate, 5);
    run(swarm, goal, 5);
    sw_swarm_block_box(swarm, sw_v3(-1.5f, 0, 0), sw_v3(8.5f, 1, 0.3f), 0);
    assert_true(sw_swarm_connected(swarm, gate, goal));
    assert_false(sw_swarm_connected(swarm, gate, sw_v3(0, 0, 0)));
    sw_swarm_block_circle(swarm, sw_v3(8.5f, 0, 0), 1.5f);
    assert_false(sw_swarm_connected(swarm, gate, goal));
    run(swarm, goal, 200);
    assert_false(sw_swarm_connected(swarm, gate, goal));
    assert_true(sw_swarm_position(swarm, member).z < 0);

    sw_swarm_clear_obstacles(swarm);
    assert_true(sw_swarm_connected(swarm, gate, goal));
    assert_false(sw_swarm_is_free(swarm, sw_v3(10, 0, 0)));
    run(swarm, goal, 120);
    assert_vec3_near(sw_swarm_position(swarm, member), goal, 1.2);
}

TEST(a_new_survey_opens_what_the_last_one_found_shut)
{
    sw_physics *physics = blocks_floor(30);
    sw_body door = blocks_box(physics, sw_v3(-30, 0, -1), sw_v3(30, 3, 1));
    sw_swarm *swarm = make(10, (sw_swarm_desc){0});
    sw_vec3 gate = sw_v3(0, 0, -7);
    sw_vec3 goal = sw_v3(0, 0, 7);
    assert_true(sw_swarm_survey(swarm, physics, gate));
    sw_member member = sw_swarm_spawn(swarm, gate, 5);
    run(swarm, goal, 120);
    assert_false(sw_swarm_connected(swarm, gate, goal));

    sw_physics_remove(physics, door);
    assert_true(sw_swarm_survey(swarm, physics, gate));
    run(swarm, goal, 180);
    assert_vec3_near(sw_swarm_position(swarm, member), goal, 1.5);
}

TEST_MAIN(RUN(an_obstacle_can_be_tried_and_cleared_before_any_step_has_seen_it),
          RUN(a_member_runs_straight_at_its_speed_and_stops_at_the_target),
          RUN(members_find_their_way_out_of_a_trap_and_through_a_door),
          RUN(a_crowd_keeps_apart_and_out_of_obstacles_and_comes_to_rest),
          RUN(every_path_and_thread_count_gives_the_same_hash), RUN(ids_go_stale_and_slots_stay),
          RUN(queries_agree_with_trying_every_member),
          RUN(members_gather_outside_a_target_that_is_walled_in),
          RUN(a_survey_finds_floors_walls_and_what_cannot_be_reached),
          RUN(members_take_the_ramp_to_a_deck_and_never_its_side),
          RUN(members_run_for_the_nearest_target_and_keep_out_of_every_circle),
          RUN(the_nearest_target_is_the_one_with_the_shortest_walk),
          RUN(height_picks_the_floor_and_floors_do_not_touch),
          RUN(members_go_over_and_under_a_bridge_alike_on_every_path_and_never_fall),
          RUN(members_climb_a_tower_whose_floors_cover_each_other),
          RUN(limits_are_refused_with_a_reason), RUN(a_field_with_no_floor_is_harmless),
          RUN(feet_stay_on_the_floor_along_every_side_of_a_deck),
          RUN(a_new_survey_opens_what_the_last_one_found_shut))
