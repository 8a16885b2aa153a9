/* Opening a replay, finding a place in it, and reading the track of ticks. */
#include <stdlib.h>
#include <string.h>

#include "sim/replay/reader.h"

enum {
    LONGEST_TEXT = 1024 /* bytes; the rest is cut off */
};

static bool read_texts(sw_replay *replay, const sw_chunk *chunk, sw_error *error)
{
    sw_text_table *texts = &replay->tables.texts;
    texts->bytes += chunk->plain_size;
    if (texts->bytes > SW_REPLAY_TEXT_BYTES) {
        return sw_error_set(error, "is malformed: it has too much text");
    }
    char *plain = SW_ARRAY(texts->arena, char, chunk->plain_size + 1);
    if (!sw_chunk_expand(chunk, plain, error)) {
        return false;
    }
    /* Names reach error messages, and so the terminal. */
    for (size_t i = 0; i < chunk->plain_size; i++) {
        plain[i] = plain[i] == '\x1b' ? '?' : plain[i];
    }
    for (size_t at = 0; at < chunk->plain_size;) {
        if (texts->count + 1 == SW_REPLAY_MOST_TEXTS) {
            return sw_error_set(error, "is malformed: it has too many texts");
        }
        char *text = plain + at;
        texts->texts[++texts->count] = text;
        at += strlen(text) + 1;
        /* One text may be used by every row of a table, and be laid out in every frame. */
        text[strnlen(text, LONGEST_TEXT)] = '\0';
    }
    return true;
}

static bool read_head(sw_replay *replay, const sw_chunk *chunk, sw_error *error)
{
    sw_stream stream = {.data = replay->cursors[0].plain, .size = chunk->plain_size};
    if (!sw_chunk_expand(chunk, stream.data, error)) {
        return false;
    }
    sw_setup *setup = &replay->info.setup;
    sw_table_read_items(&replay->tables.of[TABLE_HEAD], &stream, &replay->info);
    setup->parameter_count =
        sw_table_read_items(&replay->tables.of[TABLE_PARAMETERS], &stream, setup->parameters);
    setup->players = sw_int_or(setup->players, 1);
    stream.failed |= setup->players < 1 || setup->players > SW_MAX_PLAYERS;
    replay->engine_rules = chunk->ticks;
    for (int i = 0; i < setup->parameter_count; i++) {
        stream.failed |= !setup->parameters[i].name || !isfinite(setup->parameters[i].value);
    }
    return (replay->info.mode && !stream.failed) ||
           sw_error_set(error, "is malformed: its head cannot be read");
}

static bool read_save(sw_replay *replay, const sw_chunk *chunk, sw_error *error)
{
    sw_bytes bytes = {replay->cursors[0].plain, chunk->plain_size};
    if (sw_chunk_expand(chunk, bytes.data, error)) {
        replay->info.save =
            sw_savegame_decode(replay->tables.texts.arena, bytes, "its save", error);
    }
    return replay->info.save != NULL;
}

static bool read_chunk(sw_replay *replay, const sw_chunk *chunk, sw_error *error)
{
    sw_replay_info *info = &replay->info;
    if (chunk->kind == CHUNK_TEXTS) {
        return read_texts(replay, chunk, error);
    }
    if (chunk->kind == CHUNK_HEAD && !info->mode) {
        return read_head(replay, chunk, error);
    }
    if (chunk->kind == CHUNK_BLOCK && chunk->ticks >= 1 && chunk->ticks <= MOST_BLOCK_TICKS) {
        replay->blocks[replay->block_count++] =
            (replay_block){chunk, info->ticks + 1, info->ticks + (uint32_t)chunk->ticks};
        info->ticks += (uint32_t)chunk->ticks;
        return true;
    }
    if (chunk->kind == CHUNK_END && chunk->plain_size == sizeof replay->final_hash &&
        sw_chunk_expand(chunk, &replay->final_hash, error)) {
        info->complete = true;
        return true;
    }
    bool loaded =
        replay->load_count > 0 && replay->loads[replay->load_count - 1].after == info->ticks;
    if (chunk->kind == CHUNK_LOAD && !loaded) {
        replay->loads[replay->load_count++] = (replay_load){chunk, info->ticks};
        return true;
    }
    if (chunk->kind == CHUNK_SAVE && !info->save) {
        return read_save(replay, chunk, error);
    }
    return sw_error_set(error, "is malformed: the chunk at byte %zu is out of place",
                        chunk->offset);
}

sw_replay *sw_replay_decode(sw_arena *arena, sw_bytes bytes, const char *label, sw_error *error)
{
    sw_chunks chunks;
    if (!sw_chunks_find(arena, bytes, &chunks, error)) {
        sw_error_prefix(error, "%s", label);
        return NULL;
    }
    sw_replay *replay = SW_NEW(arena, sw_replay);
    replay->label = sw_arena_text(arena, label);
    replay->blocks = SW_ARRAY(arena, replay_block, chunks.count);
    replay->loads = SW_ARRAY(arena, replay_load, chunks.count);
    replay->members = SW_ARRAY(arena, member_pair, MOST_STORED_MEMBERS);
    sw_replay_tables_init(&replay->tables, arena, chunks.version);
    replay->tables.texts.texts = SW_ARRAY(arena, const char *, SW_REPLAY_MOST_TEXTS);
    size_t largest = 0;
    for (int i = 0; i < chunks.count; i++) {
        largest = chunks.items[i].plain_size > largest ? chunks.items[i].plain_size : largest;
    }
    for (int i = 0; i < STREAM_COUNT; i++) {
        replay->cursors[i].plain = SW_ARRAY(arena, uint8_t, largest);
    }
    for (int i = 0; i < SW_COUNT(replay->frames); i++) {
        replay->frames[i] = sw_snapshot_create(arena);
    }
    for (int i = 0; i < chunks.count; i++) {
        if (!read_chunk(replay, &chunks.items[i], error)) {
            sw_error_prefix(error, "%s", label);
            return NULL;
        }
    }
    if (!replay->info.mode || replay->info.ticks == 0) {
        sw_error_set(error, "%s: ends before its first tick", label);
        return NULL;
    }
    return replay;
}

sw_replay *sw_replay_open(sw_arena *arena, const char *path, sw_error *error)
{
    sw_bytes bytes;
    return sw_file_read(arena, path, SW_REPLAY_MAX_FILE, &bytes, error)
               ? sw_replay_decode(arena, bytes, path, error)
               : NULL;
}

const sw_replay_info *sw_replay_describe(const sw_replay *replay)
{
    return &replay->info;
}

static int compare_with_block(const void *key, const void *item)
{
    uint32_t tick = *(const uint32_t *)key;
    const replay_block *block = item;
    return (tick > block->last) - (tick < block->first);
}

static bool enter_block(replay_cursor *cursor, stream_id id, const replay_block *block)
{
    size_t size = block->chunk->plain_size;
    if (size < BLOCK_HEAD_SIZE || !sw_chunk_expand(block->chunk, cursor->plain, NULL)) {
        return false;
    }
    uint32_t sizes[STREAM_COUNT - 1];
    memcpy(sizes, cursor->plain, sizeof sizes);
    /* Wider than a browser's size_t, in which the sums could wrap round. */
    uint64_t starts[STREAM_COUNT + 1] = {BLOCK_HEAD_SIZE, 0, 0, size};
    starts[1] = starts[0] + sizes[0];
    starts[2] = starts[1] + sizes[1];
    if (starts[2] > size) {
        return false;
    }
    cursor->block = block;
    cursor->stream =
        (sw_stream){.data = cursor->plain + starts[id], .size = starts[id + 1] - starts[id]};
    return true;
}

bool sw_replay_seek(sw_replay *replay, stream_id id, uint32_t tick,
                    void (*read)(sw_replay *, sw_stream *), sw_error *error)
{
    replay_cursor *cursor = &replay->cursors[id];
    sw_stream *stream = &cursor->stream;
    tick = tick < 1 ? 1 : tick > replay->info.ticks ? replay->info.ticks : tick;
    const replay_block *block = bsearch(&tick, replay->blocks, (size_t)replay->block_count,
                                        sizeof *block, compare_with_block);
    if (cursor->block != block || tick <= cursor->earlier_tick) {
        bool entered = cursor->block == block || enter_block(cursor, id, block);
        *stream = (sw_stream){.data = stream->data, .size = stream->size, .failed = !entered};
        cursor->tick = 0;
        cursor->earlier_tick = 0;
        sw_replay_tables_restart(&replay->tables, id);
    }
    while (cursor->tick < tick && !stream->failed) {
        uint32_t gap =
            id == STREAM_TICKS ? 1 : (uint32_t)sw_stream_get_count(stream, MOST_BLOCK_TICKS);
        stream->failed |= gap == 0 && cursor->tick != 0;
        cursor->earlier_tick = cursor->tick;
        cursor->tick = cursor->tick ? cursor->tick + gap : block->first;
        read(replay, stream);
    }
    if (stream->failed) {
        cursor->block = NULL;
        return sw_error_set(error, "%s: is malformed in the block at byte %zu", replay->label,
                            block->chunk->offset);
    }
    return true;
}

static void read_tick(sw_replay *replay, sw_stream *stream)
{
    sw_table *tables = replay->tables.of;
    int steps = sw_table_read_items(&tables[TABLE_STEP], stream, &replay->step);
    stream->failed |= steps != 1 || (unsigned)replay->step.status.outcome > SW_LOST;
    replay->part_count = sw_table_read_items(&tables[TABLE_PARTS], stream, replay->parts);
    sw_table_read(&tables[TABLE_TALLIES], stream);
    sw_table_read(&tables[TABLE_EVENTS], stream);
}

bool sw_replay_step(sw_replay *replay, uint32_t tick, sw_error *error)
{
    return sw_replay_seek(replay, STREAM_TICKS, tick, read_tick, error);
}

/* Fills an array from a table whose items start with a name, leaving out those that have none. */
static int named_rows(const sw_table *table, void *items)
{
    int count = 0;
    for (int row = 0; row < table->counts[0]; row++) {
        void *item = (char *)items + (size_t)count * table->layout.item_size;
        sw_table_get(table, 0, row, item);
        count += *(const char **)item != NULL;
    }
    return count;
}

bool sw_replay_events(sw_replay *replay, uint32_t tick, sw_events *out, sw_error *error)
{
    bool played = tick > 0 && tick <= replay->info.ticks;
    if (played && !sw_replay_step(replay, tick, error)) {
        return false;
    }
    int count = played ? named_rows(&replay->tables.of[TABLE_EVENTS], replay->events) : 0;
    *out = (sw_events){replay->events, count};
    return true;
}

bool sw_replay_summary(sw_replay *replay, uint32_t tick, sw_summary *out, sw_error *error)
{
    if (!sw_replay_step(replay, tick, error)) {
        return false;
    }
    const sw_replay_info *info = &replay->info;
    *out = (sw_summary){
        .mode = info->mode,
        .seed = info->setup.seed,
        .ticks = (info->save ? info->save->ticks : 0) + replay->cursors[STREAM_TICKS].tick,
        .status = replay->step.status,
        .hash = info->complete && tick >= info->ticks ? replay->final_hash : replay->step.hash,
        .tallies = replay->tallies,
        .tally_count = named_rows(&replay->tables.of[TABLE_TALLIES], replay->tallies),
        .players = info->setup.players,
    };
    return true;
}
