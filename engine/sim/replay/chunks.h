/* The container: compressed chunks, each with a checksum that covers all before it. */
#ifndef SWARF_SIM_REPLAY_CHUNKS_H
#define SWARF_SIM_REPLAY_CHUNKS_H

#include "sim/replay/format.h"

enum {
    PLAIN_CHUNK_LIMIT = BLOCK_HEAD_SIZE + STREAM_COUNT * STREAM_LIMIT
};

typedef struct sw_chunk_writer sw_chunk_writer;

/* Makes a file, with its folders, and writes the preamble. Returns NULL on failure. */
sw_chunk_writer *sw_chunk_writer_create(sw_arena *arena, const char *path, sw_error *error);

/* Appends a chunk. `ticks` is a block's count of them. */
bool sw_chunk_write(sw_chunk_writer *writer, chunk_kind kind, int ticks, sw_bytes plain,
                    sw_error *error);

/* Returns the size of the file so far. */
size_t sw_chunk_written(const sw_chunk_writer *writer);

typedef struct sw_chunk {
    chunk_kind kind;
    int ticks;
    size_t offset; /* in the file */
    sw_bytes stored;
    size_t plain_size;
} sw_chunk;

typedef struct sw_chunks {
    sw_chunk *items;
    int count;
    int version; /* of the file */
} sw_chunks;

/* Checks a file and lists its chunks. A last one that is only partly there, with or without zeros
 * after it, is left out. */
bool sw_chunks_find(sw_arena *arena, sw_bytes file, sw_chunks *out, sw_error *error);

/* Decompresses a chunk into `plain`, which has room for its plain size. */
bool sw_chunk_expand(const sw_chunk *chunk, void *plain, sw_error *error);

#endif
