#include "view/render/assets.h"

#include "view/render/instance.h"
#include "view/render/subdivide.h"

#include <swarf/names.h>

/* Of a model's size. The simplifier measures how far surfaces move, and so takes a thin limb that
 * has vanished for a small error. */
static const float least_lod_errors[SW_MODEL_LODS] = {0, 0.012f, 0.035f, 0.1f};

typedef struct entry {
    sw_asset asset;
    int frame; /* in which it was last compared with the content */
    bool warned;
} entry;

struct sw_assets {
    sw_arena *arena;
    sw_gfx *gfx;
    sw_content *content;
    sw_gfx_buffer *instances;
    sw_names *entries;
    int frame;
};

sw_assets *sw_assets_create(sw_arena *arena, sw_gfx *gfx, sw_content *content,
                            sw_gfx_buffer *instances)
{
    sw_assets *assets = SW_NEW(arena, sw_assets);
    *assets = (sw_assets){
        arena,     gfx, sw_content_peek(content), instances, sw_names_create_caseless(arena),
        .frame = 1};
    return assets;
}

void sw_assets_next_frame(sw_assets *assets)
{
    assets->frame++;
}

static sw_gfx_geometry *make_geometry(const sw_assets *assets, const sw_asset *asset)
{
    const sw_model *model = asset->model;
    sw_gfx_buffer_desc vertices = {SW_GFX_VERTICES, model->vertices,
                                   sizeof *model->vertices * (size_t)model->vertex_count};
    sw_gfx_buffer_desc indices = {SW_GFX_INDICES, model->indices,
                                  sizeof *model->indices * (size_t)model->index_count};
    sw_gfx_geometry_desc desc = {
        .streams = {{sw_gfx_buffer_create(asset->arena, assets->gfx, &vertices),
                     sizeof(sw_model_vertex)},
                    {assets->instances, sizeof(sw_instance), .per_instance = true}},
        .attributes = {{SW_GFX_FLOAT3, offsetof(sw_model_vertex, position)},
                       {SW_GFX_FLOAT3, offsetof(sw_model_vertex, normal)},
                       {SW_GFX_FLOAT4, offsetof(sw_model_vertex, uv)},
                       {SW_GFX_SHORT4_UNIT, offsetof(sw_model_vertex, color)},
                       {SW_GFX_SHORT4, offsetof(sw_model_vertex, joints)},
                       {SW_GFX_SHORT4_UNIT, offsetof(sw_model_vertex, weights)}},
        .indices = sw_gfx_buffer_create(asset->arena, assets->gfx, &indices),
    };
    const int first_instance_attribute = 6;
    for (int i = 0; i < (int)(sizeof(sw_instance) / sizeof(sw_vec4)); i++) {
        desc.attributes[first_instance_attribute + i] =
            (sw_gfx_attribute){SW_GFX_FLOAT4, i * (int)sizeof(sw_vec4), .stream = 1};
    }
    return sw_gfx_geometry_create(asset->arena, assets->gfx, &desc);
}

static void make_textures(const sw_assets *assets, sw_asset *asset)
{
    const sw_model *model = asset->model;
    asset->textures = SW_ARRAY(asset->arena, sw_gfx_texture *, model->texture_count);
    for (int i = 0; i < model->texture_count; i++) {
        const sw_model_texture *texture = &model->textures[i];
        sw_gfx_texture_desc desc = {
            .label = texture->name,
            .width = texture->image.width,
            .height = texture->image.height,
            .pixels = texture->image.pixels,
            .mipmaps = true,
            .nearest = texture->nearest,
            .repeat = !texture->clamp,
        };
        asset->textures[i] = sw_gfx_texture_create(asset->arena, assets->gfx, &desc);
    }
    if (model->light_map.width > 0) {
        /* Its islands are one texel apart, so mipmaps would mix them. */
        sw_gfx_texture_desc desc = {.label = model->name,
                                    .width = model->light_map.width,
                                    .height = model->light_map.height,
                                    .pixels = model->light_map.pixels};
        asset->light_map = sw_gfx_texture_create(asset->arena, assets->gfx, &desc);
    }
}

static void measure(sw_asset *asset)
{
    const sw_model *model = asset->model;
    asset->bounds = model->bounds;
    for (int i = 0; i < model->mesh_count; i++) {
        const sw_model_mesh *mesh = &model->meshes[i];
        asset->bounds = sw_bounds_join(asset->bounds, mesh->bounds);
        asset->blended |= model->materials[mesh->material].alpha == SW_ALPHA_BLEND;
        for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
            asset->triangles[lod] += mesh->lods[lod].count / 3;
        }
    }
    asset->sphere.center = glms_vec3_center(asset->bounds.min, asset->bounds.max);
    asset->sphere.radius = glms_vec3_distance(asset->sphere.center, asset->bounds.max);
    sw_vec3 size = glms_vec3_sub(model->bounds.max, model->bounds.min);
    asset->height = fmaxf(model->bounds.max.y, 1e-3f);
    asset->footprint = (size.x + size.z) / 4;
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        asset->lod_errors[lod] =
            fmaxf(model->lod_errors[lod], least_lod_errors[lod] * glms_vec3_max(size));
    }
    asset->rigid = true;
    for (int i = 0; i < model->vertex_count && asset->rigid; i++) {
        asset->rigid = model->vertices[i].weights[1] == 0;
    }
}

static void follow_content(sw_assets *assets, entry *known, const char *name)
{
    sw_asset *asset = &known->asset;
    const sw_model *model = sw_content_model(assets->content, name, NULL);
    if (!model && !known->warned) {
        sw_error error = {0};
        sw_content_model(assets->content, name, &error);
        sw_error_warn("%s", error.message);
        known->warned = true;
    }
    if (model && model != asset->source) {
        sw_arena_reset(asset->arena);
        /* Asked of a tracker, the model lasts as long as what is made of it here. */
        sw_content_model(sw_content_track(assets->content, asset->arena), name, NULL);
        *asset = (sw_asset){
            .source = model, .model = model, .arena = asset->arena, .number = asset->number};
        asset->geometry = make_geometry(assets, asset);
        make_textures(assets, asset);
        measure(asset);
    }
}

/* A model that goes by several names is still uploaded once. */
static entry *add_entry(sw_assets *assets, const char *name)
{
    const sw_model *model = sw_content_model(assets->content, name, NULL);
    const char *own_name = model ? model->name : name;
    entry *known = sw_names_get(assets->entries, own_name);
    if (!known) {
        known = SW_NEW(assets->arena, entry);
        known->asset.arena = sw_arena_create(assets->arena);
        known->asset.number = sw_names_count(assets->entries);
        sw_names_set(assets->entries, own_name, known);
    }
    sw_names_set(assets->entries, name, known);
    return known;
}

sw_asset *sw_assets_get(sw_assets *assets, const char *name)
{
    if (!name) {
        return NULL;
    }
    entry *known = sw_names_get(assets->entries, name);
    if (!known) {
        known = add_entry(assets, name);
    }
    if (known->frame != assets->frame) {
        known->frame = assets->frame;
        follow_content(assets, known, name);
    }
    return known->asset.model ? &known->asset : NULL;
}

void sw_assets_make_scenery(sw_assets *assets, sw_asset *asset)
{
    if (!asset->floor) {
        asset->floor = sw_floor_create(asset->arena, asset->model);
        asset->halos = sw_halos_create(asset->arena, assets->gfx, asset->model);
        asset->model = sw_subdivide(asset->arena, asset->source);
        if (asset->model != asset->source) {
            asset->geometry = make_geometry(assets, asset);
        }
    }
}

int sw_asset_choose_lod(const sw_asset *asset, float allowed)
{
    int lod = 0;
    while (lod + 1 < SW_MODEL_LODS && asset->triangles[lod + 1] > 0 &&
           asset->triangles[lod + 1] < asset->triangles[0] &&
           asset->lod_errors[lod + 1] < allowed) {
        lod++;
    }
    return lod;
}

sw_gfx_texture *sw_asset_texture(const sw_asset *asset, int index)
{
    return index < 0 ? NULL : asset->textures[index];
}
