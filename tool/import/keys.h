/* Builds tracks that plain linear mixing plays correctly. */
#ifndef TOOL_IMPORT_KEYS_H
#define TOOL_IMPORT_KEYS_H

#include "import/source.h"

/* Start with `from`, `clip` and the track's joint and channel. */
typedef struct keys {
    source *from;
    const char *clip; /* its name, for messages */
    sw_model_track track;
    int time_capacity, value_capacity;
} keys;

/* Adds a key. A rotation is normalised, and a wide turn gets keys along its way. */
void keys_add(keys *list, float time, const float *value);

/* Holds the last value until `time`, so that the next key there makes a step. */
void keys_hold(keys *list, float time);

/* Adds the finished track to a clip, whose `tracks` must have room. */
void keys_finish(const keys *list, sw_model_clip *clip);

#endif
