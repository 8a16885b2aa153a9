#include "core/json/check.h"

#include <stdio.h>
#include <string.h>

#include <jansson.h>

#include <swarf/names.h>

#include "core/text.h"

enum {
    LONGEST_PLACE = 256
};

/* Says in plain words what people most often get wrong. */
static const char *advice_on(const char *fault)
{
    if (strstr(fault, "near '/'") || strstr(fault, "near '#'")) {
        return "; JSON has no comments, but any object may have a \"comment\" key";
    }
    if (strstr(fault, "expected near '}'") || strstr(fault, "token near ']'")) {
        return "; is there a comma too many before it?";
    }
    if (strstr(fault, "JSON_ALLOW_NUL")) {
        return "; a text cannot hold the character zero";
    }
    return strstr(fault, "expected near '\"") ? "; is a comma or a colon missing before it?" : "";
}

json_t *sw_json_parse(const char *path, const char *text, size_t flags, sw_error *error)
{
    json_error_t fault;
    json_t *root =
        json_loads(text, flags | JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (!root) {
        sw_error_set(error, "%s:%d:%d: %s%s", path, fault.line, fault.column,
                     text[strspn(text, " \t\n")] ? fault.text : "the file is empty",
                     advice_on(fault.text));
    }
    return root;
}

/* Jansson keeps no positions, so the line of a value is found by walking the text again. The text
 * is known to be valid JSON. */

static const char *skip_space(const char *at)
{
    return at + strspn(at, " \t\r\n");
}

static const char *skip_string(const char *at)
{
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

/* Returns the comma or bracket that ends the member or item at `at`. */
static const char *skip_item(const char *at)
{
    for (int depth = 0; depth > 0 || !strchr(",]}", *at);) {
        if (*at == '"') {
            at = skip_string(at);
        } else {
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
            at++;
        }
    }
    return at;
}

/* Returns the value that `step` leads to from the object or array at `at`, or NULL. */
static const char *step_into(const char *at, sw_json_step step)
{
    if (*at != (step.key ? '{' : '[')) {
        return NULL;
    }
    for (int index = 0; *at != '}' && *at != ']'; index++) {
        at = skip_space(at + 1);
        if (!step.key && index == step.index) {
            return at;
        }
        if (step.key && *at == '"') {
            const char *end = skip_string(at);
            size_t length = strlen(step.key);
            if ((size_t)(end - at) == length + 2 && memcmp(at + 1, step.key, length) == 0) {
                return skip_space(skip_space(end) + 1);
            }
        }
        at = skip_item(at);
    }
    return NULL;
}

const char *sw_json_find(const char *text, const sw_json_step *steps, int depth)
{
    const char *at = skip_space(text);
    for (int i = 0; i < depth; i++) {
        const char *inner = step_into(at, steps[i]);
        if (!inner) {
            break;
        }
        at = inner;
    }
    return at;
}

static int find_line(const sw_json_check *check, int depth)
{
    const char *at = sw_json_find(check->text, check->path, depth);
    int line = 1;
    for (const char *letter = check->text; letter < at; letter++) {
        line += *letter == '\n';
    }
    return line;
}

char *sw_json_place(sw_json_check *check, const char *key, sw_arena *arena)
{
    int depth = check->depth;
    if (key) {
        check->path[depth++] = (sw_json_step){.key = key};
    }
    char place[LONGEST_PLACE] = "";
    for (int i = 0; i < depth; i++) {
        size_t length = strlen(place);
        if (check->path[i].key) {
            snprintf(place + length, sizeof place - length, "%s%s", i ? "." : "",
                     check->path[i].key);
        } else {
            snprintf(place + length, sizeof place - length, "[%d]", check->path[i].index);
        }
    }
    return sw_arena_format(arena, "%s:%d%s%s", check->desc->path, find_line(check, depth),
                           depth ? ": " : "", place);
}

void sw_json_problem(sw_json_check *check, const char *key, const char *format, ...)
{
    if (++check->problems > SW_JSON_MOST_REPORTED) {
        if (check->problems == SW_JSON_MOST_REPORTED + 1) {
            sw_error_add(check->error, "%s: there are more problems than these", check->desc->path);
        }
        return;
    }
    char cause[SW_ERROR_SIZE / 4];
    SW_FORMAT_INTO(cause, format);

    if (check->problems == 1) {
        sw_error_set(check->error, "%s", "");
    }
    sw_error_add(check->error, "%s: %s", sw_json_place(check, key, check->scratch), cause);
}

int sw_json_resolve(sw_json_check *check, const char *key, const char *name, const void *items,
                    int count, size_t size)
{
    int index = sw_names_find(name, items, count, size);
    if (index >= 0) {
        return index;
    }
    name = name ? name : "";
    const char *nearest =
        check->problems < SW_JSON_MOST_REPORTED ? sw_names_nearest(name, items, count, size) : NULL;
    if (nearest) {
        sw_json_problem(check, key, "unknown name \"%s\"; did you mean \"%s\"?", name, nearest);
    } else {
        sw_json_problem(check, key, "unknown name \"%s\"; none are defined", name);
    }
    return -1;
}

sw_content *sw_json_content(const sw_json_check *check)
{
    return check->desc->content;
}

void *sw_json_context(const sw_json_check *check)
{
    return check->desc->context;
}
