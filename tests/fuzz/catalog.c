/* Cooked catalogues of translations. Their English is then written as words, which saves and
 * replays hold too. */
#include "fuzz/fuzz.h"

#include "asset/catalog.h"

enum {
    SHORT_TEXT = 24 /* bytes, so that most words are cut short */
};

static void *open_target(fuzz_seeds *seeds)
{
    char plurals[SW_PLURAL_COUNTS + 1] = "";
    for (int i = 0; i < SW_PLURAL_COUNTS; i++) {
        plurals[i] = (char)('0' + (i != 1));
    }
    const char *seed = sw_arena_format(
        test_arena(),
        "{\"messages\": [{\"id\": \"way\\u0004Right\", \"line\": 3, \"forms\": [\"Rechts\"]},\n"
        "{\"id\": \"{1} key\\u001e{1} keys for {2}\", \"forms\": [\"ein Schlüssel\", "
        "\"{2}の鍵{1}個\"]},\n"
        "{\"id\": \"Best {time:time2} {{\", \"forms\": [\"{{ {1} größte\"]},\n"
        "{\"id\": \"Press \\u0001Space\\u0003\\u001d\\u0010Zoë\", \"fuzzy\": true, \"forms\": "
        "[]}],\n"
        "\"plurals\": \"%s\"}",
        plurals);
    fuzz_seed(seeds, seed, strlen(seed));
    return NULL;
}

static void name_key(const sw_reader *reader, const char *name, size_t length, sw_writer *out)
{
    (void)reader;
    sw_writer_add(out, name, length);
}

static void write_words(const sw_reader *reader, const char *words, size_t size, sw_arena *arena)
{
    char *text = SW_ARRAY(arena, char, size);
    sw_writer out = sw_writer_start(text, size);
    sw_words_write(reader, words, &out);
    assert_true(strlen(text) < size);
    for (char *at = text; *at;) {
        at = sw_letter_capitalise(at);
    }
}

static bool feed(void *state, sw_arena *arena, sw_bytes input)
{
    (void)state;
    const char *text = (const char *)input.data;
    sw_error error = {0};
    write_words(&(sw_reader){.name_key = name_key}, text, SW_WORDS_SIZE, arena);
    const sw_catalog *catalog = sw_catalog_parse(arena, text, "input.po", &error);
    if (!catalog) {
        assert_contains(error.message, "input.po");
        return false;
    }
    sw_names *translations = sw_names_create(arena);
    sw_catalog_merge(catalog, translations);
    for (int i = 0; i < catalog->messages.count; i++) {
        const char *id = catalog->messages.items[i].id;
        sw_reader reader = {translations, .name_key = name_key, .escapes = i % 2};
        assert_non_null(sw_words_plain(translations, id));
        write_words(&reader, sw_arena_format(arena, "%s" SW_WITH "1", id), SHORT_TEXT, arena);
        write_words(&reader, sw_arena_format(arena, "%s" SW_WITH "-12,345" SW_WITH "%s", id, id),
                    SW_WORDS_SIZE, arena);
    }
    return true;
}

const fuzz_target fuzz_catalog = {"catalog", open_target, feed, .textual = true};
