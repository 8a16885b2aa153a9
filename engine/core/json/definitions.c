#include "core/json/definitions.h"

#include <string.h>

#include <swarf/hash.h>
#include <swarf/names.h>

enum {
    BUCKETS = 509,
    MOST_WORDS = 64
};

struct sw_definitions {
    sw_arena *arena;
    const sw_definition *newest;
    const sw_definition *by_address[BUCKETS];
    const char *words[MOST_WORDS];
    int word_count;
};

static const char *last_part(const char *id)
{
    const char *slash = strrchr(id, '/');
    return slash ? slash + 1 : id;
}

sw_definitions *sw_definitions_create(sw_arena *arena)
{
    sw_definitions *all = SW_NEW(arena, sw_definitions);
    all->arena = arena;
    return all;
}

void sw_definitions_add(sw_definitions *all, const char *type, const char *id, const void *value)
{
    const sw_definition **bucket = &all->by_address[(uintptr_t)value % BUCKETS];
    uint64_t hash = sw_hash_of(id, strlen(id) + 1);
    id = sw_arena_text(all->arena, id);
    sw_definition added = {last_part(id), id, type, value, hash, all->newest, *bucket};
    all->newest = *bucket = sw_arena_copy(all->arena, &added, sizeof added);
}

const sw_definition *sw_definitions_at(const sw_definitions *all, const char *type,
                                       const void *value)
{
    const sw_definition *at = all->by_address[(uintptr_t)value % BUCKETS];
    while (at && (at->value != value || strcmp(at->type, type) != 0)) {
        at = at->next_by_address;
    }
    return at;
}

const sw_definition *sw_definitions_find(const sw_definitions *all, const char *type,
                                         const char *id)
{
    const char *name = last_part(id);
    const sw_definition *namesake = NULL;
    for (const sw_definition *at = all->newest; at; at = at->older) {
        if (strcmp(at->name, name) != 0 || strcmp(at->type, type) != 0) {
            continue;
        }
        if (strcmp(at->id, id) == 0) {
            return at;
        }
        namesake = namesake ? namesake : at;
    }
    return namesake;
}

sw_texts sw_definitions_names(const sw_definitions *all, const char *type, sw_arena *arena)
{
    sw_texts names = {0};
    for (const sw_definition *at = all->newest; at; at = at->older) {
        names.count += strcmp(at->type, type) == 0;
    }
    names.items = SW_ARRAY(arena, const char *, names.count);
    int place = names.count;
    for (const sw_definition *at = all->newest; at; at = at->older) {
        if (strcmp(at->type, type) == 0) {
            names.items[--place] = at->name;
        }
    }
    return names;
}

uint64_t sw_definitions_bit(sw_definitions *all, const char *word)
{
    int index = sw_names_find(word, all->words, all->word_count, sizeof *all->words);
    if (index < 0 && all->word_count < MOST_WORDS) {
        index = all->word_count++;
        all->words[index] = sw_arena_text(all->arena, word);
    }
    return index < 0 ? 0 : (uint64_t)1 << index;
}
