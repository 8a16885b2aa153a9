#include "import/gltf/gltf.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

int gltf_count(const gltf *file, const char *array)
{
    return (int)json_array_size(json_object_get(file->root, array));
}

json_t *gltf_member(const gltf *file, const json_t *array, const char *name, const json_t *index)
{
    double place = json_number_value(index);
    bool inside = json_is_number(index) && place >= 0 && place < (double)json_array_size(array);
    json_t *member = inside ? json_array_get(array, (size_t)place) : NULL;
    if (index && !json_is_object(member)) {
        source_refuse(file->from, "refers to %s[%.0f], which does not exist", name, place);
    }
    return member;
}

json_t *gltf_item(const gltf *file, const char *array, const json_t *index)
{
    return gltf_member(file, json_object_get(file->root, array), array, index);
}

int gltf_index(const gltf *file, const char *array, const json_t *index)
{
    return gltf_item(file, array, index) ? (int)json_number_value(index) : -1;
}

const char *gltf_generator(const gltf *file)
{
    return gltf_text(json_object_get(file->root, "asset"), "generator", "");
}

size_t gltf_size(const json_t *object, const char *key)
{
    double size = json_number_value(json_object_get(object, key));
    return size >= 0 && size <= UINT32_MAX ? (size_t)size : UINT32_MAX;
}

static float to_float(const json_t *number)
{
    double value = json_number_value(number);
    return fabs(value) <= FLT_MAX ? (float)value : copysignf(FLT_MAX, value < 0 ? -1.0f : 1.0f);
}

float gltf_number(const json_t *object, const char *key, float fallback)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? to_float(value) : fallback;
}

const char *gltf_text(const json_t *object, const char *key, const char *fallback)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : fallback;
}

json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

bool gltf_array(const json_t *object, const char *key, float *out, int count)
{
    const json_t *array = json_object_get(object, key);
    bool fits = json_array_size(array) == (size_t)count;
    for (int i = 0; fits && i < count; i++) {
        fits = json_is_number(json_array_get(array, (size_t)i));
    }
    for (int i = 0; fits && i < count; i++) {
        out[i] = to_float(json_array_get(array, (size_t)i));
    }
    return fits;
}

const char *gltf_name(const gltf *file, const json_t *object, const char *kind, int index)
{
    const char *name = gltf_text(object, "name", "");
    return name[0] ? sw_arena_text(file->from->arena, name)
                   : sw_arena_format(file->from->arena, "%s%d", kind, index);
}

/* Undoes percent-encoding. A zero follows the bytes. */
static sw_bytes unescape(const gltf *file, const char *text)
{
    sw_bytes bytes = {SW_ARRAY(file->from->arena, uint8_t, strlen(text) + 1), 0};
    for (const char *at = text; *at; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            bytes.data[bytes.size++] = (uint8_t)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            bytes.data[bytes.size++] = (uint8_t)*at;
        }
    }
    return bytes;
}

sw_bytes gltf_uri_data(const gltf *file, const char *uri)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *comma = strncmp(uri, "data:", strlen("data:")) == 0 ? strchr(uri, ',') : NULL;
    if (!comma) {
        return (sw_bytes){0};
    }
    sw_bytes text = unescape(file, comma + 1);
    if (!strcasestr(sw_arena_format(file->from->arena, "%.*s", (int)(comma - uri), uri),
                    ";base64")) {
        return text;
    }
    sw_bytes bytes = {text.data, 0};
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < text.size; i++) {
        const char *digit = text.data[i] ? strchr(digits, text.data[i]) : NULL;
        if (digit) {
            bits = bits << 6 | (uint32_t)(digit - digits);
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes.data[bytes.size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return bytes;
}

char *gltf_uri_path(const gltf *file, const char *uri)
{
    return (char *)unescape(file, uri).data;
}

static uint32_t word_at(sw_bytes bytes, size_t at)
{
    uint32_t word = 0;
    if (at + sizeof word <= bytes.size) {
        memcpy(&word, bytes.data + at, sizeof word);
    }
    return word;
}

static sw_bytes find_chunk(const source *from, sw_bytes glb, uint32_t type)
{
    size_t at = GLB_HEADER_SIZE;
    while (at + CHUNK_HEADER_SIZE <= glb.size) {
        sw_bytes chunk = {glb.data + at + CHUNK_HEADER_SIZE, word_at(glb, at)};
        if (chunk.size > glb.size - at - CHUNK_HEADER_SIZE) {
            source_refuse(from, "is cut short: the chunk at byte %zu runs past its end", at);
        }
        if (word_at(glb, at + 4) == type) {
            return chunk;
        }
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    return (sw_bytes){0};
}

static json_t *parse(source *from, sw_bytes bytes)
{
    /* Some exporters pad with zeros instead of spaces. */
    while (bytes.size > 1 && bytes.data[0] == '{' && bytes.data[1] && !bytes.data[bytes.size - 1]) {
        bytes.size--;
    }
    const char *text = bytes.size > 0 ? sw_file_decode_text(from->arena, bytes, "", NULL) : NULL;
    if (!text || text[strspn(text, " \t\n")] != '{') {
        bool pointer = text && strncmp(text, "version https://git-lfs", 23) == 0;
        source_refuse(from, pointer ? "is a Git LFS pointer; run git lfs pull" : "is not glTF");
    }
    json_error_t fault;
    json_t *root = json_loads(text, JSON_DISABLE_EOF_CHECK, &fault);
    /* Editors leave ids of 64 bits and more in `extras`, and names that end in a zero. */
    size_t lenient = JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    root = root ? root : json_loads(text, lenient, &fault);
    if (!root) {
        source_refuse(from, "line %d, column %d of its JSON: %s", fault.line, fault.column,
                      fault.text);
    }
    return root;
}

static void check_support(const gltf *file)
{
    const char *version = gltf_text(json_object_get(file->root, "asset"), "version", "unknown");
    if (version[0] != '2') {
        source_refuse(file->from, "is glTF of version %s; export it as glTF 2.0", version);
    }
    gltf_check_extensions(file);
}

/* Such a buffer holds compressed data once more, for readers that cannot decode it. */
static bool is_fallback(const json_t *buffer)
{
    return json_is_true(json_object_get(gltf_meshopt(buffer), "fallback"));
}

static sw_bytes load_buffer(const gltf *file, const char *uri)
{
    sw_bytes bytes = gltf_uri_data(file, uri);
    if (bytes.data) {
        return bytes;
    }
    const char *name = gltf_uri_path(file, uri);
    const char *path = source_find(file->from, name);
    if (!path) {
        source_refuse(file->from, "its buffer %s was not found; put it beside the model", name);
    }
    return source_read(file->from, path);
}

gltf gltf_open(source *from)
{
    sw_bytes bytes = source_read(from, from->path);
    bool is_glb = word_at(bytes, 0) == GLB_MAGIC;
    if (is_glb && word_at(bytes, 4) != 2) {
        source_refuse(from, "is GLB of version %u; export it as glTF 2.0", word_at(bytes, 4));
    }
    gltf file = {from, parse(from, is_glb ? find_chunk(from, bytes, GLB_JSON) : bytes)};
    check_support(&file);
    file.views = SW_ARRAY(from->arena, sw_bytes, gltf_count(&file, "bufferViews"));
    int count = gltf_count(&file, "buffers");
    file.buffers = SW_ARRAY(from->arena, sw_bytes, count);
    for (int i = 0; i < count; i++) {
        const json_t *buffer = json_array_get(json_object_get(file.root, "buffers"), (size_t)i);
        const char *uri = gltf_text(buffer, "uri", NULL);
        if (uri && !is_fallback(buffer)) {
            file.buffers[i] = load_buffer(&file, uri);
        } else if (is_glb && i == 0) {
            file.buffers[i] = find_chunk(from, bytes, GLB_BINARY);
        }
    }
    return file;
}
