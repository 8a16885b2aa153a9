/* A skinned vertex lies between the places where each of its joints alone would put it. So a mesh
 * stays inside the boxes that hold each joint's vertices, moved by those joints. */
#include "cooker/assembly.h"

#include <swarf/pose.h>

#include "asset/formats.h"
#include "import/space.h"

enum {
    SAMPLES_A_SECOND = 30,
    MOST_SAMPLES = 240 /* of one clip */
};

static const float margin = 0.03f; /* of the size, for what happens between samples */

typedef struct limb {
    int mesh, joint;
    sw_aabb box;
} limb;

typedef struct limbs {
    limb *items;
    int count, capacity;
} limbs;

static void measure_mesh(assembly *work, int index, const sw_mat4 *palette, limbs *list)
{
    sw_model *model = work->model;
    sw_model_mesh *mesh = &model->meshes[index];
    int places[SW_MODEL_MAX_JOINTS] = {0}; /* each joint's limb, plus one */
    mesh->bounds = space_empty_box();
    for (int i = 0; i < mesh->lods[0].count; i++) {
        const sw_model_vertex *vertex = &model->vertices[model->indices[mesh->lods[0].first + i]];
        sw_vec3 at_rest = mesh->skinned ? sw_pose_skin(vertex, palette) : vertex->position;
        space_include(&model->bounds, at_rest);
        space_include(&mesh->bounds, at_rest);
        for (int slot = 0; mesh->skinned && slot < 4 && vertex->weights[slot] > 0; slot++) {
            int joint = vertex->joints[slot];
            if (places[joint] == 0) {
                list->items = sw_arena_grow(work->arena, list->items, list->count, &list->capacity,
                                            sizeof(limb));
                list->items[list->count++] = (limb){index, joint, space_empty_box()};
                places[joint] = list->count;
            }
            space_include(&list->items[places[joint] - 1].box, vertex->position);
        }
    }
}

void assemble_bounds(assembly *work)
{
    sw_model *model = work->model;
    sw_local *pose = SW_ARRAY(work->arena, sw_local, model->joint_count);
    sw_mat4 *palette = SW_ARRAY(work->arena, sw_mat4, model->joint_count);
    sw_pose_palette(model, work->rest_matrices, palette);
    limbs list = {0};
    model->bounds = space_empty_box();
    for (int i = 0; i < model->mesh_count; i++) {
        measure_mesh(work, i, palette, &list);
    }
    model->bounds = space_box_or_zero(model->bounds);

    for (int i = 0; i < model->clip_count && list.count > 0; i++) {
        const sw_model_clip *clip = &model->clips[i];
        int steps = 1 + (int)glm_min(clip->seconds * SAMPLES_A_SECOND, MOST_SAMPLES);
        for (int step = 0; step <= steps; step++) {
            sw_pose_sample(model, clip, clip->seconds * (float)step / (float)steps, false, pose);
            sw_pose_matrices(model, pose, palette);
            sw_pose_palette(model, palette, palette);
            for (const limb *at = list.items; at < list.items + list.count; at++) {
                space_include_box(&model->meshes[at->mesh].bounds, at->box, palette[at->joint]);
            }
        }
    }
    for (int i = 0; i < model->mesh_count; i++) {
        sw_aabb *box = &model->meshes[i].bounds;
        float slack =
            model->meshes[i].skinned ? margin * glms_vec3_distance(box->min, box->max) : 0;
        *box = (sw_aabb){glms_vec3_subs(box->min, slack), glms_vec3_adds(box->max, slack)};
    }
}
