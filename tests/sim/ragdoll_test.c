#include "sim/blocks.h"
#include "sim/dummy.h"

enum {
    JOINTS = SW_RAGDOLL_PARTS,
    HEAD = 2,
    THIGH = 7,
    SHIN = 8
};

static sw_ragdoll spawn(sw_ragdolls *pool, uint32_t id, sw_vec3 position)
{
    sw_ragdoll_desc desc = {dummy_model(), {id, "models/dummy", .position = position}};
    return sw_ragdolls_spawn(pool, &desc);
}

static const sw_joint_pose *look(const sw_ragdolls *pool, sw_snapshot *snapshot)
{
    sw_snapshot_clear(snapshot);
    sw_ragdolls_snapshot(pool, snapshot);
    return snapshot->joint_poses;
}

static sw_vec3 seen_from(const sw_joint_pose *joint, sw_vec3 direction)
{
    return glms_quat_rotatev(glms_quat_conjugate(joint->rotation), direction);
}

static void assert_in_one_piece(const sw_joint_pose *poses)
{
    for (int i = 1; i < JOINTS; i++) {
        const sw_joint_pose *parent = &poses[DUMMY_BONES[i].parent];
        assert_vec3_near(seen_from(parent, glms_vec3_sub(poses[i].position, parent->position)),
                         glms_vec3_sub(dummy_rest(i), dummy_rest(DUMMY_BONES[i].parent)), 0.03);
        assert_between(poses[i].position.y, -0.03, 0.75);
    }
    sw_vec3 shin =
        seen_from(&poses[THIGH], glms_quat_rotatev(poses[SHIN].rotation, sw_v3(0, -1, 0)));
    sw_vec3 neck = seen_from(&poses[1], glms_quat_rotatev(poses[HEAD].rotation, sw_v3(0, 1, 0)));
    assert_near(shin.x, 0, 0.1);
    assert_between(atan2f(-shin.z, -shin.y), -0.1, 2.3);
    assert_between(acosf(fminf(neck.y, 1)), 0, 0.8);
}

TEST(a_ragdoll_starts_in_its_actors_pose)
{
    sw_ragdolls *pool = sw_ragdolls_create(test_arena(), &(sw_ragdolls_desc){blocks_world()}, NULL);
    sw_actor actor = {7, .position = {{5, 1, 0}}, sw_quat_facing(SW_PI, 0), {{2, 2, 2}}};
    sw_ragdolls_spawn(pool, &(sw_ragdoll_desc){dummy_model(), actor});
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    const sw_joint_pose *poses = look(pool, snapshot);
    assert_int_equal(sw_snapshot_actor(snapshot, 7)->joint_pose_count, JOINTS);
    for (int i = 0; i < JOINTS; i++) {
        assert_string_equal(poses[i].joint, DUMMY_BONES[i].name);
        assert_vec3_near(poses[i].position,
                         sw_v3(5 - 2 * DUMMY_BONES[i].x, 1 + 2 * DUMMY_BONES[i].y, 0), 1e-4);
    }
}

TEST(thrown_ragdolls_come_to_rest_whole_and_within_their_limits)
{
    sw_random random = sw_random_seed(1);
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    sw_physics *physics = blocks_floor(30);
    sw_ragdolls *pool = sw_ragdolls_create(test_arena(), &(sw_ragdolls_desc){physics, 1}, NULL);
    blocks_walls(physics, 5, 50);
    for (int i = 0; i < 16; i++) {
        sw_ragdoll ragdoll = spawn(pool, 1, sw_v3(0, 0, 0));
        sw_vec3 way = sw_random_cone(&random, sw_v3(0, 1, 0), 1.5f);
        sw_ragdolls_push(pool, ragdoll, glms_vec3_scale(way, 100 + 100 * i), sw_v3(0.2f, 1.4f, 0));
        sw_physics_step(physics);
        assert_true(glms_vec3_dot(sw_ragdolls_hips(pool, ragdoll).velocity, way) > 0.5f + i);
        blocks_run(physics, 60 * 9);
        assert_true(sw_ragdolls_hips(pool, ragdoll).asleep);
        assert_in_one_piece(look(pool, snapshot));
    }
}

TEST(a_ragdoll_skids_over_triangles_and_seams_and_meets_nothing_but_the_floor)
{
    sw_physics *physics = blocks_world();
    for (int i = 0; i < 40; i++) {
        float x = 0.5f * i - 2;
        if (i % 2) {
            blocks_box(physics, sw_v3(x, -1, -5), sw_v3(x + 0.5f, 0, 5));
        } else {
            blocks_ramp(physics, SW_SHAPE_MESH, sw_v3(x, 0, -5), sw_v3(x + 0.5f, 0, 5));
        }
    }
    sw_ragdolls *pool = sw_ragdolls_create(test_arena(), &(sw_ragdolls_desc){physics}, NULL);
    sw_ragdoll ragdoll =
        sw_ragdolls_spawn(pool, &(sw_ragdoll_desc){dummy_model(), {1}, .velocity = {{12, 0, 0}}});
    int landings = 0;
    for (int tick = 0; tick < 3 * SW_TICK_RATE; tick++) {
        sw_physics_step(physics);
        sw_impacts impacts = sw_physics_impacts(physics);
        for (int i = 0; i < impacts.count; i++, landings++) {
            assert_vec3_near(impacts.items[i].normal, sw_v3(0, 1, 0), 0.01);
        }
    }
    assert_true(landings > 0);
    assert_between(sw_ragdolls_hips(pool, ragdoll).center.x, 5, 16);
}

TEST(a_full_pool_freezes_the_resting_and_drops_the_oldest)
{
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    sw_physics *physics = blocks_floor(30);
    sw_ragdolls *pool = sw_ragdolls_create(test_arena(), &(sw_ragdolls_desc){physics, 3, 2}, NULL);
    sw_ragdoll first = spawn(pool, 1, sw_v3(0, 0, 0));
    sw_ragdolls_push(pool, first, sw_v3(200, 0, 0), sw_v3(0, 1.5f, 0));
    blocks_run(physics, 400);
    sw_vec3 head = look(pool, snapshot)[HEAD].position;
    sw_ragdoll second = spawn(pool, 2, sw_v3(5, 0, 0));
    spawn(pool, 3, sw_v3(9, 0, 0));
    assert_int_equal(sw_physics_count(physics), 1 + 2 * SW_RAGDOLL_PARTS);
    assert_vec3_near(look(pool, snapshot)[HEAD].position, head, 0);
    assert_int_equal(snapshot->actor_count, 3);

    /* The second is still on its feet, so it must not be left frozen there. */
    spawn(pool, 4, sw_v3(-5, 0, 0));
    assert_false(sw_ragdolls_hips(pool, first).asleep);
    assert_near(sw_ragdolls_hips(pool, second).center.x, 0, 0);
    sw_ragdolls_push(pool, first, sw_v3(1, 0, 0), sw_v3(0, 0, 0));
    assert_int_equal(sw_physics_count(physics), 1 + 2 * SW_RAGDOLL_PARTS);
}

TEST(an_unfit_model_or_a_full_world_gives_no_ragdoll)
{
    sw_error error = {0};
    sw_physics *physics = sw_physics_create(test_arena(), &(sw_physics_desc){.capacity = 8}, NULL);
    sw_ragdolls *pool = sw_ragdolls_create(test_arena(), &(sw_ragdolls_desc){physics}, NULL);
    assert_false(spawn(pool, 1, sw_v3(0, 0, 0)).id);
    assert_int_equal(sw_physics_count(physics), 0);
    sw_model *model = dummy_model();
    model->joints[THIGH].name = "wheel";
    assert_false(sw_ragdoll_check(model, &error));
    assert_contains(error.message, "thigh.L");
    assert_false(sw_ragdolls_spawn(pool, &(sw_ragdoll_desc){model}).id);
}

TEST_MAIN(RUN(a_ragdoll_starts_in_its_actors_pose),
          RUN(thrown_ragdolls_come_to_rest_whole_and_within_their_limits),
          RUN(a_ragdoll_skids_over_triangles_and_seams_and_meets_nothing_but_the_floor),
          RUN(a_full_pool_freezes_the_resting_and_drops_the_oldest),
          RUN(an_unfit_model_or_a_full_world_gives_no_ragdoll))
