#include "import/gltf/gltf.h"

#include <string.h>

#include "import/gltf/draco.h"
#include "import/space.h"
#include "import/vertices.h"

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP,
    MODE_FAN,
    MOST_SKIN_SETS = 8
};

/* One primitive on its way to being a part. */
typedef struct primitive {
    const gltf *file;
    sw_arena *scratch;
    const char *name; /* of its mesh */
    json_t *attributes;
    const json_t *draco_ids; /* of the attributes that are in `draco` */
    draco_mesh draco;
    int vertex_count; /* in the file */
    int *used;        /* the file's vertex for each of the part's */
    source_part *part;
} primitive;

static gltf_numbers read_compressed(const primitive *in, const json_t *index, const json_t *id)
{
    for (int i = 0; i < in->draco.attribute_count; i++) {
        const draco_attribute *attribute = &in->draco.attributes[i];
        if (attribute->id == json_number_value(id)) {
            /* Two attributes may share one of Draco's. */
            gltf_numbers numbers = {NULL, in->draco.vertex_count, attribute->width};
            size_t size = sizeof(float) * (size_t)numbers.count * (size_t)numbers.width;
            numbers.values = sw_arena_copy(in->scratch, attribute->values, size);
            return gltf_normalized(gltf_item(in->file, "accessors", index), numbers);
        }
    }
    source_refuse(in->file->from, "mesh \"%s\" lacks Draco's attribute %.0f", in->name,
                  json_number_value(id));
}

/* Reads a member of the attributes or of a morph target. It has no values if there is none. */
static gltf_numbers read_attribute(const primitive *in, const json_t *owner, const char *name,
                                   int least_width)
{
    const json_t *index = json_object_get(owner, name);
    const json_t *id = owner == in->attributes ? json_object_get(in->draco_ids, name) : NULL;
    if (!index) {
        return (gltf_numbers){0};
    }
    gltf_numbers numbers =
        id ? read_compressed(in, index, id) : gltf_read(in->file, in->scratch, index);
    if (numbers.count != in->vertex_count || numbers.width < least_width || numbers.width > 4) {
        source_refuse(in->file->from, "accessors[%d] does not fit the %d vertices of its mesh",
                      gltf_index(in->file, "accessors", index), in->vertex_count);
    }
    return numbers;
}

static gltf_numbers read_set(const primitive *in, const char *kind, int set, int least_width)
{
    return read_attribute(in, in->attributes, sw_arena_format(in->scratch, "%s_%d", kind, set),
                          least_width);
}

/* Returns an attribute's value for one of the part's vertices, and `rest` where it has none. */
static sw_vec4 value_at(const primitive *in, gltf_numbers numbers, int vertex, float rest)
{
    sw_vec4 value = glms_vec4_broadcast(rest);
    for (int i = 0; i < numbers.width; i++) {
        value.raw[i] = numbers.values[(size_t)in->used[vertex] * (size_t)numbers.width + (size_t)i];
    }
    return value;
}

static void read_triangles(const primitive *in, const json_t *original, int mode)
{
    source_part *part = in->part;
    const json_t *index = json_object_get(original, "indices");
    gltf_numbers corners = {in->draco.corners, index ? 0 : in->vertex_count};
    if (in->draco.corners) {
        corners.count = in->draco.corner_count;
        mode = MODE_TRIANGLES;
    } else if (index) {
        corners = gltf_read(in->file, in->scratch, index);
    }
    part->polygon_count =
        mode == MODE_TRIANGLES ? corners.count / 3 : sw_int_max(corners.count - 2, 0);
    source_limit(in->file->from, part->polygon_count, SW_MODEL_MAX_TRIANGLES, "or more triangles");
    part->indices = SW_ARRAY(in->file->from->arena, uint32_t, 3 * part->polygon_count);
    part->polygon_sizes = SW_ARRAY(in->file->from->arena, uint32_t, part->polygon_count);
    for (int i = 0; i < part->polygon_count; i++) {
        const int places[][3] = {
            {3 * i, 3 * i + 1, 3 * i + 2}, {i, i + 1 + i % 2, i + 2 - i % 2}, {0, i + 1, i + 2}};
        for (int corner = 0; corner < 3; corner++) {
            int place = places[mode - MODE_TRIANGLES][corner];
            float vertex = corners.values ? corners.values[place] : (float)place;
            if (!(vertex >= 0 && vertex < (float)in->vertex_count)) {
                source_refuse(in->file->from,
                              "accessors[%d] uses vertex %.0f of a mesh that has %d",
                              gltf_index(in->file, "accessors", index), vertex, in->vertex_count);
            }
            part->indices[part->index_count++] = (uint32_t)vertex;
        }
        part->polygon_sizes[i] = 3;
    }
    part->corners = part->indices;
    part->corner_count = part->index_count;
}

/* Many primitives may share one large list of vertices. */
static void keep_used_vertices(primitive *in)
{
    source_part *part = in->part;
    uint32_t *places = SW_ARRAY(in->scratch, uint32_t, in->vertex_count);
    in->used = SW_ARRAY(in->scratch, int, in->vertex_count);
    for (int i = 0; i < part->index_count; i++) {
        places[part->indices[i]] = 1;
    }
    for (int i = 0; i < in->vertex_count; i++) {
        if (places[i]) {
            places[i] = (uint32_t)part->vertex_count;
            in->used[part->vertex_count++] = i;
        }
    }
    for (int i = 0; i < part->index_count; i++) {
        part->indices[i] = places[part->indices[i]];
    }
}

static void read_vertices(const primitive *in)
{
    source *from = in->file->from;
    source_part *part = in->part;
    gltf_numbers positions = read_attribute(in, in->attributes, "POSITION", 3);
    gltf_numbers normals = read_attribute(in, in->attributes, "NORMAL", 3);
    gltf_numbers tangents = read_attribute(in, in->attributes, "TANGENT", 3);
    gltf_numbers colors = read_set(in, "COLOR", 0, 3);
    part->vertices = SW_ARRAY(from->arena, sw_model_vertex, part->vertex_count);
    if (normals.values && tangents.values) {
        part->tangents = SW_ARRAY(from->arena, sw_vec4, part->vertex_count);
    }
    for (int i = 0; i < part->vertex_count; i++) {
        sw_model_vertex *vertex = &part->vertices[i];
        vertex->position = glms_vec3(value_at(in, positions, i, 0));
        vertices_check(from, in->name, in->used[i], vertex->position);
        vertex->normal = space_direction(glms_vec3(value_at(in, normals, i, 0)));
        vertices_paint(vertex, value_at(in, colors, i, 1));
        if (part->tangents) {
            part->tangents[i] = value_at(in, tangents, i, 1);
        }
    }
    for (int set = 0; set < SOURCE_UV_SETS; set++) {
        gltf_numbers uvs = read_set(in, "TEXCOORD", set, 2);
        part->uv_sets[set] = uvs.values ? SW_ARRAY(from->arena, sw_vec2, part->vertex_count) : NULL;
        for (int i = 0; uvs.values && i < part->vertex_count; i++) {
            sw_vec4 uv = value_at(in, uvs, i, 0);
            part->uv_sets[set][i] = vertices_uv(from, uv.x, uv.y);
        }
    }
}

static void read_skin(const primitive *in)
{
    source_part *part = in->part;
    influence *influences = SW_ARRAY(in->scratch, influence, part->vertex_count);
    for (int set = 0; set < MOST_SKIN_SETS; set++) {
        gltf_numbers joints = read_set(in, "JOINTS", set, 2);
        gltf_numbers weights = read_set(in, "WEIGHTS", set, 2);
        for (int i = 0; joints.values && i < part->vertex_count; i++) {
            sw_vec4 bones = value_at(in, joints, i, 0);
            sw_vec4 shares = value_at(in, weights, i, 0);
            for (int slot = 0; slot < 4; slot++) {
                if (!influence_add(in->file->from, &influences[i], bones.raw[slot],
                                   shares.raw[slot])) {
                    source_refuse(in->file->from, "mesh \"%s\" has a damaged skin weight",
                                  in->name);
                }
            }
        }
    }
    for (int i = 0; i < part->vertex_count; i++) {
        influence_store(&influences[i], &part->vertices[i]);
    }
}

static void read_target(primitive in, json_t *original, sw_model_morph *target)
{
    static const char *const kept[] = {"POSITION", "NORMAL", "TANGENT"};
    source *from = in.file->from;
    in.scratch = sw_arena_create(NULL);
    gltf_numbers positions = read_attribute(&in, original, "POSITION", 3);
    gltf_numbers normals = read_attribute(&in, original, "NORMAL", 3);
    int capacity = 0;
    for (int i = 0; i < in.part->vertex_count; i++) {
        sw_model_delta delta = {(uint32_t)i, glms_vec3(value_at(&in, positions, i, 0)),
                                glms_vec3(value_at(&in, normals, i, 0))};
        vertices_add_delta(from, target, &capacity, delta);
    }
    sw_arena_destroy(in.scratch);
    /* Tangents that are worked out while drawing follow the morph by themselves. */
    if (json_object_get(original, "TANGENT")) {
        in.part->tangents = NULL;
    }
    for (void *at = json_object_iter(original); at; at = json_object_iter_next(original, at)) {
        if (sw_names_find(json_object_iter_key(at), kept, SW_COUNT(kept), sizeof *kept) < 0) {
            source_leave_out(from, "morph targets' changes to %s", json_object_iter_key(at));
        }
    }
}

static void tell_of_attributes(const primitive *in)
{
    json_t *all = in->attributes;
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *name = json_object_iter_key(at);
        if (name[0] == '_' || (strstr(name, "COLOR_") && strcmp(name, "COLOR_0") != 0)) {
            source_leave_out(in->file->from, "vertices' values of %s", name);
        }
    }
}

static void count_vertices(primitive *in, const json_t *original)
{
    const json_t *draco = gltf_extension(original, "KHR_draco_mesh_compression");
    if (!draco) {
        const json_t *positions = json_object_get(in->attributes, "POSITION");
        in->vertex_count = gltf_read(in->file, in->scratch, positions).count;
        return;
    }
    sw_bytes bytes = gltf_view(in->file, json_object_get(draco, "bufferView"));
    sw_error error = {0};
    if (!draco_decode(in->scratch, bytes, &in->draco, &error)) {
        source_refuse(in->file->from, "mesh \"%s\" has damaged Draco data: %s", in->name,
                      error.message);
    }
    in->draco_ids = json_object_get(draco, "attributes");
    in->vertex_count = in->draco.vertex_count;
}

/* Returns NULL for one that has no triangles. */
static source_part *read_primitive(const gltf *file, const char *name, json_t *original)
{
    float mode = gltf_number(original, "mode", MODE_TRIANGLES);
    json_t *attributes = json_object_get(original, "attributes");
    if (mode < MODE_TRIANGLES) {
        source_leave_out(file->from, "lines and points");
    }
    if (mode < MODE_TRIANGLES || mode > MODE_FAN || !json_object_get(attributes, "POSITION")) {
        return NULL;
    }
    source_part *part = SW_NEW(file->from->arena, source_part);
    part->material = gltf_index(file, "materials", json_object_get(original, "material"));
    primitive in = {file, sw_arena_create(NULL), name, attributes, .part = part};
    count_vertices(&in, original);
    read_triangles(&in, original, (int)mode);
    keep_used_vertices(&in);
    read_vertices(&in);
    if (json_object_get(attributes, "JOINTS_0")) {
        read_skin(&in);
    }
    const json_t *targets = json_object_get(original, "targets");
    part->target_count = (int)json_array_size(targets);
    part->targets = SW_ARRAY(file->from->arena, sw_model_morph, part->target_count);
    for (int i = 0; i < part->target_count; i++) {
        read_target(in, json_array_get(targets, (size_t)i), &part->targets[i]);
    }
    tell_of_attributes(&in);
    sw_arena_destroy(in.scratch);
    return part->index_count > 0 ? part : NULL;
}

gltf_mesh *gltf_meshes(const gltf *file)
{
    sw_arena *arena = file->from->arena;
    gltf_mesh *meshes = SW_ARRAY(arena, gltf_mesh, gltf_count(file, "meshes"));
    int64_t triangles = 0;
    for (int i = 0; i < gltf_count(file, "meshes"); i++) {
        const json_t *mesh = json_array_get(json_object_get(file->root, "meshes"), (size_t)i);
        const json_t *primitives = json_object_get(mesh, "primitives");
        const char *name = gltf_name(file, mesh, "mesh", i);
        meshes[i].parts = SW_ARRAY(arena, source_part *, json_array_size(primitives));
        for (size_t j = 0; j < json_array_size(primitives); j++) {
            source_part *part = read_primitive(file, name, json_array_get(primitives, j));
            if (part) {
                meshes[i].parts[meshes[i].count++] = part;
                meshes[i].target_count = sw_int_max(meshes[i].target_count, part->target_count);
                triangles += part->polygon_count;
                source_limit(file->from, triangles, SW_MODEL_MAX_TRIANGLES, "or more triangles");
            }
        }
    }
    return meshes;
}
