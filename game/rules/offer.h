/* A choice of one thing in three, for which a game waits. The theme's `choices` template shows it.
 */
#ifndef RULES_OFFER_H
#define RULES_OFFER_H

#include <swarf/hash.h>
#include <swarf/random.h>
#include <swarf/snapshot.h>

enum {
    OFFER_COUNT = 3
};

typedef struct offer {
    int picks[OFFER_COUNT]; /* the mode's own numbers */
    int count;
    bool open;
    float waited;
} offer;

typedef struct offer_card {
    const char *title, *text, *icon;
    int level, most; /* that taking it would reach; zero for what has no levels */
} offer_card;

/* Draws from `candidates`, which it reorders. With none, the offer is not open. */
offer offer_draw(sw_random *random, int *candidates, int count);

/* Waits for a tick. Returns the pick that a command's `choice` takes, or the first after a long
 * wait, or else -1. */
int offer_tick(offer *self, int choice);

/* `cards` has one for each pick. They stay after the choice, while the HUD fades them out. */
void offer_snapshot(const offer *self, const offer_card *cards, sw_snapshot *out);

void offer_hash(const offer *self, sw_hash *hash);

#endif
