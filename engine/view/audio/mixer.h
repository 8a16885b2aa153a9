/* The voices: which sounds play, how loud, and which gives way to which. It keeps time itself,
 * so it behaves the same with no speaker. */
#ifndef SWARF_VIEW_AUDIO_MIXER_H
#define SWARF_VIEW_AUDIO_MIXER_H

#include "view/audio/bank.h"

#include <swarf/random.h>

enum {
    /* Beyond the voice limit, so that a sound that gives way can fade instead of clicking. */
    SW_SPARE_CHANNELS = 16
};

typedef struct sw_mixer {
    sw_speaker *speaker;
    struct sw_playing *channels;
    int voice_limit;
    uint32_t last_id;
    sw_random random;
    sw_vec3 listener;
    float levels[SW_BUS_MASTER + 1];
    float ducked[SW_BUS_MASTER]; /* the share that ducking takes from each bus now */
    bool paused;
    struct {
        const sw_bank_sound *sound; /* NULL when there is none */
        sw_voice voice;
        float seconds;
    } subtitle;
} sw_mixer;

void sw_mixer_init(sw_mixer *mixer, sw_arena *arena, sw_speaker *speaker, int voice_limit);

/* `sound` must be loaded. */
sw_voice sw_mixer_play(sw_mixer *mixer, sw_bank_sound *sound, const sw_sound *request);
bool sw_mixer_playing(const sw_mixer *mixer, sw_voice voice);
void sw_mixer_stop(sw_mixer *mixer, sw_voice voice);
void sw_mixer_stop_bus(sw_mixer *mixer, sw_bus bus);
void sw_mixer_pause(sw_mixer *mixer, bool paused);
void sw_mixer_shift(sw_mixer *mixer, sw_vec3 offset);

/* Lets go of everything that belongs to a bank that is about to end. */
void sw_mixer_forget(sw_mixer *mixer, const sw_bank *bank);

/* Returns the gain of a bus, with the master level and ducking in it. */
float sw_mixer_bus_gain(const sw_mixer *mixer, sw_bus bus);
void sw_mixer_update(sw_mixer *mixer, float seconds);

#endif
