/* swarf diff: the fields in which two saved runs differ. */
#include <swarf/savegame.h>

#include "commands.h"

enum {
    USUAL_LINES = 50,
    MOST_LINES = 1000000
};

static int run(const command *self, sw_arena *arena, sw_texts arguments)
{
    int most = USUAL_LINES;
    const sw_option option = {
        "--most",         NULL, "N", "list up to N fields; 50", .integer = &most, .min = 1,
        .max = MOST_LINES};
    sw_texts files = {0};
    int status = 0;
    if (!command_parse(self, arena, arguments, (command_syntax){&option, 1, 2, 2}, &files,
                       &status)) {
        return status;
    }
    sw_error error = {0};
    const sw_savegame *a = sw_savegame_read(arena, files.items[0], &error);
    const sw_savegame *b = a ? sw_savegame_read(arena, files.items[1], &error) : NULL;
    if (!b) {
        return command_failed(&error);
    }
    sw_texts lines = sw_savegame_difference(a, b, most + 1, arena);
    for (int i = 0; i < sw_int_min(lines.count, most); i++) {
        puts(lines.items[i]);
    }
    if (lines.count > most) {
        fputs("swarf diff: more fields differ; raise --most to see them\n", stderr);
    }
    return lines.count > 0 ? SW_EXIT_FAILED : SW_EXIT_DONE;
}

const command diff_command = {"diff", "SAVE SAVE",
                              "Lists the fields in which two saved runs differ.", run};
