/* Crowds: each member's own pose, impostors, and draw calls that do not grow. */
#include "view/studio.h"

#include <stdlib.h>

#include "view/devices.h"

enum {
    LEFT,
    RIGHT,
    SWEEP,
    BOW
};

static const char *const clips[] = {"left", "right", "sweep", "bow"};

static sw_crowd_member *add_crowd(studio *set, int count)
{
    studio_clear(set);
    sw_crowd crowd = {"models/post", clips, SW_COUNT(clips), {0, 1, 0, 1}, .count = count};
    sw_crowd_member *members = sw_snapshot_add_crowd(set->snapshot, &crowd);
    memset(members, 0, sizeof *members * (size_t)count);
    return members;
}

static studio *open_with_post(void)
{
    studio *set = studio_open(SW_QUALITY_LOW);
    studio_save("models/post", studio_post());
    return set;
}

static bool is_red_at(studio *set, const sw_image *picture, float x, float y)
{
    return studio_is(studio_color_at(set, picture, sw_v3(x, y, 0)), STUDIO_RED);
}

TEST(each_member_has_its_own_clip_phase_fade_and_glow)
{
    studio *set = open_with_post();
    set->frame.camera.position.z = -8;
    sw_crowd_member *members = add_crowd(set, 4);
    members[0] = (sw_crowd_member){{{3, 0, 0}}, .clip = LEFT};
    members[1] = (sw_crowd_member){{{2, 0, 0}}, .clip = SWEEP, .phase = 49152};
    members[2] =
        (sw_crowd_member){{{-1, 0, 0}}, .clip = LEFT, .from_clip = RIGHT, .from_share = 128};
    members[3] = (sw_crowd_member){{{-3, 0, 0}}, .clip = RIGHT, .glow = 255};
    sw_image picture = studio_shoot(set);
    assert_true(is_red_at(set, &picture, 4, 1));
    assert_true(is_red_at(set, &picture, 1.5f, 1));
    assert_true(is_red_at(set, &picture, -1, 1));
    assert_false(is_red_at(set, &picture, 3, 1));
    assert_false(is_red_at(set, &picture, 0, 1));
    assert_true(studio_is(studio_color_at(set, &picture, sw_v3(-4, 1, 0)), sw_v3(1, 1, 0)));
}

TEST(only_a_thrown_member_gives_way_to_the_camera)
{
    studio *set = open_with_post();
    set->frame.camera.position = sw_v3(0, 0.5f, -0.9f);
    set->frame.camera.pitch = 0;
    for (int thrown = 0; thrown < 2; thrown++) {
        add_crowd(set, 1)[0] = (sw_crowd_member){.roll = 0.01f * (float)thrown, .clip = BOW};
        sw_image picture = studio_shoot(set);
        assert_int_equal(is_red_at(set, &picture, 0, 0.5f), !thrown);
    }
}

TEST(a_member_is_moved_back_along_its_velocity)
{
    studio *set = open_with_post();
    add_crowd(set, 1)[0] = (sw_crowd_member){.velocity = {{120, 0, 0}}, .clip = BOW};
    set->snapshot->tick = 1;
    sw_renderer_update(set->renderer, sw_snapshot_create(test_arena()), set->snapshot, 0.5f, 0);
    sw_renderer_draw(set->renderer, &set->frame);
    sw_image picture = sw_image_create(test_arena(), STUDIO_WIDTH, STUDIO_HEIGHT);
    sw_gfx_read(set->gfx, NULL, picture.pixels);
    assert_true(is_red_at(set, &picture, -1, 0.5f));
    assert_false(is_red_at(set, &picture, 0, 0.5f));
}

static void check_impostors(studio *set)
{
    set->frame.camera.position.z = -13;
    for (int side = -1; side <= 1; side += 2) {
        add_crowd(set, 1)[0] = (sw_crowd_member){.yaw = (float)side * SW_PI / 2, .clip = BOW};
        studio_shoot(set);
        sw_image picture = studio_shoot(set);
        assert_between(sw_gfx_count(set->gfx).triangles, 2, 5);
        float nose = 0.7f * (float)side;
        assert_between(studio_color_at(set, &picture, sw_v3(0, 0.3f, 0)).x, 0.2, 1);
        assert_between(studio_color_at(set, &picture, sw_v3(nose, 1, 0)).x, 0.2, 1);
        assert_between(studio_color_at(set, &picture, sw_v3(-nose, 1, 0)).x, 0, 0.1);
        assert_between(studio_color_at(set, &picture, sw_v3(0, 1.7f, 0)).x, 0, 0.1);
    }
}

TEST(an_impostor_stands_and_faces_as_its_mesh_would)
{
    check_impostors(open_with_post());
}

/* Mesa loses the name that the next test replaces. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:_dri.so";
}

/* There its atlas has mipmaps. Mesa goes by any name that it is given. */
TEST(so_it_does_on_a_graphics_card)
{
    setenv("force_gl_renderer", "Card", 1);
    studio *set = open_with_post();
    unsetenv("force_gl_renderer");
    assert_false(sw_gfx_describe(set->gfx).software);
    check_impostors(set);
}

static sw_gfx_counts draw_square(studio *set, int side)
{
    sw_crowd_member *members = add_crowd(set, side * side);
    for (int i = 0; i < side * side; i++) {
        int row = i / side;
        members[i].position = sw_v3((float)(i % side) - (float)side / 2, 0, (float)row);
        members[i].clip = (uint8_t)i;
    }
    studio_shoot(set);
    return sw_gfx_count(set->gfx);
}

TEST(a_hundred_thousand_take_as_many_draws_as_a_thousand)
{
    studio *set = open_with_post();
    draw_square(set, 4);
    sw_gfx_counts thousand = draw_square(set, 32);
    sw_gfx_counts horde = draw_square(set, 317);
    assert_int_equal(horde.draws, thousand.draws);
    assert_between(horde.triangles, 100000, 250000);
}

TEST_MAIN(RUN(only_a_thrown_member_gives_way_to_the_camera),
          RUN(each_member_has_its_own_clip_phase_fade_and_glow),
          RUN(a_member_is_moved_back_along_its_velocity),
          RUN(an_impostor_stands_and_faces_as_its_mesh_would), RUN(so_it_does_on_a_graphics_card),
          RUN(a_hundred_thousand_take_as_many_draws_as_a_thousand))
