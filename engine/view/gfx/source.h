/* A shader's text with its includes spliced in, and where each line came from. */
#ifndef SWARF_VIEW_GFX_SOURCE_H
#define SWARF_VIEW_GFX_SOURCE_H

#include <swarf/gfx.h>

typedef struct sw_source_line {
    const char *text;
    const char *file; /* NULL for a define */
    int number;
} sw_source_line;

typedef struct sw_source {
    sw_source_line *lines;
    int count, capacity;
} sw_source;

/* Reads a content file and whatever it includes, each file once, after a line for each define. */
bool sw_source_read(sw_arena *arena, struct sw_content *content, const char *file,
                    const char *defines, sw_source *source, sw_error *error);

/* Returns all that the driver is given for one stage, "VERTEX" or "FRAGMENT". */
const char *sw_source_text(sw_arena *arena, const sw_source *source, const char *stage);

/* Adds a driver's log about such a text to `error`, with its places as files and lines. */
void sw_source_explain(const sw_source *source, char *log, sw_error *error);

/* Compiles a shader only to see whether that works. */
bool sw_gfx_shader_check(sw_gfx *gfx, const char *file, const char *defines, sw_error *error);

#endif
