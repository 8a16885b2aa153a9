/* What the files for Windows share. They call its functions that end in A, which take UTF-8 because
 * the program's manifest asks for that. */
#ifndef SWARF_OS_WINDOWS_ERRORS_H
#define SWARF_OS_WINDOWS_ERRORS_H

#include <errno.h>
#include <stdbool.h>

#include <windows.h>

/* Sets errno from the last error of Windows, and returns false. */
static inline bool sw_os_failed(void)
{
    static const struct {
        DWORD error;
        int cause;
    } known[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},   {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_NAME, ENOENT},     {ERROR_ACCESS_DENIED, EACCES},
        {ERROR_WRITE_PROTECT, EACCES},    {ERROR_SHARING_VIOLATION, EAGAIN},
        {ERROR_ALREADY_EXISTS, EEXIST},   {ERROR_DISK_FULL, ENOSPC},
        {ERROR_HANDLE_DISK_FULL, ENOSPC}, {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    };
    DWORD last = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        errno = known[i].error == last ? known[i].cause : errno;
    }
    return false;
}

#endif
