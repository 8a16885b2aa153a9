/* A member's time. It beats sixty times a second; at each beat the member makes the Command for one
 * tick, and shows one more of those that the room has ordered.
 *
 * The beats are steered so that Commands reach the room just before their ticks. The frames in hand
 * grow by one whenever a tick is missing at its beat, and are played off when they were not needed.
 */
#ifndef SWARF_NET_PACE_H
#define SWARF_NET_PACE_H

#include <swarf/command.h>

enum {
    SW_PACE_LEAD = SW_TICK_RATE, /* ticks by which a Command may be ahead of the room */
    SW_PACE_BEHIND = 20,         /* more frames in hand than this are caught up with at once, ... */
    SW_PACE_IN_HAND = 2,         /* ... down to this, with which a run also begins */
    SW_PACE_SAMPLES = 192
};

/* All zero to begin. Times are in ticks. */
typedef struct sw_pace {
    bool going;
    double now, shift; /* their sum is the tick whose Command is due */
    int64_t beat;      /* the next */

    double needs[SW_PACE_SAMPLES]; /* shifts with which Commands would have been just in time */
    int need_count;
    double target, least_need;

    int watched, least_in_hand; /* beats, and frames in all that time */
    int surplus;                /* frames to play off */
    int wary;                   /* beats for which one frame more is kept */
    int64_t late_ticks;
} sw_pace;

/* Moves on to `seconds`, given the next tick that the room is known to order. Returns how many
 * beats are due, the first being `beat`, which the caller counts up. */
int sw_pace_advance(sw_pace *pace, double seconds, uint32_t room_tick);

/* Takes in that a Command that was made with this shift came `margin` ticks early. */
void sw_pace_steer(sw_pace *pace, double shift, double margin);

/* Returns how many ticks to play at a beat, with so many frames in hand: 0, 1 or 2. */
int sw_pace_ticks(sw_pace *pace, int in_hand);

/* Takes in how many frames are left after a number of beats. */
void sw_pace_settle(sw_pace *pace, int beats, int in_hand);

/* Returns how much of the time to the next beat has passed, from 0 to 1. */
float sw_pace_fraction(const sw_pace *pace);

#endif
