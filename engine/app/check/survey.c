/* The order of the checks, and those that go by a file's format. */
#include "app/check/survey.h"

#include <stdio.h>
#include <string.h>

#include <swarf/ability.h>
#include <swarf/dialogue.h>

#include "app/shell/profile.h"
#include "asset/content/audit.h"
#include "asset/cooked.h"
#include "view/devices.h"
#include "view/draw/draw.h"
#include "view/stage/stage.h"
#include "view/ui/ui.h"
#include "view/vfx/vfx.h"

sw_survey *sw_survey_open(sw_arena *arena, const sw_content_desc *desc, sw_error *error)
{
    sw_survey survey = {.arena = arena,
                        .content = sw_content_create(arena, desc, error),
                        .folder = sw_cooked_absolute(arena, desc->overlay),
                        .audit = sw_json_audit_create(arena),
                        .problems = sw_names_create(arena),
                        .read = sw_names_create(arena),
                        .named = sw_names_create_caseless(arena)};
    if (!survey.content) {
        return NULL;
    }
    sw_content_audit(survey.content, survey.audit);
    survey.files = sw_file_list(arena, survey.folder);
    survey.names = sw_content_list(survey.content, arena, "", "");
    return sw_arena_copy(arena, &survey, sizeof survey);
}

void sw_survey_report(sw_survey *survey, const char *lines)
{
    for (char *rest = sw_arena_text(survey->arena, lines); rest;) {
        const char *line = sw_cut_line(&rest);
        if (line[0] && !sw_names_get(survey->problems, line)) {
            sw_names_set(survey->problems, line, survey);
            puts(line);
        }
    }
}

bool sw_survey_expect(sw_survey *survey, bool good)
{
    survey->broken |= !good;
    sw_survey_report(survey, good ? "" : survey->error.message);
    survey->error.message[0] = '\0';
    return good;
}

const char *sw_survey_path(const sw_survey *survey, const char *file)
{
    return sw_arena_format(survey->arena, "%s/%s", survey->folder, file);
}

bool sw_survey_is_typo(const char *name, const char *right)
{
    static const char digits[] = "0123456789";
    const char *ours = name + strcspn(name, digits);
    const char *theirs = right + strcspn(right, digits);
    size_t length = strspn(ours, digits);
    return length == strspn(theirs, digits) && strncmp(ours, theirs, length) == 0 &&
           sw_names_alike(name, right);
}

const char *sw_survey_nearest(const char *name, const sw_names *names, const char *best)
{
    int least = best ? sw_names_distance(name, best) : INT32_MAX;
    int length = (int)strlen(name);
    for (int i = 0; i < sw_names_count(names); i++) {
        const char *each = sw_names_name(names, i);
        int fewest = (int)strlen(each) - length;
        int distance = fewest < least && -fewest < least ? sw_names_distance(name, each) : least;
        if (distance < least && strcmp(name, each) != 0) {
            least = distance;
            best = each;
        }
    }
    return best;
}

/* The engine's formats go by their folders. Any other JSON is the game's own. */
static bool check_json(sw_survey *survey, const char *name, sw_error *error)
{
    static const struct {
        const char *folder;
        bool (*check)(sw_content *content, const char *file, sw_error *error);
    } formats[] = {
        {"effects/", sw_vfx_check},
        {"materials/", sw_material_check},
        {"ui/", sw_canvas_check},
        {"levels/", sw_look_check},
        {"looks/", sw_look_check},
        {"cues/", sw_cues_check},
        {"abilities/", sw_abilities_check},
        {"dialogue/", sw_dialogue_check},
        {"sounds/", NULL},
        {"music/", NULL},
    };
    for (int i = 0; i < SW_COUNT(formats); i++) {
        if (sw_starts_with(name, formats[i].folder)) {
            return !formats[i].check || formats[i].check(survey->content, name, error);
        }
    }
    /* A game has checked its menus already, in whatever format its shell has. */
    if (!survey->has_game && (sw_names_equal(name, GAME_FILE) || sw_starts_with(name, "menus/"))) {
        return sw_profile_check(survey->content, name, error);
    }
    const char *path = sw_content_path(survey->content, name, error);
    return path && (sw_names_get(survey->audit->files, path) ||
                    sw_json_audit_file(survey->audit, path, error));
}

/* Also those of the lower layers: they name the folder's files, and rely on them. */
static void check_documents(sw_survey *survey)
{
    for (int i = 0; i < survey->names.count; i++) {
        const char *name = survey->names.items[i];
        /* The cooker checks the file beside a model. */
        if (sw_file_ends_with(name, ".json") && !sw_file_ends_with(name, SW_SIDECAR_ENDING)) {
            sw_survey_expect(survey, check_json(survey, name, &survey->error));
        }
    }
    sw_survey_expect(survey, sw_audio_check(survey->content, &survey->error));
    sw_error fonts = {0};
    if (!sw_faces_open(survey->arena, survey->content, true, &fonts)) {
        sw_survey_report(survey, fonts.message);
    }
}

static bool check_image(const char *path, sw_error *error)
{
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp"};
    sw_arena *scratch = sw_arena_create(NULL);
    bool good = true;
    for (int i = 0; i < SW_COUNT(endings); i++) {
        good &= !sw_file_ends_with(path, endings[i]) ||
                sw_image_load(scratch, path, &(sw_image){0}, error);
    }
    sw_arena_destroy(scratch);
    return good;
}

static void check_media(sw_survey *survey)
{
    sw_names *taken = sw_names_create_caseless(survey->arena);
    for (int i = 0; i < survey->files.count; i++) {
        const char *file = survey->files.items[i];
        const char *name = sw_cooked_name(survey->arena, file);
        const char *path = sw_survey_path(survey, file);
        const char *rival = sw_names_get(taken, name);
        sw_names_set(taken, name, (void *)file);
        sw_error error = {0};
        if (rival) {
            sw_error_set(&survey->error, "%s: has the same content name as %s; rename one", path,
                         rival);
            sw_survey_expect(survey, false);
        } else if (sw_cooked_is_model(file)) {
            sw_survey_expect(survey, sw_content_model(survey->content, name, &survey->error));
        } else if (!check_image(path, &error)) {
            sw_survey_report(survey, error.message);
        }
    }
}

/* The survey opens every document and model by itself, so once it has begun only what those lead to
 * counts as read. */
static void note_reads(sw_survey *survey, bool by_the_game)
{
    sw_texts paths = sw_content_sources(survey->content, survey->arena);
    for (int i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (by_the_game || !(sw_file_ends_with(path, ".json") || sw_cooked_is_model(path))) {
            sw_names_set(survey->read, sw_cooked_absolute(survey->arena, path), survey);
        }
    }
    paths = sw_content_ingredients(survey->content, survey->arena);
    for (int i = 0; i < paths.count; i++) {
        sw_names_set(survey->read, sw_cooked_absolute(survey->arena, paths.items[i]), survey);
    }
}

void sw_survey_finish(sw_survey *survey)
{
    /* Every game reads every bank. */
    sw_audio_desc audio = {.content = survey->content, .output = SW_AUDIO_SILENT};
    survey->audio = sw_audio_create(survey->arena, &audio, NULL);
    note_reads(survey, true);
    check_media(survey);
    check_documents(survey);
    sw_survey_shaders(survey);
    for (int i = 0; i < sw_names_count(survey->audit->doubts); i++) {
        sw_survey_report(survey, sw_names_name(survey->audit->doubts, i));
    }
    sw_survey_mentions(survey);
    note_reads(survey, false);
    if (survey->program) {
        sw_survey_levels(survey);
        sw_survey_strays(survey);
    } else {
        fputs(SW_SURVEY_NOTE "events, entities and unread files need the game's program\n", stderr);
    }
}
