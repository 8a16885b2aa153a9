/* What a developer's build adds to a run: the inspector, tuning without a restart, and going on
 * after a rebuild. An export has absent.c in place of this folder's other sources. */
#ifndef SWARF_APP_INSPECTOR_H
#define SWARF_APP_INSPECTOR_H

#include <swarf/app.h>

#include "app/play/play.h"

typedef struct sw_inspector sw_inspector;
typedef struct sw_rebuild sw_rebuild;

/* What the inspector asks of the run in one frame. */
typedef struct sw_inspection {
    bool open;      /* so an outcome waits, to be rewound from */
    bool has_mouse; /* the keys are still the game's */
    bool holds;     /* no time passes */
    bool steps;     /* one tick does */
} sw_inspection;

/* Returns NULL if the run can have none. */
sw_inspector *sw_inspector_create(sw_play *play);

/* Call it before a frame's ticks. It takes input only if `attended`. */
sw_inspection sw_inspector_update(sw_inspector *self, bool attended);

void sw_inspector_draw(const sw_inspector *self);

/* Goes on from this moment in `next`, a fresh run of changed content, and says so. After a failure
 * `next` is of no more use, and `error` says why unless the state is not described or the level is
 * another. */
bool sw_inspector_retune(sw_inspector *self, play_run *next, sw_error *error);

/* Begins to watch the program's file, if it is a build folder's; else returns NULL. If the program
 * has just been started again, this makes the launch that of the moment which it left. */
sw_rebuild *sw_rebuild_open(sw_app *app);

/* Call it for each frame of a window. Once the program has been built anew it saves the moment, and
 * returns the file to start in this one's place. */
const char *sw_rebuild_look(sw_rebuild *self);

#endif
