/* What OpenAL Soft adds to OpenAL, and what stands in for that in a browser. */
#ifndef SWARF_VIEW_AUDIO_EXTENSIONS_H
#define SWARF_VIEW_AUDIO_EXTENSIONS_H

#include <swarf/base.h>

#include <AL/al.h>
#include <AL/alc.h>

/* Opens a device that mixes to memory, or returns NULL. */
ALCdevice *sw_al_open_loopback(void);
void sw_al_render(ALCdevice *loopback, float *samples, int frames);

/* Makes a context that does not clip. */
ALCcontext *sw_al_create_context(ALCdevice *device, bool loopback);

bool sw_al_is_connected(ALCdevice *device);

/* Has a near sound surround the listener instead of jumping from ear to ear. */
void sw_al_widen(ALuint source);

/* Keeps a source of music from being placed round a head. */
void sw_al_keep_stereo(ALCdevice *device, ALuint source);

#endif
