/* A run that its mode's bots play, with no app round it. */
#ifndef TESTS_BOTS_H
#define TESTS_BOTS_H

#include <swarf/sim.h>

/* Has a bot play for every player, also after the outcome. */
void bots_play(sw_sim *sim, int ticks);

#endif
