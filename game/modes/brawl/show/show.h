/* What turns a Brawl run into a snapshot for one of its players. */
#ifndef BRAWL_SHOW_H
#define BRAWL_SHOW_H

#include "modes/brawl/rules/game.h"

/* Eases each camera in on a lull, a defeat or a boss's entrance, and back for a boss fight. */
void brawl_cameras_tick(brawl_game *game);
void brawl_frame(const brawl_game *game, const brawl_player *player, sw_snapshot *out);
void brawl_snapshot(const void *state, sw_snapshot *out);

#endif
