/* This process, on Linux and in a browser. */
#include "os/os.h"

#if !SW_OS_WINDOWS

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static volatile sig_atomic_t quit_asked;

static void note_signal(int number)
{
    quit_asked = number;
}

uint64_t sw_os_random(void)
{
    uint64_t bits = 0;
    SW_ASSERT(getentropy(&bits, sizeof bits) == 0);
    return bits;
}

void sw_os_catch_quit(void)
{
    struct sigaction handler = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    quit_asked = 0;
    sigaction(SIGINT, &handler, NULL);
    sigaction(SIGTERM, &handler, NULL);
    /* nohup asks that a hang-up be ignored. */
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        sigaction(SIGHUP, &handler, NULL);
    }
    /* A limit on the size of files or a closed pipe is then a failed write, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

bool sw_os_quit_asked(void)
{
    return quit_asked;
}

void sw_os_attach_console(void)
{
}

void sw_os_set_variable(const char *name, const char *value)
{
    setenv(name, value, true);
}

#endif
