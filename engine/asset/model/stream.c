#include "asset/model/stream.h"

#include <string.h>

enum {
    ALIGNMENT = 4,
    /* No item of a list takes more than this many times its stored size in memory. */
    GREATEST_GROWTH = 4
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "cooked files are little-endian");

/* Moves past `size` bytes and returns them, or NULL if there are none to touch. */
static uint8_t *advance(sw_stream *stream, size_t size)
{
    size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (stream->failed || (stream->data && padded > stream->size - stream->at)) {
        stream->failed = true;
        return NULL;
    }
    uint8_t *place = stream->data ? stream->data + stream->at : NULL;
    stream->at += padded;
    return place;
}

void sw_stream_bytes(sw_stream *stream, void *value, size_t size)
{
    uint8_t *place = advance(stream, size);
    if (place && stream->arena) {
        memcpy(value, place, size);
    } else if (place && size > 0) {
        memcpy(place, value, size);
    }
}

void sw_stream_flag(sw_stream *stream, bool *flag)
{
    uint32_t stored = *flag;
    SW_STREAM(stream, stored);
    *flag = stored != 0;
}

void *sw_stream_block(sw_stream *stream, void *items, int64_t count, size_t size)
{
    if (!stream->arena) {
        sw_stream_bytes(stream, items, (size_t)count * size);
        return items;
    }
    if (count < 0 || (uint64_t)count > (stream->size - stream->at) / size) {
        stream->failed = true;
        return NULL;
    }
    return advance(stream, (size_t)count * size);
}

void *sw_stream_array(sw_stream *stream, void *items, int *count, size_t size)
{
    SW_STREAM(stream, *count);
    return sw_stream_block(stream, items, *count, size);
}

void sw_stream_text(sw_stream *stream, const char **text)
{
    int size = stream->arena ? 0 : (int)strlen(*text) + 1;
    *text = sw_stream_array(stream, (char *)*text, &size, 1);
    if (stream->failed || size == 0 || (*text)[size - 1] != '\0') {
        stream->failed = true;
        *text = "";
    }
}

void *sw_stream_list(sw_stream *stream, void *items, int *count, size_t size,
                     void (*carry)(sw_stream *stream, void *item))
{
    SW_STREAM(stream, *count);
    if (stream->arena) {
        size_t room = (stream->size - stream->at) * GREATEST_GROWTH / size;
        stream->failed |= *count < 0 || (size_t)*count > room;
        items = stream->failed || *count == 0
                    ? NULL
                    : sw_arena_allocate(stream->arena, (size_t)*count, size);
    }
    for (int i = 0; i < *count && !stream->failed; i++) {
        carry(stream, (uint8_t *)items + (size_t)i * size);
    }
    return items;
}
