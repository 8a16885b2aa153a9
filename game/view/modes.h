/* Each mode as the player meets it: its controls, options, camera, HUD and cues. */
#ifndef VIEW_MODES_H
#define VIEW_MODES_H

#include <swarf/play.h>

extern const sw_play_mode arena_play, brawl_play, breach_play, dungeon_play, rush_play;

#endif
