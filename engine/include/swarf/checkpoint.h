/* Where a player comes back to: the last of the level's entities of the type `checkpoint` that they
 * stood near, or else their start. */
#ifndef SWARF_CHECKPOINT_H
#define SWARF_CHECKPOINT_H

#include <swarf/party.h>

SW_BEGIN

/* One for each player, zero at first. */
typedef struct sw_checkpoint {
    bool reached; /* or else it is the start */
    sw_vec3 place;
    float yaw;
    float down; /* seconds since the whole party fell */
} sw_checkpoint;

/* Call it in each tick for a fighter that has joined the party. It emits "checkpoint" at a new one.
 * One who drops out of the level is brought back and takes `fall_damage`. Soon after the whole
 * party is down, each is brought back with full health. Both emit "respawn". */
void sw_checkpoint_tick(sw_checkpoint *checkpoint, sw_fighter *fighter, float fall_damage);

SW_END

#endif
