/* Frames and boxes. C++ includes this too. */
#ifndef SWARF_CORE_SPACE_H
#define SWARF_CORE_SPACE_H

#include <swarf/math.h>

/* Returns where a point of a frame is. */
static inline sw_vec3 sw_transform_point(sw_transform frame, sw_vec3 point)
{
    return glms_vec3_add(frame.position, glms_quat_rotatev(frame.rotation, point));
}

/* Returns where a point lies in a frame. */
static inline sw_vec3 sw_transform_into(sw_transform frame, sw_vec3 point)
{
    return glms_quat_rotatev(glms_quat_conjugate(frame.rotation),
                             glms_vec3_sub(point, frame.position));
}

/* Returns where something is that lies at `local` in a frame. */
static inline sw_transform sw_transform_join(sw_transform frame, sw_transform local)
{
    local.position = sw_transform_point(frame, local.position);
    local.rotation = glms_quat_normalize(glms_quat_mul(frame.rotation, local.rotation));
    return local;
}

static inline sw_transform sw_transform_invert(sw_transform frame)
{
    frame.rotation = glms_quat_conjugate(frame.rotation);
    frame.position = glms_quat_rotatev(frame.rotation, glms_vec3_negate(frame.position));
    return frame;
}

static inline void sw_aabb_add(sw_aabb *box, sw_vec3 point)
{
    box->min = glms_vec3_minv(box->min, point);
    box->max = glms_vec3_maxv(box->max, point);
}

/* Returns the box round `count` others, or round the first if that is zero. */
static inline sw_aabb sw_aabb_around(const sw_aabb *boxes, int count)
{
    sw_aabb all = boxes[0];
    for (int i = 1; i < count; i++) {
        sw_aabb_add(&all, boxes[i].min);
        sw_aabb_add(&all, boxes[i].max);
    }
    return all;
}

/* Returns one of a box's eight corners. */
static inline sw_vec3 sw_aabb_corner(sw_aabb box, int corner)
{
    return sw_v3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                 corner & 4 ? box.max.z : box.min.z);
}

#endif
