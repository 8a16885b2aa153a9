/* The actors of a frame: where each stands and how it is posed. Needs no device. */
#ifndef SWARF_VIEW_ANIM_CAST_H
#define SWARF_VIEW_ANIM_CAST_H

#include <swarf/model.h>
#include <swarf/snapshot.h>

enum {
    SW_CAST_MAX_JOINTS = 49152 /* posed in one frame; actors beyond that stay at rest */
};

typedef struct sw_cast sw_cast;

typedef struct sw_cast_desc {
    /* Returns the model of this name, or NULL. */
    const sw_model *(*find_model)(void *context, const char *name);
    void *context;
} sw_cast_desc;

/* Makes an empty cast. */
sw_cast *sw_cast_create(sw_arena *arena, const sw_cast_desc *desc);

/* Forgets all actors and their fades. */
void sw_cast_reset(sw_cast *cast);

/* Does for actors what sw_renderer_update says. */
void sw_cast_update(sw_cast *cast, const sw_snapshot *previous, const sw_snapshot *current,
                    float fraction, float seconds);

/* Returns the actors, with their parents' transforms applied. */
const sw_actor *sw_cast_actors(const sw_cast *cast, int *count);

/* Returns the index of the actor with an id, or -1. */
int sw_cast_find(const sw_cast *cast, uint32_t id);

/* Returns the matrix from an actor's model to the world, or to the camera in first person. */
sw_mat4 sw_cast_matrix(const sw_cast *cast, int actor);

/* Returns the matrices of an actor's joints in its model's space, or NULL if it has none. An actor
 * is posed only when it is first asked for, so those out of sight cost little. */
const sw_mat4 *sw_cast_pose(sw_cast *cast, int actor);

/* Finds the matrix of a joint, in the space that sw_cast_matrix leads to. */
bool sw_cast_joint(sw_cast *cast, int actor, const char *joint, sw_mat4 *out);

#endif
