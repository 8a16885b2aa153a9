/* A canvas in use: a tree of nodes that each update animates, lays out and offers to the input. */
#ifndef SWARF_VIEW_UI_CANVAS_H
#define SWARF_VIEW_UI_CANVAS_H

#include "view/ui/binding.h"

#include <swarf/random.h>

enum {
    SW_MAX_POPUPS = 128,
    SW_MAX_MESSAGES = 16,
    SW_POPUP_TEXT_SIZE = 256
};

/* How a node looks in this frame. Lengths are units. */
typedef struct sw_appearance {
    sw_color color, ink;
    float opacity, scale, flash, rotation;
    sw_vec2 offset;
    float level, trail; /* of a meter */
    float hidden, crawl;
} sw_appearance;

typedef struct sw_reaction_state {
    float left;    /* seconds */
    bool watching; /* the gauge has been seen once */
    double value;
    uint64_t text; /* its hash */
} sw_reaction_state;

/* How the text in and below a node fits. */
typedef struct sw_fit {
    float shrinking; /* the share of their size that translations there give up */
    sw_vec2 needed;  /* pixels, by whatever holds text */
    bool has_text, foreign, wrapped, broken;
    bool cramped; /* it does not fit this very node */
} sw_fit;

typedef struct sw_node sw_node;

struct sw_node {
    sw_element element; /* with templates, arguments and defaults filled in */
    int index;          /* among its repeats, from 1 */
    sw_node *parent, *children;
    int child_count;
    sw_node *next; /* of all the nodes in the canvas */

    bool wanted;    /* its conditions hold */
    bool ready;     /* it has begun to enter, and so can be pressed */
    float presence; /* 0 gone, 1 fully entered */
    float waited, trail_wait;
    float *weights; /* of the looks, then of hover and pressed */
    sw_reaction_state *reactions;
    sw_appearance now;
    char *text;    /* or NULL */
    bool foreign;  /* that holds a translation, or somebody's own text */
    char *entered; /* into a field, or NULL if it is none */
    int caret;     /* bytes into that */
    bool selected; /* all of that, so that typing replaces it; the caret is then at its end */
    char sprite[SW_UI_NAME_SIZE];

    /* Pixels. */
    sw_vec2 size, content;
    sw_rect rect, clip;
    float wrap, scroll, scroll_goal;
    sw_fit fit;
};

typedef struct sw_popup_tree {
    sw_popup_kind kind;
    sw_node *root;
} sw_popup_tree;

/* All that is made from the files, and so is replaced by a reload. */
typedef struct sw_tree {
    const sw_library *library;
    sw_node *root, *subtitle, *first;
    int node_count;
    sw_popup_tree *popups;
    int popup_count;
    sw_node **controls; /* those that take input in this frame, lowest first */
    int control_count;
    bool preloaded;
} sw_tree;

typedef struct sw_popup {
    const sw_popup_tree *tree;
    float age; /* negative while it waits in a queue */
    float value, place_in_stack;
    sw_vec3 position, direction;
    sw_vec2 velocity;
    char text[SW_POPUP_TEXT_SIZE];
} sw_popup;

typedef struct sw_controls {
    sw_node *focus, *pointed, *pressed;
    bool pointer_was_down, accept_was_down, by_pointer;
    bool pointer_awake; /* it has moved since the keys or the pad did */
    bool spelling;      /* a pad picks the letters of the field that has the focus */
    int right, down;
    float repeat_in;
    char wanted_focus[SW_UI_NAME_SIZE];
    sw_message messages[SW_MAX_MESSAGES];
    char words[SW_MAX_MESSAGES][SW_UI_NAME_SIZE];
    sw_canvas_result result;
} sw_controls;

struct sw_canvas {
    sw_ui *ui;
    sw_arena *arena, *tree_arena;
    const char *file;
    int generation;
    sw_tree *tree;

    sw_canvas_frame frame;
    sw_scope scope;
    float unit; /* pixels */
    float clock;
    bool started;
    sw_controls controls;
    sw_popup popups[SW_MAX_POPUPS]; /* oldest first */
    int popup_count;
    sw_random random;
};

/* What a node is handed from above while the tree is animated. */
typedef struct sw_animation {
    const sw_canvas *canvas;
    const sw_scope *scope;
    float seconds;
    bool snap; /* jump to the end of every transition */
    bool hover, pressed, ready;
    float pointing;
    sw_color ink;
} sw_animation;

/* Pixels on screen are a node's own times `scale`, plus `shift`. */
typedef struct sw_placement {
    sw_vec2 shift;
    float scale, opacity, flash;
} sw_placement;

/* Reads a canvas and makes its nodes. Returns NULL if it is faulty. */
sw_tree *sw_tree_build(sw_arena *arena, sw_content *content, const char *file, sw_error *error);

/* Brings a node and those below it up to date with the gauges and the time. */
void sw_node_animate(sw_node *node, sw_animation animation);

/* Returns whether a node takes input. */
bool sw_node_is_control(const sw_node *node);

/* Measures a node and places it, and those below it, in `area`. */
void sw_node_lay_out(const sw_canvas *canvas, sw_node *node, sw_rect area);

/* Returns a node's text, ready to measure or to draw but for its place and colours. */
sw_text sw_node_text(const sw_canvas *canvas, const sw_node *node);

/* Returns where a scrolling node's bar runs; it has no width if everything fits. */
sw_rect sw_node_scroll_track(const sw_canvas *canvas, const sw_node *node);

/* Draws a node and those below it. */
void sw_node_paint(const sw_canvas *canvas, const sw_node *node, sw_placement placement);

/* Gets ready every picture and program that a canvas may come to draw with. */
void sw_canvas_preload(const sw_canvas *canvas);

/* Returns whether a meter is more than a clipped sprite, and if so describes its pictures. Only a
 * `lively` one has its layers, wave and glow. */
bool sw_node_describe_meter(const sw_element_meter *written, const char *sprite, bool lively,
                            sw_meter *out);

/* Returns the part of the screen that elements anchor to. */
sw_rect sw_canvas_safe_area(const sw_canvas *canvas);

/* Applies the frame's input to the controls, and fills in the result. */
void sw_controls_update(sw_canvas *canvas);

/* Types into the field that has the focus, if one has. Returns whether a pad is spelling in it, or
 * has just finished, so that the directions and buttons are not the menu's. */
bool sw_field_update(sw_canvas *canvas, const sw_ui_input *input);

/* Moves a field's caret by a letter, or turns the letter after it. */
void sw_field_spell(sw_node *field, int right, int down);

/* Starts the popups that listen for an event. */
void sw_popups_start(sw_canvas *canvas, const sw_event *event);

/* Ages the popups. */
void sw_popups_update(sw_canvas *canvas);

/* Draws the popups that belong to the screen, or else those that belong to the world. */
void sw_popups_paint(const sw_canvas *canvas, bool on_screen);

/* Draws a marker, if the canvas has a kind of that name. */
void sw_marker_paint(const sw_canvas *canvas, const sw_marker *marker);

#endif
