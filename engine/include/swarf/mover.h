/* Doors, lifts and crates. A mover is one entity of a battle: it is drawn, is solid, and blocks
 * paths and the camera wherever it is. A level's objects that have the property `moves` become
 * movers when it is entered, and work by themselves (docs/levels.md). Rules may take a hand:
 *
 *   sw_mover_open(sw_mover_find(battle, "Vault door"), has_key);
 *
 * A pointer to a mover lasts until sw_world_flush. NULL is harmless everywhere. To end one, despawn
 * its entity. */
#ifndef SWARF_MOVER_H
#define SWARF_MOVER_H

#include <swarf/battle.h>

SW_BEGIN

enum {
    SW_MAX_MOVERS = 512, /* of a level */
    SW_MOVER_BOXES = 6
};

/* What sets a mover off along its way. */
typedef enum sw_mover_when {
    SW_WHEN_TOLD,    /* sw_mover_open */
    SW_WHEN_NEAR,    /* it is open while a combatant is within reach */
    SW_WHEN_RIDDEN,  /* it takes whoever boards it to the other end, and comes to one who waits */
    SW_WHEN_ALWAYS,  /* to and fro */
    SW_WHEN_LOOP,    /* from its start again and again, at an even pace */
    SW_WHEN_CARRIED, /* it keeps step with its carrier */
} sw_mover_when;

/* Zero means the default that is given. Its strings must last as long as the run. */
typedef struct sw_mover_desc {
    const char *model;  /* the level */
    const char *object; /* the one entity of the model that it is; all of the model */
    sw_transform place; /* where it is when shut */
    sw_aabb box;        /* what is solid, in its own frame; its colliders */

    /* Its way from shut to open, in its own frame. With none, only sw_mover_place moves it. */
    sw_vec3 travel;   /* metres */
    sw_vec3 turn;     /* an axis through its origin, times radians */
    const char *clip; /* of the model, in which its object moves */
    float seconds;    /* that the way takes; the clip's, or 1 */
    float mass;       /* makes it a rigid body, which has no way; characters push it */

    sw_mover_when when;
    uint32_t teams;    /* whose combatants set it off; all */
    float reach;       /* metres; 2, or 4 if it is ridden */
    const char *zone;  /* an entity of the level, whose volume counts in place of the reach */
    float wait;        /* seconds before it goes back; 1 */
    const char *event; /* is emitted as it sets out, with the value 1 to open and 0 to shut */
    const char *sound; /* loops while it is on its way */
    sw_entity carrier; /* another mover, which takes it along; `place` is for when that is shut */
} sw_mover_desc;

/* Rules may read all of it, and change `desc.when` and `desc.teams`. */
typedef struct sw_mover {
    sw_mover_desc desc;
    sw_entity entity; /* has its look and its body */
    bool open;        /* where it is going, or rests */
    float share;      /* of its way, from 0 to 1 */
    bool ridden;      /* whoever set it off has not stepped off yet */
    float idle;       /* seconds for which it has rested, with nobody near */

    /* What paths know of it. */
    sw_aabb boxes[SW_MOVER_BOXES]; /* round its colliders, in its own frame */
    int box_count;
    int stops;           /* places along its way, of which the nearest is blocked */
    sw_transform recent; /* where it was, at most half a second ago */
} sw_mover;

/* Returns the mover that a level's object is, or NULL if there is none or it has ended. An entity
 * that is only marked `loose` becomes one now, for the rules to move. */
sw_mover *sw_mover_find(sw_battle *battle, const char *name);

/* Makes one. Returns NULL if its model or object is missing, or the world is full. */
sw_mover *sw_mover_add(sw_battle *battle, const sw_mover_desc *desc);

/* Sends it to one end of its way, to stay there: its `when` becomes SW_WHEN_TOLD. */
void sw_mover_open(sw_mover *mover, bool open);

/* Has one that has no way go to a place in this tick, with whoever stands on it. Returns false, and
 * leaves it, if that would crush a combatant. One with a mass is put there at once. */
bool sw_mover_place(sw_battle *battle, sw_mover *mover, sw_transform place);

SW_END

#endif
