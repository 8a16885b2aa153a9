/* Whole numbers in as few bytes as their size needs, and runs of zeros in two. */
#ifndef SWARF_SIM_REPLAY_STREAM_H
#define SWARF_SIM_REPLAY_STREAM_H

#include <swarf/base.h>

/* For writing or for reading. Passing its end sets `failed`; reads then give zero. */
typedef struct sw_stream {
    uint8_t *data;
    size_t size, at;
    uint64_t zeros; /* of a run: not yet written, or not yet handed out */
    bool failed;
} sw_stream;

/* Writes a number. Small ones of either sign are the shortest. */
void sw_stream_put(sw_stream *stream, uint64_t number);

/* Writes out a run of zeros that is still open. Call it before using what was written. */
void sw_stream_flush(sw_stream *stream);

/* Reads a number. */
uint64_t sw_stream_get(sw_stream *stream);

/* Reads a number from 0 to `most`. A larger one fails the stream. */
int sw_stream_get_count(sw_stream *stream, int most);

/* Writes the low `size` bytes of a number, the least first. */
void sw_stream_store(uint8_t *bytes, uint64_t number, int size);

/* Reads what sw_stream_store wrote. */
uint64_t sw_stream_load(const uint8_t *bytes, int size);

#endif
