/* A model that morphs move must look just like one that was built in that shape. */
#include "view/studio.h"

enum {
    MORPHS = 30,
};

static const float rest_weight = 0.5f;

static sw_model_delta delta_of(int morph, int vertex, const sw_model_vertex *at)
{
    /* A shear and a swelling, so that corners which meet stay together. */
    float size = 0.01f * (float)(morph % 7 + 1);
    sw_vec3 move = sw_v3(at->position.y * size / 2, 0, at->position.z * size);
    return (sw_model_delta){(uint32_t)vertex, move, sw_v3(0, size * fabsf(at->normal.z), 0)};
}

/* Returns a lit post whose first morph is partly on at rest. */
static sw_model *make_post(bool jointed)
{
    sw_model *post = studio_post();
    post->morphs = SW_ARRAY(test_arena(), sw_model_morph, MORPHS);
    post->morph_count = MORPHS;
    for (int i = 0; i < MORPHS; i++) {
        sw_model_morph *morph = &post->morphs[i];
        *morph = (sw_model_morph){sw_arena_format(test_arena(), "shape%d", i), i ? 0 : rest_weight,
                                  SW_ARRAY(test_arena(), sw_model_delta, post->vertex_count)};
        for (int vertex = i % 2 ? post->vertex_count / 2 : 0; vertex < post->vertex_count;
             vertex++) {
            morph->deltas[morph->delta_count++] = delta_of(i, vertex, &post->vertices[vertex]);
        }
    }
    for (int i = 0; i < post->mesh_count; i++) {
        post->meshes[i].morphed = true;
        post->meshes[i].skinned = jointed;
        post->materials[i].unlit = false;
    }
    for (int i = 0; i < post->vertex_count && !jointed; i++) {
        post->vertices[i].joints[0] = post->vertices[i].weights[0] = 0;
    }
    post->joint_count = jointed ? post->joint_count : 0;
    post->clip_count = jointed ? post->clip_count : 0;
    return post;
}

static void save_shaped(const char *name, bool jointed, const float *weights)
{
    sw_model *post = make_post(jointed);
    for (int i = 0; i < MORPHS; i++) {
        for (int j = 0; j < post->morphs[i].delta_count; j++) {
            const sw_model_delta *delta = &post->morphs[i].deltas[j];
            sw_model_vertex *vertex = &post->vertices[delta->vertex];
            vertex->position = sw_vec3_along(vertex->position, delta->position, weights[i]);
            vertex->normal = sw_vec3_along(vertex->normal, delta->normal, weights[i]);
        }
    }
    for (int i = 0; i < post->vertex_count; i++) {
        sw_vec3 *normal = &post->vertices[i].normal;
        *normal = glms_vec3_normalize(*normal);
    }
    post->morph_count = 0;
    post->meshes[0].morphed = post->meshes[1].morphed = false;
    studio_save(name, post);
}

static sw_image shoot_pair(studio *set, const char *first, const char *second, const float *weights)
{
    studio_clear(set);
    set->snapshot->level = "levels/floor";
    sw_actor actor = {1, first, .position.x = -2, .outline = {0, 1, 0, 1}, .aim_yaw = 0.5f};
    sw_snapshot_add_actor(set->snapshot, &actor);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){2, second, .position.x = 1.5f});
    for (int i = 0; weights && i < MORPHS; i++) {
        const char *name = sw_arena_format(test_arena(), "shape%d", i);
        sw_snapshot_add_value(set->snapshot, 1,
                              &(sw_actor_value){SW_VALUE_MORPH, name, {weights[i]}});
    }
    return studio_shoot(set);
}

TEST(morphs_move_surfaces_normals_shadows_and_outlines_on_every_preset)
{
    float weights[MORPHS];
    for (int i = 0; i < MORPHS; i++) {
        weights[i] = (float)(i % 5) * 0.4f - 0.2f;
    }
    sw_model *floor = studio_model();
    studio_box(floor, sw_v3(-8, -1, -8), sw_v3(8, 0, 8), STUDIO_GREY);
    studio_save("levels/floor", floor);
    static const char *const names[2][3] = {{"models/a", "models/b", "models/c"},
                                            {"models/d", "models/e", "models/f"}};
    for (int jointed = 0; jointed < 2; jointed++) {
        studio_save(names[jointed][0], make_post(jointed));
        save_shaped(names[jointed][1], jointed, weights);
        save_shaped(names[jointed][2], jointed, (float[MORPHS]){rest_weight});
    }
    studio *set = studio_open(SW_QUALITY_LOW);
    set->frame.camera = (sw_camera){.position = {{0, 3, -5}}, .pitch = -0.4f};
    for (int quality = SW_QUALITY_LOW; quality <= SW_QUALITY_HIGH; quality++) {
        sw_renderer_set_quality(set->renderer, (sw_quality)quality);
        const char *const *models = names[quality != SW_QUALITY_MEDIUM];
        sw_image built = shoot_pair(set, models[1], models[2], NULL);
        sw_image morphed = shoot_pair(set, models[0], models[0], weights);
        sw_image at_rest = shoot_pair(set, models[0], models[0], NULL);
        assert_between(studio_difference(&morphed, &built), 0, 0.02);
        assert_between(studio_difference(&at_rest, &built), 1, 255);
    }
}

TEST(a_level_and_a_crowd_show_morphs_at_rest)
{
    sw_model *post = make_post(false);
    post->morphs[0].weight = 100;
    studio_save("models/post", post);
    save_shaped("models/shaped", false, (float[MORPHS]){100});
    studio *set = studio_open(SW_QUALITY_LOW);
    sw_image pictures[2];
    for (int i = 0; i < 2; i++) {
        studio_clear(set);
        set->snapshot->level = i ? "models/post" : "models/shaped";
        sw_crowd_member *members =
            sw_snapshot_add_crowd(set->snapshot, &(sw_crowd){set->snapshot->level, .count = 2});
        members[0] = (sw_crowd_member){.position.x = -2, .id = 1};
        members[1] = (sw_crowd_member){.position = {{-12, 0, 60}}, .id = 2};
        pictures[i] = studio_shoot(set);
    }
    assert_between(studio_difference(&pictures[0], &pictures[1]), 0, 0.02);
    assert_between(studio_color_at(set, &pictures[1], sw_v3(0.9f, 1.8f, 0)).x, 0.2, 1);
}

TEST(so_does_an_object_that_is_drawn_alone)
{
    sw_model *post = make_post(false);
    post->morphs[0].weight = 100;
    post->entities = &(sw_model_entity){
        .name = "Post", .type = "", .joint = -1, .rotation = glms_quat_identity()};
    post->entities->volume.rotation = glms_quat_identity();
    post->entity_count = 1;
    post->meshes[0].entity = post->meshes[1].entity = 0;
    studio_save("models/post", post);
    studio *set = studio_open(SW_QUALITY_LOW);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){1, "models/post", .object = "Post"});
    sw_image picture = studio_shoot(set);
    assert_between(studio_color_at(set, &picture, sw_v3(0.9f, 1.8f, 0)).x, 0.2, 1);
}

TEST_MAIN(RUN(morphs_move_surfaces_normals_shadows_and_outlines_on_every_preset),
          RUN(a_level_and_a_crowd_show_morphs_at_rest), RUN(so_does_an_object_that_is_drawn_alone))
