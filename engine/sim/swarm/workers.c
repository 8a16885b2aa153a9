#include "sim/swarm/workers.h"

#include <pthread.h>
#include <sched.h>

struct sw_workers {
    pthread_mutex_t lock; /* over all below `threads` */
    pthread_cond_t begun, finished;
    pthread_t *threads;
    int thread_count;
    void (*task)(void *context, int number);
    void *context;
    int count, taken, done;
    bool ending;
};

/* Runs tasks until none is left to take. The lock is held on entry and on return. */
static void work(sw_workers *workers)
{
    while (workers->taken < workers->count) {
        int number = workers->taken++;
        pthread_mutex_unlock(&workers->lock);
        workers->task(workers->context, number);
        pthread_mutex_lock(&workers->lock);
        if (++workers->done == workers->count) {
            pthread_cond_signal(&workers->finished);
        }
    }
}

static void *serve(void *argument)
{
    sw_workers *workers = argument;
    pthread_mutex_lock(&workers->lock);
    for (work(workers); !workers->ending; work(workers)) {
        pthread_cond_wait(&workers->begun, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

static void release(void *resource)
{
    sw_workers *workers = resource;
    pthread_mutex_lock(&workers->lock);
    workers->ending = true;
    pthread_cond_broadcast(&workers->begun);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->thread_count; i++) {
        pthread_join(workers->threads[i], NULL);
    }
    pthread_cond_destroy(&workers->begun);
    pthread_cond_destroy(&workers->finished);
    pthread_mutex_destroy(&workers->lock);
}

sw_workers *sw_workers_create(sw_arena *arena, int threads)
{
    sw_workers *workers = SW_NEW(arena, sw_workers);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->begun, NULL);
    pthread_cond_init(&workers->finished, NULL);
    workers->threads = SW_ARRAY(arena, pthread_t, threads);
    while (workers->thread_count < threads - 1 &&
           pthread_create(&workers->threads[workers->thread_count], NULL, serve, workers) == 0) {
        workers->thread_count++;
    }
    sw_arena_defer(arena, release, workers);
    return workers;
}

void sw_workers_run(sw_workers *workers, int count, void (*task)(void *context, int number),
                    void *context)
{
    pthread_mutex_lock(&workers->lock);
    workers->task = task;
    workers->context = context;
    workers->count = count;
    workers->taken = 0;
    workers->done = 0;
    if (count > 1) {
        pthread_cond_broadcast(&workers->begun);
    }
    /* The caller works too, so it never waits for a thread that a busy machine has not woken. */
    work(workers);
    while (workers->done < count) {
        pthread_cond_wait(&workers->finished, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
}

int sw_workers_available(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
