/* Making the renderer, and bringing it up to date with the snapshots. */
#include "view/render/renderer.h"

#include <swarf/pose.h>

#include "core/text.h"

/* The shaders' clock wraps after this many seconds, to stay precise. */
static const float CLOCK_PERIOD = 3600;

static const sw_model *find_model(void *renderer, const char *name)
{
    const sw_asset *asset = sw_assets_get(renderer, name);
    return asset ? asset->source : NULL;
}

static void make_buffers(sw_renderer *renderer)
{
    sw_gfx *gfx = renderer->gfx;
    sw_arena *arena = renderer->arena;
    renderer->frame_block = sw_gfx_buffer_create(arena, gfx, &(sw_gfx_buffer_desc){SW_GFX_BLOCK});
    renderer->lamp_block = sw_gfx_buffer_create(arena, gfx, &(sw_gfx_buffer_desc){SW_GFX_BLOCK});
    renderer->instance_buffer = sw_gfx_buffer_create(
        arena, gfx, &(sw_gfx_buffer_desc){.data = &(sw_instance){0}, .size = sizeof(sw_instance)});
    renderer->line_buffer = sw_gfx_buffer_create(arena, gfx, &(sw_gfx_buffer_desc){0});
    renderer->no_vertices = sw_gfx_geometry_create(arena, gfx, &(sw_gfx_geometry_desc){0});
    sw_gfx_geometry_desc lines = {
        .streams = {{renderer->line_buffer, sizeof(sw_debug_line), .per_instance = true}},
        .attributes = {{SW_GFX_FLOAT3, offsetof(sw_debug_line, from)},
                       {SW_GFX_FLOAT3, offsetof(sw_debug_line, to)},
                       {SW_GFX_FLOAT4, offsetof(sw_debug_line, color)}},
    };
    renderer->lines = sw_gfx_geometry_create(arena, gfx, &lines);
    sw_gfx_texture_desc palettes = {"palettes", SW_PALETTE_ROW * 3,
                                    SW_ANIMATOR_MAX_JOINTS / SW_PALETTE_ROW, SW_GFX_RGBA32F};
    renderer->palette_texture = sw_gfx_texture_create(arena, gfx, &palettes);
    renderer->palettes = SW_ARRAY(arena, sw_rows, SW_ANIMATOR_MAX_JOINTS);
}

sw_renderer *sw_renderer_create(sw_arena *arena, const sw_renderer_desc *desc, sw_error *error)
{
    const char *problem =
        sw_gfx_shader_problem(sw_gfx_shader_get(desc->gfx, "shaders/cheap.glsl", NULL));
    if (problem) {
        sw_error_set(error, "%s", problem);
        return NULL;
    }
    sw_renderer *renderer = SW_NEW(arena, sw_renderer);
    renderer->arena = arena;
    renderer->gfx = desc->gfx;
    renderer->content = desc->content;
    renderer->full_detail = desc->full_detail;
    sw_renderer_set_quality(renderer, desc->quality);
    make_buffers(renderer);

    renderer->assets = sw_names_create_caseless(arena);
    renderer->update = 1;
    renderer->looks = sw_looks_create(arena, desc->content);
    renderer->look = &renderer->looks->shown;
    renderer->animator = sw_animator_create(arena, &(sw_animator_desc){find_model, renderer});
    renderer->programs = sw_programs_create(arena);
    renderer->blended = sw_blended_create(arena);
    renderer->mesh_order = SW_ARRAY(arena, sw_sort_item, 2 * SW_MODEL_MAX_ITEMS);
    renderer->shadow_map.arena = sw_arena_create(arena);
    renderer->crowds = sw_crowds_create(arena);
    renderer->shadows = sw_shadows_create(arena, desc->gfx);
    renderer->probes = sw_probes_create(arena);
    sw_sky_prepare(renderer);
    renderer->post = sw_post_create(arena);
    renderer->screens = sw_screens_create(arena);
    renderer->materials = sw_materials_create(arena, desc->gfx, desc->content);
    sw_error broken = {0};
    if (!sw_renderer_reload(renderer, &broken)) {
        sw_error_warn("%s", broken.message);
    }
    renderer->preloads = sw_names_create(arena);
    renderer->queue = sw_queue_create(arena);
    renderer->first_person_to_world = glms_mat4_identity();
    renderer->camera_rotation = glms_quat_identity();
    return renderer;
}

void sw_renderer_govern(sw_renderer *renderer, float seconds)
{
    sw_governor_note(&renderer->governor, renderer->pace, seconds);
    renderer->quality = sw_governor_quality(&renderer->governor);
    renderer->preset = &sw_presets[renderer->quality];
}

static void start_governor(sw_renderer *renderer, sw_quality quality, bool automatic)
{
    quality = (sw_quality)sw_int_clamp((int)quality, SW_QUALITY_LOW, SW_QUALITY_HIGH);
    renderer->governor = sw_governor_make(quality, automatic);
    sw_renderer_govern(renderer, 0);
}

void sw_renderer_set_quality(sw_renderer *renderer, sw_quality quality)
{
    start_governor(renderer, quality, false);
}

void sw_renderer_set_automatic(sw_renderer *renderer, sw_quality best)
{
    start_governor(renderer, best, true);
}

void sw_renderer_set_pace(sw_renderer *renderer, sw_render_pace pace)
{
    renderer->pace = pace;
}

sw_quality sw_renderer_quality(const sw_renderer *renderer)
{
    return renderer->quality;
}

bool sw_renderer_reload(sw_renderer *renderer, sw_error *error)
{
    return sw_materials_reload(renderer->materials, error);
}

void sw_renderer_preload(sw_renderer *renderer, const char *name)
{
    if (name && sw_starts_with(name, SW_MATERIAL_FOLDER)) {
        sw_material *material = sw_materials_find(renderer->materials, name);
        if (material && !material->preloaded) {
            material->preloaded = true;
            renderer->material_preloads++;
        }
        return;
    }
    sw_asset *asset = sw_assets_get(renderer, name);
    if (!asset) {
        return;
    }
    if (asset->light_map) {
        sw_assets_make_scenery(renderer, asset);
    }
    sw_names_set(renderer->preloads, name, asset);
}

void sw_renderer_reset(sw_renderer *renderer)
{
    sw_animator_reset(renderer->animator);
    sw_screens_reset(renderer->screens);
    renderer->looks->entry = NULL;
    renderer->snapshot = NULL;
}

void sw_renderer_update(sw_renderer *renderer, const sw_snapshot *previous,
                        const sw_snapshot *current, float fraction, float seconds)
{
    renderer->previous = previous;
    renderer->snapshot = current;
    renderer->fraction = glm_clamp_zo(fraction);
    renderer->clock = fmodf(renderer->clock + seconds, CLOCK_PERIOD);
    renderer->update++;
    renderer->level = sw_assets_get(renderer, current->level);
    if (renderer->level) {
        sw_assets_make_scenery(renderer, renderer->level);
    }
    sw_looks_update(renderer->looks, current->look, current->level,
                    renderer->level ? renderer->level->source : NULL, seconds);
    sw_animator_update(renderer->animator, previous, current, renderer->fraction, seconds);
    sw_screens_update(renderer->screens, current->origin, seconds);
    sw_objects_update(renderer);
    sw_gather_grounds(renderer);
}

const sw_actor *sw_renderer_actors(const sw_renderer *renderer, int *count)
{
    return sw_animator_actors(renderer->animator, count);
}

bool sw_renderer_locate(sw_renderer *renderer, uint32_t actor, const char *joint, sw_transform *out)
{
    int index = sw_animator_find(renderer->animator, actor);
    if (index < 0) {
        return false;
    }
    sw_mat4 matrix = sw_animator_matrix(renderer->animator, index);
    if (joint && !sw_animator_joint(renderer->animator, index, joint, &matrix)) {
        return false;
    }
    *out = sw_pose_transform(matrix);
    int count = 0;
    if (sw_animator_actors(renderer->animator, &count)[index].flags & SW_ACTOR_FIRST_PERSON) {
        out->position = glms_mat4_mulv3(renderer->first_person_to_world, out->position, 1);
        out->rotation = glms_quat_mul(renderer->camera_rotation, out->rotation);
    }
    return true;
}
