/* A player's hands at the menus of any game. */
#ifndef TESTS_CLICKING_H
#define TESTS_CLICKING_H

#include "app/app.h"
#include "app/shell/menus.h"
#include "view/hands.h"

enum {
    SIT_FRAMES = 20 /* that a screen takes to settle */
};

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
