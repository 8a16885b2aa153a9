#include <swarf/names.h>

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include <swarf/hash.h>
#include <swarf/math.h>

#include "core/text.h"

enum {
    FIRST_SLOTS = 32,
    LONGEST_COMPARED = 64,
    LONG_NAME = 8 /* letters, among which there may be two typos */
};

typedef struct entry {
    const char *name;
    void *value;
} entry;

struct sw_names {
    sw_arena *arena;
    entry *entries;
    int count, capacity;
    int *slots; /* open addressing: an entry's index plus one, or zero */
    int slot_count;
    bool caseless;
};

sw_names *sw_names_create(sw_arena *arena)
{
    sw_names *names = SW_NEW(arena, sw_names);
    names->arena = arena;
    names->slot_count = FIRST_SLOTS;
    names->slots = SW_ARRAY(arena, int, FIRST_SLOTS);
    return names;
}

sw_names *sw_names_create_caseless(sw_arena *arena)
{
    sw_names *names = sw_names_create(arena);
    names->caseless = true;
    return names;
}

/* Setting one bit makes a letter lower case, and harms no hash of anything else. */
static uint64_t hash_caseless(const char *name)
{
    sw_hash hash = {0};
    for (size_t left = strlen(name), size = 0; left > 0; left -= size, name += size) {
        uint64_t letters = 0;
        size = left < sizeof letters ? left : sizeof letters;
        memcpy(&letters, name, size);
        letters |= 0x2020202020202020u;
        sw_hash_bytes(&hash, &letters, sizeof letters);
    }
    return hash.value;
}

static int *find_slot(const sw_names *names, const char *name)
{
    int (*compare)(const char *, const char *) = names->caseless ? strcasecmp : strcmp;
    uint64_t hash = names->caseless ? hash_caseless(name) : sw_hash_of(name, strlen(name));
    for (uint64_t at = hash;; at++) {
        int *slot = &names->slots[at & (uint64_t)(names->slot_count - 1)];
        if (*slot == 0 || compare(names->entries[*slot - 1].name, name) == 0) {
            return slot;
        }
    }
}

void *sw_names_get(const sw_names *names, const char *name)
{
    int found = name ? *find_slot(names, name) : 0;
    return found ? names->entries[found - 1].value : NULL;
}

const char *sw_names_set(sw_names *names, const char *name, void *value)
{
    if (names->count * 2 >= names->slot_count) {
        names->slot_count *= 2;
        names->slots = SW_ARRAY(names->arena, int, names->slot_count);
        for (int i = 0; i < names->count; i++) {
            *find_slot(names, names->entries[i].name) = i + 1;
        }
    }
    int *slot = find_slot(names, name);
    if (*slot == 0) {
        entry added = {.name = sw_arena_text(names->arena, name)};
        SW_APPEND(names->arena, names->entries, names->count, names->capacity, added);
        *slot = names->count;
    }
    names->entries[*slot - 1].value = value;
    return names->entries[*slot - 1].name;
}

int sw_names_count(const sw_names *names)
{
    return names->count;
}

const char *sw_names_name(const sw_names *names, int index)
{
    SW_ASSERT(index >= 0 && index < names->count);
    return names->entries[index].name;
}

void *sw_names_value(const sw_names *names, int index)
{
    SW_ASSERT(index >= 0 && index < names->count);
    return names->entries[index].value;
}

bool sw_names_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static const char *item_name(const void *items, int index, size_t size)
{
    return *(const char *const *)((const char *)items + (size_t)index * size);
}

int sw_names_find(const char *name, const void *items, int count, size_t size)
{
    for (int i = 0; i < count; i++) {
        if (sw_names_equal(item_name(items, i, size), name)) {
            return i;
        }
    }
    return -1;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

int sw_names_distance(const char *a, const char *b)
{
    for (; *a && same_letter(*a, *b); a++) {
        b++;
    }
    int a_length = (int)strnlen(a, LONGEST_COMPARED);
    int b_length = (int)strnlen(b, LONGEST_COMPARED);
    int rows[3][LONGEST_COMPARED + 1] = {0};
    for (int i = 0; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *last = rows[(i + 2) % 3];
        const int *before = rows[(i + 1) % 3];
        for (int j = 0; j <= b_length; j++) {
            row[j] = i == 0 || j == 0 ? i + j
                                      : sw_int_min(last[j - 1] + !same_letter(a[i - 1], b[j - 1]),
                                                   sw_int_min(last[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = sw_int_min(row[j], before[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

bool sw_names_alike(const char *a, const char *b)
{
    return sw_names_distance(a, b) <= (strlen(a) >= LONG_NAME ? 2 : 1);
}

static size_t common_start(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length]) {
        length++;
    }
    return length;
}

/* Of two that are as near, the one that starts more alike is the likelier. */
const char *sw_names_nearest(const char *name, const void *items, int count, size_t size)
{
    const char *nearest = NULL;
    int least = INT32_MAX;
    for (int i = 0; i < count; i++) {
        const char *candidate = item_name(items, i, size);
        int distance = candidate ? sw_names_distance(name, candidate) : INT32_MAX;
        if (distance < least || (candidate && distance == least &&
                                 common_start(name, candidate) > common_start(name, nearest))) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

const char *sw_names_nearest_entry(const sw_names *names, const char *name)
{
    return sw_names_nearest(name, names->entries, names->count, sizeof *names->entries);
}
