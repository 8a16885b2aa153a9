/* One copy of a model as the vertex shader reads it, and the joint palettes that it refers to. */
#ifndef SWARF_VIEW_RENDER_INSTANCE_H
#define SWARF_VIEW_RENDER_INSTANCE_H

#include <swarf/math.h>

enum {
    SW_PALETTE_ROW = 256 /* joints in a row of a palette texture */
};

/* The top three rows of a matrix: three texels of a palette texture. */
typedef struct sw_rows {
    sw_vec4 row[3];
} sw_rows;

/* The layout matches vertex.glsl. */
typedef struct sw_instance {
    sw_rows place;
    sw_vec4 tint;
    sw_vec4 glow;  /* w: opacity */
    sw_vec4 floor; /* baked light; w: the sun's share */
    float palette, fading_palette, fading_share;
    float actor; /* 1, or 0 for scenery */
} sw_instance;

/* Returns a matrix's top three rows. */
static inline sw_rows sw_rows_of(sw_mat4 matrix)
{
    sw_mat4 turned = glms_mat4_transpose(matrix);
    return (sw_rows){{turned.col[0], turned.col[1], turned.col[2]}};
}

#endif
