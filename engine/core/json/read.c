#include "core/json/check.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include <swarf/names.h>

#include "core/json/audit.h"
#include "core/json/definitions.h"
#include "core/json/numbers.h"
#include "core/text.h"

enum {
    DEFAULT_MAX_COUNT = 65536,
    MOST_ALLOCATED = 128 << 20
};

/* The layout of every SW_LIST_OF. */
typedef struct any_list {
    char *items;
    int count;
} any_list;

static void read_object(sw_json_check *check, const sw_schema *schema, json_t *json, void *out);

static size_t value_size(const sw_field *field)
{
    static const size_t sizes[] = {
        [SW_BOOL] = sizeof(bool),       [SW_INT] = sizeof(int),
        [SW_FLOAT] = sizeof(float),     [SW_DOUBLE] = sizeof(double),
        [SW_DEGREES] = sizeof(float),   [SW_TEXT] = sizeof(char *),
        [SW_CHOICE] = sizeof(int),      [SW_VEC2] = sizeof(sw_vec2),
        [SW_VEC3] = sizeof(sw_vec3),    [SW_VEC4] = sizeof(sw_vec4),
        [SW_COLOR] = sizeof(sw_color),  [SW_DEFINITION] = sizeof(void *),
        [SW_TRAITS] = sizeof(uint64_t),
    };
    return field->type == SW_OBJECT ? field->schema->size : sizes[field->type];
}

static bool is_vector(const sw_field *field)
{
    return field->type == SW_VEC2 || field->type == SW_VEC3 || field->type == SW_VEC4;
}

static void store_number(const sw_field *field, double number, void *out)
{
    switch (field->type) {
    case SW_BOOL:
        *(bool *)out = number != 0;
        break;
    case SW_INT:
    case SW_CHOICE:
        *(int *)out = (int)number;
        break;
    case SW_DOUBLE:
        *(double *)out = number;
        break;
    case SW_DEGREES:
        *(float *)out = (float)(number * GLM_PI / 180);
        break;
    default:
        for (size_t i = 0; i < value_size(field) / sizeof(float); i++) {
            ((float *)out)[i] = (float)number;
        }
    }
}

bool sw_color_parse(const char *text, sw_color *out)
{
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1]) {
        return false;
    }
    unsigned long bits = strtoul(text + 1, NULL, 16);
    bits = digits == 6 ? bits << 8 | 0xff : bits;
    *out = (sw_color){(float)(bits >> 24) / 255, (float)(bits >> 16 & 0xff) / 255,
                      (float)(bits >> 8 & 0xff) / 255, (float)(bits & 0xff) / 255};
    return true;
}

void sw_json_defaults(const sw_schema *schema, void *value)
{
    for (int i = 0; i < schema->field_count; i++) {
        const sw_field *field = &schema->fields[i];
        void *out = (char *)value + field->offset;
        if (field->shape != SW_ONE && field->shape != SW_MERGED) {
            memset(out, 0, field->shape == SW_OPTIONAL ? sizeof(void *) : sizeof(any_list));
        } else if (field->type == SW_OBJECT) {
            sw_json_defaults(field->schema, out);
        } else if (field->type == SW_DEFINITION || field->type == SW_TRAITS) {
            memset(out, 0, value_size(field));
        } else if (field->type == SW_TEXT) {
            *(const char **)out = field->fallback_text;
        } else if (field->type == SW_COLOR) {
            SW_ASSERT(
                sw_color_parse(field->fallback_text ? field->fallback_text : "#00000000", out));
        } else {
            store_number(field, field->fallback, out);
        }
    }
}

static void wrong_type(sw_json_check *check, const char *wanted, const json_t *json)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    if (json_is_string(json)) {
        sw_json_problem(check, NULL, "must be %s, not the text \"%.60s\"", wanted,
                        json_string_value(json));
    } else {
        sw_json_problem(check, NULL, "must be %s, not %s", wanted, kinds[json_typeof(json)]);
    }
}

static const char *name_of(sw_arena *arena, const sw_json_step *step)
{
    const char *name = step->key ? step->key : step->name;
    return name ? sw_arena_text(arena, name) : sw_arena_format(arena, "%d", step->index);
}

/* Returns the id of the place that the first `depth` steps lead to. */
static const char *id_of(const sw_json_check *check, int depth)
{
    const char *id = "";
    for (int i = 0; i < depth; i++) {
        id = sw_arena_format(check->scratch, "%s%s%s", id, i ? "/" : "",
                             name_of(check->scratch, &check->path[i]));
    }
    return id;
}

static void note_number(sw_json_check *check, sw_number number)
{
    sw_numbers *list = check->desc->numbers;
    const char *id =
        sw_arena_format(check->scratch, "%s %s", list->file, id_of(check, check->depth));
    if (check->depth == 0 || sw_names_get(list->all, id)) {
        return;
    }
    sw_json_step *steps = SW_ARRAY(list->arena, sw_json_step, check->depth);
    for (int i = 0; i < check->depth; i++) {
        steps[i].key = check->path[i].key ? sw_arena_text(list->arena, check->path[i].key) : NULL;
        steps[i].index = check->path[i].index;
    }
    number.file = list->file;
    number.owner = sw_arena_text(list->arena, id_of(check, check->depth - 1));
    number.key = name_of(list->arena, &check->path[check->depth - 1]);
    number.steps = steps;
    number.depth = check->depth;
    sw_names_set(list->all, id, sw_arena_copy(list->arena, &number, sizeof number));
}

static double read_number(sw_json_check *check, const sw_field *field, const json_t *json)
{
    if (!json_is_number(json)) {
        wrong_type(check, "a number", json);
        return 0;
    }
    double number = json_number_value(json);
    bool limited = field->min != 0 || field->max != 0;
    double widest = field->type == SW_INT ? INT32_MAX : field->type == SW_DOUBLE ? DBL_MAX : 1e9;
    double min = limited ? field->min : -widest;
    double max = limited && field->max >= min ? field->max : widest;
    if (number < min || number > max) {
        sw_json_problem(check, NULL, "must be from %.10g to %.10g, not %.10g", min, max, number);
        return 0;
    }
    if (field->type == SW_INT && number != floor(number)) {
        sw_json_problem(check, NULL, "must be a whole number, not %.10g", number);
    }
    if (check->desc->numbers) {
        note_number(check, (sw_number){.value = number, min, max, field->type == SW_INT});
    }
    return number;
}

static bool descend(sw_json_check *check, sw_json_step step)
{
    if (check->depth == SW_JSON_DEPTH) {
        sw_json_problem(check, NULL, "is nested more than %d deep", SW_JSON_DEPTH);
        return false;
    }
    check->path[check->depth++] = step;
    return true;
}

static void read_vector(sw_json_check *check, const sw_field *field, const json_t *json, float *out)
{
    size_t size = value_size(field) / sizeof(float);
    if (json_is_number(json)) {
        store_number(field, read_number(check, field, json), out);
    } else if (json_array_size(json) != size) {
        sw_json_problem(check, NULL, "must be a list of %zu numbers", size);
    } else {
        for (int i = 0; i < (int)size && descend(check, (sw_json_step){.index = i}); i++) {
            out[i] = (float)read_number(check, field, json_array_get(json, (size_t)i));
            check->depth--;
        }
    }
}

static int read_choice(sw_json_check *check, const sw_field *field, const char *text)
{
    int count = 0;
    for (; field->choices[count]; count++) {
        if (strcasecmp(field->choices[count], text) == 0) {
            return count;
        }
    }
    return sw_json_resolve(check, NULL, text, field->choices, count, sizeof(char *));
}

static const void *read_definition(sw_json_check *check, const sw_field *field, const char *name)
{
    const sw_definition *found = sw_definitions_find(check->definitions, field->defines, name);
    if (!found) {
        sw_texts known = sw_definitions_names(check->definitions, field->defines, check->scratch);
        sw_json_resolve(check, NULL, name, SW_ITEMS(known));
    }
    return found ? found->value : NULL;
}

static void read_string(sw_json_check *check, const sw_field *field, const json_t *json, void *out)
{
    const char *text = json_string_value(json);
    if (!text) {
        wrong_type(check, "text in quotes", json);
    } else if (field->type == SW_TEXT) {
        *(const char **)out = sw_arena_text(check->arena, text);
        sw_json_refer(check, NULL, field->refers, text);
    } else if (field->type == SW_CHOICE) {
        *(int *)out = read_choice(check, field, text);
    } else if (field->type == SW_DEFINITION) {
        *(const void **)out = read_definition(check, field, text);
    } else if (field->type == SW_TRAITS) {
        uint64_t bit = sw_definitions_bit(check->definitions, text);
        *(uint64_t *)out |= bit;
        sw_json_refer(check, NULL, field->refers, text);
        if (!bit) {
            sw_json_problem(check, NULL, "a game's hits have up to 64 different traits");
        }
    } else if (!sw_color_parse(text, out)) {
        wrong_type(check, "a colour such as \"#ff8020\"", json);
    }
}

static void read_value(sw_json_check *check, const sw_field *field, json_t *json, void *out)
{
    int problems = check->problems;
    if (field->type == SW_OBJECT) {
        /* An entry of a table has its name already, which a field of that name must not undo. */
        const char *name = field->shape == SW_TABLE ? *(const char **)out : NULL;
        sw_json_defaults(field->schema, out);
        if (name) {
            *(const char **)out = name;
        }
        read_object(check, field->schema, json, out);
    } else if (field->type == SW_TRAITS && json_is_array(json)) {
        for (size_t i = 0; i < json_array_size(json); i++) {
            read_string(check, field, json_array_get(json, i), out);
        }
    } else if (field->type == SW_TEXT || field->type == SW_CHOICE || field->type == SW_COLOR ||
               field->type == SW_DEFINITION || field->type == SW_TRAITS) {
        read_string(check, field, json, out);
    } else if (is_vector(field)) {
        read_vector(check, field, json, out);
    } else if (field->type != SW_BOOL) {
        double number = read_number(check, field, json);
        store_number(field, field->nonzero ? sw_nonzero((float)number) : number, out);
    } else if (json_is_boolean(json)) {
        *(bool *)out = json_is_true(json);
    } else {
        wrong_type(check, "true or false", json);
    }
    if (field->check && check->problems == problems) {
        field->check(check, out);
    }
}

void sw_json_check_range(sw_json_check *check, void *value)
{
    const sw_vec2 *range = value;
    if (range->x > range->y) {
        sw_json_problem(check, NULL, "must give the smaller number first");
    }
}

/* Makes an object known by its place, which is the present one or `last` below it. A list's are all
 * made known before any is read, so that they can refer to each other. */
static void define(sw_json_check *check, const sw_field *field, const void *value,
                   const sw_json_step *last)
{
    if (field->type != SW_OBJECT || !field->schema->name) {
        return;
    }
    if (last) {
        check->path[check->depth] = *last;
    }
    sw_definitions_add(check->definitions, field->schema->name,
                       id_of(check, check->depth + (last != NULL)), value);
}

static sw_json_step step_to(const json_t *item, size_t index)
{
    return (sw_json_step){.index = (int)index,
                          .name = json_string_value(json_object_get(item, "name"))};
}

/* Returns room for `count` values of a field, or NULL if that is too few or too many. */
static char *allocate_values(sw_json_check *check, const sw_field *field, size_t count)
{
    int max_count = sw_int_or(field->max_count, DEFAULT_MAX_COUNT);
    if (count < (size_t)field->min_count || count > (size_t)max_count) {
        sw_json_problem(check, NULL, "must have from %d to %d entries, not %zu", field->min_count,
                        max_count, count);
        return NULL;
    }
    check->allocated += count * value_size(field);
    if (check->allocated > MOST_ALLOCATED) {
        sw_json_problem(check, NULL, "the file defines too much; split it");
        return NULL;
    }
    return sw_arena_allocate(check->arena, count, value_size(field));
}

/* A search by name finds only the first, so the game plays, but not as the file says. */
static void check_repeat(sw_json_check *check, sw_names *seen, const json_t *item)
{
    const char *name = json_string_value(json_object_get(item, "name"));
    if (sw_names_get(seen, name) && check->repeats++ < SW_JSON_MOST_REPORTED) {
        const char *line =
            sw_arena_format(check->scratch, "%s: \"%s\" is already in this list; rename one",
                            sw_json_place(check, "name", check->scratch), name);
        if (check->desc->audit) {
            sw_names_set(check->desc->audit->doubts, line, check->desc->audit);
        } else {
            sw_error_warn("%s", line);
        }
    } else if (name) {
        sw_names_set(seen, name, seen);
    }
}

static void read_list(sw_json_check *check, const sw_field *field, json_t *json, any_list *list)
{
    bool bare =
        !json_is_array(json) || (is_vector(field) && json_is_number(json_array_get(json, 0)));
    size_t count = bare ? 1 : json_array_size(json);
    list->items = allocate_values(check, field, count);
    if (!list->items) {
        return;
    }
    list->count = (int)count;
    for (size_t i = 0; i < count; i++) {
        sw_json_step step = step_to(bare ? json : json_array_get(json, i), i);
        define(check, field, list->items + i * value_size(field), &step);
    }
    if (bare) {
        read_value(check, field, json, list->items);
        return;
    }
    sw_names *seen = field->type == SW_OBJECT ? sw_names_create(check->scratch) : NULL;
    for (size_t i = 0; i < count && descend(check, step_to(json_array_get(json, i), i)); i++) {
        if (seen) {
            check_repeat(check, seen, json_array_get(json, i));
        }
        read_value(check, field, json_array_get(json, i), list->items + i * value_size(field));
        check->depth--;
    }
}

static void read_table(sw_json_check *check, const sw_field *field, json_t *json, any_list *list)
{
    if (!json_is_object(json)) {
        wrong_type(check, "an object of named entries", json);
        return;
    }
    const char **names = SW_ARRAY(check->scratch, const char *, json_object_size(json));
    size_t count = 0;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const json_t *value = json_object_iter_value(at);
        names[count] = json_object_iter_key(at);
        bool comment = strcmp(names[count], "comment") == 0 && !json_is_object(value);
        count += !comment && !json_is_null(value);
    }
    list->items = allocate_values(check, field, count);
    for (size_t i = 0; list->items && i < count; i++) {
        define(check, field, list->items + i * value_size(field), &(sw_json_step){names[i]});
    }
    for (size_t i = 0; list->items && i < count && descend(check, (sw_json_step){names[i]}); i++) {
        void *item = list->items + (size_t)list->count++ * value_size(field);
        *(const char **)item = sw_arena_text(check->arena, names[i]);
        sw_json_refer(check, NULL, field->refers, names[i]);
        read_value(check, field, json_object_get(json, names[i]), item);
        check->depth--;
    }
}

static void read_field(sw_json_check *check, const sw_field *field, json_t *json, void *out)
{
    if (field->shape == SW_LIST || field->shape == SW_TABLE) {
        any_list list = {0};
        (field->shape == SW_LIST ? read_list : read_table)(check, field, json, &list);
        memcpy(out, &list, sizeof list);
        return;
    }
    void *value = out;
    if (field->shape == SW_OPTIONAL) {
        value = allocate_values(check, field, 1);
        memcpy(out, &value, sizeof value);
    }
    if (value) {
        define(check, field, value, NULL);
        read_value(check, field, json, value);
    }
}

/* Adds a schema's keys to a list. */
static void list_keys(sw_json_check *check, const sw_schema *schema, sw_texts *keys, int *capacity)
{
    for (const sw_field *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        if (field->shape == SW_MERGED) {
            list_keys(check, field->schema, keys, capacity);
        } else {
            SW_APPEND(check->scratch, keys->items, keys->count, *capacity, field->key);
        }
    }
}

static void report_unknown_keys(sw_json_check *check, const sw_schema *schema, json_t *json)
{
    check->keys.count = 0;
    list_keys(check, schema, &check->keys, &check->key_capacity);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        bool general =
            strcmp(key, "comment") == 0 || (check->depth == 0 && strcmp(key, "version") == 0);
        if (!general) {
            sw_json_resolve(check, key, key, SW_ITEMS(check->keys));
        }
    }
}

static void read_fields(sw_json_check *check, const sw_schema *schema, json_t *json, char *out)
{
    for (int i = 0; i < schema->field_count; i++) {
        const sw_field *field = &schema->fields[i];
        json_t *value = json_object_get(json, field->key);
        if (field->shape == SW_MERGED) {
            define(check, field, out + field->offset, NULL);
            read_fields(check, field->schema, json, out + field->offset);
        } else if (!value || json_is_null(value)) {
            if (field->required) {
                sw_json_problem(check, NULL, "\"%s\" is missing", field->key);
            }
        } else if (descend(check, (sw_json_step){.key = field->key})) {
            read_field(check, field, value, out + field->offset);
            check->depth--;
        }
    }
}

static void run_checks(sw_json_check *check, const sw_schema *schema, char *out)
{
    int problems = check->problems;
    for (int i = 0; i < schema->field_count; i++) {
        if (schema->fields[i].shape == SW_MERGED) {
            run_checks(check, schema->fields[i].schema, out + schema->fields[i].offset);
        }
    }
    if (schema->check && check->problems == problems) {
        schema->check(check, out);
    }
}

static void read_object(sw_json_check *check, const sw_schema *schema, json_t *json, void *out)
{
    int problems = check->problems;
    if (schema->field_count == 1 && !schema->fields->key[0]) {
        read_field(check, schema->fields, json, (char *)out + schema->fields->offset);
    } else if (json_is_object(json)) {
        if (!schema->open) {
            report_unknown_keys(check, schema, json);
        }
        read_fields(check, schema, json, out);
    } else {
        wrong_type(check, "an object in braces", json);
    }
    if (check->problems == problems) {
        run_checks(check, schema, out);
    }
}

static bool known_version(sw_json_check *check, const json_t *root)
{
    const json_t *version = json_object_get(root, "version");
    int newest = sw_int_or(check->desc->schema->version, 1);
    if (version && (!json_is_number(version) || json_number_value(version) < 1)) {
        sw_json_problem(check, "version", "must be a number, such as %d, with no quotes", newest);
    } else if (version && json_number_value(version) > newest) {
        sw_json_problem(
            check, "version",
            "the file is of version %.10g, and this program reads up to %d; update the program",
            json_number_value(version), newest);
    }
    return check->problems == 0;
}

static void *read_text(sw_json_check *check)
{
    json_t *root = sw_json_parse(check->desc->path, check->text, 0, check->error);
    if (!root) {
        return NULL;
    }
    void *value = sw_arena_allocate(check->arena, 1, check->desc->schema->size);
    if (known_version(check, root)) {
        sw_json_defaults(check->desc->schema, value);
        read_object(check, check->desc->schema, root, value);
    }
    json_decref(root);
    return check->problems == 0 ? value : NULL;
}

void *sw_json_load(sw_arena *arena, const sw_json_desc *desc, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_json_check check = {.arena = arena, .scratch = scratch, .desc = desc, .error = error};
    if (desc->audit) {
        sw_names_set(desc->audit->files, desc->path, desc->audit);
    }
    check.definitions = desc->definitions ? desc->definitions : sw_definitions_create(scratch);
    check.text =
        desc->text ? desc->text : sw_file_read_text(scratch, desc->path, SW_JSON_MAX_FILE, error);
    void *value = check.text ? read_text(&check) : NULL;
    sw_arena_destroy(scratch);
    return value;
}

char *sw_json_quote(sw_arena *arena, const char *text)
{
    json_t *string = json_string(text);
    if (!string) {
        /* Not UTF-8, which JSON cannot hold: keep what is ASCII. */
        char *plain = sw_arena_text(arena, text);
        for (char *letter = plain; *letter; letter++) {
            *letter = *letter & 0x80 ? '?' : *letter;
        }
        string = json_string(plain);
    }
    size_t size = json_dumpb(string, NULL, 0, JSON_ENCODE_ANY);
    char *quoted = SW_ARRAY(arena, char, size + 1);
    json_dumpb(string, quoted, size, JSON_ENCODE_ANY);
    json_decref(string);
    return quoted;
}
