/* Players that no designer planned for, and what must hold of a run whoever plays it. */
#ifndef TESTS_MASHER_H
#define TESTS_MASHER_H

#include <swarf/content.h>
#include <swarf/sim.h>

typedef enum masher_style {
    MASHER_BOT,
    MASHER_DRUNK_BOT, /* the bot's aim with a stranger's legs, to get far and into corners */
    MASHER_HANDS,     /* what a keyboard and a mouse could do */
    MASHER_WILD,      /* any bits at all, as a replay may hold */
    MASHER_STYLES
} masher_style;

/* Start with a seeded `random` and zeros. */
typedef struct masher {
    sw_random random;
    sw_command held;
    int hold_ticks;
} masher;

/* Returns the next command. `seen` is a recent snapshot. */
sw_command masher_play(masher *player, masher_style style, sw_sim *sim, const sw_snapshot *seen);

/* Returns false if a number is not finite, two actors share an id, or a character has left the
 * level. */
bool masher_check(const sw_snapshot *seen, sw_content *content, sw_error *error);

#endif
