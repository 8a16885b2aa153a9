/* The targets that the world is drawn into, and the way from them to the screen. */
#ifndef SWARF_VIEW_RENDER_POST_H
#define SWARF_VIEW_RENDER_POST_H

#include "view/render/renderer.h"

typedef struct sw_post sw_post;

/* Makes no targets yet. */
sw_post *sw_post_create(sw_arena *arena);

/* Returns where to draw the world that is to end up in `output`: a target with depth and stencil,
 * or some or all of the window itself. */
sw_gfx_pass sw_post_begin(sw_renderer *renderer, sw_gfx_target *output);

/* Resolves, blooms, tones and stretches the world into `output`, and leaves that as the pass. */
void sw_post_finish(sw_renderer *renderer, sw_gfx_target *output);

#endif
