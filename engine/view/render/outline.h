/* Outlines and silhouettes, by the stencil. */
#ifndef SWARF_VIEW_RENDER_OUTLINE_H
#define SWARF_VIEW_RENDER_OUTLINE_H

#include "view/render/renderer.h"

/* Fills in the hidden parts of actors. Call it while the depth holds nothing but scenery, so that
 * an actor is not taken to be hidden by itself. */
void sw_outlines_draw_silhouettes(sw_renderer *renderer, const sw_eye *eye);

/* Draws a line of even width around each outlined actor. */
void sw_outlines_draw(sw_renderer *renderer, const sw_eye *eye);

/* Draws a batch once in each way that outlines and silhouettes take. */
void sw_outlines_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch);

#endif
