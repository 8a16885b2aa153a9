/* Flat drawing over the picture: sprites and text, batched. Places are pixels from the top left.
 *
 * Textures go by content name ("ui/panel"). A missing one is reported once and drawn plain. */
#ifndef SWARF_DRAW_H
#define SWARF_DRAW_H

#include <swarf/arena.h>
#include <swarf/error.h>
#include <swarf/math.h>

SW_BEGIN

typedef struct sw_content sw_content;
typedef struct sw_gfx sw_gfx;
typedef struct sw_draw sw_draw;

/* In text, SW_KEY_CAP "Esc" SW_CAP_END draws a key, and SW_PAD_CAP "A" SW_CAP_END a pad's button.
 */
#define SW_KEY_CAP "\001"
#define SW_PAD_CAP "\002"
#define SW_CAP_END "\003"

enum {
    SW_MAX_METER_LAYERS = 4,
    SW_MAX_METER_MASKS = 2
};

typedef struct sw_rect {
    float x, y, width, height;
} sw_rect;

typedef struct sw_sprite {
    const char *texture; /* NULL for a plain rectangle */
    sw_rect rect;
    sw_color color;    /* multiplies the texture; all zero means white */
    float rotation;    /* clockwise about the centre; a turned sprite is not clipped */
    float slice;       /* nine-slice: the share of the texture, up to 0.5, in each border, ... */
    float border;      /* ... and the pixels that the border covers */
    float brightening; /* 1 turns it white */
} sw_sprite;

typedef struct sw_text {
    const char *text; /* UTF-8; "\n" starts a line */
    sw_vec2 position; /* of the top of the first line, at its left, middle or right by `align` */
    float size;       /* pixels an em; zero means 16 */
    float scale;      /* stretches the letters without rendering them anew; zero means 1 */
    float align;      /* 0 left, 0.5 centre, 1 right */
    float wrap;       /* the longest line in pixels, before `scale`; zero means any */
    float tracking;   /* extra pixels between letters */
    float hidden;     /* the share of the letters, from the end, that is not yet shown */
    bool bold;
    sw_color color; /* all zero means white */
    float outline;  /* pixels */
    float shadow;   /* pixels down */
    sw_color edge;  /* of the outline and the shadow */
} sw_text;

/* The way in which a meter fills. */
typedef enum sw_fill {
    SW_FILL_RIGHT,
    SW_FILL_LEFT,
    SW_FILL_UP,
    SW_FILL_DOWN,
    SW_FILL_RADIAL /* clockwise from the top */
} sw_fill;

/* A texture that repeats across a meter. */
typedef struct sw_meter_layer {
    const char *texture;
    sw_vec2 scale;  /* repeats across the meter; zero means 1 */
    sw_vec2 scroll; /* repeats a second */
} sw_meter_layer;

/* An orb, a bar or a cooldown: scrolling textures multiplied together, cut by masks and a level. */
typedef struct sw_meter {
    sw_rect rect;
    sw_fill fill;
    float level;   /* 0 empty, 1 full */
    float seconds; /* the clock that the layers scroll by */
    sw_color color;
    float gain; /* multiplies the layers' product; zero means 1 */
    sw_meter_layer layers[SW_MAX_METER_LAYERS];
    const char *masks[SW_MAX_METER_MASKS]; /* their alpha, stretched over the meter, cuts it */
    sw_meter_layer wave; /* its alpha shapes the surface: clear at the top, solid at the bottom */
    float wave_height;   /* as a share of the meter */
    sw_color glow;       /* added at the surface, ... */
    float glow_depth;    /* ... and gone this share of the meter below it */
} sw_meter;

/* Starts drawing over the bound target, which is this many pixels large. */
void sw_draw_begin(sw_draw *draw, int width, int height);

/* Sends what is still batched. */
void sw_draw_end(sw_draw *draw);

/* Keeps what follows inside `rect`; an all-zero one means the whole target. */
void sw_draw_clip(sw_draw *draw, sw_rect rect);

/* Draws a sprite. */
void sw_draw_sprite(sw_draw *draw, const sw_sprite *sprite);

/* Draws text. */
void sw_draw_text(sw_draw *draw, const sw_text *text);

/* Draws a meter. Each is a draw call: for plain bars, clip a sprite. */
void sw_draw_meter(sw_draw *draw, const sw_meter *meter);

/* Returns the pixels that text would cover, before its `scale`. Works outside begin and end. */
sw_vec2 sw_draw_measure(sw_draw *draw, const sw_text *text);

SW_END

#endif
