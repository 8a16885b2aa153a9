/* Running a mode's rules in a test, on the game's own content. */
#ifndef TESTS_RULES_RUN_H
#define TESTS_RULES_RUN_H

#include "support/test.h"

#include <swarf/content.h>
#include <swarf/sim.h>

/* Returns the cooked content, with the folder `overlay` on top unless that is NULL. */
sw_content *run_content(const char *overlay);

/* Starts a run that ends with the test. */
sw_sim *run_start(const sw_mode *mode, sw_setup setup);

/* Lets the bot play until the outcome, for at most `ticks` ticks. */
void run_bot(sw_sim *sim, int ticks);

/* Repeats a command until the outcome, for at most `ticks` ticks. */
void run_command(sw_sim *sim, sw_command command, int ticks);

/* Returns a snapshot of the run as it is now. */
sw_snapshot *run_snapshot(const sw_sim *sim);

/* Saves a run and loads it into a new one, which must have the same hash. */
sw_sim *run_reload(const sw_sim *sim);

#endif
