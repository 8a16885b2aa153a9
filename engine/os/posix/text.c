/* Encodings and locales, on Linux and in a browser. */
#include "os/os.h"

#if !SW_OS_WINDOWS

#include <iconv.h>
#include <locale.h>

bool sw_os_decode(sw_os_encoding encoding, const void *text, size_t size, char *out, size_t *room)
{
    static const char *const names[] = {
        [SW_OS_UTF8] = "UTF-8",       [SW_OS_UTF16LE] = "UTF-16LE",
        [SW_OS_UTF16BE] = "UTF-16BE", [SW_OS_UTF32LE] = "UTF-32LE",
        [SW_OS_UTF32BE] = "UTF-32BE", [SW_OS_WINDOWS_1252] = "WINDOWS-1252",
    };
    iconv_t converter = iconv_open("UTF-8", names[encoding]);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *input = (char *)text;
    size_t left = *room;
    bool ok = iconv(converter, &input, &size, &out, &left) != (size_t)-1;
    iconv_close(converter);
    *room -= left;
    return ok;
}

/* The C locale is built in, so this allocates nothing. */
void *sw_os_use_plain_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void sw_os_restore_locale(void *earlier)
{
    freelocale(uselocale(earlier));
}

#endif
