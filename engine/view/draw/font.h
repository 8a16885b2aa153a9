/* Letters rendered by FreeType at the very size that they are shown at, kept in one atlas. */
#ifndef SWARF_VIEW_DRAW_FONT_H
#define SWARF_VIEW_DRAW_FONT_H

#include "view/draw/batch.h"

enum {
    SW_MAX_TEXT_SIZE = 400, /* pixels an em */
    SW_GLYPH_DISC = 1       /* not a letter: a disc `size` pixels across, to make key caps from */
};

typedef struct sw_glyph_key {
    uint32_t code;
    uint16_t size;
    uint8_t outline; /* quarters of a pixel to grow it by */
    bool bold;
} sw_glyph_key;

typedef struct sw_glyph {
    sw_rect rect; /* from the pen's place on the baseline */
    sw_rect uv;
    float advance;
} sw_glyph;

/* Loads the regular and the bold face. */
sw_fonts *sw_fonts_create(sw_draw *draw, sw_error *error);

/* Adds the problems of both faces to `error`. Needs no device. */
bool sw_fonts_check(struct sw_content *content, sw_error *error);

/* Returns a glyph. This may empty the atlas, so add its quad before asking for another. */
sw_glyph sw_fonts_glyph(sw_fonts *fonts, sw_glyph_key key);

/* Returns the atlas. */
const sw_gfx_texture *sw_fonts_atlas(const sw_fonts *fonts);

#endif
