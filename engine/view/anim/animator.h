/* The actors of a frame: where each stands and how it is posed. Needs no device. */
#ifndef SWARF_VIEW_ANIM_ANIMATOR_H
#define SWARF_VIEW_ANIM_ANIMATOR_H

#include <swarf/model.h>
#include <swarf/snapshot.h>

enum {
    SW_ANIMATOR_MAX_JOINTS = 49152 /* posed in one frame; actors beyond that stay at rest */
};

typedef struct sw_animator sw_animator;

typedef struct sw_animator_desc {
    /* Returns the model of this name, or NULL. */
    const sw_model *(*find_model)(void *context, const char *name);
    void *context;
} sw_animator_desc;

/* Makes an empty animator. */
sw_animator *sw_animator_create(sw_arena *arena, const sw_animator_desc *desc);

/* Forgets all actors and their fades. */
void sw_animator_reset(sw_animator *animator);

/* Does for actors what sw_renderer_update says. */
void sw_animator_update(sw_animator *animator, const sw_snapshot *previous,
                        const sw_snapshot *current, float fraction, float seconds);

/* Returns the actors, with their parents' transforms applied. */
const sw_actor *sw_animator_actors(const sw_animator *animator, int *count);

/* Returns an actor's `value_count` values. */
const sw_actor_value *sw_animator_values(const sw_animator *animator, int actor);

/* Returns the frame's screen effects. */
const sw_screen_effect *sw_animator_screen_effects(const sw_animator *animator, int *count);

/* Returns the index of the actor with an id, or -1. */
int sw_animator_find(const sw_animator *animator, uint32_t id);

/* Returns the matrix from an actor's model to the world, or to the camera in first person. */
sw_mat4 sw_animator_matrix(const sw_animator *animator, int actor);

/* Returns the matrices of an actor's joints in its model's space, or NULL if it has none. An actor
 * is posed only when it is first asked for, so those out of sight cost little. */
const sw_mat4 *sw_animator_pose(sw_animator *animator, int actor);

/* Fills in the weight of each morph of an actor's model, from its clips and its values. */
void sw_animator_morphs(const sw_animator *animator, int actor, float *weights);

/* Finds the matrix of a joint, in the space that sw_animator_matrix leads to. */
bool sw_animator_joint(sw_animator *animator, int actor, const char *joint, sw_mat4 *out);

#endif
