/* What a player sees of an Arena run. */
#ifndef ARENA_SHOW_H
#define ARENA_SHOW_H

#include "modes/arena/rules/game.h"

void arena_snapshot(const void *state, sw_snapshot *out);

/* Steps whichever of the spider's feet have been left too far behind. */
void spider_step_legs(spider_leg *legs, const arena_spider *spider);

/* The snapshot must have its focus. */
void spider_show(const spider_leg *legs, const arena_spider *spider, sw_snapshot *out);

#endif
