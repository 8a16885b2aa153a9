/* The actors of a frame: where each stands and how it is posed. Needs no device. */
#ifndef SWARF_VIEW_ANIM_ENSEMBLE_H
#define SWARF_VIEW_ANIM_ENSEMBLE_H

#include <swarf/model.h>
#include <swarf/snapshot.h>

enum {
    SW_ENSEMBLE_MAX_JOINTS = 49152 /* posed in one frame; actors beyond that stay at rest */
};

typedef struct sw_ensemble sw_ensemble;

typedef struct sw_ensemble_desc {
    /* Returns the model of this name, or NULL. */
    const sw_model *(*find_model)(void *context, const char *name);
    void *context;
} sw_ensemble_desc;

/* Makes an empty ensemble. */
sw_ensemble *sw_ensemble_create(sw_arena *arena, const sw_ensemble_desc *desc);

/* Forgets all actors and their fades. */
void sw_ensemble_reset(sw_ensemble *ensemble);

/* Does for actors what sw_renderer_update says. */
void sw_ensemble_update(sw_ensemble *ensemble, const sw_snapshot *previous,
                        const sw_snapshot *current, float fraction, float seconds);

/* Returns the actors, with their parents' transforms applied. */
const sw_actor *sw_ensemble_actors(const sw_ensemble *ensemble, int *count);

/* Returns the index of the actor with an id, or -1. */
int sw_ensemble_find(const sw_ensemble *ensemble, uint32_t id);

/* Returns the matrix from an actor's model to the world, or to the camera in first person. */
sw_mat4 sw_ensemble_matrix(const sw_ensemble *ensemble, int actor);

/* Returns the matrices of an actor's joints in its model's space, or NULL if it has none. An actor
 * is posed only when it is first asked for, so those out of sight cost little. */
const sw_mat4 *sw_ensemble_pose(sw_ensemble *ensemble, int actor);

/* Finds the matrix of a joint, in the space that sw_ensemble_matrix leads to. */
bool sw_ensemble_joint(sw_ensemble *ensemble, int actor, const char *joint, sw_mat4 *out);

#endif
