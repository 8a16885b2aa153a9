/* The full path against glTF's own formulas: direct light, image-based light and the maps. */
#include "view/cards.h"

static const sw_vec3 white = {{1, 1, 1}};
static const sw_vec3 copper = {{0.9f, 0.5f, 0.25f}};
static const sw_vec3 ahead = {{0, 0, -1}}; /* the normal of a card */

/* Returns the place of one of twelve cards, each 1.2 m wide. */
static sw_vec3 place(int index)
{
    return sw_v3(1.5f * (float)(index & 3) - 2.25f, 1.5f * (float)(index >> 2) - 0.5f, 0);
}

/* Appendix B of the specification, times N.L and a light of pi. */
static sw_vec3 specified(const sw_model_material *material, sw_vec3 n, sw_vec3 v, sw_vec3 l)
{
    sw_vec3 h = glms_vec3_normalize(glms_vec3_add(v, l));
    float nl = glms_vec3_dot(n, l);
    float nv = glms_vec3_dot(n, v);
    float nh = glms_vec3_dot(n, h);
    float a2 = powf(material->roughness, 4);
    float d = a2 / (SW_PI * powf(nh * nh * (a2 - 1) + 1, 2));
    float visible =
        0.5f / (nv * sqrtf(a2 + (1 - a2) * nl * nl) + nl * sqrtf(a2 + (1 - a2) * nv * nv));
    float schlick = powf(1 - glms_vec3_dot(v, h), 5);
    sw_vec3 light;
    for (int i = 0; i < 3; i++) {
        float base = material->color.raw[i];
        float paint = glm_lerp(base / SW_PI, d * visible, 0.04f + 0.96f * schlick);
        float metal = d * visible * (base + (1 - base) * schlick);
        light.raw[i] = glm_lerp(paint, metal, material->metallic) * nl * SW_PI;
    }
    return light;
}

static void assert_specified(const studio *set, const sw_image *picture, sw_vec3 point,
                             const sw_model_material *material, sw_vec3 normal, sw_vec3 to_sun)
{
    sw_vec3 to_eye = glms_vec3_normalize(glms_vec3_sub(set->frame.camera.position, point));
    assert_vec3_near(studio_color_at(set, picture, point),
                     cards_toned(specified(material, normal, to_eye, glms_vec3_normalize(to_sun))),
                     0.02);
}

TEST(sunlight_follows_the_specification)
{
    sw_vec3 to_sun = sw_v3(0.2f, 0.3f, -1);
    studio *set = cards_open(SW_QUALITY_MEDIUM, to_sun, 1, "#000000");
    sw_model *model = studio_model();
    for (int i = 0; i < 12; i++) {
        sw_model_material *material = cards_add(model, place(i), 0.6f, copper);
        material->roughness = 0.4f + 0.2f * (float)(i & 3);
        material->metallic = 0.5f * (float)(i >> 2);
    }
    cards_show(set, model);
    sw_image picture = studio_shoot(set);
    for (int i = 0; i < 12; i++) {
        assert_specified(set, &picture, place(i), &model->materials[i], ahead, to_sun);
    }
}

/* The white furnace: what absorbs nothing looks as bright as an even sky, however rough it is. */
TEST(an_even_sky_is_neither_gained_nor_lost_near_or_far)
{
    studio *set = cards_open(SW_QUALITY_MEDIUM, ahead, 0, "#808080");
    sw_model *model = studio_model();
    for (int i = 0; i < 12; i++) {
        sw_model_material *material = cards_add(model, place(i), 0.6f, i < 8 ? white : copper);
        material->roughness = i < 8 ? (float)(i & 3) / 3 : 0;
        material->metallic = i >= 4;
    }
    sw_actor *cards = cards_show(set, model);
    sw_vec3 sky = sw_color_linear((sw_color){0.502f, 0.502f, 0.502f});
    for (int scale = 1; scale <= 100; scale *= 100) {
        cards->scale = glms_vec3_broadcast((float)scale);
        set->frame.camera.position = glms_vec3_scale(sw_v3(0, 1, -5), (float)scale);
        sw_image picture = studio_shoot(set);
        for (int i = 0; i < 12; i++) {
            assert_vec3_near(
                studio_color_at(set, &picture, glms_vec3_scale(place(i), (float)scale)),
                cards_toned(glms_vec3_mul(sky, i < 8 ? white : copper)), 0.02);
        }
    }
}

/* A red sky over a blue ground. Neither the ambient's colours nor a sun play any part. */
TEST(the_sky_lights_paint_by_direction_and_blurs_with_roughness)
{
    studio *set = studio_open(SW_QUALITY_MEDIUM);
    test_write(
        "content/looks/split.json",
        "{\"sun\": {\"strength\": 0}, \"ambient\": {\"probe\": 1}, \"rim\": {\"strength\": 0},"
        " \"sky\": {\"top\": \"#ff0000\", \"horizon\": \"#000000\", \"bottom\": \"#0000ff\"},"
        " \"fill\": 0}");
    set->snapshot->look = "looks/split";
    sw_model *model = studio_model();
    for (int i = 4; i < 8; i++) {
        sw_model_material *material = cards_add(model, place(i), 0.6f, white);
        material->metallic = i >= 6;
        material->roughness = i == 6 ? 0.1f : 0.8f;
        for (int corner = 0; corner < 4 && i < 6; corner++) {
            cards_corners(model)[corner].normal = sw_v3(0, i == 4 ? 0.96f : -0.96f, -0.28f);
        }
    }
    cards_show(set, model);
    sw_image picture = studio_shoot(set);
    assert_true(studio_is(studio_color_at(set, &picture, place(4)), STUDIO_RED));
    assert_true(studio_is(studio_color_at(set, &picture, place(5)), STUDIO_BLUE));
    assert_between(glms_vec3_max(studio_color_at(set, &picture, place(6))), 0, 0.4);
    assert_true(studio_is(studio_color_at(set, &picture, place(7)), sw_v3(1, 0, 1)));
}

TEST(a_map_scales_roughness_and_metal_and_occlusion_dims_only_the_sky)
{
    static const uint8_t finish[] = {0, 128, 255, 255, 255, 204, 0, 255};
    for (int sunny = 0; sunny < 2; sunny++) {
        studio *set =
            cards_open(SW_QUALITY_MEDIUM, ahead, (float)sunny, sunny ? "#000000" : "#ffffff");
        sw_model *model = studio_model();
        sw_model_material *material = cards_add(model, sw_v3(0, 1, 0), 2.5f, copper);
        material->metallic = 1;
        material->occlusion_strength = 0.75f;
        cards_map(model, material, SW_MAP_FINISH, 2, 1, finish);
        material->maps[SW_MAP_OCCLUSION] = material->maps[SW_MAP_FINISH];
        cards_show(set, model);
        sw_image picture = studio_shoot(set);
        sw_model_material left = {.color = material->color, .roughness = 0.502f, .metallic = 1};
        sw_model_material right = {.color = material->color, .roughness = 0.8f};
        if (sunny) {
            assert_specified(set, &picture, sw_v3(2, 1, 0), &left, ahead, ahead);
            assert_specified(set, &picture, sw_v3(-2, 1, 0), &right, ahead, ahead);
        } else {
            assert_vec3_near(studio_color_at(set, &picture, sw_v3(2, 1, 0)),
                             cards_toned(glms_vec3_scale(copper, 0.25f)), 0.03);
            test_clean_up(NULL);
        }
    }
}

enum {
    MIRRORED_UVS = 1,
    GIVEN_TANGENTS = 2,
    FROM_BEHIND = 4
};

/* Its map leans the normal along u and up the picture, by 0.6 and 0.3 once it is scaled. */
static void add_leaning_card(sw_model *model, int ways)
{
    static const uint8_t leaning[] = {166, 147, 255, 255};
    sw_model_material *material = cards_add(model, place(ways), 0.6f, STUDIO_GREY);
    material->double_sided = true;
    material->normal_scale = 2;
    cards_map(model, material, SW_MAP_NORMAL, 1, 1, leaning);
    float mirror = ways & MIRRORED_UVS ? -1 : 1;
    float turn = ways & FROM_BEHIND ? -1 : 1;
    model->meshes[ways].has_tangents = ways & GIVEN_TANGENTS;
    for (int i = 0; i < 4; i++) {
        sw_model_vertex *corner = &cards_corners(model)[i];
        corner->position.x = place(ways).x + (corner->position.x - place(ways).x) * turn;
        corner->normal.z *= turn;
        corner->uv.x *= mirror;
        if (ways & GIVEN_TANGENTS) {
            /* With no UVs to go by, only the tangents can be right. */
            corner->uv = glms_vec2_zero();
            model->tangents[model->tangent_count] = (sw_vec4){{-mirror * turn, 0, 0, mirror}};
        }
        model->tangent_count++;
    }
}

TEST(a_normal_map_leans_the_right_way_with_any_tangents_mirror_or_side)
{
    sw_vec3 to_sun = sw_v3(-0.6f, 0.4f, -1);
    studio *set = cards_open(SW_QUALITY_MEDIUM, to_sun, 1, "#000000");
    sw_model *model = studio_model();
    model->tangents = SW_ARRAY(test_arena(), sw_vec4, 8 * 4);
    for (int ways = 0; ways < 8; ways++) {
        add_leaning_card(model, ways);
    }
    sw_actor *cards = cards_show(set, model);
    for (int flip = 1; flip >= -1; flip -= 2) {
        cards->scale = sw_v3((float)flip, 1, 1);
        sw_image picture = studio_shoot(set);
        for (int ways = 0; ways < 8; ways++) {
            sw_vec3 normal = sw_v3((ways & MIRRORED_UVS ? 0.604f : -0.604f) * (float)flip,
                                   ways & FROM_BEHIND ? -0.306f : 0.306f, -1);
            assert_specified(set, &picture, glms_vec3_mul(place(ways), cards->scale),
                             &model->materials[ways], glms_vec3_normalize(normal), to_sun);
        }
    }
}

TEST(colours_are_filtered_and_blended_as_light)
{
    static const uint8_t stripes[] = {0, 0, 0, 255, 255, 255, 255, 255};
    studio *set = cards_open(SW_QUALITY_MEDIUM, ahead, 0, "#000000");
    sw_model *model = studio_model();
    for (int i = 4; i < 7; i++) {
        sw_model_material *material = cards_add(model, place(i), 0.6f, white);
        material->unlit = true;
        material->alpha = i == 6 ? SW_ALPHA_BLEND : SW_ALPHA_OPAQUE;
        material->color.w = 0.5f;
        if (i < 6) {
            /* The first reads between the two texels, and the second their mipmap. */
            cards_map(model, material, SW_MAP_COLOR, 2, 1, stripes)->nearest = false;
            material->maps[SW_MAP_COLOR].transform[0] = sw_v3(i == 4 ? 0 : 100, 0, 0.5f);
        }
    }
    cards_show(set, model);
    sw_image picture = studio_shoot(set);
    for (int i = 4; i < 7; i++) {
        assert_vec3_near(studio_color_at(set, &picture, place(i)), cards_toned(STUDIO_GREY), 0.01);
    }
}

TEST(a_hundred_lamps_light_one_mesh)
{
    studio *set = cards_open(SW_QUALITY_HIGH, ahead, 0, "#000000");
    sw_model *model = studio_model();
    cards_add(model, sw_v3(0, 1, 0), 3, white);
    cards_show(set, model);
    sw_light lamps[100];
    for (int i = 0; i < SW_COUNT(lamps); i++) {
        int row = i / 10;
        sw_vec3 at = sw_v3(0.5f * (float)(i % 10) - 2.25f, 0.5f * (float)row - 1.25f, -0.1f);
        lamps[i] = (sw_light){at, .color = {i % 3 == 0, i % 3 == 1, i % 3 == 2}, 1, 0.3f};
    }
    set->frame.lights = lamps;
    set->frame.light_count = SW_COUNT(lamps);
    sw_image picture = studio_shoot(set);
    for (int i = 0; i < SW_COUNT(lamps); i++) {
        sw_vec3 under = sw_v3(lamps[i].position.x, lamps[i].position.y, 0);
        assert_true(
            studio_is(studio_color_at(set, &picture, under), sw_color_linear(lamps[i].color)));
    }
}

TEST_MAIN(RUN(sunlight_follows_the_specification),
          RUN(an_even_sky_is_neither_gained_nor_lost_near_or_far),
          RUN(the_sky_lights_paint_by_direction_and_blurs_with_roughness),
          RUN(a_map_scales_roughness_and_metal_and_occlusion_dims_only_the_sky),
          RUN(a_normal_map_leans_the_right_way_with_any_tangents_mirror_or_side),
          RUN(colours_are_filtered_and_blended_as_light), RUN(a_hundred_lamps_light_one_mesh))
