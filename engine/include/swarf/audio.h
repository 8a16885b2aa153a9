/* Sounds and music, played by name. Sounds are defined in the banks sounds/BANK.json of the
 * content, and music in music/NAME.json; docs/audio.md has the formats.
 *
 *   sw_audio_load(audio, "arena", &error);
 *   sw_audio_play(audio, &(sw_sound){.name = "explosion", .position = &event->position});
 *   sw_audio_set_music(audio, "boss", &error);
 *   sw_audio_update(audio, frame_seconds);
 *
 * Without a device everything works as with one, subtitles included, but nothing is heard. */
#ifndef SWARF_AUDIO_H
#define SWARF_AUDIO_H

#include <swarf/content.h>
#include <swarf/math.h>

SW_BEGIN

/* Frames a second, of loopback output. */
enum {
    SW_AUDIO_RATE = 44100
};

typedef struct sw_audio sw_audio;

typedef enum sw_bus {
    SW_BUS_MUSIC,
    SW_BUS_EFFECTS,
    SW_BUS_VOICE, /* speaks one line at a time, and ducks music and effects */
    SW_BUS_UI,
    SW_BUS_MASTER, /* all of them together */
} sw_bus;

typedef enum sw_audio_output {
    SW_AUDIO_DEVICE,   /* follows the default device; warns and is silent while there is none */
    SW_AUDIO_LOOPBACK, /* memory, through sw_audio_render */
    SW_AUDIO_SILENT,   /* opens no device and decodes nothing */
} sw_audio_output;

typedef struct sw_audio_desc {
    sw_content *content; /* must outlive the audio */
    sw_audio_output output;
    int voices; /* the most sounds at once, up to 128; default 32 */
} sw_audio_desc;

typedef struct sw_sound {
    const char *name;
    const sw_vec3 *position; /* where it is in the world; NULL plays it centred and unfaded */
    float gain;              /* multiplies the bank's; default 1 */
    float pitch;             /* multiplies the speed; default 1 */
} sw_sound;

/* One playing of a sound. Zero is none, and one that has ended is harmless. */
typedef struct sw_voice {
    uint32_t id;
} sw_voice;

/* Opens the output and reads every bank's definitions. Returns NULL only for a bad bank. */
sw_audio *sw_audio_create(sw_arena *arena, const sw_audio_desc *desc, sw_error *error);

/* Decodes the sounds of a bank, or of all if `bank` is NULL, ahead of their use. */
bool sw_audio_load(sw_audio *audio, const char *bank, sw_error *error);

/* Takes up banks that were added, changed or removed, and changes to the piece that is playing. A
 * bad file keeps its last good version. Call it when sw_content_poll finds changes, not every
 * frame. */
bool sw_audio_reload(sw_audio *audio, sw_error *error);

/* Returns whether some bank defines the sound. */
bool sw_audio_has(const sw_audio *audio, const char *name);

/* Starts a sound, decoding it first if its bank was not loaded. Returns zero if it is out of
 * range, if more important sounds hold the voices, or if it is unknown, which warns once. */
sw_voice sw_audio_play(sw_audio *audio, const sw_sound *sound);

/* Keeps a sound looping for this frame. Call it in every frame with the same `id`, such as an
 * actor's: the loop fades in, follows the position, gain and pitch, and fades out when the calls
 * stop. One that is out of range, or has lost its voice, comes back by itself. */
void sw_audio_loop(sw_audio *audio, uint32_t id, const sw_sound *sound);

/* Returns whether the voice has yet to end. */
bool sw_audio_playing(const sw_audio *audio, sw_voice voice);

/* Ends a voice, and its subtitle. */
void sw_audio_stop(sw_audio *audio, sw_voice voice);

/* Places the ears, which face along `forward` with +Y up. Until then they are at the origin and
 * face +Z. */
void sw_audio_set_listener(sw_audio *audio, sw_vec3 position, sw_vec3 forward);

/* Sets a bus's level, as a factor of amplitude from 0 to 1. All start at 1. */
void sw_audio_set_level(sw_audio *audio, sw_bus bus, float level);

/* Cross-fades to a piece, which is streamed and loops, or to silence if `name` is NULL. Naming
 * the present piece costs nothing. After a failure the present piece plays on. */
bool sw_audio_set_music(sw_audio *audio, const char *name, sw_error *error);

/* Sets the intensity, 0 to 1, that the music's stems follow over about a second. Starts at 0. */
void sw_audio_set_intensity(sw_audio *audio, float intensity);

/* Returns what is being said, or NULL. It lasts until the next sw_audio_reload. */
const char *sw_audio_subtitle(const sw_audio *audio);

/* Advances fades, ducking and streaming by real time. Call it every frame, also while paused. */
void sw_audio_update(sw_audio *audio, float seconds);

/* Mixes the next `frames` pairs of left and right samples. Gives silence except on loopback. */
void sw_audio_render(sw_audio *audio, float *samples, int frames);

SW_END

#endif
