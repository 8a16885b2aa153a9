/* Crowds: near members as instances of a model, at the detail that their distance needs, and the
 * rest as impostors. A crowd takes a few draw calls, whatever its size. */
#ifndef SWARF_VIEW_RENDER_CROWD_H
#define SWARF_VIEW_RENDER_CROWD_H

#include "view/render/renderer.h"

typedef struct sw_crowds sw_crowds;

/* Makes room for the largest crowds. */
sw_crowds *sw_crowds_create(sw_arena *arena);

/* Adds batches for the snapshot's near members to the queue, and lists the far ones. A crowd that
 * is new is baked first, in passes of its own. */
void sw_crowds_gather(sw_renderer *renderer, const sw_eye *eye);

/* Draws the far members into the present pass. */
void sw_crowds_draw_impostors(sw_renderer *renderer);

#endif
