/* What the view does to its canvases. */
#ifndef SWARF_VIEW_UI_UI_H
#define SWARF_VIEW_UI_UI_H

#include <swarf/names.h>
#include <swarf/ui.h>

/* How the player's present device names an action. */
typedef struct sw_ui_binding {
    const char *label; /* "Space", "A"; NULL if the action has none */
    bool pad;
} sw_ui_binding;

struct sw_ui {
    sw_draw *draw;
    sw_content *content;
    /* Answers {@action} in text. Without it, the action's own name is shown. */
    sw_ui_binding (*binding)(void *context, const char *action);
    void *context;
    float text_scale; /* zero means 1 */
    float calm;       /* from 0 to 1, which takes out all flashing and shaking */
    /* When it changes, each canvas reads its files again if they have. One that has become faulty
     * keeps its last good version, after a warning. */
    int generation;
    const sw_names *translations; /* by sw_words_key; NULL for English */
    bool typing;                  /* a text field has had the focus since this was cleared */
};

/* Writes words as a canvas would show them in a gauge. */
void sw_ui_translate(const sw_ui *ui, const char *words, char *out, size_t size);

/* Reports every problem of a canvas or theme file. Needs no window. */
bool sw_canvas_check(sw_content *content, const char *file, sw_error *error);

/* Moves the popups that are in the world, after its origin has shifted. */
void sw_canvas_shift(sw_canvas *canvas, sw_vec3 offset);

/* Returns how many texts and buttons reach past the edge of the screen, outside scrolling lists. */
int sw_canvas_overflow(const sw_canvas *canvas);

#endif
