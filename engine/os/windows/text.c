/* Encodings and locales on Windows. */
#include "os/os.h"

#if SW_OS_WINDOWS

#include "os/windows/errors.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* Turns UTF-16 or UTF-32 into Windows' own UTF-16, and returns its length. */
static int widen(const uint8_t *text, size_t size, size_t width, bool big_endian, wchar_t *out)
{
    int count = 0;
    for (size_t at = 0; at + width <= size; at += width) {
        uint32_t letter = 0;
        for (size_t i = 0; i < width; i++) {
            letter = letter << 8 | text[at + (big_endian ? i : width - 1 - i)];
        }
        if (letter > 0x10ffff) {
            return 0;
        }
        if (letter > 0xffff) {
            out[count++] = (wchar_t)(0xd800 + ((letter - 0x10000) >> 10));
            letter = 0xdc00 + (letter & 0x3ff);
        }
        out[count++] = (wchar_t)letter;
    }
    return size % width == 0 ? count : 0;
}

bool sw_os_decode(sw_os_encoding encoding, const void *text, size_t size, char *out, size_t *room)
{
    wchar_t *wide = malloc(size * sizeof *wide);
    int length = 0;
    if (wide && (encoding == SW_OS_UTF8 || encoding == SW_OS_WINDOWS_1252)) {
        length = MultiByteToWideChar(encoding == SW_OS_UTF8 ? CP_UTF8 : 1252, MB_ERR_INVALID_CHARS,
                                     text, (int)size, wide, (int)size);
    } else if (wide) {
        length = widen(text, size, encoding == SW_OS_UTF16LE || encoding == SW_OS_UTF16BE ? 2 : 4,
                       encoding == SW_OS_UTF16BE || encoding == SW_OS_UTF32BE, wide);
    }
    *room = (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, length, out,
                                        (int)*room, NULL, NULL);
    free(wide);
    return *room > 0;
}

/* The system's C library has one locale for all threads. */
void *sw_os_use_plain_locale(void)
{
    const char *present = setlocale(LC_NUMERIC, NULL);
    char *earlier = strcmp(present, "C") != 0 ? strdup(present) : NULL;
    if (earlier) {
        setlocale(LC_NUMERIC, "C");
    }
    return earlier;
}

void sw_os_restore_locale(void *earlier)
{
    if (earlier) {
        setlocale(LC_NUMERIC, earlier);
        free(earlier);
    }
}

#endif
