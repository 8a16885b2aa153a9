/* From controls to actions. */
#include "view/input/input.h"

#include "os/os.h"
#include "view/devices.h"

#define DEFAULT_DEAD_ZONE 0.2f
/* A stick or trigger goes down at one value and up at a lower one, so that it cannot chatter. */
#define PRESS_VALUE 0.4f
#define RELEASE_VALUE 0.25f
#define REPEAT_DELAY 0.4f
#define REPEAT_INTERVAL 0.1f
#define MOTION_DRAIN 20.0f /* counts a second */

/* Presses beyond these are dropped: a stall must not be followed by a burst of old ones. */
enum {
    MOST_UNTAKEN = 2
};

static const sw_action standard_actions[] = {
    {"menu_up", SW_WORDS("Menu up"), "key:up key:w pad:up pad:left_up"},
    {"menu_down", SW_WORDS("Menu down"), "key:down key:s pad:down pad:left_down"},
    {"menu_left", SW_WORDS("Menu left"), "key:left key:a pad:left pad:left_left"},
    {"menu_right", SW_WORDS("Menu right"), "key:right key:d pad:right pad:left_right"},
    {"menu_accept", SW_WORDS("Accept"), "key:return key:space key:keypad_enter pad:south"},
    {"menu_back", SW_WORDS("Back"), "key:escape key:backspace mouse:back pad:east"},
    {"menu_previous", SW_WORDS("Previous tab"), "key:q key:pageup pad:left_bumper"},
    {"menu_next", SW_WORDS("Next tab"), "key:e key:pagedown key:tab pad:right_bumper"},
    {"move_forward", SW_WORDS("Move forward"), "key:w pad:left_up"},
    {"move_back", SW_WORDS("Move back"), "key:s pad:left_down"},
    {"move_left", SW_WORDS("Move left"), "key:a pad:left_left"},
    {"move_right", SW_WORDS("Move right"), "key:d pad:left_right"},
    {"look_up", SW_WORDS("Look up"), "key:up pad:right_up"},
    {"look_down", SW_WORDS("Look down"), "key:down pad:right_down"},
    {"look_left", SW_WORDS("Look left"), "key:left pad:right_left"},
    {"look_right", SW_WORDS("Look right"), "key:right pad:right_right"},
    {"choose_1", SW_WORDS("First choice"), "key:1"},
    {"choose_2", SW_WORDS("Second choice"), "key:2"},
    {"choose_3", SW_WORDS("Third choice"), "key:3"},
    {"pause", SW_WORDS("Pause"), "key:p key:escape pad:start"},
    {"debug", SW_WORDS("Debug view"), "key:f3"},
    /* F12 opens a browser's tools. */
    {"screenshot", SW_WORDS("Screenshot"), SW_OS_WEB ? "key:f2" : "key:f12"},
    {"cubemap", SW_WORDS("Capture a cube map"), "key:f10"},
    {"fullscreen", SW_WORDS("Fullscreen"), "key:f11"},
    {"replay_pause", SW_WORDS("Pause the replay"),
     "key:space key:return key:p pad:south pad:start"},
    {"replay_back", SW_WORDS("Seek back"), "key:q key:pageup pad:left pad:left_bumper"},
    {"replay_forward", SW_WORDS("Seek forward"), "key:e key:pagedown pad:right pad:right_bumper"},
    {"replay_slower", SW_WORDS("Play slower"), "key:- mouse:wheel_down pad:down"},
    {"replay_faster", SW_WORDS("Play faster"), "key:= mouse:wheel_up pad:up"},
    {"replay_camera", SW_WORDS("Free camera"), "key:f pad:north"},
#if SW_OS_WEB
    {"replay_download", SW_WORDS("Download the replay"), "key:x pad:west"},
#endif
};

sw_input *sw_input_create(sw_arena *arena, SDL_Window *window)
{
    sw_input *input = SW_NEW(arena, sw_input);
    input->window = window;
    input->state_of = sw_names_create(arena);
    input->single_count = SW_LAST_PAD;
    input->singles = SW_ARRAY(arena, sw_input, input->single_count);
    for (int i = 0; i < input->single_count; i++) {
        input->singles[i].state_of = sw_names_create(arena);
        input->singles[i].device = i == 0 ? SW_DEVICE_KEYBOARD : SW_DEVICE_PAD;
    }
    sw_input_set_dead_zones(input, DEFAULT_DEAD_ZONE, DEFAULT_DEAD_ZONE);
    sw_input_define(input, standard_actions, SW_COUNT(standard_actions));
    return input;
}

void sw_input_define(sw_input *input, const sw_action *actions, int count)
{
    for (int i = 0; i < count; i++) {
        if (sw_names_get(input->state_of, actions[i].name)) {
            continue;
        }
        SW_ASSERT(input->action_count < SW_MAX_ACTIONS);
        int index = input->action_count++;
        input->actions[index] = actions[i];
        sw_names_set(input->state_of, actions[i].name, &input->states[index]);
        for (sw_input *each = input->singles; each < input->singles + input->single_count; each++) {
            sw_names_set(each->state_of, actions[i].name, &each->states[each->action_count++]);
        }
        sw_error error = {0};
        if (!sw_input_bind(input, actions[i].name, NULL, &error)) {
            sw_error_warn("%s", error.message);
        }
    }
}

const sw_action *sw_input_actions(const sw_input *input, int *count)
{
    *count = input->action_count;
    return input->actions;
}

sw_input *sw_input_single(const sw_input *input, int device)
{
    SW_ASSERT(device >= SW_KEYBOARD && device <= input->single_count);
    sw_input *single = &input->singles[device - SW_KEYBOARD];
    return device == SW_KEYBOARD || single->pad ? single : NULL;
}

static void age(sw_input *input, float seconds)
{
    input->rumble_left = fmaxf(input->rumble_left - seconds, 0);
    for (int i = 0; i < input->action_count; i++) {
        action_state *action = &input->states[i];
        action->pressed = false;
        /* One slow frame must not turn a tap, whose release is still queued, into a repeat. */
        action->until_repeat -= fminf(seconds, REPEAT_INTERVAL);
        action->repeated = action->held && !action->stale && action->until_repeat <= 0;
        if (action->until_repeat <= 0) {
            action->until_repeat = REPEAT_INTERVAL;
        }
    }
}

void sw_input_begin_frame(sw_input *input, float seconds)
{
    age(input, seconds);
    for (sw_input *each = input->singles; each < input->singles + input->single_count; each++) {
        age(each, seconds);
        for (int i = 0; i < input->action_count; i++) {
            memcpy(each->states[i].controls, input->states[i].controls,
                   sizeof each->states[i].controls);
        }
    }
    input->shows_device = false;
    sw_input_begin_typing(input);
    input->pointer = (sw_pointer){.position = input->pointer.position, .down = input->pointer.down};
    input->recent_motion = fmaxf(input->recent_motion - MOTION_DRAIN * seconds, 0);
    /* In a frame of another page, a run may begin before the player has clicked on it. */
    input->interrupted = SW_OS_WEB && input->unfocused;
    sw_input_show_cursor(input);
    input->listener.seconds_left -= seconds;
    if (input->listener.seconds_left <= 0) {
        input->listener = (input_listener){0};
    }
}

void sw_input_refresh(sw_input *input, action_state *action)
{
    bool was_held = action->held;
    action->value = 0;
    action->held = false;
    for (int i = 0; i < SW_MAX_BINDINGS && action->controls[i]; i++) {
        int control = action->controls[i];
        if (!input->muted[control]) {
            action->value = fmaxf(action->value, input->values[control]);
            action->held |= input->down[control];
        }
    }
    if (action->held && !was_held) {
        action->pressed = true;
        action->repeated = true;
        action->until_repeat = REPEAT_DELAY;
        action->untaken = sw_int_min(action->untaken + 1, MOST_UNTAKEN);
    } else if (!action->held) {
        action->stale = false;
        action->repeated = action->pressed;
    }
}

void sw_input_set_control(sw_input *input, int control, float value)
{
    if (input->values[control] == value) {
        return;
    }
    if (input->singles && control < CONTROL_PAD) {
        sw_input_set_control(input->singles, control, value);
    }
    bool was_down = input->down[control];
    input->values[control] = value;
    input->down[control] = value >= (was_down ? RELEASE_VALUE : PRESS_VALUE);
    input->muted[control] &= input->down[control];
    if (input->down[control] && !was_down) {
        input->device = control_device(control);
        if (input->listener.action) {
            input->muted[control] = true;
            sw_input_hear(input, control);
        }
    }
    for (int i = 0; i < input->action_count; i++) {
        sw_input_refresh(input, &input->states[i]);
    }
}

void sw_input_release(sw_input *input, int first, int end)
{
    for (int control = first; control < end; control++) {
        sw_input_set_control(input, control, 0);
    }
}

static const action_state *state_of(const sw_input *input, const char *name)
{
    static const action_state undefined = {0};
    const action_state *action = sw_names_get(input->state_of, name);
    return action ? action : &undefined;
}

bool sw_input_held(const sw_input *input, const char *action)
{
    const action_state *state = state_of(input, action);
    return state->held && !state->stale;
}

bool sw_input_pressed(const sw_input *input, const char *action)
{
    return state_of(input, action)->pressed;
}

bool sw_input_repeated(const sw_input *input, const char *action)
{
    return state_of(input, action)->repeated;
}

float sw_input_value(const sw_input *input, const char *action)
{
    return state_of(input, action)->value;
}

bool sw_input_take(sw_input *input, const char *action)
{
    action_state *state = sw_names_get(input->state_of, action);
    if (!state) {
        return false;
    }
    if (state->untaken == 0) {
        state->taken_down = state->held && !state->stale;
    } else if (state->taken_down) {
        state->taken_down = false;
    } else {
        state->taken_down = true;
        state->untaken--;
    }
    return state->taken_down;
}

void sw_input_flush_actions(sw_input *input)
{
    for (int i = 0; i < input->action_count; i++) {
        action_state *action = &input->states[i];
        action->pressed = false;
        action->repeated = false;
        action->untaken = 0;
        action->taken_down = false;
        action->stale = action->held;
    }
    for (int i = 0; i < input->single_count; i++) {
        sw_input_flush(&input->singles[i]);
    }
}

void sw_input_flush(sw_input *input)
{
    sw_input_flush_actions(input);
    input->pointer = (sw_pointer){.position = input->pointer.position};
    input->interrupted = false;
    input->typed[0] = 0;
}
