#include "view/notices.h"

#define LINES_A_SCREEN 40.0f
#define SMALLEST_TEXT 11.0f
#define FADE_SECONDS 0.4f

/* Draws a band across the top of the picture from `top` down, and returns where it ends. */
static float draw_band(const sw_view *view, const char *words, float top, sw_color color,
                       float opacity)
{
    float size = fmaxf((float)view->height / LINES_A_SCREEN, SMALLEST_TEXT);
    sw_text text = {.text = words,
                    .position = {{size, top + size / 2}},
                    .size = size,
                    .wrap = fmaxf((float)view->width - 2 * size, size),
                    .color = {1, 1, 1, opacity}};
    float height = sw_draw_measure(view->draw, &text).y + size;
    color.a *= opacity;
    sw_draw_sprite(view->draw,
                   &(sw_sprite){.rect = {0, top, (float)view->width, height}, .color = color});
    sw_draw_text(view->draw, &text);
    return top + height;
}

void sw_notices_draw(const sw_notices *notices, const sw_view *view)
{
    static const sw_color red = {0.45f, 0.04f, 0.04f, 0.92f};
    static const sw_color slate = {0.04f, 0.06f, 0.1f, 0.85f};
    if (!notices->problem.message[0] && notices->line_seconds <= 0) {
        return;
    }
    sw_draw_begin(view->draw, view->width, view->height);
    float top = 0;
    if (notices->problem.message[0]) {
        top = draw_band(view, notices->problem.message, top, red, 1);
    }
    if (notices->line_seconds > 0) {
        draw_band(view, notices->line.message, top, slate,
                  fminf(notices->line_seconds / FADE_SECONDS, 1));
    }
    sw_draw_end(view->draw);
}
