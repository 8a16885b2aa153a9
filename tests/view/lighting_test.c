/* Light: the two surface paths, light maps, lamps, shadows, bloom, looks and cube maps. */
#include "view/studio.h"

#include <string.h>

#include "view/devices.h"
#include "view/render/assets.h"

static float brightness(studio *set, const sw_image *picture, sw_vec3 point)
{
    return glms_vec3_dot(studio_color_at(set, picture, point), glms_vec3_broadcast(1.0f / 3));
}

/* A floor whose light map is red and sunless at -X, and green and sunlit at +X. */
static studio *open_on_floor(sw_quality quality)
{
    static uint8_t texels[128][4];
    for (int i = 0; i < 128; i++) {
        memcpy(texels[i], i < 64 ? (uint8_t[]){160, 0, 0, 0} : (uint8_t[]){0, 100, 0, 255}, 4);
    }
    studio *set = studio_open(quality);
    sw_model *floor = studio_model();
    studio_box(floor, sw_v3(-10, -1, -10), sw_v3(10, 0, 10), STUDIO_GREY);
    floor->meshes[0].light_mapped = true;
    floor->light_map = (sw_image){128, 1, texels[0]};
    studio_save("levels/floor", floor);
    sw_model *crate = studio_model();
    studio_box(crate, sw_v3(-0.5f, 0, -0.5f), sw_v3(0.5f, 2, 0.5f), STUDIO_GREY);
    studio_save("models/crate", crate);
    set->snapshot->level = "levels/floor";
    set->frame.camera = (sw_camera){{{0, 9, -7}}, .pitch = -0.9f};
    return set;
}

TEST(an_actor_takes_the_light_of_the_floor_under_it)
{
    studio *set = open_on_floor(SW_QUALITY_LOW);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){1, "models/crate", .position = {{-4, 0, 0}}});
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){2, "models/crate", .position = {{4, 0, 0}}});
    sw_image picture = studio_shoot(set);
    assert_true(studio_is(studio_color_at(set, &picture, sw_v3(-5, 0, -3)), STUDIO_RED));
    sw_vec3 on_red = studio_color_at(set, &picture, sw_v3(-4, 2, 0));
    sw_vec3 on_green = studio_color_at(set, &picture, sw_v3(4, 2, 0));
    assert_between(on_red.x - on_red.y, 0.2, 1);
    assert_between(on_green.y - on_green.x, 0.05, 1);
}

TEST(the_cheap_path_matches_the_full_one)
{
    studio *set = open_on_floor(SW_QUALITY_LOW);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){1, "models/crate", .position = {{2, 0, 0}},
                                                     .flags = SW_ACTOR_NO_SHADOW});
    sw_snapshot_add_light(set->snapshot, &(sw_light){{{4, 2, -2}}, .color = {0, 0, 1}, 1, 6});
    sw_image cheap = studio_shoot(set);
    sw_renderer_set_quality(set->renderer, SW_QUALITY_HIGH);
    sw_image full = studio_shoot(set);
    /* What remains is the vignette, the bloom, the smoothed edges and the probe's light. */
    assert_between(studio_difference(&cheap, &full), 0, 8);
    assert_vec3_near(studio_color_at(set, &cheap, sw_v3(2, 1, -0.5f)),
                     studio_color_at(set, &full, sw_v3(2, 1, -0.5f)), 0.07);
}

TEST(a_polished_surface_does_not_pop_where_its_reflection_ends)
{
    studio *set = studio_open(SW_QUALITY_LOW);
    sw_model *plate = studio_model();
    sw_model_material *steel = studio_box(plate, sw_v3(-4, -4, 0), sw_v3(4, 4, 0.1f), STUDIO_GREY);
    steel->metallic = 1;
    steel->roughness = 0.15f;
    studio_save("models/plate", plate);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){1, "models/plate"});
    float first = 0;
    float last = 0;
    for (int metres = 28; metres <= 44; metres++) {
        set->frame.camera.position.z = (float)-metres;
        sw_image picture = studio_shoot(set);
        float now = brightness(set, &picture, sw_v3(0, 1, 0));
        first = metres == 28 ? now : first;
        assert_near(now, metres == 28 ? now : last, 0.04);
        last = now;
    }
    assert_between(fabsf(last - first), 0.15, 1);
}

TEST(a_spot_lights_only_its_cone)
{
    studio *set = open_on_floor(SW_QUALITY_LOW);
    set->frame.lights = &(sw_light){{{-4, 4, 0}}, {{0, -1, 0}}, {0, 0, 1}, 2, 12, 0.3f};
    set->frame.light_count = 1;
    sw_image picture = studio_shoot(set);
    assert_between(studio_color_at(set, &picture, sw_v3(-4, 0, 0)).z, 0.5, 1);
    assert_between(studio_color_at(set, &picture, sw_v3(-4, 0, 2)).z, 0, 0.02);
}

static float near_a_spots_edge(double core)
{
    studio *set = studio_open(SW_QUALITY_HIGH);
    sw_model *floor = studio_model();
    studio_box(floor, sw_v3(-10, -1, -10), sw_v3(10, 0, 10), STUDIO_GREY);
    sw_property property = {.name = "core", .type = SW_PROPERTY_NUMBER, .number = core, .text = ""};
    floor->lights = &(sw_model_light){
        "spot",    SW_MODEL_LIGHT_SPOT,         {{0, 4, 0}}, {{0, -1, 0}}, {1, 0, 0, 1}, 4, 20,
        SW_PI / 4, .properties = {&property, 1}};
    floor->light_count = 1;
    studio_save("levels/floor", floor);
    set->snapshot->level = "levels/floor";
    set->frame.camera = (sw_camera){{{0, 9, -7}}, .pitch = -0.9f};
    sw_image picture = studio_shoot(set);
    sw_vec3 color = studio_color_at(set, &picture, sw_v3(3.6f, 0, 0));
    return color.x - color.y;
}

TEST(a_levels_spot_is_whole_within_its_core)
{
    float soft = near_a_spots_edge(0);
    assert_between(soft, 0.02, 1);
    assert_between(near_a_spots_edge(0.95) - soft, 0.1, 1);
}

static bool has_edge(const sw_model *model, sw_model_range range, sw_vec3 from, sw_vec3 to)
{
    const uint32_t *indices = model->indices + range.first;
    for (int i = 0; i < range.count; i++) {
        if (glms_vec3_eqv(model->vertices[indices[i]].position, from) &&
            glms_vec3_eqv(model->vertices[indices[i / 3 * 3 + (i + 1) % 3]].position, to)) {
            return true;
        }
    }
    return false;
}

TEST(scenery_is_subdivided_without_cracks_and_within_a_budget)
{
    sw_model *slab = studio_model();
    studio_box(slab, sw_v3(-7, -3, -11), sw_v3(9, 0, 12), STUDIO_GREY);
    slab->entities = &(sw_model_entity){.position = {{5, 0, 5}}};
    slab->entity_count = 1;
    const sw_model *finer = sw_subdivide(test_arena(), slab);
    sw_model_range range = finer->meshes[0].lods[0];
    assert_between(range.count, 300, 10000);
    const uint32_t *indices = finer->indices + range.first;
    for (int i = 0; i < range.count; i++) {
        assert_true(has_edge(finer, range,
                             finer->vertices[indices[i / 3 * 3 + (i + 1) % 3]].position,
                             finer->vertices[indices[i]].position));
    }
    sw_model *plain = studio_model();
    studio_box(plain, sw_v3(-9e4f, -1, -9e4f), sw_v3(9e4f, 0, 9e4f), STUDIO_GREY);
    assert_between(sw_subdivide(test_arena(), plain)->vertex_count, 1000, 10000);
}

TEST(actors_cast_shadows_on_every_preset)
{
    studio *set = open_on_floor(SW_QUALITY_LOW);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){1, "models/crate", .position = {{4, 3, -1}}});
    for (int quality = SW_QUALITY_LOW; quality <= SW_QUALITY_HIGH; quality++) {
        sw_renderer_set_quality(set->renderer, (sw_quality)quality);
        sw_vec3 shaded = quality == SW_QUALITY_LOW ? sw_v3(4, 0, -1) : sw_v3(4, 0, 3);
        set->snapshot->actors[0].flags = SW_ACTOR_NO_SHADOW;
        sw_image without = studio_shoot(set);
        set->snapshot->actors[0].flags = 0;
        sw_image with = studio_shoot(set);
        assert_between(brightness(set, &with, shaded) / brightness(set, &without, shaded), 0.2,
                       0.85);
    }
}

/* The light map lets a blotchy half of the sun fall everywhere. A slab out of view shades x < 0. */
TEST(a_levels_shadow_is_sharp_near_and_far_whatever_was_baked)
{
    static uint8_t texels[] = {0, 0, 0, 60, 0, 0, 0, 200, 0, 0, 0, 90, 0, 0, 0, 160};
    studio *set = studio_open(SW_QUALITY_HIGH);
    sw_model *level = studio_model();
    studio_box(level, sw_v3(-90, -1, -10), sw_v3(90, 0, 10), STUDIO_GREY);
    studio_box(level, sw_v3(-90, 200, -220), sw_v3(0, 201, -180), STUDIO_GREY);
    level->meshes[0].light_mapped = true;
    level->light_map = (sw_image){4, 1, texels};
    studio_save("levels/slab", level);
    set->snapshot->level = "levels/slab";
    for (int metres = 1; metres <= 100; metres *= 10) {
        set->frame.camera = (sw_camera){{{0, (float)metres, 0}}, .pitch = -SW_PI / 2};
        sw_image picture = studio_shoot(set);
        float lit = studio_pixel(&picture, STUDIO_WIDTH / 2 - 3, STUDIO_HEIGHT / 2).x;
        assert_between(lit, 0.45, 0.55);
        for (int away = 2; away < 30; away++) {
            assert_near(studio_pixel(&picture, STUDIO_WIDTH / 2 - 1 - away, STUDIO_HEIGHT / 2).x,
                        lit, 0.02);
            assert_between(studio_pixel(&picture, STUDIO_WIDTH / 2 + away, STUDIO_HEIGHT / 2).x, 0,
                           0.1);
        }
    }
}

TEST(what_glows_blooms)
{
    studio *set = studio_open(SW_QUALITY_HIGH);
    sw_model *lamp = studio_model();
    studio_box(lamp, sw_v3(-0.5f, 0.5f, 0), sw_v3(0.5f, 1.5f, 0.1f), STUDIO_GREY);
    studio_save("models/lamp", lamp);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){1, "models/lamp"});
    sw_image dull = studio_shoot(set);
    set->snapshot->actors[0].glow = (sw_color){1, 0, 0, 8};
    sw_image bright = studio_shoot(set);
    assert_between(studio_color_at(set, &dull, sw_v3(0.8f, 1, 0)).x, 0, 0.03);
    assert_between(studio_color_at(set, &bright, sw_v3(0.8f, 1, 0)).x, 0.2, 1);
}

static void write_sky(const char *name, const char *color)
{
    test_write(sw_arena_format(test_arena(), "content/looks/%s.json", name),
               sw_arena_format(test_arena(),
                               "{\"sun\": {\"strength\": 0}, \"sky\": {\"horizon\": \"%s\"}}",
                               color));
}

static sw_vec3 horizon_after(studio *set, int frames)
{
    for (int i = 1; i < frames; i++) {
        sw_renderer_update(set->renderer, NULL, set->snapshot, 1, 1.0f / 60);
    }
    sw_image picture = studio_shoot(set);
    return studio_pixel(&picture, STUDIO_WIDTH / 2, STUDIO_HEIGHT / 2);
}

TEST(looks_fade_reload_and_survive_a_broken_save)
{
    studio *set = studio_open(SW_QUALITY_LOW);
    write_sky("dusk", "#ff0000");
    write_sky("dawn", "#00ff00");
    set->snapshot->look = "looks/dusk";
    assert_true(studio_is(horizon_after(set, 1), STUDIO_RED));
    set->snapshot->look = "looks/dawn";
    assert_true(studio_is(horizon_after(set, 1), STUDIO_RED));
    assert_true(studio_is(horizon_after(set, 75), sw_v3(1, 1, 0)));
    assert_true(studio_is(horizon_after(set, 100), STUDIO_GREEN));

    write_sky("dawn", "greenish");
    sw_content_poll(set->content);
    assert_true(studio_is(horizon_after(set, 30), STUDIO_GREEN));
    sw_error error = {0};
    assert_false(sw_look_check(set->content, "looks/dawn.json", &error));
    assert_contains(error.message, "horizon");
    write_sky("dawn", "#0000ff");
    sw_content_poll(set->content);
    assert_true(studio_is(horizon_after(set, 30), STUDIO_BLUE));
}

/* In the order of a cube map's faces. */
static const sw_vec3 wall_hues[] = {{{1, 0, 0}}, {{0, 1, 1}}, {{0, 1, 0}},
                                    {{1, 0, 1}}, {{0, 0, 1}}, {{1, 1, 0}}};
static const sw_vec3 white = {{1, 1, 1}};

/* Six coloured walls around the origin, and a white block in the corner towards +X, +Y and +Z. */
static sw_model *make_room(void)
{
    sw_model *room = studio_model();
    for (int face = 0; face < 6; face++) {
        sw_vec3 min = glms_vec3_broadcast(-5);
        sw_vec3 max = glms_vec3_broadcast(5);
        (face % 2 ? &max : &min)->raw[face / 2] = face % 2 ? -4 : 4;
        studio_box(room, min, max, wall_hues[face])->unlit = true;
    }
    studio_box(room, glms_vec3_broadcast(2.5f), glms_vec3_broadcast(4), white)->unlit = true;
    return room;
}

TEST(a_captured_cube_map_has_each_wall_on_its_face_and_loads_as_the_same_sky)
{
    studio *set = studio_open(SW_QUALITY_LOW);
    studio_save("levels/room", make_room());
    set->snapshot->level = "levels/room";
    set->frame.camera = (sw_camera){.yaw = 0.6f, .pitch = 0.5f, .fov = 2};
    sw_image ahead = studio_shoot(set);
    set->frame.camera = (sw_camera){.yaw = 4, .pitch = -0.5f, .fov = 2};
    sw_image behind = studio_shoot(set);

    sw_error error = {0};
    const char *path = test_scratch("content/skies/room.png");
    assert_ok(sw_renderer_save_cubemap(set->renderer, sw_v3(0, 0, 0), 64, path, &error), &error);
    sw_image strip;
    assert_ok(sw_image_load(test_arena(), path, &strip, &error), &error);
    for (int face = 0; face < 6; face++) {
        assert_true(studio_is(studio_pixel(&strip, face * 64 + 32, 32), wall_hues[face]));
    }
    assert_true(studio_is(studio_pixel(&strip, 59, 4), white));
    assert_true(studio_is(studio_pixel(&strip, 2 * 64 + 4, 59), white));
    assert_true(studio_is(studio_pixel(&strip, 4 * 64 + 4, 4), white));

    test_write("content/looks/room.json", "{\"sky\": {\"image\": \"skies/room.png\"}}");
    set->snapshot->level = NULL;
    set->snapshot->look = "looks/room";
    sw_image sky = studio_shoot(set);
    assert_between(studio_difference(&sky, &behind), 0, 3);
    set->frame.camera = (sw_camera){.yaw = 0.6f, .pitch = 0.5f, .fov = 2};
    sky = studio_shoot(set);
    assert_between(studio_difference(&sky, &ahead), 0, 3);
}

TEST(a_mirror_in_the_hand_reflects_the_levels_probe)
{
    studio *set = studio_open(SW_QUALITY_LOW);
    sw_model *room = make_room();
    room->entities = &(sw_model_entity){"Probe", "probe", .rotation = glms_quat_identity(),
                                        .joint = -1, .volume.rotation = glms_quat_identity()};
    room->entity_count = 1;
    studio_save("levels/room", room);
    sw_model *mirror = studio_model();
    sw_model_material *silver = studio_box(mirror, sw_v3(-1, -1, 1), sw_v3(1, 1, 2), STUDIO_GREY);
    silver->metallic = 1;
    silver->roughness = 0;
    studio_save("models/mirror", mirror);
    set->snapshot->level = "levels/room";
    sw_snapshot_add_actor(set->snapshot,
                          &(sw_actor){1, "models/mirror", .flags = SW_ACTOR_FIRST_PERSON});

    /* From outside the room, so that only a capture at the probe can have its colours. */
    set->frame.camera = (sw_camera){{{0, 30, 0}}, .yaw = -SW_PI / 2};
    sw_image picture = studio_shoot(set);
    sw_vec3 seen = studio_pixel(&picture, STUDIO_WIDTH / 2, STUDIO_HEIGHT / 2);
    assert_between(seen.x - seen.z, 0.3, 1);
    set->frame.camera.yaw = SW_PI;
    picture = studio_shoot(set);
    seen = studio_pixel(&picture, STUDIO_WIDTH / 2, STUDIO_HEIGHT / 2);
    assert_between(seen.z - seen.x, 0.3, 1);
}

TEST(the_full_path_mirrors_a_probe_or_its_picture_the_right_way_round)
{
    studio *set = studio_open(SW_QUALITY_MEDIUM);
    studio_save("levels/room", make_room());
    sw_model *mirror = studio_model();
    sw_model_material *silver = studio_box(mirror, sw_v3(-1, -1, 1), sw_v3(1, 1, 2), white);
    silver->metallic = 1;
    silver->roughness = 0;
    studio_save("models/mirror", mirror);
    set->snapshot->level = "levels/room";
    sw_snapshot_add_actor(set->snapshot,
                          &(sw_actor){1, "models/mirror", .flags = SW_ACTOR_FIRST_PERSON});
    /* Each wall, and then the white block as it shows on each of three faces. */
    static const sw_vec3 rays[] = {{{1, 0, 0}},  {{-1, 0, 0}}, {{0, 9, -1}},
                                   {{0, -9, 1}}, {{0, 0, 1}},  {{0, 0, -1}},
                                   {{5, 4, 4}},  {{4, 5, 4}},  {{4, 4, 5}}};
    for (int i = 0; i < 2 * SW_COUNT(rays); i++) {
        if (i == SW_COUNT(rays)) {
            sw_error error = {0};
            set->snapshot->actor_count = 0;
            studio_shoot(set);
            assert_ok(sw_renderer_save_cubemap(set->renderer, sw_v3(0, 0, 0), 64,
                                               test_scratch("content/skies/room.png"), &error),
                      &error);
            set->snapshot->actor_count = 1;
            test_write("content/looks/room.json",
                       "{\"probe\": \"skies/room.png\", \"sun\": {\"strength\": 0}}");
            set->snapshot->level = NULL;
            set->snapshot->look = "looks/room";
        }
        int index = i % SW_COUNT(rays);
        sw_vec3 back = glms_vec3_scale_as(rays[index], -1);
        set->frame.camera = (sw_camera){.yaw = sw_vec3_yaw(back), .pitch = asinf(back.y)};
        sw_image picture = studio_shoot(set);
        sw_vec3 seen = studio_pixel(&picture, STUDIO_WIDTH / 2, STUDIO_HEIGHT / 2);
        assert_vec3_near(seen, index < 6 ? wall_hues[index] : white, 0.35);
    }
}

/* From near the room's +X wall, a mirror that faces +Z shows the white block in that corner. A
 * probe with no room shows what it saw along +Z itself. */
TEST(a_probe_with_a_room_puts_reflections_in_their_place)
{
    for (int boxed = 0; boxed < 2; boxed++) {
        studio *set = studio_open(SW_QUALITY_LOW);
        sw_model *room = make_room();
        sw_property flag = {"room", SW_PROPERTY_NUMBER, boxed ? "1" : "0", boxed};
        sw_volume box = {.rotation = glms_quat_identity(),
                         .half_size = glms_vec3_broadcast(4),
                         .bounds = {glms_vec3_broadcast(-4), glms_vec3_broadcast(4)}};
        room->entities =
            &(sw_model_entity){"Probe",     "probe",       .rotation = glms_quat_identity(),
                               .joint = -1, .volume = box, .properties = {&flag, 1}};
        room->entity_count = 1;
        sw_model_material *silver = studio_box(room, sw_v3(2, 2, -3), sw_v3(4, 4, -2), STUDIO_GREY);
        silver->metallic = 1;
        silver->roughness = 0;
        studio_save("levels/room", room);
        set->snapshot->level = "levels/room";
        set->frame.camera = (sw_camera){{{3.3f, 3.3f, 0}}, .yaw = SW_PI};
        sw_image picture = studio_shoot(set);
        sw_vec3 seen = studio_pixel(&picture, STUDIO_WIDTH / 2, STUDIO_HEIGHT / 2);
        assert_int_equal(seen.z - seen.x > 0.2f, !boxed);
        if (!boxed) {
            test_clean_up(NULL);
        }
    }
}

static void spoil_a_pixel(void *value, const sw_render_view *view)
{
    sw_gfx_call call = {
        .shader = sw_gfx_shader_get(view->gfx, "shaders/spoil.glsl", NULL),
        .geometry = sw_gfx_geometry_create(test_arena(), view->gfx, &(sw_gfx_geometry_desc){0}),
        .state.scissor = {STUDIO_WIDTH / 2, STUDIO_HEIGHT / 2, 1, 1},
        .count = 3,
        .uniforms = {{"value", value}},
    };
    sw_gfx_draw(view->gfx, &call);
}

TEST(a_pixel_that_is_no_light_does_not_bloom)
{
    studio *set = studio_open(SW_QUALITY_HIGH);
    test_write("content/shaders/spoil.glsl",
               "#include \"screen.glsl\"\n"
               "#ifdef VERTEX\n"
               "void main() { gl_Position = vec4(screen_corner(gl_VertexID), 0.0, 1.0); }\n"
               "#else\n"
               "uniform float value;\n"
               "out vec4 pixel;\n"
               "void main() { pixel = vec4(value); }\n"
               "#endif\n");
    sw_image clean = studio_shoot(set);
    float values[] = {NAN, -INFINITY, -50};
    for (int i = 0; i < SW_COUNT(values); i++) {
        set->frame.late_pass = spoil_a_pixel;
        set->frame.context = &values[i];
        sw_image spoilt = studio_shoot(set);
        assert_between(studio_difference(&clean, &spoilt), 0, 0.005);
    }
}

TEST_MAIN(RUN(scenery_is_subdivided_without_cracks_and_within_a_budget),
          RUN(an_actor_takes_the_light_of_the_floor_under_it),
          RUN(the_cheap_path_matches_the_full_one),
          RUN(a_polished_surface_does_not_pop_where_its_reflection_ends),
          RUN(a_spot_lights_only_its_cone), RUN(a_levels_spot_is_whole_within_its_core),
          RUN(actors_cast_shadows_on_every_preset),
          RUN(a_levels_shadow_is_sharp_near_and_far_whatever_was_baked), RUN(what_glows_blooms),
          RUN(the_full_path_mirrors_a_probe_or_its_picture_the_right_way_round),
          RUN(looks_fade_reload_and_survive_a_broken_save),
          RUN(a_captured_cube_map_has_each_wall_on_its_face_and_loads_as_the_same_sky),
          RUN(a_probe_with_a_room_puts_reflections_in_their_place),
          RUN(a_mirror_in_the_hand_reflects_the_levels_probe),
          RUN(a_pixel_that_is_no_light_does_not_bloom))
