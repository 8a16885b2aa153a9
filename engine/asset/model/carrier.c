#include "asset/model/carrier.h"

#include <string.h>

enum {
    ALIGNMENT = 4,
    /* No item of a list takes more than this many times its stored size in memory. */
    GREATEST_GROWTH = 4
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "cooked files are little-endian");

/* Moves past `size` bytes and returns them, or NULL if there are none to touch. */
static uint8_t *advance(sw_carrier *carrier, size_t size)
{
    size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (carrier->failed || (carrier->data && padded > carrier->size - carrier->at)) {
        carrier->failed = true;
        return NULL;
    }
    uint8_t *place = carrier->data ? carrier->data + carrier->at : NULL;
    carrier->at += padded;
    return place;
}

void sw_carry_bytes(sw_carrier *carrier, void *value, size_t size)
{
    uint8_t *place = advance(carrier, size);
    if (place && carrier->arena) {
        memcpy(value, place, size);
    } else if (place && size > 0) {
        memcpy(place, value, size);
    }
}

void sw_carry_flag(sw_carrier *carrier, bool *flag)
{
    uint32_t stored = *flag;
    SW_CARRY(carrier, stored);
    *flag = stored != 0;
}

void *sw_carry_block(sw_carrier *carrier, void *items, int64_t count, size_t size)
{
    if (!carrier->arena) {
        sw_carry_bytes(carrier, items, (size_t)count * size);
        return items;
    }
    if (count < 0 || (uint64_t)count > (carrier->size - carrier->at) / size) {
        carrier->failed = true;
        return NULL;
    }
    return advance(carrier, (size_t)count * size);
}

void *sw_carry_array(sw_carrier *carrier, void *items, int *count, size_t size)
{
    SW_CARRY(carrier, *count);
    return sw_carry_block(carrier, items, *count, size);
}

void sw_carry_text(sw_carrier *carrier, const char **text)
{
    int size = carrier->arena ? 0 : (int)strlen(*text) + 1;
    *text = sw_carry_array(carrier, (char *)*text, &size, 1);
    if (carrier->failed || size == 0 || (*text)[size - 1] != '\0') {
        carrier->failed = true;
        *text = "";
    }
}

void *sw_carry_list(sw_carrier *carrier, void *items, int *count, size_t size,
                    void (*carry)(sw_carrier *carrier, void *item))
{
    SW_CARRY(carrier, *count);
    if (carrier->arena) {
        size_t room = (carrier->size - carrier->at) * GREATEST_GROWTH / size;
        carrier->failed |= *count < 0 || (size_t)*count > room;
        items = carrier->failed || *count == 0
                    ? NULL
                    : sw_arena_allocate(carrier->arena, (size_t)*count, size);
    }
    for (int i = 0; i < *count && !carrier->failed; i++) {
        carry(carrier, (uint8_t *)items + (size_t)i * size);
    }
    return items;
}
