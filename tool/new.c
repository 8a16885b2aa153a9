/* swarf new: copies a starter project, under the name of its folder. */
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>

#include <swarf/names.h>

#include "asset/cooked.h"
#include "commands.h"
#include "core/output.h"

enum {
    LONGEST_NAME = 48,
    LARGEST_FILE = 64 << 20
};

#define STARTER "share/swarf-sdk/starter"
#define BUILD_FILE "CMakeLists.txt" /* which the templates share */

/* Each is a folder in STARTER. */
static const char *const templates[] = {"shooter", "adventure", "empty", NULL};

typedef struct project {
    const char *folder;
    const char *template;
    const char *name;  /* of its CMake target, program and content */
    const char *title; /* as it goes between the quotes of a C string */
} project;

/* These mean something else to CMake, the linker, the build folder or the game's command line. */
static bool is_taken(const char *name)
{
    static const char *const taken[] = {
        "all",        "clean",         "help",           "install",
        "preinstall", "package",       "package_source", "test",
        "edit_cache", "rebuild_cache", "depend",         "m",
        "share",      "makefile",      "debug",          "general",
        "optimized",  "replay",        "cmakefiles",
    };
    return strncmp(name, "swarf", strlen("swarf")) == 0 ||
           sw_names_find(name, taken, SW_COUNT(taken), sizeof *taken) >= 0;
}

/* "My Game 2!" becomes my_game_2. */
static const char *name_of(sw_arena *arena, const char *words)
{
    char name[LONGEST_NAME + 2] = "";
    int length = 0;
    bool gap = false;
    for (const char *at = words; *at && length < LONGEST_NAME; at++) {
        unsigned char letter = (unsigned char)*at;
        bool keep = isalnum(letter) || (letter == '-' && length > 0);
        if (keep && gap && length > 0) {
            name[length++] = '_';
        }
        if (keep) {
            name[length++] = (char)tolower(letter);
        }
        gap = !keep;
    }
    return length == 0 ? "game" : sw_arena_format(arena, "%s%s", is_taken(name) ? "my_" : "", name);
}

static const char *title_of(sw_arena *arena, const char *words)
{
    char *title = SW_ARRAY(arena, char, 2 * (int)strlen(words) + 1);
    char *end = title;
    for (const char *at = words; *at; at++) {
        if (strchr("\"\\?", *at)) {
            *end++ = '\\';
        }
        *end++ = iscntrl((unsigned char)*at) ? ' ' : *at;
    }
    return title;
}

static const char *replace(sw_arena *arena, const char *text, const char *old, const char *with)
{
    const char *at = strstr(text, old);
    return at ? sw_arena_format(arena, "%.*s%s%s", (int)(at - text), text, with,
                                replace(arena, at + strlen(old), old, with))
              : text;
}

static bool check_empty(const char *path, sw_error *error)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return errno == ENOENT || sw_error_set(error, "%s: %s", path, strerror(errno));
    }
    bool empty = true;
    for (const struct dirent *entry; empty && (entry = readdir(folder));) {
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    }
    closedir(folder);
    return empty || sw_error_set(error, "%s: is not empty; name a new or empty folder", path);
}

static bool copy_file(sw_arena *arena, const project *game, const char *starter, const char *name,
                      sw_error *error)
{
    sw_bytes bytes;
    if (!sw_file_read(arena, sw_arena_format(arena, "%s/%s", starter, name), LARGEST_FILE, &bytes,
                      error)) {
        return false;
    }
    const char *path =
        sw_arena_format(arena, "%s/%s", game->folder, replace(arena, name, "@NAME@", game->name));
    if (strchr(name, '/')) {
        return sw_file_write(path, bytes.data, bytes.size, error);
    }
    const char *text = replace(arena, (const char *)bytes.data, "@NAME@", game->name);
    text = replace(arena, text, "@TITLE@", game->title);
    return sw_file_write(path, text, strlen(text), error);
}

static bool write_project(sw_arena *arena, const project *game, const char *prefix, sw_error *error)
{
    static const char ignored[] = "/build*/\n";
    const char *starter = sw_arena_format(arena, "%s/" STARTER, prefix);
    const char *template = sw_arena_format(arena, "%s/%s", starter, game->template);
    sw_texts files = sw_file_list(arena, template);
    if (files.count == 0) {
        return sw_error_set(error, "%s: is missing from this installation", template);
    }
    for (int i = 0; i < files.count; i++) {
        if (!copy_file(arena, game, template, files.items[i], error)) {
            return false;
        }
    }
    return copy_file(arena, game, starter, BUILD_FILE, error) &&
           sw_file_write(sw_arena_format(arena, "%s/.gitignore", game->folder), ignored,
                         strlen(ignored), error);
}

/* Returns a path as it can be pasted into a shell. */
static const char *quote(sw_arena *arena, const char *path)
{
    for (const char *at = path; *at; at++) {
        if (!isalnum((unsigned char)*at) && !strchr("/._-", *at)) {
            return sw_arena_format(arena, "'%s'", replace(arena, path, "'", "'\\''"));
        }
    }
    return path;
}

static int run(const command *self, sw_arena *arena, sw_texts arguments)
{
    int template = 0;
    const sw_option options[] = {{"--template", "-t", "NAME",
                                  "shooter (the default), adventure or empty", .choice = &template,
                                  .choices = templates}};
    command_syntax syntax = {options, SW_COUNT(options), .least = 1, .most = 1};
    sw_texts folders = {0};
    int status = 0;
    if (!command_parse(self, arena, arguments, syntax, &folders, &status)) {
        return status;
    }
    const char *folder = folders.items[0];
    if (!folder[0]) {
        return command_misused(self, "the folder's name is empty");
    }
    sw_error error = {0};
    const char *prefix = command_find_prefix(arena, STARTER "/" BUILD_FILE, &error);
    if (!prefix || !check_empty(folder, &error) || !sw_file_make_folder(folder, &error)) {
        return command_failed(&error);
    }
    const char *words = sw_file_name(sw_cooked_absolute(arena, folder));
    project game = {folder, templates[template], name_of(arena, words), title_of(arena, words)};
    if (!write_project(arena, &game, prefix, &error)) {
        return command_failed(&error);
    }
    printf("Wrote %s. To play it:\n\n  cd %s\n  cmake -B build -DCMAKE_PREFIX_PATH=%s\n"
           "  cmake --build build\n  build/%s\n",
           game.name, quote(arena, folder), quote(arena, prefix), game.name);
    return SW_EXIT_DONE;
}

const command new_command = {
    "new", "DIR [--template NAME]",
    "Writes a small playable game that builds against the installed engine.", run};
