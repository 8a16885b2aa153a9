#include "sim/physics/solid.h"

#include "sim/physics/bullet.h"

enum {
    ROUND_SEGMENTS = 12,
    ROUND_RINGS = 4 /* of each cap */
};

#define UNTURNED 0.99999f /* the least product of two rotations that are the same */

/* Lists points around a box, a sphere or a capsule in its own space, and returns their number. */
static int outline(const sw_volume *volume, sw_vec3 *points)
{
    int count = 0;
    if (volume->kind == SW_VOLUME_BOX) {
        sw_aabb box = {glms_vec3_negate(volume->half_size), volume->half_size};
        for (; count < 8; count++) {
            points[count] = sw_aabb_corner(box, count);
        }
        return count;
    }
    for (int ring = 0; ring < ROUND_RINGS; ring++) {
        for (int i = 0; i < ROUND_SEGMENTS; i++) {
            sw_vec3 outward = sw_vec3_forward(SW_TAU * (float)i / ROUND_SEGMENTS,
                                              SW_PI / 2 * (float)ring / ROUND_RINGS);
            sw_vec3 point =
                sw_vec3_along(sw_v3(0, volume->half_height, 0), outward, volume->radius);
            points[count++] = point;
            points[count++] = sw_v3(point.x, -point.y, point.z);
        }
    }
    return count;
}

sw_vec3 *sw_volume_triangles(sw_arena *arena, const sw_volume *volume, int *count)
{
    if (volume->kind == SW_VOLUME_HULL) {
        return sw_hull_triangles(arena, volume->points, volume->point_count, count);
    }
    if (volume->kind == SW_VOLUME_MESH) {
        sw_vec3 *corners = SW_ARRAY(arena, sw_vec3, volume->index_count);
        for (*count = 0; *count < volume->index_count; ++*count) {
            corners[*count] = volume->points[volume->indices[*count]];
        }
        return corners;
    }
    sw_vec3 points[2 * ROUND_RINGS * ROUND_SEGMENTS];
    sw_vec3 *corners = sw_hull_triangles(arena, points, outline(volume, points), count);
    sw_transform frame = {volume->center, sw_quat_or_identity(volume->rotation)};
    for (int i = 0; i < *count; i++) {
        corners[i] = sw_transform_point(frame, corners[i]);
    }
    return corners;
}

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
