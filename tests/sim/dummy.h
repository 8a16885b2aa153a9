/* A humanoid with just enough to be a ragdoll. */
#ifndef TESTS_SIM_DUMMY_H
#define TESTS_SIM_DUMMY_H

#include <swarf/ragdoll.h>

/* Each bone is upright, and `length` is negative downwards. */
typedef struct dummy_bone {
    const char *name;
    int parent, descendants;
    float x, y, length;
} dummy_bone;

/* In the order of a ragdoll's poses. */
extern const dummy_bone DUMMY_BONES[SW_RAGDOLL_PARTS];

/* Returns where a joint is at rest; the origin for -1. */
sw_vec3 dummy_rest(int joint);

/* Returns the model, in the test's arena. */
sw_model *dummy_model(void);

#endif
