#define AL_ALEXT_PROTOTYPES
#include "view/audio/extensions.h"

#include <swarf/audio.h>

#include <AL/alext.h>

#include "os/os.h"

#if !SW_OS_WEB

static const float SOURCE_RADIUS = 1.5f; /* metres */

ALCdevice *sw_al_open_loopback(void)
{
    return alcLoopbackOpenDeviceSOFT(NULL);
}

void sw_al_render(ALCdevice *loopback, float *samples, int frames)
{
    alcRenderSamplesSOFT(loopback, samples, frames);
}

ALCcontext *sw_al_create_context(ALCdevice *device, bool loopback)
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

bool sw_al_is_connected(ALCdevice *device)
{
    ALCint connected = ALC_FALSE;
    alcGetIntegerv(device, ALC_CONNECTED, 1, &connected);
    return connected;
}

void sw_al_widen(ALuint source)
{
    alSourcef(source, AL_SOURCE_RADIUS, SOURCE_RADIUS);
}

/* Sent direct to a mono device, music would be lost. */
void sw_al_keep_stereo(ALCdevice *device, ALuint source)
{
    ALCint headphones = ALC_FALSE;
    alcGetIntegerv(device, ALC_HRTF_SOFT, 1, &headphones);
    alSourcei(source, AL_DIRECT_CHANNELS_SOFT, headphones);
}

#else

ALCdevice *sw_al_open_loopback(void)
{
    return NULL;
}

void sw_al_render(ALCdevice *loopback, float *samples, int frames)
{
    (void)loopback;
    (void)samples;
    (void)frames;
}

/* The page adds the limiter. At another rate, each block of music would be resampled by itself,
 * with a click at every seam. */
ALCcontext *sw_al_create_context(ALCdevice *device, bool loopback)
{
    (void)loopback;
    return alcCreateContext(device, (const ALCint[]){ALC_FREQUENCY, SW_AUDIO_RATE, 0});
}

/* A browser follows the system's devices by itself. */
bool sw_al_is_connected(ALCdevice *device)
{
    (void)device;
    return true;
}

void sw_al_widen(ALuint source)
{
    (void)source;
}

void sw_al_keep_stereo(ALCdevice *device, ALuint source)
{
    (void)device;
    (void)source;
}

#endif
