#include <swarf/file.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/output.h"
#include "os/os.h"

/* Bounds a listing that symbolic links have made endless. */
enum {
    DEEPEST_FOLDER = 12
};

bool sw_file_read(sw_arena *arena, const char *path, size_t limit, sw_bytes *out, sw_error *error)
{
    sw_os_status status;
    FILE *file = sw_os_open(path, &status);
    if (!file) {
        return sw_error_set(error, "%s: %s", path,
                            status.is_folder                      ? "is a folder, not a file"
                            : status.exists && !status.is_regular ? "is not a regular file"
                                                                  : strerror(errno));
    }
    if (status.size > limit) {
        fclose(file);
        return sw_error_set(error, "%s: has %llu bytes; the limit is %zu", path,
                            (unsigned long long)status.size, limit);
    }
    out->data = SW_ARRAY(arena, uint8_t, status.size + 1);
    out->size = fread(out->data, 1, (size_t)status.size, file);
    bool ok = !ferror(file) || sw_error_set(error, "%s: %s", path, strerror(errno));
    fclose(file);
    return ok;
}

/* A device or a pipe, such as /dev/stdout, is written to and never replaced. */
static bool write_or_replace(const char *path, const void *data, size_t size)
{
    sw_os_status old = sw_os_stat(path);
    if (!old.exists || old.is_regular) {
        return sw_os_replace(path, data, size);
    }
    FILE *file = sw_os_create(path);
    bool written = file && fwrite(data, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

bool sw_file_write(const char *path, const void *data, size_t size, sw_error *error)
{
    sw_arena *arena = sw_arena_create(NULL);
    bool ok = sw_file_make_folder(sw_file_folder(arena, path), error);
    if (!ok) {
        sw_error_prefix(error, "cannot write %s", path);
    } else if (!write_or_replace(path, data, size)) {
        ok = sw_error_set(error, "cannot write %s: %s", path, strerror(errno));
    }
    sw_arena_destroy(arena);
    return ok;
}

sw_file_info sw_file_stat(const char *path)
{
    sw_os_status status = sw_os_stat(path);
    return (sw_file_info){.exists = status.exists,
                          .is_folder = status.is_folder,
                          .is_regular = status.is_regular,
                          .size = status.size,
                          .modified = status.modified};
}

/* By the XDG rules, a user's folders are made for that user alone. */
static bool is_personal(sw_arena *arena, const char *path)
{
    for (sw_user_folder kind = SW_USER_CONFIG; kind <= SW_USER_CACHE; kind++) {
        const char *base = sw_file_user_folder(arena, kind, "");
        if (base && strncmp(path, base, strlen(base)) == 0) {
            return true;
        }
    }
    return false;
}

static bool make_folders(sw_arena *arena, const char *path, bool personal, sw_error *error)
{
    if (!path[0] || sw_file_stat(path).is_folder) {
        return true;
    }
    const char *above = sw_file_folder(arena, path);
    if (strlen(above) < strlen(path) && !make_folders(arena, above, personal, error)) {
        return false;
    }
    bool made = sw_os_make_folder(path, personal);
    int cause = errno == EEXIST ? ENOTDIR : errno;
    /* Another process may have just made it. */
    return made || sw_file_stat(path).is_folder ||
           sw_error_set(error, "cannot make the folder %s: %s", path, strerror(cause));
}

bool sw_file_make_folder(const char *path, sw_error *error)
{
    if (strlen(path) >= SW_OS_PATH) {
        return sw_error_set(error, "%.60s...: the path is too long", path);
    }
    sw_arena *arena = sw_arena_create(NULL);
    bool made = make_folders(arena, path, is_personal(arena, path), error);
    sw_arena_destroy(arena);
    return made;
}

typedef struct listing {
    sw_arena *arena;
    const char *root;
    sw_texts names;
    int capacity;
    const char *prefix; /* of the folder that is being listed, below the root */
    int depth;
} listing;

static void list_entry(void *context, const char *entry)
{
    listing *list = context;
    if (entry[0] == '.') {
        return;
    }
    const char *prefix = list->prefix;
    const char *path = sw_arena_format(list->arena, "%s/%s%s", list->root, prefix, entry);
    const char *name = path + strlen(list->root) + 1;
    sw_os_status status = sw_os_stat(path);
    if (status.is_folder && list->depth < DEEPEST_FOLDER) {
        list->prefix = sw_arena_format(list->arena, "%s/", name);
        list->depth++;
        sw_os_list(path, list_entry, list);
        list->depth--;
        list->prefix = prefix;
    } else if (status.is_regular) {
        SW_APPEND(list->arena, list->names.items, list->names.count, list->capacity, name);
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

sw_texts sw_file_list(sw_arena *arena, const char *folder)
{
    listing list = {.arena = arena, .root = folder, .prefix = ""};
    sw_os_list(folder, list_entry, &list);
    if (list.names.count > 0) {
        qsort(list.names.items, (size_t)list.names.count, sizeof(char *), compare_names);
    }
    return list.names;
}

char *sw_file_folder(sw_arena *arena, const char *path)
{
    int length = (int)(sw_os_name(path) - path);
    return length == 0 ? sw_arena_text(arena, ".")
                       : sw_arena_format(arena, "%.*s", length == 1 ? 1 : length - 1, path);
}

const char *sw_file_name(const char *path)
{
    return sw_os_name(path);
}

bool sw_file_ends_with(const char *path, const char *ending)
{
    size_t length = strlen(path);
    size_t ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}

char *sw_file_program_folder(sw_arena *arena)
{
    char path[SW_OS_PATH];
    return sw_file_folder(arena, sw_os_program(path) ? path : "");
}

char *sw_file_user_folder(sw_arena *arena, sw_user_folder kind, const char *program)
{
    char base[SW_OS_PATH];
    return sw_os_user_folder((sw_os_place)kind, base)
               ? sw_arena_format(arena, "%s/%s", base, program)
               : NULL;
}
