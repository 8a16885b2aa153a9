/* A model with parts shown and hidden must look just like one that was built with only those. */
#include "view/studio.h"

enum {
    PARTS = 4,
    LAST = PARTS - 1
};

static const char *const names[PARTS] = {"body", "hat", "sword", "shield"};

static sw_model *make_boxes(unsigned shown, bool clear)
{
    sw_model *model = studio_model();
    for (int i = 0; i < PARTS; i++) {
        float x = (float)i - 2;
        sw_model_material *paint =
            shown & 1u << i
                ? studio_box(model, sw_v3(x, 0.5f, 0), sw_v3(x + 0.6f, 1.5f, 0.6f), STUDIO_RED)
                : &(sw_model_material){0};
        paint->alpha = clear ? SW_ALPHA_BLEND : SW_ALPHA_OPAQUE;
        paint->color.w = clear ? 0.5f : 1;
    }
    model->bounds = (sw_aabb){sw_v3(-2, 0.5f, 0), sw_v3(2, 1.5f, 0.6f)};
    return model;
}

/* One mesh of all the boxes, of which the last starts hidden. */
static sw_model *make_parted(bool clear)
{
    sw_model *model = make_boxes(~0u, clear);
    model->parts = SW_ARRAY(test_arena(), sw_model_part, PARTS);
    model->pieces = SW_ARRAY(test_arena(), sw_model_piece, PARTS);
    model->part_count = model->piece_count = PARTS;
    for (int i = 0; i < PARTS; i++) {
        model->parts[i] = (sw_model_part){names[i], i == LAST};
        model->pieces[i].part = i;
        memcpy(model->pieces[i].lods, model->meshes[i].lods, sizeof model->pieces[i].lods);
    }
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        model->meshes[0].lods[lod].count = model->meshes[LAST].lods[lod].first;
    }
    model->meshes[0].bounds = model->bounds;
    model->mesh_count = 1;
    return model;
}

/* A second actor of the model stands behind, as it usually is. */
static sw_image shoot(studio *set, const char *model, const char *usual, unsigned shown)
{
    studio_clear(set);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){1, "floor", .flags = SW_ACTOR_SCENERY});
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){2, usual, .position = {{0, 1.5f, 2}}});
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){3, model, .outline = {0, 1, 0, 1}});
    for (int i = 0; i < PARTS; i++) {
        sw_snapshot_add_value(
            set->snapshot, 0,
            &(sw_actor_value){SW_VALUE_PART, names[i], {(float)(shown >> i & 1)}});
    }
    return studio_shoot(set);
}

static void compare(sw_quality quality, bool clear)
{
    static const unsigned outfits[] = {0x7, 0xd, 0x8};
    studio *set = studio_open(quality);
    sw_model *floor = studio_model();
    studio_box(floor, sw_v3(-6, -1, -6), sw_v3(6, 0, 6), STUDIO_GREY);
    studio_save("floor", floor);
    studio_save("parted", make_parted(clear));
    studio_save("usual", make_boxes(outfits[0], clear));
    sw_image usual = shoot(set, "parted", "parted", outfits[0]);
    for (int i = 0; i < SW_COUNT(outfits); i++) {
        const char *name = sw_arena_format(test_arena(), "built%d", i);
        studio_save(name, make_boxes(outfits[i], clear));
        sw_image built = shoot(set, name, "usual", 0);
        sw_image parted = shoot(set, "parted", "parted", outfits[i]);
        assert_between(studio_difference(&built, &parted), 0, 0.02);
        assert_true(i == 0 || studio_difference(&usual, &parted) > 0.3);
    }
}

TEST(a_hidden_part_has_no_surface_outline_or_shadow)
{
    compare(SW_QUALITY_HIGH, false);
}

TEST(nor_has_one_that_can_be_seen_through)
{
    compare(SW_QUALITY_LOW, true);
}

/* An exporter has marked the whole model as blended, and a pane stands behind its hat. */
TEST(nor_does_it_hide_the_glass_behind_it)
{
    sw_model *parted = make_parted(true);
    parted->materials[0].color.w = 1;
    studio_save("parted", parted);
    sw_model *pane = studio_model();
    sw_model_material *glass = studio_box(pane, sw_v3(-3, 0, 1), sw_v3(3, 2, 1.1f), STUDIO_BLUE);
    glass->alpha = SW_ALPHA_BLEND;
    glass->color.w = 0.9f;
    glass->unlit = true;
    studio_save("pane", pane);
    studio *set = studio_open(SW_QUALITY_LOW);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){1, "pane"});
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){2, "parted"});
    sw_snapshot_add_value(set->snapshot, 0, &(sw_actor_value){SW_VALUE_PART, "hat", {0}});
    sw_image picture = studio_shoot(set);
    assert_true(studio_is(studio_color_at(set, &picture, sw_v3(-0.7f, 1, 0)), STUDIO_BLUE));
    assert_true(studio_is(studio_color_at(set, &picture, sw_v3(0.3f, 1, 0)), STUDIO_RED));
}

TEST_MAIN(RUN(a_hidden_part_has_no_surface_outline_or_shadow),
          RUN(nor_has_one_that_can_be_seen_through), RUN(nor_does_it_hide_the_glass_behind_it))
