/* What the view itself writes over the scenes: a passing line, and what is wrong with content. */
#include "view/shown.h"

/* Sizes of text, as lines to a screen. */
#define PROBLEM_LINES 40.0f
#define NOTICE_LINES 45.0f
#define SMALLEST_TEXT 11.0f
#define FADE_SECONDS 0.4f

static sw_text words_for(const sw_view *view, const char *words, float lines)
{
    float size = fmaxf((float)view->height / lines, SMALLEST_TEXT);
    return (sw_text){
        .text = words, .size = size, .wrap = fmaxf((float)view->width - 2 * size, size)};
}

/* A band across the top, which nobody can overlook. */
static void draw_problem(const sw_view *view, const char *words)
{
    static const sw_color red = {0.45f, 0.04f, 0.04f, 0.92f};
    sw_text text = words_for(view, words, PROBLEM_LINES);
    text.position = (sw_vec2){{text.size, text.size / 2}};
    float height = sw_draw_measure(view->draw, &text).y + text.size;
    sw_draw_sprite(view->draw,
                   &(sw_sprite){.rect = {0, 0, (float)view->width, height}, .color = red});
    sw_draw_text(view->draw, &text);
}

/* A tab on the bottom edge. One line fits the margin that HUDs and menus leave free. */
static void draw_line(const sw_view *view, const char *words, float opacity)
{
    sw_text text = words_for(view, words, NOTICE_LINES);
    sw_vec2 size = sw_draw_measure(view->draw, &text);
    float height = size.y + text.size / 3;
    sw_rect tab = {((float)view->width - size.x) / 2 - text.size, (float)view->height - height,
                   size.x + 2 * text.size, height};
    text.position = (sw_vec2){{tab.x + text.size, tab.y + text.size / 6}};
    text.color = (sw_color){1, 1, 1, opacity};
    sw_draw_sprite(view->draw,
                   &(sw_sprite){.rect = tab, .color = {0.04f, 0.08f, 0.16f, 0.92f * opacity}});
    sw_draw_text(view->draw, &text);
}

void sw_notices_draw(const sw_notices *notices, const sw_view *view)
{
    if (!notices->problem.message[0] && notices->line_seconds <= 0) {
        return;
    }
    sw_draw_begin(view->draw, view->width, view->height);
    if (notices->problem.message[0]) {
        draw_problem(view, notices->problem.message);
    }
    if (notices->line_seconds > 0) {
        char line[SW_ERROR_SIZE];
        sw_view_translate(view, notices->line.message, line, sizeof line);
        draw_line(view, line, fminf(notices->line_seconds / FADE_SECONDS, 1));
    }
    sw_draw_end(view->draw);
}
