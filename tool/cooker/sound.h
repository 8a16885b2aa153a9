/* From WAV, FLAC and MP3 to the Ogg Vorbis that a game plays. */
#ifndef TOOL_COOKER_SOUND_H
#define TOOL_COOKER_SOUND_H

#include "import/source.h"

/* Returns a file in mono or stereo at SW_AUDIO_RATE, which lasts just as long as the source. */
sw_bytes sound_cook(source *from);

#endif
