/* What the commands find out about the project round a content folder. */
#include <string.h>

#include <swarf/json.h>

#include "asset/cooked.h"
#include "commands.h"

#define COOK_CALL "swarf_cook("

static char *find_cook_call(sw_arena *arena, const char *project)
{
    const char *path = sw_arena_format(arena, "%s/CMakeLists.txt", project);
    char *text = sw_file_read_text(arena, path, SW_JSON_MAX_FILE, NULL);
    return text ? strstr(text, COOK_CALL) : NULL;
}

const char *command_refuse_project(sw_arena *arena, const char *folder)
{
    bool is_project = find_cook_call(arena, folder) &&
                      !command_find_owner(arena, sw_cooked_absolute(arena, folder));
    return is_project
               ? sw_arena_format(arena,
                                 "'%s' is a project; name its content folder, such as '%s/content'",
                                 folder, folder)
               : NULL;
}

const char *command_find_owner(sw_arena *arena, const char *folder)
{
    char *call = find_cook_call(arena, sw_file_folder(arena, folder));
    if (!call) {
        return NULL;
    }
    call += strlen(COOK_CALL);
    call[strcspn(call, ")")] = '\0';
    const char *name = NULL;
    while (call) {
        const char *word = strsep(&call, " \t\n\"");
        if (name && strcmp(sw_file_name(word), sw_file_name(folder)) == 0) {
            return name;
        }
        name = name || !word[0] ? name : word;
    }
    return NULL;
}

sw_texts command_list_code(sw_arena *arena, const char *project, bool scripts)
{
    static const char *const endings[] = {".c", ".h", ".cc", ".cpp", ".hpp", ".js"};
    sw_texts files = sw_file_list(arena, project);
    sw_texts code = {files.items, 0};
    for (int i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        for (int k = 0; k < SW_COUNT(endings) - !scripts; k++) {
            /* A build folder may hold the whole of Swarf, and Scrapstorm's names with it. */
            if (sw_file_ends_with(file, endings[k]) && !strstr(file, "_deps/")) {
                code.items[code.count++] = sw_arena_format(arena, "%s/%s", project, file);
            }
        }
    }
    return code;
}
