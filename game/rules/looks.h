/* Looks that the snapshots of several modes share. */
#ifndef RULES_LOOKS_H
#define RULES_LOOKS_H

#include <swarf/snapshot.h>

typedef struct arrival {
    float share; /* of it that has passed; from 1 on, the robot is whole */
    float height;
    sw_color edge;
} arrival;

/* Builds an actor that is already in the snapshot up from the ground, behind a glowing edge. */
void arrival_show(uint32_t actor, arrival how, sw_snapshot *out);

/* Drains the picture's colour as the player's share of health runs out, on a screen of their own.
 */
void wounds_show(float health, sw_snapshot *out);

#endif
