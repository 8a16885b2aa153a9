#include "support/bench.h"

#include <swarf/file.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

bench bench_begin(const char *name, int argc, char **argv)
{
    bool json = argc == 2 && strcmp(argv[1], "--json") == 0;
    if (argc > 1 && !json) {
        fprintf(stderr, "usage: %s_bench [--json]\n", name);
        exit(2);
    }
    return (bench){name, json};
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double bench_cpu_ms(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_wall_ms(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

void bench_keep_least(double *least, double ms)
{
    *least = *least > 0 ? fmin(*least, ms) : ms;
}

double bench_mean(const double *ms, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += ms[i];
    }
    return sum / count;
}

double bench_worst(const double *ms, int count)
{
    double worst = 0;
    for (int i = 0; i < count; i++) {
        worst = fmax(worst, ms[i]);
    }
    return worst;
}

static int slowest_first(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first < second) - (first > second);
}

double bench_worst_percent(double *ms, int count)
{
    qsort(ms, (size_t)count, sizeof *ms, slowest_first);
    return bench_mean(ms, (count + 99) / 100);
}

double bench_peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

void bench_leave_home(void)
{
    sw_arena *arena = sw_arena_create(NULL);
    const char *home = sw_arena_format(arena, "%s/../home", sw_file_program_folder(arena));
    setenv("XDG_CONFIG_HOME", home, 1);
    setenv("XDG_DATA_HOME", home, 1);
    setenv("XDG_CACHE_HOME", home, 1);
    sw_arena_destroy(arena);
}

bool bench_apart(bool (*work)(const void *context), const void *context)
{
    pid_t child = fork();
    if (child == 0) {
        exit(work(context) ? 0 : 1);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static void print_json(const bench *run, const bench_result *result)
{
    printf("{\"name\": \"%s\", \"size\": %d, \"ours_ms\": %.5g", run->name, result->size,
           result->ours_ms);
    if (result->peer) {
        printf(", \"peer\": \"%s\", \"peer_ms\": %.5g", result->peer, result->peer_ms);
    } else {
        printf(", \"peer\": null, \"peer_ms\": null");
    }
    if (result->variant) {
        printf(", \"variant\": \"%s\"", result->variant);
    }
    for (int i = 0; i < SW_COUNT(result->extras) && result->extras[i].name; i++) {
        printf(", \"%s\": %.5g", result->extras[i].name, result->extras[i].value);
    }
    printf("}\n");
}

static void print_text(const bench *run, const bench_result *result)
{
    printf("%-10s %7d  %-20s %9.3f ms", run->name, result->size,
           result->variant ? result->variant : "", result->ours_ms);
    if (result->peer) {
        printf("   %s %.3f ms, %.2f times ours", result->peer, result->peer_ms,
               result->peer_ms / result->ours_ms);
    }
    for (int i = 0; i < SW_COUNT(result->extras) && result->extras[i].name; i++) {
        printf("%s%s %.4g", i ? ", " : "\n                    ", result->extras[i].name,
               result->extras[i].value);
    }
    printf("\n");
}

void bench_report(const bench *run, const bench_result *result)
{
    (run->json ? print_json : print_text)(run, result);
    fflush(stdout);
}
