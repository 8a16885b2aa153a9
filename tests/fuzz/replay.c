/* Replays. Checksums and compression would stop nearly every change at the door, so an input is
 * the plain chunks, which are packed here. One that starts as a replay does is read as it is. */
#include <jansson.h>

#include "fuzz/fuzz.h"

#include "shell/shell.h"
#include "sim/replay/chunks.h"

/* Marks, and not sizes, part the chunks and a block's streams, so that either may grow. */
#define CHUNK_MARK "\xff<C>"
#define STREAM_MARK "\xff<S>"

enum {
    MARK_SIZE = 4,
    LABEL_SIZE = 3, /* a chunk's kind and its count of ticks */
    SHORT_RUN = 6,
    TWO_BLOCKS = 3 * SW_TICK_RATE + 4
};

static void append(sw_bytes *to, const void *data, size_t size)
{
    memcpy(to->data + to->size, data, size);
    to->size += size;
}

/* Removes and returns what comes before the next mark, or everything. */
static sw_bytes take_part(sw_bytes *rest, const char *mark)
{
    const uint8_t *found = memmem(rest->data, rest->size, mark, MARK_SIZE);
    sw_bytes part = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    size_t taken = part.size + (found ? MARK_SIZE : 0);
    *rest = (sw_bytes){rest->data + taken, rest->size - taken};
    return part;
}

static sw_bytes join_streams(sw_arena *arena, sw_bytes marked)
{
    sw_bytes block = {SW_ARRAY(arena, uint8_t, BLOCK_HEAD_SIZE + marked.size), BLOCK_HEAD_SIZE};
    for (int i = 0; i < STREAM_COUNT - 1; i++) {
        sw_bytes stream = take_part(&marked, STREAM_MARK);
        memcpy(block.data + 4 * i, &(uint32_t){(uint32_t)stream.size}, 4);
        append(&block, stream.data, stream.size);
    }
    append(&block, marked.data, marked.size);
    return block;
}

static void pack(sw_arena *arena, sw_bytes input, const char *path)
{
    sw_chunk_writer *writer = sw_chunk_writer_create(arena, path, NULL);
    assert_non_null(writer);
    while (input.size > 0) {
        sw_bytes part = take_part(&input, CHUNK_MARK);
        if (part.size >= LABEL_SIZE) {
            chunk_kind kind = (chunk_kind)part.data[0];
            sw_bytes plain = {part.data + LABEL_SIZE, part.size - LABEL_SIZE};
            assert_true(sw_chunk_write(writer, kind, part.data[1] | part.data[2] << 8,
                                       kind == CHUNK_BLOCK ? join_streams(arena, plain) : plain,
                                       NULL));
        }
    }
}

static void unpack_chunk(sw_bytes *out, const sw_chunk *chunk)
{
    uint8_t label[LABEL_SIZE] = {(uint8_t)chunk->kind, (uint8_t)chunk->ticks,
                                 (uint8_t)(chunk->ticks >> 8)};
    append(out, label, sizeof label);
    uint8_t *plain = SW_ARRAY(test_arena(), uint8_t, chunk->plain_size);
    assert_true(sw_chunk_expand(chunk, plain, NULL));
    size_t at = chunk->kind == CHUNK_BLOCK ? BLOCK_HEAD_SIZE : 0;
    for (int i = 0; chunk->kind == CHUNK_BLOCK && i < STREAM_COUNT - 1; i++) {
        uint32_t size;
        memcpy(&size, plain + 4 * i, sizeof size);
        append(out, plain + at, size);
        append(out, STREAM_MARK, MARK_SIZE);
        at += size;
    }
    append(out, plain + at, chunk->plain_size - at);
    append(out, CHUNK_MARK, MARK_SIZE);
}

static void seed_unpacked(fuzz_seeds *seeds, sw_bytes file)
{
    sw_chunks chunks;
    assert_true(sw_chunks_find(test_arena(), file, &chunks, NULL));
    size_t size = 0;
    for (int i = 0; i < chunks.count; i++) {
        size += LABEL_SIZE + chunks.items[i].plain_size + STREAM_COUNT * MARK_SIZE;
    }
    sw_bytes input = {SW_ARRAY(test_arena(), uint8_t, size), 0};
    for (int i = 0; i < chunks.count; i++) {
        unpack_chunk(&input, &chunks.items[i]);
    }
    fuzz_seed(seeds, input.data, input.size);
}

static sw_bytes record(sw_sim_desc desc, int ticks, const char *path)
{
    sw_arena *arena = sw_arena_create(test_arena());
    sw_error error = {0};
    desc.content = sw_content_track(desc.content, arena);
    sw_sim *sim = sw_sim_create(arena, &desc, &error);
    sw_recorder *recorder = sim ? sw_recorder_create(arena, sim, NULL, path, &error) : NULL;
    assert_ok(recorder, &error);
    for (int i = 0; i < ticks; i++) {
        sw_command command = sw_sim_bot_for(sim, 0);
        /* As when somebody joins online. */
        assert_true(i != SHORT_RUN / 2 || sw_recorder_load(recorder, (sw_bytes){0}, NULL));
        assert_true(sw_recorder_tick(recorder, &command, sw_sim_tick(sim, &command), NULL));
    }
    assert_true(sw_recorder_finish(recorder, NULL));
    sw_arena_destroy(arena);
    return fuzz_read(path);
}

static void *open_target(fuzz_seeds *seeds)
{
    const sw_game *game = scrapstorm_game();
    const char *path = test_scratch("input.replay");
    sw_content *content = fuzz_game_content(NULL);
    for (int i = 0; i < game->mode_count; i++) {
        seed_unpacked(seeds,
                      record((sw_sim_desc){game->modes[i]->rules, content}, SHORT_RUN, path));
    }
    sw_sim_desc first = {game->modes[0]->rules, content};
    seed_unpacked(seeds, record(first, TWO_BLOCKS, path));
    sw_bytes whole = record(first, 1, path);
    fuzz_seed(seeds, whole.data, whole.size);
    sw_setup_set(&first.setup, "horde", 5);
    seed_unpacked(seeds, record(first, SHORT_RUN, path));
    return (void *)path;
}

/* What the stage takes on trust from any snapshot. */
static void check_snapshot(const sw_snapshot *seen)
{
    for (int i = 0; i < seen->actor_count; i++) {
        const sw_actor *actor = &seen->actors[i];
        assert_true(isfinite(glms_vec3_norm2(actor->position)));
        assert_near(glms_quat_norm(actor->rotation), 1, 1e-3);
        assert_between(actor->first_joint_pose + actor->joint_pose_count, actor->first_joint_pose,
                       seen->joint_pose_count);
        assert_between(actor->first_value + actor->value_count, actor->first_value,
                       seen->value_count);
    }
    for (int i = 0; i < seen->crowd_count; i++) {
        const sw_crowd *crowd = &seen->crowds[i];
        for (int j = 0; j < crowd->count; j++) {
            assert_true(isfinite(glms_vec3_norm2(crowd->members[j].position)));
            assert_in_range(crowd->members[j].clip, 0, crowd->clip_count - 1);
        }
    }
    for (int i = 0; i < seen->gauge_count; i++) {
        assert_non_null(seen->gauges[i].name);
        assert_true(isfinite(seen->gauges[i].value));
    }
}

static bool visit(sw_replay *replay, sw_arena *arena, double tick)
{
    sw_error error = {0};
    sw_replay_moment moment;
    sw_events events;
    sw_summary summary;
    bool shown = sw_replay_show(replay, tick, &moment, &error);
    if (shown) {
        assert_between(moment.fraction, 0, 1);
        check_snapshot(moment.previous);
        check_snapshot(moment.current);
    }
    if (!sw_replay_events(replay, (uint32_t)tick, &events, &error) ||
        !sw_replay_summary(replay, (uint32_t)tick, &summary, &error)) {
        return false;
    }
    /* A script reads the report, so it must be JSON whatever the names in it. */
    json_t *report = json_loads(sw_summary_json(&summary, arena), JSON_DECODE_INT_AS_REAL, NULL);
    assert_non_null(report);
    json_decref(report);
    return shown;
}

static bool feed(void *path, sw_arena *arena, sw_bytes input)
{
    sw_error error = {0};
    size_t magic = strlen(SW_REPLAY_MAGIC);
    bool whole = input.size >= magic && memcmp(input.data, SW_REPLAY_MAGIC, magic) == 0;
    if (!whole) {
        pack(arena, input, path);
    }
    sw_replay *replay =
        whole ? sw_replay_decode(arena, input, path, &error) : sw_replay_open(arena, path, &error);
    if (!replay) {
        assert_contains(error.message, "input.replay");
        return false;
    }
    double last = sw_replay_describe(replay)->ticks;
    const double ticks[] = {0, 2.5, last / 2, last + 1, 1};
    bool good = true;
    for (int i = 0; i < SW_COUNT(ticks); i++) {
        good &= visit(replay, arena, ticks[i]);
    }
    return good;
}

const fuzz_target fuzz_replay = {"replay", open_target, feed};
