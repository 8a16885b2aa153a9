/* The folders sounds/ and music/ of the content: JSON definitions, and the files that they name. */
#include "view/audio/state.h"

#include <string.h>

#include "asset/content/audit.h"
#include "asset/cooked.h"

static const char ENDING[] = ".json";

const char *sw_audio_folder_locate(const sw_audio_folder *folder, const char *file)
{
    const char *name = sw_arena_format(folder->arena, "%s/%s", folder->name, file);
    return sw_content_path(folder->content, name, NULL);
}

sw_texts sw_audio_folder_list(const sw_audio_folder *folder)
{
    sw_texts names = sw_content_list(folder->content, folder->arena, folder->name, ENDING);
    for (int index = 0; index < names.count; index++) {
        names.items[index] =
            sw_cooked_stem(folder->arena, names.items[index]) + strlen(folder->name) + 1;
    }
    return names;
}

const char *sw_audio_folder_find(const sw_audio_folder *folder, const char *name)
{
    return sw_audio_folder_locate(folder, sw_arena_format(folder->arena, "%s%s", name, ENDING));
}

const char *sw_audio_folder_resolve(sw_json_check *check, const char *key, const char *file)
{
    const sw_audio_folder *folder = sw_json_context(check);
    sw_error error = {0};
    const char *path = sw_content_path(
        folder->content, sw_arena_format(folder->arena, "%s/%s", folder->name, file), &error);
    if (!path) {
        sw_json_problem(check, key, "%s", error.message);
    }
    return path;
}

void sw_audio_stamp(sw_hash *hash, const char *path)
{
    sw_file_info info = path ? sw_file_stat(path) : (sw_file_info){0};
    sw_hash_text(hash, path);
    sw_hash_bytes(hash, &info.size, sizeof info.size);
    sw_hash_bytes(hash, &info.modified, sizeof info.modified);
}
