/* Ready-made chasers in a battle: a swarm of one kind whose members appear, run for a target, wind
 * up, strike and die. Their model plays the clips spawn, run and attack, if it has them. They emit
 * "spawn", "windup", "hit" (with the damage) and "kill". A battle has one horde at most; for
 * several kinds or other behaviour, build on swarm.h as this does. */
#ifndef SWARF_HORDE_H
#define SWARF_HORDE_H

#include <swarf/battle.h>

SW_BEGIN

typedef struct sw_horde sw_horde;

typedef struct sw_horde_desc {
    const char *model;
    const char *attack; /* an ability in the battle's book, or NULL */
    uint32_t team;      /* one bit, of the game's choosing */
    int capacity;       /* zero means 1,024 */
    float health;       /* zero means 30 */
    float speed;        /* at which the run clip is made; zero means 4 */
    float reach;        /* from which they attack; zero means 1.6 */
    float windup;       /* seconds into the attack clip at which it lands; zero means 0.55 */
    /* When the target has kept off their ground for so many seconds, as on a crate or in a pit, the
     * nearest attacks it there from any distance. Zero means never. */
    float patience;
} sw_horde_desc;

/* Makes an empty horde on all the ground that can be walked to from the level's player_start. Fails
 * if there is no team, level or floor, if the model or the attack is missing, or if the battle has
 * a horde. */
sw_horde *sw_horde_create(sw_arena *arena, sw_battle *battle, const sw_horde_desc *desc,
                          sw_error *error);

/* Gives the members that are spawned from now on this many times the health and the speed. */
void sw_horde_set_strength(sw_horde *horde, float health, float speed);

/* Adds a member at the free place nearest to `place`. Returns the zero member if it is full. */
sw_member sw_horde_spawn(sw_horde *horde, sw_vec3 place);

/* Runs for the feet of a target, and attacks it, for a tick. */
void sw_horde_tick(sw_horde *horde, sw_vec3 target);

/* Has a member take a hit's damage and push. Returns whether that killed it. A hit on anyone else
 * does nothing. */
bool sw_horde_hit(sw_horde *horde, const sw_hit *hit);

/* Returns how many members there are. */
int sw_horde_count(const sw_horde *horde);

/* Finds the middle of the nearest member within `range` and in sight. Returns whether there is
 * one. */
bool sw_horde_nearest(const sw_horde *horde, sw_vec3 from, float range, sw_vec3 *center);

/* Returns the swarm, to ask about its field, to add obstacles, or to find, push and remove members.
 */
sw_swarm *sw_horde_swarm(const sw_horde *horde);

/* Adds the members as a crowd. */
void sw_horde_snapshot(const sw_horde *horde, sw_snapshot *out);

/* Adds the parts "swarm" and "horde" to a state's hash. */
void sw_horde_hash(const sw_horde *horde, sw_state_hash *out);

SW_END

#endif
