/* Full-screen effects, drawn over the finished picture: the snapshot's, and then those of cues. */
#include "view/render/renderer.h"

#include "view/gfx/source.h"

enum {
    MAX_PULSES = 4
};

static const float FAINTEST = 0.004f; /* an amount that is not worth a pass */

typedef struct pulse {
    sw_material *material;
    sw_screen_pulse desc;
    float age;
} pulse;

struct sw_screens {
    sw_arena *arena;        /* of the copy */
    sw_gfx_target *picture; /* a copy of the output, made when an effect first reads it */
    float comforts[SW_COMFORT_COUNT];
    pulse pulses[MAX_PULSES];
    int pulse_count;
    sw_vec3 origin; /* of the world, which the pulses' places are measured from */
};

sw_screens *sw_screens_create(sw_arena *arena)
{
    sw_screens *screens = SW_NEW(arena, sw_screens);
    *screens = (sw_screens){sw_arena_create(arena), .comforts = {1, 1, 1}};
    return screens;
}

void sw_renderer_set_comfort(sw_renderer *renderer, float flash, float shake)
{
    renderer->screens->comforts[SW_COMFORT_FLASH] = glm_clamp_zo(flash);
    renderer->screens->comforts[SW_COMFORT_SHAKE] = glm_clamp_zo(shake);
}

static float amount_left(const pulse *each)
{
    return each->desc.amount * (1 - each->age / each->desc.seconds);
}

/* Pulses of one effect do not add up, so that a chain of them takes one pass. */
void sw_renderer_pulse(sw_renderer *renderer, const char *name, sw_screen_pulse desc)
{
    sw_screens *screens = renderer->screens;
    pulse fresh = {sw_materials_find_as(renderer->materials, name, true), desc};
    int index = 0;
    while (index < screens->pulse_count && screens->pulses[index].material != fresh.material) {
        index++;
    }
    bool weaker =
        index < screens->pulse_count && amount_left(&screens->pulses[index]) > desc.amount;
    if (fresh.material && index < MAX_PULSES && !weaker) {
        screens->pulses[index] = fresh;
        screens->pulse_count = sw_int_max(screens->pulse_count, index + 1);
    }
}

void sw_screens_update(sw_screens *screens, sw_vec3 origin, float seconds)
{
    sw_vec3 shift = sw_snapshot_origin_shift(screens->origin, origin);
    screens->origin = origin;
    for (int i = screens->pulse_count - 1; i >= 0; i--) {
        pulse *each = &screens->pulses[i];
        each->age += seconds;
        each->desc.place = glms_vec3_add(each->desc.place, shift);
        if (each->age >= each->desc.seconds) {
            *each = screens->pulses[--screens->pulse_count];
        }
    }
}

void sw_screens_reset(sw_screens *screens)
{
    screens->pulse_count = 0;
}

static const sw_gfx_texture *copy_picture(sw_renderer *renderer, sw_gfx_target *output)
{
    sw_screens *screens = renderer->screens;
    sw_gfx_rect area = sw_gfx_target_area(renderer->gfx, output);
    sw_gfx_rect copy = sw_gfx_target_area(renderer->gfx, screens->picture);
    if (!screens->picture || copy.width != area.width || copy.height != area.height) {
        sw_arena_reset(screens->arena);
        sw_gfx_target_desc desc = {"screen effects", area.width, area.height};
        screens->picture = sw_gfx_target_create(screens->arena, renderer->gfx, &desc);
    }
    if (screens->picture) {
        sw_gfx_copy(renderer->gfx, output, screens->picture);
    }
    return sw_gfx_target_texture(screens->picture);
}

/* `state` is as in screen_effect.glsl. */
static void draw_effect(sw_renderer *renderer, sw_gfx_target *output, const sw_material *material,
                        sw_vec4 state, sw_gfx_rect scissor)
{
    sw_gfx_call call = {
        .shader = sw_gfx_shader_get(renderer->gfx, "shaders/screen_effect.glsl", material->defines),
        .geometry = renderer->no_vertices,
        .state = {.blend = SW_GFX_ALPHA, .scissor = scissor},
        .count = 3,
        .uniforms = {{"screen_state", &state}},
    };
    /* A copy costs a CPU rasteriser a seventh of its frame, and a mere tint needs none. */
    if (sw_gfx_shader_reads(call.shader, "screen_picture")) {
        call.textures[0] = (sw_gfx_sampler){"screen_picture", copy_picture(renderer, output)};
    }
    sw_material_draw(renderer->gfx, material, NULL, renderer->snapshot->origin, &call);
}

static bool suits(const sw_renderer *renderer, const sw_material *material)
{
    return material && material->file->screen && renderer->quality >= material->file->least_quality;
}

static void show(sw_renderer *renderer, sw_gfx_target *output, const sw_material *material,
                 sw_vec4 state)
{
    if (suits(renderer, material)) {
        state.z *= renderer->screens->comforts[material->file->comfort];
        if (fabsf(state.z) > FAINTEST) {
            draw_effect(renderer, output, material, state, (sw_gfx_rect){0});
        }
    }
}

static sw_vec2 center_of(const pulse *each, const sw_eye *eye)
{
    sw_vec2 size = {{(float)eye->width, (float)eye->height}};
    sw_vec2 pixel = glms_vec2_scale(size, 0.5f);
    if (each->desc.placed) {
        sw_camera_project(&eye->camera, size, each->desc.place, &pixel);
    }
    return (sw_vec2){{pixel.x / size.x, 1 - pixel.y / size.y}};
}

/* Draws one pixel of each preloaded effect with no amount, which leaves it as it is. */
static void warm(sw_renderer *renderer, sw_gfx_target *output)
{
    const sw_names *entries = renderer->materials->entries;
    for (int i = 0; i < sw_names_count(entries); i++) {
        sw_material *material = sw_names_value(entries, i);
        if (material->preloaded && !material->warmed && suits(renderer, material)) {
            material->warmed = true;
            draw_effect(renderer, output, material, (sw_vec4){0}, (sw_gfx_rect){0, 0, 1, 1});
        }
    }
}

void sw_screens_draw(sw_renderer *renderer, const sw_eye *eye, sw_gfx_target *output)
{
    warm(renderer, output);
    int count = 0;
    const sw_screen_effect *effects = sw_animator_screen_effects(renderer->animator, &count);
    for (int i = 0; i < count; i++) {
        show(renderer, output, sw_materials_find_as(renderer->materials, effects[i].name, true),
             (sw_vec4){{0.5f, 0.5f, effects[i].amount, 0}});
    }
    for (int i = 0; i < renderer->screens->pulse_count; i++) {
        const pulse *each = &renderer->screens->pulses[i];
        sw_vec2 center = center_of(each, eye);
        show(renderer, output, each->material,
             (sw_vec4){{center.x, center.y, amount_left(each), each->age / each->desc.seconds}});
    }
}
