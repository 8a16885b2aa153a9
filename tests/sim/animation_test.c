/* Events, root motion, layers, blends and morphs' weights, on a model of three joints in a row. */
#include "support/test.h"

#include <swarf/animation.h>
#include <swarf/command.h>
#include <swarf/random.h>

#define FLOATS(...) \
    sw_arena_copy(test_arena(), (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}))

enum {
    ROOT,
    SPINE,
    TIP
};

static sw_model *make_model(void)
{
    static const char *const names[] = {"root", "spine", "tip"};
    static sw_model_morph morphs[] = {{"smile"}, {"blink", 0.25f}};
    sw_model *model = SW_NEW(test_arena(), sw_model);
    *model = (sw_model){.joints = SW_ARRAY(test_arena(), sw_model_joint, 3),
                        .joint_count = 3,
                        .clips = SW_ARRAY(test_arena(), sw_model_clip, 8),
                        .morphs = morphs,
                        .morph_count = 2};
    for (int i = 0; i < 3; i++) {
        model->joints[i] = (sw_model_joint){
            names[i], i - 1, 2 - i, {glms_quat_identity(), sw_v3(0, i > 0, 0), glms_vec3_one()}};
    }
    return model;
}

static sw_model_clip *add_clip(sw_model *model, const char *name, float seconds)
{
    sw_model_clip *clip = &model->clips[model->clip_count++];
    *clip = (sw_model_clip){name, seconds, SW_ARRAY(test_arena(), sw_model_track, 3),
                            .morph_tracks = SW_ARRAY(test_arena(), sw_model_track, 2)};
    return clip;
}

/* Its two keys are at the ends of the clip. */
static void add_track(sw_model_clip *clip, int joint, sw_model_channel channel, float *values)
{
    sw_model_track track = {joint, channel, 2, FLOATS(0, clip->seconds), values};
    if (channel == SW_CHANNEL_WEIGHT) {
        clip->morph_tracks[clip->morph_track_count++] = track;
    } else {
        clip->tracks[clip->track_count++] = track;
    }
}

static sw_vec3 joint_at(const sw_model *model, sw_actor actor, int joint)
{
    sw_mat4 matrices[3];
    sw_pose_actor(model, &actor, matrices);
    return glms_vec3(matrices[joint].col[3]);
}

static sw_model *make_drum(void)
{
    static sw_model_event events[] = {{"a", 0}, {"b", 0.25f}, {"c", 0.25f}, {"d", 0.7f}};
    sw_model *model = make_model();
    sw_model_clip *clip = add_clip(model, "beat", 0.7f);
    clip->events = events;
    clip->event_count = SW_COUNT(events);
    return model;
}

/* Plays from the start until `end`, and returns the events as one word. */
static const char *listen(const sw_model *model, bool loop, float rate, float end)
{
    char *heard = SW_ARRAY(test_arena(), char, 100);
    sw_playback now = {"beat", .loop = loop};
    for (int count = 0; now.time != end;) {
        sw_playback before = now;
        now.time = sw_float_approach(now.time, end, rate * SW_TICK);
        sw_clip_events events = sw_playback_events(model, &before, &now);
        for (const char *name; (name = sw_clip_events_next(&events));) {
            heard[count++] = name[0];
        }
    }
    return heard;
}

TEST(each_event_comes_once_and_in_order_at_any_rate)
{
    static const float rates[] = {0.1f, 1, 1.5f, 3, 15, 42, 100, 1000};
    const sw_model *model = make_drum();
    for (int i = 0; i < SW_COUNT(rates); i++) {
        assert_string_equal(listen(model, true, rates[i], 2.2f), "abcdabcdabcda");
        assert_string_equal(listen(model, true, rates[i], -1.3f), "dcbadcb");
        assert_string_equal(listen(model, false, rates[i], 0.7f), "abcd");
        assert_string_equal(listen(model, false, rates[i], 3), "abcd");
    }
}

TEST(nothing_is_passed_by_a_change_of_clip_a_new_start_or_a_wild_time)
{
    const sw_model *model = make_drum();
    sw_playback middle = {"beat", 0.5f};
    assert_true(sw_playback_passes(model, &(sw_playback){"beat", 0.2f}, &middle, "c"));
    assert_false(sw_playback_passes(model, &(sw_playback){"beat", 0.2f}, &middle, "a"));
    assert_false(sw_playback_passes(model, &(sw_playback){"other"}, &middle, "c"));
    assert_false(sw_playback_passes(model, &middle, &(sw_playback){"beat"}, "c"));
    assert_false(sw_playback_passes(NULL, &(sw_playback){"beat"}, &middle, "c"));
    assert_false(sw_playback_passes(model, &middle, &(sw_playback){"beat", NAN, true}, "c"));
    assert_false(sw_playback_passes(model, &middle, &(sw_playback){"beat", 1e6f, true}, "e"));
}

TEST(root_motion_adds_up_to_the_same_path_at_any_rate)
{
    /* Each loop goes 2 m ahead while it turns a right angle to the left. */
    sw_model *model = make_model();
    add_clip(model, "corner", 0.5f)->root_motion = (sw_model_track){
        0, SW_CHANNEL_ROOT, 2, FLOATS(0, 0.5f), FLOATS(0, 0, 0, 0, 0, 0, 2, SW_PI / 2)};
    static const float rates[] = {0.3f, 1, 7, 70};
    for (int i = 0; i < 2 * SW_COUNT(rates); i++) {
        float end = i % 2 ? -0.5f : 1.25f;
        sw_vec3 place = {0};
        float yaw = 0;
        for (sw_playback now = {"corner", .loop = true}; now.time != end;) {
            sw_playback before = now;
            now.time = sw_float_approach(now.time, end, rates[i / 2] * SW_TICK);
            sw_root_motion motion = sw_playback_root_motion(model, &before, &now);
            place = glms_vec3_add(place, glms_quat_rotatev(sw_quat_facing(yaw, 0), motion.step));
            yaw += motion.yaw;
        }
        assert_vec3_near(place, i % 2 ? sw_v3(2, 0, 0) : sw_v3(2, 0, 1), 1e-3);
        assert_near(yaw, end * SW_PI, 1e-3);
    }
}

TEST(a_layer_keeps_to_its_joints_and_its_weight)
{
    sw_model *model = make_model();
    add_track(add_clip(model, "left", 1), ROOT, SW_CHANNEL_POSITION, FLOATS(1, 0, 0, 1, 0, 0));
    sw_model_clip *apart = add_clip(model, "apart", 1);
    add_track(apart, ROOT, SW_CHANNEL_POSITION, FLOATS(0, 0, 8, 0, 0, 8));
    add_track(apart, TIP, SW_CHANNEL_POSITION, FLOATS(0, 5, 0, 0, 5, 0));
    sw_actor actor = {.base = {"left"}, .layers = {{{"apart"}, "tip", 0.25f}}};
    assert_vec3_near(joint_at(model, actor, TIP), sw_v3(1, 3, 0), 1e-5);
    actor.layers[2] = (sw_clip_layer){{"apart"}, .weight = 0.5f};
    assert_vec3_near(joint_at(model, actor, TIP), sw_v3(0.5f, 4.5f, 4), 1e-5);
    actor.layers[2].joint = "no such joint";
    assert_vec3_near(joint_at(model, actor, TIP), sw_v3(1, 3, 0), 1e-5);
}

TEST(an_additive_layer_adds_only_the_change_from_its_first_frame)
{
    const float half = sqrtf(0.5f);
    sw_model *model = make_model();
    add_track(add_clip(model, "bow", 1), SPINE, SW_CHANNEL_ROTATION,
              FLOATS(half, 0, 0, half, half, 0, 0, half));
    sw_model_clip *nod = add_clip(model, "nod", 1);
    add_track(nod, ROOT, SW_CHANNEL_POSITION, FLOATS(7, 0, 0, 9, 0, 0));
    add_track(nod, SPINE, SW_CHANNEL_ROTATION, FLOATS(-half, 0, 0, half, 0, 0, 0, 1));
    sw_actor actor = {.base = {"bow"}, .layers = {{{"nod"}, .additive = true}}};
    assert_vec3_near(joint_at(model, actor, TIP), sw_v3(0, 1, 1), 1e-5);
    actor.layers[0].playback.time = 1;
    assert_vec3_near(joint_at(model, actor, TIP), sw_v3(2, 0, 0), 1e-5);
    actor.layers[0].weight = 0.5f;
    assert_vec3_near(joint_at(model, actor, TIP), sw_v3(1, 1 - half, half), 1e-5);
}

TEST(a_clip_of_morphs_plays_over_another_and_leaves_the_rest_alone)
{
    sw_model *model = make_model();
    sw_model_clip *grin = add_clip(model, "grin", 1);
    add_track(grin, ROOT, SW_CHANNEL_POSITION, FLOATS(1, 0, 0, 1, 0, 0));
    add_track(grin, 0, SW_CHANNEL_WEIGHT, FLOATS(0, 1));
    add_track(add_clip(model, "blink", 1), 1, SW_CHANNEL_WEIGHT, FLOATS(0.5f, 1));
    sw_actor actor = {.base = {"grin", 0.4f}};
    float weights[2];
    sw_pose_morphs(model, &actor, weights);
    assert_near(weights[0], 0.4, 1e-6);
    assert_near(weights[1], 0.25, 1e-6);

    actor.layers[0] = (sw_clip_layer){{"blink", 1}, .weight = 0.5f};
    actor.layers[1] = (sw_clip_layer){{"blink", 0.2f}, .additive = true};
    sw_pose_morphs(model, &actor, weights);
    assert_near(weights[0], 0.4, 1e-6);
    assert_near(weights[1], 0.625 + 0.1, 1e-6);
    assert_vec3_near(joint_at(model, actor, ROOT), sw_v3(1, 0, 0), 1e-6);
}

/* A foot, which is the root, goes back at the clip's velocity and is at the origin at `contact`. */
static void add_gait(sw_model *model, sw_vec3 velocity, float seconds, float contact)
{
    sw_model_clip *clip =
        add_clip(model, sw_arena_format(test_arena(), "%d", model->clip_count), seconds);
    sw_vec3 from = glms_vec3_scale(velocity, contact);
    sw_vec3 to = glms_vec3_scale(velocity, contact - seconds);
    add_track(clip, ROOT, SW_CHANNEL_POSITION, FLOATS(from.x, 0, from.z, to.x, 0, to.z));
    clip->velocity = velocity;
    clip->contact = contact;
    clip->cycles = 1;
}

TEST(any_set_of_gaits_keeps_a_foot_planted_at_any_speed_and_bearing)
{
    static int clips[] = {0, 1, 2, 3, 4, 5};
    sw_model *model = make_model();
    add_gait(model, sw_v3(0, 0, 6), 0.5f, 0.3f);
    add_gait(model, sw_v3(0.05f, 0, 1.5f), 1.2f, 0.4f);
    add_gait(model, sw_v3(0, 0, -3), 0.7f, 0.5f);
    add_gait(model, sw_v3(4, 0, 0), 0.6f, 0.2f);
    add_gait(model, sw_v3(-1, 0, 0), 0.9f, 0.6f);
    add_gait(model, sw_v3(-3, 0, 3), 0.4f, 0.2f);
    sw_model_blend blend = {"gait", clips};
    model->blends = &blend;
    model->blend_count = 1;
    sw_random random = sw_random_seed(5);
    for (int round = 0; round < 1200; round++) {
        blend.clip_count = 1 + round % SW_COUNT(clips);
        float speed = sw_random_range(&random, 0.3f, 8);
        float bearing = sw_random_range(&random, -SW_PI, SW_PI);
        sw_actor actor = {.base = {"gait"}};
        float turn = sw_playback_travel(&actor.base, model, "gait", speed, bearing);
        sw_vec3 foot = glms_quat_rotatev(sw_quat_facing(turn, 0), joint_at(model, actor, ROOT));
        float slip =
            glms_vec3_norm(sw_vec3_along(foot, sw_vec3_forward(bearing, 0), speed * SW_TICK));
        /* Only where opposite gaits, with none between them, give way to each other. */
        assert_true(slip < 1e-4f || (blend.clip_count < 4 && fabsf(fabsf(bearing) - 1.96f) < 0.2f));
        assert_between(fabsf(turn), 0, blend.clip_count < 4 ? 2 : 1);
    }
}

TEST_MAIN(RUN(each_event_comes_once_and_in_order_at_any_rate),
          RUN(nothing_is_passed_by_a_change_of_clip_a_new_start_or_a_wild_time),
          RUN(root_motion_adds_up_to_the_same_path_at_any_rate),
          RUN(a_layer_keeps_to_its_joints_and_its_weight),
          RUN(an_additive_layer_adds_only_the_change_from_its_first_frame),
          RUN(a_clip_of_morphs_plays_over_another_and_leaves_the_rest_alone),
          RUN(any_set_of_gaits_keeps_a_foot_planted_at_any_speed_and_bearing))
