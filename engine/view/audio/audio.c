#include <swarf/audio.h>

#include "view/audio/library.h"
#include "view/audio/music.h"
#include "view/audio/spelling.h"
#include "view/devices.h"

#include <math.h>

enum {
    DEFAULT_VOICES = 32,
    MOST_VOICES = 128,
    MOST_WARNINGS = 64,
};

struct sw_audio {
    sw_speaker *speaker;
    bool connected;
    sw_mixer mixer;
    sw_sound_library library;
    sw_music music;
    sw_vec3 forward;
    sw_names *warned; /* the sounds that could not be played */
};

/* Also turns a NaN into 0. */
static float clamp_unit(float value)
{
    return value > 0 ? fminf(value, 1) : 0;
}

static void clear_error(sw_error *error)
{
    if (error) {
        error->message[0] = '\0';
    }
}

static sw_audio *create_without_banks(sw_arena *arena, const sw_audio_desc *desc)
{
    int voices = sw_int_or(desc->voices, DEFAULT_VOICES);
    SW_ASSERT(desc->content && voices > 0 && voices <= MOST_VOICES);
    sw_audio *audio = SW_NEW(arena, sw_audio);
    if (desc->output != SW_AUDIO_SILENT) {
        audio->speaker =
            sw_speaker_open(arena, desc->output == SW_AUDIO_LOOPBACK, voices + SW_SPARE_CHANNELS);
        audio->connected = sw_speaker_update(audio->speaker);
        if (!audio->connected) {
            sw_error_warn("no audio device; playing without sound until there is one");
        }
    }
    audio->warned = sw_names_create(arena);
    audio->music = (sw_music){.arena = arena, .content = desc->content, .speaker = audio->speaker};
    sw_mixer_init(&audio->mixer, arena, audio->speaker, voices);
    sw_sound_library_init(&audio->library, arena, desc->content, &audio->mixer);
    sw_audio_set_listener(audio, sw_v3(0, 0, 0), sw_v3(0, 0, 1));
    return audio;
}

sw_audio *sw_audio_create(sw_arena *arena, const sw_audio_desc *desc, sw_error *error)
{
    sw_arena *own = sw_arena_create(arena);
    sw_audio *audio = create_without_banks(own, desc);
    if (!sw_audio_reload(audio, error)) {
        sw_arena_destroy(own);
        return NULL;
    }
    return audio;
}

bool sw_audio_load(sw_audio *audio, const char *bank, sw_error *error)
{
    clear_error(error);
    return sw_sound_library_load(&audio->library, bank, error);
}

bool sw_audio_reload(sw_audio *audio, sw_error *error)
{
    clear_error(error);
    for (int index = 0; index < sw_names_count(audio->warned); index++) {
        sw_names_set(audio->warned, sw_names_name(audio->warned, index), NULL);
    }
    bool banks = sw_sound_library_refresh(&audio->library, error);
    return sw_music_refresh(&audio->music, error) && banks;
}

bool sw_audio_check(sw_content *content, sw_error *error)
{
    sw_arena *arena = sw_arena_create(NULL);
    sw_audio_desc desc = {.content = content, .output = SW_AUDIO_SILENT};
    sw_audio *audio = create_without_banks(arena, &desc);
    bool ok = sw_sound_library_refresh(&audio->library, error);
    ok &= sw_sound_library_check(&audio->library, error);
    ok &= sw_music_check(content, error);
    sw_arena_destroy(arena);
    return ok;
}

bool sw_audio_has(const sw_audio *audio, const char *name)
{
    return sw_names_get(audio->library.sounds, name) != NULL;
}

const char *sw_audio_nearest(const sw_audio *audio, const char *name)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const char **names = SW_ARRAY(scratch, const char *, sw_names_count(audio->library.sounds));
    int count = 0;
    for (int i = 0; i < sw_names_count(audio->library.sounds); i++) {
        if (sw_names_value(audio->library.sounds, i)) {
            names[count++] = sw_names_name(audio->library.sounds, i);
        }
    }
    const char *nearest = sw_names_nearest(name, names, count, sizeof *names);
    sw_arena_destroy(scratch);
    return nearest;
}

sw_voice sw_audio_play(sw_audio *audio, const sw_sound *sound)
{
    if (!sound->name || sw_names_get(audio->warned, sound->name)) {
        return (sw_voice){0};
    }
    sw_error error;
    clear_error(&error);
    sw_bank_sound *known = sw_names_get(audio->library.sounds, sound->name);
    if (known && sw_bank_load_sound(known, audio->speaker, &error)) {
        return sw_mixer_play(&audio->mixer, known, sound);
    }
    if (!known) {
        sw_error_set(&error, "no bank in " SW_BANK_FOLDER "/ has a sound \"%s\"", sound->name);
    }
    /* Names can come from a replay, so their number needs a bound. */
    if (known || sw_names_count(audio->warned) < MOST_WARNINGS) {
        sw_names_set(audio->warned, sound->name, audio);
        sw_error_warn("%s", error.message);
    }
    return (sw_voice){0};
}

bool sw_audio_playing(const sw_audio *audio, sw_voice voice)
{
    return sw_mixer_playing(&audio->mixer, voice);
}

void sw_audio_stop(sw_audio *audio, sw_voice voice)
{
    sw_mixer_stop(&audio->mixer, voice);
}

void sw_audio_stop_bus(sw_audio *audio, sw_bus bus)
{
    sw_mixer_stop_bus(&audio->mixer, bus);
    if (bus == SW_BUS_MUSIC || bus == SW_BUS_MASTER) {
        sw_music_play(&audio->music, NULL, NULL);
    }
}

void sw_audio_set_listener(sw_audio *audio, sw_vec3 position, sw_vec3 forward)
{
    /* Only the heading matters to left and right, and looking straight down keeps the last one. */
    sw_vec3 heading = glms_vec3_normalize(sw_vec3_flat(forward));
    if (glms_vec3_norm2(heading) > 0) {
        audio->forward = heading;
    }
    audio->mixer.listener = position;
    sw_speaker_listen(audio->speaker, position, audio->forward);
}

void sw_audio_shift(sw_audio *audio, sw_vec3 offset)
{
    sw_mixer_shift(&audio->mixer, offset);
    sw_audio_set_listener(audio, glms_vec3_add(audio->mixer.listener, offset), audio->forward);
}

void sw_audio_set_level(sw_audio *audio, sw_bus bus, float level)
{
    SW_ASSERT((unsigned)bus <= SW_BUS_MASTER);
    audio->mixer.levels[bus] = clamp_unit(level);
}

void sw_audio_set_paused(sw_audio *audio, bool paused)
{
    sw_mixer_pause(&audio->mixer, paused);
}

bool sw_audio_set_music(sw_audio *audio, const char *name, sw_error *error)
{
    return sw_music_play(&audio->music, name, error);
}

void sw_audio_set_intensity(sw_audio *audio, float intensity)
{
    audio->music.intensity = clamp_unit(intensity);
}

const char *sw_audio_subtitle(const sw_audio *audio)
{
    return audio->mixer.subtitle.sound ? audio->mixer.subtitle.sound->subtitle : NULL;
}

void sw_audio_update(sw_audio *audio, float seconds)
{
    bool connected = sw_speaker_update(audio->speaker);
    if (audio->connected && !connected) {
        sw_error_warn(
            "the audio device was disconnected; playing without sound until there is one");
    }
    audio->connected = connected;
    seconds = fmaxf(seconds, 0);
    sw_mixer_update(&audio->mixer, seconds);
    sw_music_update(&audio->music, sw_mixer_bus_gain(&audio->mixer, SW_BUS_MUSIC), seconds);
}

void sw_audio_render(sw_audio *audio, float *samples, int frames)
{
    sw_speaker_render(audio->speaker, samples, frames);
}
