/* Files and locks on Windows. */
#include "os/os.h"

#if SW_OS_WINDOWS

#include "os/windows/errors.h"

#include <stdlib.h>
#include <string.h>

#define TICKS_BEFORE_1970 116444736000000000 /* of 100 ns, since 1601 */
#define MOVE_PAUSE 0.01

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    MOVE_TRIES = 50
};

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

/* Opens a file or a folder only to ask about it. */
static HANDLE look_at(const char *path)
{
    return CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

sw_os_status sw_os_stat(const char *path)
{
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE) {
        return (sw_os_status){sw_os_failed()};
    }
    BY_HANDLE_FILE_INFORMATION info = {0};
    bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info);
    CloseHandle(file);
    bool folder = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    FILETIME time = info.ftLastWriteTime;
    return (sw_os_status){
        .exists = true,
        .is_folder = folder,
        .is_regular = on_disk && !folder,
        .size = join_halves(info.nFileSizeHigh, info.nFileSizeLow),
        .modified =
            (int64_t)((join_halves(time.dwHighDateTime, time.dwLowDateTime) - TICKS_BEFORE_1970) *
                      100),
        .device = info.dwVolumeSerialNumber,
        .number = join_halves(info.nFileIndexHigh, info.nFileIndexLow),
    };
}

/* While it is open, no other file can take its name. */
FILE *sw_os_open(const char *path, sw_os_status *status)
{
    FILE *file = fopen(path, "rbN");
    *status = sw_os_stat(path);
    if (file && !status->is_regular) {
        fclose(file);
        return NULL;
    }
    return file;
}

static bool write_through(const char *path, const void *data, size_t size)
{
    HANDLE file = CreateFileA(path, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return sw_os_failed();
    }
    DWORD written = 0;
    bool ok = (WriteFile(file, data, (DWORD)size, &written, NULL) && written == size &&
               FlushFileBuffers(file)) ||
              sw_os_failed();
    CloseHandle(file);
    return ok;
}

/* A file that is open cannot be replaced, and a virus scanner opens each new one for a moment. */
static bool move_over(const char *from, const char *to)
{
    for (int tries = 1; !MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         tries++) {
        sw_os_failed();
        if ((errno != EACCES && errno != EAGAIN) || tries == MOVE_TRIES) {
            return false;
        }
        sw_os_sleep(MOVE_PAUSE);
    }
    return true;
}

bool sw_os_replace(const char *path, const void *data, size_t size)
{
    /* A symbolic link stays a link: its target is what changes. */
    char target[SW_OS_PATH];
    path = sw_os_resolve(path, target) ? target : path;
    char temporary[SW_OS_PATH];
    snprintf(temporary, sizeof temporary, "%.*s.swarf-%lu.tmp", (int)(sw_os_name(path) - path),
             path, GetCurrentThreadId());
    if (write_through(temporary, data, size) && move_over(temporary, path)) {
        return true;
    }
    DeleteFileA(temporary);
    return false;
}

/* What is under AppData is this user's alone already. */
bool sw_os_make_folder(const char *path, bool personal)
{
    (void)personal;
    return CreateDirectoryA(path, NULL) || sw_os_failed();
}

bool sw_os_make_temporary(char path[SW_OS_PATH])
{
    DWORD length = GetTempPathA(MAX_PATH, path);
    snprintf(path + length, SW_OS_PATH - MAX_PATH, "swarf-%lld", (long long)sw_os_now());
    return length > 0 && sw_os_make_folder(path, true);
}

static bool use_slashes(char *path)
{
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    return true;
}

bool sw_os_resolve(const char *path, char resolved[SW_OS_PATH])
{
    static const char drive[] = "\\\\?\\";
    static const char network[] = "\\\\?\\UNC\\";
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE) {
        return sw_os_failed();
    }
    char full[SW_OS_PATH];
    DWORD length = GetFinalPathNameByHandleA(file, full, sizeof full, 0);
    bool ok = (length > 0 && length < sizeof full) || sw_os_failed();
    CloseHandle(file);
    bool remote = ok && strncmp(full, network, strlen(network)) == 0;
    return ok &&
           snprintf(resolved, SW_OS_PATH, "%s%s", remote ? "//" : "",
                    full + strlen(remote ? network : drive)) > 0 &&
           use_slashes(resolved);
}

bool sw_os_program(char path[SW_OS_PATH])
{
    return GetModuleFileNameA(NULL, path, SW_OS_PATH) ? use_slashes(path) : sw_os_failed();
}

bool sw_os_user_folder(sw_os_place place, char path[SW_OS_PATH])
{
    /* Asked for UTF-8, Wine gives only as many bytes as the value has letters. */
    const wchar_t *value = _wgetenv(place == SW_OS_CACHE ? L"LOCALAPPDATA" : L"APPDATA");
    return value && value[0] &&
           WideCharToMultiByte(CP_UTF8, 0, value, -1, path, SW_OS_PATH, NULL, NULL) > 0 &&
           use_slashes(path);
}

/* Windows locks no folder, so a hidden file in it is held open and shared with nobody. */
intptr_t sw_os_lock(const char *folder)
{
    char path[SW_OS_PATH];
    snprintf(path, sizeof path, "%s/.lock", folder);
    HANDLE file =
        CreateFileA(path, GENERIC_READ, 0, NULL, OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        sw_os_failed();
        return SW_OS_NO_LOCK;
    }
    return (intptr_t)file;
}

void sw_os_unlock(intptr_t lock)
{
    if (lock != SW_OS_NO_LOCK) {
        CloseHandle((HANDLE)lock);
    }
}

#endif
