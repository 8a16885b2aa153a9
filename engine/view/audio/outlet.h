/* Getting OpenAL's default device, and learning when it is worth trying again. */
#ifndef SWARF_VIEW_AUDIO_OUTLET_H
#define SWARF_VIEW_AUDIO_OUTLET_H

#include <swarf/arena.h>

#include <AL/alc.h>

typedef struct sw_outlet_watch sw_outlet_watch;

/* Opens the default device, so that it follows the system's choice. Returns NULL, quietly, if there
 * is none. */
ALCdevice *sw_outlet_open(void);

/* Has a thread look at the system's devices until `arena` ends. */
sw_outlet_watch *sw_outlet_watch_create(sw_arena *arena);

/* Returns true once after the first look, and once after each that found other devices. */
bool sw_outlet_watch_changed(sw_outlet_watch *watch);

#endif
