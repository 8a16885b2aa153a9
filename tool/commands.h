/* The tool's commands. To add one, write its file, declare it here and list it in main.c. */
#ifndef TOOL_COMMANDS_H
#define TOOL_COMMANDS_H

#include <swarf/model.h>

#include "core/options.h"

typedef struct command command;

struct command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    /* `arguments` follow the command's name. Returns the exit status. */
    int (*run)(const command *self, sw_arena *arena, sw_texts arguments);
};

extern const command cook_command;
extern const command inspect_command;
extern const command view_command;
extern const command nav_command;
extern const command check_command;
extern const command diff_command;
extern const command new_command;
extern const command export_command;
extern const command translate_command;

/* What a command takes besides --help and --version. */
typedef struct command_syntax {
    const sw_option *options;
    int option_count;
    int least, most; /* arguments that are not options */
} command_syntax;

/* Parses a command's arguments. Returns false if it should end at once with `*status`, because
 * help was asked for or the usage was wrong. */
bool command_parse(const command *self, sw_arena *arena, sw_texts arguments, command_syntax syntax,
                   sw_texts *rest, int *status);

/* Reports wrong usage in one line, and returns that exit status. */
int command_misused(const command *self, const char *message);

/* Reports an error, and returns that exit status. */
int command_failed(const sw_error *error);

/* Reports that a model has no such clip, and returns that exit status. */
int command_lacks_clip(const char *path, const sw_model *model, const char *name);

/* Returns `program`, or if that is NULL where scrapstorm would be beside the tool. */
const char *command_find_game(sw_arena *arena, const char *program);

/* Returns the name of the game whose CMake project cooks `folder` as its own content, or NULL. */
const char *command_find_owner(sw_arena *arena, const char *folder);

/* Returns why a folder is no content folder, if it is the project round one; or else NULL. */
const char *command_refuse_project(sw_arena *arena, const char *folder);

/* Lists the paths of the C and C++ files in and below a folder, and maybe of its JavaScript. */
sw_texts command_list_code(sw_arena *arena, const char *project, bool scripts);

/* Returns the prefix that the tool is installed under, known by a file in it, or NULL. */
const char *command_find_prefix(sw_arena *arena, const char *file, sw_error *error);

#endif
