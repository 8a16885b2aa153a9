/* Translations: the cooked .po files in the content's languages/, and the codes that name them. */
#ifndef SWARF_ASSET_CATALOG_H
#define SWARF_ASSET_CATALOG_H

#include <swarf/content.h>

#include "core/words.h"

#define SW_LANGUAGE_FOLDER "languages/"

/* Beside .po files, it says where their words come from. */
#define SW_WORDS_FILE "sources.json"

/* What the engine brings lies in a folder of this name, and gives way to all that a game brings. */
#define SW_STOCK_FOLDER "/swarf/"

typedef struct sw_catalog {
    const char *plurals;
    SW_LIST_OF(sw_translation) messages;
} sw_catalog;

/* Reads what a .po file cooks to. `label` names it in errors. */
sw_catalog *sw_catalog_parse(sw_arena *arena, const char *text, const char *label, sw_error *error);

/* Reads one such as "languages/de.po", cooking it if need be. */
sw_catalog *sw_catalog_load(sw_arena *arena, sw_content *content, const char *name,
                            sw_error *error);

/* Adds the catalogue's finished translations to a table by sw_words_key, where it has none. */
void sw_catalog_merge(const sw_catalog *catalog, sw_names *translations);

/* Lists the catalogues that serve a language, the one that counts most first. NULL lists all. */
sw_texts sw_catalog_list(sw_content *content, sw_arena *arena, const char *code);

/* Returns the language of a catalogue: "pt_BR" for "languages/pt-br.po". */
const char *sw_catalog_code(sw_arena *arena, const char *name);

/* Lists "en", and then the other languages that the content has. */
sw_texts sw_languages_list(sw_content *content, sw_arena *arena);

/* Returns the one of `codes` that suits a name such as "de", "pt-BR" or "ja_JP.UTF-8" best, or
 * NULL. */
const char *sw_languages_match(sw_texts codes, const char *wanted);

#endif
