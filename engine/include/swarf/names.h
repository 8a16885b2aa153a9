/* Things are known by name: a table from names to objects, and help with misspelt names. */
#ifndef SWARF_NAMES_H
#define SWARF_NAMES_H

#include <swarf/arena.h>

SW_BEGIN

typedef struct sw_names sw_names;

/* Makes an empty table. It grows as needed. */
sw_names *sw_names_create(sw_arena *arena);

/* Makes one in which names that differ only in ASCII letter case are the same, as content names
 * are. */
sw_names *sw_names_create_caseless(sw_arena *arena);

/* Returns what is stored under `name`, or NULL. `name` may be NULL. */
void *sw_names_get(const sw_names *names, const char *name);

/* Stores or replaces an entry. Returns the table's own copy of the name, which lasts as long as
 * the table. */
const char *sw_names_set(sw_names *names, const char *name, void *value);

/* Returns the number of entries. They are numbered in the order in which they were added. */
int sw_names_count(const sw_names *names);

/* Returns the name of entry `index`. */
const char *sw_names_name(const sw_names *names, int index);

/* Returns the value of entry `index`. */
void *sw_names_value(const sw_names *names, int index);

/* Returns whether two strings are the same. Either may be NULL, which equals only NULL. */
bool sw_names_equal(const char *a, const char *b);

/* The last three arguments of the searches below, for a list that has `items` and `count`. */
#define SW_ITEMS(list) (list).items, (list).count, sizeof *(list).items

/* Searches `count` items of `size` bytes, each of which starts with its name as a
 * `const char *`: an array of strings, or of structs. Returns the index, or -1. */
int sw_names_find(const char *name, const void *items, int count, size_t size);

/* Returns the name among such items that is spelt most like `name`, or NULL if there are none. */
const char *sw_names_nearest(const char *name, const void *items, int count, size_t size);

/* Does the same among the names of a table. */
const char *sw_names_nearest_entry(const sw_names *names, const char *name);

SW_END

#endif
