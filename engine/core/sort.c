#include "core/sort.h"

#include <math.h>
#include <string.h>

enum {
    DIGITS = 256
};

void sw_sort(sw_sort_item *items, sw_sort_item *spare, int count)
{
    uint32_t differing = 0;
    for (int i = 1; i < count; i++) {
        differing |= items[i].key ^ items[0].key;
    }
    for (int shift = 0; shift < 32; shift += 8) {
        if ((differing >> shift) % DIGITS == 0) {
            continue;
        }
        int starts[DIGITS + 1] = {0};
        for (int i = 0; i < count; i++) {
            starts[(items[i].key >> shift) % DIGITS + 1]++;
        }
        for (int digit = 1; digit < DIGITS; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (int i = 0; i < count; i++) {
            spare[starts[(items[i].key >> shift) % DIGITS]++] = items[i];
        }
        memcpy(items, spare, sizeof *items * (size_t)count);
    }
}

uint32_t sw_sort_distance(float metres)
{
    return metres > 0 ? (uint32_t)fminf(sqrtf(metres) * 128, 4095) : 0;
}
