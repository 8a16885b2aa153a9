/* The window with its OpenGL 3.3 context, and the clock. One at a time, on the main thread.
 *
 * On a dense display one of the desktop's units is more than one pixel. Only the size that a window
 * is given is in those units; all else counts the framebuffer's pixels. */
#ifndef SWARF_PLATFORM_H
#define SWARF_PLATFORM_H

#include <swarf/image.h>

SW_BEGIN

typedef struct sw_platform sw_platform;
typedef struct sw_input sw_input;

/* The longest side of a window, in pixels. */
enum {
    SW_MAX_WINDOW_SIDE = 8192
};

typedef struct sw_platform_desc {
    const char *title;
    int width, height; /* in the desktop's units; zero means 1280 by 720 */
    bool fullscreen;
    bool offscreen;       /* show nothing even if there is a display */
    const sw_image *icon; /* for the title bar and the task switcher, or NULL; copied */
} sw_platform_desc;

/* The window as the last poll left it. */
typedef struct sw_window {
    int width, height; /* of the framebuffer, in pixels; at least 1 */
    int refresh_rate;  /* of its display, in hertz */
    bool offscreen;    /* nobody sees it, and its size is fixed */
    bool fullscreen;
    bool minimized;
    bool closing; /* the user has asked to close it */
    float rest;   /* seconds that the frame limiter last slept */
} sw_window;

/* Opens a window, or an offscreen one if there is no display, and makes its context current. The
 * framebuffer has depth and stencil. Returns NULL if the display that is named does not work, or
 * on a machine without OpenGL 3.3. */
sw_platform *sw_platform_create(sw_arena *arena, const sw_platform_desc *desc, sw_error *error);

/* Begins a frame that comes `seconds` after the last: takes in window and input events. */
void sw_platform_poll(sw_platform *platform, float seconds);

/* Shows what has been drawn. */
void sw_platform_present(sw_platform *platform);

/* Describes the window. */
sw_window sw_platform_window(const sw_platform *platform);

/* Returns the window's keyboard, mouse and pads. */
sw_input *sw_platform_input(const sw_platform *platform);

/* Returns whether the window is a web page. That sets its own size and always waits for the
 * display, and the player can get at a file only by downloading it. */
bool sw_platform_is_browser(void);

/* In a browser, hands a copy of a file to the player. Elsewhere it does nothing. */
void sw_platform_download(const char *path);

/* Puts text on the clipboard. */
void sw_platform_copy(const char *text);

/* Returns seconds on a clock that never goes back. It needs no window. */
double sw_platform_seconds(void);

SW_END

#endif
