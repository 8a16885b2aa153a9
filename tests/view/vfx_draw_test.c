/* What effects put on the screen, judged by their difference from the same frame without them. */
#include "support/test.h"

#include <stdlib.h>

#include <swarf/hash.h>
#include <swarf/image.h>
#include <swarf/platform.h>
#include <swarf/vfx.h>

#include "view/devices.h"
#include "view/vfx/vfx.h"

enum {
    SIDE = 96,
    MIDDLE = SIDE / 2,
    VISIBLE = 12 /* levels of 255 */
};

/* With no turning and no deviation, a particle of the white texture is an exact square. */
#define SQUARE \
    "\"texture\": \"white.png\", \"turn\": 0, \"size_deviation\": 0, \"life\": 2, \"burst\": "
#define WHITE "{\"texture\": \"white.png\"}"

/* The camera stands at `eye` and sees 90 degrees along +Z, so at `target` a metre is 12 pixels. */
static const sw_vec3 eye = {{0, 3, 0}};
static const sw_vec3 target = {{0, 3, 4}};

typedef struct studio {
    sw_content *content;
    sw_gfx *gfx;
    sw_renderer *renderer;
    sw_snapshot *snapshot;
    sw_vfx *vfx;
    sw_image empty;
} studio;

static sw_image photograph(studio *set)
{
    sw_render_frame frame = {.camera = {.position = eye, .fov = SW_PI / 2}};
    sw_image image = sw_image_create(test_arena(), SIDE, SIDE);
    sw_gfx_begin_frame(set->gfx, SIDE, SIDE);
    sw_renderer_update(set->renderer, NULL, set->snapshot, 1, 0);
    sw_vfx_fill_frame(set->vfx, &frame);
    sw_renderer_draw(set->renderer, &frame);
    sw_gfx_read(set->gfx, NULL, image.pixels);
    return image;
}

/* Saves a white texture that is clear wherever x or y reaches its limit. */
static void save_texture(const char *name, int x_limit, int y_limit)
{
    sw_error error = {0};
    sw_image image = sw_image_create(test_arena(), 16, 16);
    memset(image.pixels, 255, (size_t)16 * 16 * 4);
    for (int i = 0; i < 16 * 16; i++) {
        image.pixels[4 * i + 3] = i % 16 < x_limit && i / 16 < y_limit ? 255 : 0;
    }
    assert_ok(sw_image_save(&image, test_scratch(name), &error), &error);
}

static studio open_studio(void)
{
    sw_error error = {0};
    sw_arena *arena = test_arena();
    save_texture("content/white.png", 16, 16);
    save_texture("content/left.png", 8, 16);
    save_texture("content/top.png", 16, 8);
    sw_platform_desc window = {.width = SIDE, .height = SIDE, .offscreen = true};
    assert_ok(sw_platform_create(arena, &window, &error), &error);
    sw_content_desc folders = {.game = "scrapstorm",
                               .folder = test_build("share/scrapstorm"),
                               .overlay = test_scratch("content")};
    studio set = {.content = sw_content_create(arena, &folders, &error)};
    assert_ok(set.content, &error);
    set.gfx = sw_gfx_create(arena, &(sw_gfx_desc){set.content}, &error);
    assert_ok(set.gfx, &error);
    set.renderer = sw_renderer_create(arena, &(sw_renderer_desc){set.gfx, set.content}, &error);
    assert_ok(set.renderer, &error);
    set.vfx = sw_vfx_create(arena, &(sw_vfx_desc){set.gfx, set.content}, &error);
    assert_ok(set.vfx, &error);
    set.snapshot = sw_snapshot_create(arena);
    set.empty = photograph(&set);
    return set;
}

/* Defines an effect, which takes its text's hash as a name, and starts it. */
static void play(studio *set, const char *json, sw_vec3 position, sw_vec3 direction)
{
    sw_hash hash = {0};
    sw_hash_text(&hash, json);
    const char *name = sw_arena_format(test_arena(), "%llx", (unsigned long long)hash.value);
    test_write(sw_arena_format(test_arena(), "content/effects/%s.json", name), json);
    sw_content_poll(set->content);
    sw_vfx_play(set->vfx, &(sw_vfx_shot){name, position, direction});
    sw_vfx_update(set->vfx, eye, 0);
}

/* Returns a picture of one effect alone, pointing at the camera. */
static sw_image show(studio *set, const char *json)
{
    sw_vfx_reset(set->vfx);
    play(set, json, target, sw_v3(0, 0, -1));
    return photograph(set);
}

static bool changed(const studio *set, sw_image image, int x, int y)
{
    const uint8_t *now = sw_image_pixel(&image, x, y);
    const uint8_t *before = sw_image_pixel(&set->empty, x, y);
    return abs(now[0] - before[0]) + abs(now[1] - before[1]) + abs(now[2] - before[2]) > VISIBLE;
}

static int covered(const studio *set, sw_image image)
{
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += changed(set, image, i % SIDE, i / SIDE);
    }
    return count;
}

static const uint8_t *centre(sw_image image)
{
    return sw_image_pixel(&image, MIDDLE, MIDDLE);
}

TEST(a_particle_changes_size_and_colour_over_its_life_and_stretches_behind_it)
{
    studio set = open_studio();
    sw_image young = show(&set, "{\"emitters\": {" SQUARE "1, \"size\": [2, 4, 4],"
                                " \"color\": [\"#ff0000\", \"#00ff00\", \"#00ff00\"]}}");
    assert_near(covered(&set, young), 24 * 24, 60);
    assert_true(centre(young)[0] > 200 && centre(young)[1] < 30);
    sw_vfx_update(set.vfx, eye, 1.5f);
    sw_image old = photograph(&set);
    assert_near(covered(&set, old), 48 * 48, 110);
    assert_true(centre(old)[1] > 200 && centre(old)[0] < 30);

    sw_image streak = show(&set, "{\"emitters\": {" SQUARE "1, \"size\": 0.25, \"color\": "
                                 "\"#ff0000\", \"velocity\": [0, 10, 0], \"stretch\": 0.15}}");
    assert_true(changed(&set, streak, MIDDLE, MIDDLE + 15));
    assert_false(changed(&set, streak, MIDDLE, MIDDLE - 5));
    assert_false(changed(&set, streak, MIDDLE + 5, MIDDLE));
}

TEST(nearer_puffs_cover_farther_ones_and_additive_ones_add)
{
    studio set = open_studio();
    const char *red = "{\"emitters\": {" SQUARE "1, \"size\": 1, \"color\": \"#ff0000\"}}";
    const char *green = "{\"emitters\": {" SQUARE "1, \"size\": 1, \"color\": \"#00ff00\"}}";
    show(&set, red);
    play(&set, green, sw_v3(0, 3, 6), sw_v3(0, 0, 0));
    const uint8_t *pixel = centre(photograph(&set));
    assert_true(pixel[0] > 200 && pixel[1] < 30);
    play(&set,
         "{\"emitters\": {" SQUARE "1, \"size\": 1, \"color\": \"#0000ff\", \"additive\": 1}}",
         sw_v3(0, 3, 3), sw_v3(0, 0, 0));
    pixel = centre(photograph(&set));
    assert_true(pixel[0] > 200 && pixel[1] < 30 && pixel[2] > 200);
}

TEST(nothing_blinds_the_camera_and_low_caps_the_area_of_particles)
{
    studio set = open_studio();
    assert_int_equal(covered(&set, show(&set, "{\"emitters\": {" SQUARE "1, \"size\": 12}}")), 0);
    const char *flash =
        "{\"meshes\": {\"layers\": " WHITE ", \"color\": \"#ff0000\", \"flash\": true}}";
    assert_true(covered(&set, show(&set, flash)) > 400);
    sw_vfx_set_flash(set.vfx, 0);
    assert_int_equal(covered(&set, show(&set, flash)), 0);

    show(&set, "{}");
    int64_t others = sw_gfx_count(set.gfx).instances;
    show(&set, "{\"emitters\": {" SQUARE "100, \"size\": 2}}");
    assert_between(sw_gfx_count(set.gfx).instances - others, 12, 16);
    sw_vfx_set_quality(set.vfx, SW_QUALITY_HIGH);
    photograph(&set);
    assert_int_equal(sw_gfx_count(set.gfx).instances - others, sw_vfx_count(set.vfx).particles);
}

TEST(a_spent_budget_keeps_particles_of_high_priority)
{
    studio set = open_studio();
    sw_image image = show(&set, "{\"emitters\": [{" SQUARE "99, \"size\": 2, \"priority\": 0.9,"
                                " \"color\": \"#ff000010\", \"additive\": 1}, {" SQUARE "99,"
                                " \"size\": 2, \"color\": \"#00ff0010\", \"additive\": 1}]}");
    int red = centre(image)[0] - centre(set.empty)[0];
    int green = centre(image)[1] - centre(set.empty)[1];
    assert_true(red > 60 && green < red / 2);
}

TEST(each_shape_has_its_outline)
{
    static const struct {
        const char *fields;
        double pixels;
        bool solid;
    } cases[] = {
        {"\"shape\": \"quad\"", 48 * 48, true},
        {"\"shape\": \"disc\"", GLM_PI * 24 * 24, true},
        {"\"shape\": \"ring\", \"inner\": 0.5", GLM_PI * (24 * 24 - 12 * 12), false},
        {"\"shape\": \"arc\", \"frame\": \"up\", \"inner\": 0.5, \"angle\": 120", 452, false},
        {"\"shape\": \"sphere\"", GLM_PI * 27.7 * 27.7, true},
        {"\"shape\": \"cylinder\", \"length\": -4", GLM_PI * (24 * 24 - 12 * 12), false},
        {"\"shape\": \"cone\", \"length\": -4", GLM_PI * 12 * 12, true},
        {"\"shape\": \"beam\", \"frame\": \"up\", \"start\": -1", 48 * 24, true},
    };
    studio set = open_studio();
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_image image = show(&set, sw_arena_format(test_arena(),
                                                    "{\"meshes\": {\"layers\": " WHITE
                                                    ", \"size\": 2, \"color\": \"#ff0000\", %s}}",
                                                    cases[i].fields));
        assert_near(covered(&set, image), cases[i].pixels, cases[i].pixels * 0.1);
        assert_int_equal(changed(&set, image, MIDDLE, MIDDLE), cases[i].solid);
    }
}

TEST(a_beam_spans_its_direction)
{
    studio set = open_studio();
    play(&set,
         "{\"meshes\": {\"shape\": \"beam\", \"span\": true, \"size\": 0.3, \"color\": "
         "\"#ff0000\", \"layers\": " WHITE "}}",
         target, sw_v3(-3, 0, 0));
    sw_image image = photograph(&set);
    assert_true(changed(&set, image, MIDDLE + 33, MIDDLE));
    assert_false(changed(&set, image, MIDDLE + 39, MIDDLE));
    assert_false(changed(&set, image, MIDDLE - 3, MIDDLE));
}

TEST(layers_multiply_and_scroll_and_their_textures_reload)
{
    sw_error error = {0};
    studio set = open_studio();
    sw_image before = show(&set, "{\"meshes\": {\"size\": 2, \"color\": \"#ff0000\", \"layers\": ["
                                 "{\"texture\": \"top.png\"}, " WHITE ","
                                 "{\"texture\": \"left.png\", \"scroll\": [1, 0]}]}}");
    assert_near(covered(&set, before), 24 * 24, 200);
    sw_vfx_update(set.vfx, eye, 0.5f);
    sw_image after = photograph(&set);
    int swapped = 0;
    for (int x = MIDDLE - 24; x < MIDDLE + 24; x++) {
        swapped += changed(&set, before, x, MIDDLE - 12) != changed(&set, after, x, MIDDLE - 12);
        assert_false(changed(&set, after, x, MIDDLE + 12));
    }
    assert_true(swapped > 38);
    save_texture("content/top.png", 0, 0);
    assert_ok(sw_vfx_reload(set.vfx, sw_content_poll(set.content), &error), &error);
    assert_int_equal(covered(&set, photograph(&set)), 0);
}

TEST(every_effect_of_the_game_can_be_seen)
{
    studio set = open_studio();
    sw_texts files = sw_content_list(set.content, test_arena(), "effects", ".json");
    assert_true(files.count > 30);
    for (int i = 0; i < files.count; i++) {
        char *name = sw_arena_text(test_arena(), files.items[i] + strlen("effects/"));
        *strrchr(name, '.') = '\0';
        sw_actor actor = {.id = 1, .effect = name, .position = sw_v3(0, 0.5f, 4)};
        actor.rotation = sw_quat_facing(1, 0.3f);
        actor.scale = glms_vec3_fill(2);
        sw_vfx_reset(set.vfx);
        int most = 0;
        for (int frame = 0; frame < 5 && most < 4; frame++) {
            /* A trail shows only behind something that moves. */
            actor.position.x = frame % 2 ? 0.5f : -0.5f;
            sw_vfx_attach(set.vfx, &actor);
            sw_vfx_update(set.vfx, eye, frame == 0 ? 0.03f : 0.15f);
            most = sw_int_max(most, covered(&set, photograph(&set)));
        }
        if (most < 4) {
            fail_msg("%s shows %d pixels", name, most);
        }
    }
}

TEST_MAIN(RUN(a_particle_changes_size_and_colour_over_its_life_and_stretches_behind_it),
          RUN(nearer_puffs_cover_farther_ones_and_additive_ones_add),
          RUN(nothing_blinds_the_camera_and_low_caps_the_area_of_particles),
          RUN(a_spent_budget_keeps_particles_of_high_priority), RUN(each_shape_has_its_outline),
          RUN(a_beam_spans_its_direction),
          RUN(layers_multiply_and_scroll_and_their_textures_reload),
          RUN(every_effect_of_the_game_can_be_seen))
