/* swarf translate: starts a content folder's .po files, and brings them up to date. */
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "asset/content/audit.h"
#include "asset/cooked.h"
#include "commands.h"
#include "cooker/po.h"
#include "words/words.h"

#define HEADER                                                                \
    "msgid \"\"\nmsgstr \"Project-Id-Version: content\\nMIME-Version: 1.0\\n" \
    "Content-Type: text/plain; charset=UTF-8\\nContent-Transfer-Encoding: 8bit\\n\"\n"

static const char *quote(sw_arena *arena, const char *text)
{
    char *quoted = SW_ARRAY(arena, char, strlen(text) * strlen("\\000") + 1);
    for (char *to = quoted; *text; text++) {
        bool plain = (unsigned char)*text >= ' ' && !strchr("\"\\", *text);
        to += plain ? sprintf(to, "%c", *text) : sprintf(to, "\\%03o", (unsigned)*text);
    }
    return sw_arena_format(arena, "\"%s\"", quoted);
}

/* Returns a path at which there is a .pot file of the messages. */
static const char *lend_template(sw_arena *arena, const sw_names *wanted)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fputs(HEADER, out);
    for (int i = 0; i < sw_names_count(wanted); i++) {
        const words_message *message = sw_names_value(wanted, i);
        char *rest = sw_arena_text(arena, message->id);
        fprintf(out, "\n#: %s\n", message->file);
        if (strstr(rest, SW_CONTEXT_MARK)) {
            fprintf(out, "msgctxt %s\n", quote(arena, strsep(&rest, SW_CONTEXT_MARK)));
        }
        fprintf(out, "msgid %s\n", quote(arena, strsep(&rest, SW_PLURAL_MARK)));
        if (rest) {
            fprintf(out, "msgid_plural %s\nmsgstr[0] \"\"\n", quote(arena, rest));
        }
        fprintf(out, "msgstr%s \"\"\n", rest ? "[1]" : "");
    }
    fclose(out);
    const char *path = po_lend(arena, text);
    free(text);
    return path;
}

/* msginit knows the plurals of most languages. msgmerge keeps what is no longer used as comments,
 * and offers the translation of a text that has changed as fuzzy. */
static const char *merge(sw_arena *arena, const char *old, const char *template, const char *code,
                         sw_error *error)
{
    const char *start[] = {"msginit", "--no-translator", "--no-wrap", "-l", code,
                           "-i",      template,          "-o",        "-",  NULL};
    old = old ? old : po_run(arena, start, error);
    if (!old) {
        return NULL;
    }
    const char *copy = po_lend(arena, old);
    const char *update[] = {"msgmerge", "-q", "--no-wrap", "--force-po", copy, template, NULL};
    return po_run(arena, update, error);
}

static bool tell(sw_arena *arena, const char *path, sw_error *error)
{
    const sw_catalog *catalog = words_read(arena, path, error);
    int left = 0;
    for (int i = 0; catalog && i < catalog->messages.count; i++) {
        left += catalog->messages.items[i].forms.count == 0;
    }
    if (catalog) {
        printf("%s: %d of %d left to translate\n", path, left, catalog->messages.count);
    }
    return catalog != NULL;
}

static bool update(const words_project *project, const char *name, sw_error *error)
{
    sw_arena *arena = project->arena;
    const char *found = sw_cooked_find(arena, project->folder, name);
    const char *path = found ? found : sw_arena_format(arena, "%s/%s", project->folder, name);
    const sw_catalog *own = found ? words_read(arena, path, error) : NULL;
    const char *old = own ? po_read_text(arena, path, error) : NULL;
    const sw_names *gathered = found && !old ? NULL : words_gather(project, name, error);
    const char *template =
        gathered ? lend_template(arena, words_wanted(project, gathered, name, own)) : NULL;
    const char *text =
        template ? merge(arena, old, template, sw_catalog_code(arena, name), error) : NULL;
    if (!text) {
        return false;
    }
    text = sw_arena_format(arena, "%s\n", text);
    return (sw_names_equal(text, old) || sw_file_write(path, text, strlen(text), error)) &&
           tell(arena, path, error);
}

static bool is_code(const char *code)
{
    size_t letters = 0;
    while (isalpha((unsigned char)code[letters])) {
        letters++;
    }
    bool has_country = code[letters] && strchr("-_", code[letters]);
    const char *end = code + letters + has_country;
    while (has_country && isalnum((unsigned char)*end)) {
        end++;
    }
    return letters >= 2 && letters <= 3 && !*end && isalnum((unsigned char)end[-1]);
}

/* Returns the name for a language that the folder lacks, or NULL if it has it. A mod's file must
 * not take the place of its game's. */
static const char *name_new(const words_project *project, sw_texts own, const char *code)
{
    sw_arena *arena = project->arena;
    code = sw_catalog_code(arena, code);
    for (int i = 0; i < own.count; i++) {
        if (!strstr(own.items[i], SW_STOCK_FOLDER) &&
            strcmp(sw_catalog_code(arena, own.items[i]), code) == 0) {
            return NULL;
        }
    }
    const char *name = sw_arena_format(arena, SW_LANGUAGE_FOLDER "%s.po", code);
    return sw_content_exists(project->content, name) && !project->has_code
               ? sw_arena_format(arena, SW_LANGUAGE_FOLDER "extra/%s.po", code)
               : name;
}

static int run(const command *self, sw_arena *arena, sw_texts arguments)
{
    const char *program = NULL;
    const sw_option options[] = {
        {"--game", NULL, "PROGRAM",
         "the game whose content DIR lies on (its project's, or scrapstorm)", .text = &program},
    };
    sw_texts rest = {0};
    int status = 0;
    command_syntax syntax = {options, SW_COUNT(options), 1, INT_MAX};
    if (!command_parse(self, arena, arguments, syntax, &rest, &status)) {
        return status;
    }
    const char *mistake = command_refuse_project(arena, rest.items[0]);
    for (int i = 1; !mistake && i < rest.count; i++) {
        if (!is_code(rest.items[i])) {
            mistake = sw_arena_format(arena, "expected a code such as de or pt_BR, not '%s'",
                                      rest.items[i]);
        }
    }
    if (mistake) {
        return command_misused(self, mistake);
    }
    sw_error error = {0};
    const char *folder = sw_cooked_absolute(arena, rest.items[0]);
    const char *owner = command_find_owner(arena, folder);
    sw_content_desc desc = {owner ? owner : sw_file_name(command_find_game(arena, program)),
                            .overlay = rest.items[0]};
    words_project project = {arena, sw_content_create(arena, &desc, &error), folder, owner != NULL};
    if (!project.content) {
        return command_failed(&error);
    }
    sw_texts own = words_list_files(&project);
    if (own.count == 0 && rest.count == 1) {
        return command_misused(self, "there is no .po file yet; name a language to start one");
    }
    for (int i = 0; i < own.count + rest.count - 1; i++) {
        const char *name =
            i < own.count ? own.items[i] : name_new(&project, own, rest.items[1 + i - own.count]);
        if (name && !update(&project, name, &error)) {
            return command_failed(&error);
        }
    }
    return SW_EXIT_DONE;
}

const command translate_command = {
    "translate", "DIR [CODE...]",
    "Updates a content folder's .po files from its text and its C, and starts new ones.", run};
