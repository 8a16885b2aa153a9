/* The strip over a replay: where it has got to, how fast it runs, and its keys. */
#include "app/viewer/viewer.h"

#include <stdio.h>
#include <string.h>

#define SHOWN_SECONDS 3.0f
#define FADE_SECONDS 0.5f
#define LINES 720.0f /* the screen's height in units */
#define WIDTH 860.0f
#define TOP 560.0f /* above any mode's own gauges */

static float unit_of(const sw_view *view)
{
    return fminf((float)view->height / LINES, (float)view->width / (LINES * 4 / 3));
}

sw_rect sw_timeline_rect(const sw_view *view)
{
    float unit = unit_of(view);
    return (sw_rect){((float)view->width - WIDTH * unit) / 2,
                     (float)view->height - (LINES - TOP) * unit, WIDTH * unit, 6 * unit};
}

static void describe_keys(const sw_viewer *viewer, char *text, size_t size)
{
    const struct {
        const char *action, *words;
        bool absent;
    } keys[] = {
        {"replay_pause", viewer->paused || sw_viewer_over(viewer) ? SW_WORDS_AS("replay", "Play")
                                                                  : SW_WORDS("Pause")},
        {"replay_back", NULL},
        {"replay_forward", SW_WORDS("Seek")},
        {"replay_slower", NULL},
        {"replay_faster", SW_WORDS("Speed")},
        {"replay_camera", viewer->free ? SW_WORDS("Follow") : SW_WORDS("Free camera")},
        {"replay_download", SW_WORDS("Download"), !sw_platform_is_browser() || !viewer->desc.file},
        {"menu_back", SW_WORDS("Leave")},
    };
    const sw_input *input = viewer->desc.view->input;
    sw_device device = sw_input_device(input);
    text[0] = '\0';
    for (int i = 0; i < SW_COUNT(keys); i++) {
        if (keys[i].absent) {
            continue;
        }
        size_t length = strlen(text);
        bool gap = keys[i].words && i + 1 < SW_COUNT(keys);
        snprintf(text + length, size - length, "%s%s" SW_CAP_END " " SW_THEN "%s" SW_THEN "%s",
                 device == SW_DEVICE_PAD ? SW_PAD_CAP : SW_KEY_CAP,
                 sw_input_label(input, keys[i].action, device).text,
                 keys[i].words ? keys[i].words : "", gap ? "     " : "");
    }
}

/* Draws a line in the player's language, made smaller if it is longer than the strip. */
static void draw_words(const sw_view *view, sw_text text)
{
    char translated[1024];
    text.text = sw_view_translate(view, text.text, translated, sizeof translated);
    text.size *= fminf(sw_timeline_rect(view).width / sw_draw_measure(view->draw, &text).x, 1);
    sw_draw_text(view->draw, &text);
}

void sw_timeline_draw(const sw_viewer *viewer)
{
    const sw_view *view = viewer->desc.view;
    bool held = (viewer->paused || sw_viewer_over(viewer)) && !viewer->free;
    float alpha =
        held ? 1 : glm_clamp_zo(1 - (viewer->idle_seconds - SHOWN_SECONDS) / FADE_SECONDS);
    if (alpha == 0) {
        return;
    }
    float unit = unit_of(view);
    sw_rect bar = sw_timeline_rect(view);
    float done = bar.width * (float)(viewer->tick / viewer->end);
    sw_color white = {1, 1, 1, alpha};
    sw_draw_begin(view->draw, view->width, view->height);
    sw_draw_sprite(view->draw, &(sw_sprite){.rect = {bar.x - 20 * unit, bar.y - 40 * unit,
                                                     bar.width + 40 * unit, 90 * unit},
                                            .color = {0.03f, 0.05f, 0.11f, 0.82f * alpha}});
    sw_draw_sprite(view->draw, &(sw_sprite){.rect = bar, .color = {1, 1, 1, 0.22f * alpha}});
    sw_draw_sprite(view->draw, &(sw_sprite){.rect = {bar.x, bar.y, done, bar.height},
                                            .color = {1, 0.54f, 0.12f, alpha}});
    sw_draw_sprite(view->draw, &(sw_sprite){.rect = {bar.x + done - 2 * unit, bar.y - 5 * unit,
                                                     4 * unit, 16 * unit},
                                            .color = white});

    char text[1024];
    unsigned now = sw_viewer_tick(viewer) / SW_TICK_RATE;
    unsigned end = viewer->end / SW_TICK_RATE;
    snprintf(text, sizeof text, SW_WORDS("REPLAY") SW_THEN "   %u:%02u / %u:%02u", now / 60,
             now % 60, end / 60, end % 60);
    sw_text label = {.text = text,
                     .position = {{bar.x, bar.y - 32 * unit}},
                     .size = 18 * unit,
                     .bold = true,
                     .color = white};
    draw_words(view, label);
    snprintf(text, sizeof text, "%s" SW_THEN "   " SW_THEN SW_WORDS("SPEED {1}") SW_WITH "%s%.0f",
             viewer->paused ? SW_WORDS("PAUSED") : "", viewer->speed < 1 ? "1/" : "×",
             fmaxf(viewer->speed, 1 / viewer->speed));
    label.position.x += bar.width;
    label.align = 1;
    draw_words(view, label);
    describe_keys(viewer, text, sizeof text);
    draw_words(view, (sw_text){.text = text,
                               .position = {{bar.x + bar.width / 2, bar.y + 18 * unit}},
                               .size = 17 * unit,
                               .align = 0.5f,
                               .color = white});
    sw_draw_end(view->draw);
}
