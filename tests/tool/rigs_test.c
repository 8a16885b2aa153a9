/* Other people's humanoids, cooked by the tool: borrowed clips, layers, reaching and ragdolls. */
#include "support/test.h"

#include <stdlib.h>
#include <unistd.h>

#include <swarf/animation.h>
#include <swarf/content.h>
#include <swarf/pose.h>
#include <swarf/ragdoll.h>

#include "asset/anim/joints.h"
#include "asset/formats.h"

#define KNIGHT "models/kaykit/Knight.glb"
#define ROBOT "models/quaternius/robot.glb"
#define BLOCKY "models/kenney/character.glb"
#define RUNNER "models/ufbx/maya_kenney_character_7700_binary.fbx"
#define WALK "clips/walk.fbx"
#define OURS "content/models/player.glb"

#define WALK_PACE 1.2 /* legs' lengths a second, in that file */

enum {
    FRAMES = 80
};

static const float touching = 0.012f; /* metres from the floor, for a model 1.8 m tall */
static const float planted = 0.015f;  /* the same, as a share of the leg */

static const char *path_of(const char *name)
{
    return strcmp(name, OURS) == 0 ? test_source(name) : test_data(name);
}

/* Returns a model 1.8 m tall, with a clip of `lender` unless that is NULL. */
static const sw_model *cook(const char *name, const char *lender, const char *clip)
{
    static int serial;
    sw_arena *arena = test_arena();
    const char *stem = sw_arena_format(arena, "model%d", serial++);
    const char *loan =
        lender ? sw_arena_format(arena, "%s: \"%s\"", sw_json_quote(arena, path_of(lender)), clip)
               : "";
    test_write(sw_arena_format(arena, "%s.model.json", stem),
               sw_arena_format(arena, "{\"height\": 1.8, \"borrow\": {%s}}", loan));
    const char *link = test_scratch(sw_arena_format(arena, "%s%s", stem, strrchr(name, '.')));
    assert_int_equal(symlink(path_of(name), link), 0);
    sw_error error = {0};
    sw_content_desc desc = {.folder = test_scratch(""), .tool = test_build("bin/swarf")};
    test_catch_warnings();
    const sw_model *model = sw_content_model(sw_content_create(arena, &desc, NULL), stem, &error);
    test_warnings();
    assert_ok(model, &error);
    assert_non_null(model->humanoid);
    return model;
}

static sw_mat4 *pose_of(const sw_model *model, const sw_actor *actor)
{
    sw_mat4 *matrices = SW_ARRAY(test_arena(), sw_mat4, model->joint_count);
    sw_pose_actor(model, actor, matrices);
    return matrices;
}

static sw_vec3 place_of(const sw_model *model, const sw_mat4 *matrices, const char *role)
{
    return glms_vec3(matrices[sw_model_find_joint(model, role)].col[3]);
}

static sw_vec3 skin(const sw_model *model, const sw_mat4 *matrices, int index)
{
    const sw_model_vertex *vertex = &model->vertices[index];
    sw_vec3 sum = glms_vec3_zero();
    for (int slot = 0; slot < 4; slot++) {
        int joint = vertex->joints[slot];
        sw_vec3 bound = glms_mat4_mulv3(model->joints[joint].inverse_bind, vertex->position, 1);
        sum = sw_vec3_along(sum, glms_mat4_mulv3(matrices[joint], bound, 1),
                            (float)vertex->weights[slot] / UINT16_MAX);
    }
    return sum;
}

static bool is_below(const sw_model *model, int joint, sw_role role)
{
    int top = model->humanoid[role];
    return joint >= top && joint <= top + model->joints[top].descendants;
}

/* Returns the lowest vertex that hangs from a role, but not from an arm, which may hold a sword. */
static int lowest_vertex(const sw_model *model, const sw_mat4 *matrices, sw_role role)
{
    int lowest = -1;
    float least = INFINITY;
    for (int i = 0; i < model->mesh_count; i++) {
        sw_model_range range = model->meshes[i].lods[0];
        for (int k = range.first; k < range.first + range.count; k++) {
            int index = (int)model->indices[k];
            int joint = model->vertices[index].joints[0];
            bool counts = is_below(model, joint, role) &&
                          !is_below(model, joint, SW_ROLE_UPPER_ARM_L) &&
                          !is_below(model, joint, SW_ROLE_UPPER_ARM_R);
            float height = counts ? skin(model, matrices, index).y : INFINITY;
            lowest = height < least ? index : lowest;
            least = fminf(height, least);
        }
    }
    return lowest;
}

typedef struct gait {
    float lowest, highest; /* of the lower foot */
    float pace;            /* legs' lengths a second, of the body over the foot that is down */
    float slip;            /* how far that foot's speed strays, as a share of the body's */
} gait;

static int compare(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The moments of landing and of lifting off are outliers. */
static float median(float *numbers, int count)
{
    qsort(numbers, (size_t)count, sizeof *numbers, compare);
    return numbers[count / 2];
}

static float leg_of(const sw_model *model, const sw_mat4 *pose)
{
    sw_vec3 hip = place_of(model, pose, "thigh.L");
    sw_vec3 knee = model->humanoid[SW_ROLE_SHIN_L] < 0 ? hip : place_of(model, pose, "shin.L");
    return glms_vec3_distance(hip, knee) +
           glms_vec3_distance(knee, place_of(model, pose, "foot.L"));
}

static gait measure_gait(const sw_model *model, const char *name)
{
    float step = sw_model_find_clip(model, name)->seconds / FRAMES;
    float leg = leg_of(model, pose_of(model, &(sw_actor){0}));
    gait found = {INFINITY, -INFINITY};
    float speeds[FRAMES];
    int count = 0;
    const sw_mat4 *first = pose_of(model, &(sw_actor){.base = {name}});
    const sw_mat4 *now = first;
    for (int frame = 1; frame <= FRAMES; frame++) {
        const sw_mat4 *next = pose_of(model, &(sw_actor){.base = {name, step * (float)frame}});
        float height = INFINITY;
        float speed = INFINITY;
        for (int side = 0; side < 2; side++) {
            int vertex = lowest_vertex(model, now, SW_ROLE_THIGH_L + side);
            sw_vec3 from = skin(model, now, vertex);
            sw_vec3 to = skin(model, next, vertex);
            height = fminf(height, from.y);
            /* A foot that skims the floor on its way forwards is not the one that is down. */
            speed =
                fmaxf(from.y, to.y) < planted * leg ? fminf(speed, (to.z - from.z) / step) : speed;
        }
        found.lowest = fminf(found.lowest, height);
        found.highest = fmaxf(found.highest, height);
        speeds[count] = speed;
        count += !isinf(speed);
        now = next;
    }
    assert_true(count > FRAMES / 8);
    float usual = median(speeds, count);
    float travel = place_of(model, now, "hips").z - place_of(model, first, "hips").z;
    float speed = travel / (step * FRAMES) - usual;
    for (int i = 0; i < count; i++) {
        speeds[i] = fabsf(speeds[i] - usual);
    }
    found.pace = speed / leg;
    found.slip = median(speeds, count) / speed;
    print_message("%s: sole at %.1f to %.1f mm, %.2f legs a second, slips by %.1f%%\n", name,
                  1000 * found.lowest, 1000 * found.highest, found.pace, 100 * found.slip);
    return found;
}

/* The trunk and the crooks of the arms still face the front, and the legs' left sides the left. */
static void assert_untwisted(const sw_model *model, const char *name)
{
    const sw_mat4 *rest = pose_of(model, &(sw_actor){0});
    for (int frame = 0; frame < FRAMES; frame += 4) {
        float time = sw_model_find_clip(model, name)->seconds * (float)frame / FRAMES;
        const sw_mat4 *now = pose_of(model, &(sw_actor){.base = {name, time}});
        for (int role = 0; role < SW_ROLE_COUNT; role++) {
            int joint = model->humanoid[role];
            if (joint >= 0 && (role < SW_ROLE_FOREARM_L || role > SW_ROLE_HAND_R)) {
                sw_mat4 change = glms_mat4_mul(now[joint], glms_mat4_inv(rest[joint]));
                assert_between(role >= SW_ROLE_THIGH_L ? change.col[0].x : change.col[2].z,
                               role <= SW_ROLE_HEAD || role >= SW_ROLE_THIGH_L ? 0.75 : 0.1, 1.01);
            }
        }
    }
}

TEST(every_humanoid_walks_with_a_file_that_has_only_a_clip)
{
    static const char *const walkers[] = {KNIGHT, OURS, ROBOT, RUNNER, BLOCKY};
    for (int i = 0; i < SW_COUNT(walkers); i++) {
        const sw_model *model = cook(walkers[i], WALK, "walk");
        gait walk = measure_gait(model, "walk");
        assert_between(walk.lowest, -0.008, touching);
        assert_between(walk.highest, 0, 2 * touching);
        bool has_knees = model->humanoid[SW_ROLE_SHIN_L] >= 0;
        assert_near(walk.pace, WALK_PACE, has_knees ? 0.05 : 0.2);
        assert_between(walk.slip, 0, has_knees ? 0.08 : 0.25);
        if (strcmp(walkers[i], RUNNER) != 0) { /* which rests in mid-stride */
            assert_untwisted(model, "walk");
        }
    }
}

TEST(the_knight_and_our_robot_run_and_fall_with_each_others_clips)
{
    const sw_model *models[] = {cook(KNIGHT, OURS, "*"), cook(OURS, KNIGHT, "[RWD]*_A")};
    for (int i = 0; i < SW_COUNT(models); i++) {
        gait borrowed = measure_gait(models[i], i == 0 ? "run" : "Running_A");
        gait own = measure_gait(cook(i == 0 ? OURS : KNIGHT, NULL, NULL), "run");
        assert_between(borrowed.lowest, own.lowest, touching);
        assert_between(borrowed.slip, 0, own.slip + 0.1);
        assert_near(borrowed.pace / own.pace, 1, 0.1);

        const sw_mat4 *dead = pose_of(models[i], &(sw_actor){.base = {"die", 10}});
        assert_between(skin(models[i], dead, lowest_vertex(models[i], dead, SW_ROLE_HIPS)).y, -0.15,
                       0.03);
        assert_between(place_of(models[i], dead, "head").y, 0, 0.6);
    }
    assert_untwisted(models[1], "walk");
    gait walk = measure_gait(models[1], "walk");
    assert_between(walk.lowest, -0.008, touching);
    assert_between(walk.highest, 0, 2 * touching);
}

TEST(the_upper_body_aims_and_the_limbs_reach_on_any_rig)
{
    static const char *const rigs[] = {KNIGHT, ROBOT, RUNNER, BLOCKY};
    for (int i = 0; i < SW_COUNT(rigs); i++) {
        const sw_model *model = cook(rigs[i], OURS, "aim");
        const sw_mat4 *rest = pose_of(model, &(sw_actor){0});
        const sw_mat4 *aiming = pose_of(model, &(sw_actor){.upper = {"aim"}});
        const sw_mat4 *turned = pose_of(model, &(sw_actor){.upper = {"aim"}, .aim_yaw = SW_PI / 2});
        int grip = sw_model_find_joint(model, "grip.R");
        assert_between(aiming[grip].col[2].z, 0.9, 1.01);
        assert_between(aiming[grip].col[1].y, 0.9, 1.01);
        assert_between(turned[grip].col[2].x, 0.9, 1.01);
        assert_vec3_near(place_of(model, turned, "foot.L"), place_of(model, rest, "foot.L"), 1e-4);

        for (int limb = 0; limb < 2 && model->humanoid[SW_ROLE_SHIN_L] >= 0; limb++) {
            const char *end = limb ? "foot.L" : "hand.L";
            sw_mat4 *bent = pose_of(model, &(sw_actor){0});
            sw_vec3 goal =
                glms_vec3_lerp(place_of(model, rest, end),
                               place_of(model, rest, limb ? "thigh.L" : "upper_arm.L"), 0.3f);
            sw_joints_reach(model, bent, sw_model_find_joint(model, end), goal);
            assert_vec3_near(place_of(model, bent, end), goal, 1e-3);
        }
    }
}

static const sw_mat4 *drop(const sw_model *model, sw_vec3 push)
{
    sw_arena *arena = test_arena();
    sw_physics *physics = sw_physics_create(arena, &(sw_physics_desc){0}, NULL);
    sw_physics_add(physics, &(sw_body_desc){.shape = {SW_SHAPE_BOX, {{0, -1, 0}}, {{30, 1, 30}}}});
    sw_ragdolls *pool = sw_ragdolls_create(arena, &(sw_ragdolls_desc){physics}, NULL);
    sw_ragdoll body = sw_ragdolls_spawn(pool, &(sw_ragdoll_desc){model, {1, .base = {"idle"}}});
    assert_true(body.id);
    sw_physics_step(physics);
    assert_between(glms_vec3_norm(sw_ragdolls_hips(pool, body).velocity), 0, 1);
    sw_ragdolls_push(pool, body, push, sw_v3(0, 1.5f, 0));
    for (int tick = 0; tick < 600 && !sw_ragdolls_hips(pool, body).asleep; tick++) {
        sw_physics_step(physics);
    }
    assert_between(glms_vec3_norm(sw_ragdolls_hips(pool, body).velocity), 0, 0.05);
    sw_snapshot *seen = sw_snapshot_create(arena);
    sw_ragdolls_snapshot(pool, seen);
    sw_mat4 *matrices = pose_of(model, seen->actors);
    for (int i = 0; i < seen->joint_pose_count; i++) {
        const sw_joint_pose *pose = &seen->joint_poses[i];
        int joint = sw_model_find_joint(model, pose->joint);
        /* Its parent has been placed, so it is near its own place unless the body came apart. */
        assert_true(i == 0 ||
                    glms_vec3_distance(glms_vec3(matrices[joint].col[3]), pose->position) < 0.04f);
        sw_joints_place(model, matrices, joint, (sw_transform){pose->position, pose->rotation});
    }
    return matrices;
}

TEST(each_falls_as_a_ragdoll_and_lies_whole_on_the_floor)
{
    static const char *const rigs[] = {KNIGHT, ROBOT, RUNNER, BLOCKY};
    for (int i = 0; i < SW_COUNT(rigs); i++) {
        const sw_model *model = cook(rigs[i], NULL, NULL);
        const sw_mat4 *rest = pose_of(model, &(sw_actor){.base = {"idle"}});
        const sw_mat4 *fallen = drop(model, sw_v3(100, 50, i % 2 ? 300 : -300));
        assert_between(glms_vec3_norm(place_of(model, fallen, "hips")), 0.5, 8);
        assert_between(place_of(model, fallen, "head").y, 0, 0.7);
        assert_between(skin(model, fallen, lowest_vertex(model, fallen, SW_ROLE_HIPS)).y, -0.2,
                       0.06);
        assert_between(
            glms_vec3_distance(place_of(model, fallen, "foot.R"), place_of(model, fallen, "hips")),
            0,
            1.3 * glms_vec3_distance(place_of(model, rest, "foot.R"),
                                     place_of(model, rest, "hips")) +
                0.3);
    }
}

TEST_MAIN(RUN(every_humanoid_walks_with_a_file_that_has_only_a_clip),
          RUN(the_knight_and_our_robot_run_and_fall_with_each_others_clips),
          RUN(the_upper_body_aims_and_the_limbs_reach_on_any_rig),
          RUN(each_falls_as_a_ragdoll_and_lies_whole_on_the_floor))
