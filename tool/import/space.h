/* The matrix and box arithmetic that importing and cooking share. */
#ifndef TOOL_IMPORT_SPACE_H
#define TOOL_IMPORT_SPACE_H

#include <swarf/model.h>

/* Returns the transform that is nearest to a matrix. A mirror becomes a negative X scale. */
sw_local space_decompose(sw_mat4 matrix);

sw_mat4 space_compose(sw_local local);

/* Returns by how much a matrix multiplies volumes; negative if it mirrors. */
double space_determinant(sw_mat4 matrix);

/* Returns the inverse of an affine matrix, or the identity if it has none. */
sw_mat4 space_invert(sw_mat4 matrix);

/* Returns the matrix that carries normals along with `matrix`, not to unit length. */
sw_mat4 space_normal_matrix(sw_mat4 matrix);

/* Returns whether a matrix keeps right angles between the axes. */
bool space_is_square(sw_mat4 matrix);

/* Returns whether it also scales them all alike. */
bool space_is_even(sw_mat4 matrix);

/* Returns `v` at unit length, however short it is, or zero if it has no direction. */
sw_vec3 space_direction(sw_vec3 v);

/* Returns a box that holds nothing yet. */
sw_aabb space_empty_box(void);

void space_include(sw_aabb *box, sw_vec3 point);

/* Grows `box` to hold `other` as a matrix places it. */
void space_include_box(sw_aabb *box, sw_aabb other, sw_mat4 matrix);

/* Returns corner 0 to 7 of a box. */
sw_vec3 space_corner(sw_aabb box, int corner);

/* Returns the box, or a point at the origin if it is empty. */
sw_aabb space_box_or_zero(sw_aabb box);

/* Puts numbers in rising order. */
void space_sort(float *numbers, int count);

#endif
