#include "sim/dummy.h"

#include "support/test.h"

enum {
    JOINTS = SW_RAGDOLL_PARTS
};

const dummy_bone DUMMY_BONES[JOINTS] = {
    {"hips", -1, 10, 0, 0.95f, 0.15f},
    {"spine", 0, 5, 0, 1.1f, 0.4f},
    {"head", 1, 0, 0, 1.5f, 0.3f},
    {"upper_arm.L", 1, 1, 0.3f, 1.45f, -0.3f},
    {"forearm.L", 3, 0, 0.3f, 1.15f, -0.35f},
    {"upper_arm.R", 1, 1, -0.3f, 1.45f, -0.3f},
    {"forearm.R", 5, 0, -0.3f, 1.15f, -0.35f},
    {"thigh.L", 0, 1, 0.12f, 0.9f, -0.45f},
    {"shin.L", 7, 0, 0.12f, 0.45f, -0.45f},
    {"thigh.R", 0, 1, -0.12f, 0.9f, -0.45f},
    {"shin.R", 9, 0, -0.12f, 0.45f, -0.45f},
};

sw_vec3 dummy_rest(int joint)
{
    return joint < 0 ? sw_v3(0, 0, 0) : sw_v3(DUMMY_BONES[joint].x, DUMMY_BONES[joint].y, 0);
}

sw_model *dummy_model(void)
{
    sw_model *model = SW_NEW(test_arena(), sw_model);
    *model =
        (sw_model){"models/dummy", .joints = SW_ARRAY(test_arena(), sw_model_joint, JOINTS), JOINTS,
                   .vertices = SW_ARRAY(test_arena(), sw_model_vertex, 2 * JOINTS), 2 * JOINTS};
    for (int i = 0; i < JOINTS; i++) {
        sw_quat none = glms_quat_identity();
        sw_local rest = {
            none, glms_vec3_sub(dummy_rest(i), dummy_rest(DUMMY_BONES[i].parent)), {{1, 1, 1}}};
        model->joints[i] = (sw_model_joint){
            DUMMY_BONES[i].name, DUMMY_BONES[i].parent, DUMMY_BONES[i].descendants, rest,
            sw_mat4_compose(glms_vec3_negate(dummy_rest(i)), none, rest.scale)};
        float width = i < 2 ? 0.18f : 0.08f;
        const sw_vec3 corners[] = {{{-width, 0, -0.1f}}, {{width, DUMMY_BONES[i].length, 0.1f}}};
        for (int k = 0; k < 2; k++) {
            model->vertices[2 * i + k] = (sw_model_vertex){glms_vec3_add(dummy_rest(i), corners[k]),
                                                           .joints = {i}, .weights = {UINT16_MAX}};
        }
    }
    return model;
}
