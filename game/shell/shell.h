/* Scrapstorm as a whole: the table of its modes. */
#ifndef SHELL_SHELL_H
#define SHELL_SHELL_H

#include <swarf/app.h>

/* Returns the game, for main and for tests. */
const sw_game *scrapstorm_game(void);

#endif
