/* The colliders of a model, or of one object in it, as one shape that can move. */
#ifndef SWARF_SIM_PHYSICS_SOLID_H
#define SWARF_SIM_PHYSICS_SOLID_H

#include <swarf/physics.h>

#include "core/space.h"

typedef struct sw_solid {
    sw_shape shape; /* in the object's frame; of no size if nothing is solid */
    uint32_t layer;
    sw_aabb *boxes; /* round each collider, in that frame */
    int box_count;
} sw_solid;

/* Joins the loose colliders of `object`, or if that is NULL all of the model's. */
sw_solid sw_solid_of(sw_arena *arena, const sw_model *model, const sw_model_entity *object);

/* Returns the corners of the triangles round a volume, three for each, and their number. */
sw_vec3 *sw_volume_triangles(sw_arena *arena, const sw_volume *volume, int *count);

#endif
