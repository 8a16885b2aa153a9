/* Sound banks: their definitions and their decoded samples. */
#ifndef SWARF_VIEW_AUDIO_BANK_H
#define SWARF_VIEW_AUDIO_BANK_H

#include "view/audio/speaker.h"

#include <swarf/audio.h>
#include <swarf/json.h>

#define SW_BANK_FOLDER "sounds"

typedef struct sw_bank sw_bank;

typedef struct sw_take {
    const char *path;
    const sw_sample *sample;
    float seconds; /* zero until it is loaded */
} sw_take;

typedef struct sw_bank_sound {
    const char *name;
    sw_texts files;
    sw_bus bus;
    float gain;
    float pitch_variation;
    int priority;
    int instances;
    float range;
    float duck;
    const char *subtitle;

    sw_bank *bank;
    sw_take *takes; /* one for each file */
    int last_take;
} sw_bank_sound;

struct sw_bank {
    SW_LIST_OF(sw_bank_sound) sounds;
    sw_arena *arena;
    const char *path;
};

/* Reads the definitions of a bank, which lives in `arena`. */
sw_bank *sw_bank_read(sw_arena *arena, sw_content *content, const char *name, sw_error *error);

/* Makes a sound ready to play, if it is not yet. With no speaker, only its lengths are read. */
bool sw_bank_load_sound(sw_bank_sound *sound, sw_speaker *speaker, sw_error *error);

/* Loads every sound, and adds each problem to `error`. */
bool sw_bank_load(sw_bank *bank, sw_speaker *speaker, sw_error *error);

/* Decodes every file and keeps none. Adds each problem to `error`. */
bool sw_bank_check(const sw_bank *bank, sw_error *error);

/* Returns a number that changes when the bank's JSON does, or a file that `bank` names. `bank`
 * may be NULL. */
uint64_t sw_bank_stamp(const sw_bank *bank, sw_content *content, const char *name);

#endif
