/* A model's joints at rest, with the shape of what each one moves, and the search for a humanoid
 * among them. */
#ifndef TOOL_COOKER_FIGURE_H
#define TOOL_COOKER_FIGURE_H

#include "cooker/sidecar.h"

enum {
    FLESH_POINTS = 45, /* each the furthest in one direction */
    SIDES = 2          /* a right role is the left one plus 1 */
};

/* The vertices that follow a joint more than any other. */
typedef struct flesh {
    int count;                    /* of `points`; zero if there are no such vertices */
    sw_vec3 points[FLESH_POINTS]; /* the outermost, in the joint's space */
    sw_aabb box;                  /* at rest, in the model's space */
    /* It or a joint below it has vertices, as no control has; or else the model has none. */
    bool solid;
} flesh;

typedef struct figure {
    sw_arena *arena;
    sw_model *model;
    sw_mat4 *rest;
    flesh *flesh;
    bool bare; /* it is a skeleton with no mesh */
    int roles[SW_ROLE_COUNT];
} figure;

/* The left roles of an arm or a leg. */
typedef struct limb {
    sw_role upper, middle, end;
} limb;

#define ARM ((limb){SW_ROLE_UPPER_ARM_L, SW_ROLE_FOREARM_L, SW_ROLE_HAND_L})
#define LEG ((limb){SW_ROLE_THIGH_L, SW_ROLE_SHIN_L, SW_ROLE_FOOT_L})

/* Its roles are the model's, if it has any. */
figure figure_measure(sw_arena *arena, sw_model *model);

/* Returns where a joint is at rest. */
sw_vec3 figure_at(const figure *body, int joint);

/* Returns the middle of a joint's flesh, or where the joint is. */
sw_vec3 figure_middle(const figure *body, int joint);

/* Returns the point between a left role's joint and the right one's, in some pose. */
sw_vec3 figure_between(const figure *body, const sw_mat4 *matrices, sw_role left);

/* Returns the height of the lowest flesh of a joint in some pose, or INFINITY. `joint` may be -1.
 */
float figure_lowest(const figure *body, const sw_mat4 *matrices, int joint);

/* Returns whether `joint` is `top` or hangs from it. Either may be -1, which gives false. */
bool figure_is_below(const figure *body, int joint, int top);

/* Returns the lowest joint that both hang from, or -1. */
int figure_common(const figure *body, int a, int b);

/* Returns whether both thighs and both upper arms are known. */
bool figure_has_limbs(const figure *body);

/* Gives a role to a joint, unless either is taken. `joint` may be -1. */
void figure_give(figure *body, sw_role role, int joint);

/* Returns the role that a joint has, or -1. */
int figure_role_of(const figure *body, int joint);

/* Returns the role that another hangs from in a whole body, or -1 for the hips. */
int role_parent(int role);

/* ---- names.c ---- */

/* Returns the words of a name in lower case, without a prefix such as "mixamorig:" or "Armature|".
 * Digits make words of their own. */
sw_texts names_split(sw_arena *arena, const char *name);

/* Returns how well a name suits a role, from 0 for the best, or -1 if it does not. */
int names_rank(sw_arena *arena, const char *name, sw_role role);

/* Gives joints the roles that they are named for, where those are still free. */
void names_find_roles(figure *body);

/* ---- shape.c ---- */

/* Finds the arms and the legs by their shape alone, if they are missing. */
void shape_find_limbs(figure *body);

/* Finds the lesser joints that are missing, from the four limbs' topmost. */
void shape_find_rest(figure *body, bool named);

/* Returns whether it is built to stand on two legs. */
bool shape_is_upright(const figure *body);

/* ---- anatomy.c ---- */

/* Hangs each role from the one that it belongs below, without changing any clip's look, and adds
 * the joints that games count on. Sets the model's `humanoid`, and measures the figure anew. */
void anatomy_complete(figure *body);

#endif
