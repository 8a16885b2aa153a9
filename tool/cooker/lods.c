/* Levels of detail. Flat shading splits a mesh at every edge, which leaves a simplifier nothing to
 * collapse. So vertices are joined by position first, and afterwards each corner of each new
 * triangle takes the one of its old vertices that faces most nearly the same way. */
#include "cooker/assembly.h"

#include <string.h>

#include <meshoptimizer.h>

#include "cooker/wrap.h"

enum {
    LAST_LEVEL = SW_MODEL_LODS - 1,
    FEWEST_TRIANGLES = 100, /* that are worth simplifying */
    CROWD_TRIANGLES = 48,   /* in a character's last level */
    LARGEST_WRAP = 200      /* triangles; with more than this to spend, no limb is lost */
};

static const float shares[SW_MODEL_LODS] = {1, 0.5f, 0.22f, 0.08f};
/* As shares of a mesh's size. Seams can make the triangle count unreachable at any price. */
static const float largest_errors[SW_MODEL_LODS] = {0, 0.04f, 0.1f, 0.2f};
/* meshoptimizer measures from the old planes, and so overlooks a part that has vanished. */
static const float error_factor = 1.5f;

/* A mesh whose vertices in one place have become one point. */
typedef struct joined {
    const geometry *mesh;
    sw_vec3 *points;
    size_t point_count;
    uint32_t *indices; /* of points */
    int *first;        /* each point's first vertex */
    int *next;         /* each vertex's successor at its point, or -1 */
} joined;

/* A texture would smear across its seams, so those can be kept apart. */
static joined join(sw_arena *arena, const geometry *mesh, bool keep_seams)
{
    size_t count = (size_t)mesh->vertex_count;
    const struct meshopt_Stream streams[] = {
        {&mesh->vertices->position, sizeof(sw_vec3), sizeof(sw_model_vertex)},
        {&mesh->vertices->uv, sizeof(sw_vec2), sizeof(sw_model_vertex)},
    };
    uint32_t *places = SW_ARRAY(arena, uint32_t, count);
    joined result = {.mesh = mesh};
    result.point_count = meshopt_generateVertexRemapMulti(
        places, mesh->indices, (size_t)mesh->index_count, count, streams, keep_seams ? 2 : 1);
    result.points = SW_ARRAY(arena, sw_vec3, result.point_count);
    result.indices = SW_ARRAY(arena, uint32_t, mesh->index_count);
    result.first = SW_ARRAY(arena, int, result.point_count);
    result.next = SW_ARRAY(arena, int, count);
    memset(result.first, -1, sizeof(int) * result.point_count);
    for (int i = mesh->vertex_count - 1; i >= 0; i--) {
        result.points[places[i]] = mesh->vertices[i].position;
        result.next[i] = result.first[places[i]];
        result.first[places[i]] = i;
    }
    meshopt_remapIndexBuffer(result.indices, mesh->indices, (size_t)mesh->index_count, places);
    return result;
}

static uint32_t facing_vertex(const joined *whole, uint32_t point, sw_vec3 normal)
{
    const sw_model_vertex *vertices = whole->mesh->vertices;
    int best = whole->first[point];
    for (int i = whole->next[best]; i >= 0; i = whole->next[i]) {
        if (glms_vec3_dot(vertices[i].normal, normal) >
            glms_vec3_dot(vertices[best].normal, normal)) {
            best = i;
        }
    }
    return (uint32_t)best;
}

static sw_vec3 area_normal(const sw_vec3 *points, const uint32_t *corners)
{
    return glms_vec3_cross(glms_vec3_sub(points[corners[1]], points[corners[0]]),
                           glms_vec3_sub(points[corners[2]], points[corners[0]]));
}

/* Turns triangles of points back into triangles of vertices. */
static geometry split(sw_arena *arena, const joined *whole, uint32_t *indices, int count)
{
    for (int i = 0; i < count; i += 3) {
        sw_vec3 normal = area_normal(whole->points, &indices[i]);
        for (int corner = i; corner < i + 3; corner++) {
            indices[corner] = facing_vertex(whole, indices[corner], normal);
        }
    }
    return geometry_compact(
        arena, (geometry){whole->mesh->vertices, whole->mesh->vertex_count, indices, count});
}

static void simplify_mesh(assembly *work, int index, geometry *levels, int end)
{
    sw_model *model = work->model;
    const sw_model_material *material = &model->materials[model->meshes[index].material];
    sw_arena *scratch = sw_arena_create(NULL);
    size_t count = (size_t)levels[0].index_count;
    size_t before = count;
    joined whole = join(scratch, &levels[0], material->maps[SW_MAP_COLOR].texture >= 0);
    uint32_t *indices = SW_ARRAY(scratch, uint32_t, count);
    for (int lod = 1; lod < end; lod++) {
        if (lod == LAST_LEVEL && material->maps[SW_MAP_COLOR].texture >= 0) {
            whole = join(scratch, &levels[0], false);
        }
        const float *points = whole.points->raw;
        size_t target = 3 * (size_t)((float)count / 3 * shares[lod]);
        float error = 0;
        size_t kept = meshopt_simplify(indices, whole.indices, count, points, whole.point_count,
                                       sizeof(sw_vec3), target, largest_errors[lod], 0, &error);
        if (kept < before) {
            levels[lod] = split(work->arena, &whole, indices, (int)kept);
            error *=
                error_factor * meshopt_simplifyScale(points, whole.point_count, sizeof(sw_vec3));
            model->lod_errors[lod] = glm_max(model->lod_errors[lod], error);
            before = kept;
        }
    }
    sw_arena_destroy(scratch);
}

/* Returns the first level that is made from a wrap. Only solid characters have any. */
static int first_wrapped_level(const sw_model *model, int triangles)
{
    bool solid = true;
    for (int i = 0; i < model->material_count; i++) {
        solid = solid && model->materials[i].alpha != SW_ALPHA_BLEND;
    }
    if (model->joint_count == 0 || !solid) {
        return SW_MODEL_LODS;
    }
    return (float)triangles * shares[LAST_LEVEL - 1] > LARGEST_WRAP ? LAST_LEVEL : LAST_LEVEL - 1;
}

void assemble_lods(assembly *work, geometry (*levels)[SW_MODEL_LODS])
{
    sw_model *model = work->model;
    int triangles = 0;
    int vertices = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        vertices += levels[i][0].vertex_count;
        triangles += levels[i][0].index_count / 3;
    }
    /* Further levels would take a huge model over the limit. */
    if (vertices > SW_MODEL_MAX_VERTICES / 2) {
        source_note(work->from, "has too many vertices to be given levels of detail");
        return;
    }
    if (triangles < FEWEST_TRIANGLES) {
        return;
    }
    int first_wrapped = first_wrapped_level(model, triangles);
    for (int i = 0; i < model->mesh_count; i++) {
        simplify_mesh(work, i, levels[i], first_wrapped);
    }
    if (first_wrapped < SW_MODEL_LODS) {
        wrap skin = wrap_trace(work->arena, model, levels);
        for (int lod = first_wrapped; lod < SW_MODEL_LODS; lod++) {
            int budget = lod == LAST_LEVEL ? 0 : (int)((float)triangles * shares[lod]);
            model->lod_errors[lod] =
                wrap_simplify(work, &skin, sw_int_max(budget, CROWD_TRIANGLES), levels, lod);
        }
    }
    for (int lod = 1; lod < SW_MODEL_LODS; lod++) {
        model->lod_errors[lod] = glm_max(model->lod_errors[lod], model->lod_errors[lod - 1]);
    }
}
