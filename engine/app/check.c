/* --check-content: finds the problems of a content folder without playing. */
#include "app/app.h"

#include "app/check/survey.h"
#include "view/stage/stage.h"
#include "view/ui/ui.h"

static bool starts(sw_survey *survey, const sw_mode *mode, const char *level)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_sim_desc desc = {mode, survey->content, {.level = level}};
    bool good = sw_survey_expect(survey, sw_sim_create(scratch, &desc, &survey->error));
    sw_arena_destroy(scratch);
    return good;
}

/* A run opens its later levels only when it gets there, so each is tried by itself. */
static void check_mode(sw_survey *survey, const sw_play_mode *mode)
{
    const sw_names *mentions = survey->audit->mentions;
    int first = sw_names_count(mentions);
    int end = starts(survey, mode->rules, NULL) ? sw_names_count(mentions) : first;
    for (int i = first; i < end; i++) {
        const sw_mention *mention = sw_names_value(mentions, i);
        if (mention->kind == SW_REFERS_LEVEL) {
            starts(survey, mode->rules, mention->name);
        }
    }
    const sw_stage_desc *stage = &mode->stage;
    if (stage->hud) {
        sw_survey_expect(survey, sw_canvas_check(survey->content, stage->hud, &survey->error));
    }
    for (int i = 0; i < SW_MAX_CUE_FILES && stage->cues[i]; i++) {
        sw_survey_expect(survey, sw_cues_check(survey->content, stage->cues[i], &survey->error));
    }
}

int sw_app_check(sw_arena *arena, const sw_game *game, const char *folder, sw_error *error)
{
    sw_content_desc desc = {.game = game->name, .folder = game->content, .overlay = folder};
    sw_survey *survey = sw_survey_open(arena, &desc, error);
    if (!survey) {
        return SW_EXIT_FAILED;
    }
    survey->has_game = true;
    survey->program = sw_program_read(arena, (sw_texts){0});
    for (int i = 0; i < game->mode_count; i++) {
        check_mode(survey, game->modes[i]);
    }
    if (!game->shell.start) {
        sw_survey_expect(survey, sw_shell_check(game, survey->content, &survey->error));
    }
    if (game->shell.check) {
        sw_survey_expect(survey, game->shell.check(game, survey->content, &survey->error));
    }
    sw_survey_titles(survey, game);
    sw_survey_finish(survey);
    if (sw_names_count(survey->problems) > 0) {
        return SW_EXIT_FAILED;
    }
    printf("%s: no problems\n", folder);
    return SW_EXIT_DONE;
}
