/* Poses from clips. A pose is an array of sw_local and a set of matrices an array of sw_mat4, each
 * with one item for each of the model's joints. Nothing here allocates, and the results are the
 * same in every build, so rules may use them. */
#ifndef SWARF_POSE_H
#define SWARF_POSE_H

#include <swarf/model.h>

SW_BEGIN

/* Fills in the rest pose. */
void sw_pose_rest(const sw_model *model, sw_local *pose);

/* Fills in a clip's pose at a time in seconds, or the rest pose if `clip` is NULL. Outside the
 * clip, time wraps if `loop` is set and holds otherwise. */
void sw_pose_sample(const sw_model *model, const sw_model_clip *clip, float time, bool loop,
                    sw_local *pose);

/* Moves `pose` towards `other` by `amount`, from 0 to 1. */
void sw_pose_blend(const sw_model *model, sw_local *pose, const sw_local *other, float amount);

/* Does the same for only `joint` and its descendants; for nothing if `joint` is -1. */
void sw_pose_blend_below(const sw_model *model, sw_local *pose, const sw_local *other, float amount,
                         int joint);

/* Fills in each joint's matrix, from its own space to the model's. */
void sw_pose_matrices(const sw_model *model, const sw_local *pose, sw_mat4 *matrices);

/* Returns one joint's matrix in a clip, as sampling all and calling sw_pose_matrices would; the
 * identity if `joint` is -1. */
sw_mat4 sw_pose_joint_matrix(const sw_model *model, const sw_model_clip *clip, float time,
                             bool loop, int joint);

/* Returns the position and rotation in a joint's matrix, without its scale. */
sw_transform sw_pose_transform(sw_mat4 matrix);

SW_END

#endif
