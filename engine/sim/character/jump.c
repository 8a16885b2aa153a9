#include <swarf/motor.h>

#include "sim/world/visit.h"

/* A tenth of a second, after the tick in which it begins. */
enum {
    GRACE_TICKS = 7
};

SW_DESCRIBE_ENGINE(sw_jump_timing, NULL, SW_WITHIN(coyote, 0, GRACE_TICKS),
                   SW_WITHIN(buffer, 0, GRACE_TICKS));

bool sw_jump_tick(sw_jump_timing *timing, bool pressed, bool grounded)
{
    timing->coyote = grounded ? GRACE_TICKS : timing->coyote - (timing->coyote > 0);
    timing->buffer = pressed ? GRACE_TICKS : timing->buffer - (timing->buffer > 0);
    if (timing->coyote == 0 || timing->buffer == 0) {
        return false;
    }
    *timing = (sw_jump_timing){0};
    return true;
}
