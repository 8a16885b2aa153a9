/* What the input module's files share, and what the platform calls. */
#ifndef SWARF_VIEW_INPUT_H
#define SWARF_VIEW_INPUT_H

#include <SDL.h>

#include <swarf/arena.h>
#include <swarf/input.h>
#include <swarf/names.h>

/* Everything that can be bound has one number: a scancode, or one of these. Zero is nothing. */
enum {
    CONTROL_MOUSE = SDL_NUM_SCANCODES, /* five buttons in SDL's order */
    CONTROL_WHEEL_UP = CONTROL_MOUSE + 5,
    CONTROL_WHEEL_DOWN,
    CONTROL_PAD, /* buttons in SDL's order, up to the direction pad */
    CONTROL_STICKS = CONTROL_PAD + SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, /* two halves an axis */
    CONTROL_TRIGGERS = CONTROL_STICKS + 8,
    CONTROL_COUNT = CONTROL_TRIGGERS + 2
};

typedef struct action_state {
    int controls[SW_MAX_BINDINGS]; /* zeros come last */
    float value;
    bool held, pressed, repeated;
    float until_repeat; /* seconds */
    int untaken;        /* presses that no tick has seen */
    bool taken_down;    /* what the last tick saw */
    bool stale;         /* held since before a flush */
    bool rivals[SW_MAX_ACTIONS];
} action_state;

/* A rebinding that waits for the player. */
typedef struct input_listener {
    action_state *action; /* NULL when there is none */
    sw_device device;
    float seconds_left;
} input_listener;

struct sw_input {
    SDL_Window *window;
    sw_action actions[SW_MAX_ACTIONS];
    action_state states[SW_MAX_ACTIONS];
    int action_count;
    sw_names *state_of;

    float values[CONTROL_COUNT];
    bool down[CONTROL_COUNT];
    bool muted[CONTROL_COUNT]; /* pressed for a rebinding, and ignored until released */
    input_listener listener;

    sw_pointer pointer;
    float recent_motion; /* counts, which drain away */
    bool wants_capture, unfocused, interrupted;
    sw_device device;
    sw_device shown_device; /* in its place, for a frame in which `shows_device` is set */
    bool shows_device;

    SDL_GameController *pad; /* the one in use, or NULL */
    float dead_zones[2];
    float axes[SDL_CONTROLLER_AXIS_MAX];
    float rumble, rumble_left;

    bool typing;
    char typed[1024];

    sw_input *singles; /* the keyboard's, then the pads' */
    int single_count;  /* zero in each of those */
    sw_input *last_unplugged;
};

/* For the platform. */
sw_input *sw_input_create(sw_arena *arena, SDL_Window *window);
void sw_input_begin_frame(sw_input *input, float seconds);
void sw_input_handle(sw_input *input, const SDL_Event *event);

/* Moves a control to a value from 0 to 1, and the actions with it. */
void sw_input_set_control(sw_input *input, int control, float value);

/* Lets go of the controls from `first` up to `end`. */
void sw_input_release(sw_input *input, int first, int end);

/* Works out an action's state from its controls. */
void sw_input_refresh(sw_input *input, action_state *action);

/* Answers the listener with a control that has just gone down. */
void sw_input_hear(sw_input *input, int control);

/* Hides the cursor while a pad is in use, and shows it otherwise. */
void sw_input_show_cursor(sw_input *input);

void sw_input_handle_pad(sw_input *input, const SDL_Event *event);

/* Begins a frame's typing. */
void sw_input_begin_typing(sw_input *input);

/* Returns whether an event is typing, and so is no action's. */
bool sw_input_handle_typing(sw_input *input, const SDL_Event *event);

static inline sw_device control_device(int control)
{
    return control >= CONTROL_PAD ? SW_DEVICE_PAD : SW_DEVICE_KEYBOARD;
}

/* Returns the action's first control on a device, or zero. The action may be NULL. */
static inline int first_control(const action_state *action, sw_device device)
{
    for (int i = 0; action && i < SW_MAX_BINDINGS && action->controls[i]; i++) {
        if (control_device(action->controls[i]) == device) {
            return action->controls[i];
        }
    }
    return 0;
}

#endif
