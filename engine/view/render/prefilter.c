/* Works out on the device what image-based light reads; see prefilter.glsl. */
#include "view/render/renderer.h"

enum {
    FACES = 6,
    CUBE_SIZE = 128,
    REFLECTANCE_SIZE = 32,
    REFLECTANCE_SAMPLES = 512,
};

/* For each mipmap that environment.glsl reads. The small ones can afford more. */
static const int level_samples[] = {1, 8, 48, 128, 256};

static sw_gfx_call describe_call(const sw_renderer *renderer, const char *defines,
                                 const int *samples)
{
    return (sw_gfx_call){
        .shader = sw_gfx_shader_get(renderer->gfx, "shaders/prefilter.glsl", defines),
        .geometry = renderer->no_vertices,
        .count = 3,
        .uniforms = {{"samples", samples}},
    };
}

sw_gfx_texture *sw_prefilter_cube(sw_renderer *renderer, sw_arena *arena,
                                  const sw_gfx_texture *source, bool is_picture)
{
    sw_gfx *gfx = renderer->gfx;
    sw_arena *scratch = sw_arena_create(NULL);
    sw_gfx_target *strip = sw_gfx_target_create(
        scratch, gfx, &(sw_gfx_target_desc){"probe", CUBE_SIZE * FACES, CUBE_SIZE, SW_GFX_RGBA16F});
    sw_gfx_texture_desc desc = {"probe",        CUBE_SIZE,    CUBE_SIZE,
                                SW_GFX_RGBA16F, .cube = true, .mipmaps = true};
    sw_gfx_texture *cube = sw_gfx_texture_create(arena, gfx, &desc);
    for (int level = 0; level < SW_COUNT(level_samples); level++) {
        int size = CUBE_SIZE >> level;
        float roughness = powf((float)level / (SW_COUNT(level_samples) - 1), 1.5f);
        float picture = is_picture;
        sw_gfx_call call = describe_call(renderer, NULL, &level_samples[level]);
        call.textures[0] = (sw_gfx_sampler){"source", source};
        call.uniforms[1] = (sw_gfx_uniform){"roughness", &roughness};
        call.uniforms[2] = (sw_gfx_uniform){"is_picture", &picture};
        sw_gfx_begin_pass(gfx, &(sw_gfx_pass){strip, {0, CUBE_SIZE - size, size * FACES, size}});
        sw_gfx_draw(gfx, &call);
        sw_gfx_copy_faces(cube, level, false);
    }
    sw_gfx_begin_pass(gfx, &(sw_gfx_pass){0});
    sw_arena_destroy(scratch);
    return cube;
}

sw_gfx_texture *sw_prefilter_reflectance(sw_renderer *renderer, sw_arena *arena)
{
    sw_gfx_target_desc desc = {"reflectance", REFLECTANCE_SIZE, REFLECTANCE_SIZE, SW_GFX_RGBA16F};
    sw_gfx_target *target = sw_gfx_target_create(arena, renderer->gfx, &desc);
    int samples = REFLECTANCE_SAMPLES;
    sw_gfx_call call = describe_call(renderer, "REFLECTANCE", &samples);
    sw_gfx_begin_pass(renderer->gfx, &(sw_gfx_pass){target});
    sw_gfx_draw(renderer->gfx, &call);
    return sw_gfx_target_texture(target);
}
