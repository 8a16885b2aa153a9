/* The objects that JSON files define, by type and id, so that files and state can refer to them. */
#ifndef SWARF_CORE_JSON_DEFINITIONS_H
#define SWARF_CORE_JSON_DEFINITIONS_H

#include <swarf/json.h>

typedef struct sw_definition {
    const char *name; /* the last part of the id */
    const char *id;   /* its place in its file, by names where there are any: "flyers/wasp" */
    const char *type; /* its schema's name */
    const void *value;
    uint64_t hash; /* of the id */
    const struct sw_definition *older, *next_by_address;
} sw_definition;

sw_definitions *sw_definitions_create(sw_arena *arena);

void sw_definitions_add(sw_definitions *all, const char *type, const char *id, const void *value);

/* Returns the definition of a type that is at an address, or NULL. */
const sw_definition *sw_definitions_at(const sw_definitions *all, const char *type,
                                       const void *value);

/* Returns the newest of a type with this id, or failing that with its last part, or NULL. */
const sw_definition *sw_definitions_find(const sw_definitions *all, const char *type,
                                         const char *id);

/* Lists the names of those of a type, oldest first. */
sw_texts sw_definitions_names(const sw_definitions *all, const char *type, sw_arena *arena);

/* Returns the bit that stands for a word, giving it the next if it is new; zero if all 64 are
 * taken. */
uint64_t sw_definitions_bit(sw_definitions *all, const char *word);

#endif
