/* Keyboard, mouse and pads as named actions. Get one from sw_platform_input.
 *
 * A binding is a stable word, fit for a settings file; an action's are separated by spaces:
 *
 *   key:w  key:space  key:left_shift  key:f3    a key's position, by its name on a US keyboard
 *   mouse:left  right  middle  back  forward  wheel_up  wheel_down
 *   pad:south  east  west  north  select  start  up  down  left  right
 *   pad:left_bumper  left_trigger  left_click  left_up  left_down  left_left  left_right
 *                                               and the same seven that start with right_
 *
 * These actions always exist: menu_up, menu_down, menu_left, menu_right, menu_accept, menu_back,
 * menu_previous and menu_next (tabs); move_forward, move_back, move_left, move_right; look_up,
 * look_down, look_left, look_right; choose_1 to choose_3; pause, debug, screenshot, cubemap,
 * fullscreen; replay_pause, replay_back, replay_forward, replay_slower, replay_faster and
 * replay_camera; in a browser, replay_download. An action that was never defined is never pressed.
 */
#ifndef SWARF_INPUT_H
#define SWARF_INPUT_H

#include <swarf/error.h>
#include <swarf/math.h>

SW_BEGIN

typedef struct sw_input sw_input;

enum {
    SW_MAX_ACTIONS = 128,
    SW_MAX_BINDINGS = 6 /* of one action */
};

/* The numbers of single devices. A pad keeps its own while it is plugged in, and the next to be
 * plugged in gets that of the last to go. */
enum {
    SW_KEYBOARD = 1, /* with the mouse's buttons */
    SW_FIRST_PAD,
    SW_LAST_PAD = SW_FIRST_PAD + 7
};

typedef struct sw_action {
    const char *name;     /* "jump" */
    const char *title;    /* for a settings screen: "Jump" */
    const char *bindings; /* the defaults: "key:space pad:south" */
    uint32_t buttons;     /* the bits that it sets in a Command; see play.h */
    uint8_t choice;       /* if not zero, a press makes this the Command's choice */
} sw_action;

typedef enum sw_device {
    SW_DEVICE_KEYBOARD, /* with the mouse */
    SW_DEVICE_PAD,
} sw_device;

/* The mouse in this frame. A quick click is both pressed and released. */
typedef struct sw_pointer {
    sw_vec2 position; /* framebuffer pixels from the top left */
    sw_vec2 motion;   /* counts moved while captured, right and down; none are lost or rounded */
    float wheel;      /* notches away from the user */
    bool moved;       /* while free */
    bool down, pressed, released; /* the left button */
} sw_pointer;

/* A short text, returned by value. */
typedef struct sw_input_text {
    char text[192];
} sw_input_text;

/* ---- Actions ---- */

/* Adds actions; their strings must outlast the input. A name that exists keeps its bindings, so
 * modes can share an action. */
void sw_input_define(sw_input *input, const sw_action *actions, int count);

/* Returns all actions in the order of their definition, and sets `count`. */
const sw_action *sw_input_actions(const sw_input *input, int *count);

/* Returns whether the action is down now. */
bool sw_input_held(const sw_input *input, const char *action);

/* Returns whether it went down in this frame, however briefly. */
bool sw_input_pressed(const sw_input *input, const char *action);

/* Like sw_input_pressed, but true again at intervals while it is held: for menus. */
bool sw_input_repeated(const sw_input *input, const char *action);

/* Returns how far it is pushed, from 0 to 1, with a stick's round dead zone taken out. */
float sw_input_value(const sw_input *input, const char *action);

/* ---- Devices ---- */

/* Returns the mouse. */
sw_pointer sw_input_pointer(const sw_input *input);

/* Hides and holds the mouse for looking around, or frees it. It is free while focus is lost. */
void sw_input_capture_mouse(sw_input *input, bool capture);

/* Returns the device that was used last. */
sw_device sw_input_device(const sw_input *input);

/* Returns an input that has the same actions but hears only the device with this number, or NULL
 * while that is not plugged in. It has no pointer, and is not for changing bindings. */
sw_input *sw_input_single(const sw_input *input, int device);

/* Shakes the pad, if that is the device in use, with a strength from 0 to 1. */
void sw_input_rumble(sw_input *input, float strength, float seconds);

/* ---- Bindings ---- */

/* Returns what the player's own keyboard or pad calls the action's first binding on a device:
 * "Z" for key:w on AZERTY, "Cross" for pad:south on a PlayStation pad. Empty if there is none. */
sw_input_text sw_input_label(const sw_input *input, const char *action, sw_device device);

/* Returns the action's bindings. */
sw_input_text sw_input_bindings(const sw_input *input, const char *action);

/* Replaces all of an action's bindings; NULL restores the defaults. Fails, changing nothing, for
 * an unknown action or binding. */
bool sw_input_bind(sw_input *input, const char *action, const char *bindings, sw_error *error);

/* Says that these actions can be wanted at the same moment, so that the two functions below keep
 * them on different controls. Call it for each such group; an action may be in several. */
void sw_input_set_rivals(sw_input *input, const char *const *actions, int count);

/* Gives an action its defaults, and likewise any rival that is then in its way. */
void sw_input_restore(sw_input *input, const char *action);

/* Makes the next key, button, notch or push on `device` the action's first binding for that device.
 * A rival that had it gets the old one in exchange, and exchanges with its own rivals in turn. An
 * action that has no old one waits for one that is free. Escape, or five seconds without an answer,
 * cancels. No action is pressed meanwhile. */
void sw_input_listen(sw_input *input, const char *action, sw_device device);

/* Returns whether sw_input_listen is still waiting. */
bool sw_input_listening(const sw_input *input);

SW_END

#endif
