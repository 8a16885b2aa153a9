/* Changes to a posed skeleton. Matrices and places are in the model's space. */
#ifndef SWARF_ASSET_ANIM_JOINTS_H
#define SWARF_ASSET_ANIM_JOINTS_H

#include <swarf/model.h>

/* Turns a joint about its own position, with all that hangs from it. */
void sw_joints_turn(const sw_model *model, sw_mat4 *matrices, int joint, sw_quat turn);

/* Puts a joint somewhere at its present scale, with all that hangs from it. */
void sw_joints_place(const sw_model *model, sw_mat4 *matrices, int joint, sw_transform place);

/* Bends a joint's parent and grandparent, the way they already bend, to bring it as near to `goal`
 * as they can. For a humanoid's hand or foot, those are the roles of its limb. */
void sw_joints_reach(const sw_model *model, sw_mat4 *matrices, int joint, sw_vec3 goal);

#endif
