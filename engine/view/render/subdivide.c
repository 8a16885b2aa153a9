/* Splits scenery's long edges. The cheap surface path works out lamps and fog at the vertices,
 * because one lamp for each pixel costs a CPU rasteriser as much as 40,000 more triangles. */
#include "view/render/assets.h"

#include <string.h>

enum {
    MAX_SPLITS = 9000 /* each adds a vertex and a triangle */
};

static const float SHORTEST_LIMIT = 2.2f; /* metres */
static const float LIMIT_STEP = 1.2f;     /* by which it grows until the splits are few enough */
static const float PLAY_MARGIN = 3;       /* metres around the entities */
static const float LIMIT_SLOPE = 0.6f;    /* how it grows with the distance from there */

typedef struct splitter {
    sw_model *model;
    sw_aabb play;
    float limit;
    int splits;
} splitter;

/* This depends on the edge alone, so both of its triangles split it alike and no crack opens. */
static float excess(const splitter *work, sw_vec3 a, sw_vec3 b)
{
    sw_vec3 middle = glms_vec3_scale(glms_vec3_add(a, b), 0.5f);
    float length = glms_vec3_distance(a, b);
    float away = fmaxf(sw_bounds_distance(work->play, middle) - length / 2, 0);
    return length > work->limit + away * LIMIT_SLOPE ? length : 0;
}

static sw_model_vertex halfway(const sw_model_vertex *a, const sw_model_vertex *b)
{
    sw_model_vertex middle = *a;
    middle.position = glms_vec3_scale(glms_vec3_add(a->position, b->position), 0.5f);
    middle.normal = glms_vec3_center(a->normal, b->normal);
    middle.uv = glms_vec2_lerp(a->uv, b->uv, 0.5f);
    middle.light_uv = glms_vec2_lerp(a->light_uv, b->light_uv, 0.5f);
    for (int i = 0; i < 4; i++) {
        middle.color[i] = (uint16_t)((a->color[i] + b->color[i]) / 2);
    }
    return middle;
}

static void add_triangle(splitter *work, const uint32_t corners[3])
{
    sw_model *model = work->model;
    int edge = -1;
    float longest = 0;
    for (int i = 0; i < 3 && work->splits < MAX_SPLITS; i++) {
        float length = excess(work, model->vertices[corners[i]].position,
                              model->vertices[corners[(i + 1) % 3]].position);
        edge = length > longest ? i : edge;
        longest = fmaxf(longest, length);
    }
    if (edge < 0) {
        memcpy(model->indices + model->index_count, corners, 3 * sizeof *corners);
        model->index_count += 3;
        return;
    }
    uint32_t from = corners[edge];
    uint32_t to = corners[(edge + 1) % 3];
    uint32_t apex = corners[(edge + 2) % 3];
    uint32_t middle = (uint32_t)model->vertex_count++;
    model->vertices[middle] = halfway(&model->vertices[from], &model->vertices[to]);
    if (model->tangent_count > 0) {
        model->tangents[middle] = glms_vec4_lerp(model->tangents[from], model->tangents[to], 0.5f);
    }
    work->splits++;
    add_triangle(work, (uint32_t[]){from, middle, apex});
    add_triangle(work, (uint32_t[]){middle, to, apex});
}

/* The new triangles follow the old, which the coarser levels of detail still use. */
static void split_meshes(splitter *work, const sw_model *source)
{
    sw_model *model = work->model;
    work->splits = 0;
    model->vertex_count = source->vertex_count;
    model->index_count = source->index_count;
    for (int i = 0; i < source->mesh_count; i++) {
        sw_model_range old = source->meshes[i].lods[0];
        if (source->meshes[i].skinned || source->meshes[i].morphed) {
            continue;
        }
        int first = model->index_count;
        for (int at = old.first; at < old.first + old.count; at += 3) {
            add_triangle(work, source->indices + at);
        }
        model->meshes[i].lods[0] = (sw_model_range){first, model->index_count - first};
    }
}

static sw_aabb find_play_area(const sw_model *model)
{
    if (model->entity_count == 0) {
        return model->bounds;
    }
    sw_aabb area = sw_bounds_of_sphere(model->entities[0].position, PLAY_MARGIN);
    for (int i = 1; i < model->entity_count; i++) {
        area = sw_bounds_join(area, sw_bounds_of_sphere(model->entities[i].position, PLAY_MARGIN));
    }
    return area;
}

const sw_model *sw_subdivide(sw_arena *arena, const sw_model *model)
{
    int64_t index_room = (int64_t)model->index_count + 3 * MAX_SPLITS;
    for (int i = 0; i < model->mesh_count; i++) {
        index_room += model->meshes[i].lods[0].count;
    }
    bool small = glms_vec3_distance(model->bounds.min, model->bounds.max) < SHORTEST_LIMIT;
    if (small || index_room > SW_MODEL_MAX_TRIANGLES) {
        return model;
    }
    sw_model *finer = sw_arena_copy(arena, model, sizeof *model);
    finer->meshes =
        sw_arena_copy(arena, model->meshes, sizeof *model->meshes * (size_t)model->mesh_count);
    finer->vertices = SW_ARRAY(arena, sw_model_vertex, model->vertex_count + MAX_SPLITS);
    finer->indices = SW_ARRAY(arena, uint32_t, index_room);
    memcpy(finer->vertices, model->vertices, sizeof *model->vertices * (size_t)model->vertex_count);
    memcpy(finer->indices, model->indices, sizeof *model->indices * (size_t)model->index_count);
    if (model->tangent_count > 0) {
        finer->tangent_count += MAX_SPLITS;
        finer->tangents = SW_ARRAY(arena, sw_vec4, finer->tangent_count);
        memcpy(finer->tangents, model->tangents, sizeof(sw_vec4) * (size_t)model->tangent_count);
    }

    splitter work = {finer, find_play_area(model), SHORTEST_LIMIT};
    do {
        split_meshes(&work, model);
        work.limit *= LIMIT_STEP;
    } while (work.splits == MAX_SPLITS);
    return work.splits > 0 ? finer : model;
}
