#include "cooker/compress.h"

#include <string.h>

#include <meshoptimizer.h>
#include <webp/encode.h>
#include <zstd.h>

#include "asset/model/packed.h"
#include "import/textures.h"

/* Beyond these sizes, a model is compressed quickly rather than well. */
enum {
    CAREFUL_BYTES = 2 << 20,  /* of one part */
    CAREFUL_PIXELS = 3 << 20, /* of all pictures */
    CAREFUL_LEVEL = 9,
    QUICK_LEVEL = 1,
    WEBP_LEVEL = 1,
    TRIAL_VERTICES = 8192
};

/* Powers of two, so that rounding leaves the low bits of a float zero. */
static const float normal_steps = 512;
static const float uv_steps = 65536;

typedef struct packer {
    source *from;
    sw_arena *scratch;
    int64_t pixels_left;
} packer;

static void round_to(float *numbers, int count, float steps)
{
    for (int i = 0; i < count; i++) {
        /* Adding zero turns -0 into 0. */
        numbers[i] = rintf(numbers[i] * steps) / steps + 0.0f;
    }
}

static sw_bytes deflate(sw_arena *arena, sw_bytes bytes)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel,
                           bytes.size <= CAREFUL_BYTES ? CAREFUL_LEVEL : QUICK_LEVEL);
    size_t room = ZSTD_compressBound(bytes.size);
    sw_bytes frame = {SW_ARRAY(arena, uint8_t, room)};
    frame.size = ZSTD_compress2(context, frame.data, room, bytes.data, bytes.size);
    ZSTD_freeCCtx(context);
    SW_ASSERT(!ZSTD_isError(frame.size));
    return frame;
}

static sw_packed_part make_part(packer *work, sw_codec codec, int width, int height, sw_bytes bytes)
{
    sw_bytes frame = deflate(work->scratch, bytes);
    sw_packed_part part = {codec, width, height,
                           sw_arena_copy(work->from->arena, frame.data, frame.size),
                           (int)frame.size};
    sw_arena_reset(work->scratch);
    return part;
}

static sw_packed_part pack_rest(packer *work, const sw_model *model)
{
    sw_model rest = *model;
    rest.vertex_count = 0;
    rest.index_count = 0;
    rest.light_map = (sw_image){0};
    rest.textures = SW_ARRAY(work->scratch, sw_model_texture, rest.texture_count);
    for (int i = 0; i < rest.texture_count; i++) {
        rest.textures[i] = model->textures[i];
        rest.textures[i].image = (sw_image){0};
    }
    sw_bytes bytes = sw_model_encode(work->scratch, &rest);
    source_limit(work->from, (int64_t)bytes.size, SW_MODEL_MAX_FILE, "bytes when cooked");
    return make_part(work, SW_CODEC_NONE, (int)bytes.size, 1, bytes);
}

/* The codec for triangles would be a little smaller, but it turns them. */
static sw_packed_part pack_indices(packer *work, const sw_model *model)
{
    size_t count = (size_t)model->index_count;
    size_t room = meshopt_encodeIndexSequenceBound(count, (size_t)model->vertex_count);
    sw_bytes bytes = {SW_ARRAY(work->scratch, uint8_t, room)};
    bytes.size = meshopt_encodeIndexSequence(bytes.data, room, model->indices, count);
    return make_part(work, SW_CODEC_INDICES, model->index_count, 1, bytes);
}

static sw_bytes encode_values(sw_arena *arena, sw_bytes values, size_t size)
{
    size_t room = meshopt_encodeVertexBufferBound(values.size / size, size);
    sw_bytes bytes = {SW_ARRAY(arena, uint8_t, room)};
    bytes.size =
        meshopt_encodeVertexBuffer(bytes.data, room, values.data, values.size / size, size);
    return bytes;
}

/* The vertex codec suits values that change smoothly. A flat-shaded mesh repeats its values, and
 * there zstd alone makes half as many bytes. */
static sw_packed_part pack_attribute(packer *work, const sw_model *model,
                                     sw_packed_attribute attribute)
{
    sw_arena *scratch = work->scratch;
    size_t size = attribute.size;
    int count = model->vertex_count;
    sw_bytes values = {SW_ARRAY(scratch, uint8_t, size * (size_t)count + 1), size * (size_t)count};
    for (int i = 0; i < count; i++) {
        memcpy(values.data + (size_t)i * size, (uint8_t *)&model->vertices[i] + attribute.offset,
               size);
    }
    sw_bytes trial = {values.data, size * (size_t)sw_int_min(count, TRIAL_VERTICES)};
    if (deflate(scratch, encode_values(scratch, trial, size)).size < deflate(scratch, trial).size) {
        return make_part(work, SW_CODEC_VERTICES, count, 1, encode_values(scratch, values, size));
    }
    return make_part(work, SW_CODEC_NONE, count, 1, values);
}

/* Loses nothing, not even the colours of clear pixels. Returns no bytes on failure. */
static sw_bytes encode_webp(sw_arena *arena, const sw_image *image)
{
    WebPConfig config;
    WebPPicture picture;
    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, WEBP_LEVEL) ||
        !WebPPictureInit(&picture)) {
        return (sw_bytes){0};
    }
    config.exact = 1;
    picture.use_argb = 1;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    sw_bytes bytes = {0};
    if (WebPPictureImportRGBA(&picture, image->pixels, 4 * image->width) &&
        WebPEncode(&config, &picture)) {
        bytes = (sw_bytes){sw_arena_copy(arena, writer.mem, writer.size), writer.size};
    }
    WebPPictureFree(&picture);
    WebPMemoryWriterClear(&writer);
    return bytes;
}

/* A JPEG or a WebP file is already smaller than anything that could be made of its pixels. */
static bool is_lossy_kind(sw_bytes file)
{
    return file.size > 4 &&
           (memcmp(file.data, "\xff\xd8", 2) == 0 || memcmp(file.data, "RIFF", 4) == 0);
}

/* `file` is what the image was decoded from, or empty. */
static sw_packed_part pack_picture(packer *work, const sw_image *image, sw_bytes file)
{
    int64_t pixels = (int64_t)image->width * image->height;
    sw_bytes raw = {image->pixels, 4 * (size_t)pixels};
    if (pixels > 0 && pixels <= work->pixels_left && !is_lossy_kind(file)) {
        work->pixels_left -= pixels;
        sw_bytes webp = encode_webp(work->scratch, image);
        file = webp.size > 0 && (file.size == 0 || webp.size < file.size) ? webp : file;
    }
    bool coded = file.size > 0 && file.size < raw.size;
    return make_part(work, coded ? SW_CODEC_PICTURE : SW_CODEC_NONE, image->width, image->height,
                     coded ? file : raw);
}

static void check_unpacked_size(const source *from, sw_packed packed, const sw_model *model)
{
    int64_t size = packed.parts[SW_PART_REST].width +
                   model->index_count * (int64_t)sizeof *model->indices +
                   model->vertex_count * (int64_t)sizeof *model->vertices;
    for (int i = SW_PART_PICTURES; i < packed.count; i++) {
        size += 4 * (int64_t)packed.parts[i].width * packed.parts[i].height;
    }
    source_limit(from, size, SW_MODEL_MAX_FILE, "bytes when cooked");
}

sw_bytes compress_model(source *from, sw_model *model)
{
    for (int i = 0; i < model->vertex_count; i++) {
        round_to(model->vertices[i].normal.raw, 3, normal_steps);
        round_to(model->vertices[i].uv.raw, 2, uv_steps);
        round_to(model->vertices[i].light_uv.raw, 2, uv_steps);
    }
    round_to((float *)model->tangents, 4 * model->tangent_count, normal_steps);
    for (int i = 0; i < model->morph_count; i++) {
        for (int j = 0; j < model->morphs[i].delta_count; j++) {
            round_to(model->morphs[i].deltas[j].normal.raw, 3, normal_steps);
        }
    }
    packer work = {from, sw_arena_create(from->arena), CAREFUL_PIXELS};
    sw_packed packed = {.count = SW_PART_PICTURES + model->texture_count + 1};
    packed.parts = SW_ARRAY(from->arena, sw_packed_part, packed.count);
    packed.parts[SW_PART_REST] = pack_rest(&work, model);
    packed.parts[SW_PART_INDICES] = pack_indices(&work, model);
    for (int i = 0; i < SW_PACKED_ATTRIBUTES; i++) {
        packed.parts[SW_PART_ATTRIBUTES + i] =
            pack_attribute(&work, model, sw_packed_attributes[i]);
    }
    packed.parts[packed.count - 1] = pack_picture(&work, &model->light_map, from->light_map_file);
    for (int i = 0; i < model->texture_count; i++) {
        const sw_model_texture *texture = &model->textures[i];
        packed.parts[SW_PART_PICTURES + i] =
            pack_picture(&work, &texture->image, textures_file(from, texture));
    }
    sw_arena_destroy(work.scratch);
    check_unpacked_size(from, packed, model);

    sw_archive measure = {0};
    sw_archive_packed(&measure, &packed);
    sw_archive archive = {.data = SW_ARRAY(from->arena, uint8_t, measure.at), .size = measure.at};
    sw_archive_packed(&archive, &packed);
    return (sw_bytes){archive.data, archive.size};
}
