#include "asset/content/registry.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "asset/cooked.h"

enum {
    LONGEST_NAME = 255
};

bool sw_folders_check_name(const char *name, sw_error *error)
{
    if (!name || !name[0] || strnlen(name, LONGEST_NAME + 1) > LONGEST_NAME) {
        return sw_error_set(error, "a content name must have 1 to %d bytes", LONGEST_NAME);
    }
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ') {
            return sw_error_set(error, "a content name cannot have control characters");
        }
    }
    if (name[0] == '/' || name[0] == '.' || strstr(name, "/.") || strstr(name, "//") ||
        strchr(name, '\\')) {
        return sw_error_set(error,
                            "%s: is not a content name, which is a relative path with \"/\" "
                            "whose parts do not start with a dot",
                            name);
    }
    return true;
}

static const char *find_mounted(const sw_folders *folders, sw_arena *arena, const char *name,
                                sw_stamp *stamp)
{
    const char *path = sw_names_get(folders->mounts, name);
    if (path) {
        sw_stamp_add(arena, stamp, path);
    }
    return path;
}

static const char *find_in(const sw_folders *folders, int layer, sw_arena *arena, const char *name,
                           sw_stamp *stamp)
{
    return sw_stamp_find(arena, layer < folders->installed ? NULL : stamp, folders->paths[layer],
                         name);
}

/* Pictures are named as PNG files, and may be stored as WebP. A sound or a .po may be cooked. */
static const char *find_file_in(const sw_folders *folders, int layer, sw_arena *arena,
                                const char *name, sw_stamp *stamp)
{
    const char *path = find_in(folders, layer, arena, name, stamp);
    if (!path && sw_cooked_keeps_name(name)) {
        return find_in(folders, layer, arena, sw_cooked_output(arena, name), stamp);
    }
    if (path || !sw_file_ends_with(name, ".png")) {
        return path;
    }
    name = sw_arena_format(arena, "%s.webp", sw_cooked_stem(arena, name));
    return find_in(folders, layer, arena, name, stamp);
}

const char *sw_folders_find_file(const sw_folders *folders, sw_arena *arena, const char *name,
                                 sw_stamp *stamp)
{
    const char *path = find_mounted(folders, arena, name, stamp);
    if (path && !sw_file_stat(path).exists) {
        path = NULL;
    }
    for (int layer = folders->count - 1; layer >= 0 && !path; layer--) {
        path = find_file_in(folders, layer, arena, name, stamp);
    }
    return path;
}

bool sw_folders_has_model_ending(const sw_folders *folders, const char *name)
{
    return sw_cooked_is_model(name) && !sw_names_get(folders->mounts, name);
}

const char *sw_folders_find_model(const sw_folders *folders, sw_arena *arena, const char *name,
                                  sw_stamp *stamp)
{
    const char *path = find_mounted(folders, arena, name, stamp);
    const char *stem = sw_cooked_is_model(name) ? sw_cooked_stem(arena, name) : name;
    sw_texts endings = sw_cooked_source_endings();
    for (int layer = folders->count - 1; layer >= 0 && !path; layer--) {
        for (int i = 0; i <= endings.count && !path; i++) {
            const char *ending = i < endings.count ? endings.items[i] : SW_COOKED_ENDING;
            path =
                find_in(folders, layer, arena, sw_arena_format(arena, "%s%s", stem, ending), stamp);
        }
    }
    return path;
}

typedef struct listing {
    sw_arena *arena;
    const char *folder, *ending;
    sw_texts names;
    int capacity;
} listing;

static void offer(listing *list, const char *name, bool model)
{
    size_t length = strlen(list->folder);
    bool inside = length == 0 || (strncasecmp(name, list->folder, length) == 0 &&
                                  (name[length] == '/' || name[length - 1] == '/'));
    if (inside && sw_file_ends_with(model ? SW_COOKED_ENDING : name, list->ending)) {
        SW_APPEND(list->arena, list->names.items, list->names.count, list->capacity, name);
    }
}

/* Goes down `rest` in every letter case, so that no other folder is read. `passed` is spelt as on
 * the disk, with a slash at its end. */
static void descend(listing *list, const char *root, const char *passed, const char *rest)
{
    sw_arena *arena = list->arena;
    const char *path = sw_arena_format(arena, "%s/%s", root, passed);
    if (rest[0]) {
        size_t length = strcspn(rest, "/");
        const char *part = sw_arena_format(arena, "%.*s", (int)length, rest);
        rest += length + (rest[length] == '/');
        for (const char *name = "";
             part[0] != '.' && (name = sw_cooked_next_spelling(arena, path, part, name));) {
            descend(list, root, sw_arena_format(arena, "%s%s/", passed, name), rest);
        }
        return;
    }
    sw_texts files = sw_file_list(arena, path);
    bool as_stored = strcasecmp(list->ending, ".webp") == 0;
    for (int i = 0; i < files.count; i++) {
        const char *file = sw_arena_format(arena, "%s%s", passed, files.items[i]);
        offer(list, as_stored ? file : sw_cooked_name(arena, file), sw_cooked_is_model(file));
    }
}

/* Names that differ only in case end up side by side, the lower-case one first. */
static int compare_names(const void *a, const void *b)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    int order = strcasecmp(left, right);
    return order != 0 ? order : strcmp(right, left);
}

sw_texts sw_folders_list(const sw_folders *folders, sw_arena *arena, const char *folder,
                         const char *ending)
{
    sw_arena *scratch = sw_arena_create(NULL);
    listing list = {.arena = scratch, .folder = folder, .ending = ending};
    for (int i = 0; i < folders->count; i++) {
        descend(&list, folders->paths[i], "", folder);
    }
    for (int i = 0; i < sw_names_count(folders->mounts); i++) {
        const char *path = sw_names_value(folders->mounts, i);
        if (sw_file_stat(path).exists) {
            offer(&list, sw_names_name(folders->mounts, i), sw_cooked_is_model(path));
        }
    }
    if (list.names.count > 0) {
        qsort(list.names.items, (size_t)list.names.count, sizeof(char *), compare_names);
    }
    sw_texts names = {SW_ARRAY(arena, const char *, list.names.count), 0};
    for (int i = 0; i < list.names.count; i++) {
        if (i == 0 || strcasecmp(list.names.items[i], list.names.items[i - 1]) != 0) {
            names.items[names.count++] = sw_arena_text(arena, list.names.items[i]);
        }
    }
    sw_arena_destroy(scratch);
    return names;
}

void sw_folders_explain(const sw_folders *folders, const char *name, const char *ending,
                        sw_error *error)
{
    if (!error) {
        return;
    }
    sw_arena *scratch = sw_arena_create(NULL);
    sw_texts names = sw_folders_list(folders, scratch, "", ending);
    const char *nearest = sw_names_nearest(name, SW_ITEMS(names));
    if (nearest) {
        sw_error_set(error, "%s: is not in the content; the nearest name is \"%s\"", name, nearest);
    } else if (folders->count > 0) {
        sw_error_set(error, "%s: is not in the content at %s", name,
                     folders->paths[folders->count - 1]);
    } else {
        sw_error_set(error, "%s: no content was found in a share/%s in or above %s", name,
                     folders->game, sw_file_program_folder(scratch));
    }
    sw_arena_destroy(scratch);
}
