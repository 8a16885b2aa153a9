/* Threads, for the three things that the engine does with them. A browser has none, and each of
 * these says what happens then. */
#ifndef SWARF_OS_THREADS_H
#define SWARF_OS_THREADS_H

#include <swarf/base.h>

SW_BEGIN

typedef struct sw_thread sw_thread;
typedef struct sw_repeater sw_repeater;
typedef struct sw_workers sw_workers;

/* Calls `work` on a new thread. With none to be had it calls it at once, and returns NULL. */
sw_thread *sw_thread_start(void *(*work)(void *context), void *context);

/* Waits for the work to end. NULL is harmless. */
void sw_thread_join(sw_thread *thread);

/* Lets the work end in its own time. NULL is harmless. */
void sw_thread_detach(sw_thread *thread);

/* Has a thread call `work` after each `seconds`. Returns NULL if there is none to be had. */
sw_repeater *sw_repeater_start(double seconds, void (*work)(void *context), void *context);

/* No call is under way or begins between these two. NULL is harmless. */
void sw_repeater_hold(sw_repeater *repeater);
void sw_repeater_release(sw_repeater *repeater);

/* Ends a repeater, after any call that is under way. NULL is harmless. */
void sw_repeater_stop(void *resource);

/* Starts `threads` - 1 threads that share out numbered tasks, or as many as the system allows. */
sw_workers *sw_workers_start(int threads);

/* Calls `task` once for each number below `count`, on any thread, this one included, and returns
 * when all are done. */
void sw_workers_run(sw_workers *workers, int count, void (*task)(void *context, int number),
                    void *context);

/* Ends the workers. Like sw_repeater_stop, it suits sw_arena_defer. */
void sw_workers_stop(void *resource);

SW_END

#endif
