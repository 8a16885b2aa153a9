/* All that can be seen of a Dungeon run. */
#ifndef DUNGEON_SHOW_H
#define DUNGEON_SHOW_H

#include "modes/dungeon/rules/game.h"

/* Moves on by a tick what only shows. */
void dungeon_show_ease(dungeon_game *game, bool playing);
void dungeon_snapshot(const void *state, sw_snapshot *out);
/* Sets the focus: on one player, or between those who share the screen. */
void dungeon_show_camera(const dungeon_game *game, sw_snapshot *out);
/* Adds the viewers' gauges, music and arrows. `marked` is the foe that a lone one aims at. */
void dungeon_show_hud(const dungeon_game *game, const dungeon_foe *marked, sw_snapshot *out);

#endif
