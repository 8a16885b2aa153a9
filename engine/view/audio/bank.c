#include "view/audio/bank.h"

#include "view/audio/folder.h"
#include "view/audio/ogg.h"

enum {
    LONGEST_SECONDS = 120,
    MOST_TAKES = 16,
    MOST_SOUNDS = 1024,
};

static const char *const BUSES[] = {"music", "effects", "voice", "ui", NULL};

static void find_takes(sw_json_check *check, void *value)
{
    const sw_audio_folder *folder = sw_json_context(check);
    sw_bank_sound *sound = value;
    sound->takes = SW_ARRAY(folder->arena, sw_take, sound->files.count);
    for (int take = 0; take < sound->files.count; take++) {
        sound->takes[take].path = sw_audio_folder_resolve(check, "files", sound->files.items[take]);
    }
}

static const sw_field sound_fields[] = {
    SW_FIELD(sw_bank_sound, files, SW_TEXT, .shape = SW_LIST, .required = true, .min_count = 1,
             .max_count = MOST_TAKES),
    SW_FIELD(sw_bank_sound, bus, SW_CHOICE, .choices = BUSES, .fallback = SW_BUS_EFFECTS),
    SW_FIELD(sw_bank_sound, gain, SW_FLOAT, .max = 1, .fallback = 1),
    SW_FIELD(sw_bank_sound, pitch_variation, SW_FLOAT, .max = 0.5),
    SW_FIELD(sw_bank_sound, priority, SW_INT, .max = 100, .fallback = 50),
    SW_FIELD(sw_bank_sound, instances, SW_INT, .min = 1, .max = 32, .fallback = 4),
    SW_FIELD(sw_bank_sound, range, SW_FLOAT, .min = 1, .max = 10000, .fallback = 45),
    SW_FIELD(sw_bank_sound, duck, SW_FLOAT, .max = 1),
    SW_FIELD(sw_bank_sound, subtitle, SW_TEXT),
};
static const sw_schema sound_schema = {SW_FIELDS(sw_bank_sound, sound_fields), .check = find_takes};

SW_SCHEMA(bank_schema, sw_bank,
          SW_FIELD(sw_bank, sounds, SW_OBJECT, .shape = SW_TABLE, .schema = &sound_schema,
                   .required = true, .max_count = MOST_SOUNDS));

sw_bank *sw_bank_read(sw_arena *arena, sw_content *content, const char *name, sw_error *error)
{
    sw_audio_folder folder = {arena, content, SW_BANK_FOLDER};
    const char *path = sw_audio_folder_find(&folder, name);
    if (!path) {
        sw_error_set(error, SW_BANK_FOLDER "/%s.json: there is no such bank", name);
        return NULL;
    }
    sw_json_desc desc = {.path = path, .schema = &bank_schema, .context = &folder};
    sw_bank *bank = sw_json_load(arena, &desc, error);
    if (!bank) {
        return NULL;
    }
    bank->arena = arena;
    bank->path = path;
    for (int index = 0; index < bank->sounds.count; index++) {
        bank->sounds.items[index].bank = bank;
    }
    return bank;
}

/* With `decode` but no speaker, the samples are only tried. */
static bool read_take(const sw_bank_sound *sound, sw_take *take, sw_speaker *speaker, bool decode,
                      sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_error problem = {0};
    sw_ogg ogg;
    bool ok = sw_ogg_open(scratch, take->path, LONGEST_SECONDS, &ogg, &problem);
    if (ok && decode) {
        const int16_t *values = sw_ogg_decode(scratch, &ogg, &problem);
        ok = values != NULL;
        if (ok) {
            take->sample =
                sw_sample_create(sound->bank->arena, speaker, values, ogg.frames, ogg.rate);
        }
    }
    sw_arena_destroy(scratch);
    if (!ok) {
        return sw_error_add(error, "%s: sound \"%s\": %s", sound->bank->path, sound->name,
                            problem.message);
    }
    take->seconds = (float)ogg.frames / (float)ogg.rate;
    return true;
}

bool sw_bank_load_sound(sw_bank_sound *sound, sw_speaker *speaker, sw_error *error)
{
    bool ok = true;
    for (int take = 0; take < sound->files.count; take++) {
        if (sound->takes[take].seconds == 0) {
            ok &= read_take(sound, &sound->takes[take], speaker, speaker != NULL, error);
        }
    }
    return ok;
}

bool sw_bank_load(sw_bank *bank, sw_speaker *speaker, sw_error *error)
{
    bool ok = true;
    for (int index = 0; index < bank->sounds.count; index++) {
        ok &= sw_bank_load_sound(&bank->sounds.items[index], speaker, error);
    }
    return ok;
}

bool sw_bank_check(const sw_bank *bank, sw_error *error)
{
    bool ok = true;
    for (int index = 0; index < bank->sounds.count; index++) {
        const sw_bank_sound *sound = &bank->sounds.items[index];
        for (int take = 0; take < sound->files.count; take++) {
            sw_take trial = {.path = sound->takes[take].path};
            ok &= read_take(sound, &trial, NULL, true, error);
        }
    }
    return ok;
}

uint64_t sw_bank_stamp(const sw_bank *bank, sw_content *content, const char *name)
{
    sw_audio_folder folder = {sw_arena_create(NULL), content, SW_BANK_FOLDER};
    sw_hash hash = {0};
    sw_audio_stamp(&hash, sw_audio_folder_find(&folder, name));
    for (int index = 0; bank && index < bank->sounds.count; index++) {
        const sw_texts *files = &bank->sounds.items[index].files;
        for (int take = 0; take < files->count; take++) {
            sw_audio_stamp(&hash, sw_audio_folder_locate(&folder, files->items[take]));
        }
    }
    sw_arena_destroy(folder.arena);
    return hash.value;
}
