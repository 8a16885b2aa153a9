/* Draws batches, picking each mesh's program. */
#include "view/render/renderer.h"

#include <stdio.h>

/* A program's variant: a bit for each name in `define_names`, then the lamps. */
enum {
    SKINNED = 1 << 0,
    RIGID = 1 << 1,
    FADING = 1 << 2,
    FULL = 1 << 3,
    GLOSSY = 1 << 4,
    SHADOWED = 1 << 5,
    LIGHT_MAPPED = 1 << 6,
    TEXTURED = 1 << 7,
    GLOW_MAPPED = 1 << 8,
    MASKED = 1 << 9,
    SEE_THROUGH = 1 << 10,
    TONED = 1 << 11,
    LAMPS_SHIFT = 12,
    VARIANTS = 3 << LAMPS_SHIFT,
    VERTEX_VARIANTS = FADING << 1,
    DEFINES_SIZE = 256,
};

static const char *const define_names[] = {"SKINNED",     "RIGID",    "FADING",       "FULL",
                                           "GLOSSY",      "SHADOWED", "LIGHT_MAPPED", "TEXTURED",
                                           "GLOW_MAPPED", "MASKED",   "SEE_THROUGH",  "TONED"};

typedef enum lamp_path {
    NO_LAMPS,
    VERTEX_LAMPS,
    PIXEL_LAMPS,
} lamp_path;

static const char *const lamp_defines[] = {"LAMPS=0 PIXEL_LAMPS=0", "LAMPS=8 PIXEL_LAMPS=0",
                                           "LAMPS=8 PIXEL_LAMPS=8"};

static const float MATT = 0.75f;     /* rougher surfaces have no highlights */
static const float POLISHED = 0.35f; /* smoother ones reflect on every preset */

struct sw_surfaces {
    sw_gfx_shader *shaders[VARIANTS];
    sw_gfx_shader *shapes[VERTEX_VARIANTS];
    sw_sort_item order[SW_MODEL_MAX_ITEMS], spare[SW_MODEL_MAX_ITEMS];
};

/* One mesh of a batch, with what was decided for it. */
typedef struct piece {
    const sw_batch *batch;
    const sw_model_mesh *mesh;
    sw_model_range range;
    sw_aabb bounds;
    bool near; /* within the full path's distance */
    bool lit;  /* by some lamp */
    sw_lamp lamps[SW_DRAW_LAMPS];
} piece;

sw_surfaces *sw_surfaces_create(sw_arena *arena)
{
    return SW_NEW(arena, sw_surfaces);
}

static sw_gfx_shader *compile(sw_gfx *gfx, const char *file, unsigned variant)
{
    char defines[DEFINES_SIZE];
    int length = snprintf(defines, sizeof defines, "%s", lamp_defines[variant >> LAMPS_SHIFT]);
    for (int i = 0; i < SW_COUNT(define_names); i++) {
        if (variant & 1u << i) {
            length +=
                snprintf(defines + length, sizeof defines - (size_t)length, " %s", define_names[i]);
        }
    }
    return sw_gfx_shader_get(gfx, file, defines);
}

static unsigned vertex_variant(const sw_batch *batch, const sw_model_mesh *mesh)
{
    if (!batch->palettes || !mesh->skinned) {
        return 0;
    }
    return SKINNED | (batch->asset->rigid ? RIGID : 0) | (batch->fading ? FADING : 0);
}

static unsigned material_variant(const sw_model_mesh *mesh, const sw_model_material *material)
{
    return (mesh->light_mapped && !material->unlit ? LIGHT_MAPPED : 0) |
           (material->maps[SW_MAP_COLOR].texture >= 0 ? TEXTURED : 0) |
           (material->maps[SW_MAP_EMISSIVE].texture >= 0 ? GLOW_MAPPED : 0) |
           (material->alpha == SW_ALPHA_MASK ? MASKED : 0) |
           (material->alpha != SW_ALPHA_OPAQUE ? SEE_THROUGH : 0);
}

static unsigned light_variant(const sw_renderer *renderer, const sw_eye *eye, const piece *part,
                              const sw_model_material *material)
{
    bool scenery = part->batch->layer == SW_QUEUE_SCENERY || part->batch->matrix;
    bool first_person = part->batch->layer == SW_QUEUE_FIRST_PERSON;
    bool shiny = material->roughness < MATT || material->metallic > 0.5f;
    bool full = part->near &&
                (renderer->preset->full_surfaces || first_person || material->roughness < POLISHED);
    /* Highlights at the corners of scenery's triangles would smear across them. Actors always have
     * them, matt or not, which halves the programs to compile. */
    bool glossy = !scenery || (full && shiny);
    lamp_path lamps = VERTEX_LAMPS;
    if (full && renderer->preset->full_surfaces && !material->unlit) {
        lamps = part->lit || !scenery ? PIXEL_LAMPS : NO_LAMPS;
    }
    return (eye->tone_later ? 0 : TONED) | (full ? FULL : 0) | (glossy ? GLOSSY : 0) |
           (full && eye->shadowed && !first_person ? SHADOWED : 0) | (unsigned)lamps << LAMPS_SHIFT;
}

static sw_gfx_cull cull_of(const sw_batch *batch, const sw_model_material *material)
{
    if (material->double_sided) {
        return SW_GFX_CULL_NONE;
    }
    return batch->mirrored ? SW_GFX_CULL_FRONT : SW_GFX_CULL_BACK;
}

static void draw_piece(sw_renderer *renderer, const sw_eye *eye, const piece *part,
                       sw_gfx_state state)
{
    const sw_batch *batch = part->batch;
    const sw_asset *asset = batch->asset;
    const sw_model_material *material = &asset->model->materials[part->mesh->material];
    unsigned variant = vertex_variant(batch, part->mesh) | material_variant(part->mesh, material) |
                       light_variant(renderer, eye, part, material);
    sw_gfx_shader **shader = &renderer->surfaces->shaders[variant];
    if (!*shader) {
        *shader = compile(renderer->gfx, "shaders/surface.glsl", variant);
    }
    sw_vec4 emissive = glms_vec4(material->emissive, material->unlit);
    sw_vec4 finish = {{material->roughness, material->metallic, material->alpha_cutoff,
                       material->alpha == SW_ALPHA_BLEND}};
    const sw_shadow_map *shadow = &renderer->shadow_map;
    bool reflects = (variant & FULL) && (variant & GLOSSY);
    sw_probe probe = reflects ? sw_probes_choose(renderer, eye, part->bounds) : (sw_probe){0};
    state.cull = cull_of(batch, material);
    sw_gfx_call call = {
        .shader = *shader,
        .geometry = asset->geometry,
        .state = state,
        .first = part->range.first,
        .count = part->range.count,
        .first_instance = batch->first,
        .instances = batch->count,
        .textures = {{"palettes", batch->palettes},
                     {"light_map", asset->light_map},
                     {"color_map", sw_asset_texture(asset, material->maps[SW_MAP_COLOR].texture)},
                     {"glow_map", sw_asset_texture(asset, material->maps[SW_MAP_EMISSIVE].texture)},
                     {"shadow_map", shadow->texture},
                     {"probe", probe.texture}},
        .uniforms = {{"lights", part->lamps, SW_DRAW_LAMPS * 3},
                     {"model_height", &asset->height},
                     {"material_color", &material->color},
                     {"material_emissive", &emissive},
                     {"material_finish", &finish},
                     {"probe_place", probe.place, SW_COUNT(probe.place)},
                     {"shadow_matrix", &shadow->matrix},
                     {"shadow_texel", &shadow->texel}},
    };
    sw_gfx_draw(renderer->gfx, &call);
}

static sw_aabb bounds_of(const sw_batch *batch, const sw_model_mesh *mesh)
{
    return batch->matrix ? sw_bounds_transform(mesh->bounds, batch->matrix) : batch->bounds;
}

/* Lists the meshes to draw: from near to far, so that hidden pixels are not shaded, or from far to
 * near where they blend. */
static int order_meshes(sw_surfaces *surfaces, const sw_eye *eye, const sw_batch *batch,
                        bool blended)
{
    const sw_model *model = batch->asset->model;
    int count = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        const sw_model_mesh *mesh = &model->meshes[i];
        sw_aabb bounds = bounds_of(batch, mesh);
        if ((model->materials[mesh->material].alpha == SW_ALPHA_BLEND) != blended ||
            (batch->matrix && !sw_eye_sees_box(eye, bounds))) {
            continue;
        }
        uint32_t distance = sw_sort_distance(
            glms_vec3_distance(glms_vec3_center(bounds.min, bounds.max), eye->camera.position));
        surfaces->order[count++] = (sw_sort_item){blended ? ~distance : distance, i};
    }
    if (batch->matrix) {
        sw_sort(surfaces->order, surfaces->spare, count);
    }
    return count;
}

/* Scenery that is laid many times over. Far from the camera and from lamps it does without the
 * short edges that it was given for their sake. */
static bool is_tile(const sw_renderer *renderer, const sw_asset *asset)
{
    return asset != renderer->level && !asset->light_map;
}

static void draw_meshes(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch,
                        bool blended, sw_gfx_state state)
{
    int count = order_meshes(renderer->surfaces, eye, batch, blended);
    for (int i = 0; i < count; i++) {
        const sw_model_mesh *mesh =
            &batch->asset->model->meshes[renderer->surfaces->order[i].index];
        piece part = {batch, mesh, mesh->lods[batch->lod], bounds_of(batch, mesh)};
        part.near = sw_bounds_distance(part.bounds, eye->camera.position) < eye->detail_distance;
        part.lit = sw_lamps_choose(&renderer->lamps, part.bounds, part.lamps) > 0;
        if (batch->matrix && !part.near && !part.lit && is_tile(renderer, batch->asset)) {
            part.range = batch->asset->source->meshes[mesh - batch->asset->model->meshes].lods[0];
        }
        draw_piece(renderer, eye, &part, state);
    }
}

static const sw_gfx_state solid_state = {.depth = SW_GFX_DEPTH_WRITE};
static const sw_gfx_state depth_state = {.blend = SW_GFX_NO_COLOR, .depth = SW_GFX_DEPTH_WRITE};
static const sw_gfx_state blend_state = {.blend = SW_GFX_ALPHA, .depth = SW_GFX_DEPTH_TEST};

static void draw_batch(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch,
                       sw_surface_part part)
{
    if (part == SW_SURFACE_SOLID) {
        if (!batch->faded) {
            draw_meshes(renderer, eye, batch, false, solid_state);
        }
        return;
    }
    if (batch->faded) {
        /* Depth first, so that only its outer skin shows and not the parts within. */
        draw_meshes(renderer, eye, batch, false, depth_state);
        draw_meshes(renderer, eye, batch, false, blend_state);
    }
    if (batch->asset->blended) {
        draw_meshes(renderer, eye, batch, true, blend_state);
    }
}

void sw_surfaces_draw(sw_renderer *renderer, const sw_eye *eye, sw_queue_layer layer,
                      sw_surface_part part)
{
    for (int i = 0; i < renderer->queue.batch_count; i++) {
        if (renderer->queue.batches[i].layer == layer) {
            draw_batch(renderer, eye, &renderer->queue.batches[i], part);
        }
    }
}

void sw_surfaces_draw_shape(sw_renderer *renderer, const sw_batch *batch,
                            const sw_shape_style *style)
{
    const sw_model *model = batch->asset->model;
    sw_vec4 shift = {{style->shift.x, style->shift.y, style->pull, style->opacity}};
    for (int i = 0; i < model->mesh_count; i++) {
        const sw_model_mesh *mesh = &model->meshes[i];
        const sw_model_material *material = &model->materials[mesh->material];
        unsigned variant = vertex_variant(batch, mesh);
        sw_gfx_shader **shader = &renderer->surfaces->shapes[variant];
        if (!*shader) {
            *shader = compile(renderer->gfx, "shaders/shape.glsl", variant);
        }
        sw_gfx_call call = {
            .shader = *shader,
            .geometry = batch->asset->geometry,
            .state = style->state,
            .first = mesh->lods[batch->lod].first,
            .count = material->alpha == SW_ALPHA_BLEND ? 0 : mesh->lods[batch->lod].count,
            .first_instance = batch->first,
            .instances = batch->count,
            .textures = {{"palettes", batch->palettes}},
            .uniforms = {{"shape_matrix", style->matrix}, {"shape_shift", &shift}},
        };
        call.state.cull = cull_of(batch, material);
        sw_gfx_draw(renderer->gfx, &call);
    }
}

static void warm_mesh(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch,
                      const sw_model_mesh *mesh)
{
    bool blended = batch->asset->model->materials[mesh->material].alpha == SW_ALPHA_BLEND;
    piece part = {batch, mesh, {mesh->lods[0].first, sw_int_min(mesh->lods[0].count, 3)}};
    for (int way = 0; way < 4; way++) {
        part.near = way & 1;
        part.lit = way & 2;
        draw_piece(renderer, eye, &part, blended ? blend_state : solid_state);
        if (batch->layer == SW_QUEUE_ACTORS && !batch->fading && part.near) {
            draw_piece(renderer, eye, &part, depth_state);
            draw_piece(renderer, eye, &part, blend_state);
        }
    }
}

void sw_surfaces_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch)
{
    const sw_model *model = batch->asset->model;
    for (int i = 0; i < model->mesh_count; i++) {
        warm_mesh(renderer, eye, batch, &model->meshes[i]);
    }
}
