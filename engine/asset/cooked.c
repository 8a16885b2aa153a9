#include "asset/cooked.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <swarf/names.h>

enum {
    STAMP_LIMIT = 4 << 20,
    STAMP_NUMBERS_SIZE = 48,
    MISSING_SIZE = -1
};

sw_texts sw_cooked_source_endings(void)
{
    static const char *const endings[] = {".glb", ".gltf", ".fbx", ".obj"};
    return (sw_texts){(const char **)endings, SW_COUNT(endings)};
}

bool sw_cooked_is_source(const char *path)
{
    sw_texts endings = sw_cooked_source_endings();
    for (int i = 0; i < endings.count; i++) {
        if (sw_file_ends_with(path, endings.items[i])) {
            return true;
        }
    }
    return false;
}

bool sw_cooked_is_model(const char *path)
{
    return sw_cooked_is_source(path) || sw_file_ends_with(path, SW_COOKED_ENDING);
}

char *sw_cooked_stem(sw_arena *arena, const char *path)
{
    char *stem = sw_arena_text(arena, path);
    const char *dot = strrchr(sw_file_name(path), '.');
    if (dot) {
        stem[dot - path] = '\0';
    }
    return stem;
}

/* Of several matches the first in byte order wins, whatever order the folder lists them in. */
static char *find_part(sw_arena *arena, const char *folder, const char *part)
{
    char *exact = sw_arena_format(arena, "%s/%s", folder, part);
    if (sw_file_stat(exact).exists) {
        return exact;
    }
    DIR *listing = opendir(folder);
    if (!listing) {
        return NULL;
    }
    const char *best = NULL;
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcasecmp(entry->d_name, part) == 0 && (!best || strcmp(entry->d_name, best) < 0)) {
            best = sw_arena_text(arena, entry->d_name);
        }
    }
    closedir(listing);
    return best ? sw_arena_format(arena, "%s/%s", folder, best) : NULL;
}

char *sw_cooked_find(sw_arena *arena, const char *folder, const char *relative)
{
    char *path = sw_arena_format(arena, "%s/%s", folder, relative);
    if (!sw_file_stat(path).exists) {
        char *rest = sw_arena_text(arena, relative);
        path = sw_arena_text(arena, folder);
        while (path && rest) {
            path = find_part(arena, path, strsep(&rest, "/"));
        }
    }
    return path && !sw_file_stat(path).is_folder ? path : NULL;
}

char *sw_cooked_absolute(sw_arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    if (sw_file_stat(path).is_folder && realpath(path, resolved)) {
        return sw_arena_text(arena, resolved);
    }
    if (!realpath(sw_file_folder(arena, path), resolved)) {
        return sw_arena_text(arena, path);
    }
    return sw_arena_format(arena, "%s/%s", resolved[1] ? resolved : "", sw_file_name(path));
}

static void push_source(sw_arena *arena, sw_stamp *stamp, sw_stamp_source source)
{
    stamp->sources =
        sw_arena_grow(arena, stamp->sources, stamp->count, &stamp->capacity, sizeof source);
    stamp->sources[stamp->count++] = source;
}

void sw_stamp_add(sw_arena *arena, sw_stamp *stamp, const char *path)
{
    path = sw_cooked_absolute(arena, path);
    stamp->version = SW_COOKED_VERSION;
    if (sw_names_find(path, stamp->sources, stamp->count, sizeof(sw_stamp_source)) < 0) {
        push_source(arena, stamp, (sw_stamp_source){path, sw_file_stat(path)});
    }
}

bool sw_stamp_holds(const sw_stamp *stamp)
{
    for (int i = 0; i < stamp->count; i++) {
        sw_file_info then = stamp->sources[i].info;
        sw_file_info now = sw_file_stat(stamp->sources[i].path);
        if (now.exists != then.exists || now.size != then.size || now.modified != then.modified) {
            return false;
        }
    }
    return true;
}

char *sw_stamp_folder(sw_arena *arena, const char *folder)
{
    return sw_arena_format(arena, "%s/.stamps", folder);
}

/* The text is the version, then "SIZE TIME PATH" for each source, a line each. */
sw_stamp sw_stamp_parse(sw_arena *arena, const char *text)
{
    char *rest = sw_arena_text(arena, text);
    sw_stamp stamp = {.version = (int)strtol(strsep(&rest, "\n"), NULL, 10)};
    while (rest && *rest) {
        char *at = strsep(&rest, "\n");
        long long size = strtoll(at, &at, 10);
        sw_file_info info = {.exists = size >= 0, .size = size >= 0 ? (uint64_t)size : 0};
        info.modified = strtoll(at, &at, 10);
        if (*at != ' ') {
            return (sw_stamp){0};
        }
        push_source(arena, &stamp, (sw_stamp_source){at + 1, info});
    }
    return stamp;
}

char *sw_stamp_format(sw_arena *arena, const sw_stamp *stamp)
{
    size_t size = STAMP_NUMBERS_SIZE;
    for (int i = 0; i < stamp->count; i++) {
        size += strlen(stamp->sources[i].path) + STAMP_NUMBERS_SIZE;
    }
    char *text = SW_ARRAY(arena, char, size);
    size_t used = (size_t)snprintf(text, size, "%d\n", stamp->version);
    for (int i = 0; i < stamp->count; i++) {
        sw_file_info info = stamp->sources[i].info;
        used += (size_t)snprintf(text + used, size - used, "%lld %lld %s\n",
                                 info.exists ? (long long)info.size : MISSING_SIZE,
                                 (long long)info.modified, stamp->sources[i].path);
    }
    return text;
}

sw_stamp sw_stamp_read(sw_arena *arena, const char *folder, const char *name)
{
    const char *path = sw_arena_format(arena, "%s/%s", sw_stamp_folder(arena, folder), name);
    sw_bytes bytes = {0};
    if (!sw_file_read(arena, path, STAMP_LIMIT, &bytes, NULL)) {
        return (sw_stamp){0};
    }
    return sw_stamp_parse(arena, (const char *)bytes.data);
}

bool sw_stamp_is_fresh(sw_arena *arena, const char *folder, const char *name, const char *source)
{
    sw_stamp stamp = sw_stamp_read(arena, folder, name);
    return stamp.count > 0 && stamp.version == SW_COOKED_VERSION &&
           strcmp(stamp.sources[0].path, sw_cooked_absolute(arena, source)) == 0 &&
           sw_stamp_holds(&stamp) &&
           sw_file_stat(sw_arena_format(arena, "%s/%s", folder, name)).exists;
}
