/* What an actor looks like: poses, tints, outlines, silhouettes and the first-person layer. */
#include "view/studio.h"

#include "view/devices.h"

static const sw_color green = {0, 1, 0, 1};

static studio *open_with_post(sw_quality quality)
{
    studio *set = studio_open(quality);
    studio_save("models/post", studio_post());
    studio_save_box("levels/wall", sw_v3(-9, -9, -2), sw_v3(9, 9, -1.9f), STUDIO_BLUE);
    return set;
}

static sw_image shoot_post(studio *set, sw_actor actor)
{
    actor.model = "models/post";
    set->snapshot->actor_count = 0;
    sw_snapshot_add_actor(set->snapshot, &actor);
    return studio_shoot(set);
}

TEST(an_actor_shows_in_its_pose_and_its_colours)
{
    studio *set = open_with_post(SW_QUALITY_LOW);
    sw_vec3 left = sw_v3(1, 1, 0);
    sw_image picture = shoot_post(set, (sw_actor){.base = {"left"}});
    assert_true(studio_is(studio_color_at(set, &picture, left), STUDIO_RED));
    assert_false(studio_is(studio_color_at(set, &picture, sw_v3(0, 1, 0)), STUDIO_RED));
    float solid = studio_color_at(set, &picture, left).x;

    picture = shoot_post(set, (sw_actor){.base = {"left"}, .tint = green});
    assert_true(studio_is(studio_color_at(set, &picture, left), STUDIO_GREEN));
    picture = shoot_post(set, (sw_actor){.base = {"left"}, .glow = green});
    assert_true(studio_is(studio_color_at(set, &picture, left), sw_v3(1, 1, 0)));
    picture = shoot_post(set, (sw_actor){.base = {"left"}, .transparency = 0.5f});
    assert_near(studio_color_at(set, &picture, left).x, solid / 2, 0.03);
    picture = shoot_post(set, (sw_actor){.base = {"left"}, .scale = {{-1, 1, 1}}});
    assert_true(studio_is(studio_color_at(set, &picture, sw_v3(-1, 1, 0)), STUDIO_RED));
}

TEST(an_actor_shrinks_to_nothing_with_its_outline)
{
    for (sw_quality quality = SW_QUALITY_LOW; quality <= SW_QUALITY_HIGH; quality++) {
        studio *set = open_with_post(quality);
        int last = STUDIO_WIDTH * STUDIO_HEIGHT;
        for (int i = 4; i >= 0; i--) {
            sw_vec3 scale = glms_vec3_fill(sw_nonzero((float)i / 4));
            sw_image picture = shoot_post(set, (sw_actor){.scale = scale, .outline = green});
            int count = studio_count(&picture, STUDIO_RED) + studio_count(&picture, STUDIO_GREEN);
            assert_between(count, i > 0, i > 0 ? last - 1 : 0);
            last = count;
        }
        sw_arena_reset(test_arena());
    }
}

static int green_in_row(const sw_image *picture, int y)
{
    int count = 0;
    for (int x = 0; x < picture->width; x++) {
        count += studio_is(studio_pixel(picture, x, y), STUDIO_GREEN);
    }
    return count;
}

TEST(an_outline_has_the_same_width_near_and_far_and_covers_nothing)
{
    studio *set = open_with_post(SW_QUALITY_LOW);
    sw_gfx_target_desc tall = {"tall", 120, 720};
    set->frame.target = sw_gfx_target_create(test_arena(), set->gfx, &tall);
    for (int metres = 3; metres < 40; metres *= 3) {
        sw_actor actor = {.position = {{0, 0, (float)metres}}};
        sw_image plain = shoot_post(set, actor);
        actor.outline = green;
        sw_image outlined = shoot_post(set, actor);
        assert_int_equal(studio_count(&plain, STUDIO_GREEN), 0);
        assert_int_equal(green_in_row(&outlined, 355), 4);
        assert_int_equal(studio_count(&outlined, STUDIO_RED), studio_count(&plain, STUDIO_RED));
    }
}

TEST(a_silhouette_shows_through_a_wall_and_only_there)
{
    studio *set = open_with_post(SW_QUALITY_LOW);
    for (int quality = SW_QUALITY_LOW; quality <= SW_QUALITY_HIGH; quality += 2) {
        sw_renderer_set_quality(set->renderer, (sw_quality)quality);
        studio_clear(set);
        sw_vec3 chest = sw_v3(0, 1.2f, 0);
        sw_actor hero = {.outline = green, .flags = SW_ACTOR_SILHOUETTE};
        sw_image picture = shoot_post(set, hero);
        assert_true(studio_is(studio_color_at(set, &picture, chest), STUDIO_RED));

        set->snapshot->level = "levels/wall";
        picture = shoot_post(set, hero);
        assert_between(studio_color_at(set, &picture, chest).y, 0.4, 1);
        assert_true(studio_is(studio_color_at(set, &picture, sw_v3(1, 1, 0)), STUDIO_BLUE));
        hero.flags = 0;
        picture = shoot_post(set, hero);
        assert_int_equal(studio_count(&picture, STUDIO_BLUE), STUDIO_WIDTH * STUDIO_HEIGHT);
    }
}

/* The green sight lies on the red barrel, and comes first in the model. */
static void hold_gun(studio *set)
{
    sw_model *gun = studio_model();
    studio_box(gun, sw_v3(-0.02f, 0, 0.1f), sw_v3(0.02f, 0.08f, 0.14f), STUDIO_GREEN)->unlit = true;
    studio_box(gun, sw_v3(-0.05f, -0.05f, 0), sw_v3(0.05f, 0.05f, 0.8f), STUDIO_RED)->unlit = true;
    studio_save("models/gun", gun);
    sw_snapshot_add_actor(set->snapshot,
                          &(sw_actor){1, "models/gun", .position = {{-0.15f, -0.15f, 0.4f}},
                                      .flags = SW_ACTOR_FIRST_PERSON});
}

TEST(the_gun_covers_the_same_pixels_against_a_wall_as_in_the_open)
{
    studio *set = open_with_post(SW_QUALITY_LOW);
    hold_gun(set);
    sw_image open = studio_shoot(set);
    set->snapshot->level = "levels/wall";
    set->frame.camera = (sw_camera){{{3, 2, -2.2f}}, .fov = 1.6f};
    sw_image pressed = studio_shoot(set);

    assert_between(studio_count(&open, STUDIO_RED), 500, 5000);
    assert_between(studio_count(&open, STUDIO_GREEN), 20, 200);
    assert_between(studio_count(&pressed, STUDIO_BLUE), 10000, 20000);
    assert_near(studio_count(&pressed, STUDIO_RED), studio_count(&open, STUDIO_RED), 3);
    assert_near(studio_count(&pressed, STUDIO_GREEN), studio_count(&open, STUDIO_GREEN), 2);

    sw_transform grip;
    assert_true(sw_renderer_locate(set->renderer, 1, NULL, &grip));
    assert_true(studio_is(studio_color_at(set, &pressed, grip.position), STUDIO_RED));

    /* A muzzle's effect starts before the frame is drawn, so it must not trail behind. */
    sw_transform moved;
    set->frame.camera.position.x += 10;
    sw_renderer_place_camera(set->renderer, &set->frame.camera, 0);
    assert_true(sw_renderer_locate(set->renderer, 1, NULL, &moved));
    assert_vec3_near(moved.position, glms_vec3_add(grip.position, sw_v3(10, 0, 0)), 0.001);
}

TEST(actors_of_one_model_share_their_draws_and_unseen_ones_have_none)
{
    studio *set = open_with_post(SW_QUALITY_LOW);
    shoot_post(set, (sw_actor){0});
    studio_shoot(set);
    sw_gfx_counts one = sw_gfx_count(set->gfx);
    for (int i = 0; i < 200; i++) {
        sw_vec3 position = sw_v3(0, 0, i % 2 ? -20 : (float)i / 10);
        sw_snapshot_add_actor(set->snapshot, &(sw_actor){0, "models/post", .position = position});
    }
    studio_shoot(set);
    assert_int_equal(sw_gfx_count(set->gfx).draws, one.draws);
    assert_int_equal(sw_gfx_count(set->gfx).triangles, one.triangles + 100 * 24);
}

TEST(a_saved_model_shows_and_a_missing_one_is_skipped)
{
    studio *set = open_with_post(SW_QUALITY_LOW);
    set->snapshot->level = "levels/nowhere";
    sw_image picture = shoot_post(set, (sw_actor){1, .base = {"left"}});
    assert_between(studio_count(&picture, STUDIO_RED), 100, 2000);
    studio_save_box("models/post", sw_v3(-1, 0, 0), sw_v3(1, 2, 1), STUDIO_GREEN);
    sw_content_poll(set->content);
    picture = studio_shoot(set);
    assert_int_equal(studio_count(&picture, STUDIO_RED), 0);
    assert_between(studio_count(&picture, STUDIO_GREEN), 1000, 3000);
}

TEST(debug_lines_and_extra_instances_are_drawn)
{
    studio *set = open_with_post(SW_QUALITY_LOW);
    set->snapshot->debug = true;
    sw_snapshot_add_line(set->snapshot, sw_v3(-9, 3, 0), sw_v3(9, 3, 0), green);
    set->frame.instances = &(sw_render_instance){"models/post"};
    set->frame.instance_count = 1;
    sw_image picture = studio_shoot(set);
    assert_near(studio_count(&picture, STUDIO_GREEN), STUDIO_WIDTH, 2);
    assert_true(studio_is(studio_color_at(set, &picture, sw_v3(0, 1, 0)), STUDIO_RED));
}

TEST_MAIN(RUN(an_actor_shows_in_its_pose_and_its_colours),
          RUN(an_actor_shrinks_to_nothing_with_its_outline),
          RUN(an_outline_has_the_same_width_near_and_far_and_covers_nothing),
          RUN(a_silhouette_shows_through_a_wall_and_only_there),
          RUN(the_gun_covers_the_same_pixels_against_a_wall_as_in_the_open),
          RUN(actors_of_one_model_share_their_draws_and_unseen_ones_have_none),
          RUN(a_saved_model_shows_and_a_missing_one_is_skipped),
          RUN(debug_lines_and_extra_instances_are_drawn))
