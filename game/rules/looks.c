#include "rules/looks.h"

#include <swarf/party.h>

#define WOUNDED 0.4f /* the share of health from which the colour goes */
#define MOST_DRAINED 0.85f

void arrival_show(uint32_t actor, arrival how, sw_snapshot *out)
{
    const sw_actor *found = how.share < 1 ? sw_snapshot_actor(out, actor) : NULL;
    if (!found) {
        return;
    }
    const sw_actor_value values[] = {
        {SW_VALUE_PARAMETER, "amount", {1 - how.share}},
        {SW_VALUE_PARAMETER, "height", {how.height}},
        {SW_VALUE_PARAMETER, "edge", {how.edge.r, how.edge.g, how.edge.b, 1}},
    };
    out->actors[found - out->actors].material = "dissolve";
    for (int i = 0; i < SW_COUNT(values); i++) {
        sw_snapshot_add_value(out, actor, &values[i]);
    }
}

void wounds_show(float health, sw_snapshot *out)
{
    if (health < WOUNDED && !sw_party_shares(out)) {
        sw_snapshot_add_screen_effect(out, "wounded", MOST_DRAINED * sqrtf(1 - health / WOUNDED));
    }
}
