/* Boxes and spheres around what is drawn. */
#ifndef SWARF_VIEW_RENDER_BOUNDS_H
#define SWARF_VIEW_RENDER_BOUNDS_H

#include <swarf/model.h>

enum {
    SW_RUN_INDICES = 3 * 32
};

typedef struct sw_sphere_bounds {
    sw_vec3 center;
    float radius;
} sw_sphere_bounds;

/* Returns the box around a box that a matrix has moved. */
sw_aabb sw_bounds_transform(sw_aabb box, const sw_mat4 *matrix);

/* Returns the box around two boxes. */
sw_aabb sw_bounds_join(sw_aabb a, sw_aabb b);

/* Returns a box that is larger by `margin` on every side. */
sw_aabb sw_bounds_grow(sw_aabb box, float margin);

/* Returns the distance from a point to a box, which is zero inside it. */
float sw_bounds_distance(sw_aabb box, sw_vec3 point);

/* Returns the box around a sphere. */
sw_aabb sw_bounds_of_sphere(sw_vec3 center, float radius);

/* Returns the box around each SW_RUN_INDICES of a model's indices. Neighbours there lie close
 * together, so these find the triangles near a place without a tree. */
sw_aabb *sw_bounds_of_runs(sw_arena *arena, const sw_model *model);

#endif
