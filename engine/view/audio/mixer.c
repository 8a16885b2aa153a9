#include "view/audio/mixer.h"

#include <math.h>

static const float FULL_GAIN_RANGE = 1.0f / 6; /* the share of its range where a sound is unfaded */
static const float EDGE_RANGE = 0.25f;         /* the share over which it falls to nothing */
static const float RELEASE_SECONDS = 0.06f;
static const float SUBTITLE_LINGER_SECONDS = 0.8f;
static const float DUCK_SECONDS = 0.12f;
static const float UNDUCK_SECONDS = 1.0f;
static const float SPEECH_DUCKS[SW_BUS_MASTER] = {[SW_BUS_MUSIC] = 0.65f, [SW_BUS_EFFECTS] = 0.4f};
static const float LOWEST_PITCH = 0.25f;
static const float HIGHEST_PITCH = 4;

typedef struct sw_playing {
    const sw_bank_sound *sound; /* NULL in a channel that is free or fading */
    sw_voice voice;
    bool placed;
    sw_vec3 position;
    float gain;
    float seconds, seconds_left;
} sw_playing;

void sw_mixer_init(sw_mixer *mixer, sw_arena *arena, sw_speaker *speaker, int voice_limit)
{
    *mixer = (sw_mixer){.speaker = speaker,
                        .channels = SW_ARRAY(arena, sw_playing, voice_limit + SW_SPARE_CHANNELS),
                        .voice_limit = voice_limit,
                        .random = sw_random_seed(1)};
    for (int bus = 0; bus < SW_COUNT(mixer->levels); bus++) {
        mixer->levels[bus] = 1;
    }
}

static int channel_count(const sw_mixer *mixer)
{
    return mixer->voice_limit + SW_SPARE_CHANNELS;
}

float sw_mixer_bus_gain(const sw_mixer *mixer, sw_bus bus)
{
    return mixer->levels[SW_BUS_MASTER] * mixer->levels[bus] * (1 - mixer->ducked[bus]);
}

/* Returns the gain at the listener, before the bus. */
static float heard_gain(const sw_mixer *mixer, const sw_playing *playing)
{
    if (!playing->placed) {
        return playing->gain;
    }
    float reach = glms_vec3_distance(playing->position, mixer->listener) / playing->sound->range;
    if (!(reach < 1)) {
        return 0;
    }
    return playing->gain * FULL_GAIN_RANGE / fmaxf(reach, FULL_GAIN_RANGE) *
           fminf((1 - reach) / EDGE_RANGE, 1);
}

static float output_gain(const sw_mixer *mixer, const sw_playing *playing)
{
    return heard_gain(mixer, playing) * sw_mixer_bus_gain(mixer, playing->sound->bus);
}

static bool is_held(const sw_mixer *mixer, const sw_playing *playing)
{
    return mixer->paused && playing->sound && playing->sound->bus == SW_BUS_EFFECTS;
}

/* Priority decides; among equals, the quieter and the nearer its end, the less a sound matters. */
static bool matters_less(const sw_mixer *mixer, const sw_playing *a, const sw_playing *b)
{
    if (is_held(mixer, a) != is_held(mixer, b)) {
        return is_held(mixer, a);
    }
    if (a->sound->priority != b->sound->priority) {
        return a->sound->priority < b->sound->priority;
    }
    return heard_gain(mixer, a) * (a->seconds_left / a->seconds) <
           heard_gain(mixer, b) * (b->seconds_left / b->seconds);
}

/* OpenAL slides to a new gain, whereas stopping a source cuts its wave. */
static void release(sw_mixer *mixer, int channel)
{
    if (mixer->channels[channel].voice.id == mixer->subtitle.voice.id) {
        mixer->subtitle.sound = NULL;
    }
    mixer->channels[channel] = (sw_playing){.seconds_left = RELEASE_SECONDS};
    sw_channel_gain(mixer->speaker, channel, 0);
}

typedef struct rivals {
    int count;
    int weakest;
} rivals;

static void add_rival(const sw_mixer *mixer, rivals *group, int channel)
{
    if (group->count++ == 0 ||
        matters_less(mixer, &mixer->channels[channel], &mixer->channels[group->weakest])) {
        group->weakest = channel;
    }
}

/* Keeps within the limits, ending another sound if need be. Returns false if none gives way. */
static bool make_room(sw_mixer *mixer, const sw_playing *newcomer)
{
    const sw_bank_sound *sound = newcomer->sound;
    bool speech = sound->bus == SW_BUS_VOICE;
    rivals all = {0};
    rivals alike = {0};
    for (int channel = 0; channel < channel_count(mixer); channel++) {
        const sw_bank_sound *other = mixer->channels[channel].sound;
        if (other) {
            add_rival(mixer, &all, channel);
        }
        if (other && (other == sound || (speech && other->bus == SW_BUS_VOICE))) {
            add_rival(mixer, &alike, channel);
        }
    }
    bool too_many_alike = alike.count >= (speech ? 1 : sound->instances);
    if (!too_many_alike && all.count < mixer->voice_limit) {
        return true;
    }
    int victim = too_many_alike ? alike.weakest : all.weakest;
    if (matters_less(mixer, newcomer, &mixer->channels[victim])) {
        return false;
    }
    release(mixer, victim);
    return true;
}

/* Returns a free channel, or else the one that has faded longest. */
static int idlest_channel(const sw_mixer *mixer)
{
    int best = -1;
    for (int channel = 0; channel < channel_count(mixer); channel++) {
        const sw_playing *playing = &mixer->channels[channel];
        if (!playing->sound &&
            (best < 0 || playing->seconds_left < mixer->channels[best].seconds_left)) {
            best = channel;
        }
    }
    return best;
}

/* Picks any take but the one that played last. */
static int next_take(sw_mixer *mixer, const sw_bank_sound *sound)
{
    int count = sound->files.count;
    int skipped = count > 1 ? sw_random_index(&mixer->random, count - 1) : 0;
    return (sound->last_take + 1 + skipped) % count;
}

static void show_subtitle(sw_mixer *mixer, const sw_playing *playing)
{
    const sw_bank_sound *shown = mixer->subtitle.sound;
    bool outranked = shown && shown->bus == SW_BUS_VOICE && playing->sound->bus != SW_BUS_VOICE;
    if (playing->sound->subtitle && !outranked) {
        mixer->subtitle.sound = playing->sound;
        mixer->subtitle.voice = playing->voice;
        mixer->subtitle.seconds = playing->seconds + SUBTITLE_LINGER_SECONDS;
    }
}

sw_voice sw_mixer_play(sw_mixer *mixer, sw_bank_sound *sound, const sw_sound *request)
{
    int take = next_take(mixer, sound);
    float variation = sw_random_range(&mixer->random, -1, 1) * sound->pitch_variation;
    float pitch = sw_float_or(request->pitch, 1) * (1 + variation);
    pitch = fminf(fmaxf(pitch, LOWEST_PITCH), HIGHEST_PITCH);
    float seconds = sound->takes[take].seconds / pitch;
    sw_playing playing = {.sound = sound,
                          .placed = request->position != NULL,
                          .position = request->position ? *request->position : mixer->listener,
                          .gain = sound->gain * sw_float_or(request->gain, 1),
                          .seconds = seconds,
                          .seconds_left = seconds};
    if (!(heard_gain(mixer, &playing) > 0) || !make_room(mixer, &playing)) {
        return (sw_voice){0};
    }
    mixer->last_id = mixer->last_id % UINT32_MAX + 1;
    playing.voice.id = mixer->last_id;
    sound->last_take = take;

    int channel = idlest_channel(mixer);
    mixer->channels[channel] = playing;
    sw_channel_start(mixer->speaker, channel, sound->takes[take].sample, request->position, pitch,
                     output_gain(mixer, &playing));
    if (is_held(mixer, &playing)) {
        sw_channel_pause(mixer->speaker, channel, true);
    }
    show_subtitle(mixer, &playing);
    return playing.voice;
}

static int find_channel(const sw_mixer *mixer, sw_voice voice)
{
    for (int channel = 0; channel < channel_count(mixer); channel++) {
        if (mixer->channels[channel].sound && mixer->channels[channel].voice.id == voice.id) {
            return channel;
        }
    }
    return -1;
}

bool sw_mixer_playing(const sw_mixer *mixer, sw_voice voice)
{
    return find_channel(mixer, voice) >= 0;
}

void sw_mixer_stop(sw_mixer *mixer, sw_voice voice)
{
    int channel = find_channel(mixer, voice);
    if (channel >= 0) {
        release(mixer, channel);
    }
    if (voice.id == mixer->subtitle.voice.id) {
        mixer->subtitle.sound = NULL;
    }
}

void sw_mixer_stop_bus(sw_mixer *mixer, sw_bus bus)
{
    for (int channel = 0; channel < channel_count(mixer); channel++) {
        const sw_bank_sound *sound = mixer->channels[channel].sound;
        if (sound && (bus == SW_BUS_MASTER || sound->bus == bus)) {
            release(mixer, channel);
        }
    }
    if (mixer->subtitle.sound && (bus == SW_BUS_MASTER || mixer->subtitle.sound->bus == bus)) {
        mixer->subtitle.sound = NULL;
    }
}

void sw_mixer_pause(sw_mixer *mixer, bool paused)
{
    if (mixer->paused == paused) {
        return;
    }
    mixer->paused = paused;
    for (int channel = 0; channel < channel_count(mixer); channel++) {
        const sw_bank_sound *sound = mixer->channels[channel].sound;
        if (sound && sound->bus == SW_BUS_EFFECTS) {
            sw_channel_pause(mixer->speaker, channel, paused);
        }
    }
}

void sw_mixer_shift(sw_mixer *mixer, sw_vec3 offset)
{
    for (int channel = 0; channel < channel_count(mixer); channel++) {
        sw_playing *playing = &mixer->channels[channel];
        if (playing->placed) {
            playing->position = glms_vec3_add(playing->position, offset);
            sw_channel_place(mixer->speaker, channel, playing->position);
        }
    }
}

void sw_mixer_forget(sw_mixer *mixer, const sw_bank *bank)
{
    for (int channel = 0; channel < channel_count(mixer); channel++) {
        const sw_bank_sound *sound = mixer->channels[channel].sound;
        if (sound && sound->bank == bank) {
            release(mixer, channel);
        }
    }
    if (mixer->subtitle.sound && mixer->subtitle.sound->bank == bank) {
        mixer->subtitle.sound = NULL;
    }
}

static void update_ducking(sw_mixer *mixer, float seconds)
{
    float wanted[SW_BUS_MASTER] = {0};
    for (int channel = 0; channel < channel_count(mixer); channel++) {
        const sw_playing *playing = &mixer->channels[channel];
        /* A muted voice is no reason to turn the rest down. */
        if (!playing->sound || is_held(mixer, playing) || output_gain(mixer, playing) == 0) {
            continue;
        }
        wanted[SW_BUS_MUSIC] = fmaxf(wanted[SW_BUS_MUSIC], playing->sound->duck);
        for (int bus = 0; bus < SW_BUS_MASTER && playing->sound->bus == SW_BUS_VOICE; bus++) {
            wanted[bus] = fmaxf(wanted[bus], SPEECH_DUCKS[bus]);
        }
    }
    for (int bus = 0; bus < SW_BUS_MASTER; bus++) {
        float time = wanted[bus] > mixer->ducked[bus] ? DUCK_SECONDS : UNDUCK_SECONDS;
        mixer->ducked[bus] = sw_float_approach(mixer->ducked[bus], wanted[bus], seconds / time);
    }
}

static void update_channel(sw_mixer *mixer, int channel, float seconds)
{
    sw_playing *playing = &mixer->channels[channel];
    if (!playing->sound && playing->seconds_left == 0) {
        return;
    }
    if (!is_held(mixer, playing)) {
        playing->seconds_left = fmaxf(playing->seconds_left - seconds, 0);
        /* The device has the last word: a long frame must not cut a sound that began late in it. */
        if (playing->seconds_left == 0 &&
            !(playing->sound && sw_channel_busy(mixer->speaker, channel))) {
            *playing = (sw_playing){0};
            sw_channel_stop(mixer->speaker, channel);
        }
    }
    if (playing->sound) {
        sw_channel_gain(mixer->speaker, channel, output_gain(mixer, playing));
    }
}

void sw_mixer_update(sw_mixer *mixer, float seconds)
{
    update_ducking(mixer, seconds);
    for (int channel = 0; channel < channel_count(mixer); channel++) {
        update_channel(mixer, channel, seconds);
    }
    mixer->subtitle.seconds -= seconds;
    if (mixer->subtitle.seconds <= 0 && !sw_mixer_playing(mixer, mixer->subtitle.voice)) {
        mixer->subtitle.sound = NULL;
    }
}
