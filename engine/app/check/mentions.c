/* Looks up the value of every field that has `refers`. */
#include "app/check/survey.h"

#include <string.h>

#include "asset/content/audit.h"
#include "asset/cooked.h"
#include "view/devices.h"
#include "view/ui/binding.h"

/* What goes round a name to make it a file's. */
static const struct {
    const char *folder, *ending;
} files[] = {
    [SW_REFERS_IMAGE] = {"", ""},
    [SW_REFERS_PICTURE] = {"", ".png"},
    [SW_REFERS_ICON] = {SW_ICON_FOLDER, ".png"},
    [SW_REFERS_EFFECT] = {"effects/", ".json"},
    [SW_REFERS_MUSIC] = {"music/", ".json"},
    [SW_REFERS_MATERIAL] = {"materials/", ".json"},
};

typedef struct lookup {
    sw_survey *survey;
    sw_texts models;
    /* Sets. */
    sw_names *given;    /* words, and the events that content emits */
    sw_names *answered; /* what content waits for */
} lookup;

const char *sw_survey_short_name(const sw_survey *survey, const char *name)
{
    for (int i = 0; i < SW_COUNT(files); i++) {
        if (files[i].folder && files[i].folder[0] && sw_starts_with(name, files[i].folder) &&
            sw_file_ends_with(name, files[i].ending)) {
            return sw_cooked_stem(survey->arena, name + strlen(files[i].folder));
        }
    }
    return NULL;
}

static bool lacks(sw_error *error, const char *what, const char *name, const char *nearest)
{
    return nearest ? sw_error_set(error, "%s \"%s\"; the nearest is \"%s\"", what, name, nearest)
                   : sw_error_set(error, "%s \"%s\"", what, name);
}

static bool find_file(sw_survey *survey, const sw_mention *mention, sw_error *error)
{
    const char *name = sw_arena_format(survey->arena, "%s%s%s", files[mention->kind].folder,
                                       mention->name, files[mention->kind].ending);
    sw_names_set(survey->named, name, survey);
    return sw_content_path(survey->content, name, error) != NULL;
}

static bool find_model(sw_survey *survey, const char *name, sw_error *error)
{
    sw_names_set(survey->named, sw_cooked_name(survey->arena, name), survey);
    return sw_content_exists(survey->content, name) ||
           sw_content_model(survey->content, name, error);
}

/* Which model an event or a move will meet is the rules' affair, so any will do. */
static bool find_in_models(const lookup *work, const sw_mention *mention, sw_error *error)
{
    bool clip = mention->kind == SW_REFERS_CLIP;
    const char *name = mention->name;
    const char *nearest[2] = {0};
    for (int i = 0; i < work->models.count; i++) {
        const sw_model *model =
            sw_content_model(work->survey->content, work->models.items[i], NULL);
        if (!model || (clip ? sw_model_find_clip(model, name) != NULL
                            : sw_model_find_joint(model, name) >= 0)) {
            return true;
        }
        nearest[1] =
            clip ? sw_names_nearest(name, model->clips, model->clip_count, sizeof *model->clips)
                 : sw_names_nearest(name, model->joints, model->joint_count, sizeof *model->joints);
        nearest[0] = sw_names_nearest(name, nearest, SW_COUNT(nearest), sizeof *nearest);
    }
    return lacks(error, clip ? "no model has a clip" : "no model has a joint", name, nearest[0]);
}

/* A folder that replaces one end of an event may leave the other loose on purpose, and a theme is
 * ready for more than any one game gives. */
static bool must_have_other_end(const sw_survey *survey, const sw_mention *mention)
{
    return survey->has_game && survey->program && !strpbrk(mention->name, "${") &&
           sw_starts_with(mention->place, sw_survey_path(survey, "")) &&
           !sw_starts_with(mention->place, sw_survey_path(survey, SW_THEME_FILE));
}

/* Either end of an event may be in the program. */
static bool find_other_end(const lookup *work, const sw_mention *mention, sw_error *error)
{
    const sw_survey *survey = work->survey;
    const char *name = mention->name;
    bool emitted = mention->kind == SW_REFERS_EVENT;
    if (!must_have_other_end(survey, mention) ||
        sw_names_get(emitted ? work->answered : work->given, name) ||
        sw_program_says(survey->program, work->given, name)) {
        return true;
    }
    const char *nearest = sw_survey_nearest(name, work->answered, NULL);
    if (!emitted) {
        nearest = sw_survey_nearest(name, survey->program->names, nearest);
        nearest = sw_survey_nearest(name, work->given, nearest);
    }
    bool typo = nearest && sw_survey_is_typo(name, nearest);
    return (survey->broken && !typo) ||
           lacks(error,
                 emitted ? "no cue or canvas answers the event"
                         : "neither the program nor the content ever gives",
                 name, typo || emitted ? nearest : NULL);
}

static bool find(const lookup *work, const sw_mention *mention, sw_error *error)
{
    switch (mention->kind) {
    case SW_REFERS_MODEL:
    case SW_REFERS_LEVEL:
        return find_model(work->survey, mention->name, error);
    case SW_REFERS_SOUND:
        return !work->survey->audio || sw_audio_has(work->survey->audio, mention->name) ||
               lacks(error, "no bank in sounds/ has", mention->name,
                     sw_audio_nearest(work->survey->audio, mention->name));
    case SW_REFERS_CLIP:
    case SW_REFERS_JOINT:
        return find_in_models(work, mention, error);
    case SW_REFERS_EVENT:
    case SW_REFERS_GIVEN:
        return find_other_end(work, mention, error);
    default:
        return find_file(work->survey, mention, error);
    }
}

/* Rules refuse some missing things by themselves. */
static bool is_reported(const sw_survey *survey, const char *place)
{
    const char *start = sw_arena_format(survey->arena, "%s: ", place);
    for (int i = 0; i < sw_names_count(survey->problems); i++) {
        if (sw_starts_with(sw_names_name(survey->problems, i), start)) {
            return true;
        }
    }
    return false;
}

/* A level's movers emit the events that it names, and a fighter those of its clips. */
static void add_models_events(const lookup *work)
{
    for (int i = 0; i < work->models.count; i++) {
        const sw_model *model =
            sw_content_model(work->survey->content, work->models.items[i], NULL);
        for (int k = 0; model && k < model->entity_count; k++) {
            const char *event = sw_properties_text(model->entities[k].properties, "event", NULL);
            if (event) {
                sw_names_set(work->given, event, work->survey);
            }
        }
        for (int k = 0; model && k < model->clip_count; k++) {
            const sw_model_clip *clip = &model->clips[k];
            for (int e = 0; e < clip->event_count; e++) {
                sw_names_set(work->given, clip->events[e].name, work->survey);
            }
        }
    }
}

void sw_survey_mentions(sw_survey *survey)
{
    sw_arena *arena = survey->arena;
    lookup work = {survey, sw_content_list(survey->content, arena, "", SW_COOKED_ENDING),
                   sw_names_create(arena), sw_names_create(arena)};
    const sw_json_audit *audit = survey->audit;
    add_models_events(&work);
    for (int i = 0; i < sw_names_count(audit->words); i++) {
        sw_names_set(work.given, sw_names_name(audit->words, i), survey);
    }
    for (int i = 0; i < sw_names_count(audit->mentions); i++) {
        const sw_mention *mention = sw_names_value(audit->mentions, i);
        if (mention->kind == SW_REFERS_EVENT || mention->kind == SW_REFERS_GIVEN) {
            sw_names_set(mention->kind == SW_REFERS_EVENT ? work.given : work.answered,
                         mention->name, survey);
        }
    }
    for (int i = 0; i < sw_names_count(audit->mentions); i++) {
        const sw_mention *mention = sw_names_value(audit->mentions, i);
        sw_error error = {0};
        if (!find(&work, mention, &error) && !is_reported(survey, mention->place)) {
            sw_error_prefix(&error, "%s", mention->place);
            sw_survey_report(survey, error.message);
        }
    }
}
