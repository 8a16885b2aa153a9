#include <swarf/file.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* Bounds a listing that symbolic links have made endless. */
enum {
    DEEPEST_FOLDER = 12
};

static bool read_all(int file, uint8_t *data, size_t *size)
{
    size_t done = 0;
    while (done < *size) {
        ssize_t got = read(file, data + done, *size - done);
        if (got == 0) {
            break;
        }
        if (got < 0 && errno != EINTR) {
            return false;
        }
        done += got > 0 ? (size_t)got : 0;
    }
    *size = done;
    return true;
}

static bool read_open(sw_arena *arena, int file, size_t limit, sw_bytes *out, sw_error *error)
{
    struct stat info;
    if (fstat(file, &info) != 0) {
        return sw_error_set(error, "%s", strerror(errno));
    }
    if (!S_ISREG(info.st_mode)) {
        return sw_error_set(error, "%s",
                            S_ISDIR(info.st_mode) ? "is a folder, not a file"
                                                  : "is not a regular file");
    }
    if ((uint64_t)info.st_size > limit) {
        return sw_error_set(error, "has %lld bytes; the limit is %zu", (long long)info.st_size,
                            limit);
    }
    out->size = (size_t)info.st_size;
    out->data = SW_ARRAY(arena, uint8_t, out->size + 1);
    return read_all(file, out->data, &out->size) || sw_error_set(error, "%s", strerror(errno));
}

bool sw_file_read(sw_arena *arena, const char *path, size_t limit, sw_bytes *out, sw_error *error)
{
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return sw_error_set(error, "%s: %s", path, strerror(errno));
    }
    bool ok = read_open(arena, file, limit, out, error);
    close(file);
    return ok || sw_error_prefix(error, "%s", path);
}

static bool write_all(int file, const uint8_t *data, size_t size)
{
    while (size > 0) {
        ssize_t put = write(file, data, size);
        if (put < 0 && errno != EINTR) {
            return false;
        }
        if (put > 0) {
            data += put;
            size -= (size_t)put;
        }
    }
    return true;
}

static bool write_and_close(int file, const void *data, size_t size, bool flush)
{
    bool ok = file >= 0 && write_all(file, data, size) && (!flush || fdatasync(file) == 0);
    int cause = errno;
    if (file >= 0 && close(file) != 0 && ok) {
        return false;
    }
    errno = cause;
    return ok;
}

/* A new name outlasts a power cut only once its folder is on the disk. Not every file system can
 * sync a folder, and the file is in place all the same. */
static void sync_folder(const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool replace_file(sw_arena *arena, const char *path, const void *data, size_t size)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        /* A device or a pipe, such as /dev/stdout, is written to and never replaced. */
        return write_and_close(open(path, O_WRONLY | O_CLOEXEC), data, size, false);
    }
    /* A symbolic link stays a link: its target is what changes. */
    char target[PATH_MAX];
    if (exists && realpath(path, target)) {
        path = target;
    }
    const char *folder = sw_file_folder(arena, path);
    const char *temporary = sw_arena_format(arena, "%s/.swarf-%d.tmp", folder, (int)gettid());
    int file = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW,
                    exists ? old.st_mode & 0777 : 0666);
    if (write_and_close(file, data, size, true) && rename(temporary, path) == 0) {
        sync_folder(folder);
        return true;
    }
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool sw_file_write(const char *path, const void *data, size_t size, sw_error *error)
{
    sw_arena *arena = sw_arena_create(NULL);
    bool ok = sw_file_make_folder(sw_file_folder(arena, path), error);
    if (!ok) {
        sw_error_prefix(error, "cannot write %s", path);
    } else if (!replace_file(arena, path, data, size)) {
        ok = sw_error_set(error, "cannot write %s: %s", path, strerror(errno));
    }
    sw_arena_destroy(arena);
    return ok;
}

sw_file_info sw_file_stat(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return (sw_file_info){0};
    }
    return (sw_file_info){
        .exists = true,
        .is_folder = S_ISDIR(info.st_mode),
        .is_regular = S_ISREG(info.st_mode),
        .size = (uint64_t)info.st_size,
        .modified =
            (int64_t)((uint64_t)info.st_mtim.tv_sec * 1000000000u + (uint64_t)info.st_mtim.tv_nsec),
    };
}

bool sw_file_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* By the XDG rules, a user's folders are made for that user alone. */
static mode_t folder_mode(sw_arena *arena, const char *path)
{
    for (sw_user_folder kind = SW_USER_CONFIG; kind <= SW_USER_CACHE; kind++) {
        const char *base = sw_file_user_folder(arena, kind, "");
        if (base && strncmp(path, base, strlen(base)) == 0) {
            return 0700;
        }
    }
    return 0777;
}

static bool make_one_folder(const char *part, const char *whole, sw_error *error)
{
    sw_arena *arena = sw_arena_create(NULL);
    bool made = mkdir(part, folder_mode(arena, whole)) == 0;
    int cause = errno == EEXIST ? ENOTDIR : errno;
    if (made) {
        sync_folder(sw_file_folder(arena, part));
    }
    sw_arena_destroy(arena);
    /* Another process may have just made it. */
    return made || sw_file_stat(part).is_folder ||
           sw_error_set(error, "cannot make the folder %s: %s", part, strerror(cause));
}

bool sw_file_make_folder(const char *path, sw_error *error)
{
    char part[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof part) {
        return sw_error_set(error, "%.60s...: the path is too long", path);
    }
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/') {
            continue;
        }
        memcpy(part, path, end);
        part[end] = '\0';
        if (!sw_file_stat(part).is_folder && !make_one_folder(part, path, error)) {
            return false;
        }
    }
    return true;
}

typedef struct listing {
    sw_arena *arena;
    const char *root;
    sw_texts names;
    int capacity;
} listing;

static void list_below(listing *list, const char *prefix, int depth)
{
    DIR *folder = opendir(sw_arena_format(list->arena, "%s/%s", list->root, prefix));
    if (!folder) {
        return;
    }
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (entry->d_name[0] == '.') {
            continue;
        }
        const char *name = sw_arena_format(list->arena, "%s%s", prefix, entry->d_name);
        struct stat info;
        if (fstatat(dirfd(folder), entry->d_name, &info, 0) != 0) {
            continue;
        }
        if (S_ISDIR(info.st_mode) && depth < DEEPEST_FOLDER) {
            list_below(list, sw_arena_format(list->arena, "%s/", name), depth + 1);
        } else if (S_ISREG(info.st_mode)) {
            sw_texts *names = &list->names;
            names->items = sw_arena_grow(list->arena, names->items, names->count, &list->capacity,
                                         sizeof name);
            names->items[names->count++] = name;
        }
    }
    closedir(folder);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

sw_texts sw_file_list(sw_arena *arena, const char *folder)
{
    listing list = {.arena = arena, .root = folder};
    list_below(&list, "", 0);
    if (list.names.count > 0) {
        qsort(list.names.items, (size_t)list.names.count, sizeof(char *), compare_names);
    }
    return list.names;
}

char *sw_file_folder(sw_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return sw_arena_text(arena, ".");
    }
    return sw_arena_format(arena, "%.*s", slash == path ? 1 : (int)(slash - path), path);
}

const char *sw_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool sw_file_ends_with(const char *path, const char *ending)
{
    size_t length = strlen(path);
    size_t ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}

char *sw_file_program_folder(sw_arena *arena)
{
    char path[PATH_MAX];
    return sw_file_folder(arena, realpath("/proc/self/exe", path) ? path : "");
}

char *sw_file_user_folder(sw_arena *arena, sw_user_folder kind, const char *program)
{
    static const struct {
        const char *variable, *in_home;
    } kinds[] = {
        [SW_USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [SW_USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [SW_USER_CACHE] = {"XDG_CACHE_HOME", ".cache"},
    };
    const char *base = getenv(kinds[kind].variable);
    if (base && base[0] == '/') {
        return sw_arena_format(arena, "%s/%s", base, program);
    }
    const char *home = getenv("HOME");
    return home && home[0] ? sw_arena_format(arena, "%s/%s/%s", home, kinds[kind].in_home, program)
                           : NULL;
}
