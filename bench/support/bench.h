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

/* Prints a comparison. Names must need no escaping in JSON. */
void bench_report(const bench *run, const bench_result *result);

SW_END

#endif
