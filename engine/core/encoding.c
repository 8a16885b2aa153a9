/* Text files as editors save them, turned into plain UTF-8. */
#include <swarf/file.h>

#include <string.h>

#include "core/text.h"
#include "os/os.h"

/* No encoding that is read here needs more bytes of UTF-8 for one of its own. */
enum {
    MOST_GROWTH = 3
};

static bool starts_with(sw_bytes bytes, const char *mark, size_t size)
{
    return bytes.size >= size && memcmp(bytes.data, mark, size) == 0;
}

/* UTF-16 with no mark shows by the zero half of its first character, which is ASCII in every
 * format that the engine reads. */
static sw_os_encoding guess_encoding(sw_bytes bytes)
{
    if (starts_with(bytes, "\xff\xfe\0\0", 4)) {
        return SW_OS_UTF32LE;
    }
    if (starts_with(bytes, "\0\0\xfe\xff", 4)) {
        return SW_OS_UTF32BE;
    }
    if (bytes.size >= 2 &&
        (starts_with(bytes, "\xff\xfe", 2) || (bytes.data[0] && !bytes.data[1]))) {
        return SW_OS_UTF16LE;
    }
    if (bytes.size >= 2 &&
        (starts_with(bytes, "\xfe\xff", 2) || (!bytes.data[0] && bytes.data[1]))) {
        return SW_OS_UTF16BE;
    }
    return SW_OS_UTF8;
}

static bool convert(sw_bytes from, sw_os_encoding encoding, sw_bytes *to)
{
    to->size = from.size * MOST_GROWTH;
    return from.size == 0 ||
           sw_os_decode(encoding, from.data, from.size, (char *)to->data, &to->size);
}

static void tidy(sw_bytes text)
{
    size_t kept = 0;
    for (size_t i = starts_with(text, "\xef\xbb\xbf", 3) ? 3 : 0; i < text.size; i++) {
        if (text.data[i] != '\r') {
            text.data[kept++] = text.data[i];
        } else if (i + 1 == text.size || text.data[i + 1] != '\n') {
            text.data[kept++] = '\n';
        }
    }
    text.data[kept] = '\0';
}

char *sw_file_decode_text(sw_arena *arena, sw_bytes bytes, const char *label, sw_error *error)
{
    sw_bytes text = {.data = SW_ARRAY(arena, uint8_t, bytes.size * MOST_GROWTH + 1)};
    sw_os_encoding guess = guess_encoding(bytes);
    bool ok = convert(bytes, guess, &text) ||
              (guess == SW_OS_UTF8 && convert(bytes, SW_OS_WINDOWS_1252, &text));
    if (!ok || memchr(text.data, 0, text.size)) {
        sw_error_set(error, "%s: is not text; save it as UTF-8", label);
        return NULL;
    }
    tidy(text);
    return (char *)text.data;
}

char *sw_file_read_text(sw_arena *arena, const char *path, size_t limit, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_bytes bytes;
    char *text = NULL;
    if (sw_file_read(scratch, path, limit, &bytes, error)) {
        text = sw_file_decode_text(arena, bytes, path, error);
    }
    sw_arena_destroy(scratch);
    return text;
}
