/* Saves whose fields a test has changed. */
#ifndef TESTS_DAMAGED_H
#define TESTS_DAMAGED_H

#include <swarf/savegame.h>

/* Loads a save by way of a file's bytes, and returns whether that worked. A refusal that does not
 * name the file fails the test. */
bool damaged_load(const sw_savegame *save, sw_sim *sim, sw_arena *arena);

#endif
