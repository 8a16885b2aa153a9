/* Text files as editors save them, turned into plain UTF-8. */
#include <swarf/file.h>

#include <iconv.h>
#include <string.h>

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
static const char *wide_encoding(sw_bytes bytes)
{
    if (starts_with(bytes, "\xff\xfe\0\0", 4)) {
        return "UTF-32LE";
    }
    if (starts_with(bytes, "\0\0\xfe\xff", 4)) {
        return "UTF-32BE";
    }
    if (bytes.size >= 2 &&
        (starts_with(bytes, "\xff\xfe", 2) || (bytes.data[0] && !bytes.data[1]))) {
        return "UTF-16LE";
    }
    if (bytes.size >= 2 &&
        (starts_with(bytes, "\xfe\xff", 2) || (!bytes.data[0] && bytes.data[1]))) {
        return "UTF-16BE";
    }
    return NULL;
}

static bool convert(sw_bytes from, const char *encoding, sw_bytes *to)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *input = (char *)from.data;
    char *output = (char *)to->data;
    size_t room = from.size * MOST_GROWTH;
    bool ok = iconv(converter, &input, &from.size, &output, &room) != (size_t)-1;
    iconv_close(converter);
    to->size = (size_t)(output - (char *)to->data);
    return ok;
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
    const char *wide = wide_encoding(bytes);
    bool ok = bytes.size == 0 ||
              (wide ? convert(bytes, wide, &text)
                    : convert(bytes, "UTF-8", &text) || convert(bytes, "WINDOWS-1252", &text));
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
