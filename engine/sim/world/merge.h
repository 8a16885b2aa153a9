/* Taking a run over to changed content or rules.
 *
 * Rules copy tuning into their state: a fighter's speed, its health. A plain load would bring the
 * old copies back. So the save is first merged with two fresh runs, of the old rules and the new:
 * what differs between those is what the change means for the state. */
#ifndef SWARF_SIM_WORLD_MERGE_H
#define SWARF_SIM_WORLD_MERGE_H

#include <swarf/savegame.h>

#include "core/json/numbers.h"

/* What tells one version of a game's rules and content from another. */
typedef struct sw_edition {
    const sw_savegame *fresh;  /* of a run that has just been created */
    const sw_numbers *numbers; /* that it read, or NULL */
} sw_edition;

/* Returns the fields of a save of one edition as the other would have them. */
sw_bytes sw_savegame_merge(sw_arena *arena, sw_bytes fields, sw_edition before, sw_edition after);

/* Loads merged fields, and makes up for what a merge cannot know: a level's solids and movers, the
 * kinds of a horde, and fields of another type. After a failure, end the run. */
bool sw_savegame_adapt(sw_bytes fields, sw_sim *sim, sw_error *error);

#endif
