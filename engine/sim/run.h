/* What the rest of the simulation needs of a run. */
#ifndef SWARF_SIM_RUN_H
#define SWARF_SIM_RUN_H

#include "sim/world/visit.h"

/* Visits the whole of the visit's run, as the fields "run" and "state". */
void sw_sim_visit(sw_visit *visit);

/* Is told whenever a run goes over to another system's work. The run itself reads no clock. */
typedef struct sw_stopwatch {
    void (*lap)(struct sw_stopwatch *self); /* `system` has been at work since the last call */
    const char *system;                     /* NULL between ticks */
    int ticks;                              /* counts them */
} sw_stopwatch;

/* `stopwatch` may be NULL, as it is at first. */
void sw_sim_set_stopwatch(sw_sim *sim, sw_stopwatch *stopwatch);

/* Says that a system is at work from now on. Returns the one that was, to hand back to. */
const char *sw_sim_spend(const sw_sim *sim, const char *system);

/* Returns what the run's JSON files have defined. */
sw_definitions *sw_sim_definitions(const sw_sim *sim);

/* Returns a copy of a text that lasts as long as the run. A text is copied only once. */
const char *sw_sim_keep_text(sw_sim *sim, const char *text);

/* Returns whether the run had been won or lost when the last tick ended. */
bool sw_sim_has_outcome(const sw_sim *sim);

#endif
