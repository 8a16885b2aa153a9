/* Dungeon: a click-to-move action RPG in the foundry, seen from above.
 *
 * Its setup takes "difficulty" (0 to 2, default 1), and the saved progress: "experience", "score",
 * "loot.NAME" (copies) and "loot" (a bit for each of the file's first 30 items, as version 1 wrote
 * it). The second player's copies are "loot2.NAME", and so on.
 * With "skip_intro", the first floor that it plays opens with no scene. */
#ifndef DUNGEON_RULES_H
#define DUNGEON_RULES_H

#include <swarf/sim.h>

enum {
    DUNGEON_ATTACK = 1 << 0, /* these six use the hero's slots, in order */
    DUNGEON_SKILL_1 = 1 << 1,
    DUNGEON_SKILL_2 = 1 << 2,
    DUNGEON_SKILL_3 = 1 << 3,
    DUNGEON_SKILL_4 = 1 << 4,
    DUNGEON_DASH = 1 << 5,
    DUNGEON_CLICK = 1 << 6,
    DUNGEON_CONTINUE = 1 << 7,
    DUNGEON_SKIP = 1 << 8,
    /* There is a pointer: its ray runs along the Command's aim, through the Command's point. */
    DUNGEON_POINTING = 1 << 9,
};

/* The camera looks this way, so this is forward for a stick. */
#define DUNGEON_VIEW_YAW (SW_PI / 4)
#define DUNGEON_VIEW_DISTANCE 20.0f
#define DUNGEON_VIEW_HEIGHT 0.6f
#define DUNGEON_VIEW_FOV 0.7f
#define DUNGEON_VIEW_PITCH (-0.9f)

extern const sw_mode dungeon_mode;

#endif
