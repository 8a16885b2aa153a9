/* Saving a run into a file's bytes, and loading those into a run, for each mode and a horde. */
#include "support/bench.h"

#include "shell/shell.h"

#include <stdio.h>

enum {
    ORDINARY_TICKS = 60 * SW_TICK_RATE,
    HORDE_TICKS = 10 * SW_TICK_RATE,
    HORDE = 10000,
    REPEATS = 20
};

static bool time_saves(const bench *run, const sw_sim_desc *desc, int horde, sw_error *error)
{
    sw_arena *arena = sw_arena_create(NULL);
    sw_sim *sim = sw_sim_create(arena, desc, error);
    double start = bench_cpu_ms();
    sw_sim *other = sim ? sw_sim_create(arena, desc, error) : NULL;
    double create_ms = bench_cpu_ms() - start;
    bool ok = other != NULL;
    for (int i = 0; ok && i < (horde ? HORDE_TICKS : ORDINARY_TICKS); i++) {
        sw_command command = sw_sim_bot_for(sim, 0);
        sw_sim_tick(sim, &command);
    }
    double save_ms = 0;
    double load_ms = 0;
    sw_bytes file = {0};
    for (int i = 0; ok && i < REPEATS; i++) {
        sw_arena *scratch = sw_arena_create(arena);
        start = bench_cpu_ms();
        const sw_savegame *save = sw_savegame_take(scratch, sim, NULL, error);
        file = save ? sw_savegame_encode(save, scratch) : file;
        double saved = bench_cpu_ms();
        save = save ? sw_savegame_decode(scratch, file, "the save", error) : NULL;
        ok = save && sw_savegame_load(save, other, error);
        bench_keep_least(&load_ms, bench_cpu_ms() - saved);
        bench_keep_least(&save_ms, saved - start);
        sw_arena_destroy(scratch);
    }
    if (ok) {
        bench_report(run, &(bench_result){horde, horde ? "horde" : desc->mode->name, save_ms,
                                          .extras = {{"load_ms", load_ms},
                                                     {"create_ms", create_ms},
                                                     {"file_kb", (double)file.size / 1000}}});
    }
    sw_arena_destroy(arena);
    return ok;
}

int main(int argc, char **argv)
{
    bench run = bench_begin("save", argc, argv);
    bench_leave_home();
    const sw_game *game = scrapstorm_game();
    sw_arena *arena = sw_arena_create(NULL);
    sw_error error = {0};
    sw_content *content = sw_content_create(arena, &(sw_content_desc){game->name}, &error);
    sw_sim_desc horde = {game->modes[0]->rules, content, {.seed = 1}};
    sw_setup_set(&horde.setup, "horde", HORDE);
    bool ok = content && time_saves(&run, &horde, HORDE, &error);
    for (int i = 0; ok && i < game->mode_count; i++) {
        ok = time_saves(&run, &(sw_sim_desc){game->modes[i]->rules, content, {.seed = 1}}, 0,
                        &error);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    sw_arena_destroy(arena);
    return ok ? 0 : 1;
}
