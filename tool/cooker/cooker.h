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

/* Starts the lines of advice. */
#define COOKER_ADVICE "advice: "

typedef struct cooker_options {
    float seconds;     /* the limit of processor time; zero means 20, or 120 for a sound */
    int megabytes;     /* zero means 900 */
    const char *clips; /* a file to borrow all clips from, or NULL */
    bool any;          /* the file may be a source sound or a translation too */
} cooker_options;

struct source;

typedef struct cooker_result {
    sw_bytes bytes; /* the cooked file */
    /* These are set even after a failure. */
    sw_stamp stamp;
    const char *warnings; /* whole lines, of what the user should mend ... */
    const char *notes;    /* ... of what a sound file has lost ... */
    const char *advice;   /* ... and of what will look wrong in a game */
} cooker_result;

bool cooker_run(sw_arena *arena, const char *path, cooker_options options, cooker_result *out,
                sw_error *error);

/* Returns the model in a source or a cooked file, or NULL. Messages go to standard error. `clips`
 * is as in the options. */
sw_model *cooker_load(sw_arena *arena, const char *path, const char *clips, sw_error *error);

/* In the child: fills in a source that has its arena, path and stamp. */
void cooker_import(struct source *from);

/* Returns whether a name is that of a source sound in a content folder's sounds/ or music/. */
bool cooker_is_played(const char *name);

#endif
