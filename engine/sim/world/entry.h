/* The form in which fields are saved. An entry is a name that ends in a zero, a kind, a length of
 * four bytes, and that many bytes. An object or a list holds more entries; a list's have no names.
 * Numbers are little-endian, as they are in memory on every platform that the engine runs on. */
#ifndef SWARF_SIM_WORLD_ENTRY_H
#define SWARF_SIM_WORLD_ENTRY_H

#include <string.h>

#include <swarf/file.h>

#define SW_SAVEGAME_MAGIC "SWARFRUN"

enum {
    SW_ENTRY_DEPTH = 24,
    SW_ENTRY_HEAD = 5, /* the kind and the length */
    SW_COLUMN_HEAD = 2
};

/* Saves hold these numbers. */
typedef enum sw_entry_kind {
    SW_ENTRY_OBJECT,
    SW_ENTRY_LIST,
    SW_ENTRY_SIGNED,
    SW_ENTRY_UNSIGNED,
    SW_ENTRY_FLOATS,
    SW_ENTRY_DOUBLE,
    SW_ENTRY_TEXT,   /* with its zero; no bytes at all is NULL */
    SW_ENTRY_COLUMN, /* the kind and the size of one number, a byte each, and then any number */
    SW_ENTRY_KIND = 0x3f,
    SW_ENTRY_TAKEN = 0x40, /* set while loading, never in a file */
    SW_ENTRY_SHOWN = 0x80,
} sw_entry_kind;

typedef struct sw_entry {
    const char *name; /* NULL for no entry */
    uint8_t *flags;
    sw_entry_kind kind;
    sw_bytes bytes;
} sw_entry;

/* Takes the first entry off some that sw_entries_valid has passed. */
static inline sw_entry sw_entry_next(sw_bytes *rest)
{
    if (rest->size == 0) {
        return (sw_entry){0};
    }
    uint8_t *flags = rest->data + strlen((const char *)rest->data) + 1;
    uint32_t size;
    memcpy(&size, flags + 1, sizeof size);
    sw_entry entry = {
        (const char *)rest->data, flags, *flags & SW_ENTRY_KIND, {flags + SW_ENTRY_HEAD, size}};
    rest->size -= (size_t)(entry.bytes.data + size - rest->data);
    rest->data = entry.bytes.data + size;
    return entry;
}

/* Returns whether bytes are whole entries, all the way down. */
bool sw_entries_valid(sw_bytes entries, int depth);

/* Returns the entry of this name, looking first at the head of `rest`, which it moves past it. */
sw_entry sw_entry_find(sw_bytes all, sw_bytes *rest, const char *name);

/* Returns a column's number as an entry of its own, or no entry past its end. */
sw_entry sw_entry_in_column(sw_entry column, int index);

/* Widens a whole number of 1 to 8 bytes. */
uint64_t sw_entry_integer(sw_entry_kind kind, const void *bytes, size_t size);

/* Returns what a save's bytes say that their fields come to, before anything is made for them. */
uint64_t sw_savegame_unpacked_size(sw_bytes file);

#endif
