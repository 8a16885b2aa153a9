/* The inspector's panel: rows that are declared anew in each update, and answer the mouse at once.
 */
#ifndef SWARF_APP_INSPECTOR_PANEL_H
#define SWARF_APP_INSPECTOR_PANEL_H

#include <swarf/view.h>

enum {
    PANEL_BOXES = 512,
    PANEL_DEPTH = 32,
    PANEL_FOLDS = 256
};

typedef struct panel_box {
    sw_rect rect;
    sw_color color;
    float align;
    char text[96];
} panel_box;

/* The number that is being slid or typed. */
typedef struct panel_grip {
    uint64_t id; /* zero for none */
    double from, value;
    float x; /* of the pointer at first */
    bool moved, typing;
    char typed[24];
} panel_grip;

typedef struct sw_panel {
    sw_view *view;
    sw_pointer pointer; /* does nothing while the game has the mouse */
    sw_rect area;
    float size; /* of the text */
    float y;    /* of the next row */
    int row;    /* how many there have been, below the buttons */
    int scroll; /* how many of them are out of sight above */
    int depth;
    uint64_t ids[PANEL_DEPTH];    /* of the open folds */
    uint64_t turned[PANEL_FOLDS]; /* the folds that are not as they began */
    panel_grip grip;
    panel_box boxes[PANEL_BOXES];
    int box_count;
} sw_panel;

typedef struct panel_limits {
    double min, max;
    bool whole;
} panel_limits;

typedef enum panel_change {
    PANEL_UNCHANGED,
    PANEL_SLIDING,
    PANEL_SET /* the slide has ended, or a number has been typed */
} panel_change;

void sw_panel_begin(sw_panel *panel, sw_pointer pointer);
void sw_panel_end(sw_panel *panel);
void sw_panel_draw(const sw_panel *panel);

/* Adds a line of buttons, which does not scroll. `lit` has a bit for each. Returns the one that was
 * pressed, or -1. */
int sw_panel_buttons(sw_panel *panel, const char *const *labels, int count, uint32_t lit);

/* Adds a row whose value has a bar of `share` behind it. Returns whether it was clicked. */
bool sw_panel_row(sw_panel *panel, const char *label, const char *value, float share);

/* Adds a row that holds others. If it returns true, add those and then call sw_panel_close. */
bool sw_panel_fold(sw_panel *panel, const char *label, bool open_at_first);
void sw_panel_close(sw_panel *panel);

/* Adds a row of numbers to slide, or to click and type. */
panel_change sw_panel_numbers(sw_panel *panel, const char *label, double *values, int count,
                              panel_limits limits);

/* Adds words at a pixel outside the panel. */
void sw_panel_tag(sw_panel *panel, sw_vec2 pixel, const char *text);

#endif
