/* The leaves of described state: numbers, vectors, text, and references to content. */
#include <swarf/content.h>

#include "core/json/definitions.h"
#include "sim/physics/bullet.h"
#include "sim/run.h"

static void visit_model(sw_visit *visit, void *value)
{
    const sw_model **model = value;
    const char *name = *model ? (*model)->name : NULL;
    SW_VISIT(visit, "name", name);
    if (visit->purpose == SW_LOADING) {
        sw_error cause = {0};
        *model = name ? sw_content_model(sw_sim_content(visit->sim), name, &cause) : NULL;
        sw_visit_check(visit, !name || *model, "%s", cause.message);
    }
}

#define LEAF(leaf, of, kind) \
    const sw_schema sw_##leaf##_description = {.size = sizeof(of), .name = #leaf, .type = (kind)}
/* clang-format off */
LEAF(bool, bool, SW_BOOL); LEAF(text, char *, SW_TEXT); LEAF(pointer, void *, SW_DEFINITION);
LEAF(int8, int8_t, SW_INT); LEAF(int16, int16_t, SW_INT);
LEAF(int32, int32_t, SW_INT); LEAF(int64, int64_t, SW_INT);
LEAF(uint8, uint8_t, SW_UNSIGNED); LEAF(uint16, uint16_t, SW_UNSIGNED);
LEAF(uint32, uint32_t, SW_UNSIGNED); LEAF(uint64, uint64_t, SW_UNSIGNED);
LEAF(entity, uint32_t, SW_UNSIGNED); LEAF(body, uint32_t, SW_UNSIGNED);
LEAF(member, uint32_t, SW_UNSIGNED); LEAF(ragdoll, uint32_t, SW_UNSIGNED);
LEAF(random, sw_random, SW_UNSIGNED);
LEAF(float, float, SW_FLOAT); LEAF(double, double, SW_DOUBLE); LEAF(color, sw_color, SW_FLOAT);
LEAF(vec2, sw_vec2, SW_FLOAT); LEAF(vec3, sw_vec3, SW_FLOAT);
LEAF(vec4, sw_vec4, SW_FLOAT); LEAF(quat, sw_quat, SW_FLOAT);
/* clang-format on */
const sw_schema sw_model_description = {.size = sizeof(sw_model *), .visit = visit_model};

static bool within(const sw_field *field, double number)
{
    return (field->min == 0 && field->max == 0) ? !isnan(number)
                                                : number >= field->min && number <= field->max;
}

static void check_number(sw_visit *visit, const char *key, bool ok, double number)
{
    if (!ok) {
        sw_visit_check(visit, false, "%s cannot be %.9g", key ? key : "an item", number);
    }
}

static void visit_integer(sw_visit *visit, const char *key, const sw_field *field, void *value)
{
    size_t size = field->schema->size;
    sw_entry_kind kind = field->schema->type == SW_INT ? SW_ENTRY_SIGNED : SW_ENTRY_UNSIGNED;
    sw_entry entry = {key, .kind = kind, .bytes = {value, size}};
    if (visit->purpose == SW_SAVING) {
        sw_visit_put(visit, key, kind, value, size);
    } else if (!(entry = sw_visit_get(visit, key, kind)).name) {
        return;
    }
    uint64_t bits = sw_entry_integer(entry.kind, entry.bytes.data, entry.bytes.size);
    double number = entry.kind == SW_ENTRY_SIGNED ? (double)(int64_t)bits : (double)bits;
    bool fits = bits == sw_entry_integer(kind, &bits, size) &&
                (field->schema->type != SW_BOOL || bits <= 1);
    check_number(visit, key, fits && within(field, number), number);
    if (visit->purpose == SW_LOADING && !visit->failed) {
        memcpy(value, &bits, size);
    }
    if (visit->more_solids && field->schema == &sw_body_description) {
        sw_body *body = value;
        body->id += sw_body_slot(*body) >= visit->solids ? (uint32_t)visit->more_solids : 0;
    }
}

static void visit_real(sw_visit *visit, const char *key, const sw_field *field, void *value)
{
    size_t size = field->schema->size;
    sw_entry_kind kind = field->schema->type == SW_DOUBLE ? SW_ENTRY_DOUBLE : SW_ENTRY_FLOATS;
    if (visit->purpose == SW_SAVING) {
        sw_visit_put(visit, key, kind, value, size);
    } else {
        sw_entry entry = sw_visit_get(visit, key, kind);
        if (entry.name &&
            sw_visit_check(visit, entry.bytes.size == size, "%s is of another type", entry.name)) {
            memcpy(value, entry.bytes.data, size);
        }
    }
    if (kind == SW_ENTRY_DOUBLE) {
        check_number(visit, key, within(field, *(double *)value), *(double *)value);
        return;
    }
    for (size_t i = 0; i < size / sizeof(float); i++) {
        float number = ((float *)value)[i];
        bool sane = size == sizeof(float) || fabsf(number) <= SW_LARGEST_COMPONENT;
        check_number(visit, key, sane && within(field, number), number);
    }
}

/* Returns whether a text was loaded. It then lies in the save. */
static bool visit_text(sw_visit *visit, const char *key, const char **text)
{
    if (visit->purpose == SW_SAVING) {
        sw_visit_put(visit, key, SW_ENTRY_TEXT, *text, *text ? strlen(*text) + 1 : 0);
        return false;
    }
    sw_entry entry = sw_visit_get(visit, key, SW_ENTRY_TEXT);
    if (entry.name) {
        *text = entry.bytes.size ? (const char *)entry.bytes.data : NULL;
    }
    return entry.name != NULL;
}

static const sw_definition *definition_of(const sw_visit *visit, const sw_field *field,
                                          const void *pointer)
{
    if (!pointer || !visit->sim) {
        return NULL;
    }
    const sw_definition *read_by_sw_sim_json =
        sw_definitions_at(sw_sim_definitions(visit->sim), field->defines, pointer);
    SW_ASSERT(read_by_sw_sim_json);
    return read_by_sw_sim_json;
}

static void visit_reference(sw_visit *visit, const char *key, const sw_field *field,
                            const void **pointer)
{
    const sw_definition *found =
        visit->purpose == SW_SAVING ? definition_of(visit, field, *pointer) : NULL;
    const char *id = found ? found->id : NULL;
    if (visit_text(visit, key, &id)) {
        found = id ? sw_definitions_find(sw_sim_definitions(visit->sim), field->defines, id) : NULL;
        *pointer = found ? found->value : NULL;
        sw_visit_check(visit, found || !id, "the content no longer has \"%s\"", id);
    }
    sw_visit_check(visit, *pointer || !field->required, "%s is missing", key ? key : "an item");
}

static void hash_leaf(sw_visit *visit, const sw_field *field, const void *value)
{
    size_t size = field->schema->size;
    if (field->schema->type == SW_TEXT) {
        sw_hash_text(visit->hash, *(const char *const *)value);
    } else if (field->schema->type == SW_DEFINITION) {
        const sw_definition *found = definition_of(visit, field, *(const void *const *)value);
        sw_visit_absorb(visit, found ? found->hash : 0);
    } else if (size < sizeof(uint32_t)) {
        sw_visit_absorb(visit, size == 1 ? *(const uint8_t *)value : *(const uint16_t *)value);
    } else {
        for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
            uint32_t word;
            memcpy(&word, (const char *)value + at, sizeof word);
            sw_visit_absorb(visit, word);
        }
    }
}

void sw_visit_leaf(sw_visit *visit, const char *key, const sw_field *field, void *value)
{
    sw_field_type type = field->schema->type;
    const char **text = value;
    if (visit->purpose == SW_HASHING) {
        hash_leaf(visit, field, value);
    } else if (type == SW_DEFINITION) {
        visit_reference(visit, key, field, value);
    } else if (type == SW_FLOAT || type == SW_DOUBLE) {
        visit_real(visit, key, field, value);
    } else if (type != SW_TEXT) {
        visit_integer(visit, key, field, value);
    } else if (visit_text(visit, key, text) && *text && visit->sim) {
        *text = sw_sim_keep_text(visit->sim, *text);
    }
}
