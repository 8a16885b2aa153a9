#include "view/gfx/source.h"

#include <swarf/content.h>
#include <swarf/file.h>
#include <swarf/names.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "asset/content/audit.h"
#include "core/text.h"
#include "view/gfx/device.h"

enum {
    FILE_LIMIT = 1 << 20,
    HEADER_LINES = 2 + SW_OS_WEB, /* the version, any precisions, and the stage */
};

typedef struct generated_file {
    const char *label, *text;
} generated_file;

typedef struct reader {
    sw_arena *arena;
    const sw_gfx *gfx;
    sw_names *seen;
    sw_source *source;
    sw_error *error;
} reader;

static void add_line(reader *from, sw_source_line line)
{
    sw_source *source = from->source;
    SW_APPEND(from->arena, source->lines, source->count, source->capacity, line);
}

static bool read_file(reader *from, const char *file);

static bool read_include(reader *from, const sw_source_line *line, const char *rest)
{
    const char *open = strchr(rest, '"');
    const char *close = open ? strchr(open + 1, '"') : NULL;
    if (!close) {
        return sw_error_set(from->error, "%s:%d: #include needs a file name in double quotes",
                            line->file, line->number);
    }
    const char *name = sw_arena_format(from->arena, "%.*s", (int)(close - open - 1), open + 1);
    const char *file = name[0] == '/' ? name + 1 : sw_arena_format(from->arena, "shaders/%s", name);
    return read_file(from, file) || sw_error_prefix(from->error, "%s:%d", line->file, line->number);
}

static bool read_file(reader *from, const char *file)
{
    static const char directive[] = "#include";
    if (sw_names_get(from->seen, file)) {
        return true;
    }
    sw_names_set(from->seen, file, from);
    const generated_file *made = sw_names_get(from->gfx->generated, file);
    const char *path = made ? made->label : sw_content_path(from->gfx->content, file, from->error);
    if (!path) {
        return false;
    }
    char *text = made ? sw_arena_text(from->arena, made->text)
                      : sw_file_read_text(from->arena, path, FILE_LIMIT, from->error);
    if (!text) {
        return false;
    }
    for (int number = 1; text; number++) {
        sw_source_line line = {
            .text = sw_cut_line(&text), .file = path, .number = made ? 0 : number};
        const char *start = line.text + strspn(line.text, " \t");
        if (strncmp(start, directive, sizeof directive - 1) != 0) {
            add_line(from, line);
        } else if (!read_include(from, &line, start)) {
            return false;
        }
    }
    return true;
}

void sw_gfx_generate(sw_gfx *gfx, const char *file, const char *label, const char *text)
{
    const generated_file *old = sw_names_get(gfx->generated, file);
    if (!old || strcmp(old->text, text) != 0 || strcmp(old->label, label) != 0) {
        generated_file made = {sw_arena_text(gfx->arena, label), sw_arena_text(gfx->arena, text)};
        sw_names_set(gfx->generated, file, sw_arena_copy(gfx->arena, &made, sizeof made));
    }
}

bool sw_source_read(sw_gfx *gfx, const char *file, const char *defines, sw_source *source,
                    sw_error *error)
{
    sw_arena *arena = gfx->scratch;
    const char *prelude = NULL;
    *source = (sw_source){0};
    reader from = {arena, gfx, sw_names_create(arena), source, error};
    for (const char *word = defines; *(word += strspn(word, " ")); word += strcspn(word, " ")) {
        char *name = sw_arena_format(arena, "%.*s", (int)strcspn(word, " "), word);
        const char *value = strchr(name, '=');
        const char *text = sw_arena_format(arena, "#define %.*s %s", (int)strcspn(name, "="), name,
                                           value ? value + 1 : "1");
        add_line(&from, (sw_source_line){text});
        prelude = sw_starts_with(name, "PRELUDE=") ? value + 1 : prelude;
    }
    return (!prelude || read_file(&from, prelude)) && read_file(&from, file);
}

static const char desktop_version[] = "#version 330 core";
static const char web_version[] = "#version 300 es\n"
                                  "precision highp float; precision highp int; "
                                  "precision highp sampler2D; precision highp samplerCube; "
                                  "precision highp sampler2DShadow;";

const char *sw_source_text(sw_arena *arena, const sw_source *source, const char *stage)
{
    const char *header = sw_arena_format(arena, "%s\n#define %s\n",
                                         SW_OS_WEB ? web_version : desktop_version, stage);
    size_t size = strlen(header) + 1;
    for (int i = 0; i < source->count; i++) {
        size += strlen(source->lines[i].text) + 1;
    }
    char *text = SW_ARRAY(arena, char, size);
    char *end = text + sprintf(text, "%s", header);
    for (int i = 0; i < source->count; i++) {
        end += sprintf(end, "%s\n", source->lines[i].text);
    }
    return text;
}

/* Drivers write a place as "0:12(5):", "0(12) :" or "ERROR: 0:12:". Their handling of #line
 * differs, so the text has none and its lines are counted here. Returns zero for no place. */
static long parse_place(const char *message, const char **rest)
{
    const char *zero = strchr(message, '0');
    if (!zero || (zero[1] != ':' && zero[1] != '(') || !isdigit((unsigned char)zero[2])) {
        return 0;
    }
    char *end = NULL;
    long number = strtol(zero + 2, &end, 10);
    *rest = end + strspn(end, "0123456789(): ");
    return number;
}

void sw_source_explain(const sw_source *source, char *log, sw_error *error)
{
    while (log) {
        const char *message = sw_cut_line(&log);
        const char *rest = message;
        long index = parse_place(message, &rest) - HEADER_LINES - 1;
        const sw_source_line *line = &source->lines[sw_int_clamp((int)index, 0, source->count - 1)];
        const char *file =
            index >= 0 && line->file ? line->file : source->lines[source->count - 1].file;
        if (index >= 0 && line->number > 0) {
            sw_error_add(error, "%s:%d: %s", file, line->number, rest);
        } else if (*message) {
            sw_error_add(error, "%s: %s", file, rest);
        }
    }
}
