#include "cooker/assembly.h"

#include <stdlib.h>
#include <string.h>

#include <meshoptimizer.h>

#include "import/space.h"

/* What is wider than this many metres and has no skin is a level, whose objects stay apart. */
static const float widest_prop = 16;

/* One part of one object. Pieces with the same key become one mesh. */
typedef struct piece {
    struct {
        int material, entity, skinned, light_mapped;
        int object; /* -1 where objects are merged */
    } key;
    const object *item;
    const source_use *use;
    int order;
} piece;

typedef struct pieces {
    piece *items;
    int count, capacity;
} pieces;

static int compare_pieces(const void *a, const void *b)
{
    const piece *left = a;
    const piece *right = b;
    int order = memcmp(&left->key, &right->key, sizeof left->key);
    return order != 0 ? order : left->order - right->order;
}

static bool is_level(const assembly *work)
{
    sw_aabb box = space_empty_box();
    int drawn = 0;
    int skins = 0;
    for (int i = 0; i < work->from->node_count; i++) {
        const object *item = &work->objects[i];
        bool is_skin = item->drawn && rig_is_skin(&item->node->uses[0]);
        skins += is_skin;
        drawn += item->drawn && item->bone < 0 && !is_skin;
        for (int j = 0; item->drawn && !is_skin && j < item->node->use_count; j++) {
            const source_part *part = item->node->uses[j].part;
            for (int k = 0; k < part->index_count; k++) {
                sw_vec3 position = part->vertices[part->indices[k]].position;
                space_include(&box, glms_mat4_mulv3(item->world, position, 1));
            }
        }
    }
    return drawn > sw_int_max(skins, 1) && glms_vec3_distance(box.min, box.max) > widest_prop;
}

/* Keeps only the materials that are drawn, in the order of their first use. */
static int keep_material(const assembly *work, int *kept, int material)
{
    const source *from = work->from;
    sw_model *model = work->model;
    int slot = material >= 0 && material < from->material_count ? material : from->material_count;
    if (kept[slot] == 0) {
        model->materials[model->material_count++] = slot < from->material_count
                                                        ? from->materials[slot]
                                                        : sw_model_plain_material("default");
        kept[slot] = model->material_count;
    }
    return kept[slot] - 1;
}

static pieces gather_pieces(const assembly *work, bool apart)
{
    sw_model *model = work->model;
    int *kept = SW_ARRAY(work->arena, int, work->from->material_count + 1);
    model->materials = SW_ARRAY(work->arena, sw_model_material, work->from->material_count + 1);
    pieces list = {0};
    for (int i = 0; i < work->from->node_count; i++) {
        const object *item = &work->objects[i];
        for (int j = 0; item->drawn && j < item->node->use_count; j++) {
            const source_use *use = &item->node->uses[j];
            if (use->part->index_count == 0) {
                continue;
            }
            piece added = {.item = item, .use = use, .order = list.count};
            added.key.material = keep_material(work, kept, use->part->material);
            added.key.entity = item->entity;
            added.key.skinned = item->bone >= 0 || rig_is_skin(use);
            added.key.light_mapped = use->part->has_light_uv && model->light_map.width > 0;
            added.key.object = apart ? i : -1;
            list.items =
                sw_arena_grow(work->arena, list.items, list.count, &list.capacity, sizeof added);
            list.items[list.count++] = added;
        }
    }
    if (list.count > 0) {
        qsort(list.items, (size_t)list.count, sizeof(piece), compare_pieces);
    }
    return list;
}

/* How one piece's vertices reach the model's space and joints. */
typedef struct placement {
    sw_mat4 matrix, normal_matrix;
    bool mirrored;
} placement;

static placement placement_of(sw_mat4 matrix)
{
    return (placement){matrix, space_normal_matrix(matrix), space_determinant(matrix) < 0};
}

static void place_vertices(const assembly *work, const piece *part, sw_model_vertex *vertices,
                           bool *mirrored)
{
    const source_use *use = part->use;
    bool is_skin = rig_is_skin(use);
    placement rigid = placement_of(part->item->world);
    placement skin = is_skin ? placement_of(rig_skin_matrix(work, use)) : rigid;
    uint16_t joints[SW_MODEL_MAX_JOINTS];
    for (int i = 0; is_skin && i < use->bone_count; i++) {
        joints[i] = (uint16_t)rig_bone_joint(work, &use->bones[i], space_invert(skin.matrix));
    }
    int rigid_joint = -1;
    *mirrored = skin.mirrored;
    for (int i = 0; i < use->part->vertex_count; i++) {
        sw_model_vertex vertex = use->part->vertices[i];
        bool weighted = is_skin && vertex.weights[0] > 0;
        const placement *place = weighted ? &skin : &rigid;
        vertex.position = glms_mat4_mulv3(place->matrix, vertex.position, 1);
        vertex.normal = space_direction(glms_mat4_mulv3(place->normal_matrix, vertex.normal, 0));
        vertex.light_uv = part->key.light_mapped ? vertex.light_uv : glms_vec2_zero();
        for (int slot = 0; slot < 4; slot++) {
            vertex.weights[slot] = weighted ? vertex.weights[slot] : 0;
            if (vertex.weights[slot] > 0 && vertex.joints[slot] >= use->bone_count) {
                source_refuse(work->from, "object \"%s\" follows a joint that its skin lacks",
                              part->item->node->name);
            }
            vertex.joints[slot] = vertex.weights[slot] > 0 ? joints[vertex.joints[slot]] : 0;
        }
        if (!weighted && work->model->joint_count > 0) {
            rigid_joint = rigid_joint >= 0 ? rigid_joint : rig_rigid_joint(work, part->item);
            vertex.joints[0] = (uint16_t)rigid_joint;
            vertex.weights[0] = UINT16_MAX;
        }
        vertices[i] = vertex;
    }
}

/* A corner with no normal gets a vertex of its own, with the triangle's. */
static void add_triangle(geometry *mesh, const uint32_t corners[3])
{
    sw_vec3 a = mesh->vertices[corners[0]].position;
    sw_vec3 b = mesh->vertices[corners[1]].position;
    sw_vec3 c = mesh->vertices[corners[2]].position;
    for (int i = 0; i < 3; i++) {
        uint32_t index = corners[i];
        if (glms_vec3_norm2(mesh->vertices[index].normal) == 0) {
            sw_vec3 normal =
                space_direction(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)));
            mesh->vertices[mesh->vertex_count] = mesh->vertices[index];
            index = (uint32_t)mesh->vertex_count++;
            mesh->vertices[index].normal = glms_vec3_norm2(normal) > 0 ? normal : sw_v3(0, 1, 0);
        }
        mesh->indices[mesh->index_count++] = index;
    }
}

static void add_piece(const assembly *work, const piece *part, geometry *mesh)
{
    const source_part *given = part->use->part;
    uint32_t first = (uint32_t)mesh->vertex_count;
    bool mirrored = false;
    place_vertices(work, part, &mesh->vertices[first], &mirrored);
    mesh->vertex_count += given->vertex_count;
    for (int i = 0; i < given->index_count; i += 3) {
        const uint32_t *corners = &given->indices[i];
        add_triangle(mesh, (uint32_t[]){first + corners[0], first + corners[mirrored ? 2 : 1],
                                        first + corners[mirrored ? 1 : 2]});
    }
}

geometry geometry_compact(sw_arena *arena, geometry loose)
{
    const size_t size = sizeof(sw_model_vertex);
    size_t index_count = (size_t)loose.index_count;
    sw_arena *scratch = sw_arena_create(NULL);
    uint32_t *remap = SW_ARRAY(scratch, uint32_t, loose.vertex_count);
    size_t count = meshopt_generateVertexRemap(remap, loose.indices, index_count, loose.vertices,
                                               (size_t)loose.vertex_count, size);
    geometry tight = {SW_ARRAY(arena, sw_model_vertex, count), (int)count,
                      SW_ARRAY(arena, uint32_t, index_count), loose.index_count};
    meshopt_remapVertexBuffer(tight.vertices, loose.vertices, (size_t)loose.vertex_count, size,
                              remap);
    meshopt_remapIndexBuffer(tight.indices, loose.indices, index_count, remap);
    sw_arena_destroy(scratch);
    meshopt_optimizeVertexCache(tight.indices, tight.indices, index_count, count);
    meshopt_optimizeVertexFetch(tight.vertices, tight.indices, index_count, tight.vertices, count,
                                size);
    return tight;
}

static geometry merge(const assembly *work, const piece *parts, int count)
{
    size_t vertex_count = 0;
    size_t index_count = 0;
    for (int i = 0; i < count; i++) {
        vertex_count += (size_t)parts[i].use->part->vertex_count;
        index_count += (size_t)parts[i].use->part->index_count;
    }
    source_limit(work->from, (int64_t)vertex_count, 3 * (int64_t)SW_MODEL_MAX_TRIANGLES,
                 "vertices");
    sw_arena *scratch = sw_arena_create(NULL);
    geometry loose = {.vertices = SW_ARRAY(scratch, sw_model_vertex, vertex_count + index_count),
                      .indices = SW_ARRAY(scratch, uint32_t, index_count)};
    for (int i = 0; i < count; i++) {
        add_piece(work, &parts[i], &loose);
    }
    geometry tight = geometry_compact(work->arena, loose);
    sw_arena_destroy(scratch);
    return tight;
}

/* Each level's meshes lie together, the finest first. */
static void concatenate(const assembly *work, geometry (*levels)[SW_MODEL_LODS])
{
    sw_model *model = work->model;
    int64_t vertex_count = 0;
    int64_t index_count = 0;
    for (int i = 0; i < model->mesh_count * SW_MODEL_LODS; i++) {
        vertex_count += levels[i / SW_MODEL_LODS][i % SW_MODEL_LODS].vertex_count;
        index_count += levels[i / SW_MODEL_LODS][i % SW_MODEL_LODS].index_count;
    }
    source_limit(work->from, vertex_count, SW_MODEL_MAX_VERTICES, "vertices");
    model->vertices = SW_ARRAY(work->arena, sw_model_vertex, vertex_count);
    model->indices = SW_ARRAY(work->arena, uint32_t, index_count);
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        for (int i = 0; i < model->mesh_count; i++) {
            const geometry *level = &levels[i][lod];
            sw_model_range *ranges = model->meshes[i].lods;
            if (!level->vertices) {
                ranges[lod] = ranges[lod - 1];
                continue;
            }
            ranges[lod] = (sw_model_range){model->index_count, level->index_count};
            for (int j = 0; j < level->index_count; j++) {
                model->indices[model->index_count++] =
                    (uint32_t)model->vertex_count + level->indices[j];
            }
            memcpy(&model->vertices[model->vertex_count], level->vertices,
                   sizeof(sw_model_vertex) * (size_t)level->vertex_count);
            model->vertex_count += level->vertex_count;
        }
    }
}

void assemble_meshes(assembly *work)
{
    sw_model *model = work->model;
    model->textures = work->from->textures;
    model->texture_count = work->from->texture_count;
    bool apart = is_level(work);
    pieces list = gather_pieces(work, apart);
    model->meshes = SW_ARRAY(work->arena, sw_model_mesh, list.count);
    geometry(*levels)[SW_MODEL_LODS] =
        sw_arena_allocate(work->arena, (size_t)list.count, sizeof *levels);
    for (int first = 0, end = 0; first < list.count; first = end) {
        const piece *lead = &list.items[first];
        while (end < list.count &&
               memcmp(&list.items[end].key, &lead->key, sizeof lead->key) == 0) {
            end++;
        }
        source_limit(work->from, model->mesh_count + 1, SW_MODEL_MAX_ITEMS, "or more meshes");
        levels[model->mesh_count][0] = merge(work, lead, end - first);
        model->meshes[model->mesh_count++] =
            (sw_model_mesh){.name = lead->item->node->name,
                            .material = lead->key.material,
                            .entity = lead->key.entity,
                            .skinned = lead->key.skinned,
                            .light_mapped = lead->key.light_mapped};
    }
    /* A light map fits only the triangles that it was baked for. */
    if (!apart && model->light_map.width == 0) {
        assemble_lods(work, levels);
    }
    concatenate(work, levels);
}
