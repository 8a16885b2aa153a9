/* A player sitting at the game's menus. The first mode is a tiny one, Ladder: the key 7 climbs a
 * stage for 100 points, 8 loses and 9 wins. The game's real modes follow it. */
#ifndef TESTS_SITTING_H
#define TESTS_SITTING_H

#include "app/shell/menus.h"
#include "view/hands.h"

/* Starts the game with these arguments, ending the last sitting. The user's files stay. */
menus *sit(const char *arguments);

/* Lets frames of 1/60 s pass. */
void sit_wait(menus *shell, int frames);

/* Taps a key. */
void sit_tap(menus *shell, SDL_Scancode key);

/* Taps a pad's button. */
void sit_push(menus *shell, SDL_Joystick *pad, SDL_GameControllerButton button);

/* Clicks the element with this id, so far across it. */
void sit_click(menus *shell, const char *id, float across);

/* Returns whether the top screen shows an element. */
bool sit_sees(const menus *shell, const char *id);

#endif
