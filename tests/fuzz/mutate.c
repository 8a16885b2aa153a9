/* Changes that know a little about text and about binary numbers. A change to a random byte of JSON
 * nearly always stops at its syntax, which is Jansson's to check and not ours. */
#include <ctype.h>

#include "fuzz/fuzz.h"

enum {
    LONGEST_PIECE = 256
};

typedef struct span {
    size_t at, size;
} span;

typedef struct edit {
    sw_random *random;
    sw_bytes input;
    size_t capacity;
} edit;

static const char *const numbers[] = {
    "0",    "-1",   "1",    "2",     "3",     "0.5",        "-0.5",        "0.0001", "1e-30",
    "10",   "60",   "100",  "255",   "1000",  "65536",      "99999",       "-99999", "1e6",
    "1e10", "1e38", "1e99", "-1e99", "1e308", "2147483647", "-2147483648", "0.01",   "0.001"};

static const char *const values[] = {
    "\"\"",    "\"%s%n\"",   "\"../x\"", "\"{\"", "\"{@}\"", "\"$1$9$i\"", "\"#\"", "\"a/0/b\"",
    "\"ü世\"", "\"\\n\\t\"", "null",     "true",  "[]",      "{}",         "[[]]",  "7"};

static const uint32_t words[] = {0,          1,          2,          0x7f,       0xffff,
                                 0x10000,    0x7fffffff, 0x80000000, 0xffffffff, 0x7f800000,
                                 0x7fc00000, 0x4e6e0000, 0xce6e0000, 0x3f800000, 0x0da00000};

static size_t anywhere(edit *work)
{
    return (size_t)sw_random_index(work->random, (int)work->input.size);
}

static void replace(edit *work, span old, const void *piece, size_t size)
{
    sw_bytes *input = &work->input;
    uint8_t copy[LONGEST_PIECE];
    if (size > sizeof copy || input->size - old.size + size > work->capacity) {
        return;
    }
    memcpy(copy, piece, size);
    memmove(input->data + old.at + size, input->data + old.at + old.size,
            input->size - old.at - old.size);
    memcpy(input->data + old.at, copy, size);
    input->size = input->size - old.size + size;
}

/* Returns the place of the first of `set` from `at` on, or the end. */
static size_t find(const edit *work, size_t at, const char *set)
{
    while (at < work->input.size && !strchr(set, work->input.data[at])) {
        at++;
    }
    return at;
}

static span any_number(edit *work)
{
    const uint8_t *text = work->input.data;
    size_t at = find(work, anywhere(work), "0123456789");
    size_t end = find(work, at, " ,]}\n\"/");
    while (at > 0 && (isdigit(text[at - 1]) || text[at - 1] == '.' || text[at - 1] == '-')) {
        at--;
    }
    return (span){at, end - at};
}

/* Returns from `at` to the comma or the bracket that ends the JSON value there. */
static span value_at(const edit *work, size_t at)
{
    size_t end = at;
    bool quoted = false;
    for (int depth = 0; end < work->input.size; end++) {
        uint8_t letter = work->input.data[end];
        quoted ^= letter == '"';
        depth += quoted ? 0 : (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
        if (depth < 0 || (depth == 0 && !quoted && letter == ',')) {
            break;
        }
    }
    return (span){at, end - at};
}

static size_t after_any(edit *work, const char *set)
{
    size_t at = find(work, anywhere(work), set);
    return at + (at < work->input.size);
}

static span any_line(edit *work)
{
    size_t at = after_any(work, "\n");
    size_t end = find(work, at, "\n");
    return (span){at, end - at + (end < work->input.size)};
}

static void copy_over(edit *work, span (*pick)(edit *), bool insert)
{
    span from = pick(work);
    span to = pick(work);
    replace(work, (span){to.at, insert ? 0 : to.size}, work->input.data + from.at, from.size);
}

static span any_value(edit *work)
{
    return value_at(work, after_any(work, ":"));
}

/* An object's member or a list's item, with the comma before it. */
static span any_member(edit *work)
{
    size_t at = find(work, anywhere(work), ",");
    return (span){at, at < work->input.size ? value_at(work, at + 1).size + 1 : 0};
}

static void mutate_text(edit *work)
{
    const char *number = numbers[sw_random_index(work->random, SW_COUNT(numbers))];
    const char *value = values[sw_random_index(work->random, SW_COUNT(values))];
    switch (sw_random_index(work->random, 10)) {
    case 0:
        replace(work, any_value(work), value, strlen(value));
        break;
    case 1:
        copy_over(work, any_value, false);
        break;
    case 2:
        copy_over(work, any_member, true);
        break;
    case 3:
        replace(work, any_member(work), "", 0);
        break;
    case 4:
        copy_over(work, any_line, sw_random_chance(work->random, 0.5f));
        break;
    case 5:
        copy_over(work, any_number, false);
        break;
    default:
        replace(work, any_number(work), number, strlen(number));
    }
}

static void mutate_bytes(edit *work)
{
    size_t at = anywhere(work);
    size_t aligned = at & ~(sizeof words[0] - 1);
    const uint32_t *word = &words[sw_random_index(work->random, SW_COUNT(words))];
    if (sw_random_chance(work->random, 0.5f) && aligned + sizeof *word <= work->input.size) {
        replace(work, (span){aligned, sizeof *word}, word, sizeof *word);
    } else {
        work->input.data[at] = (uint8_t)sw_random_bits(work->random);
    }
}

size_t fuzz_mutate(const fuzz_target *target, sw_random *random, sw_bytes input, size_t capacity)
{
    edit work = {random, input, capacity};
    if (input.size > 0) {
        (target->textual ? mutate_text : mutate_bytes)(&work);
    }
    return work.input.size;
}
