/* Finds the words in a game's tables that swarf translate has not seen, since they are not marked.
 */
#include "app/check/survey.h"

#include <ctype.h>

#include "asset/catalog.h"

/* Returns the keys of every entry of every catalogue, translated or not; NULL if one is broken. */
static sw_names *list_entries(const sw_survey *survey)
{
    sw_names *keys = sw_names_create(survey->arena);
    sw_texts names = sw_catalog_list(survey->content, survey->arena, NULL);
    for (int i = 0; i < names.count; i++) {
        sw_catalog *catalog = sw_catalog_load(survey->arena, survey->content, names.items[i], NULL);
        if (!catalog) {
            return NULL;
        }
        for (int k = 0; k < catalog->messages.count; k++) {
            char key[SW_WORDS_SIZE];
            if (sw_words_key(catalog->messages.items[k].id, key)) {
                sw_names_set(keys, key, catalog);
            }
        }
    }
    return keys;
}

static void expect(sw_survey *survey, const sw_names *keys, const char *words)
{
    bool has_letters = false;
    for (const char *at = words; at && *at; at++) {
        has_letters |= isalpha((unsigned char)*at) != 0;
    }
    char key[SW_WORDS_SIZE];
    if (has_letters && sw_words_key(words, key) && !sw_names_get(keys, key)) {
        sw_survey_report(survey, sw_arena_format(survey->arena,
                                                 "the game's \"%s\" is in no .po file; put it in "
                                                 "SW_WORDS(), and run swarf translate",
                                                 words));
    }
}

static bool has_translations(const sw_survey *survey)
{
    bool found = false;
    for (int i = 0; i < survey->files.count; i++) {
        found |= sw_file_ends_with(survey->files.items[i], ".po");
    }
    return found;
}

void sw_survey_titles(sw_survey *survey, const sw_game *game)
{
    const sw_names *keys = has_translations(survey) ? list_entries(survey) : NULL;
    for (int i = 0; keys && i < game->mode_count; i++) {
        const sw_play_mode *mode = game->modes[i];
        for (int k = 0; k < mode->action_count; k++) {
            expect(survey, keys, mode->actions[k].title);
        }
    }
    for (int i = 0; keys && i < game->setting_count; i++) {
        const sw_setting *row = &game->settings[i];
        expect(survey, keys, row->label);
        expect(survey, keys, row->help);
        for (const char *const *choice = row->choices; choice && *choice; choice++) {
            expect(survey, keys, *choice);
        }
    }
}
