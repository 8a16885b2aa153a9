/* Streamed music: two decks to cross-fade between, each mixing the stems of one piece. */
#include "view/audio/state.h"

#include "view/audio/ogg.h"

#include <string.h>

enum {
    LONGEST_SECONDS = 600,
    MOST_STEMS = 8,
};

static const char FOLDER[] = "music";
static const float CROSS_FADE_SECONDS = 1.2f;
static const float STEM_RISE_SECONDS = 0.8f;
static const float STEM_FALL_SECONDS = 2.0f; /* slower, so that a lull does not drop the beat */

typedef struct music_stem {
    const char *file;
    float from, full;

    const char *path;
    sw_ogg ogg;
    float gain;
} music_stem;

typedef struct sw_deck {
    SW_LIST_OF(music_stem) stems;
    float gain;

    sw_arena *arena;
    const char *name;
    sw_hash stamp; /* of its files */
    sw_stream *stream;
    bool begun;
    float intensity;
    float fade;
} sw_deck;

static void check_stem(sw_json_check *check, void *value)
{
    music_stem *stem = value;
    stem->path = sw_audio_folder_resolve(check, "file", stem->file);
    if (stem->full < stem->from) {
        sw_json_problem(check, "full", "must be at least \"from\", which is %g", stem->from);
    }
}

SW_CHECKED_SCHEMA(stem_schema, music_stem, check_stem,
                  SW_FIELD(music_stem, file, SW_TEXT, .required = true),
                  SW_FIELD(music_stem, from, SW_FLOAT, .max = 1),
                  SW_FIELD(music_stem, full, SW_FLOAT, .max = 1));

SW_SCHEMA(piece_schema, sw_deck,
          SW_FIELD(sw_deck, stems, SW_OBJECT, .shape = SW_LIST, .schema = &stem_schema,
                   .required = true, .min_count = 1, .max_count = MOST_STEMS),
          SW_FIELD(sw_deck, gain, SW_FLOAT, .max = 1, .fallback = 0.5));

static bool open_stems(sw_deck *deck, sw_content *content, sw_error *error)
{
    const music_stem *first = &deck->stems.items[0];
    for (int index = 0; index < deck->stems.count; index++) {
        music_stem *stem = &deck->stems.items[index];
        sw_audio_stamp(&deck->stamp, stem->path);
        if (!sw_ogg_open(deck->arena, content, stem->path, LONGEST_SECONDS, &stem->ogg, error)) {
            return false;
        }
        if (stem->ogg.frames != first->ogg.frames || stem->ogg.rate != first->ogg.rate) {
            return sw_error_set(error,
                                "\"%s\" has %d frames at %d Hz but \"%s\" has %d at %d Hz; stems "
                                "must match to stay in time",
                                stem->file, stem->ogg.frames, stem->ogg.rate, first->file,
                                first->ogg.frames, first->ogg.rate);
        }
    }
    return true;
}

static sw_deck *read_piece(sw_arena *arena, sw_content *content, const char *name, sw_error *error)
{
    sw_audio_folder folder = {arena, content, FOLDER};
    const char *path = sw_audio_folder_find(&folder, name);
    if (!path) {
        sw_error_set(error, "%s/%s.json: there is no such music", FOLDER, name);
        return NULL;
    }
    sw_json_desc desc = {.path = path, .schema = &piece_schema, .context = &folder};
    sw_deck *deck = sw_json_load(arena, &desc, error);
    if (!deck) {
        return NULL;
    }
    deck->arena = arena;
    deck->name = sw_arena_text(arena, name);
    sw_audio_stamp(&deck->stamp, path);
    if (!open_stems(deck, content, error)) {
        sw_error_prefix(error, "%s", path);
        return NULL;
    }
    return deck;
}

static bool holds(const sw_deck *deck, const char *name)
{
    return sw_names_equal(deck ? deck->name : NULL, name);
}

static void cross_fade(sw_audio *audio, sw_deck *next)
{
    if (next && !next->stream) {
        next->stream = sw_stream_create(next->arena, audio->speaker, next->stems.items[0].ogg.rate);
    }
    /* Of two pieces on their way out, the quieter is cut. */
    sw_deck *cut = audio->present;
    if (cut && (!audio->leaving || audio->leaving->fade < cut->fade)) {
        cut = audio->leaving;
        audio->leaving = audio->present;
    }
    sw_arena_destroy(cut ? cut->arena : NULL);
    audio->present = next;
}

bool sw_audio_set_music(sw_audio *audio, const char *name, sw_error *error)
{
    if (holds(audio->present, name)) {
        return true;
    }
    sw_deck *next = NULL;
    if (name && holds(audio->leaving, name)) {
        next = audio->leaving;
        audio->leaving = NULL;
    } else if (name) {
        sw_arena *arena = sw_arena_create(audio->arena);
        next = read_piece(arena, audio->content, name, error);
        if (!next) {
            sw_arena_destroy(arena);
            return false;
        }
    }
    cross_fade(audio, next);
    return true;
}

bool sw_music_refresh(sw_audio *audio, sw_error *error)
{
    if (!audio->present) {
        return true;
    }
    sw_arena *arena = sw_arena_create(audio->arena);
    sw_error problem = {0};
    sw_deck *fresh = read_piece(arena, audio->content, audio->present->name, &problem);
    if (fresh && fresh->stamp.value != audio->present->stamp.value) {
        cross_fade(audio, fresh);
        return true;
    }
    bool good = fresh != NULL;
    sw_arena_destroy(arena);
    return good || sw_error_add(error, "%s", problem.message);
}

static float stem_target(const music_stem *stem, float intensity)
{
    if (intensity >= stem->full) {
        return 1;
    }
    return intensity <= stem->from ? 0 : (intensity - stem->from) / (stem->full - stem->from);
}

/* Stems are mixed here and not by OpenAL, so nothing can put them out of step. */
static void mix_block(void *context, float *block)
{
    sw_deck *deck = context;
    memset(block, 0, sizeof(float) * 2 * SW_STREAM_FRAMES);
    for (int index = 0; index < deck->stems.count; index++) {
        music_stem *stem = &deck->stems.items[index];
        float target = stem_target(stem, deck->intensity);
        float first = deck->begun ? stem->gain : target;
        float seconds = (float)SW_STREAM_FRAMES / (float)stem->ogg.rate;
        float time = target > first ? STEM_RISE_SECONDS : STEM_FALL_SECONDS;
        stem->gain = sw_float_approach(first, target, seconds / time);
        sw_ogg_mix(&stem->ogg, block, SW_STREAM_FRAMES, first, stem->gain);
    }
    deck->begun = true;
}

static void advance(sw_deck *deck, float fade, float gain, float seconds)
{
    deck->fade = sw_float_approach(deck->fade, fade, seconds / CROSS_FADE_SECONDS);
    /* A quarter of a sine wave keeps the power of the two decks even. */
    sw_stream_feed(deck->stream, gain * deck->gain * sinf(deck->fade * SW_PI / 2), mix_block, deck);
}

void sw_music_update(sw_audio *audio, float seconds)
{
    float gain = sw_mixer_bus_gain(audio, SW_BUS_MUSIC);
    if (audio->present) {
        audio->present->intensity = audio->intensity;
        advance(audio->present, 1, gain, seconds);
    }
    if (audio->leaving && audio->leaving->fade == 0) {
        sw_arena_destroy(audio->leaving->arena);
        audio->leaving = NULL;
    } else if (audio->leaving) {
        advance(audio->leaving, 0, gain, seconds);
    }
}

bool sw_music_check(sw_content *content, sw_error *error)
{
    sw_audio_folder folder = {sw_arena_create(NULL), content, FOLDER};
    sw_texts names = sw_audio_folder_list(&folder);
    bool ok = true;
    for (int index = 0; index < names.count; index++) {
        sw_arena *arena = sw_arena_create(NULL);
        sw_error problem = {0};
        ok &= read_piece(arena, content, names.items[index], &problem) ||
              sw_error_add(error, "%s", problem.message);
        sw_arena_destroy(arena);
    }
    sw_arena_destroy(folder.arena);
    return ok;
}
