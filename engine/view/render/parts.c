/* Actors that show other parts than their model usually does. Their meshes are drawn piece by
 * piece; all others keep one draw a mesh. */
#include "view/render/renderer.h"

#include <swarf/hash.h>

static bool shows(const sw_batch *batch, int index)
{
    const sw_model_part *part = &batch->asset->model->parts[index];
    int at = sw_actor_value_find(batch->parts, batch->part_count, SW_VALUE_PART, part->name);
    return at < batch->part_count ? batch->parts[at].numbers[0] != 0 : !part->hidden;
}

void sw_parts_choose(sw_batch *batch, const sw_actor_value *values, int count)
{
    const sw_model *model = batch->asset->model;
    batch->parts = values;
    batch->part_count = count;
    sw_hash hash = {0};
    for (int i = 0; count > 0 && i < model->part_count; i++) {
        if (shows(batch, i) == model->parts[i].hidden) {
            SW_HASH(&hash, i);
        }
    }
    batch->parts_key = hash.value;
}

bool sw_parts_next_run(sw_patch *patch)
{
    const sw_batch *batch = patch->batch;
    const sw_model *model = batch->asset->model;
    if (!batch->parts_key) {
        return patch->next_piece++ == 0;
    }
    sw_model_range run = {0};
    for (; patch->next_piece < model->piece_count; patch->next_piece++) {
        const sw_model_piece *piece = &model->pieces[patch->next_piece];
        sw_model_range range = piece->lods[batch->lod];
        if (&model->meshes[piece->mesh] != patch->mesh || !shows(batch, piece->part)) {
            continue;
        }
        if (run.count > 0 && range.first != run.first + run.count) {
            break;
        }
        run = (sw_model_range){run.count > 0 ? run.first : range.first, run.count + range.count};
    }
    patch->range = run;
    return run.count > 0;
}
