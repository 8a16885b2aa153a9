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

/* What all morphs together add to a vertex. */
typedef struct reach {
    sw_vec3 at_rest;
    sw_aabb box; /* at any weights from 0 to 1, and at those of the clips */
} reach;

static sw_vec2 weight_range(const sw_model *model, int morph)
{
    float rest = model->morphs[morph].weight;
    sw_vec2 range = {{glm_min(rest, 0), glm_max(rest, 1)}};
    for (int i = 0; i < model->clip_count; i++) {
        for (int j = 0; j < model->clips[i].morph_track_count; j++) {
            const sw_model_track *track = &model->clips[i].morph_tracks[j];
            for (int key = 0; track->joint == morph && key < track->key_count; key++) {
                range.x = glm_min(range.x, track->values[key]);
                range.y = glm_max(range.y, track->values[key]);
            }
        }
    }
    return range;
}

/* Returns one for each vertex, or NULL if the model has no morphs. */
static reach *measure_morphs(const assembly *work)
{
    const sw_model *model = work->model;
    reach *all = model->morph_count > 0 ? SW_ARRAY(work->arena, reach, model->vertex_count) : NULL;
    for (int i = 0; i < model->morph_count; i++) {
        const sw_model_morph *morph = &model->morphs[i];
        sw_vec2 range = weight_range(model, i);
        for (int j = 0; j < morph->delta_count; j++) {
            sw_vec3 delta = morph->deltas[j].position;
            sw_vec3 low = glms_vec3_scale(delta, range.x);
            sw_vec3 high = glms_vec3_scale(delta, range.y);
            reach *own = &all[morph->deltas[j].vertex];
            own->at_rest = sw_vec3_along(own->at_rest, delta, morph->weight);
            own->box.min = glms_vec3_add(own->box.min, glms_vec3_minv(low, high));
            own->box.max = glms_vec3_add(own->box.max, glms_vec3_maxv(low, high));
        }
    }
    return all;
}

static void measure_piece(assembly *work, const sw_model_piece *piece, const reach *reaches,
                          const sw_mat4 *palette, limbs *list)
{
    sw_model *model = work->model;
    sw_model_mesh *mesh = &model->meshes[piece->mesh];
    int places[SW_MODEL_MAX_JOINTS] = {0}; /* each joint's limb, plus one */
    for (int i = 0; i < piece->lods[0].count; i++) {
        uint32_t index = model->indices[piece->lods[0].first + i];
        sw_model_vertex vertex = model->vertices[index];
        reach moved = reaches ? reaches[index] : (reach){0};
        sw_aabb box = {glms_vec3_add(vertex.position, moved.box.min),
                       glms_vec3_add(vertex.position, moved.box.max)};
        vertex.position = glms_vec3_add(vertex.position, moved.at_rest);
        sw_vec3 at_rest = mesh->skinned ? sw_pose_skin(&vertex, palette) : vertex.position;
        if (!model->parts[piece->part].hidden) {
            space_include(&model->bounds, at_rest);
        }
        space_include(&mesh->bounds, mesh->skinned ? at_rest : box.min);
        space_include(&mesh->bounds, mesh->skinned ? at_rest : box.max);
        for (int slot = 0; mesh->skinned && slot < 4 && vertex.weights[slot] > 0; slot++) {
            int joint = vertex.joints[slot];
            if (places[joint] == 0) {
                SW_APPEND(work->arena, list->items, list->count, list->capacity,
                          (limb){piece->mesh, joint, space_empty_box()});
                places[joint] = list->count;
            }
            space_include(&list->items[places[joint] - 1].box, box.min);
            space_include(&list->items[places[joint] - 1].box, box.max);
        }
    }
}

static void include_limbs(sw_model *model, limbs list, const sw_mat4 *palette)
{
    for (int i = 0; i < list.count; i++) {
        const limb *at = &list.items[i];
        space_include_box(&model->meshes[at->mesh].bounds, at->box, palette[at->joint]);
    }
}

void assemble_bounds(assembly *work)
{
    sw_model *model = work->model;
    sw_local *pose = SW_ARRAY(work->arena, sw_local, model->joint_count);
    sw_mat4 *palette = SW_ARRAY(work->arena, sw_mat4, model->joint_count);
    sw_pose_palette(model, work->rest_matrices, palette);
    const reach *reaches = measure_morphs(work);
    limbs list = {0};
    model->bounds = space_empty_box();
    for (int i = 0; i < model->mesh_count; i++) {
        model->meshes[i].bounds = space_empty_box();
    }
    for (int i = 0; i < model->piece_count; i++) {
        measure_piece(work, &model->pieces[i], reaches, palette, &list);
    }
    if (reaches) {
        include_limbs(model, list, palette);
    }
    model->bounds = space_box_or_zero(model->bounds);

    for (int i = 0; i < model->clip_count && list.count > 0; i++) {
        const sw_model_clip *clip = &model->clips[i];
        int steps = 1 + (int)glm_min(clip->seconds * SAMPLES_A_SECOND, MOST_SAMPLES);
        for (int step = 0; step <= steps; step++) {
            sw_pose_sample(model, clip, clip->seconds * (float)step / (float)steps, false, pose);
            sw_pose_matrices(model, pose, palette);
            sw_pose_palette(model, palette, palette);
            include_limbs(model, list, palette);
        }
    }
    for (int i = 0; i < model->mesh_count; i++) {
        sw_aabb *box = &model->meshes[i].bounds;
        float slack =
            model->meshes[i].skinned ? margin * glms_vec3_distance(box->min, box->max) : 0;
        *box = (sw_aabb){glms_vec3_subs(box->min, slack), glms_vec3_adds(box->max, slack)};
    }
}
