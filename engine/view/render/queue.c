#include "view/render/queue.h"

/* The fields of a sort key, from the least telling to the most. */
enum {
    DISTANCE_MASK = 4095,
    KIND_SHIFT = 12,
    ASSET_SHIFT = 17,
    ASSET_MASK = 4095,
    LAYER_SHIFT = 29,
    MATERIAL_SPREAD = 331, /* an asset with a material sorts as one that is unlikely to exist */
};

sw_queue sw_queue_create(sw_arena *arena)
{
    return (sw_queue){
        .objects = SW_ARRAY(arena, sw_object, SW_MAX_OBJECTS),
        .instances = SW_ARRAY(arena, sw_instance, SW_MAX_INSTANCES),
        .batches = SW_ARRAY(arena, sw_batch, SW_MAX_BATCHES),
        .order = SW_ARRAY(arena, sw_sort_item, SW_MAX_OBJECTS),
        .spare = SW_ARRAY(arena, sw_sort_item, SW_MAX_OBJECTS),
    };
}

void sw_queue_add(sw_queue *queue, const sw_object *object)
{
    if (queue->object_count < SW_MAX_OBJECTS) {
        queue->objects[queue->object_count++] = *object;
    }
}

/* What must be alike in the instances of a batch, besides their asset and layer. */
static uint32_t kind_of(const sw_batch *batch)
{
    return (uint32_t)batch->lod << 3 | (uint32_t)(batch->palettes != NULL) << 2 |
           (uint32_t)batch->mirrored << 1 | (uint32_t)batch->casts_shadow;
}

static bool stays_alone(const sw_object *object)
{
    return object->alone || object->batch.faded;
}

static uint32_t key_of(const sw_object *object, sw_vec3 eye)
{
    const sw_batch *batch = &object->batch;
    uint32_t distance = sw_sort_distance(sw_bounds_distance(batch->bounds, eye));
    uint32_t layer = (uint32_t)batch->layer << LAYER_SHIFT;
    if (batch->faded) {
        return layer | (uint32_t)ASSET_MASK << ASSET_SHIFT | (DISTANCE_MASK - distance);
    }
    if (object->alone) {
        return layer | distance;
    }
    int material = batch->material ? batch->material->number * MATERIAL_SPREAD : 0;
    uint32_t asset =
        ((uint32_t)(batch->asset->number + 1 + material) + (uint32_t)batch->parts_key) & ASSET_MASK;
    return layer | asset << ASSET_SHIFT | kind_of(batch) << KIND_SHIFT | distance;
}

static bool can_share(const sw_object *a, const sw_object *b)
{
    return !stays_alone(a) && !stays_alone(b) && a->batch.asset == b->batch.asset &&
           a->batch.layer == b->batch.layer && a->batch.material == b->batch.material &&
           a->batch.parts_key == b->batch.parts_key && kind_of(&a->batch) == kind_of(&b->batch);
}

void sw_queue_batch(sw_queue *queue, sw_vec3 eye)
{
    for (int i = 0; i < queue->object_count; i++) {
        queue->order[i] = (sw_sort_item){key_of(&queue->objects[i], eye), i};
    }
    sw_sort(queue->order, queue->spare, queue->object_count);

    queue->instance_count = 0;
    queue->batch_count = 0;
    const sw_object *last = NULL;
    for (int i = 0; i < queue->object_count; i++) {
        const sw_object *object = &queue->objects[queue->order[i].index];
        if (!last || !can_share(last, object)) {
            sw_batch *fresh = &queue->batches[queue->batch_count++];
            *fresh = object->batch;
            fresh->first = queue->instance_count;
            fresh->matrix = object->alone ? &object->matrix : NULL;
        }
        sw_batch *batch = &queue->batches[queue->batch_count - 1];
        batch->bounds = sw_bounds_join(batch->bounds, object->batch.bounds);
        batch->varied |= object->value_count > 0;
        batch->count++;
        queue->instances[queue->instance_count++] = object->instance;
        last = object;
    }
}
