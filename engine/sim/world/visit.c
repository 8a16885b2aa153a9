#include "sim/world/visit.h"

#include <stdio.h>

#include <swarf/savegame.h>

#include "core/text.h"

enum {
    FIRST_ROOM = 128 << 10,
    MOST_FIELDS = 48
};

/* Names the present place, such as "state.heroes[1]", before the error's message. */
static void add_place(const sw_visit *visit, sw_error *error)
{
    char place[SW_ERROR_SIZE / 4] = ".run";
    size_t at = 0;
    for (int i = 1; i <= visit->depth && at < sizeof place; i++) {
        const char *key = visit->scopes[i].key;
        at += (size_t)(key ? snprintf(place + at, sizeof place - at, ".%s", key)
                           : snprintf(place + at, sizeof place - at, "[%d]",
                                      visit->scopes[i - 1].items - 1));
    }
    sw_error_prefix(error, "%s", place + 1);
}

bool sw_visit_check(sw_visit *visit, bool ok, const char *format, ...)
{
    if (!ok && !visit->failed && visit->error) {
        SW_FORMAT_INTO(visit->error->message, format);
        add_place(visit, visit->error);
    }
    visit->failed |= !ok;
    return !visit->failed;
}

uint8_t *sw_visit_put(sw_visit *visit, const char *key, sw_entry_kind kind, const void *bytes,
                      size_t size)
{
    size_t name = key ? strlen(key) + 1 : 1;
    size_t end = visit->saved.size + name + SW_ENTRY_HEAD + size;
    if (end > visit->room) {
        if (!sw_visit_check(visit, end <= SW_SAVEGAME_MAX_SIZE, "the state is too large to save")) {
            return NULL;
        }
        visit->room = 2 * end + FIRST_ROOM;
        uint8_t *larger = sw_arena_allocate(visit->arena, visit->room, 1);
        visit->saved.data =
            visit->saved.data ? memcpy(larger, visit->saved.data, visit->saved.size) : larger;
    }
    uint8_t *at = memcpy(visit->saved.data + visit->saved.size, key ? key : "", name);
    at[name] = (uint8_t)(kind | (visit->shown ? SW_ENTRY_SHOWN : 0));
    memcpy(at + name + 1, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    visit->saved.size = end;
    visit->shown = false;
    visit->scopes[visit->depth].items++;
    at += name + SW_ENTRY_HEAD;
    return bytes ? memcpy(at, bytes, size) : at;
}

sw_entry sw_visit_get(sw_visit *visit, const char *key, sw_entry_kind kind)
{
    sw_scope *scope = &visit->scopes[visit->depth];
    sw_entry entry =
        key ? sw_entry_find(scope->all, &scope->rest, key) : sw_entry_next(&scope->rest);
    scope->items++;
    if (!entry.name) {
        return entry;
    }
    *entry.flags |= SW_ENTRY_TAKEN;
    bool whole = (kind == SW_ENTRY_SIGNED || kind == SW_ENTRY_UNSIGNED) &&
                 (entry.kind == SW_ENTRY_SIGNED || entry.kind == SW_ENTRY_UNSIGNED);
    if (visit->adapting && !whole && entry.kind != kind) {
        return (sw_entry){0};
    }
    return sw_visit_check(visit, whole || entry.kind == kind, "%s is of another type",
                          key ? key : "an item")
               ? entry
               : (sw_entry){0};
}

static bool open_scope(sw_visit *visit, const char *key, sw_entry_kind kind)
{
    sw_entry entry = {0};
    if (visit->purpose == SW_HASHING) {
        return true;
    }
    SW_ASSERT(visit->depth + 1 < SW_ENTRY_DEPTH);
    if (visit->purpose == SW_SAVING) {
        sw_visit_put(visit, key, kind, NULL, 0);
    } else if (!(entry = sw_visit_get(visit, key, kind)).name) {
        return false;
    }
    if (!visit->failed) {
        visit->scopes[++visit->depth] =
            (sw_scope){key, 0, visit->saved.size, entry.bytes, entry.bytes};
    }
    return !visit->failed;
}

bool sw_visit_object(sw_visit *visit, const char *key)
{
    return open_scope(visit, key, SW_ENTRY_OBJECT);
}

bool sw_visit_list(sw_visit *visit, const char *key, int *count, int capacity)
{
    if (!open_scope(visit, key, SW_ENTRY_LIST)) {
        return false;
    }
    if (visit->purpose == SW_HASHING) {
        sw_visit_absorb(visit, (uint32_t)*count);
        return true;
    }
    int found = visit->purpose == SW_SAVING ? *count : 0;
    for (sw_bytes rest = visit->scopes[visit->depth].all; sw_entry_next(&rest).name;) {
        found++;
    }
    if (!sw_visit_check(visit, found >= 0 && found <= capacity,
                        "has %d items, and there is room for %d", found, capacity)) {
        sw_visit_close(visit);
        return false;
    }
    *count = found;
    return true;
}

void sw_visit_close(sw_visit *visit)
{
    if (visit->purpose == SW_HASHING) {
        return;
    }
    sw_scope *scope = &visit->scopes[visit->depth];
    if (visit->purpose == SW_SAVING) {
        uint32_t size = (uint32_t)(visit->saved.size - scope->start);
        memcpy(visit->saved.data + scope->start - sizeof size, &size, sizeof size);
    }
    for (sw_entry entry;
         !visit->failed && !visit->warned && (entry = sw_entry_next(&scope->all)).name;) {
        if (!(*entry.flags & SW_ENTRY_TAKEN)) {
            sw_error note;
            sw_error_set(&note, "\"%s\" is saved but not in this game, and is left out",
                         entry.name);
            add_place(visit, &note);
            sw_error_warn("%s", note.message);
            visit->warned = true;
        }
    }
    visit->depth--;
}

static void visit_one(sw_visit *visit, const char *key, const sw_field *field, void *value)
{
    if (field->schema->type) {
        sw_visit_leaf(visit, key, field, value);
    } else if (sw_visit_object(visit, key)) {
        sw_visit_fields(visit, field->schema, value);
        sw_visit_close(visit);
    } else if (!visit->failed) {
        /* A part that the save lacks keeps its values, but must still be checked and set up. */
        visit->scopes[++visit->depth] = (sw_scope){key};
        sw_visit_fields(visit, field->schema, value);
        sw_visit_close(visit);
    }
}

static void visit_items(sw_visit *visit, const sw_field *field, char *items, int *count,
                        int capacity)
{
    if (sw_visit_list(visit, field->key, count, capacity)) {
        for (int i = 0; i < *count && !visit->failed; i++) {
            visit_one(visit, NULL, field, items + (size_t)i * field->schema->size);
        }
        sw_visit_close(visit);
    }
}

static int *int_at(char *object, size_t place)
{
    return (int *)(void *)(object + place - 1);
}

/* Returns how many items an array had. */
static int visit_field(sw_visit *visit, const sw_field *field, char *object)
{
    void *value = object + field->offset;
    int count = field->count_at ? *int_at(object, field->count_at) : field->max_count;
    if (field->shape == SW_ONE) {
        visit_one(visit, field->key, field, value);
    } else if (field->shape == SW_INLINE) {
        visit_items(visit, field, value, &count, field->max_count);
    } else if (field->shape == SW_POINTED) {
        visit_items(visit, field, *(void **)value, &count, *int_at(object, field->capacity_at));
    } else if (*(void **)value) {
        visit_one(visit, field->key, field, *(void **)value);
    }
    return count;
}

void sw_visit_fields(sw_visit *visit, const sw_schema *schema, void *value)
{
    int counts[MOST_FIELDS];
    bool hashing = visit->purpose == SW_HASHING;
    for (int i = 0; i < schema->field_count; i++) {
        const sw_field *field = &schema->fields[i];
        counts[i] = 0;
        if (field->schema && !field->fixed && !(hashing && field->shown) && !visit->failed) {
            visit->shown = field->shown;
            counts[i] = visit_field(visit, field, value);
        }
    }
    visit->shown = false;
    for (int i = 0; i < schema->field_count && visit->purpose == SW_LOADING; i++) {
        const sw_field *field = &schema->fields[i];
        sw_visit_check(visit, !field->count_at || counts[i] == *int_at(value, field->count_at),
                       "%s has another length than its count says", field->key);
    }
    if (schema->visit && !visit->failed) {
        schema->visit(visit, value);
    }
}

void sw_visit_value(sw_visit *visit, const char *key, const sw_schema *schema, void *value)
{
    visit_one(visit, key, &(sw_field){.schema = schema}, value);
}

void sw_visit_array(sw_visit *visit, const char *key, const sw_schema *schema, void *items,
                    int *count, int capacity)
{
    visit_items(visit, &(sw_field){.key = key, .schema = schema}, items, count, capacity);
}

bool sw_visit_made_with(sw_visit *visit)
{
    visit->shown = true;
    bool opened = visit->purpose != SW_HASHING && sw_visit_object(visit, "made_with");
    visit->shown = false;
    return opened;
}

void sw_visit_part(sw_visit *visit, const char *name)
{
    if (visit->purpose == SW_HASHING) {
        visit->hash = sw_state_hash_part(visit->parts, name);
    }
}

void sw_visit_hash(const sw_sim *sim, const char *part, const sw_schema *schema, const void *value,
                   sw_state_hash *out)
{
    sw_visit visit = {.sim = (sw_sim *)sim, .parts = out, .hash = sw_state_hash_part(out, part)};
    sw_visit_value(&visit, part, schema, (void *)value);
}
