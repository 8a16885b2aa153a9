/* swarf export: checks its arguments, and hands over to the recipes in export/. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include <swarf/names.h>

#include "commands.h"

#define RECIPES "share/swarf-sdk/source/export/run"

static const char *const targets[] = {"web", "windows", "linux"};

static int run(const command *self, sw_arena *arena, sw_texts arguments)
{
    const char *output = NULL;
    const char *program = "";
    bool node = false;
    const sw_option options[] = {
        {"--output", "-o", "DIR", "a new or empty folder, or an earlier export", .text = &output},
        {"--program", NULL, "NAME", "the CMake target, in a project with several games",
         .text = &program},
        {"--node", .help = "for web: a program for Node with no window, in place of the page",
         .flag = &node},
    };
    sw_texts rest = {0};
    int status = 0;
    if (!command_parse(self, arena, arguments, (command_syntax){options, SW_COUNT(options), 1, 2},
                       &rest, &status)) {
        return status;
    }
    const char *target = rest.items[0];
    if (sw_names_find(target, targets, SW_COUNT(targets), sizeof *targets) < 0) {
        return command_misused(
            self, sw_arena_format(arena, "expected web, windows or linux, not '%s'", target));
    }
    if (!output || !output[0]) {
        return command_misused(self, "expected -o DIR");
    }
    if (node && strcmp(target, "web") != 0) {
        return command_misused(self, "--node goes with web");
    }
    sw_error error = {0};
    const char *prefix = command_find_prefix(arena, RECIPES, &error);
    if (prefix) {
        const char *recipes = sw_arena_format(arena, "%s/" RECIPES, prefix);
        execl(recipes, recipes, target, rest.count > 1 ? rest.items[1] : "", output, program,
              node ? "node" : "", sw_arena_format(arena, "%s/swarf", sw_file_program_folder(arena)),
              sw_arena_format(arena, "%s/share/swarf", prefix), (char *)NULL);
        sw_error_set(&error, "%s: %s", recipes, strerror(errno));
    }
    return command_failed(&error);
}

const command export_command = {"export", "web|windows|linux [PROJECT] -o DIR",
                                "Builds a game into a folder that can be zipped and handed over.",
                                run};
