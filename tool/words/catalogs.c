/* What a folder's .po files hold, against what they should. */
#include "words/words.h"

#include <stdio.h>
#include <string.h>

#include "asset/content/audit.h"
#include "cooker/cooker.h"
#include "core/text.h"
#include "view/draw/draw.h"

typedef struct checker {
    const words_project *project;
    sw_faces *faces; /* NULL if a font is faulty */
    sw_texts lines;
    int capacity;
} checker;

static bool is_own(const words_project *project, const char *name)
{
    return sw_cooked_find(project->arena, project->folder, name) != NULL;
}

sw_texts words_list_files(const words_project *project)
{
    sw_texts all = sw_catalog_list(project->content, project->arena, NULL);
    sw_texts own = {SW_ARRAY(project->arena, const char *, all.count)};
    for (int stock = 1; stock >= 0; stock--) {
        for (int i = 0; i < all.count; i++) {
            if (is_own(project, all.items[i]) && !strstr(all.items[i], SW_STOCK_FOLDER) == !stock) {
                own.items[own.count++] = all.items[i];
            }
        }
    }
    return own;
}

sw_catalog *words_read(sw_arena *arena, const char *path, sw_error *error)
{
    cooker_result result = {.warnings = ""};
    bool read = sw_file_ends_with(path, SW_CATALOG_SOURCE)
                    ? cooker_run(arena, path, (cooker_options){.any = true}, &result, error)
                    : sw_file_read(arena, path, SW_JSON_MAX_FILE, &result.bytes, error);
    if (!read && error) {
        sw_error_set(error, "%s%s", result.warnings, error->message);
    }
    return read ? sw_catalog_parse(arena, (const char *)result.bytes.data, path, error) : NULL;
}

static const char *key_of(sw_arena *arena, const char *id)
{
    char key[SW_WORDS_SIZE];
    sw_words_key(id, key);
    return sw_arena_text(arena, key);
}

static sw_names *index_messages(sw_arena *arena, const sw_catalog *catalog)
{
    sw_names *messages = sw_names_create(arena);
    for (int i = 0; catalog && i < catalog->messages.count; i++) {
        sw_translation *message = &catalog->messages.items[i];
        sw_names_set(messages, key_of(arena, message->id), message);
    }
    return messages;
}

/* Adds the messages of the catalogues below this one to `all`, and to `covered` if they are in its
 * language. */
static void add_others(const words_project *project, const char *name, sw_names *all,
                       sw_names *covered)
{
    sw_arena *arena = project->arena;
    sw_texts names = sw_catalog_list(project->content, arena, NULL);
    sw_texts kin = sw_catalog_list(project->content, arena, sw_catalog_code(arena, name));
    for (int i = 0; i < names.count; i++) {
        const char *other = names.items[i];
        bool beside = is_own(project, other) &&
                      strcasecmp(sw_file_folder(arena, other), sw_file_folder(arena, name)) == 0;
        bool covers = sw_names_find(other, SW_ITEMS(kin)) >= 0 && strcasecmp(other, name) != 0;
        const char *path =
            beside && !covers ? NULL : sw_content_path(project->content, other, NULL);
        const sw_catalog *catalog = path ? words_read(arena, path, NULL) : NULL;
        for (int k = 0; catalog && k < catalog->messages.count; k++) {
            const char *id = catalog->messages.items[k].id;
            words_add(arena, all, id, sw_file_folder(arena, other));
            if (covers) {
                words_add(arena, covered, id, other);
            }
        }
    }
}

sw_names *words_wanted(const words_project *project, const sw_names *gathered, const char *name,
                       const sw_catalog *own)
{
    sw_arena *arena = project->arena;
    sw_names *all = sw_names_create(arena);
    sw_names *covered = sw_names_create(arena);
    for (int i = 0; i < sw_names_count(gathered); i++) {
        sw_names_set(all, sw_names_name(gathered, i), sw_names_value(gathered, i));
    }
    if (!strstr(name, SW_STOCK_FOLDER)) {
        add_others(project, name, all, covered);
    }
    const sw_names *present = index_messages(arena, own);
    sw_names *wanted = sw_names_create(arena);
    for (int i = 0; i < sw_names_count(all); i++) {
        const words_message *message = sw_names_value(all, i);
        const sw_translation *held = sw_names_get(present, sw_names_name(all, i));
        /* A game may overrule the engine's translation, and renaming a gauge changes none. */
        if (!sw_names_get(covered, sw_names_name(all, i)) || (held && held->forms.count > 0)) {
            words_add(arena, wanted, held ? held->id : message->id, message->file);
        }
    }
    return wanted;
}

SW_PRINTF(2) static void report(checker *work, const char *format, ...)
{
    char line[SW_ERROR_SIZE];
    SW_FORMAT_INTO(line, format);
    sw_arena *arena = work->project->arena;
    SW_APPEND(arena, work->lines.items, work->lines.count, work->capacity,
              sw_arena_text(arena, line));
}

static const char *quote(sw_arena *arena, const char *id)
{
    char english[SW_WORDS_SIZE];
    return sw_json_quote(arena, sw_words_english(id, english, sizeof english));
}

static void check_letters(checker *work, const char *path, const sw_translation *message)
{
    char lacking[SW_WORDS_SIZE];
    sw_writer out = sw_writer_start(lacking, sizeof lacking);
    for (int i = 0; work->faces && i < message->forms.count; i++) {
        for (const char *at = message->forms.items[i]; *at;) {
            const char *start = at;
            uint32_t letter = sw_letter_next(&at);
            bool unseen = letter < ' ' || (letter >= 0x2000 && letter <= 0x200f) ||
                          letter == 0x202f || letter == 0xa0 || letter == 0xad;
            bool lacks = !unseen && sw_faces_find(work->faces, letter, false) < 0;
            sw_writer_add(&out, start, lacks ? (size_t)(at - start) : 0);
        }
    }
    if (lacking[0]) {
        report(work,
               "%s:%d: no font has the letters \"%s\"; add one that does to " SW_FALLBACK_FONTS,
               path, message->line, lacking);
    }
}

static void check_file(checker *work, const char *name, const sw_names *gathered)
{
    const words_project *project = work->project;
    sw_arena *arena = project->arena;
    const char *path = sw_content_path(project->content, name, NULL);
    size_t letters = strcspn(sw_catalog_code(arena, name), "_");
    if (letters < 2 || letters > 3) {
        report(work, "%s: must be named by its language's code, as de.po and pt_BR.po are", path);
    }
    sw_error error = {0};
    const sw_catalog *own = words_read(arena, path, &error);
    if (!own) {
        report(work, "%s", error.message);
        return;
    }
    const sw_names *present = index_messages(arena, own);
    const sw_names *wanted = words_wanted(project, gathered, name, own);
    for (int i = 0; i < sw_names_count(wanted); i++) {
        const words_message *message = sw_names_value(wanted, i);
        const sw_translation *held = sw_names_get(present, sw_names_name(wanted, i));
        if (!held) {
            report(work, "%s: lacks %s, from %s; `swarf translate %s` adds it", path,
                   quote(arena, message->id), message->file, project->folder);
        } else if (held->forms.count == 0) {
            report(work, "%s:%d: %s %s", path, held->line, quote(arena, held->id),
                   held->fuzzy ? "is marked fuzzy, so it shows in English" : "is not translated");
        } else {
            check_letters(work, path, held);
        }
    }
}

sw_texts words_check(const words_project *project)
{
    sw_arena *arena = project->arena;
    sw_texts names = words_list_files(project);
    checker work = {project};
    work.faces = names.count > 0 ? sw_faces_open(arena, project->content, true, NULL) : NULL;
    sw_names *gathered = sw_names_create(arena);
    for (int i = 0; i < names.count; i++) {
        const char *folder = sw_file_folder(arena, names.items[i]);
        sw_error error = {0};
        sw_names *found = sw_names_get(gathered, folder);
        found = found ? found : words_gather(project, names.items[i], &error);
        report(&work, "%s", error.message);
        found = found ? found : sw_names_create(arena);
        sw_names_set(gathered, folder, found);
        check_file(&work, names.items[i], found);
    }
    return work.lines;
}
