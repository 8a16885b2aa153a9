#include "net/pace.h"

enum {
    MOST_BEATS =
        SW_TICK_RATE / 2, /* after a longer stall the beats that were missed are left out */
    FIRST_LEAD = 3,       /* until the room has said how early Commands come */
    JUMP = 12,            /* a clock that is further out is set, not steered */
    SAMPLES_AN_OUTLIER = 64,
    WATCHED_BEATS = 3 * SW_TICK_RATE,
    WARY_BEATS = 30 * SW_TICK_RATE
};

#define SAFETY 0.25        /* ticks */
#define STEERING 0.05      /* of the error, each tick */
#define MOST_STEERING 0.06 /* of the speed */

/* Whole ticks leave the beats as regular as they were. */
static void jump(sw_pace *pace, double ticks)
{
    pace->shift += round(ticks);
    pace->beat += (int64_t)round(ticks);
}

static void set_afresh(sw_pace *pace, double tick)
{
    jump(pace, tick - floor(pace->now + pace->shift));
    pace->need_count = 0;
    pace->target = pace->shift;
}

int sw_pace_advance(sw_pace *pace, double seconds, uint32_t room_tick)
{
    double passed = seconds * SW_TICK_RATE - pace->now;
    pace->now = seconds * SW_TICK_RATE;
    if (!pace->going) {
        pace->going = true;
        pace->target = pace->shift = -pace->now;
    } else {
        double speed =
            fmax(-MOST_STEERING, fmin((pace->target - pace->shift) * STEERING, MOST_STEERING));
        pace->shift += speed * fmin(passed, 1 / STEERING);
    }
    double tick = floor(pace->now + pace->shift);
    if (tick + JUMP < room_tick || (pace->need_count == 0 && tick < room_tick)) {
        set_afresh(pace, room_tick + FIRST_LEAD);
    } else if (tick > room_tick + SW_PACE_LEAD) {
        set_afresh(pace, room_tick + SW_PACE_LEAD);
    }
    int64_t due = (int64_t)floor(pace->now + pace->shift) + 1 - pace->beat;
    if (due > MOST_BEATS) {
        pace->beat += due - 1;
        pace->late_ticks += due - 1;
        return 1;
    }
    return (int)due;
}

/* Finds the greatest need but for a few outliers, and the least. */
static void find_target(sw_pace *pace)
{
    int count = sw_int_min(pace->need_count, SW_PACE_SAMPLES);
    int outliers = (count + SAMPLES_AN_OUTLIER - 4) / SAMPLES_AN_OUTLIER;
    double bound = INFINITY;
    pace->least_need = INFINITY;
    for (int round = 0; round <= outliers; round++) {
        double greatest = -INFINITY;
        for (int i = 0; i < count; i++) {
            greatest = pace->needs[i] < bound ? fmax(greatest, pace->needs[i]) : greatest;
            pace->least_need = fmin(pace->least_need, pace->needs[i]);
        }
        bound = fmax(greatest, pace->least_need);
    }
    pace->target = bound + SAFETY;
}

void sw_pace_steer(sw_pace *pace, double shift, double margin)
{
    double need = shift - margin;
    /* No line gets so much quicker. The room has been held up, and goes on from where it was. */
    if (need < pace->least_need - JUMP) {
        pace->need_count = 0;
    }
    pace->needs[pace->need_count++ % SW_PACE_SAMPLES] = need;
    find_target(pace);
    double error = pace->target - pace->shift;
    if (fabs(error) > JUMP || (pace->need_count == 1 && error > 1)) {
        jump(pace, error);
    }
}

int sw_pace_ticks(sw_pace *pace, int in_hand)
{
    if (in_hand == 0) {
        pace->late_ticks++;
        pace->wary = WARY_BEATS;
        pace->surplus = 0;
        return 0;
    }
    if (pace->surplus > 0 && in_hand > 1) {
        pace->surplus--;
        return 2;
    }
    return 1;
}

void sw_pace_settle(sw_pace *pace, int beats, int in_hand)
{
    if (beats == 0 || pace->surplus > 0) {
        return;
    }
    pace->least_in_hand = pace->watched ? sw_int_min(pace->least_in_hand, in_hand) : in_hand;
    pace->watched += beats;
    pace->wary = sw_int_max(pace->wary - beats, 0);
    if (pace->watched >= WATCHED_BEATS) {
        pace->surplus = sw_int_clamp(pace->least_in_hand - (pace->wary > 0), 0, SW_PACE_BEHIND);
        pace->watched = 0;
    }
}

float sw_pace_fraction(const sw_pace *pace)
{
    return pace->going ? glm_clamp_zo((float)(pace->now + pace->shift + 1 - (double)pace->beat))
                       : 1;
}
