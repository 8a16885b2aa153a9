/* What sprites, meters and text share: quads that wait to be drawn together. */
#ifndef SWARF_VIEW_DRAW_BATCH_H
#define SWARF_VIEW_DRAW_BATCH_H

#include "view/draw/draw.h"

#include <swarf/gfx.h>
#include <swarf/names.h>

typedef struct sw_fonts sw_fonts;

typedef struct sw_quad_vertex {
    float x, y, u, v;
    uint8_t color[4];
    float brightening;
} sw_quad_vertex;

typedef struct sw_quad {
    sw_rect rect, uv;
    sw_color color;
    float rotation, brightening;
} sw_quad;

/* How a texture is read. Mipmaps are slow on a CPU rasteriser, so only shrunk pictures get them. */
typedef enum sw_sampling {
    SW_SAMPLE_ENLARGED,
    SW_SAMPLE_SHRUNK,
    SW_SAMPLE_REPEATED,
    SW_SAMPLING_COUNT
} sw_sampling;

struct sw_draw {
    sw_arena *arena;
    sw_gfx *gfx;
    sw_content *content;
    sw_fonts *fonts;
    sw_gfx_texture *atlas; /* of their glyphs */
    sw_names *pictures;
    sw_gfx_shader *plain, *textured, *glyphs;
    sw_gfx_buffer *buffer;
    sw_gfx_geometry *geometry;
    sw_vec2 target;
    sw_rect clip;

    sw_gfx_shader *shader; /* of the waiting quads */
    const sw_gfx_texture *texture;
    sw_quad_vertex *vertices;
    int quad_count;
};

/* Chooses the shader and the texture of the next quads. */
void sw_batch_select(sw_draw *draw, sw_gfx_shader *shader, const sw_gfx_texture *texture);

/* Adds a quad, clipped. */
void sw_batch_add(sw_draw *draw, const sw_quad *quad);

/* Adds a quad that covers nothing. */
void sw_batch_add_empty(sw_draw *draw);

/* Adds a quad as nine, whose border is `slice` of its texture and `border` pixels wide. */
void sw_batch_add_sliced(sw_draw *draw, const sw_quad *quad, float slice, float border);

/* Draws the waiting quads with a call that has its shader, textures and later uniforms set. */
void sw_batch_send(sw_draw *draw, sw_gfx_call *call);

/* Returns the colour, or white if it is all zero. */
sw_color sw_color_or_white(sw_color color);

/* ---- font.c ---- */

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

/* Returns a glyph. This may empty the atlas, so add its quad before asking for another. */
sw_glyph sw_fonts_glyph(sw_fonts *fonts, sw_glyph_key key);

#endif
