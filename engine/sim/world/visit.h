/* One walk over described state, which hashes it, saves it or loads it.
 *
 * A system whose state is more than its fields has a hook, which runs after them and visits the
 * rest. When loading it then checks what it got, and rebuilds what can be worked out. A hook
 * changes nothing unless it is loading, and visits the same values for the hash as for a save. */
#ifndef SWARF_SIM_WORLD_VISIT_H
#define SWARF_SIM_WORLD_VISIT_H

#include <swarf/sim.h>

#include "sim/world/entry.h"

/* SW_DESCRIBE for the types that describe.h lists. `hook` may be NULL. */
#define SW_DESCRIBE_ENGINE(type, hook, ...) \
    SW_FIELDS_OF_(type, __VA_ARGS__);       \
    const sw_schema type##_description = {SW_FIELDS(type, type##_described), .visit = (hook)}

/* No place or speed is further from zero, and arithmetic on one that was could overflow an int. */
#define SW_LARGEST_COMPONENT 1e9f

typedef enum sw_purpose {
    SW_HASHING,
    SW_SAVING,
    SW_LOADING
} sw_purpose;

/* An object or a list that is being visited. */
typedef struct sw_scope {
    const char *key;    /* NULL for an item of a list */
    int items;          /* of its own so far */
    size_t start;       /* saving: where its bytes begin */
    sw_bytes all, rest; /* loading */
} sw_scope;

struct sw_visit {
    sw_purpose purpose;
    sw_sim *sim; /* without one, references are not hashed, and loaded text lies in the save */
    struct sw_battle *battle; /* the last that was met */
    sw_state_hash *parts;
    sw_hash *hash;
    sw_arena *arena; /* for `saved`, and scratch for a hook that is loading */
    sw_bytes saved;
    size_t room;
    sw_scope scopes[SW_ENTRY_DEPTH + 1];
    int depth;
    bool shown;  /* the next entry is no part of the hash */
    bool failed; /* nothing more is visited */
    bool warned;
    bool adapting; /* it loads a save of other content or rules (merge.h) */
    /* Of the battle's level, when adapting: whether it has changed, how many bodies it had, and
     * how many more it has now. The save's other bodies move up by that many slots. */
    bool other_level;
    int solids, more_solids;
    sw_error *error;
};

/* Visits a value as a field of the present object, or with a NULL key as the next item of a list.
 */
void sw_visit_value(sw_visit *visit, const char *key, const sw_schema *schema, void *value);

/* The same for a variable of a type that needs no more than a bare name, other than a system. */
#define SW_VISIT(visit, key, value) \
    sw_visit_value((visit), (key), SW_SCHEMA_OF_(value, SW_INFERRED_), &(value))

/* Visits the fields and the hook of a value, as more fields of the present object. */
void sw_visit_fields(sw_visit *visit, const sw_schema *schema, void *value);

/* Visits `*count` values. A load sets the count, and fails if it is over `capacity`. */
void sw_visit_array(sw_visit *visit, const char *key, const sw_schema *schema, void *items,
                    int *count, int capacity);

/* Visits `count` values that lie `stride` bytes apart, much faster than as an array. Each is a
 * number of up to four bytes, or a struct of those. The count must be known, also when loading. */
void sw_visit_column(sw_visit *visit, const sw_field *field, void *first, size_t stride, int count);

/* The same for a whole array of a described type. Further arguments initialise an sw_field. */
#define SW_VISIT_COLUMN(visit, items, count, name, ...)                                  \
    sw_visit_column((visit), &(sw_field){.key = (name), .schema = __VA_ARGS__}, (items), \
                    sizeof *(items), (count))

/* Opens an object. Returns false, and needs no closing, if the save lacks it or has failed. */
bool sw_visit_object(sw_visit *visit, const char *key);

/* Opens a list likewise, with its count as for sw_visit_array. */
bool sw_visit_list(sw_visit *visit, const char *key, int *count, int capacity);

void sw_visit_close(sw_visit *visit);

/* Unless `ok`, fails the visit with the present place and the cause. Returns whether all is well.
 */
bool sw_visit_check(sw_visit *visit, bool ok, const char *format, ...) SW_PRINTF(3);

/* Opens the object in which a system notes what content it was made with, for a load that adapts.
 * Returns false, and needs no closing, for the hash. */
bool sw_visit_made_with(sw_visit *visit);

/* Has what follows hashed as the part `name`. */
void sw_visit_part(sw_visit *visit, const char *name);

/* Adds a described value to a part of a state's hash. */
void sw_visit_hash(const sw_sim *sim, const char *part, const sw_schema *schema, const void *value,
                   sw_state_hash *out);

/* ---- Between the walk and its leaves ---- */

/* Hashes, saves or loads a number, a vector, a text or a reference. */
void sw_visit_leaf(sw_visit *visit, const char *key, const sw_field *field, void *value);

/* Adds an entry to a save, with a copy of `bytes` unless that is NULL. Returns where they go, or
 * NULL if the save is full. */
uint8_t *sw_visit_put(sw_visit *visit, const char *key, sw_entry_kind kind, const void *bytes,
                      size_t size);

/* Takes an entry from a save. One of another kind fails the visit. */
sw_entry sw_visit_get(sw_visit *visit, const char *key, sw_entry_kind kind);

static inline void sw_visit_absorb(sw_visit *visit, uint64_t word)
{
    uint64_t state = (visit->hash->value + 0x632be59bd9b4e019u + word) * 0x9e3779b97f4a7c15u;
    visit->hash->value = state ^ (state >> 29);
}

#endif
