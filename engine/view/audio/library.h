/* All the banks of the content, and the sounds in them by name. */
#ifndef SWARF_VIEW_AUDIO_LIBRARY_H
#define SWARF_VIEW_AUDIO_LIBRARY_H

#include "view/audio/mixer.h"

#include <swarf/names.h>

typedef struct sw_sound_library {
    sw_arena *arena;
    sw_content *content;
    sw_mixer *mixer; /* whose speaker holds the samples; told when a bank ends */
    sw_names *slots;
    sw_names *sounds;
} sw_sound_library;

/* Starts with no banks. */
void sw_sound_library_init(sw_sound_library *library, sw_arena *arena, sw_content *content,
                           sw_mixer *mixer);

/* These three add each problem to `error`. A NULL `name` means every bank. */
bool sw_sound_library_refresh(sw_sound_library *library, sw_error *error);
bool sw_sound_library_load(sw_sound_library *library, const char *name, sw_error *error);
bool sw_sound_library_check(const sw_sound_library *library, sw_error *error);

#endif
