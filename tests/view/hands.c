#include "view/hands.h"

#include "support/test.h"

static void push(SDL_Event event)
{
    assert_int_equal(SDL_PushEvent(&event), 1);
}

void hands_key(SDL_Scancode key, bool down)
{
    push((SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = key}});
}

void hands_tap(SDL_Scancode key)
{
    hands_key(key, true);
    hands_key(key, false);
}

void hands_type(const char *letters)
{
    SDL_Event event = {.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, letters, sizeof event.text.text);
    push(event);
}

void hands_turn(int right, int down)
{
    push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = right, .yrel = down}});
}

void hands_point(int x, int y)
{
    push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y, .xrel = 5}});
}

void hands_button(int button, bool down, int x, int y)
{
    Uint32 type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    push((SDL_Event){.button = {.type = type, .button = (Uint8)button, .x = x, .y = y}});
}

void hands_focus(bool focused)
{
    Uint8 change = focused ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST;
    push((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = change}});
}

SDL_Joystick *hands_plug(void)
{
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    assert_non_null(pad);
    return pad;
}

void hands_stick(SDL_Joystick *pad, SDL_GameControllerAxis axis, float travel)
{
    SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(travel * SDL_JOYSTICK_AXIS_MAX));
}

void hands_unplug(SDL_Joystick *pad)
{
    SDL_JoystickID id = SDL_JoystickInstanceID(pad);
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) == id) {
            SDL_JoystickDetachVirtual(index);
        }
    }
    SDL_JoystickClose(pad);
}
