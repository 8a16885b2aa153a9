#include "app/inspector/panel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <swarf/hash.h>

#include "view/devices.h"
#include "view/ui/ui.h"

#define LINES_A_SCREEN 48.0f
#define SMALLEST_TEXT 10.0f
#define WIDTH 26.0f /* these three are in sizes of the text */
#define LINE 1.5f
#define MARGIN 0.4f
#define LABEL_SHARE 0.5f
#define VECTOR_LABEL_SHARE 0.36f
#define SLACK 3.0f /* pixels that a click may move */
#define ROWS_A_NOTCH 3
#define STEPS_A_SLIDER 50

static const sw_color ground = {0.07f, 0.09f, 0.13f, 1};
static const sw_color plain = {0.16f, 0.2f, 0.28f, 1};
static const sw_color hovered = {0.24f, 0.3f, 0.41f, 1};
static const sw_color bright = {0.13f, 0.4f, 0.72f, 1};
static const sw_color clear = {0};

static bool is_over(const sw_panel *panel, sw_rect rect)
{
    sw_vec2 at = panel->pointer.position;
    return at.x >= rect.x && at.x < rect.x + rect.width && at.y >= rect.y &&
           at.y < rect.y + rect.height;
}

static void add(sw_panel *panel, sw_rect rect, sw_color color, float align, const char *text)
{
    if (panel->box_count < PANEL_BOXES && rect.height > 0) {
        panel_box *box = &panel->boxes[panel->box_count++];
        *box = (panel_box){rect, color, align};
        snprintf(box->text, sizeof box->text, "%s", text);
    }
}

/* Returns one of `count` equal parts of a rectangle, from `start` of its width on. */
static sw_rect part_of(sw_rect rect, float start, int index, int count)
{
    float width = rect.width * (1 - start) / (float)count;
    return (sw_rect){rect.x + rect.width * start + width * (float)index, rect.y, width - 1,
                     rect.height};
}

static sw_rect next_line(sw_panel *panel)
{
    float margin = MARGIN * panel->size;
    float height = roundf(LINE * panel->size);
    sw_rect line = {panel->area.x + margin, panel->y, panel->area.width - 2 * margin, height - 1};
    panel->y += height;
    return line;
}

/* Adds a row's label. One that is out of sight has no height, so nothing shows or hits it. */
static sw_rect next_row(sw_panel *panel, const char *label, float share)
{
    bool shows =
        panel->row++ >= panel->scroll && panel->y + LINE * panel->size < panel->area.height;
    sw_rect row = shows ? next_line(panel) : (sw_rect){0};
    float indent = (float)panel->depth * 2 * MARGIN * panel->size;
    add(panel, row, is_over(panel, row) ? plain : clear, 0, "");
    add(panel, (sw_rect){row.x + indent, row.y, row.width * share - indent, row.height}, clear, 0,
        label);
    return row;
}

static uint64_t id_of(const sw_panel *panel, const char *label)
{
    sw_hash hash = {panel->ids[panel->depth]};
    sw_hash_text(&hash, label);
    return hash.value;
}

void sw_panel_begin(sw_panel *panel, sw_pointer pointer)
{
    const sw_view *view = panel->view;
    panel->size = fmaxf(roundf((float)view->height / LINES_A_SCREEN), SMALLEST_TEXT);
    panel->area = (sw_rect){(float)view->width - WIDTH * panel->size, 0, WIDTH * panel->size,
                            (float)view->height};
    panel->pointer = pointer;
    panel->y = roundf(MARGIN * panel->size);
    panel->row = panel->box_count = 0;
    if (pointer.pressed) {
        panel->grip.id = 0;
    }
    add(panel, panel->area, ground, 0, "");
}

void sw_panel_end(sw_panel *panel)
{
    /* Room is left for the buttons, whose lines are not counted. */
    const int fixed_lines = 5;
    int fitting = (int)(panel->area.height / roundf(LINE * panel->size)) - fixed_lines;
    int most = sw_int_max(panel->row - fitting, 0);
    int notches =
        is_over(panel, panel->area) ? (int)roundf(panel->pointer.wheel * ROWS_A_NOTCH) : 0;
    panel->scroll = sw_int_clamp(panel->scroll - notches, 0, most);
    float unit = panel->area.height / (float)sw_int_max(panel->row, 1);
    sw_rect thumb = {panel->area.x, unit * (float)panel->scroll, 2, unit * (float)fitting};
    add(panel, thumb, most > 0 ? bright : clear, 0, "");
}

int sw_panel_buttons(sw_panel *panel, const char *const *labels, int count, uint32_t lit)
{
    int pressed = -1;
    sw_rect line = next_line(panel);
    panel->y += 2;
    for (int i = 0; i < count; i++) {
        sw_rect rect = part_of(line, 0, i, count);
        bool over = is_over(panel, rect);
        add(panel, rect, lit >> i & 1 ? bright : (over ? hovered : plain), 0.5f, labels[i]);
        pressed = over && panel->pointer.pressed ? i : pressed;
    }
    return pressed;
}

bool sw_panel_row(sw_panel *panel, const char *label, const char *value, float share)
{
    sw_rect row = next_row(panel, label, *value ? LABEL_SHARE : 1);
    sw_rect cell = part_of(row, LABEL_SHARE, 0, 1);
    add(panel, (sw_rect){cell.x, cell.y, cell.width * share, cell.height}, bright, 0, "");
    add(panel, cell, clear, 0, value);
    return panel->pointer.pressed && is_over(panel, row);
}

bool sw_panel_fold(sw_panel *panel, const char *label, bool open_at_first)
{
    uint64_t id = id_of(panel, label);
    uint64_t *turned = &panel->turned[id % PANEL_FOLDS];
    bool open = (*turned == id) != open_at_first && panel->depth + 1 < PANEL_DEPTH;
    char text[sizeof panel->boxes->text];
    snprintf(text, sizeof text, "%s %s", open ? "−" : "+", label);
    if (sw_panel_row(panel, text, "", 0)) {
        *turned = *turned == id ? 0 : id;
    }
    if (open) {
        panel->ids[++panel->depth] = id;
    }
    return open;
}

void sw_panel_close(sw_panel *panel)
{
    panel->depth--;
}

/* Returns how much a slider's width stands for: the value lies near its middle. */
static double reach_of(double value, panel_limits limits)
{
    double reach = value != 0 ? exp2(ceil(log2(1.5 * fabs(value)))) : 1;
    return fmin(fmax(reach, limits.whole ? 8 : 0), limits.max - limits.min);
}

static panel_change type(sw_panel *panel)
{
    panel_grip *grip = &panel->grip;
    sw_input *input = panel->view->input;
    size_t length = strlen(grip->typed);
    for (const char *key = sw_input_typed(input); *key; key++) {
        if (*key == SW_KEY_BACKSPACE[0] && length > 0) {
            grip->typed[--length] = '\0';
        } else if (strchr("0123456789-.,e", *key) && length + 1 < sizeof grip->typed) {
            grip->typed[length++] = (char)(*key == ',' ? '.' : *key);
        }
    }
    panel->view->ui->typing = true;
    bool accepted = sw_input_pressed(input, "menu_accept");
    if (!accepted && !sw_input_pressed(input, "menu_back")) {
        return PANEL_UNCHANGED;
    }
    sw_input_flush(input);
    grip->id = 0;
    char *end;
    grip->value = strtod(grip->typed, &end);
    return accepted && length > 0 && !*end ? PANEL_SET : PANEL_UNCHANGED;
}

static panel_change slide(sw_panel *panel, float width, panel_limits limits)
{
    panel_grip *grip = &panel->grip;
    float moved = panel->pointer.position.x - grip->x;
    double reach = reach_of(grip->from, limits);
    double step = pow(10, floor(log10(reach / STEPS_A_SLIDER)));
    grip->moved |= fabsf(moved) > SLACK && reach > 0;
    if (grip->moved) {
        grip->value = round((grip->from + reach * moved / width) / step) * step;
    }
    if (panel->pointer.down) {
        return grip->moved ? PANEL_SLIDING : PANEL_UNCHANGED;
    }
    grip->typing = !grip->moved;
    grip->id = grip->moved ? 0 : grip->id;
    return grip->moved ? PANEL_SET : PANEL_UNCHANGED;
}

static panel_change add_number(sw_panel *panel, uint64_t id, sw_rect cell, double *value,
                               panel_limits limits)
{
    panel_grip *grip = &panel->grip;
    if (panel->pointer.pressed && is_over(panel, cell)) {
        *grip = (panel_grip){id, *value, *value, panel->pointer.position.x};
    }
    bool held = grip->id == id && cell.height > 0;
    panel_change change = PANEL_UNCHANGED;
    if (held) {
        change = grip->typing ? type(panel) : slide(panel, cell.width, limits);
    }
    if (change != PANEL_UNCHANGED) {
        /* Adding zero does away with the sign of a zero. */
        *value =
            fmax(fmin(limits.whole ? round(grip->value) : grip->value, limits.max), limits.min) +
            0.0;
    }
    double share = fabs(*value) / reach_of(held ? grip->from : *value, limits);
    char text[sizeof grip->typed + 1];
    if (held && grip->typing) {
        snprintf(text, sizeof text, "%s|", grip->typed);
        share = 0;
    } else {
        snprintf(text, sizeof text, "%.*g",
                 limits.whole ? 15 : (cell.width > 6 * panel->size ? 6 : 4), *value);
    }
    add(panel, cell, held || is_over(panel, cell) ? hovered : plain, 0, "");
    add(panel, (sw_rect){cell.x, cell.y, cell.width * (float)fmin(share, 1), cell.height}, bright,
        0, "");
    add(panel, cell, clear, 0, text);
    return change;
}

panel_change sw_panel_numbers(sw_panel *panel, const char *label, double *values, int count,
                              panel_limits limits)
{
    float start = count > 1 ? VECTOR_LABEL_SHARE : LABEL_SHARE;
    sw_rect row = next_row(panel, label, start);
    panel_change change = PANEL_UNCHANGED;
    for (int i = 0; i < count && row.height > 0; i++) {
        panel_change own = add_number(panel, id_of(panel, label) + (uint64_t)i,
                                      part_of(row, start, i, count), &values[i], limits);
        change = own > change ? own : change;
    }
    return change;
}

void sw_panel_tag(sw_panel *panel, sw_vec2 pixel, const char *text)
{
    float width =
        sw_draw_measure(panel->view->draw, &(sw_text){text, .size = panel->size}).x + panel->size;
    sw_rect rect = {pixel.x - width / 2, pixel.y, width, LINE * panel->size};
    if (rect.x + width < panel->area.x) {
        add(panel, rect, bright, 0.5f, text);
    }
}

void sw_panel_draw(const sw_panel *panel)
{
    sw_draw *draw = panel->view->draw;
    float margin = MARGIN * panel->size;
    sw_draw_begin(draw, panel->view->width, panel->view->height);
    for (const panel_box *box = panel->boxes; box < panel->boxes + panel->box_count; box++) {
        sw_rect rect = box->rect;
        sw_vec2 place = {{roundf(rect.x + margin + (rect.width - 2 * margin) * box->align),
                          roundf(rect.y + margin / 4)}};
        sw_draw_clip(draw, rect);
        if (box->color.a > 0) {
            sw_draw_sprite(draw, &(sw_sprite){.rect = rect, .color = box->color});
        }
        sw_draw_text(draw, &(sw_text){box->text, place, panel->size, .align = box->align});
    }
    sw_draw_clip(draw, (sw_rect){0});
    sw_draw_end(draw);
}
