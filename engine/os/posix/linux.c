/* What Linux does and a browser cannot. */
#include "os/os.h"

#if SW_OS_LINUX

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <sched.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OUTPUT_LIMIT = 16 << 20,
    SIGNAL_STATUS = 128
};

bool sw_os_program(char path[SW_OS_PATH])
{
    return sw_os_resolve("/proc/self/exe", path);
}

void sw_os_alert(const char *title, const char *message)
{
    (void)title;
    (void)message;
}

void sw_os_keep_libraries(void)
{
    struct link_map *library = NULL;
    dlinfo(dlopen(NULL, RTLD_LAZY), RTLD_DI_LINKMAP, (void *)&library);
    for (; library; library = library->l_next) {
        dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
}

int sw_os_processors(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

/* Closes the file. */
static char *read_back(int file)
{
    off_t end = lseek(file, 0, SEEK_END);
    size_t size = end < 0 ? 0 : (size_t)(end < OUTPUT_LIMIT ? end : OUTPUT_LIMIT);
    char *text = malloc(size + 1);
    if (text) {
        ssize_t length = pread(file, text, size, 0);
        text[length > 0 ? length : 0] = '\0';
    }
    close(file);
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
bool sw_os_run(const char *const *arguments, sw_os_result *out)
{
    int output = memfd_create("output", MFD_CLOEXEC);
    int messages = memfd_create("messages", MFD_CLOEXEC);
    int status = 0;
    int cause =
        output < 0 || messages < 0 ? errno : spawn_and_wait(arguments, output, messages, &status);
    *out = (sw_os_result){
        .status = WIFSIGNALED(status) ? SIGNAL_STATUS + WTERMSIG(status) : WEXITSTATUS(status),
        .output = read_back(output),
        .messages = read_back(messages),
    };
    errno = cause;
    return cause == 0;
}

void sw_os_become(const char *path, char *const *arguments)
{
    execv(path, arguments);
}

#endif
