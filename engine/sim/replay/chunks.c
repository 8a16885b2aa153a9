#include "sim/replay/chunks.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include <zstd.h>

#include "core/output.h"
#include "os/os.h"

/* A horde's blocks are large, and must not hold a frame up. */
enum {
    CAREFUL_LEVEL = 7,
    QUICK_LEVEL = 1,
    LARGE_CHUNK = 96 << 10
};

/* Where the fields of a chunk's head are. */
enum {
    AT_KIND = 0,
    AT_TICKS = 2,
    AT_STORED = 4,
    AT_PLAIN = 8,
    AT_CHECK = 12
};

struct sw_chunk_writer {
    const char *path;
    FILE *file;
    ZSTD_CCtx *compressor;
    uint8_t *buffer;
    uint64_t checksum;
    size_t written;
};

static void close_writer(void *resource)
{
    sw_chunk_writer *writer = resource;
    fclose(writer->file);
    ZSTD_freeCCtx(writer->compressor);
}

static bool append(sw_chunk_writer *writer, const uint8_t *bytes, size_t size, sw_error *error)
{
    writer->written += size;
    return fwrite(bytes, 1, size, writer->file) == size ||
           sw_error_set(error, "cannot write %s: %s", writer->path, strerror(errno));
}

sw_chunk_writer *sw_chunk_writer_create(sw_arena *arena, const char *path, sw_error *error)
{
    if (!sw_file_make_folder(sw_file_folder(arena, path), error)) {
        sw_error_prefix(error, "cannot write %s", path);
        return NULL;
    }
    FILE *file = sw_os_create(path);
    if (!file) {
        sw_error_set(error, "cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    /* Whatever has been appended then outlives the process, however that ends. */
    setvbuf(file, NULL, _IONBF, 0);
    sw_chunk_writer *writer = SW_NEW(arena, sw_chunk_writer);
    *writer = (sw_chunk_writer){
        .path = sw_arena_text(arena, path),
        .file = file,
        .compressor = ZSTD_createCCtx(),
        .buffer =
            SW_ARRAY(arena, uint8_t,
                     CHUNK_HEAD_SIZE + ZSTD_compressBound(PLAIN_CHUNK_LIMIT) + CHUNK_TAIL_SIZE),
    };
    SW_ASSERT(writer->compressor);
    sw_arena_defer(arena, close_writer, writer);
    memcpy(writer->buffer, SW_REPLAY_MAGIC, MAGIC_SIZE);
    sw_stream_store(writer->buffer + MAGIC_SIZE, REPLAY_VERSION, 4);
    writer->checksum = sw_replay_checksum(0, writer->buffer, PREAMBLE_SIZE);
    return append(writer, writer->buffer, PREAMBLE_SIZE, error) ? writer : NULL;
}

bool sw_chunk_write(sw_chunk_writer *writer, chunk_kind kind, int ticks, sw_bytes plain,
                    sw_error *error)
{
    uint8_t *head = writer->buffer;
    size_t stored = ZSTD_compressCCtx(writer->compressor, head + CHUNK_HEAD_SIZE,
                                      ZSTD_compressBound(PLAIN_CHUNK_LIMIT), plain.data, plain.size,
                                      plain.size > LARGE_CHUNK ? QUICK_LEVEL : CAREFUL_LEVEL);
    SW_ASSERT(!ZSTD_isError(stored));
    sw_stream_store(head + AT_KIND, kind, 2);
    sw_stream_store(head + AT_TICKS, (uint64_t)ticks, 2);
    sw_stream_store(head + AT_STORED, stored, 4);
    sw_stream_store(head + AT_PLAIN, plain.size, 4);
    sw_stream_store(head + AT_CHECK, sw_replay_checksum(writer->checksum, head, AT_CHECK), 4);
    writer->checksum = sw_replay_checksum(writer->checksum, head, CHUNK_HEAD_SIZE + stored);
    sw_stream_store(head + CHUNK_HEAD_SIZE + stored, writer->checksum, CHUNK_TAIL_SIZE);
    return append(writer, head, CHUNK_HEAD_SIZE + stored + CHUNK_TAIL_SIZE, error);
}

size_t sw_chunk_written(const sw_chunk_writer *writer)
{
    return writer->written;
}

static bool check_preamble(sw_bytes file, sw_error *error)
{
    if (file.size < PREAMBLE_SIZE || memcmp(file.data, SW_REPLAY_MAGIC, MAGIC_SIZE) != 0) {
        return sw_error_set(error, "is not a replay");
    }
    uint64_t version = sw_stream_load(file.data + MAGIC_SIZE, 4);
    return (version >= 1 && version <= REPLAY_VERSION) ||
           sw_error_set(
               error,
               "is damaged, or a replay of version %llu; this program reads up to version %d",
               (unsigned long long)version, REPLAY_VERSION);
}

typedef enum finding {
    FOUND_RIGHT,
    FOUND_CUT,
    FOUND_WRONG
} finding;

/* After a power cut a file may have its full size, with zeros for all that the disk had not taken.
 */
static size_t size_before_zeros(sw_bytes file)
{
    while (file.size > 0 && file.data[file.size - 1] == 0) {
        file.size--;
    }
    return file.size;
}

/* Compares the checksum of `size` bytes at `at`. It was cut if it is right as far as `written`. */
static finding compare_checksum(sw_bytes file, size_t written, size_t at, int size, uint64_t wanted)
{
    for (size_t i = at; i < at + (size_t)size; i++, wanted >>= 8) {
        if (file.data[i] != (uint8_t)wanted) {
            return i < written ? FOUND_WRONG : FOUND_CUT;
        }
    }
    return FOUND_RIGHT;
}

/* Checks the chunk at `at`, carries `checksum` on over it, and writes its size without its tail. */
static finding check_chunk(sw_bytes file, size_t written, size_t at, uint64_t *checksum,
                           size_t *size, sw_error *error)
{
    const uint8_t *head = file.data + at;
    if (file.size - at < CHUNK_HEAD_SIZE) {
        return FOUND_CUT;
    }
    /* The head has a check of its own, or a damaged size could pass for a file cut short. */
    finding found = compare_checksum(file, written, at + AT_CHECK, 4,
                                     sw_replay_checksum(*checksum, head, AT_CHECK));
    if (found == FOUND_WRONG) {
        sw_error_set(error, "is damaged: the checksum at byte %zu is wrong", at + AT_CHECK);
    }
    if (found != FOUND_RIGHT) {
        return found;
    }
    *size = CHUNK_HEAD_SIZE + sw_stream_load(head + AT_STORED, 4);
    if (file.size - at < *size + CHUNK_TAIL_SIZE) {
        return FOUND_CUT;
    }
    *checksum = sw_replay_checksum(*checksum, head, *size);
    found = compare_checksum(file, written, at + *size, CHUNK_TAIL_SIZE, *checksum);
    if (found == FOUND_WRONG) {
        sw_error_set(error, "is damaged: the checksum of bytes %zu to %zu is wrong", at,
                     at + *size);
    }
    return found;
}

bool sw_chunks_find(sw_arena *arena, sw_bytes file, sw_chunks *out, sw_error *error)
{
    if (!check_preamble(file, error)) {
        return false;
    }
    *out = (sw_chunks){.version = (int)sw_stream_load(file.data + MAGIC_SIZE, 4)};
    int capacity = 0;
    uint64_t checksum = sw_replay_checksum(0, file.data, PREAMBLE_SIZE);
    size_t written = size_before_zeros(file);
    for (size_t at = PREAMBLE_SIZE; at < written;) {
        uint8_t *head = file.data + at;
        if (out->count == MOST_CHUNKS ||
            (out->count > 0 && out->items[out->count - 1].kind == CHUNK_END)) {
            return sw_error_set(error, "is damaged: it goes on past its end, at byte %zu", at);
        }
        size_t size = 0;
        finding found = check_chunk(file, written, at, &checksum, &size, error);
        if (found != FOUND_RIGHT) {
            return found == FOUND_CUT;
        }
        out->items = sw_arena_grow(arena, out->items, out->count, &capacity, sizeof(sw_chunk));
        sw_chunk *chunk = &out->items[out->count++];
        *chunk = (sw_chunk){
            .kind = (chunk_kind)sw_stream_load(head + AT_KIND, 2),
            .ticks = (int)sw_stream_load(head + AT_TICKS, 2),
            .offset = at,
            .stored = {head + CHUNK_HEAD_SIZE, size - CHUNK_HEAD_SIZE},
            .plain_size = sw_stream_load(head + AT_PLAIN, 4),
        };
        if (chunk->plain_size > PLAIN_CHUNK_LIMIT) {
            return sw_error_set(error, "is malformed: the chunk at byte %zu is too large", at);
        }
        at += size + CHUNK_TAIL_SIZE;
    }
    return true;
}

bool sw_chunk_expand(const sw_chunk *chunk, uint8_t *plain, sw_error *error)
{
    return ZSTD_decompress(plain, chunk->plain_size, chunk->stored.data, chunk->stored.size) ==
               chunk->plain_size ||
           sw_error_set(error, "is malformed: the chunk at byte %zu does not decompress",
                        chunk->offset);
}
