#include "app/check/program.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "os/os.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_./-"

enum {
    LARGEST_PROGRAM = 1 << 30,
    LONGEST = 255,     /* of a content name */
    FEWEST_LETTERS = 3 /* machine code is full of shorter strings */
};

static void gather(sw_names *strings, sw_bytes bytes)
{
    size_t start = 0;
    for (size_t at = 0; at < bytes.size; at++) {
        uint8_t letter = bytes.data[at];
        if (letter >= ' ' && letter != '"') {
            continue;
        }
        if ((letter == '\0' || letter == '"') && at > start + 1 && at - start <= LONGEST) {
            bytes.data[at] = '\0';
            sw_names_set(strings, (const char *)bytes.data + start, strings);
        }
        start = at + 1;
    }
}

static bool gather_file(sw_names *strings, const char *path)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_bytes bytes = {0};
    bool readable = sw_file_read(scratch, path, LARGEST_PROGRAM, &bytes, NULL);
    if (readable) {
        gather(strings, bytes);
    }
    sw_arena_destroy(scratch);
    return readable;
}

static void make_lower(char *text)
{
    for (; *text; text++) {
        *text = (char)tolower((unsigned char)*text);
    }
}

/* Other data may lie right before a string, so only its end is sure. */
static void sort_string(sw_program *program, const char *string)
{
    const char *start = string + strlen(string);
    while (start > string && strchr(NAME_LETTERS "%", start[-1])) {
        start--;
    }
    bool in_sentence = start > string && start[-1] == ' ';
    bool in_word = start > string && isalpha((unsigned char)start[-1]) && !strchr(start, '.');
    start += strspn(start, "0123456789./-");
    if (in_sentence) {
        return;
    }
    if (strchr(start, '%') && strcmp(start, "%s") != 0 && !strstr(start, "%s%s")) {
        sw_names_set(program->formats, start, program->text);
    } else if (!strchr(start, '%') && !in_word && strlen(start) >= FEWEST_LETTERS) {
        sw_names_set(program->names, start, program->text);
    }
}

sw_program *sw_program_read(sw_arena *arena, sw_texts sources)
{
    sw_names *strings = sw_names_create(arena);
    char path[SW_OS_PATH];
    if (!sw_os_program(path) || !gather_file(strings, path)) {
        return NULL;
    }
    for (int i = 0; i < sources.count; i++) {
        gather_file(strings, sources.items[i]);
    }
    size_t size = sizeof "\n";
    for (int i = 0; i < sw_names_count(strings); i++) {
        size += strlen(sw_names_name(strings, i)) + 1;
    }
    sw_program program = {sw_names_create(arena), sw_names_create(arena),
                          SW_ARRAY(arena, char, size)};
    char *end = program.text + sprintf(program.text, "\n");
    for (int i = 0; i < sw_names_count(strings); i++) {
        const char *string = sw_names_name(strings, i);
        end += sprintf(end, "%s\n", string);
        sort_string(&program, string);
    }
    program.lower = sw_arena_text(arena, program.text);
    make_lower(program.lower);
    return sw_arena_copy(arena, &program, sizeof program);
}

/* A linker keeps "kill" as the end of "skill". With `whole`, the end of a path does not count. */
static bool has_string(const char *text, const char *string, bool whole)
{
    char line[LONGEST + sizeof "\n"];
    snprintf(line, sizeof line, "%s\n", string);
    for (const char *at = strstr(text + 1, line); at; at = strstr(at + 1, line)) {
        if (!whole || at[-1] != '/') {
            return true;
        }
    }
    return false;
}

static bool is_word(const sw_program *program, const sw_names *words, const char *word)
{
    return sw_names_get(words, word) ||
           (strlen(word) >= FEWEST_LETTERS && has_string(program->text, word, false));
}

static bool makes(const sw_program *program, const sw_names *words, const char *format,
                  const char *text)
{
    size_t plain = strcspn(format, "%");
    if (strncmp(format, text, plain) != 0) {
        return false;
    }
    text += plain;
    if (!format[plain]) {
        return !text[0];
    }
    const char *conversion = format + plain + 1 + strspn(format + plain + 1, "0123456789lz");
    size_t longest = format[plain + 1] == 's'                    ? strnlen(text, LONGEST)
                     : *conversion && strchr("diu", *conversion) ? strspn(text, "0123456789")
                                                                 : 0;
    for (size_t length = 1; length <= longest; length++) {
        char part[LONGEST + 1];
        snprintf(part, sizeof part, "%.*s", (int)length, text);
        if (makes(program, words, conversion + 1, text + length) &&
            (*conversion != 's' || is_word(program, words, part))) {
            return true;
        }
    }
    return false;
}

/* With `in_folder`, only the formats that start with a folder count: "%s.json" fits too much. */
static bool is_made(const sw_program *program, const sw_names *words, const char *text,
                    bool in_folder)
{
    for (int i = 0; i < sw_names_count(program->formats); i++) {
        const char *format = sw_names_name(program->formats, i);
        if ((!in_folder || strcspn(format, "/") < strcspn(format, "%")) &&
            makes(program, words, format, text)) {
            return true;
        }
    }
    return false;
}

bool sw_program_says(const sw_program *program, const sw_names *words, const char *word)
{
    return has_string(program->text, word, false) || is_made(program, words, word, false);
}

bool sw_program_names(const sw_program *program, const sw_names *words, const char *name)
{
    char lower[LONGEST + 1];
    snprintf(lower, sizeof lower, "%s", name);
    make_lower(lower);
    return has_string(program->lower, lower, true) || is_made(program, words, lower, true);
}
