/* Assimp gets a GLB file that holds only the checked meshes, each on a node of its own, with one
 * stand-in skin whose bones are merely numbers. */
#include "import/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

#include "import/assimp/assimp.h"

enum {
    MODE_TRIANGLES = 4,
    MODE_FAN = 6
};

static const char draco[] = "KHR_draco_mesh_compression";

typedef struct copy {
    const gltf *file;
    sw_arena *arena;
    json_t *views, *accessors, *meshes, *nodes;
    sw_bytes *pieces; /* of the buffer, one for each view */
    int piece_capacity;
    size_t size;
    json_t **view_copies; /* the copy's index for each of the file's views, once it has one */
    int64_t triangles;
    bool morphs;
} copy;

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

static json_t *append(json_t *array, json_t *item)
{
    json_array_append_new(array, item);
    return json_integer((json_int_t)json_array_size(array) - 1);
}

static json_t *add_view(copy *out, sw_bytes bytes, json_t *stride)
{
    int count = (int)json_array_size(out->views);
    out->pieces = sw_arena_grow(out->arena, out->pieces, count, &out->piece_capacity, sizeof bytes);
    out->pieces[count] = bytes;
    json_t *view = json_pack("{sisIsIsO*}", "buffer", 0, "byteOffset", (json_int_t)out->size,
                             "byteLength", (json_int_t)bytes.size, "byteStride", stride);
    out->size += padded(bytes.size);
    source_limit(out->file->from, (int64_t)out->size, SOURCE_MAX_FILE, "or more bytes of meshes");
    return append(out->views, view);
}

/* Points an object's bufferView at the copy's. */
static void carry_view(copy *out, json_t *object)
{
    const json_t *index = json_object_get(object, "bufferView");
    int view = gltf_index(out->file, "bufferViews", index);
    if (view >= 0 && !out->view_copies[view]) {
        json_t *stride = json_object_get(gltf_item(out->file, "bufferViews", index), "byteStride");
        out->view_copies[view] = add_view(out, gltf_view(out->file, index), stride);
    }
    if (view >= 0) {
        json_object_set(object, "bufferView", out->view_copies[view]);
    }
}

static json_t *add_floats(copy *out, gltf_numbers numbers, const char *type)
{
    size_t size = sizeof(float) * (size_t)numbers.count * (size_t)numbers.width;
    sw_bytes bytes = {sw_arena_copy(out->arena, numbers.values, size), size};
    return append(out->accessors,
                  json_pack("{sosisiss}", "bufferView", add_view(out, bytes, NULL), "componentType",
                            GLTF_FLOAT, "count", numbers.count, "type", type));
}

static json_t *carry_accessor(copy *out, const json_t *index)
{
    json_t *accessor = json_deep_copy(gltf_item(out->file, "accessors", index));
    json_t *sparse = json_object_get(accessor, "sparse");
    carry_view(out, accessor);
    carry_view(out, json_object_get(sparse, "indices"));
    carry_view(out, json_object_get(sparse, "values"));
    return append(out->accessors, accessor);
}

/* Assimp takes the bytes of quantised attributes for floats, so those are widened first. */
static json_t *carry_attribute(copy *out, const char *name, const json_t *index, int vertex_count,
                               bool compressed)
{
    sw_arena *scratch = sw_arena_create(NULL);
    gltf_numbers numbers = gltf_read(out->file, scratch, index);
    if (numbers.count != vertex_count || numbers.width < 2 || numbers.width > 4) {
        source_refuse(out->file->from, "accessors[%d] does not fit the %d vertices of its mesh",
                      gltf_index(out->file, "accessors", index), vertex_count);
    }
    const json_t *accessor = gltf_item(out->file, "accessors", index);
    bool plain = gltf_number(accessor, "componentType", 0) == GLTF_FLOAT &&
                 json_object_get(accessor, "bufferView") && !json_object_get(accessor, "sparse");
    json_t *carried = plain || compressed || strncmp(name, "JOINTS", strlen("JOINTS")) == 0
                          ? carry_accessor(out, index)
                          : add_floats(out, numbers, gltf_text(accessor, "type", ""));
    sw_arena_destroy(scratch);
    return carried;
}

/* Returns the number of corners, which Assimp would silently drop if they were out of range. */
static int check_corners(const gltf *file, const json_t *primitive, int *vertex_count)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const json_t *position = json_object_get(json_object_get(primitive, "attributes"), "POSITION");
    *vertex_count = gltf_read(file, scratch, position).count;
    const json_t *index = json_object_get(primitive, "indices");
    gltf_numbers corners = index ? gltf_read(file, scratch, index) : (gltf_numbers){0};
    for (int i = 0; i < corners.count; i++) {
        if (!(corners.values[i] >= 0 && corners.values[i] < (float)*vertex_count)) {
            source_refuse(file->from, "accessors[%d] uses vertex %.0f of a mesh that has %d",
                          gltf_index(file, "accessors", index), corners.values[i], *vertex_count);
        }
    }
    sw_arena_destroy(scratch);
    return index ? corners.count : *vertex_count;
}

/* Returns NULL for points and lines. */
static json_t *carry_primitive(copy *out, json_t *primitive)
{
    static const char *const wanted[] = {"POSITION", "NORMAL",    "TEXCOORD_0",
                                         "COLOR_0",  "JOINTS_0",  "TEXCOORD_1",
                                         "JOINTS_1", "WEIGHTS_0", "WEIGHTS_1"};
    const json_t *attributes = json_object_get(primitive, "attributes");
    float mode = gltf_number(primitive, "mode", MODE_TRIANGLES);
    int vertex_count = 0;
    if (mode < MODE_TRIANGLES) {
        source_leave_out(out->file->from, "lines and points");
    }
    if (mode < MODE_TRIANGLES || mode > MODE_FAN || !json_object_get(attributes, "POSITION")) {
        return NULL;
    }
    int corners = check_corners(out->file, primitive, &vertex_count);
    if (corners < 3) {
        return NULL;
    }
    out->triangles += mode == MODE_TRIANGLES ? corners / 3 : corners - 2;
    source_limit(out->file->from, out->triangles, SW_MODEL_MAX_TRIANGLES, "or more triangles");
    out->morphs = out->morphs || json_object_get(primitive, "targets");

    json_t *compression = json_deep_copy(gltf_extension(primitive, draco));
    json_t *carried = json_pack("{sis{}}", "mode", (int)mode, "attributes");
    for (int i = 0; i < SW_COUNT(wanted); i++) {
        const json_t *index = json_object_get(attributes, wanted[i]);
        if (index) {
            json_object_set_new(json_object_get(carried, "attributes"), wanted[i],
                                carry_attribute(out, wanted[i], index, vertex_count, compression));
        }
    }
    /* Assimp insists on a first UV set wherever there is a second. */
    json_t *sets = json_object_get(carried, "attributes");
    if (!json_object_get(sets, "TEXCOORD_0")) {
        json_object_set(sets, "TEXCOORD_0", json_object_get(sets, "TEXCOORD_1"));
    }
    const json_t *indices = json_object_get(primitive, "indices");
    if (indices) {
        json_object_set_new(carried, "indices", carry_accessor(out, indices));
    }
    if (compression) {
        const char *name = NULL;
        json_t *id = NULL;
        void *next = NULL;
        json_object_foreach_safe(json_object_get(compression, "attributes"), next, name, id)
        {
            if (sw_names_find(name, wanted, SW_COUNT(wanted), sizeof name) < 0) {
                json_object_del(json_object_get(compression, "attributes"), name);
            }
        }
        carry_view(out, compression);
        json_object_set_new(carried, "extensions", json_pack("{so}", draco, compression));
    }
    return carried;
}

/* Leaves each part's material in a part of its own, until Assimp's is there to take it. */
static gltf_mesh carry_mesh(copy *out, const json_t *mesh, int index, bool skinned)
{
    sw_arena *arena = out->file->from->arena;
    const json_t *primitives = json_object_get(mesh, "primitives");
    gltf_mesh result = {SW_ARRAY(arena, source_part *, json_array_size(primitives)), 0};
    json_t *carried = json_array();
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        json_t *primitive = json_array_get(primitives, i);
        if (json_array_append_new(carried, carry_primitive(out, primitive)) == 0) {
            source_part *part = SW_NEW(arena, source_part);
            part->material =
                gltf_index(out->file, "materials", json_object_get(primitive, "material"));
            result.parts[result.count++] = part;
        }
    }
    if (result.count > 0) {
        const char *name = gltf_name(out->file, mesh, "mesh", index);
        json_t *place =
            append(out->meshes, json_pack("{ssso}", "name", name, "primitives", carried));
        json_array_append_new(out->nodes, json_pack("{soso*}", "mesh", place, "skin",
                                                    skinned ? json_integer(0) : NULL));
    }
    return result;
}

static int most_joints(const gltf *file)
{
    size_t most = 0;
    for (int i = 0; i < gltf_count(file, "skins"); i++) {
        const json_t *skin = json_array_get(json_object_get(file->root, "skins"), (size_t)i);
        size_t count = json_array_size(json_object_get(skin, "joints"));
        most = count > most ? count : most;
    }
    source_limit(file->from, (int64_t)most, SW_MODEL_MAX_JOINTS, "joints");
    return (int)most;
}

static json_t *make_document(copy *out, int joint_count)
{
    json_t *roots = json_array();
    json_t *joints = json_array();
    for (size_t i = 0; i < json_array_size(out->nodes); i++) {
        json_array_append_new(roots, json_integer((json_int_t)i));
    }
    for (int i = 0; i < joint_count; i++) {
        json_array_append_new(joints, append(out->nodes, json_object()));
    }
    json_t *skins = NULL;
    if (joint_count > 0) {
        gltf_numbers zeros = {SW_ARRAY(out->arena, float, 16 * joint_count), joint_count, 16};
        skins = json_pack("[{soso}]", "joints", joints, "inverseBindMatrices",
                          add_floats(out, zeros, "MAT4"));
    }
    return json_pack("{s{ss}s[s]sis[{so}]sososososo*s[{sI}]}", "asset", "version", "2.0",
                     "extensionsUsed", draco, "scene", 0, "scenes", "nodes", roots, "nodes",
                     out->nodes, "meshes", out->meshes, "accessors", out->accessors, "bufferViews",
                     out->views, "skins", skins, "buffers", "byteLength", (json_int_t)out->size);
}

/* Assimp wants numbered attributes in order, which sorting the keys gives it. */
static sw_bytes make_glb(copy *out, const json_t *document)
{
    size_t length = json_dumpb(document, NULL, 0, JSON_COMPACT | JSON_SORT_KEYS);
    uint32_t chunk[] = {(uint32_t)out->size, GLB_BINARY};
    uint32_t head[] = {GLB_MAGIC, 2, 0, (uint32_t)padded(length), GLB_JSON};
    head[2] = (uint32_t)(sizeof head + padded(length) + sizeof chunk + out->size);
    sw_bytes glb = {SW_ARRAY(out->arena, uint8_t, head[2]), head[2]};
    uint8_t *at = mempcpy(glb.data, head, sizeof head);
    memset(at, ' ', padded(length));
    json_dumpb(document, (char *)at, length, JSON_COMPACT | JSON_SORT_KEYS);
    at = mempcpy(at + padded(length), chunk, sizeof chunk);
    for (size_t i = 0; i < json_array_size(out->views); i++) {
        memcpy(at, out->pieces[i].data, out->pieces[i].size);
        at += padded(out->pieces[i].size);
    }
    return glb;
}

static void take_parts(const gltf *file, const assimp_file *decoded, gltf_mesh *meshes)
{
    unsigned next = 0;
    for (int i = 0; i < gltf_count(file, "meshes"); i++) {
        for (int j = 0; j < meshes[i].count; j++) {
            if (next >= decoded->scene->mNumMeshes) {
                source_refuse(file->from, "meshes[%d] cannot be decoded", i);
            }
            source_part *part = meshes[i].parts[j];
            int material = part->material;
            *part = decoded->parts[next++];
            part->material = material;
            gltf_place_texture(file, part);
        }
    }
}

gltf_mesh *gltf_meshes(const gltf *file)
{
    copy out = {file,         sw_arena_create(NULL), json_array(),
                json_array(), json_array(),          json_array()};
    out.view_copies = SW_ARRAY(out.arena, json_t *, gltf_count(file, "bufferViews"));
    int joint_count = most_joints(file);
    gltf_mesh *meshes = SW_ARRAY(file->from->arena, gltf_mesh, gltf_count(file, "meshes"));
    for (int i = 0; i < gltf_count(file, "meshes"); i++) {
        const json_t *mesh = json_array_get(json_object_get(file->root, "meshes"), (size_t)i);
        const json_t *first = json_array_get(json_object_get(mesh, "primitives"), 0);
        bool weighted = json_object_get(json_object_get(first, "attributes"), "JOINTS_0");
        meshes[i] = carry_mesh(&out, mesh, i, weighted && joint_count > 0);
    }
    if (out.morphs) {
        source_warn(file->from, "its morph targets are ignored");
    }
    if (out.triangles > 0) {
        json_t *document = make_document(&out, joint_count);
        assimp_file decoded = assimp_open(file->from, make_glb(&out, document));
        take_parts(file, &decoded, meshes);
        assimp_close(&decoded);
        json_decref(document);
    }
    sw_arena_destroy(out.arena);
    return meshes;
}
