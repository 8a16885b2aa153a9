#include "view/audio/speaker.h"

#include "os/page.h"
#include "os/threads.h"

#include <swarf/audio.h>
#include <swarf/hash.h>

/* What OpenAL Soft adds to OpenAL, which a browser lacks. */
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alext.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    STREAM_BLOCKS = 16, /* three quarters of a second, to play through a slow frame */
    SEAM_FRAMES = 256
};

#define SOURCE_RADIUS 1.5f /* metres */
#define WATCH_SECONDS 0.5f

/* OpenAL Soft 1.19 otherwise pins its PulseAudio stream to the device that it starts on. */
static const char DEFAULTS[] = "[pulse]\nallow-moves = true\n";

struct sw_speaker {
    ALCdevice *device;   /* NULL while there is none */
    ALCcontext *context; /* likewise */
    int generation;      /* counts the devices that it has had; OpenAL's names last for one */
    sw_arena *waiting;   /* of the watch */
    bool watching;
    uint64_t seen;       /* the watch's hash of the devices' names */
    atomic_bool changed; /* by its first look, and by each that finds other devices */
    bool loopback;
    int channel_count;
    ALuint *sources;
    const sw_sample **attached;
    ALfloat position[3], orientation[6]; /* of the listener */
};

struct sw_sample {
    sw_speaker *speaker;
    int16_t *values;
    int count, rate;
    ALuint buffers[2]; /* to play once and to loop, or zero */
    int generation;    /* of the device that has them */
};

struct sw_stream {
    sw_speaker *speaker;
    int rate;
    int generation;
    ALuint source;
    ALuint buffers[STREAM_BLOCKS];
    int buffers_used;
    float block[SW_STREAM_FRAMES * 2];
};

/* OpenAL has one current context for the process, and a program may have several speakers. */
static bool make_current(sw_speaker *speaker)
{
    ALCcontext *context = speaker ? speaker->context : NULL;
    if (context && alcGetCurrentContext() != context) {
        alcMakeContextCurrent(context);
    }
    return context != NULL;
}

static void place_listener(sw_speaker *speaker)
{
    if (make_current(speaker)) {
        alListenerfv(AL_POSITION, speaker->position);
        alListenerfv(AL_ORIENTATION, speaker->orientation);
    }
}

/* A device's buffers, and the sources of its streams, end with it. */
static void close_device(void *resource)
{
    sw_speaker *speaker = resource;
    if (make_current(speaker)) {
        alDeleteSources(speaker->channel_count, speaker->sources);
        alcMakeContextCurrent(NULL);
        alcDestroyContext(speaker->context);
    }
    if (speaker->device) {
        alcCloseDevice(speaker->device);
    }
    speaker->device = NULL;
    speaker->context = NULL;
}

/* OpenAL takes settings only from files. It reads the last of XDG_CONFIG_DIRS before all of the
 * user's own, which therefore win. */
static void offer_defaults(void)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const char *folder = sw_file_user_folder(scratch, SW_USER_CACHE, "swarf/openal");
    const char *others = getenv("XDG_CONFIG_DIRS");
    others = others && others[0] ? others : "/etc/xdg";
    if (folder && !strstr(others, folder)) {
        const char *path = sw_arena_format(scratch, "%s/alsoft.conf", folder);
        if (sw_file_stat(path).size != strlen(DEFAULTS)) {
            sw_file_write(path, DEFAULTS, strlen(DEFAULTS), NULL);
        }
        sw_os_set_variable("XDG_CONFIG_DIRS", sw_arena_format(scratch, "%s:%s", others, folder));
    }
    /* While a sound server is away, OpenAL would say so at every look. */
    if (!getenv("ALSOFT_LOGLEVEL")) {
        sw_os_set_variable("ALSOFT_LOGLEVEL", "0");
    }
    sw_arena_destroy(scratch);
}

/* With no sound card, ALSA and JACK print a screenful, and OpenAL has no way to stop them. */
static ALCdevice *open_default(void)
{
    if (!SW_OS_LINUX) {
        return alcOpenDevice(NULL);
    }
    offer_defaults();
    int saved = sw_os_mute_errors();
    ALCdevice *device = alcOpenDevice(NULL);
    sw_os_unmute_errors(saved);
    return device;
}

static bool open_device(sw_speaker *speaker)
{
#if SW_OS_WEB
    /* The page adds the limiter. At another rate, each block of music would be resampled by itself,
     * with a click at every seam. */
    static const ALCint settings[] = {ALC_FREQUENCY, SW_AUDIO_RATE, 0};
    speaker->device = speaker->loopback ? NULL : open_default();
#else
    /* The limiter keeps a pile of explosions from clipping. */
    static const ALCint for_device[] = {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0};
    /* clang-format off */
    static const ALCint for_memory[] = {
        ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_FREQUENCY, SW_AUDIO_RATE,
        ALC_HRTF_SOFT, ALC_FALSE,
        0};
    /* clang-format on */
    const ALCint *settings = speaker->loopback ? for_memory : for_device;
    speaker->device = speaker->loopback ? alcLoopbackOpenDeviceSOFT(NULL) : open_default();
#endif
    speaker->context = speaker->device ? alcCreateContext(speaker->device, settings) : NULL;
    if (!make_current(speaker)) {
        close_device(speaker);
        return false;
    }
    speaker->generation++;
    alDistanceModel(AL_NONE);
    alGenSources(speaker->channel_count, speaker->sources);
#if !SW_OS_WEB
    /* A near sound then surrounds the listener instead of jumping from ear to ear. */
    for (int channel = 0; channel < speaker->channel_count; channel++) {
        alSourcef(speaker->sources[channel], AL_SOURCE_RADIUS, SOURCE_RADIUS);
    }
#endif
    place_listener(speaker);
    return true;
}

sw_speaker *sw_speaker_open(sw_arena *arena, bool loopback, int channel_count)
{
    sw_speaker *speaker = SW_NEW(arena, sw_speaker);
    *speaker = (sw_speaker){.waiting = sw_arena_create(arena),
                            .loopback = loopback,
                            .channel_count = channel_count,
                            .sources = SW_ARRAY(arena, ALuint, channel_count),
                            .attached = SW_ARRAY(arena, const sw_sample *, channel_count),
                            .orientation = {0, 0, 1, 0, 1, 0}};
    sw_arena_defer(arena, close_device, speaker);
    open_device(speaker);
    return speaker;
}

/* A thread looks at the system's devices, to learn when it is worth trying again. */
static void look_for_devices(void *context)
{
    sw_speaker *speaker = context;
    sw_hash hash = {1};
    for (const char *name = alcGetString(NULL, ALC_ALL_DEVICES_SPECIFIER); name && name[0];
         name += strlen(name) + 1) {
        sw_hash_text(&hash, name);
    }
    if (hash.value != speaker->seen) {
        speaker->seen = hash.value;
        speaker->changed = true;
    }
}

bool sw_speaker_update(sw_speaker *speaker)
{
    if (!speaker) {
        return false;
    }
    /* A browser follows the system's devices by itself. */
    ALCint connected = speaker->device != NULL;
#if !SW_OS_WEB
    if (connected) {
        alcGetIntegerv(speaker->device, ALC_CONNECTED, 1, &connected);
    }
#endif
    if (connected) {
        return true;
    }
    close_device(speaker);
    if (!speaker->watching) {
        speaker->watching = true;
        speaker->seen = 0;
        speaker->changed = false;
        sw_arena_defer(speaker->waiting, sw_repeater_stop,
                       sw_repeater_start(WATCH_SECONDS, look_for_devices, speaker));
    } else if (atomic_exchange(&speaker->changed, false) && open_device(speaker)) {
        sw_arena_reset(speaker->waiting);
        speaker->watching = false;
    }
    return speaker->device != NULL;
}

void sw_speaker_listen(sw_speaker *speaker, sw_vec3 position, sw_vec3 forward)
{
    if (speaker) {
        memcpy(speaker->position, position.raw, sizeof position.raw);
        memcpy(speaker->orientation, forward.raw, sizeof forward.raw);
        place_listener(speaker);
    }
}

void sw_speaker_render(sw_speaker *speaker, float *samples, int frames)
{
    memset(samples, 0, sizeof(float) * 2 * (size_t)frames);
    if (speaker && speaker->loopback && speaker->device) {
#if !SW_OS_WEB
        alcRenderSamplesSOFT(speaker->device, samples, frames);
#endif
    }
}

static void release_sample(void *resource)
{
    sw_sample *sample = resource;
    sw_speaker *speaker = sample->speaker;
    if (!make_current(speaker) || sample->generation != speaker->generation) {
        return;
    }
    for (int channel = 0; channel < speaker->channel_count; channel++) {
        if (speaker->attached[channel] == sample) {
            sw_channel_stop(speaker, channel);
        }
    }
    alDeleteBuffers(SW_COUNT(sample->buffers), sample->buffers);
}

sw_sample *sw_sample_create(sw_arena *arena, sw_speaker *speaker, const int16_t *values, int count,
                            int rate)
{
    if (!speaker) {
        return NULL;
    }
    sw_sample *sample = SW_NEW(arena, sw_sample);
    *sample = (sw_sample){speaker, sw_arena_copy(arena, values, sizeof *values * (size_t)count),
                          count, rate};
    sw_arena_defer(arena, release_sample, sample);
    return sample;
}

/* Bends the end of a sample to meet its start. Even one that was made to loop has a small step
 * there, which Vorbis put in. */
static void close_seam(int16_t *values, int count)
{
    int length = sw_int_min(SEAM_FRAMES, count / 2);
    if (length < 2) {
        return;
    }
    int slope = (values[1] - values[0] + values[count - 1] - values[count - 2]) / 2;
    float step = (float)(values[0] - slope - values[count - 1]);
    for (int i = 1; i <= length; i++) {
        int16_t *value = &values[count - 1 - length + i];
        float bent = (float)*value + step * glm_smooth((float)i / (float)length);
        *value = (int16_t)glm_clamp(bent, INT16_MIN, INT16_MAX);
    }
}

/* Gives the present device a sample, as it is and as a loop, when each is first played. */
static ALuint buffer_of(sw_sample *sample, bool loops)
{
    if (sample->generation != sample->speaker->generation) {
        sample->generation = sample->speaker->generation;
        memset(sample->buffers, 0, sizeof sample->buffers);
    }
    ALuint *buffer = &sample->buffers[loops];
    if (!*buffer) {
        int16_t end[SEAM_FRAMES];
        int kept = sw_int_min(SEAM_FRAMES, sample->count);
        memcpy(end, sample->values + sample->count - kept, sizeof *end * (size_t)kept);
        close_seam(sample->values, loops ? sample->count : 0);
        alGenBuffers(1, buffer);
        alBufferData(*buffer, AL_FORMAT_MONO16, sample->values,
                     sample->count * (int)sizeof *sample->values, sample->rate);
        memcpy(sample->values + sample->count - kept, end, sizeof *end * (size_t)kept);
    }
    return *buffer;
}

/* Returns the channel's source, ready to play, or zero if nothing can be heard. */
static ALuint prepare(sw_speaker *speaker, int channel, sw_sample *sample, const sw_vec3 *position,
                      bool loops)
{
    /* A browser would keep every sound until the first click, and then play them together. */
    if (!make_current(speaker) || (SW_OS_WEB && !sw_page_is_audible())) {
        return 0;
    }
    ALuint source = speaker->sources[channel];
    sw_vec3 place = position ? *position : sw_v3(0, 0, 0);
    /* A browser forgets the offset of a source that was stopped instead. */
    alSourceRewind(source);
    alSourcei(source, AL_BUFFER, (ALint)buffer_of(sample, loops));
    alSourcei(source, AL_LOOPING, loops);
    alSourcei(source, AL_SOURCE_RELATIVE, position == NULL);
    alSourcefv(source, AL_POSITION, place.raw);
    speaker->attached[channel] = sample;
    return source;
}

void sw_channel_start(sw_speaker *speaker, int channel, sw_sample *sample, const sw_vec3 *position,
                      float pitch, float gain)
{
    ALuint source = prepare(speaker, channel, sample, position, false);
    if (source) {
        alSourcef(source, AL_PITCH, pitch);
        alSourcef(source, AL_GAIN, gain);
        alSourcePlay(source);
    }
}

void sw_channel_loop(sw_speaker *speaker, int channel, sw_sample *sample, const sw_vec3 *position,
                     float phase)
{
    ALuint source = prepare(speaker, channel, sample, position, true);
    if (source) {
        alSourcei(source, AL_SAMPLE_OFFSET, (int)(phase * (float)(sample->count - 1)));
        alSourcef(source, AL_GAIN, 0);
        alSourcePlay(source);
    }
}

void sw_channel_pitch(sw_speaker *speaker, int channel, float pitch)
{
    if (make_current(speaker)) {
        alSourcef(speaker->sources[channel], AL_PITCH, pitch);
    }
}

void sw_channel_place(sw_speaker *speaker, int channel, sw_vec3 position)
{
    if (make_current(speaker)) {
        alSourcefv(speaker->sources[channel], AL_POSITION, position.raw);
    }
}

void sw_channel_gain(sw_speaker *speaker, int channel, float gain)
{
    if (make_current(speaker)) {
        alSourcef(speaker->sources[channel], AL_GAIN, gain);
    }
}

static ALint source_state(ALuint source)
{
    ALint state = AL_STOPPED;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state;
}

void sw_channel_pause(sw_speaker *speaker, int channel, bool paused)
{
    if (!make_current(speaker)) {
        return;
    }
    ALuint source = speaker->sources[channel];
    if (paused) {
        alSourcePause(source);
    } else if (source_state(source) == AL_PAUSED) {
        alSourcePlay(source);
    }
}

void sw_channel_stop(sw_speaker *speaker, int channel)
{
    if (make_current(speaker)) {
        alSourceStop(speaker->sources[channel]);
        alSourcei(speaker->sources[channel], AL_BUFFER, 0);
        speaker->attached[channel] = NULL;
    }
}

bool sw_channel_busy(sw_speaker *speaker, int channel)
{
    return make_current(speaker) && source_state(speaker->sources[channel]) == AL_PLAYING;
}

static void release_stream(void *resource)
{
    sw_stream *stream = resource;
    if (make_current(stream->speaker) && stream->generation == stream->speaker->generation) {
        alDeleteSources(1, &stream->source);
        alDeleteBuffers(STREAM_BLOCKS, stream->buffers);
    }
}

sw_stream *sw_stream_create(sw_arena *arena, sw_speaker *speaker, int rate)
{
    if (!speaker) {
        return NULL;
    }
    sw_stream *stream = SW_NEW(arena, sw_stream);
    stream->speaker = speaker;
    stream->rate = rate;
    sw_arena_defer(arena, release_stream, stream);
    return stream;
}

static void give_to_device(sw_stream *stream)
{
    stream->generation = stream->speaker->generation;
    stream->buffers_used = 0;
    alGenSources(1, &stream->source);
    alGenBuffers(STREAM_BLOCKS, stream->buffers);
    alSourcei(stream->source, AL_SOURCE_RELATIVE, AL_TRUE);
#if !SW_OS_WEB
    /* Music is not to be placed round a head, but sent direct to a mono device it would be lost. */
    ALCint headphones = ALC_FALSE;
    alcGetIntegerv(stream->speaker->device, ALC_HRTF_SOFT, 1, &headphones);
    alSourcei(stream->source, AL_DIRECT_CHANNELS_SOFT, headphones);
#endif
}

/* Returns a buffer that is not queued, or zero. */
static ALuint take_buffer(sw_stream *stream)
{
    ALint played = 0;
    ALuint buffer = 0;
    alGetSourcei(stream->source, AL_BUFFERS_PROCESSED, &played);
    if (stream->buffers_used < STREAM_BLOCKS) {
        buffer = stream->buffers[stream->buffers_used++];
    } else if (played > 0) {
        alSourceUnqueueBuffers(stream->source, 1, &buffer);
    }
    return buffer;
}

void sw_stream_feed(sw_stream *stream, float gain, void (*fill)(void *context, float *block),
                    void *context)
{
    if (!stream || !make_current(stream->speaker)) {
        return;
    }
    if (stream->generation != stream->speaker->generation) {
        give_to_device(stream);
    }
    /* Asked before filling: a stream that ran dry then has every block replaced before it starts
     * again. It counts even new blocks as played, hence the bound on the loop. */
    bool stopped = source_state(stream->source) != AL_PLAYING;
    for (int block = 0; block < STREAM_BLOCKS; block++) {
        ALuint buffer = take_buffer(stream);
        if (!buffer) {
            break;
        }
        fill(context, stream->block);
        alBufferData(buffer, AL_FORMAT_STEREO_FLOAT32, stream->block, sizeof stream->block,
                     stream->rate);
        alSourceQueueBuffers(stream->source, 1, &buffer);
    }
    alSourcef(stream->source, AL_GAIN, gain);
    if (stopped) {
        alSourcePlay(stream->source);
    }
}
