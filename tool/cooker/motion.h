/* What the cooker works out about how clips move a model over the ground. */
#ifndef TOOL_COOKER_MOTION_H
#define TOOL_COOKER_MOTION_H

#include "cooker/assembly.h"

/* What is taken out of a clip's joints and kept as its root motion. */
typedef enum root_motion_kind {
    ROOT_MOTION_NONE,
    ROOT_MOTION_TRAVEL,
    ROOT_MOTION_TURN,  /* as well as travel */
    ROOT_MOTION_STEADY /* only the mean of its travel, so that a gait keeps its sway */
} root_motion_kind;

/* Returns about how many metres a skeleton measures at rest. */
float motion_skeleton_size(const assembly *work);

/* Returns how far a clip takes the model over the ground, from its first frame to its last. */
sw_vec3 root_motion_travel(const sw_model *model, const sw_model_clip *clip);

void root_motion_extract(assembly *work, sw_model_clip *clip, root_motion_kind kind);

/* Measures a clip that plays in place from how its feet move: its velocity, unless that is known,
 * its contact and its cycles. It also gets the event "step" for each foot, unless it has its own.
 * Returns false, and changes nothing, if the feet do not walk. `hint` is the way that it goes
 * if they are never lifted. */
bool feet_measure(assembly *work, sw_model_clip *clip, sw_vec3 hint);

/* Adds an event to a clip, in the order of their times. */
void motion_add_event(sw_arena *arena, sw_model_clip *clip, sw_model_event event);

/* Takes out root motion, and makes the blends. Call it once the clips are all there. */
void assemble_gaits(assembly *work);

#endif
