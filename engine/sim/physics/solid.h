/* The colliders of a model, or of one object in it, as one shape that can move. */
#ifndef SWARF_SIM_PHYSICS_SOLID_H
#define SWARF_SIM_PHYSICS_SOLID_H

#include <swarf/physics.h>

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

/* Returns where a point of a frame is. */
static inline sw_vec3 sw_transform_point(sw_transform frame, sw_vec3 point)
{
    return glms_vec3_add(frame.position, glms_quat_rotatev(frame.rotation, point));
}

/* Returns where something is that lies at `local` in a frame. */
static inline sw_transform sw_transform_join(sw_transform frame, sw_transform local)
{
    return (sw_transform){sw_transform_point(frame, local.position),
                          glms_quat_normalize(glms_quat_mul(frame.rotation, local.rotation))};
}

static inline sw_transform sw_transform_invert(sw_transform frame)
{
    sw_quat back = glms_quat_conjugate(frame.rotation);
    return (sw_transform){glms_quat_rotatev(back, glms_vec3_negate(frame.position)), back};
}

static inline sw_aabb sw_aabb_grow(sw_aabb box, sw_vec3 point)
{
    return (sw_aabb){glms_vec3_minv(box.min, point), glms_vec3_maxv(box.max, point)};
}

/* Returns one of a box's eight corners. */
static inline sw_vec3 sw_aabb_corner(sw_aabb box, int corner)
{
    return sw_v3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                 corner & 4 ? box.max.z : box.min.z);
}

#endif
