/* The keyboard, the mouse and the window's focus. */
#include "view/input/input.h"

#include "os/page.h"
#include "view/devices.h"

/* A knock on the desk must not switch the prompts away from the pad. */
enum {
    DELIBERATE_MOTION = 3
};

static void apply_capture(sw_input *input)
{
    bool captured = sw_input_mouse_captured(input);
    if (SW_OS_WEB) {
        /* The page would ask a player with a pad for a click. */
        sw_page_lock_pointer(captured && input->device != SW_DEVICE_PAD);
    } else {
        /* This fails offscreen, where motion is relative anyway. */
        SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    }
}

void sw_input_capture_mouse(sw_input *input, bool capture)
{
    if (input->wants_capture != capture) {
        input->wants_capture = capture;
        apply_capture(input);
    }
}

bool sw_input_mouse_captured(const sw_input *input)
{
    return input->wants_capture && !input->unfocused;
}

void sw_input_show_cursor(sw_input *input)
{
    SDL_ShowCursor(input->device == SW_DEVICE_PAD ? SDL_DISABLE : SDL_ENABLE);
    if (SW_OS_WEB) {
        apply_capture(input);
    }
}

static void place_pointer(sw_input *input, int x, int y)
{
    /* On a dense display a window's units are larger than its pixels. */
    int width = 1;
    int pixels = 1;
    SDL_GetWindowSize(input->window, &width, NULL);
    SDL_GL_GetDrawableSize(input->window, &pixels, NULL);
    float density = (float)pixels / (float)sw_int_max(width, 1);
    input->pointer.position = (sw_vec2){{(float)x * density, (float)y * density}};
}

static void move_mouse(sw_input *input, const SDL_MouseMotionEvent *motion)
{
    if (sw_input_mouse_captured(input)) {
        /* Counts are whole numbers, which floats add exactly. */
        input->pointer.motion.x += (float)motion->xrel;
        input->pointer.motion.y += (float)motion->yrel;
    } else {
        place_pointer(input, motion->x, motion->y);
        /* Freeing the mouse reports a motion of nothing, which must not take a menu's focus. */
        input->pointer.moved |= motion->xrel != 0 || motion->yrel != 0;
    }
    /* A mouse that reports a thousand times a second moves a count at a time. */
    input->recent_motion += (float)(abs(motion->xrel) + abs(motion->yrel));
    if (input->recent_motion >= DELIBERATE_MOTION) {
        input->recent_motion = 0;
        input->device = SW_DEVICE_KEYBOARD;
    }
}

static void click_mouse(sw_input *input, const SDL_MouseButtonEvent *click)
{
    if (click->button < SDL_BUTTON_LEFT || click->button > SDL_BUTTON_X2) {
        return;
    }
    bool down = click->type == SDL_MOUSEBUTTONDOWN;
    sw_pointer *pointer = &input->pointer;
    if (!sw_input_mouse_captured(input)) {
        place_pointer(input, click->x, click->y);
    }
    if (click->button == SDL_BUTTON_LEFT && !input->listener.action) {
        pointer->pressed |= down;
        pointer->released |= !down && pointer->down;
        pointer->down = down;
    }
    sw_input_set_control(input, CONTROL_MOUSE + click->button - SDL_BUTTON_LEFT, down);
}

static void turn_wheel(sw_input *input, const SDL_MouseWheelEvent *wheel)
{
    if (!input->listener.action) {
        input->pointer.wheel += (float)wheel->y;
    }
    if (wheel->y != 0) {
        int control = wheel->y > 0 ? CONTROL_WHEEL_UP : CONTROL_WHEEL_DOWN;
        sw_input_set_control(input, control, 1);
        sw_input_set_control(input, control, 0);
    }
}

static void change_focus(sw_input *input, bool focused)
{
    input->unfocused = !focused;
    if (!focused) {
        sw_input_release(input, 0, CONTROL_COUNT);
        for (int i = 0; i < input->single_count; i++) {
            sw_input_release(&input->singles[i], 0, CONTROL_COUNT);
            SDL_zeroa(input->singles[i].axes);
        }
        sw_input_flush(input);
        SDL_zeroa(input->axes);
        input->listener = (input_listener){0};
        input->interrupted = true;
    }
    apply_capture(input);
}

void sw_input_handle(sw_input *input, const SDL_Event *event)
{
    if (sw_input_handle_typing(input, event)) {
        return;
    }
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat && event->key.keysym.scancode != SDL_SCANCODE_UNKNOWN &&
            event->key.keysym.scancode < SDL_NUM_SCANCODES) {
            sw_input_set_control(input, event->key.keysym.scancode, event->type == SDL_KEYDOWN);
        }
        break;
    case SDL_MOUSEMOTION:
        move_mouse(input, &event->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        click_mouse(input, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        turn_wheel(input, &event->wheel);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED ||
            event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            change_focus(input, event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED);
        }
        break;
    default:
        sw_input_handle_pad(input, event);
    }
}

sw_pointer sw_input_pointer(const sw_input *input)
{
    return input->pointer;
}

bool sw_input_interrupted(const sw_input *input)
{
    return input->interrupted;
}

sw_device sw_input_device(const sw_input *input)
{
    return input->shows_device ? input->shown_device : input->device;
}

void sw_input_show_device(sw_input *input, sw_device device)
{
    input->shows_device = true;
    input->shown_device = device;
}
