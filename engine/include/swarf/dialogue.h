/* Dialogue: scenes of spoken lines from a script (dialogue/NAME.json; see docs/dialogue.md).
 *
 * It is part of the simulation, so replays keep it and bots can skip it. Each line emits the event
 * "dialogue", whose text is the line's voice, and moves on by itself once there has been time to
 * read it. A scene that is cut short emits "dialogue.skipped". */
#ifndef SWARF_DIALOGUE_H
#define SWARF_DIALOGUE_H

#include <swarf/sim.h>

SW_BEGIN

typedef struct sw_dialogue sw_dialogue;

/* What the player pressed in this tick. */
typedef struct sw_dialogue_input {
    bool next; /* shows the rest of the line, or else goes to the next */
    bool skip; /* ends the scene */
} sw_dialogue_input;

/* Loads a script from the run's content. Returns NULL if it is faulty. */
sw_dialogue *sw_dialogue_create(sw_arena *arena, sw_sim *sim, const char *script, sw_error *error);

/* Checks a script without running anything. */
bool sw_dialogue_check(sw_content *content, const char *script, sw_error *error);

/* Returns whether the script has a scene of this name. */
bool sw_dialogue_has(const sw_dialogue *dialogue, const char *scene);

/* Starts a scene in place of any other. An unknown or NULL name changes nothing. */
void sw_dialogue_start(sw_dialogue *dialogue, const char *scene);

/* Advances by a tick. An aside takes no input. */
void sw_dialogue_tick(sw_dialogue *dialogue, sw_dialogue_input input);

/* Returns whether the game should wait: a scene is on that is no aside. */
bool sw_dialogue_holds(const sw_dialogue *dialogue);

/* Adds the gauges that a HUD shows it by. */
void sw_dialogue_snapshot(const sw_dialogue *dialogue, sw_snapshot *out);

SW_END

#endif
