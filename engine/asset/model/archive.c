#include "asset/model/archive.h"

#include <string.h>

enum {
    ALIGNMENT = 4,
    /* No item of a list takes more than this many times its stored size in memory. */
    GREATEST_GROWTH = 8
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "cooked files are little-endian");

/* Moves past `size` bytes and returns them, or NULL if there are none to touch. */
static uint8_t *advance(sw_archive *archive, size_t size)
{
    size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (archive->failed || (archive->data && padded > archive->size - archive->at)) {
        archive->failed = true;
        return NULL;
    }
    uint8_t *place = archive->data ? archive->data + archive->at : NULL;
    archive->at += padded;
    return place;
}

void sw_archive_bytes(sw_archive *archive, void *value, size_t size)
{
    uint8_t *place = advance(archive, size);
    if (place && archive->arena) {
        memcpy(value, place, size);
    } else if (place && size > 0) {
        memcpy(place, value, size);
    }
}

void sw_archive_flag(sw_archive *archive, bool *flag)
{
    uint32_t stored = *flag;
    SW_ARCHIVE(archive, stored);
    *flag = stored != 0;
}

void *sw_archive_block(sw_archive *archive, void *items, int64_t count, size_t size)
{
    if (!archive->arena) {
        sw_archive_bytes(archive, items, (size_t)count * size);
        return items;
    }
    if (count < 0 || (uint64_t)count > (archive->size - archive->at) / size) {
        archive->failed = true;
        return NULL;
    }
    return advance(archive, (size_t)count * size);
}

void *sw_archive_array(sw_archive *archive, void *items, int *count, size_t size)
{
    SW_ARCHIVE(archive, *count);
    return sw_archive_block(archive, items, *count, size);
}

void sw_archive_text(sw_archive *archive, const char **text)
{
    int size = archive->arena ? 0 : (int)strlen(*text) + 1;
    *text = sw_archive_array(archive, (char *)*text, &size, 1);
    if (archive->failed || size == 0 || (*text)[size - 1] != '\0') {
        archive->failed = true;
        *text = "";
    }
}

void *sw_archive_list(sw_archive *archive, void *items, int *count, size_t size,
                      void (*transfer)(sw_archive *archive, void *item))
{
    SW_ARCHIVE(archive, *count);
    if (archive->arena) {
        size_t room = (archive->size - archive->at) * GREATEST_GROWTH / size;
        archive->failed |= *count < 0 || (size_t)*count > room;
        items = archive->failed || *count == 0
                    ? NULL
                    : sw_arena_allocate(archive->arena, (size_t)*count, size);
    }
    for (int i = 0; i < *count && !archive->failed; i++) {
        transfer(archive, (uint8_t *)items + (size_t)i * size);
    }
    return items;
}
