/* Reading and changing a document's values by their paths. */
#include "core/save/document.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <swarf/math.h>

enum {
    KEY_SIZE = 128
};

#define LARGEST_EXACT 9007199254740992.0

/* Copies the first key of a path. Returns the rest, or NULL if that key was the last. */
static const char *take_key(const char *path, char key[KEY_SIZE])
{
    size_t length = strcspn(path, "/");
    snprintf(key, KEY_SIZE, "%.*s", (int)length, path);
    return path[length] ? path + length + 1 : NULL;
}

static size_t as_index(const char *key)
{
    char *end;
    size_t index = strtoul(key, &end, 10);
    return end == key || *end ? SIZE_MAX : index;
}

static json_t *child(const json_t *parent, const char *key)
{
    return json_is_array(parent) ? json_array_get(parent, as_index(key))
                                 : json_object_get(parent, key);
}

static json_t *find(const sw_save *save, const char *path)
{
    json_t *at = save->root;
    for (const char *rest = path[0] ? path : NULL; rest && at;) {
        char key[KEY_SIZE];
        rest = take_key(rest, key);
        at = child(at, key);
    }
    return at;
}

/* Takes over `value`. */
static void put(json_t *parent, const char *key, json_t *value)
{
    if (json_is_array(parent)) {
        json_array_set_new(parent, as_index(key), value);
    } else {
        json_object_set_new(parent, key, value);
    }
}

static void store(sw_save *save, const char *path, json_t *value)
{
    json_t *parent = save->root;
    char key[KEY_SIZE];
    for (const char *rest = take_key(path, key); rest;) {
        char next[KEY_SIZE];
        rest = take_key(rest, next);
        const json_t *inner = child(parent, key);
        if (!json_is_object(inner) && !(json_is_array(inner) && as_index(next) != SIZE_MAX)) {
            put(parent, key, json_object());
        }
        parent = child(parent, key);
        memcpy(key, next, sizeof key);
    }
    put(parent, key, value);
}

sw_save_kind sw_save_kind_at(const sw_save *save, const char *path)
{
    static const sw_save_kind kinds[] = {
        [JSON_OBJECT] = SW_SAVE_OBJECT,  [JSON_ARRAY] = SW_SAVE_LIST,  [JSON_STRING] = SW_SAVE_TEXT,
        [JSON_INTEGER] = SW_SAVE_NUMBER, [JSON_REAL] = SW_SAVE_NUMBER, [JSON_TRUE] = SW_SAVE_FLAG,
        [JSON_FALSE] = SW_SAVE_FLAG,     [JSON_NULL] = SW_SAVE_ABSENT,
    };
    const json_t *value = find(save, path);
    return value ? kinds[json_typeof(value)] : SW_SAVE_ABSENT;
}

double sw_save_number(const sw_save *save, const char *path, double fallback)
{
    const json_t *value = find(save, path);
    return json_is_number(value)    ? json_number_value(value)
           : json_is_boolean(value) ? json_is_true(value)
                                    : fallback;
}

const char *sw_save_text(const sw_save *save, const char *path, const char *fallback)
{
    const json_t *value = find(save, path);
    return json_is_string(value) ? json_string_value(value) : fallback;
}

int sw_save_count(const sw_save *save, const char *path)
{
    const json_t *value = find(save, path);
    return (int)(json_array_size(value) + json_object_size(value));
}

const char *sw_save_key(const sw_save *save, const char *path, int index)
{
    json_t *object = find(save, path);
    void *at = json_object_iter(object);
    for (int i = 0; i < index && at; i++) {
        at = json_object_iter_next(object, at);
    }
    return json_object_iter_key(at);
}

void sw_save_set_number(sw_save *save, const char *path, double value)
{
    value = isfinite(value) ? value : 0;
    bool whole = value == floor(value) && fabs(value) <= LARGEST_EXACT;
    store(save, path, whole ? json_integer((json_int_t)value) : json_real(value));
}

void sw_save_set_flag(sw_save *save, const char *path, bool value)
{
    store(save, path, json_boolean(value));
}

void sw_save_set_text(sw_save *save, const char *path, const char *text)
{
    store(save, path, json_string(text));
}

void sw_save_insert(sw_save *save, const char *path, int index)
{
    if (!json_is_array(find(save, path))) {
        store(save, path, json_array());
    }
    json_t *list = find(save, path);
    json_array_insert_new(list, (size_t)sw_int_clamp(index, 0, (int)json_array_size(list)),
                          json_object());
}

void sw_save_remove(sw_save *save, const char *path)
{
    json_t *parent = save->root;
    char key[KEY_SIZE];
    for (const char *rest = take_key(path, key); rest; rest = take_key(rest, key)) {
        parent = child(parent, key);
    }
    if (json_is_array(parent)) {
        json_array_remove(parent, as_index(key));
    } else {
        json_object_del(parent, key);
    }
}
