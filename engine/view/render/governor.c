#include "view/render/governor.h"

#include <swarf/math.h>

/* Frames are counted, not averaged, so that one hitch changes nothing. */
enum {
    FRAMES_TO_DECIDE = 30,
    MAJORITY = 25,
};

static const float scales[SW_GOVERNOR_STEPS] = {1, 2.0f / 3, 0.5f};
/* These are further apart than the costs of two neighbouring scales, so it does not swing. */
static const float SLOW_SECONDS = 1.0f / 25;
static const float FAST_SECONDS = 1.0f / 45;

void sw_governor_note(sw_governor *governor, float seconds)
{
    if (seconds <= 0) {
        return;
    }
    governor->slow += seconds > SLOW_SECONDS;
    governor->fast += seconds < FAST_SECONDS;
    if (++governor->frames == FRAMES_TO_DECIDE) {
        int step = governor->step + (governor->slow >= MAJORITY) - (governor->fast >= MAJORITY);
        *governor = (sw_governor){sw_int_clamp(step, 0, SW_COUNT(scales) - 1)};
    }
}

float sw_governor_scale(const sw_governor *governor)
{
    return scales[governor->step];
}
