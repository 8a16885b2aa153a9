/* What the files of the audio share. */
#ifndef SWARF_VIEW_AUDIO_STATE_H
#define SWARF_VIEW_AUDIO_STATE_H

#include "view/audio/speaker.h"
#include "view/devices.h"

#include <swarf/hash.h>
#include <swarf/names.h>
#include <swarf/random.h>

typedef struct sw_bank sw_bank;

typedef struct sw_take {
    const char *path;
    sw_sample *sample;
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
    sw_content *content;
    const char *path;
};

typedef struct sw_playing {
    const sw_bank_sound *sound; /* NULL in a channel that is free or fading */
    sw_voice voice;
    bool placed;
    sw_vec3 position;
    float gain;
    float seconds, seconds_left; /* a loop has all of them left */

    bool loops;
    uint32_t id;  /* of a loop, as its caller has it */
    bool renewed; /* since the last update */
    bool missed;  /* it was not, before that */
    float faded;  /* from 0 to 1, which is silent */
    float detune; /* a factor of its speed */
} sw_playing;

struct sw_audio {
    sw_arena *arena;
    sw_content *content;
    sw_speaker *speaker;
    bool connected;

    sw_names *banks;
    sw_arena *index; /* holds `sounds`, which is made anew when a bank changes */
    sw_names *sounds;
    sw_names *warned; /* the sounds that could not be played */

    sw_playing *channels;
    int channel_count, voice_limit;
    uint32_t last_id;
    sw_random random;
    sw_vec3 listener, forward;
    float levels[SW_BUS_MASTER + 1];
    float ducked[SW_BUS_MASTER]; /* the share that ducking takes from each bus now */
    bool paused;
    struct {
        const sw_bank_sound *sound; /* NULL when there is none */
        sw_voice voice;
        float seconds;
    } subtitle;

    float intensity;
    struct sw_deck *present; /* the piece that fades in; may be NULL */
    struct sw_deck *leaving; /* fades out; may be NULL */
};

/* ---- folder.c ---- */

typedef struct sw_audio_folder {
    sw_arena *arena; /* holds whatever is returned */
    sw_content *content;
    const char *name;
} sw_audio_folder;

/* Lists the definitions, by their names without ".json". */
sw_texts sw_audio_folder_list(const sw_audio_folder *folder);

/* Returns the path of a file in the folder, or NULL if there is none. */
const char *sw_audio_folder_locate(const sw_audio_folder *folder, const char *file);

/* Returns the path of a definition, or NULL if there is none. */
const char *sw_audio_folder_find(const sw_audio_folder *folder, const char *name);

/* For a schema whose context is the folder: returns the path of the file that `key` names, or
 * reports the problem and returns NULL. */
const char *sw_audio_folder_resolve(sw_json_check *check, const char *key, const char *file);

/* Adds a file's path, size and date to a hash. `path` may be NULL. */
void sw_audio_stamp(sw_hash *hash, const char *path);

/* ---- bank.c ---- */

/* Takes up banks that were added, changed or removed, and adds each problem to `error`. */
bool sw_banks_refresh(sw_audio *audio, sw_error *error);

/* Decodes every file and keeps none. Adds each problem to `error`. */
bool sw_banks_check(const sw_audio *audio, sw_error *error);

/* Returns a sound, ready to play. If it cannot, it warns once and returns NULL. */
sw_bank_sound *sw_banks_sound(sw_audio *audio, const char *name);

/* ---- mixer.c ---- */

/* Lets go of everything that belongs to a bank that is about to end. */
void sw_mixer_forget(sw_audio *audio, const sw_bank *bank);

/* Returns the gain of a bus, with the master level and ducking in it. */
float sw_mixer_bus_gain(const sw_audio *audio, sw_bus bus);
void sw_mixer_update(sw_audio *audio, float seconds);

/* ---- music.c ---- */

void sw_music_update(sw_audio *audio, float seconds);

/* Cross-fades to the present piece anew if its files have changed. A fault is added to `error`. */
bool sw_music_refresh(sw_audio *audio, sw_error *error);

/* Validates every piece, and adds each problem to `error`. */
bool sw_music_check(sw_content *content, sw_error *error);

#endif
