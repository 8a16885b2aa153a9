#ifndef SWARF_SIM_CHARACTER_GAIT_H
#define SWARF_SIM_CHARACTER_GAIT_H

#include <swarf/fighter.h>

/* Plays the clips for the move that a fighter has just made. `effort` is the share of its speed
 * that it was asked for. */
void sw_fighter_animate(sw_fighter *fighter, float effort);

#endif
