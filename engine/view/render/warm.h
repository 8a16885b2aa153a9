/* Drivers compile a program at its first draw, which must not come in mid-fight. */
#ifndef SWARF_VIEW_RENDER_WARM_H
#define SWARF_VIEW_RENDER_WARM_H

#include "view/render/renderer.h"

/* Draws once in every way that the preloaded models, the crowds and the gathered world may come to
 * be drawn, unless that has been done for this preset. It spoils the present pass, which is `pass`.
 */
void sw_warm_up(sw_renderer *renderer, const sw_eye *eye, const sw_gfx_pass *pass);

#endif
