/* The voices: which sounds play, how loud, and which gives way to which. It keeps time itself,
 * so it behaves the same with no speaker. */
#include "view/audio/state.h"

enum {
    GOLDEN_STEP = 159 /* of 256: neighbouring numbers end up far apart */
};

static const float FULL_GAIN_RANGE = 1.0f / 6; /* the share of its range where a sound is unfaded */
static const float EDGE_RANGE = 0.25f;         /* the share over which it falls to nothing */
static const float RELEASE_SECONDS = 0.06f;
static const float SUBTITLE_LINGER_SECONDS = 0.8f;
static const float DUCK_SECONDS = 0.12f;
static const float UNDUCK_SECONDS = 1.0f;
static const float SPEECH_DUCKS[SW_BUS_MASTER] = {[SW_BUS_MUSIC] = 0.65f, [SW_BUS_EFFECTS] = 0.4f};
static const float LOOP_FADE_SECONDS = 0.15f;
/* A loop takes another's voice only if it is this much louder, or two would take turns. */
static const float LOOP_LEAD = 1.5f;
static const float LOWEST_PITCH = 0.25f;
static const float HIGHEST_PITCH = 4;

float sw_mixer_bus_gain(const sw_audio *audio, sw_bus bus)
{
    return audio->levels[SW_BUS_MASTER] * audio->levels[bus] * (1 - audio->ducked[bus]);
}

/* Returns the gain at the listener, before the bus. */
static float heard_gain(const sw_audio *audio, const sw_playing *playing)
{
    if (!playing->placed) {
        return playing->gain;
    }
    float reach = glms_vec3_distance(playing->position, audio->listener) / playing->sound->range;
    if (!(reach < 1)) {
        return 0;
    }
    return playing->gain * FULL_GAIN_RANGE / fmaxf(reach, FULL_GAIN_RANGE) *
           fminf((1 - reach) / EDGE_RANGE, 1);
}

static float output_gain(const sw_audio *audio, const sw_playing *playing)
{
    return heard_gain(audio, playing) * (1 - playing->faded) *
           sw_mixer_bus_gain(audio, playing->sound->bus);
}

static bool is_held(const sw_audio *audio, const sw_playing *playing)
{
    return audio->paused && playing->sound && playing->sound->bus == SW_BUS_EFFECTS;
}

static bool is_leaving(const sw_playing *playing)
{
    return playing->loops && playing->missed;
}

/* Priority decides; among equals, the quieter and the nearer its end, the less a sound matters. */
static bool matters_less(const sw_audio *audio, const sw_playing *a, const sw_playing *b)
{
    if (is_held(audio, a) != is_held(audio, b)) {
        return is_held(audio, a);
    }
    if (is_leaving(a) != is_leaving(b)) {
        return is_leaving(a);
    }
    if (a->sound->priority != b->sound->priority) {
        return a->sound->priority < b->sound->priority;
    }
    return heard_gain(audio, a) * (a->seconds_left / a->seconds) <
           heard_gain(audio, b) * (b->seconds_left / b->seconds);
}

/* OpenAL slides to a new gain, whereas stopping a source cuts its wave. */
static void release(sw_audio *audio, int channel)
{
    if (audio->channels[channel].voice.id == audio->subtitle.voice.id) {
        audio->subtitle.sound = NULL;
    }
    audio->channels[channel] = (sw_playing){.seconds_left = RELEASE_SECONDS};
    sw_channel_gain(audio->speaker, channel, 0);
}

typedef struct rivals {
    int count;
    int weakest;
} rivals;

static void add_rival(const sw_audio *audio, rivals *group, int channel)
{
    if (group->count++ == 0 ||
        matters_less(audio, &audio->channels[channel], &audio->channels[group->weakest])) {
        group->weakest = channel;
    }
}

/* Keeps within the limits, ending another sound if need be. Returns false if none gives way. */
static bool make_room(sw_audio *audio, const sw_playing *newcomer)
{
    const sw_bank_sound *sound = newcomer->sound;
    bool speech = sound->bus == SW_BUS_VOICE;
    rivals all = {0};
    rivals alike = {0};
    for (int channel = 0; channel < audio->channel_count; channel++) {
        const sw_bank_sound *other = audio->channels[channel].sound;
        if (other) {
            add_rival(audio, &all, channel);
        }
        if (other && (other == sound || (speech && other->bus == SW_BUS_VOICE))) {
            add_rival(audio, &alike, channel);
        }
    }
    bool too_many_alike = alike.count >= (speech ? 1 : sound->instances);
    if (!too_many_alike && all.count < audio->voice_limit) {
        return true;
    }
    int victim = too_many_alike ? alike.weakest : all.weakest;
    if (matters_less(audio, newcomer, &audio->channels[victim])) {
        return false;
    }
    release(audio, victim);
    return true;
}

/* Returns a free channel, or else the one that has faded longest. */
static int idlest_channel(const sw_audio *audio)
{
    int best = -1;
    for (int channel = 0; channel < audio->channel_count; channel++) {
        const sw_playing *playing = &audio->channels[channel];
        if (!playing->sound &&
            (best < 0 || playing->seconds_left < audio->channels[best].seconds_left)) {
            best = channel;
        }
    }
    return best;
}

/* Picks any take but the one that played last. */
static int next_take(sw_audio *audio, const sw_bank_sound *sound)
{
    int count = sound->files.count;
    int skipped = count > 1 ? sw_random_index(&audio->random, count - 1) : 0;
    return (sound->last_take + 1 + skipped) % count;
}

static void show_subtitle(sw_audio *audio, const sw_playing *playing)
{
    const sw_bank_sound *shown = audio->subtitle.sound;
    bool outranked = shown && shown->bus == SW_BUS_VOICE && playing->sound->bus != SW_BUS_VOICE;
    if (playing->sound->subtitle && !outranked) {
        audio->subtitle.sound = playing->sound;
        audio->subtitle.voice = playing->voice;
        audio->subtitle.seconds = playing->seconds + SUBTITLE_LINGER_SECONDS;
    }
}

static float detune(sw_audio *audio, const sw_bank_sound *sound)
{
    return 1 + sw_random_range(&audio->random, -1, 1) * sound->pitch_variation;
}

static float pitch_of(const sw_sound *sound, float factor)
{
    return fminf(fmaxf(sw_float_or(sound->pitch, 1) * factor, LOWEST_PITCH), HIGHEST_PITCH);
}

static sw_voice next_voice(sw_audio *audio)
{
    audio->last_id = audio->last_id % UINT32_MAX + 1;
    return (sw_voice){audio->last_id};
}

sw_voice sw_audio_play(sw_audio *audio, const sw_sound *sound)
{
    sw_bank_sound *known = sw_banks_sound(audio, sound->name);
    if (!known) {
        return (sw_voice){0};
    }
    int take = next_take(audio, known);
    float pitch = pitch_of(sound, detune(audio, known));
    float seconds = known->takes[take].seconds / pitch;
    sw_playing playing = {.sound = known,
                          .placed = sound->position != NULL,
                          .position = sound->position ? *sound->position : audio->listener,
                          .gain = known->gain * sw_float_or(sound->gain, 1),
                          .seconds = seconds,
                          .seconds_left = seconds};
    if (!(heard_gain(audio, &playing) > 0) || !make_room(audio, &playing)) {
        return (sw_voice){0};
    }
    playing.voice = next_voice(audio);
    known->last_take = take;

    int channel = idlest_channel(audio);
    audio->channels[channel] = playing;
    sw_channel_start(audio->speaker, channel, known->takes[take].sample, sound->position, pitch,
                     output_gain(audio, &playing));
    if (is_held(audio, &playing)) {
        sw_channel_pause(audio->speaker, channel, true);
    }
    show_subtitle(audio, &playing);
    return playing.voice;
}

/* Returns the channel of a loop, which is given one if it deserves it, or else -1. */
static int channel_of_loop(sw_audio *audio, sw_playing wanted)
{
    for (int channel = 0; channel < audio->channel_count; channel++) {
        const sw_playing *playing = &audio->channels[channel];
        if (playing->loops && playing->id == wanted.id && playing->sound == wanted.sound &&
            playing->placed == wanted.placed) {
            return channel;
        }
    }
    sw_playing rival = wanted;
    rival.gain /= LOOP_LEAD;
    if (is_held(audio, &wanted) || !make_room(audio, &rival)) {
        return -1;
    }
    int channel = idlest_channel(audio);
    wanted.voice = next_voice(audio);
    wanted.detune = detune(audio, wanted.sound);
    audio->channels[channel] = wanted;
    sw_channel_stop(audio->speaker, channel);
    show_subtitle(audio, &wanted);
    return channel;
}

void sw_audio_loop(sw_audio *audio, uint32_t id, const sw_sound *sound)
{
    const sw_bank_sound *known = sw_banks_sound(audio, sound->name);
    sw_playing wanted = {known,
                         .placed = sound->position != NULL,
                         .position = sound->position ? *sound->position : audio->listener,
                         .gain = known ? known->gain * sw_float_or(sound->gain, 1) : 0,
                         .seconds = 1,
                         .seconds_left = 1,
                         .loops = true,
                         .id = id,
                         .faded = 1};
    int channel = known && heard_gain(audio, &wanted) > 0 ? channel_of_loop(audio, wanted) : -1;
    if (channel < 0) {
        return;
    }
    sw_playing *playing = &audio->channels[channel];
    playing->position = wanted.position;
    playing->gain = wanted.gain;
    playing->renewed = true;
    /* It is new, or its device is. Each starts elsewhere, or many would sound like one. */
    if (!is_held(audio, playing) && !sw_channel_busy(audio->speaker, channel)) {
        sw_channel_loop(audio->speaker, channel,
                        known->takes[id % (uint32_t)known->files.count].sample, sound->position,
                        (float)(id * GOLDEN_STEP % 256) / 256);
    }
    if (playing->placed) {
        sw_channel_place(audio->speaker, channel, playing->position);
    }
    sw_channel_pitch(audio->speaker, channel, pitch_of(sound, playing->detune));
}

static int find_channel(const sw_audio *audio, sw_voice voice)
{
    for (int channel = 0; channel < audio->channel_count; channel++) {
        if (audio->channels[channel].sound && audio->channels[channel].voice.id == voice.id) {
            return channel;
        }
    }
    return -1;
}

bool sw_audio_playing(const sw_audio *audio, sw_voice voice)
{
    return find_channel(audio, voice) >= 0;
}

void sw_audio_stop(sw_audio *audio, sw_voice voice)
{
    int channel = find_channel(audio, voice);
    if (channel >= 0) {
        release(audio, channel);
    }
    if (voice.id == audio->subtitle.voice.id) {
        audio->subtitle.sound = NULL;
    }
}

void sw_audio_stop_bus(sw_audio *audio, sw_bus bus)
{
    for (int channel = 0; channel < audio->channel_count; channel++) {
        const sw_bank_sound *sound = audio->channels[channel].sound;
        if (sound && (bus == SW_BUS_MASTER || sound->bus == bus)) {
            release(audio, channel);
        }
    }
    if (audio->subtitle.sound && (bus == SW_BUS_MASTER || audio->subtitle.sound->bus == bus)) {
        audio->subtitle.sound = NULL;
    }
    if (bus == SW_BUS_MUSIC || bus == SW_BUS_MASTER) {
        sw_audio_set_music(audio, NULL, NULL);
    }
}

void sw_audio_set_paused(sw_audio *audio, bool paused)
{
    if (audio->paused == paused) {
        return;
    }
    audio->paused = paused;
    for (int channel = 0; channel < audio->channel_count; channel++) {
        const sw_bank_sound *sound = audio->channels[channel].sound;
        if (sound && sound->bus == SW_BUS_EFFECTS) {
            sw_channel_pause(audio->speaker, channel, paused);
        }
    }
}

void sw_audio_shift(sw_audio *audio, sw_vec3 offset)
{
    for (int channel = 0; channel < audio->channel_count; channel++) {
        sw_playing *playing = &audio->channels[channel];
        if (playing->placed) {
            playing->position = glms_vec3_add(playing->position, offset);
            sw_channel_place(audio->speaker, channel, playing->position);
        }
    }
    sw_audio_set_listener(audio, glms_vec3_add(audio->listener, offset), audio->forward);
}

void sw_mixer_forget(sw_audio *audio, const sw_bank *bank)
{
    for (int channel = 0; channel < audio->channel_count; channel++) {
        const sw_bank_sound *sound = audio->channels[channel].sound;
        if (sound && sound->bank == bank) {
            release(audio, channel);
        }
    }
    if (audio->subtitle.sound && audio->subtitle.sound->bank == bank) {
        audio->subtitle.sound = NULL;
    }
}

static void update_ducking(sw_audio *audio, float seconds)
{
    float wanted[SW_BUS_MASTER] = {0};
    for (int channel = 0; channel < audio->channel_count; channel++) {
        const sw_playing *playing = &audio->channels[channel];
        /* A muted voice is no reason to turn the rest down. */
        if (!playing->sound || is_held(audio, playing) || output_gain(audio, playing) == 0) {
            continue;
        }
        wanted[SW_BUS_MUSIC] = fmaxf(wanted[SW_BUS_MUSIC], playing->sound->duck);
        for (int bus = 0; bus < SW_BUS_MASTER && playing->sound->bus == SW_BUS_VOICE; bus++) {
            wanted[bus] = fmaxf(wanted[bus], SPEECH_DUCKS[bus]);
        }
    }
    for (int bus = 0; bus < SW_BUS_MASTER; bus++) {
        float time = wanted[bus] > audio->ducked[bus] ? DUCK_SECONDS : UNDUCK_SECONDS;
        audio->ducked[bus] = sw_float_approach(audio->ducked[bus], wanted[bus], seconds / time);
    }
}

static void fade_loop(sw_audio *audio, int channel, float seconds)
{
    sw_playing *playing = &audio->channels[channel];
    playing->missed = !playing->renewed;
    playing->renewed = false;
    playing->faded =
        sw_float_approach(playing->faded, playing->missed, seconds / LOOP_FADE_SECONDS);
    if (playing->missed && playing->faded == 1) {
        release(audio, channel);
    }
}

static void update_channel(sw_audio *audio, int channel, float seconds)
{
    sw_playing *playing = &audio->channels[channel];
    if (!playing->sound && playing->seconds_left == 0) {
        return;
    }
    if (playing->loops && !is_held(audio, playing)) {
        fade_loop(audio, channel, seconds);
    } else if (!is_held(audio, playing)) {
        playing->seconds_left = fmaxf(playing->seconds_left - seconds, 0);
        /* The device has the last word: a long frame must not cut a sound that began late in it. */
        if (playing->seconds_left == 0 &&
            !(playing->sound && sw_channel_busy(audio->speaker, channel))) {
            *playing = (sw_playing){0};
            sw_channel_stop(audio->speaker, channel);
        }
    }
    if (playing->sound) {
        sw_channel_gain(audio->speaker, channel, output_gain(audio, playing));
    }
}

void sw_mixer_update(sw_audio *audio, float seconds)
{
    update_ducking(audio, seconds);
    for (int channel = 0; channel < audio->channel_count; channel++) {
        update_channel(audio, channel, seconds);
    }
    audio->subtitle.seconds -= seconds;
    if (audio->subtitle.seconds <= 0 && !sw_audio_playing(audio, audio->subtitle.voice)) {
        audio->subtitle.sound = NULL;
    }
}
