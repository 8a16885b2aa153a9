/* Recording: a block of a few seconds is gathered in memory, then compressed and appended. */
#include <string.h>

#include <swarf/content.h>

#include "core/sort.h"
#include "sim/replay/chunks.h"

enum {
    BLOCK_TICKS = 3 * SW_TICK_RATE,
    FRAME_TICKS = 2,
    SHORTEST_CROWD_TICKS = 4,
    MEMBERS_A_TICK = 667,           /* a larger crowd is stored less often, to keep to this rate */
    LARGE_CROWD = 2000,             /* hashing more than this many every tick would slow the game */
    FULL_STREAM = STREAM_LIMIT / 4, /* leaves room for the largest sample */
    CROWD_FILE_LIMIT = SW_REPLAY_MAX_FILE / 4 * 3,
    LAST_BLOCK_ROOM = 2 * PLAIN_CHUNK_LIMIT / 3,
    DISTANCE_RINGS = 1024,
    TEXT_TABLE_BYTES = 2 << 20, /* some ten thousand different texts */
};

struct sw_recorder {
    const sw_sim *sim;
    sw_chunk_writer *file;
    replay_tables tables;
    size_t text_bytes; /* that are in the file */
    uint8_t *plain;    /* the block's head, then the streams' buffers */
    sw_stream streams[STREAM_COUNT];
    uint32_t last_sample[STREAM_COUNT]; /* the tick of each stream's newest entry */
    int ticks;                          /* in the open block */
    int chunks;
    sw_snapshot *snapshot;
    stored_layer layers[MOST_STORED_LAYERS];
    stored_member *members;
    sw_sort_item *order; /* with as many again to spare */
    stored_step step;
    bool stopped;
};

static void open_block(sw_recorder *recorder)
{
    recorder->ticks = 0;
    for (int i = 0; i < STREAM_COUNT; i++) {
        recorder->streams[i] =
            (sw_stream){.data = recorder->plain + BLOCK_HEAD_SIZE + (size_t)i * STREAM_LIMIT,
                        .size = STREAM_LIMIT};
        sw_replay_tables_restart(&recorder->tables, (stream_id)i);
    }
}

/* Writes the texts that have been numbered since this was last done. */
static bool write_texts(sw_recorder *recorder, sw_error *error)
{
    const sw_text_table *texts = &recorder->tables.texts;
    sw_bytes plain = {texts->written + recorder->text_bytes, texts->bytes - recorder->text_bytes};
    recorder->text_bytes = texts->bytes;
    return plain.size == 0 || sw_chunk_write(recorder->file, CHUNK_TEXTS, 0, plain, error);
}

static bool write_head(sw_recorder *recorder, sw_error *error)
{
    const sw_mode *mode = sw_sim_mode(recorder->sim);
    const sw_setup *setup = sw_sim_setup(recorder->sim);
    sw_stream *stream = &recorder->streams[0];
    sw_replay_info head = {mode->name, mode->version, *setup};
    sw_table_write(&recorder->tables.of[TABLE_HEAD], stream, &head, 1);
    sw_table_write(&recorder->tables.of[TABLE_PARAMETERS], stream, setup->parameters,
                   setup->parameter_count);
    sw_stream_flush(stream);
    return write_texts(recorder, error) &&
           sw_chunk_write(recorder->file, CHUNK_HEAD, ENGINE_RULES,
                          (sw_bytes){stream->data, stream->at}, error);
}

static bool close_block(sw_recorder *recorder, sw_error *error)
{
    sw_bytes plain = {recorder->plain, BLOCK_HEAD_SIZE};
    for (int i = 0; i < STREAM_COUNT; i++) {
        sw_stream *stream = &recorder->streams[i];
        sw_stream_flush(stream);
        SW_ASSERT(!stream->failed);
        memmove(plain.data + plain.size, stream->data, stream->at);
        plain.size += stream->at;
        if (i < STREAM_COUNT - 1) {
            memcpy(plain.data + 4 * i, &(uint32_t){(uint32_t)stream->at}, 4);
        }
    }
    bool ok = write_texts(recorder, error) &&
              sw_chunk_write(recorder->file, CHUNK_BLOCK, recorder->ticks, plain, error);
    recorder->chunks += 2;
    open_block(recorder);
    return ok;
}

/* A sample starts with the ticks since the stream's last, or with zero at the start of a block. */
static sw_stream *begin_sample(sw_recorder *recorder, stream_id id)
{
    sw_stream *stream = &recorder->streams[id];
    uint32_t tick = recorder->snapshot->tick;
    sw_stream_put(stream, recorder->ticks == 1 ? 0 : tick - recorder->last_sample[id]);
    recorder->last_sample[id] = tick;
    return stream;
}

/* Fills in `out`, and returns how many there are. */
static int store_layers(const sw_snapshot *seen, stored_layer *out)
{
    int count = 0;
    for (int i = 0; i < seen->actor_count; i++) {
        for (uint32_t slot = 0; slot < SW_MAX_CLIP_LAYERS && count < MOST_STORED_LAYERS; slot++) {
            if (seen->actors[i].layers[slot].playback.clip) {
                out[count++] = (stored_layer){(uint32_t)i, slot, seen->actors[i].layers[slot]};
            }
        }
    }
    return count;
}

static void write_frame(sw_recorder *recorder)
{
    const sw_snapshot *seen = recorder->snapshot;
    sw_table *tables = recorder->tables.of;
    sw_stream *stream = begin_sample(recorder, STREAM_FRAMES);
    sw_table_write(&tables[TABLE_SCENE], stream, seen, 1);
    sw_table_write(&tables[TABLE_ACTORS], stream, seen->actors, seen->actor_count);
    sw_table_write(&tables[TABLE_JOINTS], stream, seen->joint_poses, seen->joint_pose_count);
    sw_table_write(&tables[TABLE_LIGHTS], stream, seen->lights, seen->light_count);
    sw_table_write(&tables[TABLE_GAUGES], stream, seen->gauges, seen->gauge_count);
    sw_table_write(&tables[TABLE_LAYERS], stream, recorder->layers,
                   store_layers(seen, recorder->layers));
    sw_table_write(&tables[TABLE_VALUES], stream, seen->values, seen->value_count);
    sw_table_write(&tables[TABLE_SCREEN_EFFECTS], stream, seen->screen_effects,
                   seen->screen_effect_count);
}

static int ring_of(const sw_snapshot *seen, const sw_crowd_member *member)
{
    return (int)fminf(glms_vec3_distance(member->position, seen->focus.position),
                      DISTANCE_RINGS - 1);
}

/* Returns the metres round the focus within which no more members are than can be stored. */
static int stored_distance(const sw_snapshot *seen)
{
    int counts[DISTANCE_RINGS] = {0};
    for (int i = 0; i < seen->member_count && seen->member_count > MOST_STORED_MEMBERS; i++) {
        counts[ring_of(seen, &seen->members[i])]++;
    }
    int rings = 0;
    for (int total = 0;
         rings < DISTANCE_RINGS && (total += counts[rings]) <= MOST_STORED_MEMBERS;) {
        rings++;
    }
    return rings;
}

/* Stores a crowd's members within `distance` from `out` on, by id, and returns how many. */
static int store_members(sw_recorder *recorder, int index, int distance, stored_member *out)
{
    const sw_crowd *crowd = &recorder->snapshot->crowds[index];
    sw_sort_item *order = recorder->order;
    int count = 0;
    for (int i = 0; i < crowd->count; i++) {
        if (ring_of(recorder->snapshot, &crowd->members[i]) < distance) {
            order[count++] = (sw_sort_item){crowd->members[i].id, i};
        }
    }
    sw_sort(order, order + MOST_STORED_MEMBERS, count);
    for (int i = 0; i < count; i++) {
        out[i] =
            (stored_member){(uint64_t)index << 32 | order[i].key, crowd->members[order[i].index]};
    }
    return count;
}

static void write_crowds(sw_recorder *recorder)
{
    const sw_snapshot *seen = recorder->snapshot;
    int distance = sw_chunk_written(recorder->file) < CROWD_FILE_LIMIT ? stored_distance(seen) : 0;
    stored_crowd crowds[SW_MAX_CROWDS] = {0};
    int count = 0;
    for (int i = 0; i < seen->crowd_count; i++) {
        const sw_crowd *crowd = &seen->crowds[i];
        crowds[i] = (stored_crowd){.model = crowd->model, .glow = crowd->glow};
        for (int clip = 0; clip < sw_int_min(crowd->clip_count, MOST_CROWD_CLIPS); clip++) {
            crowds[i].clips[clip] = crowd->clips[clip];
        }
        count += store_members(recorder, i, distance, recorder->members + count);
    }
    sw_stream *stream = begin_sample(recorder, STREAM_CROWDS);
    sw_table_write(&recorder->tables.of[TABLE_CROWDS], stream, crowds, seen->crowd_count);
    sw_table_write(&recorder->tables.of[TABLE_MEMBERS], stream, recorder->members, count);
}

/* The first and the last tick of a block are always sampled, so that a block shows by itself. */
static void write_samples(sw_recorder *recorder, bool edge)
{
    uint32_t tick = sw_sim_ticks(recorder->sim);
    int members = sw_int_min(recorder->snapshot->member_count, MOST_STORED_MEMBERS);
    uint32_t crowd_ticks = (uint32_t)sw_int_max(SHORTEST_CROWD_TICKS, members / MEMBERS_A_TICK);
    uint32_t frame_age = tick - recorder->last_sample[STREAM_FRAMES];
    uint32_t crowd_age = tick - recorder->last_sample[STREAM_CROWDS];
    if (frame_age >= (edge ? 1 : FRAME_TICKS)) {
        sw_sim_snapshot(recorder->sim, recorder->snapshot);
        write_frame(recorder);
    }
    if (recorder->snapshot->tick == tick && crowd_age >= (edge ? 1 : crowd_ticks)) {
        write_crowds(recorder);
    }
}

static void write_step(sw_recorder *recorder)
{
    const sw_sim *sim = recorder->sim;
    stored_step *step = &recorder->step;
    sw_state_hash hash = {0};
    step->hashed = recorder->ticks == 1 || recorder->snapshot->member_count < LARGE_CROWD ||
                   sw_sim_ticks(sim) % SW_TICK_RATE == 0;
    step->hash = step->hashed ? sw_sim_hash(sim, &hash) : step->hash;
    step->status = sw_sim_status(sim);
    step->content_hash = sw_content_hash(sw_sim_content(sim));
    stored_part parts[SW_MAX_HASH_PARTS];
    for (int i = 0; i < hash.count; i++) {
        parts[i] = (stored_part){hash.parts[i].name, sw_replay_digest(hash.parts[i].hash)};
    }
    int tally_count = 0;
    const sw_tally *tallies = sw_sim_tallies(sim, &tally_count);
    sw_table *tables = recorder->tables.of;
    sw_stream *stream = &recorder->streams[STREAM_TICKS];
    sw_table_write(&tables[TABLE_STEP], stream, step, 1);
    sw_table_write(&tables[TABLE_PARTS], stream, parts, hash.count);
    sw_table_write(&tables[TABLE_TALLIES], stream, tallies, tally_count);
}

bool sw_recorder_tick(sw_recorder *recorder, const sw_command *commands, sw_events events,
                      sw_error *error)
{
    if (recorder->stopped) {
        return true;
    }
    bool full = ++recorder->ticks == BLOCK_TICKS;
    for (int i = 0; i < STREAM_COUNT; i++) {
        full |= recorder->streams[i].at > FULL_STREAM;
    }
    write_samples(recorder, full || recorder->ticks == 1);
    memcpy(recorder->step.commands, commands,
           (size_t)sw_sim_player_count(recorder->sim) * sizeof *commands);
    write_step(recorder);
    sw_table_write(&recorder->tables.of[TABLE_EVENTS], &recorder->streams[STREAM_TICKS],
                   events.items, events.count);
    if (!full) {
        return true;
    }
    recorder->stopped = !close_block(recorder, error);
    if (!recorder->stopped &&
        (sw_chunk_written(recorder->file) > SW_REPLAY_MAX_FILE - LAST_BLOCK_ROOM ||
         recorder->chunks > MOST_CHUNKS - 8)) {
        recorder->stopped = true;
        sw_error_set(error, "the replay has reached its largest size, and ends here");
    }
    return !recorder->stopped;
}

static bool close_last_block(sw_recorder *recorder, sw_error *error)
{
    if (recorder->ticks == 0) {
        return true;
    }
    write_samples(recorder, true);
    return close_block(recorder, error);
}

void sw_recorder_watch(sw_recorder *recorder, int player)
{
    recorder->snapshot->player = player;
}

bool sw_recorder_load(sw_recorder *recorder, sw_bytes foreign, sw_error *error)
{
    if (recorder->stopped) {
        return true;
    }
    bool fits =
        foreign.size <= PLAIN_CHUNK_LIMIT && recorder->chunks <= MOST_CHUNKS - 12 &&
        sw_chunk_written(recorder->file) + foreign.size <= SW_REPLAY_MAX_FILE - 2 * LAST_BLOCK_ROOM;
    recorder->chunks++;
    recorder->stopped =
        !close_last_block(recorder, error) ||
        !(fits ? sw_chunk_write(recorder->file, CHUNK_LOAD, 0, foreign, error)
               : sw_error_set(error, "the replay has no room for a save, and ends here"));
    return !recorder->stopped;
}

bool sw_recorder_finish(sw_recorder *recorder, sw_error *error)
{
    if (recorder->stopped) {
        return true;
    }
    recorder->stopped = true;
    if (!close_last_block(recorder, error)) {
        return false;
    }
    uint64_t hash = sw_sim_hash(recorder->sim, NULL);
    return sw_chunk_write(recorder->file, CHUNK_END, 0, (sw_bytes){(uint8_t *)&hash, sizeof hash},
                          error);
}

static bool write_save(sw_recorder *recorder, const sw_savegame *save, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_bytes bytes = sw_savegame_encode(save, scratch);
    bool written = bytes.size <= PLAIN_CHUNK_LIMIT
                       ? sw_chunk_write(recorder->file, CHUNK_SAVE, 0, bytes, error)
                       : sw_error_set(error, "%s: is too large to begin a replay", save->label);
    sw_arena_destroy(scratch);
    return written;
}

sw_recorder *sw_recorder_create(sw_arena *arena, const sw_sim *sim, const sw_savegame *save,
                                const char *path, sw_error *error)
{
    SW_ASSERT(sw_sim_ticks(sim) == (save ? save->ticks : 0));
    sw_recorder *recorder = SW_NEW(arena, sw_recorder);
    recorder->sim = sim;
    recorder->file = sw_chunk_writer_create(arena, path, error);
    if (!recorder->file) {
        return NULL;
    }
    sw_replay_tables_init(&recorder->tables, arena, REPLAY_VERSION);
    recorder->tables.texts.arena = sw_arena_create_reserved(arena, TEXT_TABLE_BYTES);
    recorder->tables.texts.numbers = sw_names_create(recorder->tables.texts.arena);
    recorder->plain = SW_ARRAY(arena, uint8_t, PLAIN_CHUNK_LIMIT);
    recorder->tables.texts.written = SW_ARRAY(arena, uint8_t, SW_REPLAY_TEXT_BYTES);
    recorder->snapshot = sw_snapshot_create(arena);
    recorder->members = SW_ARRAY(arena, stored_member, MOST_STORED_MEMBERS);
    recorder->order = SW_ARRAY(arena, sw_sort_item, 2 * MOST_STORED_MEMBERS);
    open_block(recorder);
    if (!write_head(recorder, error) || (save && !write_save(recorder, save, error))) {
        return NULL;
    }
    open_block(recorder);
    return recorder;
}
