/* A cursor that reads, writes or only measures, so that one description of a file's layout does
 * all three. Everything is little-endian and lies on a boundary of four bytes. After a failure
 * every call does nothing, and what is read is zero. */
#ifndef SWARF_ASSET_CARRIER_H
#define SWARF_ASSET_CARRIER_H

#include <swarf/arena.h>

typedef struct sw_carrier {
    uint8_t *data; /* NULL while measuring */
    size_t size;
    size_t at;
    sw_arena *arena; /* set only while reading */
    bool failed;
} sw_carrier;

/* Carries bytes that are copied. */
void sw_carry_bytes(sw_carrier *carrier, void *value, size_t size);

#define SW_CARRY(carrier, value) sw_carry_bytes((carrier), &(value), sizeof(value))

void sw_carry_flag(sw_carrier *carrier, bool *flag);

/* Carries a string. One that is read points into the carrier's data. */
void sw_carry_text(sw_carrier *carrier, const char **text);

/* Carries `count` plain items and returns them; when reading, from inside the carrier's data. */
void *sw_carry_block(sw_carrier *carrier, void *items, int64_t count, size_t size);

/* Carries a count, and then the block. */
void *sw_carry_array(sw_carrier *carrier, void *items, int *count, size_t size);

/* Carries a count, and then each item through `carry`. Returns the items. */
void *sw_carry_list(sw_carrier *carrier, void *items, int *count, size_t size,
                    void (*carry)(sw_carrier *carrier, void *item));

#endif
