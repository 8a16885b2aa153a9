/* All that a program needs to be seen and heard, made together and shared by its scenes. A frame is
 *
 *   sw_view_update(view, seconds);
 *   sw_view_draw(view);
 *   sw_platform_present(view->platform);
 *
 * The view answers the actions debug, screenshot, cubemap and fullscreen, and reloads content. */
#ifndef SWARF_VIEW_H
#define SWARF_VIEW_H

#include <swarf/audio.h>
#include <swarf/file.h>
#include <swarf/input.h>
#include <swarf/platform.h>
#include <swarf/render.h>
#include <swarf/scene.h>
#include <swarf/ui.h>
#include <swarf/words.h>

SW_BEGIN

/* A longer frame counts as this many seconds, so that a stall is never caught up on. */
#define SW_LONGEST_FRAME 0.1f

enum {
    SW_QUALITY_AUTOMATIC = -1,
    SW_MAX_SETTINGS = 16
};

/* What a settings screen changes. Start from sw_preferences_default; a factor starts at 1. */
typedef struct sw_preferences {
    int width, height; /* of the window, in the desktop's units; 1280 by 720 */
    bool fullscreen;
    bool vsync;                       /* on */
    int frame_limit;                  /* frames a second; zero means the display's rate */
    int quality;                      /* an sw_quality, or SW_QUALITY_AUTOMATIC as at first */
    float field_of_view;              /* a factor on each mode's own */
    float volumes[SW_BUS_MASTER + 1]; /* by sw_bus, 0 to 1 as a slider shows them */
    float mouse_sensitivity, stick_sensitivity; /* factors */
    bool invert_mouse, invert_stick;            /* up and down */
    float move_dead_zone, look_dead_zone;       /* 0.2 */
    float aim_assist;                           /* 0 to 1; for pads only */
    float rumble, shake, flash;                 /* 0 to 1 */
    bool head_bob, subtitles;                   /* on */
    float text_size, game_speed;                /* factors */
    float game[SW_MAX_SETTINGS];                /* the values of sw_game.settings */
    char language[16]; /* a code such as "de"; empty, as at first, for the system's */
} sw_preferences;

typedef struct sw_view_desc {
    sw_content *content;
    const char *name; /* of the program: F12 saves to screenshots/ in its data folder */
    const char *title;
    const sw_preferences *preferences; /* NULL for the defaults */
    /* These three and `language` override the preferences until the player changes those. */
    int width, height;
    const sw_quality *quality;
    bool offscreen; /* no window, even if there is a display. An offscreen view is silent. */
    const char *language;
} sw_view_desc;

/* Only the engine makes and changes one, so it can grow. */
typedef struct sw_view {
    sw_content *content;
    sw_platform *platform;
    sw_input *input;
    sw_gfx *gfx;
    sw_renderer *renderer;
    struct sw_vfx *vfx;
    sw_draw *draw;
    sw_ui *ui;
    sw_audio *audio;
    sw_scenes *scenes;
    sw_preferences preferences; /* as last set, and `fullscreen` as F11 left it */
    sw_quality quality;         /* the preset in use; an automatic one changes */
    int width, height;          /* of this frame, in pixels */
    float seconds;              /* that this frame really took */
    int revision;               /* goes up whenever content has changed on disk */
    bool debug;                 /* F3 */
    sw_texts languages;         /* the codes of those that the content has, "en" first */
    const char *language;       /* the one of them that is in use */
} sw_view;

/* Returns the preferences of a first start. */
sw_preferences sw_preferences_default(void);

/* Opens the window and the devices. Returns NULL without OpenGL 3.3 or with broken content. */
sw_view *sw_view_create(sw_arena *arena, const sw_view_desc *desc, sw_error *error);

/* Applies preferences at once. */
void sw_view_set_preferences(sw_view *view, const sw_preferences *preferences);

/* Takes in input and updates the scenes and the audio. When the stack changes, the mouse is freed
 * and input is flushed. */
void sw_view_update(sw_view *view, float seconds);

/* Draws the scenes, and notices over them. */
void sw_view_draw(sw_view *view);

/* Saves what has been drawn and not yet presented as a PNG file. */
bool sw_view_screenshot(sw_view *view, const char *path, sw_error *error);

/* Returns this frame's pointer and menu actions, for a canvas. */
sw_ui_input sw_view_menu_input(const sw_view *view);

/* Writes words (see words.h) in the player's language, for sw_draw_text, and returns `out`. What a
 * canvas or a notice shows is translated without this. */
const char *sw_view_translate(const sw_view *view, const char *words, char *out, size_t size);

/* Shows a line for a few seconds. The text is copied. */
void sw_view_notify(sw_view *view, const char *text);

/* Does so with an error's message, if it has one, and warns of it too. */
void sw_view_warn(sw_view *view, const sw_error *error);

/* Warns of broken content, and shows the message until content changes again. */
void sw_view_complain(sw_view *view, const sw_error *error);

SW_END

#endif
