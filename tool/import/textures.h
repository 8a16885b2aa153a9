/* A source's images. One that is missing or damaged warns and becomes a placeholder. */
#ifndef TOOL_IMPORT_TEXTURES_H
#define TOOL_IMPORT_TEXTURES_H

#include "import/source.h"

typedef struct texture_request {
    const char *name; /* with no `bytes`, the file to find */
    sw_bytes bytes;   /* an embedded file */
    bool nearest, clamp;
} texture_request;

/* Returns the index of a texture, adding it unless it is there already. */
int textures_add(source *from, const texture_request *request);

/* Returns the compressed file that a texture's pixels are from, or no bytes. */
sw_bytes textures_file(const source *from, const sw_model_texture *texture);

/* Reports the textures that are smaller than their files. Call it when all have been added. */
void textures_tell_of_cuts(const source *from);

/* Returns the mean of each channel of an image from 0 to 1, or warns and returns all ones. */
sw_vec4 textures_mean(source *from, const texture_request *request);

/* Returns whether any of an image's pixels are more clear than solid. */
bool textures_has_holes(const sw_image *image);

#endif
