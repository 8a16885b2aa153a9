#include "os/threads.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    NANOSECONDS = 1000000000
};

static void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory) {
        abort();
    }
    return memory;
}

struct sw_thread {
    pthread_t id;
};

sw_thread *sw_thread_start(void *(*work)(void *context), void *context)
{
    sw_thread *thread = allocate(sizeof *thread);
    if (pthread_create(&thread->id, NULL, work, context) == 0) {
        return thread;
    }
    free(thread);
    work(context);
    return NULL;
}

void sw_thread_join(sw_thread *thread)
{
    if (thread) {
        pthread_join(thread->id, NULL);
        free(thread);
    }
}

void sw_thread_detach(sw_thread *thread)
{
    if (thread) {
        pthread_detach(thread->id);
        free(thread);
    }
}

struct sw_repeater {
    void (*work)(void *context);
    void *context;
    int64_t pause; /* nanoseconds */
    clockid_t clock;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    bool stopping;
};

/* Returns false when it is time to stop. */
static bool rest(sw_repeater *self)
{
    struct timespec until;
    clock_gettime(self->clock, &until);
    int64_t nanoseconds = until.tv_nsec + self->pause;
    until = (struct timespec){until.tv_sec + nanoseconds / NANOSECONDS,
                              (long)(nanoseconds % NANOSECONDS)};
    pthread_mutex_lock(&self->lock);
    if (!self->stopping) {
        pthread_cond_timedwait(&self->wake, &self->lock, &until);
    }
    bool going = !self->stopping;
    pthread_mutex_unlock(&self->lock);
    return going;
}

static void *repeat(void *context)
{
    sw_repeater *self = context;
    while (rest(self)) {
        sw_repeater_hold(self);
        self->work(self->context);
        sw_repeater_release(self);
    }
    return NULL;
}

void sw_repeater_hold(sw_repeater *repeater)
{
    if (repeater) {
        pthread_mutex_lock(&repeater->lock);
    }
}

void sw_repeater_release(sw_repeater *repeater)
{
    if (repeater) {
        pthread_mutex_unlock(&repeater->lock);
    }
}

static void free_repeater(sw_repeater *self)
{
    pthread_cond_destroy(&self->wake);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

sw_repeater *sw_repeater_start(double seconds, void (*work)(void *context), void *context)
{
    sw_repeater *self = allocate(sizeof *self);
    *self = (sw_repeater){work, context, (int64_t)(seconds * NANOSECONDS)};
    pthread_condattr_t waiting;
    pthread_condattr_init(&waiting);
    /* MinGW waits only by the date's clock, which can be set back. */
    self->clock = pthread_condattr_setclock(&waiting, CLOCK_MONOTONIC) == 0 ? CLOCK_MONOTONIC
                                                                            : CLOCK_REALTIME;
    pthread_cond_init(&self->wake, &waiting);
    pthread_condattr_destroy(&waiting);
    pthread_mutex_init(&self->lock, NULL);
    if (pthread_create(&self->thread, NULL, repeat, self) != 0) {
        free_repeater(self);
        return NULL;
    }
    return self;
}

void sw_repeater_stop(void *resource)
{
    sw_repeater *self = resource;
    if (self) {
        pthread_mutex_lock(&self->lock);
        self->stopping = true;
        pthread_cond_signal(&self->wake);
        pthread_mutex_unlock(&self->lock);
        pthread_join(self->thread, NULL);
        free_repeater(self);
    }
}

struct sw_workers {
    pthread_mutex_t lock; /* over all above `thread_count` */
    pthread_cond_t begun, finished;
    void (*task)(void *context, int number);
    void *context;
    int count, taken, done;
    bool ending;
    int thread_count;
    pthread_t threads[];
};

/* Runs tasks until none is left to take. The lock is held on entry and on return. */
static void take_tasks(sw_workers *workers)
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
    for (take_tasks(workers); !workers->ending; take_tasks(workers)) {
        pthread_cond_wait(&workers->begun, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

void sw_workers_stop(void *resource)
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
    free(workers);
}

sw_workers *sw_workers_start(int threads)
{
    sw_workers *workers = allocate(sizeof *workers + (size_t)threads * sizeof(pthread_t));
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->begun, NULL);
    pthread_cond_init(&workers->finished, NULL);
    while (workers->thread_count < threads - 1 &&
           pthread_create(&workers->threads[workers->thread_count], NULL, serve, workers) == 0) {
        workers->thread_count++;
    }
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
    take_tasks(workers);
    while (workers->done < count) {
        pthread_cond_wait(&workers->finished, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
}
