/* A whole run at one tick, to go on from later or elsewhere. It needs no code in a game whose state
 * is described (state.h).
 *
 * A loaded run has the hash that the saved one had. Rigid bodies then move a little differently
 * from those of a run that was never loaded, but any two loads go on identically, on any platform.
 */
#ifndef SWARF_SAVEGAME_H
#define SWARF_SAVEGAME_H

#include <swarf/sim.h>

SW_BEGIN

enum {
    SW_SAVEGAME_MAX_SIZE = 256 << 20 /* of the fields, before they are compressed */
};

typedef struct sw_savegame {
    const char *mode;
    sw_setup setup;
    uint32_t ticks;
    const char *note;  /* whatever the program wanted kept with it, or NULL */
    const char *label; /* names it in errors */
    sw_bytes fields;
} sw_savegame;

/* Returns whether runs of a mode can be saved: it describes its state, or has none. */
bool sw_savegame_possible(const sw_mode *mode);

/* Saves a run between two ticks. Returns NULL if its state is not described, or is outside the
 * limits that its description gives. */
sw_savegame *sw_savegame_take(sw_arena *arena, const sw_sim *sim, const char *note,
                              sw_error *error);

/* Puts a run of the save's mode and setup, new or used, into the saved state. A field that the save
 * lacks keeps its value; one that the game lacks is warned of. After a failure, end the run. */
bool sw_savegame_load(const sw_savegame *save, sw_sim *sim, sw_error *error);

/* Returns a save as the bytes of a file. */
sw_bytes sw_savegame_encode(const sw_savegame *save, sw_arena *arena);

/* Reads such bytes. Returns NULL if they are damaged or from a later release. */
sw_savegame *sw_savegame_decode(sw_arena *arena, sw_bytes bytes, const char *label,
                                sw_error *error);

/* Replaces a file with a save, in one step. */
bool sw_savegame_write(const sw_savegame *save, const char *path, sw_error *error);

/* Reads and decodes a file. */
sw_savegame *sw_savegame_read(sw_arena *arena, const char *path, sw_error *error);

/* Lists up to `most` hashed fields in which two saves differ: "state.heroes[1].yaw: 0.5 and 0.75".
 */
sw_texts sw_savegame_difference(const sw_savegame *a, const sw_savegame *b, int most,
                                sw_arena *arena);

SW_END

#endif
