/* What sprites, meters and text share: quads that wait to be drawn together. */
#ifndef SWARF_VIEW_DRAW_BATCH_H
#define SWARF_VIEW_DRAW_BATCH_H

#include "view/draw/draw.h"

#include <swarf/gfx.h>
#include <swarf/names.h>

typedef struct sw_fonts sw_fonts;
typedef struct sw_shaper sw_shaper;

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
    sw_shaper *shaper;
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
    SW_DISC_FACE = 255      /* no font: a disc `size` pixels across, to make key caps from */
};

/* The ems that glyph 0 takes, which is a box. */
#define SW_BOX_ADVANCE 0.7f

typedef struct sw_glyph_key {
    uint8_t face;
    uint16_t glyph, size;
    uint8_t outline; /* quarters of a pixel to grow it by */
} sw_glyph_key;

typedef struct sw_glyph {
    sw_rect rect; /* from the pen's place on the baseline */
    sw_rect uv;
} sw_glyph;

/* Makes the atlas. */
sw_fonts *sw_fonts_create(sw_draw *draw, sw_faces *faces);

/* Returns a glyph. This may empty the atlas, so add its quad before asking for another. */
sw_glyph sw_fonts_glyph(sw_fonts *fonts, sw_glyph_key key);

/* ---- shape.c ---- */

/* A glyph. Or, where `letter` is one, a line's end or the start or the end of a cap. */
typedef struct sw_piece {
    uint32_t letter; /* the first of those that it stands for */
    uint16_t glyph;
    uint8_t face;
    bool backwards;      /* its script runs from right to left */
    bool joined;         /* it stands for the same letters as the one before */
    float advance, x, y; /* ems */
} sw_piece;

typedef struct sw_pieces {
    const sw_piece *items;
    int count;
} sw_pieces;

sw_shaper *sw_shaper_create(sw_arena *arena, sw_faces *faces);

/* Returns a text's glyphs in the order of reading, until the next call. Letters that are to be
 * `spaced` out form no ligatures. */
sw_pieces sw_shape(sw_shaper *shaper, const char *text, bool bold, bool spaced);

/* ---- breaks.c ---- */

/* Returns whether a line may end between two letters, neither of which is a space. */
bool sw_may_break(uint32_t before, uint32_t after);

#endif
