#include "sim/physics/solid.h"

#define UNTURNED 0.99999f /* the least product of two rotations that are the same */

/* Colliders on their way to one mesh. */
typedef struct joining {
    sw_arena *arena;
    sw_transform inward; /* from the model's frame to the object's */
    sw_vec3 *points;
    uint32_t *indices;
    int point_count, point_capacity, index_count, index_capacity;
} joining;

/* Returns the box round what it added. */
static sw_aabb add_volume(joining *work, const sw_volume *volume)
{
    bool indexed = volume->kind == SW_VOLUME_MESH;
    int count = volume->point_count;
    const sw_vec3 *points =
        indexed ? volume->points : sw_volume_triangles(work->arena, volume, &count);
    for (int i = 0; i < (indexed ? volume->index_count : count); i++) {
        SW_APPEND(work->arena, work->indices, work->index_count, work->index_capacity,
                  (uint32_t)work->point_count + (indexed ? volume->indices[i] : (uint32_t)i));
    }
    sw_aabb box = {0};
    for (int i = 0; i < count; i++) {
        sw_vec3 point = sw_transform_point(work->inward, points[i]);
        box = i == 0 ? (sw_aabb){point, point} : box;
        sw_aabb_add(&box, point);
        SW_APPEND(work->arena, work->points, work->point_count, work->point_capacity, point);
    }
    return box;
}

/* A lone convex collider stays convex, so that it has an inside, and a ball rolls. */
static sw_shape simplify(const joining *work, const sw_volume *volume, sw_shape mesh)
{
    sw_quat turn = glms_quat_mul(work->inward.rotation, sw_quat_or_identity(volume->rotation));
    if (volume->kind == SW_VOLUME_MESH) {
        return mesh;
    }
    if (volume->kind == SW_VOLUME_HULL ||
        (volume->kind != SW_VOLUME_SPHERE && fabsf(turn.w) < UNTURNED)) {
        mesh.type = SW_SHAPE_HULL;
        return mesh;
    }
    sw_shape shape = sw_body_from_volume(volume).shape;
    shape.center = sw_transform_point(work->inward, volume->center);
    return shape;
}

sw_solid sw_solid_of(sw_arena *arena, const sw_model *model, const sw_model_entity *object)
{
    sw_transform frame = object ? (sw_transform){object->position, object->rotation}
                                : (sw_transform){.rotation = glms_quat_identity()};
    joining work = {arena, sw_transform_invert(frame)};
    sw_solid solid = {.layer = SW_LAYER_FENCE};
    const sw_volume *last = NULL;
    int capacity = 0;
    for (int i = 0; i < model->collider_count; i++) {
        const sw_model_collider *collider = &model->colliders[i];
        if (!object || (collider->entity == object - model->entities &&
                        sw_model_collider_is(model, collider, "loose"))) {
            last = &collider->volume;
            sw_aabb box = add_volume(&work, last);
            SW_APPEND(arena, solid.boxes, solid.box_count, capacity, box);
            solid.layer =
                sw_model_collider_is(model, collider, "fence") ? solid.layer : SW_LAYER_LEVEL;
        }
    }
    solid.shape = (sw_shape){SW_SHAPE_MESH, .points = work.points, work.point_count, work.indices,
                             work.index_count};
    if (solid.box_count == 1) {
        solid.shape = simplify(&work, last, solid.shape);
    }
    return solid;
}
