/* Actors between snapshots: interpolation, fades, layers, parents and joint poses. */
#include "view/studio.h"

#include "view/anim/animator.h"

#include <swarf/animation.h>
#include <swarf/random.h>

#define FRAME (1.0f / 60)

typedef struct rig {
    sw_animator *animator;
    sw_snapshot *before, *now;
    sw_model *post;
} rig;

static const sw_model *find_post(void *post, const char *name)
{
    (void)name;
    return post;
}

static rig open_rig(void)
{
    sw_arena *arena = test_arena();
    sw_model *post = studio_post();
    return (rig){sw_animator_create(arena, &(sw_animator_desc){find_post, post}),
                 sw_snapshot_create(arena), sw_snapshot_create(arena), post};
}

static sw_vec3 joint_at(rig r, uint32_t id, const char *joint)
{
    sw_mat4 matrix;
    assert_true(sw_animator_find(r.animator, id) >= 0);
    assert_true(sw_animator_joint(r.animator, sw_animator_find(r.animator, id), joint, &matrix));
    return glms_vec3(matrix.col[3]);
}

/* Shows one actor for a frame and returns where its tip is. */
static sw_vec3 show(rig r, sw_actor actor)
{
    actor.id = 1;
    actor.model = "post";
    sw_snapshot_clear(r.now);
    sw_snapshot_add_actor(r.now, &actor);
    sw_animator_update(r.animator, NULL, r.now, 1, FRAME);
    return joint_at(r, 1, "tip");
}

TEST(actors_are_matched_by_id_and_new_ones_are_not_moved)
{
    rig r = open_rig();
    sw_snapshot_add_actor(r.before,
                          &(sw_actor){7, "post", .position = {{0, 0, 0}}, .base = {"sweep"}});
    sw_snapshot_add_actor(r.before, &(sw_actor){8, "post", .position = {{0, 0, 10}}});
    sw_snapshot_add_actor(r.now, &(sw_actor){9, "post", .position = {{0, 0, 50}}});
    sw_snapshot_add_actor(r.now, &(sw_actor){8, "post", .position = {{0, 0, 14}}});
    sw_snapshot_add_actor(r.now,
                          &(sw_actor){7, "post", .position = {{0, 4, 0}}, .base = {"sweep", 1}});
    sw_animator_update(r.animator, r.before, r.now, 0.25f, FRAME);
    assert_vec3_near(joint_at(r, 7, "root"), sw_v3(0.5f, 1, 0), 1e-4);
    assert_vec3_near(joint_at(r, 8, "root"), sw_v3(0, 0, 11), 1e-4);
    assert_vec3_near(joint_at(r, 9, "root"), sw_v3(0, 0, 50), 1e-4);
}

TEST(a_shift_of_the_origin_is_not_movement)
{
    rig r = open_rig();
    sw_snapshot_add_actor(r.before, &(sw_actor){1, "post", .position = {{0, 0, 255}}});
    sw_snapshot_add_actor(r.now, &(sw_actor){1, "post", .position = {{0, 0, 1}}});
    r.before->origin.z = SW_ORIGIN_PERIOD - 256;
    sw_animator_update(r.animator, r.before, r.now, 0.5f, FRAME);
    assert_vec3_near(joint_at(r, 1, "root"), sw_v3(0, 0, 0), 1e-3);
}

TEST(a_fade_takes_its_time_and_arrives)
{
    rig r = open_rig();
    assert_near(show(r, (sw_actor){.base = {"left"}}).x, 1, 1e-4);
    for (int frame = 1; frame <= 30; frame++) {
        float x = show(r, (sw_actor){.base = {"right", .fade = 0.5f}}).x;
        if (frame % 15 == 0) {
            assert_near(x, frame == 15 ? 0 : -1, 1e-3);
        }
    }
}

TEST(interrupted_fades_never_pop)
{
    static const char *const clips[] = {"left", "right", "bow", NULL};
    rig r = open_rig();
    sw_random random = sw_random_seed(1);
    sw_actor actor = {.base = {"left", .fade = 0.3f}, .upper = {.fade = 0.3f}};
    sw_vec3 last = show(r, actor);
    float travelled = 0;
    for (int frame = 0; frame < 5000; frame++) {
        sw_playback *layer = frame % 2 ? &actor.base : &actor.upper;
        if (sw_random_chance(&random, 0.25f)) {
            layer->clip = clips[sw_random_index(&random, SW_COUNT(clips))];
        }
        sw_vec3 tip = show(r, actor);
        assert_between(glms_vec3_distance(tip, last), 0, 0.35);
        travelled += glms_vec3_distance(tip, last);
        last = tip;
    }
    assert_between(travelled, 100, 1e9);
}

TEST(the_upper_layer_and_the_aim_leave_the_legs_alone)
{
    rig r = open_rig();
    assert_vec3_near(show(r, (sw_actor){.base = {"left"}, .upper = {"bow"}}), sw_v3(1, 1, 1), 1e-3);
    sw_actor aiming = {.base = {"left"}, .upper = {"bow"}, .aim_yaw = SW_PI / 2};
    assert_vec3_near(show(r, aiming), sw_v3(2, 1, 0), 1e-3);
    aiming.aim_pitch = SW_PI / 2;
    assert_vec3_near(show(r, aiming), sw_v3(1, 2, 0), 1e-3);
    assert_vec3_near(joint_at(r, 1, "root"), sw_v3(1, 0, 0), 1e-3);
}

TEST(layers_and_blends_fade_in_and_out_and_settle_on_the_pose_that_rules_work_out)
{
    static const char *const clips[] = {"left", "right", "bow", "sweep", "gait", NULL};
    static const char *const joints[] = {NULL, "spine"};
    rig r = open_rig();
    r.post->clips[1].velocity.z = 1;
    r.post->clips[2].velocity.z = -1;
    r.post->blends = &(sw_model_blend){"gait", (int[]){1, 2}, 2};
    r.post->blend_count = 1;
    sw_random random = sw_random_seed(4);
    sw_actor actor = {0};
    sw_vec3 last = show(r, actor);
    for (int round = 0; round < 300; round++) {
        sw_playback playback = {clips[sw_random_index(&random, SW_COUNT(clips))], 0.7f,
                                .fade = 0.3f};
        playback.bearing = (float)sw_random_index(&random, 2) * SW_PI;
        int slot = sw_random_index(&random, SW_MAX_CLIP_LAYERS + 1);
        if (slot == SW_MAX_CLIP_LAYERS) {
            actor.base = playback;
        } else {
            actor.layers[slot] = (sw_clip_layer){playback, joints[round % 2], 0.8f, round % 3 == 0};
        }
        for (int frame = 0; frame < 19; frame++) {
            sw_vec3 tip = show(r, actor);
            assert_between(glms_vec3_distance(tip, last), 0, 0.35);
            last = tip;
        }
        sw_mat4 matrices[3];
        sw_pose_actor(r.post, &actor, matrices);
        assert_vec3_near(last, glms_vec3(matrices[2].col[3]), 0);
    }
}

TEST(a_morph_fades_with_its_clip_unless_a_value_holds_it)
{
    rig r = open_rig();
    r.post->morphs = &(sw_model_morph){"bulge"};
    r.post->morph_count = 1;
    r.post->clips[1].morph_tracks =
        &(sw_model_track){0, SW_CHANNEL_WEIGHT, 1, (float[]){0}, (float[]){1}};
    r.post->clips[1].morph_track_count = 1;
    float weight = 0;
    show(r, (sw_actor){.base = {"left"}});
    for (int frame = 0; frame < 15; frame++) {
        show(r, (sw_actor){.base = {"right", .fade = 0.5f}});
    }
    sw_animator_morphs(r.animator, 0, &weight);
    assert_near(weight, 0.5, 1e-3);

    sw_snapshot_add_actor(r.before, &r.now->actors[0]);
    sw_snapshot_add_value(r.before, 1, &(sw_actor_value){SW_VALUE_MORPH, "bulge", {2}});
    sw_snapshot_add_value(r.now, 1, &(sw_actor_value){SW_VALUE_PARAMETER, "bulge", {9}});
    sw_snapshot_add_value(r.now, 1, &(sw_actor_value){SW_VALUE_MORPH, "bulge", {3}});
    sw_animator_update(r.animator, r.before, r.now, 0.25f, FRAME);
    sw_animator_morphs(r.animator, 0, &weight);
    assert_near(weight, 2.25, 1e-5);
}

TEST(a_child_follows_its_parents_joint)
{
    rig r = open_rig();
    sw_snapshot_add_actor(r.now, &(sw_actor){1, "post", .position = {{5, 0, 0}}, .base = {"bow"}});
    sw_snapshot_add_actor(r.now, &(sw_actor){2, "post", .parent = 1, .joint = "tip"});
    sw_snapshot_add_actor(r.now, &(sw_actor){3, "post", .parent = 99});
    sw_animator_update(r.animator, NULL, r.now, 1, FRAME);
    assert_vec3_near(joint_at(r, 2, "tip"), sw_v3(5, 1, 3), 1e-3);
    int count = 0;
    const sw_actor *actors = sw_animator_actors(r.animator, &count);
    assert_vec3_near(actors[1].position, sw_v3(5, 1, 1), 1e-3);
    assert_near(actors[2].transparency, 1, 0);
}

TEST(a_limb_reaches_what_it_can_and_keeps_its_length)
{
    rig r = open_rig();
    sw_random random = sw_random_seed(2);
    for (int round = 0; round < 500; round++) {
        sw_vec3 start = sw_v3(3, 0, -2);
        sw_vec3 direction = sw_random_direction(&random);
        float distance = sw_random_range(&random, 0.1f, 3);
        sw_snapshot_clear(r.now);
        sw_snapshot_add_actor(r.now, &(sw_actor){1, "post", .position = start,
                                                 .rotation = sw_quat_facing((float)round, 0),
                                                 .base = {round < 250 ? NULL : "bow"}});
        sw_snapshot_add_joint_pose(
            r.now,
            &(sw_joint_pose){"tip", SW_JOINT_REACH, sw_vec3_along(start, direction, distance)});
        sw_animator_update(r.animator, NULL, r.now, 1, FRAME);
        sw_vec3 tip = joint_at(r, 1, "tip");
        assert_vec3_near(tip, sw_vec3_along(start, direction, fminf(distance, 2)), 0.01);
        assert_near(glms_vec3_distance(tip, joint_at(r, 1, "spine")), 1, 0.001);
    }
}

TEST(placed_joints_land_where_they_are_put_in_any_order)
{
    rig r = open_rig();
    sw_snapshot_add_actor(r.now, &(sw_actor){1, "post", .position = {{9, 9, 9}},
                                             .rotation = sw_quat_facing(1, 0.5f)});
    sw_snapshot_add_joint_pose(r.now, &(sw_joint_pose){"spine", SW_JOINT_PLACE, {{1, 2, 3}}});
    sw_snapshot_add_joint_pose(r.now, &(sw_joint_pose){"root", SW_JOINT_PLACE, {{4, 5, 6}}});
    sw_animator_update(r.animator, NULL, r.now, 1, FRAME);
    assert_vec3_near(joint_at(r, 1, "root"), sw_v3(4, 5, 6), 1e-3);
    assert_vec3_near(joint_at(r, 1, "tip"), sw_v3(1, 3, 3), 1e-3);
}

TEST(a_body_that_goes_limp_eases_out_of_its_clip)
{
    rig r = open_rig();
    sw_vec3 tip = show(r, (sw_actor){0});
    sw_vec3 spine = joint_at(r, 1, "spine");
    sw_quat flat = glms_quat(-SW_PI / 2, 0, 0, 1);
    sw_snapshot_add_joint_pose(r.now, &(sw_joint_pose){"spine", SW_JOINT_PLACE, spine, flat});
    for (int frame = 0; frame < 15; frame++) {
        sw_animator_update(r.animator, NULL, r.now, 1, FRAME);
        assert_between(glms_vec3_distance(joint_at(r, 1, "tip"), tip), 0, 0.3);
        tip = joint_at(r, 1, "tip");
    }
    assert_vec3_near(tip, glms_vec3_add(spine, sw_v3(1, 0, 0)), 1e-3);
}

TEST(a_ray_through_a_pixel_projects_back_onto_it)
{
    sw_camera camera = {{{1, 2, 3}}, 0.7f, -0.3f, 0.2f, 1.2f};
    sw_vec2 size = {{640, 360}};
    sw_vec2 pixel;
    sw_vec3 ray = sw_camera_ray(&camera, size, (sw_vec2){{100, 300}});
    assert_true(sw_camera_project(&camera, size, sw_vec3_along(camera.position, ray, 9), &pixel));
    assert_near(pixel.x, 100, 0.01);
    assert_near(pixel.y, 300, 0.01);

    sw_vec3 behind_right = glms_vec3_sub(sw_vec3_right(0), sw_vec3_forward(0, 0));
    assert_false(sw_camera_project(&(sw_camera){0}, size, behind_right, &pixel));
    assert_true(pixel.x > size.x);
}

TEST_MAIN(RUN(actors_are_matched_by_id_and_new_ones_are_not_moved),
          RUN(a_shift_of_the_origin_is_not_movement), RUN(a_fade_takes_its_time_and_arrives),
          RUN(interrupted_fades_never_pop), RUN(the_upper_layer_and_the_aim_leave_the_legs_alone),
          RUN(layers_and_blends_fade_in_and_out_and_settle_on_the_pose_that_rules_work_out),
          RUN(a_morph_fades_with_its_clip_unless_a_value_holds_it),
          RUN(a_child_follows_its_parents_joint),
          RUN(a_limb_reaches_what_it_can_and_keeps_its_length),
          RUN(placed_joints_land_where_they_are_put_in_any_order),
          RUN(a_body_that_goes_limp_eases_out_of_its_clip),
          RUN(a_ray_through_a_pixel_projects_back_onto_it))
