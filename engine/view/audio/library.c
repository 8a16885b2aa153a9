#include "view/audio/library.h"

#include "view/audio/folder.h"

/* The place of a bank, which lasts through its versions. */
typedef struct bank_slot {
    sw_bank *bank;  /* the last good version, or NULL */
    uint64_t stamp; /* of the last version that was tried */
    bool failed;    /* that version was bad */
    bool loaded;
} bank_slot;

void sw_sound_library_init(sw_sound_library *library, sw_arena *arena, sw_content *content,
                           sw_mixer *mixer)
{
    *library = (sw_sound_library){.arena = arena,
                                  .content = content,
                                  .mixer = mixer,
                                  .slots = sw_names_create(arena),
                                  .sounds = sw_names_create(arena)};
}

static void replace_bank(sw_sound_library *library, bank_slot *slot, sw_bank *bank)
{
    sw_bank *old = slot->bank;
    if (old) {
        for (int index = 0; index < old->sounds.count; index++) {
            sw_names_set(library->sounds, old->sounds.items[index].name, NULL);
        }
        sw_mixer_forget(library->mixer, old);
        sw_arena_destroy(old->arena);
    }
    slot->bank = bank;
    for (int index = 0; bank && index < bank->sounds.count; index++) {
        sw_names_set(library->sounds, bank->sounds.items[index].name, &bank->sounds.items[index]);
    }
}

static bool names_are_free(const sw_sound_library *library, const sw_bank *bank, const sw_bank *old,
                           sw_error *error)
{
    bool ok = true;
    for (int index = 0; index < bank->sounds.count; index++) {
        const char *name = bank->sounds.items[index].name;
        const sw_bank_sound *other = sw_names_get(library->sounds, name);
        if (other && other->bank != old) {
            ok = sw_error_add(error, "%s: sound \"%s\" is also defined in %s; rename one",
                              bank->path, name, other->bank->path);
        }
    }
    return ok;
}

static bool refresh_slot(sw_sound_library *library, bank_slot *slot, const char *name,
                         sw_error *error)
{
    uint64_t stamp = sw_bank_stamp(slot->bank, library->content, name);
    bool changed = stamp != slot->stamp;
    /* A bad bank is always tried again: its mend may be a new file, or in another bank. */
    if (!changed && !slot->failed) {
        return true;
    }
    sw_arena *arena = sw_arena_create(library->arena);
    sw_error problem = {0};
    sw_bank *bank = sw_bank_read(arena, library->content, name, &problem);
    if (!bank || !names_are_free(library, bank, slot->bank, &problem) ||
        (slot->loaded && !sw_bank_load(bank, library->mixer->speaker, &problem))) {
        sw_arena_destroy(arena);
        slot->stamp = stamp;
        slot->failed = true;
        return !changed || sw_error_add(error, "%s", problem.message);
    }
    slot->failed = false;
    replace_bank(library, slot, bank);
    slot->stamp = sw_bank_stamp(bank, library->content, name);
    return true;
}

bool sw_sound_library_refresh(sw_sound_library *library, sw_error *error)
{
    sw_audio_folder folder = {sw_arena_create(NULL), library->content, SW_BANK_FOLDER};
    sw_texts names = sw_audio_folder_list(&folder);
    /* Removals come first, so that a renamed bank does not clash with its old self. */
    for (int index = 0; index < sw_names_count(library->slots); index++) {
        const char *name = sw_names_name(library->slots, index);
        if (sw_names_find(name, SW_ITEMS(names)) < 0) {
            bank_slot *slot = sw_names_value(library->slots, index);
            replace_bank(library, slot, NULL);
            slot->stamp = 0;
        }
    }
    bool ok = true;
    for (int index = 0; index < names.count; index++) {
        bank_slot *slot = sw_names_get(library->slots, names.items[index]);
        if (!slot) {
            slot = SW_NEW(library->arena, bank_slot);
            sw_names_set(library->slots, names.items[index], slot);
        }
        ok &= refresh_slot(library, slot, names.items[index], error);
    }
    sw_arena_destroy(folder.arena);
    return ok;
}

bool sw_sound_library_load(sw_sound_library *library, const char *name, sw_error *error)
{
    const bank_slot *wanted = sw_names_get(library->slots, name);
    if (name && !(wanted && wanted->bank)) {
        return sw_error_add(error, SW_BANK_FOLDER "/%s.json: there is no such bank", name);
    }
    bool ok = true;
    for (int index = 0; index < sw_names_count(library->slots); index++) {
        bank_slot *slot = sw_names_value(library->slots, index);
        if (slot->bank && (!name || slot == wanted)) {
            slot->loaded = true;
            ok &= sw_bank_load(slot->bank, library->mixer->speaker, error);
        }
    }
    return ok;
}

bool sw_sound_library_check(const sw_sound_library *library, sw_error *error)
{
    bool ok = true;
    for (int index = 0; index < sw_names_count(library->slots); index++) {
        const bank_slot *slot = sw_names_value(library->slots, index);
        ok &= !slot->bank || sw_bank_check(slot->bank, error);
    }
    return ok;
}
