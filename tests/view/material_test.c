/* Users' materials and screen effects, by the pixels that they give on every preset. */
#include "view/studio.h"

#include "view/devices.h"

#define EACH_PRESET(set)                                                                          \
    for (sw_quality quality = SW_QUALITY_LOW;                                                     \
         quality <= SW_QUALITY_HIGH && (sw_renderer_set_quality((set)->renderer, quality), true); \
         quality++)

static const char PAINT[] =
    "{\"surface\": \"materials/paint.glsl\", %s \"parameters\": {\"top\": {\"value\": 9},"
    " \"paint\": {\"color\": \"#00ff00\"}}}";
static const char PAINT_SHADER[] = "void surface(inout Surface s) {\n"
                                   "s.color = parameter.paint.rgb;\n"
                                   "s.alpha = float(s.local.y < parameter.top); }";

static void write_paint(const char *more)
{
    test_write("content/materials/paint.json", sw_arena_format(test_arena(), PAINT, more));
    test_write("content/materials/paint.glsl", PAINT_SHADER);
    studio_save("models/post", studio_post());
}

static void add_post(studio *set, uint32_t id, float x, const char *material)
{
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){id, "models/post", .position.x = x,
                                                     .base = {"left"}, .material = material});
}

static void set_number(studio *set, const char *name, float number)
{
    sw_snapshot_add_value(set->snapshot, 0, &(sw_actor_value){SW_VALUE_PARAMETER, name, {number}});
}

static bool shows(studio *set, const sw_image *picture, float x, float y, sw_vec3 hue)
{
    return studio_is(studio_color_at(set, picture, sw_v3(x, y, -0.25f)), hue);
}

static bool reload(studio *set, sw_error *error)
{
    *error = (sw_error){0};
    sw_content_poll(set->content);
    bool good = sw_renderer_reload(set->renderer, error);
    return sw_gfx_reload(set->gfx, error) && good;
}

TEST(skinned_actors_have_their_own_parameters_and_still_share_draws)
{
    write_paint("");
    studio *set = studio_open(SW_QUALITY_LOW);
    add_post(set, 1, -2.5f, "paint");
    EACH_PRESET(set)
    {
        studio_shoot(set);
        studio_shoot(set);
        int draws = sw_gfx_count(set->gfx).draws;
        add_post(set, 2, -1, "materials/paint");
        set_number(set, "top", 1.2f);
        add_post(set, 3, 0.5f, "paint");
        sw_snapshot_add_value(set->snapshot, 0,
                              &(sw_actor_value){SW_VALUE_PARAMETER, "paint", {0, 0, 1, 1}});
        sw_image picture = studio_shoot(set);
        assert_true(shows(set, &picture, -1.5f, 1.6f, STUDIO_GREEN));
        assert_true(shows(set, &picture, 0, 0.8f, STUDIO_GREEN));
        assert_true(shows(set, &picture, 0, 1.6f, glms_vec3_zero()));
        assert_true(shows(set, &picture, 1.5f, 1.6f, STUDIO_BLUE));
        assert_between(sw_gfx_count(set->gfx).draws, draws, draws + 2);
        set->snapshot->actor_count = 1;
    }
}

TEST(more_actors_than_one_draw_holds_keep_their_parameters)
{
    write_paint("");
    studio *set = studio_open(SW_QUALITY_LOW);
    for (uint32_t i = 1; i <= 40; i++) {
        add_post(set, i, i < 40 ? -1 : 1, "paint");
        set_number(set, "top", i < 40 ? 1 : 9);
    }
    sw_image picture = studio_shoot(set);
    assert_true(shows(set, &picture, 0, 1.6f, glms_vec3_zero()));
    assert_true(shows(set, &picture, 2, 1.6f, STUDIO_GREEN));
}

TEST(shadows_and_outlines_take_the_shape_that_a_material_gives)
{
    write_paint("\"vertex\": \"materials/slide.glsl\", \"reach\": 20,");
    test_write("content/materials/slide.glsl",
               "void vertex(inout Vertex v) { v.position.x -= 20.0; }");
    sw_model *floor = studio_model();
    studio_box(floor, sw_v3(-9, -1, -9), sw_v3(9, 0, 9), STUDIO_GREY);
    studio_save("levels/floor", floor);
    studio *set = studio_open(SW_QUALITY_MEDIUM);
    set->frame.camera = (sw_camera){sw_v3(-4, 4, 1), SW_PI / 2, -SW_PI / 4};
    set->snapshot->level = "levels/floor";
    add_post(set, 1, 19, "paint");
    set->snapshot->actors->outline = (sw_color){0, 0, 1, 1};
    sw_image whole = studio_shoot(set);
    set_number(set, "top", 1.1f);
    sw_image half = studio_shoot(set);

    /* The sun stands at 45 degrees, so a height falls as far along z. */
    float lit = studio_color_at(set, &whole, sw_v3(0, 0, 3)).x;
    assert_true(studio_color_at(set, &whole, sw_v3(0, 0, 1.8f)).x < lit - 0.1f);
    assert_true(studio_color_at(set, &half, sw_v3(0, 0, 0.7f)).x < lit - 0.1f);
    assert_near(studio_color_at(set, &half, sw_v3(0, 0, 1.8f)).x, lit, 0.03);

    sw_renderer_set_quality(set->renderer, SW_QUALITY_LOW);
    set->frame.camera = (sw_camera){sw_v3(0, 1, -5)};
    half = studio_shoot(set);
    set_number(set, "top", 9);
    whole = studio_shoot(set);
    assert_between(studio_count(&half, STUDIO_BLUE), 40, studio_count(&whole, STUDIO_BLUE) * 0.8);
}

TEST(a_model_that_is_marked_as_blended_keeps_its_shadow_under_a_material)
{
    write_paint("");
    sw_model *post = studio_post();
    post->materials[0].alpha = post->materials[1].alpha = SW_ALPHA_BLEND;
    studio_save("models/post", post);
    sw_model *floor = studio_model();
    studio_box(floor, sw_v3(-9, -1, -9), sw_v3(9, 0, 9), STUDIO_GREY);
    studio_save("levels/floor", floor);
    studio *set = studio_open(SW_QUALITY_MEDIUM);
    set->frame.camera = (sw_camera){sw_v3(-4, 4, 1), SW_PI / 2, -SW_PI / 4};
    set->snapshot->level = "levels/floor";
    add_post(set, 1, -1, "paint");
    sw_image picture = studio_shoot(set);
    float lit = studio_color_at(set, &picture, sw_v3(0, 0, 3)).x;
    assert_true(studio_color_at(set, &picture, sw_v3(0, 0, 1.8f)).x < lit - 0.1f);
}

TEST(glass_and_what_a_material_blends_keep_their_outlines)
{
    write_paint("\"blend\": true,");
    sw_model *bottle = studio_post();
    bottle->materials[0].transmission = bottle->materials[1].transmission = 1;
    studio_save("models/bottle", bottle);
    studio *set = studio_open(SW_QUALITY_LOW);
    add_post(set, 1, -1, NULL);
    sw_actor *post = set->snapshot->actors;
    post->outline = (sw_color){0, 0, 1, 1};
    sw_image plain = studio_shoot(set);
    post->material = "paint";
    sw_image cloaked = studio_shoot(set);
    post->material = NULL;
    post->model = "models/bottle";
    sw_image glass = studio_shoot(set);
    assert_between(studio_count(&plain, STUDIO_BLUE), 40, 400);
    assert_int_equal(studio_count(&cloaked, STUDIO_BLUE), studio_count(&plain, STUDIO_BLUE));
    assert_int_equal(studio_count(&glass, STUDIO_BLUE), studio_count(&plain, STUDIO_BLUE));
}

TEST(the_far_members_of_a_crowd_show_a_surface_that_replaces_theirs)
{
    write_paint("\"replaces\": \"coat\", \"vertex\": \"materials/lift.glsl\",");
    test_write("content/materials/lift.glsl",
               "void vertex(inout Vertex v) { v.position.y += 3.0; }");
    sw_model *post = studio_post();
    post->materials[0].name = post->materials[1].name = "coat";
    studio_save("models/post", post);
    studio *set = studio_open(SW_QUALITY_LOW);
    *sw_snapshot_add_crowd(set->snapshot, &(sw_crowd){"models/post", .count = 1}) =
        (sw_crowd_member){.position.z = 12, .id = 1};
    sw_image picture = studio_shoot(set);
    sw_vec3 color = studio_color_at(set, &picture, sw_v3(0, 1.5f, 12));
    assert_true(color.y > 0.2f && color.y > 2 * color.x);
}

TEST(the_names_that_come_to_a_users_mind_are_free)
{
    test_write("content/materials/rock.json",
               "{\"surface\": \"materials/rock.glsl\", \"textures\": {"
               "\"albedo\": {\"image\": \"effects/noise.png\"},"
               "\"diffuse\": {\"image\": \"effects/noise.png\"},"
               "\"color_map\": {\"image\": \"effects/noise.png\"},"
               "\"normal_map\": {\"image\": \"effects/noise.png\"}}}");
    test_write("content/materials/rock.glsl",
               "const float highlight = 1.0, reflection = 1.0, relief = 1.0;\n"
               "void surface(inout Surface s) { s.color = vec3(0.0, highlight, 0.0); }");
    studio_save("models/post", studio_post());
    studio *set = studio_open(SW_QUALITY_LOW);
    add_post(set, 1, -1, "rock");
    EACH_PRESET(set)
    {
        sw_image picture = studio_shoot(set);
        assert_true(shows(set, &picture, 0, 1, STUDIO_GREEN));
    }
}

TEST(a_levels_surface_is_replaced_by_its_name_and_is_lit_and_fogged)
{
    write_paint("\"replaces\": \"pond\",");
    test_write("content/looks/misty.json",
               "{\"fog\": {\"color\": \"#0000ff\", \"start\": 0, \"end\": 3}}");
    sw_model *level = studio_model();
    studio_box(level, sw_v3(-2, 0, -0.25f), sw_v3(0, 2, 0), STUDIO_RED)->name = "Pond.001";
    studio_box(level, sw_v3(0, 0, -0.25f), sw_v3(2, 2, 0), STUDIO_RED)->name = "Pond's edge";
    studio_save("levels/park", level);
    studio *set = studio_open(SW_QUALITY_LOW);
    EACH_PRESET(set)
    {
        studio_clear(set);
        sw_renderer_reset(set->renderer);
        set->snapshot->level = "levels/park";
        sw_image picture = studio_shoot(set);
        sw_vec3 pond = studio_color_at(set, &picture, sw_v3(-1, 1, -0.25f));
        assert_true(studio_is(pond, STUDIO_GREEN));
        assert_near(pond.y, studio_color_at(set, &picture, sw_v3(1, 1, -0.25f)).x, 0.04);
        sw_renderer_reset(set->renderer);
        set->snapshot->look = "looks/misty";
        picture = studio_shoot(set);
        assert_true(shows(set, &picture, -1, 1, STUDIO_BLUE));
    }
}

TEST(a_material_reloads_and_its_faults_name_the_users_file)
{
    sw_error error;
    write_paint("");
    test_write("content/materials/paint.glsl", "void surface(inout Surface s) {\n\nbroken; }");
    studio *set = studio_open(SW_QUALITY_LOW);
    add_post(set, 1, -1, "paint");
    sw_image picture = studio_shoot(set);
    assert_true(shows(set, &picture, 0, 1, STUDIO_RED));

    test_write("content/materials/paint.glsl", PAINT_SHADER);
    assert_ok(reload(set, &error), &error);
    test_write("content/materials/paint.glsl", "void surface(inout Surface s) {\ns.colour = 1; }");
    assert_false(reload(set, &error));
    assert_non_null(strstr(error.message, "materials/paint.glsl:2: "));
    test_write("content/materials/paint.glsl", "void surfase(inout Surface s) {}");
    assert_false(reload(set, &error));
    assert_non_null(strstr(error.message, "materials/paint.json: "));
    picture = studio_shoot(set);
    assert_true(shows(set, &picture, 0, 1, STUDIO_GREEN));

    test_write("content/materials/paint.json",
               "{\"surface\": \"materials/paint.glsl\", \"textures\": {\"map\": {\"image\": "
               "\"effects/taper.png\"}}, \"parameters\": {\"hue\": {\"value\": [0, 0, 1]}}}");
    test_write("content/materials/paint.glsl",
               "void surface(inout Surface s) { s.color = parameter.hue * texture(map, "
               "vec2(s.local.y / 2.0)).a; }");
    assert_ok(reload(set, &error), &error);
    picture = studio_shoot(set);
    assert_true(shows(set, &picture, 0, 1, STUDIO_BLUE));
    assert_true(studio_color_at(set, &picture, sw_v3(0, 0.1f, -0.25f)).z < 0.5f);
}

TEST(faults_in_a_materials_file_are_named)
{
    static const char *const cases[][2] = {
        {"{}", "name a \"surface\""},
        {"{\"surface\": \"materials/disolve.glsl\"}", "materials/dissolve.glsl"},
        {"{\"screen\": \"materials/drain.glsl\", \"parameters\": {\"a b\": {\"value\": 1}}}",
         "a letter"},
        {"{\"screen\": \"materials/drain.glsl\", \"parameters\": {\"a\": {}}}", "\"value\""},
        {"{\"screen\": \"materials/drain.glsl\", \"replaces\": \"pond\"}", "cannot be put"},
        {"{\"surface\": \"materials/water.glsl\", \"least_quality\": \"high\"}", "only a screen"},
    };
    studio *set = studio_open_device();
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_error error = {0};
        test_write("content/materials/bad.json", cases[i][0]);
        sw_content_poll(set->content);
        assert_false(sw_material_check(set->content, "materials/bad.json", &error));
        assert_non_null(strstr(error.message, cases[i][1]));
    }
}

TEST(the_shipped_dissolve_goes_from_whole_to_gone)
{
    studio_save("models/post", studio_post());
    studio *set = studio_open(SW_QUALITY_LOW);
    add_post(set, 1, -1, NULL);
    sw_image plain = studio_shoot(set);
    set->snapshot->actors->material = "dissolve";
    set_number(set, "amount", 0);
    sw_image picture = studio_shoot(set);
    assert_int_equal(studio_count(&picture, STUDIO_RED), studio_count(&plain, STUDIO_RED));
    set_number(set, "amount", 0.6f);
    picture = studio_shoot(set);
    assert_between(studio_count(&picture, STUDIO_RED), 50, studio_count(&plain, STUDIO_RED) * 0.7);
    set_number(set, "amount", 1);
    picture = studio_shoot(set);
    assert_int_equal(studio_count(&picture, glms_vec3_zero()), STUDIO_WIDTH * STUDIO_HEIGHT);
}

TEST(screen_effects_are_weighted_chain_and_cost_nothing_while_off)
{
    test_write("content/materials/turn.json",
               "{\"screen\": \"materials/turn.glsl\", \"comfort\": \"flash\"}");
    test_write("content/materials/turn.glsl",
               "vec4 screen(Screen s) { return vec4(picture(s.uv).brg, s.amount); }");
    studio_save("models/post", studio_post());
    studio *set = studio_open(SW_QUALITY_LOW);
    sw_renderer_preload(set->renderer, "materials/turn");
    add_post(set, 1, -1, NULL);
    EACH_PRESET(set)
    {
        set->snapshot->screen_effect_count = 0;
        studio_shoot(set);
        sw_image plain = studio_shoot(set);
        int draws = sw_gfx_count(set->gfx).draws;
        sw_snapshot_add_screen_effect(set->snapshot, "turn", 0.5f);
        sw_image picture = studio_shoot(set);
        sw_vec3 mixed = studio_color_at(set, &picture, sw_v3(0, 1.5f, 0));
        assert_true(mixed.x > 0.3f && fabsf(mixed.x - mixed.y) < 0.02f);
        set->snapshot->screen_effects->amount = 1;
        sw_renderer_pulse(set->renderer, "turn", (sw_screen_pulse){100, 0.02f});
        picture = studio_shoot(set);
        assert_true(shows(set, &picture, 0, 1.5f, STUDIO_BLUE));
        picture = studio_shoot(set);
        assert_true(shows(set, &picture, 0, 1.5f, STUDIO_GREEN));

        sw_renderer_set_comfort(set->renderer, 0, 1);
        picture = studio_shoot(set);
        assert_int_equal(sw_gfx_count(set->gfx).draws, draws);
        assert_near(studio_difference(&picture, &plain), 0, 0);
        sw_renderer_set_comfort(set->renderer, 1, 0);
    }
}

TEST_MAIN(RUN(skinned_actors_have_their_own_parameters_and_still_share_draws),
          RUN(more_actors_than_one_draw_holds_keep_their_parameters),
          RUN(shadows_and_outlines_take_the_shape_that_a_material_gives),
          RUN(a_model_that_is_marked_as_blended_keeps_its_shadow_under_a_material),
          RUN(glass_and_what_a_material_blends_keep_their_outlines),
          RUN(the_far_members_of_a_crowd_show_a_surface_that_replaces_theirs),
          RUN(the_names_that_come_to_a_users_mind_are_free),
          RUN(a_levels_surface_is_replaced_by_its_name_and_is_lit_and_fogged),
          RUN(a_material_reloads_and_its_faults_name_the_users_file),
          RUN(faults_in_a_materials_file_are_named),
          RUN(the_shipped_dissolve_goes_from_whole_to_gone),
          RUN(screen_effects_are_weighted_chain_and_cost_nothing_while_off))
