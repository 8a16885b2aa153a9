/* Single letters of UTF-8. The C library's functions would depend on the system's locales. */
#include "core/words.h"

#include <string.h>

#define REPLACEMENT 0xfffdu

/* From `first` to `last`, every `step`th letter is a small one that lies `shift` after its capital.
 */
static const struct {
    uint16_t first, last, step;
    int16_t shift;
} small_letters[] = {
    {'a', 'z', 1, 32},     {0xe0, 0xf6, 1, 32},   {0xf8, 0xfe, 1, 32},    {0xff, 0xff, 1, -121},
    {0x101, 0x12f, 2, 1},  {0x133, 0x137, 2, 1},  {0x13a, 0x148, 2, 1},   {0x14b, 0x177, 2, 1},
    {0x17a, 0x17e, 2, 1},  {0x1a1, 0x1a1, 1, 1},  {0x1b0, 0x1b0, 1, 1},   {0x219, 0x21b, 2, 1},
    {0x3ac, 0x3ac, 1, 38}, {0x3ad, 0x3af, 1, 37}, {0x3b1, 0x3c1, 1, 32},  {0x3c2, 0x3c2, 1, 31},
    {0x3c3, 0x3cb, 1, 32}, {0x3cc, 0x3cc, 1, 64}, {0x3cd, 0x3ce, 1, 63},  {0x430, 0x44f, 1, 32},
    {0x450, 0x45f, 1, 80}, {0x491, 0x4bf, 2, 1},  {0x1ea1, 0x1ef9, 2, 1},
};

uint32_t sw_letter_next(const char **at)
{
    uint32_t first = (uint8_t) * (*at)++;
    if (first < 0x80) {
        return first;
    }
    int more = (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
    uint32_t code = first & 0x3fu >> more;
    for (int i = 0; i < more; i++) {
        if ((**at & 0xc0) != 0x80) {
            return REPLACEMENT;
        }
        code = code << 6 | (uint32_t)(*(*at)++ & 0x3f);
    }
    return more && code >= 0x80 ? code : REPLACEMENT;
}

/* Each of these capitals takes as many bytes as its small letter. */
char *sw_letter_capitalise(char *at)
{
    const char *end = at;
    uint32_t code = sw_letter_next(&end);
    ptrdiff_t length = end - at;
    if (strncmp(at, "ß", strlen("ß")) == 0) {
        memset(at, 'S', strlen("ß"));
    }
    for (int i = 0; i < SW_COUNT(small_letters) && code >= small_letters[i].first; i++) {
        if (code <= small_letters[i].last &&
            (code - small_letters[i].first) % small_letters[i].step == 0) {
            uint32_t capital = (uint32_t)((int)code - small_letters[i].shift);
            for (ptrdiff_t byte = length - 1; byte > 0; byte--, capital >>= 6) {
                at[byte] = (char)(0x80 | (capital & 0x3f));
            }
            at[0] = (char)(length > 1 ? (0xff00u >> length) | capital : capital);
        }
    }
    return at + length;
}
