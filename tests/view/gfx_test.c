/* The graphics device and its shader manager. */
#include "view/studio.h"

#include "view/devices.h"
#include "view/gfx/source.h"

static const char flat_shader[] =
    "#include \"screen.glsl\"\n"
    "#ifdef VERTEX\n"
    "uniform float depth;\n"
    "void main() { gl_Position = vec4(screen_corner(gl_VertexID), depth, 1.0); }\n"
    "#else\n"
    "#include \"test/paint.glsl\"\n"
    "out vec4 pixel;\n"
    "void main() { pixel = paint(); }\n"
    "#endif\n";

static const char uniform_paint[] = "uniform vec4 color;\nvec4 paint() { return color; }\n";

static sw_gfx_call flat_call(studio *set, const char *paint, const char *defines)
{
    test_write("content/shaders/test/flat.glsl", flat_shader);
    test_write("content/shaders/test/paint.glsl", paint);
    return (sw_gfx_call){
        .shader = sw_gfx_shader_get(set->gfx, "shaders/test/flat.glsl", defines),
        .geometry = sw_gfx_geometry_create(test_arena(), set->gfx, &(sw_gfx_geometry_desc){0}),
        .count = 3,
    };
}

static void fill(studio *set, sw_gfx_call call, sw_gfx_state state, sw_vec4 color, float depth)
{
    call.state = state;
    call.uniforms[0] = (sw_gfx_uniform){"color", &color};
    call.uniforms[1] = (sw_gfx_uniform){"depth", &depth};
    sw_gfx_draw(set->gfx, &call);
}

static void clear(studio *set)
{
    sw_gfx_begin_pass(set->gfx, &(sw_gfx_pass){.clear_color = true, .clear_depth = true});
}

static sw_vec3 seen_at(studio *set, int x, int y)
{
    sw_image picture = sw_image_create(test_arena(), STUDIO_WIDTH, STUDIO_HEIGHT);
    sw_gfx_read(set->gfx, NULL, picture.pixels);
    return studio_pixel(&picture, x, y);
}

static const sw_vec4 red = {{1, 0, 0, 1}};
static const sw_vec4 green = {{0, 1, 0, 1}};

TEST(scissor_and_read_back_count_from_the_top_left)
{
    studio *set = studio_open_device();
    sw_gfx_call call = flat_call(set, uniform_paint, NULL);
    clear(set);
    fill(set, call, (sw_gfx_state){.scissor = {10, 5, 20, 30}}, red, 0);
    assert_true(studio_is(seen_at(set, 10, 5), STUDIO_RED));
    assert_true(studio_is(seen_at(set, 29, 34), STUDIO_RED));
    assert_false(studio_is(seen_at(set, 30, 34), STUDIO_RED));
    assert_false(studio_is(seen_at(set, 29, 35), STUDIO_RED));
    assert_int_equal(sw_gfx_count(set->gfx).draws, 1);
    assert_int_equal(sw_gfx_count(set->gfx).triangles, 1);
}

TEST(depth_stencil_and_blend_do_as_they_say)
{
    studio *set = studio_open_device();
    sw_gfx_call call = flat_call(set, uniform_paint, NULL);
    clear(set);
    sw_gfx_state marking = {.depth = SW_GFX_DEPTH_WRITE,
                            .stencil = SW_GFX_STENCIL_MARK,
                            .stencil_value = 3,
                            .scissor = {0, 0, 50, 50}};
    fill(set, call, marking, red, 0);
    fill(set, call, (sw_gfx_state){.depth = SW_GFX_DEPTH_TEST}, green, 0.5f);
    assert_true(studio_is(seen_at(set, 10, 10), STUDIO_RED));
    assert_true(studio_is(seen_at(set, 90, 90), STUDIO_GREEN));

    sw_gfx_state inside = {SW_GFX_ALPHA, .stencil = SW_GFX_STENCIL_INSIDE, .stencil_value = 3};
    fill(set, call, inside, (sw_vec4){{0, 0, 1, 0.5f}}, 0);
    assert_vec3_near(seen_at(set, 10, 10), sw_v3(0.5f, 0, 0.5f), 0.01);
    assert_vec3_near(seen_at(set, 90, 90), STUDIO_GREEN, 0.01);
}

TEST(defines_pick_variants)
{
    studio *set = studio_open_device();
    const char *paint = "vec4 paint() { return vec4(RED, GREEN, 0, 1); }\n";
    sw_gfx_call first = flat_call(set, paint, "RED GREEN=0");
    sw_gfx_call second = flat_call(set, paint, "RED=0  GREEN");
    assert_ptr_equal(first.shader, flat_call(set, paint, "RED GREEN=0").shader);
    sw_gfx_draw(set->gfx, &first);
    assert_true(studio_is(seen_at(set, 0, 0), STUDIO_RED));
    sw_gfx_draw(set->gfx, &second);
    assert_true(studio_is(seen_at(set, 0, 0), STUDIO_GREEN));
}

TEST(a_compile_error_names_the_included_file_and_its_line)
{
    studio *set = studio_open_device();
    sw_gfx_call call =
        flat_call(set, "// One\r\nvec4 paint() {\r\n  return nonsense;\r\n}\r\n", "A B=2");
    assert_contains(sw_gfx_shader_problem(call.shader), "shaders/test/paint.glsl:3: ");
    assert_contains(sw_gfx_shader_problem(call.shader), "nonsense");
    sw_gfx_draw(set->gfx, &call);
    assert_int_equal(sw_gfx_count(set->gfx).draws, 0);
}

TEST(a_missing_include_names_who_asked_for_it)
{
    studio *set = studio_open_device();
    sw_gfx_call call = flat_call(set, "\n#include \"screan.glsl\"\n", NULL);
    assert_contains(sw_gfx_shader_problem(call.shader), "paint.glsl:2");
    assert_contains(sw_gfx_shader_problem(call.shader), "screan.glsl");
}

TEST(a_broken_save_keeps_the_last_good_program)
{
    studio *set = studio_open_device();
    sw_error error = {0};
    sw_gfx_call call = flat_call(set, "vec4 paint() { return vec4(1, 0, 0, 1); }", NULL);
    test_write("content/shaders/test/paint.glsl", "vec4 paint() { return vec4(0, 1, 0, 1) }");
    assert_false(sw_gfx_reload(set->gfx, &error));
    assert_contains(error.message, "paint.glsl:1");
    sw_gfx_draw(set->gfx, &call);
    assert_true(studio_is(seen_at(set, 0, 0), STUDIO_RED));

    test_write("content/shaders/test/paint.glsl", "vec4 paint() { return vec4(0, 1, 0, 1); }");
    assert_ok(sw_gfx_reload(set->gfx, &error), &error);
    assert_null(sw_gfx_shader_problem(call.shader));
    sw_gfx_draw(set->gfx, &call);
    assert_true(studio_is(seen_at(set, 0, 0), STUDIO_GREEN));
}

TEST(a_failed_texture_is_white_and_harmless)
{
    studio *set = studio_open_device();
    sw_gfx_texture *huge =
        sw_gfx_texture_create(test_arena(), set->gfx, &(sw_gfx_texture_desc){"huge", 1 << 30, 1});
    assert_null(huge);
    sw_gfx_texture_write(huge, (sw_gfx_rect){0, 0, 1, 1}, "1234");
    sw_gfx_call call = flat_call(
        set, "uniform sampler2D map;\nvec4 paint() { return texture(map, vec2(0.5)); }", NULL);
    call.textures[0] = (sw_gfx_sampler){"map", huge};
    clear(set);
    sw_gfx_draw(set->gfx, &call);
    assert_vec3_near(seen_at(set, 0, 0), glms_vec3_one(), 0.001);
}

TEST(the_logs_of_every_maker_lead_to_the_same_line)
{
    static const char *const logs[] = {
        "0:5(10): error: `x' undeclared\n",
        "0(5) : error C1008: undefined variable \"x\"\n",
        "Fragment shader failed to compile with the following errors:\n"
        "ERROR: 0:5: error(#143) Undeclared identifier: x\n"
        "ERROR: error(#273) 10 compilation errors.  No code generated\n",
    };
    sw_source_line lines[] = {
        {"#define A 1"}, {"", "a.glsl", 1}, {"", "b.glsl", 7}, {"", "a.glsl", 3}};
    for (int i = 0; i < SW_COUNT(logs); i++) {
        sw_error error = {0};
        sw_source_explain(&(sw_source){lines, SW_COUNT(lines)},
                          sw_arena_text(test_arena(), logs[i]), &error);
        assert_contains(error.message, "b.glsl:7: error");
    }
}

TEST_MAIN(RUN(scissor_and_read_back_count_from_the_top_left),
          RUN(depth_stencil_and_blend_do_as_they_say), RUN(defines_pick_variants),
          RUN(a_compile_error_names_the_included_file_and_its_line),
          RUN(a_missing_include_names_who_asked_for_it),
          RUN(a_broken_save_keeps_the_last_good_program),
          RUN(a_failed_texture_is_white_and_harmless),
          RUN(the_logs_of_every_maker_lead_to_the_same_line))
