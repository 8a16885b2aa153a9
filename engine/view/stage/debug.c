/* The debug view: the snapshot's labels and gauges, a graph of frame times, and counts. The
 * renderer draws its lines. */
#include "view/stage/stage.h"

#include <inttypes.h>
#include <stdio.h>

#include "view/devices.h"
#include "view/vfx/vfx.h"

#define LINES_A_SCREEN 48.0f
#define SMALLEST_TEXT 10.0f
#define PANEL_WIDTH 19.0f /* in lines of text */
#define PANEL_TOP 0.45f   /* of the screen: HUDs keep to the corners, and hints lie above this */
#define PANEL_COLOR ((sw_color){0, 0, 0, 0.65f})
#define GRAPH_HEIGHT 4.0f
#define GRAPH_SECONDS 0.05f

enum {
    LONGEST_GAUGE_LIST = 4096
};

static void draw_labels(const sw_view *view, const sw_snapshot *snapshot, const sw_camera *camera,
                        float size)
{
    sw_vec2 picture = {{(float)view->width, (float)view->height}};
    for (int i = 0; i < snapshot->label_count; i++) {
        sw_text text = {.text = snapshot->labels[i].text,
                        .size = size,
                        .align = 0.5f,
                        .outline = 1,
                        .edge = {0, 0, 0, 1}};
        if (text.text &&
            sw_camera_project(camera, picture, snapshot->labels[i].position, &text.position)) {
            sw_draw_text(view->draw, &text);
        }
    }
}

static void draw_graph(const sw_stage *stage, sw_rect area)
{
    static const sw_color quick = {0.35f, 0.9f, 0.5f, 1};
    static const sw_color slow = {1, 0.45f, 0.25f, 1};
    sw_draw *draw = stage->view->draw;
    float width = area.width / GRAPH_FRAMES;
    float bottom = area.y + area.height;
    for (int i = 0; i < GRAPH_FRAMES; i++) {
        float seconds = stage->frames[(stage->frame_count + i) % GRAPH_FRAMES];
        float height = area.height * fminf(seconds / GRAPH_SECONDS, 1);
        sw_rect bar = {area.x + (float)i * width, bottom - height, width, height};
        sw_draw_sprite(draw,
                       &(sw_sprite){.rect = bar, .color = seconds > 1.5f * SW_TICK ? slow : quick});
    }
    sw_rect tick = {area.x, bottom - area.height * SW_TICK / GRAPH_SECONDS, area.width, 1};
    sw_draw_sprite(draw, &(sw_sprite){.rect = tick, .color = {1, 1, 1, 0.6f}});
}

static void describe(const sw_stage *stage, char *words, size_t size)
{
    const sw_snapshot *snapshot = stage->snapshot;
    const sw_view *view = stage->view;
    float total = 0;
    float worst = 0;
    for (int i = 0; i < GRAPH_FRAMES; i++) {
        total += stage->frames[i];
        worst = fmaxf(worst, stage->frames[i]);
    }
    float mean = total / (float)sw_int_min(stage->frame_count, GRAPH_FRAMES);
    sw_gfx_counts drawn = sw_gfx_count(view->gfx);
    sw_vfx_counts effects = sw_vfx_count(view->vfx);
    sw_vec3 at = snapshot->focus.position;
    snprintf(words, size,
             "%.1f ms a frame, %.1f at worst\n%d x %d, %s\n%d draws, %" PRId64 " triangles\n"
             "%d actors, %d in crowds, %d lights\n%d effects, %d particles\n"
             "tick %" PRIu32 " at %.1f, %.1f, %.1f",
             mean * 1000, worst * 1000, view->width, view->height, sw_quality_names[view->quality],
             drawn.draws, drawn.triangles, snapshot->actor_count, snapshot->member_count,
             snapshot->light_count + effects.lights, effects.effects, effects.particles,
             snapshot->tick, at.x, at.y, at.z);
}

/* A HUD shows nothing for a gauge that is absent, so this is where a misspelling can be seen. */
static void draw_gauges(const sw_view *view, const sw_snapshot *snapshot, float size)
{
    char words[LONGEST_GAUGE_LIST] = "";
    size_t used = 0;
    for (int i = 0; i < snapshot->gauge_count && used < sizeof words; i++) {
        const sw_gauge *gauge = &snapshot->gauges[i];
        used += (size_t)snprintf(words + used, sizeof words - used, "%s=%g   ", gauge->name,
                                 gauge->value);
    }
    float width = PANEL_WIDTH * size;
    sw_vec2 corner = {{(float)view->width - width - size, (float)view->height * PANEL_TOP}};
    sw_text text = {.text = words, .position = corner, .size = size, .wrap = width};
    sw_rect panel = {corner.x - size / 2, corner.y - size / 2, width + size,
                     sw_draw_measure(view->draw, &text).y + size};
    if (snapshot->gauge_count > 0) {
        sw_draw_sprite(view->draw, &(sw_sprite){.rect = panel, .color = PANEL_COLOR});
        sw_draw_text(view->draw, &text);
    }
}

void sw_stage_draw_debug(sw_stage *stage)
{
    const sw_view *view = stage->view;
    stage->frames[stage->frame_count++ % GRAPH_FRAMES] = view->seconds;
    float size = fmaxf(roundf((float)view->height / LINES_A_SCREEN), SMALLEST_TEXT);
    draw_labels(view, stage->snapshot, &stage->shaken, size);
    draw_gauges(view, stage->snapshot, size);

    char words[512];
    describe(stage, words, sizeof words);
    sw_text text = {
        .text = words, .position = {{size, (float)view->height * PANEL_TOP}}, .size = size};
    float text_height = sw_draw_measure(view->draw, &text).y;
    sw_rect graph = {size, text.position.y + text_height + size / 2, PANEL_WIDTH * size,
                     GRAPH_HEIGHT * size};
    sw_rect panel = {size / 2, text.position.y - size / 2, graph.width + size,
                     text_height + graph.height + 1.5f * size};
    sw_draw_sprite(view->draw, &(sw_sprite){.rect = panel, .color = PANEL_COLOR});
    draw_graph(stage, graph);
    sw_draw_text(view->draw, &text);
}
