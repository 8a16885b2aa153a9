/* The sky of a look. */
#include "view/render/renderer.h"

#include <swarf/random.h>

enum {
    NOISE_SIZE = 256,
    LATTICE = 128,
    STARS = 1400,
    STAR_CORNERS = 3,
};

/* Smooth noise that repeats after `period` cells, at a place from 0 to 1. */
static float value_noise(const float *lattice, sw_vec2 at, int period)
{
    float x = (at.x + 1) * (float)period;
    float y = (at.y + 1) * (float)period;
    int left = (int)x % period;
    int right = (left + 1) % period;
    const float *upper = lattice + (int)y % period * LATTICE;
    const float *lower = lattice + ((int)y + 1) % period * LATTICE;
    float across = glm_smooth(x - floorf(x));
    return glm_lerp(glm_lerp(upper[left], upper[right], across),
                    glm_lerp(lower[left], lower[right], across), glm_smooth(y - floorf(y)));
}

static float cloud_noise(const float *lattice, sw_vec2 at)
{
    float sum = 0;
    float weight = 0.5f;
    for (int period = 6; period <= LATTICE; period *= 2) {
        sum += weight * (value_noise(lattice, at, period) - 0.5f);
        weight *= 0.55f;
    }
    return 0.5f + sum * 1.2f;
}

/* Red is the clouds' thickness and green their relief; blue is the aurora's hem, alpha its rays. */
static sw_gfx_texture *make_noise(sw_arena *arena, sw_gfx *gfx, sw_random *random)
{
    sw_arena *scratch = sw_arena_create(NULL);
    float *lattice = SW_ARRAY(scratch, float, LATTICE *LATTICE);
    for (int i = 0; i < LATTICE * LATTICE; i++) {
        lattice[i] = sw_random_range(random, 0, 1);
    }
    sw_image image = sw_image_create(scratch, NOISE_SIZE, NOISE_SIZE);
    for (int y = 0; y < NOISE_SIZE; y++) {
        for (int x = 0; x < NOISE_SIZE; x++) {
            sw_vec2 at = {{(float)x / NOISE_SIZE, (float)y / NOISE_SIZE}};
            float cloud = cloud_noise(lattice, at);
            float beside = cloud_noise(lattice, glms_vec2_adds(at, 0.012f));
            float channels[4] = {cloud, 0.5f + (cloud - beside) * 3, value_noise(lattice, at, 7),
                                 value_noise(lattice, at, 110) * 0.45f +
                                     value_noise(lattice, at, 19) * 0.55f};
            for (int i = 0; i < 4; i++) {
                sw_image_pixel(&image, x, y)[i] = (uint8_t)(glm_clamp_zo(channels[i]) * 255);
            }
        }
    }
    sw_gfx_texture_desc desc = {"sky", NOISE_SIZE, NOISE_SIZE, .pixels = image.pixels,
                                .repeat = true};
    sw_gfx_texture *texture = sw_gfx_texture_create(arena, gfx, &desc);
    sw_arena_destroy(scratch);
    return texture;
}

static sw_gfx_geometry *make_stars(sw_arena *arena, sw_gfx *gfx, sw_random *random)
{
    sw_vec4 corners[STARS * STAR_CORNERS];
    for (int star = 0; star < STARS; star++) {
        sw_vec3 direction = sw_random_direction(random);
        direction.y = fabsf(direction.y);
        float brightness = powf(sw_random_range(random, 0, 1), 5);
        for (int i = 0; i < STAR_CORNERS; i++) {
            corners[star * STAR_CORNERS + i] = glms_vec4(direction, brightness);
        }
    }
    sw_gfx_buffer_desc data = {SW_GFX_VERTICES, corners, sizeof corners};
    sw_gfx_geometry_desc desc = {
        .streams = {{sw_gfx_buffer_create(arena, gfx, &data), sizeof corners[0]}},
        .attributes = {{SW_GFX_FLOAT4}},
    };
    return sw_gfx_geometry_create(arena, gfx, &desc);
}

void sw_sky_prepare(sw_renderer *renderer)
{
    sw_random random = sw_random_seed(3);
    renderer->sky_noise = make_noise(renderer->arena, renderer->gfx, &random);
    renderer->stars = make_stars(renderer->arena, renderer->gfx, &random);
}

void sw_sky_draw(sw_renderer *renderer)
{
    static const char file[] = "shaders/sky.glsl";
    const sw_look *look = renderer->look;
    const sw_gfx_texture *image = sw_probes_image(renderer, look->sky_image);
    const char *variant = glms_vec3_max(look->aurora) > 0 ? "AURORA" : NULL;
    sw_vec4 top = glms_vec4(look->sky_top, look->stars);
    sw_vec4 horizon = glms_vec4(look->sky_horizon, look->clouds);
    sw_gfx_call call = {
        .shader = sw_gfx_shader_get(renderer->gfx, file, image ? "IMAGE" : variant),
        .geometry = renderer->no_vertices,
        .state = {.depth = SW_GFX_DEPTH_TEST},
        .count = 3,
        .textures = {{"noise", renderer->sky_noise}, {"sky_image", image}},
        .uniforms = {{"sky_top", &top},
                     {"sky_horizon", &horizon},
                     {"sky_bottom", &look->sky_bottom},
                     {"sky_sun", &look->sky_sun},
                     {"sky_aurora", &look->aurora}},
    };
    sw_gfx_draw(renderer->gfx, &call);
    if (!image && look->stars > 0) {
        call.shader = sw_gfx_shader_get(renderer->gfx, file, "STARS");
        call.geometry = renderer->stars;
        call.state.blend = SW_GFX_ADD;
        call.count = STARS * STAR_CORNERS;
        sw_gfx_draw(renderer->gfx, &call);
    }
}
