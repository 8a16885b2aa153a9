/* Compiles shaders offscreen, as the game would at its start or at their first use. */
#include "app/check/survey.h"

#include <stdio.h>

#include <swarf/platform.h>

#include "view/gfx/source.h"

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
    {"shaders/impostor.glsl", {"", "BAKE", "BAKE SKINNED", "BAKE SKINNED RIGID"}},
    {"shaders/line.glsl", {""}},
    {"shaders/meter.glsl", {"LAYERS=0 MASKS=0", "LAYERS=4 MASKS=2 WAVE RADIAL"}},
    {"shaders/post.glsl", {"EXTRACT", "BLUR", "RESOLVE"}},
    {"shaders/prefilter.glsl", {"", "REFLECTANCE"}},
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

static void compile_all(sw_survey *survey, sw_gfx *gfx)
{
    sw_error *error = &survey->error;
    for (int i = 0; i < SW_COUNT(shaders); i++) {
        const char *const *variants = shaders[i].variants;
        for (int k = 0; k < MOST_VARIANTS && variants[k]; k++) {
            sw_survey_expect(survey, sw_gfx_shader_check(gfx, shaders[i].file, variants[k], error));
        }
    }
    /* The game's own are those that its program names. */
    for (int i = 0; survey->program && i < survey->names.count; i++) {
        const char *name = survey->names.items[i];
        if (sw_file_ends_with(name, ".glsl") &&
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
        any |= sw_file_ends_with(survey->files.items[i], ".glsl");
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
