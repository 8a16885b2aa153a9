/* The little languages that tie a canvas to gauges: conditions, placeholders and colours. */
#ifndef SWARF_VIEW_UI_BINDING_H
#define SWARF_VIEW_UI_BINDING_H

#include "view/ui/format.h"
#include "view/ui/ui.h"

#define SW_ICON_FOLDER "ui/icons/"
#define SW_THEME_FILE "ui/theme.json"

enum {
    SW_UI_NAME_SIZE = 96,
    SW_UI_TEXT_SIZE = 2048
};

/* The gauges in sight. A popup's or a marker's own hide the frame's. */
typedef struct sw_scope {
    const sw_ui *ui;
    const sw_library *library;
    const sw_gauge *gauges, *locals;
    int gauge_count, local_count;
} sw_scope;

typedef struct sw_condition {
    char gauge[SW_UI_NAME_SIZE];
    bool if_less, if_equal, if_greater; /* the outcomes of the comparison that make it true */
    bool percent;
    double number;
    const char *words; /* to compare with the gauge's text instead, or NULL */
} sw_condition;

typedef struct sw_color_text {
    char name[SW_UI_NAME_SIZE]; /* empty if the colour was spelt out */
    sw_color color;             /* for a name, only its opacity */
} sw_color_text;

/* Returns the gauge of this name; a missing one is zero and has no name. */
sw_gauge sw_scope_gauge(const sw_scope *scope, const char *name);

/* Returns how full a gauge is, from 0 to 1. */
float sw_scope_share(const sw_scope *scope, const char *name);

/* Returns whether all the conditions hold. */
bool sw_scope_holds(const sw_scope *scope, sw_texts conditions);

/* Writes `text` with its placeholders filled in, cut short if need be. */
void sw_scope_expand(const sw_scope *scope, const char *text, char *out, size_t size);

/* Does the same in the player's language. Returns whether the result holds a translation, or
 * somebody's own text. */
bool sw_scope_translate(const sw_scope *scope, const char *text, char *out, size_t size);

/* Returns the colour that `text` names, or `fallback` if it is NULL or names none. */
sw_color sw_scope_color(const sw_scope *scope, const char *text, sw_color fallback);

/* Returns what is wrong with a text's placeholders, or NULL. */
const char *sw_binding_problem(const char *text);

/* Reads a decimal number whatever the locale. Returns what follows it, or NULL if there is none. */
const char *sw_binding_number(const char *text, double *out);

/* Each returns false if the text is malformed. */
bool sw_condition_parse(const char *text, sw_condition *out);
bool sw_color_text_parse(const char *text, sw_color_text *out);

#endif
