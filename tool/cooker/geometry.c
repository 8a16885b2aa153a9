/* One mesh's vertices, from the parts that go into it. */
#include "cooker/assembly.h"

#include <stdlib.h>
#include <string.h>

#include <meshoptimizer.h>

#include <swarf/hash.h>

#include "import/space.h"

/* How vertices reach the model's space. */
typedef struct placement {
    sw_mat4 matrix, normal_matrix;
    bool mirrored;
} placement;

/* An ingredient on its way into a mesh. */
typedef struct placing {
    const assembly *work;
    const ingredient *what;
    bool is_skin;
    placement rigid, skin;
} placing;

static placement placement_of(sw_mat4 matrix)
{
    return (placement){matrix, space_normal_matrix(matrix), space_determinant(matrix) < 0};
}

static bool is_weighted(const placing *job, uint32_t vertex)
{
    return job->is_skin && job->what->use->part->vertices[vertex].weights[0] > 0;
}

static const placement *placement_for(const placing *job, uint32_t vertex)
{
    return is_weighted(job, vertex) ? &job->skin : &job->rigid;
}

/* A mesh that lacks the set that its material asks for makes do with the first that it has. */
static sw_vec2 uv_of(const source_part *part, int set, int vertex)
{
    const sw_vec2 *uvs = set < 0 ? NULL : part->uv_sets[set];
    for (int i = 0; set >= 0 && !uvs && i < SOURCE_UV_SETS; i++) {
        uvs = part->uv_sets[i];
    }
    return uvs ? uvs[vertex] : glms_vec2_zero();
}

static void place_vertices(const placing *job, sw_model_vertex *vertices, vertex_extra *extras)
{
    const ingredient *what = job->what;
    const source_part *part = what->use->part;
    for (int i = 0; i < part->vertex_count; i++) {
        const placement *place = placement_for(job, (uint32_t)i);
        sw_model_vertex vertex = part->vertices[i];
        vertex.position = glms_mat4_mulv3(place->matrix, vertex.position, 1);
        vertex.normal = space_direction(glms_mat4_mulv3(place->normal_matrix, vertex.normal, 0));
        sw_vec2 uv = uv_of(part, what->uv_sets[0], i);
        for (int axis = 0; axis < 2; axis++) {
            vertex.uv.raw[axis] = glms_vec3_dot(what->uv_transform[axis], sw_v3(uv.x, uv.y, 1));
        }
        vertex.light_uv = uv_of(part, what->uv_sets[1], i);
        vertices[i] = vertex;
        extras[i].key.part = what->part;
        sw_vec4 given = what->has_tangents ? part->tangents[i] : glms_vec4_zero();
        sw_vec3 tangent = space_direction(glms_mat4_mulv3(place->matrix, glms_vec3(given), 0));
        if (glms_vec3_norm2(tangent) > 0) {
            memcpy(extras[i].key.tangent, tangent.raw, sizeof tangent);
            extras[i].key.tangent[3] = (given.w < 0) != place->mirrored ? -1 : 1;
        }
    }
}

static void bind_vertices(const placing *job, sw_model_vertex *vertices)
{
    const assembly *work = job->work;
    const source_use *use = job->what->use;
    uint16_t joints[SW_MODEL_MAX_JOINTS];
    for (int i = 0; job->is_skin && i < use->bone_count; i++) {
        joints[i] = (uint16_t)rig_bone_joint(work, &use->bones[i], space_invert(job->skin.matrix));
    }
    int rigid_joint = -1;
    for (int i = 0; i < use->part->vertex_count; i++) {
        sw_model_vertex *vertex = &vertices[i];
        bool weighted = is_weighted(job, (uint32_t)i);
        for (int slot = 0; slot < 4; slot++) {
            vertex->weights[slot] = weighted ? vertex->weights[slot] : 0;
            if (vertex->weights[slot] > 0 && vertex->joints[slot] >= use->bone_count) {
                source_refuse(work->from, "object \"%s\" follows a joint that its skin lacks",
                              job->what->item->node->name);
            }
            vertex->joints[slot] = vertex->weights[slot] > 0 ? joints[vertex->joints[slot]] : 0;
        }
        if (!weighted && work->model->joint_count > 0) {
            rigid_joint = rigid_joint >= 0 ? rigid_joint : rig_rigid_joint(work, job->what->item);
            vertex->joints[0] = (uint16_t)rigid_joint;
            vertex->weights[0] = UINT16_MAX;
        }
    }
}

static void add_shift(const assembly *work, vertex_extra *extra, shift added)
{
    sw_hash hash = {extra->key.shifts};
    SW_HASH(&hash, added.morph, SW_XYZ(added.position), SW_XYZ(added.normal));
    added.next = extra->shifts;
    extra->key.shifts = hash.value;
    extra->shifts = sw_arena_copy(work->arena, &added, sizeof added);
}

static void place_targets(const placing *job, vertex_extra *extras)
{
    const source_node *node = job->what->item->node;
    const source_part *part = job->what->use->part;
    for (int i = 0; i < sw_int_min(part->target_count, node->morph_count); i++) {
        for (int j = 0; j < part->targets[i].delta_count; j++) {
            const sw_model_delta *delta = &part->targets[i].deltas[j];
            const placement *place = placement_for(job, delta->vertex);
            sw_vec3 normal = part->vertices[delta->vertex].normal;
            /* The normal that it is added to has been brought back to unit length. */
            float length = glms_vec3_norm(glms_mat4_mulv3(place->normal_matrix, normal, 0));
            sw_vec3 turn = glms_mat4_mulv3(place->normal_matrix, delta->normal, 0);
            add_shift(job->work, &extras[delta->vertex],
                      (shift){job->work->morphs[node->first_morph + i],
                              glms_mat4_mulv3(place->matrix, delta->position, 0),
                              length > 0 ? glms_vec3_divs(turn, length) : glms_vec3_zero()});
        }
    }
}

static const shift *find_shift(const vertex_extra *extra, int morph)
{
    const shift *at = extra->shifts;
    while (at && at->morph != morph) {
        at = at->next;
    }
    return at;
}

/* Returns a triangle's normal with a morph at full weight, or with -1 for none. */
static sw_vec3 flat_normal(const geometry *mesh, const uint32_t corners[3], int morph)
{
    sw_vec3 points[3];
    for (int i = 0; i < 3; i++) {
        const shift *moved = find_shift(&mesh->extras[corners[i]], morph);
        points[i] = mesh->vertices[corners[i]].position;
        points[i] = moved ? glms_vec3_add(points[i], moved->position) : points[i];
    }
    sw_vec3 normal = space_direction(
        glms_vec3_cross(glms_vec3_sub(points[1], points[0]), glms_vec3_sub(points[2], points[0])));
    return glms_vec3_norm2(normal) > 0 ? normal : sw_v3(0, 1, 0);
}

/* Returns a new vertex for a corner, with the triangle's normal, which turns with any morph that
 * moves the triangle. */
static uint32_t add_flat_corner(const assembly *work, geometry *mesh, const uint32_t corners[3],
                                uint32_t corner)
{
    sw_model_vertex *vertex = &mesh->vertices[mesh->vertex_count];
    vertex_extra *extra = &mesh->extras[mesh->vertex_count];
    *vertex = mesh->vertices[corner];
    vertex->normal = flat_normal(mesh, corners, -1);
    extra->key.part = mesh->extras[corner].key.part;
    for (int i = 0; i < 3; i++) {
        for (const shift *at = mesh->extras[corners[i]].shifts; at; at = at->next) {
            if (!find_shift(extra, at->morph)) {
                const shift *own = find_shift(&mesh->extras[corner], at->morph);
                add_shift(
                    work, extra,
                    (shift){at->morph, own ? own->position : glms_vec3_zero(),
                            glms_vec3_sub(flat_normal(mesh, corners, at->morph), vertex->normal)});
            }
        }
    }
    return (uint32_t)mesh->vertex_count++;
}

static void add_ingredient(const assembly *work, const ingredient *what, geometry *mesh)
{
    const source_part *part = what->use->part;
    placing job = {work, what, rig_is_skin(what->use),
                   placement_of(source_use_matrix(what->use, what->item->world))};
    job.skin = job.is_skin ? placement_of(rig_skin_matrix(work, what->use)) : job.rigid;
    uint32_t first = (uint32_t)mesh->vertex_count;
    place_vertices(&job, &mesh->vertices[first], &mesh->extras[first]);
    bind_vertices(&job, &mesh->vertices[first]);
    place_targets(&job, &mesh->extras[first]);
    mesh->vertex_count += part->vertex_count;
    for (int i = 0; i < part->index_count; i += 3) {
        const uint32_t *given = &part->indices[i];
        const uint32_t corners[] = {first + given[0], first + given[job.skin.mirrored ? 2 : 1],
                                    first + given[job.skin.mirrored ? 1 : 2]};
        for (int j = 0; j < 3; j++) {
            bool flat = glms_vec3_norm2(mesh->vertices[corners[j]].normal) == 0;
            mesh->indices[mesh->index_count++] =
                flat ? add_flat_corner(work, mesh, corners, corners[j]) : corners[j];
        }
    }
}

geometry geometry_merge(const assembly *work, const ingredient *items, int count)
{
    size_t vertex_count = 0;
    size_t index_count = 0;
    for (int i = 0; i < count; i++) {
        vertex_count += (size_t)items[i].use->part->vertex_count;
        index_count += (size_t)items[i].use->part->index_count;
    }
    source_limit(work->from, (int64_t)vertex_count, 3 * (int64_t)SW_MODEL_MAX_TRIANGLES,
                 "vertices");
    sw_arena *scratch = sw_arena_create(NULL);
    geometry loose = {.vertices = SW_ARRAY(scratch, sw_model_vertex, vertex_count + index_count),
                      .extras = SW_ARRAY(scratch, vertex_extra, vertex_count + index_count),
                      .indices = SW_ARRAY(scratch, uint32_t, index_count)};
    for (int i = 0; i < count; i++) {
        add_ingredient(work, &items[i], &loose);
    }
    geometry tight = geometry_compact(work, loose);
    sw_arena_destroy(scratch);
    return tight;
}

typedef struct ranked_triangle {
    int64_t rank;
    uint32_t corners[3];
} ranked_triangle;

static int compare_ranks(const void *a, const void *b)
{
    int64_t left = ((const ranked_triangle *)a)->rank;
    int64_t right = ((const ranked_triangle *)b)->rank;
    return (left > right) - (left < right);
}

/* Within each part the triangles keep their order. */
static void sort_by_part(const sw_model *model, sw_arena *scratch, geometry *mesh)
{
    int count = mesh->index_count / 3;
    ranked_triangle *triangles = SW_ARRAY(scratch, ranked_triangle, count);
    for (int i = 0; i < count; i++) {
        int64_t part = mesh->extras[mesh->indices[3 * i]].key.part;
        bool hidden = model->parts[part].hidden;
        mesh->hidden_count += hidden ? 3 : 0;
        triangles[i].rank = (part + (hidden ? model->part_count : 0)) * count + i;
        memcpy(triangles[i].corners, &mesh->indices[3 * i], sizeof triangles[i].corners);
    }
    qsort(triangles, (size_t)count, sizeof *triangles, compare_ranks);
    for (int i = 0; i < count; i++) {
        memcpy(&mesh->indices[3 * i], triangles[i].corners, sizeof triangles[i].corners);
    }
}

/* `to` may be `from`. */
static void renumber(geometry *to, const geometry *from, const uint32_t *remap)
{
    size_t count = (size_t)from->vertex_count;
    meshopt_remapVertexBuffer(to->vertices, from->vertices, count, sizeof *to->vertices, remap);
    meshopt_remapIndexBuffer(to->indices, from->indices, (size_t)from->index_count, remap);
    if (from->extras) {
        meshopt_remapVertexBuffer(to->extras, from->extras, count, sizeof *to->extras, remap);
    }
}

geometry geometry_compact(const assembly *work, geometry loose)
{
    const struct meshopt_Stream streams[] = {
        {loose.vertices, sizeof *loose.vertices, sizeof *loose.vertices},
        {loose.extras, sizeof loose.extras->key, sizeof *loose.extras},
    };
    size_t index_count = (size_t)loose.index_count;
    sw_arena *scratch = sw_arena_create(NULL);
    uint32_t *remap = SW_ARRAY(scratch, uint32_t, loose.vertex_count);
    size_t count =
        meshopt_generateVertexRemapMulti(remap, loose.indices, index_count,
                                         (size_t)loose.vertex_count, streams, loose.extras ? 2 : 1);
    geometry tight = {SW_ARRAY(work->arena, sw_model_vertex, count), (int)count,
                      SW_ARRAY(work->arena, uint32_t, index_count), loose.index_count,
                      loose.extras ? SW_ARRAY(work->arena, vertex_extra, count) : NULL};
    renumber(&tight, &loose, remap);
    meshopt_optimizeVertexCache(tight.indices, tight.indices, index_count, count);
    if (tight.extras) {
        sort_by_part(work->model, scratch, &tight);
    }
    meshopt_optimizeVertexFetchRemap(remap, tight.indices, index_count, count);
    renumber(&tight, &tight, remap);
    sw_arena_destroy(scratch);
    return tight;
}
