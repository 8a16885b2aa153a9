/* Compiles shaders offscreen, as the game would at its start or at their first use. */
#include "app/check/survey.h"

#include <stdio.h>

#include <swarf/platform.h>

#include "asset/content/audit.h"
#include "asset/cooked.h"
#include "view/gfx/source.h"
#include "view/render/material.h"

enum {
    MOST_VARIANTS = 5
};

/* For each of the engine's shaders, sets of defines that between them reach every line. */
static const struct {
    const char *file;
    const char *variants[MOST_VARIANTS];
} shaders[] = {
    {"shaders/blob.glsl", {""}},
    {"shaders/cheap.glsl",
     {"", "LIGHT_MAPPED TEXTURED GLOSSY", "POLISHED GLOSSY SKINNED RIGID FADING GLASS",
      "POLISHED GLOSSY TEXTURED GLOW_MAPPED MASKED SEE_THROUGH TWO_SIDED"}},
    {"shaders/halo.glsl", {""}},
    {"shaders/impostor.glsl",
     {"", "BAKE", "BAKE SKINNED MORPHED GLOW_MAPPED", "BAKE SKINNED RIGID"}},
    {"shaders/line.glsl", {""}},
    {"shaders/meter.glsl", {"LAYERS=0 MASKS=0", "LAYERS=4 MASKS=2 WAVE RADIAL"}},
    {"shaders/parameters.glsl"}, /* with each material */
    {"shaders/post.glsl", {"EXTRACT", "BLUR", "RESOLVE"}},
    {"shaders/prefilter.glsl", {"", "REFLECTANCE"}},
    {"shaders/screen_effect.glsl"}, /* with each material */
    {"shaders/shape.glsl", {"", "SKINNED FADING TEXTURED MASKED SEE_THROUGH"}},
    {"shaders/sky.glsl", {"", "AURORA", "IMAGE", "STARS"}},
    {"shaders/sprite.glsl", {"", "TEXTURED", "GLYPHS"}},
    {"shaders/surface.glsl",
     {"SKINNED FADING GLASS TWO_SIDED",
      "SHADOWED LIGHT_MAPPED TEXTURED GLOW_MAPPED NORMAL_MAPPED FINISH_MAPPED MASKED SEE_THROUGH"}},
    {"shaders/vfx_mesh.glsl", {"LAYERS=1", "LAYERS=3"}},
    {"shaders/vfx_particle.glsl", {""}},
    {"shaders/vfx_sheet.glsl", {"LAYERS=1", "LAYERS=2 ROUND", "LAYERS=3 TRAIL"}},
};

/* A name in `replaces` that no model has would leave a pond dry without a word. */
static void check_replaces(sw_survey *survey, const char *path, sw_material_file file)
{
    sw_texts wanted = file.replaces;
    sw_texts models = file.models.count > 0
                          ? file.models
                          : sw_content_list(survey->content, survey->arena, "", SW_COOKED_ENDING);
    for (int i = 0; i < wanted.count; i++) {
        file.replaces = (sw_texts){&wanted.items[i], 1};
        sw_names *others = sw_names_create(survey->arena);
        bool found = false;
        for (int k = 0; k < models.count && !found; k++) {
            const sw_model *model = sw_content_model(survey->content, models.items[k], NULL);
            for (int m = 0; model && m < model->material_count; m++) {
                found |= sw_material_replaces(&file, model, m);
                sw_names_set(others, model->materials[m].name, survey);
            }
        }
        const char *nearest = sw_names_nearest_entry(others, wanted.items[i]);
        if (!found && nearest) {
            sw_survey_report(
                survey, sw_arena_format(
                            survey->arena,
                            "%s: replaces: no model has a material \"%s\"; the nearest is \"%s\"",
                            path, wanted.items[i], nearest));
        }
    }
}

/* sw_material_check has reported the faults of the file itself. The shaders that it names are added
 * to `parts`, for they are no whole programs. */
static void compile_material(sw_survey *survey, sw_gfx *gfx, const char *name, sw_names *parts)
{
    static const char *const on_models[][2] = {
        {"shaders/cheap.glsl", "PRELUDE=glue MASKED POLISHED GLOSSY"},
        {"shaders/surface.glsl", "PRELUDE=glue MASKED SHADOWED"},
        {"shaders/shape.glsl", "PRELUDE=glue MASKED"}};
    const sw_material_file *file =
        sw_content_json(survey->content, survey->arena, name, &sw_material_schema, NULL, NULL);
    if (!file) {
        return;
    }
    const char *path = sw_content_path(survey->content, name, NULL);
    const char *const named[] = {file->vertex, file->surface, file->screen};
    for (int i = 0; i < SW_COUNT(named); i++) {
        sw_names_set(parts, named[i] ? named[i] : "", survey);
    }
    sw_material_make_glue(gfx, "glue", path, file);
    bool good = !file->screen || sw_gfx_shader_check(gfx, "shaders/screen_effect.glsl",
                                                     "PRELUDE=glue", &survey->error);
    for (int i = 0; good && !file->screen && i < SW_COUNT(on_models); i++) {
        good = sw_gfx_shader_check(gfx, on_models[i][0], on_models[i][1], &survey->error);
    }
    sw_survey_expect(survey, good);
    check_replaces(survey, path, *file);
}

static void compile_all(sw_survey *survey, sw_gfx *gfx)
{
    sw_error *error = &survey->error;
    for (int i = 0; i < SW_COUNT(shaders); i++) {
        const char *const *variants = shaders[i].variants;
        for (int k = 0; k < MOST_VARIANTS && variants[k]; k++) {
            sw_survey_expect(survey, sw_gfx_shader_check(gfx, shaders[i].file, variants[k], error));
        }
    }
    sw_names *parts = sw_names_create_caseless(survey->arena);
    sw_texts materials = sw_content_list(survey->content, survey->arena, "materials", ".json");
    for (int i = 0; i < materials.count; i++) {
        compile_material(survey, gfx, materials.items[i], parts);
    }
    /* The game's own are those that its program names. */
    for (int i = 0; survey->program && i < survey->names.count; i++) {
        const char *name = survey->names.items[i];
        if (sw_file_ends_with(name, ".glsl") && !sw_names_get(parts, name) &&
            sw_program_names(survey->program, survey->audit->words, name) &&
            sw_names_find(name, shaders, SW_COUNT(shaders), sizeof *shaders) < 0) {
            sw_survey_expect(survey, sw_gfx_shader_check(gfx, name, "", error));
        }
    }
}

void sw_survey_shaders(sw_survey *survey)
{
    bool any = false;
    for (int i = 0; i < survey->files.count; i++) {
        any |= sw_file_ends_with(survey->files.items[i], ".glsl") ||
               sw_starts_with(survey->files.items[i], SW_MATERIAL_FOLDER);
    }
    if (!any) {
        return;
    }
    sw_arena *arena = sw_arena_create(NULL);
    sw_error error = {0};
    sw_platform_desc window = {.width = 1, .height = 1, .offscreen = true};
    sw_gfx *gfx = sw_platform_create(arena, &window, &error)
                      ? sw_gfx_create(arena, &(sw_gfx_desc){survey->content}, &error)
                      : NULL;
    if (gfx) {
        compile_all(survey, gfx);
    } else {
        /* What they include is unknown, too. */
        survey->broken = true;
        fprintf(stderr, SW_SURVEY_NOTE "the shaders were not compiled: %s\n", error.message);
    }
    sw_arena_destroy(arena);
}
