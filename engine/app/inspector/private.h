/* What the inspector's files share. It sees the state as a save, and changes it by loading one, so
 * it needs nothing of a game but its description, and a change is checked as a file would be. */
#ifndef SWARF_APP_INSPECTOR_PRIVATE_H
#define SWARF_APP_INSPECTOR_PRIVATE_H

#include "app/inspector/inspector.h"
#include "app/inspector/panel.h"
#include "sim/run.h"
#include "sim/world/merge.h"

enum {
    MOMENTS = 32, /* a second apart */
    MOST_SYSTEMS = 24
};

typedef struct inspector_moment {
    sw_arena *arena;
    sw_bytes fields;
    uint32_t ticks;
} inspector_moment;

typedef struct system_time {
    const char *name;
    double seconds; /* since the last count */
    double shown;   /* a tick, up to the last count */
} system_time;

typedef struct inspector_times {
    sw_stopwatch stopwatch; /* comes first, so a pointer to it is one to the whole */
    double last_lap;
    system_time systems[MOST_SYSTEMS];
    int count;
} inspector_times;

struct sw_inspector {
    sw_play *play;
    sw_arena *scratch; /* emptied at each update */
    sw_panel panel;
    bool open, holds;
    bool playing;     /* the game has the mouse */
    bool hides_debug; /* the debug view */
    bool remembers;   /* moments, to rewind to */
    int page;
    uint32_t picked;                   /* an entity, or ... */
    bool is_member;                    /* ... a member of a swarm */
    char attempt[32];                  /* the id of the one that the moments are of */
    inspector_moment moments[MOMENTS]; /* the oldest first */
    int moment_count;
    inspector_times times;
};

/* ---- moments.c ---- */

/* Saves the present moment, if it is time for another. */
void sw_inspector_remember(sw_inspector *self);

/* Returns the moment that a rewind goes to, or NULL. */
const inspector_moment *sw_inspector_past(const sw_inspector *self);

void sw_inspector_rewind(sw_inspector *self);

/* Puts the run into the state of a save's fields, or says why not. */
bool sw_inspector_load(sw_inspector *self, sw_bytes fields);

/* ---- pages.c and fields.c: what the panel shows ---- */

void sw_inspector_show_entities(sw_inspector *inspector);
void sw_inspector_show_state(sw_inspector *inspector);
void sw_inspector_show_tuning(sw_inspector *self);
void sw_inspector_show_times(sw_inspector *self);
void sw_inspector_show_gauges(sw_inspector *self);

/* Picks what is nearest to a pixel. */
void sw_inspector_pick(sw_inspector *self, sw_vec2 pixel);

#endif
