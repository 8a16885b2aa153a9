#include "view/audio/speaker.h"

#include <swarf/audio.h>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    STREAM_BLOCKS = 16 /* three quarters of a second, to play through a slow frame */
};

/* Within this many metres a sound surrounds the listener instead of jumping from ear to ear. */
static const float SOURCE_RADIUS = 1.5f;

struct sw_speaker {
    ALCdevice *device;
    ALCcontext *context;
    bool loopback;
    int channel_count;
    ALuint *sources;
    const sw_sample **attached;
};

struct sw_sample {
    sw_speaker *speaker;
    ALuint buffer;
};

struct sw_stream {
    sw_speaker *speaker;
    int rate;
    ALuint source;
    ALuint buffers[STREAM_BLOCKS];
    int buffers_used;
    float block[SW_STREAM_FRAMES * 2];
};

/* OpenAL has one current context for the process, and a program may have several speakers. */
static bool make_current(sw_speaker *speaker)
{
    if (speaker && alcGetCurrentContext() != speaker->context) {
        alcMakeContextCurrent(speaker->context);
    }
    return speaker != NULL;
}

/* With no sound card, ALSA and JACK print a screenful, and OpenAL has no way to stop them. */
static ALCdevice *open_quietly(void)
{
    fflush(stderr);
    int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int sink = saved >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (sink >= 0) {
        dup2(sink, STDERR_FILENO);
        close(sink);
    }
    ALCdevice *device = alcOpenDevice(NULL);
    if (saved >= 0) {
        fflush(stderr);
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
    return device;
}

static ALCcontext *create_context(ALCdevice *device, bool loopback)
{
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
    return alcCreateContext(device, loopback ? for_memory : for_device);
}

static void close_speaker(void *resource)
{
    sw_speaker *speaker = resource;
    make_current(speaker);
    alDeleteSources(speaker->channel_count, speaker->sources);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(speaker->context);
    alcCloseDevice(speaker->device);
}

sw_speaker *sw_speaker_open(sw_arena *arena, bool loopback, int channel_count)
{
    ALCdevice *device = loopback ? alcLoopbackOpenDeviceSOFT(NULL) : open_quietly();
    if (!device) {
        return NULL;
    }
    ALCcontext *context = create_context(device, loopback);
    if (!context) {
        alcCloseDevice(device);
        return NULL;
    }
    sw_speaker *speaker = SW_NEW(arena, sw_speaker);
    *speaker = (sw_speaker){.device = device,
                            .context = context,
                            .loopback = loopback,
                            .channel_count = channel_count,
                            .sources = SW_ARRAY(arena, ALuint, channel_count),
                            .attached = SW_ARRAY(arena, const sw_sample *, channel_count)};
    make_current(speaker);
    alDistanceModel(AL_NONE);
    alGenSources(channel_count, speaker->sources);
    for (int channel = 0; channel < channel_count; channel++) {
        alSourcef(speaker->sources[channel], AL_SOURCE_RADIUS, SOURCE_RADIUS);
    }
    sw_arena_defer(arena, close_speaker, speaker);
    return speaker;
}

bool sw_speaker_connected(sw_speaker *speaker)
{
    ALCint connected = ALC_FALSE;
    if (speaker) {
        alcGetIntegerv(speaker->device, ALC_CONNECTED, 1, &connected);
    }
    return connected != ALC_FALSE;
}

void sw_speaker_listen(sw_speaker *speaker, sw_vec3 position, sw_vec3 forward)
{
    if (make_current(speaker)) {
        const ALfloat orientation[] = {forward.x, forward.y, forward.z, 0, 1, 0};
        alListenerfv(AL_POSITION, position.raw);
        alListenerfv(AL_ORIENTATION, orientation);
    }
}

void sw_speaker_render(sw_speaker *speaker, float *samples, int frames)
{
    if (speaker && speaker->loopback) {
        alcRenderSamplesSOFT(speaker->device, samples, frames);
    } else {
        memset(samples, 0, sizeof(float) * 2 * (size_t)frames);
    }
}

static void release_sample(void *resource)
{
    sw_sample *sample = resource;
    sw_speaker *speaker = sample->speaker;
    make_current(speaker);
    for (int channel = 0; channel < speaker->channel_count; channel++) {
        if (speaker->attached[channel] == sample) {
            sw_channel_stop(speaker, channel);
        }
    }
    alDeleteBuffers(1, &sample->buffer);
}

sw_sample *sw_sample_create(sw_arena *arena, sw_speaker *speaker, const int16_t *values, int count,
                            int rate)
{
    if (!make_current(speaker)) {
        return NULL;
    }
    sw_sample *sample = SW_NEW(arena, sw_sample);
    sample->speaker = speaker;
    alGenBuffers(1, &sample->buffer);
    alBufferData(sample->buffer, AL_FORMAT_MONO16, values, count * (int)sizeof *values, rate);
    sw_arena_defer(arena, release_sample, sample);
    return sample;
}

void sw_channel_start(sw_speaker *speaker, int channel, const sw_sample *sample,
                      const sw_vec3 *position, float pitch, float gain)
{
    if (!make_current(speaker)) {
        return;
    }
    ALuint source = speaker->sources[channel];
    sw_vec3 place = position ? *position : sw_v3(0, 0, 0);
    alSourceStop(source);
    alSourcei(source, AL_BUFFER, (ALint)sample->buffer);
    alSourcei(source, AL_SOURCE_RELATIVE, position == NULL);
    alSourcefv(source, AL_POSITION, place.raw);
    alSourcef(source, AL_PITCH, pitch);
    alSourcef(source, AL_GAIN, gain);
    alSourcePlay(source);
    speaker->attached[channel] = sample;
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
    make_current(stream->speaker);
    alDeleteSources(1, &stream->source);
    alDeleteBuffers(STREAM_BLOCKS, stream->buffers);
}

sw_stream *sw_stream_create(sw_arena *arena, sw_speaker *speaker, int rate)
{
    if (!make_current(speaker)) {
        return NULL;
    }
    sw_stream *stream = SW_NEW(arena, sw_stream);
    stream->speaker = speaker;
    stream->rate = rate;
    alGenSources(1, &stream->source);
    alGenBuffers(STREAM_BLOCKS, stream->buffers);
    alSourcei(stream->source, AL_SOURCE_RELATIVE, AL_TRUE);
    /* Music must not be placed round a head; but sent direct, it would be lost on a mono device. */
    ALCint headphones = ALC_FALSE;
    alcGetIntegerv(speaker->device, ALC_HRTF_SOFT, 1, &headphones);
    alSourcei(stream->source, AL_DIRECT_CHANNELS_SOFT, headphones);
    sw_arena_defer(arena, release_stream, stream);
    return stream;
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
    if (!stream || !sw_speaker_connected(stream->speaker)) {
        return;
    }
    make_current(stream->speaker);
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
