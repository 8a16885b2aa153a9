/* Rush as the player meets it: its controls, options, camera, HUD and cues. */
#ifndef RUSH_VIEW_H
#define RUSH_VIEW_H

#include <swarf/play.h>

extern const sw_play_mode rush_play;

#endif
