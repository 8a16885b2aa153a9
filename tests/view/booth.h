/* A place to listen to mixed audio. Each sound is a pure tone, so its level in a mix can be
 * measured. */
#ifndef TESTS_BOOTH_H
#define TESTS_BOOTH_H

#include "support/test.h"

#include <swarf/audio.h>

enum {
    FRAME = SW_AUDIO_RATE / 60,
    LEFT = 0,
    RIGHT = 1,
    /* The pitches of the sounds and stems. */
    HUM = 300,
    ALARM = 600,
    SPEECH = 900,
    BED = 1200,
    DRIVE = 1500,
    SHORT = 1800,
};

#define TONE_AMPLITUDE 0.2
#define INAUDIBLE 0.002

typedef struct sound_booth {
    sw_content *content;
    sw_audio *audio;
    sw_error error;
    float heard[FRAME * 2]; /* the last frame that was mixed */
} sound_booth;

extern sound_booth booth;

sw_bytes booth_read_tone(const char *name);
void booth_write_bytes(const char *name, sw_bytes bytes);
void booth_open_content(const char *folder);
void booth_write_content(void);
void booth_create(sw_audio_output output, int voices);
void booth_start(int voices);
void booth_run(double seconds);
/* The amplitude of a tone in one ear. A frame holds whole waves of each, so none leaks. */
double booth_ear(int side, int pitch);
double booth_level(int pitch);
sw_voice booth_play(const char *name);
sw_voice booth_play_at(const char *name, float x, float z);
void booth_play_music(const char *name);

#define assert_heard(pitch) assert_between(booth_level(pitch), TONE_AMPLITUDE / 4, 1)
#define assert_unheard(pitch) assert_between(booth_level(pitch), 0, INAUDIBLE)

#endif
