/* Threads that share out numbered tasks. */
#ifndef SWARF_SIM_SWARM_WORKERS_H
#define SWARF_SIM_SWARM_WORKERS_H

#include <swarf/arena.h>

typedef struct sw_workers sw_workers;

/* Starts `threads` - 1 threads, or as many as the system allows. They end with the arena. */
sw_workers *sw_workers_create(sw_arena *arena, int threads);

/* Calls `task` once for each number below `count`, on any thread, this one included, and returns
 * when all are done. */
void sw_workers_run(sw_workers *workers, int count, void (*task)(void *context, int number),
                    void *context);

/* Returns how many processors this process may use. */
int sw_workers_available(void);

#endif
