/* What an actor shows of its model. One with other parts than usual is drawn piece by piece; all
 * others keep one draw a mesh. */
#include "view/render/renderer.h"

#include <swarf/hash.h>

static bool shows(const sw_batch *batch, int index)
{
    const sw_model_part *part = &batch->asset->model->parts[index];
    int at = sw_actor_value_find(batch->parts, batch->part_count, SW_VALUE_PART, part->name);
    return at < batch->part_count ? batch->parts[at].numbers[0] != 0 : !part->hidden;
}

static uint64_t key_of_parts(const sw_batch *batch)
{
    const sw_model *model = batch->asset->model;
    sw_hash hash = {0};
    for (int i = 0; batch->part_count > 0 && i < model->part_count; i++) {
        if (shows(batch, i) == model->parts[i].hidden) {
            SW_HASH(&hash, i);
        }
    }
    return hash.value;
}

/* What is carried has its carrier's material, unless it has its own. */
static int find_wearer(const sw_animator *animator, const sw_actor *actors, int index)
{
    int wearer = index;
    while (!actors[wearer].material) {
        int parent = sw_animator_find(animator, actors[wearer].parent);
        if (parent < 0 || parent >= wearer) {
            return index;
        }
        wearer = parent;
    }
    return wearer;
}

void sw_parts_dress(sw_renderer *renderer, int index, sw_object *object)
{
    int count = 0;
    const sw_actor *actors = sw_animator_actors(renderer->animator, &count);
    sw_batch *batch = &object->batch;
    batch->parts = sw_animator_values(renderer->animator, index);
    batch->part_count = actors[index].value_count;
    batch->parts_key = key_of_parts(batch);

    int wearer = find_wearer(renderer->animator, actors, index);
    object->values = sw_animator_values(renderer->animator, wearer);
    object->value_count = actors[wearer].value_count;
    sw_material *material =
        sw_materials_find_as(renderer->materials, actors[wearer].material, false);
    if (material) {
        batch->material = material;
        batch->bounds = sw_bounds_grow(batch->bounds, material->file->reach);
        sw_material_doubt(material, object->values, object->value_count);
    }
}

/* Takes the next pieces that show, for as long as they lie in a row in one mesh. */
static void take_pieces(sw_patch *patch)
{
    const sw_model *model = patch->batch->asset->model;
    sw_model_range run = {0};
    for (; patch->next < model->piece_count; patch->next++) {
        const sw_model_piece *piece = &model->pieces[patch->next];
        const sw_model_mesh *mesh = &model->meshes[piece->mesh];
        sw_model_range range = piece->lods[patch->batch->lod];
        if (!shows(patch->batch, piece->part)) {
            continue;
        }
        if (run.count > 0 && (mesh != patch->mesh || range.first != run.first + run.count)) {
            break;
        }
        patch->mesh = mesh;
        run = (sw_model_range){run.count > 0 ? run.first : range.first, run.count + range.count};
    }
    patch->range = run;
}

static bool is_acted(const sw_asset *asset, int entity)
{
    return entity >= 0 && asset->objects && asset->objects[entity].update == asset->update;
}

static sw_aabb bounds_of(const sw_patch *patch)
{
    if (!patch->batch->matrix) {
        return patch->batch->bounds;
    }
    const sw_material *custom = sw_patch_custom(patch);
    return sw_bounds_grow(sw_bounds_transform(patch->mesh->bounds, patch->batch->matrix),
                          custom ? custom->file->reach : 0);
}

bool sw_patch_next(sw_patch *patch)
{
    const sw_batch *batch = patch->batch;
    const sw_model *model = batch->asset->model;
    while (patch->next < (batch->parts_key ? model->piece_count : model->mesh_count)) {
        if (batch->parts_key) {
            take_pieces(patch);
        } else {
            patch->mesh = &model->meshes[patch->next++];
            patch->range = patch->mesh->lods[batch->lod];
        }
        if (patch->range.count > 0 && !is_acted(batch->asset, patch->mesh->entity)) {
            patch->bounds = bounds_of(patch);
            return true;
        }
    }
    return false;
}
