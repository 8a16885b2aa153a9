/* A source's images. One that is missing or damaged warns, and for a colour becomes a placeholder.
 */
#ifndef TOOL_IMPORT_TEXTURES_H
#define TOOL_IMPORT_TEXTURES_H

#include "import/source.h"

/* A picture, and how a material samples it. One with no name stands for none. */
typedef struct texture_request {
    sw_model_texture texture; /* with no pixels and no `bytes`, its name is the file to find */
    sw_bytes bytes;           /* an embedded file */
    sw_model_map map;
    char channel; /* 'r', 'g', 'b' or 'a' where a picture gives one number, if the file says */
} texture_request;

/* Returns the index of a texture, adding it unless it is there already, or -1 if it holds data and
 * cannot be read. */
int textures_add(source *from, const texture_request *request);

/* Returns whether a request has a picture, and warns if its file is missing. */
bool textures_exists(source *from, const texture_request *request);

/* Returns whether a picture of this name has been added. */
bool textures_has(const source *from, const char *name);

/* Returns a picture to make another from, which is empty if it cannot be read. It lasts until
 * `arena` ends or a texture is added. */
sw_image textures_read(source *from, sw_arena *arena, const texture_request *request);

/* Returns the compressed file that a texture's pixels are from, or no bytes. */
sw_bytes textures_file(const source *from, const sw_model_texture *texture);

/* Reports the textures that are smaller than their files. Call it when all have been added. */
void textures_tell_of_cuts(const source *from);

#endif
