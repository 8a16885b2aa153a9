#include "asset/stamp.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "asset/cooked.h"
#include "core/text.h"

enum {
    STAMP_LIMIT = 64 << 20,
    NUMBERS_SIZE = 48,
    MISSING_SIZE = -1,
    LINE_END = 0x1e /* stands for one in a path */
};

/* `found` is the file that `path` leads to, or NULL. */
static void add_once(sw_arena *arena, sw_stamp *stamp, char *path, const char *found)
{
    stamp->added = stamp->added ? stamp->added : sw_names_create(arena);
    if (!sw_names_get(stamp->added, path)) {
        sw_names_set(stamp->added, path, path);
        SW_APPEND(arena, stamp->sources, stamp->count, stamp->capacity,
                  (sw_stamp_source){path, found ? sw_file_stat(found) : (sw_file_info){0}});
    }
}

void sw_stamp_add(sw_arena *arena, sw_stamp *stamp, const char *path)
{
    if (stamp) {
        add_once(arena, stamp, sw_cooked_absolute(arena, path), path);
    }
}

char *sw_stamp_find(sw_arena *arena, sw_stamp *stamp, const char *folder, const char *relative)
{
    char *found = sw_cooked_find(arena, folder, relative);
    if (stamp) {
        add_once(arena, stamp, sw_arena_format(arena, "%s//%s", folder, relative), found);
    }
    return found;
}

void sw_stamp_join(sw_arena *arena, sw_stamp *stamp, const sw_stamp *other)
{
    for (int i = 0; i < other->count; i++) {
        SW_APPEND(arena, stamp->sources, stamp->count, stamp->capacity, other->sources[i]);
    }
}

const char *sw_stamp_resolve(sw_arena *arena, sw_stamp_source source)
{
    const char *mark = strstr(source.path, "//");
    if (!mark) {
        return source.path;
    }
    const char *folder = sw_arena_format(arena, "%.*s", (int)(mark - source.path), source.path);
    return sw_cooked_find(arena, folder, mark + strlen("//"));
}

bool sw_stamp_holds(sw_arena *scratch, const sw_stamp *stamp)
{
    for (int i = 0; i < stamp->count; i++) {
        sw_file_info then = stamp->sources[i].info;
        const char *path = sw_stamp_resolve(scratch, stamp->sources[i]);
        sw_file_info now = path ? sw_file_stat(path) : (sw_file_info){0};
        if (now.exists != then.exists || now.size != then.size || now.modified != then.modified) {
            return false;
        }
    }
    return true;
}

/* The text is "VERSION HASH", then "SIZE TIME PATH" for each source, a line each. */
sw_stamp sw_stamp_parse(sw_arena *arena, const char *text)
{
    char *rest = sw_arena_text(arena, text);
    char *at = sw_cut_line(&rest);
    sw_stamp stamp = {.version = (int)strtol(at, &at, 10)};
    stamp.made = strtoull(at, NULL, 16);
    while (rest && *rest) {
        at = sw_cut_line(&rest);
        long long size = strtoll(at, &at, 10);
        sw_file_info info = {.exists = size >= 0, .size = size >= 0 ? (uint64_t)size : 0};
        info.modified = strtoll(at, &at, 10);
        if (*at != ' ') {
            return (sw_stamp){0};
        }
        for (char *end = strchr(at, LINE_END); end; end = strchr(end, LINE_END)) {
            *end = '\n';
        }
        SW_APPEND(arena, stamp.sources, stamp.count, stamp.capacity,
                  (sw_stamp_source){at + 1, info});
    }
    return stamp;
}

char *sw_stamp_format(sw_arena *arena, const sw_stamp *stamp)
{
    size_t size = NUMBERS_SIZE;
    for (int i = 0; i < stamp->count; i++) {
        size += strlen(stamp->sources[i].path) + NUMBERS_SIZE;
    }
    char *text = SW_ARRAY(arena, char, size);
    size_t used = (size_t)snprintf(text, size, "%d %" PRIx64 "\n", stamp->version, stamp->made);
    for (int i = 0; i < stamp->count; i++) {
        sw_file_info info = stamp->sources[i].info;
        used += (size_t)snprintf(text + used, size - used, "%lld %lld ",
                                 info.exists ? (long long)info.size : MISSING_SIZE,
                                 (long long)info.modified);
        for (const char *at = stamp->sources[i].path; *at; at++) {
            text[used++] = *at == '\n' ? LINE_END : *at;
        }
        text[used++] = '\n';
    }
    return text;
}

char *sw_stamp_path(sw_arena *arena, const char *folder, const char *name)
{
    return sw_arena_format(arena, "%s/.stamps/%s", folder, name);
}

sw_stamp sw_stamp_read(sw_arena *arena, const char *folder, const char *name)
{
    sw_bytes bytes = {0};
    if (!sw_file_read(arena, sw_stamp_path(arena, folder, name), STAMP_LIMIT, &bytes, NULL)) {
        return (sw_stamp){0};
    }
    return sw_stamp_parse(arena, (const char *)bytes.data);
}

bool sw_stamp_is_fresh(sw_arena *arena, const char *folder, const char *name, const char *source)
{
    sw_stamp stamp = sw_stamp_read(arena, folder, name);
    return stamp.count > 0 && stamp.version == SW_COOKED_VERSION &&
           strcmp(stamp.sources[0].path, sw_cooked_absolute(arena, source)) == 0 &&
           sw_stamp_holds(arena, &stamp) &&
           sw_file_stat(sw_arena_format(arena, "%s/%s", folder, name)).exists;
}
