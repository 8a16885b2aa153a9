/* Sets text: breaks it into lines, and draws letters and key caps along them. */
#include "view/draw/batch.h"

#include <string.h>

/* In ems. */
#define LINE_HEIGHT 1.25f
#define BASELINE 0.95f
#define CAP_LETTERS 0.78f
#define CAP_PADDING 0.34f

#define DEFAULT_SIZE 16.0f

typedef enum layer {
    SHADOW,
    OUTLINE,
    FACE
} layer;

typedef struct setter {
    sw_draw *draw;
    sw_text text;
    float excess, size, scale, line_height;
    const sw_piece *start, *end;
    int letters_left;
} setter;

typedef struct line {
    const sw_piece *start, *end;
    const sw_piece *next; /* NULL after the last */
    float width;
    bool wrapped, broken;
} line;

static bool is_cap(const sw_piece *piece)
{
    return piece->letter == (uint32_t)SW_KEY_CAP[0] || piece->letter == (uint32_t)SW_PAD_CAP[0];
}

static const sw_piece *label_end(const setter *set, const sw_piece *cap)
{
    while (cap < set->end && cap->letter != (uint32_t)SW_CAP_END[0]) {
        cap++;
    }
    return cap;
}

/* Steps over a glyph, or a whole cap. */
static const sw_piece *step(const setter *set, const sw_piece *at)
{
    at = is_cap(at) ? label_end(set, at) : at;
    return at + (at < set->end);
}

static float label_size(const setter *set)
{
    return roundf(set->size * CAP_LETTERS);
}

static float label_width(const setter *set, const sw_piece *cap)
{
    float width = 0;
    for (const sw_piece *at = label_end(set, cap) - 1; at > cap; at--) {
        width += roundf(at->advance * label_size(set));
    }
    return width;
}

static float advance_of(const setter *set, const sw_piece *piece)
{
    if (is_cap(piece)) {
        float padded = label_width(set, piece) + 2 * CAP_PADDING * set->size;
        return roundf(fmaxf(padded, set->line_height)) + 2;
    }
    bool spaced = piece->advance > 0 && !piece->backwards;
    return roundf(piece->advance * set->size) + (spaced ? roundf(set->text.tracking) : 0);
}

/* Breaks at the last place that fits, or inside a word that is longer than a line. */
static line read_line(const setter *set, const sw_piece *start)
{
    line best = {0};
    float width = 0;
    const sw_piece *at = start;
    for (; at < set->end && at->letter != '\n'; at = step(set, at)) {
        float advance = advance_of(set, at);
        if (at->letter == ' ') {
            best = (line){start, at, at + 1, width, .wrapped = true};
        } else if (set->text.wrap > 0 && at > start && !at->joined) {
            if (best.next != at && sw_may_break(at[-1].letter, at->letter)) {
                best = (line){start, at, at, width, .wrapped = true};
            }
            if (width + advance > set->text.wrap) {
                return best.start ? best : (line){start, at, at, width, true, true};
            }
        }
        width += advance;
    }
    return (line){start, at, at < set->end ? at + 1 : NULL, width};
}

/* Text that is too large for the atlas is set smaller, and stretched. */
static setter begin_setting(sw_draw *draw, sw_text text)
{
    float excess = fmaxf(text.size / SW_MAX_TEXT_SIZE, 1);
    text.wrap /= excess;
    text.tracking /= excess;
    text.outline /= excess;
    text.shadow /= excess;
    float size =
        glm_clamp(roundf(sw_float_or(text.size / excess, DEFAULT_SIZE)), 1, SW_MAX_TEXT_SIZE);
    sw_pieces pieces = sw_shape(draw->shaper, text.text, text.bold, text.tracking != 0);
    return (setter){draw,
                    text,
                    excess,
                    size,
                    sw_float_or(text.scale, 1) * excess,
                    roundf(size * LINE_HEIGHT),
                    pieces.items,
                    pieces.items + pieces.count};
}

sw_text_fit sw_draw_fit(sw_draw *draw, const sw_text *text)
{
    sw_text_fit fit = {0};
    if (!text->text) {
        return fit;
    }
    setter set = begin_setting(draw, *text);
    for (const sw_piece *at = set.start; at;) {
        line next = read_line(&set, at);
        fit.size.x = fmaxf(fit.size.x, next.width * set.excess);
        fit.size.y += set.line_height * set.excess;
        fit.wrapped |= next.wrapped;
        fit.broken |= next.broken;
        at = next.next;
    }
    return fit;
}

sw_vec2 sw_draw_measure(sw_draw *draw, const sw_text *text)
{
    return sw_draw_fit(draw, text).size;
}

static void add_glyph(const setter *set, const sw_piece *piece, float size, float outline,
                      sw_vec2 pen, sw_color color)
{
    sw_glyph_key key = {piece->face, piece->glyph, (uint16_t)size,
                        (uint8_t)glm_clamp(roundf(outline * 4), 0, UINT8_MAX)};
    sw_glyph glyph = sw_fonts_glyph(set->draw->fonts, key);
    sw_rect rect = {pen.x + (glyph.rect.x + roundf(piece->x * size)) * set->scale,
                    pen.y + (glyph.rect.y + roundf(piece->y * size)) * set->scale,
                    glyph.rect.width * set->scale, glyph.rect.height * set->scale};
    sw_batch_add(set->draw, &(sw_quad){rect, glyph.uv, color});
}

static void add_rounded(const setter *set, sw_rect rect, float radius, sw_color color)
{
    sw_glyph_key disc = {SW_DISC_FACE, 0, (uint16_t)(2 * lroundf(radius))};
    sw_quad quad = {rect, sw_fonts_glyph(set->draw->fonts, disc).uv, color};
    sw_batch_add_sliced(set->draw, &quad, 0.5f, radius * set->scale);
}

/* A pad's face buttons have the colours that they have on most pads. */
static sw_color pad_color(const setter *set, const sw_piece *cap)
{
    static const char letters[] = "ABXY";
    static const sw_color colors[] = {
        {0.42f, 0.85f, 0.35f}, {1, 0.42f, 0.38f}, {0.4f, 0.7f, 1}, {1, 0.83f, 0.25f}};
    bool single = label_end(set, cap) == cap + 2 && cap[1].letter <= 'Z';
    const char *letter = single ? strchr(letters, (int)cap[1].letter) : NULL;
    return letter ? colors[letter - letters] : (sw_color){0.78f, 0.83f, 0.93f};
}

static void draw_cap(const setter *set, const sw_piece *cap, sw_vec2 top)
{
    float advance = advance_of(set, cap);
    bool pad = cap->letter == (uint32_t)SW_PAD_CAP[0];
    float alpha = sw_color_or_white(set->text.color).a;
    sw_color face = pad ? pad_color(set, cap) : (sw_color){0.92f, 0.94f, 0.98f};
    face.a = alpha;
    float radius = set->line_height * (pad ? 0.5f : 0.2f);
    float lip = pad ? 0 : ceilf(set->size / 12) * set->scale;
    sw_rect rect = {top.x + set->scale, top.y, (advance - 2) * set->scale,
                    set->line_height * set->scale};
    if (!pad) {
        add_rounded(set, rect, radius, (sw_color){0.45f, 0.52f, 0.66f, alpha});
    }
    rect.height -= lip;
    add_rounded(set, rect, radius, face);
    float baseline = roundf(set->line_height / 2 + set->size * CAP_LETTERS * 0.33f);
    sw_vec2 pen = {{top.x + roundf((advance - label_width(set, cap)) / 2) * set->scale,
                    top.y + baseline * set->scale - floorf(lip / 2)}};
    for (const sw_piece *at = cap + 1; at < label_end(set, cap); at++) {
        add_glyph(set, at, label_size(set), 0, pen, (sw_color){0.04f, 0.07f, 0.15f, alpha});
        pen.x += roundf(at->advance * label_size(set)) * set->scale;
    }
}

/* Returns the end of the words from `at` on that run from right to left, and finds their width. */
static const sw_piece *find_backwards(const setter *set, const line *row, const sw_piece *at,
                                      float *width)
{
    const sw_piece *end = at;
    for (float sum = 0; at < row->end && (at->backwards || at->letter == ' '); at++) {
        sum += advance_of(set, at);
        *width = at->backwards ? sum : *width;
        end = at->backwards ? at + 1 : end;
    }
    return end;
}

static void draw_line(setter *set, const line *row, sw_vec2 top, layer pass)
{
    const sw_text *text = &set->text;
    sw_color color = pass == FACE ? sw_color_or_white(text->color) : text->edge;
    float drop = roundf(set->size * BASELINE) + (pass == SHADOW ? ceilf(text->shadow) : 0);
    const sw_piece *mirrored_end = row->start;
    float mirror = 0; /* twice the middle of those words */
    float x = 0;
    for (const sw_piece *at = row->start; at < row->end && set->letters_left > 0;
         at = step(set, at), set->letters_left--) {
        if (at->backwards && at >= mirrored_end) {
            mirrored_end = find_backwards(set, row, at, &mirror);
            mirror += 2 * x;
        }
        float advance = advance_of(set, at);
        sw_vec2 pen = {
            {top.x + (at < mirrored_end ? mirror - x - advance : x) * set->scale, top.y}};
        if (!is_cap(at)) {
            pen.y += drop * set->scale;
            add_glyph(set, at, set->size, pass == FACE ? 0 : text->outline, pen, color);
        } else if (pass == FACE) {
            draw_cap(set, at, pen);
        }
        x += advance;
    }
}

static int shown_letters(const setter *set)
{
    if (set->text.hidden <= 0) {
        return INT32_MAX;
    }
    int count = 0;
    for (const sw_piece *at = set->start; at < set->end; at = step(set, at)) {
        count++;
    }
    return (int)((float)count * (1 - fminf(set->text.hidden, 1)));
}

static void draw_layer(setter *set, layer pass)
{
    const sw_text *text = &set->text;
    set->letters_left = shown_letters(set);
    float y = roundf(text->position.y);
    for (const sw_piece *at = set->start; at;) {
        line next = read_line(set, at);
        float x = roundf(text->position.x - next.width * set->scale * text->align);
        draw_line(set, &next, (sw_vec2){{x, y}}, pass);
        y += set->line_height * set->scale;
        at = next.next;
    }
}

void sw_draw_text(sw_draw *draw, const sw_text *text)
{
    if (!text->text) {
        return;
    }
    setter set = begin_setting(draw, *text);
    sw_batch_select(draw, draw->glyphs, draw->atlas);
    if (text->shadow > 0) {
        draw_layer(&set, SHADOW);
    }
    if (text->outline > 0) {
        draw_layer(&set, OUTLINE);
    }
    draw_layer(&set, FACE);
}
