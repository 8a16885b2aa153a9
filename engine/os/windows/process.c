/* This process on Windows. */
#include "os/os.h"

#if SW_OS_WINDOWS

#include "os/windows/errors.h"

#include <fcntl.h>
#include <io.h>
#include <ntsecapi.h>
#include <stdatomic.h>
#include <stdlib.h>

static atomic_bool quit_asked;

static bool is_connected(DWORD stream)
{
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/* A stream that was sent to a file or a pipe stays there, and gets the same bytes as on Linux. */
void sw_os_attach_console(void)
{
    FILE *streams[] = {stdout, stderr};
    const bool connected[] = {is_connected(STD_OUTPUT_HANDLE), is_connected(STD_ERROR_HANDLE)};
    bool console = AttachConsole(ATTACH_PARENT_PROCESS);
    if (console) {
        SetConsoleOutputCP(CP_UTF8);
    }
    for (int i = 0; i < SW_COUNT(streams); i++) {
        if (connected[i]) {
            _setmode(_fileno(streams[i]), _O_BINARY);
        } else if (console) {
            freopen("CONOUT$", "w", streams[i]);
        }
    }
}

void sw_os_alert(const char *title, const char *message)
{
    if (!is_connected(STD_ERROR_HANDLE) && !GetConsoleWindow()) {
        MessageBoxA(NULL, message, title, MB_ICONERROR);
    }
}

/* It runs on a thread of its own. When the console closes, the process ends as this returns, so it
 * waits for the game to save and end first. */
static BOOL WINAPI note_event(DWORD event)
{
    quit_asked = true;
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

void sw_os_catch_quit(void)
{
    quit_asked = false;
    SetConsoleCtrlHandler(note_event, TRUE);
}

bool sw_os_quit_asked(void)
{
    return quit_asked;
}

void sw_os_set_variable(const char *name, const char *value)
{
    _putenv_s(name, value);
}

/* Wine's XInput has a thread that would crash once SDL had unloaded it. */
void sw_os_keep_libraries(void)
{
    HMODULE kept = NULL;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN, "xinput1_4.dll", &kept);
}

uint64_t sw_os_random(void)
{
    uint64_t bits = 0;
    SW_ASSERT(RtlGenRandom(&bits, sizeof bits));
    return bits;
}

int sw_os_processors(void)
{
    DWORD_PTR allowed = 1;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return __builtin_popcountll(allowed);
}

#endif
