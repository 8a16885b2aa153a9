#include "asset/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os/os.h"

static char *take_lines(sw_arena *arena, char *text)
{
    size_t length = text ? strlen(text) : 0;
    length -= length > 0 && text[length - 1] == '\n';
    char *copy = sw_arena_format(arena, "%.*s", (int)length, text ? text : "");
    free(text);
    return copy;
}

bool sw_process_run(sw_arena *arena, const char *const *arguments, sw_process_result *out,
                    sw_error *error)
{
    sw_os_result result;
    bool ran = sw_os_run(arguments, &result) ||
               sw_error_set(error, "cannot run %s: %s", arguments[0], strerror(errno));
    *out = (sw_process_result){result.status, take_lines(arena, result.output),
                               take_lines(arena, result.messages)};
    return ran;
}
