#include "os/page.h"

#if SW_OS_WEB

#include <emscripten.h>

EM_JS_DEPS(page, "$UTF8ToString,$stringToUTF8")

/* Calls a method of Module.page, with the text if there is one, or else with the numbers. */
/* clang-format off */
EM_JS(bool, sw_page_call, (const char *method, const char *text, double a, double b, char *answer,
                           int room), {
    const result = Module.page?.[UTF8ToString(method)](...text ? [UTF8ToString(text)] : [a, b]);
    if (answer && result) {
        stringToUTF8(result, answer, room);
    }
    return Boolean(result);
})
/* clang-format on */

#else
#define sw_page_call(method, text, a, b, answer, room) \
    ((void)(method), (void)(text), (void)(a), (void)(b), (void)(answer), false)
#endif

static bool call(const char *method, double a, double b)
{
    return sw_page_call(method, NULL, a, b, NULL, 0);
}

static bool send_text(const char *method, const char *text)
{
    return sw_page_call(method, text, 0, 0, NULL, 0);
}

static bool ask_text(const char *method, char answer[SW_OS_PATH])
{
    answer[0] = '\0';
    return sw_page_call(method, NULL, 0, 0, answer, SW_OS_PATH);
}

bool sw_page_exists(void)
{
    return call("exists", 0, 0);
}

bool sw_page_begin_frame(void)
{
    return call("beginFrame", 0, 0);
}

void sw_page_limit(int rate)
{
    call("limit", rate, 0);
}

void sw_page_end(void)
{
    call("end", 0, 0);
}

void sw_page_fail(const char *message)
{
    send_text("fail", message);
}

void sw_page_tell(const char *message)
{
    send_text("tell", message);
}

void sw_page_ignore(const char *option)
{
    send_text("ignore", option);
}

void sw_page_lock_pointer(bool wanted)
{
    call("lockPointer", wanted, 0);
}

void sw_page_set_fullscreen(bool wanted)
{
    call("setFullscreen", wanted, 0);
}

bool sw_page_is_fullscreen(void)
{
    return call("isFullscreen", 0, 0);
}

bool sw_page_is_hidden(void)
{
    return call("isHidden", 0, 0);
}

bool sw_page_is_audible(void)
{
    return call("isAudible", 0, 0);
}

void sw_page_rumble(float strength, float seconds)
{
    call("rumble", strength, seconds);
}

void sw_page_download(const char *path)
{
    send_text("download", path);
}

bool sw_page_take_dropped(char path[SW_OS_PATH])
{
    return ask_text("takeDropped", path);
}

bool sw_page_take_typed(char text[SW_OS_PATH])
{
    return ask_text("takeTyped", text);
}

void sw_page_copy(const char *text)
{
    send_text("copy", text);
}

bool sw_page_address(char url[SW_OS_PATH])
{
    return ask_text("address", url);
}

bool sw_page_renderer(char name[SW_OS_PATH])
{
    return ask_text("renderer", name);
}
