/* swarf check: every problem in a content folder, each once. */
#include <string.h>

#include "app/check/survey.h"
#include "asset/cooked.h"
#include "commands.h"
#include "cooker/cooker.h"
#include "words/words.h"

/* A game plays on after a warning of the cooker's, and hears none about a model in its cache. */
static void cook_sources(sw_survey *survey)
{
    sw_arena *scratch = sw_arena_create(survey->arena);
    for (int i = 0; i < survey->files.count; i++) {
        if (sw_cooked_is_source(survey->files.items[i]) ||
            cooker_is_played(survey->files.items[i])) {
            sw_arena_reset(scratch);
            cooker_result result;
            cooker_run(scratch, sw_survey_path(survey, survey->files.items[i]),
                       (cooker_options){.any = true}, &result, &(sw_error){0});
            sw_survey_report(survey, result.warnings);
            sw_survey_report(survey, result.advice);
            fputs(result.notes, stderr);
        }
    }
}

static void ask_game(sw_survey *survey, const char *game)
{
    const char *arguments[] = {game, "--check-content", survey->folder, NULL};
    sw_os_result result;
    if (!sw_survey_expect(survey,
                          sw_process_run(survey->arena, arguments, &result, &survey->error))) {
        return;
    }
    const char *note = strstr(result.messages, SW_SURVEY_NOTE);
    if (note) {
        fprintf(stderr, "%.*s\n", (int)strcspn(note, "\n"), note);
    }
    if (result.status == SW_EXIT_DONE) {
        return;
    }
    sw_survey_report(survey, result.output);
    if (result.status != SW_EXIT_FAILED || !result.output[0]) {
        sw_survey_report(survey, result.messages);
        sw_survey_report(survey, sw_arena_format(survey->arena, "%s: ended with status %d", game,
                                                 result.status));
    }
}

/* A program is run only if the user names it, so a project's code stands in for its own. */
static void check_without_game(sw_survey *survey, bool in_project)
{
    if (in_project) {
        sw_texts code =
            command_list_code(survey->arena, sw_file_folder(survey->arena, survey->folder), false);
        survey->program = sw_program_read(survey->arena, code);
    }
    sw_survey_finish(survey);
    fputs(SW_SURVEY_NOTE "add --game PROGRAM to check events, gauges and the game's own JSON\n",
          stderr);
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
    const char *folder = folders.items[0];
    const char *mistake = command_refuse_project(arena, folder);
    if (mistake) {
        return command_misused(self, mistake);
    }
    const char *game = command_find_game(arena, program);
    const char *project = command_find_owner(arena, sw_cooked_absolute(arena, folder));
    const char *owner = program ? NULL : project;
    sw_error error = {0};
    sw_content_desc desc = {.game = owner ? owner : sw_file_name(game), .overlay = folder};
    sw_survey *survey = sw_survey_open(arena, &desc, &error);
    if (!survey) {
        return command_failed(&error);
    }
    cook_sources(survey);
    if (program || (!owner && sw_file_stat(game).exists)) {
        ask_game(survey, game);
    } else {
        check_without_game(survey, owner != NULL);
    }
    sw_texts gaps =
        words_check(&(words_project){arena, survey->content, survey->folder, project != NULL});
    for (int i = 0; i < gaps.count; i++) {
        sw_survey_report(survey, gaps.items[i]);
    }
    int files = survey->files.count;
    int count = sw_names_count(survey->problems);
    printf("%d file%s checked, %d problem%s\n", files, files == 1 ? "" : "s", count,
           count == 1 ? "" : "s");
    return count > 0 ? SW_EXIT_FAILED : SW_EXIT_DONE;
}

const command check_command = {"check", "DIR [--game PROGRAM]",
                               "Lists every problem in a content folder.", run};
