/* Steering one player ahead of a run, in such a way that all of it can be undone.
 *
 * What is small is copied first and put back afterwards: the game's own struct, the entities and
 * the abilities in flight. Bodies and the queue of hits ignore every change meanwhile. */
#ifndef SWARF_SIM_AHEAD_REHEARSAL_H
#define SWARF_SIM_AHEAD_REHEARSAL_H

#include <swarf/fighter.h>

/* A run has one. It is no part of its state. */
typedef struct sw_rehearsal {
    /* What the ticks have told of the game. */
    sw_battle *battle;                   /* that was last opened or ticked, or NULL */
    sw_fighter *obeying[SW_MAX_PLAYERS]; /* that obeyed a command in the latest tick, or NULL */
    sw_fighter *bodies[SW_MAX_PLAYERS];  /* that rehearsals have last moved, or NULL */

    bool on;
    int player;
    int ticks;          /* that have been rehearsed */
    sw_fighter *body;   /* the player's, or NULL */
    sw_command *aiming; /* that is to be told at whom it fires, or NULL */

    uint8_t *copies; /* each is followed by where it came from */
    size_t used, capacity;
} sw_rehearsal;

void sw_rehearsal_begin(sw_sim *sim, int player);

/* Steers the player by one more command, and returns the events of that. */
sw_events sw_rehearsal_step(sw_sim *sim, const sw_command *command);

/* Leaves the run exactly as it was at the beginning. */
void sw_rehearsal_end(sw_sim *sim);

/* Has some bytes put back at the end as they are now. */
void sw_rehearsal_keep(sw_sim *sim, void *place, size_t size);

/* Notes a battle that has been opened. It is forgotten when its arena ends. */
void sw_rehearsal_watch(sw_battle *battle, sw_arena *arena);

/* ---- The part of each system in it ---- */

sw_rehearsal *sw_sim_rehearsal(const sw_sim *sim);
void sw_sim_keep(sw_sim *sim);
/* Takes in a command as a tick would. Returns false if hit-stop holds the rules. */
bool sw_sim_take_command(sw_sim *sim, int player, const sw_command *command);
/* Returns the events since the last tick began, with those of a rehearsal at the end. */
sw_events sw_sim_events(const sw_sim *sim);
/* Asks the mode's bot, with a memory and random numbers that are no part of the run. */
sw_command sw_sim_ask_bot(sw_sim *sim, int player, void *memory, sw_random *random);

/* From this until the end, the world is rehearsing. */
void sw_world_keep(sw_world *world, sw_sim *sim);
/* NULL is not. */
bool sw_world_is_rehearsing(const sw_world *world);

void sw_abilities_keep(sw_abilities *abilities);
/* Runs the cooldowns for a tick, and flies what the player and the enemies of their team have cast.
 */
void sw_abilities_rehearse(sw_abilities *abilities, sw_entity player, uint32_t team);

#endif
