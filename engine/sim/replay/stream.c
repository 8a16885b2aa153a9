#include "sim/replay/stream.h"

enum {
    MORE = 0x80,
    DIGIT_BITS = 7
};

static void put_digits(sw_stream *stream, uint64_t number)
{
    do {
        if (stream->at == stream->size) {
            stream->failed = true;
            return;
        }
        stream->data[stream->at++] = (uint8_t)((number & (MORE - 1)) | (number >= MORE ? MORE : 0));
        number >>= DIGIT_BITS;
    } while (number);
}

static uint64_t get_digits(sw_stream *stream)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && stream->at < stream->size; shift += DIGIT_BITS) {
        uint8_t digit = stream->data[stream->at++];
        number |= (uint64_t)(digit & (MORE - 1)) << shift;
        if (!(digit & MORE)) {
            return number;
        }
    }
    stream->failed = true;
    return 0;
}

void sw_stream_flush(sw_stream *stream)
{
    if (stream->zeros > 0) {
        put_digits(stream, 0);
        put_digits(stream, stream->zeros - 1);
        stream->zeros = 0;
    }
}

void sw_stream_put(sw_stream *stream, uint64_t number)
{
    if (number == 0) {
        stream->zeros++;
        return;
    }
    sw_stream_flush(stream);
    put_digits(stream, (number << 1) ^ -(number >> 63));
}

uint64_t sw_stream_get(sw_stream *stream)
{
    if (stream->zeros > 0) {
        stream->zeros--;
        return 0;
    }
    uint64_t folded = get_digits(stream);
    if (folded == 0) {
        stream->zeros = get_digits(stream);
    }
    return (folded >> 1) ^ -(folded & 1);
}

int sw_stream_get_count(sw_stream *stream, int most)
{
    uint64_t number = sw_stream_get(stream);
    stream->failed |= number > (uint64_t)most;
    return stream->failed ? 0 : (int)number;
}

void sw_stream_store(uint8_t *bytes, uint64_t number, int size)
{
    for (int i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> (8 * i));
    }
}

uint64_t sw_stream_load(const uint8_t *bytes, int size)
{
    uint64_t number = 0;
    for (int i = 0; i < size; i++) {
        number |= (uint64_t)bytes[i] << (8 * i);
    }
    return number;
}
