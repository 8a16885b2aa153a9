/* What the view itself writes over the scenes: a passing line, and what is wrong with content. */
#ifndef SWARF_VIEW_NOTICES_H
#define SWARF_VIEW_NOTICES_H

#include <swarf/view.h>

typedef struct sw_notices {
    sw_error line;
    float line_seconds; /* left to show it */
    sw_error problem;
} sw_notices;

void sw_notices_draw(const sw_notices *notices, const sw_view *view);

#endif
