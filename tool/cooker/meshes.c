#include "cooker/assembly.h"

#include <stdlib.h>
#include <string.h>

#include "import/space.h"

/* What is wider than this many metres and has no skin is a level, whose objects stay apart. */
static const float widest_prop = 16;

/* Pieces with the same key become one mesh. */
typedef struct piece {
    struct {
        int material, entity, skinned, light_mapped, has_tangents;
        int object; /* -1 where objects are merged */
    } key;
    ingredient what;
    int order;
} piece;

typedef struct pieces {
    piece *items;
    int count, capacity;
} pieces;

/* A material as the model keeps it. */
typedef struct kept_material {
    int index; /* plus one */
    ingredient usual;
} kept_material;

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
            sw_mat4 matrix = source_use_matrix(&item->node->uses[j], item->world);
            for (int k = 0; k < part->index_count; k++) {
                sw_vec3 position = part->vertices[part->indices[k]].position;
                space_include(&box, glms_mat4_mulv3(matrix, position, 1));
            }
        }
    }
    return drawn > sw_int_max(skins, 1) && glms_vec3_distance(box.min, box.max) > widest_prop;
}

/* Keeps only the materials that are drawn, in the order of their first use. */
static const kept_material *keep_material(const assembly *work, kept_material *kept, int material)
{
    const source *from = work->from;
    sw_model *model = work->model;
    int slot = material >= 0 && material < from->material_count ? material : from->material_count;
    if (kept[slot].index == 0) {
        model->materials[model->material_count++] =
            uvs_choose(work,
                       slot < from->material_count ? from->materials[slot]
                                                   : sw_model_plain_material("default"),
                       &kept[slot].usual);
        kept[slot].index = model->material_count;
    }
    return &kept[slot];
}

/* What can be seen through stays apart in any model, so that it can be drawn from back to front. */
static piece make_piece(const assembly *work, const kept_material *kept, int node, int use,
                        bool apart)
{
    const sw_model *model = work->model;
    const sw_model_material *material = &model->materials[kept->index - 1];
    const object *item = &work->objects[node];
    piece made = {.what = kept->usual};
    made.what.item = item;
    made.what.use = &item->node->uses[use];
    made.what.part = model->part_count - 1;
    const source_part *part = made.what.use->part;
    made.what.has_tangents = part->tangents && material->maps[SW_MAP_NORMAL].texture >= 0;
    made.key.material = kept->index - 1;
    made.key.entity = item->entity;
    made.key.skinned = item->bone >= 0 || rig_is_skin(made.what.use);
    made.key.light_mapped = part->uv_sets[1] && model->light_map.width > 0;
    made.key.has_tangents = made.what.has_tangents;
    bool clear = material->alpha == SW_ALPHA_BLEND || material->transmission > 0;
    made.key.object = apart || clear ? node : -1;
    if (made.key.light_mapped) {
        made.what.uv_sets[1] = 1;
    }
    return made;
}

static pieces gather_pieces(const assembly *work, bool apart)
{
    sw_model *model = work->model;
    kept_material *kept = SW_ARRAY(work->arena, kept_material, work->from->material_count + 1);
    model->materials = SW_ARRAY(work->arena, sw_model_material, work->from->material_count + 1);
    model->parts = SW_ARRAY(work->arena, sw_model_part, work->from->node_count);
    pieces list = {0};
    for (int i = 0; i < work->from->node_count; i++) {
        const object *item = &work->objects[i];
        if (item->drawn) {
            model->parts[model->part_count++] = (sw_model_part){item->node->name, item->hidden};
        }
        for (int j = 0; item->drawn && j < item->node->use_count; j++) {
            const source_part *part = item->node->uses[j].part;
            if (part->index_count > 0) {
                piece added =
                    make_piece(work, keep_material(work, kept, part->material), i, j, apart);
                added.order = list.count;
                SW_APPEND(work->arena, list.items, list.count, list.capacity, added);
            }
        }
    }
    if (list.count > 0) {
        qsort(list.items, (size_t)list.count, sizeof(piece), compare_pieces);
    }
    return list;
}

static int part_at(const geometry *level, int index)
{
    return (int)level->extras[level->indices[index]].key.part;
}

/* Finds each part's run of a level's triangles. A level that repeats the one before has none of its
 * own, and neither has a wrap, which covers all parts as one. */
static void add_pieces(const assembly *work, int mesh, const geometry *levels, int *slots,
                       int *capacity)
{
    sw_model *model = work->model;
    int first_piece = model->piece_count;
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        const geometry *level = &levels[lod];
        for (int i = first_piece; !level->extras && i < model->piece_count; i++) {
            model->pieces[i].lods[lod] = model->pieces[i].lods[lod - 1];
        }
        for (int first = 0, end = 0; level->extras && first < level->index_count; first = end) {
            int part = part_at(level, first);
            while (end < level->index_count && part_at(level, end) == part) {
                end += 3;
            }
            if (lod == 0) {
                slots[part] = model->piece_count;
                SW_APPEND(work->arena, model->pieces, model->piece_count, *capacity,
                          (sw_model_piece){mesh, part});
            }
            model->pieces[slots[part]].lods[lod] =
                (sw_model_range){model->meshes[mesh].lods[lod].first + first, end - first};
        }
    }
}

static void append_level(sw_model *model, sw_model_mesh *mesh, int lod, const geometry *level,
                         vertex_extra *extras)
{
    if (!level->vertices) {
        mesh->lods[lod] = mesh->lods[lod - 1];
        return;
    }
    mesh->lods[lod] =
        (sw_model_range){model->index_count, level->index_count - level->hidden_count};
    for (int i = 0; i < level->index_count; i++) {
        model->indices[model->index_count++] = (uint32_t)model->vertex_count + level->indices[i];
    }
    for (int i = 0; i < level->vertex_count; i++) {
        vertex_extra extra = level->extras ? level->extras[i] : (vertex_extra){0};
        mesh->morphed |= extra.shifts != NULL;
        if (model->tangents) {
            memcpy(model->tangents[model->tangent_count++].raw, extra.key.tangent, sizeof(sw_vec4));
        }
        if (extras) {
            extras[model->vertex_count] = extra;
        }
        model->vertices[model->vertex_count++] = level->vertices[i];
    }
}

/* Each level's meshes lie together, the finest first. */
static void concatenate(const assembly *work, geometry (*levels)[SW_MODEL_LODS])
{
    sw_model *model = work->model;
    int64_t vertex_count = 0;
    int64_t index_count = 0;
    bool has_tangents = false;
    for (int i = 0; i < model->mesh_count * SW_MODEL_LODS; i++) {
        vertex_count += levels[i / SW_MODEL_LODS][i % SW_MODEL_LODS].vertex_count;
        index_count += levels[i / SW_MODEL_LODS][i % SW_MODEL_LODS].index_count;
        has_tangents |= model->meshes[i / SW_MODEL_LODS].has_tangents;
    }
    source_limit(work->from, vertex_count, SW_MODEL_MAX_VERTICES, "vertices");
    model->vertices = SW_ARRAY(work->arena, sw_model_vertex, vertex_count);
    model->indices = SW_ARRAY(work->arena, uint32_t, index_count);
    model->tangents = has_tangents ? SW_ARRAY(work->arena, sw_vec4, vertex_count) : NULL;
    vertex_extra *extras =
        model->morph_count > 0 ? SW_ARRAY(work->arena, vertex_extra, vertex_count) : NULL;
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        for (int i = 0; i < model->mesh_count; i++) {
            append_level(model, &model->meshes[i], lod, &levels[i][lod], extras);
        }
    }
    if (extras) {
        morphs_take_shifts(work, extras);
    }
    int *slots = SW_ARRAY(work->arena, int, model->part_count); /* each part's newest piece */
    int capacity = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        add_pieces(work, i, levels[i], slots, &capacity);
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
    ingredient *ingredients = SW_ARRAY(work->arena, ingredient, list.count);
    geometry(*levels)[SW_MODEL_LODS] =
        sw_arena_allocate(work->arena, (size_t)list.count, sizeof *levels);
    for (int first = 0, end = 0; first < list.count; first = end) {
        const piece *lead = &list.items[first];
        for (; end < list.count && memcmp(&list.items[end].key, &lead->key, sizeof lead->key) == 0;
             end++) {
            ingredients[end - first] = list.items[end].what;
        }
        source_limit(work->from, model->mesh_count + 1, SW_MODEL_MAX_ITEMS, "or more meshes");
        levels[model->mesh_count][0] = geometry_merge(work, ingredients, end - first);
        model->meshes[model->mesh_count++] =
            (sw_model_mesh){.name = lead->what.item->node->name,
                            .material = lead->key.material,
                            .entity = lead->key.entity,
                            .skinned = lead->key.skinned,
                            .light_mapped = lead->key.light_mapped,
                            .has_tangents = lead->key.has_tangents};
    }
    /* A light map fits only the triangles that it was baked for. */
    if (!apart && model->light_map.width == 0 && !work->from->lends) {
        assemble_lods(work, levels);
    }
    concatenate(work, levels);
}
