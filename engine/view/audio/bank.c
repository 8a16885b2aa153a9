/* Sound banks: their definitions, their decoded samples, and the sounds of all by name. */
#include "view/audio/state.h"

#include "view/audio/ogg.h"

#define FOLDER "sounds"

enum {
    LONGEST_SECONDS = 120,
    MOST_TAKES = 16,
    MOST_SOUNDS = 1024,
    MOST_WARNINGS = 64,
};

/* The place of a bank, which lasts through its versions. */
typedef struct bank_slot {
    sw_bank *bank;  /* the last good version, or NULL */
    uint64_t stamp; /* of the last version that was tried */
    bool failed;    /* that version was bad */
    bool loaded;
} bank_slot;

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

SW_CHECKED_SCHEMA(sound_schema, sw_bank_sound, find_takes,
                  SW_FIELD(sw_bank_sound, files, SW_TEXT, .shape = SW_LIST, .required = true,
                           .min_count = 1, .max_count = MOST_TAKES),
                  SW_FIELD(sw_bank_sound, bus, SW_CHOICE, .choices = BUSES,
                           .fallback = SW_BUS_EFFECTS),
                  SW_FIELD(sw_bank_sound, gain, SW_FLOAT, .max = 1, .fallback = 1),
                  SW_FIELD(sw_bank_sound, pitch_variation, SW_FLOAT, .max = 0.5),
                  SW_FIELD(sw_bank_sound, priority, SW_INT, .max = 100, .fallback = 50),
                  SW_FIELD(sw_bank_sound, instances, SW_INT, .min = 1, .max = 32, .fallback = 4),
                  SW_FIELD(sw_bank_sound, range, SW_FLOAT, .min = 1, .max = 10000, .fallback = 45),
                  SW_FIELD(sw_bank_sound, duck, SW_FLOAT, .max = 1),
                  SW_FIELD(sw_bank_sound, subtitle, SW_TEXT));

SW_SCHEMA(bank_schema, sw_bank,
          SW_FIELD(sw_bank, sounds, SW_OBJECT, .shape = SW_TABLE, .schema = &sound_schema,
                   .required = true, .max_count = MOST_SOUNDS));

static sw_bank *read_bank(sw_arena *arena, sw_content *content, const char *name, sw_error *error)
{
    sw_audio_folder folder = {arena, content, FOLDER};
    const char *path = sw_audio_folder_find(&folder, name);
    if (!path) {
        sw_error_set(error, FOLDER "/%s.json: there is no such bank", name);
        return NULL;
    }
    sw_json_desc desc = {.path = path, .schema = &bank_schema, .context = &folder};
    sw_bank *bank = sw_json_load(arena, &desc, error);
    if (!bank) {
        return NULL;
    }
    bank->arena = arena;
    bank->content = content;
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
    bool ok =
        sw_ogg_open(scratch, sound->bank->content, take->path, LONGEST_SECONDS, &ogg, &problem);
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

/* Makes a sound ready to play, if it is not yet. With no speaker, only its lengths are read. */
static bool load_sound(sw_bank_sound *sound, sw_speaker *speaker, sw_error *error)
{
    bool ok = true;
    for (int take = 0; take < sound->files.count; take++) {
        if (sound->takes[take].seconds == 0) {
            ok &= read_take(sound, &sound->takes[take], speaker, speaker != NULL, error);
        }
    }
    return ok;
}

static bool load_bank(sw_bank *bank, sw_speaker *speaker, sw_error *error)
{
    bool ok = true;
    for (int index = 0; index < bank->sounds.count; index++) {
        ok &= load_sound(&bank->sounds.items[index], speaker, error);
    }
    return ok;
}

/* Returns a number that changes when the bank's JSON does, or a file that `bank` names. */
static uint64_t stamp_of(const sw_bank *bank, sw_content *content, const char *name)
{
    sw_audio_folder folder = {sw_arena_create(NULL), content, FOLDER};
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

static void replace_bank(sw_audio *audio, bank_slot *slot, sw_bank *bank)
{
    if (slot->bank) {
        sw_mixer_forget(audio, slot->bank);
        sw_arena_destroy(slot->bank->arena);
    }
    slot->bank = bank;
    sw_arena_reset(audio->index);
    audio->sounds = sw_names_create(audio->index);
    for (int index = 0; index < sw_names_count(audio->banks); index++) {
        const sw_bank *each = ((const bank_slot *)sw_names_value(audio->banks, index))->bank;
        for (int at = 0; each && at < each->sounds.count; at++) {
            sw_names_set(audio->sounds, each->sounds.items[at].name, &each->sounds.items[at]);
        }
    }
}

static bool names_are_free(const sw_audio *audio, const sw_bank *bank, const sw_bank *old,
                           sw_error *error)
{
    bool ok = true;
    for (int index = 0; index < bank->sounds.count; index++) {
        const char *name = bank->sounds.items[index].name;
        const sw_bank_sound *other = sw_names_get(audio->sounds, name);
        if (other && other->bank != old) {
            ok = sw_error_add(error, "%s: sound \"%s\" is also defined in %s; rename one",
                              bank->path, name, other->bank->path);
        }
    }
    return ok;
}

static bool refresh_slot(sw_audio *audio, bank_slot *slot, const char *name, sw_error *error)
{
    uint64_t stamp = stamp_of(slot->bank, audio->content, name);
    bool changed = stamp != slot->stamp;
    /* A bad bank is always tried again: its mend may be a new file, or in another bank. */
    if (!changed && !slot->failed) {
        return true;
    }
    sw_arena *arena = sw_arena_create(audio->arena);
    sw_error problem = {0};
    sw_bank *bank = read_bank(arena, audio->content, name, &problem);
    if (!bank || !names_are_free(audio, bank, slot->bank, &problem) ||
        (slot->loaded && !load_bank(bank, audio->speaker, &problem))) {
        sw_arena_destroy(arena);
        slot->stamp = stamp;
        slot->failed = true;
        return !changed || sw_error_add(error, "%s", problem.message);
    }
    slot->failed = false;
    replace_bank(audio, slot, bank);
    slot->stamp = stamp_of(bank, audio->content, name);
    return true;
}

bool sw_banks_refresh(sw_audio *audio, sw_error *error)
{
    sw_audio_folder folder = {sw_arena_create(NULL), audio->content, FOLDER};
    sw_texts names = sw_audio_folder_list(&folder);
    /* Removals come first, so that a renamed bank does not clash with its old self. */
    for (int index = 0; index < sw_names_count(audio->banks); index++) {
        const char *name = sw_names_name(audio->banks, index);
        if (sw_names_find(name, SW_ITEMS(names)) < 0) {
            bank_slot *slot = sw_names_value(audio->banks, index);
            replace_bank(audio, slot, NULL);
            slot->stamp = 0;
        }
    }
    bool ok = true;
    for (int index = 0; index < names.count; index++) {
        bank_slot *slot = sw_names_get(audio->banks, names.items[index]);
        if (!slot) {
            slot = SW_NEW(audio->arena, bank_slot);
            sw_names_set(audio->banks, names.items[index], slot);
        }
        ok &= refresh_slot(audio, slot, names.items[index], error);
    }
    sw_arena_destroy(folder.arena);
    return ok;
}

bool sw_audio_load(sw_audio *audio, const char *bank, sw_error *error)
{
    sw_error_set(error, "%s", "");
    const bank_slot *wanted = sw_names_get(audio->banks, bank);
    if (bank && !(wanted && wanted->bank)) {
        return sw_error_add(error, FOLDER "/%s.json: there is no such bank", bank);
    }
    bool ok = true;
    for (int index = 0; index < sw_names_count(audio->banks); index++) {
        bank_slot *slot = sw_names_value(audio->banks, index);
        if (slot->bank && (!bank || slot == wanted)) {
            slot->loaded = true;
            ok &= load_bank(slot->bank, audio->speaker, error);
        }
    }
    return ok;
}

bool sw_banks_check(const sw_audio *audio, sw_error *error)
{
    bool ok = true;
    for (int index = 0; index < sw_names_count(audio->sounds); index++) {
        const sw_bank_sound *sound = sw_names_value(audio->sounds, index);
        for (int take = 0; take < sound->files.count; take++) {
            sw_take trial = {.path = sound->takes[take].path};
            ok &= read_take(sound, &trial, NULL, true, error);
        }
    }
    return ok;
}

sw_bank_sound *sw_banks_sound(sw_audio *audio, const char *name)
{
    if (!name || sw_names_get(audio->warned, name)) {
        return NULL;
    }
    sw_error error = {0};
    sw_bank_sound *known = sw_names_get(audio->sounds, name);
    if (!known) {
        sw_error_set(&error, "no bank in " FOLDER "/ has a sound \"%s\"", name);
    } else if (load_sound(known, audio->speaker, &error)) {
        return known;
    }
    /* Names can come from a replay, so their number needs a bound. */
    if (known || sw_names_count(audio->warned) < MOST_WARNINGS) {
        sw_names_set(audio->warned, name, audio);
        sw_error_warn("%s", error.message);
    }
    return NULL;
}
