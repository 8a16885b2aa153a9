/* Landmarks: far-flung places whose walking distance from every vertex is known. They tell a
 * search which ways only look short. Closing a gate makes no walk shorter, so they stay valid. */
#include "sim/nav/search.h"

enum {
    LEAST_POLYGONS = 32, /* of an island that gets landmarks */
    STEPS_AN_EDGE = 256, /* for all of them together */
    MOST_STEPS = 12000000
};

typedef struct island {
    int *fans;
    int count;
    double *clearances; /* how far each is from the nearest landmark so far */
} island;

/* Puts each landmark as far as can be from those before it. */
static bool survey(const sw_nav *nav, const island *area, sw_nav_bearings *bearings, int64_t *steps)
{
    int landmark = 0;
    sw_plan any = sw_nav_fan_spot(nav, area->fans[0]).at;
    for (int i = 0; i < area->count; i++) {
        area->clearances[i] = INFINITY;
        if (sw_plan_distance(sw_nav_fan_spot(nav, area->fans[i]).at, any) >
            sw_plan_distance(sw_nav_fan_spot(nav, area->fans[landmark]).at, any)) {
            landmark = i;
        }
    }
    for (int slot = 0; slot < SW_NAV_LANDMARKS; slot++) {
        if (!sw_nav_search_all(nav, sw_nav_fan_spot(nav, area->fans[landmark]), steps)) {
            return false;
        }
        bool complete = true;
        for (int i = 0; i < area->count; i++) {
            complete &= isfinite(sw_nav_search_distance(nav, area->fans[i])) != 0;
        }
        landmark = 0;
        for (int i = 0; i < area->count; i++) {
            double distance = sw_nav_search_distance(nav, area->fans[i]);
            /* A slot that is zero throughout an island says nothing, which is always safe. */
            bearings[area->fans[i]].distances[slot] = complete ? (float)distance : 0;
            area->clearances[i] = sw_nav_min(area->clearances[i], distance);
            landmark = area->clearances[i] > area->clearances[landmark] ? i : landmark;
        }
    }
    return true;
}

sw_nav_bearings *sw_nav_take_bearings(const sw_nav *nav, sw_arena *arena)
{
    if (nav->polygon_count < LEAST_POLYGONS) {
        return NULL;
    }
    sw_nav_bearings *bearings = SW_ARRAY(arena, sw_nav_bearings, nav->fan_count);
    sw_arena *scratch = sw_arena_create(NULL);
    int *sizes = SW_ARRAY(scratch, int, nav->polygon_count);
    for (int i = 0; i < nav->polygon_count; i++) {
        sizes[nav->polygons[i].island]++;
    }
    /* Each island's fans as a list: these hold one more than the index, and zero ends it. */
    int *heads = SW_ARRAY(scratch, int, nav->polygon_count);
    int *chain = SW_ARRAY(scratch, int, nav->fan_count);
    for (int i = 0; i < nav->fan_count; i++) {
        int *head = &heads[nav->polygons[sw_nav_fan_spot(nav, i).polygon].island];
        chain[i] = *head;
        *head = i + 1;
    }
    island area = {.fans = SW_ARRAY(scratch, int, nav->fan_count),
                   .clearances = SW_ARRAY(scratch, double, nav->fan_count)};
    int64_t steps = (int64_t)sw_nav_min((double)STEPS_AN_EDGE * nav->edge_count, MOST_STEPS);
    for (int i = 0; i < nav->polygon_count; i++) {
        area.count = 0;
        for (int at = heads[i]; at; at = chain[at - 1]) {
            area.fans[area.count++] = at - 1;
        }
        if (sizes[i] >= LEAST_POLYGONS && !survey(nav, &area, bearings, &steps)) {
            break;
        }
    }
    sw_arena_destroy(scratch);
    return bearings;
}
