#include "view/audio/ogg.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <stdio.h>
#include <string.h>

#include "asset/content/audit.h"

enum {
    FILE_LIMIT = 32 << 20,
    LOWEST_RATE = 8000,
    HIGHEST_RATE = 96000,
};

/* A file in memory, for the decoder. */
typedef struct reader {
    sw_bytes bytes;
    size_t at;
} reader;

static size_t read_bytes(void *out, size_t size, size_t count, void *source)
{
    reader *file = source;
    size_t left = (file->bytes.size - file->at) / size;
    count = count < left ? count : left;
    memcpy(out, file->bytes.data + file->at, count * size);
    file->at += count * size;
    return count;
}

static int seek_bytes(void *source, ogg_int64_t offset, int whence)
{
    reader *file = source;
    offset += (ogg_int64_t)(whence == SEEK_SET   ? 0
                            : whence == SEEK_CUR ? file->at
                                                 : file->bytes.size);
    bool inside = offset >= 0 && offset <= (ogg_int64_t)file->bytes.size;
    file->at = inside ? (size_t)offset : file->at;
    return inside ? 0 : -1;
}

static long tell_bytes(void *source)
{
    return (long)((reader *)source)->at;
}

static void close_decoder(void *decoder)
{
    ov_clear(decoder);
}

/* Returns how many bytes at the start are whole pages whose checksums hold. That finds a damaged
 * or cut file far sooner than decoding it would. */
static size_t intact_size(sw_bytes bytes, bool *ended)
{
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    char *copy = ogg_sync_buffer(&sync, (long)bytes.size);
    SW_ASSERT(copy || bytes.size == 0);
    if (copy) {
        memcpy(copy, bytes.data, bytes.size);
        ogg_sync_wrote(&sync, (long)bytes.size);
    }
    size_t intact = 0;
    ogg_page page;
    *ended = false;
    while (ogg_sync_pageout(&sync, &page) == 1) {
        intact += (size_t)(page.header_len + page.body_len);
        *ended = ogg_page_eos(&page);
    }
    ogg_sync_clear(&sync);
    return intact;
}

bool sw_ogg_open(sw_arena *arena, sw_content *content, const char *path, int longest, sw_ogg *ogg,
                 sw_error *error)
{
    sw_bytes bytes;
    if (!sw_content_read_cooked(content, arena, path, FILE_LIMIT, &bytes, error)) {
        return false;
    }
    OggVorbis_File *decoder = SW_NEW(arena, OggVorbis_File);
    reader *file = sw_arena_copy(arena, &(reader){bytes}, sizeof *file);
    ov_callbacks callbacks = {read_bytes, seek_bytes, NULL, tell_bytes};
    if (ov_open_callbacks(file, decoder, NULL, 0, callbacks) != 0) {
        return sw_error_set(error, "%s: is not a readable Ogg Vorbis file", path);
    }
    sw_arena_defer(arena, close_decoder, decoder);

    bool ended;
    size_t intact = intact_size(bytes, &ended);
    if (!ended) {
        return sw_error_set(error, "%s: is damaged or cut short after byte %zu", path, intact);
    }
    const vorbis_info *info = ov_info(decoder, 0);
    if (ov_streams(decoder) != 1 || info->channels > 2 || info->rate < LOWEST_RATE ||
        info->rate > HIGHEST_RATE) {
        return sw_error_set(error, "%s: must be one mono or stereo stream at %d to %d Hz", path,
                            LOWEST_RATE, HIGHEST_RATE);
    }
    int64_t frames = ov_pcm_total(decoder, -1);
    if (frames <= 0) {
        return sw_error_set(error, "%s: holds no sound", path);
    }
    if (frames > longest * info->rate) {
        return sw_error_set(error, "%s: is longer than the limit of %d seconds", path, longest);
    }
    *ogg =
        (sw_ogg){.path = path, .rate = (int)info->rate, .frames = (int)frames, .decoder = decoder};
    return true;
}

/* Points at up to `wanted` frames of each side. Returns how many: 0 at the end, less at damage. */
static int read_sides(const sw_ogg *ogg, int wanted, const float *sides[2])
{
    float **channels = NULL;
    int count = (int)ov_read_float(ogg->decoder, &channels, wanted, NULL);
    if (count > 0) {
        sides[0] = channels[0];
        sides[1] = channels[ov_info(ogg->decoder, 0)->channels - 1];
    }
    return count;
}

int16_t *sw_ogg_decode(sw_arena *arena, const sw_ogg *ogg, sw_error *error)
{
    int16_t *mono = SW_ARRAY(arena, int16_t, ogg->frames);
    for (int done = 0; done < ogg->frames;) {
        const float *sides[2];
        int count = read_sides(ogg, ogg->frames - done, sides);
        if (count <= 0) {
            sw_error_set(error, "%s: is damaged at %.2f seconds", ogg->path,
                         (double)done / ogg->rate);
            return NULL;
        }
        for (int frame = 0; frame < count; frame++) {
            float value = (sides[0][frame] + sides[1][frame]) / 2;
            /* Written so that a NaN is clamped too. */
            value = value < 1 ? value : 1;
            mono[done++] = (int16_t)((value > -1 ? value : -1) * INT16_MAX);
        }
    }
    return mono;
}

void sw_ogg_mix(const sw_ogg *ogg, float *stereo, int frames, float first_gain, float last_gain)
{
    float slope = (last_gain - first_gain) / (float)frames;
    bool rewound = false;
    for (int done = 0; done < frames;) {
        const float *sides[2];
        int count = read_sides(ogg, frames - done, sides);
        if (count == 0 && !rewound && ov_raw_seek(ogg->decoder, 0) == 0) {
            rewound = true;
            continue;
        }
        if (count <= 0) {
            return;
        }
        rewound = false;
        for (int frame = 0; frame < count; frame++, done++) {
            float gain = first_gain + slope * (float)done;
            stereo[2 * done] += sides[0][frame] * gain;
            stereo[2 * done + 1] += sides[1][frame] * gain;
        }
    }
}
