#ifndef MODES_BREACH_SNAPSHOT_H
#define MODES_BREACH_SNAPSHOT_H

#include "modes/breach/rules/game.h"

/* Eases the hands. Call it before the player heeds the command. */
void breach_hands_tick(breach_player *player, const sw_command *command);
void breach_snapshot(const void *state, sw_snapshot *out);

#endif
