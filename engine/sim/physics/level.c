/* Bodies from a level's colliders. */
#include "sim/physics/world.h"

sw_body_desc sw_body_from_volume(const sw_volume *volume)
{
    static const sw_shape_type shapes[] = {
        [SW_VOLUME_BOX] = SW_SHAPE_BOX,         [SW_VOLUME_SPHERE] = SW_SHAPE_SPHERE,
        [SW_VOLUME_CAPSULE] = SW_SHAPE_CAPSULE, [SW_VOLUME_HULL] = SW_SHAPE_HULL,
        [SW_VOLUME_MESH] = SW_SHAPE_MESH,
    };
    sw_shape shape = {
        .type = shapes[volume->kind],
        .half_size = volume->half_size,
        .radius = volume->radius,
        .height = 2 * (volume->half_height + volume->radius),
        .points = volume->points,
        .point_count = volume->point_count,
        .indices = volume->indices,
        .index_count = volume->index_count,
    };
    return (sw_body_desc){.shape = shape, .transform = {volume->center, volume->rotation}};
}

bool sw_physics_add_level(sw_physics *physics, const sw_model *level, sw_error *error)
{
    for (int i = 0; i < level->collider_count; i++) {
        const sw_model_collider *collider = &level->colliders[i];
        if (sw_model_collider_is(level, collider, "loose")) {
            continue;
        }
        if (sw_physics_count(physics) == physics->capacity) {
            return sw_error_set(error,
                                "%s: its %d solid objects do not fit in a world of %d bodies; join "
                                "some, or set `solid` to 0 on them",
                                level->label, level->collider_count, physics->capacity);
        }
        sw_body_desc body = sw_body_from_volume(&collider->volume);
        body.layer =
            sw_model_collider_is(level, collider, "fence") ? SW_LAYER_FENCE : SW_LAYER_LEVEL;
        if (!sw_physics_insert(physics, &body, true).id) {
            sw_error_warn("%s: \"%s\" is not solid: it has no size, or is over 100 km away",
                          level->label, collider->name);
        }
    }
    sw_bullet_balance(physics->bullet);
    return true;
}
