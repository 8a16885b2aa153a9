/* Making a ragdoll's bodies from a model. */
#ifndef SWARF_SIM_RAGDOLL_BUILD_H
#define SWARF_SIM_RAGDOLL_BUILD_H

#include <swarf/ragdoll.h>

/* Room to work out poses in. */
typedef struct sw_ragdoll_scratch {
    sw_local pose[SW_MODEL_MAX_JOINTS], upper[SW_MODEL_MAX_JOINTS];
    sw_mat4 matrices[SW_MODEL_MAX_JOINTS];
    int part_of[SW_MODEL_MAX_JOINTS];
} sw_ragdoll_scratch;

/* Returns the name of a part's joint. Part zero is the hips, and parents come first. */
const char *sw_ragdoll_joint(int part);

/* Adds the parts of a model that has passed sw_ragdoll_check. Each body's origin is its joint.
 * Returns false, with none added, if they do not fit. */
bool sw_ragdoll_build(sw_physics *physics, const sw_ragdoll_desc *desc, sw_ragdoll_scratch *scratch,
                      sw_body *bodies);

#endif
