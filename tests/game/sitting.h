/* A player sitting at the game's menus. The first mode is a tiny one, Ladder: the key 7 climbs a
 * stage for 100 points, 8 loses and 9 wins. The game's real modes follow it. */
#ifndef TESTS_SITTING_H
#define TESTS_SITTING_H

#include "view/clicking.h"

/* Starts the game with these arguments, ending the last sitting. The user's files stay. */
menus *sit(const char *arguments);

#endif
