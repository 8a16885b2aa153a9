/* For the engine's other formats, which name sounds. */
#ifndef SWARF_VIEW_AUDIO_SPELLING_H
#define SWARF_VIEW_AUDIO_SPELLING_H

#include <swarf/audio.h>

/* Returns the sound that is spelt most like `name`, or NULL if there are none. */
const char *sw_audio_nearest(const sw_audio *audio, const char *name);

#endif
