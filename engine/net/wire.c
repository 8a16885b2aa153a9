#include "net/wire.h"

#include <string.h>

sw_wire sw_wire_reader(const uint8_t *data, size_t size)
{
    return (sw_wire){(uint8_t *)data, size, .reading = true};
}

size_t sw_wire_used(const sw_wire *wire)
{
    return (wire->at + 7) / 8;
}

uint32_t sw_wire_bits(sw_wire *wire, uint32_t value, int count)
{
    wire->failed |= wire->at + (size_t)count > 8 * wire->size;
    uint32_t result = 0;
    for (int done = 0; done < count && !wire->failed;) {
        uint8_t *byte = &wire->data[wire->at / 8];
        int offset = (int)(wire->at % 8);
        int taken = sw_int_min(8 - offset, count - done);
        uint32_t mask = (1u << taken) - 1;
        if (!wire->reading) {
            *byte = (uint8_t)((offset ? *byte : 0) | (value >> done & mask) << offset);
        }
        result |= ((uint32_t)*byte >> offset & mask) << done;
        done += taken;
        wire->at += (size_t)taken;
    }
    return result;
}

static int length_of(uint32_t value)
{
    return value ? 32 - __builtin_clz(value) : 0;
}

/* Takes a number from 1 up, of at most `width` bits: the place of its first, and then the rest. */
static uint32_t positive(sw_wire *wire, uint32_t value, int width)
{
    uint32_t top = (uint32_t)length_of(value) - 1;
    top = sw_wire_bits(wire, top, length_of((uint32_t)width - 1));
    return 1u << top | sw_wire_bits(wire, value, (int)top);
}

uint32_t sw_wire_number(sw_wire *wire, uint32_t value, uint32_t most)
{
    wire->failed |= !wire->reading && value > most;
    value = sw_wire_bits(wire, value != 0, 1) ? positive(wire, value, length_of(most | 1)) : 0;
    wire->failed |= value > most;
    return wire->failed ? 0 : value;
}

uint64_t sw_wire_wide(sw_wire *wire, uint64_t value)
{
    uint64_t low = sw_wire_bits(wire, (uint32_t)value, 32);
    return low | (uint64_t)sw_wire_bits(wire, (uint32_t)(value >> 32), 32) << 32;
}

void sw_wire_bytes(sw_wire *wire, sw_bytes *bytes, size_t most)
{
    size_t size = sw_wire_number(wire, (uint32_t)bytes->size, (uint32_t)most);
    size_t start = sw_wire_used(wire);
    wire->failed |= size > wire->size - start;
    size = wire->failed ? 0 : size;
    if (wire->reading) {
        *bytes = (sw_bytes){wire->data + start, size};
    } else if (size > 0) {
        memcpy(wire->data + start, bytes->data, size);
    }
    wire->at = 8 * (start + size);
}

void sw_wire_text(sw_wire *wire, char *text, size_t size)
{
    sw_bytes bytes = {(uint8_t *)text, wire->reading ? 0 : strlen(text)};
    sw_wire_bytes(wire, &bytes, size - 1);
    for (size_t i = 0; i < bytes.size; i++) {
        wire->failed |= bytes.data[i] < ' ' || bytes.data[i] == 0x7f;
    }
    if (wire->reading) {
        memcpy(text, bytes.data, bytes.size);
        text[wire->failed ? 0 : bytes.size] = '\0';
    }
}

void sw_wire_plain(char *text)
{
    for (; *text; text++) {
        if (*text < ' ' || *text > '~' || strchr("{}|", *text)) {
            *text = '?';
        }
    }
}

#define FIELD(name)                                              \
    {                                                            \
        offsetof(sw_command, name), sizeof((sw_command){0}.name) \
    }

static const struct {
    size_t offset, size;
} command_fields[] = {FIELD(right),
                      FIELD(forward),
                      FIELD(choice),
                      FIELD(yaw),
                      FIELD(pitch),
                      FIELD(buttons),
                      FIELD(point[0]),
                      FIELD(point[1]),
                      FIELD(point[2]),
                      FIELD(actor),
                      FIELD(sighted),
                      FIELD(sighted_slot),
                      FIELD(sighted_offset[0]),
                      FIELD(sighted_offset[1]),
                      FIELD(sighted_offset[2])};

_Static_assert(sizeof(sw_command) == 36, "give a Command's new field a row in the table above");

/* A difference wraps round within its field, and its sign becomes its lowest bit. */
static void transfer_field(sw_wire *wire, void *field, const void *before, size_t size)
{
    int width = 8 * (int)size;
    uint32_t now = 0;
    uint32_t then = 0;
    memcpy(&now, field, size);
    memcpy(&then, before, size);
    uint32_t change = now - then;
    uint32_t folded =
        (change << 1 ^ (0 - (change >> (width - 1) & 1))) & UINT32_MAX >> (32 - width);
    folded = sw_wire_bits(wire, folded != 0, 1) ? positive(wire, folded, width) : 0;
    now = then + (folded >> 1 ^ (0 - (folded & 1)));
    memcpy(field, &now, size);
}

/* One bit can say that all from `point` on is unchanged, and another that all from `sighted` is. */
void sw_wire_command(sw_wire *wire, sw_command *command, const sw_command *before)
{
    for (int i = 0; i < SW_COUNT(command_fields); i++) {
        size_t offset = command_fields[i].offset;
        size_t rest = sizeof *command - offset;
        bool grouped =
            offset == offsetof(sw_command, point) || offset == offsetof(sw_command, sighted);
        char *field = (char *)command + offset;
        const char *old = (const char *)before + offset;
        if (grouped && !sw_wire_bits(wire, memcmp(field, old, rest) != 0, 1)) {
            memmove(field, old, rest);
            return;
        }
        transfer_field(wire, field, old, command_fields[i].size);
    }
}
