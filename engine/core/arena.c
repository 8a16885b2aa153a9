#include <swarf/arena.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define SEPARATE_BLOCKS 1
#elif defined(__has_feature)
#define SEPARATE_BLOCKS __has_feature(address_sanitizer)
#else
#define SEPARATE_BLOCKS 0
#endif

enum {
    ALIGNMENT = 32,
    BLOCK_SIZE = 64 << 10,
    FIRST_CAPACITY = 16
};

/* Blocks come from calloc, so pages that are never touched cost nothing. Under ASan each
 * allocation has a block of its own, so that overruns are caught. */
typedef struct block {
    struct block *next;
    size_t size;
    size_t used;
    size_t dirty; /* bytes that were handed out before a reset and must be zeroed again */
    unsigned char bytes[];
} block;

typedef struct clean_up {
    struct clean_up *older, *newer;
    void (*release)(void *resource);
    void *resource;
} clean_up;

struct sw_arena {
    sw_arena *parent;
    clean_up link; /* in the parent's list */
    clean_up *newest;
    block *blocks;
    block *spare;
    size_t used;
    bool reserved;
};

__attribute__((noreturn)) static void out_of_memory(void)
{
    fputs("out of memory\n", stderr);
    _Exit(1);
}

static void *allocate_zeroed(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

static void push_clean_up(sw_arena *arena, clean_up *entry)
{
    entry->older = arena->newest;
    if (arena->newest) {
        arena->newest->newer = entry;
    }
    arena->newest = entry;
}

static void unlink_clean_up(sw_arena *arena, clean_up *entry)
{
    if (entry->newer) {
        entry->newer->older = entry->older;
    } else {
        arena->newest = entry->older;
    }
    if (entry->older) {
        entry->older->newer = entry->newer;
    }
}

static void free_blocks(block *first)
{
    while (first) {
        block *next = first->next;
        free(first);
        first = next;
    }
}

static void release_child(void *resource)
{
    sw_arena *child = resource;
    child->parent = NULL;
    sw_arena_destroy(child);
}

sw_arena *sw_arena_create(sw_arena *parent)
{
    sw_arena *arena = allocate_zeroed(sizeof *arena);
    if (parent) {
        arena->parent = parent;
        arena->link = (clean_up){.release = release_child, .resource = arena};
        push_clean_up(parent, &arena->link);
    }
    return arena;
}

void sw_arena_reset(sw_arena *arena)
{
    while (arena->newest) {
        clean_up *entry = arena->newest;
        unlink_clean_up(arena, entry);
        entry->release(entry->resource);
    }
    /* What the last use did not need goes back, so an arena never holds more than one use's worth.
     */
    free_blocks(arena->spare);
    arena->spare = arena->blocks;
    arena->blocks = NULL;
    arena->used = 0;
    if (SEPARATE_BLOCKS) {
        free_blocks(arena->spare);
        arena->spare = NULL;
    }
}

void sw_arena_destroy(sw_arena *arena)
{
    if (!arena) {
        return;
    }
    sw_arena_reset(arena);
    if (arena->parent) {
        unlink_clean_up(arena->parent, &arena->link);
    }
    free_blocks(arena->spare);
    free(arena);
}

static block *take_block(sw_arena *arena, size_t size)
{
    for (block **at = &arena->spare; *at; at = &(*at)->next) {
        block *found = *at;
        if (found->size >= size && found->size / 2 <= size) {
            *at = found->next;
            found->dirty = found->used > found->dirty ? found->used : found->dirty;
            found->used = 0;
            return found;
        }
    }
    block *fresh = allocate_zeroed(sizeof(block) + size);
    fresh->size = size;
    return fresh;
}

sw_arena *sw_arena_create_reserved(sw_arena *parent, size_t bytes)
{
    sw_arena *arena = sw_arena_create(parent);
    arena->blocks = take_block(arena, bytes);
    arena->reserved = true;
    return arena;
}

static void *take_bytes(block *from, size_t size)
{
    size_t padding = -(uintptr_t)(from->bytes + from->used) % ALIGNMENT;
    size_t start = from->used + padding;
    if (start + size > from->size) {
        return NULL;
    }
    if (start < from->dirty) {
        memset(from->bytes + start, 0, size);
    }
    from->used = start + size;
    return from->bytes + start;
}

void *sw_arena_allocate(sw_arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        out_of_memory();
    }
    size *= count;
    arena->used += size;
    bool shared = !SEPARATE_BLOCKS || arena->reserved;
    void *memory = arena->blocks && shared ? take_bytes(arena->blocks, size) : NULL;
    if (memory) {
        return memory;
    }
    bool alone = SEPARATE_BLOCKS || size > BLOCK_SIZE / 4;
    block *fresh = take_block(arena, alone ? size + ALIGNMENT : BLOCK_SIZE);
    /* A large allocation goes behind the block that small ones are being cut from. */
    block **place = alone && arena->blocks ? &arena->blocks->next : &arena->blocks;
    fresh->next = *place;
    *place = fresh;
    return take_bytes(fresh, size);
}

void *sw_arena_grow(sw_arena *arena, void *items, int count, int *capacity, size_t size)
{
    if (count < *capacity) {
        return items;
    }
    SW_ASSERT(count < INT32_MAX / 2);
    int old_capacity = *capacity;
    *capacity = count < FIRST_CAPACITY ? FIRST_CAPACITY : count * 2;
    void *larger = sw_arena_allocate(arena, (size_t)*capacity, size);
    if (items) {
        memcpy(larger, items, (size_t)old_capacity * size);
    }
    return larger;
}

void *sw_arena_copy(sw_arena *arena, const void *data, size_t size)
{
    void *copy = sw_arena_allocate(arena, 1, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *sw_arena_text(sw_arena *arena, const char *text)
{
    return sw_arena_copy(arena, text, strlen(text) + 1);
}

char *sw_arena_format(sw_arena *arena, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    SW_ASSERT(length >= 0);
    char *text = SW_ARRAY(arena, char, length + 1);
    va_start(values, format);
    vsnprintf(text, (size_t)length + 1, format, values);
    va_end(values);
    return text;
}

void sw_arena_defer(sw_arena *arena, void (*release)(void *resource), void *resource)
{
    clean_up *entry = SW_NEW(arena, clean_up);
    *entry = (clean_up){.release = release, .resource = resource};
    push_clean_up(arena, entry);
}

size_t sw_arena_used(const sw_arena *arena)
{
    size_t used = arena->used;
    for (const clean_up *entry = arena->newest; entry; entry = entry->older) {
        if (entry->release == release_child) {
            used += sw_arena_used(entry->resource);
        }
    }
    return used;
}
