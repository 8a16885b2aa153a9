/* The schemas of a canvas file. */
#include "view/ui/format.h"

#include <string.h>

#define FAR 8192 /* units */

#define NUMBER(owner, key, low, high) \
    SW_FIELD(owner, key, SW_FLOAT, .min = (low), .max = (high), .fallback = NAN)
#define PAIR(owner, key) SW_FIELD(owner, key, SW_VEC2, .min = -FAR, .max = FAR, .fallback = NAN)
#define CHOICE(owner, key, names) \
    SW_FIELD(owner, key, SW_CHOICE, .choices = (names), .fallback = -1)
#define TEXTS(owner, key) SW_FIELD(owner, key, SW_TEXT, .shape = SW_LIST, .max_count = 9)
#define NAMES(owner, key, kind) \
    SW_FIELD(owner, key, SW_TEXT, SW_LIST, .max_count = 9, .refers = SW_REFERS_##kind)
#define GAUGE(owner, key) SW_FIELD(owner, key, SW_TEXT, .refers = SW_REFERS_GIVEN)
#define NESTED(owner, key, how, kind) \
    SW_FIELD(owner, key, SW_OBJECT, .shape = (how), .schema = &(kind))
#define CONDITIONS(owner)                                                                \
    {                                                                                    \
        "if", offsetof(owner, conditions), SW_TEXT, SW_LIST, .max_count = 9,             \
                                                             .refers = SW_REFERS_IN_PART \
    }

static const char *const layouts[] = {"free", "row", "column", NULL};
static const char *const anchors[] = {"top_left",     "top",   "top_right",   "left",
                                      "center",       "right", "bottom_left", "bottom",
                                      "bottom_right", NULL};
static const char *const stretches[] = {"none", "x", "y", "both", NULL};
static const char *const alignments[] = {"left", "center", "right", NULL};
static const char *const entrances[] = {"none", "fade", "pop", "up", "down", "left", "right", NULL};
static const char *const fills[] = {"right", "left", "up", "down", "radial", NULL};
static const char *const responses[] = {"pop", "flash", "shake", "show", NULL};
static const char *const changes[] = {"any", "rise", "fall", NULL};
static const char *const spaces[] = {"screen", "world", "direction", NULL};

#define REVIEW(check) (&(sw_review){sw_json_context(check), (check)})

static void check_element(sw_json_check *check, void *value)
{
    sw_review_element(REVIEW(check), value);
}

static void check_look(sw_json_check *check, void *value)
{
    sw_review_look(REVIEW(check), value);
}

static void check_meter(sw_json_check *check, void *value)
{
    sw_review_meter(REVIEW(check), value);
}

static void check_popup(sw_json_check *check, void *value)
{
    const sw_popup_kind *popup = value;
    sw_review_popup(REVIEW(check), popup);
    /* One that lists its events may be called anything. */
    sw_json_refer(check, NULL, SW_REFERS_NOTHING, popup->event.count > 0 ? popup->name : NULL);
}

static void check_reaction(sw_json_check *check, void *value)
{
    const sw_reaction *reaction = value;
    if (!reaction->gauge && reaction->event.count == 0) {
        sw_json_problem(check, NULL, "a reaction needs an \"event\" or a \"gauge\"");
    }
}

SW_CHECKED_SCHEMA(look_schema, sw_element_look, check_look, CONDITIONS(sw_element_look),
                  SW_FIELD(sw_element_look, color, SW_TEXT),
                  SW_FIELD(sw_element_look, ink, SW_TEXT),
                  SW_FIELD(sw_element_look, sprite, SW_TEXT),
                  NUMBER(sw_element_look, opacity, 0, 1),
                  SW_FIELD(sw_element_look, scale, SW_FLOAT, .max = 16, .fallback = 1),
                  SW_FIELD(sw_element_look, pulse, SW_FLOAT, .max = 3),
                  SW_FIELD(sw_element_look, shake, SW_FLOAT, .max = 100),
                  SW_FIELD(sw_element_look, spin, SW_DEGREES, .min = -3600, .max = 3600),
                  SW_FIELD(sw_element_look, offset, SW_VEC2, .min = -FAR, .max = FAR));

SW_CHECKED_SCHEMA(reaction_schema, sw_reaction, check_reaction, NAMES(sw_reaction, event, GIVEN),
                  GAUGE(sw_reaction, gauge),
                  SW_FIELD(sw_reaction, change, SW_CHOICE, .choices = changes),
                  SW_FIELD(sw_reaction, effect, SW_CHOICE, .shape = SW_LIST, .choices = responses,
                           .required = true, .max_count = 4),
                  SW_FIELD(sw_reaction, seconds, SW_FLOAT, .min = 0.01, .max = 600,
                           .fallback = 0.3),
                  SW_FIELD(sw_reaction, strength, SW_FLOAT, .min = -10, .max = 10, .fallback = 1));

SW_SCHEMA(layer_schema, sw_meter_layer,
          SW_FIELD(sw_meter_layer, texture, SW_TEXT, .required = true),
          SW_FIELD(sw_meter_layer, scale, SW_VEC2, .min = -100, .max = 100, .fallback = 1),
          SW_FIELD(sw_meter_layer, scroll, SW_VEC2, .min = -100, .max = 100));

SW_CHECKED_SCHEMA(
    meter_schema, sw_element_meter, check_meter, GAUGE(sw_element_meter, gauge),
    SW_FIELD(sw_element_meter, fill, SW_CHOICE, .choices = fills),
    SW_FIELD(sw_element_meter, invert, SW_BOOL),
    SW_FIELD(sw_element_meter, layers, SW_OBJECT, .shape = SW_LIST, .schema = &layer_schema,
             .max_count = SW_MAX_METER_LAYERS),
    SW_FIELD(sw_element_meter, masks, SW_TEXT, .shape = SW_LIST, .max_count = SW_MAX_METER_MASKS),
    NESTED(sw_element_meter, wave, SW_ONE, layer_schema),
    SW_FIELD(sw_element_meter, gain, SW_FLOAT, .max = 16, .fallback = 1),
    SW_FIELD(sw_element_meter, wave_height, SW_FLOAT, .max = 1, .fallback = 0.1),
    SW_FIELD(sw_element_meter, glow_depth, SW_FLOAT, .max = 1, .fallback = 0.2),
    SW_FIELD(sw_element_meter, glow, SW_TEXT), SW_FIELD(sw_element_meter, overlay, SW_TEXT),
    SW_FIELD(sw_element_meter, empty, SW_TEXT), SW_FIELD(sw_element_meter, trail, SW_TEXT));

static const sw_field element_fields[] = {
    SW_FIELD(sw_element, id, SW_TEXT),
    TEXTS(sw_element, use),
    TEXTS(sw_element, with),
    NESTED(sw_element, children, SW_LIST, sw_element_schema),
    SW_FIELD(sw_element, repeat, SW_INT, .max = 256),
    GAUGE(sw_element, count),
    CHOICE(sw_element, layout, layouts),
    CHOICE(sw_element, anchor, anchors),
    CHOICE(sw_element, stretch, stretches),
    CHOICE(sw_element, align, alignments),
    PAIR(sw_element, offset),
    PAIR(sw_element, size),
    PAIR(sw_element, padding),
    NUMBER(sw_element, grow, 0, 100),
    NUMBER(sw_element, gap, -FAR, FAR),
    SW_FIELD(sw_element, scroll, SW_BOOL),
    SW_FIELD(sw_element, bleed, SW_BOOL),
    GAUGE(sw_element, crawl),
    SW_FIELD(sw_element, sprite, SW_TEXT),
    SW_FIELD(sw_element, icon, SW_TEXT),
    SW_FIELD(sw_element, color, SW_TEXT),
    SW_FIELD(sw_element, ink, SW_TEXT),
    NUMBER(sw_element, slice, 0, FAR),
    NUMBER(sw_element, opacity, 0, 1),
    NUMBER(sw_element, rotation, -360, 360),
    SW_FIELD(sw_element, points, SW_BOOL),
    SW_FIELD(sw_element, cover, SW_BOOL),
    NESTED(sw_element, meter, SW_OPTIONAL, meter_schema),
    SW_FIELD(sw_element, text, SW_TEXT),
    SW_FIELD(sw_element, plural, SW_TEXT),
    GAUGE(sw_element, reveal),
    NUMBER(sw_element, font_size, 4, 130),
    NUMBER(sw_element, outline, 0, 16),
    NUMBER(sw_element, shadow, 0, 16),
    NUMBER(sw_element, tracking, -4, 64),
    NUMBER(sw_element, wrap, 0, FAR),
    SW_FIELD(sw_element, bold, SW_BOOL),
    SW_FIELD(sw_element, upper, SW_BOOL),
    NAMES(sw_element, show, IN_PART),
    CHOICE(sw_element, enter, entrances),
    NUMBER(sw_element, delay, 0, 600),
    NESTED(sw_element, looks, SW_LIST, look_schema),
    NESTED(sw_element, hover, SW_OPTIONAL, look_schema),
    NESTED(sw_element, pressed, SW_OPTIONAL, look_schema),
    NESTED(sw_element, react, SW_LIST, reaction_schema),
    NAMES(sw_element, post, IN_PART),
    SW_FIELD(sw_element, adjust, SW_TEXT),
    SW_FIELD(sw_element, slide, SW_TEXT),
    SW_FIELD(sw_element, step, SW_INT, .min = -1, .max = 1),
    SW_FIELD(sw_element, field, SW_INT, .max = 1000),
    PAIR(sw_element, hit),
    SW_FIELD(sw_element, pointer_only, SW_BOOL),
    SW_FIELD(sw_element, focus, SW_BOOL),
};
const sw_schema sw_element_schema = {SW_FIELDS(sw_element, element_fields), .check = check_element};

SW_SCHEMA(marker_schema, sw_marker_kind,
          NESTED(sw_marker_kind, on_screen, SW_OPTIONAL, sw_element_schema),
          NESTED(sw_marker_kind, off_screen, SW_OPTIONAL, sw_element_schema),
          SW_FIELD(sw_marker_kind, range, SW_FLOAT, .max = 1e6, .fallback = 1e6),
          SW_FIELD(sw_marker_kind, margin, SW_FLOAT, .max = 300, .fallback = 40));

static const sw_field popup_fields[] = {
    SW_FIELD(sw_popup_kind, like, SW_TEXT),
    NAMES(sw_popup_kind, event, GIVEN),
    CONDITIONS(sw_popup_kind),
    NESTED(sw_popup_kind, element, SW_OPTIONAL, sw_element_schema),
    CHOICE(sw_popup_kind, space, spaces),
    SW_FIELD(sw_popup_kind, limit, SW_INT, .min = 1, .max = 128),
    NUMBER(sw_popup_kind, seconds, 0.01, 600),
    NUMBER(sw_popup_kind, spread, 0, 180),
    NUMBER(sw_popup_kind, gravity, -FAR, FAR),
    NUMBER(sw_popup_kind, height, -100, 100),
    NUMBER(sw_popup_kind, radius, 0, FAR),
    PAIR(sw_popup_kind, speed),
    PAIR(sw_popup_kind, stack),
    SW_FIELD(sw_popup_kind, sizes, SW_FLOAT, .shape = SW_LIST, .max = 16, .max_count = 64),
    SW_FIELD(sw_popup_kind, opacities, SW_FLOAT, .shape = SW_LIST, .max = 1, .max_count = 64),
    SW_FIELD(sw_popup_kind, queue, SW_BOOL),
};
const sw_schema sw_popup_kind_schema = {SW_FIELDS(sw_popup_kind, popup_fields),
                                        .check = check_popup};

SW_SCHEMA(color_schema, sw_named_color,
          SW_FIELD(sw_named_color, value, SW_COLOR, .required = true));

static const sw_field canvas_fields[] = {
    TEXTS(sw_canvas_file, include),
    TEXTS(sw_canvas_file, back),
    TEXTS(sw_canvas_file, preload),
    NESTED(sw_canvas_file, colors, SW_TABLE, color_schema),
    NESTED(sw_canvas_file, templates, SW_TABLE, sw_element_schema),
    NESTED(sw_canvas_file, elements, SW_LIST, sw_element_schema),
    SW_FIELD(sw_canvas_file, markers, SW_OBJECT, SW_TABLE, .schema = &marker_schema,
             .refers = SW_REFERS_GIVEN),
    SW_FIELD(sw_canvas_file, popups, SW_OBJECT, SW_TABLE, .schema = &sw_popup_kind_schema,
             .refers = SW_REFERS_GIVEN),
    SW_FIELD(sw_canvas_file, max_width, SW_FLOAT, .min = 960, .max = FAR, .fallback = 1720),
    SW_FIELD(sw_canvas_file, entrance, SW_BOOL),
};
const sw_schema sw_canvas_schema = {SW_FIELDS(sw_canvas_file, canvas_fields)};

/* Returns the size of a field that the file left out, or zero if the file gave it. */
static size_t size_if_absent(const sw_field *field, const void *at)
{
    if (field->shape == SW_LIST) {
        sw_texts list;
        memcpy(&list, at, sizeof list);
        return list.count == 0 ? sizeof list : 0;
    }
    if (field->shape == SW_OPTIONAL || field->type == SW_TEXT) {
        const void *pointer;
        memcpy((void *)&pointer, at, sizeof pointer);
        return pointer ? 0 : sizeof pointer;
    }
    switch (field->type) {
    case SW_BOOL:
        return *(const bool *)at ? 0 : sizeof(bool);
    case SW_FLOAT:
        return isnan(*(const float *)at) ? sizeof(float) : 0;
    case SW_VEC2:
        return isnan(*(const float *)at) ? sizeof(sw_vec2) : 0;
    default:
        return *(const int *)at == (int)field->fallback ? sizeof(int) : 0;
    }
}

void sw_format_inherit(const sw_schema *schema, void *value, const void *base)
{
    for (int i = 0; i < schema->field_count; i++) {
        const sw_field *field = &schema->fields[i];
        char *at = (char *)value + field->offset;
        memcpy(at, (const char *)base + field->offset, size_if_absent(field, at));
    }
}
