/* A canvas as it is written. Whatever a file leaves out is NaN, -1, NULL, zero or false here, so
 * that a template can supply it. docs/ui.md describes every key. */
#ifndef SWARF_VIEW_UI_FORMAT_H
#define SWARF_VIEW_UI_FORMAT_H

#include "view/vfx/effect.h"

#include <swarf/names.h>
#include <swarf/ui.h>

typedef enum sw_layout {
    SW_LAYOUT_FREE,
    SW_LAYOUT_ROW,
    SW_LAYOUT_COLUMN
} sw_layout;

typedef enum sw_stretch {
    SW_STRETCH_X = 1,
    SW_STRETCH_Y = 2
} sw_stretch;

typedef enum sw_entrance {
    SW_ENTER_NONE,
    SW_ENTER_FADE,
    SW_ENTER_POP,
    SW_ENTER_UP,
    SW_ENTER_DOWN,
    SW_ENTER_LEFT,
    SW_ENTER_RIGHT
} sw_entrance;

typedef enum sw_response {
    SW_REACT_POP,
    SW_REACT_FLASH,
    SW_REACT_SHAKE,
    SW_REACT_SHOW
} sw_response;

typedef enum sw_change {
    SW_CHANGE_ANY,
    SW_CHANGE_RISE,
    SW_CHANGE_FALL
} sw_change;

typedef enum sw_popup_space {
    SW_POPUP_SCREEN,
    SW_POPUP_WORLD,
    SW_POPUP_DIRECTION
} sw_popup_space;

typedef struct sw_element_look {
    sw_texts conditions;
    const char *color, *ink, *sprite;
    float opacity, scale, pulse, shake, spin;
    sw_vec2 offset;
} sw_element_look;

typedef struct sw_reaction {
    sw_texts event;
    const char *gauge;
    int change;
    SW_LIST_OF(int) effect;
    float seconds, strength;
} sw_reaction;

typedef struct sw_element_meter {
    const char *gauge;
    int fill;
    bool invert;
    SW_LIST_OF(sw_meter_layer) layers;
    sw_texts masks;
    sw_meter_layer wave;
    float gain, wave_height, glow_depth;
    const char *glow, *overlay, *empty, *trail;
} sw_element_meter;

typedef struct sw_element sw_element;
typedef SW_LIST_OF(sw_element) sw_elements;

struct sw_element {
    const char *name; /* of a template */
    const char *id;
    sw_texts use, with;
    sw_elements children;
    int repeat;
    const char *count;

    int layout, anchor, stretch, align;
    sw_vec2 offset, size, padding;
    float grow, gap;
    bool scroll, bleed;
    const char *crawl;

    const char *sprite, *icon, *color, *ink;
    float slice, opacity, rotation;
    bool points, cover;
    sw_element_meter *meter;

    const char *text, *plural, *reveal;
    float font_size, outline, shadow, tracking, wrap;
    bool bold, upper;

    sw_texts show;
    int enter;
    float delay;
    SW_LIST_OF(sw_element_look) looks;
    sw_element_look *hover, *pressed;
    SW_LIST_OF(sw_reaction) react;

    sw_texts post;
    const char *adjust, *slide;
    int step;
    int field; /* the most bytes that can be typed into it */
    sw_vec2 hit;
    bool pointer_only, focus;
};

typedef struct sw_marker_kind {
    const char *name;
    sw_element *on_screen, *off_screen;
    float range, margin;
    struct sw_node *on_screen_root, *off_screen_root; /* made of those by sw_tree_build */
} sw_marker_kind;

typedef struct sw_popup_kind {
    const char *name;
    const char *like;
    sw_texts event, conditions;
    sw_element *element;
    int space, limit;
    float seconds, spread, gravity, height, radius;
    sw_vec2 speed, stack;
    sw_vfx_curve sizes, opacities;
    bool queue;
} sw_popup_kind;

typedef struct sw_named_color {
    const char *name;
    sw_color value;
} sw_named_color;

typedef struct sw_canvas_file {
    sw_texts include, back, preload;
    SW_LIST_OF(sw_named_color) colors;
    sw_elements templates, elements;
    SW_LIST_OF(sw_marker_kind) markers;
    SW_LIST_OF(sw_popup_kind) popups;
    float max_width;
    bool entrance;
} sw_canvas_file;

/* A canvas with all that the theme and its includes define, by name. */
typedef struct sw_library {
    sw_arena *arena;
    sw_content *content;
    const sw_canvas_file *file;
    sw_names *colors, *templates, *markers, *popups;
} sw_library;

extern const sw_schema sw_element_schema, sw_popup_kind_schema, sw_canvas_schema;

/* Reads a canvas and what it includes. Returns NULL if one of them is faulty. */
sw_library *sw_library_load(sw_arena *arena, sw_content *content, const char *file,
                            sw_error *error);

/* Where the problems that a check finds go: to a place in a file, or else to `error`. */
typedef struct sw_review {
    const sw_library *library;
    sw_json_check *check;
    sw_error *error;
    bool failed;
} sw_review;

/* Each checks the names, conditions and placeholders in one object, but not those that still
 * wait for a template's argument. */
void sw_review_element(sw_review *review, const sw_element *element);
void sw_review_look(sw_review *review, const sw_element_look *look);
void sw_review_meter(sw_review *review, const sw_element_meter *meter);
void sw_review_popup(sw_review *review, const sw_popup_kind *popup);

/* Fills whatever `value` leaves out from `base`. Both are of the schema's type. */
void sw_format_inherit(const sw_schema *schema, void *value, const void *base);

#endif
