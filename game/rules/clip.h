/* Keeping track of which clip an actor plays, and how far it has got. */
#ifndef RULES_CLIP_H
#define RULES_CLIP_H

#include <swarf/snapshot.h>

/* Plays a looping clip for a tick at `rate` times its speed, starting it if it is new. */
void clip_loop(sw_playback *playback, const char *clip, float rate);

/* Plays a clip for a tick, starting it if it is new, and holds its last pose. */
void clip_once(sw_playback *playback, const char *clip);

#endif
