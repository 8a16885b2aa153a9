/* Arena as the player meets it: its controls, camera, HUD and cues. */
#ifndef ARENA_VIEW_H
#define ARENA_VIEW_H

#include <swarf/play.h>

extern const sw_play_mode arena_play;

#endif
