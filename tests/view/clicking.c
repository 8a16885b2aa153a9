#include "view/clicking.h"

#include "support/test.h"

#include "view/shown.h"

void sit_wait(menus *shell, int frames)
{
    for (int i = 0; i < frames; i++) {
        sw_view_update(shell->view, SW_TICK);
    }
    assert_null(sw_view_problem(shell->view));
}

void sit_tap(menus *shell, SDL_Scancode key)
{
    hands_tap(key);
    sit_wait(shell, SIT_FRAMES);
}

void sit_push(menus *shell, SDL_Joystick *pad, SDL_GameControllerButton button)
{
    SDL_JoystickSetVirtualButton(pad, button, 1);
    sit_wait(shell, 2);
    SDL_JoystickSetVirtualButton(pad, button, 0);
    sit_wait(shell, SIT_FRAMES);
}

void sit_click(menus *shell, const char *id, float across)
{
    sw_rect rect = {0};
    if (!shell->canvas || !sw_canvas_find(shell->canvas, id, &rect)) {
        fail_msg("\"%s\" does not show", id);
    }
    int x = (int)(rect.x + rect.width * across);
    int y = (int)(rect.y + rect.height / 2);
    hands_point(x, y);
    hands_button(SDL_BUTTON_LEFT, true, x, y);
    hands_button(SDL_BUTTON_LEFT, false, x, y);
    sit_wait(shell, SIT_FRAMES);
}

bool sit_sees(const menus *shell, const char *id)
{
    return shell->canvas && sw_canvas_find(shell->canvas, id, NULL);
}
