/* An entity's type or property does something only if the program asks for it. */
#include "app/check/survey.h"

#include <ctype.h>
#include <string.h>

#include "asset/cooked.h"
#include "asset/formats.h"
#include "sim/mover/private.h"
#include "view/devices.h"

typedef struct review {
    sw_survey *survey;
    const char *path;
    /* Sets of what all the levels use and the program knows: the likeliest spellings. */
    sw_names *types, *properties;
    sw_names *values; /* a set of words and short names */
} review;

bool sw_survey_is_level(const sw_survey *survey, const char *name)
{
    const sw_model *model = sw_content_model(survey->content, name, NULL);
    return model &&
           (sw_starts_with(name, "levels/") || sw_model_next_entity(model, "player_start", NULL));
}

static bool is_known(const sw_survey *survey, const char *word)
{
    return sw_names_get(survey->audit->words, word) ||
           sw_program_says(survey->program, survey->audit->words, word);
}

static bool is_known_type(const sw_survey *survey, const char *type)
{
    char *lower = sw_arena_text(survey->arena, type);
    for (char *at = lower; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return is_known(survey, type) || is_known(survey, lower) || strcmp(lower, "trigger") == 0 ||
           strcmp(lower, "mover") == 0;
}

static void learn(const review *work, const sw_model_entity *entity)
{
    if (!sw_names_get(work->types, entity->type) && is_known_type(work->survey, entity->type)) {
        sw_names_set(work->types, entity->type, work->types);
    }
    for (int i = 0; i < entity->properties.count; i++) {
        const char *name = entity->properties.items[i].name;
        if (!sw_names_get(work->properties, name) && is_known(work->survey, name)) {
            sw_names_set(work->properties, name, work->properties);
        }
    }
}

/* Returns what `word` is a typo for, or NULL. */
static const char *meant(const char *word, const sw_names *likely, const sw_names *others)
{
    const char *nearest = sw_survey_nearest(word, others, sw_survey_nearest(word, likely, NULL));
    return nearest && sw_survey_is_typo(word, nearest) ? nearest : NULL;
}

static void complain(const review *work, const sw_model_entity *entity, const char *what,
                     const char *word, const char *right)
{
    sw_arena *arena = work->survey->arena;
    const char *hint = right ? sw_arena_format(arena, "; the nearest is \"%s\"", right) : "";
    sw_survey_report(work->survey,
                     sw_arena_format(arena, "%s: object \"%s\": the game knows no %s \"%s\"%s",
                                     work->path, entity->name, what, word, hint));
}

/* Editors add properties of their own, and a text may be anything, so only typos are problems. The
 * cooker speaks for the engine's properties. */
static void check_property(const review *work, const sw_model_entity *entity,
                           const sw_property *property)
{
    if (sw_properties_nearest_builtin(property->name, false) ||
        (sw_properties_text(entity->properties, "moves", NULL) &&
         sw_mover_nearest_key(property->name))) {
        return;
    }
    if (!sw_names_get(work->properties, property->name)) {
        const char *right = meant(property->name, work->properties, work->survey->program->names);
        if (right) {
            complain(work, entity, "property", property->name, right);
        }
    } else if (property->type == SW_PROPERTY_TEXT && !sw_names_get(work->values, property->text) &&
               !is_known(work->survey, property->text)) {
        const char *right = meant(property->text, work->values, work->values);
        if (right) {
            complain(work, entity, property->name, property->text, right);
        }
    }
}

static void check_entity(const review *work, const sw_model_entity *entity)
{
    if (!sw_names_get(work->types, entity->type)) {
        complain(work, entity, "type", entity->type,
                 meant(entity->type, work->types, work->survey->program->names));
    }
    const char *sound = sw_properties_text(entity->properties, "sound", "");
    const sw_audio *audio = work->survey->audio;
    if (sw_properties_text(entity->properties, "moves", NULL) && sound[0] && audio &&
        !sw_audio_has(audio, sound)) {
        complain(work, entity, "sound", sound, sw_audio_nearest(audio, sound));
    }
    for (int i = 0; i < entity->properties.count; i++) {
        check_property(work, entity, &entity->properties.items[i]);
    }
}

/* A level names content as a JSON file does. */
static void note_texts(const review *work, const sw_model_entity *entity)
{
    for (int i = 0; i < entity->properties.count; i++) {
        sw_names_set(work->survey->audit->words, entity->properties.items[i].text, work->survey);
    }
}

static void visit(const review *work, const char *name,
                  void (*action)(const review *work, const sw_model_entity *entity))
{
    const sw_model *model = sw_content_model(work->survey->content, name, NULL);
    for (int i = 0; model && i < model->entity_count; i++) {
        action(work, &model->entities[i]);
    }
}

void sw_survey_levels(sw_survey *survey)
{
    sw_arena *arena = survey->arena;
    review work = {survey, NULL, sw_names_create_caseless(arena), sw_names_create(arena),
                   sw_names_create(arena)};
    for (int i = 0; i < survey->names.count; i++) {
        const char *name = sw_survey_short_name(survey, survey->names.items[i]);
        sw_names_set(work.values, name ? name : survey->names.items[i], survey);
    }
    for (int i = 0; i < sw_names_count(survey->audit->words); i++) {
        sw_names_set(work.values, sw_names_name(survey->audit->words, i), survey);
    }
    sw_texts models = sw_content_list(survey->content, arena, "", SW_COOKED_ENDING);
    for (int i = 0; i < models.count; i++) {
        visit(&work, models.items[i], learn);
    }
    for (int i = 0; i < survey->files.count; i++) {
        const char *file = survey->files.items[i];
        const char *name = sw_cooked_name(arena, file);
        if (sw_cooked_is_model(file) && sw_survey_is_level(survey, name)) {
            work.path = sw_survey_path(survey, file);
            visit(&work, name, check_entity);
        }
    }
    for (int i = 0; i < models.count; i++) {
        visit(&work, models.items[i], note_texts);
    }
}
