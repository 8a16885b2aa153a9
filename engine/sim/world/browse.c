#include "sim/world/browse.h"

#include <swarf/math.h>

/* The largest whole numbers that a double holds exactly. */
#define EXACT 9e15

sw_entry sw_entry_child(sw_entry object, const char *name)
{
    return object.kind == SW_ENTRY_OBJECT && *name
               ? sw_entry_find(object.bytes, &object.bytes, name)
               : (sw_entry){0};
}

int sw_entry_length(sw_entry list)
{
    if (list.kind == SW_ENTRY_COLUMN) {
        return (int)((list.bytes.size - SW_COLUMN_HEAD) / list.bytes.data[1]);
    }
    int length = 0;
    while (list.kind == SW_ENTRY_LIST && sw_entry_next(&list.bytes).name) {
        length++;
    }
    return length;
}

int sw_entry_size(sw_entry entry)
{
    if (entry.kind == SW_ENTRY_FLOATS) {
        return (int)(entry.bytes.size / sizeof(float));
    }
    return entry.kind >= SW_ENTRY_SIGNED && entry.kind <= SW_ENTRY_DOUBLE;
}

double sw_entry_number(sw_entry entry, int index)
{
    float narrow;
    double wide;
    if (index >= sw_entry_size(entry)) {
        return 0;
    }
    if (entry.kind == SW_ENTRY_FLOATS) {
        memcpy(&narrow, entry.bytes.data + (size_t)index * sizeof narrow, sizeof narrow);
        return narrow;
    }
    if (entry.kind == SW_ENTRY_DOUBLE) {
        memcpy(&wide, entry.bytes.data, sizeof wide);
        return wide;
    }
    uint64_t bits = sw_entry_integer(entry.kind, entry.bytes.data, entry.bytes.size);
    return entry.kind == SW_ENTRY_SIGNED ? (double)(int64_t)bits : (double)bits;
}

void sw_entry_set_number(sw_entry entry, int index, double number)
{
    if (entry.kind == SW_ENTRY_FLOATS) {
        memcpy(entry.bytes.data + (size_t)index * sizeof(float), &(float){(float)number},
               sizeof(float));
    } else if (entry.kind == SW_ENTRY_DOUBLE) {
        memcpy(entry.bytes.data, &number, sizeof number);
    } else {
        bool is_signed = entry.kind == SW_ENTRY_SIGNED;
        double limit = fmin(ldexp(1, 8 * (int)entry.bytes.size - is_signed), EXACT);
        int64_t whole = (int64_t)round(fmax(fmin(number, limit - 1), is_signed ? -limit : 0));
        memcpy(entry.bytes.data, &whole, entry.bytes.size);
    }
}

uint32_t sw_entry_id(sw_entry entry)
{
    return entry.kind == SW_ENTRY_UNSIGNED && entry.bytes.size == sizeof(uint32_t)
               ? (uint32_t)sw_entry_number(entry, 0)
               : 0;
}

sw_entry sw_entry_world(sw_entry entry)
{
    sw_entry list = sw_owned_in(entry).list;
    sw_entry found = list.name && strcmp(list.name, "slots") == 0 ? entry : (sw_entry){0};
    sw_bytes rest = entry.kind == SW_ENTRY_OBJECT ? entry.bytes : (sw_bytes){0};
    for (sw_entry child; !found.name && (child = sw_entry_next(&rest)).name;) {
        found = sw_entry_world(child);
    }
    return found;
}

sw_owned sw_owned_in(sw_entry holder)
{
    /* Each list, and a field by which its holder is told from a game's struct. */
    static const char *const holders[][2] = {
        {"components", "rows"}, {"slots", "changed"}, {"bodies", "handles"}};
    for (int i = 0; i < SW_COUNT(holders); i++) {
        sw_entry list = sw_entry_child(holder, holders[i][0]);
        if (list.kind == SW_ENTRY_LIST && sw_entry_child(holder, holders[i][1]).name) {
            return (sw_owned){list, list.bytes, sw_entry_child(holder, "rows").bytes};
        }
    }
    return (sw_owned){0};
}

bool sw_owned_next(sw_owned *each)
{
    each->item = sw_entry_next(&each->rest);
    sw_entry owner = sw_entry_child(sw_entry_next(&each->rows), "owner");
    owner = owner.name ? owner : sw_entry_child(each->item, "id");
    each->owner = sw_entry_id(owner.name ? owner : sw_entry_child(each->item, "entity"));
    return each->item.name != NULL;
}

sw_entry sw_owned_by(sw_entry holder, uint32_t entity)
{
    for (sw_owned each = sw_owned_in(holder); entity && sw_owned_next(&each);) {
        if (each.owner == entity) {
            return each.item;
        }
    }
    return (sw_entry){0};
}
