/* Finds words in JSON by their keys, in canvases as they are built, and in C through xgettext. */
#include "words/words.h"

#include <ctype.h>
#include <string.h>

#include <jansson.h>

#include "asset/content/audit.h"
#include "asset/cooked.h"
#include "commands.h"
#include "cooker/po.h"
#include "core/json/check.h"
#include "core/text.h"
#include "view/ui/canvas.h"

enum {
    WORDY_PARTS = 2 /* of a popup's "title|text|icon" */
};

typedef struct sources {
    sw_texts code, keys;
} sources;

typedef struct gatherer {
    sw_arena *arena;
    sw_names *found;
    sources listed;
    const char *file;
    bool in_canvas;
} gatherer;

SW_SCHEMA(sources_schema, sources, SW_FIELD(sources, code, SW_TEXT, SW_LIST),
          SW_FIELD(sources, keys, SW_TEXT, SW_LIST));

static const char *const wordy_keys[] = {"text",  "title",    "label",       "blurb",
                                         "help",  "subtitle", "description", "pad_text",
                                         "stage", "won",      "lost",        "choices"};

void words_add(sw_arena *arena, sw_names *found, const char *id, const char *file)
{
    char key[SW_WORDS_SIZE];
    if (sw_words_key(id, key) && !sw_names_get(found, key)) {
        words_message message = {sw_arena_text(arena, id), file};
        sw_names_set(found, key, sw_arena_copy(arena, &message, sizeof message));
    }
}

/* "{score}" and "×{count}" read the same everywhere, but Spanish has its own way with "{text}!". */
static bool has_words(const char *key)
{
    for (const char *at = key; *at;) {
        uint32_t letter = sw_letter_next(&at);
        bool sign = letter < 0xc0 || letter == 0xd7 || (letter >= 0x2000 && letter < 0x2e80);
        if (!sign || (letter < 0x80 && isalpha((int)letter))) {
            return true;
        }
    }
    return strstr(key, "}!") || strstr(key, "}?");
}

static void add_if_wordy(const gatherer *work, const char *text, bool unbuilt)
{
    char key[SW_WORDS_SIZE];
    if (sw_words_key(text, key) && has_words(key) && !(unbuilt && strchr(key, '$'))) {
        words_add(work->arena, work->found, text, work->file);
    }
}

static void gather_text(const gatherer *work, const char *text, const char *plural)
{
    if (work->in_canvas) {
        add_if_wordy(work,
                     plural ? sw_arena_format(work->arena, "%s" SW_PLURAL_MARK "%s", text, plural)
                            : text,
                     true);
        return;
    }
    char *rest = sw_arena_text(work->arena, text);
    for (int i = 0; rest && i < WORDY_PARTS; i++) {
        add_if_wordy(work, strsep(&rest, "|"), false);
    }
}

static void gather_json(const gatherer *work, json_t *json, bool wordy, const char *plural)
{
    if (wordy && json_is_string(json)) {
        gather_text(work, json_string_value(json), plural);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        gather_json(work, json_array_get(json, i), wordy, NULL);
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        wordy = sw_names_find(key, wordy_keys, SW_COUNT(wordy_keys), sizeof *wordy_keys) >= 0 ||
                sw_names_find(key, SW_ITEMS(work->listed.keys)) >= 0 ||
                sw_names_find(sw_arena_format(work->arena, "%s:%s", work->file, key),
                              SW_ITEMS(work->listed.keys)) >= 0;
        gather_json(work, json_object_iter_value(at), wordy,
                    json_string_value(json_object_get(json, "plural")));
    }
}

static void gather_nodes(const gatherer *work, const sw_node *node)
{
    if (node && node->element.text) {
        add_if_wordy(work, node->element.text, false);
    }
    for (int i = 0; node && i < node->child_count; i++) {
        gather_nodes(work, &node->children[i]);
    }
}

/* What is given to a template shows only in the nodes that are made of it. */
static bool gather_canvas(const gatherer *work, sw_content *content, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const sw_tree *tree = sw_tree_build(scratch, content, work->file, error);
    if (tree) {
        gather_nodes(work, tree->root);
        gather_nodes(work, tree->subtitle);
    }
    for (int i = 0; tree && i < tree->popup_count; i++) {
        gather_nodes(work, tree->popups[i].root);
    }
    for (int i = 0; tree && i < sw_names_count(tree->library->markers); i++) {
        const sw_marker_kind *kind = sw_names_value(tree->library->markers, i);
        gather_nodes(work, kind->on_screen_root);
        gather_nodes(work, kind->off_screen_root);
    }
    sw_arena_destroy(scratch);
    return tree != NULL;
}

static bool gather_content(gatherer *work, sw_content *content, sw_texts names, sw_error *error)
{
    for (int i = 0; i < names.count; i++) {
        work->file = names.items[i];
        work->in_canvas = sw_starts_with(work->file, "ui/");
        if (!sw_file_ends_with(work->file, ".json") ||
            sw_file_ends_with(work->file, SW_SIDECAR_ENDING)) {
            continue;
        }
        const char *text = sw_content_text(content, work->arena, work->file, error);
        json_t *root = text ? sw_json_parse(sw_content_path(content, work->file, NULL), text,
                                            JSON_DECODE_ANY, error)
                            : NULL;
        bool good = root && (!work->in_canvas || gather_canvas(work, content, error));
        gather_json(work, root, false, NULL);
        json_decref(root);
        if (!good) {
            return false;
        }
    }
    return true;
}

static bool gather_code(const gatherer *work, const char *folder, sw_error *error)
{
    static const char *const options[] = {"xgettext",        "--from-code=UTF-8", "--no-wrap",
                                          "--output=-",      "--keyword",         "-kSW_WORDS",
                                          "-kSW_PLURAL:1,2", "-kSW_WORDS_AS:1c,2"};
    sw_texts code = command_list_code(work->arena, folder, work->listed.code.count > 0);
    const char **arguments =
        SW_ARRAY(work->arena, const char *, SW_COUNT(options) + code.count + 1);
    for (int i = 0; i < SW_COUNT(options) + code.count; i++) {
        arguments[i] = i < SW_COUNT(options) ? options[i] : code.items[i - SW_COUNT(options)];
    }
    const char *written = code.count > 0 ? po_run(work->arena, arguments, error) : "";
    po_messages messages = po_split(work->arena, written ? written : "");
    for (int i = 0; i < messages.count; i++) {
        if (messages.items[i].id[0]) {
            words_add(work->arena, work->found, messages.items[i].id,
                      sw_file_name(messages.items[i].file));
        }
    }
    return written != NULL;
}

sw_names *words_gather(const words_project *project, const char *name, sw_error *error)
{
    sw_arena *arena = project->arena;
    gatherer work = {arena, sw_names_create(arena)};
    const char *home =
        sw_arena_format(arena, "%s/%s", project->folder, sw_file_folder(arena, name));
    const char *list = sw_cooked_find(arena, home, SW_WORDS_FILE);
    const sources *listed =
        list ? sw_json_load(arena, &(sw_json_desc){list, .schema = &sources_schema}, error)
             : &(sources){0};
    if (!listed) {
        return NULL;
    }
    work.listed = *listed;
    bool stock = strstr(name, SW_STOCK_FOLDER) != NULL;
    sw_content *content =
        stock ? sw_content_create(arena, &(sw_content_desc){0}, NULL) : project->content;
    sw_texts names =
        stock ? sw_content_list(content, arena, "", "") : sw_file_list(arena, project->folder);
    bool good = gather_content(&work, content, names, error);
    for (int i = 0; good && i < listed->code.count; i++) {
        const char *folder = sw_arena_format(arena, "%s/%s", home, listed->code.items[i]);
        good = sw_file_stat(folder).is_folder
                   ? gather_code(&work, folder, error)
                   : sw_error_set(error, "%s: code: %s is no folder", list, folder);
    }
    if (good && project->has_code && listed->code.count == 0) {
        good = gather_code(&work, sw_file_folder(arena, project->folder), error);
    }
    return good ? work.found : NULL;
}
