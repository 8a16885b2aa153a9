/* Dungeon as the player meets it: its controls, camera, HUD and cues. */
#ifndef DUNGEON_VIEW_H
#define DUNGEON_VIEW_H

#include <swarf/play.h>

extern const sw_play_mode dungeon_play;

#endif
