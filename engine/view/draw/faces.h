/* The fonts of a program, and how text becomes a row of their glyphs. */
#ifndef SWARF_VIEW_DRAW_FACES_H
#define SWARF_VIEW_DRAW_FACES_H

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb.h>

#include <swarf/content.h>

enum {
    SW_MAX_FACES = 64
};

typedef struct sw_face {
    const char *name; /* in the content */
    bool bold, tried;
    FT_Face outlines; /* NULL until it is needed, or if it is faulty */
    hb_font_t *shaper;
} sw_face;

struct sw_faces {
    sw_arena *arena;
    sw_content *content;
    FT_Library library;
    sw_face items[SW_MAX_FACES]; /* regular, bold, and then the fallbacks */
    int count;
    bool waiting; /* set when a letter may be in a font that a browser is still fetching */
};

#endif
