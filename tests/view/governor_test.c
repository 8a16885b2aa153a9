/* The automatic quality, on pretended machines. */
#include "view/studio.h"

#include <swarf/platform.h>
#include <swarf/random.h>

#include "view/devices.h"
#include "view/render/renderer.h"

typedef struct machine {
    sw_governor governor;
    sw_render_pace pace;
    float drawing; /* seconds of a frame on `high` at full size */
    float other;   /* seconds of a frame that no preset changes */
    sw_random random;
} machine;

typedef struct record {
    int changes;
    float rate; /* frames a second */
} record;

static machine machine_of(float drawing, int rate, bool vsync)
{
    return (machine){
        sw_governor_make(SW_QUALITY_HIGH, true), {rate, vsync}, drawing, 0.001f, sw_random_seed(1)};
}

static float work_of(machine *self)
{
    static const float costs[] = {0.12f, 0.45f, 1};
    sw_quality quality = sw_governor_quality(&self->governor);
    float scale = sw_presets[quality].scales[sw_governor_step(&self->governor)];
    float noise = 0.95f + 0.001f * (float)sw_random_index(&self->random, 100);
    return (self->other + self->drawing * costs[quality] * scale * scale) * noise;
}

static record play(machine *self, float seconds)
{
    record seen = {0};
    float period = 1 / (float)self->pace.rate;
    for (float time = 0; time < seconds;) {
        float frame = work_of(self);
        frame = self->pace.vsync ? ceilf(frame / period) * period : frame;
        int rung = self->governor.rung;
        sw_governor_note(&self->governor, self->pace, frame);
        seen.changes += self->governor.rung != rung;
        seen.rate += 1 / seconds;
        time += fmaxf(frame, period);
    }
    return seen;
}

TEST(no_name_of_a_graphics_chip_decides)
{
    assert_int_equal(sw_quality_for_device((sw_gfx_info){"llvmpipe", true}), SW_QUALITY_LOW);
    assert_int_equal(sw_quality_for_device((sw_gfx_info){"AMD Radeon RX Vega 8"}),
                     sw_quality_for_device((sw_gfx_info){"Mesa Intel(R) UHD"}));
}

TEST(waiting_for_the_display_is_no_load)
{
    static const int rates[] = {24, 30, 50, 60, 144};
    for (int i = 0; i < SW_COUNT(rates); i++) {
        machine fast = machine_of(0.004f, rates[i], true);
        assert_int_equal(play(&fast, 120).changes, 0);
    }
    machine enough = machine_of(0.012f, 240, true);
    assert_int_equal(play(&enough, 120).changes, 0);
}

TEST(every_machine_soon_keeps_up_and_then_rests)
{
    static const sw_render_pace paces[] = {{60, true}, {60, false}, {75, true}, {144, true}};
    for (int i = 0; i < SW_COUNT(paces); i++) {
        for (int milliseconds = 10; milliseconds <= 90; milliseconds += 2) {
            machine slow = machine_of((float)milliseconds / 1000, paces[i].rate, paces[i].vsync);
            play(&slow, 10);
            assert_true(play(&slow, 120).rate > 52);
            assert_in_range(play(&slow, 600).changes, 0, 5);
        }
    }
}

TEST(every_preset_is_scaled_before_it_is_left)
{
    static const struct {
        float drawing;
        sw_quality quality;
    } cases[] = {{0.022f, SW_QUALITY_HIGH}, {0.05f, SW_QUALITY_MEDIUM}, {0.5f, SW_QUALITY_LOW}};
    for (int i = 0; i < SW_COUNT(cases); i++) {
        machine slow = machine_of(cases[i].drawing, 60, false);
        play(&slow, 30);
        assert_int_equal(sw_governor_quality(&slow.governor), cases[i].quality);
        assert_int_equal(sw_governor_step(&slow.governor), 1);
    }
}

TEST(the_picture_comes_back_when_the_load_has_passed)
{
    for (int vsync = 0; vsync <= 1; vsync++) {
        machine busy = machine_of(0.1f, 60, vsync);
        play(&busy, 12);
        assert_int_equal(sw_governor_quality(&busy.governor), SW_QUALITY_LOW);
        busy.drawing = 0.008f;
        play(&busy, 60);
        assert_int_equal(busy.governor.rung, 0);
    }
}

TEST(hitches_change_nothing)
{
    machine fast = machine_of(0.008f, 60, true);
    for (int i = 0; i < 100; i++) {
        sw_governor_note(&fast.governor, fast.pace, 3);
        sw_governor_note(&fast.governor, fast.pace, 0.4f);
        assert_int_equal(play(&fast, 0.5f + 0.01f * (float)i).changes, 0);
        assert_int_equal(fast.governor.rung, 0);
    }
}

TEST(slowness_that_is_not_the_pictures_costs_no_quality)
{
    static const float others[] = {0.022f, 0.06f, 1}; /* the last is a window that is hidden */
    for (int i = 0; i < SW_COUNT(others); i++) {
        machine held = machine_of(0.001f, 60, true);
        held.other = others[i];
        play(&held, 60);
        assert_int_equal(held.governor.rung, 0);
        assert_int_equal(play(&held, 600).changes, 0);
        held.other = 0.001f;
        play(&held, 5);
        held.drawing = 0.02f;
        play(&held, 10);
        assert_true(held.governor.rung > 0);
    }
}

TEST(a_named_preset_stays_and_only_low_is_scaled)
{
    for (sw_quality quality = SW_QUALITY_LOW; quality <= SW_QUALITY_HIGH; quality++) {
        machine slow = machine_of(2, 60, false);
        slow.governor = sw_governor_make(quality, false);
        play(&slow, 60);
        assert_int_equal(sw_governor_quality(&slow.governor), quality);
        assert_int_equal(sw_governor_step(&slow.governor), quality == SW_QUALITY_LOW ? 2 : 0);
        slow.drawing = 0.001f;
        play(&slow, 60);
        assert_int_equal(sw_governor_quality(&slow.governor), quality);
        assert_int_equal(sw_governor_step(&slow.governor), 0);
    }
}

enum {
    WIDTH = 960,
    HEIGHT = 540
};

static void note_width(void *width, const sw_render_view *view)
{
    *(int *)width = view->width;
}

static sw_image draw_sky(sw_gfx *gfx, sw_renderer *renderer, int *width)
{
    sw_gfx_begin_frame(gfx, WIDTH, HEIGHT);
    sw_renderer_draw(renderer, &(sw_render_frame){.late_pass = note_width, .context = width});
    sw_image picture = sw_image_create(test_arena(), WIDTH, HEIGHT);
    sw_gfx_read(gfx, NULL, picture.pixels);
    return picture;
}

TEST(a_scaled_picture_is_drawn_smaller_and_fills_the_window)
{
    sw_arena *arena = test_arena();
    sw_content *content = sw_content_create(arena, &(sw_content_desc){0}, NULL);
    assert_non_null(sw_platform_create(
        arena, &(sw_platform_desc){.width = WIDTH, .height = HEIGHT, .offscreen = true}, NULL));
    sw_gfx *gfx = sw_gfx_create(arena, &(sw_gfx_desc){content}, NULL);
    sw_renderer *renderer = sw_renderer_create(arena, &(sw_renderer_desc){gfx, content}, NULL);
    sw_renderer_update(renderer, NULL, sw_snapshot_create(arena), 1, 0);
    for (sw_quality quality = SW_QUALITY_LOW; quality <= SW_QUALITY_HIGH; quality++) {
        int width = 0;
        sw_renderer_set_automatic(renderer, quality);
        sw_image full = draw_sky(gfx, renderer, &width);
        assert_int_equal(width, WIDTH);
        for (int frame = 0; frame < SW_GOVERNOR_FRAMES; frame++) {
            sw_renderer_govern(renderer, 0.041f);
        }
        sw_image scaled = draw_sky(gfx, renderer, &width);
        assert_near(width, WIDTH * sw_presets[quality].scales[1], 0.5);
        assert_between(studio_difference(&full, &scaled), 0, 1);
    }
}

TEST_MAIN(RUN(a_scaled_picture_is_drawn_smaller_and_fills_the_window),
          RUN(no_name_of_a_graphics_chip_decides), RUN(waiting_for_the_display_is_no_load),
          RUN(every_machine_soon_keeps_up_and_then_rests),
          RUN(every_preset_is_scaled_before_it_is_left),
          RUN(the_picture_comes_back_when_the_load_has_passed), RUN(hitches_change_nothing),
          RUN(slowness_that_is_not_the_pictures_costs_no_quality),
          RUN(a_named_preset_stays_and_only_low_is_scaled))
