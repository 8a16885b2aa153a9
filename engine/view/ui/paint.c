/* Draws nodes that have been laid out. */
#include "view/ui/canvas.h"

#include <stdio.h>

#include <cglm/ease.h>

#include "view/draw/draw.h"

#define SLICE_SHARE (1.0f / 3)
#define ENTER_DISTANCE 36.0f
#define POP_START 0.6f
#define CARET_WIDTH 2.0f
#define HINT_OPACITY 0.45f /* of what an empty field says */
#define SELECTION_OPACITY 0.3f
#define EDGE_COLOR ((sw_color){0.015f, 0.03f, 0.08f, 0.85f})

/* A node with what it needs to be drawn. */
typedef struct brush {
    const sw_canvas *canvas;
    sw_draw *draw;
    const sw_node *node;
    sw_placement placement;
    sw_rect rect, clip;
} brush;

static sw_rect placed(sw_placement placement, sw_rect rect)
{
    return (sw_rect){rect.x * placement.scale + placement.shift.x,
                     rect.y * placement.scale + placement.shift.y, rect.width * placement.scale,
                     rect.height * placement.scale};
}

static sw_color faded(const brush *with, sw_color color)
{
    color.a *= with->placement.opacity;
    return color;
}

static sw_color flashed(const brush *with, sw_color color)
{
    return faded(with, sw_color_mix(color, (sw_color){1, 1, 1, color.a}, with->placement.flash));
}

/* Adds the node's own motion and its entrance to its parent's. */
static sw_placement compose(const sw_canvas *canvas, const sw_node *node, sw_placement parent)
{
    static const sw_vec2 origins[] = {[SW_ENTER_UP] = {{0, 1}},
                                      [SW_ENTER_DOWN] = {{0, -1}},
                                      [SW_ENTER_LEFT] = {{1, 0}},
                                      [SW_ENTER_RIGHT] = {{-1, 0}}};
    const sw_element *element = &node->element;
    float away = powf(1 - node->presence, 3);
    float scale = node->now.scale * (element->enter == SW_ENTER_POP
                                         ? glm_lerp(POP_START, 1, glm_ease_back_out(node->presence))
                                         : 1);
    sw_vec2 offset = glms_vec2_add(node->now.offset,
                                   glms_vec2_scale(origins[element->enter], away * ENTER_DISTANCE));
    sw_vec2 pivot = {{node->rect.x + node->rect.width / 2, node->rect.y + node->rect.height / 2}};
    sw_vec2 shift =
        glms_vec2_add(glms_vec2_scale(pivot, 1 - scale), glms_vec2_scale(offset, canvas->unit));
    return (sw_placement){
        glms_vec2_add(parent.shift, glms_vec2_scale(shift, parent.scale)), parent.scale * scale,
        parent.opacity * node->now.opacity * node->presence * (2 - node->presence),
        glm_clamp_zo(parent.flash + node->now.flash)};
}

static void paint_sprite(const brush *with, const char *texture, sw_color color)
{
    if (color.a * with->placement.opacity <= 0) {
        return;
    }
    float border = with->node->element.slice * with->canvas->unit * with->placement.scale;
    sw_draw_sprite(with->draw, &(sw_sprite){.texture = texture && texture[0] ? texture : NULL,
                                            .rect = with->rect,
                                            .color = faded(with, color),
                                            .rotation = with->node->now.rotation,
                                            .slice = SLICE_SHARE,
                                            .border = roundf(border),
                                            .brightening = with->placement.flash});
}

/* Fills the box with the sprite in its own proportions, cutting off what is over. */
static void paint_cover(brush with)
{
    sw_vec2 texels = sw_draw_texture_size(with.draw, with.node->sprite);
    sw_rect box = with.rect;
    sw_vec2 size = glms_vec2_scale(texels, fmaxf(box.width / texels.x, box.height / texels.y));
    with.rect = (sw_rect){box.x + (box.width - size.x) / 2, box.y + (box.height - size.y) / 2,
                          size.x, size.y};
    sw_draw_clip(with.draw, sw_rect_intersect(with.clip, box));
    paint_sprite(&with, with.node->sprite, with.node->now.color);
    sw_draw_clip(with.draw, with.clip);
}

static sw_rect filled_part(sw_rect rect, sw_fill fill, float level)
{
    bool across = fill == SW_FILL_RIGHT || fill == SW_FILL_LEFT;
    sw_rect part = {rect.x, rect.y, rect.width * (across ? level : 1),
                    rect.height * (across ? 1 : level)};
    part.x += fill == SW_FILL_LEFT ? rect.width - part.width : 0;
    part.y += fill == SW_FILL_UP ? rect.height - part.height : 0;
    return part;
}

bool sw_node_describe_meter(const sw_element_meter *written, const char *sprite, bool lively,
                            sw_meter *out)
{
    *out = (sw_meter){.fill = written->fill, .masks = {sprite && sprite[0] ? sprite : NULL}};
    for (int i = 0; i < written->masks.count; i++) {
        out->masks[i] = written->masks.items[i];
    }
    if (lively) {
        for (int i = 0; i < written->layers.count; i++) {
            sw_meter_layer *layer = &out->layers[i];
            *layer = written->layers.items[i];
            layer->scale = (sw_vec2){{sw_nonzero(layer->scale.x), sw_nonzero(layer->scale.y)}};
        }
        out->wave = written->wave;
        out->wave_height = written->wave.texture ? written->wave_height : 0;
    }
    bool effects = lively && (written->layers.count > 0 || written->wave.texture || written->glow);
    return effects || written->masks.count > 0 || written->fill == SW_FILL_RADIAL;
}

/* Draws a meter up to `level`; with its layers, wave and glow if it is `lively`. */
static void paint_level(const brush *with, float level, sw_color color, bool lively)
{
    const sw_element_meter *written = with->node->element.meter;
    const char *sprite = with->node->sprite;
    if (level <= 0 || color.a * with->placement.opacity <= 0) {
        return;
    }
    sw_meter meter;
    if (!sw_node_describe_meter(written, sprite, lively, &meter)) {
        sw_rect part = sw_rect_intersect(with->clip, filled_part(with->rect, written->fill, level));
        if (part.width > 0 && part.height > 0) {
            sw_draw_clip(with->draw, part);
            paint_sprite(with, sprite, color);
            sw_draw_clip(with->draw, with->clip);
        }
        return;
    }
    meter.rect = with->rect;
    meter.level = level;
    meter.seconds = with->canvas->clock;
    meter.color = flashed(with, color);
    if (lively) {
        meter.gain = sw_nonzero(written->gain + with->placement.flash);
        meter.glow = sw_scope_color(&with->canvas->scope, written->glow, (sw_color){0});
        meter.glow_depth = written->glow_depth;
    }
    sw_draw_meter(with->draw, &meter);
}

static void paint_meter(const brush *with)
{
    const sw_element_meter *meter = with->node->element.meter;
    const sw_appearance *now = &with->node->now;
    const sw_scope *scope = &with->canvas->scope;
    brush steady = *with;
    steady.placement.flash = 0;
    paint_level(&steady, 1, sw_scope_color(scope, meter->empty, (sw_color){0}), false);
    if (now->trail > now->level) {
        paint_level(with, now->trail, sw_scope_color(scope, meter->trail, (sw_color){0}), false);
    }
    paint_level(with, now->level, now->color, true);
    if (meter->overlay) {
        paint_sprite(with, meter->overlay, (sw_color){1, 1, 1, 1});
    }
}

static void paint_text(const brush *with)
{
    const sw_node *node = with->node;
    sw_text text = sw_node_text(with->canvas, node);
    float padding = node->element.padding.x * with->canvas->unit;
    float height = sw_draw_measure(with->draw, &text).y;
    float top = node->element.crawl ? -node->scroll : (node->rect.height - height) / 2;
    text.scale = with->placement.scale;
    text.position.x =
        with->rect.x + (padding + (node->rect.width - 2 * padding) * text.align) * text.scale;
    text.position.y = with->rect.y + top * text.scale;
    text.color = flashed(with, node->now.ink);
    text.edge = EDGE_COLOR;
    text.edge.a *= text.color.a * text.color.a;
    if (node->element.crawl) {
        sw_draw_clip(with->draw, sw_rect_intersect(with->clip, with->rect));
    }
    if (text.color.a > 0 && text.scale > 0) {
        sw_draw_text(with->draw, &text);
    }
}

/* The text slides to keep the caret in sight. For a pad, that lies under the letter to be turned.
 */
static void paint_field(const brush *with)
{
    const sw_node *node = with->node;
    const sw_controls *controls = &with->canvas->controls;
    float unit = with->canvas->unit;
    char start[SW_UI_TEXT_SIZE];
    sw_text before = sw_node_text(with->canvas, node);
    snprintf(start, sizeof start, "%.*s|", node->caret, node->entered);
    before.text = "|";
    sw_vec2 bar = sw_draw_measure(with->draw, &before);
    before.text = start;
    float caret = sw_draw_measure(with->draw, &before).x - bar.x;
    float padding = node->element.padding.x * unit;
    float slide = fmaxf(caret + bar.x - (node->rect.width - 2 * padding), 0);

    brush inside = *with;
    inside.rect.x -= slide;
    inside.placement.opacity *= node->entered[0] ? 1 : HINT_OPACITY;
    sw_rect window = {with->rect.x + padding / 2, with->rect.y, with->rect.width - padding,
                      with->rect.height};
    sw_draw_clip(with->draw, sw_rect_intersect(with->clip, window));
    paint_text(&inside);
    sw_rect mark = {inside.rect.x + padding + caret, with->rect.y + (with->rect.height - bar.y) / 2,
                    ceilf(CARET_WIDTH * unit), bar.y};
    if (controls->spelling) {
        mark = (sw_rect){mark.x, mark.y + mark.height, bar.y / 2, 2 * mark.width};
    }
    sw_color ink = faded(with, node->now.ink);
    if (node->selected) {
        mark = (sw_rect){mark.x - caret, mark.y, caret + mark.width, mark.height};
        ink.a *= SELECTION_OPACITY;
    }
    if (controls->focus == node) {
        sw_draw_sprite(with->draw, &(sw_sprite){.rect = mark, .color = ink});
    }
    sw_draw_clip(with->draw, with->clip);
}

static void paint_scroll_bar(const brush *with)
{
    const sw_node *node = with->node;
    sw_rect track = placed(with->placement, sw_node_scroll_track(with->canvas, node));
    float whole = node->content.y + 2 * node->element.padding.y * with->canvas->unit;
    if (track.width <= 0) {
        return;
    }
    sw_rect thumb = {track.x, track.y + track.height * node->scroll / whole, track.width,
                     track.height * node->rect.height / whole};
    sw_color color = faded(with, node->now.ink);
    color.a = sw_nonzero(color.a * 0.12f);
    sw_draw_sprite(with->draw, &(sw_sprite){.rect = track, .color = color});
    color.a *= 4;
    sw_draw_sprite(with->draw, &(sw_sprite){.rect = thumb, .color = color});
}

void sw_node_paint(const sw_canvas *canvas, const sw_node *node, sw_placement placement)
{
    if (node->presence <= 0 || node->clip.width <= 0 || node->clip.height <= 0) {
        return;
    }
    placement = compose(canvas, node, placement);
    if (placement.opacity <= 0) {
        return;
    }
    const sw_element *element = &node->element;
    brush with = {canvas,    canvas->ui->draw, node, placement, placed(placement, node->rect),
                  node->clip};
    sw_draw_clip(with.draw, with.clip);
    /* A picture named by a gauge that is absent is left out. */
    bool unnamed = element->sprite && (!node->sprite[0] || sw_file_name(node->sprite)[0] == 0);
    if (element->meter) {
        paint_meter(&with);
    } else if (!unnamed && element->cover && node->sprite[0]) {
        paint_cover(with);
    } else if (!unnamed && (node->sprite[0] || (element->color && !node->text))) {
        paint_sprite(&with, node->sprite, node->now.color);
    }
    if (node->entered) {
        paint_field(&with);
    } else if (node->text) {
        paint_text(&with);
    }
    paint_scroll_bar(&with);
    for (int i = 0; i < node->child_count; i++) {
        sw_node_paint(canvas, &node->children[i], placement);
    }
}
