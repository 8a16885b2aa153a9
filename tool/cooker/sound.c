#include "cooker/sound.h"

#include <string.h>

#include <samplerate.h>
#include <sndfile.h>
#include <vorbis/vorbisenc.h>

#include <swarf/audio.h>

enum {
    BLOCK = 4096,          /* frames */
    LONGEST_SECONDS = 600, /* as for music */
    MARGIN = 2048,         /* frames at each end, which is more than the resampler looks at */
    LOG_SIZE = 4096
};

static const float quality = 0.6f; /* about 190 kbit/s in stereo */

/* Frames of one or two channels, with room for MARGIN more before and after them. */
typedef struct sound {
    float *values;
    int frames, channels, rate;
} sound;

static sound make_sound(const source *from, int frames, int channels, int rate)
{
    float *room = SW_ARRAY(from->arena, float, (frames + 2 * MARGIN) * channels);
    return (sound){room + MARGIN * channels, frames, channels, rate};
}

/* Returns how much of one of several channels goes to the left and to the right. They are in the
 * order that WAV and FLAC have: the front pair, centre, bass, and then pairs further back. */
static sw_vec2 share_of(int channel, int channels)
{
    static const char *const layouts[] = {"LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};
    const float aside = 0.707f;
    char place = channels > 2 && channels - 3 < SW_COUNT(layouts) ? layouts[channels - 3][channel]
                                                                  : "LR"[channel % 2];
    return (sw_vec2){{place == 'L' ? 1 : (strchr("lC", place) ? aside : 0),
                      place == 'R' ? 1 : (strchr("rC", place) ? aside : 0)}};
}

static void mix_down(const float *block, int frames, int channels, sound *out)
{
    for (int channel = 0; channel < channels; channel++) {
        sw_vec2 share = share_of(channel, channels);
        for (int i = 0; i < frames * out->channels; i++) {
            out->values[out->frames * out->channels + i] +=
                block[i / out->channels * channels + channel] * share.raw[i % out->channels];
        }
    }
    out->frames += frames;
}

/* The library takes a file that was cut short for a shorter one, and says so only in its log. */
static void check_ending(const source *from, SNDFILE *file, const SF_INFO *info, const sound *read)
{
    char log[LOG_SIZE] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    const char *data = strstr(log, "\ndata : ");
    const char *short_by = data ? strstr(data, "(should be") : NULL;
    double seconds = (double)read->frames / read->rate;
    bool counted = (info->format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG;
    if (sf_error(file) != SF_ERR_NO_ERROR ||
        (counted && read->frames < info->frames && info->frames != SF_COUNT_MAX)) {
        source_refuse(from, "is damaged or cut short at %.2f seconds", seconds);
    }
    if (read->frames == 0) {
        source_refuse(from, "holds no sound");
    }
    if (short_by && short_by < strchr(data + 1, '\n')) {
        source_warn(from, "ends at %.2f seconds, before its header says; it may be cut short",
                    seconds);
    }
}

static sound read_sound(const source *from)
{
    if (sw_file_stat(from->path).size == 0) {
        source_refuse(from, "is empty");
    }
    SF_INFO info = {0};
    SNDFILE *file = sf_open(from->path, SFM_READ, &info);
    if (!file) {
        source_refuse(from, "is not a readable WAV, FLAC or MP3 file: %s", sf_strerror(NULL));
    }
    if (!src_is_valid_ratio((double)SW_AUDIO_RATE / info.samplerate) ||
        info.samplerate > 16 * 48000) {
        source_refuse(from, "has a rate of %d Hz, which no sound has", info.samplerate);
    }
    sf_count_t most = (sf_count_t)LONGEST_SECONDS * info.samplerate;
    int room = (int)(info.frames < most ? info.frames : most);
    sound all = make_sound(from, room, sw_int_min(info.channels, 2), info.samplerate);
    float *block = SW_ARRAY(from->arena, float, BLOCK *info.channels);
    all.frames = 0;
    for (int count;
         (count = (int)sf_readf_float(file, block, sw_int_min(BLOCK, room - all.frames))) > 0;) {
        mix_down(block, count, info.channels, &all);
    }
    if (all.frames == most && sf_readf_float(file, block, 1) > 0) {
        source_refuse(from, "is longer than the limit of %d seconds", LONGEST_SECONDS);
    }
    check_ending(from, file, &info, &all);
    sf_close(file);
    if (info.channels > 2) {
        source_note(from, "its %d channels are mixed to stereo", info.channels);
    }
    return all;
}

/* Floats and mixed channels may go past full scale, where the game would clip them. */
static void fit_level(const source *from, const sound *all)
{
    const float tolerated = 1.1f; /* lossy files overshoot by this much */
    float peak = 0;
    for (int i = 0; i < all->frames * all->channels; i++) {
        if (!isfinite(all->values[i])) {
            source_refuse(from, "has a sample that is no number, at %.2f seconds",
                          (double)i / all->channels / all->rate);
        }
        peak = fmaxf(peak, fabsf(all->values[i]));
    }
    if (peak > tolerated) {
        source_note(from, "is turned down by %.1f dB, or it would clip", 20 * log10f(peak));
        for (int i = 0; i < all->frames * all->channels; i++) {
            all->values[i] /= peak;
        }
    }
}

/* Carries the wave on past both ends: against silence they would fade, and a loop would click. Ends
 * that meet, as a loop's do, go on as each other, and others as their own images. */
static void fill_margins(float *values, int frames, int stride)
{
    float *last = values + (frames - 1) * stride;
    float usual_step = 0;
    for (int i = 1; i < sw_int_min(frames, MARGIN); i++) {
        usual_step = fmaxf(usual_step, fabsf(last[-i * stride] - last[(1 - i) * stride]));
    }
    bool loops = fabsf(*values - *last) <= 2 * usual_step;
    for (int i = 1; i <= MARGIN; i++) {
        int round = (i - 1) % frames * stride;
        int image = sw_int_min(i, frames - 1) * stride;
        values[-i * stride] = loops ? last[-round] : 2 * *values - values[image];
        last[i * stride] = loops ? values[round] : 2 * *last - last[-image];
    }
}

static sound resample(const source *from, sound all)
{
    /* The ratio is bent to give a whole number of frames, so that a loop still closes. */
    int frames = sw_int_max((int)lround((double)all.frames * SW_AUDIO_RATE / all.rate), 1);
    double ratio = (double)frames / all.frames;
    int skipped = (int)lround(MARGIN * ratio);
    sound made = make_sound(from, frames + 2 * skipped, all.channels, SW_AUDIO_RATE);
    for (int channel = 0; channel < all.channels; channel++) {
        fill_margins(all.values + channel, all.frames, all.channels);
    }
    SRC_DATA work = {all.values - MARGIN * all.channels, made.values, all.frames + 2 * MARGIN,
                     made.frames, .src_ratio = ratio};
    int fault = src_simple(&work, SRC_SINC_MEDIUM_QUALITY, all.channels);
    if (fault) {
        source_refuse(from, "cannot be resampled from %d Hz: %s", all.rate, src_strerror(fault));
    }
    return (sound){made.values + skipped * all.channels, frames, all.channels, SW_AUDIO_RATE};
}

typedef struct encoder {
    sw_arena *arena;
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_stream_state stream;
    uint8_t *bytes;
    int size, capacity;
} encoder;

static void take_pages(encoder *self, int (*next)(ogg_stream_state *, ogg_page *))
{
    for (ogg_page page; next(&self->stream, &page);) {
        for (long i = 0; i < page.header_len + page.body_len; i++) {
            SW_APPEND(self->arena, self->bytes, self->size, self->capacity,
                      i < page.header_len ? page.header[i] : page.body[i - page.header_len]);
        }
    }
}

/* No frames end the stream. */
static void encode_frames(encoder *self, const float *values, int frames, int channels)
{
    float **sides = vorbis_analysis_buffer(&self->state, BLOCK);
    for (int i = 0; i < frames * channels; i++) {
        sides[i % channels][i / channels] = values[i];
    }
    vorbis_analysis_wrote(&self->state, frames);
    while (vorbis_analysis_blockout(&self->state, &self->block) == 1) {
        vorbis_analysis(&self->block, NULL);
        vorbis_bitrate_addblock(&self->block);
        for (ogg_packet packet; vorbis_bitrate_flushpacket(&self->state, &packet);) {
            ogg_stream_packetin(&self->stream, &packet);
        }
        take_pages(self, ogg_stream_pageout);
    }
}

/* libsndfile could write it too, but gives each file a random serial number. The encoder's memory
 * goes with the process. */
static sw_bytes encode(const source *from, sound all)
{
    encoder self = {from->arena};
    vorbis_info info;
    vorbis_comment comment;
    vorbis_info_init(&info);
    vorbis_comment_init(&comment);
    int fault = vorbis_encode_init_vbr(&info, all.channels, all.rate, quality);
    SW_ASSERT(fault == 0);
    vorbis_analysis_init(&self.state, &info);
    vorbis_block_init(&self.state, &self.block);
    ogg_stream_init(&self.stream, 1);
    ogg_packet headers[3];
    vorbis_analysis_headerout(&self.state, &comment, &headers[0], &headers[1], &headers[2]);
    for (int i = 0; i < SW_COUNT(headers); i++) {
        ogg_stream_packetin(&self.stream, &headers[i]);
    }
    take_pages(&self, ogg_stream_flush);
    for (int done = 0; done < all.frames; done += BLOCK) {
        encode_frames(&self, all.values + done * all.channels, sw_int_min(BLOCK, all.frames - done),
                      all.channels);
    }
    encode_frames(&self, all.values, 0, all.channels);
    take_pages(&self, ogg_stream_flush);
    return (sw_bytes){self.bytes, (size_t)self.size};
}

/* One rate serves all: a piece's stems must agree, and a browser clicks in music at any other. */
sw_bytes sound_cook(source *from)
{
    sw_stamp_add(from->arena, &from->stamp, from->path);
    sound all = read_sound(from);
    fit_level(from, &all);
    return encode(from, all.rate == SW_AUDIO_RATE ? all : resample(from, all));
}
