/* An open replay. */
#ifndef SWARF_SIM_REPLAY_READER_H
#define SWARF_SIM_REPLAY_READER_H

#include "sim/replay/chunks.h"

typedef struct replay_block {
    const sw_chunk *chunk;
    uint32_t first, last; /* ticks */
} replay_block;

/* A save that was loaded in mid-run. A chunk with nothing in it stands for the run's own. */
typedef struct replay_load {
    const sw_chunk *chunk;
    uint32_t after; /* ticks */
} replay_load;

/* A place in one of the three streams. Each has a block of its own expanded, as the events that
 * are being played may be in another block than the picture. */
typedef struct replay_cursor {
    const replay_block *block; /* NULL before the first seek and after a failure */
    uint8_t *plain;
    sw_stream stream;
    uint32_t tick, earlier_tick; /* of the entry read last and the one before; zero for none */
} replay_cursor;

/* A crowd member in the newest sample, and as it was in the one before. */
typedef struct member_pair {
    stored_member later, earlier;
} member_pair;

struct sw_replay {
    const char *label;
    sw_replay_info info;
    int engine_rules;
    uint64_t final_hash; /* if it is complete */
    replay_tables tables;
    replay_block *blocks;
    int block_count;
    replay_load *loads;
    int load_count;
    replay_cursor cursors[STREAM_COUNT];

    stored_step step;
    stored_part parts[SW_MAX_HASH_PARTS];
    int part_count;
    sw_tally tallies[MOST_STORED_TALLIES];
    sw_event events[MOST_STORED_EVENTS];

    sw_snapshot *frames[2]; /* the newest, and the one before */
    stored_crowd crowds[SW_MAX_CROWDS];
    member_pair *members;
    bool members_are_fresh;
};

/* Reads a stream up to its first entry at or after `tick`, going back if need be. `read` takes in
 * one entry. */
bool sw_replay_seek(sw_replay *replay, stream_id id, uint32_t tick,
                    void (*read)(sw_replay *, sw_stream *), sw_error *error);

/* Reads the ticks' stream up to `tick`, which fills `step` and `parts`. */
bool sw_replay_step(sw_replay *replay, uint32_t tick, sw_error *error);

#endif
