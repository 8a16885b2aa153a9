/* NAME.model.json, the optional file beside a model. docs/rigs.md gives its keys. */
#ifndef TOOL_COOKER_SIDECAR_H
#define TOOL_COOKER_SIDECAR_H

#include <swarf/json.h>

#include "cooker/assembly.h"

/* Seconds by which a time that was copied from `swarf inspect` may be too late. */
#define SIDECAR_ROUNDING 1e-3f

/* Each `place` is "FILE:LINE: KEY", for what can be judged only when the model is known. */

/* A text in a list, or in a table under a `name`. */
typedef struct sidecar_word {
    const char *name, *place;
    const char *text;
} sidecar_word;

typedef SW_LIST_OF(sidecar_word) sidecar_words;

/* Clips to take from the file `name`. */
typedef struct sidecar_loan {
    const char *name, *place;
    sidecar_words clips;
} sidecar_loan;

typedef struct sidecar_event {
    const char *name, *place;
    SW_LIST_OF(float) times;
} sidecar_event;

typedef struct sidecar_clip {
    const char *name, *place;
    SW_LIST_OF(sidecar_event) events;
    int root_motion; /* a root_motion_kind, or -1 if it is not given */
    sw_vec3 velocity;
    float contact; /* or -1 */
} sidecar_clip;

typedef struct sidecar_blend {
    const char *name, *place;
    sidecar_words clips;
} sidecar_blend;

typedef struct sidecar {
    float scale, height; /* zero if not given; sidecar_place works `scale` out from `height` */
    int facing;          /* quarter turns to the left from +Z, or -1 if it is not given */
    bool humanoid;       /* it may be taken for one */
    sidecar_words joints, names, hide, show;
    SW_LIST_OF(sidecar_loan) borrow;
    SW_LIST_OF(sidecar_clip) clips;
    SW_LIST_OF(sidecar_blend) blends;
} sidecar;

/* Returns the file beside a source, or the defaults, and marks the nodes that it hides. */
sidecar *sidecar_read(source *from);

/* Scales and turns the nodes and objects. */
void sidecar_place(assembly *work);

/* Returns the turn that makes the model face +Z. */
sw_quat sidecar_turn(const sidecar *file);

/* Returns whether a name is `pattern`, in which * stands for anything, in any letter case. */
bool sidecar_matches(const char *pattern, const char *name);

/* Warns that no `kind` of thing is called `name`, and gives the nearest among some items. */
void sidecar_warn_of_name(const char *place, const char *kind, const char *name, const void *items,
                          int count, size_t size);

/* Returns what the file says of a clip under any of its names, or NULL. */
const sidecar_clip *sidecar_clip_of(const assembly *work, const sw_model_clip *clip);

#endif
