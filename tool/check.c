/* swarf check: every problem in a content folder, each once. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include <jansson.h>

#include <swarf/ability.h>
#include <swarf/audio.h>
#include <swarf/dialogue.h>
#include <swarf/names.h>
#include <swarf/stage.h>
#include <swarf/vfx.h>

#include "asset/process.h"
#include "commands.h"
#include "cooker/cooker.h"

typedef struct survey {
    sw_arena *arena;
    sw_content *content;
    sw_names *problems; /* the lines so far, because several checks may meet one fault */
} survey;

typedef struct subject {
    sw_content *content;
    const char *name, *path;
} subject;

static void report(survey *work, const char *lines)
{
    char *rest = sw_arena_text(work->arena, lines);
    while (rest) {
        const char *line = strsep(&rest, "\n");
        if (line[0] && !sw_names_get(work->problems, line)) {
            sw_names_set(work->problems, line, work);
            puts(line);
        }
    }
}

static bool check_syntax(sw_arena *arena, const char *path, sw_error *error)
{
    const char *text = sw_file_read_text(arena, path, SW_JSON_MAX_FILE, error);
    json_t *value = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    bool parses = value != NULL;
    json_decref(value);
    /* The engine's reader words it as the game will, so that the problem is listed once. */
    static const sw_schema anything = {.size = 1, .open = true};
    return parses ||
           sw_json_load(arena, &(sw_json_desc){.path = path, .text = text, .schema = &anything},
                        error);
}

/* The engine's formats go by their folders. Any other JSON is the game's own. */
static bool check_json(sw_arena *arena, const subject *file, sw_error *error)
{
    static const struct {
        const char *folder;
        bool (*check)(sw_content *content, const char *file, sw_error *error);
    } formats[] = {
        {"effects/", sw_vfx_check},       {"ui/", sw_canvas_check},
        {"levels/", sw_look_check},       {"looks/", sw_look_check},
        {"cues/", sw_cues_check},         {"abilities/", sw_abilities_check},
        {"dialogue/", sw_dialogue_check},
    };
    for (int i = 0; i < SW_COUNT(formats); i++) {
        if (strncasecmp(file->name, formats[i].folder, strlen(formats[i].folder)) == 0) {
            return formats[i].check(file->content, file->name, error);
        }
    }
    return check_syntax(arena, file->path, error);
}

static bool is_image(const char *name)
{
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp"};
    for (int i = 0; i < SW_COUNT(endings); i++) {
        if (sw_file_ends_with(name, endings[i])) {
            return true;
        }
    }
    return false;
}

static bool check_file(survey *work, sw_arena *arena, const subject *file, sw_error *error)
{
    if (sw_cooked_is_source(file->name)) {
        cooker_result result;
        bool ok = cooker_run(arena, file->path, (cooker_limits){0}, &result, error);
        report(work, result.warnings);
        return ok;
    }
    if (sw_file_ends_with(file->name, SW_COOKED_ENDING)) {
        return sw_model_load(arena, file->path, error);
    }
    if (is_image(file->name)) {
        return sw_image_load(arena, file->path, &(sw_image){0}, error);
    }
    return !sw_file_ends_with(file->name, ".json") || check_json(arena, file, error);
}

static void check_rivals(survey *work, const char *folder, sw_texts files)
{
    sw_names *taken = sw_names_create(work->arena);
    for (int i = 0; i < files.count; i++) {
        const char *name = files.items[i];
        char *key = sw_cooked_is_source(name) ? sw_cooked_stem(work->arena, name)
                                              : sw_arena_text(work->arena, name);
        for (char *at = key; *at; at++) {
            *at = (char)tolower((unsigned char)*at);
        }
        const char *rival = sw_names_get(taken, key);
        if (rival) {
            report(work, sw_arena_format(work->arena,
                                         "%s/%s: has the same content name as %s; rename one",
                                         folder, name, rival));
        }
        sw_names_set(taken, key, (void *)name);
    }
}

static void ask_game(survey *work, const char *game, const char *folder)
{
    const char *arguments[] = {game, "--check-content", folder, NULL};
    sw_process_result result;
    sw_error error = {0};
    if (!sw_process_run(work->arena, arguments, &result, &error)) {
        report(work, error.message);
        return;
    }
    if (result.status == SW_EXIT_DONE) {
        return;
    }
    for (char *rest = result.output; rest;) {
        const char *line = strsep(&rest, "\n");
        report(work, sw_file_ends_with(line, ": no problems") ? "" : line);
    }
    if (result.status != SW_EXIT_FAILED || sw_names_count(work->problems) == 0) {
        report(work, result.messages);
        report(work, sw_arena_format(work->arena, "%s: ended with status %d", game, result.status));
    }
}

static int run(const command *self, sw_arena *arena, sw_texts arguments)
{
    const char *program = NULL;
    const sw_option options[] = {
        {"--game", NULL, "PROGRAM", "the game that checks its own files (scrapstorm)",
         .text = &program},
    };
    sw_texts folders = {0};
    int status = 0;
    command_syntax syntax = {options, SW_COUNT(options), 1, 1};
    if (!command_parse(self, arena, arguments, syntax, &folders, &status)) {
        return status;
    }
    const char *game = command_find_game(arena, program);
    sw_error error = {0};
    sw_content_desc desc = {.game = sw_file_name(game), .overlay = folders.items[0]};
    survey work = {arena, sw_content_create(arena, &desc, &error), sw_names_create(arena)};
    if (!work.content) {
        return command_failed(&error);
    }
    /* Every check names a file by this path, so one fault reads the same from each. */
    const char *folder = sw_cooked_absolute(arena, folders.items[0]);
    sw_texts files = sw_file_list(arena, folder);
    sw_arena *scratch = sw_arena_create(arena);
    for (int i = 0; i < files.count; i++) {
        sw_arena_reset(scratch);
        subject file = {work.content, files.items[i],
                        sw_arena_format(scratch, "%s/%s", folder, files.items[i])};
        sw_error problem = {0};
        if (!check_file(&work, scratch, &file, &problem)) {
            report(&work, problem.message);
        }
    }
    check_rivals(&work, folder, files);
    if (!sw_audio_check(work.content, &error)) {
        report(&work, error.message);
    }
    if (program || sw_file_stat(game).exists) {
        ask_game(&work, game, folder);
    } else {
        fputs("Without --game PROGRAM, a game's own JSON is checked only for its syntax.\n",
              stderr);
    }
    int count = sw_names_count(work.problems);
    printf("%d file%s checked, %d problem%s\n", files.count, files.count == 1 ? "" : "s", count,
           count == 1 ? "" : "s");
    return count > 0 ? SW_EXIT_FAILED : SW_EXIT_DONE;
}

const command check_command = {"check", "DIR [--game PROGRAM]",
                               "Lists every problem in a content folder.", run};
