/* Updates that wait for the disk on a thread of their own. They work on a twin of the document,
 * and each begins by waiting for the one before, so nothing is shared and nothing is locked. */
#include "core/save/document.h"

#include <stdatomic.h>

#include "core/text.h"
#include "os/threads.h"

struct save_job {
    sw_arena *arena;
    save_job *earlier;
    sw_save twin;
    sw_save_edit *edit;
    void *context;
    sw_thread *thread;
    atomic_bool done;
    sw_error error;
};

/* Waits for a job and ends it. `heir` goes on from the document that it left. */
static bool inherit(sw_save *heir, save_job *job, sw_error *error)
{
    sw_thread_join(job->thread);
    json_decref(heir->root);
    heir->root = job->twin.root;
    heir->seen = job->twin.seen;
    bool saved = !job->error.message[0] || sw_error_set(error, "%s", job->error.message);
    sw_arena_destroy(job->arena);
    return saved;
}

static void *work(void *context)
{
    save_job *job = context;
    sw_arena *scratch = sw_arena_create(NULL);
    sw_decimal_use_point(scratch);
    if (job->earlier) {
        inherit(&job->twin, job->earlier, &job->error);
    }
    sw_save_commit(&job->twin, job->edit, job->context, &job->error);
    sw_arena_destroy(scratch);
    job->done = true;
    return NULL;
}

void sw_save_update_later(sw_save *save, sw_save_edit *edit, const void *context, size_t size)
{
    if (sw_save_is_suspended()) {
        return;
    }
    sw_arena *arena = sw_arena_create(NULL);
    save_job *job = SW_NEW(arena, save_job);
    job->arena = arena;
    job->earlier = save->job;
    job->twin = (sw_save){.arena = sw_arena_create(arena),
                          .desc = save->desc,
                          .path = save->path,
                          .root = save->job ? NULL : json_deep_copy(save->root),
                          .seen = save->seen,
                          .positions = sw_names_create(arena),
                          .patient = true};
    job->edit = edit;
    job->context = sw_arena_copy(arena, context, size);
    sw_save_apply(save, edit, sw_arena_copy(arena, context, size));
    save->job = job;
    job->thread = sw_thread_start(work, job);
}

bool sw_save_wait(sw_save *save, sw_error *error)
{
    save_job *job = save->job;
    save->job = NULL;
    return !job || inherit(save, job, error);
}

bool sw_save_poll(sw_save *save, sw_error *error)
{
    return !save->job || !save->job->done || sw_save_wait(save, error);
}
