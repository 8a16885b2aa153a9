#include "view/ui/binding.h"

#include <stdio.h>

#include "core/text.h"
#include "view/language.h"

#define LARGEST_SHOWN 1e15

typedef enum style {
    AUTOMATIC,
    WHOLE,
    TENTHS,
    HUNDREDTHS,
    ROUNDED_UP,
    MAXIMUM,
    PERCENT,
    VERBATIM,
    TIME,
    TIME_TENTHS,
    TIME_HUNDREDTHS
} style;

static const char *const style_names[] = {"",        "0",        "1",    "2",     "up",   "max",
                                          "percent", "verbatim", "time", "time1", "time2"};

typedef struct placeholder {
    char name[SW_UI_NAME_SIZE];
    int style;       /* -1 if unknown */
    const char *end; /* NULL if it is not closed */
} placeholder;

sw_gauge sw_scope_gauge(const sw_scope *scope, const char *name)
{
    int local =
        name ? sw_names_find(name, scope->locals, scope->local_count, sizeof(sw_gauge)) : -1;
    int shared = name && local < 0
                     ? sw_names_find(name, scope->gauges, scope->gauge_count, sizeof(sw_gauge))
                     : -1;
    sw_gauge gauge = local >= 0    ? scope->locals[local]
                     : shared >= 0 ? scope->gauges[shared]
                                   : (sw_gauge){0};
    gauge.value = isfinite(gauge.value) ? gauge.value : 0;
    gauge.max = isfinite(gauge.max) && gauge.max != 0 ? gauge.max : 1;
    return gauge;
}

float sw_scope_share(const sw_scope *scope, const char *name)
{
    sw_gauge gauge = sw_scope_gauge(scope, name);
    return (float)fmin(fmax(gauge.value / gauge.max, 0), 1);
}

const char *sw_binding_number(const char *text, double *out)
{
    const char *at = text + (*text == '-');
    if (*at < '0' || *at > '9') {
        return NULL;
    }
    double digits = 0;
    double divisor = 1;
    for (bool fraction = false; (*at >= '0' && *at <= '9') || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
        } else {
            digits = digits * 10 + (*at - '0');
            divisor *= fraction ? 10 : 1;
        }
    }
    *out = (*text == '-' ? -digits : digits) / divisor;
    return at;
}

/* Copies the name that ends at one of `stops`. Returns where it ends. */
static const char *read_name(const char *text, const char *stops, char name[SW_UI_NAME_SIZE])
{
    size_t length = strcspn(text, stops);
    size_t kept = length < SW_UI_NAME_SIZE ? length : SW_UI_NAME_SIZE - 1;
    memcpy(name, text, kept);
    name[kept] = 0;
    return text + length;
}

bool sw_condition_parse(const char *text, sw_condition *out)
{
    *out = (sw_condition){0};
    bool negated = text[0] == '!';
    const char *at = read_name(text + negated, " <>=!{}", out->gauge);
    at += strspn(at, " ");
    if (!*at) {
        out->if_equal = negated;
        out->if_less = !negated;
        out->if_greater = !negated;
        return out->gauge[0] != 0;
    }
    bool with_equal = at[1] == '=';
    if (negated || !out->gauge[0] || !(strchr("<>", *at) || (strchr("=!", *at) && with_equal))) {
        return false;
    }
    out->if_less = *at == '<' || *at == '!';
    out->if_greater = *at == '>' || *at == '!';
    out->if_equal = with_equal && *at != '!';
    at += 1 + with_equal;
    at += strspn(at, " ");
    const char *rest = sw_binding_number(at, &out->number);
    out->percent = rest && *rest == '%';
    out->words = rest && !rest[out->percent] ? NULL : at;
    return !out->words || (*at && out->if_less == out->if_greater);
}

bool sw_scope_holds(const sw_scope *scope, sw_texts conditions)
{
    for (int i = 0; i < conditions.count; i++) {
        sw_condition test;
        sw_condition_parse(conditions.items[i], &test);
        sw_gauge gauge = sw_scope_gauge(scope, test.gauge);
        double order = (test.percent ? 100 * gauge.value / gauge.max : gauge.value) - test.number;
        if (test.words) {
            order = !sw_names_equal(gauge.text, test.words);
        }
        if (!(order < 0 ? test.if_less : order > 0 ? test.if_greater : test.if_equal)) {
            return false;
        }
    }
    return true;
}

bool sw_color_text_parse(const char *text, sw_color_text *out)
{
    out->color = (sw_color){1, 1, 1, 1};
    const char *rest = read_name(text, "/", out->name);
    if (text[0] == '#') {
        if (!sw_color_parse(out->name, &out->color)) {
            return false;
        }
        out->name[0] = 0;
    }
    double percent = 100;
    const char *end = *rest ? sw_binding_number(rest + 1, &percent) : rest;
    if (!end || *end || rest == text || percent < 0 || percent > 100) {
        return false;
    }
    out->color.a *= (float)percent / 100;
    return true;
}

sw_color sw_scope_color(const sw_scope *scope, const char *text, sw_color fallback)
{
    if (!text) {
        return fallback;
    }
    char expanded[SW_UI_NAME_SIZE];
    sw_scope_expand(scope, text, expanded, sizeof expanded);
    sw_color_text parsed;
    if (!sw_color_text_parse(expanded, &parsed)) {
        return fallback;
    }
    if (!parsed.name[0]) {
        return parsed.color;
    }
    const sw_named_color *named = sw_names_get(scope->library->colors, parsed.name);
    sw_color color = named ? named->value : fallback;
    color.a *= parsed.color.a;
    return color;
}

static placeholder read_placeholder(const char *brace)
{
    placeholder read = {0};
    char style_name[SW_UI_NAME_SIZE] = "";
    const char *at = read_name(brace + 1, ":{}", read.name);
    if (*at == ':') {
        at = read_name(at + 1, "{}", style_name);
    }
    read.style =
        sw_names_find(style_name, (const void *)style_names, SW_COUNT(style_names), sizeof(char *));
    read.end = *at == '}' && read.name[0] ? at + 1 : NULL;
    return read;
}

const char *sw_binding_problem(const char *text)
{
    for (const char *at = strchr(text, '{'); at; at = strchr(at, '{')) {
        placeholder read = read_placeholder(at);
        if (at[1] == '{') {
            at += 2;
        } else if (!read.end) {
            return "a \"{\" needs a gauge's name and a \"}\" (write \"{{\" for a brace)";
        } else if (read.style < 0) {
            return "the formats are 0, 1, 2, up, max, percent, time, time1, time2 and verbatim";
        } else {
            at = read.end;
        }
    }
    return NULL;
}

static void put(sw_writer *out, const char *text)
{
    sw_writer_add(out, text, strlen(text));
}

/* Works in whole numbers, so that the system's locale has no say. */
static void put_number(const sw_reader *reader, sw_writer *out, double value, int decimals,
                       bool as_time)
{
    long long unit = decimals == 2 ? 100 : decimals == 1 ? 10 : 1;
    double scaled = fmin(fabs(value), LARGEST_SHOWN) * (double)unit;
    long long total = (long long)(scaled + (as_time ? 1e-4 : 0.5));
    long long whole = total / unit;
    char digits[48];
    put(out, value < 0 && total > 0 ? "-" : "");
    int count = as_time ? snprintf(digits, sizeof digits, "%lld:%02lld", whole / 60, whole % 60)
                        : snprintf(digits, sizeof digits, "%lld", whole);
    for (int i = 0; i < count; i++) {
        if (!as_time && i > 0 && (count - i) % 3 == 0) {
            put(out, sw_words_plain(reader->translations, SW_WORDS_AS("between thousands", ",")));
        }
        sw_writer_add(out, digits + i, 1);
    }
    if (decimals > 0) {
        snprintf(digits, sizeof digits, "%0*lld", decimals, total % unit);
        put(out, sw_words_plain(reader->translations, SW_WORDS_AS("before decimals", ".")));
        put(out, digits);
    }
}

/* A gauge's words may name a binding, but no other gauge. */
static bool put_binding(const sw_reader *reader, const char *brace, sw_writer *out)
{
    if (brace[1] != '@') {
        return false;
    }
    const sw_ui *ui = ((const sw_scope *)reader->context)->ui;
    placeholder read = read_placeholder(brace);
    const char *action = read.name + 1;
    sw_ui_binding binding =
        ui->binding ? ui->binding(ui->context, action) : (sw_ui_binding){action};
    if (binding.label && binding.label[0]) {
        put(out, binding.pad ? SW_PAD_CAP : SW_KEY_CAP);
        sw_language_name_key(reader, binding.label, strlen(binding.label), out);
        put(out, SW_CAP_END);
    }
    return true;
}

static void put_words(const sw_scope *scope, const sw_names *translations, const char *words,
                      sw_writer *out)
{
    sw_words_write(&(sw_reader){translations, put_binding, sw_language_name_key, scope}, words,
                   out);
}

static bool put_gauge(const sw_reader *reader, const char *brace, sw_writer *out)
{
    if (put_binding(reader, brace, out)) {
        return true;
    }
    placeholder read = read_placeholder(brace);
    sw_gauge gauge = sw_scope_gauge(reader->context, read.name);
    const char *words = gauge.text ? gauge.text : "";
    if (read.style == VERBATIM) {
        sw_writer_add_verbatim(out, words, strlen(words));
    } else if (read.style == AUTOMATIC && (gauge.text || !gauge.name)) {
        put_words(reader->context, reader->translations, words, out);
    } else if (read.style >= TIME) {
        put_number(reader, out, gauge.value, read.style - TIME, true);
    } else if (read.style == TENTHS || read.style == HUNDREDTHS) {
        put_number(reader, out, gauge.value, read.style - WHOLE, false);
    } else {
        double shown = read.style == ROUNDED_UP ? ceil(gauge.value)
                       : read.style == MAXIMUM  ? gauge.max
                       : read.style == PERCENT  ? 100 * gauge.value / gauge.max
                                                : gauge.value;
        put_number(reader, out, shown, 0, false);
    }
    return true;
}

void sw_scope_expand(const sw_scope *scope, const char *text, char *out, size_t size)
{
    sw_writer to = sw_writer_start(out, size);
    sw_words_write(&(sw_reader){NULL, put_gauge, NULL, scope, .escapes = true}, text, &to);
}

bool sw_scope_translate(const sw_scope *scope, const char *text, char *out, size_t size)
{
    sw_writer to = sw_writer_start(out, size);
    sw_reader reader = {scope->ui->translations, put_gauge, NULL, scope, .escapes = true};
    sw_words_write(&reader, text, &to);
    return to.foreign;
}

void sw_ui_translate(const sw_ui *ui, const char *words, char *out, size_t size)
{
    sw_writer to = sw_writer_start(out, size);
    put_words(&(sw_scope){ui}, ui->translations, words, &to);
}
