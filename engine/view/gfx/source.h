/* A shader's text with its includes spliced in, and where each line came from. */
#ifndef SWARF_VIEW_GFX_SOURCE_H
#define SWARF_VIEW_GFX_SOURCE_H

#include <swarf/gfx.h>

typedef struct sw_source_line {
    const char *text;
    const char *file; /* NULL for a define */
    int number;       /* zero in a generated file */
} sw_source_line;

typedef struct sw_source {
    sw_source_line *lines;
    int count, capacity;
} sw_source;

/* Reads a content file and whatever it includes, each file once, after a line for each define. The
 * define PRELUDE names a file to read before it. The result lies in the device's scratch arena. */
bool sw_source_read(sw_gfx *gfx, const char *file, const char *defines, sw_source *source,
                    sw_error *error);

/* Makes or replaces a file that only shaders can read. Its faults are blamed on `label`. */
void sw_gfx_generate(sw_gfx *gfx, const char *file, const char *label, const char *text);

/* Returns all that the driver is given for one stage, "VERTEX" or "FRAGMENT". */
const char *sw_source_text(sw_arena *arena, const sw_source *source, const char *stage);

/* Adds a driver's log about such a text to `error`, with its places as files and lines. */
void sw_source_explain(const sw_source *source, char *log, sw_error *error);

/* Compiles a shader only to see whether that works. */
bool sw_gfx_shader_check(sw_gfx *gfx, const char *file, const char *defines, sw_error *error);

/* Returns whether a shader draws: it may have a problem, and still its last good program. */
bool sw_gfx_shader_draws(const sw_gfx_shader *shader);

/* Returns whether a shader's result depends on a uniform or a sampler. */
bool sw_gfx_shader_reads(const sw_gfx_shader *shader, const char *name);

#endif
