/* The wrapper over OpenAL Soft. A NULL speaker stands for silence: every call accepts it. So does
 * one that is without a device for the time being. */
#ifndef SWARF_VIEW_AUDIO_SPEAKER_H
#define SWARF_VIEW_AUDIO_SPEAKER_H

#include <swarf/arena.h>
#include <swarf/math.h>

enum {
    SW_STREAM_FRAMES = 2048 /* in one block of a stream */
};

typedef struct sw_speaker sw_speaker;

/* Mono samples, which outlast any one device. */
typedef struct sw_sample sw_sample;

/* Plays stereo blocks one after another, unpanned. */
typedef struct sw_stream sw_stream;

/* Opens the default device if there is one, or else waits for one; or opens one that mixes to
 * memory. */
sw_speaker *sw_speaker_open(sw_arena *arena, bool loopback, int channel_count);

/* Lets go of a device that has been unplugged, and takes up one that has come. Returns whether
 * there is one. What was playing on a channel is lost with its device; streams go on. */
bool sw_speaker_update(sw_speaker *speaker);

void sw_speaker_listen(sw_speaker *speaker, sw_vec3 position, sw_vec3 forward);
void sw_speaker_render(sw_speaker *speaker, float *samples, int frames);

/* The sample ends with `arena`, which must not outlive the speaker, and stops wherever it plays. */
sw_sample *sw_sample_create(sw_arena *arena, sw_speaker *speaker, const int16_t *values, int count,
                            int rate);

/* Plays from the start, panned if `position` is given. Distance is the caller's to put in gain. */
void sw_channel_start(sw_speaker *speaker, int channel, sw_sample *sample, const sw_vec3 *position,
                      float pitch, float gain);

/* Plays round and round likewise, from the share `phase` of the way through, at no gain. */
void sw_channel_loop(sw_speaker *speaker, int channel, sw_sample *sample, const sw_vec3 *position,
                     float phase);
void sw_channel_pitch(sw_speaker *speaker, int channel, float pitch);
void sw_channel_place(sw_speaker *speaker, int channel, sw_vec3 position);
void sw_channel_gain(sw_speaker *speaker, int channel, float gain);
void sw_channel_pause(sw_speaker *speaker, int channel, bool paused);
void sw_channel_stop(sw_speaker *speaker, int channel);
bool sw_channel_busy(sw_speaker *speaker, int channel);

/* Returns a silent stream that ends with `arena`, or NULL without a speaker. */
sw_stream *sw_stream_create(sw_arena *arena, sw_speaker *speaker, int rate);

/* Asks `fill` for as many blocks as the queue has room for, and keeps the stream playing. */
void sw_stream_feed(sw_stream *stream, float gain, void (*fill)(void *context, float *block),
                    void *context);

#endif
