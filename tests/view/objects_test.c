/* A level's objects as a snapshot shows them: drawn once, casting shadows, and stopping the camera.
 */
#include "view/studio.h"

#include "support/cubes.h"
#include "view/stage/stage.h"
#include "view/toy.h"

/* The door is turned, and has a child. */
static const char LEVEL[] =
    "{'name': 'Door', 'mesh': 1, 'translation': [-2, 0.5, 0], 'rotation': [0, 0.7071068, 0, "
    "0.7071068],"
    " 'children': [1], 'extras': {'loose': 1}},"
    "{'name': 'Sign', 'mesh': 1, 'translation': [0, 1, 1], 'scale': [0.5, 0.5, 0.5], 'extras': "
    "{'loose': 1}},"
    "{'name': 'Floor', 'mesh': 0, 'translation': [0, -0.5, 0], 'scale': [20, 1, 20]}";

static sw_actor door_at(float x, float z)
{
    return (sw_actor){1,
                      "levels/hall",
                      .position = {{x, 0.5f, z}},
                      .rotation = sw_quat_facing(SW_PI / 2, 0),
                      .flags = SW_ACTOR_SOLID,
                      .object = "Door"};
}

static sw_image shoot_with(studio *set, const sw_actor *actor)
{
    studio_clear(set);
    set->snapshot->level = "levels/hall";
    if (actor) {
        sw_snapshot_add_actor(set->snapshot, actor);
    }
    return studio_shoot(set);
}

static bool is_red_at(const studio *set, const sw_image *picture, float x, float y)
{
    return studio_is(studio_color_at(set, picture, sw_v3(x, y, 0)), STUDIO_RED);
}

TEST(an_object_shows_once_where_its_actor_is_and_else_where_the_level_has_it)
{
    studio *set = studio_open(SW_QUALITY_LOW);
    cubes_cook("content/levels", LEVEL, -1);
    sw_image alone = shoot_with(set, NULL);
    assert_true(is_red_at(set, &alone, -2, 0.5f) && is_red_at(set, &alone, -1, 1.5f));

    sw_actor door = door_at(1, 0);
    sw_image moved = shoot_with(set, &door);
    assert_true(is_red_at(set, &moved, 1, 0.5f) && is_red_at(set, &moved, 2, 1.5f));
    assert_false(is_red_at(set, &moved, -2, 0.5f) || is_red_at(set, &moved, -1, 1.5f));

    door.transparency = 1;
    sw_image gone = shoot_with(set, &door);
    assert_int_equal(studio_count(&gone, STUDIO_RED), 0);
    sw_image back = shoot_with(set, NULL);
    assert_int_equal(studio_count(&back, STUDIO_RED), studio_count(&alone, STUDIO_RED));
}

TEST(a_level_that_is_left_is_whole_again_as_scenery)
{
    studio *set = studio_open(SW_QUALITY_LOW);
    cubes_cook("content/levels", LEVEL, -1);
    sw_actor door = door_at(1, 0);
    shoot_with(set, &door);
    studio_clear(set);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){2, "levels/hall", .flags = SW_ACTOR_SCENERY});
    sw_image picture = studio_shoot(set);
    assert_true(is_red_at(set, &picture, -2, 0.5f));
}

TEST(its_shadow_goes_with_it)
{
    studio *set = studio_open(SW_QUALITY_MEDIUM);
    cubes_cook("content/levels", LEVEL, -1);
    set->frame.camera = (sw_camera){sw_v3(0, 8, -4), .pitch = -1.1f};
    sw_actor door = door_at(2, 0);
    sw_image shadowed = shoot_with(set, &door);
    door.flags |= SW_ACTOR_NO_SHADOW;
    sw_image plain = shoot_with(set, &door);
    int darker[2] = {0};
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        bool at_old_place = i % STUDIO_WIDTH > STUDIO_WIDTH / 2;
        darker[at_old_place] += shadowed.pixels[4 * i + 1] < plain.pixels[4 * i + 1] * 0.8;
    }
    assert_between(darker[0], 30, 1000);
    assert_int_equal(darker[1], 0);
}

static float camera_distance(sw_stage *stage, const sw_actor *actor)
{
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    snapshot->level = "levels/hall";
    sw_snapshot_add_actor(snapshot, actor);
    sw_stage_update(stage, &(sw_stage_frame){.current = snapshot, .seconds = 10});
    return -sw_stage_camera(stage).position.z;
}

TEST(it_stops_the_camera_wherever_it_is)
{
    sw_view *view = sw_app_view(toy_start(""));
    cubes_cook("toy/levels", LEVEL, -1);
    sw_stage_desc desc = {.camera = {.height = 0.6f, .distance = 5}};
    sw_stage *stage = sw_stage_create(test_arena(), view, &desc, NULL);
    sw_actor door = door_at(0, -3);
    assert_between(camera_distance(stage, &door), 2, 2.4);
    door.position.z = -4;
    assert_between(camera_distance(stage, &door), 3, 3.4);
    door.transparency = 1;
    assert_near(camera_distance(stage, &door), 5, 0.01);
    door = door_at(3, -3);
    assert_near(camera_distance(stage, &door), 5, 0.01);
}

TEST(each_of_several_with_no_id_is_solid)
{
    sw_view *view = sw_app_view(toy_start(""));
    cubes_cook("toy/levels", LEVEL, -1);
    sw_stage_desc desc = {.camera = {.height = 0.6f, .distance = 5}};
    sw_stage *stage = sw_stage_create(test_arena(), view, &desc, NULL);
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    snapshot->level = "levels/hall";
    for (int i = -1; i <= 1; i++) {
        sw_actor door = door_at(4 * (float)i, -3);
        door.id = 0;
        sw_snapshot_add_actor(snapshot, &door);
    }
    sw_stage_update(
        stage, &(sw_stage_frame){
                   .previous = snapshot, .current = snapshot, .fraction = 0.25f, .seconds = 10});
    assert_between(-sw_stage_camera(stage).position.z, 2, 2.4);
}

TEST_MAIN(RUN(an_object_shows_once_where_its_actor_is_and_else_where_the_level_has_it),
          RUN(a_level_that_is_left_is_whole_again_as_scenery), RUN(its_shadow_goes_with_it),
          RUN(it_stops_the_camera_wherever_it_is), RUN(each_of_several_with_no_id_is_solid))
