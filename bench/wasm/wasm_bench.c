/* The whole headless game as wasm under Node, which has Chromium's compiler, beside the native one.
 * Each plays the same run to two lengths, so that starting and loading cancel out. */
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "asset/cooked.h"
#include "support/bench.h"

enum {
    TRIES = 3
};

typedef struct work {
    const char *variant;
    const char *mode, *option;
    int early, late; /* ticks */
    bool one_core;
} work;

static const work works[] = {
    {"arena", "arena", "--start=1", 600, 7200},
    {"rush", "rush", "--start=1", 600, 14400},
    {"dungeon", "dungeon", "--start=1", 600, 24000},
    {"brawl", "brawl", "--start=1", 600, 7200},
    {"breach", "breach", "--start=1", 300, 3600},
    {"horde of 10,000, 1 core", "arena", "--horde=10000", 120, 720, true},
    {"horde of 10,000", "arena", "--horde=10000", 120, 720},
    {"horde of 100,000, 1 core", "arena", "--horde=100000", 60, 180, true},
    {"horde of 100,000", "arena", "--horde=100000", 60, 180},
};

static const char *run(sw_arena *arena, const char *const *arguments)
{
    sw_error error = {0};
    sw_os_result result;
    if (!sw_process_run(arena, arguments, &result, &error) || result.status != 0) {
        fprintf(stderr, "%s%s\n", error.message, result.messages);
        exit(1);
    }
    return result.output;
}

/* Returns the time of a tick, and the report of the longer run. */
static double time_tick(sw_arena *arena, const char *host, const char *program, const work *job,
                        const char **report)
{
    double least[2] = {0};
    for (int i = 0; i < 2 * TRIES; i++) {
        const char *ticks = sw_arena_format(arena, "--ticks=%d", i % 2 ? job->late : job->early);
        const char *arguments[] = {host,       program,      job->mode,  job->option, "--bot",
                                   "--seed=2", "--headless", "--report", ticks,       NULL};
        double start = bench_wall_ms();
        *report = run(arena, arguments + !host);
        bench_keep_least(&least[i % 2], bench_wall_ms() - start);
    }
    long played = strtol(strstr(*report, "\"ticks\": ") + strlen("\"ticks\": "), NULL, 10);
    return (least[1] - least[0]) / (double)(played - job->early);
}

int main(int argc, char **argv)
{
    bench self = bench_begin("wasm", argc, argv);
    sw_arena *arena = sw_arena_create(NULL);
    const char *bin = sw_file_program_folder(arena);
    const char *folder = sw_arena_format(arena, "%s/../exports/node", bin);
    run(arena, (const char *[]){sw_arena_format(arena, "%s/swarf", bin), "export", "web", "--node",
                                BENCH_SOURCE, "-o", folder, NULL});
    cpu_set_t all;
    cpu_set_t one = {0};
    sched_getaffinity(0, sizeof all, &all);
    CPU_SET(sched_getcpu(), &one);
    for (const work *job = works; job < works + SW_COUNT(works); job++) {
        const char *reports[2];
        sched_setaffinity(0, sizeof all, &all);
        double ours = time_tick(arena, "node", sw_arena_format(arena, "%s/scrapstorm.cjs", folder),
                                job, &reports[0]);
        sched_setaffinity(0, sizeof all, job->one_core ? &one : &all);
        double peer =
            time_tick(arena, NULL, sw_arena_format(arena, "%s/scrapstorm", bin), job, &reports[1]);
        if (strcmp(reports[0], reports[1]) != 0) {
            fprintf(stderr, "the runs differ:\n%s\n%s\n", reports[0], reports[1]);
            return 1;
        }
        bench_report(&self, &(bench_result){job->late, job->variant, ours, "native", peer});
    }
    sw_arena_destroy(arena);
    return 0;
}
