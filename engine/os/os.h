/* The operating system: Linux, Windows, or a browser through Emscripten. No other part of the
 * engine calls it. Paths are UTF-8, and a function that fails sets errno.
 *
 * portable.c and threads.c serve all three. Each of posix/ and windows/ has the rest. */
#ifndef SWARF_OS_H
#define SWARF_OS_H

#include <stdio.h>

#include <swarf/base.h>

/* For a plain `if`, so that every build compiles both branches. */
#if defined(_WIN32)
#define SW_OS_WINDOWS 1
#define SW_OS_WEB 0
#elif defined(__EMSCRIPTEN__)
#define SW_OS_WINDOWS 0
#define SW_OS_WEB 1
#else
#define SW_OS_WINDOWS 0
#define SW_OS_WEB 0
#endif
#define SW_OS_LINUX (!SW_OS_WINDOWS && !SW_OS_WEB)

SW_BEGIN

enum {
    SW_OS_PATH = 4096 /* bytes, with the closing zero */
};

/* ---- Files ---- */

typedef struct sw_os_status {
    bool exists, is_folder, is_regular;
    uint64_t size;
    int64_t modified;        /* nanoseconds since 1970 */
    uint64_t device, number; /* together they tell a file from every other */
} sw_os_status;

/* Returns the last part of a path. */
const char *sw_os_name(const char *path);

/* Describes what is at a path, or behind a link there. */
sw_os_status sw_os_stat(const char *path);

/* Opens a regular file to read its bytes. `status` describes the very file that was opened, or
 * whatever else is there; it never waits for a pipe. */
FILE *sw_os_open(const char *path, sw_os_status *status);

/* Opens a file to write it anew. No child process inherits it. */
FILE *sw_os_create(const char *path);

/* Replaces a regular file, or makes one, in one step that outlasts a power cut. */
bool sw_os_replace(const char *path, const void *data, size_t size);

/* Makes one folder so that it outlasts a power cut; if `personal`, for this user alone. */
bool sw_os_make_folder(const char *path, bool personal);

/* Makes a new folder among the temporary files. */
bool sw_os_make_temporary(char path[SW_OS_PATH]);

/* Calls `visit` with each name in a folder, in no order. */
void sw_os_list(const char *folder, void (*visit)(void *context, const char *name), void *context);

/* Removes a file, a link, or a folder with all that is in it. */
void sw_os_remove(const char *path);

/* Returns whether files can be made in a folder. */
bool sw_os_is_writable(const char *folder);

/* Sets the time of a file's last change to now. */
void sw_os_touch(const char *path);

/* Finds the absolute path, with no links in it, of something that exists. */
bool sw_os_resolve(const char *path, char resolved[SW_OS_PATH]);

/* Finds the running program's file. */
bool sw_os_program(char path[SW_OS_PATH]);

/* In the order of sw_user_folder. */
typedef enum sw_os_place {
    SW_OS_CONFIG,
    SW_OS_DATA,
    SW_OS_CACHE
} sw_os_place;

/* Finds the folder in which programs keep this user's files of one kind. */
bool sw_os_user_folder(sw_os_place place, char path[SW_OS_PATH]);

/* Returns whether a mode's files can be read, and if not has export/web/packs.js fetch them. Until
 * they come they exist, but are empty. Only in a browser does content come late. The
 * content name of a translation or a fallback font does the same for that file. */
bool sw_os_has_pack(const char *mode);

/* ---- Locks ---- */

#define SW_OS_NO_LOCK ((intptr_t)-1)

/* Takes a folder's lock, which lasts until sw_os_unlock or the end of the process. Returns
 * SW_OS_NO_LOCK on failure, with EAGAIN if another has it. */
intptr_t sw_os_lock(const char *folder);

/* SW_OS_NO_LOCK is harmless. */
void sw_os_unlock(intptr_t lock);

/* ---- Text ---- */

typedef enum sw_os_encoding {
    SW_OS_UTF8,
    SW_OS_UTF16LE,
    SW_OS_UTF16BE,
    SW_OS_UTF32LE,
    SW_OS_UTF32BE,
    SW_OS_WINDOWS_1252
} sw_os_encoding;

/* Converts text into UTF-8. `*room` is the size of `out`, and then how much of it was used. */
bool sw_os_decode(sw_os_encoding encoding, const void *text, size_t size, char *out, size_t *room);

/* Has this thread read and write numbers with a decimal point, until sw_os_restore_locale gets the
 * result. */
void *sw_os_use_plain_locale(void);
void sw_os_restore_locale(void *earlier);

/* ---- Time ---- */

/* Returns seconds on a clock that never goes back. */
double sw_os_seconds(void);

/* Returns nanoseconds since 1970. */
int64_t sw_os_now(void);

void sw_os_sleep(double seconds);

/* ---- This process ---- */

/* Connects a program that opened no console to the one that it was started from, if any. */
void sw_os_attach_console(void);

/* Shows a message in a box if nobody can have seen standard error. */
void sw_os_alert(const char *title, const char *message);

/* Has Ctrl+C and its kin only be noted, for sw_os_quit_asked. */
void sw_os_catch_quit(void);
bool sw_os_quit_asked(void);

/* Calls `frame` until it returns false, and returns what `end` then does. In a browser the page
 * calls `frame` once for each picture, and this never returns, but its callers' variables live on.
 */
int sw_os_loop(bool (*frame)(void *context), int (*end)(void *context), void *context);

/* Sets a variable of the environment. */
void sw_os_set_variable(const char *name, const char *value);

/* Throws away what is written to standard error, until sw_os_unmute_errors gets the result. */
int sw_os_mute_errors(void);
void sw_os_unmute_errors(int saved);

/* Keeps every shared library that is loaded now until the process ends. */
void sw_os_keep_libraries(void);

/* Returns bits that nobody can foretell. */
uint64_t sw_os_random(void);

/* Returns how many processors this process may use. */
int sw_os_processors(void);

/* ---- Other processes ---- */

typedef struct sw_os_result {
    int status;     /* the exit status, or 128 plus the signal that ended it */
    char *output;   /* standard output ... */
    char *messages; /* ... and standard error, each up to 16 MB; to free, or NULL */
} sw_os_result;

/* Runs `arguments`, which end with NULL, without a shell, and waits. Only Linux can, since only it
 * has the tool; the others fail with ENOSYS. */
bool sw_os_run(const char *const *arguments, sw_os_result *out);

/* Runs another program in this one's place. It returns only if that fails, as it does off Linux. */
void sw_os_become(const char *path, char *const *arguments);

SW_END

#endif
