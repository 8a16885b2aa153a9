/* Pads. All are open until SDL quits, and the one that was touched last is in use. Each is also
 * heard by an input of its own. */
#include "view/input/input.h"

#include "os/page.h"
#include "view/devices.h"

#define LARGEST_DEAD_ZONE 0.9f
#define TRIGGER_DEAD_ZONE 0.05f
/* Worn sticks never reach their rim, so this much of the travel is full. */
#define FULL_TRAVEL 0.95f
/* Another pad takes over only for a push that drift cannot explain. */
#define TAKE_OVER_TRAVEL 0.6f
/* A stick that drifts less than this does not switch the prompts to the pad. */
#define DELIBERATE_TRAVEL 0.3f
/* The light, fast motor is felt sooner than the heavy one. */
#define FAST_MOTOR_GAIN 1.5f

static float beyond(float travel, float dead_zone)
{
    return glm_clamp_zo((travel - dead_zone) / (FULL_TRAVEL - dead_zone));
}

static void set_stick(sw_input *input, int stick)
{
    const float *axes = &input->axes[2 * stick];
    float travel = hypotf(axes[0], axes[1]);
    float scale = travel > 0 ? beyond(travel, input->dead_zones[stick]) / travel : 0;
    for (int axis = 0; axis < 2; axis++) {
        int negative = CONTROL_STICKS + 4 * stick + 2 * axis;
        sw_input_set_control(input, negative, fmaxf(-axes[axis] * scale, 0));
        sw_input_set_control(input, negative + 1, fmaxf(axes[axis] * scale, 0));
    }
    if (scale > 0 && travel > DELIBERATE_TRAVEL) {
        input->device = SW_DEVICE_PAD;
    }
}

static void use_pad(sw_input *input, SDL_GameController *pad)
{
    if (input->pad != pad) {
        input->pad = pad;
        SDL_zeroa(input->axes);
        sw_input_release(input, CONTROL_PAD, CONTROL_COUNT);
    }
}

static void move_axis(sw_input *input, const SDL_ControllerAxisEvent *event)
{
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->which);
    float travel = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
    if (pad && fabsf(travel) > TAKE_OVER_TRAVEL) {
        use_pad(input, pad);
    }
    if (!pad || pad != input->pad || event->axis >= SDL_CONTROLLER_AXIS_MAX) {
        return;
    }
    input->axes[event->axis] = travel;
    if (event->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        int control = CONTROL_TRIGGERS + event->axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        sw_input_set_control(input, control, beyond(travel, TRIGGER_DEAD_ZONE));
    } else {
        set_stick(input, event->axis / 2);
    }
}

static void push_button(sw_input *input, const SDL_ControllerButtonEvent *event)
{
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->which);
    bool down = event->type == SDL_CONTROLLERBUTTONDOWN;
    if (pad && down) {
        use_pad(input, pad);
    }
    if (pad && pad == input->pad && CONTROL_PAD + event->button < CONTROL_STICKS) {
        sw_input_set_control(input, CONTROL_PAD + event->button, down);
    }
}

/* Returns the input that hears only this pad or, for NULL, one that is free. There may be none. */
static sw_input *single_of(const sw_input *input, const SDL_GameController *pad)
{
    for (int i = SW_FIRST_PAD - SW_KEYBOARD; i < input->single_count; i++) {
        if (input->singles[i].pad == pad) {
            return &input->singles[i];
        }
    }
    return NULL;
}

static void plug(sw_input *input, SDL_GameController *pad)
{
    input->pad = input->pad ? input->pad : pad;
    sw_input *spare = input->last_unplugged ? input->last_unplugged : single_of(input, NULL);
    if (pad && spare && !single_of(input, pad)) {
        spare->pad = pad;
        input->last_unplugged = NULL;
    }
}

static void unplug(sw_input *input, SDL_GameController *pad)
{
    if (pad && pad == input->pad) {
        use_pad(input, NULL);
        input->interrupted |= input->device == SW_DEVICE_PAD;
        input->device = SW_DEVICE_KEYBOARD;
    }
    if (pad && single_of(input, pad)) {
        input->last_unplugged = single_of(input, pad);
        use_pad(input->last_unplugged, NULL);
    }
    SDL_GameControllerClose(pad);
}

static void touch(sw_input *input, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        move_axis(input, &event->caxis);
    } else {
        push_button(input, &event->cbutton);
    }
}

void sw_input_handle_pad(sw_input *input, const SDL_Event *event)
{
    bool axis = event->type == SDL_CONTROLLERAXISMOTION;
    bool button = event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP;
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        plug(input, SDL_GameControllerOpen(event->cdevice.which));
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        unplug(input, SDL_GameControllerFromInstanceID(event->cdevice.which));
    } else if ((axis || button) && !input->unfocused) {
        SDL_GameController *pad =
            SDL_GameControllerFromInstanceID(axis ? event->caxis.which : event->cbutton.which);
        touch(input, event);
        if (pad && single_of(input, pad)) {
            touch(single_of(input, pad), event);
        }
    }
}

void sw_input_set_dead_zones(sw_input *input, float left, float right)
{
    input->dead_zones[0] = glm_clamp(left, 0, LARGEST_DEAD_ZONE);
    input->dead_zones[1] = glm_clamp(right, 0, LARGEST_DEAD_ZONE);
    for (int i = 0; i < input->single_count; i++) {
        sw_input_set_dead_zones(&input->singles[i], left, right);
    }
}

void sw_input_rumble(sw_input *input, float strength, float seconds)
{
    /* A new rumble replaces the last, so a shot must not cut an explosion short. */
    bool outdone = input->rumble_left > 0 && input->rumble > strength;
    if (!input->pad || input->device != SW_DEVICE_PAD || strength <= 0 || outdone) {
        return;
    }
    input->rumble = strength;
    input->rumble_left = seconds;
    /* SDL cannot in a browser. */
    sw_page_rumble(glm_clamp_zo(strength), seconds);
    SDL_GameControllerRumble(input->pad, (Uint16)(glm_clamp_zo(strength) * UINT16_MAX),
                             (Uint16)(glm_clamp_zo(strength * FAST_MOTOR_GAIN) * UINT16_MAX),
                             (Uint32)(seconds * 1000));
}
