/* A cursor that reads, writes or only measures, so that one description of a file's layout does
 * all three. Everything is little-endian and lies on a boundary of four bytes. After a failure
 * every call does nothing, and what is read is zero. */
#ifndef SWARF_ASSET_STREAM_H
#define SWARF_ASSET_STREAM_H

#include <swarf/arena.h>

typedef struct sw_stream {
    uint8_t *data; /* NULL while measuring */
    size_t size;
    size_t at;
    sw_arena *arena; /* set only while reading */
    bool failed;
} sw_stream;

/* Carries bytes that are copied. */
void sw_stream_bytes(sw_stream *stream, void *value, size_t size);

#define SW_STREAM(stream, value) sw_stream_bytes((stream), &(value), sizeof(value))

void sw_stream_flag(sw_stream *stream, bool *flag);

/* Carries a string. One that is read points into the stream's data. */
void sw_stream_text(sw_stream *stream, const char **text);

/* Carries `count` plain items and returns them; when reading, from inside the stream's data. */
void *sw_stream_block(sw_stream *stream, void *items, int64_t count, size_t size);

/* Carries a count, and then the block. */
void *sw_stream_array(sw_stream *stream, void *items, int *count, size_t size);

/* Carries a count, and then each item through `carry`. Returns the items. */
void *sw_stream_list(sw_stream *stream, void *items, int *count, size_t size,
                     void (*carry)(sw_stream *stream, void *item));

#endif
