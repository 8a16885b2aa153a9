/* Once a run has shown its first frames, no tick or frame of any mode allocates, loads or compiles.
 *
 * The linker sends our own code's calls through the __wrap_ functions here; those that libraries
 * make among themselves are not seen. */
#include "support/test.h"

#include "shell/shell.h"
#include "view/gfx/device.h"

#include <swarf/hash.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES_A_SECOND = 10,              /* slow enough for the renderer to shrink its picture */
    FADE_FRAMES = 3 * FRAMES_A_SECOND, /* a new look is captured for reflections once it has come */
    MOST_PIPELINES = 1024,
    MOST_PRINTED = 12,
};

typedef enum fault_kind {
    ALLOCATES, /* or reads a file */
    COMPILES,  /* or hands the device a model */
    FAULT_KINDS
} fault_kind;

/* Wrappers have no other way to reach the test. */
static struct {
    bool on;
    sw_error faults[FAULT_KINDS]; /* of this frame */
    uint64_t pipelines[MOST_PIPELINES];
    int pipeline_count;
} watch;

static void note(fault_kind kind, const char *what, const char *which)
{
    if (watch.on) {
        sw_error_set(&watch.faults[kind], "%s %s", what, which);
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define WRAP(result, name, parameters) \
    result __real_##name parameters;   \
    result __wrap_##name parameters;   \
    result __wrap_##name parameters

#define FORBID(result, name, parameters, arguments, which) \
    WRAP(result, name, parameters)                         \
    {                                                      \
        note(ALLOCATES, #name, which);                     \
        return __real_##name arguments;                    \
    }

FORBID(void *, malloc, (size_t size), (size), "")
FORBID(void *, calloc, (size_t count, size_t size), (count, size), "")
FORBID(void *, realloc, (void *old, size_t size), (old, size), "")
FORBID(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), "")
FORBID(char *, strdup, (const char *text), (text), text)
FORBID(FILE *, fopen, (const char *path, const char *mode), (path, mode), path)
FORBID(sw_gfx_texture *, sw_gfx_texture_create,
       (sw_arena * arena, sw_gfx *gfx, const sw_gfx_texture_desc *desc), (arena, gfx, desc),
       desc->label ? desc->label : "")
FORBID(bool, sw_file_read,
       (sw_arena * arena, const char *path, size_t limit, sw_bytes *out, sw_error *error),
       (arena, path, limit, out, error), path)

/* glibc's takes a buffer from the heap for all but small arrays. */
WRAP(void, qsort,
     (void *items, size_t count, size_t size, int (*order)(const void *, const void *)))
{
    note(ALLOCATES, "qsort", "");
    __real_qsort(items, count, size, order);
}

WRAP(sw_gfx_geometry *, sw_gfx_geometry_create,
     (sw_arena * arena, sw_gfx *gfx, const sw_gfx_geometry_desc *desc))
{
    note(COMPILES, "a model", "that no cue file preloads");
    return __real_sw_gfx_geometry_create(arena, gfx, desc);
}

/* A driver may compile once for each program, blend, depth test, stencil and kind of target. */
WRAP(void, sw_gfx_draw, (sw_gfx * gfx, const sw_gfx_call *call))
{
    if (!call->shader || call->count <= 0) {
        return;
    }
    sw_hash hash = {0};
    sw_hash_text(&hash, call->shader->file);
    sw_hash_text(&hash, call->shader->defines);
    const int state[] = {call->state.blend, call->state.depth, call->state.stencil, !gfx->target};
    sw_hash_bytes(&hash, state, sizeof state);
    for (int i = 0; i < watch.pipeline_count; i++) {
        if (watch.pipelines[i] == hash.value) {
            /* Only first draws matter here, and the rest would take most of the test's time. */
            return;
        }
    }
    assert_true(watch.pipeline_count < MOST_PIPELINES);
    watch.pipelines[watch.pipeline_count++] = hash.value;
    note(COMPILES, call->shader->file, call->shader->defines);
    __real_sw_gfx_draw(gfx, call);
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static sw_app *start(sw_arena *arena, const char *arguments)
{
    /* Nobody looks at the pixels, so Mesa need not make any. */
    setenv("GALLIUM_NOOP", "1", 1);
    setenv("GALLIUM_THREAD", "0", 1);
    sw_texts words = {SW_ARRAY(arena, const char *, 16)};
    char *rest = sw_arena_format(arena, "%s --bot --seed 1 --size 1280x720 --record", arguments);
    for (char *word = strsep(&rest, " "); word; word = strsep(&rest, " ")) {
        words.items[words.count++] = word;
    }
    words.items[words.count++] = test_scratch("steady.replay");
    sw_error error = {0};
    sw_app *app = sw_app_create(arena, scrapstorm_game(), words, true, &error);
    assert_ok(app, &error);
    return app;
}

/* What a frame may load when it changes: a level anything, and the rest their own files. */
typedef struct place {
    sw_hash level, look, setting;
} place;

static place place_of(const sw_play *run)
{
    const sw_snapshot *seen = sw_play_snapshot(run);
    place here = {0};
    sw_hash_text(&here.level, seen->level);
    here.setting = here.level;
    sw_hash_text(&here.look, seen->look);
    sw_hash_text(&here.setting, seen->look);
    sw_hash_text(&here.setting, seen->music);
    SW_HASH(&here.setting, sw_sim_status(sw_play_sim(run)).stage);
    return here;
}

/* Returns how many faults there were while the bot played, and prints the first few. */
static int count_faults(const char *arguments, int seconds)
{
    sw_arena *arena = sw_arena_create(test_arena());
    memset(&watch, 0, sizeof watch);
    sw_app *app = start(arena, arguments);
    place last = {0};
    int calm[FAULT_KINDS] = {0}; /* frames since each was last allowed, or until then */
    int count = 0;
    for (int frame = 0; frame < seconds * FRAMES_A_SECOND; frame++) {
        memset(watch.faults, 0, sizeof watch.faults);
        watch.on = true;
        sw_view_update(sw_app_view(app), 1.0f / FRAMES_A_SECOND);
        sw_view_draw(sw_app_view(app));
        watch.on = false;
        if (sw_play_over(sw_app_run(app))) {
            break;
        }
        place here = place_of(sw_app_run(app));
        calm[ALLOCATES] = here.setting.value == last.setting.value ? calm[ALLOCATES] + 1
                                                                   : sw_int_min(calm[ALLOCATES], 0);
        calm[ALLOCATES] -= frame > 0 && here.look.value != last.look.value ? FADE_FRAMES : 0;
        calm[COMPILES] = here.level.value == last.level.value ? calm[COMPILES] + 1 : 0;
        last = here;
        for (int kind = 0; kind < FAULT_KINDS; kind++) {
            const char *fault = watch.faults[kind].message;
            if (fault[0] && calm[kind] > 0 && count++ < MOST_PRINTED) {
                print_error("%s, frame %d: %s\n", arguments, frame, fault);
            }
        }
    }
    sw_arena_destroy(arena);
    return count;
}

TEST(the_watch_sees_an_arena_grow)
{
    memset(&watch, 0, sizeof watch);
    watch.on = true;
    sw_arena_allocate(test_arena(), 1, 1 << 20);
    watch.on = false;
    assert_contains(watch.faults[ALLOCATES].message, "calloc");
}

TEST(every_mode_is_steady)
{
    const sw_game *game = scrapstorm_game();
    int faults = 0;
    for (int i = 0; i < game->mode_count; i++) {
        const char *mode = game->modes[i]->rules->name;
        faults += count_faults(sw_arena_format(test_arena(), "%s --quality low", mode), 45);
    }
    assert_int_equal(faults, 0);
}

TEST(a_boss_round_is_steady_on_high)
{
    assert_int_equal(count_faults("arena --start 10 --quality high", 15), 0);
}

TEST(a_horde_is_steady)
{
    assert_int_equal(count_faults("arena --horde 2000 --quality low", 8), 0);
}

TEST_MAIN(RUN(the_watch_sees_an_arena_grow), RUN(every_mode_is_steady),
          RUN(a_boss_round_is_steady_on_high), RUN(a_horde_is_steady))
