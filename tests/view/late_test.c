/* A game's own drawing in the world, as a program on sw_app_main reaches it. */
#include "view/studio.h"
#include "view/toy.h"

/* A green sheet across the view, 5 m ahead of the origin. */
static const char SHEET[] =
    "#include \"frame.glsl\"\n#ifdef VERTEX\n"
    "void main() { vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 40.0 - 20.0;\n"
    "gl_Position = view_projection * vec4(at, 5.0, 1.0); }\n#else\nout vec4 pixel;\n"
    "void main() { pixel = vec4(frame_encode(vec3(0.0, 0.25, 0.0)), 1.0); }\n#endif\n";

static void draw_sheet(sw_gfx *gfx, sw_gfx_geometry *geometry)
{
    sw_gfx_draw(gfx, &(sw_gfx_call){.shader = sw_gfx_shader_get(gfx, "shaders/sheet.glsl", NULL),
                                    .geometry = geometry,
                                    .state.depth = SW_GFX_DEPTH_TEST,
                                    .primitive = SW_GFX_TRIANGLE_STRIP,
                                    .count = 4});
}

static void late_pass(sw_stage_pass *pass)
{
    if (!pass->state) {
        pass->state =
            sw_gfx_geometry_create(pass->arena, pass->view->gfx, &(sw_gfx_geometry_desc){0});
    }
    draw_sheet(pass->view->gfx, pass->state);
}

static void draw_hook(void *geometry, sw_play *play)
{
    draw_sheet(sw_play_describe(play)->view->gfx, geometry);
}

/* A red box before the sheet, a blue one behind it, and a red one in the player's hand. */
static void snapshot(const void *state, sw_snapshot *out)
{
    sw_snapshot_add_actor(out, &(sw_actor){1, "models/red", .position = sw_v3(1.5f, 0.5f, 3)});
    sw_snapshot_add_actor(out, &(sw_actor){2, "models/blue", .position = sw_v3(-2, 0.5f, 8)});
    if (((const toy *)state)->shots[0] > 0) {
        sw_snapshot_add_actor(out, &(sw_actor){3, "models/red", .position = sw_v3(0, 0, 9),
                                               .flags = SW_ACTOR_FIRST_PERSON});
    }
}

static void expect_sheet(sw_app *app, bool armed)
{
    sw_view *view = sw_app_view(app);
    ((toy *)toy_state(app))->shots[0] = armed;
    toy_frames(app, 2);
    sw_view_draw(view);
    sw_image picture = sw_image_create(test_arena(), view->width, view->height);
    sw_gfx_read(view->gfx, NULL, picture.pixels);
    sw_vec3 middle = studio_pixel(&picture, view->width / 2, view->height / 2);
    assert_true(studio_is(middle, armed ? STUDIO_RED : STUDIO_GREEN));
    assert_near(studio_pixel(&picture, view->width / 2, view->height / 4).y, 0.5, 0.04);
    assert_true(studio_is(studio_pixel(&picture, view->width / 4, view->height / 2), STUDIO_RED));
    assert_int_equal(studio_count(&picture, STUDIO_BLUE), 0);
}

static void try_every_preset(bool from_hook)
{
    sw_error error = {0};
    sw_game game = toy_game();
    sw_mode rules = *game.modes[0]->rules;
    rules.snapshot = snapshot;
    sw_play_mode mode = {&rules, .stage = {.camera = {SW_RIG_FIRST_PERSON, .height = 0.5f},
                                           .late_pass = from_hook ? NULL : late_pass}};
    const sw_play_mode *kept = sw_arena_copy(test_arena(), &mode, sizeof mode);
    game.modes = &kept;
    game.mode_count = 1;
    test_write("content/shaders/sheet.glsl", SHEET);
    studio_save_box("models/red", glms_vec3_fill(-0.5f), glms_vec3_fill(0.5f), STUDIO_RED);
    studio_save_box("models/blue", glms_vec3_fill(-0.5f), glms_vec3_fill(0.5f), STUDIO_BLUE);
    sw_arena *arena = sw_arena_create(test_arena());
    const char *words[] = {"--size=160x90", "--quality=low", "--content", test_scratch("content")};
    sw_app *app = sw_app_create(arena, &game, (sw_texts){words, SW_COUNT(words)}, true, &error);
    assert_ok(app, &error);
    sw_view *view = sw_app_view(app);
    sw_play_desc desc = {kept, .hooks.draw = from_hook ? draw_hook : NULL};
    desc.hooks.context = sw_gfx_geometry_create(arena, view->gfx, &(sw_gfx_geometry_desc){0});
    assert_ok(sw_app_play(app, &desc, &error), &error);
    toy_frames(app, 1);
    for (sw_quality quality = SW_QUALITY_LOW; quality <= SW_QUALITY_HIGH; quality++) {
        sw_renderer_set_quality(view->renderer, quality);
        expect_sheet(app, false);
        expect_sheet(app, true);
    }
    sw_arena_destroy(arena);
}

TEST(a_modes_late_pass_is_tested_against_the_world_on_every_preset)
{
    try_every_preset(false);
}

TEST(so_is_what_the_draw_hook_draws)
{
    try_every_preset(true);
}

TEST_MAIN(RUN(a_modes_late_pass_is_tested_against_the_world_on_every_preset),
          RUN(so_is_what_the_draw_hook_draws))
