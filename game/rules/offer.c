#include "rules/offer.h"

#include <swarf/sim.h>

/* A choice made sooner is a click that was meant for the last enemy. */
#define SHORTEST_WAIT 0.35f
#define LONGEST_WAIT 45.0f

offer offer_draw(sw_random *random, int *candidates, int count)
{
    offer drawn = {.open = count > 0};
    while (drawn.count < OFFER_COUNT && count > 0) {
        int pick = sw_random_index(random, count);
        drawn.picks[drawn.count++] = candidates[pick];
        candidates[pick] = candidates[--count];
    }
    return drawn;
}

int offer_tick(offer *self, int choice)
{
    self->waited += SW_TICK;
    if (self->waited > LONGEST_WAIT) {
        choice = 1;
    }
    if (self->waited <= SHORTEST_WAIT || choice < 1 || choice > self->count) {
        return -1;
    }
    self->open = false;
    return self->picks[choice - 1];
}

void offer_snapshot(const offer *self, const offer_card *cards, sw_snapshot *out)
{
    static const char *const gauges[OFFER_COUNT][4] = {
        {"choice1_title", "choice1_text", "choice1_icon", "choice1_level"},
        {"choice2_title", "choice2_text", "choice2_icon", "choice2_level"},
        {"choice3_title", "choice3_text", "choice3_icon", "choice3_level"},
    };
    sw_snapshot_add_gauge(out, "choosing", self->open, 0);
    if (self->open) {
        sw_snapshot_add_gauge(out, "choice_time", ceilf(LONGEST_WAIT - self->waited), LONGEST_WAIT);
    }
    for (int i = 0; i < self->count; i++) {
        sw_snapshot_add_text(out, gauges[i][0], cards[i].title);
        sw_snapshot_add_text(out, gauges[i][1], cards[i].text);
        sw_snapshot_add_text(out, gauges[i][2], cards[i].icon);
        sw_snapshot_add_gauge(out, gauges[i][3], cards[i].level, cards[i].most);
    }
}

void offer_hash(const offer *self, sw_hash *hash)
{
    sw_hash_bytes(hash, self->picks, sizeof self->picks);
    SW_HASH(hash, self->count, self->open, self->waited);
}
