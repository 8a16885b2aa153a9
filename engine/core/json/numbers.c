#include "core/json/numbers.h"

#include <ctype.h>

#include <jansson.h>

#include "core/text.h"

#define NUMBER_LETTERS "0123456789+-.eE"

/* A JSON file's bytes as units of UTF-8, UTF-16 or UTF-32. */
typedef struct units {
    sw_bytes bytes;
    size_t size; /* of a unit */
    size_t low;  /* the byte of a unit that holds an ASCII character */
} units;

/* The first brace and the character after it are ASCII, so zeros between them give the width. */
static units units_of(sw_bytes bytes)
{
    size_t brace = 0;
    while (bytes.data[brace] != '{' && bytes.data[brace] != '[') {
        brace++;
    }
    size_t size = 1;
    while (!bytes.data[brace + size]) {
        size++;
    }
    return (units){bytes, size, brace % size};
}

static bool is_digit(units text, size_t index)
{
    const uint8_t *unit = text.bytes.data + index * text.size;
    int sum = 0;
    for (size_t i = 0; i < text.size; i++) {
        sum += unit[i];
    }
    return sum == unit[text.low] && isdigit(sum);
}

/* Returns the unit at which a number of the decoded text begins. Decoding changes marks, line ends
 * and letters, but neither adds nor drops a digit. */
static size_t find_unit(units raw, const char *text, const char *number)
{
    int digits = 0;
    for (const char *at = text; at < number; at++) {
        digits += isdigit((uint8_t)*at) != 0;
    }
    size_t index = 0;
    while (!is_digit(raw, index) || digits-- > 0) {
        index++;
    }
    return index - (*number == '-');
}

static sw_bytes splice(sw_arena *arena, units raw, size_t first, size_t count, const char *digits)
{
    size_t head = first * raw.size;
    size_t middle = strlen(digits) * raw.size;
    size_t tail = raw.bytes.size - head - count * raw.size;
    uint8_t *bytes = SW_ARRAY(arena, uint8_t, head + middle + tail);
    memcpy(bytes, raw.bytes.data, head);
    for (size_t i = 0; digits[i]; i++) {
        bytes[head + i * raw.size + raw.low] = (uint8_t)digits[i];
    }
    memcpy(bytes + head + middle, raw.bytes.data + raw.bytes.size - tail, tail);
    return (sw_bytes){bytes, head + middle + tail};
}

static bool write_number(sw_arena *scratch, const sw_number *number, const char *path, double value,
                         sw_error *error)
{
    sw_bytes bytes;
    const char *text = sw_file_read(scratch, path, SW_JSON_MAX_FILE, &bytes, error)
                           ? sw_file_decode_text(scratch, bytes, path, error)
                           : NULL;
    json_t *root = text ? sw_json_parse(path, text, 0, error) : NULL;
    if (!root) {
        return false;
    }
    json_decref(root);
    const char *at = sw_json_find(text, number->steps, number->depth);
    if (!isdigit((uint8_t)at[*at == '-'])) {
        return sw_error_set(error, "%s: no longer has the number %s%s%s", path, number->owner,
                            *number->owner ? "/" : "", number->key);
    }
    units raw = units_of(bytes);
    bytes = splice(scratch, raw, find_unit(raw, text, at), strspn(at, NUMBER_LETTERS),
                   sw_arena_format(scratch, "%.10g", value));
    return sw_file_write(path, bytes.data, bytes.size, error);
}

bool sw_number_write(const sw_number *number, const char *path, double value, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_decimal_use_point(scratch);
    bool written = write_number(scratch, number, path, value, error);
    sw_arena_destroy(scratch);
    return written;
}
