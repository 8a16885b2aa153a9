/* One player, shown ahead of a run that is late.
 *
 * The Commands that no tick has played yet are rehearsed: the player is steered by them while the
 * rest of the world stands still, the result is looked at, and all of it is undone. */
#ifndef SWARF_SIM_AHEAD_PREDICTION_H
#define SWARF_SIM_AHEAD_PREDICTION_H

#include <swarf/sim.h>

enum {
    SW_MOST_AHEAD = 120 /* Commands; any later ones wait */
};

typedef struct sw_prediction sw_prediction;

/* A player's Commands that no tick has played yet, oldest first. */
typedef struct sw_unconfirmed {
    int player;
    const sw_command *commands;
    int count;
    uint32_t made; /* how many the player has made in all, these included */
} sw_unconfirmed;

/* How far the player's position has had to be corrected, from each showing to the next. Teleports
 * do not count. */
typedef struct sw_corrections {
    uint32_t count;
    float p95, largest; /* metres; the percentile is rounded up to 5 mm */
} sw_corrections;

/* Makes one for a run whose state is described. */
sw_prediction *sw_prediction_create(sw_arena *arena, sw_sim *sim);

/* Returns the player's next Command: `given`, or for NULL the bot's, which sees what a person
 * would. If it fires, it has been told at whom. */
sw_command sw_prediction_command(sw_prediction *self, const sw_unconfirmed *unconfirmed,
                                 const sw_command *given);

/* Call once for each tick of the player's own time. Writes what they see to `out`, unless that is
 * NULL, and returns those of their events that have not been returned before. */
sw_events sw_prediction_show(sw_prediction *self, const sw_unconfirmed *unconfirmed,
                             sw_snapshot *out);

/* Returns the events of a tick that was just played, without those that were shown ahead. They last
 * until the next call of this or of sw_prediction_show. */
sw_events sw_prediction_confirm(sw_prediction *self, sw_events events);

sw_corrections sw_prediction_corrections(const sw_prediction *self);

#endif
