/* What a browser does in its own way. */
#include "os/os.h"

#if SW_OS_WEB

#include <errno.h>
#include <stdlib.h>

#include <emscripten.h>

typedef struct loop {
    bool (*frame)(void *context);
    int (*end)(void *context);
    void *context;
} loop;

/* The program is no file here. Its content lies in /share. */
bool sw_os_program(char path[SW_OS_PATH])
{
    return snprintf(path, SW_OS_PATH, "/game") > 0;
}

void sw_os_alert(const char *title, const char *message)
{
    (void)title;
    (void)message;
}

static void run_frame(void *context)
{
    const loop *self = context;
    if (!self->frame(self->context)) {
        emscripten_cancel_main_loop();
        exit(self->end(self->context));
    }
}

/* Emscripten leaves by an exception that keeps the stack as it is. */
int sw_os_loop(bool (*frame)(void *context), int (*end)(void *context), void *context)
{
    emscripten_set_main_loop_arg(run_frame, &(loop){frame, end, context}, 0, true);
    return 0;
}

void sw_os_keep_libraries(void)
{
}

int sw_os_processors(void)
{
    return 1;
}

bool sw_os_run(const char *const *arguments, sw_os_result *out)
{
    (void)arguments;
    *out = (sw_os_result){0};
    errno = ENOSYS;
    return false;
}

#endif
