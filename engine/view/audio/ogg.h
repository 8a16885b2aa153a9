/* Ogg Vorbis files, decoded from memory. */
#ifndef SWARF_VIEW_AUDIO_OGG_H
#define SWARF_VIEW_AUDIO_OGG_H

#include <swarf/content.h>

typedef struct sw_ogg {
    const char *path;
    int rate;
    int frames;
    struct OggVorbis_File *decoder;
} sw_ogg;

/* Opens a mono or stereo file of at most `longest` seconds, until `arena` ends. A WAV,
 * FLAC or MP3 file is cooked first. */
bool sw_ogg_open(sw_arena *arena, sw_content *content, const char *path, int longest, sw_ogg *ogg,
                 sw_error *error);

/* Decodes the whole of a newly opened file, mixed to mono. Returns NULL if it is damaged. */
int16_t *sw_ogg_decode(sw_arena *arena, const sw_ogg *ogg, sw_error *error);

/* Adds the next `frames` to stereo samples, at a gain that slides between two values. Starts
 * again at the end of the file. */
void sw_ogg_mix(const sw_ogg *ogg, float *stereo, int frames, float first_gain, float last_gain);

#endif
