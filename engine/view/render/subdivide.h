/* Splits scenery's long edges. The cheap surface path works out lamps and fog at the vertices,
 * because one lamp for each pixel costs a CPU rasteriser as much as 40,000 more triangles. */
#ifndef SWARF_VIEW_RENDER_SUBDIVIDE_H
#define SWARF_VIEW_RENDER_SUBDIVIDE_H

#include <swarf/model.h>

/* Returns a model that looks the same, with short edges where its entities are, or everywhere if
 * it has none. It shares all else with `model`, and is `model` if no edge needs splitting. */
const sw_model *sw_subdivide(sw_arena *arena, const sw_model *model);

#endif
