/* How Breach is shown and controlled. */
#ifndef MODES_BREACH_VIEW_H
#define MODES_BREACH_VIEW_H

#include <swarf/play.h>

extern const sw_play_mode breach_play;

#endif
