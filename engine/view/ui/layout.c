/* Gives every node a rectangle: sizes are measured from the leaves up, then placed from the top. */
#include "view/ui/canvas.h"

#include "view/draw/draw.h"

/* Headings are large enough already: the text size setting leaves them alone. */
#define LARGEST_SCALED_TEXT 30.0f
#define SCROLL_BAR 6.0f
#define SCROLL_LAG 0.055f

/* A box was drawn round its English. Other text that overflows it shrinks, by these shares. */
#define SHRINKING_STEP 0.08f
#define MOST_SHRINKING 0.32f

static bool takes_room(const sw_node *node)
{
    return node->wanted || node->presence > 0;
}

static sw_vec2 in_pixels(const sw_canvas *canvas, sw_vec2 units)
{
    return glms_vec2_scale(units, canvas->unit);
}

sw_text sw_node_text(const sw_canvas *canvas, const sw_node *node)
{
    const sw_element *element = &node->element;
    float preferred = element->font_size * sw_float_or(canvas->ui->text_scale, 1);
    float size = fminf(preferred, fmaxf(element->font_size, LARGEST_SCALED_TEXT));
    float share = node->foreign ? 1 - node->fit.shrinking : 1;
    return (sw_text){.text = node->text,
                     .size = size * share * canvas->unit,
                     .align = (float)element->align / 2,
                     .wrap = node->wrap,
                     .tracking = element->tracking * share * share * canvas->unit,
                     .hidden = node->now.hidden,
                     .bold = element->bold,
                     .outline = element->outline * canvas->unit,
                     .shadow = element->shadow * canvas->unit};
}

static void measure(const sw_canvas *canvas, sw_node *node, float width, float shrinking);

/* Returns the width that a child must have inside `room`, or zero if its content decides. */
static float imposed_width(const sw_canvas *canvas, const sw_node *child, float room)
{
    float own = child->element.size.x * canvas->unit;
    if (child->element.stretch & SW_STRETCH_X) {
        return room > 0 ? fmaxf(room + own, 1) : 0;
    }
    return fmaxf(own, 0);
}

/* Returns the room that each unit of `grow` gets, and takes it from `spare`. */
static float growth(const sw_node *node, float *spare)
{
    float total = 0;
    for (int i = 0; i < node->child_count; i++) {
        total += takes_room(&node->children[i]) ? node->children[i].element.grow : 0;
    }
    float each = total > 0 ? fmaxf(*spare, 0) / total : 0;
    *spare -= each * total;
    return each;
}

/* Returns the room that the children need, leaving those that grow out along the layout's axis. */
static sw_vec2 sum_children(const sw_canvas *canvas, const sw_node *node, bool with_growers)
{
    int axis = node->element.layout - SW_LAYOUT_ROW;
    sw_vec2 total = {0};
    float gap = 0;
    for (int i = 0; i < node->child_count; i++) {
        const sw_node *child = &node->children[i];
        for (int along = 0; along < 2 && takes_room(child); along++) {
            if (along != axis) {
                total.raw[along] = fmaxf(total.raw[along], child->size.raw[along]);
                continue;
            }
            total.raw[along] +=
                gap + (with_growers || child->element.grow == 0 ? child->size.raw[along] : 0);
            gap = node->element.gap * canvas->unit;
        }
    }
    return total;
}

static sw_vec2 measure_children(const sw_canvas *canvas, sw_node *node, float room)
{
    for (int i = 0; i < node->child_count; i++) {
        sw_node *child = &node->children[i];
        if (takes_room(child)) {
            measure(canvas, child, imposed_width(canvas, child, room), node->fit.shrinking);
        }
    }
    if (node->element.layout == SW_LAYOUT_ROW && room > 0) {
        float spare = room - sum_children(canvas, node, false).x;
        float each = growth(node, &spare);
        for (int i = 0; i < node->child_count; i++) {
            sw_node *child = &node->children[i];
            if (takes_room(child) && child->element.grow > 0) {
                measure(canvas, child, fmaxf(each * child->element.grow, 1), node->fit.shrinking);
            }
        }
    }
    return sum_children(canvas, node, true);
}

/* A picture that is given only one side keeps its proportions. */
static sw_vec2 keep_proportions(const sw_canvas *canvas, const sw_node *node, sw_vec2 size)
{
    if (!node->sprite[0] || node->element.slice > 0 || node->element.stretch ||
        (size.x > 0) == (size.y > 0)) {
        return size;
    }
    sw_vec2 texels = sw_draw_texture_size(canvas->ui->draw, node->sprite);
    float aspect = texels.y > 0 ? texels.x / texels.y : 1;
    return size.x > 0 ? (sw_vec2){{size.x, size.x / aspect}} : (sw_vec2){{size.y * aspect, size.y}};
}

static void gather_fit(sw_node *node)
{
    sw_fit *fit = &node->fit;
    for (int i = 0; i < node->child_count; i++) {
        const sw_node *child = &node->children[i];
        if (takes_room(child) && child->fit.has_text) {
            bool in_line = node->element.layout != SW_LAYOUT_FREE;
            fit->needed = glms_vec2_maxv(fit->needed, in_line ? node->content : child->size);
            fit->has_text = true;
            fit->foreign |= child->fit.foreign;
            fit->wrapped |= child->fit.wrapped;
            /* Only a child that grows gains by the shrinking of its neighbours. */
            fit->broken |= child->fit.broken && child->element.grow > 0;
        }
    }
}

static void measure_text(const sw_canvas *canvas, sw_node *node, float room)
{
    node->wrap = node->entered ? 0 : sw_float_or(room, node->element.wrap * canvas->unit);
    sw_text text = sw_node_text(canvas, node);
    sw_text_fit set = sw_draw_fit(canvas->ui->draw, &text);
    node->content = glms_vec2_maxv(node->content, set.size);
    sw_fit *fit = &node->fit;
    fit->needed = node->entered ? fit->needed : glms_vec2_maxv(fit->needed, set.size);
    fit->has_text = true;
    fit->foreign |= node->foreign;
    fit->wrapped |= set.wrapped;
    fit->broken |= set.broken;
}

static void measure_once(const sw_canvas *canvas, sw_node *node, float width)
{
    const sw_element *element = &node->element;
    sw_vec2 padding = glms_vec2_scale(in_pixels(canvas, element->padding), 2);
    float room = width > 0 ? fmaxf(width - padding.x, 1) : 0;
    node->content = measure_children(canvas, node, room);
    gather_fit(node);
    if (node->text && node->text[0]) {
        measure_text(canvas, node, room);
    }
    sw_vec2 needed = glms_vec2_add(node->content, padding);
    float height = element->stretch & SW_STRETCH_Y ? 0 : element->size.y * canvas->unit;
    bool window = element->scroll || element->crawl;
    bool exact = window || (height > 0 && element->layout == SW_LAYOUT_FREE && !node->text);
    node->size =
        (sw_vec2){{sw_float_or(width, needed.x), exact ? height : fmaxf(height, needed.y)}};
    if (!node->text && node->child_count == 0) {
        node->size = keep_proportions(canvas, node, node->size);
    }
    /* A player who asks for larger text would rather have boxes grow. */
    bool may_grow = window || height <= 0 || (!exact && canvas->ui->text_scale > 1);
    sw_fit *fit = &node->fit;
    fit->cramped = fit->broken || (room > 0 && fit->needed.x > room + 1) ||
                   (!may_grow && fit->wrapped && fit->needed.y + padding.y > height + 1);
}

static void measure(const sw_canvas *canvas, sw_node *node, float width, float shrinking)
{
    do {
        node->fit = (sw_fit){shrinking};
        measure_once(canvas, node, width);
        shrinking += SHRINKING_STEP;
    } while (node->fit.cramped && node->fit.foreign &&
             shrinking < MOST_SHRINKING + SHRINKING_STEP / 2);
}

/* Returns where in `area` a child goes. The size of a stretched side is added to the area's. */
static sw_rect place(const sw_canvas *canvas, const sw_node *child, sw_rect area, sw_vec2 size,
                     sw_vec2 anchor)
{
    const sw_element *element = &child->element;
    if (element->anchor >= 0) {
        int row = element->anchor / 3;
        anchor = (sw_vec2){{(float)(element->anchor % 3) / 2, (float)row / 2}};
    }
    if (element->stretch & SW_STRETCH_X) {
        size.x = area.width + element->size.x * canvas->unit;
    }
    if (element->stretch & SW_STRETCH_Y) {
        size.y = area.height + element->size.y * canvas->unit;
    }
    sw_vec2 offset = in_pixels(canvas, element->offset);
    float x = area.x + (area.width - size.x) * anchor.x + offset.x;
    float y = area.y + (area.height - size.y) * anchor.y + offset.y;
    return (sw_rect){roundf(x), roundf(y), ceilf(size.x - 0.5f), ceilf(size.y - 0.5f)};
}

static void arrange(const sw_canvas *canvas, sw_node *node, sw_rect rect, sw_rect clip);

static void arrange_in_line(const sw_canvas *canvas, sw_node *node, sw_rect inner, sw_rect clip)
{
    const sw_element *element = &node->element;
    bool row = element->layout == SW_LAYOUT_ROW;
    float spare = (row ? inner.width : inner.height) - sum_children(canvas, node, false).raw[!row];
    float each = growth(node, &spare);
    float align = (float)element->align / 2;
    float at = row ? inner.x + spare * align : inner.y;
    for (int i = 0; i < node->child_count; i++) {
        sw_node *child = &node->children[i];
        if (!takes_room(child)) {
            continue;
        }
        sw_vec2 size = child->size;
        size.raw[!row] = child->element.grow > 0 ? each * child->element.grow : size.raw[!row];
        sw_rect cell = row ? (sw_rect){at, inner.y, size.x, inner.height}
                           : (sw_rect){inner.x, at, inner.width, size.y};
        arrange(canvas, child, place(canvas, child, cell, size, (sw_vec2){{align, 0.5f}}), clip);
        at += size.raw[!row] + element->gap * canvas->unit;
    }
}

static void scroll(const sw_canvas *canvas, sw_node *node, float visible)
{
    if (node->element.crawl) {
        node->scroll = glm_lerp(-visible, node->content.y, node->now.crawl);
        return;
    }
    float most = fmaxf(node->content.y - visible, 0);
    node->scroll_goal = glm_clamp(node->scroll_goal, 0, most);
    float ease = sw_lag_share(canvas->frame.seconds, SCROLL_LAG);
    node->scroll = fminf(glm_lerp(node->scroll, node->scroll_goal, ease), most);
}

static void arrange(const sw_canvas *canvas, sw_node *node, sw_rect rect, sw_rect clip)
{
    const sw_element *element = &node->element;
    sw_vec2 padding = in_pixels(canvas, element->padding);
    sw_rect inner = {rect.x + padding.x, rect.y + padding.y, rect.width - 2 * padding.x,
                     rect.height - 2 * padding.y};
    node->rect = rect;
    node->clip = clip;
    if (element->scroll || element->crawl) {
        scroll(canvas, node, inner.height);
        clip = sw_rect_intersect(clip, rect);
        inner.y -= node->scroll;
        inner.height = node->content.y;
    }
    if (element->layout != SW_LAYOUT_FREE) {
        arrange_in_line(canvas, node, inner, clip);
        return;
    }
    sw_rect screen = {0, 0, (float)canvas->frame.width, (float)canvas->frame.height};
    for (int i = 0; i < node->child_count; i++) {
        sw_node *child = &node->children[i];
        if (takes_room(child)) {
            sw_rect area = child->element.bleed ? screen : inner;
            arrange(canvas, child, place(canvas, child, area, child->size, (sw_vec2){{0.5f, 0.5f}}),
                    clip);
        }
    }
}

void sw_node_lay_out(const sw_canvas *canvas, sw_node *node, sw_rect area)
{
    measure(canvas, node, area.width, 0);
    arrange(canvas, node, area,
            (sw_rect){0, 0, (float)canvas->frame.width, (float)canvas->frame.height});
}

sw_rect sw_node_scroll_track(const sw_canvas *canvas, const sw_node *node)
{
    float needed = node->content.y + 2 * node->element.padding.y * canvas->unit;
    float width =
        node->element.scroll && needed > node->rect.height + 1 ? SCROLL_BAR * canvas->unit : 0;
    return (sw_rect){node->rect.x + node->rect.width - width, node->rect.y, width,
                     node->rect.height};
}
