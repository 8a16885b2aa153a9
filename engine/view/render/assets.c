/* Models on the device, by name. They follow the content's reloads. */
#include "view/render/renderer.h"

#include "asset/formats.h"

/* Of a model's size. The simplifier measures how far surfaces move, and so takes a thin limb that
 * has vanished for a small error. */
static const float least_lod_errors[SW_MODEL_LODS] = {0, 0.012f, 0.035f, 0.1f};

static sw_gfx_geometry *make_geometry(const sw_renderer *renderer, const sw_asset *asset)
{
    const sw_model *model = asset->model;
    sw_gfx_buffer_desc vertices = {SW_GFX_VERTICES, model->vertices,
                                   sizeof *model->vertices * (size_t)model->vertex_count};
    sw_gfx_buffer_desc indices = {SW_GFX_INDICES, model->indices,
                                  sizeof *model->indices * (size_t)model->index_count};
    sw_gfx_geometry_desc desc = {
        .streams = {{sw_gfx_buffer_create(asset->arena, renderer->gfx, &vertices),
                     sizeof(sw_model_vertex)},
                    {renderer->instance_buffer, sizeof(sw_instance), .per_instance = true}},
        .attributes = {{SW_GFX_FLOAT3, offsetof(sw_model_vertex, position)},
                       {SW_GFX_FLOAT3, offsetof(sw_model_vertex, normal)},
                       {SW_GFX_FLOAT4, offsetof(sw_model_vertex, uv)},
                       {SW_GFX_SHORT4_UNIT, offsetof(sw_model_vertex, color)},
                       {SW_GFX_SHORT4, offsetof(sw_model_vertex, joints)},
                       {SW_GFX_SHORT4_UNIT, offsetof(sw_model_vertex, weights)}},
        .indices = sw_gfx_buffer_create(asset->arena, renderer->gfx, &indices),
    };
    const int first_instance_attribute = 6;
    const int tangent_attribute = 13;
    for (int i = 0; i < (int)(sizeof(sw_instance) / sizeof(sw_vec4)); i++) {
        desc.attributes[first_instance_attribute + i] =
            (sw_gfx_attribute){SW_GFX_FLOAT4, i * (int)sizeof(sw_vec4), .stream = 1};
    }
    if (model->tangent_count > 0) {
        sw_gfx_buffer_desc tangents = {SW_GFX_VERTICES, model->tangents,
                                       sizeof *model->tangents * (size_t)model->tangent_count};
        desc.streams[2] = (sw_gfx_stream){
            sw_gfx_buffer_create(asset->arena, renderer->gfx, &tangents), sizeof *model->tangents};
        desc.attributes[tangent_attribute] = (sw_gfx_attribute){SW_GFX_FLOAT4, .stream = 2};
    }
    return sw_gfx_geometry_create(asset->arena, renderer->gfx, &desc);
}

static void make_light_map(const sw_renderer *renderer, sw_asset *asset)
{
    const sw_model *model = asset->model;
    if (model->light_map.width > 0) {
        /* Its islands are one texel apart, so mipmaps would mix them. */
        sw_gfx_texture_desc desc = {.label = model->name,
                                    .width = model->light_map.width,
                                    .height = model->light_map.height,
                                    .pixels = model->light_map.pixels};
        asset->light_map = sw_gfx_texture_create(asset->arena, renderer->gfx, &desc);
    }
}

static void measure(sw_asset *asset)
{
    const sw_model *model = asset->model;
    asset->runs = sw_bounds_of_runs(asset->arena, model);
    asset->bounds = model->bounds;
    for (int i = 0; i < model->mesh_count; i++) {
        const sw_model_mesh *mesh = &model->meshes[i];
        asset->bounds = sw_bounds_join(asset->bounds, mesh->bounds);
        asset->blended |= sw_material_blends(&model->materials[mesh->material]);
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

/* Keeps the asset's arena and number. */
static void upload(const sw_renderer *renderer, sw_asset *asset, const sw_model *model,
                   sw_maps *maps)
{
    sw_model *at_rest = sw_arena_copy(asset->arena, model, sizeof *model);
    at_rest->vertices = (sw_model_vertex *)sw_pose_morph_vertices(asset->arena, model, NULL);
    *asset = (sw_asset){model, at_rest, asset->arena, asset->number};
    asset->geometry = make_geometry(renderer, asset);
    asset->maps = maps;
    make_light_map(renderer, asset);
    asset->morphs = sw_morphs_create(asset->arena, renderer->gfx, model);
    asset->replacements = SW_ARRAY(asset->arena, const sw_material *, model->material_count);
    measure(asset);
}

static void follow_content(sw_renderer *renderer, sw_asset *asset, const char *name)
{
    const sw_model *model = sw_content_model(sw_content_peek(renderer->content), name, NULL);
    if (!model && !asset->warned) {
        sw_error error = {0};
        sw_content_model(sw_content_peek(renderer->content), name, &error);
        sw_error_warn("%s", error.message);
        asset->warned = true;
    }
    if (model && model != asset->source) {
        sw_arena_reset(asset->arena);
        /* Asked of a tracker, the model lasts as long as what is made of it here. */
        sw_content_model(sw_content_track(renderer->content, asset->arena), name, NULL);
        upload(renderer, asset, model, sw_maps_create(asset->arena, renderer->gfx, model));
    }
}

void sw_assets_follow_materials(const sw_materials *materials, sw_asset *asset)
{
    if (!asset->source || asset->replaced_at == materials->revision) {
        return;
    }
    asset->replaced_at = materials->revision;
    asset->replaced = false;
    asset->reach = 0;
    for (int i = 0; i < asset->source->material_count; i++) {
        const sw_material *found = sw_materials_for(materials, asset->source, i);
        asset->replacements[i] = found;
        asset->replaced |= found != NULL;
        asset->reach = fmaxf(asset->reach, found ? found->file->reach : 0);
    }
}

/* A model that goes by several names is still uploaded once. */
static sw_asset *add_asset(sw_renderer *renderer, const char *name)
{
    const sw_model *model = sw_content_model(sw_content_peek(renderer->content), name, NULL);
    const char *own_name = model ? model->name : name;
    sw_asset *asset = sw_names_get(renderer->assets, own_name);
    if (!asset) {
        asset = SW_NEW(renderer->arena, sw_asset);
        asset->arena = sw_arena_create(renderer->arena);
        asset->number = sw_names_count(renderer->assets);
        sw_names_set(renderer->assets, own_name, asset);
    }
    sw_names_set(renderer->assets, name, asset);
    return asset;
}

sw_asset *sw_assets_get(sw_renderer *renderer, const char *name)
{
    if (!name) {
        return NULL;
    }
    sw_asset *asset = sw_names_get(renderer->assets, name);
    if (!asset) {
        asset = add_asset(renderer, name);
    }
    if (asset->update != renderer->update) {
        follow_content(renderer, asset, name);
        sw_assets_follow_materials(renderer->materials, asset);
        asset->update = renderer->update;
    }
    return asset->model ? asset : NULL;
}

sw_asset *sw_assets_derive(sw_renderer *renderer, const sw_asset *whole, const sw_model *model)
{
    sw_asset *asset = SW_NEW(whole->arena, sw_asset);
    *asset = (sw_asset){.arena = whole->arena, .number = whole->number};
    upload(renderer, asset, model, whole->maps);
    asset->floor = sw_floor_create(asset->arena, model);
    return asset;
}

void sw_assets_make_scenery(sw_renderer *renderer, sw_asset *asset)
{
    if (!asset->floor) {
        const sw_model *fixed = sw_objects_fixed_part(asset->arena, asset->model);
        asset->floor = sw_floor_create(asset->arena, fixed);
        asset->halos = sw_halos_create(asset->arena, renderer->gfx, fixed);
        const sw_model *finer = sw_subdivide(asset->arena, asset->model);
        if (finer != asset->model) {
            asset->model = finer;
            asset->geometry = make_geometry(renderer, asset);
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
