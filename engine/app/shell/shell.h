/* The menus, settings and scores that every game has, as the application meets them. A game whose
 * sw_shell has a `start` gets only the screens over a run, and only where it has no hook. */
#ifndef SWARF_SHELL_H
#define SWARF_SHELL_H

#include <swarf/app.h>

typedef struct menus menus;

/* Reads the player's settings into `preferences`, before there is a window. */
menus *sw_shell_create(sw_app *app, sw_preferences *preferences);

/* Shows the title, or starts what the launch asks for. */
bool sw_shell_start(menus *shell, const sw_launch *launch, sw_error *error);

/* Gives a run that is about to be made the shell's hooks and gauges. */
void sw_shell_attend(menus *shell, sw_play_desc *desc);

/* Takes note of a run that has just taken the place of every scene. */
void sw_shell_enter(menus *shell, sw_play *play);

/* Reports every problem of menus.json and the modes' files in menus/. Needs no window. */
bool sw_shell_check(const sw_game *game, sw_content *content, sw_error *error);

#endif
