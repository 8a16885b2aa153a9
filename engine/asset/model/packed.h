/* A compressed model, as the cooker writes it: a list of parts, each a zstd frame. They are the
 * plain file of the model without its triangles and pixels, the indices, each vertex attribute by
 * itself, each texture, and the light map. Unpacking does no floating-point arithmetic, so every
 * platform gets the same bits. */
#ifndef SWARF_ASSET_PACKED_H
#define SWARF_ASSET_PACKED_H

#include <swarf/model.h>

#include "asset/model/archive.h"

enum {
    SW_FORMAT_FIRST = 1, /* plain, with two maps to a material and no morphs or parts */
    SW_FORMAT_PACKED = 2,
    SW_FORMAT_PLAIN = 3
};

typedef struct sw_model_header {
    char magic[8];
    uint32_t version;
} sw_model_header;

#define SW_MODEL_MAGIC                         \
    {                                          \
        'S', 'W', 'A', 'R', 'F', 'M', 'D', 'L' \
    }

/* What is inside a part's frame. */
typedef enum sw_codec {
    SW_CODEC_NONE,     /* the items as they lie in memory */
    SW_CODEC_VERTICES, /* meshoptimizer's vertex buffer */
    SW_CODEC_INDICES,  /* its index sequence */
    SW_CODEC_PICTURE   /* a file for sw_image_decode */
} sw_codec;

typedef struct sw_packed_part {
    sw_codec codec;
    int width, height; /* in items; only a picture has more than one row */
    uint8_t *frame;
    int frame_size;
} sw_packed_part;

typedef struct sw_packed {
    sw_packed_part *parts;
    int count;
} sw_packed;

typedef struct sw_packed_attribute {
    size_t offset, size;
} sw_packed_attribute;

enum {
    SW_PACKED_ATTRIBUTES = 7,
    SW_PART_REST = 0,
    SW_PART_INDICES,
    SW_PART_ATTRIBUTES,
    SW_PART_PICTURES = SW_PART_ATTRIBUTES + SW_PACKED_ATTRIBUTES
};

extern const sw_packed_attribute sw_packed_attributes[SW_PACKED_ATTRIBUTES];

/* Transfers a whole file. */
void sw_archive_packed(sw_archive *archive, sw_packed *packed);

/* Reads a plain file, which must outlast the model, without checking what it holds. */
bool sw_model_parse_plain(sw_arena *arena, sw_bytes bytes, sw_model *model, sw_error *error);

/* Reads a compressed one, keeping no pointer to it. Its hash is of what it holds, so it does not
 * depend on the releases of the libraries that compressed it. */
bool sw_model_parse_packed(sw_arena *arena, sw_bytes bytes, sw_model *model, sw_error *error);

#endif
