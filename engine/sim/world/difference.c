/* Compares two saves field by field. Their entries carry names and kinds, so it needs no game. */
#include <inttypes.h>

#include <swarf/savegame.h>

#include "sim/world/entry.h"

typedef struct comparison {
    sw_arena *arena;
    sw_texts lines;
    int most;
} comparison;

static const char *spell(sw_arena *arena, sw_entry entry)
{
    const uint8_t *bytes = entry.bytes.data;
    const char *text = "";
    double wide;
    switch (entry.name ? entry.kind : SW_ENTRY_TEXT) {
    case SW_ENTRY_SIGNED:
    case SW_ENTRY_UNSIGNED:
        return sw_arena_format(arena, "%" PRId64,
                               (int64_t)sw_entry_integer(entry.kind, bytes, entry.bytes.size));
    case SW_ENTRY_FLOATS:
        for (size_t at = 0; at < entry.bytes.size; at += sizeof(float)) {
            float number;
            memcpy(&number, bytes + at, sizeof number);
            text = sw_arena_format(arena, "%s%s%.9g", text, at ? " " : "", (double)number);
        }
        return text;
    case SW_ENTRY_DOUBLE:
        memcpy(&wide, bytes, sizeof wide);
        return sw_arena_format(arena, "%.17g", wide);
    case SW_ENTRY_TEXT:
        return entry.bytes.size ? sw_arena_format(arena, "\"%s\"", bytes) : "nothing";
    default:
        return "something";
    }
}

static void compare_entries(comparison *all, const char *place, sw_bytes a, sw_bytes b);

static void compare(comparison *all, const char *place, int index, sw_entry a, sw_entry b)
{
    sw_entry either = a.name ? a : b;
    bool alike = a.name && b.name && a.kind == b.kind;
    if (all->lines.count == all->most || *either.flags & SW_ENTRY_SHOWN ||
        (alike && a.bytes.size == b.bytes.size &&
         memcmp(a.bytes.data, b.bytes.data, a.bytes.size) == 0)) {
        return;
    }
    place = *either.name
                ? sw_arena_format(all->arena, "%s%s%s", place, *place ? "." : "", either.name)
                : sw_arena_format(all->arena, "%s[%d]", place, index);
    if (alike && a.kind <= SW_ENTRY_LIST) {
        compare_entries(all, place, a.bytes, b.bytes);
    } else if (alike && a.kind == SW_ENTRY_COLUMN) {
        for (int i = 0; sw_entry_in_column(a, i).name || sw_entry_in_column(b, i).name; i++) {
            compare(all, place, i, sw_entry_in_column(a, i), sw_entry_in_column(b, i));
        }
    } else {
        all->lines.items[all->lines.count++] = sw_arena_format(
            all->arena, "%s: %s and %s", place, spell(all->arena, a), spell(all->arena, b));
    }
}

/* Pairs named entries by name, and the rest in order. */
static void compare_entries(comparison *all, const char *place, sw_bytes a, sw_bytes b)
{
    int index = 0;
    sw_bytes others = b;
    sw_entry entry;
    for (sw_bytes rest = a; all->lines.count < all->most && (entry = sw_entry_next(&rest)).name;) {
        compare(all, place, index++, entry,
                *entry.name ? sw_entry_find(b, &others, entry.name) : sw_entry_next(&others));
    }
    int paired = index;
    index = 0;
    others = a;
    for (sw_bytes rest = b; all->lines.count < all->most && (entry = sw_entry_next(&rest)).name;
         index++) {
        if (*entry.name ? !sw_entry_find(a, &others, entry.name).name : index >= paired) {
            compare(all, place, index, (sw_entry){0}, entry);
        }
    }
}

sw_texts sw_savegame_difference(const sw_savegame *a, const sw_savegame *b, int most,
                                sw_arena *arena)
{
    comparison all = {arena, {SW_ARRAY(arena, const char *, most)}, most};
    compare_entries(&all, "", a->fields, b->fields);
    return all.lines;
}
