#include "asset/background.h"

#include <pthread.h>
#include <time.h>

enum {
    NANOSECONDS = 1000000000
};

typedef struct repeater {
    void (*work)(void *context);
    void *context;
    int64_t pause; /* nanoseconds */
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    bool stopping;
} repeater;

/* Returns false when it is time to stop. */
static bool rest(repeater *self)
{
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    int64_t nanoseconds = until.tv_nsec + self->pause;
    until = (struct timespec){until.tv_sec + nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS};
    pthread_mutex_lock(&self->lock);
    if (!self->stopping) {
        pthread_cond_clockwait(&self->wake, &self->lock, CLOCK_MONOTONIC, &until);
    }
    bool going = !self->stopping;
    pthread_mutex_unlock(&self->lock);
    return going;
}

static void *repeat(void *context)
{
    repeater *self = context;
    while (rest(self)) {
        self->work(self->context);
    }
    return NULL;
}

static void stop(void *resource)
{
    repeater *self = resource;
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_signal(&self->wake);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
}

bool sw_background_repeat(sw_arena *arena, float seconds, void (*work)(void *context),
                          void *context)
{
    repeater *self = SW_NEW(arena, repeater);
    *self = (repeater){work, context, (int64_t)((double)seconds * NANOSECONDS),
                       .lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&self->thread, NULL, repeat, self) != 0) {
        return false;
    }
    sw_arena_defer(arena, stop, self);
    return true;
}
