#include "cooker/po.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "core/words.h"

typedef struct cooking {
    source *from;
    const char *text, *next_line;
    int line;       /* of the message in hand */
    int form_count; /* zero if the header does not say */
    FILE *out;
    bool failed;
} cooking;

SW_PRINTF(3) static void refuse(cooking *work, int line, const char *format, ...)
{
    char message[SW_ERROR_SIZE / 4];
    SW_FORMAT_INTO(message, format);
    for (char *at = message; *at; at++) {
        *at = (unsigned char)*at < ' ' ? ' ' : *at;
    }
    fprintf(stderr, "%s:%d: %s\n", work->from->path, line, message);
    work->failed = true;
}

static int line_of(const char *text, const char *at)
{
    int line = 1;
    for (; at && text < at; text++) {
        line += *text == '\n';
    }
    return line;
}

/* A header that has yet to be filled in does no harm until a plural is translated. */
static void write_plurals(cooking *work, const char *header)
{
    const char *count = header ? strcasestr(header, "nplurals") : NULL;
    const char *rule = count ? strcasestr(count + strlen("nplurals"), "plural") : NULL;
    rule = rule && strchr(count, '=') < rule ? strchr(rule, '=') : NULL;
    work->form_count = rule ? (int)strtol(strchr(count, '=') + 1, NULL, 10) : 0;
    int line = line_of(work->text, strcasestr(work->text, "nplurals"));
    fputs("{\"plurals\":\"", work->out);
    for (uint32_t n = 0; n < SW_PLURAL_COUNTS && !work->failed; n++) {
        int64_t form = rule && work->form_count > 0 ? po_plural(rule + 1, n) : 0;
        if (form < 0) {
            refuse(work, line, "the \"plural\" of Plural-Forms is malformed, or divides by zero");
        } else if (form >= sw_int_clamp(work->form_count, 1, PO_MOST_FORMS)) {
            refuse(work, line, "Plural-Forms picks form %lld for %u, but nplurals is %d",
                   (long long)form, n, work->form_count);
        }
        fputc('0' + (int)(form % 10), work->out);
    }
    fputs("\",\"messages\":[", work->out);
}

/* gettext tells no lines, but keeps the messages in the file's order. */
static void find_message(cooking *work)
{
    for (bool found = false; *work->next_line && !found; work->line++) {
        const char *at = work->next_line + strspn(work->next_line, " \t");
        found = strncmp(at, "msgid", strlen("msgid")) == 0 && at[strlen("msgid")] != '_';
        work->next_line = at + strcspn(at, "\n");
        work->next_line += *work->next_line != 0;
    }
}

static int length_of(const char *placeholder)
{
    return (int)(sw_words_skip_placeholder(placeholder) - placeholder);
}

static bool is_same(const char *placeholder, const char *other)
{
    return strncmp(placeholder, other, (size_t)length_of(placeholder)) == 0;
}

/* A plural's form may spell its number out, and so lack one. */
static void check_used(cooking *work, const char *const *english, int count, uint64_t used,
                       bool plural)
{
    int spare = plural;
    for (int i = 0; i < count; i++) {
        if (!(used >> i & 1) && spare-- <= 0) {
            refuse(work, work->line, "the translation lacks %.*s", length_of(english[i]),
                   english[i]);
        }
    }
}

/* Writes a translation with the numbers of the English's placeholders in place of their names. */
static void write_form(cooking *work, const char *id, const char *form)
{
    const char *english[SW_MAX_PLACEHOLDERS];
    int count = sw_words_placeholders(id, english);
    char *numbered = SW_ARRAY(work->from->arena, char, 2 * strlen(form) + 1);
    char *to = numbered;
    uint64_t used = 0;
    for (const char *at = form; *at;) {
        const char *end = sw_words_skip_placeholder(at);
        int number = 0;
        for (int i = count - 1; end && i >= 0; i--) {
            number = is_same(at, english[i]) ? i + 1 : number;
            used |= (uint64_t)is_same(at, english[i]) << i;
        }
        if (end && !number) {
            refuse(work, work->line, "the translation has %.*s, which the English has not",
                   length_of(at), at);
        } else if ((unsigned char)*at < ' ' && !strchr("\n\t", *at) && !strchr(id, *at)) {
            refuse(work, work->line, "the translation has a control character");
        }
        int plain = at[0] == '{' && at[1] == '{' ? 2 : 1;
        to += end ? sprintf(to, "{%d}", number) : sprintf(to, "%.*s", plain, at);
        at = end ? end : at + plain;
    }
    check_used(work, english, count, used, strstr(id, SW_PLURAL_MARK) != NULL);
    fputs(sw_json_quote(work->from->arena, numbered), work->out);
}

static void write_message(cooking *work, const po_message *message)
{
    const char *id = message->id;
    bool plural = strstr(id, SW_PLURAL_MARK) != NULL;
    int count = message->form_count;
    bool finished = !message->fuzzy;
    for (int i = 0; i < count; i++) {
        finished &= message->forms[i][0] != 0;
    }
    if (finished && plural && work->form_count <= 0) {
        refuse(work, work->line,
               "a plural needs a header such as \"Plural-Forms: nplurals=2; "
               "plural=(n != 1);\"");
    } else if (finished && plural && count != work->form_count) {
        refuse(work, work->line, "the translation has %d forms, but nplurals is %d", count,
               work->form_count);
    }
    fprintf(work->out, "\n{\"id\":%s,\"line\":%d,%s\"forms\":[",
            sw_json_quote(work->from->arena, id), work->line,
            message->fuzzy ? "\"fuzzy\":true," : "");
    for (int i = 0; finished && i < count; i++) {
        fputs(i > 0 ? "," : "", work->out);
        write_form(work, id, message->forms[i]);
    }
    fputs("]}", work->out);
}

/* gettext's complaints name the copy that it was lent, and end with a count. */
static const char *normalise(cooking *work)
{
    source *from = work->from;
    sw_error error = {0};
    work->text = work->next_line = po_read_text(from->arena, from->path, &error);
    const char *copy = po_lend(from->arena, work->text ? work->text : "");
    const char *arguments[] = {"msgattrib", "--no-obsolete", "--no-wrap", "--force-po", copy, NULL};
    const char *written = work->text ? po_run(from->arena, arguments, &error) : NULL;
    if (written) {
        return written;
    }
    for (char *rest = sw_arena_text(from->arena, error.message); rest;) {
        const char *line = sw_cut_line(&rest);
        if (sw_starts_with(line, copy) && strtol(line + strlen(copy) + 1, NULL, 10) > 0) {
            fprintf(stderr, "%s%s\n", from->path, line + strlen(copy));
            work->failed = true;
        }
    }
    if (!work->failed) {
        bool named = sw_starts_with(error.message, from->path);
        fprintf(stderr, "%s%s%s\n", named ? "" : from->path, named ? "" : ": ", error.message);
    }
    source_end(from, SOURCE_REFUSED);
}

sw_bytes po_cook(source *from)
{
    char *json = NULL;
    size_t size = 0;
    cooking work = {from, .out = open_memstream(&json, &size)};
    sw_stamp_add(from->arena, &from->stamp, from->path);
    po_messages messages = po_split(from->arena, normalise(&work));
    int header = sw_names_find("", SW_ITEMS(messages));
    write_plurals(&work, header >= 0 ? messages.items[header].forms[0] : NULL);
    const char *separator = "";
    for (int i = 0; i < messages.count; i++) {
        find_message(&work);
        if (i != header) {
            fputs(separator, work.out);
            write_message(&work, &messages.items[i]);
            separator = ",";
        }
    }
    fputs("]}\n", work.out);
    fclose(work.out);
    if (work.failed) {
        source_end(from, SOURCE_REFUSED);
    }
    return (sw_bytes){(uint8_t *)json, size};
}
