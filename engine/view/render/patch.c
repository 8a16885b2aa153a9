/* One draw of a model: its program, and what that reads. */
#include "view/render/renderer.h"

#include <stdio.h>

#include "view/gfx/source.h"

/* A program's key: a bit for each name in `define_names`, and then its file. */
enum {
    SKINNED = 1 << 0,
    RIGID = 1 << 1,
    FADING = 1 << 2,
    TEXTURED = 1 << 3,
    GLOW_MAPPED = 1 << 4,
    NORMAL_MAPPED = 1 << 5,
    FINISH_MAPPED = 1 << 6,
    SEE_THROUGH = 1 << 7,
    MASKED = 1 << 8,
    TWO_SIDED = 1 << 9,
    GLASS = 1 << 10,
    LIGHT_MAPPED = 1 << 11,
    POLISHED = 1 << 12,
    GLOSSY = 1 << 13,
    SHADOWED = 1 << 14,
    BAKE = 1 << 15,
    MORPHED = 1 << 16,

    FILE_SHIFT = 24,
    CHEAP_FILE = 0 << FILE_SHIFT,
    FULL_FILE = 1 << FILE_SHIFT,
    SHAPE_FILE = 2 << FILE_SHIFT,
    IMPOSTOR_FILE = 3 << FILE_SHIFT,
};

static const char *const define_names[] = {
    "SKINNED",       "RIGID",       "FADING",   "TEXTURED",  "GLOW_MAPPED", "NORMAL_MAPPED",
    "FINISH_MAPPED", "SEE_THROUGH", "MASKED",   "TWO_SIDED", "GLASS",       "LIGHT_MAPPED",
    "POLISHED",      "GLOSSY",      "SHADOWED", "BAKE",      "MORPHED"};

static const char *const files[] = {"shaders/cheap.glsl", "shaders/surface.glsl",
                                    "shaders/shape.glsl", "shaders/impostor.glsl"};

enum {
    PROGRAM_SLOTS = 1021,
    DEFINES_SIZE = 448,
};

/* Of roughness, on the cheap path: under these, scenery has highlights and reflections. */
static const float MATT = 0.75f, SMOOTH = 0.35f;

static const float CORE_ALPHA = 0.99f;

/* The device keeps every program by its defines. This only spares spelling them out. */
struct sw_programs {
    struct program_slot {
        unsigned key;
        const sw_material *custom;
        sw_gfx_shader *shader;
    } slots[PROGRAM_SLOTS];
};

/* A call, and the values that it points to. */
typedef struct draw {
    sw_gfx_call call;
    int texture_count, uniform_count;
    const sw_patch *patch;
    const sw_model_material *material;
    const sw_material *custom; /* or NULL */
    sw_vec4 emissive, finish, strengths, maps[SW_MAP_COUNT][2];
    sw_vec2 cutout_size;
} draw;

sw_programs *sw_programs_create(sw_arena *arena)
{
    return SW_NEW(arena, sw_programs);
}

static sw_gfx_shader *find_program(sw_renderer *renderer, unsigned key, const sw_material *custom)
{
    struct program_slot *slot =
        &renderer->programs->slots[(key + (uintptr_t)custom) % PROGRAM_SLOTS];
    if (slot->shader && slot->key == key && slot->custom == custom) {
        return slot->shader;
    }
    char defines[DEFINES_SIZE] = "";
    size_t length = 0;
    for (int i = 0; i < SW_COUNT(define_names); i++) {
        if (key & 1u << i) {
            length +=
                (size_t)snprintf(defines + length, sizeof defines - length, "%s ", define_names[i]);
        }
    }
    snprintf(defines + length, sizeof defines - length, "%s", custom ? custom->defines : "");
    *slot = (struct program_slot){
        key, custom, sw_gfx_shader_get(renderer->gfx, files[key >> FILE_SHIFT], defines)};
    return slot->shader;
}

/* A surface function may cut any pixel out. */
static sw_model_alpha alpha_of(const sw_patch *patch)
{
    const sw_material *custom = sw_patch_custom(patch);
    sw_model_alpha own = sw_patch_material(patch)->alpha;
    if (custom && custom->file->blend) {
        return SW_ALPHA_BLEND;
    }
    return custom && custom->file->surface && own == SW_ALPHA_OPAQUE ? SW_ALPHA_MASK : own;
}

static bool is_two_sided(const sw_patch *patch)
{
    const sw_material *custom = sw_patch_custom(patch);
    return sw_patch_material(patch)->double_sided || (custom && custom->file->double_sided);
}

bool sw_patch_blends(const sw_patch *patch)
{
    return sw_material_blends(sw_patch_material(patch)) || alpha_of(patch) == SW_ALPHA_BLEND;
}

bool sw_patch_has_core(const sw_patch *patch)
{
    const sw_model_material *material = sw_patch_material(patch);
    const sw_material *custom = sw_patch_custom(patch);
    return material->alpha == SW_ALPHA_BLEND && material->color.w >= CORE_ALPHA &&
           material->transmission == 0 && !(custom && custom->file->blend);
}

static bool has_map(const sw_model_material *material, sw_model_map_kind kind)
{
    return material->maps[kind].texture >= 0;
}

/* What places the vertices. A crowd's own palettes hold no weights of morphs. */
static unsigned vertex_key(const sw_renderer *renderer, const sw_patch *patch)
{
    const sw_batch *batch = patch->batch;
    bool weighted = batch->palettes == renderer->palette_texture;
    unsigned morphed = weighted && patch->mesh->morphed && batch->asset->morphs ? MORPHED : 0;
    if (!batch->palettes || !patch->mesh->skinned) {
        return morphed;
    }
    return morphed | SKINNED | (batch->asset->rigid ? RIGID : 0) | (batch->fading ? FADING : 0);
}

/* What decides a pixel's colour and whether it is there. */
static unsigned color_key(const sw_patch *patch)
{
    const sw_model_material *material = sw_patch_material(patch);
    return (has_map(material, SW_MAP_COLOR) ? TEXTURED : 0) |
           (has_map(material, SW_MAP_EMISSIVE) ? GLOW_MAPPED : 0) |
           (material->alpha != SW_ALPHA_OPAQUE ? SEE_THROUGH : 0) |
           (alpha_of(patch) == SW_ALPHA_MASK ? MASKED : 0) | (is_two_sided(patch) ? TWO_SIDED : 0);
}

static unsigned full_key(const sw_eye *eye, const sw_model_material *material)
{
    bool finish = has_map(material, SW_MAP_FINISH) || has_map(material, SW_MAP_OCCLUSION);
    return FULL_FILE | (has_map(material, SW_MAP_NORMAL) ? NORMAL_MAPPED : 0) |
           (finish ? FINISH_MAPPED : 0) | (eye->shadowed ? SHADOWED : 0);
}

static unsigned cheap_key(const sw_eye *eye, const sw_patch *patch,
                          const sw_model_material *material)
{
    const sw_batch *batch = patch->batch;
    float roughness = material->roughness * material->finish_mean.x;
    const sw_material *users = sw_patch_custom(patch);
    bool custom = users && users->file->surface;
    bool scenery = batch->layer == SW_QUEUE_SCENERY || batch->matrix;
    bool shiny = custom || roughness < MATT || material->metallic * material->finish_mean.y > 0.5f;
    bool near = sw_bounds_distance(patch->bounds, eye->camera.position) < eye->detail_distance;
    bool polished =
        custom || (near && (batch->layer == SW_QUEUE_FIRST_PERSON || roughness < SMOOTH));
    /* Highlights at the corners of scenery's triangles would smear across them. Actors always have
     * them, matt or not, which halves the programs to compile. */
    bool glossy = !scenery || (polished && shiny);
    return CHEAP_FILE | (polished ? POLISHED : 0) | (glossy ? GLOSSY : 0);
}

static void add_texture(draw *made, const char *name, const sw_gfx_texture *texture)
{
    SW_ASSERT(made->texture_count < SW_GFX_MAX_TEXTURES);
    made->call.textures[made->texture_count++] = (sw_gfx_sampler){name, texture};
}

static void add_uniform(draw *made, const char *name, const void *data, int count)
{
    SW_ASSERT(made->uniform_count < SW_GFX_MAX_UNIFORMS);
    made->call.uniforms[made->uniform_count++] = (sw_gfx_uniform){name, data, count};
}

/* A shape only wants alpha, and takes it from the copy that the lit surface will need. */
static void add_maps(draw *made, sw_maps *maps, unsigned key, bool linear)
{
    static const struct {
        const char *name;
        unsigned bit;
    } samplers[SW_MAP_COUNT] = {[SW_MAP_COLOR] = {"model_color_map", TEXTURED},
                                [SW_MAP_EMISSIVE] = {"model_glow_map", GLOW_MAPPED},
                                [SW_MAP_NORMAL] = {"model_normal_map", NORMAL_MAPPED},
                                [SW_MAP_FINISH] = {"model_finish_map", FINISH_MAPPED},
                                [SW_MAP_OCCLUSION] = {"model_occlusion_map", FINISH_MAPPED}};
    for (sw_model_map_kind kind = 0; kind < SW_MAP_COUNT; kind++) {
        const sw_model_map *map = &made->material->maps[kind];
        made->maps[kind][0] = glms_vec4(map->transform[0], (float)map->uv_set);
        made->maps[kind][1] = glms_vec4(map->transform[1], 0);
        if (key & samplers[kind].bit) {
            add_texture(made, samplers[kind].name, sw_maps_get(maps, made->material, kind, linear));
        }
    }
    made->cutout_size = sw_maps_cutout_size(maps, made->material);
    add_uniform(made, "material_maps", made->maps, SW_MAP_COUNT * 2);
    add_uniform(made, "cutout_size", &made->cutout_size, 1);
}

/* Gives model.glsl what it reads. */
static void add_material(draw *made, const sw_patch *patch, unsigned key)
{
    const sw_batch *batch = patch->batch;
    const sw_model_material *material = made->material;
    sw_vec2 mean = key & FINISH_MAPPED ? glms_vec2_one() : material->finish_mean;
    made->emissive = glms_vec4(material->emissive, material->unlit);
    made->finish = (sw_vec4){{material->roughness * mean.x, material->metallic * mean.y,
                              patch->core ? CORE_ALPHA : material->alpha_cutoff,
                              alpha_of(patch) == SW_ALPHA_BLEND}};
    made->strengths = (sw_vec4){{material->normal_scale, material->occlusion_strength,
                                 material->transmission, batch->mirrored ? -1 : 1}};
    add_uniform(made, "material_color", &material->color, 1);
    add_uniform(made, "material_emissive", &made->emissive, 1);
    add_uniform(made, "material_finish", &made->finish, 1);
    add_uniform(made, "material_strengths", &made->strengths, 1);
    add_uniform(made, "model_height", &batch->asset->height, 1);
    add_texture(made, "palettes", batch->palettes);
    add_texture(made, "morphs", batch->asset->morphs);
}

static sw_gfx_cull cull_backs(const sw_batch *batch, bool backs)
{
    return batch->mirrored == backs ? SW_GFX_CULL_FRONT : SW_GFX_CULL_BACK;
}

static void begin_draw(draw *made, sw_renderer *renderer, const sw_patch *patch, unsigned key,
                       bool linear)
{
    const sw_batch *batch = patch->batch;
    key |= vertex_key(renderer, patch) | (patch->core ? MASKED | SEE_THROUGH : 0);
    made->patch = patch;
    made->material = sw_patch_material(patch);
    made->custom = sw_patch_custom(patch);
    made->texture_count = 0;
    made->uniform_count = 0;
    made->call = (sw_gfx_call){
        .shader = find_program(renderer, key, made->custom),
        .geometry = batch->asset->geometry,
        .state = {.depth = SW_GFX_DEPTH_WRITE,
                  .cull = is_two_sided(patch) ? SW_GFX_CULL_NONE : cull_backs(batch, true)},
        .first = patch->range.first,
        .count = patch->range.count,
        .first_instance = batch->first,
        .instances = batch->count,
    };
    /* A user's shader that does not compile leaves the model as it was. */
    if (made->custom && !sw_gfx_shader_draws(made->call.shader)) {
        made->custom = NULL;
        made->call.shader = find_program(renderer, key, NULL);
    }
    add_material(made, patch, key);
    add_maps(made, batch->asset->maps, key, linear);
}

/* Instances that set parameters are drawn a few at a time, each with its own. */
static void submit(sw_renderer *renderer, draw *made)
{
    const sw_batch *batch = made->patch->batch;
    const sw_queue *queue = &renderer->queue;
    sw_gfx_call *call = &made->call;
    if (!made->custom) {
        sw_gfx_draw(renderer->gfx, call);
        return;
    }
    if (!batch->varied) {
        sw_material_draw(renderer->gfx, made->custom, NULL, renderer->snapshot->origin, call);
        return;
    }
    float numbers[SW_MATERIAL_BATCH * SW_MATERIAL_NUMBERS];
    for (int done = 0; done < batch->count; done += SW_MATERIAL_BATCH) {
        call->first_instance = batch->first + done;
        call->instances = sw_int_min(batch->count - done, SW_MATERIAL_BATCH);
        for (int i = 0; i < call->instances; i++) {
            const sw_object *object = &queue->objects[queue->order[call->first_instance + i].index];
            sw_material_numbers(made->custom, object->values, object->value_count,
                                numbers + i * made->custom->file->rows * 4);
        }
        sw_material_draw(renderer->gfx, made->custom, numbers, renderer->snapshot->origin, call);
    }
}

/* Glass first multiplies what is behind it, which tints it, and then adds its own light. */
static void blend_side(sw_renderer *renderer, draw *made, float *glass_pass)
{
    bool glass = made->material->transmission > 0;
    if (glass) {
        *glass_pass = 1;
        made->call.state.blend = SW_GFX_MULTIPLY;
        submit(renderer, made);
    }
    *glass_pass = 0;
    made->call.state.blend = glass ? SW_GFX_ADD : SW_GFX_ALPHA;
    submit(renderer, made);
}

static void finish_draw(sw_renderer *renderer, draw *made, sw_patch_way way)
{
    if (way != SW_PATCH_BLENDED) {
        made->call.state.blend = way == SW_PATCH_SOLID ? SW_GFX_OPAQUE : SW_GFX_NO_COLOR;
        submit(renderer, made);
        return;
    }
    float glass_pass = 0;
    add_uniform(made, "glass_pass", &glass_pass, 1);
    made->call.state.depth = SW_GFX_DEPTH_TEST;
    /* The far wall of something closed shows its back. */
    if (is_two_sided(made->patch)) {
        made->call.state.cull = cull_backs(made->patch->batch, false);
        blend_side(renderer, made, &glass_pass);
    }
    made->call.state.cull = cull_backs(made->patch->batch, true);
    blend_side(renderer, made, &glass_pass);
}

void sw_patch_draw(sw_renderer *renderer, const sw_eye *eye, const sw_patch *patch,
                   sw_patch_way way)
{
    const sw_model_material *material = sw_patch_material(patch);
    unsigned key = color_key(patch) | (material->transmission > 0 ? GLASS : 0) |
                   (patch->mesh->light_mapped && !material->unlit ? LIGHT_MAPPED : 0) |
                   (eye->tone_later ? full_key(eye, material) : cheap_key(eye, patch, material));
    draw made;
    begin_draw(&made, renderer, patch, key, eye->tone_later);
    add_texture(&made, "light_map", patch->batch->asset->light_map);

    sw_lamp lamps[SW_DRAW_LAMPS];
    if (!eye->tone_later) {
        sw_lamps_choose(&renderer->lamps, patch->bounds, lamps);
        add_uniform(&made, "lights", lamps, SW_DRAW_LAMPS * 3);
    }
    sw_probe probe;
    if (eye->tone_later || (key & POLISHED)) {
        probe = sw_probes_choose(renderer, eye, patch->bounds);
        add_texture(&made, "probe", probe.texture);
        add_texture(&made, "reflectance_map", probe.reflectance);
        add_uniform(&made, "probe_place", probe.place, SW_COUNT(probe.place));
    }
    if (key & SHADOWED) {
        const sw_shadow_map *map = &renderer->shadow_map;
        add_texture(&made, "shadow_map", sw_gfx_target_texture(map->target));
        add_uniform(&made, "shadow_matrix", &map->matrix, 1);
        add_uniform(&made, "shadow_cascades", map->cascades, SW_CASCADES);
    }
    finish_draw(renderer, &made, way);
}

void sw_patch_draw_shape(sw_renderer *renderer, const sw_patch *patch, const sw_shape_style *style)
{
    unsigned color = color_key(patch);
    unsigned key =
        SHAPE_FILE |
        ((color & MASKED) || patch->core ? color & (TEXTURED | SEE_THROUGH | MASKED) : 0);
    draw made;
    begin_draw(&made, renderer, patch, key, renderer->preset->bloom_levels > 0);
    sw_vec4 shift = {{style->shift.x, style->shift.y, style->pull, style->opacity}};
    add_uniform(&made, "shape_matrix", style->matrix, 1);
    add_uniform(&made, "shape_shift", &shift, 1);
    sw_gfx_cull cull = style->from_sun ? SW_GFX_CULL_NONE : made.call.state.cull;
    made.call.state = style->state;
    made.call.state.cull = cull;
    submit(renderer, &made);
}

void sw_patch_bake(sw_renderer *renderer, const sw_patch *patch)
{
    /* With no map it reads white, and that is quicker than to compile another program. */
    unsigned key = IMPOSTOR_FILE | BAKE | color_key(patch) | TEXTURED;
    draw made;
    begin_draw(&made, renderer, patch, key, false);
    submit(renderer, &made);
}
