#include "asset/catalog.h"

#include <ctype.h>
#include <string.h>

#include "asset/content/audit.h"
#include "asset/cooked.h"

enum {
    CODE_SIZE = 32
};

static void check_catalog(sw_json_check *check, void *value)
{
    const sw_catalog *catalog = value;
    if (strlen(catalog->plurals) != SW_PLURAL_COUNTS) {
        sw_json_problem(check, "plurals", "must have %d digits", SW_PLURAL_COUNTS);
    }
    for (int i = 0; i < catalog->messages.count; i++) {
        catalog->messages.items[i].plurals = catalog->plurals;
    }
}

SW_SCHEMA(message_schema, sw_translation, SW_FIELD(sw_translation, id, SW_TEXT, .required = true),
          SW_FIELD(sw_translation, forms, SW_TEXT, SW_LIST), SW_FIELD(sw_translation, line, SW_INT),
          SW_FIELD(sw_translation, fuzzy, SW_BOOL));
SW_CHECKED_SCHEMA(catalog_schema, sw_catalog, check_catalog,
                  SW_FIELD(sw_catalog, plurals, SW_TEXT, .required = true),
                  SW_FIELD(sw_catalog, messages, SW_OBJECT, SW_LIST, .schema = &message_schema));

sw_catalog *sw_catalog_parse(sw_arena *arena, const char *text, const char *label, sw_error *error)
{
    return sw_json_load(arena, &(sw_json_desc){label, text, &catalog_schema}, error);
}

sw_catalog *sw_catalog_load(sw_arena *arena, sw_content *content, const char *name, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const char *path = sw_content_path(content, name, error);
    sw_bytes bytes = {0};
    bool read =
        path && sw_content_read_cooked(content, scratch, path, SW_JSON_MAX_FILE, &bytes, error);
    sw_catalog *catalog = read ? sw_catalog_parse(arena, (char *)bytes.data, path, error) : NULL;
    sw_arena_destroy(scratch);
    return catalog;
}

void sw_catalog_merge(const sw_catalog *catalog, sw_names *translations)
{
    for (int i = 0; i < catalog->messages.count; i++) {
        sw_translation *message = &catalog->messages.items[i];
        char key[SW_WORDS_SIZE];
        if (message->forms.count > 0 && sw_words_key(message->id, key) &&
            !sw_names_get(translations, key)) {
            sw_names_set(translations, key, message);
        }
    }
}

/* Spells a locale's name as gettext does, without its encoding. Returns the language's length. */
static size_t tidy_code(const char *name, char code[CODE_SIZE])
{
    size_t language = strcspn(name, "-_.@");
    size_t length = 0;
    for (; length < strcspn(name, ".@") && length + 1 < CODE_SIZE; length++) {
        int letter = (unsigned char)name[length];
        code[length] = (char)(letter == '-'       ? '_'
                              : length < language ? tolower(letter)
                                                  : toupper(letter));
    }
    code[length] = 0;
    return language < length ? language : length;
}

const char *sw_catalog_code(sw_arena *arena, const char *name)
{
    char code[CODE_SIZE];
    tidy_code(sw_file_name(name), code);
    return sw_arena_text(arena, code);
}

/* Returns 0 for the very language, 1 for one without its country, 2 for another country's, and 3
 * for another language. */
static int distance(const char *offered, const char *wanted)
{
    char ours[CODE_SIZE];
    char theirs[CODE_SIZE];
    size_t length = tidy_code(offered, ours);
    if (length != tidy_code(wanted, theirs) || strncmp(ours, theirs, length) != 0) {
        return 3;
    }
    return strcmp(ours, theirs) == 0 ? 0 : ours[length] ? 2 : 1;
}

/* Counts from 0 to 5: a game's before the engine's, and a country's before the language's. A file
 * in a folder, such as a mod brings, comes after the game's own. */
static int rank(const char *name, const char *code)
{
    bool in_folder = strchr(name + strlen(SW_LANGUAGE_FOLDER), '/') != NULL;
    int how_far = code ? distance(sw_file_name(name), code) : 0;
    return how_far > 1 ? -1 : (strstr(name, SW_STOCK_FOLDER) ? 2 : in_folder) * 2 + how_far;
}

sw_texts sw_catalog_list(sw_content *content, sw_arena *arena, const char *code)
{
    sw_texts all = sw_content_list(content, arena, SW_LANGUAGE_FOLDER, SW_CATALOG_SOURCE);
    sw_texts sorted = {SW_ARRAY(arena, const char *, all.count)};
    for (int wanted = 0; wanted <= 5; wanted++) {
        for (int i = 0; i < all.count; i++) {
            if (rank(all.items[i], code) == wanted) {
                sorted.items[sorted.count++] = all.items[i];
            }
        }
    }
    return sorted;
}

sw_texts sw_languages_list(sw_content *content, sw_arena *arena)
{
    sw_texts names = sw_catalog_list(content, arena, NULL);
    sw_texts codes = {SW_ARRAY(arena, const char *, names.count + 1), 1};
    codes.items[0] = "en";
    for (int i = 0; i < names.count; i++) {
        const char *code = sw_catalog_code(arena, names.items[i]);
        if (sw_names_find(code, SW_ITEMS(codes)) < 0) {
            codes.items[codes.count++] = code;
        }
    }
    return codes;
}

const char *sw_languages_match(sw_texts codes, const char *wanted)
{
    const char *best = NULL;
    int least = 3;
    for (int i = 0; i < codes.count; i++) {
        int how_far = distance(codes.items[i], wanted);
        best = how_far < least ? codes.items[i] : best;
        least = how_far < least ? how_far : least;
    }
    return best;
}
