#include "view/language.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/os.h"
#include "view/devices.h"

/* What sw_input_label calls the keys and buttons whose names differ from language to language. */
static const char *const key_names[] = {
    SW_WORDS_AS("key", "Space"),       SW_WORDS_AS("key", "Enter"),
    SW_WORDS_AS("key", "Backspace"),   SW_WORDS_AS("key", "Delete"),
    SW_WORDS_AS("key", "Insert"),      SW_WORDS_AS("key", "Home"),
    SW_WORDS_AS("key", "End"),         SW_WORDS_AS("key", "PageUp"),
    SW_WORDS_AS("key", "PageDown"),    SW_WORDS_AS("key", "CapsLock"),
    SW_WORDS_AS("key", "Up"),          SW_WORDS_AS("key", "Down"),
    SW_WORDS_AS("key", "Left"),        SW_WORDS_AS("key", "Right"),
    SW_WORDS_AS("key", "Left Shift"),  SW_WORDS_AS("key", "Right Shift"),
    SW_WORDS_AS("key", "Left Ctrl"),   SW_WORDS_AS("key", "Right Ctrl"),
    SW_WORDS_AS("key", "Left Alt"),    SW_WORDS_AS("key", "Right Alt"),
    SW_WORDS_AS("key", "Left Click"),  SW_WORDS_AS("key", "Middle Click"),
    SW_WORDS_AS("key", "Right Click"), SW_WORDS_AS("key", "Mouse 4"),
    SW_WORDS_AS("key", "Mouse 5"),     SW_WORDS_AS("key", "Wheel Up"),
    SW_WORDS_AS("key", "Wheel Down"),  SW_WORDS_AS("key", "Cross"),
    SW_WORDS_AS("key", "Circle"),      SW_WORDS_AS("key", "Square"),
    SW_WORDS_AS("key", "Triangle"),    SW_WORDS_AS("key", "View"),
    SW_WORDS_AS("key", "Menu"),        SW_WORDS_AS("key", "Keypad Enter"),
    SW_WORDS_AS("key", "D-pad Up"),    SW_WORDS_AS("key", "D-pad Down"),
    SW_WORDS_AS("key", "D-pad Left"),  SW_WORDS_AS("key", "D-pad Right"),
    SW_WORDS_AS("key", "LS Up"),       SW_WORDS_AS("key", "LS Down"),
    SW_WORDS_AS("key", "LS Left"),     SW_WORDS_AS("key", "LS Right"),
    SW_WORDS_AS("key", "RS Up"),       SW_WORDS_AS("key", "RS Down"),
    SW_WORDS_AS("key", "RS Left"),     SW_WORDS_AS("key", "RS Right"),
};

void sw_language_name_key(const sw_reader *reader, const char *name, size_t length, sw_writer *out)
{
    for (int i = 0; reader->translations && i < SW_COUNT(key_names); i++) {
        const char *english = key_names[i] + strlen("key" SW_CONTEXT_MARK);
        if (strncmp(english, name, length) == 0 && !english[length]) {
            name = sw_words_plain(reader->translations, key_names[i]);
            length = strlen(name);
            out->foreign = true;
            break;
        }
    }
    sw_writer_add(out, name, length);
}

sw_language sw_language_create(sw_arena *arena, sw_content *content)
{
    sw_texts codes = sw_languages_list(content, arena);
    return (sw_language){content, arena, codes, codes.items[0], sw_arena_create(arena)};
}

/* Lists locales, the favourite first, between colons. SDL 2 reads LANG before LANGUAGE and ignores
 * LC_ALL, so on Linux the variables are read here, in gettext's order. */
static void find_system_locales(char *out, size_t size)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    if (!SW_OS_LINUX) {
        sw_platform_locales(out, size);
        return;
    }
    const char *locale = NULL;
    for (int i = 0; i < SW_COUNT(variables) && !(locale && locale[0]); i++) {
        locale = getenv(variables[i]);
    }
    const char *favourites = getenv("LANGUAGE");
    snprintf(out, size, "%s:%s", favourites ? favourites : "", locale ? locale : "");
}

void sw_language_choose(sw_language *language, const char *wanted)
{
    char locales[256];
    find_system_locales(locales, sizeof locales);
    const char *code = sw_languages_match(language->codes, wanted);
    for (char *at = locales; !code && *at;) {
        const char *locale = at;
        at += strcspn(at, ":");
        if (*at) {
            *at++ = 0;
        }
        code = sw_languages_match(language->codes, locale);
    }
    language->code = code ? code : language->codes.items[0];
    sw_arena_reset(language->chosen_arena);
    language->catalogs = sw_catalog_list(language->content, language->chosen_arena, language->code);
    language->stale = true;
}

void sw_language_update(sw_language *language, sw_error *error)
{
    bool ready = language->stale;
    for (int i = 0; language->stale && i < language->catalogs.count; i++) {
        ready &= sw_os_has_pack(language->catalogs.items[i]);
    }
    if (!ready) {
        return;
    }
    language->stale = false;
    sw_arena *arena = sw_arena_create(language->arena);
    sw_names *translations = sw_names_create(arena);
    bool whole = true;
    for (int i = 0; i < language->catalogs.count; i++) {
        sw_error fault = {0};
        const sw_catalog *catalog =
            sw_catalog_load(arena, language->content, language->catalogs.items[i], &fault);
        if (catalog) {
            sw_catalog_merge(catalog, translations);
        }
        whole &= catalog || sw_error_add(error, "%s", fault.message);
    }
    if (!whole && language->loaded_code == language->code) {
        sw_arena_destroy(arena);
        return;
    }
    sw_arena_destroy(language->loaded_arena);
    language->loaded_arena = arena;
    language->loaded_code = language->code;
    language->translations = sw_names_count(translations) > 0 ? translations : NULL;
}
