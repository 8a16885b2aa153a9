/* Drivers compile a program at its first draw, which must not come in mid-fight. */
#include "view/render/renderer.h"

#include "view/render/crowd_model.h"

enum {
    ROLES = 8, /* the bits that a preset has in sw_asset.warmed */
    CROWD_ROLE = ROLES - 1,
};

static void draw_every_way(sw_renderer *renderer, const sw_eye *eye, const sw_gfx_pass *pass,
                           sw_batch batch)
{
    batch.count = 1;
    sw_surfaces_warm(renderer, eye, &batch);
    if (batch.layer == SW_QUEUE_ACTORS) {
        sw_shadows_warm(renderer);
    }
    if (batch.layer == SW_QUEUE_ACTORS && !batch.fading) {
        sw_outlines_warm(renderer, eye, &batch);
    }
    if (eye->shadowed) {
        sw_cascades_warm(renderer, &batch);
        sw_gfx_begin_pass(renderer->gfx, pass);
    }
}

/* A probe that is captured in mid-run draws scenery into a target, and not into the window. */
static void draw_as_for_probe(sw_renderer *renderer, const sw_eye *eye, const sw_gfx_pass *pass,
                              sw_batch batch)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_gfx_target *target = sw_gfx_target_create(
        scratch, renderer->gfx, &(sw_gfx_target_desc){"warming", 1, 1, .depth = true});
    sw_gfx_begin_pass(renderer->gfx, &(sw_gfx_pass){target});
    batch.count = 1;
    sw_surfaces_warm(renderer, eye, &batch);
    sw_gfx_begin_pass(renderer->gfx, pass);
    sw_arena_destroy(scratch);
}

static void warm_batch(sw_renderer *renderer, const sw_eye *eye, const sw_gfx_pass *pass,
                       sw_batch batch)
{
    sw_asset *asset = batch.asset;
    int role = batch.fading ? CROWD_ROLE : (int)batch.layer;
    /* The window has a pixel format of its own, for which a driver may compile again. */
    int setting = eye->to_window ? SW_QUALITY_HIGH + 1 : (int)renderer->quality;
    unsigned bit = 1u << (setting * ROLES + role);
    bool fresh = !(asset->warmed & bit);
    if (batch.layer >= SW_QUEUE_OUTLINES) {
        return;
    }
    asset->warmed |= bit;
    batch.material = NULL;
    if (fresh) {
        draw_every_way(renderer, eye, pass, batch);
    }
    if (fresh && role == SW_QUEUE_SCENERY && asset->replaced && eye->to_window &&
        asset != renderer->level) {
        draw_as_for_probe(renderer, eye, pass, batch);
    }
    if (role != SW_QUEUE_ACTORS || (!fresh && asset->warmed_with == renderer->material_preloads)) {
        return;
    }
    asset->warmed_with = renderer->material_preloads;
    for (int i = 0; i < sw_names_count(renderer->materials->entries); i++) {
        batch.material = sw_names_value(renderer->materials->entries, i);
        if (batch.material->preloaded && !batch.material->file->screen) {
            draw_every_way(renderer, eye, pass, batch);
        }
    }
}

static sw_batch batch_of_preload(const sw_renderer *renderer, sw_asset *asset)
{
    return (sw_batch){
        .asset = asset,
        .layer = asset->floor ? SW_QUEUE_SCENERY : SW_QUEUE_ACTORS,
        .palettes =
            asset->model->joint_count > 0 || asset->morphs ? renderer->palette_texture : NULL,
    };
}

void sw_warm_up(sw_renderer *renderer, const sw_eye *eye, const sw_gfx_pass *pass)
{
    for (int i = 0; i < sw_names_count(renderer->preloads); i++) {
        warm_batch(renderer, eye, pass,
                   batch_of_preload(renderer, sw_names_value(renderer->preloads, i)));
    }
    for (int i = 0; i < renderer->snapshot->crowd_count; i++) {
        sw_asset *asset = sw_assets_get(renderer, renderer->snapshot->crowds[i].model);
        if (asset) {
            warm_batch(renderer, eye, pass,
                       (sw_batch){asset, SW_QUEUE_ACTORS, .palettes = asset->crowd_model->palettes,
                                  .fading = true});
        }
    }
    for (int i = 0; i < renderer->queue.batch_count; i++) {
        warm_batch(renderer, eye, pass, renderer->queue.batches[i]);
    }
}
