/* What both surface paths owe to glTF: samplers, back faces, cut-outs, blending and glass. */
#include "view/cards.h"

#include "view/devices.h"

static const sw_vec3 white = {{1, 1, 1}};
static const sw_vec3 ahead = {{0, 0, -1}};
static const sw_vec3 middle = {{0, 1, 0}};
static const uint8_t red_then_blue[] = {255, 0, 0, 255, 0, 0, 255, 255};

/* Draws on `low` and then on `medium`: for (each_path path = {set}; shoot_next(&path);) */
typedef struct each_path {
    studio *set;
    int done;
    sw_image picture;
} each_path;

static bool shoot_next(each_path *path)
{
    if (path->done > SW_QUALITY_MEDIUM) {
        return false;
    }
    sw_renderer_set_quality(path->set->renderer, (sw_quality)path->done++);
    path->picture = studio_shoot(path->set);
    return true;
}

static sw_vec3 color_at(const each_path *path, sw_vec3 point)
{
    return studio_color_at(path->set, &path->picture, point);
}

TEST(a_map_has_its_own_uv_set_transform_and_wrap_for_each_axis)
{
    /* Where along the map each card reads, and whether that is blue. */
    static const struct {
        float at;
        sw_model_wrap wrap;
        bool blue;
    } cases[] = {{1.25f, SW_WRAP_REPEAT, false},
                 {1.25f, SW_WRAP_MIRROR, true},
                 {1.75f, SW_WRAP_MIRROR, false},
                 {2.25f, SW_WRAP_CLAMP, true}};
    studio *set = cards_open(SW_QUALITY_LOW, ahead, 0, "#000000");
    sw_model *model = studio_model();
    for (int i = 0; i < 8; i++) {
        int axis = i / 4;
        sw_vec3 center = sw_v3((float)(i % 4) - 2, (float)axis, 0);
        sw_model_material *material = cards_add(model, center, 0.4f, glms_vec3_zero());
        material->emissive = white;
        sw_model_texture *texture =
            cards_map(model, material, SW_MAP_EMISSIVE, 2 - axis, 1 + axis, red_then_blue);
        texture->wrap[axis] = cases[i % 4].wrap;
        texture->wrap[!axis] = (cases[i % 4].wrap + 1) % 3;
        sw_model_map *map = &material->maps[SW_MAP_EMISSIVE];
        map->uv_set = 1;
        map->transform[axis] = sw_v3(0, 2, 0.25f);
        for (int corner = 0; corner < 4; corner++) {
            cards_corners(model)[corner].uv.y = 0.25f;
            cards_corners(model)[corner].light_uv.y = (cases[i % 4].at - 0.25f) / 2;
        }
    }
    cards_show(set, model);
    for (each_path path = {set}; shoot_next(&path);) {
        for (int i = 0; i < 8; i++) {
            assert_true(studio_is(color_at(&path, sw_v3((float)(i % 4) - 2, i >= 4, 0)),
                                  cases[i % 4].blue ? STUDIO_BLUE : STUDIO_RED));
        }
    }
}

TEST(a_back_face_is_lit_from_its_own_side)
{
    studio *set = cards_open(SW_QUALITY_LOW, ahead, 0.8f, "#000000");
    sw_model *model = studio_model();
    cards_add(model, middle, 0.4f, STUDIO_GREY)->double_sided = true;
    sw_actor card = *cards_show(set, model);
    for (int i = 1; i < 4; i++) {
        card.position.y = (float)i - 2.0f + (i > 1);
        card.rotation = sw_quat_facing(i & 1 ? SW_PI : 0, 0);
        card.scale = sw_v3(i & 2 ? -1 : 1, 1, 1);
        sw_snapshot_add_actor(set->snapshot, &card);
    }
    for (each_path path = {set}; shoot_next(&path);) {
        assert_between(color_at(&path, middle).x, 0.5, 0.8);
        for (int height = 0; height < 4; height++) {
            assert_vec3_near(color_at(&path, sw_v3(0, (float)height, 0)), color_at(&path, middle),
                             0.03);
        }
    }
}

/* A green card with a solid row in each four of its map, which repeats `times` down it. */
static sw_model *make_fence(float half_size, float times)
{
    uint8_t rows[4][4] = {{0, 255, 0, 255}, {255, 0, 0, 0}, {255, 0, 0, 0}, {255, 0, 0, 0}};
    sw_model *model = studio_model();
    sw_model_material *material = cards_add(model, middle, half_size, white);
    material->alpha = SW_ALPHA_MASK;
    material->unlit = true;
    cards_map(model, material, SW_MAP_COLOR, 1, 4, rows[0]);
    material->maps[SW_MAP_COLOR].transform[1].y = times;
    return model;
}

TEST(a_cut_out_covers_as_much_from_afar_and_keeps_its_colour)
{
    studio *set = cards_open(SW_QUALITY_LOW, ahead, 0, "#000000");
    sw_model *model = make_fence(5, 400);
    cards_show(set, model);
    for (each_path path = {set}; shoot_next(&path);) {
        assert_near(studio_count(&path.picture, STUDIO_GREEN) /
                        (double)(STUDIO_WIDTH * STUDIO_HEIGHT),
                    0.25, 0.03);
    }
}

TEST(a_cut_out_casts_its_shape_and_a_vertex_can_cut_it)
{
    studio *set = cards_open(SW_QUALITY_LOW, sw_v3(1, 0, -1), 1, "#000000");
    sw_model *model = make_fence(1, 1);
    cards_add(model, sw_v3(-2, 1, 2), 2, white);
    cards_add(model, sw_v3(2, 1, 0), 0.5f, STUDIO_RED)->alpha = SW_ALPHA_MASK;
    for (int corner = 0; corner < 4; corner++) {
        cards_corners(model)[corner].color[3] = 0;
    }
    cards_show(set, model);
    each_path path = {set};
    while (shoot_next(&path)) {
        assert_true(studio_is(color_at(&path, sw_v3(0, 1.75f, 0)), STUDIO_GREEN));
        assert_int_equal(studio_count(&path.picture, STUDIO_RED), 0);
    }
    assert_between(color_at(&path, sw_v3(-2.5f, 1.75f, 2)).x, 0, 0.1);
    assert_between(color_at(&path, sw_v3(-2.5f, 0.75f, 2)).x, 0.7, 1);
}

static void add_pane(sw_model *model, float depth, sw_vec3 color)
{
    sw_model_material *material = cards_add(model, sw_v3(0, 1, depth), 1, white);
    material->alpha = SW_ALPHA_BLEND;
    material->color.w = 0.98f;
    material->unlit = material->double_sided = true;
    for (int i = 0; i < 4 * 3; i++) {
        cards_corners(model)[i / 3].color[i % 3] = (uint16_t)(color.raw[i % 3] * UINT16_MAX);
    }
}

/* One mesh has the two outer panes, another of its model lies between them, and so do a second
 * model and a faded actor. */
TEST(the_nearest_pane_is_on_top_from_any_place)
{
    const sw_vec3 hues[] = {STUDIO_RED, STUDIO_GREEN, STUDIO_BLUE, {{1, 1, 0}}, {{0, 1, 1}}};
    studio *set = cards_open(SW_QUALITY_LOW, ahead, 0, "#000000");
    sw_model *model = studio_model();
    add_pane(model, 2, hues[2]);
    add_pane(model, 0, hues[0]);
    add_pane(model, 4, hues[4]);
    model->mesh_count--;
    model->meshes[1].bounds.max.z = 4;
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        model->meshes[1].lods[lod].count *= 2;
    }
    cards_show(set, model);
    model = studio_model();
    add_pane(model, 1, hues[1]);
    cards_show(set, model);
    model = studio_model();
    add_pane(model, 3, hues[3]);
    model->materials[0].alpha = SW_ALPHA_OPAQUE;
    cards_show(set, model)->transparency = 0.02f;
    for (each_path path = {set}; shoot_next(&path);) {
        for (int i = 0; i < 10; i++) {
            int pane = i / 2;
            set->frame.camera = (sw_camera){{{0, 1, (float)pane + (i % 2 ? 0.5f : -0.5f)}},
                                            .yaw = i % 2 ? SW_PI : 0};
            path.picture = studio_shoot(set);
            assert_true(studio_is(color_at(&path, sw_v3(0, 1, (float)pane)), hues[pane]));
        }
    }
}

/* The two panes cross, so no order of them is right. */
TEST(what_is_opaque_of_a_blended_material_hides_and_shades)
{
    studio *set = cards_open(SW_QUALITY_LOW, sw_v3(0, 1, -1), 1, "#000000");
    sw_model *model = studio_model();
    for (int i = 0; i < 2; i++) {
        add_pane(model, 0, i ? STUDIO_BLUE : STUDIO_RED);
        model->materials[i].color.w = 1;
        for (int corner = 0; corner < 4; corner++) {
            sw_vec3 *position = &cards_corners(model)[corner].position;
            position->z = position->x * (i ? 0.3f : -0.3f);
        }
    }
    cards_add(model, sw_v3(0, -1, 2), 2, white);
    cards_show(set, model);
    each_path path = {set};
    while (shoot_next(&path)) {
        assert_true(studio_is(color_at(&path, sw_v3(0.5f, 1, 0)), STUDIO_RED));
        assert_true(studio_is(color_at(&path, sw_v3(-0.5f, 1, 0)), STUDIO_BLUE));
    }
    assert_between(color_at(&path, sw_v3(0, -1.2f, 2)).x, 0, 0.1);
    assert_between(color_at(&path, sw_v3(1.5f, -1.2f, 2)).x, 0.7, 1);
}

TEST(glass_tints_what_is_behind_it_and_reflects_the_sky)
{
    studio *set = cards_open(SW_QUALITY_LOW, ahead, 0, "#ffffff");
    sw_model *model = studio_model();
    sw_model_material *glass = cards_add(model, sw_v3(0, 1, -1), 2, sw_v3(1, 1, 0));
    glass->transmission = 1;
    glass->roughness = 0;
    cards_add(model, sw_v3(1, 1, 0), 0.9f, sw_v3(0.8f, 0, 0.8f))->unlit = true;
    cards_add(model, sw_v3(-1, 1, 0), 0.9f, glms_vec3_zero())->unlit = true;
    cards_show(set, model);
    for (each_path path = {set}; shoot_next(&path);) {
        assert_true(studio_is(color_at(&path, sw_v3(1, 1, 0)), STUDIO_RED));
        assert_between(color_at(&path, sw_v3(1, 1, 0)).x, 0.8, 1);
        assert_between(color_at(&path, sw_v3(-1, 1, 0)).z, 0.06, 0.25);
    }
}

TEST(a_wood_of_blended_leaves_is_not_drawn_leaf_by_leaf)
{
    enum {
        LEAVES = 16,
        TREES = 400
    };
    sw_model *tree = studio_model();
    for (int i = 0; i < LEAVES; i++) {
        cards_add(tree, sw_v3(0, 1, 0.01f * (float)i), 1, white)->alpha = SW_ALPHA_BLEND;
    }
    tree->mesh_count = 1;
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        tree->meshes->lods[lod].count = tree->index_count;
    }
    studio_save("tree", tree);
    studio *set = studio_open(SW_QUALITY_LOW);
    for (int i = 0; i < TREES; i++) {
        sw_snapshot_add_actor(set->snapshot, &(sw_actor){.model = "tree", .position.x = 4});
    }
    studio_shoot(set);
    assert_between(sw_gfx_count(set->gfx).draws, TREES, TREES * LEAVES / 4.0);
}

TEST_MAIN(RUN(a_map_has_its_own_uv_set_transform_and_wrap_for_each_axis),
          RUN(a_back_face_is_lit_from_its_own_side),
          RUN(a_cut_out_covers_as_much_from_afar_and_keeps_its_colour),
          RUN(a_cut_out_casts_its_shape_and_a_vertex_can_cut_it),
          RUN(the_nearest_pane_is_on_top_from_any_place),
          RUN(what_is_opaque_of_a_blended_material_hides_and_shades),
          RUN(glass_tints_what_is_behind_it_and_reflects_the_sky),
          RUN(a_wood_of_blended_leaves_is_not_drawn_leaf_by_leaf))
