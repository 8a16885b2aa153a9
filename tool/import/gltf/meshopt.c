/* Buffer views that meshoptimizer has compressed. KHR_meshopt_compression adds a second version of
 * the vertex codec and a filter for colours to EXT_meshopt_compression. Debian 12's library is
 * older than both, so those two are decoded here, from the extension's specification. */
#include "import/gltf/gltf.h"

#include <string.h>

#include <meshoptimizer.h>

enum {
    SECOND_VERSION = 0xa1, /* its first byte */
    WIDEST_ITEM = 256,     /* bytes */
    BLOCK_BYTES = 8192,
    BLOCK_ITEMS = 256,
    GROUP = 16, /* items */
    SHORTEST_TAIL = 24
};

/* How one byte of every item in a block is stored. The first two choose among widths. */
enum {
    CONTROL_ZERO = 2,
    CONTROL_LITERAL = 3
};

/* What four bytes of an item are differences of. */
enum {
    CHANNEL_BYTES,
    CHANNEL_SHORTS,
    CHANNEL_XOR
};

typedef struct stream {
    const uint8_t *at, *end;
    bool failed;
} stream;

/* Returns zeros past the end. `size` is at most BLOCK_ITEMS. */
static const uint8_t *take(stream *in, size_t size)
{
    static const uint8_t zeros[BLOCK_ITEMS];
    in->failed |= size > (size_t)(in->end - in->at);
    if (in->failed) {
        return zeros;
    }
    in->at += size;
    return in->at - size;
}

static int two_bits(const uint8_t *bytes, size_t index)
{
    return bytes[index / 4] >> (2 * (index % 4)) & 3;
}

/* A value of all ones stands for a whole byte that follows the group. */
static void read_group(stream *in, int bits, uint8_t *deltas)
{
    const uint8_t *packed = take(in, (size_t)bits * GROUP / 8);
    int ones = (1 << bits) - 1;
    for (int i = 0; i < GROUP; i++) {
        int shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        int value = bits > 0 ? packed[i * bits / 8] >> shift & ones : 0;
        deltas[i] = bits % 8 != 0 && value == ones ? *take(in, 1) : (uint8_t)value;
    }
}

/* Reads the deltas of one byte of each of a block's items. */
static void read_deltas(stream *in, int control, size_t count, uint8_t deltas[BLOCK_ITEMS])
{
    static const int widths[] = {0, 1, 2, 4, 8};
    size_t groups = (count + GROUP - 1) / GROUP;
    if (control == CONTROL_ZERO) {
        memset(deltas, 0, count);
    } else if (control == CONTROL_LITERAL) {
        memcpy(deltas, take(in, count), count);
    } else {
        const uint8_t *header = take(in, (groups + 3) / 4);
        for (size_t i = 0; i < groups; i++) {
            read_group(in, widths[control + two_bits(header, i)], &deltas[i * GROUP]);
        }
    }
}

static uint32_t apply_delta(uint32_t last, uint32_t delta, int channel)
{
    if (channel % 16 == CHANNEL_XOR) {
        int turn = channel / 16;
        return last ^ (delta >> turn | delta << (32 - turn) % 32);
    }
    int bits = channel == CHANNEL_SHORTS ? 16 : 8;
    uint32_t mask = (1u << bits) - 1;
    uint32_t sum = 0;
    for (int shift = 0; shift < 32; shift += bits) {
        uint32_t zigzag = delta >> shift & mask;
        sum |= (((last >> shift) + (zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1)) & mask) << shift;
    }
    return sum;
}

/* The stream ends with the item that the first differs from, and the kind of each channel. */
static bool decode_second_version(uint32_t *out, size_t count, size_t stride, sw_bytes packed)
{
    size_t words = stride / 4;
    size_t tail = stride + words < SHORTEST_TAIL ? SHORTEST_TAIL : stride + words;
    if (packed.size <= tail) {
        return false;
    }
    stream in = {packed.data + 1, packed.data + packed.size - tail};
    const uint8_t *channels = packed.data + packed.size - words;
    uint32_t last[WIDEST_ITEM / 4];
    memcpy(last, channels - stride, stride);
    size_t most = (size_t)sw_int_min(BLOCK_BYTES / (int)stride / GROUP * GROUP, BLOCK_ITEMS);
    for (size_t first = 0; first < count && !in.failed; first += most) {
        size_t items = count - first < most ? count - first : most;
        const uint8_t *controls = take(&in, words);
        for (size_t word = 0; word < words; word++) {
            uint8_t deltas[4][BLOCK_ITEMS] = {0};
            for (size_t byte = 0; byte < 4; byte++) {
                read_deltas(&in, two_bits(controls, 4 * word + byte), items, deltas[byte]);
            }
            for (size_t i = 0; i < items; i++) {
                uint32_t delta = deltas[0][i] | deltas[1][i] << 8 | deltas[2][i] << 16 |
                                 (uint32_t)deltas[3][i] << 24;
                last[word] = apply_delta(last[word], delta, channels[word]);
                out[(first + i) * words + word] = last[word];
            }
        }
    }
    return !in.failed && in.at == in.end;
}

/* Luma, two signed chromas, and an alpha whose highest bit says how many bits they all have. */
static void decode_colors(void *items, size_t count, size_t stride)
{
    size_t size = stride / 4;
    int full = (1 << 8 * size) - 1;
    for (uint8_t *item = items; item < (uint8_t *)items + count * stride; item += stride) {
        int in[4] = {0};
        for (size_t i = 0; i < 4; i++) {
            memcpy(&in[i], item + i * size, size);
        }
        int most = 1;
        while (most < in[3]) {
            most = 2 * most + 1;
        }
        int orange = in[1] > full / 2 ? in[1] - full - 1 : in[1];
        int green = in[2] > full / 2 ? in[2] - full - 1 : in[2];
        int alpha = in[3] & most / 2;
        int out[4] = {in[0] + orange - green, in[0] + green, in[0] - orange - green,
                      2 * alpha + alpha % 2};
        for (size_t i = 0; i < 4; i++) {
            long scaled = lroundf(glm_clamp_zo((float)out[i] / (float)most) * (float)full);
            memcpy(item + i * size, &scaled, size);
        }
    }
}

/* The library asserts on a stride that it does not expect. */
static bool apply_filter(const char *name, void *items, size_t count, size_t stride)
{
    static const struct {
        const char *name;
        void (*decode)(void *items, size_t count, size_t stride);
        size_t narrowest, widest;
    } filters[] = {
        {"OCTAHEDRAL", meshopt_decodeFilterOct, 4, 8},
        {"QUATERNION", meshopt_decodeFilterQuat, 8, 8},
        {"EXPONENTIAL", meshopt_decodeFilterExp, 4, WIDEST_ITEM},
        {"COLOR", decode_colors, 4, 8},
    };
    int index = sw_names_find(name, filters, SW_COUNT(filters), sizeof *filters);
    if (index < 0 || stride < filters[index].narrowest || stride > filters[index].widest) {
        return strcmp(name, "NONE") == 0;
    }
    filters[index].decode(items, count, stride);
    return true;
}

static bool decode(const json_t *codec, sw_bytes packed, void *out, size_t count, size_t stride)
{
    const char *mode = gltf_text(codec, "mode", "");
    bool holds_indices = stride == sizeof(uint16_t) || stride == sizeof(uint32_t);
    if (strcmp(mode, "TRIANGLES") == 0) {
        return holds_indices && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(out, count, stride, packed.data, packed.size) == 0;
    }
    if (strcmp(mode, "INDICES") == 0) {
        return holds_indices &&
               meshopt_decodeIndexSequence(out, count, stride, packed.data, packed.size) == 0;
    }
    if (strcmp(mode, "ATTRIBUTES") != 0 || stride % 4 != 0 || packed.size == 0) {
        return false;
    }
    bool decoded =
        packed.data[0] == SECOND_VERSION
            ? decode_second_version(out, count, stride, packed)
            : meshopt_decodeVertexBuffer(out, count, stride, packed.data, packed.size) == 0;
    return decoded && apply_filter(gltf_text(codec, "filter", "NONE"), out, count, stride);
}

const json_t *gltf_meshopt(const json_t *object)
{
    const json_t *codec = gltf_extension(object, "KHR_meshopt_compression");
    return codec ? codec : gltf_extension(object, "EXT_meshopt_compression");
}

sw_bytes gltf_meshopt_decode(const gltf *file, const json_t *codec, sw_bytes packed)
{
    size_t count = gltf_size(codec, "count");
    size_t stride = gltf_size(codec, "byteStride");
    if (stride == 0 || stride > WIDEST_ITEM) {
        return (sw_bytes){0};
    }
    source_limit(file->from, (int64_t)(count * stride), SOURCE_MAX_FILE, "bytes in a buffer view");
    sw_bytes out = {SW_ARRAY(file->from->arena, uint8_t, count * stride), count * stride};
    return decode(codec, packed, out.data, count, stride) ? out : (sw_bytes){0};
}
