/* A player's hands, for tests: each call queues what SDL would hear from a real device. */
#ifndef TESTS_HANDS_H
#define TESTS_HANDS_H

#include <stdbool.h>

#include <SDL.h>

void hands_key(SDL_Scancode key, bool down);

/* Presses and releases a key between two frames. */
void hands_tap(SDL_Scancode key);

/* Enters a few letters, as a key or an input method does. */
void hands_type(const char *letters);

/* Moves a captured mouse by so many counts. */
void hands_turn(int right, int down);

/* Moves a free mouse to a pixel. */
void hands_point(int x, int y);

void hands_button(int button, bool down, int x, int y);
void hands_focus(bool focused);

/* Plugs in a virtual pad, which is set with SDL_JoystickSetVirtualButton and hands_stick. */
SDL_Joystick *hands_plug(void);
void hands_stick(SDL_Joystick *pad, SDL_GameControllerAxis axis, float travel);
void hands_unplug(SDL_Joystick *pad);

#endif
