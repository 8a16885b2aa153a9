/* Running another program to its end. */
#ifndef ASSET_PROCESS_H
#define ASSET_PROCESS_H

#include <swarf/file.h>

SW_BEGIN

typedef struct sw_process_result {
    int status;     /* the exit status, or 128 plus the signal that ended it */
    char *output;   /* standard output ... */
    char *messages; /* ... and standard error, each up to 16 MB and without its last line end */
} sw_process_result;

/* Runs `arguments`, which end with NULL, without a shell, and waits. A first argument with no
 * slash is looked for on PATH. Fails only if the program cannot be started. */
bool sw_process_run(sw_arena *arena, const char *const *arguments, sw_process_result *out,
                    sw_error *error);

SW_END

#endif
