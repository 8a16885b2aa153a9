/* Taking a run over to changed content or rules, as a running game does. */
#ifndef TESTS_EDITIONS_H
#define TESTS_EDITIONS_H

#include "sim/world/merge.h"

typedef struct edition {
    sw_sim *sim;
    sw_content *content;
    sw_edition made;
} edition;

edition edition_start(const sw_mode *mode, sw_content *content, sw_setup setup);

/* Returns a run of `mode` on the content as it is now, at the moment that `from` is at. */
edition edition_follow(edition from, const sw_mode *mode);

#endif
