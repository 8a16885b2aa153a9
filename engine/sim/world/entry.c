#include "sim/world/entry.h"

static bool holds_its_kind(sw_entry entry, int depth)
{
    size_t size = entry.bytes.size;
    switch (entry.kind) {
    case SW_ENTRY_OBJECT:
    case SW_ENTRY_LIST:
        return depth > 1 && sw_entries_valid(entry.bytes, depth - 1);
    case SW_ENTRY_SIGNED:
    case SW_ENTRY_UNSIGNED:
        return size >= 1 && size <= sizeof(uint64_t);
    case SW_ENTRY_FLOATS:
        return size % sizeof(float) == 0 && size >= sizeof(float) && size <= 4 * sizeof(float);
    case SW_ENTRY_DOUBLE:
        return size == sizeof(double);
    case SW_ENTRY_TEXT:
        return size == 0 || entry.bytes.data[size - 1] == 0;
    case SW_ENTRY_COLUMN:
        return size >= SW_COLUMN_HEAD && entry.bytes.data[0] >= SW_ENTRY_SIGNED &&
               entry.bytes.data[0] <= SW_ENTRY_FLOATS &&
               holds_its_kind(
                   (sw_entry){.kind = entry.bytes.data[0], .bytes.size = entry.bytes.data[1]},
                   depth);
    default:
        return false;
    }
}

bool sw_entries_valid(sw_bytes entries, int depth)
{
    while (entries.size > 0) {
        const uint8_t *zero = memchr(entries.data, 0, entries.size);
        size_t left = zero ? entries.size - (size_t)(zero + 1 - entries.data) : 0;
        if (left < SW_ENTRY_HEAD ||
            sw_entry_integer(SW_ENTRY_UNSIGNED, zero + 2, sizeof(uint32_t)) >
                left - SW_ENTRY_HEAD ||
            !holds_its_kind(sw_entry_next(&entries), depth)) {
            return false;
        }
    }
    return true;
}

sw_entry sw_entry_find(sw_bytes all, sw_bytes *rest, const char *name)
{
    sw_bytes after = *rest;
    sw_entry entry = sw_entry_next(&after);
    if (!entry.name || strcmp(entry.name, name) != 0) {
        after = all;
        do {
            entry = sw_entry_next(&after);
        } while (entry.name && strcmp(entry.name, name) != 0);
    }
    *rest = entry.name ? after : *rest;
    return entry;
}

sw_entry sw_entry_in_column(sw_entry column, int index)
{
    uint8_t *head = column.bytes.data;
    size_t start = SW_COLUMN_HEAD + (size_t)index * head[1];
    return start + head[1] <= column.bytes.size
               ? (sw_entry){"", column.flags, head[0], {head + start, head[1]}}
               : (sw_entry){0};
}

uint64_t sw_entry_integer(sw_entry_kind kind, const void *bytes, size_t size)
{
    bool negative = kind == SW_ENTRY_SIGNED && ((const int8_t *)bytes)[size - 1] < 0;
    uint64_t number = negative ? UINT64_MAX : 0;
    memcpy(&number, bytes, size);
    return number;
}
