/* Replays: one file with two tracks. The commands and hashes prove a run by playing it again. The
 * snapshots and events show it, for ever, whatever becomes of the rules. See docs/replays.md. */
#ifndef SWARF_REPLAY_H
#define SWARF_REPLAY_H

#include <swarf/file.h>
#include <swarf/savegame.h>

SW_BEGIN

typedef struct sw_recorder sw_recorder;
typedef struct sw_replay sw_replay;

/* The largest file, in bytes. A recording that reaches it stops there. */
enum {
    SW_REPLAY_MAX_FILE = 128 << 20
};

typedef struct sw_replay_info {
    const char *mode;
    int rules_version;
    sw_setup setup;
    uint32_t ticks;
    bool complete; /* false if the recording was cut short, as by a crash */
    /* What the run went on from, or NULL. The replay's ticks are counted from there. */
    const sw_savegame *save;
} sw_replay_info;

/* What a stage needs to show one moment. It lasts until the replay is next asked for one. */
typedef struct sw_replay_moment {
    const sw_snapshot *previous, *current;
    float fraction;
} sw_replay_moment;

typedef enum sw_verdict {
    SW_VERDICT_PROVED,
    SW_VERDICT_OTHER_RULES,   /* it was recorded with another mode or version */
    SW_VERDICT_OTHER_CONTENT, /* or with other files */
    SW_VERDICT_DIFFERS,       /* the same rules and content give another result */
    SW_VERDICT_UNREADABLE,
} sw_verdict;

/* Starts recording a run that has not ticked yet or, unless `save` is NULL, one into which that has
 * just been loaded. Its content must be from sw_content_track. The file is added to every few
 * seconds, and plays up to there however the program ends. Returns NULL if it cannot be made. */
sw_recorder *sw_recorder_create(sw_arena *arena, const sw_sim *sim, const sw_savegame *save,
                                const char *path, sw_error *error);

/* Records the tick that was just played, with each player's command, as the first sees it. After a
 * failure to write, which returns false once, nothing more is recorded and what was written still
 * plays. */
bool sw_recorder_tick(sw_recorder *recorder, const sw_command *commands, sw_events events,
                      sw_error *error);

/* Completes the file, while the run still exists. Later ticks are ignored. */
bool sw_recorder_finish(sw_recorder *recorder, sw_error *error);

/* Reads a file and checks every byte of it. Returns NULL if it is damaged or no replay. The file
 * may be a stranger's: names in it are only ever content names. */
sw_replay *sw_replay_open(sw_arena *arena, const char *path, sw_error *error);

/* Does the same from memory, which must outlast the replay. `label` names it in errors. */
sw_replay *sw_replay_decode(sw_arena *arena, sw_bytes bytes, const char *label, sw_error *error);

/* Returns what the replay is of. */
const sw_replay_info *sw_replay_describe(const sw_replay *replay);

/* Finds what could be seen after `tick` ticks, which need not be whole and is held within the
 * replay. Any order is quick. These three return false if the file is malformed there. */
bool sw_replay_show(sw_replay *replay, double tick, sw_replay_moment *out, sw_error *error);

/* Finds the events of tick number `tick`, from 1; none outside the replay. They last until this or
 * the next is called. */
bool sw_replay_events(sw_replay *replay, uint32_t tick, sw_events *out, sw_error *error);

/* Finds how the run stood after `tick` ticks, held within the replay. With a large crowd, the hash
 * is the last that was taken, up to a second before. */
bool sw_replay_summary(sw_replay *replay, uint32_t tick, sw_summary *out, sw_error *error);

/* Plays the commands again, for at most `ticks` ticks, and compares every stored hash. Unless the
 * verdict is SW_VERDICT_PROVED, `error` says why, with the first tick and subsystem that differ. */
sw_verdict sw_replay_verify(sw_replay *replay, const sw_mode *mode, sw_content *content,
                            uint32_t ticks, sw_error *error);

SW_END

#endif
