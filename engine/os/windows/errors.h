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
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        errno = EACCES;
        break;
    case ERROR_SHARING_VIOLATION:
        errno = EAGAIN;
        break;
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    default:
        errno = EIO;
    }
    return false;
}

#endif
