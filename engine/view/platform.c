#include <swarf/platform.h>

#include <stdlib.h>
#include <string.h>

#include <SDL.h>

#include "os/page.h"
#include "view/devices.h"
#include "view/input/input.h"

#define OFFSCREEN "offscreen"

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    DEFAULT_REFRESH_RATE = 60
};

struct sw_platform {
    SDL_Window *handle;
    SDL_GLContext context;
    sw_input *input;
    sw_window window;
    double next_frame; /* when the limiter lets the next frame begin */
};

static void release(void *resource)
{
    sw_platform *platform = resource;
    /* Mesa never frees what its globals hold, so each time SDL unloaded it a little would be lost,
     * and the next window would have to load it all again. */
    sw_os_keep_libraries();
    if (platform->context) {
        SDL_GL_DeleteContext(platform->context);
    }
    if (platform->handle) {
        SDL_DestroyWindow(platform->handle);
    }
    SDL_Quit();
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && value[0];
}

/* Returns the drivers that the environment asks for. Left to itself SDL would also try others,
 * which complain on standard error, and at last fall back on "offscreen" without a word. */
static const char *wanted_drivers(void)
{
    if (is_set("SDL_VIDEODRIVER")) {
        return getenv("SDL_VIDEODRIVER");
    }
    if (is_set("DISPLAY")) {
        return is_set("WAYLAND_DISPLAY") ? "x11,wayland" : "x11";
    }
    return is_set("WAYLAND_DISPLAY") ? "wayland" : OFFSCREEN;
}

bool sw_platform_has_display(void)
{
    return !SW_OS_LINUX || SDL_strcasecmp(wanted_drivers(), OFFSCREEN) != 0;
}

void sw_platform_locales(char *out, size_t size)
{
    SDL_Locale *locales = SDL_GetPreferredLocales();
    out[0] = 0;
    for (const SDL_Locale *at = locales; at && at->language; at++) {
        size_t used = strlen(out);
        SDL_snprintf(out + used, size - used, "%s_%s:", at->language,
                     at->country ? at->country : "");
    }
    SDL_free(locales);
}

static bool start_video(bool offscreen, sw_error *error)
{
    static const char *const variables[] = {"SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"};
    /* The application decides what a signal means, and the keyboard is for playing. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    /* SDL would have the compositor turned off for the whole desktop, even for a small window. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SW_OS_LINUX) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, offscreen ? OFFSCREEN : wanted_drivers(),
                                SDL_HINT_OVERRIDE);
    }
    /* On Windows, sizes are then in the desktop's units, as elsewhere. */
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) {
        return true;
    }
    sw_error cause = {0};
    sw_error_set(&cause, "%s", SDL_GetError());
    for (int i = 0; i < SW_COUNT(variables) && !offscreen; i++) {
        if (is_set(variables[i])) {
            sw_error_set(&cause, "%s; %s is \"%s\"", cause.message, variables[i],
                         getenv(variables[i]));
        }
    }
    return sw_error_set(error, "cannot start the video system: %s", cause.message);
}

static bool open_window(sw_platform *platform, const sw_platform_desc *desc)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, SW_OS_WEB ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        SW_OS_WEB ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    /* Only Linux has a driver that needs no display. Elsewhere a hidden window stands in. */
    if (platform->window.offscreen) {
        flags |= SW_OS_LINUX ? 0 : SDL_WINDOW_HIDDEN;
    } else if (desc->fullscreen && !SW_OS_WEB) {
        flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    }
    int width = sw_int_clamp(sw_int_or(desc->width, DEFAULT_WIDTH), 1, SW_MAX_WINDOW_SIDE);
    int height = sw_int_clamp(sw_int_or(desc->height, DEFAULT_HEIGHT), 1, SW_MAX_WINDOW_SIDE);
    platform->handle = SDL_CreateWindow(desc->title ? desc->title : "Swarf", SDL_WINDOWPOS_CENTERED,
                                        SDL_WINDOWPOS_CENTERED, width, height, flags);
    platform->context = platform->handle ? SDL_GL_CreateContext(platform->handle) : NULL;
    return platform->context != NULL;
}

static void set_icon(sw_platform *platform, const sw_image *icon)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        icon->pixels, icon->width, icon->height, 32, 4 * icon->width, SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(platform->handle, surface);
    SDL_FreeSurface(surface);
}

static void measure(sw_platform *platform)
{
    sw_window *window = &platform->window;
    SDL_GL_GetDrawableSize(platform->handle, &window->width, &window->height);
    window->width = sw_int_max(window->width, 1);
    window->height = sw_int_max(window->height, 1);
    Uint32 flags = SDL_GetWindowFlags(platform->handle);
    window->fullscreen = (flags & SDL_WINDOW_FULLSCREEN) || sw_page_is_fullscreen();
    window->minimized = (flags & SDL_WINDOW_MINIMIZED) || sw_page_is_hidden();
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(platform->handle), &mode);
    window->refresh_rate = sw_int_or(mode.refresh_rate, DEFAULT_REFRESH_RATE);
}

sw_platform *sw_platform_create(sw_arena *arena, const sw_platform_desc *desc, sw_error *error)
{
    sw_platform *platform = SW_NEW(arena, sw_platform);
    sw_arena_defer(arena, release, platform);
    if (!start_video(desc->offscreen, error)) {
        return NULL;
    }
    platform->window.offscreen =
        desc->offscreen || strcmp(SDL_GetCurrentVideoDriver(), OFFSCREEN) == 0;
    if (!open_window(platform, desc)) {
        sw_error_set(error,
                     "OpenGL 3.3 is needed and could not be started (%s); update the graphics "
                     "driver, or install Mesa to draw without one",
                     SDL_GetError());
        return NULL;
    }
    if (platform->window.offscreen) {
        /* An offscreen window never has focus, and pads would be ignored. */
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    } else if (desc->icon) {
        set_icon(platform, desc->icon);
    }
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        sw_error_warn("pads will not work: %s", SDL_GetError());
    }
    SDL_StopTextInput();
    sw_platform_set_vsync(platform, true);
    platform->input = sw_input_create(arena, platform->handle);
    measure(platform);
    return platform;
}

void sw_platform_poll(sw_platform *platform, float seconds)
{
    sw_input_begin_frame(platform->input, seconds);
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) {
            platform->window.closing = true;
        } else if (event.type == SDL_WINDOWEVENT) {
            measure(platform);
        }
        sw_input_handle(platform->input, &event);
    }
    /* A page can fill the display and keep its size. */
    if (SW_OS_WEB) {
        measure(platform);
    }
}

void sw_platform_present(sw_platform *platform)
{
    SDL_GL_SwapWindow(platform->handle);
}

void sw_platform_limit(sw_platform *platform, int rate)
{
    /* A page may not sleep, so it lets refreshes of the display pass. */
    if (SW_OS_WEB) {
        sw_page_limit(rate);
        return;
    }
    double now = sw_platform_seconds();
    double period = 1.0 / sw_int_max(rate, 1);
    double wait = fmin(platform->next_frame - now, period);
    if (wait > 0) {
        sw_os_sleep(wait);
    }
    platform->window.rest = (float)fmax(wait, 0);
    /* Counting from the deadline cancels oversleeping; a late frame earns no hurried ones. */
    platform->next_frame = now + fmax(wait, 0) + period;
}

sw_window sw_platform_window(const sw_platform *platform)
{
    return platform->window;
}

sw_input *sw_platform_input(const sw_platform *platform)
{
    return platform->input;
}

void sw_platform_resize(sw_platform *platform, int width, int height)
{
    /* An offscreen framebuffer would not grow with its window, and a canvas fills its page. */
    if (!platform->window.offscreen && !SW_OS_WEB) {
        SDL_SetWindowSize(platform->handle, sw_int_clamp(width, 1, SW_MAX_WINDOW_SIDE),
                          sw_int_clamp(height, 1, SW_MAX_WINDOW_SIDE));
        measure(platform);
    }
}

sw_rect sw_platform_place(const sw_platform *platform)
{
    int x, y, width, height;
    SDL_GetWindowPosition(platform->handle, &x, &y);
    SDL_GetWindowSize(platform->handle, &width, &height);
    return (sw_rect){(float)x, (float)y, (float)width, (float)height};
}

void sw_platform_move(sw_platform *platform, sw_rect place)
{
    if (!platform->window.fullscreen) {
        sw_platform_resize(platform, (int)place.width, (int)place.height);
        SDL_SetWindowPosition(platform->handle, (int)place.x, (int)place.y);
    }
}

void sw_platform_set_fullscreen(sw_platform *platform, bool fullscreen)
{
    if (SW_OS_WEB) {
        sw_page_set_fullscreen(fullscreen);
    } else if (!platform->window.offscreen) {
        SDL_SetWindowFullscreen(platform->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
        measure(platform);
    }
}

void sw_platform_set_vsync(sw_platform *platform, bool vsync)
{
    /* A browser always waits. */
    if (SW_OS_WEB) {
        return;
    }
    SDL_GL_MakeCurrent(platform->handle, platform->context);
    /* The adaptive interval, -1, would show a late frame at once, which tears. */
    SDL_GL_SetSwapInterval(vsync ? 1 : 0);
}

bool sw_platform_is_browser(void)
{
    return SW_OS_WEB;
}

void sw_platform_download(const char *path)
{
    sw_page_download(path);
}

void sw_platform_copy(const char *text)
{
    sw_page_copy(text);
    SDL_SetClipboardText(text);
}

double sw_platform_seconds(void)
{
    return sw_os_seconds();
}
