/* What every benchmark shares: its options, clocks and way of reporting. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <swarf/base.h>

SW_BEGIN

typedef struct bench {
    const char *name;
    bool json;
} bench;

/* One comparison. */
typedef struct bench_result {
    int size;
    const char *variant; /* such as "2 threads"; may be NULL */
    double ours_ms;
    const char *peer; /* NULL where there is none */
    double peer_ms;
    struct {
        const char *name;
        double value;
    } extras[8]; /* further figures, up to the first with no name */
} bench_result;

/* Reads the command line. Exits if that is wrong. */
bench bench_begin(const char *name, int argc, char **argv);

/* Returns the processor time of all this process's threads so far. Other programs hardly change
 * it, so prefer it for work on one thread. */
double bench_cpu_ms(void);

/* Returns the time on a steady clock. */
double bench_wall_ms(void);

/* Keeps in `*least`, which starts at zero, the least of the times that it is given. Noise only
 * ever adds, so for work that repeats exactly that is the best estimate. */
void bench_keep_least(double *least, double ms);

/* Returns the mean of some times. */
double bench_mean(const double *ms, int count);

/* Returns the greatest of some times. */
double bench_worst(const double *ms, int count);

/* Returns the mean of the slowest hundredth of some times, which it sorts. */
double bench_worst_percent(double *ms, int count);

/* Returns the most memory that this process has held, in megabytes. */
double bench_peak_megabytes(void);

/* Gives the game settings and saves of its own, beside the program, and leaves the user's alone. */
void bench_leave_home(void);

/* Calls `work` in a new process, which has its own peak of memory and its own graphics driver.
 * Returns whether that returned true. */
bool bench_apart(bool (*work)(const void *context), const void *context);

/* Prints a comparison. Names must need no escaping in JSON. */
void bench_report(const bench *run, const bench_result *result);

SW_END

#endif
