/* What MinGW and Emscripten have as POSIX does. */
#include "os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

enum {
    NANOSECONDS = 1000000000
};

const char *sw_os_name(const char *path)
{
    for (const char *slash; (slash = strpbrk(path, SW_OS_WINDOWS ? "/\\" : "/"));) {
        path = slash + 1;
    }
    return path;
}

FILE *sw_os_create(const char *path)
{
    return fopen(path, SW_OS_WINDOWS ? "wbN" : "wbe");
}

void sw_os_list(const char *folder, void (*visit)(void *context, const char *name), void *context)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(context, entry->d_name);
        }
    }
    closedir(listing);
}

static void remove_inside(void *folder, const char *name)
{
    char path[SW_OS_PATH];
    if (snprintf(path, sizeof path, "%s/%s", (const char *)folder, name) < (int)sizeof path) {
        sw_os_remove(path);
    }
}

/* Only a true folder is "not empty", so no link is followed. */
void sw_os_remove(const char *path)
{
    if (unlink(path) != 0 && rmdir(path) != 0 && errno == ENOTEMPTY) {
        sw_os_list(path, remove_inside, (void *)path);
        rmdir(path);
    }
}

bool sw_os_is_writable(const char *folder)
{
    return access(folder, W_OK) == 0;
}

void sw_os_touch(const char *path)
{
    utime(path, NULL);
}

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * NANOSECONDS + now.tv_nsec;
}

double sw_os_seconds(void)
{
    return (double)read_clock(CLOCK_MONOTONIC) / NANOSECONDS;
}

int64_t sw_os_now(void)
{
    return read_clock(CLOCK_REALTIME);
}

void sw_os_sleep(double seconds)
{
    int64_t whole = (int64_t)(seconds * NANOSECONDS);
    nanosleep(&(struct timespec){(time_t)(whole / NANOSECONDS), (long)(whole % NANOSECONDS)}, NULL);
}

#if !SW_OS_WEB
int sw_os_loop(bool (*frame)(void *context), int (*end)(void *context), void *context)
{
    while (frame(context)) {
    }
    return end(context);
}

bool sw_os_has_pack(const char *mode)
{
    (void)mode;
    return true;
}
#endif

#if !SW_OS_LINUX
bool sw_os_run(const char *const *arguments, sw_os_result *out)
{
    (void)arguments;
    *out = (sw_os_result){0};
    errno = ENOSYS;
    return false;
}

void sw_os_become(const char *path, char *const *arguments)
{
    (void)path;
    (void)arguments;
    errno = ENOSYS;
}
#endif

int sw_os_mute_errors(void)
{
    fflush(stderr);
    int saved = dup(STDERR_FILENO);
    int sink = saved >= 0 ? open(SW_OS_WINDOWS ? "NUL" : "/dev/null", O_WRONLY) : -1;
    if (sink >= 0) {
        dup2(sink, STDERR_FILENO);
        close(sink);
    }
    return saved;
}

void sw_os_unmute_errors(int saved)
{
    if (saved >= 0) {
        fflush(stderr);
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
}
