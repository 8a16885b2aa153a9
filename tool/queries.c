#include "queries.h"

#include <string.h>
#include <strings.h>

#include "core/text.h"

#define MINUS_SIGN "\xE2\x88\x92"

enum {
    COLUMNS = 6,
    LARGEST_FILE = 64 << 20,
    LONGEST_CELL = 64
};

static const char *const column_names[COLUMNS] = {"sx", "sy", "sz", "gx", "gy", "gz"};

typedef struct cell {
    const char *start;
    size_t length;
} cell;

typedef struct layout {
    char separator; /* a space stands for any run of blanks */
    int columns[COLUMNS];
    int found;
    int width;
    const char *repeated; /* a name that heads two columns */
    char decimal;         /* the mark that the numbers so far have used, or zero */
} layout;

/* Strips blanks, quotes, no-break spaces, byte order marks and the end-of-file mark of DOS. */
static cell trimmed(cell text)
{
    static const char *const paddings[] = {" ", "\t", "\"", "\xC2\xA0", "\xEF\xBB\xBF", "\x1A"};
    for (int i = 0; i < SW_COUNT(paddings); i++) {
        size_t size = strlen(paddings[i]);
        bool before = text.length >= size && memcmp(text.start, paddings[i], size) == 0;
        if (before || (text.length >= size &&
                       memcmp(text.start + text.length - size, paddings[i], size) == 0)) {
            text = (cell){text.start + (before ? size : 0), text.length - size};
            i = -1;
        }
    }
    return text;
}

/* Returns the cell at `*at` and moves to the next, or to NULL after the last of the line. */
static cell next_cell(const char **at, char separator)
{
    const char ends[] = {'\n', separator, separator == ' ' ? '\t' : '\0', '\0'};
    const char *start = *at + strspn(*at, separator == '\t' ? " " : " \t");
    const char *end = start;
    while (*end == '"' && end[1 + strcspn(end + 1, "\"\n")] == '"') {
        end += 2 + strcspn(end + 1, "\"\n");
    }
    end += strcspn(end, ends);
    *at = *end && *end != '\n' ? end + 1 : NULL;
    return trimmed((cell){start, (size_t)(end - start)});
}

/* Reads a line as a header, with whichever separator finds the most names. */
static layout read_header(const char *line)
{
    line += strspn(line, "#");
    layout best = {0};
    for (const char *separator = "\t;,| "; *separator; separator++) {
        layout table = {*separator, {-1, -1, -1, -1, -1, -1}};
        for (const char *at = line; at; table.width++) {
            cell name = next_cell(&at, *separator);
            for (int i = 0; i < COLUMNS && name.length == strlen(column_names[i]); i++) {
                if (strncasecmp(name.start, column_names[i], name.length) == 0) {
                    table.repeated = table.columns[i] < 0 ? table.repeated : column_names[i];
                    table.found += table.columns[i] < 0;
                    table.columns[i] = table.width;
                }
            }
        }
        best = table.found > best.found ? table : best;
    }
    return best;
}

static bool read_number(layout *table, cell text, const char *name, float *out, sw_error *error)
{
    if (text.length == 0) {
        return sw_error_set(error, "%s is missing", name);
    }
    char copy[LONGEST_CELL];
    int length = text.length < sizeof copy ? (int)text.length : LONGEST_CELL - 1;
    int sign = strncmp(text.start, MINUS_SIGN, strlen(MINUS_SIGN)) == 0 ? strlen(MINUS_SIGN) : 0;
    snprintf(copy, sizeof copy, "%s%.*s", sign ? "-" : "", length - sign, text.start + sign);
    char *mark = strpbrk(copy, ".,");
    char decimal = table->decimal;
    if (mark) {
        decimal = *mark;
        *mark = '.';
    }
    double value = 0;
    const char *end = sw_options_number(copy, &value);
    if (!end || *end || text.length >= sizeof copy) {
        return sw_error_set(error, "%s is \"%.*s\"; expected a number such as -1.5", name, length,
                            text.start);
    }
    if (table->decimal && decimal != table->decimal) {
        return sw_error_set(error,
                            "%s is \"%.*s\", but the numbers before it have a decimal \"%c\"", name,
                            length, text.start, table->decimal);
    }
    table->decimal = decimal;
    *out = (float)fmax(-SW_MODEL_MAX_NUMBER, fmin(value, SW_MODEL_MAX_NUMBER));
    return true;
}

static bool read_row(layout *table, const char *line, sw_nav_query *query, sw_error *error)
{
    cell cells[COLUMNS] = {0};
    for (int column = 0; line; column++) {
        cell text = next_cell(&line, table->separator);
        if (column >= table->width && text.length > 0 && table->separator == ',') {
            return sw_error_set(error, "more cells than the header has; use decimal points");
        }
        for (int i = 0; i < COLUMNS; i++) {
            cells[i] = table->columns[i] == column ? text : cells[i];
        }
    }
    for (int i = 0; i < COLUMNS; i++) {
        sw_vec3 *point = i < 3 ? &query->start : &query->goal;
        if (!read_number(table, cells[i], column_names[i], &point->raw[i % 3], error)) {
            return false;
        }
    }
    return true;
}

static bool is_empty_row(const char *line)
{
    line += strspn(line, " \t,;|\"\x1A");
    /* A spreadsheet's "#DIV/0!" or "#N/A" is a bad number, not a comment. */
    size_t code = *line == '#' ? strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?#") : 0;
    bool is_error = code > 0 && line[1 + code] && strchr("\t,;\"", line[1 + code]);
    return !*line || *line == '\n' || (*line == '#' && !is_error);
}

static bool refuse_header(const char *path, const layout *nearest, int line, sw_error *error)
{
    for (int i = 0; i < COLUMNS && nearest->found > 0; i++) {
        if (nearest->columns[i] < 0) {
            return sw_error_set(error, "%s:%d: the header has no column \"%s\"", path, line,
                                column_names[i]);
        }
    }
    return sw_error_set(error, "%s:1: expected a header with the columns sx sy sz gx gy gz", path);
}

bool queries_read(sw_arena *arena, const char *path, queries *out, sw_error *error)
{
    const char *line = sw_file_read_text(arena, path, LARGEST_FILE, error);
    if (!line) {
        return false;
    }
    *out = (queries){0};
    int capacity = 0;
    layout table = {0};
    int header_line = 0;
    for (int number = 1; *line; number++) {
        /* The header comes again where tables were joined end to end. */
        layout header = read_header(line);
        if (header.found == COLUMNS && header.repeated) {
            return sw_error_set(error, "%s:%d: two columns are called \"%s\"", path, number,
                                header.repeated);
        }
        if (header.found > table.found || (header.found == COLUMNS && *line != '#')) {
            table = header;
            header_line = number;
        } else if (table.found == COLUMNS && !is_empty_row(line)) {
            out->items =
                sw_arena_grow(arena, out->items, out->count, &capacity, sizeof *out->items);
            if (!read_row(&table, line, &out->items[out->count++], error)) {
                return sw_error_prefix(error, "%s:%d", path, number);
            }
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return table.found == COLUMNS || refuse_header(path, &table, header_line, error);
}
