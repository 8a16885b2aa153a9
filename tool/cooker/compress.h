/* Writes a model as asset/model/packed.h describes. */
#ifndef TOOL_COMPRESS_H
#define TOOL_COMPRESS_H

#include "import/source.h"

/* Returns the cooked file. The model's normals and texture coordinates are rounded on the way;
 * all that rules may read, and every pixel, stays as it is. */
sw_bytes compress_model(source *from, sw_model *model);

#endif
