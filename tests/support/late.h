/* A run in which every Command is played some ticks after it was made, as online. */
#ifndef TESTS_LATE_H
#define TESTS_LATE_H

#include "support/test.h"

#include "sim/ahead/prediction.h"

typedef struct late_player {
    sw_prediction *prediction;
    sw_command waiting[SW_MOST_AHEAD + 1];
    sw_command played; /* last */
    sw_unconfirmed unconfirmed;
} late_player;

typedef struct late_run {
    sw_sim *sim;
    int delay; /* ticks */
    float
        losses; /* the share of ticks in which a Command comes too late, and the last is repeated */
    sw_random random;
    late_player players[SW_MAX_PLAYERS];
    sw_command commands[SW_MAX_PLAYERS]; /* of the latest tick */
    sw_snapshot *screen;                 /* the first player's, unless NULL */
    sw_event events[2 * SW_MAX_EVENTS];  /* that the first player was given in the latest tick */
    int event_count;
} late_run;

late_run *late_start(sw_sim *sim, int delay);

/* Has each player make a Command, plays a tick and shows it. The first player's is `command`, or
 * for NULL the bot's, as the others' are. */
void late_tick(late_run *run, const sw_command *command);

/* Returns how many events of a name the first player was given in the latest tick. */
int late_given(const late_run *run, const char *name);

/* Fails unless two runs agree in all that is saved, even what is not hashed. */
void late_assert_same(const sw_sim *sim, const sw_sim *other);

#endif
