/* Replays of whatever a test makes up, as a stranger could send. */
#ifndef TESTS_FORGERY_H
#define TESTS_FORGERY_H

#include <swarf/content.h>
#include <swarf/sim.h>

/* Records `ticks` idle ticks of `rules` at `path`. The rules need no `create`: their state is the
 * sw_sim. */
void forge_replay(sw_mode rules, sw_content *content, int ticks, const char *path);

#endif
