/* Memory by lifetime. Every engine object is made in an arena and ends with it, so modules have
 * a create function and no destroy function. An arena belongs to one thread at a time. */
#ifndef SWARF_ARENA_H
#define SWARF_ARENA_H

#include <swarf/base.h>

SW_BEGIN

typedef struct sw_arena sw_arena;

/* Makes an arena that ends no later than `parent`, which may be NULL. */
sw_arena *sw_arena_create(sw_arena *parent);

/* Makes one whose first `bytes` are set aside at once, for what grows a little in steady ticks.
 * Pages that are never used cost nothing. */
sw_arena *sw_arena_create_reserved(sw_arena *parent, size_t bytes);

/* Runs the arena's clean-ups and ends its children, newest first, then frees its memory.
 * NULL is harmless. */
void sw_arena_destroy(sw_arena *arena);

/* Like sw_arena_destroy, but the arena stays usable and keeps its memory for reuse. */
void sw_arena_reset(sw_arena *arena);

/* Returns `count` * `size` zeroed bytes, aligned for any maths type. Never fails: the program
 * ends with a message when memory runs out, so check sizes that come from files first. */
void *sw_arena_allocate(sw_arena *arena, size_t count, size_t size);

#define SW_NEW(arena, type) ((type *)sw_arena_allocate((arena), 1, sizeof(type)))
#define SW_ARRAY(arena, type, count) \
    ((type *)sw_arena_allocate((arena), (size_t)(count), sizeof(type)))

/* Returns an array with room for more than `count` items: `items` itself while `*capacity`
 * allows, or else a larger copy. For loading, not for steady ticks. */
void *sw_arena_grow(sw_arena *arena, void *items, int count, int *capacity, size_t size);

/* Returns a copy of `size` bytes. */
void *sw_arena_copy(sw_arena *arena, const void *data, size_t size);

/* Returns a copy of a string. */
char *sw_arena_text(sw_arena *arena, const char *text);

/* Returns a string formatted as by printf. */
char *sw_arena_format(sw_arena *arena, const char *format, ...) SW_PRINTF(2);

/* Has `release(resource)` called when the arena ends or is reset. */
void sw_arena_defer(sw_arena *arena, void (*release)(void *resource), void *resource);

/* Returns the bytes handed out by this arena and its children. */
size_t sw_arena_used(const sw_arena *arena);

/* Adds a value to an array that grows as by sw_arena_grow. The value must not read `count`, and the
 * three before it are evaluated more than once. */
#define SW_APPEND(arena, items, count, capacity, ...)                                  \
    ((items) = sw_arena_grow((arena), (items), (count), &(capacity), sizeof *(items)), \
     (items)[(count)++] = (__VA_ARGS__))

SW_END

#endif
