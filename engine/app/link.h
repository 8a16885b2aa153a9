/* What comes from the page round a game in a browser. */
#ifndef SWARF_APP_LINK_H
#define SWARF_APP_LINK_H

#include <swarf/app.h>

#include "core/options.h"

/* A link is a stranger's text. Of its words and `--name=value`, returns those that only choose a
 * run, and has the page name the rest. The options from `own_count` on are the game's. */
sw_texts sw_link_filter(sw_arena *arena, sw_texts arguments, const sw_option *options, int count,
                        int own_count);

/* Shows a replay that has been dropped, in place of the one dropped before. `depth` starts at zero,
 * and is that one's place among the scenes. */
void sw_link_watch_dropped(sw_app *app, int *depth);

#endif
