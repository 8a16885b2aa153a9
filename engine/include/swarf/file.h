/* Files and folders. Paths are UTF-8. */
#ifndef SWARF_FILE_H
#define SWARF_FILE_H

#include <swarf/arena.h>
#include <swarf/error.h>

SW_BEGIN

/* A file's contents. A zero byte follows them, so text can be used as a string. */
typedef struct sw_bytes {
    uint8_t *data;
    size_t size;
} sw_bytes;

/* A list of strings. */
typedef struct sw_texts {
    const char **items;
    int count;
} sw_texts;

typedef struct sw_file_info {
    bool exists;
    bool is_folder;
    uint64_t size;
    int64_t modified; /* nanoseconds since 1970 */
    bool is_regular;  /* not a folder, a device or a pipe */
} sw_file_info;

typedef enum sw_user_folder {
    SW_USER_CONFIG,
    SW_USER_DATA,
    SW_USER_CACHE
} sw_user_folder;

/* Reads a regular file. One of more than `limit` bytes is refused unread. */
bool sw_file_read(sw_arena *arena, const char *path, size_t limit, sw_bytes *out, sw_error *error);

/* Reads text as UTF-8 with no byte order mark and with "\n" line ends, from UTF-8, UTF-16 or
 * Windows-1252 with any line ends. Returns NULL on failure. */
char *sw_file_read_text(sw_arena *arena, const char *path, size_t limit, sw_error *error);

/* Replaces a file in one step, making its folders first: after a failure or a crash the old
 * contents are whole. It waits until the new ones are on the disk. */
bool sw_file_write(const char *path, const void *data, size_t size, sw_error *error);

/* Describes whatever is at `path`. */
sw_file_info sw_file_stat(const char *path);

/* Lists the files in and below a folder as sorted relative paths, without hidden ones. A missing
 * folder has none. */
sw_texts sw_file_list(sw_arena *arena, const char *folder);

/* Returns the folder part of a path, or ".". */
char *sw_file_folder(sw_arena *arena, const char *path);

/* Returns the last part of a path. */
const char *sw_file_name(const char *path);

/* Returns whether `path` ends in `ending`, such as ".glb", in any letter case. */
bool sw_file_ends_with(const char *path, const char *ending);

/* Returns the folder that holds the running program. */
char *sw_file_program_folder(sw_arena *arena);

/* Returns where `program` keeps the user's files of one kind, by the XDG rules or under AppData,
 * without making the folder. A variable that holds a relative path is ignored. Returns NULL if the
 * user has no home. */
char *sw_file_user_folder(sw_arena *arena, sw_user_folder kind, const char *program);

SW_END

#endif
