/* What the commands find out about the project round a content folder. */
#include <string.h>

#include <swarf/json.h>

#include "commands.h"

#define COOK_CALL "swarf_cook("

const char *command_find_owner(sw_arena *arena, const char *folder)
{
    const char *path = sw_arena_format(arena, "%s/CMakeLists.txt", sw_file_folder(arena, folder));
    char *text = sw_file_read_text(arena, path, SW_JSON_MAX_FILE, NULL);
    char *call = text ? strstr(text, COOK_CALL) : NULL;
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
