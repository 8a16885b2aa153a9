/* Decals and trails, by the pixels that they colour. */
#include "view/studio.h"

#include "support/cubes.h"
#include "view/vfx/vfx.h"

#define GREEN "\"layers\": {\"texture\": \"white.png\"}, \"color\": \"#00ff00\""
#define SCORCH "{\"decals\": {" GREEN ", \"frame\": \"ground\", \"size\": 1.5, \"life\": 9%s}}"
#define HOLE "{\"decals\": {" GREEN ", \"size\": 0.2, \"life\": 9}}"

typedef struct stand {
    studio *set;
    sw_vfx *vfx;
} stand;

static stand open_stand(sw_quality quality, const char *effect)
{
    sw_error error = {0};
    sw_image white = sw_image_create(test_arena(), 4, 4);
    memset(white.pixels, 255, (size_t)4 * 4 * 4);
    test_write("content/effects/test.json", effect);
    assert_ok(sw_image_save(&white, test_scratch("content/white.png"), &error), &error);
    studio_save("models/post", studio_post());
    studio *set = studio_open(quality);
    sw_vfx_desc desc = {set->gfx, set->content, quality, .renderer = set->renderer};
    sw_vfx *vfx = sw_vfx_create(test_arena(), &desc, &error);
    assert_ok(vfx, &error);
    return (stand){set, vfx};
}

static void advance(stand here, float seconds)
{
    sw_renderer_update(here.set->renderer, NULL, here.set->snapshot, 1, seconds);
    int count = 0;
    const sw_actor *actors = sw_renderer_actors(here.set->renderer, &count);
    for (int i = 0; i < count; i++) {
        sw_vfx_attach(here.vfx, &actors[i]);
    }
    sw_vfx_update(here.vfx, here.set->frame.camera.position, seconds);
}

static sw_image shoot(stand here)
{
    sw_vfx_fill_frame(here.vfx, &here.set->frame);
    return studio_shoot(here.set);
}

static bool is_green(stand here, const sw_image *picture, float x, float y, float z)
{
    return studio_is(studio_color_at(here.set, picture, sw_v3(x, y, z)), STUDIO_GREEN);
}

/* A floor that ends at x = 0.8, with a step of 0.3 m from z = 0.5 on. */
static stand open_steps(sw_quality quality, const char *more)
{
    sw_model *level = studio_model();
    studio_box(level, sw_v3(-3, -0.05f, -3), sw_v3(0.8f, 0, 3), STUDIO_BLUE)->unlit = true;
    studio_box(level, sw_v3(-3, 0, 0.5f), sw_v3(0.8f, 0.3f, 3), STUDIO_BLUE)->unlit = true;
    studio_save("levels/steps", level);
    stand here = open_stand(quality, sw_arena_format(test_arena(), SCORCH, more));
    here.set->snapshot->level = "levels/steps";
    here.set->frame.camera = (sw_camera){sw_v3(0, 3, -4), .pitch = -0.65f};
    sw_vfx_play(here.vfx, &(sw_vfx_shot){"test"});
    advance(here, 0);
    return here;
}

TEST(a_decal_climbs_a_step_and_ends_at_an_edge_on_every_preset)
{
    stand here = open_steps(SW_QUALITY_LOW, "");
    for (sw_quality quality = SW_QUALITY_LOW; quality <= SW_QUALITY_HIGH; quality++) {
        sw_renderer_set_quality(here.set->renderer, quality);
        sw_image picture = shoot(here);
        assert_true(is_green(here, &picture, -1.3f, 0, -1.3f));
        assert_true(is_green(here, &picture, 0, 0.15f, 0.5f));
        assert_true(is_green(here, &picture, 0, 0.3f, 1.2f));
        assert_false(is_green(here, &picture, 1.2f, 0, -0.5f));
        assert_false(is_green(here, &picture, -1.7f, 0, 0));
    }
    advance(here, 10);
    sw_image later = shoot(here);
    assert_int_equal(studio_count(&later, STUDIO_GREEN), 0);
}

TEST(a_round_decal_keeps_its_shape_and_a_shallow_one_its_level)
{
    stand here =
        open_steps(SW_QUALITY_LOW, ", \"shape\": \"ring\", \"inner\": 0.5, \"depth\": 0.1");
    sw_image picture = shoot(here);
    assert_true(is_green(here, &picture, 0, 0, -1.1f));
    assert_false(is_green(here, &picture, 0, 0, -0.3f));
    assert_false(is_green(here, &picture, -1.3f, 0, -1.3f));
    assert_false(is_green(here, &picture, 0, 0.3f, 1.2f));
}

TEST(a_decal_moves_with_an_actor_and_its_joints_and_goes_with_it)
{
    stand here = open_stand(SW_QUALITY_LOW, HOLE);
    sw_snapshot_add_actor(here.set->snapshot, &(sw_actor){7, "models/post", .base = {"sweep", 0}});
    sw_vfx_play(here.vfx, &(sw_vfx_shot){"test", sw_v3(1, 1.5f, -0.4f), sw_v3(0, 0, -1)});
    advance(here, 0);
    sw_image before = shoot(here);
    assert_true(is_green(here, &before, 1, 1.5f, -0.25f));

    sw_actor *post = here.set->snapshot->actors;
    post->base.time = 1;
    post->position.y = -1;
    advance(here, 1);
    sw_image after = shoot(here);
    assert_true(is_green(here, &after, -1, 0.5f, -0.25f));
    assert_near(studio_count(&after, STUDIO_GREEN), studio_count(&before, STUDIO_GREEN), 20);

    post->rotation = sw_quat_facing(SW_PI, 0);
    advance(here, 0);
    sw_image behind = shoot(here);
    assert_int_equal(studio_count(&behind, STUDIO_GREEN), 0);
    studio_clear(here.set);
    advance(here, 0);
    assert_int_equal(sw_vfx_count(here.vfx).decals, 0);
}

TEST(a_decal_lies_on_the_shape_that_morphs_have_at_rest)
{
    sw_model *post = studio_post();
    sw_model_delta *deltas = SW_ARRAY(test_arena(), sw_model_delta, post->vertex_count);
    for (int i = 0; i < post->vertex_count; i++) {
        deltas[i] = (sw_model_delta){(uint32_t)i, sw_v3(0, 0, -0.2f)};
    }
    for (int i = 0; i < post->mesh_count; i++) {
        post->meshes[i].morphed = true;
    }
    post->morphs = &(sw_model_morph){"forward", 1, deltas, post->vertex_count};
    post->morph_count = 1;
    studio_save("models/plump", post);
    stand here = open_stand(SW_QUALITY_LOW, HOLE);
    sw_snapshot_add_actor(here.set->snapshot, &(sw_actor){7, "models/plump"});
    sw_vfx_play(here.vfx, &(sw_vfx_shot){"test", sw_v3(0, 1.5f, -0.35f), sw_v3(0, 0, -1)});
    advance(here, 0);
    sw_image picture = shoot(here);
    assert_true(is_green(here, &picture, 0, 1.5f, -0.45f));
}

TEST(a_decal_goes_when_the_carrier_of_what_it_lies_on_dissolves)
{
    stand here = open_stand(SW_QUALITY_LOW, HOLE);
    sw_snapshot_add_actor(here.set->snapshot, &(sw_actor){1});
    sw_snapshot_add_actor(here.set->snapshot, &(sw_actor){7, "models/post", .parent = 1});
    sw_vfx_play(here.vfx, &(sw_vfx_shot){"test", sw_v3(0, 1.5f, -0.4f), sw_v3(0, 0, -1)});
    advance(here, 0);
    sw_image marked = shoot(here);
    assert_true(is_green(here, &marked, 0, 1.5f, -0.25f));
    here.set->snapshot->actors->material = "dissolve";
    sw_snapshot_add_value(here.set->snapshot, 1,
                          &(sw_actor_value){SW_VALUE_PARAMETER, "amount", {1}});
    advance(here, 0);
    sw_image gone = shoot(here);
    assert_int_equal(studio_count(&gone, STUDIO_GREEN), 0);
}

TEST(a_levels_door_carries_its_decal_and_its_material)
{
    test_write("content/materials/blue.json",
               "{\"surface\": \"blue.glsl\", \"replaces\": \"red\"}");
    test_write("content/blue.glsl",
               "void surface(inout Surface s) { s.color = vec3(0.0, 0.0, 1.0); }");
    stand here = open_stand(SW_QUALITY_LOW, HOLE);
    cubes_cook("content/levels",
               "{'name': 'Door', 'mesh': 1, 'translation': [0, 1, 0], 'extras': {'loose': 1}}", -1);
    here.set->snapshot->level = "levels/hall";
    sw_snapshot_add_actor(here.set->snapshot,
                          &(sw_actor){7, "levels/hall", .position.y = 1, .object = "Door"});
    sw_vfx_play(here.vfx, &(sw_vfx_shot){"test", sw_v3(0, 1, -0.5f), sw_v3(0, 0, -1)});
    advance(here, 0);
    here.set->snapshot->actors->position.x = 2;
    advance(here, 0);
    sw_image picture = shoot(here);
    assert_true(is_green(here, &picture, 2, 1, -0.5f));
    assert_false(is_green(here, &picture, 0, 1, -0.5f));
    assert_true(studio_count(&picture, STUDIO_BLUE) > 100);
}

/* Turns the post half way round the camera's axis in half a second, with a trail on its top half.
 */
static sw_image swing(stand here, int frames)
{
    sw_vfx_reset(here.vfx);
    sw_vfx_play(here.vfx, &(sw_vfx_shot){"test", .actor = 7, .joint = "spine"});
    for (int i = 0; i <= frames; i++) {
        float angle = SW_PI * ((float)i / (float)frames - 0.5f);
        studio_clear(here.set);
        sw_snapshot_add_actor(here.set->snapshot,
                              &(sw_actor){7, "models/post", .rotation = glms_quat(angle, 0, 0, 1)});
        advance(here, 0.5f / (float)frames);
    }
    return shoot(here);
}

TEST(a_blades_trail_is_the_same_arc_at_any_frame_rate)
{
    stand here = open_stand(SW_QUALITY_LOW, "{\"trails\": {" GREEN ", \"tip_joint\": \"tip\","
                                            " \"duration\": 0.5, \"life\": 0.6}}");
    sw_image fine = swing(here, 240);
    int area = studio_count(&fine, STUDIO_GREEN);
    assert_near(area, 1900, 200);
    sw_image coarse = swing(here, 4);
    assert_near(studio_count(&coarse, STUDIO_GREEN), area, area * 0.04);
    /* Between two frames, where a chord would pass at 1.85 m. */
    assert_true(is_green(here, &coarse, 1.92f * sinf(SW_PI / 8), 1.92f * cosf(SW_PI / 8), 0));
    assert_false(is_green(here, &coarse, 0, 0.8f, 0));
    advance(here, 0.4f);
    advance(here, 0.7f);
    assert_int_equal(sw_vfx_count(here.vfx).trails, 0);
}

TEST(an_attached_trail_faces_the_camera_and_breaks_at_a_jump)
{
    stand here =
        open_stand(SW_QUALITY_LOW, "{\"trails\": {" GREEN ", \"size\": 0.2, \"life\": 1}}");
    sw_snapshot_add_actor(here.set->snapshot, &(sw_actor){7, .effect = "test"});
    for (int i = 0; i <= 10; i++) {
        here.set->snapshot->actors->position = sw_v3(0.2f * (float)i - 1, 1, 0);
        advance(here, 0.05f);
    }
    sw_image picture = shoot(here);
    assert_true(is_green(here, &picture, 0, 1.15f, 0));
    assert_false(is_green(here, &picture, 0, 1.3f, 0));
    assert_false(is_green(here, &picture, 1.2f, 1, 0));
    sw_vfx_shift(here.vfx, sw_v3(0, 1, 0));
    picture = shoot(here);
    assert_true(is_green(here, &picture, 0, 2, 0));
    here.set->snapshot->actors->position.x = 30;
    advance(here, 0.05f);
    picture = shoot(here);
    assert_int_equal(studio_count(&picture, STUDIO_GREEN), 0);
}

TEST_MAIN(RUN(a_decal_climbs_a_step_and_ends_at_an_edge_on_every_preset),
          RUN(a_round_decal_keeps_its_shape_and_a_shallow_one_its_level),
          RUN(a_decal_moves_with_an_actor_and_its_joints_and_goes_with_it),
          RUN(a_decal_lies_on_the_shape_that_morphs_have_at_rest),
          RUN(a_decal_goes_when_the_carrier_of_what_it_lies_on_dissolves),
          RUN(a_levels_door_carries_its_decal_and_its_material),
          RUN(a_blades_trail_is_the_same_arc_at_any_frame_rate),
          RUN(an_attached_trail_faces_the_camera_and_breaks_at_a_jump))
