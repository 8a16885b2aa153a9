/* Statuses: what lingers after a hit of a certain kind, such as a web or a poison. */
#ifndef RULES_STATUS_H
#define RULES_STATUS_H

#include <swarf/json.h>
#include <swarf/sim.h>

enum {
    MOST_STATUSES = 8
};

typedef struct status_kind {
    const char *name;  /* also its gauge, and the event when it begins */
    const char *cause; /* the kind of hit that gives it */
    float seconds;
    float speed;  /* multiplies the bearer's */
    float damage; /* a second */
    const char *effect;
    sw_color glow;
} status_kind;

typedef SW_LIST_OF(status_kind) status_kinds;

/* For a table of at most MOST_STATUSES in a mode's rules file. */
extern const sw_schema status_kind_schema;

/* The ticks left of each kind, in the table's order. */
typedef struct statuses {
    int ticks[MOST_STATUSES];
} statuses;

/* Starts or renews what a hit of this kind causes. Returns the status if it is new, or NULL. */
const status_kind *statuses_apply(statuses *self, const status_kinds *kinds, const char *cause);

/* Runs them for a tick and returns the damage that they do. */
float statuses_tick(statuses *self, const status_kinds *kinds);

/* Returns what they multiply speed by. */
float statuses_speed(const statuses *self, const status_kinds *kinds);

/* Returns whether the status with this name is in force. */
bool statuses_have(const statuses *self, const status_kinds *kinds, const char *name);

/* Returns the glow that they give their bearer. */
sw_color statuses_glow(const statuses *self, const status_kinds *kinds);

/* Adds their effects, carried by the actor `bearer` and with ids from `first_id` on, and a gauge
 * of the seconds left for each. */
void statuses_snapshot(const statuses *self, const status_kinds *kinds, uint32_t bearer,
                       uint32_t first_id, sw_snapshot *out);

#endif
