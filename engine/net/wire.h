/* Bits on the wire. One function both writes a thing and reads it, so the two cannot disagree.
 *
 * Reading never goes out of bounds: it sets `failed` and gives zeros from there on. */
#ifndef SWARF_NET_WIRE_H
#define SWARF_NET_WIRE_H

#include <swarf/command.h>
#include <swarf/file.h>

typedef struct sw_wire {
    uint8_t *data;
    size_t size; /* bytes */
    bool reading;
    size_t at; /* bits */
    bool failed;
} sw_wire;

sw_wire sw_wire_reader(const uint8_t *data, size_t size);

/* Returns the bytes that have been written or read. */
size_t sw_wire_used(const sw_wire *wire);

/* Each of these three returns `value` when writing, and else what it has read. */

/* Takes up to 32 bits. */
uint32_t sw_wire_bits(sw_wire *wire, uint32_t value, int count);

/* Takes few bits for a small number. Fails above `most`. */
uint32_t sw_wire_number(sw_wire *wire, uint32_t value, uint32_t most);

uint64_t sw_wire_wide(sw_wire *wire, uint64_t value);

/* These keep the result in a variable of any whole type. */
#define SW_WIRE_BITS(wire, place, count) \
    ((place) = (__typeof__(place))sw_wire_bits(wire, (uint32_t)(place), count))
#define SW_WIRE_NUMBER(wire, place, most) \
    ((place) = (__typeof__(place))sw_wire_number(wire, (uint32_t)(place), most))

/* Bytes that are read point into the wire's own. */
void sw_wire_bytes(sw_wire *wire, sw_bytes *bytes, size_t most);

/* Takes a text that ends within `size` bytes. One with a control character fails. */
void sw_wire_text(sw_wire *wire, char *text, size_t size);

/* Leaves only what is harmless on a screen or a terminal: ASCII, with no markup. */
void sw_wire_plain(char *text);

/* Takes only how a Command differs from the one before it. */
void sw_wire_command(sw_wire *wire, sw_command *command, const sw_command *before);

#endif
