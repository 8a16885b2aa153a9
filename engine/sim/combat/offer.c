#include <swarf/item.h>

#include "sim/world/visit.h"

/* A choice made sooner is a click that was meant for the last enemy. */
#define SHORTEST_WAIT 0.35f
#define LONGEST_WAIT 45.0f

SW_DESCRIBE_ENGINE(sw_offer, NULL, SW_COUNTED(SW_REF(picks, sw_item), count), count, open, waited);

sw_offer sw_offer_draw(sw_random *random, const sw_item **candidates, int count)
{
    sw_offer drawn = {.open = count > 0};
    while (drawn.count < SW_OFFER_COUNT && count > 0) {
        int pick = sw_random_index(random, count);
        drawn.picks[drawn.count++] = candidates[pick];
        candidates[pick] = candidates[--count];
    }
    return drawn;
}

const sw_item *sw_offer_tick(sw_offer *offer, int choice)
{
    if (!offer->open) {
        return NULL;
    }
    offer->waited += SW_TICK;
    choice = offer->waited > LONGEST_WAIT ? 1 : choice;
    if (offer->waited <= SHORTEST_WAIT || choice < 1 || choice > offer->count) {
        return NULL;
    }
    offer->open = false;
    return offer->picks[choice - 1];
}

/* The cards stay after the choice, while the HUD fades them out. */
void sw_offer_snapshot(const sw_offer *offer, const sw_battle *battle, sw_entity chooser,
                       sw_snapshot *out)
{
    static const char *const gauges[SW_OFFER_COUNT][4] = {
        {"choice1_title", "choice1_text", "choice1_icon", "choice1_level"},
        {"choice2_title", "choice2_text", "choice2_icon", "choice2_level"},
        {"choice3_title", "choice3_text", "choice3_icon", "choice3_level"},
    };
    out->focus.choosing = offer->open;
    sw_snapshot_add_gauge(out, "choosing", offer->open, 0);
    if (offer->open) {
        sw_snapshot_add_gauge(out, "choice_time", ceilf(LONGEST_WAIT - offer->waited),
                              LONGEST_WAIT);
    }
    for (int i = 0; i < offer->count; i++) {
        const sw_item *item = offer->picks[i];
        sw_snapshot_add_text(out, gauges[i][0], item->title);
        sw_snapshot_add_text(out, gauges[i][1], item->text);
        sw_snapshot_add_text(out, gauges[i][2], item->icon);
        sw_snapshot_add_gauge(out, gauges[i][3], sw_items_count(battle, chooser, item) + 1,
                              item->most);
    }
}
