#include "game/forgery.h"

#include "support/test.h"

#include <swarf/replay.h>

static void *create(sw_sim *sim, sw_error *error)
{
    (void)error;
    return sim;
}

void forge_replay(sw_mode rules, sw_content *content, int ticks, const char *path)
{
    sw_arena *arena = sw_arena_create(NULL);
    sw_error error = {0};
    rules.create = create;
    sw_sim *sim =
        sw_sim_create(arena, &(sw_sim_desc){&rules, sw_content_track(content, arena)}, &error);
    sw_recorder *recorder = sw_recorder_create(arena, sim, NULL, path, &error);
    assert_ok(recorder, &error);
    for (int i = 0; i < ticks; i++) {
        sw_command idle = {0};
        assert_true(sw_recorder_tick(recorder, &idle, sw_sim_tick(sim, &idle), NULL));
    }
    assert_true(sw_recorder_finish(recorder, NULL));
    sw_arena_destroy(arena);
}
