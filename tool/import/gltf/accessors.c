#include "import/gltf/gltf.h"

#include <string.h>

enum {
    MOST_ITEMS = 3 * SW_MODEL_MAX_TRIANGLES
};

/* Where an accessor's numbers, or its sparse indices or values, lie. */
typedef struct layout {
    const json_t *owner; /* with bufferView and byteOffset */
    int component;
    int count, width;
} layout;

sw_bytes gltf_view(const gltf *file, const json_t *index)
{
    const json_t *view = gltf_item(file, "bufferViews", index);
    int place = gltf_index(file, "bufferViews", index);
    if (!view) {
        source_refuse(file->from, "lacks a buffer view where one is required");
    }
    if (file->views[place].data) {
        return file->views[place];
    }
    const json_t *codec = gltf_meshopt(view);
    const json_t *stored = codec ? codec : view;
    int buffer = gltf_index(file, "buffers", json_object_get(stored, "buffer"));
    size_t offset = gltf_size(stored, "byteOffset");
    size_t size = gltf_size(stored, "byteLength");
    if (buffer < 0 || !file->buffers[buffer].data || offset + size > file->buffers[buffer].size) {
        source_refuse(file->from, "bufferViews[%d] reaches past the end of its buffer", place);
    }
    sw_bytes bytes = {file->buffers[buffer].data + offset, size};
    file->views[place] = codec ? gltf_meshopt_decode(file, codec, bytes) : bytes;
    if (!file->views[place].data) {
        source_refuse(file->from, "bufferViews[%d] has damaged meshopt data", place);
    }
    return file->views[place];
}

static size_t component_size(int component)
{
    switch (component) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    case GLTF_UNSIGNED_INT:
    case GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static float read_component(const uint8_t *at, int component)
{
    union {
        int8_t byte;
        int16_t half;
        uint32_t whole;
        float real;
    } value = {.whole = 0};
    memcpy(&value, at, component_size(component));
    switch (component) {
    case GLTF_BYTE:
        return value.byte;
    case GLTF_SHORT:
        return value.half;
    case GLTF_FLOAT:
        return value.real;
    default:
        return (float)value.whole;
    }
}

static float *read_dense(const gltf *file, sw_arena *arena, int accessor, layout items)
{
    size_t size = component_size(items.component);
    if (size == 0 || items.width == 0) {
        source_refuse(file->from, "accessors[%d] is of no known type", accessor);
    }
    const json_t *view = json_object_get(items.owner, "bufferView");
    size_t width = (size_t)items.width;
    float *values = sw_arena_allocate(arena, (size_t)items.count, width * sizeof(float));
    if (!view || items.count == 0) {
        return values;
    }
    sw_bytes bytes = gltf_view(file, view);
    size_t offset = gltf_size(items.owner, "byteOffset");
    size_t stride = gltf_size(gltf_item(file, "bufferViews", view), "byteStride");
    stride = stride > 0 ? stride : width * size;
    if (offset + stride * (size_t)(items.count - 1) + width * size > bytes.size) {
        source_refuse(file->from, "accessors[%d] has %d items, more than its %zu bytes hold",
                      accessor, items.count, bytes.size);
    }
    for (size_t i = 0; i < (size_t)items.count; i++) {
        for (size_t j = 0; j < width; j++) {
            values[i * width + j] =
                read_component(bytes.data + offset + i * stride + j * size, items.component);
        }
    }
    return values;
}

static int read_count(const gltf *file, const json_t *object, int accessor)
{
    size_t count = gltf_size(object, "count");
    if (count > MOST_ITEMS) {
        source_refuse(file->from, "accessors[%d] has a count of %.0f; the limit is %d", accessor,
                      json_number_value(json_object_get(object, "count")), MOST_ITEMS);
    }
    return (int)count;
}

static int read_component_type(const json_t *object)
{
    return (int)(gltf_size(object, "componentType") % INT32_MAX);
}

static void apply_sparse(const gltf *file, sw_arena *arena, int accessor, layout items,
                         float *values)
{
    const json_t *sparse = json_object_get(items.owner, "sparse");
    const json_t *indices = json_object_get(sparse, "indices");
    int count = read_count(file, sparse, accessor);
    const float *places = read_dense(file, arena, accessor,
                                     (layout){indices, read_component_type(indices), count, 1});
    layout changes = items;
    changes.owner = json_object_get(sparse, "values");
    changes.count = count;
    const float *changed = read_dense(file, arena, accessor, changes);
    size_t width = (size_t)items.width;
    for (size_t i = 0; i < (size_t)count; i++) {
        if (!(places[i] >= 0 && places[i] < (float)items.count)) {
            source_refuse(file->from, "accessors[%d] changes an item that it lacks", accessor);
        }
        memcpy(&values[(size_t)places[i] * width], &changed[i * width], width * sizeof(float));
    }
}

gltf_numbers gltf_normalized(const json_t *accessor, gltf_numbers numbers)
{
    int component = read_component_type(accessor);
    size_t size = component_size(component);
    if (json_is_true(json_object_get(accessor, "normalized")) && (size == 1 || size == 2)) {
        bool has_sign = component == GLTF_BYTE || component == GLTF_SHORT;
        float most = (float)((1 << (8 * size - has_sign)) - 1);
        for (size_t i = 0; i < (size_t)numbers.count * (size_t)numbers.width; i++) {
            numbers.values[i] = glm_max(numbers.values[i] / most, -1);
        }
    }
    return numbers;
}

gltf_numbers gltf_read(const gltf *file, sw_arena *arena, const json_t *index)
{
    static const struct {
        const char *name;
        int width;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const json_t *object = gltf_item(file, "accessors", index);
    if (!object) {
        source_refuse(file->from, "lacks an accessor where one is required");
    }
    int accessor = gltf_index(file, "accessors", index);
    int type = sw_names_find(gltf_text(object, "type", ""), types, SW_COUNT(types), sizeof *types);
    layout items = {.owner = object,
                    .component = read_component_type(object),
                    .count = read_count(file, object, accessor),
                    .width = type < 0 ? 0 : types[type].width};
    float *values = read_dense(file, arena, accessor, items);
    if (json_object_get(object, "sparse")) {
        apply_sparse(file, arena, accessor, items, values);
    }
    return gltf_normalized(object, (gltf_numbers){values, items.count, items.width});
}
