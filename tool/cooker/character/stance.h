/* What is needed to carry a pose from one humanoid to another, whatever their bones' axes and their
 * poses at rest.
 *
 * Each role has a turn, which is how far it is from a T-pose that faces +Z with the palms down. */
#ifndef TOOL_COOKER_STANCE_H
#define TOOL_COOKER_STANCE_H

#include "cooker/character/figure.h"

/* A flat foot, from its ankle: the height above the floor, and distances ahead. */
typedef struct sole {
    float ankle, heel, ball, tip;
} sole;

typedef struct stance {
    const figure *body;
    sw_quat frames[SW_ROLE_COUNT]; /* a joint's rotation times this is its role's turn */
    sw_quat facing;                /* at rest, to the nearest quarter turn */
    sw_vec3 origin;                /* on the floor, below the hips */
    float leg;                     /* from the hip joint to the ankle */
    float half_width;              /* from the middle to a hip joint */
    float spread; /* how far the arms must be raised from hanging, to clear the body */
    sole soles[SIDES];
} stance;

stance *stance_measure(const figure *body);

/* Returns the way that a limb's bone points in the T-pose. */
sw_vec3 stance_bone(sw_role role);

/* Returns a role's turn in some pose. One that the body lacks has that of the role above it. */
sw_quat stance_turn(const stance *pose, const sw_mat4 *matrices, sw_role role);

/* ---- retarget.c ---- */

/* Returns by how much the lender's distances are multiplied. */
float retarget_scale(const stance *lender, const stance *borrower);

/* Sets the roles' joints in `pose`, which starts as the borrower's rest pose, so that it does what
 * the lender does in `matrices`. `scratch` has room for the borrower's matrices. */
void retarget_pose(const stance *lender, const sw_mat4 *matrices, const stance *borrower,
                   sw_local *pose, sw_mat4 *scratch);

#endif
