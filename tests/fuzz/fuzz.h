/* Fuzz targets. Each feeds any bytes to one of our parsers and then uses whatever that accepted.
 * fuzzer.c drives one with libFuzzer; fuzz_test.c drives each for a moment with a fixed seed. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "support/test.h"

#include <swarf/app.h>

typedef struct fuzz_seeds {
    sw_bytes *items;
    int count, capacity;
} fuzz_seeds;

typedef struct fuzz_target {
    const char *name;
    /* Makes the target's state in test_arena(), and adds good inputs to start from. */
    void *(*open)(fuzz_seeds *seeds);
    /* Returns whether the input was accepted. A zero byte follows it; `arena` ends with it. */
    bool (*feed)(void *state, sw_arena *arena, sw_bytes input);
    bool textual;
} fuzz_target;

extern const fuzz_target fuzz_replay, fuzz_stage, fuzz_model, fuzz_navmesh, fuzz_content,
    fuzz_rules, fuzz_saves, fuzz_savegame, fuzz_address, fuzz_lan, fuzz_room, fuzz_member,
    fuzz_plan, fuzz_path, fuzz_catalog;

/* Returns the target with this name, or NULL. */
const fuzz_target *fuzz_find(const char *name);

/* Feeds a target a copy of some bytes, in an arena of their own. */
bool fuzz_feed(const fuzz_target *target, void *state, const uint8_t *data, size_t size);

/* Makes one change that often keeps the input well formed. Returns its new size. */
size_t fuzz_mutate(const fuzz_target *target, sw_random *random, sw_bytes input, size_t capacity);

/* ---- For targets ---- */

/* Adds a copy of an input. */
void fuzz_seed(fuzz_seeds *seeds, const void *data, size_t size);

/* Adds an input that is a file's name, a line break and its text. */
void fuzz_seed_named(fuzz_seeds *seeds, const char *name, const char *text);

/* Splits such an input. Returns the index of its name among `names`, or -1. */
int fuzz_split_named(sw_bytes input, sw_texts names, sw_bytes *text);

/* Writes a file without waiting for the disk. */
void fuzz_write(const char *path, sw_bytes bytes);

/* Returns a whole file, in test_arena(). */
sw_bytes fuzz_read(const char *path);

/* Opens the game's content, with the folder `overlay` on top unless that is NULL. */
sw_content *fuzz_game_content(const char *overlay);

/* Opens a tiny offscreen view. */
sw_view *fuzz_view(sw_content *content);

#endif
