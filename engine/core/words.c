#include "core/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* As draw.h has them. */
#define CAP_STARTS "\001\002"
#define CAP_END "\003"

#define ENDS SW_WITH SW_PLURAL_MARK

/* Words that are being written. */
typedef struct job {
    const sw_reader *reader;
    const char *fillings; /* from the first SW_WITH on; NULL for words that are a filling */
    const char *placeholders[SW_MAX_PLACEHOLDERS];
    int count;
} job;

sw_writer sw_writer_start(char *text, size_t size)
{
    text[0] = 0;
    return (sw_writer){text, text + size - 1};
}

void sw_writer_add(sw_writer *out, const char *text, size_t length)
{
    bool fits = length <= (size_t)(out->last - out->at);
    length = fits ? length : (size_t)(out->last - out->at);
    while (!fits && length > 0 && (text[length] & 0xc0) == 0x80) {
        length--;
    }
    memcpy(out->at, text, length);
    out->at += length;
    *out->at = 0;
    out->last = fits ? out->last : out->at;
}

void sw_writer_add_verbatim(sw_writer *out, const char *text, size_t length)
{
    out->foreign = true;
    for (const char *end = text + length; text < end;) {
        const char *start = text;
        uint32_t letter = sw_letter_next(&text);
        sw_writer_add(out, start, letter >= ' ' || letter == '\n' ? (size_t)(text - start) : 0);
    }
}

const char *sw_words_skip_placeholder(const char *at)
{
    size_t length = at[0] == '{' ? strcspn(at + 1, "{}" ENDS) : 0;
    return length > 0 && at[length + 1] == '}' ? at + length + 2 : NULL;
}

/* Returns the next placeholder of these words, or where they end. */
static const char *find_placeholder(const char *at, const char *ends)
{
    while (*at && !strchr(ends, *at) && !sw_words_skip_placeholder(at)) {
        at += at[0] == '{' && at[1] == '{' ? 2 : 1;
    }
    return at;
}

/* Returns what follows a mark in the words, or all of them if they lack it. */
static const char *after(const char *words, const char *mark)
{
    const char *found = memchr(words, mark[0], strcspn(words, SW_WITH));
    return found ? found + 1 : words;
}

int sw_words_placeholders(const char *words, const char *found[SW_MAX_PLACEHOLDERS])
{
    int count = 0;
    const char *at = find_placeholder(after(words, SW_PLURAL_MARK), ENDS);
    while (*at == '{' && count < SW_MAX_PLACEHOLDERS) {
        found[count++] = at;
        at = find_placeholder(sw_words_skip_placeholder(at), ENDS);
    }
    return count;
}

bool sw_words_key(const char *words, char key[SW_WORDS_SIZE])
{
    sw_writer out = sw_writer_start(key, SW_WORDS_SIZE);
    for (const char *at = words; at;) {
        const char *next = find_placeholder(at, SW_WITH);
        sw_writer_add(&out, at, (size_t)(next - at) + (*next == '{'));
        at = sw_words_skip_placeholder(next);
        sw_writer_add(&out, "}", at != NULL);
    }
    return out.at < out.last;
}

static const sw_translation *look_up(const sw_names *translations, const char *words)
{
    char key[SW_WORDS_SIZE];
    return translations && sw_words_key(words, key) ? sw_names_get(translations, key) : NULL;
}

const char *sw_words_plain(const sw_names *translations, const char *words)
{
    const sw_translation *found = look_up(translations, words);
    return found ? found->forms.items[0] : after(words, SW_CONTEXT_MARK);
}

static void write_words(const sw_reader *reader, const char *words, bool whole, sw_writer *out);

static void fill_in(const job *work, const char *placeholder, sw_writer *out)
{
    bool numbered = placeholder[1] > '0' && placeholder[1] <= '9' && placeholder[2] == '}';
    const char *filling = numbered ? work->fillings : NULL;
    for (int number = placeholder[1] - '0'; filling && number > 1; number--) {
        filling = strchr(filling + 1, SW_WITH[0]);
    }
    const sw_reader *reader = work->reader;
    if (filling) {
        write_words(reader, filling + 1, false, out);
    } else if (!reader->fill || !reader->fill(reader, placeholder, out)) {
        sw_writer_add(out, placeholder,
                      (size_t)(sw_words_skip_placeholder(placeholder) - placeholder));
    }
}

/* Returns the first number that the words will show, brought within SW_PLURAL_COUNTS. */
static int find_count(const job *work)
{
    for (int i = 0; i < work->count; i++) {
        char text[64];
        sw_writer shown = sw_writer_start(text, sizeof text);
        fill_in(work, work->placeholders[i], &shown);
        if (shown.foreign || !isdigit((unsigned char)text[text[0] == '-'])) {
            continue;
        }
        int count = 0;
        for (const char *at = text; *at; at++) {
            count = isdigit((unsigned char)*at) ? count * 10 + *at - '0' : count;
            count = count < SW_PLURAL_COUNTS ? count : 100 + count % 100;
        }
        return count;
    }
    return 0;
}

/* Writes the text up to the next placeholder or cap, and returns that. */
static const char *write_run(const sw_reader *reader, const char *at, sw_writer *out)
{
    bool escaped = at[0] == '{' && at[1] == '{';
    size_t length = escaped ? 2 : 1 + strcspn(at + 1, "{" CAP_STARTS ENDS);
    if (!strchr(CAP_STARTS, *at) || !reader->name_key) {
        sw_writer_add(out, at, length - (escaped && reader->escapes));
        return at + length;
    }
    length = strcspn(at + 1, CAP_END ENDS);
    sw_writer_add(out, at, 1);
    reader->name_key(reader, at + 1, length, out);
    return at + 1 + length;
}

static void write_words(const sw_reader *reader, const char *words, bool whole, sw_writer *out)
{
    if (words[0] == SW_VERBATIM[0]) {
        sw_writer_add_verbatim(out, words, whole ? strlen(words) : strcspn(words, SW_WITH));
        return;
    }
    job work = {reader, whole ? strchr(words, SW_WITH[0]) : NULL};
    work.count = sw_words_placeholders(words, work.placeholders);
    const char *many = after(words, SW_PLURAL_MARK);
    int count = many != words ? find_count(&work) : 1;
    const char *at = count == 1 ? after(words, SW_CONTEXT_MARK) : many;
    const sw_translation *found = look_up(reader->translations, words);
    if (found) {
        int form = found->plurals[count] - '0';
        at = found->forms.items[form >= 0 && form < found->forms.count ? form : 0];
        out->foreign = true;
    }
    while (*at && !strchr(ENDS, *at)) {
        const char *end = sw_words_skip_placeholder(at);
        long number = end && found ? strtol(at + 1, NULL, 10) : 0;
        if (end && !found) {
            fill_in(&work, at, out);
        } else if (number > 0 && number <= work.count) {
            fill_in(&work, work.placeholders[number - 1], out);
        }
        at = end ? end : write_run(reader, at, out);
    }
}

void sw_words_write(const sw_reader *reader, const char *words, sw_writer *out)
{
    for (const char *end; (end = strchr(words, SW_THEN[0])); words = end + 1) {
        char part[SW_WORDS_SIZE];
        sw_writer copy = sw_writer_start(part, sizeof part);
        sw_writer_add(&copy, words, (size_t)(end - words));
        write_words(reader, part, true, out);
    }
    write_words(reader, words, true, out);
}

const char *sw_words_english(const char *words, char *out, size_t size)
{
    sw_writer to = sw_writer_start(out, size);
    sw_words_write(&(sw_reader){0}, words, &to);
    return out;
}
