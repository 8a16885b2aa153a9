/* The web page round a game that runs in a browser; export/web/page.js is the other end. Anywhere
 * else, Node included, there is no page: nothing happens, and every answer is no. */
#ifndef SWARF_OS_PAGE_H
#define SWARF_OS_PAGE_H

#include "os/os.h"

SW_BEGIN

bool sw_page_exists(void);

/* Returns whether a frame is to be played at this refresh of the display. */
bool sw_page_begin_frame(void);

/* Has no more than `rate` frames a second begin. */
void sw_page_limit(int rate);

/* Says that the game has ended. */
void sw_page_end(void);

/* Shows why the game cannot go on. */
void sw_page_fail(const char *message);

/* Shows a message for a while, over the game. */
void sw_page_tell(const char *message);

/* Says that an option in the page's address, such as "--record", was left out. */
void sw_page_ignore(const char *option);

/* A browser grants these two only just after a click or a key, and takes them back at Escape. */
void sw_page_lock_pointer(bool wanted);
void sw_page_set_fullscreen(bool wanted);

bool sw_page_is_fullscreen(void);

/* Returns whether this frame is played for a room's sake, in a tab that nobody can see. */
bool sw_page_is_hidden(void);

/* Returns whether sound can be heard, which it cannot before the first click or key. */
bool sw_page_is_audible(void);

/* Shakes the pad that was touched last. `strength` is from 0 to 1. */
void sw_page_rumble(float strength, float seconds);

/* Hands a copy of a file to the player. */
void sw_page_download(const char *path);

/* Finds a file that has been dropped on the page, once. */
bool sw_page_take_dropped(char path[SW_OS_PATH]);

/* Finds what has been typed or pasted since the last call. */
bool sw_page_take_typed(char text[SW_OS_PATH]);

/* Puts text on the clipboard. */
void sw_page_copy(const char *text);

/* Finds the page's own URL, with no query or fragment. */
bool sw_page_address(char url[SW_OS_PATH]);

/* Finds the name of the graphics device, which WebGL's GL_RENDERER keeps to itself. */
bool sw_page_renderer(char name[SW_OS_PATH]);

SW_END

#endif
