#include "core/options.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <swarf/names.h>

#include "core/text.h"
#include "os/os.h"

enum {
    LONGEST_NUMBER = 64,
    HELP_COLUMN = 26
};

const char *sw_options_number(const char *text, double *out)
{
    void *earlier = sw_os_use_plain_locale();
    char *end = NULL;
    *out = strtod(text, &end);
    sw_os_restore_locale(earlier);
    bool decimal =
        !memchr(text, 'x', (size_t)(end - text)) && !memchr(text, 'X', (size_t)(end - text));
    return end != text && decimal && isfinite(*out) ? end : NULL;
}

static bool assign_number(const sw_option *option, const char *value, sw_error *error)
{
    char text[LONGEST_NUMBER];
    bool fits = (size_t)snprintf(text, sizeof text, "%s", value) < sizeof text;
    char *comma = strchr(text, ',');
    if (comma && option->number) {
        *comma = '.';
    }
    /* "10.000" may mean ten or ten thousand, so a whole number takes no point at all. */
    bool whole = !strpbrk(text, ".eE");
    double number = 0;
    const char *end = sw_options_number(text, &number);
    bool limited = option->min != 0 || option->max != 0;
    double min = limited ? option->min : INT32_MIN;
    double max = limited && option->max >= min ? option->max : INT32_MAX;
    if (!fits || !end || *end || number < min || number > max || (option->integer && !whole)) {
        return sw_error_set(error, "%s must be a %snumber from %.10g to %.10g, not '%s'",
                            option->name, option->integer ? "whole " : "", min, max, value);
    }
    if (option->integer) {
        *option->integer = (int)number;
    } else {
        *option->number = (float)number;
    }
    return true;
}

static bool assign_natural(const sw_option *option, const char *value, sw_error *error)
{
    char *end = NULL;
    errno = 0;
    unsigned long long number = strtoull(value, &end, 10);
    if (!isdigit((unsigned char)value[0]) || *end || errno) {
        return sw_error_set(error, "%s must be a whole number from 0 to %llu, not '%s'",
                            option->name, (unsigned long long)UINT64_MAX, value);
    }
    *option->natural = number;
    return true;
}

static bool assign_choice(const sw_option *option, const char *value, sw_error *error)
{
    sw_error list = {0};
    for (int i = 0; option->choices[i]; i++) {
        if (strcasecmp(option->choices[i], value) == 0) {
            *option->choice = i;
            return true;
        }
        const char *separator = option->choices[i + 1] ? ", " : " or ";
        sw_error_set(&list, "%s%s%s", list.message, i ? separator : "", option->choices[i]);
    }
    return sw_error_set(error, "%s must be %s, not '%s'", option->name, list.message, value);
}

static bool assign_size(const sw_option *option, const char *value, sw_error *error)
{
    char width[LONGEST_NUMBER];
    size_t length = strcspn(value, "xX");
    snprintf(width, sizeof width, "%.*s", (int)length, value);
    int sides[2];
    sw_option first = {option->name, .integer = &sides[0], .min = option->min, .max = option->max};
    sw_option second = {option->name, .integer = &sides[1], .min = option->min, .max = option->max};
    if (!value[length] || length >= sizeof width || !assign_number(&first, width, NULL) ||
        !assign_number(&second, value + length + 1, NULL)) {
        return sw_error_set(error, "%s must be like 1280x720, from %.10g to %.10g a side, not '%s'",
                            option->name, option->min, option->max, value);
    }
    memcpy(option->size, sides, sizeof sides);
    return true;
}

bool sw_options_assign(const sw_option *option, const char *value, sw_error *error)
{
    if (option->text) {
        *option->text = value;
        return value[0] || sw_error_set(error, "%s needs a value", option->name);
    }
    if (option->natural) {
        return assign_natural(option, value, error);
    }
    if (option->size) {
        return assign_size(option, value, error);
    }
    if (option->choice) {
        return assign_choice(option, value, error);
    }
    SW_ASSERT(option->integer || option->number);
    return assign_number(option, value, error);
}

static const sw_option *find_option(const sw_option *options, int count, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (sw_names_equal(options[i].name, name) || sw_names_equal(options[i].alias, name)) {
            return &options[i];
        }
    }
    return NULL;
}

/* A negative number is a value, so that its owner can say what is wrong with it. */
static bool looks_like_option(const char *argument)
{
    return argument[0] == '-' && argument[1] && !isdigit((unsigned char)argument[1]) &&
           argument[1] != '.';
}

/* Takes the option at `*at` and, if it has one, its value. */
static bool take_option(sw_arena *arena, const sw_option *options, int count, sw_texts arguments,
                        int *at, sw_error *error)
{
    char *name = sw_arena_text(arena, arguments.items[*at]);
    char *value = strchr(name, '=');
    if (value) {
        *value++ = '\0';
    }
    const sw_option *option = find_option(options, count, name);
    if (!option) {
        const char *nearest = sw_names_nearest(name, options, count, sizeof *options);
        return sw_error_set(error, "unknown option '%s'; did you mean %s?", name,
                            nearest ? nearest : "--help");
    }
    if (option->flag) {
        *option->flag = true;
        return !value || sw_error_set(error, "%s takes no value", name);
    }
    if (value) {
        return sw_options_assign(option, value, error);
    }
    if (++*at == arguments.count || strncmp(arguments.items[*at], "--", 2) == 0) {
        return sw_error_set(error, "%s needs a value", name);
    }
    return sw_options_assign(option, arguments.items[*at], error);
}

bool sw_options_parse(sw_arena *arena, const sw_option *options, int count, sw_texts arguments,
                      sw_texts *rest, sw_error *error)
{
    if (rest) {
        *rest = (sw_texts){.items = SW_ARRAY(arena, const char *, arguments.count)};
    }
    bool options_ended = false;
    for (int at = 0; at < arguments.count; at++) {
        const char *argument = arguments.items[at];
        if (!options_ended && strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && looks_like_option(argument)) {
            if (!take_option(arena, options, count, arguments, &at, error)) {
                return false;
            }
        } else if (rest) {
            rest->items[rest->count++] = argument;
        } else {
            return sw_error_set(error, "unexpected argument '%s'", argument);
        }
    }
    return true;
}

void sw_options_print(const sw_option *options, int count, FILE *stream)
{
    for (int i = 0; i < count; i++) {
        const sw_option *option = &options[i];
        int width = fprintf(stream, "  %s%s%s%s%s", option->alias ? option->alias : "",
                            option->alias ? ", " : "", option->name, option->value ? " " : "",
                            option->value ? option->value : "");
        fprintf(stream, "%*s  %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "",
                option->help ? option->help : "");
    }
}
