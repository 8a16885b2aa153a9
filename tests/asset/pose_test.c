#include "support/test.h"

#include <swarf/pose.h>

#include "asset/formats.h"
#include "asset/sample.h"

enum {
    BASE,
    ARM,
    SPARE,
    JOINTS
};

static sw_vec3 tip(const sw_model *model, const sw_local *pose)
{
    sw_mat4 palette[JOINTS];
    sw_pose_matrices(model, pose, palette);
    sw_pose_palette(model, palette, palette);
    return sw_pose_skin(&model->vertices[1], palette);
}

static sw_vec3 tip_at(const sw_model *model, float time, bool loop)
{
    sw_local pose[JOINTS];
    sw_pose_sample(model, model->clips, time, loop, pose);
    return tip(model, pose);
}

TEST(a_child_follows_its_parent)
{
    const sw_model *model = sample_model(test_arena());
    assert_vec3_near(tip_at(model, 0, false), sw_v3(2, 0, 0), 1e-6);
    assert_vec3_near(tip_at(model, 0.5f, false), sw_v3(sqrtf(2), 0, -sqrtf(2)), 1e-6);
    assert_vec3_near(tip_at(model, 1, false), sw_v3(0, 0, -2), 1e-6);
}

TEST(time_wraps_or_holds)
{
    const sw_model *model = sample_model(test_arena());
    assert_vec3_near(tip_at(model, 9, false), tip_at(model, 1, false), 0);
    assert_vec3_near(tip_at(model, INFINITY, false), tip_at(model, 1, false), 0);
    assert_vec3_near(tip_at(model, -9, false), tip_at(model, 0, false), 0);
    assert_vec3_near(tip_at(model, 3.25f, true), tip_at(model, 0.25f, false), 0);
    assert_vec3_near(tip_at(model, -0.75f, true), tip_at(model, 0.25f, false), 0);
    assert_vec3_near(tip_at(model, NAN, true), tip_at(model, 0, false), 0);
}

TEST(two_keys_at_one_time_make_a_step)
{
    const sw_model *model = sample_model(test_arena());
    assert_near(sw_pose_joint_matrix(model, model->clips, 0.499f, false, SPARE).m31, 0, 0);
    assert_near(sw_pose_joint_matrix(model, model->clips, 0.5f, false, SPARE).m31, 1, 0);
}

TEST(a_blend_takes_the_short_way)
{
    const sw_model *model = sample_model(test_arena());
    sw_local pose[JOINTS];
    sw_local end[JOINTS];
    sw_pose_rest(model, pose);
    sw_pose_sample(model, model->clips, 1, false, end);
    glm_vec4_negate(end[BASE].rotation.raw);
    sw_pose_blend(model, pose, end, 0.5f);
    assert_vec3_near(tip(model, pose), tip_at(model, 0.5f, false), 1e-6);
    assert_near(pose[SPARE].position.y, 0.5, 0);
}

TEST(a_layer_leaves_other_joints_alone)
{
    const sw_model *model = sample_model(test_arena());
    sw_local pose[JOINTS];
    sw_local end[JOINTS];
    sw_pose_rest(model, pose);
    sw_pose_sample(model, model->clips, 1, false, end);
    end[ARM].position.x = 2;
    sw_pose_blend_below(model, pose, end, 1, BASE);
    assert_vec3_near(tip(model, pose), sw_v3(0, 0, -3), 1e-5);
    assert_near(pose[SPARE].position.y, 0, 0);
}

TEST(one_joint_alone_agrees_with_the_whole_pose)
{
    const sw_model *model = sample_model(test_arena());
    sw_transform arm =
        sw_pose_transform(sw_pose_joint_matrix(model, model->clips, 0.3f, false, ARM));
    sw_vec3 end = glms_vec3_add(arm.position, glms_quat_rotatev(arm.rotation, sw_v3(1, 0, 0)));
    assert_vec3_near(end, tip_at(model, 0.3f, false), 1e-6);
}

TEST_MAIN(RUN(a_child_follows_its_parent), RUN(time_wraps_or_holds),
          RUN(two_keys_at_one_time_make_a_step), RUN(a_blend_takes_the_short_way),
          RUN(a_layer_leaves_other_joints_alone), RUN(one_joint_alone_agrees_with_the_whole_pose))
