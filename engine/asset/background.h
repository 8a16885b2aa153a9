/* Work that must not hold up a frame, such as looking for changed files. */
#ifndef ASSET_BACKGROUND_H
#define ASSET_BACKGROUND_H

#include <swarf/arena.h>

SW_BEGIN

/* Has a thread call `work` after each `seconds`, until `arena` ends, which waits for a call that is
 * under way. Returns false if there is no thread to be had. */
bool sw_background_repeat(sw_arena *arena, float seconds, void (*work)(void *context),
                          void *context);

SW_END

#endif
