/* Scrapstorm around its modes: the table of them, and the menus, settings and scores. */
#ifndef SHELL_SHELL_H
#define SHELL_SHELL_H

#include <swarf/app.h>

/* Returns the whole game, for main and for tests. */
const sw_game *scrapstorm_game(void);

/* The two halves of the game's sw_shell. */
void *sw_shell_create(sw_arena *arena, sw_preferences *preferences);
bool sw_shell_start(void *context, sw_app *app, const sw_launch *launch, sw_error *error);

/* Reports every problem of the files in content/menus. Needs no window. */
bool sw_shell_check(const sw_game *game, sw_content *content, sw_error *error);

#endif
