/* What a browser does in its own way. */
#include "os/os.h"

#if SW_OS_WEB

#include <emscripten.h>

#include "os/page.h"

typedef struct loop {
    bool (*frame)(void *context);
    int (*end)(void *context);
    void *context;
} loop;

/* The page can reach nothing else. */
static loop running;

/* The program is no file here. Its content lies in /share. */
bool sw_os_program(char path[SW_OS_PATH])
{
    return snprintf(path, SW_OS_PATH, "/game") > 0;
}

/* clang-format off */
EM_JS_DEPS(packs, "$UTF8ToString")
EM_JS(bool, sw_os_ask_for_pack, (const char *mode), {
    return Module.hasPack?.(UTF8ToString(mode)) ?? true;
})
/* clang-format on */

bool sw_os_has_pack(const char *mode)
{
    return sw_os_ask_for_pack(mode);
}

void sw_os_alert(const char *title, const char *message)
{
    (void)title;
    sw_page_fail(message);
}

/* The page calls this too: when it is closed, or loses its graphics. */
EMSCRIPTEN_KEEPALIVE void sw_os_end_loop(void);

void sw_os_end_loop(void)
{
    loop ended = running;
    running = (loop){0};
    if (ended.end) {
        emscripten_cancel_main_loop();
        ended.end(ended.context);
        sw_page_end();
    }
}

/* A hidden page gets no frames, so it asks for one more, in which the game pauses. */
EMSCRIPTEN_KEEPALIVE void sw_os_play_frame(void);

void sw_os_play_frame(void)
{
    if (running.frame && !running.frame(running.context)) {
        sw_os_end_loop();
    }
}

static void run_frame(void)
{
    if (sw_page_begin_frame()) {
        sw_os_play_frame();
    }
}

/* Emscripten leaves by an exception that keeps the stack as it is. */
int sw_os_loop(bool (*frame)(void *context), int (*end)(void *context), void *context)
{
    running = (loop){frame, end, context};
    emscripten_set_main_loop(run_frame, 0, true);
    return 0;
}

void sw_os_keep_libraries(void)
{
}

int sw_os_processors(void)
{
    return 1;
}

#endif
