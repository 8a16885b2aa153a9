#include "view/audio/state.h"

enum {
    DEFAULT_VOICES = 32,
    MOST_VOICES = 128,
    /* Beyond the voice limit, so that a sound that gives way can fade instead of clicking. */
    SPARE_CHANNELS = 16,
};

/* Also turns a NaN into 0. */
static float clamp_unit(float value)
{
    return value > 0 ? fminf(value, 1) : 0;
}

static sw_audio *create_without_banks(sw_arena *arena, const sw_audio_desc *desc)
{
    int voices = sw_int_or(desc->voices, DEFAULT_VOICES);
    SW_ASSERT(desc->content && voices > 0 && voices <= MOST_VOICES);
    sw_audio *audio = SW_NEW(arena, sw_audio);
    *audio = (sw_audio){.arena = arena,
                        .content = desc->content,
                        .banks = sw_names_create(arena),
                        .index = sw_arena_create(arena),
                        .sounds = sw_names_create(arena),
                        .warned = sw_names_create(arena),
                        .channels = SW_ARRAY(arena, sw_playing, voices + SPARE_CHANNELS),
                        .channel_count = voices + SPARE_CHANNELS,
                        .voice_limit = voices,
                        .random = sw_random_seed(1),
                        .levels = {1, 1, 1, 1, 1}};
    if (desc->output != SW_AUDIO_SILENT) {
        audio->speaker =
            sw_speaker_open(arena, desc->output == SW_AUDIO_LOOPBACK, audio->channel_count);
        audio->connected = sw_speaker_update(audio->speaker);
        if (!audio->connected) {
            sw_error_warn("no audio device; playing without sound until there is one");
        }
    }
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

bool sw_audio_reload(sw_audio *audio, sw_error *error)
{
    sw_error_set(error, "%s", "");
    for (int index = 0; index < sw_names_count(audio->warned); index++) {
        sw_names_set(audio->warned, sw_names_name(audio->warned, index), NULL);
    }
    bool banks = sw_banks_refresh(audio, error);
    return sw_music_refresh(audio, error) && banks;
}

bool sw_audio_check(sw_content *content, sw_error *error)
{
    sw_arena *arena = sw_arena_create(NULL);
    sw_audio_desc desc = {.content = content, .output = SW_AUDIO_SILENT};
    sw_audio *audio = create_without_banks(arena, &desc);
    bool ok = sw_banks_refresh(audio, error);
    ok &= sw_banks_check(audio, error);
    ok &= sw_music_check(content, error);
    sw_arena_destroy(arena);
    return ok;
}

bool sw_audio_has(const sw_audio *audio, const char *name)
{
    return sw_names_get(audio->sounds, name) != NULL;
}

const char *sw_audio_nearest(const sw_audio *audio, const char *name)
{
    return sw_names_nearest_entry(audio->sounds, name);
}

void sw_audio_set_listener(sw_audio *audio, sw_vec3 position, sw_vec3 forward)
{
    /* Only the heading matters to left and right, and looking straight down keeps the last one. */
    sw_vec3 heading = glms_vec3_normalize(sw_vec3_flat(forward));
    if (glms_vec3_norm2(heading) > 0) {
        audio->forward = heading;
    }
    audio->listener = position;
    sw_speaker_listen(audio->speaker, position, audio->forward);
}

void sw_audio_set_level(sw_audio *audio, sw_bus bus, float level)
{
    SW_ASSERT((unsigned)bus <= SW_BUS_MASTER);
    audio->levels[bus] = clamp_unit(level);
}

void sw_audio_set_intensity(sw_audio *audio, float intensity)
{
    audio->intensity = clamp_unit(intensity);
}

const char *sw_audio_subtitle(const sw_audio *audio)
{
    return audio->subtitle.sound ? audio->subtitle.sound->subtitle : NULL;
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
    sw_mixer_update(audio, seconds);
    sw_music_update(audio, seconds);
}

void sw_audio_render(sw_audio *audio, float *samples, int frames)
{
    sw_speaker_render(audio->speaker, samples, frames);
}
