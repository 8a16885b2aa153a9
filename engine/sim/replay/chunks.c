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

typedef struct __attribute__((packed)) preamble {
    char magic[sizeof SW_REPLAY_MAGIC - 1];
    uint32_t version;
} preamble;

/* The stored bytes follow, and then a checksum of eight. */
typedef struct __attribute__((packed)) chunk_head {
    uint16_t kind, ticks;
    uint32_t stored_size, plain_size;
    uint32_t check; /* of the rest, or a damaged size could pass for a file cut short */
} chunk_head;

struct sw_chunk_writer {
    const char *path;
    FILE *file;
    ZSTD_CCtx *compressor;
    uint8_t *buffer;
    uint64_t checksum;
    size_t written;
};

/* Returns the checksum that follows `earlier` and these bytes. */
static uint64_t checksum_of(uint64_t earlier, const void *bytes, size_t size)
{
    sw_hash hash = {earlier};
    sw_hash_bytes(&hash, bytes, size);
    return hash.value;
}

static void close_writer(void *resource)
{
    sw_chunk_writer *writer = resource;
    fclose(writer->file);
    ZSTD_freeCCtx(writer->compressor);
}

static bool append(sw_chunk_writer *writer, const void *bytes, size_t size, sw_error *error)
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
    preamble start = {.version = REPLAY_VERSION};
    memcpy(start.magic, SW_REPLAY_MAGIC, sizeof start.magic);
    sw_chunk_writer *writer = SW_NEW(arena, sw_chunk_writer);
    *writer = (sw_chunk_writer){
        .path = sw_arena_text(arena, path),
        .file = file,
        .compressor = ZSTD_createCCtx(),
        .buffer =
            SW_ARRAY(arena, uint8_t,
                     sizeof(chunk_head) + ZSTD_COMPRESSBOUND(PLAIN_CHUNK_LIMIT) + sizeof(uint64_t)),
        .checksum = checksum_of(0, &start, sizeof start),
    };
    SW_ASSERT(writer->compressor);
    sw_arena_defer(arena, close_writer, writer);
    return append(writer, &start, sizeof start, error) ? writer : NULL;
}

bool sw_chunk_write(sw_chunk_writer *writer, chunk_kind kind, int ticks, sw_bytes plain,
                    sw_error *error)
{
    chunk_head *head = (chunk_head *)writer->buffer;
    size_t stored = ZSTD_compressCCtx(writer->compressor, head + 1,
                                      ZSTD_COMPRESSBOUND(PLAIN_CHUNK_LIMIT), plain.data, plain.size,
                                      plain.size > LARGE_CHUNK ? QUICK_LEVEL : CAREFUL_LEVEL);
    SW_ASSERT(!ZSTD_isError(stored));
    *head = (chunk_head){(uint16_t)kind, (uint16_t)ticks, (uint32_t)stored, (uint32_t)plain.size};
    head->check = (uint32_t)checksum_of(writer->checksum, head, offsetof(chunk_head, check));
    size_t size = sizeof *head + stored;
    writer->checksum = checksum_of(writer->checksum, head, size);
    memcpy(writer->buffer + size, &writer->checksum, sizeof writer->checksum);
    return append(writer, head, size + sizeof writer->checksum, error);
}

size_t sw_chunk_written(const sw_chunk_writer *writer)
{
    return writer->written;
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

/* Checks the chunk at `at`, and carries `checksum` on over it. */
static finding check_chunk(sw_bytes file, size_t written, size_t at, uint64_t *checksum,
                           sw_error *error)
{
    const size_t check = offsetof(chunk_head, check);
    const chunk_head *head = (const chunk_head *)(file.data + at);
    if (file.size - at < sizeof *head) {
        return FOUND_CUT;
    }
    finding found = compare_checksum(file, written, at + check, sizeof head->check,
                                     checksum_of(*checksum, head, check));
    if (found == FOUND_WRONG) {
        sw_error_set(error, "is damaged: the checksum at byte %zu is wrong", at + check);
    }
    if (found != FOUND_RIGHT) {
        return found;
    }
    if (file.size - at < (uint64_t)head->stored_size + sizeof *head + sizeof *checksum) {
        return FOUND_CUT;
    }
    size_t end = at + sizeof *head + head->stored_size;
    *checksum = checksum_of(*checksum, head, end - at);
    found = compare_checksum(file, written, end, sizeof *checksum, *checksum);
    if (found == FOUND_WRONG) {
        sw_error_set(error, "is damaged: the checksum of bytes %zu to %zu is wrong", at, end);
    }
    return found;
}

bool sw_chunks_find(sw_arena *arena, sw_bytes file, sw_chunks *out, sw_error *error)
{
    const preamble *start = (const preamble *)file.data;
    if (file.size < sizeof *start || memcmp(start, SW_REPLAY_MAGIC, sizeof start->magic) != 0) {
        return sw_error_set(error, "is not a replay");
    }
    if (start->version < 1 || start->version > REPLAY_VERSION) {
        return sw_error_set(
            error, "is damaged, or a replay of version %u; this program reads up to version %d",
            start->version, REPLAY_VERSION);
    }
    *out = (sw_chunks){.version = (int)start->version};
    int capacity = 0;
    uint64_t checksum = checksum_of(0, start, sizeof *start);
    size_t written = size_before_zeros(file);
    for (size_t at = sizeof *start; at < written;) {
        if (out->count == MOST_CHUNKS ||
            (out->count > 0 && out->items[out->count - 1].kind == CHUNK_END)) {
            return sw_error_set(error, "is damaged: it goes on past its end, at byte %zu", at);
        }
        finding found = check_chunk(file, written, at, &checksum, error);
        if (found != FOUND_RIGHT) {
            return found == FOUND_CUT;
        }
        const chunk_head *head = (const chunk_head *)(file.data + at);
        if (head->plain_size > PLAIN_CHUNK_LIMIT) {
            return sw_error_set(error, "is malformed: the chunk at byte %zu is too large", at);
        }
        sw_bytes stored = {file.data + at + sizeof *head, head->stored_size};
        SW_APPEND(arena, out->items, out->count, capacity,
                  (sw_chunk){head->kind, head->ticks, at, stored, head->plain_size});
        at += sizeof *head + stored.size + sizeof checksum;
    }
    return true;
}

bool sw_chunk_expand(const sw_chunk *chunk, void *plain, sw_error *error)
{
    return ZSTD_decompress(plain, chunk->plain_size, chunk->stored.data, chunk->stored.size) ==
               chunk->plain_size ||
           sw_error_set(error, "is malformed: the chunk at byte %zu does not decompress",
                        chunk->offset);
}
