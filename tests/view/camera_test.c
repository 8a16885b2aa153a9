#include "support/test.h"

#include <swarf/camera.h>
#include <swarf/random.h>

#include "view/camera/rig.h"

#define FRAME (1.0f / 60)

static const sw_rig_desc shoulder = {.height = 1.7f, .shoulder = 0.8f, .distance = 4.5f};

static void add_box(sw_physics *physics, sw_vec3 at, sw_vec3 half_size, float yaw, uint32_t layer)
{
    sw_physics_add(physics, &(sw_body_desc){.shape.half_size = half_size,
                                            .transform = {at, sw_quat_facing(yaw, 0)},
                                            .layer = layer});
}

static sw_physics *ground(void)
{
    sw_physics *physics = sw_physics_create(test_arena(), &(sw_physics_desc){0}, NULL);
    add_box(physics, sw_v3(0, -1, 0), sw_v3(40, 1, 40), 0, SW_LAYER_LEVEL);
    return physics;
}

static bool touches(const sw_physics *physics, sw_vec3 point, float radius)
{
    sw_body body;
    return sw_physics_overlap(physics, point, radius, SW_LAYER_LEVEL, &body, 1) > 0;
}

/* How far the camera's middle ray passes from the point that rules aim from. */
static float aim_error(sw_camera camera, const sw_rig_frame *frame)
{
    sw_vec3 pivot = sw_vec3_along(sw_vec3_raise(frame->focus, shoulder.height),
                                  sw_vec3_right(frame->yaw), shoulder.shoulder);
    return glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(pivot, camera.position),
                                          sw_vec3_forward(camera.yaw, camera.pitch)));
}

TEST(the_shoulder_camera_never_enters_a_wall_or_the_ground)
{
    sw_physics *physics = ground();
    sw_random random = sw_random_seed(1);
    for (int i = 0; i < 70; i++) {
        sw_vec3 at = sw_random_ring(&random, 1.5f, 13);
        float length = sw_random_range(&random, 0.1f, 2);
        bool beam = i % 5 == 0;
        add_box(physics, sw_vec3_raise(at, beam ? 1.7f : 2),
                beam ? sw_v3(length, 0.1f, 1) : sw_v3(length, 2, 0.05f), (float)i, SW_LAYER_LEVEL);
    }
    sw_rig *rig = sw_rig_create(test_arena(), &shoulder);
    sw_rig_frame frame = {.seconds = FRAME, .walls = physics};
    int pulled_in = 0;
    float heading = 0;
    for (int step = 0; step < 12000; step++) {
        sw_vec3 next = sw_vec3_along(frame.focus, sw_vec3_forward(heading, 0), 0.12f);
        if (touches(physics, sw_vec3_raise(next, 0.7f), 0.3f) || glms_vec3_norm(next) > 12) {
            heading = sw_random_range(&random, 0, SW_TAU);
        } else {
            frame.focus = next;
        }
        frame.yaw += sw_random_range(&random, -0.3f, 0.4f);
        frame.pitch = 1.4f * sinf((float)step * 0.02f);
        sw_camera camera = sw_rig_update(rig, &frame);
        assert_false(touches(physics, camera.position, 0.18f));
        assert_true(camera.position.y > 0.18f);
        pulled_in += glms_vec3_distance(camera.position, frame.focus) < 3;
    }
    assert_true(pulled_in > 2000);
}

TEST(a_wall_behind_pulls_it_in_along_the_aim_and_a_fence_does_not)
{
    sw_physics *physics = ground();
    add_box(physics, sw_v3(0, 2, -1), sw_v3(9, 2, 0.1f), 0, SW_LAYER_FENCE);
    add_box(physics, sw_v3(0, 2, -3), sw_v3(9, 2, 0.1f), 0, SW_LAYER_LEVEL);
    sw_rig *rig = sw_rig_create(test_arena(), &shoulder);
    sw_rig_frame frame = {.seconds = FRAME, .yaw = 0.3f, .pitch = -0.2f, .walls = physics};
    sw_camera camera = sw_rig_update(rig, &frame);
    assert_between(camera.position.z, -2.7, -2.55);
    assert_near(aim_error(camera, &frame), 0, 1e-4);

    frame.focus.z = 10;
    float boom = 0;
    for (int i = 0; i < 120; i++) {
        camera = sw_rig_update(rig, &frame);
        assert_near(aim_error(camera, &frame), 0, 1e-4);
        assert_true(i == 0 || 10 - camera.position.z - boom < 0.2f);
        boom = 10 - camera.position.z;
    }
    assert_true(boom > 3.9f);
}

TEST(a_post_beside_the_line_of_sight_pulls_nothing_in)
{
    sw_physics *physics = ground();
    add_box(physics, sw_v3(-shoulder.shoulder - 0.2f, 2, -1), sw_v3(0.1f, 2, 0.1f), 0,
            SW_LAYER_LEVEL);
    sw_rig *rig = sw_rig_create(test_arena(), &shoulder);
    sw_rig_frame frame = {.seconds = FRAME, .walls = physics};
    assert_near(sw_rig_update(rig, &frame).position.z, -shoulder.distance, 1e-4);
    frame.focus.x = -0.2f;
    assert_between(sw_rig_update(rig, &frame).position.z, -0.7, -0.5);
}

TEST(the_first_person_camera_has_no_lag_and_its_bob_can_be_off)
{
    sw_preferences preferences = sw_preferences_default();
    for (int bob = 0; bob < 2; bob++) {
        preferences.head_bob = bob;
        sw_rig *rig =
            sw_rig_create(test_arena(), &(sw_rig_desc){SW_RIG_FIRST_PERSON, .bob = 0.05f});
        float furthest = 0;
        for (int i = 0; i < 120; i++) {
            sw_rig_frame frame = {FRAME, sw_v3(0, 0, 0.1f * (float)i), (float)i,
                                  .preferences = &preferences};
            sw_camera camera = sw_rig_update(rig, &frame);
            assert_near(camera.yaw, frame.yaw, 0);
            assert_near(camera.position.z, frame.focus.z, 0);
            furthest = fmaxf(furthest, fabsf(camera.position.y - 1.6f));
        }
        assert_near(furthest, bob ? 0.05 : 0, 0.003);
    }
}

static sw_vec3 follow_a_step(int rate)
{
    sw_rig_desc desc = {SW_RIG_FOLLOW, .distance = 10, .pitch = -1, .lag = {{0.5f, 0, 0}}};
    sw_rig *rig = sw_rig_create(test_arena(), &desc);
    sw_vec3 start = sw_rig_update(rig, &(sw_rig_frame){0}).position;
    sw_camera camera = {0};
    for (int i = 0; i < rate / 2; i++) {
        camera = sw_rig_update(rig, &(sw_rig_frame){1.0f / (float)rate, sw_v3(1, 0, 1)});
    }
    return glms_vec3_sub(camera.position, start);
}

TEST(a_follower_trails_alike_at_any_frame_rate)
{
    assert_vec3_near(follow_a_step(30), sw_v3(0.632f, 0, 1), 0.001);
    assert_vec3_near(follow_a_step(240), sw_v3(0.632f, 0, 1), 0.001);
}

static float first_shake(float trauma, float preference)
{
    sw_preferences preferences = sw_preferences_default();
    preferences.shake = preference;
    sw_rig *rig = sw_rig_create(test_arena(), &shoulder);
    sw_rig_shake(rig, trauma);
    sw_camera steady = sw_rig_update(rig, &(sw_rig_frame){.preferences = &preferences});
    sw_camera shaken = sw_rig_disturb(rig, steady);
    assert_vec3_near(shaken.position, steady.position, 0);
    sw_rig_update(rig, &(sw_rig_frame){.seconds = 1});
    assert_near(sw_rig_disturb(rig, steady).roll, 0, 0);
    return fabsf(shaken.yaw) + fabsf(shaken.pitch) + fabsf(shaken.roll);
}

TEST(shake_only_turns_goes_by_the_square_decays_and_can_be_off)
{
    assert_between(first_shake(1, 1), 0.01, 0.2);
    assert_near(first_shake(0.5f, 1), first_shake(1, 1) / 4, 1e-6);
    assert_near(first_shake(5, 1), first_shake(1, 1), 0);
    assert_near(first_shake(1, 0), 0, 0);
}

TEST(a_rising_shoulder_camera_looks_up_without_meeting_the_ground)
{
    sw_rig_desc desc = {.height = 2.2f, .distance = 5, .rise = 2};
    sw_rig_frame frame = {.walls = ground()};
    for (int degrees = -40; degrees <= 40; degrees += 10) {
        frame.pitch = glm_rad((float)degrees);
        sw_camera camera = sw_rig_update(sw_rig_create(test_arena(), &desc), &frame);
        sw_vec3 pivot = sw_vec3_along(camera.position, sw_vec3_forward(0, frame.pitch), 5);
        assert_near(pivot.y, 2.2f + 2 * fmaxf(sinf(frame.pitch), 0), 1e-3);
        assert_near(pivot.z, 0, 1e-3);
    }
}

TEST(a_camera_that_rests_against_a_wall_is_still_at_any_frame_rate)
{
    for (int posts = 0; posts < 2; posts++) {
        for (int rate = 30; rate <= 480; rate *= 2) {
            sw_physics *physics = ground();
            add_box(physics, sw_v3(0, 2, -4.6f), sw_v3(9, 2, 0.1f), 0, SW_LAYER_LEVEL);
            if (posts) {
                add_box(physics, sw_v3(-shoulder.shoulder - 0.2f, 2, -1), sw_v3(0.1f, 2, 0.1f), 0,
                        SW_LAYER_LEVEL);
            }
            sw_rig *rig = sw_rig_create(test_arena(), &shoulder);
            sw_rig_frame frame = {.seconds = 1 / (float)rate, .walls = physics};
            sw_vec3 rest = sw_rig_update(rig, &frame).position;
            assert_between(rest.z, -4.3, -4.1);
            for (int i = 0; i < rate; i++) {
                assert_vec3_near(sw_rig_update(rig, &frame).position, rest, 0.003);
            }
        }
    }
}

TEST_MAIN(RUN(a_rising_shoulder_camera_looks_up_without_meeting_the_ground),
          RUN(the_shoulder_camera_never_enters_a_wall_or_the_ground),
          RUN(a_wall_behind_pulls_it_in_along_the_aim_and_a_fence_does_not),
          RUN(a_post_beside_the_line_of_sight_pulls_nothing_in),
          RUN(the_first_person_camera_has_no_lag_and_its_bob_can_be_off),
          RUN(a_follower_trails_alike_at_any_frame_rate),
          RUN(shake_only_turns_goes_by_the_square_decays_and_can_be_off),
          RUN(a_camera_that_rests_against_a_wall_is_still_at_any_frame_rate))
