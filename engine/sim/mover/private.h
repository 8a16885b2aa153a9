/* What the movers' files share with each other and with the battle. */
#ifndef SWARF_SIM_MOVER_PRIVATE_H
#define SWARF_SIM_MOVER_PRIVATE_H

#include <swarf/fighter.h>
#include <swarf/mover.h>

#include "sim/nav/obstacles.h"
#include "sim/physics/solid.h"
#include "sim/world/visit.h"

/* A level's object that has become a mover. It is remembered after its end, or the level would
 * draw it in its old place again. */
typedef struct sw_taken {
    const char *name;
    sw_entity entity;
} sw_taken;

typedef struct sw_movers {
    sw_taken taken[SW_MAX_MOVERS];
    int taken_count;
    sw_obstacles obstacles;
    uint64_t layout; /* stands for the movers' places, when the obstacles were listed */
    sw_swarm *swarm; /* the horde's, or NULL */
} sw_movers;

/* ---- making.c ---- */

/* Returns the name of a mover's property that is spelt like this one, or NULL. */
const char *sw_mover_nearest_key(const char *name);

sw_store *sw_movers_create_store(sw_world *world);

/* Makes the movers of a level that has just been entered. */
void sw_movers_enter(sw_battle *battle);

/* Keeps the level from drawing those that have ended. */
void sw_movers_snapshot(const sw_battle *battle, sw_snapshot *out);

/* Visits what is not in their store, after the navmesh. */
void sw_movers_visit(sw_visit *visit, sw_battle *battle);

/* ---- ways.c ---- */

/* Returns where a mover is at a share of its way, with its carrier at `carrier`, or else shut. */
sw_transform sw_mover_pose(const sw_battle *battle, const sw_mover *mover, float share,
                           const sw_transform *carrier);

/* Returns the farthest that any corner of a mover goes from one place to another. */
float sw_mover_distance(const sw_mover *mover, sw_transform from, sw_transform to);

/* Returns at how many places along its way paths must know a mover. */
int sw_mover_count_stops(const sw_battle *battle, const sw_mover *mover);

/* Brings their `recent` places up to date, twice a second. */
void sw_movers_notice(sw_battle *battle);

/* Tells the navmesh and the horde where the movers are, if that has changed or is `forced`. */
void sw_movers_block(sw_battle *battle, bool forced);

/* ---- driving.c ---- */

/* Moves them all, before the physics' step. */
void sw_movers_tick(sw_battle *battle);

/* Returns whether a fighter is on a mover or in its way, where the navmesh is no guide. */
bool sw_movers_hold(const sw_fighter *fighter);

/* Has a fighter push the mover with a mass that it walks against. */
void sw_movers_shove(const sw_fighter *fighter, sw_vec3 move);

#endif
