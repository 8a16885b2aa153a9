#include "asset/model/packed.h"

#include <string.h>

#include <meshoptimizer.h>
#include <zstd.h>

#include <swarf/hash.h>

#include "asset/formats.h"

#define ATTRIBUTE(name)                                                  \
    {                                                                    \
        offsetof(sw_model_vertex, name), sizeof(sw_model_vertex){0}.name \
    }

const sw_packed_attribute sw_packed_attributes[SW_PACKED_ATTRIBUTES] = {
    ATTRIBUTE(position), ATTRIBUTE(normal), ATTRIBUTE(uv),     ATTRIBUTE(light_uv),
    ATTRIBUTE(color),    ATTRIBUTE(joints), ATTRIBUTE(weights)};

typedef struct unpacker {
    sw_arena *arena, *scratch;
    int64_t room; /* bytes that the model may still grow by, whatever a damaged file claims */
    sw_hash hash;
} unpacker;

static void transfer_part(sw_archive *archive, void *item)
{
    sw_packed_part *part = item;
    SW_ARCHIVE(archive, part->codec);
    SW_ARCHIVE(archive, part->width);
    SW_ARCHIVE(archive, part->height);
    part->frame = sw_archive_array(archive, part->frame, &part->frame_size, 1);
}

void sw_archive_packed(sw_archive *archive, sw_packed *packed)
{
    sw_model_header head = {SW_MODEL_MAGIC, SW_FORMAT_PACKED};
    SW_ARCHIVE(archive, head);
    packed->parts = sw_archive_list(archive, packed->parts, &packed->count, sizeof *packed->parts,
                                    transfer_part);
}

/* Returns no data if the frame is damaged or would give more than `limit` bytes. */
static sw_bytes inflate(sw_arena *arena, const sw_packed_part *part, size_t limit)
{
    uint64_t size = ZSTD_getFrameContentSize(part->frame, (size_t)part->frame_size);
    if (size > limit) {
        return (sw_bytes){0};
    }
    sw_bytes bytes = {SW_ARRAY(arena, uint8_t, size + 1), (size_t)size};
    size_t made = ZSTD_decompress(bytes.data, bytes.size, part->frame, (size_t)part->frame_size);
    return made == size ? bytes : (sw_bytes){0};
}

static void *decode(sw_arena *arena, const sw_packed_part *part, sw_bytes bytes, size_t size)
{
    size_t count = (size_t)part->width * (size_t)part->height;
    if (part->codec == SW_CODEC_PICTURE) {
        sw_image image;
        bool fits = sw_image_decode(arena, bytes, "", &image, NULL) && size == sizeof(uint32_t) &&
                    image.width == part->width && image.height == part->height;
        return fits ? image.pixels : NULL;
    }
    /* Neither codec spends less than a bit on eight bytes. */
    if (size % sizeof(uint32_t) != 0 || count * size / 64 > bytes.size) {
        return NULL;
    }
    void *items = sw_arena_allocate(arena, count, size);
    if (part->codec == SW_CODEC_VERTICES) {
        return meshopt_decodeVertexBuffer(items, count, size, bytes.data, bytes.size) ? NULL
                                                                                      : items;
    }
    bool decoded = part->codec == SW_CODEC_INDICES && size == sizeof(uint32_t) &&
                   meshopt_decodeIndexSequence(items, count, size, bytes.data, bytes.size) == 0;
    return decoded ? items : NULL;
}

/* Returns a part's items of `size` bytes each, or NULL. */
static void *unpack(unpacker *work, sw_arena *arena, const sw_packed_part *part, size_t size)
{
    /* No codec's output is much longer than its input. */
    const size_t slack = 1 << 10;
    int64_t count = (int64_t)part->width * part->height;
    if (part->width < 0 || part->height < 0 || count > work->room / (int64_t)size) {
        return NULL;
    }
    size_t whole = (size_t)count * size;
    work->room -= (int64_t)whole;
    bool coded = part->codec != SW_CODEC_NONE;
    sw_bytes bytes = inflate(coded ? work->scratch : arena, part, 2 * whole + slack);
    if (!bytes.data || (!coded && bytes.size != whole)) {
        return NULL;
    }
    void *items = coded ? decode(arena, part, bytes, size) : bytes.data;
    if (items) {
        sw_hash_bytes(&work->hash, items, whole);
    }
    return items;
}

static bool unpack_triangles(unpacker *work, const sw_packed_part *parts, sw_model *model)
{
    model->index_count = parts[SW_PART_INDICES].width;
    model->indices = unpack(work, work->arena, &parts[SW_PART_INDICES], sizeof *model->indices);
    model->vertex_count = parts[SW_PART_ATTRIBUTES].width;
    if (!model->indices || parts[SW_PART_INDICES].height != 1 ||
        model->vertex_count > SW_MODEL_MAX_VERTICES) {
        return false;
    }
    for (int i = 0; i < SW_PACKED_ATTRIBUTES; i++) {
        const sw_packed_part *part = &parts[SW_PART_ATTRIBUTES + i];
        sw_packed_attribute attribute = sw_packed_attributes[i];
        sw_arena_reset(work->scratch);
        const uint8_t *values = unpack(work, work->scratch, part, attribute.size);
        if (!values || part->width != model->vertex_count || part->height != 1) {
            return false;
        }
        if (i == 0) {
            model->vertices = SW_ARRAY(work->arena, sw_model_vertex, model->vertex_count);
        }
        for (int j = 0; j < model->vertex_count; j++, values += attribute.size) {
            memcpy((uint8_t *)&model->vertices[j] + attribute.offset, values, attribute.size);
        }
    }
    return true;
}

static bool unpack_model(unpacker *work, sw_packed packed, sw_model *model)
{
    if (packed.count <= SW_PART_PICTURES || packed.parts[SW_PART_REST].height != 1) {
        return false;
    }
    const sw_packed_part *rest = &packed.parts[SW_PART_REST];
    sw_bytes plain = {unpack(work, work->arena, rest, 1), (size_t)rest->width};
    if (!plain.data || !sw_model_parse_plain(work->arena, plain, model, NULL) ||
        packed.count - SW_PART_PICTURES - 1 != model->texture_count ||
        !unpack_triangles(work, packed.parts, model)) {
        return false;
    }
    for (int i = 0; i <= model->texture_count; i++) {
        const sw_packed_part *part = &packed.parts[SW_PART_PICTURES + i];
        sw_image *image = i < model->texture_count ? &model->textures[i].image : &model->light_map;
        sw_arena_reset(work->scratch);
        *image = (sw_image){part->width, part->height,
                            unpack(work, work->arena, part, sizeof(uint32_t))};
        if (!image->pixels) {
            return false;
        }
    }
    return true;
}

bool sw_model_parse_packed(sw_arena *arena, sw_bytes bytes, sw_model *model, sw_error *error)
{
    sw_archive archive = {.data = bytes.data, .size = bytes.size, .arena = arena};
    sw_packed packed = {0};
    sw_archive_packed(&archive, &packed);
    if (archive.failed || archive.at != archive.size) {
        return sw_error_set(error, "is damaged or cut short at byte %zu; cook it again",
                            archive.at);
    }
    unpacker work = {arena, sw_arena_create(NULL), SW_MODEL_MAX_FILE};
    bool whole = unpack_model(&work, packed, model);
    sw_arena_destroy(work.scratch);
    model->hash = work.hash.value;
    return whole || sw_error_set(error, "has a damaged part; cook it again");
}
