/* Thousands of like values as one entry for each field, where an entry for each value would make
 * saves slow and large. */
#include "sim/world/visit.h"

enum {
    BLOCK = 4096 /* bytes of a column that are hashed at once */
};

/* One number of each item of an array. */
typedef struct column {
    const sw_field *field;
    char *first;
    size_t stride;
    int count;
} column;

static void copy_numbers(char *to, size_t to_stride, const char *from, size_t from_stride,
                         size_t size, int count)
{
    for (int i = 0; i < count; i++, to += to_stride, from += from_stride) {
        /* A size that the compiler knows is one move and not a call. */
        if (size == sizeof(uint32_t)) {
            memcpy(to, from, sizeof(uint32_t));
        } else if (size == sizeof(uint16_t)) {
            memcpy(to, from, sizeof(uint16_t));
        } else {
            *to = *from;
        }
    }
}

static void hash_column(sw_visit *visit, column all)
{
    size_t size = all.field->schema->size;
    if (all.stride == size) {
        sw_hash_bytes(visit->hash, all.first, size * (size_t)all.count);
        return;
    }
    char block[BLOCK];
    int most = (int)(BLOCK / size);
    for (int done = 0; done < all.count; done += most) {
        int count = sw_int_min(most, all.count - done);
        copy_numbers(block, size, all.first + (size_t)done * all.stride, all.stride, size, count);
        sw_hash_bytes(visit->hash, block, size * (size_t)count);
    }
}

static sw_entry_kind kind_of(const sw_schema *leaf)
{
    return leaf->type == SW_FLOAT ? SW_ENTRY_FLOATS
           : leaf->type == SW_INT ? SW_ENTRY_SIGNED
                                  : SW_ENTRY_UNSIGNED;
}

static bool check_numbers(sw_visit *visit, const sw_field *field, const uint8_t *bytes, int count)
{
    const sw_schema *leaf = field->schema;
    bool limited = field->min != 0 || field->max != 0;
    double low = limited ? field->min : -SW_LARGEST_COMPONENT;
    double high = limited ? field->max : SW_LARGEST_COMPONENT;
    if (!limited && leaf->type != SW_FLOAT) {
        return true;
    }
    for (int i = 0; i < count; i++, bytes += leaf->size) {
        float number;
        if (leaf->type == SW_FLOAT) {
            memcpy(&number, bytes, sizeof number);
        } else {
            number = (float)(int64_t)sw_entry_integer(kind_of(leaf), bytes, leaf->size);
        }
        if (!(number >= low && number <= high)) {
            return sw_visit_check(visit, false, "%s[%d] cannot be %.9g", field->key, i,
                                  (double)number);
        }
    }
    return true;
}

static void visit_numbers(sw_visit *visit, column all)
{
    const sw_field *field = all.field;
    size_t size = field->schema->size;
    const uint8_t head[SW_COLUMN_HEAD] = {(uint8_t)kind_of(field->schema), (uint8_t)size};
    size_t total = sizeof head + size * (size_t)all.count;
    SW_ASSERT(size <= sizeof(uint32_t) && field->schema->type != SW_BOOL);
    if (visit->purpose == SW_HASHING) {
        hash_column(visit, all);
    } else if (visit->purpose == SW_SAVING) {
        uint8_t *bytes = sw_visit_put(visit, field->key, SW_ENTRY_COLUMN, NULL, total);
        if (bytes) {
            memcpy(bytes, head, sizeof head);
            copy_numbers((char *)bytes + sizeof head, size, all.first, all.stride, size, all.count);
            check_numbers(visit, field, bytes + sizeof head, all.count);
        }
    } else {
        sw_bytes saved = sw_visit_get(visit, field->key, SW_ENTRY_COLUMN).bytes;
        if (saved.data &&
            sw_visit_check(visit, saved.size == total && !memcmp(saved.data, head, sizeof head),
                           "%s is of another type or length", field->key) &&
            check_numbers(visit, field, saved.data + sizeof head, all.count)) {
            copy_numbers(all.first, all.stride, (const char *)saved.data + sizeof head, size, size,
                         all.count);
        }
    }
}

void sw_visit_column(sw_visit *visit, const sw_field *field, void *first, size_t stride, int count)
{
    const sw_schema *schema = field->schema;
    if (!schema || field->fixed || visit->failed ||
        (visit->purpose == SW_HASHING && field->shown)) {
        return;
    }
    SW_ASSERT(field->shape == SW_ONE);
    visit->shown = field->shown;
    if (schema->type) {
        visit_numbers(visit, (column){field, first, stride, count});
    } else if (sw_visit_object(visit, field->key)) {
        for (int i = 0; i < schema->field_count; i++) {
            const sw_field *part = &schema->fields[i];
            sw_visit_column(visit, part, (char *)first + part->offset, stride, count);
        }
        sw_visit_close(visit);
    }
    visit->shown = false;
}
