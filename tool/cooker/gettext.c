/* Hands text to gettext's programs, and reads what they write. */
#include "cooker/po.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "asset/cooked.h"
#include "core/text.h"
#include "core/words.h"

#define CHARSET "charset="
#define CHARSET_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

const char *po_run(sw_arena *arena, const char *const *arguments, sw_error *error)
{
    sw_os_result result;
    if (!sw_process_run(arena, arguments, &result, error)) {
        sw_error_prefix(error, "translations need the package gettext");
        return NULL;
    }
    if (result.status != 0) {
        sw_error_set(error, "%s", result.messages[0] ? result.messages : "gettext has crashed");
        return NULL;
    }
    return result.output;
}

static void close_file(void *file)
{
    close(*(const int *)file);
}

/* A failure shows when the program finds nothing there. */
const char *po_lend(sw_arena *arena, const char *text)
{
    int file = memfd_create("po", 0);
    bool whole = write(file, text, strlen(text)) == (ssize_t)strlen(text);
    sw_arena_defer(arena, close_file, sw_arena_copy(arena, &file, sizeof file));
    return sw_arena_format(arena, "/proc/self/fd/%d", whole ? file : -1);
}

/* Without this, gettext would drop all but ASCII. No line changes its number. */
static const char *declare_encoding(sw_arena *arena, const char *text)
{
    static const char start[] = "msgid \"\"\nmsgstr";
    static const char type[] = " \"Content-Type: text/plain; " CHARSET "UTF-8\\n\"";
    const char *header = strstr(text, start);
    const char *rest = header ? header + strlen(start) : NULL;
    return header ? sw_arena_format(arena, "%.*s%s%s", (int)(rest - text), text, type, rest)
                  : sw_arena_format(arena, "%s\n%s%s\n", text, start, type);
}

/* An editor that saves in another encoding leaves the header as it was. */
const char *po_read_text(sw_arena *arena, const char *path, sw_error *error)
{
    static const char *const decoded[] = {"UTF",          "CHARSET", "ASCII",       "US-ASCII",
                                          "ISO-8859-1\\", "CP1252",  "WINDOWS-1252"};
    sw_bytes bytes;
    if (!sw_file_read(arena, path, SW_JSON_MAX_FILE / 2, &bytes, error)) {
        return NULL;
    }
    const char *text = sw_file_decode_text(arena, bytes, path, error);
    const char *type = strcasestr(text ? text : (const char *)bytes.data, "Content-Type:");
    const char *name = type ? strstr(type, CHARSET) : NULL;
    if (!name) {
        return text ? declare_encoding(arena, text) : NULL;
    }
    name += strlen(CHARSET);
    for (int i = 0; i < SW_COUNT(decoded); i++) {
        if (sw_starts_with(name, decoded[i])) {
            return text ? sw_arena_format(arena, "%.*sUTF-8%s", (int)(name - text), text,
                                          name + strspn(name, CHARSET_LETTERS))
                        : NULL;
        }
    }
    const char *convert[] = {"msgconv", "--to-code=UTF-8", "--no-wrap", "--", path, NULL};
    return po_run(arena, convert, error);
}

static char *unquote(char *to, const char *line)
{
    static const char escapes[] = "abfnrtv";
    for (const char *at = strchr(line, '"') + 1; *at && *at != '"'; at++) {
        bool escaped = at[0] == '\\' && at[1];
        at += escaped;
        const char *known = escaped ? strchr(escapes, *at) : NULL;
        *to++ = known ? "\a\b\f\n\r\t\v"[known - escapes] : *at;
    }
    return to;
}

po_messages po_split(sw_arena *arena, const char *written)
{
    po_messages all = {0};
    int capacity = 0;
    char *to = SW_ARRAY(arena, char, strlen(written) + 2);
    po_message next = {to, .file = ""};
    for (char *rest = sw_arena_format(arena, "%s\n", written); rest;) {
        char *line = sw_cut_line(&rest);
        if (sw_starts_with(line, "#: ") && !next.file[0]) {
            next.file = line + strlen("#: ");
            line[strlen("#: ") + strcspn(next.file, ":")] = '\0';
        } else if (sw_starts_with(line, "#,")) {
            next.fuzzy |= strstr(line, "fuzzy") != NULL;
        } else if (sw_starts_with(line, "msgstr") && next.form_count < PO_MOST_FORMS) {
            next.forms[next.form_count++] = ++to;
        } else if (sw_starts_with(line, "msgid_plural")) {
            *to++ = SW_PLURAL_MARK[0];
        } else if (sw_starts_with(line, "msgid") && to > next.id) {
            *to++ = SW_CONTEXT_MARK[0];
        } else if (!line[0]) {
            if (next.form_count > 0) {
                SW_APPEND(arena, all.items, all.count, capacity, next);
            }
            next = (po_message){++to, .file = ""};
        }
        if ((line[0] == 'm' || line[0] == '"') && strchr(line, '"')) {
            to = unquote(to, line);
        }
    }
    return all;
}
