/* Jumping that forgives: a press just before landing or just after leaving an edge still counts. */
#ifndef RULES_JUMP_H
#define RULES_JUMP_H

#include <stdbool.h>

typedef struct jump_timing {
    int coyote; /* ticks for which the ground still counts as underfoot */
    int buffer; /* ticks for which a press still counts */
} jump_timing;

/* Call once a tick. Returns whether to jump now. */
bool jump_tick(jump_timing *timing, bool pressed, bool grounded);

#endif
