#include "view/vfx/state.h"

#include <string.h>

enum {
    DEFAULT_PARTICLES = 16384,
    MOST_PARTICLES = 1 << 22
};

static const float longest_step = 1.0f / 20; /* seconds; motion is rough beyond it */
static const float longest_update = 30;

/* A CPU rasteriser spends about 20 ms of one core on each 720p screen that it blends. */
static const sw_vfx_budget budgets[] = {
    [SW_QUALITY_LOW] = {0.65f, 32, 80, .particle_area = 1, .mesh_area = 0.6f, .decal_area = 0.35f},
    [SW_QUALITY_MEDIUM] = {0.85f, 64, 160, .particle_area = 8, .mesh_area = 4, .decal_area = 3},
    [SW_QUALITY_HIGH] = {1, 128, SW_VFX_MAX_PIECES, .particle_area = 24, .mesh_area = 12,
                         .decal_area = 8},
};

sw_vfx *sw_vfx_create(sw_arena *arena, const sw_vfx_desc *desc, sw_error *error)
{
    int particles = sw_int_or(desc->max_particles, DEFAULT_PARTICLES);
    SW_ASSERT(desc->content && particles > 0 && particles <= MOST_PARTICLES);
    sw_vfx *vfx = SW_NEW(arena, sw_vfx);
    vfx->desc = *desc;
    vfx->desc.max_particles = particles;
    vfx->arena = arena;
    sw_vfx_library_start(vfx);
    int sorted = particles + SW_VFX_MAX_REQUESTS + SW_VFX_MAX_MESHES;
    vfx->order = SW_ARRAY(arena, sw_sort_item, sorted);
    vfx->spare = SW_ARRAY(arena, sw_sort_item, sorted);
    vfx->flash = 1;
    vfx->requests = SW_ARRAY(arena, sw_vfx_playing, SW_VFX_MAX_REQUESTS);
    vfx->playing = SW_ARRAY(arena, sw_vfx_playing, SW_VFX_MAX_PLAYING);
    vfx->pieces = SW_ARRAY(arena, sw_vfx_piece, SW_VFX_MAX_PIECES);
    vfx->cuts = SW_ARRAY(arena, sw_vfx_cut, SW_VFX_MAX_CUTS);
    vfx->instances = SW_ARRAY(arena, sw_render_instance, SW_VFX_MAX_PIECES);
    for (int i = 0; i < SW_VFX_POOL_COUNT; i++) {
        vfx->pools[i] = sw_vfx_pool_create(arena, particles);
    }
    sw_vfx_set_quality(vfx, desc->quality);
    sw_vfx_reset(vfx);
    if (!desc->gfx) {
        return vfx;
    }
    vfx->sheets = sw_vfx_sheets_create(arena, desc->gfx);
    vfx->sprites = sw_vfx_sprites_create(vfx, arena, error);
    vfx->shapes = vfx->sprites ? sw_vfx_shapes_create(vfx, arena, error) : NULL;
    return vfx->shapes ? vfx : NULL;
}

void sw_vfx_set_quality(sw_vfx *vfx, sw_quality quality)
{
    SW_ASSERT((unsigned)quality < SW_COUNT(budgets));
    vfx->budget = budgets[quality];
}

void sw_vfx_set_flash(sw_vfx *vfx, float amount)
{
    vfx->flash = glm_clamp_zo(amount);
}

static void step(sw_vfx *vfx, float seconds)
{
    for (int i = 0; i < SW_VFX_POOL_COUNT; i++) {
        sw_vfx_pool_step(&vfx->pools[i], seconds);
    }
    sw_vfx_debris_step(vfx, seconds);
    for (int i = 0; i < SW_VFX_MAX_DECALS; i++) {
        vfx->decals[i].age += seconds;
    }
    sw_vfx_run(vfx, seconds);
}

static float light_worth(const sw_vfx *vfx, const sw_light *light)
{
    return light->strength * light->range / (1 + glms_vec3_distance(light->position, vfx->eye));
}

/* Adds a light, in place of the least telling one if there is no room. */
static void offer_light(sw_vfx *vfx, const sw_light *light)
{
    if (vfx->light_count < SW_VFX_MAX_LIGHTS) {
        vfx->lights[vfx->light_count++] = *light;
        return;
    }
    sw_light *weakest = &vfx->lights[0];
    for (int i = 1; i < SW_VFX_MAX_LIGHTS; i++) {
        if (light_worth(vfx, &vfx->lights[i]) < light_worth(vfx, weakest)) {
            weakest = &vfx->lights[i];
        }
    }
    if (light_worth(vfx, light) > light_worth(vfx, weakest)) {
        *weakest = *light;
    }
}

static void gather_lights(sw_vfx *vfx)
{
    vfx->light_count = 0;
    for (int i = 0; i < vfx->playing_count; i++) {
        const sw_vfx_playing *playing = &vfx->playing[i];
        const sw_vfx_effect *effect = playing->entry->effect;
        for (int k = 0; k < effect->lights.count; k++) {
            const sw_vfx_lamp *lamp = &effect->lights.items[k];
            float share = sw_vfx_share(playing, lamp->timing);
            float amount = playing->attached ? playing->presence : vfx->flash;
            sw_light light = {
                .position =
                    sw_vec3_along(playing->place.position, lamp->offset, playing->place.scale),
                .color = sw_vfx_gradient_at(lamp->color, share, (sw_color){1, 1, 1, 1}),
                .strength = sw_vfx_curve_at(lamp->strength, share, 1) * amount,
                .range = lamp->range * playing->place.scale,
            };
            if (share >= 0 && light.strength > 0) {
                offer_light(vfx, &light);
            }
        }
    }
}

void sw_vfx_update(sw_vfx *vfx, sw_vec3 eye, float seconds)
{
    vfx->eye = eye;
    seconds = seconds > 0 ? fminf(seconds, longest_update) : 0;
    int steps = sw_int_max(1, (int)ceilf(seconds / longest_step));
    for (int i = 0; i < steps; i++) {
        step(vfx, seconds / (float)steps);
    }
    sw_vfx_decals_update(vfx);
    sw_vfx_trails_update(vfx, seconds);
    for (int i = 0; i < vfx->playing_count; i++) {
        vfx->playing[i].named = false;
    }
    sw_vfx_pool_wrap(&vfx->pools[SW_VFX_WEATHER], vfx->styles, eye);
    gather_lights(vfx);
}

static void shift_place(sw_vfx_place *place, sw_vec3 offset)
{
    place->position = glms_vec3_add(place->position, offset);
    place->floor += offset.y;
}

static void shift_playing(sw_vfx_playing *playing, int count, sw_vec3 offset)
{
    for (int i = 0; i < count; i++) {
        shift_place(&playing[i].place, offset);
        playing[i].last_position = glms_vec3_add(playing[i].last_position, offset);
        playing[i].floor_position = glms_vec3_add(playing[i].floor_position, offset);
    }
}

void sw_vfx_shift(sw_vfx *vfx, sw_vec3 offset)
{
    vfx->eye = glms_vec3_add(vfx->eye, offset);
    shift_playing(vfx->requests, vfx->request_count, offset);
    shift_playing(vfx->playing, vfx->playing_count, offset);
    for (int i = 0; i < SW_VFX_POOL_COUNT; i++) {
        sw_vfx_pool_shift(&vfx->pools[i], offset);
    }
    for (int i = 0; i < SW_VFX_MAX_DECALS; i++) {
        sw_vfx_decal *decal = &vfx->decals[i];
        shift_place(&decal->place, offset);
        decal->matrix.col[3] = glms_vec4_add(decal->matrix.col[3], glms_vec4(offset, 0));
    }
    sw_vfx_trails_shift(vfx, offset);
    for (int i = 0; i < vfx->piece_count; i++) {
        vfx->pieces[i].position = glms_vec3_add(vfx->pieces[i].position, offset);
        vfx->pieces[i].floor += offset.y;
    }
    gather_lights(vfx);
}

void sw_vfx_reset(sw_vfx *vfx)
{
    for (int i = 0; i < vfx->playing_count; i++) {
        vfx->playing[i].entry->playing = 0;
    }
    for (int i = 0; i < SW_VFX_POOL_COUNT; i++) {
        vfx->pools[i].count = 0;
    }
    memset(vfx->decals, 0, sizeof vfx->decals);
    vfx->random = sw_random_seed(0);
    vfx->request_count = 0;
    vfx->playing_count = 0;
    vfx->piece_count = 0;
    vfx->ribbon_count = 0;
    vfx->light_count = 0;
    vfx->dropped = 0;
}

void sw_vfx_fill_frame(sw_vfx *vfx, sw_render_frame *frame)
{
    sw_vfx_debris_show(vfx);
    frame->lights = vfx->lights;
    frame->light_count = vfx->light_count;
    frame->instances = vfx->instances;
    frame->instance_count = vfx->piece_count;
    frame->late_pass = sw_vfx_draw;
    frame->context = vfx;
}

void sw_vfx_draw(void *context, const sw_render_view *view)
{
    sw_vfx *vfx = context;
    if (!vfx->desc.gfx || view->width <= 0 || view->height <= 0) {
        return;
    }
    sw_eye eye = sw_eye_make(&view->camera, view->width, view->height, 1);
    /* Bolts and warnings come last, so that smoke never hides a threat. */
    sw_vfx_shapes_draw(vfx, &eye, true);
    sw_vfx_sprites_draw(vfx, &eye);
    sw_vfx_trails_draw(vfx, &eye);
    sw_vfx_shapes_draw(vfx, &eye, false);
}

sw_vfx_counts sw_vfx_count(const sw_vfx *vfx)
{
    sw_vfx_counts counts = {.effects = vfx->playing_count,
                            .lights = vfx->light_count,
                            .debris = vfx->piece_count,
                            .trails = vfx->ribbon_count,
                            .dropped = vfx->dropped};
    for (int i = 0; i < SW_VFX_POOL_COUNT; i++) {
        counts.particles += vfx->pools[i].count;
    }
    for (int i = 0; i < SW_VFX_MAX_DECALS; i++) {
        counts.decals += vfx->decals[i].mesh != NULL;
    }
    for (int i = 0; i < vfx->playing_count; i++) {
        const sw_vfx_effect *effect = vfx->playing[i].entry->effect;
        for (int k = 0; k < effect->meshes.count; k++) {
            counts.meshes += sw_vfx_share(&vfx->playing[i], effect->meshes.items[k].timing) >= 0;
        }
    }
    return counts;
}
