/* Cooks one source model in a child process, so that a crash, a hang or a hunger for memory in
 * the importer becomes an error that names the file. */
#ifndef TOOL_COOKER_H
#define TOOL_COOKER_H

#include <swarf/model.h>

#include "asset/cooked.h"
#include "asset/stamp.h"

/* What the light map beside a model has in place of the model's ending; the first is preferred. */
#define COOKER_LIGHT_MAP_PNG ".light.png"
#define COOKER_LIGHT_MAP_WEBP ".light.webp"

typedef struct cooker_limits {
    float seconds; /* of processor time; zero means 20 */
    int megabytes; /* zero means 900 */
} cooker_limits;

typedef struct cooker_result {
    sw_bytes bytes; /* the cooked file */
    /* These are set even after a failure. */
    sw_stamp stamp;
    const char *warnings; /* whole lines, of what the user should mend ... */
    const char *notes;    /* ... and of what a sound file has lost */
} cooker_result;

bool cooker_run(sw_arena *arena, const char *path, cooker_limits limits, cooker_result *out,
                sw_error *error);

/* Returns the model in a source or a cooked file, or NULL. Warnings and notes go to standard error.
 */
sw_model *cooker_load(sw_arena *arena, const char *path, sw_error *error);

#endif
