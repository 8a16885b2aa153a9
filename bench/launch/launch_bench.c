/* From starting the program to its finished title screen, and what a headless horde costs. */
#include "support/bench.h"

#include "shell/shell.h"
#include "view/devices.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    HEIGHT = 720,
    LAUNCHES = 3,
    HORDE_TICKS = 10 * SW_TICK_RATE,
};

/* The argument with which this program starts itself again, so that loading libraries counts. */
#define TITLE_ONLY "--title-only"

typedef struct horde {
    const bench *run;
    int size;
} horde;

static sw_app *open_game(sw_arena *arena, const char **words, int count)
{
    sw_error error = {0};
    sw_app *app = sw_app_create(arena, scrapstorm_game(), (sw_texts){words, count}, true, &error);
    if (!app) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return app;
}

static void show_title(void)
{
    const char *words[] = {"--size=1280x720", "--quality=low"};
    sw_view *view = sw_app_view(open_game(sw_arena_create(NULL), words, SW_COUNT(words)));
    sw_view_update(view, 0);
    sw_view_draw(view);
    sw_platform_present(view->platform);
    sw_gfx_finish(view->gfx);
}

static bool launch(const void *cache_disabled)
{
    setenv("MESA_SHADER_CACHE_DISABLE", cache_disabled, 1);
    execl("/proc/self/exe", "launch_bench", TITLE_ONLY, NULL);
    return false;
}

static bool time_launches(const bench *run, bool cold)
{
    bench_result result = {HEIGHT, cold ? "title, cold cache" : "title, warm cache"};
    /* Of the warm ones, the first fills the cache. */
    for (int i = 0; i < (cold ? 1 : 1 + LAUNCHES); i++) {
        double start = bench_wall_ms();
        if (!bench_apart(launch, cold ? "true" : "false")) {
            return false;
        }
        bench_keep_least(&result.ours_ms, bench_wall_ms() - start);
    }
    bench_report(run, &result);
    return true;
}

/* All that `scrapstorm arena --horde N --bot --headless --record F` does in a tick. */
static bool time_horde(const void *context)
{
    const horde *work = context;
    sw_arena *arena = sw_arena_create(NULL);
    const char *words[] = {
        "arena",
        sw_arena_format(arena, "--horde=%d", work->size),
        "--bot",
        "--headless",
        "--seed=1",
        sw_arena_format(arena, "--record=%s/horde.replay", sw_file_program_folder(arena))};
    sw_play *play = sw_app_run(open_game(arena, words, SW_COUNT(words)));
    double start = bench_cpu_ms();
    double wall_start = bench_wall_ms();
    sw_play_skip(play, HORDE_TICKS);
    double ticks = sw_sim_ticks(sw_play_sim(play));
    bench_result result = {work->size, "headless horde", (bench_wall_ms() - wall_start) / ticks,
                           .extras = {{"cpu_ms", (bench_cpu_ms() - start) / ticks},
                                      {"peak_mb", bench_peak_megabytes()}}};
    bench_report(work->run, &result);
    sw_arena_destroy(arena);
    return true;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], TITLE_ONLY) == 0) {
        show_title();
        return 0;
    }
    bench run = bench_begin("launch", argc, argv);
    bench_leave_home();
    bool done = time_launches(&run, false) && time_launches(&run, true) &&
                bench_apart(time_horde, &(horde){&run, 10000}) &&
                bench_apart(time_horde, &(horde){&run, 100000});
    return done ? 0 : 1;
}
