/* Draws batches, mesh by mesh. */
#include "view/render/renderer.h"

sw_patch sw_surfaces_patch(const sw_batch *batch, const sw_model_mesh *mesh)
{
    sw_aabb bounds = batch->bounds;
    if (batch->matrix) {
        const sw_material *custom = sw_patch_custom(batch, mesh);
        bounds = sw_bounds_grow(sw_bounds_transform(mesh->bounds, batch->matrix),
                                custom ? custom->file->reach : 0);
    }
    return (sw_patch){batch, mesh, mesh->lods[batch->lod], bounds};
}

/* Lists the meshes to draw. Those of large scenery go from near to far, so that hidden pixels are
 * not shaded. */
static int order_meshes(sw_sort_item *order, const sw_eye *eye, const sw_batch *batch)
{
    const sw_model *model = batch->asset->model;
    int count = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        sw_aabb bounds = sw_surfaces_patch(batch, &model->meshes[i]).bounds;
        if (sw_patch_blends(batch, &model->meshes[i]) ||
            (batch->matrix && !sw_eye_sees_box(eye, bounds))) {
            continue;
        }
        float distance =
            glms_vec3_distance(glms_vec3_center(bounds.min, bounds.max), eye->camera.position);
        order[count++] = (sw_sort_item){sw_sort_distance(distance), i};
    }
    if (batch->matrix) {
        sw_sort(order, order + count, count);
    }
    return count;
}

/* Scenery that is laid many times over does without its short edges where it is far from the camera
 * and from the lamps for whose sake it was given them. */
static bool is_far_tile(const sw_renderer *renderer, const sw_eye *eye, const sw_patch *patch)
{
    const sw_asset *asset = patch->batch->asset;
    sw_lamp lamps[SW_DRAW_LAMPS];
    return patch->batch->matrix && asset != renderer->level && !asset->light_map &&
           sw_bounds_distance(patch->bounds, eye->camera.position) >= eye->detail_distance &&
           sw_lamps_choose(&renderer->lamps, patch->bounds, lamps) == 0;
}

void sw_surfaces_draw_batch(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch,
                            sw_patch_way way)
{
    int count = order_meshes(renderer->mesh_order, eye, batch);
    for (int i = 0; i < count; i++) {
        int index = renderer->mesh_order[i].index;
        sw_patch patch = sw_surfaces_patch(batch, &batch->asset->model->meshes[index]);
        if (is_far_tile(renderer, eye, &patch)) {
            patch.range = batch->asset->source->meshes[index].lods[0];
        }
        while (sw_parts_next_run(&patch)) {
            sw_patch_draw(renderer, eye, &patch, way);
        }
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
    sw_vec3 margin =
        glms_vec3_broadcast(patch->batch->fading ? patch->batch->asset->sphere.radius : 0);
    sw_aabb box = {glms_vec3_sub(patch->bounds.min, margin),
                   glms_vec3_add(patch->bounds.max, margin)};
    box = sw_bounds_transform(box, projection);
    return box.min.x < 1 && box.max.x > -1 && box.min.y < 1 && box.max.y > -1;
}

void sw_surfaces_draw_shape(sw_renderer *renderer, const sw_batch *batch,
                            const sw_shape_style *style)
{
    const sw_model *model = batch->asset->model;
    for (int i = 0; i < model->mesh_count; i++) {
        sw_patch patch = sw_surfaces_patch(batch, &model->meshes[i]);
        patch.core = sw_patch_has_core(batch, patch.mesh);
        bool casts = (patch.core || !sw_patch_blends(batch, patch.mesh)) &&
                     (!style->from_sun || sun_sees(&patch, style->matrix));
        while (casts && sw_parts_next_run(&patch)) {
            sw_patch_draw_shape(renderer, &patch, style);
        }
    }
}

static void warm_mesh(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch,
                      const sw_model_mesh *mesh)
{
    sw_patch patch = {batch, mesh, {mesh->lods[0].first, sw_int_min(mesh->lods[0].count, 3)}};
    sw_patch_way way = sw_patch_blends(batch, mesh) ? SW_PATCH_BLENDED : SW_PATCH_SOLID;
    patch.bounds = (sw_aabb){eye->camera.position, eye->camera.position};
    for (int near = 0; near < 2; near++) {
        sw_eye from = *eye;
        from.detail_distance *= (float)near;
        sw_patch_draw(renderer, &from, &patch, way);
        if (sw_patch_has_core(batch, mesh)) {
            sw_patch_draw(renderer, &from,
                          &(sw_patch){batch, mesh, patch.range, patch.bounds, true},
                          SW_PATCH_DEPTH_ONLY);
        }
    }
    if (batch->layer == SW_QUEUE_ACTORS && !batch->fading && !batch->material &&
        way == SW_PATCH_SOLID) {
        sw_patch_draw(renderer, eye, &patch, SW_PATCH_DEPTH_ONLY);
        sw_patch_draw(renderer, eye, &patch, SW_PATCH_BLENDED);
    }
}

void sw_surfaces_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch)
{
    const sw_model *model = batch->asset->model;
    for (int i = 0; i < model->mesh_count; i++) {
        warm_mesh(renderer, eye, batch, &model->meshes[i]);
    }
}
