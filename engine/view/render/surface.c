/* Draws batches, mesh by mesh. */
#include "view/render/renderer.h"

/* Scenery that is laid many times over does without its short edges where it is far from the camera
 * and from the lamps for whose sake it was given them. */
static bool is_far_tile(const sw_renderer *renderer, const sw_eye *eye, const sw_patch *patch)
{
    const sw_asset *asset = patch->batch->asset;
    sw_lamp lamps[SW_DRAW_LAMPS];
    return asset != renderer->level && !asset->light_map &&
           sw_bounds_distance(patch->bounds, eye->camera.position) >= eye->detail_distance &&
           sw_lamps_choose(&renderer->lamps, patch->bounds, lamps) == 0;
}

/* The meshes of large scenery go from near to far, so that hidden pixels are not shaded. */
void sw_surfaces_draw_batch(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch,
                            sw_patch_way way)
{
    sw_sort_item *order = renderer->mesh_order;
    int count = 0;
    for (sw_patch patch = {batch}; sw_patch_next(&patch);) {
        if (sw_patch_blends(&patch) || (batch->matrix && !sw_eye_sees_box(eye, patch.bounds))) {
            continue;
        }
        if (batch->matrix && !batch->parts_key) {
            sw_vec3 center = glms_vec3_center(patch.bounds.min, patch.bounds.max);
            order[count++] = (sw_sort_item){
                sw_sort_distance(glms_vec3_distance(center, eye->camera.position)), patch.next - 1};
        } else {
            sw_patch_draw(renderer, eye, &patch, way);
        }
    }
    sw_sort(order, order + count, count);
    for (int i = 0; i < count; i++) {
        sw_patch patch = {batch, .next = order[i].index};
        sw_patch_next(&patch);
        if (is_far_tile(renderer, eye, &patch)) {
            patch.range = batch->asset->source->meshes[order[i].index].lods[0];
        }
        sw_patch_draw(renderer, eye, &patch, way);
    }
}

void sw_surfaces_draw(sw_renderer *renderer, const sw_eye *eye, sw_queue_layer layer)
{
    for (int i = 0; i < renderer->queue.batch_count; i++) {
        const sw_batch *batch = &renderer->queue.batches[i];
        if (batch->layer == layer && !batch->faded) {
            sw_surfaces_draw_batch(renderer, eye, batch, SW_PATCH_SOLID);
        }
    }
}

/* A crowd's bounds hold only its members' feet, hence the margin. */
static bool sun_sees(const sw_patch *patch, const sw_mat4 *projection)
{
    float margin = patch->batch->fading ? patch->batch->asset->sphere.radius : 0;
    sw_aabb box = sw_bounds_transform(sw_bounds_grow(patch->bounds, margin), projection);
    return box.min.x < 1 && box.max.x > -1 && box.min.y < 1 && box.max.y > -1;
}

void sw_surfaces_draw_shape(sw_renderer *renderer, const sw_batch *batch,
                            const sw_shape_style *style)
{
    for (sw_patch patch = {batch}; sw_patch_next(&patch);) {
        patch.core = sw_patch_has_core(&patch);
        bool solid = style->outline ? sw_patch_material(&patch)->alpha != SW_ALPHA_BLEND
                                    : !sw_patch_blends(&patch);
        if ((solid || patch.core) && (!style->from_sun || sun_sees(&patch, style->matrix))) {
            sw_patch_draw_shape(renderer, &patch, style);
        }
    }
}

static void warm_patch(sw_renderer *renderer, const sw_eye *eye, sw_patch patch)
{
    const sw_batch *batch = patch.batch;
    sw_patch_way way = sw_patch_blends(&patch) ? SW_PATCH_BLENDED : SW_PATCH_SOLID;
    sw_patch core = patch;
    core.core = sw_patch_has_core(&patch);
    for (int near = 0; near < 2; near++) {
        sw_eye from = *eye;
        from.detail_distance *= (float)near;
        sw_patch_draw(renderer, &from, &patch, way);
        if (core.core) {
            sw_patch_draw(renderer, &from, &core, SW_PATCH_DEPTH_ONLY);
        }
    }
    if (batch->layer == SW_QUEUE_ACTORS && !batch->fading && !batch->material &&
        way == SW_PATCH_SOLID) {
        sw_patch_draw(renderer, eye, &patch, SW_PATCH_DEPTH_ONLY);
        sw_patch_draw(renderer, eye, &patch, SW_PATCH_BLENDED);
    }
}

/* Any triangle will do, and a mesh whose parts start hidden has none of its own. */
void sw_surfaces_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch)
{
    const sw_model *model = batch->asset->model;
    sw_model_range triangle = {0, sw_int_min(model->index_count, 3)};
    sw_aabb here = sw_bounds_of_sphere(eye->camera.position, 0);
    for (int i = 0; i < model->mesh_count; i++) {
        warm_patch(renderer, eye, (sw_patch){batch, &model->meshes[i], triangle, here});
    }
}
