/* Picks `"key": value` pairs out of JSON that a person has edited. Jansson stops at the first
 * mistake and keeps no positions, so it is handed one key or value at a time. */
#include "core/save/document.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_SALVAGED = 64 << 10, /* bytes; a nasty text takes time by the square of its length */
    DEEPEST = 16
};

#define SPACE " \t\n"

typedef struct salvage {
    sw_save *save;
    const char *text, *at, *end;
} salvage;

/* Reads the one value at `*at` and moves past it and any space, or returns NULL. */
static json_t *take_value(const salvage *work, const char **at)
{
    json_error_t read;
    json_t *value =
        json_loadb(*at, (size_t)(work->end - *at), JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &read);
    *at += value ? read.position : 0;
    *at += strspn(*at, SPACE);
    return value;
}

/* Of `0,5`, `0.5.1` or `50%`, Jansson would be content with the start. */
static bool ends_a_value(const char *at)
{
    return *at == ',' ? !isdigit((unsigned char)at[1]) : strchr("}\";/#", *at) != NULL;
}

static void note_position(const salvage *work, const char *place)
{
    int line = 1;
    int column = 1;
    for (const char *letter = work->text; letter < work->at; letter++) {
        line += *letter == '\n';
        column = *letter == '\n' ? 1 : column + ((*letter & 0xc0) != 0x80);
    }
    sw_save *save = work->save;
    sw_names_set(save->positions, place,
                 sw_arena_format(save->arena, "%s:%d:%d", save->path, line, column));
}

static void take_members(salvage *work, json_t *object, const char *parent, int depth);

/* Takes the member whose key begins here. Returns false if there is none. */
static bool take_member(salvage *work, json_t *object, const char *parent, int depth)
{
    const char *at = work->at;
    json_t *name = *at == '"' ? take_value(work, &at) : NULL;
    if (!name || (*at != ':' && *at != '{')) {
        json_decref(name);
        return false;
    }
    const char *key = json_string_value(name);
    const char *place = sw_arena_format(work->save->arena, "%s%s%s", parent, depth ? "/" : "", key);
    note_position(work, place);
    work->at = at + strspn(at, ":" SPACE);
    if (*work->at == '{' && depth < DEEPEST) {
        if (!json_is_object(json_object_get(object, key))) {
            json_object_set_new(object, key, json_object());
        }
        work->at++;
        take_members(work, json_object_get(object, key), place, depth + 1);
    } else {
        at = work->at;
        json_t *value = take_value(work, &at);
        if (value && ends_a_value(at)) {
            json_object_set(object, key, value);
            work->at = at;
        }
        json_decref(value);
    }
    json_decref(name);
    return true;
}

/* Returns the end of the comment that begins here, or else the next letter. */
static const char *skip(const salvage *work)
{
    const char *at = work->at;
    if (strncmp(at, "/*", 2) == 0) {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : work->end;
    }
    return at + (*at == '#' || strncmp(at, "//", 2) == 0 ? strcspn(at, "\n") : 1);
}

/* A brace too many must not end the document, so the outermost object ends only with the text. */
static void take_members(salvage *work, json_t *object, const char *parent, int depth)
{
    while (*work->at) {
        if (*work->at == '}' && depth > 0) {
            work->at++;
            return;
        }
        if (!take_member(work, object, parent, depth)) {
            work->at = skip(work);
        }
    }
}

json_t *sw_save_salvage(sw_save *save, const char *text)
{
    sw_arena_reset(save->arena);
    save->positions = sw_names_create(save->arena);
    json_t *root = json_object();
    size_t length = strlen(text);
    if (length <= LONGEST_SALVAGED) {
        take_members(&(salvage){save, text, text, text + length}, root, "", 0);
    }
    return root;
}
