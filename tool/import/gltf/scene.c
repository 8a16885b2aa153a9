#include "import/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

#include "import/space.h"

static json_t *node_at(const gltf *file, int index)
{
    return json_array_get(json_object_get(file->root, "nodes"), (size_t)index);
}

static sw_property read_property(source *from, json_t *extras, const char *key)
{
    const json_t *value = json_object_get(extras, key);
    sw_vec3 vector;
    if (json_is_number(value) || json_is_boolean(value)) {
        return source_number(from, key, json_is_true(value) ? 1 : json_number_value(value));
    }
    if (json_is_string(value)) {
        return source_text(from, key, json_string_value(value));
    }
    if (gltf_array(extras, key, vector.raw, 3)) {
        return source_vector(from, key, vector);
    }
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(9));
    sw_property property = source_text(from, key, text ? text : "");
    free(text);
    return property;
}

static sw_properties read_properties(source *from, json_t *extras)
{
    sw_properties properties = {SW_ARRAY(from->arena, sw_property, json_object_size(extras)), 0};
    for (void *at = json_object_iter(extras); at; at = json_object_iter_next(extras, at)) {
        properties.items[properties.count++] =
            read_property(from, extras, json_object_iter_key(at));
    }
    return properties;
}

static void read_transform(const json_t *original, source_node *node)
{
    float matrix[16];
    if (gltf_array(original, "matrix", matrix, 16)) {
        memcpy(node->matrix.raw, matrix, sizeof matrix);
        node->local = space_decompose(node->matrix);
        return;
    }
    node->local = (sw_local){glms_quat_identity(), glms_vec3_zero(), glms_vec3_one()};
    gltf_array(original, "translation", node->local.position.raw, 3);
    gltf_array(original, "rotation", node->local.rotation.raw, 4);
    gltf_array(original, "scale", node->local.scale.raw, 3);
    node->local.rotation = glms_quat_normalize(node->local.rotation);
    node->matrix = space_compose(node->local);
}

static void read_tree(const gltf *file, int index, int parent)
{
    if (file->nodes[index] >= 0) {
        return;
    }
    const json_t *original = node_at(file, index);
    source_node node = {
        .name = gltf_name(file, original, "node", index),
        .parent = parent,
        .properties = read_properties(file->from, json_object_get(original, "extras")),
        .light = gltf_light(file, original),
        .hidden = json_is_false(
            json_object_get(gltf_extension(original, "KHR_node_visibility"), "visible")),
    };
    read_transform(original, &node);
    file->nodes[index] = source_add_node(file->from, &node);
    const json_t *children = json_object_get(original, "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        read_tree(file, gltf_index(file, "nodes", json_array_get(children, i)), file->nodes[index]);
    }
}

/* Returns each node's topmost ancestor, having made sure that the nodes form trees. */
static int *find_roots(const gltf *file)
{
    int count = gltf_count(file, "nodes");
    int *parents = SW_ARRAY(file->from->arena, int, count);
    int *roots = SW_ARRAY(file->from->arena, int, count);
    memset(parents, -1, sizeof(int) * (size_t)count);
    for (int i = 0; i < count; i++) {
        const json_t *children = json_object_get(node_at(file, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            int child = gltf_index(file, "nodes", json_array_get(children, j));
            if (parents[child] >= 0) {
                source_refuse(file->from, "nodes[%d] has two parents, or is in a cycle", child);
            }
            parents[child] = i;
        }
    }
    for (int i = 0; i < count; i++) {
        roots[i] = i;
        for (int depth = 1; parents[roots[i]] >= 0; depth++) {
            roots[i] = parents[roots[i]];
            if (roots[i] == i) {
                source_refuse(file->from, "nodes[%d] is its own ancestor: its nodes form a cycle",
                              i);
            }
            if (depth > count || (depth == SOURCE_MAX_DEPTH && count > SOURCE_MAX_DEPTH)) {
                source_refuse(file->from,
                              "nodes[%d] is in a cycle or nested too deep; the limit is %d", i,
                              SOURCE_MAX_DEPTH);
            }
        }
    }
    return roots;
}

/* A file with no scene shows all that it has. Skeletons count even from outside the scene. */
static void read_nodes(gltf *file)
{
    int count = gltf_count(file, "nodes");
    source_limit(file->from, count, SOURCE_MAX_NODES, "nodes");
    const int *roots = find_roots(file);
    file->nodes = SW_ARRAY(file->from->arena, int, count);
    memset(file->nodes, -1, sizeof(int) * (size_t)count);
    const json_t *scene = gltf_item(file, "scenes", json_object_get(file->root, "scene"));
    scene = scene ? scene : json_array_get(json_object_get(file->root, "scenes"), 0);
    gltf_choose_lamp_units(file, scene);
    const json_t *shown = json_object_get(scene, "nodes");
    for (size_t i = 0; i < json_array_size(shown); i++) {
        read_tree(file, roots[gltf_index(file, "nodes", json_array_get(shown, i))], -1);
    }
    for (int i = 0; i < count && !scene; i++) {
        read_tree(file, roots[i], -1);
    }
    for (int i = 0; i < count; i++) {
        const json_t *skin = gltf_item(file, "skins", json_object_get(node_at(file, i), "skin"));
        const json_t *joints = file->nodes[i] >= 0 ? json_object_get(skin, "joints") : NULL;
        for (size_t j = 0; j < json_array_size(joints); j++) {
            read_tree(file, roots[gltf_index(file, "nodes", json_array_get(joints, j))], -1);
        }
    }
}

static source_use read_skin(const gltf *file, const json_t *skin)
{
    source *from = file->from;
    const json_t *joints = json_object_get(skin, "joints");
    const json_t *index = json_object_get(skin, "inverseBindMatrices");
    int count = (int)json_array_size(joints);
    source_limit(from, count, SW_MODEL_MAX_JOINTS, "joints");
    gltf_numbers binds = index ? gltf_read(file, from->arena, index) : (gltf_numbers){0};
    if (index && (binds.width != 16 || binds.count < count)) {
        source_refuse(from, "a skin has %d joints but not as many inverse bind matrices", count);
    }
    source_bone *bones = SW_ARRAY(from->arena, source_bone, count);
    for (int i = 0; i < count; i++) {
        bones[i].node = file->nodes[gltf_index(file, "nodes", json_array_get(joints, (size_t)i))];
        if (bones[i].node < 0) {
            source_refuse(from, "a skin has a joint that is not in the scene");
        }
        from->nodes[bones[i].node].is_bone = true;
        bones[i].inverse_bind = glms_mat4_identity();
        if (index) {
            memcpy(bones[i].inverse_bind.raw, &binds.values[16 * i], sizeof(sw_mat4));
        }
    }
    return (source_use){.bones = bones, .bone_count = count};
}

/* Returns where a node shows its mesh, or NULL if that is once and in its own place. */
static const sw_mat4 *read_instances(const gltf *file, const json_t *node, int *count)
{
    static const char *const names[] = {[SW_CHANNEL_POSITION] = "TRANSLATION",
                                        [SW_CHANNEL_ROTATION] = "ROTATION",
                                        [SW_CHANNEL_SCALE] = "SCALE"};
    const json_t *attributes =
        json_object_get(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    gltf_numbers lists[SW_COUNT(names)] = {0};
    size_t given = 0;
    *count = 1;
    for (int i = 0; i < SW_COUNT(names); i++) {
        const json_t *index = json_object_get(attributes, names[i]);
        lists[i] = index ? gltf_read(file, file->from->arena, index) : lists[i];
        if (index && (lists[i].width != sw_model_channel_width((sw_model_channel)i) ||
                      (given > 0 && lists[i].count != *count))) {
            source_refuse(file->from, "accessors[%d] does not fit the instances of its node",
                          gltf_index(file, "accessors", index));
        }
        given += index != NULL;
        *count = index ? lists[i].count : *count;
    }
    if (json_object_size(attributes) > given) {
        source_leave_out(file->from, "instances' colours and other values of their own");
    }
    sw_mat4 *matrices = given > 0 ? SW_ARRAY(file->from->arena, sw_mat4, *count) : NULL;
    for (int i = 0; matrices && i < *count; i++) {
        sw_local local = {glms_quat_identity(), glms_vec3_zero(), glms_vec3_one()};
        float *fields[] = {local.position.raw, local.rotation.raw, local.scale.raw};
        for (int field = 0; field < SW_COUNT(fields); field++) {
            for (int j = 0; j < lists[field].width; j++) {
                fields[field][j] = lists[field].values[i * lists[field].width + j];
            }
        }
        local.rotation = glms_quat_normalize(local.rotation);
        matrices[i] = space_compose(local);
        source_check_matrix(file->from, matrices[i], gltf_text(node, "name", ""));
    }
    return matrices;
}

/* The names are a convention: the mesh's, or its first primitive's, or those of the accessors. */
static const char *target_name(const gltf *file, const json_t *mesh, size_t index)
{
    const json_t *first = json_array_get(json_object_get(mesh, "primitives"), 0);
    const json_t *names = json_object_get(json_object_get(mesh, "extras"), "targetNames");
    names = names ? names : json_object_get(json_object_get(first, "extras"), "targetNames");
    const json_t *target = json_array_get(json_object_get(first, "targets"), index);
    const char *name = json_string_value(json_array_get(names, index));
    return name ? name
                : gltf_text(gltf_item(file, "accessors", json_object_get(target, "POSITION")),
                            "name", "");
}

static void read_morphs(const gltf *file, const json_t *original, int count, source_node *node)
{
    const json_t *mesh = gltf_item(file, "meshes", json_object_get(original, "mesh"));
    const json_t *weights = json_object_get(original, "weights");
    weights = weights ? weights : json_object_get(mesh, "weights");
    for (size_t i = 0; i < (size_t)count; i++) {
        double weight = json_number_value(json_array_get(weights, i));
        source_add_morph(file->from, node, target_name(file, mesh, i),
                         (float)fmax(fmin(weight, FLT_MAX), -FLT_MAX));
    }
}

static void read_uses(const gltf *file, const gltf_mesh *meshes)
{
    source *from = file->from;
    int64_t total = 0;
    for (int i = 0; i < gltf_count(file, "nodes"); i++) {
        const json_t *original = node_at(file, i);
        int index = gltf_index(file, "meshes", json_object_get(original, "mesh"));
        if (index < 0 || file->nodes[i] < 0) {
            continue;
        }
        const gltf_mesh *mesh = &meshes[index];
        int copies = 0;
        const sw_mat4 *instances = read_instances(file, original, &copies);
        total += (int64_t)copies * mesh->count;
        source_limit(from, total, SW_MODEL_MAX_TRIANGLES, "or more uses of meshes");
        source_use use =
            read_skin(file, gltf_item(file, "skins", json_object_get(original, "skin")));
        if (instances && use.bone_count > 0) {
            source_leave_out(from, "further instances of skinned meshes");
            instances = NULL;
            copies = 1;
        }
        source_node *node = &from->nodes[file->nodes[i]];
        node->uses = SW_ARRAY(from->arena, source_use, copies * mesh->count);
        for (int j = 0; j < copies * mesh->count; j++) {
            use.part = mesh->parts[j % mesh->count];
            use.instance = instances ? &instances[j / mesh->count] : NULL;
            node->uses[node->use_count++] = use;
        }
        read_morphs(file, original, mesh->target_count, node);
    }
}

void gltf_import(source *from)
{
    gltf file = gltf_open(from);
    read_nodes(&file);
    read_uses(&file, gltf_meshes(&file));
    if (!from->lends) {
        gltf_materials(&file);
    }
    gltf_clips(&file);
    gltf_tell_of_losses(&file);
    json_decref(file.root);
}
