/* Brawl as the player meets it: its controls, camera, HUD and cues. */
#ifndef BRAWL_VIEW_H
#define BRAWL_VIEW_H

#include <swarf/play.h>

extern const sw_play_mode brawl_play;

#endif
