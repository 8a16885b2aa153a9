/* The replay file, as docs/replays.md describes it. Files are kept for ever, so a column of
 * layout.c never changes: a new version adds its own at the end of a table. Numbers are
 * little-endian, as they are in memory on every platform that the engine runs on. */
#ifndef SWARF_SIM_REPLAY_FORMAT_H
#define SWARF_SIM_REPLAY_FORMAT_H

#include <swarf/replay.h>

#include "sim/replay/table.h"

#define SW_REPLAY_MAGIC "SWRPLAY\n"

enum {
    REPLAY_VERSION = 3,
    /* Raise it when a change to the engine makes old commands play differently. The head's chunk
     * holds it where a block has its count of ticks. */
    ENGINE_RULES = 2,
    BLOCK_HEAD_SIZE = 8, /* the sizes of the first two streams */
    MOST_CHUNKS = 1 << 17,
    STREAM_LIMIT = 4 << 20,
    MOST_BLOCK_TICKS = 600,
    MOST_STORED_MEMBERS = 20000,
    MOST_STORED_EVENTS = 256,
    MOST_STORED_TALLIES = 512,
    MOST_CROWD_CLIPS = 16,
    MOST_STORED_LAYERS = 1024,
};

typedef enum chunk_kind {
    CHUNK_HEAD = 'H',
    CHUNK_TEXTS = 'T',
    CHUNK_SAVE = 'S',
    CHUNK_LOAD = 'L', /* since version 3 */
    CHUNK_BLOCK = 'B',
    CHUNK_END = 'E'
} chunk_kind;

/* A block has three streams, so that each can be sampled at its own rate. */
typedef enum stream_id {
    STREAM_TICKS,
    STREAM_FRAMES,
    STREAM_CROWDS,
    STREAM_COUNT
} stream_id;

typedef enum table_id {
    TABLE_HEAD,
    TABLE_PARAMETERS,
    TABLE_STEP,
    TABLE_PARTS,
    TABLE_TALLIES,
    TABLE_EVENTS,
    TABLE_SCENE,
    TABLE_ACTORS,
    TABLE_JOINTS,
    TABLE_LIGHTS,
    TABLE_GAUGES,
    TABLE_LAYERS, /* these three since version 2 */
    TABLE_VALUES,
    TABLE_SCREEN_EFFECTS,
    TABLE_CROWDS,
    TABLE_MEMBERS,
    TABLE_COUNT
} table_id;

/* A tick's commands, and how the run stood after it. */
typedef struct stored_step {
    sw_command commands[SW_MAX_PLAYERS];
    sw_status status;
    uint64_t content_hash;
    bool hashed; /* else `hash` is that of an earlier tick, and there are no parts */
    uint64_t hash;
} stored_step;

/* A few bits of a subsystem's hash: enough to say where the whole hash came to differ. */
typedef struct stored_part {
    const char *name;
    uint8_t digest;
} stored_part;

/* Few actors have layers, so only those that play a clip are stored. */
typedef struct stored_layer {
    uint32_t actor, slot; /* indices */
    sw_clip_layer layer;
} stored_layer;

typedef struct stored_crowd {
    const char *model;
    sw_color glow;
    const char *clips[MOST_CROWD_CLIPS];
} stored_crowd;

typedef struct stored_member {
    uint64_t key; /* the crowd's index above the member's id */
    sw_crowd_member member;
} stored_member;

/* All the tables of a file, for writing or for reading. */
typedef struct replay_tables {
    int version;
    sw_text_table texts;
    sw_table of[TABLE_COUNT];
} replay_tables;

/* Makes the tables, with the columns that a version of the file has. */
void sw_replay_tables_init(replay_tables *tables, sw_arena *arena, int version);

/* Restarts the tables of one of a block's streams. */
void sw_replay_tables_restart(replay_tables *tables, stream_id stream);

/* Returns the few bits of a part's hash that are stored. */
uint8_t sw_replay_digest(sw_hash hash);

/* Has a recorder store what another player than the first can see. */
void sw_recorder_watch(sw_recorder *recorder, int player);

/* Notes that a save is about to be loaded before the next tick: the one that `foreign` encodes or,
 * with no bytes, the run's own. It fails as sw_recorder_tick does. */
bool sw_recorder_load(sw_recorder *recorder, sw_bytes foreign, sw_error *error);

/* Returns how many of a replay's first `ticks` come before a foreign save, which stands for them.
 */
uint32_t sw_replay_mended(const sw_replay *replay, uint32_t ticks);

#endif
