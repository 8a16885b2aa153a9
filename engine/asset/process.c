#include "asset/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OUTPUT_LIMIT = 16 << 20,
    SIGNAL_STATUS = 128
};

static char *read_back(sw_arena *arena, int file)
{
    off_t end = lseek(file, 0, SEEK_END);
    size_t size = end < 0 ? 0 : (size_t)(end < OUTPUT_LIMIT ? end : OUTPUT_LIMIT);
    char *text = SW_ARRAY(arena, char, size + 1);
    ssize_t length = pread(file, text, size, 0);
    if (length > 0 && text[length - 1] == '\n') {
        text[length - 1] = '\0';
    }
    return text;
}

/* Returns zero or an errno. */
static int spawn_and_wait(const char *const *arguments, int output, int messages, int *status)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t child = 0;
    int cause =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (cause == 0 && waitpid(child, status, 0) < 0) {
        cause = errno == EINTR ? 0 : errno;
    }
    return cause;
}

/* Files in memory take the output because, unlike pipes, they never make the child wait. */
bool sw_process_run(sw_arena *arena, const char *const *arguments, sw_process_result *out,
                    sw_error *error)
{
    int output = memfd_create("output", MFD_CLOEXEC);
    int messages = memfd_create("messages", MFD_CLOEXEC);
    int status = 0;
    int cause =
        output < 0 || messages < 0 ? errno : spawn_and_wait(arguments, output, messages, &status);
    *out = (sw_process_result){
        .status = WIFSIGNALED(status) ? SIGNAL_STATUS + WTERMSIG(status) : WEXITSTATUS(status),
        .output = read_back(arena, output),
        .messages = read_back(arena, messages),
    };
    close(output);
    close(messages);
    return cause == 0 || sw_error_set(error, "cannot run %s: %s", arguments[0], strerror(cause));
}
