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

/* What a new edition does to the level that a run is in, which a merge cannot follow. */
typedef enum sw_level_change {
    SW_LEVEL_FITS,
    SW_LEVEL_REPLACED,    /* by one of another name */
    SW_LEVEL_REPOPULATED, /* the rules make other entities of it, not counting movers */
} sw_level_change;

sw_level_change sw_savegame_level_change(sw_arena *arena, sw_bytes fields, sw_edition before,
                                         sw_edition after);

/* Finds the fighter that is `actor` in `fields`, and stands the same member of `fresh` in its
 * place. Returns whether both have it. */
bool sw_savegame_keep_place(sw_bytes fresh, sw_bytes fields, uint32_t actor);

/* Loads merged fields, and makes up for what a merge cannot know: a level's solids and movers, the
 * kinds of a horde, and fields of another type. After a failure, end the run. */
bool sw_savegame_adapt(sw_bytes fields, sw_sim *sim, sw_error *error);

#endif
