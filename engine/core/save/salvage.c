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

/* An object that is being filled. */
typedef struct level {
    json_t *object;
    const char *place;
    int depth;
    int column; /* of its key */
} level;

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

static int column_here(const salvage *work)
{
    int column = 1;
    for (const char *at = work->at; at > work->text && at[-1] != '\n'; at--) {
        column += (at[-1] & 0xc0) != 0x80;
    }
    return column;
}

static void note_position(const salvage *work, const char *place)
{
    int line = 1;
    for (const char *at = work->text; at < work->at; at++) {
        line += *at == '\n';
    }
    sw_save *save = work->save;
    sw_names_set(save->positions, place,
                 sw_arena_format(save->arena, "%s:%d:%d", save->path, line, column_here(work)));
}

static void take_members(salvage *work, level parent);

/* Takes the member whose key begins here. Returns false if there is none. */
static bool take_member(salvage *work, level parent)
{
    const char *at = work->at;
    json_t *name = *at == '"' ? take_value(work, &at) : NULL;
    if (!name || (*at != ':' && *at != '{')) {
        json_decref(name);
        return false;
    }
    const char *key = json_string_value(name);
    level inner = {
        json_object_get(parent.object, key),
        sw_arena_format(work->save->arena, "%s%s%s", parent.place, parent.depth ? "/" : "", key),
        parent.depth + 1, column_here(work)};
    note_position(work, inner.place);
    work->at = at + strspn(at, ":" SPACE);
    if (*work->at == '{' && parent.depth < DEEPEST) {
        if (!json_is_object(inner.object)) {
            json_object_set_new(parent.object, key, json_object());
            inner.object = json_object_get(parent.object, key);
        }
        work->at++;
        take_members(work, inner);
    } else {
        at = work->at;
        json_t *value = take_value(work, &at);
        if (value && ends_a_value(at)) {
            json_object_set(parent.object, key, value);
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

/* An object that begins right under the key of another shows that a closing brace is missing. */
static bool begins_sibling(const salvage *work, level parent)
{
    return *work->at == '"' && work->at[strcspn(work->at, "{\n")] == '{' &&
           column_here(work) == parent.column;
}

/* A brace too many must not end the document, so the outermost object ends only with the text. */
static void take_members(salvage *work, level parent)
{
    while (*work->at && !begins_sibling(work, parent)) {
        if (*work->at == '}' && parent.depth > 0) {
            work->at++;
            return;
        }
        if (!take_member(work, parent)) {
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
        take_members(&(salvage){save, text, text, text + length}, (level){root, ""});
    }
    return root;
}
