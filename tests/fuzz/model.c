/* Cooked models and levels: decoded, then posed, collided with and encoded again. */
#include "fuzz/fuzz.h"

#include <swarf/animation.h>
#include <swarf/nav.h>
#include <swarf/physics.h>
#include <swarf/pose.h>

#include "asset/formats.h"
#include "asset/sample.h"

enum {
    LARGEST_SEED = 6000
};

static void *open_target(fuzz_seeds *seeds)
{
    sw_bytes sample = sw_model_encode(test_arena(), sample_model(test_arena()));
    /* It has one of everything, so it is worth more than any prop. */
    for (int i = 0; i < 3; i++) {
        fuzz_seed(seeds, sample.data, sample.size);
    }
    const char *folder = test_build("share/scrapstorm/models");
    sw_texts files = sw_file_list(test_arena(), folder);
    for (int i = 0; i < files.count; i++) {
        const char *path = sw_arena_format(test_arena(), "%s/%s", folder, files.items[i]);
        if (sw_file_ends_with(path, ".model") && sw_file_stat(path).size <= LARGEST_SEED) {
            sw_bytes bytes = fuzz_read(path);
            fuzz_seed(seeds, bytes.data, bytes.size);
            /* Checksums keep most changes to a compressed file from what lies inside. */
            bytes = sw_model_encode(test_arena(), sw_model_load(test_arena(), path, NULL));
            if (bytes.size <= LARGEST_SEED) {
                fuzz_seed(seeds, bytes.data, bytes.size);
            }
        }
    }
    return NULL;
}

static void pose(sw_arena *arena, const sw_model *model)
{
    sw_local *locals = SW_ARRAY(arena, sw_local, model->joint_count);
    sw_local *rest = SW_ARRAY(arena, sw_local, model->joint_count);
    sw_mat4 *palette = SW_ARRAY(arena, sw_mat4, model->joint_count);
    sw_pose_rest(model, rest);
    for (int i = 0; i < model->clip_count && model->joint_count > 0; i++) {
        const sw_model_clip *clip = sw_model_find_clip(model, model->clips[i].name);
        assert_non_null(clip);
        sw_pose_sample(model, clip, clip->seconds * 1.4f, i % 2 == 0, locals);
        sw_pose_blend_below(model, locals, rest, 0.5f, i % model->joint_count);
        sw_pose_joint_matrix(model, clip, -1, true, model->joint_count - 1);
        sw_pose_matrices(model, locals, palette);
        sw_pose_palette(model, palette, palette);
        for (int vertex = 0; vertex < model->vertex_count; vertex++) {
            sw_pose_skin(&model->vertices[vertex], palette);
        }
    }
}

static void animate(sw_arena *arena, const sw_model *model)
{
    sw_mat4 *matrices = SW_ARRAY(arena, sw_mat4, model->joint_count);
    float *weights = SW_ARRAY(arena, float, model->morph_count);
    for (int i = 0; i < model->clip_count + model->blend_count; i++) {
        const char *name = i < model->clip_count ? model->clips[i].name
                                                 : model->blends[i - model->clip_count].name;
        sw_playback before = {name, -3, true};
        sw_actor actor = {.base = before, .layers = {{before, .additive = true}}};
        sw_playback_travel(&actor.base, model, name, 90, (float)i);
        sw_playback_passes(model, &before, &actor.base, "step");
        sw_playback_root_motion(model, &before, &actor.base);
        sw_pose_actor(model, &actor, matrices);
        sw_pose_morphs(model, &actor, weights);
    }
}

/* The renderer hands these straight to the driver, which checks nothing. */
static void check_meshes(const sw_model *model)
{
    for (int i = 0; i < model->mesh_count; i++) {
        const sw_model_mesh *mesh = &model->meshes[i];
        assert_between(model->materials[mesh->material].maps[SW_MAP_COLOR].texture, -1,
                       model->texture_count - 1);
        for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
            for (int at = 0; at < mesh->lods[lod].count; at++) {
                assert_true(model->indices[mesh->lods[lod].first + at] <
                            (uint32_t)model->vertex_count);
            }
        }
    }
}

static void collide(sw_arena *arena, const sw_model *model)
{
    for (int i = 0; i < model->entity_count; i++) {
        sw_volume_contains(&model->entities[i].volume, model->entities[i].position);
        sw_properties_vector(model->entities[i].properties, "size", glms_vec3_one());
    }
    if (model->navmesh.polygon_count > 0) {
        sw_nav_from_level(arena, model, NULL, NULL);
    }
    if (model->collider_count > 0) {
        sw_physics_desc desc = {.capacity = sw_int_min(model->collider_count, SW_MAX_BODIES)};
        sw_physics *physics = sw_physics_create(arena, &desc, NULL);
        if (sw_physics_add_level(physics, model, NULL)) {
            sw_physics_step(physics);
        }
    }
}

static bool feed(void *state, sw_arena *arena, sw_bytes input)
{
    (void)state;
    sw_error error = {0};
    const sw_model *model = sw_model_decode(arena, input, "input.model", &error);
    if (!model) {
        assert_contains(error.message, "input.model");
        return false;
    }
    check_meshes(model);
    sample_use(model);
    pose(arena, model);
    animate(arena, model);
    collide(arena, model);
    assert_ok(sw_model_decode(arena, sw_model_encode(arena, model), "again", &error), &error);
    return true;
}

const fuzz_target fuzz_model = {"model", open_target, feed};
