/* Files and locks on Linux, and in a browser's file system. */
#include "os/os.h"

#if !SW_OS_WINDOWS

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(SW_OS_PATH >= PATH_MAX, "realpath needs that much room");

static sw_os_status status_of(struct stat info)
{
    return (sw_os_status){
        .exists = true,
        .is_folder = S_ISDIR(info.st_mode),
        .is_regular = S_ISREG(info.st_mode),
        .size = (uint64_t)info.st_size,
        .modified =
            (int64_t)((uint64_t)info.st_mtim.tv_sec * 1000000000u + (uint64_t)info.st_mtim.tv_nsec),
        .device = info.st_dev,
        .number = info.st_ino,
    };
}

sw_os_status sw_os_stat(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? status_of(info) : (sw_os_status){0};
}

FILE *sw_os_open(const char *path, sw_os_status *status)
{
    struct stat info;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    *status =
        descriptor >= 0 && fstat(descriptor, &info) == 0 ? status_of(info) : (sw_os_status){0};
    FILE *file = status->is_regular ? fdopen(descriptor, "rb") : NULL;
    if (!file && descriptor >= 0) {
        close(descriptor);
    }
    return file;
}

/* Closes the file. */
static bool write_through(int descriptor, const void *data, size_t size)
{
    FILE *file = fdopen(descriptor, "wb");
    bool ok = file && (size == 0 || fwrite(data, 1, size, file) == size) && fflush(file) == 0 &&
              fdatasync(descriptor) == 0;
    int cause = errno;
    if ((file ? fclose(file) : close(descriptor)) != 0 && ok) {
        return false;
    }
    errno = cause;
    return ok;
}

/* A new name outlasts a power cut only once its folder is on the disk. Not every file system can
 * sync a folder, and the file is in place all the same. */
static void sync_name(const char *path)
{
    char above[SW_OS_PATH];
    snprintf(above, sizeof above, "%.*s.", (int)(sw_os_name(path) - path), path);
    int folder = open(above, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool sw_os_replace(const char *path, const void *data, size_t size)
{
    struct stat old;
    mode_t mode = stat(path, &old) == 0 ? old.st_mode & 0777 : 0666;
    /* A symbolic link stays a link: its target is what changes. */
    char target[SW_OS_PATH];
    path = sw_os_resolve(path, target) ? target : path;
    char temporary[SW_OS_PATH];
    snprintf(temporary, sizeof temporary, "%.*s.swarf-%d.tmp", (int)(sw_os_name(path) - path), path,
             (int)gettid());
    int file = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, mode);
    if (file >= 0 && write_through(file, data, size) && rename(temporary, path) == 0) {
        sync_name(path);
        return true;
    }
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool sw_os_make_folder(const char *path, bool personal)
{
    if (mkdir(path, personal ? 0700 : 0777) != 0) {
        return false;
    }
    sync_name(path);
    return true;
}

bool sw_os_make_temporary(char path[SW_OS_PATH])
{
    const char *base = getenv("TMPDIR");
    snprintf(path, SW_OS_PATH, "%s/swarf-XXXXXX", base && base[0] ? base : "/tmp");
    return mkdtemp(path) != NULL;
}

bool sw_os_resolve(const char *path, char resolved[SW_OS_PATH])
{
    return realpath(path, resolved) != NULL;
}

/* By the XDG rules, which ignore a relative path. */
bool sw_os_user_folder(sw_os_place place, char path[SW_OS_PATH])
{
    static const struct {
        const char *variable, *in_home;
    } places[] = {
        [SW_OS_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [SW_OS_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [SW_OS_CACHE] = {"XDG_CACHE_HOME", ".cache"},
    };
    const char *base = getenv(places[place].variable);
    if (base && base[0] == '/') {
        return snprintf(path, SW_OS_PATH, "%s", base) < SW_OS_PATH;
    }
    const char *home = getenv("HOME");
    return home && home[0] &&
           snprintf(path, SW_OS_PATH, "%s/%s", home, places[place].in_home) < SW_OS_PATH;
}

intptr_t sw_os_lock(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Some network file systems have no locks. Writing is still atomic there. */
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EAGAIN) {
        close(descriptor);
        errno = EAGAIN;
        return SW_OS_NO_LOCK;
    }
    return descriptor;
}

void sw_os_unlock(intptr_t lock)
{
    if (lock != SW_OS_NO_LOCK) {
        close((int)lock);
    }
}

#endif
