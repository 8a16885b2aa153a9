/* Sets text: breaks it into lines, and draws letters and key caps along them. */
#include "view/draw/batch.h"

#include <string.h>

/* In ems. */
#define LINE_HEIGHT 1.25f
#define BASELINE 0.95f
#define CAP_LETTERS 0.78f
#define CAP_PADDING 0.34f

#define DEFAULT_SIZE 16.0f
#define REPLACEMENT 0xfffdu

typedef enum layer {
    SHADOW,
    OUTLINE,
    FACE
} layer;

typedef struct setter {
    sw_draw *draw;
    sw_text text;
    float excess, size, scale, line_height;
    int letters_left;
} setter;

/* A letter, or a whole key cap. */
typedef struct piece {
    uint32_t code;
    const char *start, *end;
    float advance;
} piece;

typedef struct line {
    const char *start, *end, *next;
    float width;
} line;

static uint32_t decode(const char **at)
{
    uint32_t first = (uint8_t) * (*at)++;
    if (first < 0x80) {
        return first;
    }
    int more = (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
    uint32_t code = first & 0x3fu >> more;
    for (int i = 0; i < more; i++) {
        if ((**at & 0xc0) != 0x80) {
            return REPLACEMENT;
        }
        code = code << 6 | (uint32_t)(*(*at)++ & 0x3f);
    }
    return more && code >= 0x80 ? code : REPLACEMENT;
}

static bool is_cap(uint32_t code)
{
    return code == (uint32_t)SW_KEY_CAP[0] || code == (uint32_t)SW_PAD_CAP[0];
}

static sw_glyph glyph_of(const setter *set, uint32_t code, float size, bool bold, float outline)
{
    sw_glyph_key key = {code < ' ' ? ' ' : code, (uint16_t)lroundf(size),
                        (uint8_t)glm_clamp(roundf(outline * 4), 0, UINT8_MAX), bold};
    return sw_fonts_glyph(set->draw->fonts, key);
}

static float label_width(const setter *set, const piece *cap)
{
    float width = 0;
    for (const char *at = cap->start + 1; at < cap->end && *at != SW_CAP_END[0];) {
        width += glyph_of(set, decode(&at), set->size * CAP_LETTERS, true, 0).advance;
    }
    return width;
}

static piece read_piece(const setter *set, const char *at)
{
    piece read = {.start = at, .end = at};
    read.code = decode(&read.end);
    if (is_cap(read.code)) {
        read.end += strcspn(read.end, SW_CAP_END);
        read.end += *read.end != 0;
        float padded = label_width(set, &read) + 2 * CAP_PADDING * set->size;
        read.advance = roundf(fmaxf(padded, set->line_height)) + 2;
    } else {
        read.advance = glyph_of(set, read.code, set->size, set->text.bold, 0).advance +
                       roundf(set->text.tracking);
    }
    return read;
}

/* Breaks at the last space that fits, or inside a word that is longer than a line. */
static line read_line(const setter *set, const char *start)
{
    line at_space = {0};
    float width = 0;
    const char *at = start;
    while (*at && *at != '\n') {
        piece next = read_piece(set, at);
        if (next.code == ' ') {
            at_space = (line){start, at, next.end, width};
        } else if (set->text.wrap > 0 && width + next.advance > set->text.wrap && at > start) {
            return at_space.start ? at_space : (line){start, at, at, width};
        }
        width += next.advance;
        at = next.end;
    }
    return (line){start, at, *at ? at + 1 : NULL, width};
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
    return (setter){
        draw, text, excess, size, sw_float_or(text.scale, 1) * excess, roundf(size * LINE_HEIGHT)};
}

sw_vec2 sw_draw_measure(sw_draw *draw, const sw_text *text)
{
    setter set = begin_setting(draw, *text);
    sw_vec2 size = {0};
    for (const char *at = text->text; at;) {
        line next = read_line(&set, at);
        size.x = fmaxf(size.x, next.width);
        size.y += set.line_height;
        at = next.next;
    }
    return glms_vec2_scale(size, set.excess);
}

static void add_glyph(const setter *set, sw_glyph glyph, sw_vec2 pen, sw_color color)
{
    sw_rect rect = {pen.x + glyph.rect.x * set->scale, pen.y + glyph.rect.y * set->scale,
                    glyph.rect.width * set->scale, glyph.rect.height * set->scale};
    sw_batch_add(set->draw, &(sw_quad){rect, glyph.uv, color});
}

static void add_rounded(const setter *set, sw_rect rect, float radius, sw_color color)
{
    sw_glyph_key disc = {SW_GLYPH_DISC, (uint16_t)(2 * lroundf(radius))};
    sw_quad quad = {rect, sw_fonts_glyph(set->draw->fonts, disc).uv, color};
    sw_batch_add_sliced(set->draw, &quad, 0.5f, radius * set->scale);
}

/* A pad's face buttons have the colours that they have on most pads. */
static sw_color pad_color(const piece *cap)
{
    static const char letters[] = "ABXY";
    static const sw_color colors[] = {
        {0.42f, 0.85f, 0.35f}, {1, 0.42f, 0.38f}, {0.4f, 0.7f, 1}, {1, 0.83f, 0.25f}};
    const char *letter = cap->end - cap->start == 3 ? strchr(letters, cap->start[1]) : NULL;
    return letter ? colors[letter - letters] : (sw_color){0.78f, 0.83f, 0.93f};
}

static void draw_cap(const setter *set, const piece *cap, sw_vec2 top)
{
    bool pad = cap->code == (uint32_t)SW_PAD_CAP[0];
    float alpha = sw_color_or_white(set->text.color).a;
    sw_color face = pad ? pad_color(cap) : (sw_color){0.92f, 0.94f, 0.98f};
    face.a = alpha;
    float radius = set->line_height * (pad ? 0.5f : 0.2f);
    float lip = pad ? 0 : ceilf(set->size / 12) * set->scale;
    sw_rect rect = {top.x + set->scale, top.y, (cap->advance - 2) * set->scale,
                    set->line_height * set->scale};
    if (!pad) {
        add_rounded(set, rect, radius, (sw_color){0.45f, 0.52f, 0.66f, alpha});
    }
    rect.height -= lip;
    add_rounded(set, rect, radius, face);
    float baseline = roundf(set->line_height / 2 + set->size * CAP_LETTERS * 0.33f);
    sw_vec2 pen = {{top.x + roundf((cap->advance - label_width(set, cap)) / 2) * set->scale,
                    top.y + baseline * set->scale - floorf(lip / 2)}};
    for (const char *at = cap->start + 1; at < cap->end && *at != SW_CAP_END[0];) {
        sw_glyph glyph = glyph_of(set, decode(&at), set->size * CAP_LETTERS, true, 0);
        add_glyph(set, glyph, pen, (sw_color){0.04f, 0.07f, 0.15f, alpha});
        pen.x += glyph.advance * set->scale;
    }
}

static void draw_line(setter *set, const line *row, sw_vec2 top, layer pass)
{
    const sw_text *text = &set->text;
    sw_color color = pass == FACE ? sw_color_or_white(text->color) : text->edge;
    float drop = roundf(set->size * BASELINE) + (pass == SHADOW ? ceilf(text->shadow) : 0);
    for (const char *at = row->start; at < row->end && set->letters_left > 0; set->letters_left--) {
        piece next = read_piece(set, at);
        if (!is_cap(next.code)) {
            float outline = pass == FACE ? 0 : text->outline;
            add_glyph(set, glyph_of(set, next.code, set->size, text->bold, outline),
                      (sw_vec2){{top.x, top.y + drop * set->scale}}, color);
        } else if (pass == FACE) {
            draw_cap(set, &next, top);
        }
        top.x += next.advance * set->scale;
        at = next.end;
    }
}

static int shown_letters(const setter *set)
{
    if (set->text.hidden <= 0) {
        return INT32_MAX;
    }
    int count = 0;
    for (const char *at = set->text.text; *at; at = read_piece(set, at).end) {
        count++;
    }
    return (int)((float)count * (1 - fminf(set->text.hidden, 1)));
}

static void draw_layer(setter *set, layer pass)
{
    const sw_text *text = &set->text;
    set->letters_left = shown_letters(set);
    float y = roundf(text->position.y);
    for (const char *at = text->text; at;) {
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
