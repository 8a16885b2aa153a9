/* What the view does to its canvases. */
#ifndef SWARF_VIEW_UI_UI_H
#define SWARF_VIEW_UI_UI_H

#include <swarf/ui.h>

/* How the player's present device names an action. */
typedef struct sw_ui_binding {
    const char *label; /* "Space", "A"; NULL if the action has none */
    bool pad;
} sw_ui_binding;

typedef struct sw_ui_desc {
    sw_draw *draw;
    sw_content *content;
    /* Answers {@action} in text. Without it, the action's own name is shown. */
    sw_ui_binding (*binding)(void *context, const char *action);
    void *context;
} sw_ui_desc;

/* The player's preferences. */
typedef struct sw_ui_options {
    float text_scale; /* zero means 1 */
    float calm;       /* 1 takes out all flashing and shaking */
} sw_ui_options;

/* Makes the shared part. */
sw_ui *sw_ui_create(sw_arena *arena, const sw_ui_desc *desc);

/* Applies preferences to every canvas. */
void sw_ui_set_options(sw_ui *ui, const sw_ui_options *options);

/* Has every canvas read its files again at its next update. One that has become faulty keeps its
 * last good version, after a warning. Call it when a canvas or a theme has changed. */
void sw_ui_reload(sw_ui *ui);

/* Reports every problem of a canvas or theme file. Needs no window. */
bool sw_canvas_check(sw_content *content, const char *file, sw_error *error);

/* Moves the popups that are in the world, after its origin has shifted. */
void sw_canvas_shift(sw_canvas *canvas, sw_vec3 offset);

/* Returns how many texts and buttons reach past the edge of the screen, outside scrolling lists. */
int sw_canvas_overflow(const sw_canvas *canvas);

#endif
