#include "asset/cooked.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

sw_texts sw_cooked_source_endings(void)
{
    static const char *const endings[] = {".glb", ".gltf", ".fbx", ".obj"};
    return (sw_texts){(const char **)endings, SW_COUNT(endings)};
}

bool sw_cooked_is_source(const char *path)
{
    sw_texts endings = sw_cooked_source_endings();
    for (int i = 0; i < endings.count; i++) {
        if (sw_file_ends_with(path, endings.items[i])) {
            return true;
        }
    }
    return false;
}

bool sw_cooked_is_model(const char *path)
{
    return sw_cooked_is_source(path) || sw_file_ends_with(path, SW_COOKED_ENDING);
}

bool sw_cooked_is_sound(const char *path)
{
    return sw_file_ends_with(path, ".wav") || sw_file_ends_with(path, ".flac") ||
           sw_file_ends_with(path, ".mp3");
}

bool sw_cooked_keeps_name(const char *path)
{
    return sw_cooked_is_sound(path) || sw_file_ends_with(path, SW_CATALOG_SOURCE);
}

/* A sound keeps its ending, since a folder may well hold both hit.wav and hit.ogg. */
const char *sw_cooked_output(sw_arena *arena, const char *source)
{
    if (sw_file_ends_with(source, SW_CATALOG_SOURCE)) {
        return sw_arena_format(arena, "%s" SW_CATALOG_ENDING, source);
    }
    return sw_cooked_is_sound(source)
               ? sw_arena_format(arena, "%s.ogg", source)
               : sw_arena_format(arena, "%s" SW_COOKED_ENDING, sw_cooked_stem(arena, source));
}

char *sw_cooked_stem(sw_arena *arena, const char *path)
{
    char *stem = sw_arena_text(arena, path);
    const char *dot = strrchr(sw_file_name(path), '.');
    if (dot) {
        stem[dot - path] = '\0';
    }
    return stem;
}

const char *sw_cooked_name(sw_arena *arena, const char *file)
{
    if (sw_file_ends_with(file, ".webp")) {
        return sw_arena_format(arena, "%s.png", sw_cooked_stem(arena, file));
    }
    bool sound = sw_file_ends_with(file, ".ogg") && sw_cooked_is_sound(sw_cooked_stem(arena, file));
    bool catalog = sw_file_ends_with(file, SW_CATALOG_SOURCE SW_CATALOG_ENDING);
    return sw_cooked_is_model(file) || sound || catalog ? sw_cooked_stem(arena, file) : file;
}

typedef struct spelling_search {
    sw_arena *arena;
    const char *part, *last, *best;
} spelling_search;

static void try_spelling(void *context, const char *name)
{
    spelling_search *search = context;
    if (strcasecmp(name, search->part) == 0 && strcmp(name, search->last) > 0 &&
        (!search->best || strcmp(name, search->best) < 0)) {
        search->best = sw_arena_text(search->arena, name);
    }
}

const char *sw_cooked_next_spelling(sw_arena *arena, const char *folder, const char *part,
                                    const char *last)
{
    spelling_search search = {arena, part, last};
    sw_os_list(folder[0] ? folder : "/", try_spelling, &search);
    return search.best;
}

/* The spelling that was asked for wins, and then the first in byte order. Each is tried, since a
 * file may be in "Textures" though there is a "textures" too. */
char *sw_cooked_find(sw_arena *arena, const char *folder, const char *relative)
{
    size_t length = strcspn(relative, "/");
    const char *part = sw_arena_format(arena, "%.*s", (int)length, relative);
    const char *rest = relative + length + strspn(relative + length, "/");
    for (const char *name = part; name;
         name = sw_cooked_next_spelling(arena, folder, part, name == part ? "" : name)) {
        char *path = sw_arena_format(arena, "%s/%s", folder, name);
        bool tried = name != part && strcmp(name, part) == 0;
        sw_file_info info = tried ? (sw_file_info){0} : sw_file_stat(path);
        if (info.exists && !info.is_folder && !relative[length]) {
            return path;
        }
        path = info.is_folder && rest[0] ? sw_cooked_find(arena, path, rest) : NULL;
        if (path) {
            return path;
        }
    }
    return NULL;
}

char *sw_cooked_absolute(sw_arena *arena, const char *path)
{
    char resolved[SW_OS_PATH];
    if (sw_file_stat(path).is_folder && sw_os_resolve(path, resolved)) {
        return sw_arena_text(arena, resolved);
    }
    if (!sw_os_resolve(sw_file_folder(arena, path), resolved)) {
        return sw_arena_text(arena, path);
    }
    return sw_arena_format(arena, "%s/%s", resolved[1] ? resolved : "", sw_file_name(path));
}

static char *take_lines(sw_arena *arena, char *text)
{
    size_t length = text ? strlen(text) : 0;
    length -= length > 0 && text[length - 1] == '\n';
    char *copy = sw_arena_format(arena, "%.*s", (int)length, text ? text : "");
    free(text);
    return copy;
}

bool sw_process_run(sw_arena *arena, const char *const *arguments, sw_os_result *out,
                    sw_error *error)
{
    bool ran = sw_os_run(arguments, out) ||
               sw_error_set(error, "cannot run %s: %s", arguments[0], strerror(errno));
    out->output = take_lines(arena, out->output);
    out->messages = take_lines(arena, out->messages);
    return ran;
}
