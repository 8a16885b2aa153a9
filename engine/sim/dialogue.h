/* What the content check asks of dialogue. */
#ifndef SIM_DIALOGUE_H
#define SIM_DIALOGUE_H

#include <swarf/dialogue.h>

/* Checks a script without running anything. */
bool sw_dialogue_check(sw_content *content, const char *script, sw_error *error);

#endif
