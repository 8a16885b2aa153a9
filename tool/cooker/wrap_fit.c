/* Simplifying only ever cuts corners, so the result is thin until it is fitted to the samples. */
#include "cooker/wrap.h"

#include <string.h>

#include <meshoptimizer.h>

#include "import/space.h"

enum {
    FIT_ROUNDS = 4,
    TWIN_REACH = 16, /* times the target: the most triangles that are searched for twins */
    GLOW_VOTES = 2   /* what glows shows from afar, so it counts for more than its area */
};

/* How many times the root mean square a level is said to stray. */
static const float error_factor = 3;

typedef struct coarse {
    sw_vec3 *points; /* numbered as the wrap's */
    uint32_t *indices;
    int triangle_count;
} coarse;

/* A triangle, ready to have points projected onto it. */
typedef struct facet {
    sw_vec3 corner, to_b, to_c;
    sw_vec3 towards_b, towards_c; /* dotted with an offset, these give its barycentric shares */
    sw_vec3 normal;
} facet;

/* The place on the coarse mesh that stands for a sample. */
typedef struct footing {
    int triangle;
    sw_vec3 shares;
    sw_vec3 offset; /* from there to the sample */
} footing;

static facet facet_of(const coarse *mesh, int triangle)
{
    const uint32_t *corners = &mesh->indices[3 * triangle];
    facet face = {.corner = mesh->points[corners[0]]};
    face.to_b = glms_vec3_sub(mesh->points[corners[1]], face.corner);
    face.to_c = glms_vec3_sub(mesh->points[corners[2]], face.corner);
    sw_vec3 cross = glms_vec3_cross(face.to_b, face.to_c);
    float area = glm_max(glms_vec3_norm(cross), FLT_EPSILON * FLT_EPSILON);
    face.normal = space_direction(cross);
    face.towards_b = glms_vec3_divs(glms_vec3_cross(face.to_c, face.normal), area);
    face.towards_c = glms_vec3_divs(glms_vec3_cross(face.normal, face.to_b), area);
    return face;
}

/* Only a triangle that faces the sample's way will do, or limbs would be fitted flat. */
static footing find_footing(const facet *faces, int count, const wrap_sample *sample)
{
    footing best = {.triangle = -1};
    float least = FLT_MAX;
    for (int i = 0; i < count; i++) {
        const facet *face = &faces[i];
        sw_vec3 offset = glms_vec3_sub(sample->position, face->corner);
        float height = glms_vec3_dot(offset, face->normal);
        if (glms_vec3_dot(face->normal, sample->outwards) <= 0 || height * height >= least) {
            continue;
        }
        float b = glms_vec3_dot(offset, face->towards_b);
        float c = glms_vec3_dot(offset, face->towards_c);
        sw_vec3 shares = glms_vec3_maxv(sw_v3(1 - b - c, b, c), glms_vec3_zero());
        shares = glms_vec3_divs(shares, shares.x + shares.y + shares.z);
        offset = sw_vec3_along(sw_vec3_along(offset, face->to_b, -shares.y), face->to_c, -shares.z);
        if (glms_vec3_norm2(offset) < least) {
            least = glms_vec3_norm2(offset);
            best = (footing){i, shares, offset};
        }
    }
    return best;
}

/* Finds every sample's footing, and moves each point by the mean offset of those near it. */
static void fit(sw_arena *arena, const wrap *skin, coarse *mesh, footing *footings)
{
    facet *faces = SW_ARRAY(arena, facet, mesh->triangle_count);
    sw_vec4 *pulls = SW_ARRAY(arena, sw_vec4, skin->point_count);
    for (int i = 0; i < mesh->triangle_count; i++) {
        faces[i] = facet_of(mesh, i);
    }
    for (int i = 0; i < skin->sample_count; i++) {
        footing found = find_footing(faces, mesh->triangle_count, &skin->samples[i]);
        for (int corner = 0; found.triangle >= 0 && corner < 3; corner++) {
            sw_vec4 *pull = &pulls[mesh->indices[3 * found.triangle + corner]];
            *pull = glms_vec4_add(
                *pull, glms_vec4_scale(glms_vec4(found.offset, 1), found.shares.raw[corner]));
        }
        footings[i] = found;
    }
    for (int i = 0; i < skin->point_count; i++) {
        if (pulls[i].w > 0) {
            mesh->points[i] = sw_vec3_along(mesh->points[i], glms_vec3(pulls[i]), 1 / pulls[i].w);
        }
    }
}

/* Returns the mesh that most of a triangle's samples are from. */
static int elect_mesh(const assembly *work, const wrap *skin, const footing *footings, int triangle,
                      int *votes)
{
    const sw_model *model = work->model;
    int winner = skin->samples[0].mesh;
    for (int i = 0; i < model->mesh_count; i++) {
        votes[i] = 0;
    }
    for (int i = 0; i < skin->sample_count; i++) {
        if (footings[i].triangle == triangle) {
            int mesh = skin->samples[i].mesh;
            bool glows = glms_vec3_max(model->materials[model->meshes[mesh].material].emissive) > 0;
            votes[mesh] += glows ? GLOW_VOTES : 1;
            winner = votes[mesh] > votes[winner] ? mesh : winner;
        }
    }
    return winner;
}

/* Returns the mean colour of a mesh's samples on a triangle, and the most central one's uv. */
static sw_model_vertex paint(const wrap *skin, const footing *footings, int triangle, int mesh)
{
    sw_model_vertex result = *skin->samples[0].vertex;
    float roots[4] = {0};
    float count = 0;
    float most_central = -1;
    for (int i = 0; i < skin->sample_count; i++) {
        const wrap_sample *sample = &skin->samples[i];
        if (footings[i].triangle != triangle || sample->mesh != mesh) {
            continue;
        }
        count++;
        for (int channel = 0; channel < 4; channel++) {
            /* In linear light, a few pale bevels would wash out the whole. */
            roots[channel] += sqrtf(sample->vertex->color[channel]);
            float mean = roots[channel] / count;
            result.color[channel] = (uint16_t)glm_min(mean * mean + 0.5f, UINT16_MAX);
        }
        if (glms_vec3_min(footings[i].shares) > most_central) {
            most_central = glms_vec3_min(footings[i].shares);
            result.uv = sample->uv;
            result.light_uv = sample->vertex->light_uv;
        }
    }
    return result;
}

static void deal(const assembly *work, sw_arena *arena, const wrap *skin, const coarse *mesh,
                 const footing *footings, geometry *dealt)
{
    int *votes = SW_ARRAY(arena, int, work->model->mesh_count);
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        int owner = elect_mesh(work, skin, footings, triangle, votes);
        sw_model_vertex vertex = paint(skin, footings, triangle, owner);
        sw_vec3 normal = facet_of(mesh, triangle).normal;
        vertex.normal = glms_vec3_norm2(normal) > 0 ? normal : vertex.normal;
        geometry *level = &dealt[owner];
        if (!level->vertices) {
            level->vertices = SW_ARRAY(arena, sw_model_vertex, 3 * mesh->triangle_count);
            level->indices = SW_ARRAY(arena, uint32_t, 3 * mesh->triangle_count);
        }
        for (int corner = 0; corner < 3; corner++) {
            uint32_t point = mesh->indices[3 * triangle + corner];
            vertex.position = mesh->points[point];
            memcpy(vertex.joints, skin->points[point].vertex->joints, sizeof vertex.joints);
            memcpy(vertex.weights, skin->points[point].vertex->weights, sizeof vertex.weights);
            level->indices[level->index_count++] = (uint32_t)level->vertex_count;
            level->vertices[level->vertex_count++] = vertex;
        }
    }
}

/* Where the grid was pinched, collapsing leaves triangles lying on one another. */
static size_t drop_twins(uint32_t *indices, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i += 3) {
        bool twin = false;
        for (size_t j = 0; j < kept && !twin; j++) {
            const uint32_t *other = &indices[j - j % 3];
            twin = indices[i] == other[j % 3] && indices[i + 1] == other[(j + 1) % 3] &&
                   indices[i + 2] == other[(j + 2) % 3];
        }
        memmove(&indices[kept], &indices[i], 3 * sizeof *indices);
        kept += twin ? 0 : 3;
    }
    return kept;
}

static coarse simplify(sw_arena *arena, const wrap *skin, int triangles)
{
    static const int halves[] = {0, 1, 2, 0, 2, 3};
    coarse mesh = {SW_ARRAY(arena, sw_vec3, skin->point_count),
                   SW_ARRAY(arena, uint32_t, SW_COUNT(halves) * skin->sample_count)};
    size_t count = 0;
    for (int i = 0; i < skin->point_count; i++) {
        mesh.points[i] = skin->points[i].position;
    }
    for (int i = 0; i < SW_COUNT(halves) * skin->sample_count; i++) {
        mesh.indices[count++] =
            skin->samples[i / SW_COUNT(halves)].corners[halves[i % SW_COUNT(halves)]];
    }
    size_t target = 3 * (size_t)triangles;
    for (size_t before = 0; count > target && count != before;) {
        before = count;
        count = meshopt_simplify(mesh.indices, mesh.indices, count, mesh.points->raw,
                                 (size_t)skin->point_count, sizeof(sw_vec3), target, 1, 0, NULL);
        count = count < TWIN_REACH * target ? drop_twins(mesh.indices, count) : count;
    }
    mesh.triangle_count = (int)(count / 3);
    return mesh;
}

float wrap_simplify(const assembly *work, const wrap *skin, int triangles,
                    geometry (*levels)[SW_MODEL_LODS], int lod)
{
    sw_arena *scratch = sw_arena_create(NULL);
    coarse mesh = simplify(scratch, skin, triangles);
    footing *footings = SW_ARRAY(scratch, footing, skin->sample_count);
    for (int round = 0; round < FIT_ROUNDS; round++) {
        fit(scratch, skin, &mesh, footings);
    }
    geometry *dealt = SW_ARRAY(scratch, geometry, work->model->mesh_count);
    deal(work, scratch, skin, &mesh, footings, dealt);
    for (int i = 0; i < work->model->mesh_count; i++) {
        levels[i][lod] = geometry_compact(work, dealt[i]);
    }
    float square = 0;
    for (int i = 0; i < skin->sample_count; i++) {
        square += glms_vec3_norm2(footings[i].offset) / (float)skin->sample_count;
    }
    sw_arena_destroy(scratch);
    return error_factor * sqrtf(square);
}
