/* Real models, cooked by the tool and walked by a fighter: feet, footsteps and root motion. */
#include "support/test.h"

#include <unistd.h>

#include <swarf/animation.h>
#include <swarf/fighter.h>

#define HERO "content/models/player.glb"
#define CLERK "content/models/brawl_clerk.glb"
#define BRAWLER "content/models/brawl_hero.glb"
#define KNIGHT "models/kaykit/Knight.glb"
#define ROBOT "models/quaternius/robot.glb"
#define WALK "clips/walk.fbx"

typedef struct field {
    sw_battle battle;
    sw_fighter walker;
    sw_intent intent;
    const char *warnings;
    sw_mat4 *matrices;
} field;

static void *create(sw_sim *sim, sw_error *error)
{
    field *game = SW_NEW(sw_sim_arena(sim), field);
    sw_fighter_desc desc = {"walker", .team = 1, .speed = 1, .clip_events = true};
    if (!sw_battle_open(&game->battle, sw_sim_arena(sim), &(sw_battle_desc){sim}, error)) {
        return NULL;
    }
    sw_shape ground = {.type = SW_SHAPE_BOX, .center.y = -1, .half_size = {{200, 1, 200}}};
    sw_physics_add(game->battle.physics, &(sw_body_desc){.type = SW_BODY_STATIC, .shape = ground});
    return sw_fighter_spawn(&game->walker, &game->battle, &desc, error) ? game : NULL;
}

static void tick(void *state, const sw_command *commands)
{
    (void)commands;
    field *game = state;
    sw_fighter_move(&game->walker, &game->intent);
    sw_battle_tick(&game->battle);
}

static void play(field *game, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        sw_sim_tick(game->battle.sim, &(sw_command){0});
    }
}

/* `json` is the file beside the model. */
static field *start(const char *model, const char *json)
{
    static const sw_mode mode = {"field", 1, create, tick};
    static int serial;
    sw_arena *arena = test_arena();
    const char *folder = sw_arena_format(arena, "content%d", serial++);
    test_write(sw_arena_format(arena, "%s/walker.model.json", folder), json);
    const char *path = strncmp(model, "content/", 8) == 0 ? test_source(model) : test_data(model);
    const char *link = sw_arena_format(arena, "%s/walker%s", folder, strrchr(model, '.'));
    assert_int_equal(symlink(path, test_scratch(link)), 0);
    sw_error error = {0};
    sw_content_desc desc = {.folder = test_scratch(folder), .tool = test_build("bin/swarf")};
    test_catch_warnings();
    sw_sim *sim =
        sw_sim_create(arena, &(sw_sim_desc){&mode, sw_content_create(arena, &desc, NULL)}, &error);
    const char *warnings = test_warnings();
    assert_ok(sim, &error);
    field *game = sw_sim_state(sim);
    game->warnings = warnings;
    game->matrices = SW_ARRAY(arena, sw_mat4, game->walker.model->joint_count);
    play(game, 10);
    return game;
}

static sw_vec3 joint_at(const field *game, const char *joint)
{
    sw_actor actor = sw_fighter_actor(&game->walker);
    sw_pose_actor(game->walker.model, &actor, game->matrices);
    sw_vec3 local =
        glms_vec3(game->matrices[sw_model_find_joint(game->walker.model, joint)].col[3]);
    return glms_vec3_add(actor.position, glms_quat_rotatev(actor.rotation, local));
}

/* Returns how fast the left foot moves over the ground while it passes back under the body, as a
 * share of the body's speed. */
static float measure_slip(field *game, float speed, float bearing)
{
    enum {
        TICKS = 200
    };
    sw_vec3 way = sw_vec3_forward(bearing, 0);
    game->intent.move = glms_vec3_scale(way, speed);
    play(game, 40);
    sw_vec3 feet[TICKS];
    float ahead[TICKS];
    float least = INFINITY;
    float most = -INFINITY;
    for (int i = 0; i < TICKS; i++) {
        play(game, 1);
        feet[i] = joint_at(game, "foot.L");
        ahead[i] = glms_vec3_dot(glms_vec3_sub(feet[i], game->walker.motor.position), way);
        least = fminf(least, ahead[i]);
        most = fmaxf(most, ahead[i]);
    }
    sw_vec3 slid = {0};
    int down = 0;
    for (int i = 1; i < TICKS; i++) {
        if (ahead[i] < ahead[i - 1] &&
            fabsf(ahead[i] + ahead[i - 1] - least - most) < 0.5f * (most - least)) {
            slid = glms_vec3_add(slid, sw_vec3_flat(glms_vec3_sub(feet[i], feet[i - 1])));
            down++;
        }
    }
    assert_true(down > 0);
    return glms_vec3_norm(slid) / ((float)down * speed * SW_TICK);
}

static void assert_planted(field *game, float slowest, float fastest, float most)
{
    float worst = 0;
    for (int i = 0; i < 24; i++) {
        float speed = glm_lerp(slowest, fastest, (float)(i % 3) / 2);
        float slip = measure_slip(game, speed, (float)(i % 8) * SW_TAU / 8);
        worst = fmaxf(worst, slip);
    }
    assert_between(worst, 0, most);
}

TEST(our_robots_feet_stay_planted_in_every_direction)
{
    assert_planted(start(HERO, "{}"), 2, 7, 0.02f);
    assert_planted(start(CLERK, "{}"), 1, 4, 0.03f);
}

TEST(so_do_those_of_other_peoples)
{
    assert_planted(start(KNIGHT, "{}"), 0.6f, 4, 0.3f);
    assert_planted(start(ROBOT, "{\"height\": 1.8}"), 1, 3, 0.1f);
}

/* A clip that started on the other foot, or at another phase, would throw the foot a stride. */
TEST(from_a_walk_to_a_run_and_round_no_foot_jumps_and_no_step_is_lost)
{
    field *game = start(CLERK, "{}");
    game->intent.move = sw_v3(0, 0, 1);
    play(game, 20);
    uint64_t steps = (uint64_t)sw_sim_count(game->battle.sim, "step");
    float strides = game->walker.legs.time;
    sw_vec3 last = glms_vec3_sub(joint_at(game, "foot.L"), game->walker.motor.position);
    for (int i = 0; i < 600; i++) {
        float speed = i / 47 % 2 ? 5 : 1.2f;
        game->intent.move = glms_vec3_scale(sw_vec3_forward((float)i * 0.02f, 0), speed);
        float before = game->walker.legs.time;
        play(game, 1);
        sw_vec3 foot = glms_vec3_sub(joint_at(game, "foot.L"), game->walker.motor.position);
        assert_between(game->walker.legs.time - before, 0.01, 0.15);
        assert_between(glms_vec3_distance(foot, last), 0, 0.25);
        last = foot;
    }
    assert_near((uint64_t)sw_sim_count(game->battle.sim, "step") - steps,
                2 * (game->walker.legs.time - strides), 1);
}

TEST(a_walk_that_travels_is_played_in_place_at_its_own_speed)
{
    const char *loan = sw_arena_format(
        test_arena(), "{\"borrow\": {%s: \"walk\"}, \"blends\": {\"gait\": \"walk\"}}",
        sw_json_quote(test_arena(), test_data(WALK)));
    field *game = start(HERO, loan);
    assert_between(measure_slip(game, 1, 0), 0, 0.15);
    for (int i = 0; i < 100; i++) {
        play(game, 1);
        assert_between(sw_vec3_ground_distance(joint_at(game, "hips"), game->walker.motor.position),
                       0, 0.15);
    }
}

TEST(root_motion_moves_the_fighter_as_the_clip_moved_and_stops_at_walls)
{
    field *plain = start(BRAWLER, "{}");
    field *game = start(
        BRAWLER,
        "{\"clips\": {\"dodge\": {\"root_motion\": \"travel\", \"events\": {\"tuck\": 0.1}}}}");
    plain->walker.yaw = game->walker.yaw = 1;
    plain->walker.act = game->walker.act = (sw_act){1, 0.5f, "dodge", .root_motion = 1};
    int tucks = 0;
    for (int i = 0; i < 30; i++) {
        play(plain, 1);
        play(game, 1);
        assert_vec3_near(joint_at(game, "hand.R"), joint_at(plain, "hand.R"), 0.005);
        tucks += sw_fighter_passes_event(&game->walker, "tuck");
    }
    assert_true(tucks == 1 && sw_sim_count(game->battle.sim, "tuck") == 1);
    assert_vec3_near(sw_vec3_flat(plain->walker.motor.position), sw_v3(0, 0, 0), 1e-3);
    assert_vec3_near(sw_vec3_flat(game->walker.motor.position),
                     glms_vec3_scale(sw_vec3_forward(1, 0), 3.65f), 0.01);

    sw_shape wall = {.type = SW_SHAPE_BOX, .center.z = 3, .half_size = {{9, 9, 1}}};
    sw_fighter_place(&game->walker, sw_v3(0, 0, 0), 0);
    sw_physics_add(game->battle.physics, &(sw_body_desc){.type = SW_BODY_STATIC, .shape = wall});
    game->walker.act = (sw_act){1, 0.5f, "dodge", .root_motion = 1};
    play(game, 30);
    assert_near(game->walker.motor.position.z, 2 - game->walker.desc.radius, 0.05);
}

TEST(a_turn_in_a_clip_turns_the_fighter_and_leaves_the_picture_as_it_was)
{
    field *plain = start(BRAWLER, "{}");
    field *game = start(BRAWLER, "{\"clips\": {\"whirl\": {\"root_motion\": \"turn\"}}}");
    plain->walker.act = game->walker.act = (sw_act){1, 0.7f, "whirl", .root_motion = 1};
    float turned = 0;
    for (int i = 0; i < 42; i++) {
        float yaw = game->walker.yaw;
        play(plain, 1);
        play(game, 1);
        turned += sw_angle_wrap(game->walker.yaw - yaw);
        assert_vec3_near(joint_at(game, "foot.R"), joint_at(plain, "foot.R"), 0.01);
    }
    assert_between(fabsf(turned), 6, 13);
}

TEST(a_flinch_moves_the_upper_body_and_not_the_feet)
{
    field *calm = start(HERO, "{}");
    field *game = start(HERO, "{}");
    calm->intent.move = game->intent.move = sw_v3(3, 0, 3);
    sw_fighter_hit(&game->walker, &(sw_hit){sw_target_of_entity(game->walker.entity), .damage = 5});
    for (int round = 0; round < 2; round++) {
        play(calm, round ? 30 : 5);
        play(game, round ? 30 : 5);
        assert_vec3_near(joint_at(game, "foot.L"), joint_at(calm, "foot.L"), 0);
        assert_between(glms_vec3_distance(joint_at(game, "head"), joint_at(calm, "head")),
                       round ? 0 : 0.05, round ? 0 : 1);
    }
}

TEST(what_cannot_be_done_with_a_clip_is_said)
{
    field *game = start(HERO, "{\"blends\": {\"creep\": [\"run\", \"rum\", \"aim\", \"fall\"]},\n"
                              " \"clips\": {\"aim\": {\"root_motion\": \"travel\"}, \"fall\": "
                              "{\"velocity\": [0, 0, 2]}}}");
    assert_contains(game->warnings, "there is no clip \"rum\"; the nearest is \"run\"");
    assert_contains(game->warnings, "\"aim\" is left out");
    assert_contains(game->warnings, "walker.model.json:2: clips.aim: has no root motion");
    assert_int_equal(sw_model_find_blend(game->walker.model, "creep")->clip_count, 2);
}

TEST(an_act_that_lacks_its_event_or_root_motion_says_so)
{
    field *game = start(BRAWLER, "{\"clips\": {\"whirl\": {\"events\": {\"spin\": 0.1}}}}");
    game->walker.act = (sw_act){1, 0.5f, "dodge", .root_motion = 1};
    test_catch_warnings();
    play(game, 1);
    sw_fighter_passes_event(&game->walker, "spin");
    sw_fighter_passes_event(&game->walker, "tuck");
    const char *said = test_warnings();
    assert_non_null(strstr(said, "no root motion"));
    assert_non_null(strstr(said, "no event \"tuck\""));
    assert_null(strstr(said, "spin"));
}

TEST_MAIN(RUN(our_robots_feet_stay_planted_in_every_direction), RUN(so_do_those_of_other_peoples),
          RUN(from_a_walk_to_a_run_and_round_no_foot_jumps_and_no_step_is_lost),
          RUN(a_walk_that_travels_is_played_in_place_at_its_own_speed),
          RUN(root_motion_moves_the_fighter_as_the_clip_moved_and_stops_at_walls),
          RUN(a_turn_in_a_clip_turns_the_fighter_and_leaves_the_picture_as_it_was),
          RUN(a_flinch_moves_the_upper_body_and_not_the_feet),
          RUN(what_cannot_be_done_with_a_clip_is_said),
          RUN(an_act_that_lacks_its_event_or_root_motion_says_so))
