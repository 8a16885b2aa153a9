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

/* Parts stay apart, and a texture would smear across its seams, so those can too. */
static joined join(sw_arena *arena, const geometry *mesh, bool keep_seams)
{
    size_t count = (size_t)mesh->vertex_count;
    const struct meshopt_Stream streams[] = {
        {&mesh->vertices->position, sizeof(sw_vec3), sizeof(sw_model_vertex)},
        {&mesh->extras->key.part, sizeof mesh->extras->key.part, sizeof(vertex_extra)},
        {&mesh->vertices->uv, sizeof(sw_vec2), sizeof(sw_model_vertex)},
    };
    uint32_t *places = SW_ARRAY(arena, uint32_t, count);
    joined result = {.mesh = mesh};
    result.point_count = meshopt_generateVertexRemapMulti(
        places, mesh->indices, (size_t)mesh->index_count, count, streams, keep_seams ? 3 : 2);
    result.points = SW_ARRAY(arena, sw_vec3, result.point_count);
    result.indices = SW_ARRAY(arena, uint32_t, mesh->index_count);
    result.first = SW_ARRAY(arena, int, result.point_count);
    result.next = SW_ARRAY(arena, int, count);
    memset(result.first, -1, sizeof(int) * result.point_count);
    for (int i = mesh->vertex_count - 1; i >= 0; i--) {
        if (places[i] == UINT32_MAX) {
            continue;
        }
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
static void split(const joined *whole, uint32_t *indices, size_t count)
{
    for (size_t i = 0; i < count; i += 3) {
        sw_vec3 normal = area_normal(whole->points, &indices[i]);
        for (size_t corner = i; corner < i + 3; corner++) {
            indices[corner] = facing_vertex(whole, indices[corner], normal);
        }
    }
}

/* The simplifier sees only the shape at rest, where a face's smile is flat skin. So triangles that
 * morphs move go to `kept` whole. Returns the mesh without them. */
static geometry set_morphed_aside(sw_arena *arena, geometry mesh, uint32_t *kept)
{
    geometry still = mesh;
    still.indices = SW_ARRAY(arena, uint32_t, mesh.index_count);
    still.index_count = 0;
    for (int i = 0; i < mesh.index_count; i += 3) {
        const uint32_t *corners = &mesh.indices[i];
        bool morphed = mesh.extras[corners[0]].shifts || mesh.extras[corners[1]].shifts ||
                       mesh.extras[corners[2]].shifts;
        memcpy(morphed ? &kept[i - still.index_count] : &still.indices[still.index_count], corners,
               3 * sizeof *corners);
        still.index_count += morphed ? 0 : 3;
    }
    return still;
}

static void simplify_mesh(assembly *work, int index, geometry *levels, int end)
{
    sw_model *model = work->model;
    const sw_model_map *maps = model->materials[model->meshes[index].material].maps;
    bool patterned = maps[SW_MAP_COLOR].texture >= 0 || maps[SW_MAP_NORMAL].texture >= 0 ||
                     maps[SW_MAP_EMISSIVE].texture >= 0;
    sw_arena *scratch = sw_arena_create(NULL);
    geometry level = levels[0];
    level.indices = SW_ARRAY(scratch, uint32_t, level.index_count);
    geometry still = set_morphed_aside(scratch, levels[0], level.indices);
    int morphed = level.index_count - still.index_count;
    uint32_t *indices = &level.indices[morphed];
    size_t count = (size_t)still.index_count;
    size_t before = count;
    joined whole = join(scratch, &still, patterned);
    for (int lod = 1; lod < end && count > 0; lod++) {
        if (lod == LAST_LEVEL && patterned) {
            whole = join(scratch, &still, false);
        }
        const float *points = whole.points->raw;
        size_t target = 3 * (size_t)((float)count / 3 * shares[lod]);
        float error = 0;
        size_t kept = meshopt_simplify(indices, whole.indices, count, points, whole.point_count,
                                       sizeof(sw_vec3), target, largest_errors[lod],
                                       morphed > 0 ? meshopt_SimplifyLockBorder : 0, &error);
        if (kept < before) {
            split(&whole, indices, kept);
            level.index_count = morphed + (int)kept;
            levels[lod] = geometry_compact(work, level);
            error *=
                error_factor * meshopt_simplifyScale(points, whole.point_count, sizeof(sw_vec3));
            model->lod_errors[lod] = glm_max(model->lod_errors[lod], error);
            before = kept;
        }
    }
    sw_arena_destroy(scratch);
}

/* A wrap has no morphs, so it strays by as much as they move a vertex. */
static float longest_shift(const sw_model *model, geometry (*levels)[SW_MODEL_LODS])
{
    float longest = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        for (int j = 0; j < levels[i][0].vertex_count; j++) {
            for (const shift *at = levels[i][0].extras[j].shifts; at; at = at->next) {
                longest = glm_max(longest, glms_vec3_norm(at->position));
            }
        }
    }
    return longest;
}

/* Returns the first level that is made from a wrap. Only solid characters have any. */
static int first_wrapped_level(const sw_model *model, int triangles)
{
    bool solid = true;
    for (int i = 0; i < model->material_count; i++) {
        solid = solid && model->materials[i].alpha != SW_ALPHA_BLEND &&
                model->materials[i].transmission == 0;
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
        triangles += (levels[i][0].index_count - levels[i][0].hidden_count) / 3;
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
            float error =
                wrap_simplify(work, &skin, sw_int_max(budget, CROWD_TRIANGLES), levels, lod);
            model->lod_errors[lod] = glm_max(error, longest_shift(model, levels));
        }
    }
    for (int lod = 1; lod < SW_MODEL_LODS; lod++) {
        model->lod_errors[lod] = glm_max(model->lod_errors[lod], model->lod_errors[lod - 1]);
    }
}
